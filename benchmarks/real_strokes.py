"""Reads a file of real strokes, which is not distributed. docs/accuracy.md gives its format."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

import snookerlab as sl
from snookerlab.model.easing_apart import pushed_apart

TABLE = sl.Table.preset("match")
HELD_OUT = 3  # one match in this many is left out of the fit


class RealStroke(NamedTuple):
    match: str
    frame: sl.Frame  # before the stroke
    in_a_break: bool
    points: int
    after: sl.Position | None  # where the balls finished, if that is known


def _position(balls):
    if not balls:
        return None
    places = pushed_apart(np.array([*balls.values()]) / 1000, np.ones(len(balls)), TABLE)
    with suppress(sl.SnookerError):  # the camera put a ball where none can lie
        return sl.Position(dict(zip(balls, places, strict=True)), TABLE)
    return None


def real_strokes(path):
    """Every stroke whose position is known, but for break-offs and those that follow a foul.

    After a foul the white may be in hand, or there may be a free ball, and the file does not say.
    """
    lines = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    positions, found = [_position(line["balls"]) for line in lines], []
    for n, (line, position) in enumerate(zip(lines, positions, strict=True)):
        if position is None or line["after_foul"] or line["stroke"] == 1:
            continue
        frame = sl.Frame.start(
            "wpbsa",
            position=position,
            scores=line["scores"],
            striker=line["player"],
            on="colour" if line["on"] == "colour" else None,
            seed=n,
        )
        if frame.over or frame.on != line["on"]:
            continue
        goes_on = n + 1 < len(lines) and lines[n + 1]["frame"] == line["frame"]
        after = positions[n + 1] if goes_on and not line["foul"] else None
        match, in_a_break = line["frame"][:4], line["in_break"] > 0
        found.append(RealStroke(match, frame, in_a_break, line["points"], after))
    return found


def split(strokes):
    """The strokes to fit on, and those of the matches that are held out."""
    held_out = sorted({stroke.match for stroke in strokes})[1::HELD_OUT]
    return (
        [stroke for stroke in strokes if stroke.match not in held_out],
        [stroke for stroke in strokes if stroke.match in held_out],
    )
