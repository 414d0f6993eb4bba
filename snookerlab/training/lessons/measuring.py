"""The tests of a course: the tasks whose scores say most about a player's standard."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np
from scipy import special

from snookerlab.common.workers import Workers
from snookerlab.model.table import Table
from snookerlab.players.player import Player
from snookerlab.players.presets import aim_at_standard
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.task import Task
from snookerlab.training.fitting.scale import player_with, standard_of_player
from snookerlab.training.lessons.part import Order, drills_for

TASKS_A_TEST = 2
# For each skill, the kinds of drill from which its test is chosen.
_TRIED = {
    "potting": ("black", "pink"),
    "long pots": ("long",),
    "position": ("stun", "follow", "position"),
    "safety": ("safety",),
}
_POOL, _SUCCESS = 5, 0.55


@lru_cache(maxsize=4096)
def information(task: Task, standard: float, *, control_only: bool = False) -> float:
    """The Fisher information that one try gives about the standard, or about control alone.

    It is greatest where the chance is near a half, and rises quickly with the standard.
    """
    chances = []
    for aim in (aim_at_standard(standard - 0.5), aim_at_standard(standard + 0.5)):
        potting = aim_at_standard(standard) if control_only else aim
        chances.append(task.chance_for(player_with(potting, control=aim)))
    odds = special.logit(np.clip(chances, 0.002, 0.998))
    chance = special.expit(odds.mean())
    return float(max(odds[1] - odds[0], 0) ** 2 * chance * (1 - chance))


def tests_for(
    players: Mapping[str, Player], table: Table, seed: int, workers: Workers
) -> dict[str, Drill]:
    """A short drill for each skill in `players`, made of the most telling tasks that were found."""
    wanted = [(skill, focus) for skill in players for focus in _TRIED[skill]]
    orders = [Order(focus, players[skill], _SUCCESS, _POOL, table, seed) for skill, focus in wanted]
    best: dict[str, tuple[float, Drill]] = {}
    for (skill, _), drill in zip(wanted, drills_for(orders, workers), strict=True):
        standard, apart = standard_of_player(drill.player), skill == "position"
        told = {task: information(task, standard, control_only=apart) for task in drill.tasks}
        tasks = sorted(told, key=told.__getitem__)[-TASKS_A_TEST:]
        tasks.sort(key=lambda task: -task.chance)
        # A test asks for no success rate of its own.
        success = round(float(np.mean([task.chance for task in tasks])), 2)
        worth = sum(told[task] for task in tasks)
        if worth > best.get(skill, (-1,))[0]:
            best[skill] = worth, replace(drill, tasks=tuple(tasks), success=success)
    return {skill: drill for skill, (_, drill) in best.items()}
