"""One stroke of any kind in a frame, played many times and priced by the chance of the frame."""

from __future__ import annotations

from dataclasses import asdict, replace
from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital, counted
from snookerlab.common.workers import Workers
from snookerlab.model.ball_words import ball_words
from snookerlab.model.names import kind_of
from snookerlab.model.shot import Shot
from snookerlab.physics.result import Result, simulate
from snookerlab.players.attempts import strokes_from
from snookerlab.players.samples import error_samples
from snookerlab.rules.entries import Call
from snookerlab.rules.frame import Frame, position_of, state_of
from snookerlab.search.safety_play import safety_play
from snookerlab.search.value import Players
from snookerlab.shots.move import Move
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene
from snookerlab.shots.stroke_words import (
    aiming_point,
    cushions_taken,
    is_a_swerve,
    strike_words,
    stroke_words,
)


class Appraisal(NamedTuple):
    """A stroke from `frame`, whose white is set down."""

    frame: Frame
    shot: Shot
    ball: str
    pot: Pot | None
    call: Call
    chance: float  # of the pot; otherwise of a fair stroke that leaves none
    foul: float
    leaves: float  # the opponent's best pot, when the stroke does not score
    snooker: float
    win: float
    win_if_scored: float
    win_if_not: float
    error: float  # the standard error of `win`
    to_nothing: bool = False

    @property
    def pocket(self) -> str | None:
        return self.pot.pocket if self.pot else None

    @property
    def result(self) -> Result:
        return simulate(position_of(self.frame), self.shot)

    @property
    def kind(self) -> str:
        if self.pot:
            return self.pot.kind
        result = self.result
        round_a_ball = is_a_swerve(self.shot) and self.frame.snookered
        escapes = result.contact and (round_a_ball or cushions_taken(result, before=True))
        return "escape" if escapes else "safety"


def appraise(
    frame: Frame,
    players: Players,
    shot: Shot,
    target: Pot | str,
    workers: Workers,
    *,
    call: Call | None = None,
    attempts: int = 128,
    seed: int = 1,
) -> Appraisal:
    """`target` is the pot that is meant, or else the ball to be struck."""
    pot, ball = (target, target.ball) if isinstance(target, Pot) else (None, target)
    if call is None:
        struck = pot.struck if pot else ball
        really_on = (
            kind_of(struck) == state_of(frame).on
        )  # it needs no naming, even with a free ball
        call = Call() if really_on else as_scene(frame).call_for(struck, pot.pocket if pot else "")
    play = replace(safety_play(frame, None, *players), call=call)
    stroke = strokes_from(play.position, **asdict(shot))
    played, verdict, leave = play.outcomes(stroke, error_samples(attempts, seed), workers)
    scored = verdict.points > 0
    chance = (
        scored & pot.dropped(played) if pot else ~leave.foul * np.where(scored, 1, 1 - leave.leaves)
    )
    return Appraisal(
        frame,
        shot,
        ball,
        pot,
        call,
        chance=float(chance.mean()),
        foul=float(leave.foul.mean()),
        leaves=_mean(leave.leaves[~scored]),
        snooker=float(leave.snooker.mean()),
        win=float(leave.win.mean().clip(0, 1)),
        win_if_scored=_mean(leave.win[scored]),
        win_if_not=_mean(leave.win[~scored]),
        error=float(leave.win.std() / attempts**0.5),
    )


def _mean(figures: Floats) -> float:
    return float(figures.mean()) if figures.size else np.nan


def move_for(stroke: Appraisal) -> Move:
    result, (nominated, penalty) = stroke.result, stroke.call
    how, route = stroke_words(result), cushions_taken(result, before=True)
    ball = ball_words(result.position, stroke.ball)
    if stroke.pot:
        way = "penalty shot, " * bool(penalty) + "shot to nothing, " * stroke.to_nothing
        aim = way + stroke.pot.words
    elif route and result.contact:
        aim = f"escape to {ball}, off {counted(len(route), 'cushion')}"
        how = f"Aim at {aiming_point(result)[1]}. {capital(strike_words(stroke.shot))}."
    else:
        aim = f"{'escape to' if stroke.kind == 'escape' else 'safety off'} {ball}"
    free = ", as the free ball" if stroke.frame.free_ball and nominated else ""
    return Move(
        stroke.shot,
        nominated,
        penalty and penalty._asdict(),
        result.position["white"] if stroke.frame.in_hand else None,
        pocket=stroke.pocket,
        words=f"{capital(aim)}{free}. {how}",
    )
