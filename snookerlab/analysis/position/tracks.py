"""Where top, stun and screw leave the white, as the pace rises."""

from __future__ import annotations

import numpy as np
import pandas as pd

from snookerlab.common.geometry import distance
from snookerlab.model.pace import pace_word
from snookerlab.model.vocabulary import NAMED_STROKES
from snookerlab.physics import packing
from snookerlab.physics.batch import play_many
from snookerlab.search.intents import Potting
from snookerlab.search.strokes import cueing_of, stroke_fields
from snookerlab.shots.pot import Pot

_STROKES = {"top": "run-through", "stun": "stun", "screw": "screw"}
_PACES, _HARDEST = 120, 4.5  # how many paces are tried, and the fastest in m/s
_NEAR_ENOUGH = 0.25  # how far the spin at contact may be from that named, where natural roll is 1
_LONGEST = 0.5  # the line of stopping places is cut at this many table lengths, to avoid crossings
_JUMP = 0.12  # m; the line is broken where one step of pace moves the stopping place further


def tracks_of(pot: Pot) -> pd.DataFrame:
    """Where the white stops after the pot, for top, stun and screw at each pace that makes it.

    `leg` numbers the unbroken stretches: it goes up wherever the stopping place jumps.
    """
    tracks = []
    white = pot.position["white"]
    for name, stroke in _STROKES.items():
        roll, usual = NAMED_STROKES[stroke]
        slowest = 1.12 * float(pot.dead_weight(white, top=usual))
        speeds = np.geomspace(slowest, max(_HARDEST, 1.2 * slowest), _PACES)
        # Smooth the tip heights over pace, or the line of stopping places would be ragged.
        tops = pot.tip_for(roll, speeds)[0]
        tops = np.convolve(np.pad(tops, 7, "edge"), np.ones(15) / 15, "valid")
        strokes = packing.pack_strokes(speed=speeds, aim=0, top=tops, x=white[0], y=white[1])
        strokes = Potting(pot).aimed(strokes)
        played = play_many(pot.position, **stroke_fields(strokes))
        arrives = pot.sight(white, **cueing_of(strokes))["roll"]
        kept = pot.made(played) & (abs(arrives - roll) < _NEAR_ENOUGH + 0.15 * (roll > 0))
        kept &= played.summary["cannons"] == 0
        stops = played.final[kept, 0]
        steps = distance(stops, np.roll(stops, 1, axis=0)) * (np.arange(len(stops)) > 0)
        track = pd.DataFrame({"stroke": name, "x": stops[:, 0], "y": stops[:, 1]})
        track = track.assign(speed=strokes["speed"][kept], top=strokes["top"][kept])
        words = track.speed.map(lambda speed: pace_word(speed, pot.table))
        track = track.assign(pace=words, leg=np.cumsum(steps > _JUMP))
        tracks.append(track[np.cumsum(steps) < _LONGEST * pot.table.length])
    return pd.concat(tracks, ignore_index=True)
