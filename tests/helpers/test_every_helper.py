"""The rules for awkward input, put to every public (table, x, y) helper."""

import inspect
import io
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import helpers
from helpers.datasets import make_table

PARAMETERS = {
    name: inspect.signature(helper).parameters
    for name in helpers.__all__
    if inspect.isfunction(helper := getattr(helpers, name))
}
NAMES = [name for name, wanted in PARAMETERS.items() if [*wanted][:1] == ["table"]]
# Plots that write their columns' labels.
PLOTS = [name for name in NAMES if "units" in PARAMETERS[name]]
RANDOM = [name for name in NAMES if "rng" in PARAMETERS[name]]
KINDS = {"Table": make_table, "DataFrame": pd.DataFrame, "dict": dict}

# Their squares and products overflow a uint8, and 1e9 + X / 64 is exact.
X = np.array([10, 200, 40, 90, 250, 130, 60, 170, 220, 20, 110, 150])
Y = np.array([37, 181, 22, 120, 240, 101, 95, 133, 251, 58, 84, 190])

every_helper = pytest.mark.parametrize("name", NAMES)
every_kind = pytest.mark.parametrize("kind", KINDS)


def call(name, table, x="Age", y="Size", *, place=100, rng=0):
    extras = {"given_x": place, "new_x": place, "q": 0.3, "rng": rng, "panels": 2}
    extras["repetitions"] = 200
    options = {key: value for key, value in extras.items() if key in PARAMETERS[name]}
    return getattr(helpers, name)(table, x, y, **options)


def outcome(name, table, **options):
    """The numbers that a helper returns, or else the heights that it draws."""
    plt.close("all")
    result = call(name, table, **options)
    if name in PLOTS:
        parts = [line.get_ydata() for ax in plt.gcf().axes for line in ax.lines]
    elif name == "diagnose":
        parts = [ord(letter) for letter in str(sorted(result.problems))]
    elif isinstance(result, helpers.Line):
        parts = [result.slope, result(options.get("place", 100))]
    else:
        parts = getattr(result, "columns", [result])
    return np.concatenate([np.ravel(part) for part in parts])


def written_on_the_figure():
    with plt.rc_context({"svg.fonttype": "none"}):
        plt.savefig(svg := io.StringIO(), format="svg")
    texts = ElementTree.fromstring(svg.getvalue()).findall(".//{*}text")
    return "".join("".join(text.itertext()) for text in texts)


def test_the_helpers_are_found():
    assert {"slope", "diagnose", "prediction_interval", "influence"} < set(NAMES)
    assert {"scatter_fit", "lineup", "influence_plot"} < set(PLOTS)


@every_helper
def test_every_kind_of_table_and_integer_gives_one_answer(name):
    expected = outcome(name, {"Age": X.astype(float), "Size": Y.astype(float)})
    assert np.isfinite(expected).all()
    for make, dtype in zip(KINDS.values(), ["uint8", "int32", "int16"], strict=True):
        table = make({"Age": X.astype(dtype), "Size": Y.astype(dtype)})
        np.testing.assert_array_equal(outcome(name, table), expected)


@every_helper
def test_x_near_a_billion_gives_the_answer_of_small_x(name):
    near = outcome(name, {"Age": X / 64, "Size": Y}, place=2)
    far = outcome(name, {"Age": 1e9 + X / 64, "Size": Y}, place=1e9 + 2)
    if name == "intercept":
        near -= 1e9 * helpers.slope({"Age": X / 64, "Size": Y}, "Age", "Size")
    if name == "residual_table":
        far[far > 1e9] -= 1e9
    np.testing.assert_allclose(far, near, rtol=1e-6, atol=1e-4)


@every_helper
@every_kind
def test_an_unknown_label_lists_the_nearest_first(name, kind):
    table = KINDS[kind]({"Age": X, "Size": Y})
    with pytest.raises(ValueError, match="no column 'size'.*'Size', 'Age'"):
        call(name, table, y="size")
    with pytest.raises(ValueError, match="no column 'Ages'.*'Age', 'Size'"):
        call(name, table, x="Ages")
    assert not plt.get_fignums()


@every_helper
@every_kind
def test_a_bad_cell_is_named_by_column_and_row(name, kind):
    # diagnose leaves out incomplete rows instead.
    for bad in ["lost"] if name == "diagnose" else ["lost", "", None, np.nan, np.inf]:
        for label in ["Age", "Size"]:
            columns = {"Age": X.tolist(), "Size": Y.tolist()}
            columns[label][3] = bad
            with pytest.raises(ValueError, match=f"'{label}'.* but row 3 holds"):
                call(name, KINDS[kind](columns))
    assert not plt.get_fignums()


