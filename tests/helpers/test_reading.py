"""read_table gives the clean file's Table, or an error that names the cause."""

import csv
import datetime
import gzip
import io
import re
import zipfile
from ast import literal_eval
from importlib import import_module
from itertools import product

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from helpers import load, slope
from helpers.datasets import DATA, table_class
from helpers.reading import read_table

CLEAN = "Depth µm,Größe\n0.5,12\n1.25,-7\n3.75,40\n"
RIGHT = {"Depth µm": [0.5, 1.25, 3.75], "Größe": [12, -7, 40]}


def contents(table):
    """The Table as lists, with None for NaN so that they can be compared."""
    return {
        label: [cell if cell == cell else None for cell in table[label].tolist()]
        for label in table.labels
    }


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "mine.csv"

    def read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return contents(read_table(path, **options))

    return read


def workbook(hidden=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def edited(book, old, new):
    """The workbook with its XML changed, as another program would have written it."""
    source, file = zipfile.ZipFile(io.BytesIO(book)), io.BytesIO()
    assert any(old in source.read(name) for name in source.namelist())
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xls(rows):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Data")
    for line, row in enumerate(rows):
        for place, cell in enumerate(row):
            sheet.write(line, place, cell)
    book.save(file)
    return file.getvalue()


def ods(rows):
    def cell(value):
        if isinstance(value, str):
            inside = f'office:value-type="string"><text:p>{value}</text:p>'
        else:
            inside = f'office:value-type="float" office:value="{value}">'
        return f"<table:table-cell {inside}</table:table-cell>"

    lines = ("".join(map(cell, row)) for row in rows)
    table = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="Data">{table}</table:table>',
        }
    )


SHEET = [list(RIGHT), *zip(*RIGHT.values(), strict=True)]
SPELLINGS = {
    "clean": CLEAN,
    "no last line end": CLEAN.strip(),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'Depth µm,Größe\n"0,5",12\n"1,25",-7\n"3,75",40\n',
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Our survey\n\n" + CLEAN,
    "padded title": "Our survey,\n,\n" + CLEAN + ",\n,\n",
    "title with a comma": "Survey, 2024\n" + CLEAN.replace(",", ";").replace(".", ","),
    "comment": "# Measured in May, June, July\n" + CLEAN,
    "comments as wide as the table": "# Readings\n# By volume, dry\n#\n" + CLEAN,
    "comments with the other separator": "# a, b\n" * 9 + CLEAN.replace(",", ";"),
    "accents stored apart": CLEAN.replace("ö", "o\u0308"),
    "empty rows": CLEAN.replace("\n", "\n\n , \n"),
    "spaces": CLEAN.replace(",", " , ").replace("\n", " \n "),
    "no-break space in a name": CLEAN.replace(" ", "\xa0"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "comma after each row": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "minus sign": CLEAN.replace("-", "−"),
    "UTF-8 with BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 little end": ("\ufeff" + CLEAN).encode("utf-16-le"),
    "UTF-16 big end": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "xlsx": workbook(Data=SHEET),
    "xlsx with title": workbook(Data=[["Survey"], [], *[[None, *r] for r in SHEET]]),
    "xlsx with notes": workbook(Notes=[["See the next sheet"]], Data=SHEET),
    "xlsx with hidden sheet": workbook(["Old"], Old=[["a", "b"], [1, 2]], Data=SHEET),
    "xls": xls(SHEET),
    "ods": ods(SHEET),
    "xlsx with a far formatted cell": edited(
        workbook(Data=SHEET),
        b"</row></sheetData>",
        b'</row><row r="1048576"><c r="Z1048576" s="0"/></row></sheetData>',
    ),
    "xlsx of wrong size": edited(workbook(Data=SHEET), b'"A1:B4"', b'"A1:A2"'),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_clean_table(read, spelling):
    assert read(SPELLINGS[spelling]) == RIGHT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["é", "€", "°C", "“m²”", "Øl", "x"])
def test_a_tiny_file_keeps_its_letters(read, encoding, name):
    assert read(f"{name}\n1".encode(encoding)) == {name: [1]}


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1", "NA", "", "n/a", "-", "."], [1, None, None, None, None, None]),
        (["1", "..", "...", "?", "—", "NULL"], [1, None, None, None, None, None]),
        (["1,234.5", "7"], [1234.5, 7]),
        (["1.234,5", "7"], [1234.5, 7]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1.234", "2.500"], [1.234, 2.5]),
        (["1 234,5", "12\u202f000"], [1234.5, 12000]),
        (["$900", "$1,200", "-$5"], [900, 1200, -5]),
        (["9,50 €", "1.200,00 €"], [9.5, 1200]),
        (["12.5%", "50%"], [0.125, 0.5]),
        (["1e3", "-2.5E-1", ".5"], [1000, -0.25, 0.5]),
    ],
)
def test_numbers_are_read_as_people_write_them(read, cells, values):
    text = "a,b\n" + "".join(f'1,"{cell}"\n' for cell in cells)
    assert read(text)["b"] == values


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "120"],
        ["9007199254740993", "1"],
        ["NA", "ZA"],
        ["01/02/2024", "03/04/2024"],
        ["01.02.2024", "03.04.2024"],
        ["$5", "€5"],
        ["12%", "0.5"],
        ["1", "(2)", "3-"],
        ["1", "2", "#DIV/0!"],
        ["a;b", "c;d"],
        ["two\nlines", "<b>$x$"],
    ],
)
def test_what_is_not_plainly_a_number_stays_as_typed(read, cells):
    text = "a,b\n" + "".join(f'1,"{cell}"\n' for cell in cells)
    assert read(text)["b"] == cells


