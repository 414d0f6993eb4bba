"""Tabs, and ods files."""

import re
import zipfile

import openpyxl
import pytest
from ods_files import cell, ods, row
from training.test_log import played, scores, workbook

import snookerlab as sl

HEADING = ["Date", "Routine", "Score"]


def test_an_ods_log(tmp_path):
    day = cell("03/02/25", "date", 'office:date-value="2025-02-03"')
    path = ods(
        tmp_path / "log.ods",
        Ann=[
            row("<table:table-cell/>", times=2),
            row(*HEADING),
            row(day, "long blues", cell("4", "float", 'office:value="4"'), times=2),
            row(day, "long blues", cell("100%", "percentage", 'office:value="1"')),
            row(day, "my own", cell("Dec-20", "date", 'office:date-value="2020-12-01"')),
            row(day, "colours", '<table:table-cell table:formula="of:=1+2"/>'),
        ],
        Hidden=[row(*HEADING), row(day, "colours", "9")],
        João=[row("Treino", day), row("line up", "24, 41")],
    )
    log = sl.read_log(path)
    assert [entry[2:] for entry in played(log.of("Ann"))] == [(4, 10), (4, 10), (10, 10), (12, 20)]
    assert scores(log.of("João")) == [("2025-02-03", "Line-up", n, 0) for n in (24, 41)]
    left_out = {(p.tab, p.lines) for p in log.problems if p.kind == "skipped"}
    assert left_out == {("Ann", (8,)), ("Hidden", (1,))}


def test_an_ods_file_past_the_limit_or_damaged_is_refused(tmp_path):
    wide = cell("a", more='table:number-columns-repeated="6"')
    with pytest.raises(sl.SnookerError, match="5,000,000 cells"):
        sl.read_log(ods(tmp_path / "log.ods", Log=[row(wide, times=1_000_000)]))
    with pytest.raises(sl.SnookerError, match="damaged"):
        sl.read_log(ods(tmp_path / "log.ods", Log=["<table:table-row>"]))


@pytest.mark.parametrize(
    ("tabs", "players"),
    [
        (("Página1", "Página2"), ("",)),
        (("Folha 1", "Respostas ao formulário 1"), ("",)),
        (("Março", "Abril"), ("",)),
        (("April", "May"), ("",)),
        (("Long blues", "Sheet2"), ("",)),
        (("Jan", "Marco"), ("Jan", "Marco")),
        (("Max", "May"), ("Max", "May")),
        (("Aluno 1", "Aluno 2"), ("Aluno 1", "Aluno 2")),
    ],
)
def test_which_tabs_are_players(tmp_path, tabs, players):
    rows = {tab: [HEADING, [f"2025-0{n}-13", "long blues", n]] for n, tab in enumerate(tabs, 4)}
    log = sl.read_log(workbook(tmp_path / "log.xlsx", **rows))
    assert (log.players, len(log.entries)) == (players, 2)
    assert ("one player's" in repr(log.problems)) == (players == ("",))


def test_a_tab_may_give_the_routine_or_the_date(tmp_path):
    tabs = {
        "Long blues": [["Date", "Name", "Score"], ["13/2/25", "Max", 4]],
        "Colours": [["Pupil", "13/2/25"], ["Max", 5]],
        "13 Feb 2025": [["Pupil", "Routine", "Score"], ["Max", "line up", 41]],
    }
    log = sl.read_log(workbook(tmp_path / "log.xlsx", **tabs))
    assert [entry[:3] for entry in scores(log.of("Max"))] == [
        ("2025-02-13", "Long blues", 4),
        ("2025-02-13", "Colours clearance", 5),
        ("2025-02-13", "Line-up", 41),
    ]


def test_an_xlsx_with_a_whole_percentage_a_stray_cell_and_a_hidden_tab(tmp_path):
    rows = [HEADING, ["13/2/25", "long blues", 1, None, "well done"]]
    book = openpyxl.load_workbook(path := workbook(tmp_path / "log.xlsx", Log=rows, Old=rows))
    book["Log"]["C2"].number_format, book["Old"].sheet_state = "0%", "hidden"
    book.save(path)
    log = sl.read_log(path)
    assert played(log) == [("", "Long blues", 10, 10)]
    assert "column 5 is not used" in repr(log.problems)
    assert "Old, line 1: left out: this tab is hidden" in repr(log.problems)


def with_cells(path, old, new):
    """Rewrites a tab's XML, since openpyxl cannot save what a formula came to."""
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    with zipfile.ZipFile(path, "w") as book:
        for name, content in parts.items():
            book.writestr(name, re.sub(old, new, content) if "worksheets" in name else content)
    return path


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        (b'<c r="C3"><f>SUM(10,12)</f><v>22</v></c>', [9, 22]),
        (b'<c r="C3"><f t="array" ref="C3">SUM(10,12)</f><v>22</v></c>', [9, 22]),
        (b'<c r="C3" t="str"><f>IF(D3="","",D3)</f><v></v></c>', [9]),
    ],
    ids=["plain", "array", "empty"],
)
def test_a_formula_is_read_as_what_it_came_to(tmp_path, saved, expected):
    rows = [HEADING, ["13/2/25", "line-up", 9], ["14/2/25", "line-up", 1]]
    path = with_cells(workbook(tmp_path / "log.xlsx", Log=rows), rb'<c r="C3".*?</c>', saved)
    log = sl.read_log(path)
    assert list(log.entries.score) == expected
    assert "formula" not in repr(log.problems)


@pytest.mark.parametrize("shown", ['0"%"', r"0\%"])
def test_a_per_cent_sign_that_is_only_for_show_does_not_scale_the_score(tmp_path, shown):
    rows = [HEADING, ["13/2/25", "long blues", 70]]
    book = openpyxl.load_workbook(path := workbook(tmp_path / "log.xlsx", Log=rows))
    book["Log"]["C2"].number_format = shown
    book.save(path)
    assert played(sl.read_log(path)) == [("", "Long blues", 7, 10)]
