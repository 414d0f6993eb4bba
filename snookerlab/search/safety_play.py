"""What a stroke leaves the opponent: a foul, a pot or a snooker."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, distance
from snookerlab.common.workers import ONE_THREAD, Workers
from snookerlab.model.names import kind_of
from snookerlab.model.position import TOUCHING, Position, has_a_pack
from snookerlab.physics.packing import Played, Records, ball_order
from snookerlab.players.attempts import attempts
from snookerlab.players.player import Player, as_player
from snookerlab.rules import sightlines
from snookerlab.rules.assess import Fault, Verdict
from snookerlab.rules.entries import Call
from snookerlab.rules.frame import Frame, state_of
from snookerlab.rules.rule_sets import WPBSA
from snookerlab.rules.state import State
from snookerlab.rules.stroke_facts import judge_played
from snookerlab.search import narrowing
from snookerlab.search.look_ahead import LookAhead
from snookerlab.shots.scene import as_scene, frame_for

# Assumed rates of exchange with the chance of the opponent's next pot.
FOUL_COSTS, SNOOKER_GAINS = 0.8, 0.2
DISTANCE_GAINS = 0.1  # for each metre to the nearest ball on, from which their safety is harder
_RACKS = 8


class Leave(NamedTuple):
    foul: Any
    leaves: Any
    snooker: Any
    distance: Any
    in_baulk: Any

    def cost(self: Any) -> Any:
        """Lower is better. It reads anything that has these figures."""
        gains = SNOOKER_GAINS * self.snooker + DISTANCE_GAINS * self.distance
        return self.leaves + FOUL_COSTS * self.foul - gains


@dataclass(frozen=True)
class SafetyPlay:
    """A player about to strike one of `balls`, and the opponent who will then look for a pot."""

    position: Position
    state: State
    balls: tuple[str, ...]
    call: Call
    player: Player
    reply: LookAhead
    snooker_bonus: float = 0.0  # what a snooker is worth besides, to a player who needs one

    @cached_property
    def touching(self) -> bool:
        """Whether playing away would count as striking a ball on (W7)."""
        reach = 2 * self.position.table.ball_radius + TOUCHING
        near = any(math.dist(self.position["white"], self.position[b]) < reach for b in self.balls)
        return near and self.state.book == WPBSA

    @cached_property
    def racks(self) -> list[Position]:
        """A player cannot see a pack's gaps, so a stroke at one is tried on several racks."""
        if not has_a_pack(self.position):
            return [self.position]
        reds, table = self.state.reds, self.position.table
        return [Position.rack(reds, table=table, seed=seed) for seed in range(_RACKS)]

    def judged(self, played: Played, white: Floats) -> Verdict:
        return judge_played(self.state, self.position, played, self.call, white=white)[1]

    def outcomes(self, strokes: Records, errors: Floats, workers: Workers) -> tuple[Verdict, Leave]:
        """For each attempt, along a last axis."""
        whites, meant = narrowing.places_of(strokes), narrowing.stroke_fields(strokes)
        shares = np.array_split(errors, min(len(self.racks), errors.shape[1]), axis=1)
        parts = [
            attempts(rack, self.player, share, workers, white=whites, **meant)
            for rack, share in zip(self.racks, shares, strict=False)
        ]
        played = Played(*(np.concatenate(each, strokes.ndim) for each in zip(*parts, strict=True)))
        return self.left_by(played, whites[..., None, :])

    def left_by(self, played: Played, white: Floats) -> tuple[Verdict, Leave]:
        """After an in-off the opponent may use the D."""
        table, verdict = self.position.table, self.judged(played, white)
        fair, final = verdict.fault == Fault.NONE, played.final
        leaves, in_off = self.reply.after(final)["chance"].copy(), played.pocket[..., 0] >= 0
        in_hand = final[in_off]
        for across in (-0.8, -0.3, 0.3, 0.8) if len(in_hand) else ():
            in_hand[:, 0] = np.add(table.spots["brown"], (across * table.d_radius, 0))
            leaves[in_off] = np.maximum(leaves[in_off], self.reply.after(in_hand)["chance"])
        snooker, hidden = np.zeros(fair.shape, bool), fair & (verdict.points == 0)
        on, balls = self.reply.weights[1:] > 0, final[hidden]
        snooker[hidden] = sightlines.snookered(
            balls[:, 0], balls[:, 1:][:, on], balls[:, 1:][:, ~on], table.ball_radius
        )
        apart = np.fmin.reduce(distance(final[..., :1, :], final[..., 1:, :][..., on, :]), axis=-1)
        in_baulk = final[..., 0, 1] < table.baulk_line
        return verdict, Leave(~fair, leaves, snooker, np.nan_to_num(apart), in_baulk)

    def leave(self, strokes: Records, errors: Floats, workers: Workers = ONE_THREAD) -> Leave:
        figures = (figure.mean(axis=-1) for figure in self.outcomes(strokes, errors, workers)[1])
        return Leave(*(figure if figure.ndim else float(figure) for figure in figures))

    def score(self, strokes: Records, errors: Floats) -> Floats:
        leave = self.leave(strokes, errors)
        return (
            self.snooker_bonus * leave.snooker - leave.cost() - 0.1 * narrowing.complexity(strokes)
        )


def safety_play(
    where: Position | Frame,
    ball: str | None,
    player: Player | str | None,
    opponent: Player | str | None,
) -> SafetyPlay:
    frame, player = frame_for(where, ball), as_player(player)
    scene, state = as_scene(frame), state_of(frame)
    balls = scene.to_be_struck(ball)
    named = len(balls) == 1 and (state.on_a_colour or state.free_ball)
    theirs = [name for name in ball_order(scene.position) if kind_of(name) == state.lowest]
    reply = LookAhead.on(
        scene.position, player if opponent is None else as_player(opponent), theirs
    )
    return SafetyPlay(
        scene.position,
        state,
        tuple(balls),
        Call(kind_of(balls[0]) if named else None),
        player,
        reply,
    )