def test_a_stray_word_is_named_when_its_column_is_used(read):
    table = read("x;y\n1;2,5\n2;3,5\n3;lost\n4;5,5\n")
    with pytest.raises(ValueError, match="'y'.* but row 2 holds 'lost' "):
        slope(table, "x", "y")


def test_other_columns_settle_the_decimal_mark_if_the_separator_agrees(read):
    assert read("a;b\n1,5;1.234\n")["b"] == [1234]
    assert read('a,b\n1.5,"1,234"\n')["b"] == [1234]


def test_commas_in_names_and_numbers_do_not_outvote_semicolons(read):
    assert read("Mass, kg;Age, y\n1,5;2,5\n") == {"Mass, kg": [1.5], "Age, y": [2.5]}


def test_the_row_names_of_pandas_and_r_are_kept(read):
    assert read(",x\nann,5\nbo,6\n") == {"Unnamed": ["ann", "bo"], "x": [5, 6]}


def test_whole_numbers_stay_whole(read):
    assert type(read(CLEAN)["Größe"][0]) is int


FORMULA = workbook(Data=[["x", "y"], [1, "=A2*2"]])
TWO_SHEETS = workbook(May=SHEET, June=[["a", "b"], [1, 2]])
TOTAL = "Shop,Sales\nNorth,3\nSouth,4\nTotal,7\n"
RATES = "Region,Cases,Rate\nNorth,10,2.5\nSouth,50,1.5\nEast,30,3.0\n"
SURVEY = 'Q1,Q2\n"Your\nage?",Sleep?\n"{""Id"":1}","{""Id"":2}"\n19,8\n21,7\n23,6\n'
REFUSALS = {
    "1,234": ('x,y\n1,7\n2,"1,234"\n', "'1,234' on line 3 in column 'y'.*decimal="),
    "1.234": ("x;y\n1;1.234\n", r"'1.234' on line 2.*1\.234, or decimal=','.*1234"),
    "both marks": ('x,y\n"1,5",1.234\n', "'1.234' on line 2.*decimal="),
    "ticked boxes": ('Pay,Owns\n"45,000","1,3"\n', "'45,000'.*decimal="),
    "ticked boxes, tabs": ("Pay\tOwns\n45,000\t1,3\n", "'45,000'.*decimal="),
    "day and month": ("Tag;Umsatz\n13.05;1.250\n", "'1.250'.*decimal="),
    "text beside a stored number": (
        workbook(Data=[["x", "y"], [2.5, "1,250"]]),
        "'1,250' on line 2.*decimal=",
    ),
    "mixed marks": ("x;y\n1;2,5\n2;3.5\n", "'2,5' on line 2.*'3.5' on line 3"),
    "None among counts": ("n,y\n1,5\nNone,6\n", "line 3.*mean 0.*missing='None'"),
    "long row": ("x,y\n1,900\n2,1,200\n3,800\n", r"Line 3, '2 \| 1 \| 200', has 3"),
    "long row, blank end": ("x,y,z\n1,9,\n2,1,200,\n", "Line 3.* has 4"),
    "short row": ("x,y,z\n1,2,3\n4,5\n6,7,8\n", "Line 3.* has 2"),
    "bare decimal commas": ("x,y\n1,5,2\n3,5,4\n", "Line 2 has '2' in column 3"),
    "repeated name": ("x,y,x\n1,2,3\n", "Two columns have the name 'x'"),
    "missing name": ("x,,z\n1,2,3\n", "Line 2 has '2' in column 2"),
    "no header": ("1,2\n3,4\n", "Line 1.*'1' is a number.*header_line=1"),
    "no header, with text": ("ann,2\nbo,4\n", "Line 1.*'2' is a number"),
    "header only": ("x,y\n", "no rows of data"),
    "empty": ("", "empty"),
    "empty workbook": (workbook(), "empty"),
    "spaces only": ("x y\n1 200\n2 300\n", "Line 2.*only spaces"),
    "open quote": ('x,y\n1,"a\n2,b\n', "Line 2.*quotation mark"),
    "total": (TOTAL, r"Line 4, 'Total \| 7'.*keep_all_rows"),
    "subtotal": (TOTAL + "East,2\n", "Line 4.*summary"),
    "unnamed total": ("x,y\n1,5\n2,7\n4,1\n,13\n", "Line 5.*totals"),
    "total in German": ("Ort,y\na,5\nb,7\nc,1\nSumme,13\n", "Line 5.*summary"),
    "total in any language": (
        "a,y\nb,5\nc,7\nd,1\ne,2\nf,9\nJumlah,24\n",
        "Line 7.*totals",
    ),
    "total in column 2": ("Year,At,y\n9,a,3\n9,b,4\n9,Total,7\n", "Line 4.*summary"),
    "total with a rate": (RATES + "Total (all),90,2.2\n", "Line 5.*summary"),
    "total on top": (RATES.replace("\n", "\nUK total,90,2\n", 1), "Line 2.*summary"),
    "average": (RATES + "Average,30,2.33\n", "Line 5.*summary"),
    "averages of groups": (
        "a,y\nb,1\nc,3\nAverage,2\nd,10\ne,20\nAverage,15\n",
        r"skip_lines=\[4, 7\]",
    ),
    "survey export": (SURVEY, r"Line 2.*heading.*skip_lines=\[2, 4\]"),
    "line after a long cell": ('x,y\n"a\nb",1\n\nc\n', "Line 5, 'c'"),
    "footnote": (CLEAN + "Source: us\n", "Line 5, 'Source: us'.*note"),
    "padded footnote": (CLEAN + "Source: us,\n", "Line 5, 'Source: us'.*note"),
    "footnote under names": ("a,y\nb,1\nc,2\nSource: us,\n", "Line 4.*note"),
    "units": ("x,y\ncm,kg\n1,2\n3,4\n", r"Line 2, 'cm \| kg'"),
    "units as dashes": ("x,y\n-,-\n1,2\n3,4\n", r"Line 2, '- \| -'.*units"),
    "two headers": ("When,How\nDay,Rate\na,1\nb,2\n", "header_line=2"),
    "second header": (CLEAN + CLEAN, "Line 5.*heading"),
    "two sheets": (TWO_SHEETS, "sheet='May' or sheet='June'"),
    "formula": (FORMULA, "formula in B2 has no value"),
    "damaged xlsx": (workbook(Data=SHEET)[:900], "workbook with a fault"),
    "damaged xls": (xls(SHEET)[:600], "workbook with a fault"),
    "zip": (zipped({"mine.csv": CLEAN}), "zip archive, which you must unpack"),
    "gzip": (gzip.compress(CLEAN.encode()), "gzip archive"),
    "web page": ("\n<!DOCTYPE html>\n<html>\n<body>\n", "web page"),
    "JSON": ('[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]', "JSON"),
    "UTF-16 without BOM": (CLEAN.encode("utf-16-le"), "save it as CSV"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_an_ambiguous_file_is_refused_with_its_cause(read, case):
    content, message = REFUSALS[case]
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "right"),
    [
        (SURVEY, {"Q1": [19, 21, 23], "Q2": [8, 7, 6]}),
        (TOTAL + "* An estimate\n", {"Shop": ["North", "South"], "Sales": [3, 4]}),
        (workbook(Data=[["Survey"], [], *SHEET, ["Total", 45]]), RIGHT),
        ("n,y\n1,5\nNone,6\n", {"n": [1, None], "y": [5, 6]}),
        ('Pay,n\n"45,000",2\n', {"Pay": [45000], "n": [2]}),
        (TWO_SHEETS, RIGHT),
    ],
    ids=["survey", "total and note", "xlsx total", "None", "thousands", "sheets"],
)
def test_advice_works_when_pasted(read, content, right):
    options = {}
    for _ in range(3):
        try:
            table = read(content, **options)
        except ValueError as error:
            name, value = re.search(r"(\w+)=(\[.*?]|'.*?')", str(error)).groups()
            options[name] = literal_eval(value)
    assert options
    assert table == right


