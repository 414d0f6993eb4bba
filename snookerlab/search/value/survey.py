"""Measures many positions for the network, in compiled code."""

import math
from typing import Any

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.model import pack
from snookerlab.physics.kernel.jit import compiled, folded
from snookerlab.physics.kernel.records import TABLE, Record
from snookerlab.physics.loader import EntryPoint, Function, array_of, plain
from snookerlab.physics.packing import Records
from snookerlab.players import cueing_room, error_model
from snookerlab.search import look_ahead_kernel, pot_lookup_grid
from snookerlab.search.look_ahead import LookAhead
from snookerlab.search.look_ahead_kernel import respot
from snookerlab.search.pot_lookup_grid import POT_TABLES, WAY_IN
from snookerlab.search.value import inputs, lie_kernel, pots_kernel, sight_kernel
from snookerlab.search.value.inputs import INPUTS, ODDS, ROLE
from snookerlab.search.value.lie_kernel import LIE, NOTES, best_worth, is_taken, measure_the_lie
from snookerlab.search.value.pots_kernel import measure_the_pots
from snookerlab.search.value.sight_kernel import measure_the_sight, measure_the_white
from snookerlab.shots import naming

# Safety is not measured beside a pot as likely as the first, and counts in full at the second.
_EASY, _HARD = 0.9, 0.6


@compiled
def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1.0 - 1e-6)
    return math.log(chance / (1.0 - chance))


@compiled
def _place_the_white(
    table: Record,
    odds: Record,
    balls: Record,
    roles: Record,
    ways: Record,
    notes: Record,
    lie: Record,
) -> None:
    """Put a white in hand at the place, of eight across the D, that has the best pot."""
    green, yellow, y = odds.spots[1, 0], odds.spots[0, 0], odds.spots[0, 1]
    best, best_x = -1.0, 0.5 * (green + yellow)
    # With no pot anywhere, it goes on the side where more of the balls are.
    lean = 0.0
    for ball in range(1, len(balls)):
        if not math.isnan(balls[ball, 0]):
            lean += (balls[ball, 0] - best_x) * (1.0 + roles[ball].lowest)
    for share in (0.02, 0.15, 0.28, 0.4, 0.6, 0.72, 0.85, 0.98):
        x = green + (share if lean < 0.0 else 1.0 - share) * (yellow - green)
        if not is_taken(lie, x, y, 2.001 * table.radius):
            balls[0, 0], balls[0, 1] = x, y
            worth = best_worth(table, odds, balls, ways, notes, roles.on)
            if worth > best:
                best, best_x = worth, x
    balls[0, 0], balls[0, 1] = best_x, y


@compiled
def _weigh_the_risks(need: float, row: Record) -> None:
    openness = 1.0 - math.exp(-row.open_reds / 0.3)
    row.hidden_risk, row.snookered_risk = openness * row.hidden, openness * row.snookered
    row.tight_risk = openness * row.tight
    row.distance_risk = openness * need * (1.0 - row.best_pot) * row.nearest_lowest


@compiled
def _prior(frame: Record, row: Record) -> float:
    """The chain's log odds of winning, given the best pot and how much can be hit."""
    safe = frame.safe + row.hidden * (frame.snookered - frame.safe)
    penalty_shot = frame.penalty_miss + row.pot_not_on * frame.penalty_gain
    return _logit(max(safe, frame.miss + row.pot_worth * frame.gain, penalty_shot))


@folded
def survey_all(arguments: tuple[Record, ...]) -> None:
    tables, lookups, frames, roles, homes, finals, memory, ways, notes, lies = arguments[:10]
    blanks, rows, priors = arguments[10:]
    table, odds, frame, lie = tables[0], lookups[0], frames[0], lies[0]
    balls, last = memory[0], memory[1]
    for shot in range(len(finals)):
        # Most attempts at a pot move only the white, so the rest need not be measured again.
        same = shot > 0
        for ball in range(1, len(balls)):
            x, y = finals[shot, ball, 0], finals[shot, ball, 1]
            gone = math.isnan(x) and math.isnan(last[ball, 0])
            same &= gone or (x == last[ball, 0] and y == last[ball, 1])
            balls[ball, 0], balls[ball, 1] = last[ball, 0], last[ball, 1] = x, y
        balls[0, 0] = balls[0, 1] = math.nan
        respot(table, odds.spots, balls, homes)
        if not same:
            measure_the_lie(table, odds, balls, roles, ways, notes, lie, blanks[0])
        rows[shot] = blanks[0]
        row = rows[shot]
        balls[0, 0], balls[0, 1] = finals[shot, 0, 0], finals[shot, 0, 1]
        if math.isnan(balls[0, 0]):
            row.in_hand = 1.0
            _place_the_white(table, odds, balls, roles, ways, notes, lie)
        measure_the_pots(table, odds, balls, roles, ways, notes, lie, row)
        if not math.isnan(frame.known_pot):
            row.best_pot = min(row.best_pot + frame.known_pot - row.pot_worth, 1.0)
            row.pot_worth = frame.known_pot
        row.sure_pot, row.any_pot = row.best_pot**8, math.sqrt(max(row.best_pot, 0.0))
        measure_the_white(table, balls, roles, lie, row)
        # A player who gains nothing by the pot needs a safety however easy it is.
        need = (_EASY - row.best_pot) / (_EASY - _HARD) if row.pot_gains > 0.0 else 1.0
        if need > 0.0:
            measure_the_sight(table, balls, roles, notes, lie, min(need, 1.0), row)
            _weigh_the_risks(min(need, 1.0), row)
        priors[shot] = _prior(frame, row)
        row.prior = min(max((priors[shot] - _logit(frame.safe)) / frame.stake, -2.0), 2.0)


def _survey_entry(digest: str) -> Function:
    def survey(arguments: Any) -> None:
        if digest:
            survey_all(arguments)

    return survey


_SOURCES = cueing_room, error_model, inputs, look_ahead_kernel, naming, pack, pot_lookup_grid
survey_compiled = EntryPoint(
    _survey_entry,
    (
        *map(array_of, (TABLE, POT_TABLES, ODDS, ROLE, np.int64)),
        array_of(float, 3),
        array_of(float, 3),
        array_of(WAY_IN, 2),
        *map(array_of, (NOTES, LIE, INPUTS, INPUTS, float)),
    ),
    __file__,
    *(str(module.__file__) for module in (*_SOURCES, lie_kernel, pots_kernel, sight_kernel)),
)


def survey(
    look_ahead: LookAhead, roles: Records, odds: Records, of_the_frame: Records, finals: Floats
) -> tuple[Records, Floats]:
    """The network's inputs for each (balls, 2) arrangement in `finals`, and the chain's log odds.

    `of_the_frame` is one row of inputs, holding those that do not depend on the balls' places.
    """
    count, balls = finals.shape[:2]
    rows, priors = np.empty(count, INPUTS), np.empty(count)
    given = look_ahead.table, look_ahead.odds, odds, roles, look_ahead.homes, finals
    memory = np.empty((2, balls, 2)), np.zeros((balls, 6), WAY_IN), np.zeros(balls, NOTES)
    survey_compiled(
        *map(plain, given), *memory, np.zeros(1, LIE), of_the_frame.copy(), rows, priors
    )
    return rows, priors
