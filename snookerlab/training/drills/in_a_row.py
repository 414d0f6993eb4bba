"""Several pots in a set order, each stroke chosen from where the white really stops."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, distance
from snookerlab.common.workers import ONE_THREAD
from snookerlab.model.names import COLOURS, POCKETS
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.physics.packing import Records
from snookerlab.physics.result import simulate
from snookerlab.players.attempts import deliveries, play_attempts, strokes_from
from snookerlab.players.player import Player, unbiased
from snookerlab.players.samples import error_samples
from snookerlab.rules.spotting import respotted
from snookerlab.search import narrowing
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.search.position_play import Grid, PositionPlay
from snookerlab.shots.pot import Pot

_GRID = Grid(6, (-0.8, -0.45, 0, 0.6), (0,))
_WHITES = 32  # that stand for all the places where a pot may leave it


class _Next(NamedTuple):
    """On the next ball, with the rest left where they lie."""

    pot: Pot
    ball: str | None
    player: Player

    def undisturbed(self, finals: Floats) -> Any:
        moved = distance(finals, with_white_at(self.pot.position, (0, 0)))
        return 1.0 * (np.delete(moved, [0, self.pot.slot], axis=-1) < 0.01).all(axis=-1)

    def worth(self, finals: Floats) -> Floats:
        if self.ball is None:
            return np.ones(finals.shape[:-2])
        on = LookAhead.on(self.pot.position, self.player, [self.ball]).worth(finals)
        return on * self.undisturbed(finals)


def best_from(pot: Pot, whites: Floats, then: str | None, player: Player) -> Records:
    in_mind = unbiased(player)
    play = PositionPlay(pot, in_mind, _Next(pot, then, in_mind))
    strokes = play.candidates(whites, _GRID)
    return narrowing.best_few(play.score, strokes, [(4, 4), (16, 1)], 0, ONE_THREAD)[0][:, 0]


def pockets_for(position: Position, ball: str, whites: Floats, player: Player) -> Records:
    return LookAhead.on(position, unbiased(player), [ball]).after(with_white_at(position, whites))


def chances_in_a_row(
    first: Pot, shot: Shot, then: Sequence[str], player: Player, seed: int
) -> list[float]:
    """Of getting as far as each pot. A stroke that moves a later ball is taken to end the break."""
    position, balls = first.position, [first.ball, *then, None]
    played = play_attempts(position, player, error_samples(512, seed), ONE_THREAD, **asdict(shot))
    tried, chances = [(first, played.final, first.made(played) / 512)], [1.0]
    for potted, ball, following in zip(balls, balls[1:], [*balls[2:], None], strict=False):
        chances.append(chances[-1] * sum(weight.sum() for *_, weight in tried))
        going_on = [w * _Next(pot, None, player).undisturbed(final) for pot, final, w in tried]
        if ball is None or not (total := sum(weight.sum() for weight in going_on)):
            break
        whites = np.vstack([final[..., 0, :].reshape(-1, 2) for _, final, _ in tried])
        drawn = np.cumsum(np.concatenate([weight.ravel() for weight in going_on]))
        whites = whites[np.searchsorted(drawn, total * (np.arange(_WHITES) + 0.5) / _WHITES)]
        share = total * chances[-2] / chances[-1] / _WHITES
        position = position if potted in COLOURS else position.with_balls(**{str(potted): None})
        best, tried = pockets_for(position, ball, whites, player), []
        for pocket in set(best["pocket"][best["chance"] > 0].tolist()):
            pot, own = Pot(position, ball, POCKETS[pocket]), whites[best["pocket"] == pocket]
            strokes = best_from(pot, own, following, player)
            outcome, weight = PositionPlay(pot, player, None).tries(
                strokes, error_samples(32, seed)
            )
            tried.append((pot, outcome.final, share * weight / 32))
    return [*map(float, chances[1:]), *[0.0] * len(then)][: 1 + len(then)]


def one_try(
    first: Pot, shot: Shot, then: Sequence[str], player: Player, rng: np.random.Generator
) -> bool:
    """Played once, stroke by stroke, with the balls wherever they go."""
    pot, meant = first, strokes_from(first.position, **asdict(shot))
    for ball, following in zip([*then, None], [*then[1:], None, None], strict=False):
        stroke = deliveries(pot.position, player, meant, rng.normal(size=(4, 1))).flat[0]
        result = simulate(pot.position, narrowing.shot_of(stroke))
        if not pot.made(result._played)[0] or len(result.potted) > 1:
            return False
        if ball is None:
            break
        position = respotted(result.final, [pot.ball]) if pot.ball in COLOURS else result.final
        white = np.array([position["white"]])
        (best,) = pockets_for(position, ball, white, player)
        if not best["chance"]:
            return False
        pot = Pot(position, ball, POCKETS[best["pocket"]])
        meant = best_from(pot, white, following, player)
    return True
