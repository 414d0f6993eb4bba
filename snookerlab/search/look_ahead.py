"""Being on a ball: the chance of potting it from wherever a stroke leaves the balls."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats
from snookerlab.model.ball_words import ball_words
from snookerlab.model.names import COLOURS, POCKETS, REDS, ball_name, kind_of, the_ball
from snookerlab.model.position import Position
from snookerlab.physics.loader import plain
from snookerlab.physics.packing import Records, ball_order, pack_table
from snookerlab.players.player import Player
from snookerlab.rules.assess import assess
from snookerlab.rules.entries import Stroke
from snookerlab.rules.next_state import after_stroke
from snookerlab.rules.rule_sets import value_of
from snookerlab.rules.umpire import kinds_on
from snookerlab.search.look_ahead_kernel import look_compiled
from snookerlab.search.pot_lookup import pot_tables_for
from snookerlab.search.pot_lookup_grid import BEST_POT, WAY_IN
from snookerlab.shots.scene import Scene

_IN_THE_D = np.array([[0.1], [0.35], [0.65], [0.9]])  # of the way from green spot to yellow
_ANY_COLOUR = ("colour", "color", "a colour", "any colour", "best colour", "the best colour")


class LookAhead(NamedTuple):
    """A player looking for a pot on some of a position's balls, each with a weight."""

    table: Records
    odds: Records
    homes: NDArray[np.int64]
    weights: Floats

    @staticmethod
    def on(
        position: Position,
        player: Player,
        balls: Mapping[str, float] | Collection[str],
        *,
        stays_down: str | None = None,
    ) -> LookAhead:
        """Potted colours come back to their spots, except one that `stays_down`."""
        order = ball_order(position)
        weight = balls if isinstance(balls, Mapping) else dict.fromkeys(balls, 1.0)
        homes = [COLOURS.index(b) if b in COLOURS and b != stays_down else -1 for b in order]
        weights = np.array([weight.get(ball, 0.0) for ball in order], float)
        table = position.table
        return LookAhead(
            pack_table(table), pot_tables_for(table, player), np.array(homes, np.int64), weights
        )

    def after(self, finals: Floats, pocket: str | None = None) -> Records:
        """The best pot in each (..., balls, 2) arrangement, into any pocket or into one."""
        return self._look(finals, pocket, np.empty((0, len(POCKETS))))

    def coming_in(self, finals: Floats) -> Records:
        """As `after`, for the opponent, who may play from the D after an in-off."""
        best, in_off = self.after(finals), np.isnan(finals[..., 0, 0])
        if in_off.any():
            in_hand = np.repeat(finals[in_off][:, None], len(_IN_THE_D), axis=1)
            yellow, green = self.odds["spots"][0, :2]
            in_hand[:, :, 0] = green + _IN_THE_D * (yellow - green)
            pots = self.after(in_hand)
            best[in_off] = pots[np.arange(len(pots)), pots["worth"].argmax(axis=1)]
        return best

    def every_pot(self, final: Floats) -> Floats:
        """[ball, pocket]: the chance of each pot in one arrangement."""
        chances = np.zeros((len(final), len(POCKETS)))
        self._look(final, None, chances)
        return chances

    def _look(self, finals: Floats, pocket: str | None, every: Floats) -> Records:
        balls = finals.shape[-2]
        flat = finals.reshape(-1, balls, 2)
        pockets = 2 ** len(POCKETS) - 1 if pocket is None else 1 << POCKETS.index(pocket)
        arrays = (self.table, self.odds, flat, self.homes, self.weights)
        found = np.empty(len(flat), BEST_POT)
        memory = np.empty((balls, 2)), np.full((balls, len(POCKETS)), np.nan, WAY_IN)
        look_compiled(*map(plain, arrays), pockets, *memory, found, every)
        return found.reshape(finals.shape[:-2])

    def worth(self, finals: Floats) -> Floats:
        return self.after(finals)["worth"]


def with_white_at(position: Position, whites: ArrayLike) -> Floats:
    """(..., balls, 2): the position's object balls, with the white at each place."""
    whites = np.asarray(whites, float)
    places = [(0.0, 0.0), *(position[ball] for ball in ball_order(position)[1:])]
    finals = np.tile(places, (*whites.shape[:-1], 1, 1))
    finals[..., 0, :] = whites
    return finals


class NextBall(NamedTuple):
    """What is wanted after a pot: to be on one of `balls`, or to be `safe` if it is missed."""

    balls: tuple[str, ...]
    stays_down: str | None
    words: str
    safe: bool = False

    def look_ahead(self, position: Position, player: Player) -> LookAhead | None:
        if not self.balls:
            return None
        return LookAhead.on(position, player, self.balls, stays_down=self.stays_down)


def reply_to(scene: Scene, opponent: Player) -> LookAhead:
    """The opponent, looking for a pot after a stroke that does not score."""
    balls = [ball for ball in ball_order(scene.position) if ball != "white"]
    lowest = min(map(value_of, balls), default=0)
    return LookAhead.on(scene.position, opponent, [b for b in balls if value_of(b) == lowest])


def next_after(scene: Scene, ball: str, then: str | None) -> NextBall:
    """`then` is a ball, "red", "colour" or "safe". None takes what is on after potting `ball`."""
    left = [
        name for name in scene.position if name != "white" and (name != ball or name in COLOURS)
    ]
    kinds, stays_down = _on_after(scene, ball, left)
    on = [name for name in left if kind_of(name) in kinds and name != stays_down]
    if then is None:
        return NextBall(tuple(on), stays_down, _called(scene.position, on))
    if isinstance(then, str) and then.strip().lower() in ("safe", "safety"):
        return NextBall((), stays_down, "", safe=True)
    if isinstance(then, str) and then.strip().lower() in _ANY_COLOUR:
        wanted, named = [name for name in left if name in COLOURS], "a colour"
    else:
        name = ball_name(
            then.lower().removeprefix("any ").removeprefix("a ") if isinstance(then, str) else then
        )
        name = name if name == "red" else scene.position.name_of(name)
        wanted, named = (
            [b for b in left if name in (b, kind_of(b))],
            "a red" if name == "red" else the_ball(name),
        )
    if scene.state:
        wanted = [name for name in wanted if name in on]
    if not wanted:
        raise SnookerError(
            f"then={then!r} cannot follow: {named} will not be on after {the_ball(ball)}."
        )
    return NextBall(tuple(wanted), stays_down, _called(scene.position, wanted))


def _called(position: Position, balls: list[str]) -> str:
    if len(balls) == 1:
        return ball_words(position, balls[0])
    return "a red" if set(balls) & set(REDS) else "a colour"


def _on_after(scene: Scene, ball: str, left: list[str]) -> tuple[tuple[str, ...], str | None]:
    """The kinds of ball that come next, and the colour that is gone for good, if one is."""
    state, kind = scene.state, kind_of(ball)
    if state is None:
        colours = tuple(name for name in left if name in COLOURS and name != ball)
        reds = ("red",) if any(name in REDS for name in left) else ()
        return (colours or reds) if kind == "red" else (reds or colours[:1]), None
    call = scene.call_for(ball, POCKETS[0])
    stroke = Stroke(hit=(kind,), potted=(kind,), pockets=((kind, POCKETS[0]),), call=call)
    after = after_stroke(state, stroke, assess(state, stroke.facts)).state
    return () if after.lots_open else kinds_on(after), None if after.has(kind) else ball
