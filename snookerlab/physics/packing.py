"""Tables, positions and strokes in the form that the kernel reads."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats
from snookerlab.common.workers import stop_if_abandoned
from snookerlab.model.constants import GRAVITY
from snookerlab.model.names import POCKETS
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.model.undercut import curves_met
from snookerlab.physics.kernel import records
from snookerlab.physics.kernel.cluster import damping
from snookerlab.physics.kernel.engine import play_all
from snookerlab.physics.loader import EntryPoint, Function, array_of, plain

EVENT_LIMIT = 200_000

Records = NDArray[Any]


class Layout(NamedTuple):
    """A position as the engine reads it. `slots[i]` is the index in the results of ball i."""

    table: Records
    start: Floats
    slots: NDArray[np.int64]
    question: Records = np.zeros(1, records.POT_ROUTE)


class Played(NamedTuple):
    final: Floats
    pocket: NDArray[np.int8]
    summary: Records

    def shaped(self, shape: tuple[int, ...]) -> "Played":
        """The same shots, arranged in another shape."""
        balls = self.pocket.shape[-1]
        final, pocket = self.final.reshape(*shape, balls, 2), self.pocket.reshape(*shape, balls)
        return Played(final, pocket, self.summary.reshape(shape))

    def only(self, which: Any) -> "Played":
        return Played(self.final[which], self.pocket[which], self.summary[which])


@lru_cache(maxsize=64)
def pack_table(table: Table) -> Records:
    packed = np.zeros(1, records.TABLE)
    physics, radius = table.physics, table.ball_radius
    values = {
        **vars(physics),
        "width": table.width,
        "length": table.length,
        "radius": radius,
        "cloth_friction": physics.sliding,
        "sliding": physics.sliding * GRAVITY,
        "rolling": physics.rolling * GRAVITY,
        "spin_decay": physics.spin_decay * radius,
        "damping": damping(physics.ball_restitution),
        "ball_friction": -1.0 if physics.ball_friction is None else physics.ball_friction,
    }
    for name, value in values.items():
        packed[name] = value
    for index, cushion in enumerate(table.cushions):
        met = [curves_met(end.jaws, radius) for end in cushion.ends]
        jaws = [
            (
                curves.radius,
                math.sin(end.jaws.joint),
                math.cos(end.jaws.joint),
                *curves.second_centre,
                curves.second_radius,
                POCKETS.index(end.name),
            )
            for end, curves in zip(cushion.ends, met, strict=True)
        ]
        face, margin = cushion.face(), radius + 1e-3
        (left, low), (right, high) = face.min(axis=0) - margin, face.max(axis=0) + margin
        straight = met[0].start, cushion.length - met[1].start
        frame = (*cushion.ends[0].origin, *cushion.along, *straight)
        packed["cushions"][0, index] = (*frame, left, right, low, high, jaws)
    for index, pocket in enumerate(table.pockets):
        size = pocket.jaws.fall_radius
        throat = pocket.jaws.throat - (pocket.jaws.fall - size)
        packed["pockets"][0, index] = (*pocket.fall_centre, size, *pocket.axis, throat)
    return packed


@lru_cache(maxsize=64)
def ball_order(position: Position) -> tuple[str, ...]:
    """Return the balls' names in the order that result arrays use. The white is always first."""
    return ("white", *(name for name in position if name != "white"))


@lru_cache(maxsize=64)
def places_in_order(position: Position) -> Floats:
    """Return each ball's (x, y) as a read-only array, the white first (NaN if it is absent)."""
    places = np.array([position.get(ball, (np.nan, np.nan)) for ball in ball_order(position)])
    places.flags.writeable = False
    return places


@lru_cache(maxsize=64)
def pack_position(position: Position) -> Layout:
    """Convert a position to the engine's arrays.

    The engine breaks ties by index, so the balls are sorted by place: then renaming the reds cannot
    change a result.
    """
    places = [(0.0, 0.0), *(position[name] for name in ball_order(position)[1:])]
    slots = np.array([0, *sorted(range(1, len(places)), key=lambda slot: places[slot][::-1])])
    return Layout(pack_table(position.table), np.array(places)[slots], slots.astype(np.int64))


def pack_strokes(**columns: Any) -> Records:
    """Broadcast the keyword arrays together into one array of STROKE records."""
    strokes = np.zeros(np.broadcast(*columns.values()).shape, records.STROKE)
    for name, column in columns.items():
        strokes[name] = column
    return strokes


def unplayed(shots: int, balls: int) -> Played:
    """Allocate the result arrays for this many shots and balls."""
    return Played(
        np.empty((shots, balls, 2)),
        np.empty((shots, balls), np.int8),
        np.zeros(shots, records.SUMMARY),
    )


def _play_entry(digest: str) -> Function:
    def play(arguments: Any) -> int:
        return play_all(arguments) if digest else 0

    return play


_play_compiled = EntryPoint(
    _play_entry,
    (
        array_of(records.TABLE),
        array_of(float, 2),
        array_of(np.int64),
        array_of(records.POT_ROUTE),
        array_of(records.STROKE),
        types.int64,
        array_of(records.LANE),
        array_of(records.BALL_STATE, 2),
        array_of(records.REBOUNDS),
        array_of(records.CLUSTER),
        array_of(float, 3),
        array_of(np.int8, 2),
        array_of(records.SUMMARY),
        array_of(records.LOG_ROW),
    ),
)


def play(layout: Layout, strokes: Records, playable: Any = True) -> Played:
    """Play a 1-D array of strokes on this thread, without logging their events."""
    return play_logged(layout, strokes, playable, np.empty(0, records.LOG_ROW))[0]


def play_logged(
    layout: Layout, strokes: Records, playable: Any, log: Records
) -> tuple[Played, int]:
    """Play the strokes, and return their results and the number of log rows needed.

    For a single stroke, `log` is filled with as many of its events as fit.
    """
    played = unplayed(len(strokes), len(layout.slots))
    played.summary["ok"] = playable
    scratch = working_memory(len(strokes), len(layout.slots))
    *start, strokes = map(plain, (*layout, strokes))
    done = 0
    while done < len(strokes):
        stop_if_abandoned()
        room = played.only(slice(done, None))
        done += _play_compiled(*start, strokes[done:], EVENT_LIMIT, *scratch, *room, log)
    return played, int(scratch[0]["rows"][0])


def working_memory(shots: int, balls: int) -> tuple[Records, ...]:
    lanes = records.LANES if shots > 1 else 1
    return (
        np.zeros(lanes, records.LANE),
        np.zeros((lanes, balls), records.BALL_STATE),
        np.zeros(1, records.REBOUNDS),
        np.zeros(1, records.CLUSTER),
    )


def open_cloth(table: Table, half_size: float) -> Layout:
    """Set up two balls on a square of this table's cloth, for shots that reach no cushion."""
    packed = pack_table(table).copy()
    packed["width"] = packed["length"] = 2 * half_size
    return Layout(packed, np.full((2, 2), half_size), np.arange(2, dtype=np.int64))