@pytest.mark.parametrize(
    "text",
    [
        "Rating,Price,Size\nGood,10,1\nAverage,8,2\nPoor,5,3\nGood,11,4\n",
        "Rating,Price\nGood,10\nPoor,2\nAverage,9\n",
        "Film,Takings\nAlien,104\nJaws,470\nTotal Recall,261\n",
        "x,y\n1,2\n2,4\n3,6\n6,12\n",
        "x,y\n1,2\n2,4\n3,6\n4,7\n5,9\n15,3\n",
        "Name,y\na,1\nb,2\nc,3\nd,6\n",
        "# of rooms,Rent\n1,900\n2,1200\n",
        "x,y\nNA,NA\n1,2\n3,4\n",
        "Pet,y\nNone,1\nCat,2\n",
    ],
)
def test_data_that_only_resemble_something_else_keep_every_row(read, text):
    table = read(text)
    assert list(table) == text.split("\n")[0].split(",")
    assert {len(cells) for cells in table.values()} == {text.count("\n") - 1}


ODD = ["1.250", "1,250", "2.5", "2,5", "inf", "True", "NA ", "$5"]


@pytest.mark.parametrize(
    ("first", "odd"),
    [*product(["7", "7.5", "7,5", ""], ODD), *product(["7", ""], ["007", "9" * 17])],
)
@pytest.mark.parametrize("separator", ",;")
def test_a_cell_is_read_alike_however_far_down_it_is(read, first, odd, separator):
    def outcome(rows_above):
        cells = ["y", *[first] * rows_above, odd, first]
        try:
            return read("".join(f'a{separator}"{c}"\n' for c in cells))["y"][-2:]
        except ValueError as error:
            return re.sub(r"ine[ =]\d+|\[\d+]", "", str(error))

    assert outcome(300) == outcome(3)


