"""The settings under which everything is drawn, and the files that it may be written to."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl

from snookerlab.common import files
from snookerlab.common.errors import SnookerError
from snookerlab.plot.theme import FAINT, INK

FORMATS = ("png", "pdf", "svg")
SCREEN_DPI, PRINT_DPI = 96, 200
_ONE_AT_A_TIME = threading.RLock()

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # so that "$" in someone's name does not start mathtext
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "font.size": 9,
    "axes.titlesize": 9.5,
    "text.color": INK,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": INK,
    "xtick.color": INK,
    "ytick.color": INK,
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
    "pdf.fonttype": 42,
}


@contextmanager
def house_style() -> Iterator[None]:
    """Apply this package's Matplotlib settings, under a lock as all threads share them."""
    with _ONE_AT_A_TIME, mpl.rc_context(_STYLE):
        yield


def picture_format(path: files.FilePath) -> str:
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise SnookerError(f"Cannot write {path}: end the name in .png, .pdf or .svg.")
    return kind
