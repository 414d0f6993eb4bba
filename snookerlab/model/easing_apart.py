"""Nudges measured ball positions just enough to remove overlaps with balls and cushions."""

from collections.abc import Mapping

import numpy as np
from scipy import optimize

from snookerlab.common.geometry import Floats, Point, heading
from snookerlab.common.text import listed
from snookerlab.model.names import the_ball
from snookerlab.model.table import OVERLAP, Table

MEASURING_ERROR = 0.003  # m; the most that a tape measure is assumed to be out


def eased(balls: Mapping[str, Point], table: Table) -> dict[str, Point]:
    """Move the balls as little as possible to remove overlaps, and return their places.

    If any ball would have to move more than MEASURING_ERROR, none is moved.
    """
    measured = np.reshape(list(balls.values()), (-1, 2))
    if np.abs(measured).max(initial=0) > 2 * table.length:  # far off the table, and may overflow
        return dict(balls)
    gaps = _gaps(measured, table)
    if not -MEASURING_ERROR - OVERLAP <= gaps.min(initial=0) < -OVERLAP:
        return dict(balls)
    near = gaps < 2 * MEASURING_ERROR

    def moved(millimetres: Floats) -> Floats:
        return measured + millimetres.reshape(-1, 2) / 1000

    least = optimize.minimize(
        lambda move: (move @ move / 2, move),
        np.zeros(measured.size),
        jac=True,
        method="SLSQP",
        constraints={"type": "ineq", "fun": lambda move: 1000 * _gaps(moved(move), table)[near]},
    )
    places = moved(least.x)
    moves = np.linalg.norm(places - measured, axis=1)
    if moves.max() > MEASURING_ERROR + OVERLAP or _gaps(places, table).min() < -OVERLAP:
        return dict(balls)
    return {
        ball: (round(float(x), 7), round(float(y), 7)) if move > OVERLAP / 10 else balls[ball]
        for ball, (x, y), move in zip(balls, places, moves, strict=True)
    }


def pushed_apart(places: Floats, errors: Floats, table: Table) -> Floats:
    """Move overlapping balls to legal places nearby. Those with larger `errors` move further."""
    radius, size = table.ball_radius + 1e-4, np.array([table.width, table.length])
    share = errors[:, None] ** 2 / (errors[:, None] ** 2 + errors**2)
    # A tiny jitter gives balls at the very same place a direction in which to part.
    places = places + 1e-6 * heading(137.5 * np.arange(len(places)))
    for _ in range(5000):
        in_a_mouth = table.holds(places) & table.holds(places.round(4))
        places = np.where(in_a_mouth[:, None], places, places.clip(radius, size - radius))
        steps = places[:, None] - places
        apart = np.linalg.norm(steps, axis=-1) + np.eye(len(places))
        overlaps = (2 * radius + 2e-4 - apart).clip(0)
        if overlaps.max(initial=0) < 1.5e-4:
            break
        places = places + (steps * (share * overlaps / apart)[..., None]).sum(axis=1)
    return places.round(4)


def easing_words(measured: Mapping[str, Point], placed: Mapping[str, Point]) -> str:
    """Return a sentence on which balls were moved to clear an overlap, or "" if none was."""
    moved = [ball for ball in placed if placed[ball] != measured[ball]]
    if not moved:
        return ""
    furthest = max(np.linalg.norm(np.subtract(placed[ball], measured[ball])) for ball in moved)
    return (
        f"Eased {listed(map(the_ball, moved))} into place, by {'up to ' if len(moved) > 1 else ''}"
        f"{1000 * furthest:.2g} mm, to clear an overlap."
    )


def _gaps(places: Floats, table: Table) -> Floats:
    """The gaps between every two balls, and between each ball and each cushion."""
    one, other = np.triu_indices(len(places), 1)
    between = np.linalg.norm(places[one] - places[other], axis=1) - 2 * table.ball_radius
    to_cushions = [cushion.distance(*places.T) - table.ball_radius for cushion in table.cushions]
    return np.concatenate([between, *to_cushions])
