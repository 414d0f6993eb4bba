"""The search for strokes that pot a ball and get on the next."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.common.geometry import Floats
from snookerlab.common.progress import progress
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import Workers
from snookerlab.model.names import POCKETS, pocket_name
from snookerlab.physics.packing import Records, ball_order
from snookerlab.physics.result import Result, simulate
from snookerlab.players.attempts import play_attempts
from snookerlab.players.player import Player, unbiased
from snookerlab.players.samples import error_samples
from snookerlab.search import narrowing
from snookerlab.search.look_ahead import LookAhead, NextBall, next_after, with_white_at
from snookerlab.search.position_play import QUICK, Effort, Grid, PositionPlay, best_strokes
from snookerlab.search.ranking import Offer
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene
from snookerlab.shots.stroke_words import (
    cannons,
    cushions_taken,
    placing_words,
    push_words,
    stroke_name,
    stroke_words,
)

_MOST_POTS = 7
_PLAIN = Grid(4, (0,), (0,))


@dataclass(frozen=True, eq=False, repr=False)
class PotStroke(Offer):
    """A stroke that pots a ball and plays for the next, from `best_shots` or `plan_break`.

    Attributes
    ----------
    result : Result
        What the stroke does when played without error.
    player : Player
        Whose chances these are.
    ball : str
        The ball to be potted.
    pocket : str
        Its pocket, one of POCKETS.
    pot : float
        The chance of this pot, 0 to 1.
    pot_and_position : float
        The chance of this pot and the next one as well; the same as `pot` if no ball follows.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball pink, high").with_balls(black="spot")
    >>> stroke = sl.best_shots(position, "pink", pocket="top_right", count=1)[0]
    >>> stroke.pot_and_position <= stroke.pot
    True
    """

    ball: str
    pocket: str
    pot: float
    pot_and_position: float
    _next: NextBall
    _white_finals: Floats
    _placed: bool = False  # whether the white was in hand

    @property
    def position(self) -> float:
        """The chance of the next pot, given this one."""
        return self.pot_and_position / self.pot if self.pot else 0.0

    @property
    def words(self) -> str:
        pot = Pot(self.result.position, self.ball, self.pocket)
        odds = capital(percent(self.pot))
        both = (
            f", and {percent(self.pot_and_position)} with {self._next.words} too"
            if self._next.balls
            else ""
        )
        return (
            f"{capital(pot.words)}: {stroke_words(self.result)}. {odds} to pot{both}."
            f"{push_words(pot.position, self.ball)}"
            f"{placing_words(pot.position) if self._placed else ''}"
        )

    def _figures(self) -> dict[str, Any]:
        names = ("ball", "pocket", "pot", "position", "pot_and_position")
        return {name: getattr(self, name) for name in names}


def pot_chances(
    scene: Scene, player: Player, balls: list[str], pocket: str | None = None
) -> dict[Pot, float]:
    """The pots worth a search, likeliest first, with their chances by the look-up tables."""
    position, order = scene.position, ball_order(scene.position)
    look_ahead = LookAhead.on(position, unbiased(player), balls)
    chances = look_ahead.every_pot(with_white_at(position, position["white"]))
    for ball in balls:
        if Pot(position, ball, POCKETS[0]).nearly_touching(position["white"]):
            pots = (Pot(position, ball, name, scene.state) for name in POCKETS)
            chances[order.index(ball)] = [_chance_from_close(pot, player) for pot in pots]
    if pocket is not None:
        chances *= np.array(POCKETS) == pocket_name(pocket)
    likely = np.argwhere(chances >= max(0.15 * chances.max(), 1e-4)).tolist()
    likely.sort(key=lambda pot: -chances[*pot])
    return {
        Pot(position, order[ball], POCKETS[index], scene.state): float(chances[ball, index])
        for ball, index in likely
    }


def _chance_from_close(pot: Pot, player: Player) -> float:
    """Here throw decides the ball's line, which the tables do not know, so the pot is played."""
    try:
        pot.check()
    except PotNotOnError:
        return 0.0
    play = PositionPlay(pot, unbiased(player), None)
    strokes = play.candidates(np.array([pot.position["white"]]), _PLAIN, fastest=2.5)[0]
    return float(play.chance(strokes, error_samples(32, 0)).max())


def likely_pots(
    scene: Scene, player: Player, balls: list[str], pocket: str | None = None
) -> list[Pot]:
    return list(pot_chances(scene, player, balls, pocket))


class _Finalist(NamedTuple):
    score: float
    play: PositionPlay
    following: NextBall
    stroke: Records


