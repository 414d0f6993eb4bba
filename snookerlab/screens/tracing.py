"""A photo of a real table, shown under the balls in the editor.

It is held only in memory, not in the screen's state, because a notebook may save that state.
"""

from __future__ import annotations

import io
from base64 import b64encode
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from snookerlab.common.geometry import Point
from snookerlab.model.table import Table
from snookerlab.screens.messages import Message
from snookerlab.vision.reading import Reading, camera_of

if TYPE_CHECKING:
    from snookerlab.vision.pictures import Picture, Pixels

_MARGIN = 0.13  # metres shown beyond the cushions' edges in the top-down view of the photo
# Where the table's corners are first assumed to be, as fractions of the photo's width and height.
_FIRST_GUESS = ((0.25, 0.15), (0.1, 0.85), (0.9, 0.85), (0.75, 0.15))


@dataclass(frozen=True, eq=False)
class Tracing:
    picture: Picture
    table: Table | None  # None: the table is inferred from the size of the balls
    reading: Reading | None = None  # the detected table and balls; None until a table is found
    turned: bool = False  # the user has rotated the table, so the baulk end is not guessed

    def read(self, corners: object = None) -> Tracing:
        from snookerlab.vision.reader import read

        return replace(self, reading=read(self.picture, self.table, corners, ordered=self.turned))

    @property
    def corners(self) -> list[Point]:
        if self.reading:
            return list(self.reading.corners)
        return [(x, y) for x, y in np.multiply(_FIRST_GUESS, self.picture.size).tolist()]

    def message(self) -> Message:
        photo = {"photo": _address(self.picture.rgb), "size": self.picture.size}
        if not self.reading:
            return photo | {"corners": self.corners}
        plan = self.picture.straightened(camera_of(self.reading), _MARGIN)
        return photo | {"corners": self.corners, "plan": _address(plan), "margin": _MARGIN}


def _address(rgb: Pixels) -> str:
    Image.fromarray(rgb).save(content := io.BytesIO(), "JPEG", quality=85)
    return f"data:image/jpeg;base64,{b64encode(content.getvalue()).decode()}"
