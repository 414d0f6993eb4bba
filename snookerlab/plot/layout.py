"""Dividing up a page."""

from matplotlib.figure import FigureBase, SubFigure


def halves(figure: FigureBase, ratio: float) -> tuple[SubFigure, SubFigure]:
    """A left part, and a right one `ratio` times as wide."""
    grid = figure.add_gridspec(1, 2, width_ratios=(1, ratio))
    return figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
