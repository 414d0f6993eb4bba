import csv
import io
import tempfile
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

import snookerlab as sl

MESSY = Path(__file__).parent / "messy-log.csv"
HEADING = "Date,Routine,Score,Out of,Table,Notes\n"


def scores(log):
    rows = log.entries.fillna(0)
    return [(f"{r.date:%Y-%m-%d}", r.routine, r.score, r.out_of) for r in rows.itertuples()]


def played(log):
    return [(r.player, r.routine, r.score, r.out_of) for r in log.entries.fillna(0).itertuples()]


def skipped(log):
    return [line for problem in log.problems if problem.kind == "skipped" for line in problem.lines]


def read(text, encoding="utf-8", **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.csv")
        path.write_bytes(text.encode(encoding))
        return sl.read_log(path, **options)


def workbook(path, **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(path)
    return path


def test_a_messy_log_loads_as_it_stands():
    before = MESSY.read_bytes()
    log = sl.read_log(MESSY)
    assert scores(log) == [
        *(("2025-02-03", "Line-up", points, 0) for points in (24, 41, 8, 56)),
        ("2025-02-03", "Long blues", 4, 10),
        ("2025-02-05", "Long blues", 6, 10),
        ("2025-02-10", "Blacks off the spot", 7, 10),
        ("2025-02-10", "Colours clearance", 3, 10),
    ]
    assert log.entries.loc[4, ["left", "right"]].tolist() == [3, 1]
    assert log.entries.variation[0] == "10 reds"
    assert {problem.kind for problem in log.problems} == {"guess"}
    assert "line 4: the score '06-Oct' looks like 6/10" in repr(log.problems)
    assert "4/10 then 6/10; too few attempts to tell" in log.progress("long pots").words
    assert MESSY.read_bytes() == before


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_however_it_was_saved(separator, encoding):
    text = io.StringIO()
    rows = [["Café practice, 2025"], [], *csv.reader(MESSY.read_text().splitlines()), [""] * 6]
    csv.writer(text, delimiter=separator).writerows(rows)
    assert scores(read(text.getvalue(), encoding)) == scores(sl.read_log(MESSY))


@pytest.mark.parametrize(
    "written",
    [
        "2025-02-03",
        "3.2.2025",
        "03-02-25",
        "3 Feb 2025",
        "Mon 3rd February 2025",
        "Feb 3, 2025",
        "03-Feb-25",
        "45691",
        "20250203",
        "2025-02-03T19:30:00Z",
        "03/02/2025 7:30 PM",
        "3 de fevereiro de 2025",
        "०३/०२/२०२५",
    ],
)
def test_date_spellings(written):
    assert scores(read(f'{HEADING}"{written}",colours,3,10'))[0][0] == "2025-02-03"


def test_the_whole_file_settles_day_and_month():
    text = f"{HEADING}02/03/25,colours,3\n02/14/25,colours,3\n"
    assert [row[0] for row in scores(read(text))] == ["2025-02-03", "2025-02-14"]
    assert "month first" in repr(read(text).problems)
    assert [row[0] for row in scores(read(text, day_first=True))] == ["2025-03-02"]
    assert scores(read(f"{HEADING}28 Dec 2024,colours,3\n4 Jan,colours,3"))[1][0] == "2025-01-04"


@pytest.mark.parametrize(
    ("routine", "cell", "meant"),
    [
        ("long blues", "4 out of 10", [(4, 10)]),
        ("long blues", "4 / 10, 5/10", [(4, 10), (5, 10)]),
        ("long blues", "4,0", [(4, 10)]),
        ("long blues", "4,5", [(4.5, 10)]),
        ("long blues", "40%", [(4, 10)]),
        ("long blues", "10-Apr", [(4, 10)]),
        ("long blues", "04/10/2025", [(4, 10)]),
        ("long blues", "45934", [(4, 10)]),
        ("long blues", "10", [(10, 10)]),
        ("long blues", "0", [(0, 10)]),
        ("long blues", "✓✗✓", [(2, 3)]),
        ("round the black", "Dec-20", [(12, 20)]),
        ("round the black", "01/12/2020", [(12, 20)]),
        ("line up", "24,41", [(24, 0), (41, 0)]),
        ("line up", "101", [(101, 0)]),
        ("blacks", "11", [(11, 0)]),
        ("break off", "-2", [(-2, 0)]),
        ("break off", "-2.00E+00", [(-2, 0)]),
        ("line up", "4,10E+01", [(41, 0)]),
        ("long blues", "-", []),
    ],
)
def test_score_spellings(routine, cell, meant):
    log = read(f'{HEADING}3 Feb 2025,{routine},"{cell}"')
    assert [row[2:] for row in scores(log)] == meant
    assert all(problem.kind == "guess" for problem in log.problems)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("31/02/25,colours,3,10", "not a date"),
        ("2082-01-15,colours,3,10", "not a date"),
        ("3/2/25,colours,12,10", "not from 0 to 10"),
        ("3/2/25,colours,4/10,20", "Out of says 20"),
        ("3/2/25,colours,0.4,", "a share"),
        ("3/2/25,colours,good,", "not a score"),
        ("3/2/25,line up,24, 41, 8, 56,,T4,", "more cells"),
    ],
)
def test_a_row_that_is_not_understood_is_listed_and_the_rest_are_kept(row, cause):
    log = read(f"{HEADING}1 Feb 2025,colours,3,10\n{row}\n20 Feb 2025,colours,3,10")
    [problem] = [problem for problem in log.problems if problem.kind == "skipped"]
    assert (len(log.entries), problem.lines) == (2, (3,))
    assert cause in problem.message


