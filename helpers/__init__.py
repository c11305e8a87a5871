"""The functions and data sets of Reading Residuals.

Read regression.py first, and then bootstrap.py. Each file at this level shows a method
that a chapter teaches. The three folders are machinery, which you need not read.

`table` is a datascience Table, a pandas DataFrame or a dict of columns, and `x` and
`y` are column labels. Random results follow `np.random.seed`, unless you give `rng`,
which is a seed or a NumPy Generator.
"""

from helpers.bootstrap import Interval, bootstrap_slopes, mean_interval, slope_interval
from helpers.datasets import load
from helpers.diagnosis import diagnose
from helpers.leverage import influence
from helpers.permutation import permutation_test
from helpers.plots import (
    influence_plot,
    lineup,
    qq_plot,
    regression_diagnostic_plots,
    residual_plot,
    scatter_fit,
)
from helpers.prediction import prediction_interval
from helpers.quantile_lines import lad_line, quantile_line
from helpers.reading import read_table
from helpers.regression import (
    Line,
    correlation,
    fit,
    fitted_value,
    intercept,
    regression_line,
    residual_table,
    residuals,
    slope,
    standard_units,
)

__all__ = [
    "Interval",
    "Line",
    "bootstrap_slopes",
    "correlation",
    "diagnose",
    "fit",
    "fitted_value",
    "influence",
    "influence_plot",
    "intercept",
    "lad_line",
    "lineup",
    "load",
    "mean_interval",
    "permutation_test",
    "prediction_interval",
    "qq_plot",
    "quantile_line",
    "read_table",
    "regression_diagnostic_plots",
    "regression_line",
    "residual_plot",
    "residual_table",
    "residuals",
    "scatter_fit",
    "slope",
    "slope_interval",
    "standard_units",
]
