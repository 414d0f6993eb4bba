"""The table: its size, markings, pockets and physical constants."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cache, cached_property
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from snookerlab.common import files
from snookerlab.common.checks import label, number, one_of
from snookerlab.common.display import Shown
from snookerlab.common.documents import FORMAT, FORMATS, parse_with_format, save_document, section
from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.common.geometry import Point
from snookerlab.common.text import capital
from snookerlab.common.units import Length, metres, mm
from snookerlab.model.constants import CLUB_CLOTH, GRAVITY, Physics
from snookerlab.model.jaws import KINDS, SIZES, Jaws, sizes_in_words
from snookerlab.model.names import POCKETS, pocket_name, the_pocket
from snookerlab.model.outline import Cushion, Pocket, kind_of_pocket, lay_cushions, lay_pockets
from snookerlab.model.pocket_widths import recut

# Balls may overlap each other or a cushion by this much, so that rounded figures still touch.
OVERLAP = 2e-6

_SIZES = {
    "length": (1.0, 5.0),
    "width": (0.5, 2.5),
    "ball_radius": (0.015, 0.035),
    "baulk_line": (0.1, 2.0),
    "d_radius": (0.05, 1.0),
    "black_spot": (0.04, 1.0),
}
_CONSTANTS = tuple(constant.name for constant in fields(Physics))


@dataclass(frozen=True, kw_only=True, repr=False)
class Table(Shown):
    """A snooker table: its size, markings, pockets and cloth.

    Start from `Table.preset` and change what differs, or measure your own for `my_table`. The
    defaults are the match table's. A length is in metres, or is text such as "11 ft 8 in". As seen
    from baulk, x runs across from the left cushion and y up from the baulk cushion.

    Parameters
    ----------
    name : str, default "match"
        What pictures and sentences call it: one line of up to 80 letters.
    length, width : float or str
        Between the cushion faces: 1 to 5 m, and 0.5 to 2.5 m.
    ball_radius : float or str
        15 to 35 mm.
    baulk_line : float or str
        From the baulk cushion: 0.1 to 2 m, and at least a ball's width short of the blue spot.
    d_radius : float or str
        0.05 to 1 m. It must exceed a ball's width, and leave as much to each cushion.
    black_spot : float or str
        From the top cushion: 0.04 to 1 m. It must exceed a ball's width, and leave as much to the
        pink spot.
    corner, middle : Jaws
        The pockets' shapes, most easily set by `with_pockets`.
    odd_pockets : tuple of (str, Jaws)
        Any pockets that are cut on their own, each with its name, as set by `with_pocket`.
    physics : Physics
        Friction and bounce, most easily set by `with_physics`.

    Raises
    ------
    SnookerError
        If a size is out of range, or a pocket cannot take the ball.

    Examples
    --------
    >>> table = sl.Table.preset("match").with_pockets(corner="3.5 in")
    >>> table.name, table.spots["blue"]
    ('altered match', (0.889, 1.7845))
    """

    name: str = "match"
    length: float = 3.569
    width: float = 1.778
    ball_radius: float = 0.02625
    baulk_line: float = 0.737
    d_radius: float = 0.292
    black_spot: float = 0.324
    corner: Jaws = field(default_factory=lambda: Jaws.template("corner"))
    middle: Jaws = field(default_factory=lambda: Jaws.template("middle"))
    odd_pockets: tuple[tuple[str, Jaws], ...] = ()
    physics: Physics = field(default_factory=Physics)

    def __post_init__(self) -> None:
        label(self.name, "A table's name")
        for size, (low, high) in _SIZES.items():
            value = number(metres(getattr(self, size), size), f"{size} in metres", low, high)
            object.__setattr__(self, size, value)
        for kind in KINDS:
            jaws = getattr(self, kind)
            if not isinstance(jaws, Jaws) or jaws.kind != kind:
                raise SnookerError(f"Set the {kind} pockets with table.with_pockets({kind}=...).")
            jaws.check(self.ball_radius)
        if not isinstance(self.physics, Physics):
            raise SnookerError("Set the constants with table.with_physics(...).")
        object.__setattr__(self, "odd_pockets", self._checked_odd_pockets())
        self._check_layout()

    def _checked_odd_pockets(self) -> tuple[tuple[str, Jaws], ...]:
        """Those that really differ from their kind, in order, so that like tables are equal."""
        odd = {pocket_name(name): jaws for name, jaws in dict(self.odd_pockets).items()}
        for name, jaws in odd.items():
            if not isinstance(jaws, Jaws) or jaws.kind != kind_of_pocket(name):
                raise SnookerError(f"Cut one pocket with table.with_pocket({name!r}, ...).")
            jaws.check(self.ball_radius)
        usual = (self.corner, self.middle)
        return tuple((name, odd[name]) for name in POCKETS if odd.get(name, usual[0]) not in usual)

    def _check_layout(self) -> None:
        ball = 2 * self.ball_radius
        for cushion in self.cushions:
            if cushion.straight[1] - cushion.straight[0] < ball:
                raise SnookerError("The jaws leave no straight cushion. Use smaller pockets.")
        limits = {
            "baulk_line": self.length / 2 - ball,
            "d_radius": min(self.width / 2, self.baulk_line) - ball,
            "black_spot": self.length / 4 - ball,
        }
        for size, most in limits.items():
            if not ball < getattr(self, size) <= most:
                raise SnookerError(
                    f"{size} is {mm(getattr(self, size))}; on this table it must be "
                    f"{mm(ball)} to {mm(most)}."
                )

    @staticmethod
    def preset(name: str = "match") -> Table:
        """A ready-made table. The sizes are in docs/basics.md.

        Parameters
        ----------
        name : str, default "match"
            "match", "tight" and "generous" have tournament cloth, and differ in their pockets. The
            rest have a slower cloth: "club", with generous pockets; "hall", with 55 mm balls and
            wider pockets; and the smaller "10ft", "9ft", "8ft", "7ft", "6ft" and "sinuca".

        Returns
        -------
        Table
        """
        return saved_preset(name, FORMAT)

    @property
    def spots(self) -> Mapping[str, Point]:
        """Each colour's spot, as (x, y) in metres."""
        centre = self.width / 2
        spots = {
            "yellow": (centre + self.d_radius, self.baulk_line),
            "green": (centre - self.d_radius, self.baulk_line),
            "brown": (centre, self.baulk_line),
            "blue": (centre, self.length / 2),
            "pink": (centre, self.length * 0.75),
            "black": (centre, self.length - self.black_spot),
        }
        return MappingProxyType({c: (round(x, 9), round(y, 9)) for c, (x, y) in spots.items()})

    @cached_property
    def pockets(self) -> tuple[Pocket, ...]:
        """The six pockets, in the order of `POCKETS`."""
        usual = {name: getattr(self, kind_of_pocket(name)) for name in POCKETS}
        return lay_pockets(self.length, self.width, usual | dict(self.odd_pockets))

    @cached_property
    def cushions(self) -> tuple[Cushion, ...]:
        """The six cushions: top, baulk, left_top, right_top, left_baulk and right_baulk."""
        return lay_cushions(self.pockets, self.ball_radius)

    def holds(self, points: ArrayLike) -> NDArray[np.bool_]:
        """Whether a ball can lie at each point: clear of the cushions and not over a fall.

        Parameters
        ----------
        points : array_like, shape (..., 2)
            The ball's centre, as (x, y) in metres.

        Returns
        -------
        numpy.ndarray of bool
            One for each point.
        """
        xy = np.asarray(points, dtype=float)
        size = np.array([self.width, self.length])
        reach = self.ball_radius - OVERLAP
        held = np.asarray(((xy >= reach) & (xy <= size - reach)).all(axis=-1))
        in_a_mouth = ~held & ((xy > -0.1) & (xy < size + 0.1)).all(axis=-1)
        if in_a_mouth.any():
            x, y = xy[in_a_mouth].T
            clear = [cushion.distance(x, y) >= reach for cushion in self.cushions]
            up = [~pocket.swallows(x, y) for pocket in self.pockets]
            held[in_a_mouth] = np.all(clear + up, axis=0)
        return held

    def with_pockets(
        self,
        *,
        corner: Length | None = None,
        middle: Length | None = None,
        corner_radius: Length | None = None,
        middle_radius: Length | None = None,
        corner_fall: Length | None = None,
        middle_fall: Length | None = None,
        corner_undercut: float | None = None,
        middle_undercut: float | None = None,
        name: str | None = None,
    ) -> Table:
        """This table with its pockets recut.

        A size is in metres, or is text such as "3.5 in". Any left out stays as it is. A size
        goes to every pocket of its kind, including any that was cut on its own.

        Parameters
        ----------
        corner, middle : float or str, optional
            The gap where the jaws cross the fall: wider than the ball, up to 160 mm. Text may name
            another place, as in "3.2 in at the throat" or "5 in where the curves start".
        corner_radius, middle_radius : float or str, optional
            The radius of the curve that leaves the cushion, 10 to 200 mm.
        corner_fall, middle_fall : float or str, optional
            How far the edge of the slate lies out from where the cushion lines meet, -50 to 50 mm.
        corner_undercut, middle_undercut : float, optional
            How far the jaws' faces are cut back, 0 to 45 degrees from upright.
        name : str, optional
            By default the name is kept, but a changed preset becomes "altered match" or the like.

        Returns
        -------
        Table

        Raises
        ------
        SnookerError
            If the sizes together make no pocket that takes the ball, as many within these ranges do
            not. The message gives the sizes that would do.
        """

        def cut(jaws: Jaws) -> Jaws:
            if jaws.kind == "corner":
                return recut(jaws, corner, corner_radius, corner_fall, corner_undercut)
            return recut(jaws, middle, middle_radius, middle_fall, middle_undercut)

        odd = tuple((pocket, cut(jaws)) for pocket, jaws in self.odd_pockets)
        return self._altered(
            name, corner=cut(self.corner), middle=cut(self.middle), odd_pockets=odd
        )

    def with_pocket(
        self,
        pocket: str,
        *,
        width: Length | None = None,
        radius: Length | None = None,
        fall: Length | None = None,
        undercut: float | None = None,
        name: str | None = None,
    ) -> Table:
        """This table with one pocket recut. The sizes are those of `with_pockets`.

        Parameters
        ----------
        pocket : str
            One of POCKETS, or a player's name for it.
        width : float or str, optional
            In metres, or text. It is at the fall unless it says, as in "3.2 in at the throat".
        radius : float or str, optional
            That of the curve that leaves the cushion.
        fall : float or str, optional
            How far the edge of the slate lies out from where the cushion lines meet.
        undercut : float, optional
            Degrees from upright.
        name : str, optional
            By default the name is kept, but a changed preset becomes "altered match" or the like.

        Returns
        -------
        Table

        Raises
        ------
        SnookerError
            If the sizes make no pocket that takes the ball. The message gives those that would do.

        Examples
        --------
        >>> table = sl.Table.preset().with_pocket("top left", width="3.4 in")
        >>> [pocket.jaws.width for pocket in table.pockets[:2]]
        [0.08636, 0.0813]
        """
        which = self.pockets[POCKETS.index(pocket_name(pocket))]
        jaws = recut(which.jaws, width, radius, fall, undercut)
        return self._altered(name, odd_pockets=(*self.odd_pockets, (which.name, jaws)))

    def with_physics(self, *, name: str | None = None, **constants: Any) -> Table:
        """This table with other friction or bounce.

        Parameters
        ----------
        name : str, optional
            By default the name is kept, but a changed preset becomes "altered match" or the like.
        **constants : float
            Any of `sliding`, `rolling`, `spin_decay`, `ball_restitution`, `ball_friction`,
            `cushion_restitution`, `cushion_friction`, `cushion_softening` and `end_mass_ratio`.
            `Physics` gives their ranges, and docs/physics.md their sources.

        Returns
        -------
        Table

        Raises
        ------
        SnookerError
            If a constant is unknown or out of range.
        """
        section(constants, "with_physics", _CONSTANTS)
        return self._altered(name, physics=replace(self.physics, **constants))

    def _altered(self, name: str | None, **changes: Any) -> Table:
        table = replace(self, **changes)
        if name is None:
            # A changed preset is renamed "altered ...", so that it cannot pass for the original.
            stale = table != self and self.name in _presets()
            name = f"altered {self.name}" if stale else self.name
        return replace(table, name=name)

    def _sentences(self) -> Sequence[str]:
        said = [
            f"The {self.name} table: {self.length * 1000:.0f} × {self.width * 1000:.0f} mm with "
            f"{mm(2 * self.ball_radius)} balls.",
            f"At the fall the corner pockets are "
            f"{mm(self.corner.width)} wide and the middles {mm(self.middle.width)}.",
            *(
                f"The {jaws.kind}s are undercut by {jaws.undercut:.3g}°."
                for jaws in (self.corner, self.middle)
                if jaws.undercut
            ),
            *(
                f"{capital(the_pocket(name))} is cut on its own, with its width at the fall: "
                f"{sizes_in_words(jaws)}."
                for name, jaws in self.odd_pockets
            ),
            f"The cloth slows a rolling ball at {self.physics.rolling * GRAVITY:.3f} m/s².",
        ]
        if is_a_former_preset(self):
            said.append(
                f"It is the {self.name} table of an earlier snookerlab, and plays differently from "
                f"Table.preset({self.name!r})."
            )
        return said

    def to_dataframe(self) -> pd.DataFrame:
        """Every figure of the table.

        Returns
        -------
        pandas.DataFrame
            One column, `value`, with rows such as "length", "corner.width" and "physics.rolling".
            Lengths are in metres.
        """
        return pd.json_normalize(table_to_data(self)).T.set_axis(["value"], axis=1)

    def save(self, path: files.FilePath) -> None:
        """Write every figure as TOML, so that the file does not depend on a preset.

        Parameters
        ----------
        path : str or path-like
            In a folder that exists. A table already there is replaced, but no other file.
        """
        save_document(path, "table", table_to_data(self), Table.load)

    @staticmethod
    def load(path: files.FilePath) -> Table:
        """Read a saved table.

        Parameters
        ----------
        path : str or path-like
            A TOML file from `save`, or one that names a `preset` and gives only what differs
            (docs/formats.md).

        Returns
        -------
        Table

        Raises
        ------
        SnookerError
            If the file is not a table, or has an unknown key or a figure out of range.
        """
        with errors_named_after(path):
            version, body = parse_with_format(files.read_text(path), "table")
            return table_from_data(body, version)


