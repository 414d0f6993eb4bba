"""What happens stroke by stroke in a frame, as totals to set beside those of real frames."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

# For each figure, its value on tour and the range that the professional preset must reach.
REAL = pd.read_csv(Path(__file__).parents[2] / "data/measured/real_strokes.csv", index_col="figure")


def observations(frame):
    """The values that one frame gives for each figure."""
    pairs = [(before, after) for before, after in pairwise(frame.replay()) if after.last_stroke]
    points = np.array([after.ruling.points for _, after in pairs])
    fouls = np.array([bool(after.ruling.foul) for _, after in pairs])
    so_far = np.array([before.current_break for before, _ in pairs])
    on_a_colour = np.array([before.on == "colour" for before, _ in pairs])
    potted, from_the_cushion = points > 0, pairs[0][1].position["white"][1]
    values = [
        [len(pairs)],
        [(~potted & ~fouls).sum()],
        [fouls.sum()],
        potted[1:][so_far[1:] == 0],
        potted[on_a_colour & (so_far == 1)],
        potted[so_far >= 16],
        points[on_a_colour & potted] == 7,
        points[on_a_colour & potted] == 6,
        [from_the_cushion < frame.table.baulk_line and not pairs[0][1].in_hand],
        [from_the_cushion],
    ]
    return dict(zip(REAL.index, values, strict=True))


def totals(frames):
    """Each figure over these frames, with its standard error. A distance is a median."""
    seen, rows = [observations(frame) for frame in frames], {}
    for figure in REAL.index:
        values = np.concatenate([each[figure] for each in seen]).astype(float)
        middle = np.median(values) if figure.startswith("metres") else values.mean()
        rows[figure] = middle, values.std() / len(values) ** 0.5
    return pd.DataFrame(rows, ["ours", "error"]).T.rename_axis("figure")
