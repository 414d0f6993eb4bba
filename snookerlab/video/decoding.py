"""A film's pictures, one at a time, upright and with their times."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2

from snookerlab.common.errors import SnookerError
from snookerlab.video.limits import LONGEST, MOST_PIXELS, SHORTEST_SIDE, check_size
from snookerlab.vision.pictures import Pixels

_LONGEST_KEPT = 1280  # pixels
_LEAST_STEP = 1 / 65  # seconds; pictures that come faster than this are skipped
# OpenCV reports a damaged picture just as it does the end, so the end is this many in a row.
_MOST_FAILURES = 100
# How MP4 and MOV, WebM and MKV, and AVI begin.
_CONTAINERS = re.compile(rb"(?s)....(ftyp|moov|mdat|wide|free)|\x1aE\xdf\xa3|RIFF")
_DAMAGED = "this is not a film that can be played, or it is damaged. Save or send it again."
_TOO_LONG = f"the film is longer than the limit of {LONGEST / 60:g} minutes. Cut it into parts."

os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # or FFmpeg prints its own complaints


class Reel:
    """An open film. `seconds` is the length that it claims, and `shrunk` is as in a Picture.

    `damaged_at` gathers the times at which pictures could not be decoded, and were passed over.
    """

    def __init__(self, path: Path) -> None:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            # FFmpeg would also take a playlist, and open whatever files or addresses it names.
            if not _CONTAINERS.match(file.read(8)):
                raise SnookerError(_DAMAGED)
        name: Any = os.fsencode(path.resolve())  # as text, a name that is not UTF-8 crashes OpenCV
        self._capture = capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG)
        if not capture.isOpened():
            raise SnookerError(_DAMAGED)
        width, height = (capture.get(cv2.CAP_PROP_FRAME_WIDTH + axis) for axis in (0, 1))
        count, rate = capture.get(cv2.CAP_PROP_FRAME_COUNT), capture.get(cv2.CAP_PROP_FPS)
        self.seconds = max(count / rate, 0) if rate > 0 else 0.0
        self.damaged_at: list[float] = []
        if self.seconds > LONGEST:
            raise SnookerError(_TOO_LONG)
        if width * height > MOST_PIXELS or min(width, height) < SHORTEST_SIDE:
            raise SnookerError(
                f"the film is {width:.0f} × {height:.0f} pixels. It can be up to 4K, and each side "
                f"needs at least {SHORTEST_SIDE}."
            )
        # A camcorder's pixels may not be square. The picture is stretched as a screen shows it.
        across, down = capture.get(cv2.CAP_PROP_SAR_NUM), capture.get(cv2.CAP_PROP_SAR_DEN)
        stretch = across / down if min(across, down) > 0 else 1
        on_its_side = capture.get(cv2.CAP_PROP_ORIENTATION_META) % 180
        shown = (width, height * stretch) if on_its_side else (width * stretch, height)
        self.shrunk = max(max(shown) / _LONGEST_KEPT, 1)
        self._size = max(round(shown[0] / self.shrunk), 1), max(round(shown[1] / self.shrunk), 1)

    def __iter__(self) -> Iterator[tuple[float, Pixels]]:
        """Each picture's time in seconds, and its pixels in OpenCV's order: blue, green, red."""
        last, failures = -1.0, 0
        while failures < _MOST_FAILURES:
            if not self._capture.grab():
                failures += 1
                continue
            if failures:
                self.damaged_at.append(max(last, 0))
            failures, time = 0, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if time > LONGEST:
                raise SnookerError(_TOO_LONG)
            if time - last >= _LEAST_STEP:
                decoded, picture = self._capture.retrieve()
                if decoded:
                    last = time
                    yield time, self._resized(picture)
        if last < 0:
            raise SnookerError(_DAMAGED)

    def _resized(self, picture: Pixels) -> Pixels:
        if picture.shape[1::-1] == self._size:
            return picture
        return cv2.resize(picture, self._size, interpolation=cv2.INTER_AREA)

    def close(self) -> None:
        self._capture.release()