def preset_names() -> list[str]:
    return list(_presets())


def saved_preset(name: str, version: int) -> Table:
    """The table that a preset's name means in a file or code of this format.

    Names are saved in place of figures, so changing a preset needs a new format, and a case here.
    """
    table = _presets()[one_of(name, _presets(), "table")]
    return replace(table, physics=CLUB_CLOTH) if version == 1 else table


def is_a_former_preset(table: Table) -> bool:
    """Whether this is a preset as an earlier format had it, and not as it is today."""
    if _presets().get(table.name, table) == table:
        return False
    return any(saved_preset(table.name, version) == table for version in FORMATS)


def as_table(table: Table | str | None) -> Table:
    """A table from whatever a `table=` argument may be: a Table, a preset's name or None."""
    return table if isinstance(table, Table) else Table.preset("match" if table is None else table)


def without_nap(table: Table) -> Table:
    """The table with no nap, for results that must not depend on the direction of play."""
    return replace(table, physics=replace(table.physics, nap=0)) if table.physics.nap else table


def _jaws_to_data(jaws: Jaws) -> dict[str, float]:
    # An undercut of 0 is left out, since drills are named from their saved figures.
    return {size: getattr(jaws, size) for size in SIZES if size != "undercut" or jaws.undercut}


def table_to_data(table: Table) -> dict[str, Any]:
    """Every figure of a table, so that a saved file does not depend on today's presets."""
    data = asdict(table)
    data |= {kind: _jaws_to_data(getattr(table, kind)) for kind in KINDS}
    if data.pop("odd_pockets"):
        data["pockets"] = {
            name: {size: getattr(jaws, size) for size in SIZES} for name, jaws in table.odd_pockets
        }
    if table.physics.ball_friction is None:
        data["physics"]["ball_friction"] = "by speed"
    return data