def test_names_drift_but_other_routines_stay_apart():
    names = [
        "LONG BLUES",
        "long bleus",
        "long blues - stun",
        "long blacks",
        "Long Black",
        "X routine",
    ]
    log = read(HEADING + "".join(f"3 Feb 2025,{name},4/10\n" for name in names))
    assert log.entries.routine.tolist() == ["Long blues"] * 3 + ["long blacks"] * 2 + ["X"]
    assert len(log.progress().to_dataframe()) == 4


@pytest.mark.parametrize(
    "text",
    [
        "Routine,Out of,3/2/25,14/2/25,Best\nLong blues,10,4,6,6\nColours,10,,2,2\nAverage,,4,4,\n",
        "My grid\n,3 Feb 2025,14 Feb 2025\nlong blues,4/10,6/10\ncolours,,2\nBest,4,6\n",
        "14/2/25,3/2/25,Routine\n6,4,long blues\n2,,colours\n",
        "Date,Long blues,Colours,Total\n3/2/25,4,,4\n14/2/25,6,2,8\n",
    ],
)
def test_grids(text):
    assert sorted(scores(read(text))) == [
        ("2025-02-03", "Long blues", 4, 10),
        ("2025-02-14", "Colours clearance", 2, 10),
        ("2025-02-14", "Long blues", 6, 10),
    ]


def test_a_workbook_has_a_tab_for_each_player(tmp_path):
    heading, day = ["Date", "Routine", "Score"], datetime(2025, 2, 3)
    log = sl.read_log(
        workbook(
            tmp_path / "club.xlsx",
            Home=[heading, [day, "long blues", datetime(2025, 10, 6)], [None, "colours", "=1+2"]],
            Away=[["Away's log"], [], heading, [day, "line up", 41.0]],
            Fees=[["Paid", 10]],
        )
    )
    assert log.players == ("Home", "Away")
    assert scores(log.of("home")) == [("2025-02-03", "Long blues", 6, 10)]
    skipped = [(p.tab, p.lines) for p in log.problems if p.kind == "skipped"]
    assert sorted(skipped) == [("Fees", (1,)), ("Home", (3,))]
    with pytest.raises(sl.SnookerError, match="Choose one"):
        log.progress()


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_blank_log_keeps_text_as_text_and_never_replaces_a_file(tmp_path, suffix):
    path, name = tmp_path / f"log.{suffix}", "=1+2"
    sl.blank_log(path, [name, "long blues"])
    assert sl.read_log(path).entries.empty
    if suffix == "csv":
        assert f",'{name}," in path.read_text(encoding="utf-8-sig")
        path.write_bytes(
            path.read_bytes().replace(f",'{name},".encode(), f"3/2/25,'{name},7".encode())
        )
    else:
        book = openpyxl.load_workbook(path)
        assert (book.active["B2"].data_type, book.active["C2"].number_format) == ("s", "@")
        book.active["A2"], book.active["C2"] = "3/2/25", "7"
        book.save(path)
    with pytest.raises(sl.SnookerError, match="exists"):
        sl.blank_log(path)
    assert scores(sl.read_log(path)) == [("2025-02-03", name, 7, 0)]


def test_a_drill_is_known_by_its_name_or_its_code(tmp_path):
    drill = sl.generate_drill(count=2)
    drill.save(tmp_path / "any.toml")
    sl.Player().save(tmp_path / "other.toml")
    by_name = read(f"{HEADING}3/2/25,{drill.name.lower()},7", routines=tmp_path)
    by_code = read(f"{HEADING}3/2/25,{drill.code},7")
    assert scores(by_name) == scores(by_code) == [("2025-02-03", drill.name, 7, 10)]
    assert sl.fit_player(by_code).predict(drill).p == pytest.approx(0.7, abs=0.05)


def test_files_past_the_limits_or_of_other_kinds_are_refused(tmp_path):
    path = tmp_path / "log.xlsx"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(120_000_001))
    refusals = {
        "unpacked": path.read_bytes(),
        "limit of 20 MB": bytes(20_000_001),
        "500,000 rows": b"\n" * 1_100_000,
        "old xls": b"\xd0\xcf\x11\xe0",
        "damaged": b"PK\3\4",
        "no table": b"a,b\n1,2",
        "no Date": b"Routine,Score\ncolours,2",
    }
    for cause, content in refusals.items():
        path.write_bytes(content)
        with pytest.raises(sl.SnookerError, match=cause):
            sl.read_log(path)


def test_an_assumed_pass_mark_is_said_to_be_assumed(tmp_path):
    def reason(routine):
        (tmp_path / "log.csv").write_text(f"{HEADING}2025-02-10,{routine},2,10,,\n")
        return sl.read_log(tmp_path / "log.csv").progress().reason

    assert "assumed" in reason("My own doubles")
    assert "assumed" not in reason("Long blues")
