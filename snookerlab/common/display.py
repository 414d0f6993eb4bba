"""The base class through which every result shows itself as words, a picture and a DataFrame."""

from __future__ import annotations

import html
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from snookerlab.common import checks, files
from snookerlab.common.errors import SnookerError

if TYPE_CHECKING:
    from os import PathLike

    from matplotlib.axes import Axes


class Shown(ABC):
    """A value with a sentence, a picture and a DataFrame. Matplotlib loads only when it draws."""

    @property
    def words(self) -> str:
        """The answer in players' words."""
        return " ".join(sentences_of(self))

    @abstractmethod
    def _sentences(self) -> Sequence[str]:
        """Return the sentences that describe this result. The first is its picture's title."""

    @abstractmethod
    def to_dataframe(self) -> pd.DataFrame:
        """The numbers behind the picture.

        Returns
        -------
        pandas.DataFrame
        """

    def plot(
        self,
        ax: Axes | None = None,
        *,
        theme: str = "cloth",
        view: str = "baulk",
        colour: str | None = None,
        color: str | None = None,
        label: str | None = None,
    ) -> Axes:
        """Draw the main picture, with its point as the title.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, on a new figure. A table that is already there is drawn on.
        theme : {"cloth", "print"}, default "cloth"
            Green cloth, or pale cloth and lettered balls for paper.
        view : {"baulk", "black", "tv", "cue"}, default "baulk"
            The end from which a table is seen. Television looks from the black end. "cue" draws a
            stroke in perspective, as the striker sees it.
        colour, color : str, optional
            Any of matplotlib's, for the white's path, a map's bands or a chart's main line.
        label : str, optional
            Written beside that, to tell it from other results on the same axes.

        Returns
        -------
        matplotlib.axes.Axes
            The axes drawn on.
        """
        from snookerlab.plot import pages

        name = None if label is None else checks.label(label, "label")
        return pages.plot(self, ax, pages.as_theme(theme, view, colour or color), name)

    def export(
        self, path: str | PathLike[str], *, theme: str = "cloth", view: str = "baulk"
    ) -> None:
        """Write the whole page, pictures and sentence, to a file.

        Parameters
        ----------
        path : str or path-like
            Its ending sets the format: .png, .pdf or .svg. A file already there is replaced.
        theme : {"cloth", "print"}, default "cloth"
            Green cloth, or pale cloth and lettered balls for paper.
        view : {"baulk", "black", "tv", "cue"}, default "baulk"
            The end from which a table is seen. Television looks from the black end. "cue" draws a
            stroke in perspective, as the striker sees it.

        Raises
        ------
        SnookerError
            If the ending is another, the folder does not exist or the file is read-only.
        """
        from snookerlab.plot import pages

        pages.export(self, path, pages.as_theme(theme, view))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from snookerlab.plot import pages

        return {"image/png": pages.png(self), "text/plain": self.words}

    def __str__(self) -> str:
        return self.words

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.words}>"


def sentences_of(result: Shown) -> list[str]:
    return [part.strip() for part in result._sentences() if part]


def freeze(value: object) -> None:
    """Make a result's arrays read-only, so that its picture and sentence stay true."""
    for part in vars(value).values():
        if isinstance(part, np.ndarray):
            part.flags.writeable = False


def long_form(rows: dict[str, Any], columns: dict[str, Any], **grids: Any) -> pd.DataFrame:
    """Flatten 2-D arrays (`grids`) into a DataFrame with a row for each cell.

    `rows` and `columns` each map the name of one axis to its values.
    """
    axes = np.meshgrid(*rows.values(), *columns.values(), indexing="ij")
    named = dict(zip([*rows, *columns], axes, strict=True)) | grids
    return pd.DataFrame({name: grid.ravel() for name, grid in named.items()})


@dataclass(frozen=True)
class Animation:
    """A looping picture from `Result.animate`, which plays at the end of a notebook cell.

    Attributes
    ----------
    words : str
        What happens in the shot.
    gif : bytes
        The picture, as a GIF.

    Examples
    --------
    >>> result = sl.simulate(sl.Position({"white": (0.9, 1.0)}), sl.Shot(aim=90, speed=0.1))
    >>> result.animate().save("shot.gif")
    """

    words: str
    gif: bytes = field(repr=False)

    def save(self, path: files.FilePath) -> None:
        """Write the GIF to a file.

        Parameters
        ----------
        path : str or path-like
            It must end in .gif. A file already there is replaced.
        """
        if Path(path).suffix.lower() != ".gif":
            raise SnookerError(f"Cannot write {path}: end the name in .gif.")
        files.write_whole(path, self.gif)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        # The GIF is embedded in HTML because nbconvert drops any other form of it.
        source = f"data:image/gif;base64,{b64encode(self.gif).decode()}"
        picture = f'<img src="{source}" alt="{html.escape(self.words)}">'
        return {"text/html": picture, "text/plain": self.words}
