"""Chapter 10's template works alone, on the kinds of file that students bring."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from tools import contents

CHAPTER = contents.read(contents.ROOT / "chapters" / "10-your-own-data.ipynb")
CELLS = [c.source for c in CHAPTER.cells if "template" in c.metadata.get("tags", [])]


@pytest.fixture
def run(tmp_path, capsys):
    """Run only the template's cells, and give the slope and prediction as printed."""

    def run(columns, **settings):
        pd.DataFrame(columns).to_csv(path := tmp_path / "mine.csv", index=False)
        settings = {"file": str(path), "x": "x", "y": "y"} | settings
        names = {}
        for source in CELLS:
            for name, value in settings.items():
                source = re.sub(rf"(?m)^(my_{name} = ).*", rf"\g<1>{value!r}", source)
            exec(source, names)
        results = re.findall(r": (\S+) \((\S+) to (\S+)\)", capsys.readouterr().out)
        assert not any("e" in text for result in results for text in result)
        return np.array(results, dtype=float)

    return run


def noisy(n=60):
    return np.arange(n), np.random.default_rng(0).normal(size=n)


@pytest.mark.parametrize("slope, sd", [(1, 1e-3), (3100, 4000), (2e-7, 1e-7)])
def test_the_ends_are_printed_apart_and_without_exponents(run, slope, sd):
    x, noise = noisy()
    y = slope * x + sd * noise
    (estimate, low, high), _ = run({"x": x, "y": y})
    assert low < estimate < high
    assert estimate == approx(stats.linregress(x, y).slope, abs=0.1 * (high - low))


def test_blanks_are_left_out_and_one_text_group_is_kept(run):
    x, noise = noisy()
    y = np.where(x % 2, 5 * x, -x) + noise
    y[[3, 8]] = np.nan
    kind = np.where(x == 10, "", np.where(x % 2, "odd", "even"))
    (slope, *_), _ = run({"x": x, "y": y, "Kind": kind}, group="Kind", choice="odd")
    assert slope == approx(5, abs=0.05)


def test_shuffled_dates_as_x_give_a_slope_for_each_day(run):
    weeks, noise = noisy()
    weeks = np.random.default_rng(1).permutation(weeks)
    dates = pd.Timestamp("2026-01-01") + pd.to_timedelta(7 * weeks, "D")
    (slope, *_), _ = run(
        {"Date": dates.strftime("%d/%m/%Y"), "y": 14 * weeks + noise},
        dates="Date",
        day_first=True,
        x="Date (days)",
        order="Date (days)",
        block_length=5,
    )
    assert slope == approx(2, abs=0.01)


@pytest.mark.parametrize(
    "how, undo", [("log", np.exp), ("log+1", np.expm1), ("sqrt", np.square)]
)
def test_a_prediction_is_converted_back(run, how, undo):
    x, noise = noisy()
    y = undo(1 + 2 * np.log(x + 1) + 0.01 * noise)
    _, (middle, low, high) = run(
        {"x": x, "y": y}, x_change="log+1", y_change=how, new_x=9
    )
    assert low < undo(1 + 2 * np.log(10)) < high
    assert middle == approx(undo(1 + 2 * np.log(10)), rel=0.01)
