"""Links the blobs of a spell of play into a track for each ball that left its place."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from snookerlab.common.geometry import Floats, distance
from snookerlab.model.table import Table
from snookerlab.video.blobs import Blob, unlikeness
from snookerlab.video.clock import true_times
from snookerlab.video.still_table import Look
from snookerlab.video.view import View

_FASTEST = 9.0  # m/s
_UNLIKE, _UNLIKE_WHEN_LOST = 32.0, 20.0  # degrees between colours, past which it is another ball
_LOST = 0.2  # seconds unseen, after which only a plain ball is taken for it
_DOWN = 0.5  # seconds unseen in a pocket's mouth, after which it is not looked for
_NEVER = 1e6


class Sighting(NamedTuple):
    """What one picture showed. `repeats` counts the copies of it that the film went on to hold."""

    time: float
    states: NDArray[np.int8]
    blobs: list[Blob]
    repeats: int = 0


@dataclass
class Track:
    """A ball's path. `origin` is where it lay until `left`."""

    name: str
    look: Look
    origin: Floats
    left: float
    times: list[float] = field(default_factory=list)
    places: list[Floats] = field(default_factory=list)
    pixel: Floats | None = None  # where it was last seen

    @property
    def last_seen(self) -> float:
        return self.times[-1] if self.times else self.left

    @property
    def velocity(self) -> Floats:
        """Its latest, in m/s."""
        if len(self.times) > 1:
            back = -min(len(self.times), 3)
            return (self.places[-1] - self.places[back]) / (self.times[-1] - self.times[back])
        if self.times:
            return (self.places[0] - self.origin) / (self.times[0] - self.left)
        return np.zeros(2)

    def pocket_ahead(self, table: Table, seconds: float) -> str | None:
        """The pocket that it was in the mouth of when last seen, or would be within `seconds`."""
        if not self.times:
            return None
        place, step = self.places[-1], self.velocity * seconds
        mouths = np.array([pocket.on_axis(pocket.jaws.fall) for pocket in table.pockets])
        share = ((mouths - place) @ step / (step @ step + 1e-12)).clip(0, 1)
        misses = distance(place + share[:, None] * step, mouths)
        allowed = 4 * table.ball_radius + 0.05 * share * np.hypot(*step)
        best = (misses - allowed).argmin()
        return table.pockets[best].name if misses[best] < allowed[best] else None


def follow(view: View, tracks: list[Track], sightings: list[Sighting], times: Floats) -> None:
    """Fill in the tracks, giving each picture's blobs to the balls by the Hungarian method."""
    table = view.table
    for time, sighting in zip(times, sightings, strict=True):
        live = [each for each in tracks if each.left < time and not _is_down(each, time, table)]
        if not live or not sighting.blobs:
            continue
        pixels = np.array([blob.pixel for blob in sighting.blobs])
        radii = view.radius_at(pixels)[:, None]
        speeds = [np.hypot(*each.velocity) for each in live if time - each.last_seen < _LOST]
        centres = [pixels + radii * each.look.offset for each in live]
        places = view.camera.places(np.array(centres))
        costs = np.array(
            [
                _costs(each, time, sighting.blobs, own, max(speeds, default=0), table)
                for each, own in zip(live, places, strict=True)
            ]
        )
        for ball, blob in zip(*linear_sum_assignment(costs), strict=True):
            if costs[ball, blob] < _NEVER:
                live[ball].times.append(time)
                live[ball].places.append(places[ball, blob])
                live[ball].pixel = centres[ball][blob]
    for track in tracks:
        _drop_strays(track, times[-1])
    true = true_times(times, [np.c_[each.times, each.places] for each in tracks if each.times])
    for track in tracks:
        track.times = np.interp(track.times, times, true).tolist()
        if track.left >= times[0]:
            track.left = float(np.interp(track.left, times, true))


def _drop_strays(track: Track, end: float) -> None:
    """Forget a last sighting or two that came long after the rest, and led to nothing."""
    while len(gaps := np.flatnonzero(np.diff(track.times) > _LOST)):
        if len(track.times) - gaps[-1] > 3 or end - track.last_seen < _LOST:
            return
        del track.times[gaps[-1] + 1 :], track.places[gaps[-1] + 1 :]


def _is_down(track: Track, time: float, table: Table) -> bool:
    return time - track.last_seen > _DOWN and track.pocket_ahead(table, 0.08) is not None


def _costs(
    track: Track, time: float, blobs: list[Blob], places: Floats, fastest: float, table: Table
) -> Floats:
    unseen, velocity = time - track.last_seen, track.velocity
    lost, last = unseen > _LOST, track.places[-1] if track.places else track.origin
    colours = np.array([unlikeness(blob.colour, track.look.colour) for blob in blobs])
    possible = colours < (_UNLIKE_WHEN_LOST if lost else _UNLIKE)
    possible &= [blob.is_plainly_a_ball or not lost for blob in blobs]
    # The cue follows the white, and is much the same colour, but thinner.
    sizes = np.array([blob.area for blob in blobs]) / track.look.area
    possible &= (sizes > 0.6) | (len(track.times) > 2 and not lost)
    costs = (
        colours / 10 + [3 * blob.crowding for blob in blobs] + 5 * (0.9 - sizes).clip(0) + 2 * lost
    )
    # Another ball may have sent it off as fast as the fastest on the table.
    speed = max(np.hypot(*velocity), fastest) if len(track.times) > 1 else _FASTEST
    possible &= distance(places, last) < 1.4 * speed * unseen + 4 * table.ball_radius
    expected = last + velocity * min(unseen, _LOST)
    leeway = 3 * table.ball_radius + 0.7 * max(np.hypot(*velocity), 1) * unseen
    costs += np.log1p(distance(places, expected) / leeway) * (2 if track.times else 0.5)
    return np.where(possible, costs, _NEVER)
