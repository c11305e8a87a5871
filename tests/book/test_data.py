"""Every data set has a stated source, a use, and the figures that the book quotes."""

import re

import pytest
import statsmodels.api as sm
from scipy import stats

from helpers import load
from tools.contents import ROOT

NAMES = sorted(path.stem for path in ROOT.glob("data/*.csv"))


def test_table_of_sources_lists_every_file_with_its_rows():
    text = (ROOT / "data" / "README.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"^\| `(\w+)`, ([\d,]+) rows", text, re.MULTILINE))
    assert listed == {name: f"{load(name).num_rows:,}" for name in NAMES}


@pytest.mark.style
@pytest.mark.parametrize("name", NAMES)
def test_data_set_is_used(name):
    notebooks = [*ROOT.glob("chapters/*.ipynb"), *ROOT.glob("assignments/*.ipynb")]
    call = f'load(\\"{name}\\")'
    used = any(call in path.read_text(encoding="utf-8") for path in notebooks)
    assert used, f"No notebook loads {name}: use it, or remove it from data/"


@pytest.mark.parametrize("version", [2, 3])
def test_the_text_of_the_gpl_is_beside_the_files(version):
    text = (ROOT / "data" / f"COPYING-GPL-{version}.txt").read_text(encoding="utf-8")
    assert re.match(rf"\s*GNU GENERAL PUBLIC LICENSE\s+Version {version},", text)


def fit(frame, y, *xs):
    return sm.OLS(frame[y], sm.add_constant(frame[list(xs)]), missing="drop").fit()


def test_flights_have_a_long_late_tail():
    fitted = fit(load("chicago_flights").to_df(), "Arrival Delay", "Departure Delay")
    assert round(fitted.params["const"], 2) == -6.81
    assert round(fitted.params["Departure Delay"], 3) == 1.027
    assert round(stats.skew(fitted.resid), 2) == 1.78
    standardized = stats.zscore(fitted.resid)
    assert round(100 * (standardized > 1.96).mean(), 1) == 3.6
    assert round(100 * (standardized < -1.96).mean(), 2) == 0.25


def test_the_penguins_slope_changes_sign_within_species():
    penguins = load("penguins").to_df()
    groups = [penguins, *(rows for _, rows in penguins.groupby("Species"))]
    slopes = [fit(g, "Bill Depth", "Bill Length").params["Bill Length"] for g in groups]
    assert slopes == pytest.approx([-0.085, 0.179, 0.222, 0.205], abs=5e-4)
    assert list(penguins.index[penguins["Bill Length"].isna()]) == [3, 271]


def test_a_table_can_group_the_penguins_by_sex():
    assert list(load("penguins").group("Sex").column("count")) == [165, 168, 11]


def test_spending_changes_sign_beside_the_percent_taking_the_sat():
    sat = load("sat").to_df()
    assert round(fit(sat, "SAT Score", "Spending").params["Spending"], 1) == -20.9
    both = fit(sat, "SAT Score", "Spending", "Percent Taking")
    assert round(both.params["Spending"], 3) == 12.287
    assert round(both.bse["Spending"], 3) == 4.224


def test_two_occupations_hold_down_the_slope_for_income():
    duncan = load("duncan").to_df().set_index("Occupation")
    slopes = [
        fit(rows, "Prestige", "Income", "Education").params["Income"]
        for rows in (duncan, duncan.drop(["minister", "conductor"]))
    ]
    assert slopes == pytest.approx([0.599, 0.867], abs=5e-4)


def test_whiteside_has_26_weeks_before_insulation_and_30_after():
    weeks = load("whiteside").to_df()["Insulation"].value_counts()
    assert weeks.to_dict() == {"Before": 26, "After": 30}
