"""What a stroke leaves the opponent: a foul, a pot or a snooker, and so a chance of the frame."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, distance
from snookerlab.common.workers import ONE_THREAD, Workers
from snookerlab.model.names import kind_of
from snookerlab.model.position import Position, has_a_pack
from snookerlab.physics.batch import play_strokes
from snookerlab.physics.packing import Played, Records
from snookerlab.players.attempts import play_attempts
from snookerlab.players.player import Player, as_player, unbiased
from snookerlab.rules import sightlines
from snookerlab.rules.assess import Fault, Verdict
from snookerlab.rules.entries import Call
from snookerlab.rules.frame import Frame, state_of
from snookerlab.rules.state import State
from snookerlab.rules.stroke_facts import judge_played
from snookerlab.rules.umpire import counts_as_struck, touching_balls
from snookerlab.search import narrowing
from snookerlab.search.look_ahead import LookAhead, reply_to
from snookerlab.search.value import Value
from snookerlab.shots.scene import Scene, as_scene, frame_for

_RACKS = 8
_DELIBERATE_FOUL = 10  # times the stake, which rules such a stroke out


class Leave(NamedTuple):
    foul: Any
    leaves: Any
    snooker: Any
    distance: Any
    in_baulk: Any
    win: Any


@dataclass(frozen=True)
class SafetyPlay:
    """A player about to strike one of `balls`, and the opponent who will then look for a pot."""

    position: Position
    state: State
    balls: tuple[str, ...]
    call: Call
    player: Player
    opponent: Player

    @cached_property
    def value(self) -> Value:
        return Value(self.position, self.state, (self.player, self.opponent))

    @cached_property
    def reply(self) -> LookAhead:
        return reply_to(Scene(self.position), self.opponent)

    @cached_property
    def touching(self) -> str | None:
        """The ball on from which the white is played away, which counts as striking it (W7)."""
        touching = touching_balls(self.state, self.position)
        return next(
            (ball for ball in touching if counts_as_struck(self.state, self.call, ball)), None
        )

    @cached_property
    def racks(self) -> list[Position]:
        """A player cannot see a pack's gaps, so a stroke at one is tried on several racks."""
        if not has_a_pack(self.position):
            return [self.position]
        reds, table = self.state.reds, self.position.table
        return [Position.rack(reds, table=table, seed=seed) for seed in range(_RACKS)]

    @cached_property
    def in_mind(self) -> SafetyPlay:
        """As the player sees it, knowing nothing of their own bias."""
        player = unbiased(self.player)
        return self if player == self.player else replace(self, player=player)

    def at(self, ball: str) -> SafetyPlay:
        """Played at one of its balls. A colour has to be nominated, and then no other will do."""
        if kind_of(ball) != self.state.on:
            return replace(self, balls=(ball,), call=Call(kind_of(ball)))
        return replace(self, call=Call(self.state.on)) if self.state.free_ball else self

    def _attempts(
        self, strokes: Records, errors: Floats, workers: Workers
    ) -> tuple[Played, Verdict, Floats]:
        """Along a last axis: each attempt, its ruling, and the chance of the frame after it."""
        whites, meant = narrowing.places_of(strokes), narrowing.stroke_fields(strokes)
        shares = np.array_split(errors, min(len(self.racks), errors.shape[1]), axis=1)
        parts = [
            play_attempts(rack, self.player, share, workers, white=whites, **meant)
            for rack, share in zip(self.racks, shares, strict=False)
        ]
        played = Played(*(np.concatenate(each, strokes.ndim) for each in zip(*parts, strict=True)))
        facts, verdict = judge_played(
            self.state, self.position, played, self.call, white=whites[..., None, :]
        )
        return played, verdict, self.value.after(played, self.call, facts, verdict)

    def outcomes(
        self, strokes: Records, errors: Floats, workers: Workers
    ) -> tuple[Played, Verdict, Leave]:
        """For each attempt, along a last axis."""
        played, verdict, win = self._attempts(strokes, errors, workers)
        table, fair, final = self.position.table, verdict.fault == Fault.NONE, played.final
        snooker, hidden = np.zeros(fair.shape, bool), fair & (verdict.points == 0)
        on, balls = self.reply.weights[1:] > 0, final[hidden]
        snooker[hidden] = sightlines.snookered(
            balls[:, 0], balls[:, 1:][:, on], balls[:, 1:][:, ~on], table.ball_radius
        )
        apart = np.fmin.reduce(distance(final[..., :1, :], final[..., 1:, :][..., on, :]), axis=-1)
        leaves, in_baulk = (
            self.reply.coming_in(final)["chance"],
            final[..., 0, 1] < table.baulk_line,
        )
        return played, verdict, Leave(~fair, leaves, snooker, np.nan_to_num(apart), in_baulk, win)

    def leave(self, strokes: Records, errors: Floats, workers: Workers = ONE_THREAD) -> Leave:
        figures = (figure.mean(axis=-1) for figure in self.outcomes(strokes, errors, workers)[2])
        return Leave(*(figure if figure.ndim else float(figure) for figure in figures))

    def merit(self, strokes: Records, errors: Floats) -> tuple[Floats, Floats]:
        """As the player sees them: the chance of a hit, and the edge over the usual safety.

        That is a share of the stake. A fluke is nothing to play for, so it counts as a safety,
        and a stroke that mostly pots is no safety at all.
        """
        _, verdict, win = self.in_mind._attempts(strokes, errors, ONE_THREAD)
        now = self.in_mind.value.now
        edge = (win - now.safe) / now.stake
        edge = np.where(verdict.points > 0, np.minimum(edge, 0), edge)
        pots = (verdict.points > 0).mean(axis=-1) > 0.5
        return verdict.made_contact.mean(axis=-1), edge.mean(axis=-1) - pots

    def score(self, strokes: Records, errors: Floats) -> Floats:
        edge = self.merit(strokes, errors)[1] - 0.5 * narrowing.complexity(strokes)
        return edge - _DELIBERATE_FOUL * ~self.fair_as_meant(strokes)

    def fair_as_meant(self, strokes: Records) -> Any:
        """Whether each is fair without error. A foul may pay, but the rules ask for an attempt."""
        played = play_strokes(self.position, strokes, ONE_THREAD)
        whites = narrowing.places_of(strokes)
        _, verdict = judge_played(self.state, self.position, played, self.call, white=whites)
        return verdict.fault == Fault.NONE


def safety_play(
    where: Position | Frame,
    ball: str | None,
    player: Player | str | None,
    opponent: Player | str | None,
) -> SafetyPlay:
    frame, player = frame_for(where, ball), as_player(player)
    scene, state = as_scene(frame), state_of(frame)
    balls = scene.to_be_struck(ball)
    touching = [each for each in touching_balls(state, scene.position) if each in balls]
    if touching and state.on not in list(
        map(kind_of, touching)
    ):  # nominating it makes the contact sure
        balls = touching[:1]
    named = len(balls) == 1 and (state.on_a_colour or state.free_ball)
    call = Call(kind_of(balls[0]) if named else None)
    rival = player if opponent is None else as_player(opponent)
    return SafetyPlay(scene.position, state, tuple(balls), call, player, rival)
