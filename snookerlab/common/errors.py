"""The errors that the library raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class SnookerError(ValueError):
    """Bad input. The message names the cause and says what would be right."""


class PotNotOnError(SnookerError):
    """The ball cannot be potted in that pocket from there."""


class MissingBallError(SnookerError, KeyError):
    """A ball that is not on the table. It is a KeyError too, as a mapping's must be."""

    def __str__(self) -> str:
        return str(self.args[0])


class CannotWriteError(SnookerError, PermissionError):
    """A file that is read-only or in use."""


class SnookerWarning(UserWarning):
    """Input that was accepted, but was changed or looks mistaken."""


def quoted(value: object) -> str:
    """A value as a message shows it, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


@contextmanager
def errors_named_after(where: object) -> Iterator[None]:
    """Put the file or line at fault in front of any error raised inside."""
    try:
        yield
    except SnookerError as error:
        raise SnookerError(f"{where}: {error}") from None
