"""Simulates the chance of making a given shot, for players of every skill."""

import math
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

import numpy as np
from scipy import interpolate, ndimage, special

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Floats, turned
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import pack_position
from snookerlab.players.attempts import deliveries, play_attempts, strokes_from
from snookerlab.players.error_model import scatter_of
from snookerlab.players.player import Player
from snookerlab.players.presets import aim_at_standard
from snookerlab.players.samples import error_samples
from snookerlab.shots.described_pot import described_pot
from snookerlab.shots.pot import Pot
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.plain_pot import plain_pot
from snookerlab.training.drills.task import Task
from snookerlab.training.fitting.scale import LOOSENESS, SCATTERS, SQUIRT, player_with, tilted
from snookerlab.training.routines import Routine, find_routine

BIASES = np.linspace(-3, 3, 41)  # steady errors of aim, as multiples of the SD of aim
_SIMULATED = 20  # every 20th size of aim error is simulated, and the rest are interpolated
# Where potting and control vary apart, each pair of these is simulated.
_SIMULATED_STANDARDS = (5, 3, 2, 1, -1)
_SIMULATED_LOOSENESS = (-3, -1.5, -0.75, 0, 0.5, 1, 1.5, 3)
_ERRORS = 1024

Shots = str | Position | Routine | Drill | Task


def tasks_for(shots: Shots, table: Table) -> tuple[str, tuple[Task, ...]]:
    """What to call a kind of shot, and the tasks that it is made of."""
    if isinstance(shots, Task):
        return shots.goal.removesuffix("."), (shots,)
    if isinstance(shots, Drill):
        return shots.name, shots.tasks
    if isinstance(shots, Position):
        task = plain_pot(shots)
        return task._pot.described(), (task,)
    routine = shots
    if isinstance(shots, str) and (found := find_routine(shots)):
        routine = found.on(table)
    if isinstance(routine, Routine):
        if not routine.plain_pots:
            raise SnookerError(
                f"{routine.name} is more than single pots, so its score cannot be used."
            )
        return routine.name, tuple(map(plain_pot, routine._marks))
    if not isinstance(shots, str):
        raise SnookerError(
            'Expected a routine, a drill, a position or words such as "half-ball pink", '
            f"not {quoted(shots)}."
        )
    return shots, tuple(map(plain_pot, _described(shots, table)))


def _described(words: str, table: Table) -> list[Pot]:
    """The pots that words such as "half-ball pink" describe.

    A cut with no side named gives one pot from each side. A colour alone means three-quarter ball.
    """
    try:
        return [described_pot(words, None, None, table)]
    except SnookerError as refusal:
        for more in ("", "three-quarter-ball "):
            for sides in (("high", "low"), ("left", "right")):
                try:
                    return [
                        described_pot(f"{more}{words.removesuffix('s')}, {side}", None, None, table)
                        for side in sides
                    ]
                except SnookerError:
                    continue
        raise refusal from None


@lru_cache(maxsize=1024)
def odds(task: Task, biased: bool) -> Floats:
    """The chance of doing the task, and the chance that a miss goes right of the pocket.

    The axes are [which chance, size of aim error, aim bias]. Unless `biased`, the only bias is 0.
    """
    position, white, meant = task.position, task.position["white"], asdict(task.shot)
    biases, counts = BIASES[::5] if biased else np.zeros(1), []
    errors = error_samples(_ERRORS * (1 if biased else 2), 0)
    for scatter in SCATTERS[::_SIMULATED]:
        played = deliveries(position, player_with(scatter), strokes_from(position, **meant), errors)
        strokes: dict[str, Any] = {name: played[name] for name in ("speed", "side", "top")}
        aims, elevation = played["aim"] + scatter * biases[:, None], task.shot.elevation
        met = task._met(play_many(position, aim=aims, elevation=elevation, **strokes))
        right = np.zeros(met.shape, bool)
        if task.pocket:  # a white sent to the left sends the ball to the right
            right = turned(aims - task._pot.sight(white, **strokes)["aim"]) > 0
        counts.append(
            [
                met.sum(axis=1),
                (~met).sum(axis=1),
                (~met & right).sum(axis=1),
                (~met & ~right).sum(axis=1),
            ]
        )
    made, missed, right, left = np.moveaxis(np.array(counts) + 0.5, 1, 0)
    logits = np.log([made / missed, right / left if task.pocket else np.ones(made.shape)])
    logits = interpolate.pchip_interpolate(
        np.log(SCATTERS[::_SIMULATED]), logits, np.log(SCATTERS), axis=1
    )
    if biased:
        logits = interpolate.CubicSpline(biases, logits, axis=2)(BIASES)
    return special.expit(logits)


