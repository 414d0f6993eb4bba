"""The six cushions and six pockets laid out on a table. Physics and pictures both read these."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.geometry import Floats, Point
from snookerlab.model.jaws import Jaws
from snookerlab.model.names import CUSHIONS, POCKETS
from snookerlab.model.undercut import curves_met


class Pocket(NamedTuple):
    """One of `table.pockets`: where it lies and how it is cut.

    Attributes
    ----------
    name : str
        One of `POCKETS`.
    origin : (float, float)
        Where the cushion lines meet, as (x, y) in metres.
    axis : (float, float)
        The unit vector that points from there onto the table.
    jaws : Jaws
        Its shape.

    Examples
    --------
    >>> pocket = sl.Table.preset().pockets[0]
    >>> pocket.name, pocket.origin
    ('top_left', (0.0, 3.569))
    """

    name: str
    origin: Point
    axis: Point
    jaws: Jaws

    def on_axis(self, out: float) -> Point:
        """A point on the line straight out of the pocket.

        Parameters
        ----------
        out : float
            Metres from `origin` onto the table; negative goes into the pocket.

        Returns
        -------
        x, y : float
            In metres.
        """
        return self.origin[0] + out * self.axis[0], self.origin[1] + out * self.axis[1]

    @property
    def fall_centre(self) -> Point:
        """The centre of the fall, the round edge of the slate, as (x, y) in metres."""
        return self.on_axis(self.jaws.fall - self.jaws.fall_radius)

    def swallows(self, x: Floats, y: Floats) -> NDArray[np.bool_]:
        """Whether a ball centred at each point is over the fall or beyond it.

        Parameters
        ----------
        x, y : float or numpy.ndarray
            Places on the table, in metres.

        Returns
        -------
        numpy.ndarray of bool
            In the shape of `x` and `y`.
        """
        centre = self.fall_centre
        out = (x - self.origin[0]) * self.axis[0] + (y - self.origin[1]) * self.axis[1]
        over = np.hypot(x - centre[0], y - centre[1]) < self.jaws.fall_radius
        return over | (out < self.jaws.throat)


@dataclass(frozen=True)
class Cushion:
    """One of `table.cushions`: a straight face between two pockets, with a jaw at each end.

    It is convex and has no corner, so there is no joint for a ball to slip through.

    Attributes
    ----------
    name : str
        "top", "baulk", "left_top", "right_top", "left_baulk" or "right_baulk".
    ends : (Pocket, Pocket)
        It runs from the first to the second with the table on its left.
    ball_radius : float
        That of the table's balls, in metres. The room that an undercut gives depends on it.

    Examples
    --------
    >>> top = sl.Table.preset().cushions[0]
    >>> [pocket.name for pocket in top.ends], top.length
    (['top_right', 'top_left'], 1.778)
    """

    name: str
    ends: tuple[Pocket, Pocket]
    ball_radius: float = 0.02625

    @property
    def length(self) -> float:
        """Metres from one pocket's origin to the other's."""
        return float(np.hypot(*np.subtract(self.ends[1].origin, self.ends[0].origin)))

    @property
    def along(self) -> Floats:
        """The unit vector from the first pocket towards the second."""
        return np.subtract(self.ends[1].origin, self.ends[0].origin) / self.length

    @property
    def normal(self) -> Floats:
        """The unit vector from the face out onto the table."""
        return np.array([-self.along[1], self.along[0]])

    @property
    def straight(self) -> Point:
        """Where the straight face begins and ends, in metres from the first pocket."""
        return self.ends[0].jaws.start, self.length - self.ends[1].jaws.start

    def place(self, along: ArrayLike, out: ArrayLike) -> Floats:
        """Turn distances along the cushion and out from it into places on the table.

        Parameters
        ----------
        along : array_like
            Metres from the first pocket's origin.
        out : array_like
            Metres from the face onto the table.

        Returns
        -------
        numpy.ndarray, shape (..., 2)
            Each (x, y), in metres.
        """
        steps = np.multiply.outer(along, self.along) + np.multiply.outer(out, self.normal)
        return np.array(self.ends[0].origin) + steps

    def face(self, points_per_jaw: int = 40) -> Floats:
        """Points along the whole face, from the back of one jaw to the back of the other.

        Parameters
        ----------
        points_per_jaw : int, default 40
            How finely each jaw is traced.

        Returns
        -------
        numpy.ndarray, shape (2 * points_per_jaw, 2)
            Each (x, y), in metres.
        """
        first, second = (
            np.array([jaws.point(turn) for turn in np.linspace(0, jaws.last_turn, points_per_jaw)])
            for jaws in (pocket.jaws for pocket in self.ends)
        )
        along = np.r_[self.straight[0] - first[::-1, 0], self.straight[1] + second[:, 0]]
        return self.place(along, np.r_[first[::-1, 1], second[:, 1]])

    def distance(self, x: Floats, y: Floats) -> Floats:
        """How far points are from the rubber, jaws included.

        An undercut jaw counts as further away, by the room that it gives a ball.

        Parameters
        ----------
        x, y : float or numpy.ndarray
            Places on the table, in metres.

        Returns
        -------
        numpy.ndarray
            Metres; negative inside the rubber or behind it.
        """
        x, y = x - self.ends[0].origin[0], y - self.ends[0].origin[1]
        along = x * self.along[0] + y * self.along[1]
        distance = out = x * self.normal[0] + y * self.normal[1]
        for pocket, from_the_pocket in zip(self.ends, (along, self.length - along), strict=True):
            met, joint = curves_met(pocket.jaws, self.ball_radius), pocket.jaws.joint
            past, centre = met.start - from_the_pocket, met.second_centre
            to_jaw = np.where(
                past * np.cos(joint) > (out + met.radius) * np.sin(joint),
                np.hypot(past - centre[0], out - centre[1]) - met.second_radius,
                np.hypot(past, out + met.radius) - met.radius,
            )
            distance = np.where(past > 0, to_jaw, distance)
        return distance


def kind_of_pocket(name: str) -> str:
    return "middle" if name.startswith("middle") else "corner"


def lay_pockets(length: float, width: float, jaws: Mapping[str, Jaws]) -> tuple[Pocket, ...]:
    """The pockets, in the order of POCKETS, given the jaws of each by its name."""
    diagonal = 0.5**0.5
    rows = {"top": (length, -diagonal), "middle": (length / 2, 0.0), "baulk": (0.0, diagonal)}
    pockets = []
    for name in POCKETS:
        row, side = name.split("_")
        y, up = rows[row]
        across = 1.0 if row == "middle" else diagonal
        x, across = (0.0, across) if side == "left" else (width, -across)
        pockets.append(Pocket(name, (x, y), (across, up), jaws[name]))
    return tuple(pockets)


CUSHION_ENDS = {
    "top": ("top_right", "top_left"),
    "baulk": ("baulk_left", "baulk_right"),
    "left_top": ("top_left", "middle_left"),
    "right_top": ("middle_right", "top_right"),
    "left_baulk": ("middle_left", "baulk_left"),
    "right_baulk": ("baulk_right", "middle_right"),
}


def lay_cushions(pockets: tuple[Pocket, ...], ball_radius: float) -> tuple[Cushion, ...]:
    """The cushions, in the order of CUSHIONS."""
    named = {pocket.name: pocket for pocket in pockets}
    return tuple(
        Cushion(name, (named[CUSHION_ENDS[name][0]], named[CUSHION_ENDS[name][1]]), ball_radius)
        for name in CUSHIONS
    )
