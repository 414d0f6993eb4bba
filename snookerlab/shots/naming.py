"""Turning the user's `ball`, `pocket`, `via` and `cannon` arguments into pots."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats, distance
from snookerlab.common.text import capital
from snookerlab.model.names import POCKETS, REDS, pocket_name, the_ball
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.shots.indirect import by_way_of, cushion_named
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene

CROWDED = 3  # ball radii; a red whose centre is closer than this to another's is in a pack


def named_pots(scene: Scene, ball: str | None, pocket: str | None, via: str | None) -> list[Pot]:
    """Every pot that matches these names, whether or not any stroke could make it."""
    pockets = POCKETS if pocket is None else [pocket_name(pocket)]
    pots = [Pot(scene.position, b, p, scene.state) for b in scene.candidates(ball) for p in pockets]
    if via is None:
        return pots
    cushion = cushion_named(via)
    ways = [cushion] if cushion else scene.candidates(via)
    found = [by_way_of(pot, way) for pot in pots for way in ways if way != pot.ball]
    if not found:
        raise SnookerError("A plant needs two balls: `via` is struck first, and `ball` is potted.")
    return found


def open_reds(finals: Floats, slots: list[int], table: Table) -> NDArray[np.int64]:
    """In each (..., balls, 2) arrangement, how many of these reds have no other close by."""
    x, y = finals[..., slots, 0], finals[..., slots, 1]
    apart = (x[..., None] - x[..., None, :]) ** 2 + (y[..., None] - y[..., None, :]) ** 2
    return ((apart < (CROWDED * table.ball_radius) ** 2).sum(axis=-1) == 1).sum(axis=-1)


def packed_reds(position: Position) -> tuple[str, ...]:
    """The reds that have a gap of under half a ball's width to another red."""
    reds = [ball for ball in position if ball in REDS]
    places = np.reshape([position[red] for red in reds], (-1, 2))
    near = distance(places[:, None], places) < CROWDED * position.table.ball_radius
    return tuple(red for red, count in zip(reds, near.sum(axis=1), strict=True) if count > 1)


def with_cannon(pot: Pot, cannon: str | None) -> Pot:
    """`pot`, with the white also required to cannon into `cannon`: a ball's name, or "pack"."""
    if cannon is None:
        return pot
    if isinstance(cannon, str) and cannon.lower().split()[-1:] in (["pack"], ["reds"]):
        balls = tuple(red for red in packed_reds(pot.position) if red not in (pot.ball, pot.struck))
        if not balls:
            raise SnookerError("There is no pack: the reds are all apart. Name the ball to cannon.")
        # A pink next to the reds counts as part of the pack, since players often split it that way.
        reach, places = CROWDED * pot.table.ball_radius, [pot.position[red] for red in balls]
        if pot.ball != "pink" and distance(pot.position.get("pink", (9, 9)), places).min() < reach:
            balls += ("pink",)
        return replace(pot, cannon=balls)
    ball = pot.position.name_of(cannon)
    if ball in ("white", pot.ball, pot.struck):
        raise SnookerError(f"{capital(the_ball(ball))} is part of the pot. Cannon another ball.")
    return replace(pot, cannon=(ball,))
