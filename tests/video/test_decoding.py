"""Films as cameras and memory cards really leave them."""

import os
import struct
import sys

import cv2
import numpy as np
from films import LINE_UP

import snookerlab as sl
from snookerlab.video.decoding import Reel


def with_a_picture_wiped(number):
    """The film with one picture's bytes zeroed, by its table of sizes (ISO/IEC 14496-12)."""
    content = bytearray(LINE_UP.read_bytes())
    sizes = struct.unpack_from(f">{number + 1}I", content, content.index(b"stsz") + 16)
    start = struct.unpack_from(">I", content, content.index(b"stco") + 12)[0] + sum(sizes[:-1])
    content[start : start + sizes[-1]] = bytes(sizes[-1])
    return content


def test_the_strokes_after_a_damaged_picture_are_still_read(tmp_path):
    (path := tmp_path / "visit.mp4").write_bytes(with_a_picture_wiped(5))
    whole, damaged = sl.read_video(LINE_UP), sl.read_video(path)
    assert [each.potted for each in damaged.strokes] == [each.potted for each in whole.strokes]
    assert "The film is damaged here" in repr(damaged.problems)
    assert "damaged" not in repr(whole.problems)


def test_a_film_opens_whatever_its_name_is_written_in(tmp_path):
    # Only Linux allows a name that is not Unicode.
    name = os.fsdecode(b"caf\xe9.mov") if sys.platform == "linux" else "café.mov"
    (tmp_path / name).write_bytes(LINE_UP.read_bytes())
    assert Reel(tmp_path / name).seconds == Reel(LINE_UP).seconds


def test_pixels_that_are_not_square_are_stretched_as_a_screen_shows_them(tmp_path):
    path = tmp_path / "camcorder.mp4"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"mp4v"), 25, (720, 540))
    for _ in range(3):
        writer.write(np.zeros((540, 720, 3), np.uint8))
    writer.release()
    # The track header ends with the size at which to show it (ISO/IEC 14496-12).
    content = bytearray(path.read_bytes())
    struct.pack_into(">I", content, content.index(b"tkhd") + 80, 960 << 16)
    path.write_bytes(content)
    assert next(iter(Reel(path)))[1].shape == (540, 960, 3)
