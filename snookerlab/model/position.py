"""Where the balls lie."""

from __future__ import annotations

import itertools
import math
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from snookerlab.common import files
from snookerlab.common.checks import whole_number
from snookerlab.common.codes import to_code
from snookerlab.common.display import Shown
from snookerlab.common.documents import document, section, write_document
from snookerlab.common.errors import (
    MissingBallError,
    SnookerError,
    SnookerWarning,
    errors_named_after,
    quoted,
)
from snookerlab.common.geometry import Point, distance
from snookerlab.common.text import capital, counted, listed
from snookerlab.common.units import mm
from snookerlab.model.ball_places import ball_places, by_ball_name
from snookerlab.model.easing_apart import eased, easing_words
from snookerlab.model.migration import read_code, read_document
from snookerlab.model.names import COLOURS, REDS, ball_name, the_ball
from snookerlab.model.pack import PACK_ROWS, pack_places
from snookerlab.model.position_csv import read_balls
from snookerlab.model.table import (
    OVERLAP,
    Table,
    as_table,
    table_from_data,
    table_to_brief,
    table_to_data,
)

TOUCHING = 1e-5  # m; balls with less between them than this are touching


class Position(Shown, Mapping[str, Point]):
    """Where the balls lie: a read-only mapping from each ball's name to its (x, y) in metres.

    As seen from baulk, x runs across from the left cushion and y up from the baulk cushion.

    Parameters
    ----------
    balls : mapping
        A place for any of "white", "red1" to "red15" and the colours; "red" takes the first free
        number. A place is a pair of lengths (metres, or text such as "20 in"), "spot" for a colour,
        or words such as "30 mm behind the brown" or "level with the pink, 6 in off the left
        cushion". Distances in words are gaps, edge to edge (docs/basics.md).
    table : Table or str, optional
        A table or a preset's name. By default "match", or the table of `balls` if that is itself a
        position.

    Raises
    ------
    SnookerError
        If a ball is off the table, in a cushion or over a pocket, or two overlap by more than 0.002
        mm.

    Examples
    --------
    >>> position = sl.Position({"white": ("540 mm", 3.02), "black": "spot"})
    >>> position["black"]
    (0.889, 3.245)
    >>> list(position.with_balls(red="between pink and black"))
    ['white', 'red1', 'black']
    """

    def __init__(self, balls: Mapping[str, Any], table: Table | str | None = None) -> None:
        self._table = as_table(balls.table if table is None and type(balls) is Position else table)
        self._balls = ball_places(balls, self._table)
        self._check()

    def _check(self) -> None:
        table, radius = self.table, self.table.ball_radius
        held = table.holds(np.reshape(list(self._balls.values()), (-1, 2)))
        for (name, (x, y)), on_table in zip(self._balls.items(), held, strict=True):
            if not on_table:
                raise SnookerError(
                    f"{capital(the_ball(name))} at ({x:g}, {y:g}) is off the table, in a cushion "
                    f"or over a pocket. Keep x from {radius:g} to {table.width - radius:g} and y "
                    f"from {radius:g} to {table.length - radius:g}, in metres."
                )
        for (one, here), (other, there) in itertools.combinations(self._balls.items(), 2):
            overlap = 2 * radius - math.dist(here, there)
            if overlap > OVERLAP:
                raise SnookerError(
                    f"{capital(the_ball(one))} and {the_ball(other)} overlap by "
                    f"{overlap * 1000:.3g} mm. Move their centres at least {mm(2 * radius)} apart."
                )

    @property
    def table(self) -> Table:
        """The table that the balls lie on."""
        return self._table

    def name_of(self, ball: str) -> str:
        """The name under which a ball lies here.

        Parameters
        ----------
        ball : str
            Any name for it, such as "cue ball" or "red 3". "red" will do when there is only one.

        Returns
        -------
        str

        Raises
        ------
        SnookerError
            If the ball is not on the table, or "red" could mean several.
        """
        name = ball_name(ball)
        reds = [red for red in self._balls if red in REDS]
        if name == "red" and len(reds) > 1:
            raise SnookerError(f"There are {len(reds)} reds. Say which: {', '.join(reds)}.")
        if name == "red" and reds:
            return reds[0]
        if name not in self._balls:
            there = f"the balls there are {listed(self._balls)}" if self._balls else "it is empty"
            raise MissingBallError(f"{capital(the_ball(name))} is not on the table: {there}.")
        return name

    def __getitem__(self, ball: str) -> Point:
        try:
            return self._balls[ball if ball in self._balls else self.name_of(ball)]
        except SnookerError as error:
            raise MissingBallError(str(error)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._balls)

    def __len__(self) -> int:
        return len(self._balls)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Position):
            same_table = self.table is other.table or self.table == other.table
            return same_table and self._balls == other._balls
        return self._balls == other

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(self._balls.values()))

    def __repr__(self) -> str:
        return f"Position({self._balls}, table={self.table.name!r})"

    def with_balls(self, **balls: Any) -> Position:
        """This position with balls moved, added or taken off.

        Parameters
        ----------
        **balls : place or None
            Each ball's new place, as `Position` takes it, or None to take it off. ``red=`` is the
            only red, or a new one if there is none.

        Returns
        -------
        Position

        Examples
        --------
        >>> list(sl.Position({"black": "spot"}).with_balls(pink="spot", black=None))
        ['pink']
        """
        changes = by_ball_name(balls)
        if "red" in changes and any(name in REDS for name in self):
            changes[self.name_of("red")] = changes.pop("red")
        merged = {**self._balls, **changes}
        return Position({n: place for n, place in merged.items() if place is not None}, self.table)

    def mirrored(self) -> Position:
        """The same position seen in a mirror along the spots.

        Returns
        -------
        Position
            Left and right are exchanged for every ball, so yellow and green swap spots.
        """
        return Position({n: (self.table.width - x, y) for n, (x, y) in self.items()}, self.table)

    def has_room(
        self, points: ArrayLike, *, ball: str = "white", gap: float = 0.0
    ) -> NDArray[np.bool_]:
        """Whether a ball could be moved to each point.

        Parameters
        ----------
        points : array_like, shape (..., 2)
            The ball's centre, as (x, y) in metres.
        ball : str, default "white"
            The ball to move, which is not in its own way. Give its exact name, such as "red3".
        gap : float, default 0
            Metres to leave between it and every other ball.

        Returns
        -------
        numpy.ndarray of bool
            True where it would be on the table and clear of the others.
        """
        xy = np.asarray(points, dtype=float)
        room, ball = self.table.holds(xy), ball_name(ball)
        for name, place in self._balls.items():
            if name != ball:
                room &= 2 * self.table.ball_radius + gap - distance(xy, place) <= OVERLAP
        return room

    @staticmethod
    def opening(reds: int = 15, *, table: Table | str | None = None) -> Position:
        """The start of a frame, with the white between brown and yellow.

        Parameters
        ----------
        reds : {6, 10, 15}, default 15
            The size of the pack.
        table : Table or str, optional
            A table or a preset's name; by default "match".

        Returns
        -------
        Position

        Raises
        ------
        SnookerError
            If the pack does not fit the table.
        """
        return _racked(reds, as_table(table), None)

    @staticmethod
    def rack(reds: int = 15, *, table: Table | str | None = None, seed: int = 0) -> Position:
        """The start of a frame, with the small, uneven gaps of a pack set up by hand.

        Parameters
        ----------
        reds : int
            6, 10 or 15.
        table : Table or str, optional
            A table or a preset's name, "match" by default.
        seed : int
            From 0. Each gives another rack, with gaps of up to 0.1 mm.

        Returns
        -------
        Position
            As `opening`, with each red moved by a fraction of a millimetre.
        """
        return _racked(reds, as_table(table), whole_number(seed, "seed", 0))

    def _sentences(self) -> Sequence[str]:
        reds = sum(name in REDS for name in self)
        colours = [name for name in self if name in COLOURS]
        parts = (["the white"] if "white" in self else []) + (
            [counted(reds, "red")] if reds else []
        )
        parts += ["the colours"] if len(colours) == len(COLOURS) else map(the_ball, colours)
        return [f"{capital(listed(parts or ['no balls']))} on the {self.table.name} table."]

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each ball.

        Returns
        -------
        pandas.DataFrame
            `x` and `y` in metres, indexed by `ball`.
        """
        names = pd.Index(list(self), name="ball")
        return pd.DataFrame(list(self.values()), index=names, columns=["x", "y"])

    def save(self, path: files.FilePath) -> None:
        """Write the balls and the table as TOML.

        For CSV use ``to_dataframe().to_csv(path)``, and for a picture `export`.

        Parameters
        ----------
        path : str or path-like
            In a folder that exists. A position already there is replaced, but no other file.
        """
        if Path(path).suffix.lower() in (".csv", ".tsv", ".png", ".pdf", ".svg"):
            raise SnookerError(
                f"save writes TOML, so name the file .toml, not {Path(path).suffix}. "
                "For CSV use .to_dataframe().to_csv(path), and for a picture .export(path)."
            )
        write_document(path, "position", position_file(self), Position.load)

    @staticmethod
    def load(path: files.FilePath, *, table: Table | str | None = None) -> Position:
        """Read a saved position, or one measured into a spreadsheet.

        Parameters
        ----------
        path : str or path-like
            A TOML file from `save`, or a CSV with the columns ball, x and y. Units go in the
            heading, as in "x (mm)", in a row under it, or in the cell. Bare numbers are metres,
            unless only millimetres could fit.
        table : Table or str, optional
            Replaces the file's own. A CSV has none, and is put on "match" by default.

        Returns
        -------
        Position

        Raises
        ------
        SnookerError
            If the file is not a position, or its balls cannot be eased into place.

        Warns
        -----
        SnookerWarning
            Balls that overlap each other or a cushion by up to 3 mm are eased apart, and the
            warning says which.

        Examples
        --------
        >>> "red3" in sl.Position.load("data/positions/three-reds.csv")
        True
        """
        with errors_named_after(path):
            position, easing = position_from_text(files.read_text(path), Path(path).suffix, table)
        if easing:
            warnings.warn(f"{path}: {easing}", SnookerWarning, stacklevel=2)
        return position

    @property
    def code(self) -> str:
        """One line that `from_code` turns back into exactly this position."""
        return to_code("POS", {"balls": self._balls, "table": table_to_brief(self.table)})

    @staticmethod
    def from_code(text: str) -> Position:
        """The position that a `code` stands for, table included.

        Parameters
        ----------
        text : str
            The code, which begins "POS", or a message of up to 20,000 characters that holds it.

        Returns
        -------
        Position

        Raises
        ------
        SnookerError
            If the code is missing or damaged.

        Examples
        --------
        >>> position = sl.Position.opening(reds=6)
        >>> sl.Position.from_code(position.code) == position
        True
        """
        return position_from_data(read_code("POS", text, "position"))


def _racked(reds: int, table: Table, seed: int | None) -> Position:
    pack = pack_places(reds, table, seed)
    with errors_named_after(f"{reds} reds do not fit the {table.name} table"):
        return Position({"white": break_off_place(table), **pack, **table.spots}, table)


def has_a_pack(position: Position) -> bool:
    """Whether the reds are still racked, to within a millimetre, and the colours on their spots."""
    reds, table = sum(ball in REDS for ball in position), position.table
    racked = {**pack_places(reds, table), **table.spots} if reds in PACK_ROWS else {}
    return bool(racked) and all(
        ball in position and math.dist(position[ball], place) < 0.001
        for ball, place in racked.items()
    )


def break_off_place(table: Table) -> Point:
    """Return the white's usual break-off place: on the baulk line, between brown and yellow."""
    return round(table.width / 2 + table.d_radius * 150 / 292, 7), table.baulk_line


