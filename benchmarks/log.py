"""Does the time to read a log grow in proportion to its rows?"""

import csv
import tempfile
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import openpyxl
from harness import seconds, sized

import snookerlab as sl

NAMES = ["long blues", "Line up (10 reds)", "colours", "my own"]
FEW, MANY = sized((10_000, 100_000), tiny=(40, 400))


def write(path, count):
    rows = [["Date", "Routine", "Score", "Out of", "Notes"]]
    for n in range(count):
        day = f"{date(2000, 1, 1) + timedelta(n // 20):%d/%m/%y}"
        rows.append([day, NAMES[n % 4], f"{n % 7}/10", "", f"{n % 3} L, note {n}"])
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        book = openpyxl.Workbook(write_only=True)
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
        book.save(path)
    assert len(sl.read_log(path).entries) == count
    return partial(sl.read_log, path)


with tempfile.TemporaryDirectory() as folder:
    for suffix in ("csv", "xlsx"):
        reads = [write(Path(folder, f"{count}.{suffix}"), count) for count in (FEW, MANY)]
        small, large = seconds(*reads, repeats=3)
        print(
            f"{suffix}: {FEW:,} rows {small:.2f} s; {MANY:,} rows {large:.2f} s; "
            f"{large / small:.1f} times"
        )
