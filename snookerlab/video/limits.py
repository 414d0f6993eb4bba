"""The films that are accepted."""

from snookerlab.common.errors import SnookerError

SUFFIXES = (".mp4", ".mov", ".m4v", ".webm", ".mkv", ".avi")
LARGEST_FILM = 8_000_000_000  # bytes
LONGEST = 3600.0  # seconds
MOST_PIXELS = 4096 * 2304
SHORTEST_SIDE = 360
TABLE_WITHIN = 30.0  # the whole table must come into view within this many seconds


def check_size(size: int) -> None:
    if size > LARGEST_FILM:
        raise SnookerError(f"the film is over the limit of {LARGEST_FILM / 1e9:g} GB.")
