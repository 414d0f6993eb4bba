"""What the panels of ordinary controls share."""

from base64 import b64encode
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets

from snookerlab.screens import STATIC


def with_a_still(widget: ipywidgets.Widget, png: bytes, words: str) -> dict[str, Any]:
    """How a widget is shown, with a picture for wherever there is no kernel to run it.

    It is written out in full because ipywidgets 7 has no such bundle to extend.
    """
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {
        "application/vnd.jupyter.widget-view+json": view,
        "image/png": b64encode(png).decode(),
        "text/plain": words,
    }


class Downloads(anywidget.AnyWidget):
    """Shows nothing, and hands the browser a file."""

    _esm = (STATIC / "downloads.js").read_text(encoding="utf-8")

    def offer(self, path: Path) -> None:
        self.send({"name": path.name}, [path.read_bytes()])
