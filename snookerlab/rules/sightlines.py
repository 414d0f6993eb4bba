"""What the white can hit in a straight line. Only `full_ball_is_open` allows for cushions.

`white` is (shots, 2). Balls are (shots, balls, 2), or (balls, 2) if they are the same for all,
and a potted one is NaN.
"""

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, bearing, distance
from snookerlab.model.position import TOUCHING
from snookerlab.model.table import Table

_GRAZE = 1e-9  # m; a path that only grazes a ball is not blocked by it
_STEP = 0.001  # m between the points of a path that are checked against the cushions


def run_to(white: Floats, direction: Floats, balls: Floats, radius: float) -> Floats:
    """Return how far the white travels along `direction` to hit each ball; inf if it misses."""
    x, y = balls[..., 0] - white[..., :1], balls[..., 1] - white[..., 1:]
    dx, dy = direction[..., :1], direction[..., 1:]
    ahead, room = x * dx + y * dy, (2 * radius - _GRAZE) ** 2 - (y * dx - x * dy) ** 2
    return np.where((ahead > 0) & (room > 0), ahead - np.sqrt(np.abs(room)), np.inf)


def _blockers(white: Floats, on: Floats, others: Floats, radius: float) -> NDArray[np.bool_]:
    """Return whether each other ball blocks the white's path to each edge of each ball on.

    The result has the shape (2 edges, shots, balls on, other balls).
    """
    white, others = white[:, None], others[:, None]
    step = on - white
    apart = np.maximum(np.hypot(step[..., :1], step[..., 1:]), 2 * radius)
    length = np.sqrt(apart**2 - (2 * radius) ** 2)
    ahead, aside = step * (length / apart**2), step[..., ::-1] * [-1, 1] * (2 * radius / apart**2)
    runs = run_to(white, np.array([ahead + aside, ahead - aside]), others, radius)
    return (runs < length) & (apart > 2 * radius + TOUCHING)


def snookered(
    white: Floats, on: Floats, others: Floats, radius: float, *, by: NDArray[np.intp] | None = None
) -> NDArray[np.bool_]:
    """Return, for each shot, whether every ball on has an edge hidden by one of the `others`.

    With `by`, an index into `others` for each shot, that ball must be the nearest one in the way of
    every ball on.
    """
    shots = len(white)
    on, others = (np.broadcast_to(balls, (shots, *balls.shape[-2:])) for balls in (on, others))
    hidden = np.flatnonzero(~np.isnan(on[..., 0]).all(axis=1) & (others.shape[1] > 0))
    # Test one ball on first: it is usually in clear view, which leaves few shots to test further.
    for some in (on[:, :1], on[:, 1:]):
        if len(hidden) and some.size:
            blockers = _blockers(white[hidden], some[hidden], others[hidden], radius).any(axis=0)
            blocked = blockers.any(axis=-1)
            if by is not None:
                reach = distance(white[hidden, None], others[hidden])[:, None]
                blocked &= np.where(blockers, reach, np.inf).argmin(axis=-1) == by[hidden, None]
            hidden = hidden[(blocked | np.isnan(some[hidden, :, 0])).all(axis=1)]
    result = np.zeros(shots, bool)
    result[hidden] = True
    return result


def wholly_hidden(white: Floats, on: Floats, others: Floats, radius: float) -> NDArray[np.bool_]:
    """Return, for each shot, whether one of the `others` hides both edges of the one ball `on`."""
    one_edge, other_edge = _blockers(white, on[:, None], others, radius)[:, :, 0]
    return (one_edge & other_edge).any(axis=-1)


def _reaches(
    white: Floats, angles: Floats, on: Floats, others: Floats, radius: float
) -> NDArray[np.bool_]:
    """Return, for each angle and each ball on, whether the white hits it before any `others`."""
    start, direction = white[..., None, :], np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    to_others = run_to(start, direction, others[..., None, :, :], radius)
    first_other = to_others.min(axis=-1, initial=np.inf, keepdims=True)
    return run_to(start, direction, on[..., None, :, :], radius) < first_other


def can_reach(white: Floats, on: Floats, others: Floats, radius: float) -> NDArray[np.bool_]:
    """Return, for each shot, whether the white can hit any part of a ball on in a straight line.

    Any gap begins at some ball's edge, so only aims at centres and just by edges are tried.
    """
    start, balls = white[..., None, :], np.concatenate([on, others], axis=-2)
    centre = np.radians(bearing(start, balls))
    half = np.arcsin(np.minimum(2 * radius / distance(start, balls), 1))
    edges = [centre + way * (half + nudge) for way in (1, -1) for nudge in (1e-6, -1e-6)]
    angles = np.concatenate([centre, *edges], axis=-1)
    return np.asarray(_reaches(white, angles, on, others, radius).any(axis=(-2, -1)))


def full_ball_is_open(white: Floats, on: Floats, others: Floats, table: Table) -> bool:
    """Whether some ball on can be hit full, with no ball, cushion or jaw in the way."""
    radius, angles = table.ball_radius, np.radians(bearing(white, on))
    seen = on[_reaches(white, angles, on, others, radius).diagonal()]
    for ball in seen:
        apart = float(distance(white, ball))
        along = np.arange(0, apart - 2 * radius, _STEP)[:, None] / apart
        if table.holds(white + along * (ball - white)).all():
            return True
    return False
