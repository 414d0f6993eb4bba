"""A spell of play, from one still table to the next: which balls moved, and where they went."""

from contextlib import suppress
from typing import NamedTuple

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats, distance
from snookerlab.model.names import REDS, kind_of
from snookerlab.video.blobs import Blob, hidden_in, unlikeness
from snookerlab.video.still_table import GONE, THERE, Look, StillTable
from snookerlab.video.tracking import Sighting, Track, follow
from snookerlab.video.view import DIFFERENT, Picture, View, at
from snookerlab.vision.pictures import Pixels

_SAME_COLOUR = 20.0  # degrees
_ROLLING = 0.12  # m/s; a ball at rest seems to move more slowly than this
_IN_SIGHT = 0.15  # a ball that was seen this many seconds before the end is still on the table


class Spell(NamedTuple):
    """Places are in metres. A ball that is out of sight in `after` is not in it."""

    start: float
    end: float
    before: dict[str, Floats]
    after: dict[str, Floats]
    tracks: dict[str, Track]
    revealed: list[str]  # balls that were there all along, but hidden
    cut_short: bool  # whether the view ended with balls still moving

    @property
    def is_still_going(self) -> bool:
        in_sight = [each for each in self.tracks.values() if self.end - each.last_seen < _IN_SIGHT]
        return any(len(each.times) > 3 and np.hypot(*each.velocity) > _ROLLING for each in in_sight)


class Looks(dict[str, Look]):
    """How each colour of ball appears in this view, for those that have been seen at rest."""

    def learn(self, still: StillTable, names: list[str]) -> None:
        for kind in {kind_of(name) for name in names} - set(self):
            looks = [still.look_of(name) for name in names if kind_of(name) == kind]
            colour = np.median([each.colour for each in looks], axis=0)
            clear = [(*each.offset, each.area) for each in looks if each.area] or [(0, 0, 1.2)]
            *offset, area = np.median(clear, axis=0)
            self[kind] = Look(colour / (np.linalg.norm(colour) + 1e-9), np.array(offset), area)

    def balls_among(self, blobs: list[Blob]) -> list[Blob]:
        """Those that look like balls. Of several like one colour, such as a hand, only the best."""
        reds, colours = [], dict[str, tuple[float, Blob]]()
        for blob in blobs:
            kind = next(iter(self.kinds_like(blob)), None)
            if not kind or blob.crowding > 0.3 or blob.area < 0.6 * self[kind].area:
                continue
            off = unlikeness(blob.colour, self[kind].colour) + 10 * abs(
                np.log(blob.area / self[kind].area)
            )
            if kind == "red":
                reds.append(blob)
            elif kind not in colours or off < colours[kind][0]:
                colours[kind] = off, blob
        return reds + [blob for _, blob in colours.values()]

    def kinds_like(self, blob: Blob) -> list[str]:
        """The colours of ball that it could be, likeliest first."""
        angles = {kind: unlikeness(blob.colour, look.colour) for kind, look in self.items()}
        return sorted(
            (kind for kind in self if angles[kind] < _SAME_COLOUR), key=angles.__getitem__
        )


def close_spell(
    still: StillTable, looks: Looks, sightings: list[Sighting], picture: Picture, *, cut_short: bool
) -> tuple[Spell, StillTable]:
    """What happened since the table was `still`, and the table as it is in the last `picture`."""
    view = still.view
    hidden = round_the_player(view, picture)
    times = np.array([each.time for each in sightings])
    tracks = _departures(still, looks, sightings, times, hidden)
    follow(view, list(tracks.values()), sightings, times)
    tracks = {name: each for name, each in tracks.items() if each.times or name in still.pixels}
    pixels = {name: pixel for name, pixel in still.pixels.items() if name not in tracks}
    for name, track in tracks.items():
        if track.pixel is not None and times[-1] - track.last_seen < _IN_SIGHT:
            pixels[name] = track.pixel
    lost = [each for name, each in tracks.items() if name not in pixels]
    unexplained = [
        blob for blob in looks.balls_among(sightings[-1].blobs) if _is_new(view, blob, pixels)
    ]
    _put_back(view, looks, unexplained, pixels, tracks)
    pixels |= back_on_their_spots(view, looks, picture, pixels, hidden)
    lost = [each for each in lost if each.name not in pixels]
    astray = [each for each in lost if not each.pocket_ahead(view.table, 0.1)]
    if astray or "white" not in looks or any(_is_new(view, each, pixels) for each in unexplained):
        with suppress(SnookerError):  # there may be no ball left in sight
            _read_again(view, picture, pixels, astray, hidden)

    after = StillTable(view, picture, pixels)
    for name in pixels:
        if (
            name not in tracks
            and name in still.pixels
            and sightings[-1].states[still.names.index(name)] != THERE
        ):
            after.keep_patch(name, still)
    new = [name for name in pixels if name not in still.pixels]
    looks.learn(after, new)
    was_covered = view.difference(still.colours, view.bare) > DIFFERENT
    spell = Spell(
        times[0],
        times[-1],
        {name: view.camera.places(pixel) for name, pixel in still.pixels.items()},
        {name: view.camera.places(pixel) for name, pixel in pixels.items()},
        tracks,
        [name for name in new if name not in tracks and at(was_covered, pixels[name])],
        cut_short,
    )
    return spell, after


