"""Lays out results and text as a PDF lesson for a pupil."""

from __future__ import annotations

from collections.abc import Iterable

import pandas as pd

from snookerlab.common import files
from snookerlab.common.display import Shown


def handout(
    items: Iterable[Shown | str | pd.DataFrame],
    path: files.FilePath,
    *,
    title: str | None = None,
    paper: str = "A4",
    theme: str = "print",
    view: str = "baulk",
) -> None:
    """Lay out results and paragraphs as a PDF lesson.

    Parameters
    ----------
    items : iterable of results, text and DataFrames
        Up to 100, in order. A blank line parts paragraphs, and one that begins with "# " is a
        heading. A drill or a routine gets its own sheet.
    path : str or path-like
        It must end in .pdf. A file already there is replaced.
    title : str, optional
        For the top of the first page.
    paper : {"A4", "Letter"}, default "A4"
        The size of the pages.
    theme : {"print", "cloth"}, default "print"
        Pale cloth and lettered balls, or green cloth.
    view : {"baulk", "black", "tv"}, default "baulk"
        The end from which tables are seen.

    Raises
    ------
    SnookerError
        If an item is something else, or the file cannot be written.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> sl.handout(["Set this up ten times.", position], "lesson.pdf", title="The black")
    """
    from snookerlab.plot import handout, pages

    handout.write_handout(items, path, title, paper, pages.as_theme(theme, view))
