"""Opening a picture: upright, in RGB, and no larger than is of use."""

import io
import warnings
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from snookerlab.common.errors import SnookerError
from snookerlab.vision.camera import Camera
from snookerlab.vision.limits import LARGEST_FILE, MOST_PIXELS, SHORTEST_SIDE

Pixels = NDArray[Any]  # bytes, though OpenCV's functions are not declared to keep them so
_LONGEST_KEPT, _PLAN_LENGTH = 2048, 1400

register_heif_opener()


class Picture(NamedTuple):
    rgb: Pixels
    shrunk: float  # the width of the original file's picture divided by that of `rgb`
    reds: int | None = None  # the number of reds on the table, if the user gave it

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of the original file's picture, in pixels."""
        return self.rgb.shape[1] * self.shrunk, self.rgb.shape[0] * self.shrunk

    def straightened(self, camera: Camera, margin: float) -> Pixels:
        """Return an overhead view of the table, with y down the rows and `margin` metres round it.

        The perspective is corrected for the height of a ball's centre.
        """
        table = camera.table
        cell = (table.length + 2 * margin) / _PLAN_LENGTH
        size, start = (round((table.width + 2 * margin) / cell), _PLAN_LENGTH), cell / 2 - margin
        to_file = camera.plane(table.ball_radius) @ [[cell, 0, start], [0, cell, start], [0, 0, 1]]
        shift = (1 - self.shrunk) / 2
        to_kept = np.array([[1, 0, shift], [0, 1, shift], [0, 0, self.shrunk]]) @ to_file
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpPerspective(self.rgb, to_kept, size, None, flags))


def opened(content: bytes) -> Picture:
    if len(content) > LARGEST_FILE:
        raise SnookerError(f"the picture is larger than the limit of {LARGEST_FILE / 1e6:g} MB.")
    too_large = f"the picture has more than the limit of {MOST_PIXELS / 1e6:g} million pixels."
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=("JPEG", "PNG", "WEBP", "HEIF"))
            width, height = image.size
            if width * height > MOST_PIXELS:
                raise SnookerError(too_large)
            if min(width, height) < SHORTEST_SIDE:
                raise SnookerError(
                    f"the picture is {width} × {height} pixels, too small to show the balls. "
                    f"Each side needs at least {SHORTEST_SIDE}."
                )
            image.draft("RGB", (_LONGEST_KEPT, _LONGEST_KEPT))
            # Once the tags are read, drop their bytes, or Pillow fails in rewriting a mistyped one.
            image.getexif()
            image.info.pop("exif", None)
            upright = ImageOps.exif_transpose(image).convert("RGB")
    except SnookerError:
        raise
    except Image.DecompressionBombError:
        raise SnookerError(too_large) from None
    except UnidentifiedImageError:
        raise SnookerError("this is not a JPEG, PNG, WebP or HEIC picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise SnookerError("the picture is damaged or cut short. Save or send it again.") from None
    upright.thumbnail((_LONGEST_KEPT, _LONGEST_KEPT))
    return Picture(np.asarray(upright), max(width, height) / max(upright.size))