def test_a_stored_number_is_never_parsed_again(read):
    rows = [["x", "big", "y"], [1.125, 2e15, "0,5"], [2.375, 1, "1,250"]]
    right = {"x": [1.125, 2.375], "big": [2e15, 1], "y": [0.5, 1.25]}
    assert read(workbook(Data=rows), decimal=",") == right


def test_an_error_in_a_sheet_is_not_taken_for_a_blank(read):
    book = workbook(Data=[["x", "y", "z"], [1, "#DIV/0!", "#N/A"], [2, 3, 4]])
    assert read(book) == {"x": [1, 2], "y": ["#DIV/0!", "3"], "z": [None, 4]}


def test_marks_for_missing_values_can_be_named(read):
    text = "x,y,group\n-999,1.5,a\n2,-999.0,-999\n3,lost,b\n"
    right = {"x": [None, 2, 3], "y": [1.5, None, None], "group": ["a", "", "b"]}
    assert read(text, missing=[-999, "lost"]) == right
    assert read("x;y\n1;-99,9\n2;0,5\n", missing=-99.9)["y"] == [None, 0.5]


@pytest.mark.parametrize(
    "encoding", ["windows-1251", "KOI8-R", "utf-16-le", "utf-16", "utf-8-sig"]
)
def test_another_encoding_can_be_named(read, encoding):
    data = "Рост;Вес\r\n150;50\r\n".encode(encoding)
    assert read(data, encoding=encoding) == {"Рост": [150], "Вес": [50]}


