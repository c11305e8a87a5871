"""What the explorers' simulated data sets share."""

import numpy as np

from helpers._validation import Column
from helpers.regression import Line, standard_units

TRUE_LINE = Line(slope=4, intercept=30)


def uncorrelated(values: Column, *others: Column) -> Column:
    """The values in standard units, changed to have r = 0 with each of the others.

    As errors, they leave a fitted slope exactly true, so chance explains nothing.
    """
    design = np.column_stack([np.ones(len(values)), *others])
    return standard_units(values - design @ np.linalg.lstsq(design, values)[0])
