"""A position read from a picture. OpenCV is loaded only when one is read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from snookerlab.common.checks import whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.files import FilePath
from snookerlab.common.geometry import Point
from snookerlab.common.text import listed
from snookerlab.model.names import COLOURS
from snookerlab.model.position import Position
from snookerlab.model.table import Table, as_table
from snookerlab.vision.limits import LARGEST_FILE, MOST_REDS

if TYPE_CHECKING:
    from snookerlab.vision.camera import Camera
    from snookerlab.vision.pictures import Picture


@dataclass(frozen=True, repr=False, eq=False)
class Reading(Shown):
    """What `read_picture` saw. It draws itself over the picture, beside the table that it read.

    Attributes
    ----------
    position : Position
        The balls that were seen, eased apart if they seemed to overlap.
    pixels : mapping of str to (float, float)
        Each ball's centre in the upright picture, from its top left.
    errors : mapping of str to float
        For each ball, the distance in metres within which it truly lies nine times in ten.
    corners : tuple of (float, float)
        The pixels at which the cushions' noses would meet: at the green, yellow, top right and top
        left pockets.
    problems : tuple of str
        A sentence for each doubt, such as which end is baulk or how many reds there are. Empty if
        there is none.

    Examples
    --------
    >>> seen = sl.read_picture("data/pictures/frame.jpg")
    >>> len(seen.position), seen.missing, seen.problems
    (14, (), ())
    """

    position: Position
    pixels: Mapping[str, Point]
    errors: Mapping[str, float]
    corners: tuple[Point, ...]
    problems: tuple[str, ...]
    _picture: Picture = field(repr=False)

    @property
    def missing(self) -> tuple[str, ...]:
        """Any of the white and the six colours that were not seen, whether potted or hidden."""
        return tuple(ball for ball in ("white", *COLOURS) if ball not in self.position)

    @property
    def _camera(self) -> Camera:
        """The camera that maps places on the table to pixels of the original picture file."""
        from snookerlab.vision.camera import Camera

        width, height = map(round, self._picture.size)
        return Camera.seeing(np.array(self.corners), 0, self.position.table, (height, width))

    def turned(self, quarters: int = 2) -> Reading:
        """The picture read again with the table turned, for when baulk was taken for the top.

        Parameters
        ----------
        quarters : {1, 2, 3}, default 2
            Quarter turns. Two exchange the ends; one or three also exchange ends and sides.

        Returns
        -------
        Reading
        """
        from snookerlab.vision.reader import read

        if quarters not in (1, 2, 3):
            raise SnookerError(f"quarters is {quoted(quarters)}; it must be 1, 2 or 3.")
        corners = np.roll(self.corners, int(quarters), axis=0)
        return read(self._picture, self.position.table, corners, ordered=True)

    def _sentences(self) -> Sequence[str]:
        errors = 1000 * np.array(list(self.errors.values()))
        unseen = [f"Not seen: the {listed(self.missing)}."] if self.missing else []
        usual, worst = f"{np.median(errors):.0f}", f"{errors.max():.0f}"
        placed = f"Most are placed to about {usual} mm, and the least sure to {worst} mm."
        placed = f"Placed to about {usual} mm." if usual == worst else placed
        return [self.position.words, placed, *unseen, *self.problems]

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each ball.

        Returns
        -------
        pandas.DataFrame
            `x`, `y` and `error` in metres, and `pixel_x` and `pixel_y`, indexed by `ball`.
        """
        pixels = pd.DataFrame(dict(self.pixels), index=["pixel_x", "pixel_y"]).T
        return self.position.to_dataframe().assign(error=pd.Series(dict(self.errors))).join(pixels)


def read_picture(
    picture: FilePath | bytes,
    table: Table | str | None = None,
    corners: Sequence[Sequence[float]] | None = None,
    *,
    reds: int | None = None,
) -> Reading:
    """Read the position from a screenshot or a photo of a whole table.

    Nothing is stored or sent anywhere. docs/photos.md says what makes a good picture.

    Parameters
    ----------
    picture : str, path-like or bytes
        A JPEG, PNG, WebP or HEIC file, or its contents: up to 30 MB and 65 million pixels.
    table : Table or str, optional
        A table or a preset's name. By default "match", or a smaller one if the balls look large.
    corners : sequence of four (x, y), optional
        For when the table is not found: the pixels at which the cushions' noses would meet, in any
        order, from the top left of the upright picture. One may lie outside it.
    reds : int, optional
        How many reds are on the table, from 0 to 15, for when the reading says to count them. The
        position then has that many. Any that cannot be seen are put where they could be hidden,
        with large `errors`, and `problems` says so.

    Returns
    -------
    Reading

    Raises
    ------
    SnookerError
        If the file is damaged or too large, or shows a close-up, part of a table or a game of pool.

    Examples
    --------
    >>> seen = sl.read_picture("data/pictures/frame.jpg")
    >>> [round(metres, 1) for metres in seen.position["black"]]
    [0.9, 3.2]
    >>> len(sl.read_picture("data/pictures/frame.jpg", reds=7).position)
    14
    """
    from snookerlab.vision.pictures import opened
    from snookerlab.vision.reader import read

    own = None if table is None else as_table(table)
    count = None if reds is None else whole_number(reds, "reds", 0, MOST_REDS)
    if isinstance(picture, bytes | bytearray | memoryview):
        with errors_named_after("The picture cannot be read"):
            return read(opened(bytes(picture))._replace(reds=count), own, corners)
    if not isinstance(picture, str | PathLike):
        raise SnookerError(f"Give a picture's file name or its bytes, not {quoted(picture)}.")
    with Path(picture).expanduser().open("rb") as file, errors_named_after(picture):
        return read(opened(file.read(LARGEST_FILE + 1))._replace(reds=count), own, corners)


def picture_of(reading: Reading) -> Picture:
    return reading._picture


def camera_of(reading: Reading) -> Camera:
    return reading._camera
