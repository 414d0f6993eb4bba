"""The search for strokes that pot a ball and get on the next."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats
from snookerlab.common.progress import progress
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import Workers
from snookerlab.model.names import REDS
from snookerlab.physics.packing import Records
from snookerlab.physics.result import Result, simulate
from snookerlab.players.attempts import play_attempts, strokes_from
from snookerlab.players.player import Player, unbiased
from snookerlab.players.samples import error_samples
from snookerlab.search import narrowing
from snookerlab.search.look_ahead import LookAhead, NextBall, next_after, reply_to, with_white_at
from snookerlab.search.position_play import QUICK, Effort, PositionPlay, best_strokes
from snookerlab.search.ranking import Offer
from snookerlab.shots.naming import open_reds
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene
from snookerlab.shots.stroke_words import (
    cannon_contact_words,
    cannons,
    chance_words,
    cushions_taken,
    in_off_words,
    placing_words,
    push_words,
    stroke_name,
    stroke_words,
)

_MOST_POTS = 7
_FEW_MISSES = 32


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
    leaves : float
        After a miss, the opponent's chance of their best pot, on average.
    cannon : float
        The chance of this pot with the cannon that was asked for; the same as `pot` if none was.
    loosens : float
        How many more reds are in the open after the pot, on average.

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
    leaves: float
    cannon: float
    loosens: float
    _in_off: float
    _intent: Pot
    _next: NextBall
    _white_finals: Floats
    _placed: bool = False  # whether the white was in hand

    @property
    def kind(self) -> str:
        """How the ball is potted: "pot", "plant" or "double"."""
        return self._intent.kind

    @property
    def via(self) -> str | None:
        """The ball struck first in a plant, or the cushion of a double, as `aim` takes them."""
        return self._intent.by

    @property
    def position(self) -> float:
        """The chance of the next pot, given this one."""
        return self.pot_and_position / self.pot if self.pot else 0.0

    @property
    def words(self) -> str:
        pot, odds = self._intent, f"{percent(self.pot)} to pot"
        if self._next.balls:
            odds += f", and {percent(self.pot_and_position)} with {self._next.words} too"
        cannon = ""
        if pot.cannon:
            cannon = (
                f" {cannon_contact_words(self.result, pot.cannon)} The pot comes with the cannon "
                f"{percent(self.cannon)} of the time"
            )
            cannon += f", and frees {self.loosens:.1f} reds." if self.loosens >= 0.05 else "."
        return (
            f"{capital(pot.words)}: {odds}. {stroke_words(self.result)}{cannon} A miss leaves "
            f"{chance_words(self.leaves)}.{in_off_words(self._in_off)}"
            f"{push_words(pot.position, pot.struck)}"
            f"{placing_words(pot.position) if self._placed else ''}"
        )

    def _figures(self) -> dict[str, Any]:
        names = ("ball", "pocket", "pot", "position", "pot_and_position")
        return {name: getattr(self, name) for name in names}

    def _row(self) -> dict[str, Any]:
        names = ("kind", "via", "leaves", "cannon", "loosens")
        return super()._row() | {name: getattr(self, name) for name in names}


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
    opponent: Player | None = None,
) -> list[PotStroke]:
    """Every pot gets a quick search, and the most promising get one with this `effort` too.

    The strokes are chosen and ranked as by a player who does not know of their bias.
    """
    opponent = opponent or player
    if unbiased(player) != player:
        in_mind = unbiased(player)
        chosen = stroke_search(scene, pots, then, in_mind, effort, count, seed, workers, opponent)
        return [quoted_for(player, offer, effort, seed, workers, opponent) for offer in chosen]
    reply = reply_to(scene, opponent)
    pots = _with_a_next_ball(scene, pots, then)[: QUICK.pots if effort == QUICK else _MOST_POTS]
    deeper = 0 if effort == QUICK else min(effort.pots, len(pots))
    with progress(len(pots) + deeper, "searches") as done:
        found = {}
        for pot in pots:
            found[pot] = _finalists(scene, pot, then, player, reply, QUICK, seed, workers)
            done(1)
        promising = sorted(pots, key=lambda pot: -max((f.score for f in found[pot]), default=0))
        for pot in promising[:deeper]:
            found[pot] += _finalists(scene, pot, then, player, reply, effort, seed, workers)
            done(1)
    finalists = [finalist for group in found.values() for finalist in group]

    offers: list[PotStroke] = []
    for _, play, following, stroke in sorted(finalists, key=lambda finalist: -finalist.score):
        result = simulate(scene.position, narrowing.shot_of(stroke))
        same_pot = (offer for offer in offers if offer._intent == play.pot)
        if play.pot.made(result._played) and not any(_alike(result, o.result) for o in same_pot):
            quoting = replace(play, reply=reply)
            offers.append(_quoted(quoting, following, result, effort, seed, workers))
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
    reply: LookAhead,
    effort: Effort,
    seed: int,
    workers: Workers,
) -> list[_Finalist]:
    following = next_after(scene, pot.ball, then)
    look_ahead = following.look_ahead(scene.position, player)
    play = PositionPlay(pot, player, look_ahead, reply if following.safe else None)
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
    effort: Effort,
    seed: int,
    workers: Workers,
) -> PotStroke:
    assert play.reply
    pot, player, errors = play.pot, play.player, error_samples(effort.quoted_errors, seed + 1)
    played = play_attempts(pot.position, player, errors, workers, **asdict(result.shot))
    fair = pot.fair(played)
    if (~fair).sum() >= _FEW_MISSES:
        leaves = play.reply.coming_in(played.final[~fair])["chance"].mean()
    else:
        stroke = strokes_from(pot.position, **asdict(result.shot)).reshape(1)
        (leaves,) = play.left_by_a_miss(stroke, error_samples(128, seed), fair.mean(keepdims=True))
    reds = [slot for slot, ball in enumerate(pot.balls) if ball in REDS and ball != pot.ball]
    before = with_white_at(pot.position, [pot.position["white"]])
    now, *after = open_reds(np.vstack([before, played.final[fair][:256]]), reds, pot.table)
    figures = (
        fair.mean(),
        play.on_next(played, fair.astype(float)).mean(),
        leaves,
        pot.made(played).mean(),
        np.mean(after) - now if after else 0,
        (played.pocket[:, 0] >= 0).mean(),
    )
    found: Any = (*map(float, figures), pot, following, played.final[fair, 0])
    return PotStroke(result, player, pot.ball, pot.pocket, *found)


def quoted_for(
    player: Player, offer: PotStroke, effort: Effort, seed: int, workers: Workers, opponent: Player
) -> PotStroke:
    """The same stroke, with another player's odds."""
    pot, following = offer._intent, offer._next
    reply = reply_to(Scene(pot.position), opponent)
    play = PositionPlay(pot, player, following.look_ahead(pot.position, player), reply)
    return _quoted(play, following, offer.result, effort, seed, workers)


def _merit(offer: PotStroke) -> float:
    if offer._next.safe:
        return offer.cannon * (1 - offer.leaves)
    return offer.cannon * offer.position


def _simplest_first(offers: list[PotStroke]) -> list[PotStroke]:
    """In order of merit, without those whose edge over a simpler stroke is not worth the fuss."""
    offers.sort(key=lambda o: (-_merit(o) * (1 - narrowing.complexity(asdict(o.shot))), -o.pot))
    kept = [offer for offer in offers if _merit(offer) <= _merit(offers[0])]
    return sorted(kept, key=lambda offer: -_merit(offer))
