"""Advice on what to play: pots, safeties and choices, ranked by the chance of winning."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from snookerlab.analysis.asking import search_for
from snookerlab.analysis.frames.moves import (
    CHOICE_WORDS,
    move_for,
)
from snookerlab.analysis.frames.own_stroke import fault_words, readings_of
from snookerlab.analysis.frames.suggestion import Suggestion
from snookerlab.analysis.frames.win_chance import matchup_words, standing_words
from snookerlab.analysis.ranking import BestFirst
from snookerlab.common.errors import SnookerError
from snookerlab.common.progress import progress, silently
from snookerlab.common.text import capital, counted, percent
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.players.player import Player
from snookerlab.rules import frame_count
from snookerlab.rules.entries import Stroke
from snookerlab.rules.frame import Frame, snapshots_of, state_of
from snookerlab.search import options
from snookerlab.search.budgets import ADVICE, ADVICE_WHEN_IN, BESIDE_A_POT, THOROUGH
from snookerlab.search.look_ahead import LookAhead
from snookerlab.search.pipeline import Search
from snookerlab.search.pricing import PricedStroke
from snookerlab.search.second_stroke import with_the_next_stroke
from snookerlab.shots.move import Move, after_move, as_move
from snookerlab.shots.routes import look_alike
from snookerlab.shots.scene import as_scene, frame_for
from snookerlab.shots.stroke_words import chance_words

# Two strokes are too close to call if their winning chances differ by less than this share of the
# gap between having an easy pot and leaving the opponent one. The figure is assumed.
_LEAST_EDGE = 0.03
_A_POINT = 0.015  # chances that differ by less are shown as no more than a point or two apart
_SAFETIES = 2  # how many safeties are offered
_EASY = 0.85  # the chance of an easy pot
_ALL_BUT_LOST = 0.005  # with a smaller chance than this, the frame is not worth playing on in
_IN_DOUBT = 0.05  # with a smaller one than this, the advice says whether to play on
_SAME_PLACE = 0.07  # balls finish alike if they are within this share of the table's length


@dataclass(frozen=True, eq=False, repr=False)
class Advice(BestFirst[Suggestion]):
    """Suggestions by the chance of the frame, best first, to index, slice or loop over.

    Attributes
    ----------
    frame : Frame
        The frame as it stands.
    player : Player
        The striker.
    opponent : Player
        Who they are playing.

    Examples
    --------
    >>> advice = sl.advise(sl.set_up("straight black"), player="pro")
    >>> advice[0].win > advice[-1].win, advice.too_close
    (True, False)
    """

    frame: Frame
    player: Player
    opponent: Player
    _search: Search

    @property
    def _rival(self) -> Suggestion | None:
        """The best suggestion of another kind than the top one, as a safety is to a pot."""
        return next((other for other in self if other.name != self[0].name), None)

    @property
    def too_close(self) -> bool:
        """Whether the top suggestion and the best of another kind are too close to tell apart."""
        best, rival = self[0], self._rival
        if rival is None or best._stroke is None or rival._stroke is None:
            return False
        # A point between the two says nothing in an open frame, but is a lot at 2% against 1%.
        least = min(_A_POINT, min(best.win, 1 - rival.win) / 10)
        alike = percent(best.win) == percent(rival.win) or best.win - rival.win < least
        return alike or self._as_good(rival)

    def _as_good(self, other: Suggestion) -> bool:
        best = self[0]
        if best._stroke is None or other._stroke is None:
            return False
        error = 2 * math.hypot(best._stroke.win_error, other._stroke.win_error)
        stake = options.value_for(self._search, as_scene(self.frame)).now.stake
        return best.win - other.win < max(error, _LEAST_EDGE * stake)

    def compare(self, shot: Shot | Move) -> Suggestion:
        """Judge somebody's own stroke beside the best one.

        Parameters
        ----------
        shot : Shot or Move
            The stroke as they meant to play it. A `Move` can also name a colour, place a white in
            hand, and say whether it was meant as a pot or a safety; otherwise that is guessed.

        Returns
        -------
        Suggestion
            With the chances of that very stroke, under the same player's errors. Its words say
            what it costs and why, and its page draws the best stroke beside it.

        Raises
        ------
        SnookerError
            If it is not a stroke, or the rules do not allow what it declares.

        Examples
        --------
        >>> advice = sl.advise(sl.set_up("straight black"), player="pro")
        >>> advice.compare(sl.Shot(aim=270, speed=0.3)).win < advice[0].win
        True
        """
        move, search = as_move(shot), self._search
        if move.shot is None:
            raise SnookerError("Give a stroke to compare. The choices are among the suggestions.")
        entry = snapshots_of(after_move(self.frame, move))[-1].entry
        assert isinstance(entry, Stroke)
        truly_aimed = max(readings_of(search, self.frame, entry)[1], key=lambda each: each.win)
        stroke = with_the_next_stroke(search, search.price(truly_aimed.intent, move.shot))
        own = Suggestion(self.frame, move_for(stroke), stroke.win, stroke, self[0])
        return replace(own, _verdict=self._judged(own, replace(own, win=truly_aimed.win)))

    def _judged(self, own: Suggestion, truly_aimed: Suggestion) -> tuple[str, ...]:
        best = self[0]
        frames = f"wins the frame {percent(own.win)} of the time, against {percent(best.win)}"
        if self._as_good(own):
            return f"Nothing is wrong with it: it {frames}.", own.why
        assert own._stroke
        if own._stroke.pot and truly_aimed.win - own.win > (best.win - own.win) / 2:
            fault = f"The fault is the aim: aimed truly, it would win {percent(truly_aimed.win)}."
        elif best._stroke and best.move.shot:
            fault = fault_words(own._stroke, best._stroke)
        else:
            fault = "There was no need to play at all."
        return (
            f"This stroke {frames} for the best.",
            fault,
            f"The best one is {best.name}. {best.why}",
        )

    @property
    def _verdict(self) -> str:
        best, rival = self[0], self._rival
        if rival is None:
            return f"{capital(best.name)} wins the frame {percent(best.win)} of the time."
        if best.win < _ALL_BUT_LOST:
            return f"The frame is all but lost. The best hope is {best.name}: {percent(best.win)}."
        if self.too_close:
            # The chances of the frame say little here, so lead with what each leaves.
            left = "; ".join(map(_leaves_words, (best, rival)))
            return (
                f"Too close to call: {left}. The frame is {percent(best.win, 'about ')} either way."
            )
        return (
            f"{capital(best.name)} is best: it wins the frame {percent(best.win)} of the time, "
            f"against {percent(rival.win)} for {rival.name}."
        )

    @property
    def _playing_on(self) -> str:
        win = self[0].win
        if win < _ALL_BUT_LOST:
            return "It is not worth playing on, but for practice."
        if win < _IN_DOUBT or frame_count.snookers_for_the_striker(state_of(self.frame)):
            return f"It is worth playing on: you win about one such frame in {max(1 / win, 2):.0f}."
        return ""

    @property
    def _assumed(self) -> str:
        frame, state = self.frame, state_of(self.frame)
        needed = frame_count.snookers_for_the_striker(state)
        needs = f" and needing {counted(needed, 'snooker')}" if needed else ""
        players = matchup_words(frame, (self.player, self.opponent))
        return f"For {players}, {standing_words(frame)}{needs}."

    def _sentences(self) -> Sequence[str]:
        best = self[0]
        why = best.why if best.move.shot else ""
        return self._verdict, self._playing_on, best.instructions, why, best.reason, self._assumed

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each suggestion, by rank from 1.

        Returns
        -------
        DataFrame
            kind, name, ball and pocket; win; the chance, what it leaves, and the chances of a
            snooker and a foul; win_if_scored and win_if_not; why; and words.
        """
        index = pd.RangeIndex(1, len(self) + 1, name="rank")
        return pd.DataFrame([suggestion._row() for suggestion in self], index)


