"""Positions typed into a spreadsheet: a row for each ball, with its x and y."""

import re
from typing import Any

from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.spreadsheets import SEPARATORS, Rows, csv_rows
from snookerlab.common.text import plain_text
from snookerlab.common.units import UNITS, metres
from snookerlab.model.names import REDS, ball_name
from snookerlab.model.table import Table

_HEADINGS = {"ball": ("ball", "balls", "name", "colour", "color"), "x": ("x",), "y": ("y",)}
_BARE_NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?")


def read_balls(text: str, table: Table) -> dict[str, Any]:
    """The places in a CSV, whatever its separator, decimal mark, title rows and column order."""
    header, rows = _find_table(text)
    columns = _columns(header)
    units = {axis: _heading_unit(header[columns[axis]]) for axis in "xy"}
    units = {"x": units["x"] or units["y"], "y": units["y"] or units["x"]}
    entries: list[tuple[Any, ...]] = []
    for line, cells in rows:
        if not any(cells) or cells[0].startswith("#") or cells == header:
            continue
        if any(cells[len(header) :]):
            raise SnookerError(
                f"line {line} has more cells than the heading. If the numbers have decimal "
                "commas, put them in quotes or separate the columns with semicolons."
            )
        cells = cells + [""] * len(header)
        entries.append((line, *(cells[columns[column]] for column in _HEADINGS)))
    if not entries:
        raise SnookerError("there are no balls under the heading. Add a row for each.")
    if not units["x"] and _only_millimetres_fit([y for *_, y in entries], table):
        units = {"x": "mm", "y": "mm"}

    balls: dict[str, Any] = {}
    unnumbered = []
    for line, ball, x, y in entries:
        with errors_named_after(f"line {line}"):
            name = ball_name(ball)
            if name in balls:
                raise SnookerError(f"{name} is given twice; keep one.")
            place: Any = x
            if not (x.endswith("spot") and y in ("", x)):
                place = (_length(x, units["x"], "x", table), _length(y, units["y"], "y", table))
        if name == "red":
            unnumbered.append(place)
        else:
            balls[name] = place
    free = [name for name in REDS if name not in balls]
    if len(unnumbered) > len(free):
        raise SnookerError(f"there are more than {len(REDS)} reds; take some off.")
    return balls | dict(zip(free, unnumbered, strict=False))


def _find_table(text: str) -> tuple[list[str], Rows]:
    """The heading and the rows under it; with no heading, columns are taken as ball, x, y."""
    readings = [
        [(line, [plain_text(cell) for cell in cells]) for line, cells in csv_rows(text, separator)]
        for separator in SEPARATORS
    ]
    for rows in readings:
        for index, (_, cells) in enumerate(rows):
            if len(_columns(cells)) == len(_HEADINGS):
                return cells, rows[index + 1 :]
    for rows in readings:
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
    """The unit of "x (mm)", "x_in" or "x in cm"."""
    named = [word for word in re.split(r"[\W_]+", heading) if word in UNITS]
    return named[-1] if named else ""


def _with_point(cell: str) -> str:
    """A number with its digit groups closed up and a point for its decimal mark."""
    cell = re.sub(r"(?<=\d)[ '’](?=\d{3}(?!\d))", "", cell)
    if "," in cell and "." in cell:
        cell = cell.replace(min(",.", key=cell.index), "")
    return cell.replace(",", ".")


def _only_millimetres_fit(ys: list[str], table: Table) -> bool:
    """Bare numbers are metres, unless they are too large to be metres, inches or centimetres."""
    cells = [_with_point(y) for y in ys]
    bare = [float(cell) for cell in cells if re.fullmatch(r"\d+\.?\d*", cell)]
    return any(y > 100 * table.length for y in bare)


def _length(cell: str, unit: str, axis: str, table: Table) -> float:
    if not cell:
        raise SnookerError(f"{axis} is empty. Fill it in, or delete the row.")
    text = _with_point(cell)
    if _BARE_NUMBER.fullmatch(text):
        text = f"{text} {unit}".strip()
    # No ball lies within 10 mm of a cushion's line, so "3,245" in millimetres is thousands.
    text = re.sub(r"^([1-9])\.(\d{3}) ?(?=mm$|millim)", r"\1\2 ", text)
    length = metres(text, axis, ball=2 * table.ball_radius)
    if length > 2 * table.length and _BARE_NUMBER.fullmatch(text):
        raise SnookerError(
            f"{axis} is {quoted(cell)}, too large for metres. Put the unit in the heading, "
            f'as in "{axis} (mm)" or "{axis} (in)".'
        )
    return length
