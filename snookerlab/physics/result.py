"""One shot, with everything that happened in it."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from snookerlab.common.checks import number, numbers
from snookerlab.common.display import Shown, freeze
from snookerlab.common.geometry import Floats, Point
from snookerlab.common.text import counted, listed
from snookerlab.common.units import distance_words
from snookerlab.model.ball_words import ball_words
from snookerlab.model.constants import GRAVITY
from snookerlab.model.names import CUSHIONS, POCKETS, the_pocket
from snookerlab.model.position import Position, as_position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.model.vocabulary import contact_word, stroke_word
from snookerlab.physics import packing
from snookerlab.physics.kernel import records
from snookerlab.physics.kernel.cloth import side_after
from snookerlab.physics.kernel.summary import A_BOUNCE
from snookerlab.physics.packing import Played, Records

if TYPE_CHECKING:
    from snookerlab.common.display import Animation

_USUAL_ROWS = 1024
_CURVE_POINTS = 16


class Contact(NamedTuple):
    """The white's first contact with a ball, as held in `result.contact`.

    Attributes
    ----------
    ball : str
        The ball struck.
    time : float
        Seconds after the stroke.
    ghost : (float, float)
        The white's centre as they touch, in metres.
    cut : float
        Degrees: 0 is full ball and 30 half ball. It is positive when the ball is sent to the
        striker's left.
    speed : float
        The white's as it arrives, in m/s.
    roll : float
        The white's spin as it arrives, as a share of natural roll: 1 is rolling, 0 is stun, and
        screw is negative.

    Examples
    --------
    >>> position = sl.Position({"white": (0.889 + 0.02625, 1.5), "blue": "spot"})
    >>> contact = sl.simulate(position, sl.Shot(aim=90, speed=1)).contact
    >>> contact.ball, round(contact.cut)
    ('blue', 30)
    """

    ball: str
    time: float
    ghost: Point
    cut: float
    speed: float
    roll: float  # the white's forward spin: 1 is natural roll, 0 is stun, and below 0 is screw


class Bounce(NamedTuple):
    """A rebound of the white, as listed in `result.bounces`.

    Attributes
    ----------
    off : str
        The name of the cushion, or of the pocket whose jaw it was.
    time : float
        Seconds after the stroke.
    place : (float, float)
        The white's centre, in metres.

    Examples
    --------
    >>> result = sl.simulate(sl.Position({"white": (0.9, 3.0)}), sl.Shot(aim=90, speed=1))
    >>> result.bounces[0].off
    'top'
    """

    off: str  # the name of the cushion, or of the pocket whose jaw the white hit
    time: float
    place: Point


@dataclass(frozen=True, eq=False, repr=False)
class Result(Shown):
    """What `simulate` gives: the outcome of a shot, its events and the path of every ball.

    Attributes
    ----------
    position : Position
        The balls before the stroke. `final` has them after it.
    shot : Shot
        The stroke played.

    Examples
    --------
    >>> position = sl.Position({"white": (0.5, 1.7845), "blue": "spot"})
    >>> result = sl.simulate(position, sl.Shot(aim=0, speed=2, top=-0.5))
    >>> result.first_hit, "blue" in result.final
    ('blue', False)
    >>> result.events.kind.iloc[0]
    'strike'
    """

    position: Position
    shot: Shot
    _played: Played
    _log: Records

    def __post_init__(self) -> None:
        freeze(self)

    @cached_property
    def _balls(self) -> tuple[str, ...]:
        return packing.ball_order(self.position)

    @property
    def ok(self) -> bool:
        """False if the shot was stopped at the limit of 200,000 events."""
        return bool(self._played.summary["ok"][0])

    @property
    def first_hit(self) -> str | None:
        """The ball that the white strikes first, or None."""
        slot = self._played.summary["first_hit"][0]
        return self._balls[slot] if slot >= 0 else None

    @property
    def first_hits(self) -> tuple[str, ...]:
        """Every ball struck at the instant of first contact."""
        hits = int(self._played.summary["first_hits"][0])
        return tuple(ball for slot, ball in enumerate(self._balls) if hits >> slot & 1)

    @property
    def potted(self) -> Mapping[str, str]:
        """Each potted ball and its pocket, in the order they dropped."""
        drops = self._log[self._log["event"] == records.POCKET]
        return {self._balls[row["ball"]]: POCKETS[row["other"]] for row in drops}

    @cached_property
    def final(self) -> Position:
        """The position left. Potted balls are gone, and nothing is spotted."""
        places = zip(self._balls, self._played.final[0].tolist(), strict=True)
        return Position({n: xy for n, xy in places if not math.isnan(xy[0])}, self.position.table)

    @property
    def duration(self) -> float:
        """Seconds until every ball has stopped, spinning on the spot included."""
        stops = self._log[self._log["event"] == records.STOP]
        last = {row["ball"]: row for row in self._log}
        spinning = [row for row in stops if last[row["ball"]]["t"] == row["t"]]
        still = [row["t"] + abs(row["wz"]) / self._spin_decay for row in spinning]
        return float(max([self._log["t"][-1], *still]))

    @property
    def _spin_decay(self) -> float:
        table = self.position.table
        return table.physics.spin_decay * table.ball_radius

    @property
    def events(self) -> pd.DataFrame:
        """A row for each event: time, kind, ball, other, the ball's x and y, and impact speed."""
        log = self._log
        impacts = np.flatnonzero(log["event"] == records.BALL)
        # An impact is logged once for each ball. Keep the row of the faster one.
        spare = [
            first + (self._speed_before(first) >= self._speed_before(first + 1))
            for first in impacts[::2]
        ]
        log = np.delete(log, spare) if spare else log
        log = log[log["event"] != records.BEND]
        others: dict[int, tuple[str, ...]] = {
            records.BALL: self._balls,
            records.CUSHION: CUSHIONS,
            records.JAW: POCKETS,
            records.POCKET: POCKETS,
        }
        return pd.DataFrame(
            {
                "time": log["t"],
                "kind": [records.EVENT_NAMES[event] for event in log["event"]],
                "ball": [self._balls[slot] for slot in log["ball"]],
                "other": [
                    others[e][o] if e in others else None for e, o in log[["event", "other"]]
                ],
                "x": log["x"],
                "y": log["y"],
                "impact": log["impact"],
            }
        )

    @cached_property
    def _previous(self) -> list[int]:
        """For each row of the log, the same ball's row before it, or -1."""
        latest: dict[int, int] = {}
        previous = []
        for index, slot in enumerate(self._log["ball"].tolist()):
            previous.append(latest.get(slot, -1))
            latest[slot] = index
        return previous

    def _before(self, index: int) -> Floats:
        """Return a ball's (x, y, vx, vy, wx, wy, wz) just before the event in log row `index`."""
        if self._previous[index] < 0:
            return np.zeros(7)
        return self._advanced(self._log[self._previous[index]], self._log["t"][index])

    def _speed_before(self, index: int) -> float:
        return math.hypot(*self._before(index)[2:4])

    def _advanced(self, rows: Any, t: ArrayLike) -> Floats:
        dt = t - rows["t"]
        drag = self.position.table.physics.rolling * GRAVITY
        speed, gripping = np.hypot(rows["vx"], rows["vy"]), dt * (rows["phase"] != records.SLIDING)
        side = side_after(rows["wz"], speed, gripping, drag, self._spin_decay)
        spin = np.array([rows["wx"] + rows["dwx"] * dt, rows["wy"] + rows["dwy"] * dt, side])
        return np.stack(
            [
                rows["x"] + (rows["vx"] + 0.5 * rows["ax"] * dt) * dt,
                rows["y"] + (rows["vy"] + 0.5 * rows["ay"] * dt) * dt,
                rows["vx"] + rows["ax"] * dt,
                rows["vy"] + rows["ay"] * dt,
                *spin / self.position.table.ball_radius,
            ],
            axis=-1,
        )

    def _rows(self, ball: str) -> Records:
        return self._log[self._log["ball"] == self._balls.index(ball)]

    def states(self, ball: str, times: ArrayLike) -> Floats:
        """One ball's place, velocity and spin at any times.

        Parameters
        ----------
        ball : str
            A ball of the position.
        times : array_like
            Seconds after the stroke.

        Returns
        -------
        numpy.ndarray, shape (..., 7)
            For each time: x and y in metres, vx and vy in m/s, and wx, wy and wz (side) in rad/s.
            They are NaN once the ball is potted.
        """
        ball = self.position.name_of(ball)
        rows, t = self._rows(ball), numbers(times, "times").astype(float)
        if not self.ok:
            t = np.minimum(t, self._log["t"][-1])
        waiting = np.zeros(1, records.LOG_ROW)
        waiting["x"], waiting["y"] = self.position[ball]
        rows = np.concatenate([waiting, rows])[np.searchsorted(rows["t"], t, side="right")]
        return np.where(
            (rows["event"] == records.POCKET)[..., None], np.nan, self._advanced(rows, t)
        )

    def at(self, t: float) -> pd.DataFrame:
        """The balls still on the table at one moment.

        Parameters
        ----------
        t : float
            Seconds after the stroke, 0 or more.

        Returns
        -------
        pandas.DataFrame
            A row for each ball: `x` and `y` in metres, `vx` and `vy` in m/s, and the spins `wx`,
            `wy` and `wz` (side) in rad/s.
        """
        t = number(t, "t (seconds)", 0)
        return pd.DataFrame(
            [self.states(ball, t) for ball in self._balls],
            index=pd.Index(self._balls, name="ball"),
            columns=["x", "y", "vx", "vy", "wx", "wy", "wz"],
        ).dropna()

    def path(self, ball: str = "white") -> Floats:
        """Points along a ball's path, close enough together to draw its curves.

        Parameters
        ----------
        ball : str, default "white"
            A ball of the position.

        Returns
        -------
        numpy.ndarray, shape (points, 2)
            Each (x, y), in metres. A ball that never moves has one point.
        """
        ball = self.position.name_of(ball)
        rows = self._rows(ball)
        if not len(rows):
            return np.array([self.position[ball]])
        points = []
        for row, end in zip(rows, rows["t"][1:], strict=False):
            bend = math.hypot(row["ax"], row["ay"]) * (end - row["t"]) ** 2
            straight = abs(row["ax"] * row["vy"] - row["ay"] * row["vx"]) < 1e-9
            turns_back = (
                row["ax"] * row["vx"] + row["ay"] * row["vy"] < 0 and row["event"] != records.ROLL
            )
            count = 1 if bend < 1e-4 or (straight and not turns_back) else _CURVE_POINTS
            points.append(
                self._advanced(row, np.linspace(row["t"], end, count, endpoint=False))[:, :2]
            )
        return np.vstack([*points, [rows[-1]["x"], rows[-1]["y"]]])

    def distance(self, ball: str = "white") -> float:
        """How far a ball travels along its path.

        Parameters
        ----------
        ball : str, default "white"
            A ball of the position.

        Returns
        -------
        float
            Metres.
        """
        return float(np.hypot(*np.diff(self.path(ball), axis=0).T).sum())

    @cached_property
    def contact(self) -> Contact | None:
        """The white's first contact with a ball, if it makes one."""
        log = self._log
        impacts = np.flatnonzero((log["event"] == records.BALL) & (log["ball"] == 0))
        if not len(impacts):
            return None
        row, ball = log[impacts[0]], self._balls[log["other"][impacts[0]]]
        _, _, vx, vy, wx, wy, _ = self._before(int(impacts[0]))
        ghost, speed = (float(row["x"]), float(row["y"])), math.hypot(vx, vy)
        nx, ny = np.subtract(self.position[ball], ghost)
        cut = math.degrees(math.atan2(vx * ny - vy * nx, vx * nx + vy * ny))
        roll = (wy * vx - wx * vy) * self.position.table.ball_radius / speed**2
        return Contact(ball, float(row["t"]), ghost, cut, speed, float(roll))

    @property
    def struck(self) -> tuple[str, ...]:
        """Every ball that the white strikes, in order."""
        rows = self._rows("white")
        others = rows["other"][(rows["event"] == records.BALL) & (rows["impact"] > A_BOUNCE)]
        return tuple(dict.fromkeys(self._balls[slot] for slot in others))

    @cached_property
    def bounces(self) -> tuple[Bounce, ...]:
        """The white's rebounds from cushions and jaws, without the hops of a lasting contact."""
        rows = self._rows("white")
        rows = rows[np.isin(rows["event"], (records.CUSHION, records.JAW))]
        names = {records.CUSHION: CUSHIONS, records.JAW: POCKETS}
        return tuple(
            Bounce(
                names[row["event"]][row["other"]],
                float(row["t"]),
                (float(row["x"]), float(row["y"])),
            )
            for row in rows[rows["impact"] > A_BOUNCE]
        )

    def _sentences(self) -> Sequence[str]:
        summary, contact = self._played.summary[0], self.contact
        before, after = int(summary["cushions_before"]), int(summary["cushions_after"])
        called = partial(ball_words, self.position)
        pots = [f"{called(b)} in {the_pocket(p)}" for b, p in self.potted.items() if b != "white"]
        if contact is None:
            said = ["The white strikes no ball."]
        else:
            said = [f"The stroke pots {listed(pots)}." if pots else "No ball is potted."]
            route = f"off {counted(before, 'cushion')} " if before else ""
            said.append(
                f"The white strikes {called(contact.ball)} {route}{contact_word(contact.cut)} "
                f"({abs(contact.cut):.0f}° cut) with {stroke_word(contact.roll)}."
            )
        if cannons := dict.fromkeys(map(called, self.struck[1:])):
            said.append(f"It cannons {listed(cannons) if len(cannons) < 3 else 'into the balls'}.")
        cushions = after if contact else before
        travel = distance_words(self.distance())
        travel += f", off {counted(cushions, 'cushion')}" if cushions else ""
        if "white" in self.potted:
            said.insert(1, f"The white goes in-off in {the_pocket(self.potted['white'])}.")
        else:
            said.append(f"The white runs {travel}.")
        if not self.ok:
            said.append("The shot was stopped at the event limit.")
        return said

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each event, as in `events`.

        Returns
        -------
        pandas.DataFrame
            `time` in seconds; `kind`, which is strike, ball, cushion, jaw, pocket, roll or stop;
            the `ball`, and the `other` ball, cushion or pocket; the ball's `x` and `y` in metres;
            and `impact`, the closing speed in m/s.
        """
        return self.events

    def animate(self, *, theme: str = "cloth", view: str = "baulk") -> Animation:
        """The shot as a looping picture in real time, for a notebook.

        Parameters
        ----------
        theme : {"cloth", "print"}, default "cloth"
            Green cloth, or pale cloth and lettered balls for paper.
        view : {"baulk", "black", "tv"}, default "baulk"
            The end from which a table is seen. Television looks from the black end.

        Returns
        -------
        Animation
            Its `save` writes a GIF.
        """
        from snookerlab.plot.animation import animate

        return animate(self, theme, view)


def simulate(position: Position, shot: Shot) -> Result:
    """Play one shot until every ball is still.

    No rules apply; `Frame.play` referees a stroke as well.

    Parameters
    ----------
    position : Position
        The balls and their table. It must have a white.
    shot : Shot
        The stroke, which is played exactly, with no player's errors.

    Returns
    -------
    Result
        What was struck and potted, the position left, and every ball's path.

    Examples
    --------
    >>> position = sl.Position({"white": (0.5, 1.7845), "blue": "spot"})
    >>> sl.simulate(position, sl.Shot(aim=0, speed=2, top=-0.5)).potted["blue"]
    'middle_right'
    """
    return _logged(as_position(position), as_shot(shot), asdict(shot))


def logged(position: Position, *, aim: Any, speed: Any, side: Any, top: Any) -> Result:
    """Simulate a stroke with any spin, even more than a cue could give, logging its events.

    The result's `shot` holds only the aim and speed, as a Shot would refuse such spin.
    """
    stroke = {"aim": aim, "speed": speed, "side": side, "top": top, "elevation": 0}
    return _logged(position, Shot(float(aim), float(speed)), stroke)


def _logged(position: Position, shot: Shot, stroke: dict[str, Any]) -> Result:
    x, y = position["white"]
    layout = packing.pack_position(position)
    strokes = packing.pack_strokes(**stroke, x=[x], y=y)
    rows = _USUAL_ROWS
    while True:
        log = np.empty(rows, records.LOG_ROW)
        played, rows = packing.play_logged(layout, strokes, True, log)
        if rows <= len(log):
            return Result(position, shot, played, log[:rows].copy())


def played_of(result: Result) -> Played:
    """Return a shot's raw arrays: final places, pockets, and its summary record."""
    return result._played.shaped(())


def log_of(result: Result) -> Records:
    """Return a shot's event log in order of time. `ball` is an index into `ball_order`."""
    return result._log
