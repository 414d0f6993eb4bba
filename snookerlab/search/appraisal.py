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
from snookerlab.rules.umpire import counts_as_struck, touching_balls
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
    chance: float  # of scoring with a pot; otherwise of a fair stroke that leaves none
    flukes: float  # the part of a pot's chance in which it scores, but not as it was meant to
    foul: float
    in_off: float
    leaves: float  # the opponent's best pot, when the stroke does not score
    snooker: float
    win: float
    win_if_scored: float
    win_if_not: float
    error: float  # the standard error of `win`
    fair_as_meant: bool  # when it is played without error
    to_nothing: bool = False
    last_resort: bool = False  # no fair stroke was found

    @property
    def pocket(self) -> str | None:
        return self.pot.pocket if self.pot else None

    @property
    def result(self) -> Result:
        return simulate(position_of(self.frame), self.shot)

    @property
    def played_away(self) -> bool:
        """Whether its ball is touching the white, so that playing away counts as striking it."""
        state = state_of(self.frame)
        touching = self.ball in touching_balls(state, self.frame.position)
        return touching and counts_as_struck(state, self.call, self.ball)

    @property
    def kind(self) -> str:
        if self.pot:
            return self.pot.kind
        if self.played_away:
            return "safety"
        result = self.result
        round_a_ball = is_a_swerve(self.shot) and self.frame.snookered
        escapes = round_a_ball or bool(cushions_taken(result, before=True))
        if not self.fair_as_meant:  # its path says nothing of what it was for
            escapes = self.frame.snookered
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
    chance = scored if pot else ~leave.foul * np.where(scored, 1, 1 - leave.leaves)
    return Appraisal(
        frame,
        shot,
        ball,
        pot,
        call,
        chance=float(chance.mean()),
        flukes=float((scored & ~pot.dropped(played)).mean()) if pot else 0.0,
        foul=float(leave.foul.mean()),
        in_off=float((played.pocket[..., 0] >= 0).mean()),
        leaves=_mean(leave.leaves[~scored]),
        snooker=float(leave.snooker.mean()),
        win=float(leave.win.mean().clip(0, 1)),
        win_if_scored=_mean(leave.win[scored]),
        win_if_not=_mean(leave.win[~scored]),
        error=float(leave.win.std() / attempts**0.5),
        fair_as_meant=bool(play.fair_as_meant(stroke.reshape(1))[0]),
    )


def _mean(figures: Floats) -> float:
    return float(figures.mean()) if figures.size else np.nan


def move_for(stroke: Appraisal) -> Move:
    result, (nominated, penalty) = stroke.result, stroke.call
    how, route = stroke_words(result), cushions_taken(result, before=True)
    ball = ball_words(result.position, stroke.ball)
    if stroke.pot:
        aim = f"shot to nothing, {stroke.pot.words}" if stroke.to_nothing else stroke.pot.words
        aim = f"penalty shot, {aim}" if penalty else aim
    elif stroke.played_away:
        aim = f"touching ball: play away from {ball}"
        how = f"Aim at {aiming_point(result)[1]}. {stroke_words(result, away=True)}"
    elif stroke.last_resort:
        aim = f"no way to {ball} was found, so a foul is all but certain"
        how = f"Play towards it, hard enough to reach it: {strike_words(stroke.shot)}."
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
        safety=stroke.pot is None,
    )
