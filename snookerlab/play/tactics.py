"""The computer's three levels: how far each looks, and how it picks among what it finds."""

from __future__ import annotations

from typing import NamedTuple

from snookerlab.analysis.frames.moves import CHOICE_WORDS, move_for
from snookerlab.rules import frame_count
from snookerlab.rules.frame import Frame, snapshots_of, state_of
from snookerlab.search import budgets, options
from snookerlab.search.objectives import the_pot
from snookerlab.search.pipeline import Search
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.move import Move
from snookerlab.shots.scene import as_scene

# A pot is played without searching for a safety if it beats a typical safety by this much. The unit
# is the gap in winning chance between having an easy pot and leaving the opponent one.
_CLEAR_EDGE = 0.15
# To end a long safety exchange, pots get this bonus (same unit) for each stroke after the fourth.
_GAIN_A_STROKE = 0.03
_LONG_EXCHANGE = 12  # strokes without a pot, after which the computer stops playing soft safeties
_FRAME_SAFE = 2  # the frame counts as won once the opponent needs this many snookers
_CONCEDE_AT = 4  # the hard computer concedes when it needs this many snookers


class Level(NamedTuple):
    player: str
    budget: budgets.Budget
    plays_safe: bool = True  # if False, it tries any pot and ranks pots by points alone
    concedes: bool = False


LEVELS = {
    "easy": Level("club", budgets.EASY, plays_safe=False),
    "normal": Level("league", budgets.NORMAL),
    "hard": Level("pro", budgets.HARD, concedes=True),
}


def best_pot(level: Level, search: Search, frame: Frame) -> PricedStroke | None:
    if level.plays_safe:
        pots = options.pots(search, as_scene(frame))
        return max(pots, key=lambda pot: pot.win, default=None)
    pots = options.pots(search, as_scene(frame), the_pot)
    return max(pots, key=lambda pot: pot.net_points, default=None)


def best_stroke(level: Level, search: Search, frame: Frame, *, waited: int = 0) -> PricedStroke:
    """The pot or safety that this level would play. `waited` counts strokes since the last pot."""
    scene = as_scene(frame)
    pot, now = best_pot(level, search, frame), options.value_for(search, scene).now
    if pot and not level.plays_safe and pot.foul < 0.3:
        return pot
    worth = pot.win + _GAIN_A_STROKE * now.stake * max(waited - 4, 0) if pot else -1
    # A player who needs snookers always searches the safeties, in case an easy snooker is on.
    needs_snookers = frame_count.snookers_for_the_striker(state_of(frame))
    if pot and worth > now.safe + _CLEAR_EDGE * now.stake and not needs_snookers:
        return pot
    if options.is_a_break_off(scene):
        search = search.with_budget(budgets.BREAK_OFF)
    elif needs_snookers and level.budget is budgets.HARD:
        search = search.with_budget(budgets.FOR_A_SNOOKER)
    safety = options.safeties(search, scene, slowest=1.5 if waited > _LONG_EXCHANGE else 0)[0]
    return pot if pot and worth > safety.win else safety


def chosen_move(level: Level, search: Search, frame: Frame) -> Move:
    if "claim" in frame.choices and not frame.current_break:
        return Move(choice="claim", words=CHOICE_WORDS["claim"])
    if level.concedes and not frame.current_break and (why := _why_hopeless(frame)):
        return Move(choice="concede", words=f"Concede: {why}.")
    if pot := _pot_to_extend_break(level, search, frame):
        return move_for(pot)
    best = best_stroke(level, search, frame, waited=_entries_since_a_pot(frame))
    choice = _better_choice(level, search, frame, best)
    return Move(choice=choice, words=CHOICE_WORDS[choice]) if choice else move_for(best)


def _better_choice(level: Level, search: Search, frame: Frame, best: PricedStroke) -> str | None:
    """After a foul, "replace" or "play_again" if that beats playing `best`; otherwise None."""
    offered = [choice for choice in ("replace", "play_again") if choice in frame.choices]
    if not offered:
        return None
    if not level.plays_safe:
        stuck = (best.foul > 0.2 or frame.snookered) and not (best.pot and frame.free_ball)
        return offered[0] if stuck else None
    now, other = options.value_for(search, as_scene(frame)).now, search.for_the_opponent()
    if best.win >= now.safe + 2 * _CLEAR_EDGE * now.stake:
        return None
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
    """The best pot as if the scores were level, since far in front the next ball hardly matters."""
    return best_pot(level, search, Frame.start(frame.rules, position=frame.position, on=frame.on))


def _why_hopeless(frame: Frame) -> str | None:
    state = state_of(frame)
    if frame_count.trailer(state) == frame.striker and frame_count.beyond_help(state):
        return "the black is not enough"
    if frame_count.snookers_for_the_striker(state) >= _CONCEDE_AT:
        return "too many snookers are needed"
    return None


def _entries_since_a_pot(frame: Frame) -> int:
    rulings = [snapshot.ruling for snapshot in reversed(snapshots_of(frame))]
    return next(n for n, ruling in enumerate(rulings) if ruling is None or ruling.points)
