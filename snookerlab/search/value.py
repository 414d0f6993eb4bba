"""What any stroke is worth in a frame, in points: pots, safeties and escapes on one scale.

The weights here are assumptions, set by how the computer plays with them.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, distance
from snookerlab.common.workers import Workers
from snookerlab.model.names import REDS, kind_of
from snookerlab.model.shot import Shot
from snookerlab.physics.packing import ball_order
from snookerlab.players.attempts import play_attempts
from snookerlab.players.player import Player
from snookerlab.players.samples import error_samples
from snookerlab.rules import frame_count
from snookerlab.rules.entries import Call
from snookerlab.rules.frame import Frame, state_of
from snookerlab.search.look_ahead import LookAhead, next_after, with_white_at
from snookerlab.search.safety_play import SNOOKER_GAINS, SafetyPlay, safety_play
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene, as_scene

_ERRORS = 128
# Beside the black, for its points and for the way back to the reds.
_COLOUR_WORTH = {"yellow": 0.74, "green": 0.76, "brown": 0.8, "blue": 0.9, "pink": 0.96}
_A_MISS_LEAVES = 0.4  # the opponent's usual chance of a pot
_FREEING_GAINS = 0.12  # for each red brought into the open, up to three in all


class Appraisal(NamedTuple):
    """A stroke from `frame`, whose white is set down. `pocket` is None unless it is to pot."""

    frame: Frame
    shot: Shot
    ball: str
    pocket: str | None
    call: Call
    chance: float  # of the pot; otherwise of a fair stroke that leaves none
    foul: float
    value: float


def stake(frame: Frame, player: Player) -> float:
    """The points that being in, with a sure pot, is taken to be worth."""
    usual_break = np.clip(0.6 / max(player.aim_sd, 1e-3), 2, 30)
    return float(min(usual_break, max(frame.points_remaining, 14)))


def needs_snookers(frame: Frame) -> bool:
    return frame.snookers_needed > 0 and frame_count.trailer(state_of(frame)) == frame.striker


def _open_reds(finals: Floats, slots: list[int], radius: float) -> Floats:
    reds = finals[..., slots, :]
    crowded = (distance(reds[..., None, :], reds[..., None, :, :]) < 3 * radius).sum(axis=-1)
    return np.minimum((crowded == 1).sum(axis=-1), 3)


@dataclass(frozen=True)
class Break:
    """Being on the next ball, and with `packed` reds, having more of them in the open."""

    look_ahead: LookAhead
    packed: list[int]
    radius: float

    def worth(self, finals: Floats) -> Floats:
        worth = self.look_ahead.worth(finals)
        if not self.packed:
            return worth
        return worth * (1 - _FREEING_GAINS * (3 - _open_reds(finals, self.packed, self.radius)))


@dataclass(frozen=True)
class Points:
    """What a pot earns: its points, the stake for being on, and that which a miss would give."""

    following: Break | None
    points: int
    stake: float

    def worth(self, finals: Floats) -> Floats:
        on = self.following.worth(finals) if self.following else np.ones(len(finals))
        return self.points + self.stake * (on + _A_MISS_LEAVES)


def break_after(scene: Scene, ball: str, player: Player) -> Break | None:
    """What to play for when potting `ball`. None if nothing follows it."""
    position, following = scene.position, next_after(scene, ball, None)
    if not following.balls:
        return None
    choice = len(following.balls) > 1
    weights = {name: _COLOUR_WORTH.get(name, 1.0) if choice else 1.0 for name in following.balls}
    look_ahead = LookAhead.on(position, player, weights, stays_down=following.stays_down)
    reds = [n for n, name in enumerate(ball_order(position)) if name in REDS and name != ball]
    radius, now = position.table.ball_radius, with_white_at(position, position["white"])
    packed = len(reds) >= 3 and _open_reds(now, reds, radius) < 3
    return Break(look_ahead, reds if packed else [], radius)


def safety_for(frame: Frame, player: Player) -> SafetyPlay:
    return replace(
        safety_play(frame, None, player, None), snooker_bonus=1.0 * needs_snookers(frame)
    )


def appraise(
    frame: Frame,
    player: Player,
    shot: Shot,
    ball: str,
    pocket: str | None,
    workers: Workers,
    call: Call | None = None,
) -> Appraisal:
    """The points to expect, less those given away, with the stake going to whoever gets in next."""
    scene, state = as_scene(frame), state_of(frame)
    if call is None:
        really_on = kind_of(ball) == state.on  # so it needs no naming, even with a free ball
        call = Call() if really_on else scene.call_for(ball, pocket or "")
    play = replace(safety_for(frame, player), call=call)
    played = play_attempts(
        scene.position, player, error_samples(_ERRORS, 1), workers, **asdict(shot)
    )
    verdict, leave = play.left_by(played, np.array(scene.position["white"]))
    scored, worth = verdict.points > 0, np.zeros(_ERRORS)
    if scored.any():
        following = break_after(scene, ball, player)
        worth[scored] = following.worth(played.final[scored]) if following else 1
    worth = np.where(
        scored, worth, (SNOOKER_GAINS + play.snooker_bonus) * leave.snooker - leave.leaves
    )
    value = (verdict.points - verdict.conceded + stake(frame, player) * worth).mean()
    chance = ~leave.foul * np.where(scored, 1, 1 - leave.leaves)
    if pocket:
        chance = scored & Pot(scene.position, ball, pocket).dropped(played)
    return Appraisal(
        frame,
        shot,
        ball,
        pocket,
        call,
        float(chance.mean()),
        float(leave.foul.mean()),
        float(value),
    )
