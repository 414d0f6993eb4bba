"""The browser's side of the widgets."""

from pathlib import Path

_STATIC = Path(__file__).parent / "static"


def script(*parts: str) -> str:
    """Files joined into one module, since anywidget takes a single one and we build nothing."""
    return "\n".join((_STATIC / f"{part}.js").read_text(encoding="utf-8") for part in parts)


def style() -> str:
    return (_STATIC / "style.css").read_text(encoding="utf-8")