def position_file(position: Position) -> bytes:
    body = {"balls": dict(position), "table": table_to_data(position.table)}
    return document("position", body)


def is_toml(text: str, suffix: str) -> bool:
    return suffix.lower() == ".toml" or bool(re.search(r"(?m)^format *=", text))


def position_from_text(text: str, suffix: str, table: Table | str | None) -> tuple[Position, str]:
    """Parse TOML or CSV text into a position, and a note of any balls moved to clear overlaps."""
    if not is_toml(text, suffix):
        own = as_table(table)
        balls = read_balls(text, own)
    else:
        balls, own = _balls_and_table(read_document(text, "position"))
    measured, table = ball_places(balls, own), as_table(table or own)
    position = Position(eased(measured, table), table)
    return position, easing_words(measured, position)


def position_from_data(data: object) -> Position:
    return Position(*_balls_and_table(data))


def _balls_and_table(data: object) -> tuple[Any, Table]:
    """Return a saved position's balls and table, ignoring any "lab" section of page settings."""
    parts = section(data, "the position", ("balls", "table", "lab"), ("balls",))
    return parts["balls"], table_from_data(parts.get("table", "match"))


def as_position(position: object) -> Position:
    if not isinstance(position, Position):
        raise SnookerError(
            'Expected a Position such as Position({"white": (0.54, 3.02), "black": "spot"}), '
            f"not {quoted(position)}."
        )
    return position
