"""The browser's side of the screens."""

import json
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "static"


@cache
def notebook_script() -> str:
    """One module for anywidget, which carries the others as text, since we build nothing."""
    sources = {path.name: path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.js"))}
    return sources.pop("in_a_notebook.js").replace("{ /* sources */ }", json.dumps(sources))


def style() -> str:
    return (STATIC / "style.css").read_text(encoding="utf-8")
