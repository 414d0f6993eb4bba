"""Full-size drawings of pockets, to print, cut out and lay in them."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from snookerlab.common import files
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital
from snookerlab.common.units import inches_and_mm
from snookerlab.model.cuts import cuts_of
from snookerlab.model.jaws import KINDS, Jaws
from snookerlab.model.pocket_widths import PLACES, fall_in_words, gap
from snookerlab.model.table import Table
from snookerlab.model.undercut import room
from snookerlab.plot.jaws import cut_name, draw_section, fall_line, jaw_line
from snookerlab.plot.paper import MARGIN, Page, check_pdf, printed
from snookerlab.plot.theme import FAINT, INK

CUT_HERE = "#d00000"
_PLAN = 112.0  # mm of the page's width
_COLUMN = MARGIN + _PLAN + 4  # where the text begins
_ROLLING_LINES = {"corner": (-35, -20, 0, 20, 35), "middle": (-50, -30, 0, 30, 50)}


def write_templates(table: Table, path: files.FilePath, paper: str) -> None:
    check_pdf(path)
    pages = [partial(_draw_page, table, cut, jaws) for cut, jaws in cuts_of(table).items()]
    files.write_whole(path, printed(pages, paper, "pdf", 0, {"Title": f"Pockets: {table.name}"}))


def _full_size(
    page: Page, x: float, y: float, left: float, low: float, size: tuple[float, float]
) -> Axes:
    """Axes at (x, y) on the page in which a unit is a millimetre, starting from (left, low)."""
    ax = page.axes(x, y, *size)
    ax.set(xlim=(left, left + size[0]), ylim=(low, low + size[1]))
    ax.set_axis_off()
    return ax


def _draw_page(table: Table, cut: str, jaws: Jaws, page: Page) -> None:
    _draw_plan(table, cut, jaws, page)
    width, x = page.width - MARGIN - _COLUMN - 13, _COLUMN
    y = page.write(f"{capital(cut_name(cut))}, full size", x, MARGIN, width, 12, bold=True)
    y = page.write(table.name, x, y + 1, width, 9) + 3
    sizes = [f"{capital(place)}: {inches_and_mm(gap(jaws, place)[1])}" for place in PLACES]
    sizes += [
        f"Jaw radius: {inches_and_mm(jaws.radius)}, then {inches_and_mm(jaws.second_radius)}",
        f"Fall: {fall_in_words(jaws)}, at the cross",
    ]
    for line in sizes:
        y = page.write(line, x, y, width, 8) + 1.2
    directions = [
        "Print at actual size, not “fit to page”, and measure both rulers first.",
        "Stick it to card and cut along the red lines. Hold it level with the cushion's nose, with "
        "the straight edges against the cushions. The dotted curve is the slate's edge.",
        "To roll balls in, lay it flat, and chalk the cloth in line with the grey lines.",
    ]
    if cut not in KINDS:
        directions.append(
            f"This is the pocket as it is. Dashed: the other {jaws.kind}s. To make it like them, "
            f"cut to the page headed {capital(jaws.kind)}s."
        )
    for line in directions:
        y = page.write(line, x, y + 2, width, 8)
    _draw_the_section(table, jaws, page, y + 6, width)
    _draw_rulers(page)


def _draw_plan(table: Table, cut: str, jaws: Jaws, page: Page) -> None:
    """The pocket points to the left, so that its widest part runs down the length of the page."""
    height, line = page.height - 2 * MARGIN, jaw_line(jaws)
    deepest = -line[-1, 1]
    ax = _full_size(page, MARGIN, MARGIN, deepest - 6, -height / 2, (_PLAN, height))

    def draw(points: Floats, **style: Any) -> None:
        for way in (1, -1):
            ax.plot(-points[:, 1], way * points[:, 0], **style)

    edge, reach = 1000 * jaws.fall, deepest + _PLAN - 18
    for angle in _ROLLING_LINES[jaws.kind]:
        # A ball that heads counter-clockwise of straight in comes from above the axis.
        end = reach, (reach - edge) * np.tan(np.radians(angle))
        ax.plot((edge, end[0]), (0, end[1]), color=FAINT, lw=0.4)
        ax.text(end[0] + 1, end[1], f"{angle}°", size=7, va="center", color=FAINT, clip_on=True)
    if cut not in KINDS:
        for outline in (jaw_line, fall_line):
            draw(outline(getattr(table, jaws.kind)), color=INK, lw=0.5, ls="--")
    for place in PLACES:
        out, across = 1000 * np.array(gap(jaws, place))
        ax.plot((out, out), (-across / 2, across / 2), color=INK, lw=0.3)
        ax.text(out + 0.8, across / 2 - 2, place, size=6.5, rotation=90, va="top", clip_on=True)
    ax.plot(*(fall_line(jaws)[:, ::-1] * [-1, 1]).T, color=INK, lw=0.9, ls=":")
    ax.plot(0, 0, "+", color=INK, ms=8, mew=0.5)
    draw(np.vstack([line, (0, line[-1, 1])]), color=CUT_HERE, lw=0.7)


def _draw_the_section(table: Table, jaws: Jaws, page: Page, y: float, width: float) -> None:
    ball = 2000 * table.ball_radius
    y = page.write("Through a jaw, full size", _COLUMN, y, width, 9, bold=True)
    said = "The face is upright."
    if jaws.undercut:
        said = (
            f"The face is cut back {jaws.undercut:.0f}° below the nose, which lets the ball "
            f"{1000 * room(jaws, table.ball_radius):.1f} mm nearer."
        )
    y = page.write(said, _COLUMN, y, width, 8)
    # The far side of the ball is left off, to make room for the deepest undercut.
    ax = _full_size(page, _COLUMN, y + 2, -0.6 * ball, -1, (width, ball + 2))
    draw_section(jaws, table.ball_radius, ax)


def _draw_rulers(page: Page) -> None:
    """One ruler across the page and one down it, since a printer may stretch only one way."""
    bottom, right = page.height - MARGIN, page.width - MARGIN
    across = _full_size(page, _COLUMN, bottom - 14, -2, -7, (right - _COLUMN, 14))
    down = _full_size(page, right - 13, bottom - 178, -6.5, -3, (13, 160))
    _draw_ruler(across, 70, upright=False)
    _draw_ruler(down, 153, upright=True)


def _draw_ruler(ax: Axes, length: int, *, upright: bool) -> None:
    """Millimetres on one side of a line, and quarter inches on the other."""

    def turned(along: Any, aside: Any) -> tuple[Any, Any]:
        return (aside, along) if upright else (along, aside)

    def tick(at: float, reach: float, figure: str) -> None:
        ax.plot(*turned((at, at), (0, reach * (2 if figure else 1))), color=INK, lw=0.4)
        style: dict[str, Any] = {"ha": "center", "va": "center", "rotation": 90 if upright else 0}
        ax.text(*turned(at, 3.2 * reach), figure, size=6.5, **style)

    ax.plot(*turned((0, length), (0, 0)), color=INK, lw=0.5)
    for millimetres in range(0, length + 1, 5):
        tick(millimetres, 1.5, "" if millimetres % 50 else f"{millimetres} mm")
    for quarters in range(int(4 * length / 25.4) + 1):
        tick(25.4 * quarters / 4, -1.5, "" if quarters % 4 else f"{quarters // 4} in")