def stroke_search(
    scene: Scene,
    pots: list[Pot],
    then: str | None,
    player: Player,
    effort: Effort,
    count: int,
    seed: int,
    workers: Workers,
) -> list[PotStroke]:
    """Every pot gets a quick search, and the most promising get one with this `effort` too.

    The strokes are chosen and ranked as by a player who does not know of their bias.
    """
    if unbiased(player) != player:
        chosen = stroke_search(scene, pots, then, unbiased(player), effort, count, seed, workers)
        return [quoted_for(player, scene, offer, effort, seed, workers) for offer in chosen]
    pots = _with_a_next_ball(scene, pots, then)[: QUICK.pots if effort == QUICK else _MOST_POTS]
    deeper = 0 if effort == QUICK else min(effort.pots, len(pots))
    with progress(len(pots) + deeper, "searches") as done:
        found = {}
        for pot in pots:
            found[pot] = _finalists(scene, pot, then, player, QUICK, seed, workers)
            done(1)
        promising = sorted(pots, key=lambda pot: -max((f.score for f in found[pot]), default=0))
        for pot in promising[:deeper]:
            found[pot] += _finalists(scene, pot, then, player, effort, seed, workers)
            done(1)
    finalists = [finalist for group in found.values() for finalist in group]

    offers: list[PotStroke] = []
    for _, play, following, stroke in sorted(finalists, key=lambda finalist: -finalist.score):
        result = simulate(scene.position, narrowing.shot_of(stroke))
        pots_it = result.potted.get(play.pot.ball) == play.pot.pocket and "white" in result.final
        same_pot = (o for o in offers if (o.ball, o.pocket) == (play.pot.ball, play.pot.pocket))
        if pots_it and not any(_alike(result, other.result) for other in same_pot):
            offers.append(_quoted(play, following, result, effort.quoted_errors, seed + 1, workers))
        if len(offers) > count:
            break
    return _simplest_first(offers)[:count]


def _with_a_next_ball(scene: Scene, pots: list[Pot], then: str | None) -> list[Pot]:
    """Of several balls on, the one that is wanted next is not the one to pot now."""
    kept, refusals = [], []
    for pot in pots:
        try:
            next_after(scene, pot.ball, then)
        except SnookerError as refusal:
            refusals.append(refusal)
            continue
        if pot.is_open:
            kept.append(pot)
    if refusals and not kept:
        raise refusals[0]
    return kept


def _finalists(
    scene: Scene,
    pot: Pot,
    then: str | None,
    player: Player,
    effort: Effort,
    seed: int,
    workers: Workers,
) -> list[_Finalist]:
    following = next_after(scene, pot.ball, then)
    play = PositionPlay(pot, player, following.look_ahead(scene.position, player))
    strokes, scores = best_strokes(play, effort, seed, workers)
    if not scores.any() and play.look_ahead:  # no stroke gets position, so just pot it
        strokes, scores = best_strokes(replace(play, look_ahead=None), effort, seed, workers)
        scores *= 1e-9
    pairs = zip(strokes, scores, strict=True)
    return [_Finalist(score, play, following, stroke) for stroke, score in pairs if score > 0]


def _alike(one: Result, other: Result) -> bool:
    """Whether a coach would call two strokes the same: in route and kind, or in the cueing."""
    a, b = one.shot, other.shot
    apart = math.hypot(
        math.log(a.speed / b.speed) / 0.2, (a.top - b.top) / 0.25, (a.side - b.side) / 0.35
    )
    return apart < 1 or _family(one) == _family(other)


def _family(result: Result) -> object:
    name = stroke_name(result)
    kind = "screw" if "screw" in name else "stun" if "stun" in name else "rolling"
    return kind, cushions_taken(result), bool(cannons(result))


def _quoted(
    play: PositionPlay,
    following: NextBall,
    result: Result,
    errors: int,
    seed: int,
    workers: Workers,
) -> PotStroke:
    pot, player = play.pot, play.player
    played = play_attempts(
        pot.position, player, error_samples(errors, seed), workers, **asdict(result.shot)
    )
    made = pot.made(played)
    odds = float(made.mean()), float(play.on_next(played, made.astype(float)).mean())
    return PotStroke(result, player, pot.ball, pot.pocket, *odds, following, played.final[made, 0])


def quoted_for(
    player: Player, scene: Scene, offer: PotStroke, effort: Effort, seed: int, workers: Workers
) -> PotStroke:
    """The same stroke, with another player's odds."""
    pot = Pot(scene.position, offer.ball, offer.pocket, scene.state)
    play = PositionPlay(pot, player, offer._next.look_ahead(scene.position, player))
    return _quoted(play, offer._next, offer.result, effort.quoted_errors, seed + 1, workers)


def _simplest_first(offers: list[PotStroke]) -> list[PotStroke]:
    """In order of odds, without those whose edge over a simpler stroke is not worth the fuss."""
    offers.sort(
        key=lambda o: (-o.pot_and_position * (1 - narrowing.complexity(asdict(o.shot))), -o.pot)
    )
    kept = offers[:1]
    for offer in offers[1:]:
        if offer.pot_and_position <= kept[0].pot_and_position:
            kept.append(offer)
    return sorted(kept, key=lambda offer: -offer.pot_and_position)
