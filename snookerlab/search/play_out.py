"""Playing out a line of pots, with each stroke chosen afresh from where the balls stop.

A few frames stand for all that could follow each pot. They are drawn evenly from the attempts that
made it, in order of how well they leave the player, so that little is left to luck.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats
from snookerlab.common.workers import ONE_THREAD, Workers
from snookerlab.model.names import kind_of
from snookerlab.model.shot import Shot
from snookerlab.physics.batch import play_strokes
from snookerlab.physics.packing import Records
from snookerlab.players.attempts import deliveries, strokes_from
from snookerlab.players.player import Player, unbiased
from snookerlab.players.samples import error_samples
from snookerlab.rules.frame import Frame
from snookerlab.search import narrowing
from snookerlab.search.likely_pots import pot_chances
from snookerlab.search.look_ahead import next_after
from snookerlab.search.position_play import QUICK, PositionPlay
from snookerlab.search.pot_search import PotStroke
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene

_FRAMES = 24
_ATTEMPTS = 128  # from each
_POTS, _RIVAL = 2, 0.6  # how many are searched, and the share of the likeliest's chance they need
_ROUNDS, _REFINING = ((4, 12), (16, 2)), ((16, 3), (48, 1))


class _Tried(NamedTuple):
    """A stroke's chance, the attempts that made the pot, and how well each is on the next."""

    frame: Frame
    pot: Pot
    chance: float
    strokes: Records
    on_next: Floats


def chances_played_out(
    frame: Frame, steps: Sequence[PotStroke], player: Player, seed: int, workers: Workers
) -> tuple[float, ...]:
    """The chance of getting as far as potting each step. Any red will do for a red."""
    kinds: list[str | None] = [*(kind_of(step.ball) for step in steps), None]
    first = steps[0]
    tried = [_tried(frame, first._intent, first.shot, kinds[1], player, 8 * _ATTEMPTS, seed)]
    chances = [first.pot]
    for depth in range(1, len(steps)):
        jobs = [
            (each, kinds[depth], kinds[depth + 1], player, seed + depth * _FRAMES + index)
            for index, each in enumerate(_frames_after(tried))
        ]
        tried = [each for each in workers.map(_afresh, jobs, len(jobs)) if each]
        chances.append(chances[-1] * sum(each.chance for each in tried) / _FRAMES)
    return tuple(chances)


def after_pot(frame: Frame, pot: Pot, shot: Shot) -> Frame:
    nominated, penalty = pot.call
    return frame.play(shot, nominated=nominated, penalty=penalty and penalty._asdict())


def _frames_after(tried: list[_Tried]) -> list[Frame]:
    made = [(each, stroke) for each in tried for stroke in each.strokes]
    if not made:
        return []
    order = np.argsort(np.concatenate([each.on_next for each in tried]), kind="stable")
    drawn = (made[i] for i in order[((np.arange(_FRAMES) + 0.5) * len(made) / _FRAMES).astype(int)])
    return [after_pot(each.frame, each.pot, narrowing.shot_of(stroke)) for each, stroke in drawn]


def _afresh(frame: Frame, kind: str, then: str | None, player: Player, seed: int) -> _Tried | None:
    """The best stroke at a ball of this kind that a short search finds, if there is one."""
    if frame.over or not frame.current_break:
        return None
    scene, in_mind = as_scene(frame), unbiased(player)
    may_pot = scene.position if frame.penalty_shot else scene.balls_on
    likely = pot_chances(scene, in_mind, [ball for ball in may_pot if kind_of(ball) == kind])
    least, found = _RIVAL * max(likely.values(), default=0), []
    for pot in [pot for pot in likely if likely[pot] >= least and pot.is_open][:_POTS]:
        play = _playing_for(frame, pot, then, in_mind)
        strokes = play.candidates(np.array([scene.position["white"]]), QUICK.grid)[0]
        strokes, _ = narrowing.best_few(play.score, strokes, _ROUNDS, seed, ONE_THREAD)
        near = play.nearby(strokes).reshape(-1)
        strokes, scores = narrowing.best_few(play.score, near, _REFINING, seed, ONE_THREAD)
        found.append((scores[0], pot, narrowing.shot_of(strokes[0])))
    if not found:
        return None
    _, pot, shot = max(found, key=lambda each: each[0])
    return _tried(frame, pot, shot, then, player, _ATTEMPTS, seed)


def _playing_for(frame: Frame, pot: Pot, then: str | None, player: Player) -> PositionPlay:
    try:
        following = next_after(as_scene(frame), pot.ball, then) if then else None
    except SnookerError:  # it has gone down by accident, or is to be called as a penalty shot
        following = None
    return PositionPlay(pot, player, following and following.look_ahead(pot.position, player))


def _tried(
    frame: Frame, pot: Pot, shot: Shot, then: str | None, player: Player, count: int, seed: int
) -> _Tried:
    meant = strokes_from(pot.position, **asdict(shot))
    strokes = deliveries(pot.position, player, meant, error_samples(count, seed + 1))
    played = play_strokes(pot.position, strokes, ONE_THREAD, pot.question)
    made = pot.made(played)
    on_next = _playing_for(frame, pot, then, player).on_next(played, made.astype(float))
    return _Tried(frame, pot, float(made.mean()), strokes[made], on_next[made])
