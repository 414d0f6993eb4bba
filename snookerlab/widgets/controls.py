"""Helpers for the widgets that are built from standard ipywidgets controls."""

from base64 import b64encode
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets

from snookerlab.screens import STATIC


def with_a_still(widget: ipywidgets.Widget, png: bytes, words: str) -> dict[str, Any]:
    """A widget's Jupyter MIME bundle, with a picture and text to show when no kernel is running.

    It is built by hand because ipywidgets 7 has no `_repr_mimebundle_` to extend.
    """
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {
        "application/vnd.jupyter.widget-view+json": view,
        "image/png": b64encode(png).decode(),
        "text/plain": words,
    }


class Downloads(anywidget.AnyWidget):
    """An invisible widget that makes the browser download a file."""

    _esm = (STATIC / "downloads.js").read_text(encoding="utf-8")

    def offer(self, path: Path) -> None:
        self.send({"name": path.name}, [path.read_bytes()])
