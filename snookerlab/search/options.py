"""The searches for the pots and the safeties that are open to a striker in a frame."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from snookerlab.common.geometry import bearing, distance, turned
from snookerlab.model.names import kind_of
from snookerlab.model.pace import pace_scale
from snookerlab.model.position import has_a_pack
from snookerlab.model.shot import Shot
from snookerlab.rules.rule_sets import value_of
from snookerlab.rules.umpire import touching_balls
from snookerlab.search import propose
from snookerlab.search.budgets import EACH_ROUTE, LAST_SWEEP, NEARBY
from snookerlab.search.in_hand import places_to_play_safe, places_to_pot
from snookerlab.search.intents import Hitting, Potting
from snookerlab.search.likely_pots import LEAST_INDIRECT, likely_pots
from snookerlab.search.objectives import Objective, no_foul, the_frame, the_frame_warily
from snookerlab.search.pipeline import Search
from snookerlab.search.pricing import PricedStroke
from snookerlab.search.propose import Candidates
from snookerlab.search.value.after_a_stroke import Value
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene

RISKY = 0.75  # for a pot less likely than this, the search also weighs what a miss would leave
# A pot is a shot to nothing if a miss leaves the white at least this share of the table's length
# from the ball and the others on, and the opponent's best pot no likelier than this.
_FAR_AWAY, _NOTHING = 0.4, 0.35
# The search for an escape widens each time that every stroke found fouls at least this often.
_SURE, _DESPERATE, _CERTAIN = 0.1, 0.6, 0.95
_REAL_ATTEMPT = 0.5  # a stroke must avoid a foul at least this share as often as the surest one
_A_TIE = 0.015  # as a share of the gap between having an easy pot and leaving one
_MOST_CUSHIONS = 7


def value_for(search: Search, scene: Scene) -> Value:
    assert scene.state
    return Value(scene.position, scene.state, search.unbiased)


def pot_contests(search: Search, intents: list[Potting], in_hand: bool) -> list[Candidates]:
    """Starting strokes for each pot, grouped so that one pot's strokes compete with each other.

    The same pot from different places in the D is a single group.
    """
    names = [(each.pot.ball, each.pot.pocket, each.pot.by, each.plays_misses) for each in intents]
    proposed = (propose.pot_strokes(intent, search.budget) for intent in intents)
    return [
        each._replace(contests=each.contests + names.index(name), in_hand=in_hand)
        for each, name in zip(proposed, names, strict=True)
    ]


def pots(search: Search, scene: Scene, objective: Objective = the_frame) -> list[PricedStroke]:
    """The best stroke for each of the likeliest pots, including a ball not on if Sinuca allows."""
    (position, state), value = scene, value_for(search, scene)
    assert state
    if state.breaking_off:
        return []
    budget, player, places = search.budget, search.unbiased[0], [position]
    if state.in_hand:
        places = places_to_pot(position, value.now.look_ahead, budget.places) or places

    for_the_frame = objective in (the_frame, the_frame_warily)

    def gain(pot: Pot) -> float:
        if not for_the_frame:
            return value_of(pot.ball) + 3
        usual = value.now.gains.get(kind_of(pot.ball), 0)
        return max(usual, 0.5 * value.now.stake) if pot.ball in on else value_of(pot.ball)

    on = scene.balls_on
    not_on = [ball for ball in position if ball not in (*on, "white")]
    intents: list[Potting] = []
    for place in (Scene(each, state) for each in places):
        likely = likely_pots(place, player, on, budget, gain=gain)
        if state.may_call_penalty:
            likely |= likely_pots(place, player, not_on, budget._replace(pots=1), gain=gain)
        for pot, chance in likely.items():
            risky = chance < RISKY and for_the_frame and budget.weighs_misses
            if chance > budget.hopeless / 2:
                intents.append(Potting(pot, plays_misses=risky))
    if budget.finalists > 1 and intents and intents[0].plays_misses:
        # If several strokes are wanted, also search the first pot ignoring what a miss would leave.
        intents.append(Potting(intents[0].pot))
    found = search.run(pot_contests(search, intents, state.in_hand), objective)
    found = [stroke for stroke in found if is_worth_offering(stroke, budget.hopeless)]
    # A stroke that lost a near tie by habit, to another at the same pot, is not offered above it.
    first, tie = {each.pot: each for each in reversed(found)}, _A_TIE * value.now.stake
    return [each for each in found if not 0 < each.win - first[each.pot].win < tie]


def is_worth_offering(stroke: PricedStroke, least: float) -> bool:
    assert stroke.pot
    plain = stroke.pot.direct and not stroke.pot.swerved
    return stroke.potted > (least if plain else LEAST_INDIRECT)


def is_a_shot_to_nothing(stroke: PricedStroke) -> bool:
    """Whether it is a risky pot, played so that the white goes safe."""
    state = stroke.intent.scene.state
    if not stroke.pot or stroke.potted >= RISKY or not state or state.on_last_ball:
        return False
    white, place = stroke.result.path("white")[-1], stroke.pot.place
    apart = min(stroke.distance, float(distance(white, place)))
    return apart > _FAR_AWAY * stroke.position.table.length and stroke.leaves < _NOTHING


def direct_safeties(
    search: Search,
    scene: Scene,
    balls: list[str],
    count: int,
    in_hand: bool,
    objective: Objective = the_frame,
) -> list[PricedStroke]:
    intents, position = propose.ways_to_hit(scene, balls), scene.position
    whites = places_to_play_safe(position) if in_hand else np.array([position["white"]])
    # Few strokes are any good at a full pack, or at Sinuca's break-off.
    if has_a_pack(position) or (scene.state and scene.state.breaking_off):
        search = search.with_budget(search.budget.widened())
    proposed = propose.safety_strokes(intents, search.budget, whites, search.seed)
    found = search.run([each._replace(in_hand=in_hand) for each in proposed], objective, count)
    # A stroke that lost a tie to the first, by habit, is not offered above it.
    return [each for each in found if objective is not the_frame or each.win <= found[0].win]


def safeties(search: Search, scene: Scene, count: int = 1) -> list[PricedStroke]:
    """At least one stroke that is not meant to pot, best first.

    Direct strokes are tried first. While every stroke found is likely to be a foul, wider and wider
    searches for an escape follow.
    """
    assert scene.state
    found = direct_safeties(search, scene, scene.balls_on, count, scene.state.in_hand)
    intents = propose.ways_to_hit(scene, scene.balls_on)
    usual, any_number = [0, 1, 2, 3], list(range(_MOST_CUSHIONS + 1))
    # Skip the rounds with no cueing error, which say nothing about how often an escape will hit.
    own = search.budget._replace(rounds=tuple(r for r in search.budget.rounds if r.errors))
    surest = EACH_ROUTE._replace(attempts=own.attempts)
    for foul, budget, cushions, objective in (
        (_SURE, own, usual, the_frame),
        (_DESPERATE, surest, any_number, no_foul),
        (_CERTAIN, surest._replace(sweep=LAST_SWEEP), any_number, no_foul),
    ):
        if not any(stroke.foul < foul for stroke in found):
            routes = propose.escape_strokes(intents, cushions, budget, search.workers)
            together = [each._replace(contests=0 * each.contests) for each in routes]
            found += search.with_budget(budget).run(together, objective, count)
    if not found:
        return [_towards_the_ball(search, intents[-1])]
    # A foul can pay, but the rules ask for a player's best attempt.
    least = _REAL_ATTEMPT * max(1 - stroke.foul for stroke in found)
    return sorted((each for each in found if 1 - each.foul >= least), key=lambda each: -each.win)


def _towards_the_ball(search: Search, intent: Hitting) -> PricedStroke:
    """A stroke straight at the nearest ball on, for when no way to hit one was found.

    The rules still require an attempt that is hard enough to reach the ball.
    """
    position, state = intent.scene
    assert state
    white = position["white"]
    ball = min(intent.balls, key=lambda ball: float(distance(white, position[ball])))
    aim = float(bearing(white, position[ball]))
    for touching in touching_balls(state, position):  # play away from a touching ball
        if abs(turned(aim - bearing(white, position[touching]))) < 90:
            aim = float(bearing(position[touching], white))
    shot = Shot(aim % 360, 2 * pace_scale(position.table))
    return search.price(replace(intent, balls=(ball,)), shot)


def best_nearby(search: Search, stroke: PricedStroke) -> PricedStroke:
    """The best of `stroke` and small variations on it, one of which the player may have meant."""
    if stroke.pot and not stroke.pot.is_open:
        return stroke
    start = propose.one_contest(stroke.intent, stroke.attempts.strokes)
    found = search.with_budget(search.budget._replace(rounds=NEARBY)).run([start], the_frame)
    return max([stroke, *found], key=lambda each: each.win)