@lru_cache(maxsize=1024)
def control_shift(task: Task) -> Floats:
    """What a player's control adds to the log odds of a task, as [size of aim error, looseness].

    It is 0 for players on the scale. It is greatest where the white must stop in a zone, but a
    single pot can be lost through pace too.
    """
    errors = error_samples(_ERRORS, 0)

    def log_odds(scatter: float, looseness: float) -> float:
        player = player_with(scatter, control=scatter * math.exp(looseness))
        met = task._met(play_attempts(task.position, player, errors, **asdict(task.shot)))
        return math.log((met.sum() + 0.5) / ((~met).sum() + 0.5))

    scatters = [aim_at_standard(standard) for standard in _SIMULATED_STANDARDS]
    found = np.array([[log_odds(s, each) for each in _SIMULATED_LOOSENESS] for s in scatters])
    found -= found[:, [_SIMULATED_LOOSENESS.index(0)]]
    found = interpolate.pchip_interpolate(_SIMULATED_LOOSENESS, found, LOOSENESS, axis=1)
    within = np.clip(SCATTERS, scatters[0], scatters[-1])
    return interpolate.pchip_interpolate(np.log(scatters), found, np.log(within))


@lru_cache(maxsize=1024)
def _line_variances(task: Task) -> Floats:
    """The variance of the white's direction at this task, in square degrees, split by its cause.

    The axes are [delivery, sighting or the rest, size of aim error]. The rest is mostly drift.
    """
    layout, meant = pack_position(task.position), strokes_from(task.position, **asdict(task.shot))

    def variance(player: Player) -> float:
        found = scatter_of(player, layout, meant[..., None])
        return (found.aim**2 + (SQUIRT * found.side) ** 2).item()

    sizes, parts = SCATTERS[::_SIMULATED], []
    for player in map(player_with, sizes):
        but_delivery = replace(player, aim_sd=0, tip_sd=0)
        rest = replace(but_delivery, sighting_sd=0, cut_sd=0)
        parts.append(-np.diff([*map(variance, (player, but_delivery, rest)), 0]))
    return interpolate.pchip_interpolate(sizes, np.transpose(parts), SCATTERS, axis=1)


def tilted_odds(task: Task, biased: bool, tilts: Floats) -> Floats:
    """The result of `odds`, with a last axis for tilt: the balance of sighting to delivery error.

    Nothing more is simulated. Each player gets the odds of the player with the usual balance whose
    total error of direction is the same at this task.
    """
    if not tilts.any():
        return odds(task, biased)[..., None]
    parts = _line_variances(task)
    usual = parts.sum(axis=0)
    own = usual[:, None] + (parts[:2, :, None] * (tilted(tilts) ** 2 - 1)).sum(axis=0)
    rows: Floats = np.interp(own[:, None], usual, np.arange(len(SCATTERS)))
    columns: Floats = np.zeros((1, 1))
    if biased:  # the same bias in degrees is another share of that player's scatter
        shares = BIASES[:, None] * SCATTERS[:, None, None] / SCATTERS[rows.round().astype(int)]
        columns = np.interp(shares, BIASES, np.arange(len(BIASES)))
    at = np.broadcast_arrays(rows, columns)
    return np.array(
        [ndimage.map_coordinates(each, at, order=1, mode="nearest") for each in odds(task, biased)]
    )
