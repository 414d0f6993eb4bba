"""Labels that lie by what they name, clear of the balls, the paths and each other.

They are placed as the figure is drawn, since only then are its scale and its crop known.
"""

from typing import Any, NamedTuple

import numpy as np
from matplotlib import patheffects
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnnotationBbox
from matplotlib.text import Text
from numpy.typing import ArrayLike
from scipy import spatial

from snookerlab.common.geometry import Floats, distance, heading
from snookerlab.plot.theme import FAINT, INK, Theme

PLACER, LABELS = 6.5, 7
_ROUND = heading(np.array([0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 340, 200]))
_GAPS = np.array([2.0, 7, 14, 24, 38, 55, 80])  # distances tried from label to anchor, in points
_FAR = 10  # points; a label this much further off than the least gap gets a line to its anchor
_CLASH = 1000  # the cost of overlapping a ball or another label


class _Wish(NamedTuple):
    artist: Text | AnnotationBbox
    anchors: Floats  # the points that the label may be placed at or beside, best first
    clear_of: float | None  # distance to keep from the anchor, in data units; None to sit on it
    needed: bool


class _Placer(Artist):
    zorder = PLACER

    def __init__(self) -> None:
        super().__init__()
        self.set_in_layout(False)
        self.wishes: list[_Wish] = []
        self.balls: list[tuple[float, float, float]] = []
        self.paths: list[Floats] = [np.full((1, 2), 1e3)]

    def draw(self, renderer: Any) -> None:
        assert isinstance(self.axes, Axes)
        to_pixels, frame = self.axes.transData.transform, self.axes.bbox
        scale, point = float(distance(*to_pixels([(0, 1), (1, 1)]))), renderer.points_to_pixels(1.0)
        balls, paths = (
            np.reshape(self.balls, (-1, 3)),
            spatial.KDTree(to_pixels(np.vstack(self.paths))),
        )
        # The boxes that labels must avoid, as rows of x, y, half width and half height in pixels.
        taken = np.c_[to_pixels(balls[:, :2]), scale * balls[:, [2, 2]]]
        for artist, anchors, clear_of, needed in sorted(self.wishes, key=lambda w: not w.needed):
            artist.set_visible(True)
            half = np.array(artist.get_window_extent(renderer).size) / 2 + 0.5
            anchors = to_pixels(anchors)
            anchors = anchors[((anchors >= frame.min) & (anchors <= frame.max)).all(axis=1)]
            gaps = (
                None
                if clear_of is None
                else clear_of * scale + point * _GAPS[: None if needed else 3]
            )
            places, cost = _candidates(anchors, half, gaps)
            places = np.clip(
                places, frame.min + half, np.maximum(frame.max - half, frame.min + half)
            )
            cost += _CLASH * (abs(places[:, None] - taken[:, :2]) < half + taken[:, 2:]).all(
                -1
            ).sum(1)
            # Penalise covering a path. The label's box is treated as five squares, for the k-d
            # tree.
            squares = places[:, None] + np.outer(
                np.linspace(-1, 1, 5), np.array([max(half[0] - half[1], 0), 0])
            )
            cost += 1.2 * (paths.query(squares, p=np.inf)[0] < half[1] + 1).any(axis=1)
            if not len(places) or (cost.min() >= _CLASH and not needed):
                artist.set_visible(False)
                continue
            best = places[cost.argmin()]
            taken = np.vstack([taken, [*best, *half]])
            x, y = self.axes.transData.inverted().transform(best)
            if isinstance(artist, Text):
                artist.set_position((x, y))
            else:
                artist.xy = artist.xybox = (x, y)
            nearest = anchors[distance(anchors, best).argmin()]
            edge = np.clip(nearest, best - half, best + half)
            if gaps is not None and distance(edge, nearest) > gaps[0] + _FAR * point:
                leader = Line2D(*np.transpose([nearest, edge]), lw=0.5, color=FAINT)
                leader.draw(renderer)


def _candidates(anchors: Floats, half: Floats, gaps: Floats | None) -> tuple[Floats, Floats]:
    """Candidate centres for a label, and costs that favour early `anchors` and small `gaps`."""
    cost = np.arange(len(anchors)) / max(len(anchors), 1)
    if gaps is None:
        return anchors, cost
    away = _ROUND / abs(_ROUND).max(axis=1, keepdims=True) * half
    steps = (away + gaps[:, None, None] * _ROUND).reshape(-1, 2)
    further = 0.55 * np.arange(len(steps)) / len(_ROUND)
    return (steps[:, None] + anchors).reshape(-1, 2), (further[:, None] + cost).ravel()


def _placer(ax: Axes) -> _Placer:
    found = next((artist for artist in ax.artists if isinstance(artist, _Placer)), None)
    if found is None:
        ax.add_artist(found := _Placer())
    return found


def keep_off_ball(ax: Axes, place: Any, radius: float) -> None:
    _placer(ax).balls.append((place[0], place[1], radius))


def along(path: Floats, step: float = 0.015) -> Floats:
    """Points evenly spread along a path."""
    lengths = np.r_[0, np.cumsum(distance(path[:-1], path[1:]))]
    at = np.linspace(0, lengths[-1], min(int(lengths[-1] / step) + 2, 600))
    return np.transpose([np.interp(at, lengths, axis) for axis in path.T])


def keep_off_path(ax: Axes, path: Floats, *, joined: bool = True) -> None:
    _placer(ax).paths.append(along(path) if joined else path)


def place(
    ax: Axes,
    artist: Text | AnnotationBbox,
    anchors: ArrayLike,
    clear_of: float | None,
    needed: bool,
) -> None:
    artist.set(zorder=LABELS, in_layout=False, gid="label")
    _placer(ax).wishes.append(_Wish(artist, np.reshape(anchors, (-1, 2)), clear_of, needed))


def label(
    ax: Axes,
    text: str,
    anchors: ArrayLike,
    theme: Theme,
    *,
    clear_of: float | None = 0.03,
    needed: bool = True,
    **style: Any,
) -> None:
    """Put text by whichever point in `anchors` has room. If none has, drop it unless `needed`."""
    if not np.size(anchors):
        return
    behind = theme.cloth if theme.lettered else INK
    halo = [patheffects.withStroke(linewidth=0.24 * style.get("fontsize", 8.5), foreground=behind)]
    style = {"fontsize": 8.5, "color": theme.on_cloth, "path_effects": halo, **style}
    x, y = np.reshape(anchors, (-1, 2))[0]
    place(ax, ax.text(x, y, text, ha="center", va="center", **style), anchors, clear_of, needed)
