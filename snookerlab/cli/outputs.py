"""The files that a command is to write, checked before it writes any."""

from pathlib import Path

from snookerlab.common.documents import Loader, check_replaceable
from snookerlab.common.errors import SnookerError
from snookerlab.common.files import FilePath, writable

# Matplotlib writes its name into each PNG, PDF and SVG. A file without it, such as a user's photo,
# was not drawn by snookerlab and must not be overwritten.
_DRAWN_BY = b"Matplotlib"


class Outputs:
    """Guards a command's inputs, given as keywords such as `log=path`, against being overwritten.

    Each method refuses a file that must not be replaced, and gives the line to print once the file
    is written.
    """

    def __init__(self, **inputs: str | None) -> None:
        self._taken = {f"the {what} itself": path for what, path in inputs.items() if path}

    def picture(self, path: FilePath) -> str:
        from snookerlab.plot.style import picture_format

        picture_format(path)
        target = self._claim(path, "the picture")
        if target.is_file() and (content := target.read_bytes()) and _DRAWN_BY not in content:
            raise SnookerError(
                f"Cannot write {path}: it is not a picture or sheet that snookerlab drew. Choose "
                "another name, or delete that file first."
            )
        return _done(path, target)

    def document(self, path: FilePath, kind: str, load: Loader) -> str:
        target = self._claim(path, f"the {kind}")
        check_replaceable(path, kind, load)
        return _done(path, target)

    def _claim(self, path: FilePath, what: str) -> Path:
        target = writable(path)
        for use, other in self._taken.items():
            if _is_same_file(target, other):
                raise SnookerError(f"{path} is {use}. Name another file to write.")
        self._taken[f"already named for {what}"] = str(target)
        return target


def _is_same_file(target: Path, other: str) -> bool:
    path = Path(other).expanduser()
    try:
        return target.samefile(path)  # allows for links and case-insensitive file systems
    except OSError:  # one of them is not there yet, or is a code too long to be a file's name
        return target == path


def _done(path: FilePath, target: Path) -> str:
    return f"Replaced {path}" if target.exists() else f"Wrote {path}"