def _departures(
    still: StillTable, looks: Looks, sightings: list[Sighting], times: Floats, hidden: Pixels
) -> dict[str, Track]:
    """An empty track for each ball that has left its place."""
    states = dict(zip(still.names, np.transpose([each.states for each in sightings]), strict=True))
    gone_at = {}
    for name, own in states.items():
        gone = np.flatnonzero((own[1:] == GONE) & (own[:-1] == GONE))
        if len(gone):
            gone_at[name] = gone[0]
        elif own[-1] == GONE or (own[-1] != THERE and not at(hidden, still.pixels[name])):
            gone_at[name] = len(own)
    if "white" in gone_at:
        # The cue hides the white's place, so a white that screws back over it seems never to have
        # left. But it was away when the first ball went.
        away = [index for index in gone_at.values() if (states["white"][index:][:1] != THERE).any()]
        gone_at["white"] = min(away, default=gone_at["white"])
    left = {}
    for name, index in gone_at.items():
        there = np.flatnonzero(states[name][:index] == THERE)
        left[name] = _last_repeat(sightings, times, there[-1]) if len(there) else times[0] - 1e-3
    # A ball that was hidden before the white moved was only hidden, until then.
    earliest, places = left.get("white", -np.inf), still.view.camera.places
    return {
        name: Track(name, looks[kind_of(name)], places(still.pixels[name]), max(time, earliest))
        for name, time in left.items()
    }


def _last_repeat(sightings: list[Sighting], times: Floats, index: int) -> float:
    """Roughly when the last copy of a picture was shown."""
    if sightings[index].repeats <= 1 or index + 1 == len(times):
        return times[index]
    return times[index + 1] - (times[index + 1] - times[index]) / (sightings[index].repeats + 1)


def _is_new(view: View, blob: Blob, pixels: dict[str, Floats]) -> bool:
    reach = 1.5 * view.radius_at(blob.pixel)
    return blob.is_plainly_a_ball and all(
        distance(blob.pixel, each) > reach for each in pixels.values()
    )


def _free_name(kind: str, pixels: dict[str, Floats], taken: list[str]) -> str | None:
    names = REDS if kind == "red" else [kind]
    free = [name for name in names if name not in pixels]
    return next((name for name in free if name not in taken), free[0] if free else None)


def _put_back(
    view: View, looks: Looks, blobs: list[Blob], pixels: dict[str, Floats], tracks: dict[str, Track]
) -> None:
    """Add to `pixels` each ball that a hand has set down, or that has come out from hiding."""
    for blob in blobs:
        for kind in looks.kinds_like(blob)[:1]:
            lost = [name for name in tracks if kind_of(name) == kind and name not in pixels]
            lost = [name for name in lost if not tracks[name].pocket_ahead(view.table, 0.1)]
            if name := next(iter(lost), None) or _free_name(kind, pixels, list(tracks)):
                pixels[name] = blob.pixel + view.radius_at(blob.pixel) * looks[kind].offset


def round_the_player(view: View, picture: Picture) -> Pixels:
    hidden = hidden_in(view, view.difference(picture.colours, view.bare))
    return cv2.dilate(hidden, np.ones((7, 7), "u1"))


def back_on_their_spots(
    view: View, looks: Looks, picture: Picture, pixels: dict[str, Floats], hidden: Pixels
) -> dict[str, Floats]:
    """The missing colours that are on their own spots, though too faint or crowded to be blobs."""
    found, table = dict[str, Floats](), view.table
    for ball in (looks.keys() & table.spots.keys()) - pixels.keys():
        pixel = view.camera.pixels(np.array(table.spots[ball]), table.ball_radius)
        taken = any(distance(pixel, each) < view.radius_at(pixel) for each in pixels.values())
        alone = StillTable(view, picture, {ball: pixel})
        if not (taken or at(hidden, pixel)) and alone.covered().item() > 0.6:
            colour = alone.look_of(ball).colour
            found |= {ball: pixel} if unlikeness(colour, looks[ball].colour) < _SAME_COLOUR else {}
    return found


def _read_again(
    view: View, picture: Picture, pixels: dict[str, Floats], lost: list[Track], hidden: Pixels
) -> None:
    """Add to `pixels` the balls that only a full reading finds, such as those in a pack."""
    known = np.reshape(list(pixels.values()), (-1, 2))
    found = [
        (kind, pixel)
        for kind, pixel in view.balls_in(picture)
        if (distance(known, pixel) > 0.9 * view.radius_at(pixel)).all() and not at(hidden, pixel)
    ]
    apart = np.full((len(lost), len(found)), 1e6)
    for row, track in enumerate(lost):
        last = track.places[-1] if track.places else track.origin
        for column, (kind, pixel) in enumerate(found):
            if kind == kind_of(track.name):
                apart[row, column] = distance(view.camera.places(pixel), last)
    pairs = [pair for pair in zip(*linear_sum_assignment(apart), strict=True) if apart[pair] < 1e6]
    pixels |= {lost[row].name: found[column][1] for row, column in pairs}
    for column in sorted(set(range(len(found))) - {column for _, column in pairs}):
        if name := _free_name(found[column][0], pixels, [each.name for each in lost]):
            pixels[name] = found[column][1]
