"""Adjusts a routine's pass mark (the score to reach) for a player of a different skill."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from scipy import special

from snookerlab.model.names import COLOURS, REDS
from snookerlab.players.player import Player
from snookerlab.players.presets import aim_at_standard
from snookerlab.training.drills.plain_pot import plain_pot
from snookerlab.training.fitting.break_odds import (
    break_standard_of,
    line_up_odds,
    points_of_each_pot,
)
from snookerlab.training.fitting.scale import standard_of_player

if TYPE_CHECKING:
    from snookerlab.training.routines import Routine

_LOG_ODDS = np.linspace(-8, 8, 641)
_LONGEST_RUN = 100


def standard_for(routine: Routine, player: Player) -> float:
    """The player's standard at a routine. At a break, a run or a clearance, position counts too."""
    if routine.scoring in ("break", "run") or _is_a_clearance(routine):
        return break_standard_of(player)
    return standard_of_player(player)


def _is_a_clearance(routine: Routine) -> bool:
    if routine.scoring != "made" or not routine._has_balls or routine.plain_pots:
        return False
    return sum(ball in COLOURS for ball in routine.position) > 1


def mark_at(routine: Routine, standard: float) -> float:
    """The routine's unrounded pass mark for a skill of `standard` (0 is a beginner, 4 a pro).

    The written pass mark implies a chance of success for each stroke. That chance is adjusted for
    the new skill, and turned back into a score.
    """
    mark, own = routine.pass_mark or np.nan, routine.standard
    if own is None or own == standard or not routine.pass_mark:
        return mark
    rate, aims = special.expit(_LOG_ODDS), [aim_at_standard(each) for each in (own, standard)]
    balls = routine.position if routine._has_balls else ()
    reds, colours = (sum(ball in kind for ball in balls) for kind in (REDS, COLOURS))
    shift = float(np.diff(line_up_odds(aims))[0])
    if balls and routine.plain_pots and routine.scoring == "made":
        shift = _pot_odds(routine, standard) - _pot_odds(routine, own)
    if routine.scoring in ("break", "run"):
        points = points_of_each_pot(reds if balls else len(REDS))
        points = points if routine.scoring == "break" else np.ones(max(_LONGEST_RUN, 2 * int(mark)))
        scores = rate[:, None] ** np.arange(1, len(points) + 1) @ points
    elif not routine.out_of:
        return mark
    elif routine.scoring == "made":
        scores = routine.out_of * rate ** (colours if _is_a_clearance(routine) else 1)
    else:
        # There is no model for routines scored by level or points, so the odds of success are
        # assumed to be inversely proportional to the player's aim error.
        scores, shift = routine.out_of * rate, np.log(aims[0] / aims[1])
    if mark >= scores[-1]:  # a perfect score says nothing of the odds
        return mark
    return float(np.interp(np.interp(mark, scores, _LOG_ODDS) + shift, _LOG_ODDS, scores))


@lru_cache(maxsize=256)
def _pot_odds(routine: Routine, standard: float) -> float:
    player = Player.of_standard(standard)
    rate = np.mean([plain_pot(mark).chance_for(player) for mark in routine._marks])
    return float(special.logit(np.clip(rate, 0.001, 0.999)))
