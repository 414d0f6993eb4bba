"""Finds tables stacked one under another in a spreadsheet tab, and players' names above them."""

from collections import defaultdict

from snookerlab.common.spreadsheets import cell_at
from snookerlab.training.logbook.reading.dates import is_plainly_a_date, written_date
from snookerlab.training.logbook.reading.finder import Finder
from snookerlab.training.logbook.reading.headings import heading_of
from snookerlab.training.logbook.reading.players import names_a_player
from snookerlab.training.logbook.reading.scores import looks_like_a_score
from snookerlab.training.logbook.reading.shapes import Shape


def tables_from(first: Shape, finder: Finder) -> list[Shape]:
    """The first table, and any that start lower down under headings of their own."""
    tables = [first]
    for index in range(first.row + first.depth, len(finder.rows)):
        above = tables[-1]
        may_head = _may_head_a_grid if above.headed == "date" else _may_head_a_list
        if index >= above.row + above.depth and may_head(index, above, finder):
            shape = finder.at(index)
            if shape and not shape.missing:
                tables.append(shape)
    return tables


def _may_head_a_list(index: int, above: Shape, finder: Finder) -> bool:
    cells = finder.rows[index][1]
    if written_date(cell_at(cells, above.columns.get("date"))):
        return False
    if any(looks_like_a_score(cell) and cell not in above.heading for cell in cells):
        return False
    label = cell_at(above.heading, above.columns.get("date", above.columns.get("routine")))
    return bool(label and label in cells) or any(heading_of(c).role == "date" for c in cells)


def _may_head_a_grid(index: int, above: Shape, finder: Finder) -> bool:
    line, cells = finder.rows[index]
    labels = above.columns.get("routine", above.columns.get("player"))
    corner = cell_at(cells, labels)
    if corner and corner == cell_at(above.heading, labels):
        return True
    figures = [cell for n, cell in enumerate(cells) if n != labels and looks_like_a_score(cell)]
    if not figures or not all(map(written_date, figures)) or finder.names.is_known(corner):
        return False
    # Scores such as 4/10 and 06-Oct also parse as dates. So this is a row of date headings only if
    # it follows a gap, has a heading such as "Routine" over the names, or repeats the dates of the
    # table above.
    previous, before = finder.rows[index - 1]
    apart = not corner or previous + 1 < line or sum(map(bool, before)) < 2
    if all(map(is_plainly_a_date, figures)) and (apart or heading_of(corner).role == "routine"):
        return True
    return len(figures) == len(above.parts) > 1 and figures == [
        part.given["date"] for part in above.parts
    ]


def titles_of(tables: list[Shape], finder: Finder) -> dict[int, str]:
    """The rows that say whose scores follow: "Player: Ann", or a name over each set of scores."""
    headings, first = {shape.row for shape in tables}, tables[0]
    rows = finder.rows[: first.row] if "player" in first.columns else finder.rows
    captions = {n: _caption(cells) for n, (_, cells) in enumerate(rows) if n not in headings}
    found = {n: name for n, name in captions.items() if name}
    if found or "player" in first.columns:
        return found
    found = _over_tables(tables, finder) if tables[1:] else _over_sections(first, finder)
    names = set(found.values())
    plain = all(names_a_player(name) and len(name.split()) < 4 for name in names)
    return found if plain and len(names) > 1 and not any(map(finder.names.is_known, names)) else {}


def _alone(cells: list[str]) -> str:
    filled = [cell for cell in cells if cell]
    return filled[0] if len(filled) == 1 else ""


def _over_tables(tables: list[Shape], finder: Finder) -> dict[int, str]:
    rows, found = finder.rows, {}
    for shape in tables:
        corner = cell_at(shape.heading, shape.columns.get("routine"))
        before = [n for n in range(max(shape.row - 2, 0), shape.row) if any(rows[n][1])]
        if shape.headed == "date" and corner and not heading_of(corner).role:
            found[shape.row] = corner
        elif before and (name := _alone(rows[before[-1]][1])):
            found[before[-1]] = name
    return found if len(found) == len(tables) else {}


def _over_sections(shape: Shape, finder: Finder) -> dict[int, str]:
    """The players' names that head sections of one table, by row.

    The headings are taken to be players only if some routine appears in two sections.
    """
    found: dict[int, str] = {}
    sections: dict[str, set[str]] = defaultdict(set)
    name = ""
    for n in range(shape.row + shape.depth, len(finder.rows)):
        cells = finder.rows[n][1]
        alone = _alone(cells)
        if alone and not (looks_like_a_score(alone) or finder.names.is_known(alone)):
            found[n] = name = alone
        elif any(cells):
            if not name:
                return {}
            sections[cell_at(cells, shape.columns.get("routine"))].add(name)
    # An unplayed routine is also alone in its row. Unlike a player's name, it either has no scores
    # under it or appears as a routine elsewhere.
    heads = set().union(*sections.values())
    plain = heads == set(found.values()) and heads.isdisjoint(sections)
    return found if plain and any(len(names) > 1 for names in sections.values()) else {}


def _caption(cells: list[str]) -> str:
    filled = [cell for cell in cells if cell]
    if len(filled) not in (1, 2):
        return ""
    label, _, name = ":".join(filled).partition(":")
    name, heading = name.strip(": "), heading_of(label)
    names = heading.role in ("player", "name") and not any(map(str.isdigit, label))
    return name if names and not looks_like_a_score(name) else ""