def table_to_brief(table: Table) -> str | dict[str, Any]:
    """Return a table for saving: its name if it is an unchanged preset, or else all its data."""
    return table.name if _presets().get(table.name) == table else table_to_data(table)


def table_from_data(data: object, version: int = FORMAT) -> Table:
    """Build a table from a preset's name, or from a dict of values that override a preset's."""
    if isinstance(data, str):
        return saved_preset(data, version)
    parts = ("preset", "name", *_SIZES, *KINDS, "pockets", "physics")
    given = section(data, "the table", parts)
    base = saved_preset(given.pop("preset", "match"), version)
    for kind in KINDS:
        sizes = section(given.get(kind, {}), f"the {kind} pockets", SIZES)
        given[kind] = recut(getattr(base, kind), **sizes)
    given["odd_pockets"] = tuple(
        (name, recut(given[kind_of_pocket(name)], **section(sizes, the_pocket(name), SIZES)))
        for name, sizes in section(given.pop("pockets", {}), "the pockets", POCKETS).items()
    )
    constants = section(given.get("physics", {}), "physics", _CONSTANTS)
    if constants.get("ball_friction") == "by speed":
        constants["ball_friction"] = None
    given["physics"] = replace(base.physics, **constants)
    return base._altered(given.pop("name", None), **given)


