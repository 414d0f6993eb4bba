"""What a player of any standard usually scores at a routine, which is their pass mark.

Each score stands for a chance of success at every stroke. It is the log odds of that chance which
are carried from one standard to another, and then turned back into a score.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from scipy import interpolate, special

from snookerlab.common.geometry import Floats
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

LOG_ODDS = np.linspace(-8, 8, 641)
_LONGEST_RUN = 100


def standard_for(routine: Routine, player: Player) -> float:
    """The player's standard at a routine. At a break, a run or a clearance, position counts too."""
    if routine.scoring in ("break", "run") or is_a_clearance(routine):
        return break_standard_of(player)
    return standard_of_player(player)


def is_a_clearance(routine: Routine) -> bool:
    if routine.scoring != "made" or not routine._has_balls or routine.plain_pots:
        return False
    return sum(ball in COLOURS for ball in routine.position) > 1


def reds_in(routine: Routine) -> int:
    return sum(ball in REDS for ball in routine.position) if routine._has_balls else len(REDS)


@lru_cache(maxsize=256)
def average_scores(routine: Routine) -> Floats | None:
    """The routine's average score at each of `LOG_ODDS`; None if its scale is not known."""
    rate = special.expit(LOG_ODDS)
    if routine.scoring in ("break", "run"):
        points = np.ones(max(_LONGEST_RUN, 2 * (routine.pass_mark or 0)))
        points = points_of_each_pot(reds_in(routine)) if routine.scoring == "break" else points
        return rate[:, None] ** np.arange(1, len(points) + 1) @ points
    if not routine.out_of:
        return None
    strokes = sum(b in COLOURS for b in routine.position) if is_a_clearance(routine) else 1
    return routine.out_of * rate**strokes


def stroke_odds(routine: Routine, standard: float) -> float:
    """The log odds of success at each stroke for this standard; NaN if the routine does not say."""
    scores, mark, own = average_scores(routine), routine.pass_mark, routine.standard
    if scores is None:
        return np.nan
    if routine.usual_scores:
        known = np.interp(routine.usual_scores, scores, LOG_ODDS)
        return float(interpolate.make_interp_spline(range(len(known)), known, k=1)(standard))
    if own is None or not mark or mark >= scores[-1]:  # a perfect score says nothing of the odds
        return np.nan
    aims = [aim_at_standard(each) for each in (own, standard)]
    if routine.scoring in ("level", "points"):
        # The odds of success are assumed to be inversely proportional to the player's aim error.
        shift = np.log(aims[0] / aims[1])
    elif routine._has_balls and routine.plain_pots and routine.scoring == "made":
        shift = _pot_odds(routine, standard) - _pot_odds(routine, own)
    else:
        shift = np.diff(line_up_odds(aims))[0]
    return float(np.interp(mark, scores, LOG_ODDS) + shift)


def usual_score(routine: Routine, standard: float) -> float:
    """The average score for this standard (0 is a beginner, 4 a pro); NaN if it is not known."""
    scores = average_scores(routine)
    odds = stroke_odds(routine, standard)
    return np.nan if scores is None else float(np.interp(odds, LOG_ODDS, scores))


def mark_at(routine: Routine, standard: float) -> float:
    """The unrounded pass mark for this standard. It is the written one if there is no other."""
    mark = routine.pass_mark or np.nan
    if routine.standard in (None, standard) or not routine.pass_mark:
        return mark
    usual = usual_score(routine, standard)
    return mark if np.isnan(usual) else usual


@lru_cache(maxsize=256)
def _pot_odds(routine: Routine, standard: float) -> float:
    player = Player.of_standard(standard)
    rate = np.mean([plain_pot(mark).chance_for(player) for mark in routine._marks])
    return float(special.logit(np.clip(rate, 0.001, 0.999)))