@every_helper
@every_kind
def test_constant_x_and_no_rows_are_refused(name, kind):
    with pytest.raises(ValueError, match="'Age' does not vary"):
        call(name, KINDS[kind]({"Age": [0.1] * len(Y), "Size": Y}), place=0.1)
    with pytest.raises(ValueError, match="'Age'"):
        call(name, KINDS[kind]({"Age": [0.1, 0.1, 0.1], "Size": [1, 2, 4]}), place=0.1)
    with pytest.raises(ValueError, match="'Age'"):
        call(name, KINDS[kind]({"Age": X[:0], "Size": Y[:0]}))
    assert not plt.get_fignums()


@pytest.mark.parametrize("name", sorted(set(NAMES) - {"correlation"}))
def test_constant_y_gives_no_nan(name):
    assert not np.isnan(outcome(name, {"Age": X, "Size": [0.1] * len(X)})).any()


@pytest.mark.parametrize("name", PARAMETERS)
def test_options_are_keyword_only(name):
    for option in PARAMETERS[name].values():
        assert option.default is option.empty or option.kind is option.KEYWORD_ONLY


@every_helper
def test_the_table_is_left_alone(name):
    table = {"Age": X.astype(float), "Size": Y.astype(float)}
    for values in table.values():
        values.flags.writeable = False
    call(name, table)
    assert list(table) == ["Age", "Size"]


@pytest.mark.parametrize("name", sorted(set(RANDOM) - {"diagnose"}))
def test_with_no_rng_the_result_follows_numpys_seed(name):
    def seeded(seed):
        np.random.seed(seed)  # noqa: NPY002
        table = {"Age": X, "Size": Y % 7}
        return [outcome(name, table, rng=None).tolist() for _ in range(3)]

    first, *later = results = seeded(1)
    assert results == seeded(1) != seeded(2)
    assert later != [first, first]


@pytest.mark.parametrize("name", RANDOM)
def test_with_an_rng_numpys_own_stream_is_left_alone(name):
    before = str(np.random.get_state())  # noqa: NPY002
    call(name, {"Age": X, "Size": Y}, rng=3)
    assert str(np.random.get_state()) == before  # noqa: NPY002


@every_helper
@pytest.mark.parametrize("kind", [np.array, np.ndarray.tolist])
def test_a_list_of_rows_is_not_taken_for_a_list_of_columns(name, kind):
    with pytest.raises(ValueError, match="must be a Table, a DataFrame or a dict"):
        call(name, kind(np.column_stack([X, Y])), 0, 1)


@every_helper
def test_a_column_too_tiny_to_square_is_refused(name):
    with pytest.raises(ValueError, match="'Size'.*smaller units"):
        call(name, {"Age": X, "Size": Y * 1e-70})


@pytest.mark.parametrize("name", PLOTS)
def test_units_are_a_pair_or_nothing(name):
    plot, table = getattr(helpers, name), {"Age": X, "Size": Y}
    for units in ["cm", ["cm"], 2]:
        with pytest.raises(ValueError, match="the unit of x and the unit of y"):
            plot(table, "Age", "Size", units=units)
    assert not plt.get_fignums()
    plot(table, "Age", "Size", units=None)
    assert "(" not in written_on_the_figure()
    plot(table, "Age", "Size", units=np.array(["cm", "cm"]))
    assert "(cm)" in written_on_the_figure()


@pytest.mark.parametrize("name", RANDOM)
def test_a_seed_and_its_generator_agree(name):
    table = {"Age": X, "Size": Y}
    by_generator = outcome(name, table, rng=np.random.default_rng(7))
    np.testing.assert_array_equal(outcome(name, table, rng=7), by_generator)


@pytest.mark.parametrize("name", sorted(set(PLOTS) - {"qq_plot"}))
def test_markup_in_a_label_stays_text(name):
    x, y = r"<b>Cost</b> $\oops$", r"Pay in $ per $\oops"
    call(name, {x: X, y: Y}, x, y)
    assert x in written_on_the_figure()


@pytest.mark.parametrize("plot", [helpers.scatter_fit, helpers.residual_plot])
def test_markup_in_a_groups_name_stays_text(plot):
    names = [r"$\oops$", "_hidden"]
    plot({"x": X, "y": Y, "g": names * 6}, "x", "y", group="g")
    assert all(name in written_on_the_figure() for name in names)