@pytest.mark.parametrize(
    ("form", "day_first"),
    [
        ("%Y-%m-%d", None),
        ("%Y-%m-%d", True),
        ("%Y/%m/%d", None),
        ("%d/%m/%Y", True),
        ("%d.%m.%y", True),
        ("%m/%d/%Y %H:%M", False),
        ("%d %b %Y", None),
        ("%B %d, %Y", None),
    ],
)
def test_dates_become_days_since_the_earliest(read, form, day_first):
    days = [datetime.date(2024, 3, 1), datetime.date(2024, 1, 2)]
    cells = [day.strftime(form) for day in days]
    text = f"Day;y\n{cells[0]};1\n;2\n{cells[1]};4\n"
    table = read(text, dates="Day", day_first=day_first)
    assert table["Day (days)"] == [(days[0] - days[1]).days, None, 0]
    assert table["Day"] == [cells[0], "", cells[1]]


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y %H:%M", "%d.%m.%Y"])
def test_a_day_over_12_settles_the_order_for_the_whole_column(read, form):
    days = [datetime.date(2024, 1, 2), datetime.date(2024, 2, 13)]
    text = "Day;y\n" + "".join(f"{day.strftime(form)};1\n" for day in days)
    assert read(text, dates="Day")["Day (days)"] == [0, 42]


@pytest.mark.parametrize(
    ("cells", "day_first", "message"),
    [
        (["01/02/2024", "03/04/2024"], None, "line 2.*Add day_first"),
        (["01/02/2024", "01/13/2024"], True, "line 3.*Check day_first"),
        (["24/03/01", "24/03/02"], None, "line 2.*Add day_first"),
        (["13/01/2024", "01/14/2024"], None, "line 3.*Check day_first"),
        (["2024-01-02", "soon"], None, "'soon' on line 3"),
        (["Jan-24", "Feb-24"], None, "'Jan-24' on line 2"),
        (["2024.5", "2024.75"], None, "'2024.5' on line 2"),
        (["45292", "45293"], None, "'45292' on line 2"),
    ],
)
def test_an_unclear_date_is_refused(read, cells, day_first, message):
    text = "Day,y\n" + "".join(f"{cell},1\n" for cell in cells)
    with pytest.raises(ValueError, match=message):
        read(text, dates="Day", day_first=day_first)


def test_a_student_can_use_dates_blanks_and_groups_with_table_methods(tmp_path):
    table_class()
    are = import_module("datascience").are
    path = tmp_path / "rates.csv"
    path.write_text(
        "Date,Rate,Bank\n2024-01-01,3.0,A\n2024-01-11,3.1,A\n,9,A\n"
        "2024-01-15,,A\n2024-01-21,3.2,\n2024-01-31,3.3,B\n"
    )
    rates = read_table(path, dates="Date")
    rates = rates.where("Date (days)", are.above(-np.inf))
    rates = rates.where("Rate", are.above(-np.inf))
    assert slope(rates, "Date (days)", "Rate") == pytest.approx(0.01)
    groups = rates.where("Bank", are.not_equal_to("")).group("Bank")
    assert contents(groups) == {"Bank": ["A", "B"], "count": [2, 1]}


def test_each_option_settles_its_question(read):
    assert read("x;y\n1;1.234\n", decimal=".")["y"] == [1.234]
    assert read("x;y\n1;1.234\n", decimal=",")["y"] == [1234]
    assert read(TWO_SHEETS, sheet="May") == RIGHT
    assert read("a,2024\nb,1\n", header_line=1) == {"a": ["b"], "2024": [1]}
    assert read("By,us\n" + CLEAN, header_line=2) == RIGHT
    assert read(TOTAL, keep_all_rows=True)["Sales"] == [3, 4, 7]


