"""The notebooks, data and manual that come with the library."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: str) -> Path:
    """Return a shipped folder's path: inside the package in a wheel, or beside it in a checkout."""
    packed = _PACKAGE / "_bundled" / folder
    return packed if packed.is_dir() else _PACKAGE.parent / folder
