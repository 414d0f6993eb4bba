"""The cells that bear on one score."""

from typing import NamedTuple


class Jotting(NamedTuple):
    """The raw cells for one score. With no score, it only supplies a date, routine and player to
    the rows below.

    `made` is a count of successes in a column beside the score's. `scores` is the sort of heading
    over `score`, and `counts` that over `out_of`. `title` is the name over the table, and `place`
    the line and column where the date is written. The column is 0 unless the date is a heading.
    """

    tab: str
    line: int
    date: str = ""
    routine: str = ""
    score: str = ""
    made: str = ""
    out_of: str = ""
    missed: str = ""
    player: str = ""
    variation: str = ""
    table: str = ""
    notes: str = ""
    left: str = ""
    right: str = ""
    scores: str = "score"
    counts: str = "out_of"
    title: str = ""
    place: tuple[int, int] = (0, 0)
