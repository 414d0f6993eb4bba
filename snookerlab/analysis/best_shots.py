"""The best strokes for potting one ball and getting on the next."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from snookerlab.analysis import search
from snookerlab.analysis.aiming import chosen_pot, window
from snookerlab.analysis.chance import attempts
from snookerlab.analysis.outlook import Next, Outlook, next_after, with_white_at
from snookerlab.analysis.player import Player, as_player, slips, titled
from snookerlab.analysis.position_play import Grid, PositionPlay
from snookerlab.analysis.pot import Pot
from snookerlab.analysis.ranking import Offer, Ranking
from snookerlab.analysis.route import cannons, cushions_taken, stroke_name, stroke_words
from snookerlab.analysis.scene import Scene, as_scene
from snookerlab.analysis.window import find_windows
from snookerlab.model.display import Shown
from snookerlab.model.errors import SnookerError
from snookerlab.model.names import POCKETS, capital, pocket_name
from snookerlab.model.outline import Floats
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.units import feet_and_mm, label, whole_number
from snookerlab.model.vocabulary import counted, percent
from snookerlab.physics.packing import Records
from snookerlab.physics.result import Result, simulate
from snookerlab.physics.workers import Workers, progress
from snookerlab.rules.frame import Frame

MOST_OFFERED = 10


class Effort(NamedTuple):
    pots: int
    grid: Grid
    rounds: search.Rounds
    nudges: tuple[float, ...]  # the sizes of the steps by which the survivors are refined
    refining_errors: int
    quoted_errors: int


THOROUGH = Effort(
    pots=5,
    grid=Grid(14, (-0.9, -0.7, -0.5, -0.3, 0, 0.35, 0.8), (0, -0.35, 0.35, -0.75, 0.75)),
    rounds=((12, 96), (48, 24)),
    nudges=(0.12, 0.06),
    refining_errors=64,
    quoted_errors=4096,
)
QUICK = Effort(
    pots=3,
    grid=Grid(9, (-0.85, -0.55, -0.25, 0.1, 0.7), (0, -0.55, 0.55)),
    rounds=((6, 24), (24, 6)),
    nudges=(0.12,),
    refining_errors=32,
    quoted_errors=512,
)


@dataclass(frozen=True, eq=False, repr=False)
class PotStroke(Offer):
    """`pot` is the chance of this pot, and `pot_and_position` that of the next one as well."""

    ball: str
    pocket: str
    pot: float
    pot_and_position: float
    _next: Next
    _white_finals: Floats

    @property
    def position(self) -> float:
        """The chance of the next pot, given this one."""
        return self.pot_and_position / self.pot if self.pot else 0.0

    @property
    def words(self) -> str:
        pot = Pot(self.result.position, self.ball, self.pocket)
        both = f", and {percent(self.pot_and_position)} with {self._next.words} too" if self._next.balls else ""
        return f"{capital(pot.words)}: {stroke_words(self.result)}. {percent(self.pot)} to pot{both}."

    def _figures(self) -> dict[str, Any]:
        names = ("ball", "pocket", "pot", "position", "pot_and_position")
        return {name: getattr(self, name) for name in names}


def best_shots(
    position: Position | Frame,
    ball: str | None = None,
    *,
    then: str | None = None,
    pocket: str | None = None,
    player: Player | str | None = None,
    count: int = 3,
    seed: int = 0,
    executor: Executor | None = None,
) -> Ranking[PotStroke]:
    """Up to `count` different strokes, by the chance of potting `ball` and then the next ball.

    `ball` may be "red", or None for any ball on. `then` is a ball, "red", "colour", or None for
    whatever would be on next. Raises PotNotOnError, with the reason, when there is no pot.
    """
    scene, player, workers = as_scene(position), as_player(player), Workers(None, executor)
    count = whole_number(count, "count", 1, MOST_OFFERED)
    pots = likely_pots(scene, player, scene.candidates(ball), pocket)
    offers = stroke_search(scene, pots, then, player, THOROUGH, count, seed, workers)
    if not offers:
        pot = chosen_pot(position, ball, pocket)
        window(pot, Shot(0, float(pot.comfortable_pace(scene.position["white"]))))
        offers = stroke_search(scene, [pot], then, player, THOROUGH, count, seed, workers)
        if not offers:
            raise pot.not_on("no stroke that can be cued makes it fairly")
    return Ranking("The best stroke", tuple(offers))


def likely_pots(scene: Scene, player: Player, balls: list[str], pocket: str | None = None) -> list[Pot]:
    """The pots worth a search, likeliest first."""
    position = scene.position
    now = with_white_at(position, position["white"])
    chances = {}
    for ball in balls:
        outlook = Outlook.on(position, player, [ball])
        for name in POCKETS if pocket is None else [pocket_name(pocket)]:
            chances[ball, name] = float(outlook.after(now, name)["chance"])
    least = max(0.15 * max(chances.values(), default=0), 1e-4)
    order = sorted((pot for pot in chances if chances[pot] >= least), key=lambda pot: -chances[pot])
    return [Pot(position, *names, scene.state) for names in order]


class _Finalist(NamedTuple):
    score: float
    play: PositionPlay
    following: Next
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
    finalists: list[_Finalist] = []
    pots = _with_a_next_ball(scene, pots, then)[: effort.pots]
    with progress(len(pots), "pots") as done:
        for pot in pots:
            following = next_after(scene, pot.ball, then)
            play = PositionPlay(pot, player, following.outlook(scene.position, player))
            strokes, scores = finalists_of(play, effort, seed, workers)
            if not scores.any() and play.outlook:  # no stroke gets position, so just pot it
                strokes, scores = finalists_of(replace(play, outlook=None), effort, seed, workers)
                scores *= 1e-9
            finalists += [_Finalist(s, play, following, k) for k, s in zip(strokes, scores, strict=True) if s > 0]
            done(1)

    offers: dict[object, PotStroke] = {}
    for _, play, following, stroke in sorted(finalists, key=lambda finalist: -finalist.score):
        result = simulate(scene.position, search.shot_of(stroke))
        kind = (play.pot, _family(result))
        if kind not in offers and result.potted.get(play.pot.ball) == play.pot.pocket and "white" not in result.potted:
            offers[kind] = _quoted(play, following, result, effort.quoted_errors, seed + 1, workers)
        if len(offers) > count:
            break
    return _simplest_first(list(offers.values()))[:count]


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


def finalists_of(play: PositionPlay, effort: Effort, seed: int, workers: Workers) -> tuple[Records, Floats]:
    """One pot's best strokes, refined, and aimed at the middles of their real windows."""
    pot, white = play.pot, np.array([play.pot.position["white"]])
    strokes = np.unique(play.candidates(white, effort.grid))
    strokes, _ = search.narrowed(play.score, strokes, effort.rounds, seed, workers)
    for size in effort.nudges:
        near = play.aimed(search.neighbours(strokes, size))
        strokes = search.narrowed(play.score, near, [(effort.refining_errors, 1)], seed, workers)[0][:, 0]
    spin = {name: strokes[name] for name in ("speed", "side", "top")}
    low, high = find_windows(pot, pot.made, workers, scan=24, **spin).widest()
    centred = strokes.copy()
    centred["aim"] = np.where(np.isnan(low), strokes["aim"], (low + high) / 2)
    both = np.stack([centred, strokes], axis=-1)
    strokes, scores = search.narrowed(play.score, both, [(4 * effort.refining_errors, 1)], seed, workers)
    return strokes[:, 0], scores[:, 0]


