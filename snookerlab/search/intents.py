"""What a stroke is meant to do: pot a ball, or only hit one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

from snookerlab.common.geometry import Floats, bearing, heading, turned
from snookerlab.common.workers import ONE_THREAD
from snookerlab.model.position import Position
from snookerlab.physics.packing import Played, Records, pack_position
from snookerlab.physics.sighting import squirt
from snookerlab.players.attempts import deliveries
from snookerlab.players.error_model import as_played, scatter_of, share_below, with_lapses
from snookerlab.players.player import Player
from snookerlab.players.samples import AIM
from snookerlab.rules import sightlines
from snookerlab.rules.entries import Call
from snookerlab.rules.umpire import counts_as_struck, touching_balls
from snookerlab.search.strokes import cueing_of, make_cueable, places_of
from snookerlab.shots.pace import FULL_POWER
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene
from snookerlab.shots.window import Success, find_windows

# The range of aims that could pot is widened by this share, as spin in the jaws can help a ball in.
_MARGIN = 0.15


@dataclass(frozen=True)
class Potting:
    """The intention to make a pot, plant or double.

    The search varies only pace and spin, since the aim is calculated from them.
    """

    pot: Pot
    plays_misses: bool = False  # whether it matters where the balls finish after a miss
    called: Call | None = None  # what the striker declared, where that differs from `pot.call`

    @property
    def scene(self) -> Scene:
        return Scene(self.pot.position, self.pot.state)

    @cached_property
    def call(self) -> Call:
        return self.called or self.pot.call

    @cached_property
    def aimed_by_trial(self) -> bool:
        """Whether the aim has to be simulated: for a plant, a double or a partly hidden ball."""
        return not self.pot.direct or (self.pot.is_partly_hidden and not self.pot.swerved)

    def played_from(self, position: Position) -> Potting:
        return replace(self, pot=replace(self.pot, position=position))

    def potted(self, played: Played) -> NDArray[np.bool_]:
        return self.pot.made(played)

    def aimed(self, strokes: Records) -> Records:
        """Copies of the strokes, limited to what can be cued and aimed to pot the ball."""
        pot, whites = self.pot, places_of(strokes)
        strokes = strokes.copy()
        strokes["aim"] = pot.lines.centre - pot.cut(whites)
        make_cueable(pot.position, strokes)
        strokes["speed"] = np.minimum(strokes["speed"], FULL_POWER)
        line = pot.line_from(whites, pot.clear_lines)
        strokes["aim"] = pot.sight(whites, line, **cueing_of(strokes))["aim"]
        return self.centred(strokes, pot.dropped, halvings=2) if self.aimed_by_trial else strokes

    def centred(self, strokes: Records, success: Success, **detail: Any) -> Records:
        """Re-aim each stroke at the middle of its widest range of successful aims, if any."""
        pot, whites = self.pot, places_of(strokes)
        found = find_windows(pot, success, ONE_THREAD, white=whites, **detail, **cueing_of(strokes))
        middles = np.mean(found.widest(), axis=0).reshape(strokes.shape)
        strokes = strokes.copy()
        strokes["aim"] = np.where(np.isnan(middles), strokes["aim"], middles)
        return strokes

    def sampled(self, player: Player, strokes: Records, errors: Floats) -> tuple[Records, Floats]:
        """The strokes with errors added, and their probabilities, as [stroke, error, stratum].

        Most ordinary attempts at a hard pot miss, and say nothing about position. So this uses
        stratified sampling. In the first stratum the aim is drawn only from the range that could
        pot, and is weighted by the chance of aiming there. The second has all the other aims, and
        is included only if misses matter or the ball may go in off a cushion, jaw or kiss.
        """
        pot, strokes, layout = self.pot, strokes[:, None], pack_position(self.pot.position)
        scatter = scatter_of(player, layout, strokes)
        struck = as_played(player, layout, strokes, scatter._replace(aim=0.0), errors)
        ends = pot.aims_to_try(places_of(strokes), _MARGIN, **cueing_of(struck))
        centre = turned(struck["aim"], ends[0])
        spread = np.maximum(scatter.aim, 1e-9)
        low, high = share_below(player, (ends - centre) / spread)
        inside, uniform = high - low, special.ndtr(errors[AIM])
        quantiles, weights = [low + inside * uniform], [inside]
        if self.plays_misses or pot.has_other_ways_in:
            outside = (1 - inside) * uniform
            quantiles.append(np.where(outside < low, outside, outside + inside))
            weights.append(1 - inside)
        normal = special.ndtri(np.stack(quantiles, axis=-1).clip(1e-12, 1 - 1e-12))
        struck = np.repeat(struck[..., None], len(weights), axis=-1)
        struck["aim"] = centre[..., None] + spread[..., None] * with_lapses(player, normal)
        return struck, np.stack(weights, axis=-1)


@dataclass(frozen=True)
class Hitting:
    """The intention to play a safety or an escape: to hit one of `balls` without a foul."""

    scene: Scene
    balls: tuple[str, ...]
    call: Call
    escaping: bool = False

    @cached_property
    def touching(self) -> str | None:
        """The ball on that the white is touching, if any. Playing away from it counts as a hit."""
        position, state = self.scene
        assert state
        touching = touching_balls(state, position)
        return next((ball for ball in touching if counts_as_struck(state, self.call, ball)), None)

    def played_from(self, position: Position) -> Hitting:
        return replace(self, scene=Scene(position, self.scene.state))

    def potted(self, played: Played) -> NDArray[np.bool_]:
        """No pot is meant, so anything that drops is a fluke."""
        return np.zeros(played.summary.shape, bool)

    def reach(self, strokes: Records) -> Floats:
        """Metres along each aim to the first ball, or the table's length if there is none."""
        position, table = self.scene.position, self.scene.position.table
        balls = pack_position(position).start[1:]
        runs = sightlines.run_to(
            places_of(strokes), heading(strokes["aim"]), balls, table.ball_radius
        )
        return runs.min(axis=-1).clip(table.ball_radius, table.length)

    def aimed(self, strokes: Records, originals: Records) -> Records:
        """Limit `strokes` to what can be cued, and aim them at the same contact as `originals`."""
        position, strokes = self.scene.position, strokes.copy()
        contact = places_of(originals) + self.reach(originals)[:, None] * heading(originals["aim"])
        strokes["aim"] += turned(bearing(places_of(strokes), contact) - originals["aim"])
        make_cueable(position, strokes)
        strokes["aim"] += squirt(position.table, originals) - squirt(position.table, strokes)
        return strokes

    def sampled(self, player: Player, strokes: Records, errors: Floats) -> tuple[Records, Floats]:
        return plain_samples(self.scene.position, player, strokes, errors)


Intent = Potting | Hitting


def plain_samples(
    position: Position, player: Player, strokes: Records, errors: Floats
) -> tuple[Records, Floats]:
    """The strokes with the player's errors added, and equal weights: no stratified sampling."""
    struck = deliveries(position, player, strokes, errors)[..., None]
    return struck, np.ones(struck.shape)
