"""What the panels of ordinary controls share."""

from base64 import b64encode
from typing import Any

import ipywidgets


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