def _family(result: Result) -> object:
    """Strokes that a coach would call the same: one route, and one kind of spin or none."""
    name = stroke_name(result)
    kind = "screw" if "screw" in name else "stun" if "stun" in name else "rolling"
    return kind, cushions_taken(result), bool(cannons(result))


def _quoted(play: PositionPlay, following: Next, result: Result, errors: int, seed: int, workers: Workers) -> PotStroke:
    pot, player = play.pot, play.player
    played = attempts(pot.position, player, slips(errors, seed), workers, **asdict(result.shot))
    made = pot.made(played)
    odds = float(made.mean()), float(play.on_next(played, made.astype(float)).mean())
    return PotStroke(result, player, pot.ball, pot.pocket, *odds, following, played.final[made, 0])


def _simplest_first(offers: list[PotStroke]) -> list[PotStroke]:
    """In order of odds, without those whose edge over a simpler stroke is not worth the fuss."""
    offers.sort(key=lambda o: (-o.pot_and_position * (1 - search.fuss(asdict(o.shot))), -o.pot))
    kept = offers[:1]
    for offer in offers[1:]:
        if offer.pot_and_position <= kept[0].pot_and_position:
            kept.append(offer)
    return sorted(kept, key=lambda offer: -offer.pot_and_position)


@dataclass(frozen=True, eq=False, repr=False)
class RouteComparison(Shown):
    """`best` holds the best stroke from each of several named positions."""

    best: Mapping[str, PotStroke]

    @property
    def words(self) -> str:
        ranked = sorted(self.best.items(), key=lambda item: -item[1].pot_and_position)
        said = [
            f"{capital(name)}: {percent(stroke.pot_and_position)}, with the white running "
            f"{feet_and_mm(stroke.result.distance())} off {counted(len(stroke.route), 'cushion')}."
            for name, stroke in ranked
        ]
        top = ranked[0][1]
        goal = f" and then {top._next.words}" if top._next.balls else ""
        table = top.result.position.table.name
        return " ".join([f"The chance of the pot{goal}, for {titled(top.player)} on the {table} table.", *said])

    def to_dataframe(self) -> pd.DataFrame:
        return pd.DataFrame([stroke._row() for stroke in self.best.values()], list(self.best))


def compare_routes(positions: Mapping[str, Position | Frame], ball: str, **options: Any) -> RouteComparison:
    """The best stroke from each of up to six positions. The options are those of `best_shots`."""
    if not isinstance(positions, Mapping) or isinstance(positions, Position) or not 0 < len(positions) <= 6:
        raise SnookerError('Give one to six named positions, as in {"high": one, "low": other}.')
    names = [label(name, "A position's name") for name in positions]
    return RouteComparison({name: best_shots(positions[name], ball, **options)[0] for name in names})