def advise(
    frame: Frame | Position,
    *,
    player: Player | str | None = None,
    opponent: Player | str | None = None,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> Advice:
    """What to play, by the chance of winning the frame.

    It weighs pots, plants, doubles, shots to nothing, safeties and escapes, with the place for a
    white in hand, a free ball, a Sinuca penalty shot, and making the opponent play again.

    Parameters
    ----------
    frame : Frame or Position
        Under any of the rule sets. A bare position is played by WPBSA rules, with the scores level.
    player : Player or str, optional
        The striker: a Player or a preset's name, "club" by default.
    opponent : Player or str, optional
        The player's equal by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Advice
        Best first, with at least one stroke.

    Raises
    ------
    SnookerError
        If the frame is over, or has no position because a scorer entered a stroke.

    Examples
    --------
    >>> position = sl.set_up("straight pink").with_balls(black="spot")
    >>> frame = sl.Frame.start("wpbsa", position=position, scores=(40, 45))
    >>> sl.advise(frame, player="pro", opponent="club")[0].move.pocket
    'top_right'
    """
    frame = frame_for(frame, None)
    search = search_for(THOROUGH, player, opponent, seed, executor)
    passes = [choice for choice in ("play_again", "replace") if choice in frame.choices]
    with progress(1 + len(passes), "searches") as done:
        found = [Suggestion(frame, move_for(s), s.win, s) for s in _strokes(search, frame)]
        for choice in passes:
            done(1)
            theirs = _strokes(search.for_the_opponent(), frame.decide(choice=choice))
            answer = max(theirs, key=lambda stroke: stroke.win)
            move = Move(choice=choice, words=CHOICE_WORDS[choice])
            found.append(Suggestion(frame, move, 1 - answer.win, answer))
    if "claim" in frame.choices:
        found.append(Suggestion(frame, Move(choice="claim", words=CHOICE_WORDS["claim"]), 1, None))
    different: list[Suggestion] = []
    for suggestion in sorted(found, key=lambda s: -s.win):
        if not any(_are_the_same(suggestion, better) for better in different):
            different.append(suggestion)
    return Advice(tuple(different), frame, *search.players, search)


def fault_of(advice: Advice, suggestion: Suggestion) -> str:
    """Why one of the strokes suggested falls short of the best."""
    own, best = suggestion._stroke, advice[0]._stroke
    assert own and best
    return fault_words(own, best)


def _are_the_same(one: Suggestion, other: Suggestion) -> bool:
    """Whether a coach would call them one stroke, whatever each was searched for as."""
    a, b = one.result, other.result
    if a is None or b is None or a.first_hit != b.first_hit or a.potted != b.potted:
        return False
    near = _SAME_PLACE * a.position.table.length
    finish_alike = all(math.dist(a.final[ball], b.final[ball]) < near for ball in a.final)
    return finish_alike or look_alike(a, b) or one.move.words == other.move.words


def _leaves_words(suggestion: Suggestion) -> str:
    if not suggestion.move.shot:
        return f"{suggestion.name} is as good"
    left = chance_words(suggestion.leaves)
    if suggestion.move.safety:
        return f"{suggestion.name} leaves {left}"
    return f"{suggestion.name} is {percent(suggestion.chance)} to go in, and a miss leaves {left}"


def _strokes(search: Search, frame: Frame) -> list[PricedStroke]:
    scene = as_scene(frame)
    look_ahead = LookAhead.on(scene.position, search.unbiased[0], scene.balls_on)
    is_in = look_ahead.every_pot(scene.position).max() > options.RISKY
    with silently():
        found = options.pots(search.with_budget(ADVICE_WHEN_IN if is_in else ADVICE), scene)
        # Beside an easy pot that is worth having, a safety is only there for comparison.
        even = options.value_for(search, scene).now.safe
        easy = any(each.potted > _EASY and each.win > even for each in found)
        budget = BESIDE_A_POT if easy else search.budget
        found += options.safeties(search.with_budget(budget), scene, _SAFETIES)
        return [with_the_next_stroke(search, stroke) for stroke in found]
