"""The two diagrams of a coaching book: the contact, and the tip on the white."""

import math

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnnotationBbox, DrawingArea, TextArea, VPacker
from matplotlib.patches import Circle

from snookerlab.common.geometry import heading
from snookerlab.model.pace import pace_word
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table, as_table
from snookerlab.model.vocabulary import contact_word, stroke_word, tip_words
from snookerlab.physics.kernel.strike import MISCUE_LIMIT
from snookerlab.physics.result import Contact
from snookerlab.plot.labels import place
from snookerlab.plot.layout import wrapped
from snookerlab.plot.theme import CHALK, FAINT, INK, Theme, ball_colour

_BADGE = 20  # the width, in points, of the small cue-ball icon that shows where to strike


def _blank(ax: Axes, reach: float, caption: str) -> None:
    ax.set(xlim=(-reach, reach), ylim=(-1.1, 1.1), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    ax.set_xlabel(caption, fontsize=8.5)


def draw_tip(
    shot: Shot, ax: Axes, theme: Theme, contact: Contact | None = None, table: Table | None = None
) -> None:
    """Draw where the tip strikes the white, seen from the cue, with the miscue limit dotted."""
    ax.add_patch(Circle((0, 0), 1, fc=ball_colour("white"), ec=INK, lw=0.8))
    ax.add_patch(Circle((0, 0), MISCUE_LIMIT, fill=False, ec=FAINT, lw=0.6, ls=":"))
    for hour in range(12):
        x, y = heading(30 * hour)
        inner = 0.88 if hour % 3 else 0.0
        ax.plot([inner * x, x], [inner * y, y], color=FAINT, lw=0.5)
    tip = (MISCUE_LIMIT * shot.side, MISCUE_LIMIT * shot.top)
    ax.add_patch(Circle(tip, 0.17, fc=INK if theme.lettered else CHALK, zorder=3))
    where = tip_words(shot.side, shot.top, "the centre")
    arrives = f"\narrives as {stroke_word(contact.roll)}" if contact else ""
    pace = f"{pace_word(shot.speed, as_table(table))}, {shot.speed:.2g} m/s"
    _blank(ax, 1.1, f"{wrapped(f'strike {where}', 24)}\n{pace}{arrives}")


def draw_badge(shot: Shot, position: Position, ax: Axes, theme: Theme, colour: str) -> None:
    """Draw a small cue-ball icon beside the white, showing where to strike it and how hard."""
    white, table = position["white"], position.table
    area, middle = DrawingArea(_BADGE, _BADGE), _BADGE / 2
    area.add_artist(
        Circle((middle, middle), middle - 1, fc=ball_colour("white"), ec=colour, lw=1.6)
    )
    for line in ([1, _BADGE - 1], [middle] * 2), ([middle] * 2, [1, _BADGE - 1]):
        area.add_artist(Line2D(*line, color=FAINT, lw=0.4))
    x, y = (middle * (1 + MISCUE_LIMIT * offset) for offset in (shot.side, shot.top))
    area.add_artist(Circle((x, y), 2.2, fc=INK if theme.lettered else CHALK, zorder=3))
    ink = {"size": 6.5, "color": theme.on_cloth}
    both = VPacker(
        children=[area, TextArea(pace_word(shot.speed, table), textprops=ink)],
        align="center",
        sep=1,
    )
    ax.add_artist(badge := AnnotationBbox(both, white, frameon=False, pad=0))
    place(ax, badge, white, 0.07, needed=False)


def draw_contact(contact: Contact | None, ax: Axes) -> None:
    """Draw how much the white overlaps the object ball at contact, seen from behind the white."""
    if contact is None:
        _blank(ax, 2.1, "no contact")
        return
    half = math.sin(math.radians(contact.cut))
    ax.add_patch(Circle((-half, 0), 1, fc=ball_colour(contact.ball), ec=INK, lw=0.8))
    ax.add_patch(Circle((half, 0), 1, fc=ball_colour("white"), ec=INK, lw=0.8, alpha=0.8))
    _blank(ax, 2.1, f"{contact_word(contact.cut)} contact\n{abs(contact.cut):.0f}° cut")
