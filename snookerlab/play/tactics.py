"""The computer's three levels: how far each looks, and how it picks among what it finds."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from snookerlab.analysis.frames.moves import CHOICE_WORDS, move_for
from snookerlab.rules import frame_count
from snookerlab.rules.frame import Frame, state_of
from snookerlab.search import budgets, habits, options
from snookerlab.search.budgets import EASY, HARD, NORMAL
from snookerlab.search.intents import Hitting, Potting
from snookerlab.search.likely_pots import likely_pots
from snookerlab.search.objectives import PotAndThen, the_frame, the_frame_warily, the_pot
from snookerlab.search.pipeline import Search
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.move import Move
from snookerlab.shots.scene import Scene, as_scene

# To save time, no safety is searched beside an easy pot that beats a usual safety by this share of
# the gap in winning chance between having an easy pot and leaving one.
_WELL_WORTH_IT = 0.15
_BEHIND = 0.35  # the share of the points left by which a player pretends to trail, to make a break
_FRAME_SAFE = 2  # the frame counts as won once the opponent needs this many snookers
_CONCEDE_AT = 4  # the hard computer concedes when it needs this many snookers


class Level(NamedTuple):
    player: str
    budget: budgets.Budget
    safety_budget: budgets.Budget
    long_think: budgets.Budget  # for every stroke when snookers are needed
    for_a_break: budgets.Budget  # for a pot in practice, or once the frame is won
    plays_safe: bool = True  # if False, it tries any pot and ranks pots by points alone
    concedes: bool = False
    wary: bool = True  # whether it has the habits of a wary player, which `habits` describes


LEVELS = {
    "easy": Level("club", EASY, EASY, budgets.EASY_LONG_THINK, EASY, plays_safe=False, wary=False),
    "normal": Level("league", NORMAL, NORMAL, budgets.NORMAL_LONG_THINK, NORMAL),
    "hard": Level(
        "pro", HARD, budgets.HARD_SAFETY, budgets.LONG_THINK, budgets.HARD_BREAK, concedes=True
    ),
}
BEST_PLAY = LEVELS["hard"]._replace(wary=False)  # for reviews, and for training the value


def best_pot(level: Level, search: Search, frame: Frame) -> PricedStroke | None:
    if not level.plays_safe:
        pots = options.pots(search, as_scene(frame), the_pot)
        return max(pots, key=lambda pot: pot.net_points, default=None)
    return max(
        options.pots(search, as_scene(frame), the_frame_warily if level.wary else the_frame),
        key=lambda pot: _worth(level, pot) + habits.for_a_pot(pot.attempts, wary=level.wary),
        default=None,
    )


def _worth(level: Level, stroke: PricedStroke) -> float:
    """The chance of the frame after a stroke, less what a wary player fears from the leave."""
    if not level.wary:
        return stroke.win
    fear = habits.against_leaving_a_pot(stroke.attempts).mean()
    return float(stroke.win + stroke.attempts.value.now.stake * fear)


def best_stroke(level: Level, search: Search, frame: Frame) -> PricedStroke:
    """The pot or safety that this level would play."""
    scene, budget = as_scene(frame), level.safety_budget
    if scene.is_a_break_off:
        # Even the easy computer needs top and screw to bring the white back.
        budget = level.long_think if level.plays_safe else budgets.NORMAL_LONG_THINK
    elif frame_count.snookers_for_the_striker(state_of(frame)):
        search, budget = search.with_budget(level.long_think), level.long_think
    pot = best_pot(level, search, frame)
    if pot and (_is_plainly_on(search, frame, pot) if level.plays_safe else pot.foul < 0.3):
        return pot
    safety = _best_safety(search.with_budget(budget), scene)
    return pot if pot and _worth(level, pot) > _worth(level, safety) else safety


def _best_safety(search: Search, scene: Scene) -> PricedStroke:
    position, state = scene
    assert state
    if not (state.at_the_break_off and any(state.handicap)):
        return options.safeties(search, scene)[0]
    # Players break off in one way, whatever start has been given.
    level = Scene(position, replace(state, scores=(0, 0), handicap=(0, 0)))
    found = options.safeties(search, level)[0]
    assert isinstance(found.intent, Hitting)
    return search.price(replace(found.intent, scene=Scene(found.position, state)), found.shot)


def _is_plainly_on(search: Search, frame: Frame, stroke: PricedStroke) -> bool:
    """Whether it is an easy pot that is worth making, so that nothing else need be searched."""
    if stroke.potted < options.RISKY or frame_count.snookers_for_the_striker(state_of(frame)):
        return False
    now = options.value_for(search, as_scene(frame)).now
    return stroke.win > now.safe + _WELL_WORTH_IT * now.stake


def chosen_move(level: Level, search: Search, frame: Frame) -> Move:
    if "claim" in frame.choices and not frame.current_break:
        return Move(choice="claim", words=CHOICE_WORDS["claim"])
    if level.concedes and not frame.current_break and (why := _why_hopeless(frame)):
        return Move(choice="concede", words=f"Concede: {why}.")
    if pot := _pot_to_extend_break(level, search, frame):
        return move_for(pot)
    best = best_stroke(level, search, frame)
    choice = better_choice(level, search, frame, best)
    return Move(choice=choice, words=CHOICE_WORDS[choice]) if choice else move_for(best)


def better_choice(level: Level, search: Search, frame: Frame, best: PricedStroke) -> str | None:
    """After a foul, "replace" or "play_again" if that beats playing `best`; otherwise None."""
    offered = [choice for choice in ("replace", "play_again") if choice in frame.choices]
    if not offered:
        return None
    if not level.plays_safe:
        stuck = (best.foul > 0.2 or frame.snookered) and not (best.pot and frame.free_ball)
        return offered[0] if stuck else None
    if _is_plainly_on(search, frame, best):
        return None
    other = search.for_the_opponent()
    wins = {c: 1 - best_stroke(level, other, frame.decide(choice=c)).win for c in offered}
    choice = max(wins, key=wins.__getitem__)
    return choice if wins[choice] > best.win else None


def _pot_to_extend_break(level: Level, search: Search, frame: Frame) -> PricedStroke | None:
    """The pot with which to go on with a break once the frame is won; None until then."""
    state = state_of(frame)
    leads = frame_count.trailer(state) != frame.striker
    safe = leads and (frame.snookers_needed >= _FRAME_SAFE or frame_count.beyond_help(state))
    if not (safe and frame.current_break) or frame.rules == "sinuca":
        return None
    return pot_for_the_break(level, search, frame)


def pot_for_the_break(level: Level, search: Search, frame: Frame) -> PricedStroke | None:
    """The best pot as if the player trailed, since far in front the next ball hardly matters."""
    scores = 0, int(_BEHIND * frame.points_remaining)
    behind = Frame.start(frame.rules, position=frame.position, on=frame.on, scores=scores)
    return best_pot(level._replace(wary=False), search.with_budget(level.for_a_break), behind)


def pot_in_order(search: Search, frame: Frame, red: str) -> PricedStroke | None:
    """The best stroke to pot this red and get on a colour, or to pot a colour and get on it."""
    scene = as_scene(frame)
    balls, then = ([red], None) if frame.on == "red" else (scene.balls_on, red)
    pots = [Potting(pot) for pot in likely_pots(scene, search.unbiased[0], balls, search.budget)]
    found = search.run(options.pot_contests(search, pots, in_hand=False), PotAndThen(then))
    return found[0] if found else None


def _why_hopeless(frame: Frame) -> str | None:
    state = state_of(frame)
    if frame_count.trailer(state) == frame.striker and frame_count.beyond_help(state):
        return "the black is not enough"
    if frame_count.snookers_for_the_striker(state) >= _CONCEDE_AT:
        return "too many snookers are needed"
    return None
