"""The errors that the library raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class SnookerError(ValueError):
    """Bad input: a ValueError whose message names the cause and says what would be right.

    Examples
    --------
    >>> try:
    ...     sl.Shot(aim=90, speed=20)
    ... except sl.SnookerError as error:
    ...     print(error)
    speed (m/s) is 20; it must be above 0 and at most 15.
    """

    def _render_traceback_(self) -> list[str]:
        """Make IPython show only the message, which a traceback would bury."""
        return [f"{type(self).__name__}: {self}"]


class PotNotOnError(SnookerError):
    """The ball cannot be potted in that pocket from there, or the rules do not allow it.

    It is a `SnookerError`. Catch it to pass over impossible pots in a loop.

    Examples
    --------
    >>> position = sl.Position({"white": (0.889, 3.0), "black": "spot"})
    >>> try:
    ...     sl.aim(position, "black", "baulk_left")
    ... except sl.PotNotOnError:
    ...     print("Play safe.")
    Play safe.
    """


class MissingBallError(SnookerError, KeyError):
    """A ball that is not on the table. It is a KeyError too, as a mapping's must be."""

    def __str__(self) -> str:
        return str(self.args[0])


class CannotWriteError(SnookerError, PermissionError):
    """A file that is read-only or in use."""


class SnookerWarning(UserWarning):
    """Input that was accepted, but was changed or looks mistaken.

    `Position.load` gives one when it eases balls apart, and `my_table` when a size looks to have
    been measured over the cushions. Any `load` gives one for a file that is not in Unicode.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings():
    ...     warnings.simplefilter("ignore", sl.SnookerWarning)
    ...     position = sl.Position.load("data/positions/three-reds.csv")
    """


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
