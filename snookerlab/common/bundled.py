"""The notebooks, data and manual that come with the library."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: str) -> Path:
    """A wheel carries these folders inside the package; a checkout has them beside it."""
    packed = _PACKAGE / "_bundled" / folder
    return packed if packed.is_dir() else _PACKAGE.parent / folder