@pytest.mark.parametrize(
    ("content", "option", "message"),
    [
        (CLEAN, {"decimal": ";"}, "decimal must be"),
        (CLEAN, {"header_line": 0}, "count from 1"),
        (CLEAN, {"sheet": "May"}, "not a workbook"),
        (TWO_SHEETS, {"sheet": "July"}, "sheet='May'"),
        (CLEAN.encode("cp1252"), {"encoding": "russian"}, "not text in russian"),
        (CLEAN.encode("cp1252"), {"encoding": "utf-8"}, "not text in utf-8"),
        (CLEAN, {"dates": "Day"}, "no column 'Day'"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_option_is_refused(read, content, option, message):
    with pytest.raises(ValueError, match=message):
        read(content, **option)


def test_a_formula_gives_its_stored_value(read):
    empty = b"<v />" if b"<v />" in unpacked(FORMULA) else b"<v></v>"
    assert read(edited(FORMULA, empty, b"<v>2</v>")) == {"x": [1], "y": [2]}


def unpacked(book):
    return zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet2.xml")


def test_a_workbook_gives_dates_as_text_and_numbers_in_full(read):
    book = workbook(Data=[["Day", "y"], [datetime.date(2024, 2, 1), 1.234]])
    assert read(book) == {"Day": ["2024-02-01"], "y": [1.234]}


def test_markup_in_a_file_is_shown_as_text(tmp_path):
    path = tmp_path / "markup.csv"
    path.write_text("<b>a</b>,$b$\n" + "<i>c,1.5\n" * 12)
    table = read_table(path)
    for shown in [table, table.where("$b$", 1.5), table.with_column("d", 1)]:
        html = shown._repr_html_()
        assert "<th>&lt;b&gt;a&lt;/b&gt;</th>" in html
        assert "<span>$</span>b<span>$</span>" in html
        assert html.count("<td>&lt;i&gt;c") == 10
        assert "2 rows omitted" in html
    assert "1.50" in table.set_format("$b$", lambda v: f"{v:.2f}")._repr_html_()
    assert "<td>" not in table.where("$b$", 0)._repr_html_()


def test_a_table_from_a_file_otherwise_looks_like_any_other():
    votes = read_table(DATA / "florida_2000.csv")
    assert votes._repr_html_() == load("florida_2000")._repr_html_()


def test_a_path_is_a_local_file(tmp_path):
    (tmp_path / "rents.csv").write_text("x\n1\n")
    with pytest.raises(ValueError, match="no file 'rent.csv'.*It has 'rents.csv'"):
        read_table(tmp_path / "rent.csv")
    with pytest.raises(ValueError, match="web address"):
        read_table((tmp_path / "rents.csv").as_uri())
    with pytest.raises(ValueError, match="no file"):
        read_table(tmp_path)
    with pytest.raises(ValueError, match="name in quotes"):
        read_table({"x": [1]})


def test_files_past_the_limits_are_refused(read, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(ValueError, match="50,000,000 bytes"):
        read_table(tmp_path / "large.csv")
    with pytest.raises(ValueError, match="3,000,000 cells"):
        read("1,2\n" * 1_500_001)
    with pytest.raises(ValueError, match="3,000,000 cells"):
        read(edited(workbook(Data=SHEET), b'r="B4"', b'r="D1000000"'))
    with pytest.raises(ValueError, match="once unpacked"):
        read(edited(FORMULA, b"<f>", b" " * 100_000_000 + b"<f>"))


@pytest.mark.parametrize("file", sorted(DATA.glob("*.csv")), ids=lambda f: f.name)
def test_the_books_data_read_as_they_do_in_pandas(file):
    table, frame = read_table(file), pd.read_csv(file)
    assert table.labels == tuple(frame)
    for label, values in frame.select_dtypes("number").items():
        np.testing.assert_allclose(table[label].astype(float), values, rtol=1e-14)


WORDS = st.text("abé€°<>$ ,;\"'", max_size=6).map(lambda text: f"q{text}z")
AMOUNTS = st.floats(allow_nan=False, allow_infinity=False) | st.none()


@given(
    names=st.lists(WORDS.filter(lambda w: "  " not in w), min_size=3, max_size=3),
    rows=st.lists(st.tuples(WORDS, AMOUNTS, st.integers(-(10**9), 10**9)), max_size=6),
    separator=st.sampled_from(",;\t"),
    mark=st.sampled_from(".,"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.booleans(),
)
def test_whatever_is_written_is_read_back(
    read, names, rows, separator, mark, line_end, encoding, quoting, title
):
    names = [f"{name}{place}" for place, name in enumerate(names)]
    # The last row shows the decimal mark, and is not the total of the others.
    rows = [*rows, ("last", 0.5, 10**12)]
    text = io.StringIO()
    out = csv.writer(
        text, delimiter=separator, lineterminator=line_end, quoting=quoting
    )
    out.writerows([["Survey"], []] * title + [names])
    for word, amount, count in rows:
        written = "NA" if amount is None else repr(amount).replace(".", mark)
        out.writerow([word, written, count])
    expected = dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
    assert read(text.getvalue().encode(encoding)) == expected
