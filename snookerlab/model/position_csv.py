"""Positions typed into a spreadsheet: a row for each ball, with its x and y."""

import re
from contextlib import suppress
from typing import Any

from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.spreadsheets import Rows, cell_at, csv_rows
from snookerlab.common.text import plain_text
from snookerlab.common.units import UNITS, metres
from snookerlab.model.names import REDS, ball_name
from snookerlab.model.table import Table

_HEADINGS = {"ball": ("ball", "balls", "name", "colour", "color"), "x": ("x",), "y": ("y",)}
_OVER_UNITS = ("", "-", "unit", "units")  # what a row of units may have in the ball column
_BARE_NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?")
_UNIT_CELL = re.compile(rf"[(\[]?(?:in )?({'|'.join(UNITS)})\.?[)\]]?(?: from .*)?")


def read_balls(text: str, table: Table) -> dict[str, Any]:
    """The places in a CSV, whatever its separator, decimal mark, title rows and column order."""
    header, rows = _find_table(text)
    columns = _columns(header)
    headed = _heading_unit(header[columns["x"]]), _heading_unit(header[columns["y"]])
    units, entries = _units(headed, ("", "")), []
    for line, cells in rows:
        if not any(cells) or cells[0].startswith("#") or cells == header:
            continue
        if any(cells[len(header) :]):
            raise SnookerError(
                f"line {line} has more cells than the heading. If the numbers have decimal "
                "commas, put them in quotes or separate the columns with semicolons."
            )
        if columns["ball"] == 0 and _UNIT_CELL.fullmatch(cells[0]):
            cells = ["", *cells]  # a space-separated row loses its empty first cell
        ball, x, y = (cell_at(cells, columns[column]) for column in _HEADINGS)
        with errors_named_after(f"line {line}"):
            if stated := _row_of_units(ball, x, y):
                units = _units(headed, stated)
            else:
                entries.append((line, ball, x, y, units))
    if not entries:
        raise SnookerError("there are no balls under the heading. Add a row for each.")
    bare = (
        "mm"
        if _only_millimetres_fit([y for *_, y, units in entries if not units[1]], table)
        else ""
    )

    balls: dict[str, Any] = {}
    unnumbered = []
    for line, ball, x, y, (x_unit, y_unit) in entries:
        with errors_named_after(f"line {line}"):
            if not ball:
                raise SnookerError("the ball has no name. Fill it in, or delete the row.")
            name = ball_name(ball)
            if name in balls:
                raise SnookerError(f"{name} is given twice; keep one.")
            place: Any = x
            if not (x.endswith("spot") and y in ("", x)):
                place = (
                    _length(x, x_unit or bare, "x", table),
                    _length(y, y_unit or bare, "y", table),
                )
        if name == "red":
            unnumbered.append(place)
        else:
            balls[name] = place
    free = [name for name in REDS if name not in balls]
    if len(unnumbered) > len(free):
        raise SnookerError(f"there are more than {len(REDS)} reds; take some off.")
    return balls | dict(zip(free, unnumbered, strict=False))


def _find_table(text: str) -> tuple[list[str], Rows]:
    """Return a CSV's heading row and the rows under it. With none, the columns are ball, x, y."""
    rows = [(line, list(map(plain_text, cells))) for line, cells in csv_rows(text, ",;\t| ")]
    for index, (_, cells) in enumerate(rows):
        if len(_columns(cells)) == len(_HEADINGS):
            return cells, rows[index + 1 :]
    first = next((cells for _, cells in rows if any(cells)), [])
    if len(first) == len(_HEADINGS) and all(re.match(r"[\d.]", cell) for cell in first[1:]):
        return list(_HEADINGS), rows
    raise SnookerError("no row has the headings ball, x and y. Add them above the balls.")


def _columns(cells: list[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for index, cell in enumerate(cells):
        first_word = re.split(r"[\W_]", cell, maxsplit=1)[0]
        for column, headings in _HEADINGS.items():
            if first_word in headings:
                found.setdefault(column, index)
    return found


def _heading_unit(heading: str) -> str:
    """Return the unit in a column heading such as "x (mm)", "x_in" or "x in cm", or ""."""
    named = [word for word in re.split(r"[\W_]+", heading) if word in UNITS]
    return named[-1] if named else ""


def _row_of_units(ball: str, x: str, y: str) -> tuple[str, str] | None:
    """The units in a row such as ",mm,mm" or "units,(in),(in)". None for any other row."""
    with suppress(SnookerError):
        ball_name(ball)
        return None
    found = [_UNIT_CELL.fullmatch(cell) for cell in (x, y)]
    if not any(found) and (ball not in _OVER_UNITS or re.search(r"\d|spot", x + y) or not x + y):
        return None
    for cell, unit in zip((x, y), found, strict=True):
        if cell not in ("", "-") and not unit:
            raise SnookerError(f"{quoted(cell)} is not a unit. Use mm, cm, m, in or ft.")
    x_unit, y_unit = (unit[1] if unit else "" for unit in found)
    return x_unit, y_unit


def _units(headed: tuple[str, str], stated: tuple[str, str]) -> tuple[str, str]:
    """Return the units of x and y, given those in the column headings and in a row of units.

    If only one of x and y has a unit, it applies to both.
    """
    for above, below in zip(headed, stated, strict=True):
        if above and below and UNITS[above] != UNITS[below]:
            raise SnookerError(f"the unit is {below} here, but {above} in the heading. Keep one.")
    x, y = stated[0] or headed[0], stated[1] or headed[1]
    return x or y, y or x


def _with_point(cell: str) -> str:
    """Rewrite a number with no thousands separators and a decimal point: "1.234,5" is "1234.5"."""
    cell = re.sub(r"(?<=\d)[ '’](?=\d{3}(?!\d))", "", cell)
    if "," in cell and "." in cell:
        cell = cell.replace(min(",.", key=cell.index), "")
    return cell.replace(",", ".")


def _only_millimetres_fit(ys: list[str], table: Table) -> bool:
    """Whether some y with no unit is too large for this table in any unit but millimetres."""
    cells = [_with_point(y) for y in ys]
    bare = [float(cell) for cell in cells if re.fullmatch(r"\d+\.?\d*", cell)]
    return any(y > 100 * table.length for y in bare)


def _length(cell: str, unit: str, axis: str, table: Table) -> float:
    if not cell:
        raise SnookerError(f"{axis} is empty. Fill it in, or delete the row.")
    text = _with_point(cell)
    if _BARE_NUMBER.fullmatch(text):
        text = f"{text} {unit}".strip()
    # No ball's centre is within 10 mm of a cushion, so "3,245" mm means 3245 mm, not 3.245 mm.
    text = re.sub(r"^([1-9])\.(\d{3}) ?(?=mm$|millim)", r"\1\2 ", text)
    length = metres(text, axis, ball=2 * table.ball_radius)
    if length > 2 * table.length and _BARE_NUMBER.fullmatch(text):
        raise SnookerError(
            f"{axis} is {quoted(cell)}, too large for metres. Put the unit in the heading, "
            f'as in "{axis} (mm)" or "{axis} (in)".'
        )
    return length
