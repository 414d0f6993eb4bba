"""The steps of reading a film: watch it, pick out the strokes, and fit them and the cloth."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from snookerlab.common.progress import progress
from snookerlab.common.workers import stop_if_abandoned
from snookerlab.model.table import Table
from snookerlab.video.cloth import cloth_from
from snookerlab.video.decoding import Reel
from snookerlab.video.film import Film
from snookerlab.video.filmed_stroke import as_position, filmed_stroke
from snookerlab.video.fitting import fit_with_its_cloth
from snookerlab.video.seen_strokes import Doubt, Seen, strokes_in
from snookerlab.video.watching import Take, takes_in
from snookerlab.vision.pictures import Pixels
from snookerlab.vision.reader import as_corners

_WORTH_SAYING = 1.0  # seconds out of view, or missing from the end
# A first picture's other doubts, such as a player in the way, are settled as the film goes on.
_LASTING_DOUBTS = ("Which end", "By the size", "The balls look", "may be", "Count the reds")


def _one_ahead(pictures: Iterator[tuple[float, Pixels]]) -> Generator[tuple[float, Pixels]]:
    """The pictures, with the next being decoded on another thread while this one is looked at."""
    with ThreadPoolExecutor(1, "film") as decoder:
        coming = decoder.submit(next, pictures, None)
        while picture := coming.result():
            coming = decoder.submit(next, pictures, None)
            yield picture


def watch(reel: Reel, table: Table | None, corners: object) -> tuple[list[Take], float]:
    """The film's takes, and the time of its last picture."""
    reached = 0.0
    marks = None if corners is None else (as_corners(corners) + 0.5) / reel.shrunk - 0.5
    with progress(round(reel.seconds), "seconds") as done, closing(_one_ahead(iter(reel))) as ahead:

        def pictures() -> Iterator[tuple[float, Pixels]]:
            nonlocal reached
            for time, picture in ahead:
                stop_if_abandoned()
                done(int(time) - int(reached))
                reached = time
                yield time, picture

        takes = list(takes_in(pictures(), table, marks))
    return takes, reached


def read(path: Path, table: Table | None, corners: object) -> Film:
    with closing(Reel(path)) as reel:
        takes, seconds = watch(reel, table, corners)
    table, doubts = takes[0].table, _gaps(takes, seconds, reel.seconds)
    doubts += [
        Doubt(time, "The film is damaged here, so check any stroke in the next few seconds.")
        for time in sorted({int(time) for time in reel.damaged_at})
    ]
    strokes: list[Seen] = []
    for take in takes:
        own, stray = strokes_in(take)
        lasting = [each for each in take.doubts if any(part in each for part in _LASTING_DOUBTS)]
        strokes += own
        doubts += stray + [Doubt(take.start, words) for words in lasting if own]
    fits, filmed = [], []
    with progress(2 * len(strokes), "fits") as done:
        for seen in strokes:
            fits.append(fit_with_its_cloth(seen, as_position(seen.before, table)))
            done(1)
        cloth = cloth_from(fits, table)
        for seen, first in zip(strokes, fits, strict=True):
            filmed.append(filmed_stroke(seen, first, cloth.table))
            done(1)
    return Film(tuple(filmed), seconds, cloth, tuple(doubts))


def _gaps(takes: list[Take], seconds: float, claimed: float) -> list[Doubt]:
    edges = [0.0, *(time for take in takes for time in (take.start, take.end)), seconds]
    doubts = [
        Doubt(
            start, f"The whole table is out of view until {end:.1f} s, so a stroke may be missed."
        )
        for start, end in list(pairwise(edges))[::2]
        if end - start > _WORTH_SAYING
    ]
    if claimed - seconds > _WORTH_SAYING + 0.05 * claimed:
        doubts.append(
            Doubt(seconds, f"The film stops here, though it says that it lasts {claimed:.0f} s.")
        )
    return doubts
