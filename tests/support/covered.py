"""Finds the words on a printed page that lie over a ball or a pocket."""

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from snookerlab.plot.paper import PAPERS, Page
from snookerlab.plot.style import house_style


def words_over_balls(draw, paper="a4"):
    """Each such text, and how many balls and pockets were looked at."""
    with house_style():
        figure = Figure([side / 25.4 for side in PAPERS[paper]], dpi=150)
        canvas = FigureCanvasAgg(figure)
        draw(Page(figure, paper))
        figure.draw_without_rendering()
        renderer = canvas.get_renderer()
        texts = [*figure.texts, *(text for ax in figure.axes for text in ax.texts)]
        words = [(t.get_text(), t.get_window_extent(renderer)) for t in texts if t.get_visible()]
        shown = [
            Bbox.intersection(patch.get_window_extent(renderer), ax.bbox)
            for ax in figure.axes
            for patch in ax.patches
            if patch.get_gid() in ("ball", "pocket", "white", "ghost")
        ]
    shown = [box.padded(-0.5) for box in shown if box and min(box.size) > 1]
    return [text for text, box in words if text and box.count_overlaps(shown)], len(shown)
