"""Questions on which shot to play, from positions that arise in the computer's frames."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import numpy as np

from snookerlab.analysis.frames.advise import Advice, advise, fault_of
from snookerlab.analysis.frames.suggestion import Suggestion
from snookerlab.analysis.frames.win_chance import standing_words
from snookerlab.common.display import sentences_of
from snookerlab.common.progress import silently
from snookerlab.common.text import percent
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.table import Table
from snookerlab.play.computer import Computer
from snookerlab.play.self_play import self_play
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame, position_of
from snookerlab.search import options
from snookerlab.search.budgets import HARD, HARD_SAFETY
from snookerlab.search.look_ahead import LookAhead
from snookerlab.search.pipeline import Search
from snookerlab.shots.scene import as_scene
from snookerlab.training.quizzes.question import Answer, Question

_FRAMES, _FROM_EACH = 80, 2  # the most frames that are played, and questions taken from one
_APART = 5  # strokes between two questions from one frame, since neighbours are much alike
_OPEN = 0.15  # each side must have this chance of the frame
_TEMPTING = (0.15, 0.7)  # there is a choice to make if the best pot's chance is in this range
_CLEARLY_WORSE = 0.02  # a wrong answer must give up this much of the frame
_ANSWERS = 3


def _pot_or_safety(frame: Frame, player: Player) -> str | None:
    """Which is clearly better by a quick search, if there is a real choice between the two."""
    if frame.over or frame.in_hand or frame.on != "red" or "play_again" in frame.choices:
        return None
    scene, search = as_scene(frame), Search((player, player), HARD)
    best = LookAhead.on(scene.position, player, scene.balls_on).every_pot(scene.position).max()
    if not _TEMPTING[0] < best < _TEMPTING[1]:
        return None
    pot = max((each.win for each in options.pots(search, scene)), default=np.nan)
    safety = options.safeties(search.with_budget(HARD_SAFETY), scene)[0].win
    if not (_OPEN < pot < 1 - _OPEN and abs(pot - safety) > 1.5 * _CLEARLY_WORSE):
        return None
    return "pot" if pot > safety else "safety"


def _answer(advice: Advice, suggestion: Suggestion) -> Answer:
    assert suggestion.result
    best, wins = advice[0], f"It wins the frame {percent(suggestion.win)} of the time"
    reason = f"{wins}. {best.why}"
    if suggestion is not best:
        reason = f"{wins}, against {percent(best.win)}. {fault_of(advice, suggestion)}"
    text = sentences_of(suggestion)[0].removesuffix(".")
    return Answer(text, suggestion.result, best.win - suggestion.win, reason)


def _question(advice: Advice, rng: np.random.Generator) -> Question | None:
    """The best stroke and two clearly worse, of other kinds if there are any, shuffled."""
    different = {sentences_of(each)[0]: each for each in reversed(advice)}.values()
    worse = [each for each in different if advice[0].win - each.win >= _CLEARLY_WORSE]
    strokes = [advice[0], *sorted(worse, key=lambda each: -each.win)]
    names = [each.name for each in strokes]
    if len(set(names)) < 2:
        return None
    order = sorted(range(len(strokes)), key=lambda n: names[n] in names[:n])[:_ANSWERS]
    shuffled = rng.permutation(order).tolist()
    answers = tuple(_answer(advice, strokes[n]) for n in shuffled)
    prompt = f"You are {standing_words(advice.frame)}. What do you play?"
    return Question(prompt, position_of(advice.frame), answers, shuffled.index(0))


def choice_questions(
    player: Player, table: Table, seed: int, executor: AnyExecutor | None
) -> Iterator[Question]:
    """Neither the pot nor the safety is the answer much more than two times in three."""
    rng, asked = np.random.default_rng(seed), Counter[str]()
    computers = (Computer("normal", player=player),) * 2
    for number in range(_FRAMES):
        with silently():
            played = self_play(computers, reds=6, table=table, seed=_FRAMES * seed + number)
        taken = [-_APART]
        for entry, frame in enumerate(played.replay()):
            if len(taken) > _FROM_EACH or entry < taken[-1] + _APART:
                continue
            kind = _pot_or_safety(frame, player)
            if not kind or asked[kind] > asked.total() * 2 / 3 + 1:
                continue
            with silently():
                question = _question(advise(frame, player=player, executor=executor), rng)
            if question:
                taken.append(entry)
                asked[kind] += 1
                yield question
