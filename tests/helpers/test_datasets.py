"""load gives each bundled file as a fresh Table."""

import csv

import pytest

from helpers import load
from tools.contents import ROOT

FILES = sorted(ROOT.glob("data/*.csv"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_table_holds_what_the_file_does(file):
    header, *rows = csv.reader(file.read_text(encoding="utf-8").splitlines())
    table = load(file.stem)
    assert list(table.labels) == header
    for label, cells in zip(header, zip(*rows, strict=True), strict=True):
        if table[label].dtype.kind in "if":
            expected = [float(cell or "nan") for cell in cells]
            assert table[label] == pytest.approx(expected, rel=1e-14, nan_ok=True)
        else:
            assert [str(cell) for cell in table[label]] == list(cells)


def test_a_table_can_be_changed_without_changing_the_next():
    load("dugong").column("Age")[0] = -1
    assert load("dugong").column("Age")[0] > 0


@pytest.mark.parametrize("name", ["dugongs", "Dugong", "dugong.csv", ["dugong"]])
def test_an_unknown_name_lists_the_nearest_first(name):
    with pytest.raises(ValueError, match="choose from: 'dugong', .*'engel'"):
        load(name)
