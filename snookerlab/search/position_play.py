"""Strokes that pot one ball, and what each is worth for the next."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import special

from snookerlab.common.geometry import Floats, turned
from snookerlab.common.workers import ONE_THREAD, Workers
from snookerlab.physics import packing
from snookerlab.physics.batch import play_many, play_strokes
from snookerlab.physics.packing import Played, Records, pack_position
from snookerlab.players.error_model import as_played, scatter_of, share_below, with_lapses
from snookerlab.players.player import Player, unbiased
from snookerlab.search import narrowing
from snookerlab.search.look_ahead import LookAhead
from snookerlab.search.narrowing import SWERVE_ELEVATIONS, SWERVE_SIDES
from snookerlab.shots.pace import FULL_POWER
from snookerlab.shots.pot import Pot
from snookerlab.shots.window import Success, find_windows

_MARGIN = 0.15  # of the ball's window, allowed on either side for what spin does in the jaws
_OUTSIDE = 0.3  # the most of the attempts that go outside it, for a ball with other ways in
_ENOUGH = 32  # attempts, with fewer than which none can be spared for that
_SWERVE_PACE = 0.8  # m/s
_SLOWEST = 1.12  # times dead weight


class Grid(NamedTuple):
    """The strokes to start from: so many paces from dead weight up, with each top and side."""

    paces: int
    tops: tuple[float, ...]
    sides: tuple[float, ...]


class Effort(NamedTuple):
    pots: int
    grid: Grid
    rounds: narrowing.Rounds
    nudges: tuple[float, ...]  # the sizes of the steps by which the survivors are refined
    refining_errors: int
    quoted_errors: int


THOROUGH = Effort(
    pots=2,
    grid=Grid(
        20, (-0.9, -0.72, -0.55, -0.38, -0.2, 0, 0.25, 0.5, 0.8), (0, -0.35, 0.35, -0.75, 0.75)
    ),
    rounds=((12, 144), (48, 24)),
    nudges=(0.1, 0.06, 0.03),
    refining_errors=64,
    quoted_errors=4096,
)
QUICK = Effort(
    pots=3,
    grid=Grid(9, (-0.85, -0.55, -0.25, 0.1, 0.7), (0, -0.55, 0.55)),
    rounds=((6, 36), (24, 6)),
    nudges=(0.12,),
    refining_errors=32,
    quoted_errors=512,
)


class Prospect(Protocol):
    """What a pot is played for: the next ball, or a zone."""

    def worth(self, finals: Floats) -> Floats:
        """A figure for each (..., balls, 2) arrangement."""


@dataclass(frozen=True)
class PositionPlay:
    """With no `look_ahead`, only the pot matters. With `reply`, so does what a miss leaves."""

    pot: Pot
    player: Player
    look_ahead: Prospect | None
    reply: LookAhead | None = None

    def candidates(self, whites: Floats, grid: Grid, *, fastest: float = np.inf) -> Records:
        """(whites, strokes), aimed. `fastest` limits the pace, as a multiple of dead weight."""
        pot, places = self.pot, whites[:, None, None, None, :]
        tops, sides = np.array(grid.tops)[:, None, None], np.array(grid.sides)[:, None]
        least, raised = pot.dead_weight(places, top=tops[..., None]), np.zeros(1)
        if pot.swerved:  # the white needs enough pace to pass the ball before it bends
            tops, sides = np.zeros((1, 1, 1)), np.array(SWERVE_SIDES)[:, None]
            raised = np.array(SWERVE_ELEVATIONS)[:, None, None]
            least = np.maximum(pot.dead_weight(places, top=tops[..., None]), _SWERVE_PACE)
        slowest = np.minimum(_SLOWEST * least, FULL_POWER)
        widest = np.minimum(fastest * least, FULL_POWER) / slowest
        speeds = slowest * widest ** ((np.arange(grid.paces) + 0.4) / grid.paces)
        x, y = places[..., 0], places[..., 1]
        strokes = packing.pack_strokes(
            aim=0, speed=speeds, side=sides, top=tops, elevation=raised, x=x, y=y
        )
        return self.aimed(strokes.reshape(len(whites), -1))

    def nearby(self, strokes: Records) -> Records:
        """Those a small step from each, for the last round of a search."""
        return self.aimed(narrowing.neighbours(strokes, 0.14))

    def aimed(self, strokes: Records) -> Records:
        """The strokes made playable, and turned to send the ball along the best clear line."""
        pot, whites = self.pot, narrowing.places_of(strokes)
        strokes = strokes.copy()
        strokes["aim"] = pot.lines.centre - pot.cut(whites)
        narrowing.cueable(pot.position, strokes)
        strokes["speed"] = np.minimum(strokes["speed"], FULL_POWER)
        line, spin = pot.line_from(whites, pot.clear_lines), narrowing.cueing_of(strokes)
        strokes["aim"] = pot.sight(whites, line, **spin)["aim"]
        # In a plant or a double, pace and spin move the line that is needed, so it has to be found.
        return strokes if pot.direct else self.centred(strokes, pot.dropped, halvings=2)

    def centred(
        self, strokes: Records, success: Success, workers: Workers = ONE_THREAD, **detail: Any
    ) -> Records:
        """Each stroke turned to the middle of its widest run of aims that succeed, if any do."""
        whites, spin = narrowing.places_of(strokes), narrowing.cueing_of(strokes)
        found = find_windows(self.pot, success, workers, white=whites, **detail, **spin)
        middles = np.mean(found.widest(), axis=0).reshape(strokes.shape)
        strokes = strokes.copy()
        strokes["aim"] = np.where(np.isnan(middles), strokes["aim"], middles)
        return strokes

    def families(self, strokes: Records) -> NDArray[np.int64]:
        """A number for each stroke, shared by those with the same route and kind of spin."""
        whites, meant = narrowing.places_of(strokes), narrowing.stroke_fields(strokes)
        summary = play_many(self.pot.position, ONE_THREAD, white=whites, **meant).summary
        del meant["aim"]
        spin = np.digitize(self.pot.sight(whites, **meant)["roll"], (-0.2, 0.6))
        return summary["white_cushions"] + 64 * ((summary["cannons"] > 0) + 2 * spin)

    def tries(self, strokes: Records, errors: Floats) -> tuple[Played, Floats]:
        """Attempts at each stroke, and the chance that each stands for, which is 0 for a miss.

        Most plain attempts at a hard pot miss, and say nothing of position. So the aim is drawn
        only from the part of the player's scatter that could pot, and is weighted by that part.
        """
        pot, player, strokes = self.pot, self.player, strokes[:, None]
        scatter = scatter_of(player, pack_position(pot.position), strokes)
        played = as_played(player, strokes, scatter, errors)
        spin = narrowing.cueing_of(played)
        ends = pot.aims_to_try(narrowing.places_of(strokes), _MARGIN, **spin)
        centre = turned(strokes["aim"] + player.aim_bias, ends[0])
        spread = np.maximum(scatter.aim, 1e-9)
        low, high = share_below(player, (ends - centre) / spread)
        outside = _OUTSIDE * (pot.has_other_ways_in and errors.shape[1] >= _ENOUGH)
        drawn, weight = _drawn_between(low, high, special.ndtr(errors[0]), outside)
        played["aim"] = centre + spread * with_lapses(player, special.ndtri(drawn))
        outcomes = play_strokes(pot.position, played, ONE_THREAD, pot.question)
        return outcomes, weight * pot.made(outcomes)

    def on_next(self, played: Played, made: Floats) -> Floats:
        """For each attempt that potted, how well it is on the next ball."""
        worth = np.zeros(made.shape)
        worth[made > 0] = self.look_ahead.worth(played.final[made > 0]) if self.look_ahead else 1
        return worth

    def chance(self, strokes: Records, errors: Floats) -> Floats:
        """Of the pot and then the next one."""
        played, weight = self.tries(strokes, errors)
        return (weight * self.on_next(played, weight)).mean(axis=-1)

    def left_by_a_miss(self, strokes: Records, errors: Floats, chance: Floats) -> Floats:
        """The opponent's best pot on average, where each stroke has this chance of the pot.

        Only the worst of the errors of aim are played, so that even an easy pot has misses to show.
        """
        assert self.reply
        pot, strokes, made = self.pot, strokes[:, None], np.minimum(chance, 0.999)[:, None]
        scatter = scatter_of(self.player, pack_position(pot.position), strokes)
        worst = made + (1 - made) * (2 * special.ndtr(abs(errors[0])) - 1)
        tails = [np.sign(errors[0]) * special.ndtri(0.5 + worst / 2), *errors[1:]]
        attempts = as_played(self.player, strokes, scatter, np.stack(np.broadcast_arrays(*tails)))
        played = play_strokes(pot.position, attempts, ONE_THREAD)
        missed = ~pot.fair(played)
        weights = np.where(missed.any(axis=-1, keepdims=True), missed, True)
        return np.average(self.reply.coming_in(played.final)["chance"], axis=-1, weights=weights)

    def score(self, strokes: Records, errors: Floats) -> Floats:
        in_mind = replace(self, player=unbiased(self.player))
        played, weight = in_mind.tries(strokes, errors)
        worth = (weight * self.on_next(played, weight)).mean(axis=-1)
        if self.reply:
            worth *= 1 - in_mind.left_by_a_miss(strokes, errors, weight.mean(axis=-1))
        return worth * (1 - narrowing.complexity(strokes))


def _drawn_between(
    low: Floats, high: Floats, even: Floats, outside: float
) -> tuple[Floats, Floats]:
    """Even draws, all but a share crowded between `low` and `high`, and their weights."""
    inside = high - low
    if not outside:
        return np.clip(low + inside * even, 1e-12, 1 - 1e-12), inside
    thinned = np.maximum((1 - inside) / outside, 1)
    start, end = low / thinned, 1 - (1 - high) / thinned
    crowded = inside / np.maximum(end - start, 1e-12)
    drawn = np.where(even < start, even * thinned, low + (even - start) * crowded)
    drawn = np.where(even > end, 1 - (1 - even) * thinned, drawn)
    weight = np.where((even < start) | (even > end), thinned, crowded)
    return np.clip(drawn, 1e-12, 1 - 1e-12), weight


def best_strokes(
    play: PositionPlay, effort: Effort, seed: int, workers: Workers
) -> tuple[Records, Floats]:
    """One pot's best strokes, refined, and aimed at the middles of their real windows."""
    pot, white = play.pot, np.array([play.pot.position["white"]])
    strokes = np.unique(play.candidates(white, effort.grid))
    strokes = narrowing.best_of_each_family(
        play.score, strokes, play.families(strokes), effort.rounds, seed, workers
    )
    errors, several = effort.refining_errors, len(effort.nudges) > 1
    rounds = [(errors // 4, 3), (errors, 1)] if several else [(errors, 1)]
    for step, size in enumerate(effort.nudges):
        near = play.aimed(narrowing.neighbours(strokes, size))
        near, scores = narrowing.best_few(play.score, near, rounds, seed, workers)
        strokes = near[:, 0]
        if several and not step:  # the finer steps are for the better half
            half = effort.rounds[-1][1] // 2
            strokes = strokes[narrowing.leaders(scores[:, 0], play.families(strokes), half)]
    both = np.stack([play.centred(strokes, pot.made, workers, scan=24), strokes], axis=-1)
    strokes, scores = narrowing.best_few(
        play.score, both, [(4 * effort.refining_errors, 1)], seed, workers
    )
    return strokes[:, 0], scores[:, 0]