def table_of_size(name: str, length: float, width: float, ball: float, **markings: Any) -> Table:
    """A table of any size, with the club table's cloth.

    Markings not given scale with its length, and pockets with its ball.
    """
    full = Table()
    for marking in ("baulk_line", "d_radius", "black_spot"):
        markings.setdefault(marking, round(getattr(full, marking) * length / full.length, 3))
    scale = ball / (2 * full.ball_radius)
    return Table(
        name=name,
        length=length,
        width=width,
        ball_radius=ball / 2,
        corner=Jaws.template("corner", scale=scale),
        middle=Jaws.template("middle", scale=scale),
        physics=CLUB_CLOTH,
        **markings,
    )


@cache
def _presets() -> dict[str, Table]:
    match = Table()
    generous = match.with_pockets(name="generous", corner=0.090, middle=0.106)
    club = replace(generous, name="club", physics=CLUB_CLOTH)
    tables = [
        match,
        match.with_pockets(name="tight", corner=0.076, middle=0.093),
        generous,
        club,
        replace(club.with_pockets(name="hall", corner=0.100, middle=0.110), ball_radius=0.0275),
        table_of_size("10ft", 2.946, 1.473, 0.0525),
        table_of_size("9ft", 2.642, 1.321, 0.0525),
        table_of_size("8ft", 2.337, 1.168, 0.0508),
        table_of_size("7ft", 2.032, 1.016, 0.0476),
        table_of_size("6ft", 1.740, 0.864, 0.0476),
        table_of_size("sinuca", 2.840, 1.420, 0.054, baulk_line=0.710, d_radius=0.260),
    ]
    return {table.name: table for table in tables}
