"""Watches a film as it streams past, and cuts it into spells of play. No picture is kept."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats, distance
from snookerlab.model.table import Table
from snookerlab.video.blobs import Blob, blobs_in
from snookerlab.video.limits import TABLE_WITHIN
from snookerlab.video.spells import Looks, Spell, back_on_their_spots, close_spell, round_the_player
from snookerlab.video.still_table import GONE, THERE, StillTable
from snookerlab.video.tracking import Sighting
from snookerlab.video.view import DIFFERENT, Picture, View
from snookerlab.vision import pictures, reader
from snookerlab.vision.other_games import PoolError
from snookerlab.vision.pictures import Pixels
from snookerlab.vision.reading import Reading, camera_of

_QUIET = 0.7  # seconds for which no ball has moved, after which the table is still
_WHILE_WAITING = 0.2  # seconds between searches of the whole table, until a stroke begins
_LONGEST_SPELL = 30.0  # seconds
_A_REPEAT = 24  # a picture that nowhere differs from the last by more than this is a copy of it
_DISSOLVE = 6  # this many pictures before a cut may already be fading into the next view
_MOST_OUT_OF_VIEW = 0.02  # of the table
_LOOK_AGAIN = (0.4, 2.0)  # the least and most seconds between searches for the table


class Take(NamedTuple):
    """An unbroken stretch of one view. `doubts` are those of its first reading."""

    start: float
    end: float
    table: Table
    spells: list[Spell]
    doubts: tuple[str, ...]


class _Watcher:
    """Follows one take."""

    def __init__(self, view: View, looks: Looks, time: float, still: StillTable) -> None:
        self.view, self.looks, self.still, self.start = view, looks, still, time
        self.spells: list[Spell] = []
        self._recent: deque[Picture] = deque(maxlen=_DISSOLVE + 1)
        self._sightings: list[Sighting] = []
        self._visited: deque[Floats] = deque(maxlen=60)  # where balls have lately been seen
        self._moved = self._learned = self._searched = self.end = time
        self._disturbed: float | None = None
        looks.learn(still, still.names)

    def see(self, time: float, picture: Picture) -> None:
        self.end = time
        states = self.still.states(picture.colours)
        if time - self._searched < _WHILE_WAITING and self._is_waiting(states):
            self._sightings.append(Sighting(time, states, []))
        elif self._sightings and self._is_a_repeat(picture):
            self._repeat()
        else:
            self._note(time, picture, states)
        if self._disturbed is None:
            if time - self._sightings[0].time > _LONGEST_SPELL:
                del self._sightings[: len(self._sightings) // 2]
        elif time - self._disturbed > _LONGEST_SPELL:
            self._close(cut_short=False)
        elif time - self._moved > _QUIET:
            self._close(cut_short=False, may_wait=True)

    def _is_waiting(self, states: NDArray[np.int8]) -> bool:
        """Whether no stroke can have begun, as the white is plainly in its place."""
        names = self.still.names
        if self._disturbed is not None or not self._sightings or "white" not in names:
            return False
        return states[names.index("white")] == THERE and not (states == GONE).any()

    def _repeat(self) -> None:
        last = self._sightings[-1]
        self._sightings[-1] = last._replace(repeats=last.repeats + 1)

    def _is_a_repeat(self, picture: Picture) -> bool:
        difference = self.view.difference(picture.colours, self._recent[-1].colours)
        return cv2.minMaxLoc(cv2.blur(difference, (3, 3)), self.view.on_table)[1] < _A_REPEAT

    def _note(self, time: float, picture: Picture, states: NDArray[np.int8]) -> None:
        view, colours, self._searched = self.view, picture.colours, time
        strength = view.difference(colours, view.bare)
        blobs = blobs_in(view, colours, strength, self.still.colours)
        if self._sightings and _shows_the_same(self._sightings[-1], states, blobs):
            self._repeat()
            return
        self._sightings.append(Sighting(time, states, blobs))
        self._recent.append(picture)
        gone = (states == GONE).any()
        balls = self.looks.balls_among(blobs)
        if self._disturbed is None and (gone or any(each.is_plainly_a_ball for each in balls)):
            self._disturbed = self._moved = time
        for blob in filter(self._is_somewhere_new, balls):
            self._visited.append(blob.pixel)
            self._moved = time
        if time - self._learned > 0.5:
            view.learn_the_cloth(picture, (strength > DIFFERENT).astype("u1"))
            self._learned = time
            if self._disturbed is None and self._a_colour_is_back(picture):
                self._disturbed, self._moved = time, -np.inf

    def _a_colour_is_back(self, picture: Picture) -> bool:
        view, pixels = self.view, self.still.pixels
        if not self.looks.keys() - {"red", *pixels}:
            return False
        hidden = round_the_player(view, picture)
        return bool(back_on_their_spots(view, self.looks, picture, pixels, hidden))

    def _is_somewhere_new(self, blob: Blob) -> bool:
        gaps = distance(np.reshape(self._visited, (-1, 2)), blob.pixel)
        return bool((gaps > 0.3 * self.view.radius_at(blob.pixel)).all())

    def _close(self, *, cut_short: bool, may_wait: bool = False) -> None:
        spell, still = close_spell(
            self.still, self.looks, self._sightings, self._recent[-1], cut_short=cut_short
        )
        if may_wait and spell.is_still_going:  # its track sees a ball that a single blob does not
            self._moved = self.end
            return
        self.still = still
        if spell.tracks or spell.after.keys() != spell.before.keys():
            self.spells.append(spell)
        self._sightings, self._disturbed = [], None

    def finish(self, *, at_a_cut: bool) -> None:
        while at_a_cut and min(len(self._recent), len(self._sightings)) > 1:
            if self.end - self._sightings[-1].time > 0.25:
                break
            self._recent.pop()
            self._sightings.pop()
        if self._disturbed is not None and len(self._sightings) > 1:
            self._close(cut_short=self.end - self._moved < 0.3)


def _shows_the_same(last: Sighting, states: NDArray[np.int8], blobs: list[Blob]) -> bool:
    """Whether a picture is a copy of the last, though compression has changed its pixels."""
    if not blobs or len(blobs) != len(last.blobs) or (states != last.states).any():
        return False
    pairs = zip(blobs, last.blobs, strict=True)
    return all(distance(one.pixel, other.pixel) < 0.2 for one, other in pairs)


class _Finder:
    """Looks for the whole table, less and less often while it is not there."""

    def __init__(self, table: Table | None, corners: object) -> None:
        self.table, self._corners = table, corners
        self._due, self._wait = 0.0, _LOOK_AGAIN[0]
        self._pool, self._found = 0, False
        self.refusal = SnookerError("it has no picture of a table.")

    def reading(self, time: float, whole: Pixels) -> Reading | None:
        if time < self._due:
            return None
        self._due, self._wait = time + self._wait, min(1.3 * self._wait, _LOOK_AGAIN[1])
        try:
            picture = pictures.Picture(whole[..., ::-1].copy(), 1.0)
            reading = reader.read(picture, self.table, None if self._found else self._corners)
            if reader.out_of_view(camera_of(reading), picture) > _MOST_OUT_OF_VIEW:
                raise SnookerError("part of the table is out of the picture. Film all of it.")
        except SnookerError as refusal:
            self._pool += isinstance(refusal, PoolError)
            if isinstance(refusal, PoolError) or not self._pool:
                self.refusal = refusal
            if not self._found and (self._pool > 1 or time > TABLE_WITHIN):
                raise self.refusal from None
            return None
        self.table, self._found, self._wait = reading.position.table, True, _LOOK_AGAIN[0]
        return reading


def takes_in(
    film: Iterable[tuple[float, Pixels]], table: Table | None, corners: object
) -> Iterator[Take]:
    finder, watcher, view = _Finder(table, corners), None, None
    doubts: tuple[str, ...] = ()
    for time, whole in film:
        picture = view and view.look_at(whole)
        if watcher and not picture:
            watcher.finish(at_a_cut=True)
            yield Take(watcher.start, watcher.end, watcher.view.table, watcher.spells, doubts)
            watcher = None
        if not watcher and (reading := finder.reading(time, whole)):
            if not (view and picture):
                view, looks = View(reading, whole), Looks()
                picture = view.look_at(whole)
            if picture:
                pixels = {ball: view.pixel_of(pixel) for ball, pixel in reading.pixels.items()}
                watcher = _Watcher(view, looks, time, StillTable(view, picture, pixels))
                doubts = reading.problems
        if watcher and picture:
            watcher.see(time, picture)
    if watcher:
        watcher.finish(at_a_cut=False)
        yield Take(watcher.start, watcher.end, watcher.view.table, watcher.spells, doubts)
    if view is None:
        raise finder.refusal
