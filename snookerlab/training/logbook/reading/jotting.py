"""The record that holds the unparsed spreadsheet cells for one score."""

from typing import NamedTuple


class Jotting(NamedTuple):
    """The unparsed cells for one score, or for a row that only gives later rows a date or name.

    `made` is a count of successes in a column beside the score's. `scores` is the type of heading
    over `score`, such as "percent", and `counts` the type over `out_of`. `title` is the player's
    name written above the table. `place` is the line and column of the date, with column 0 unless
    the date is a heading.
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
    hand: str = ""
    scores: str = "score"
    counts: str = "out_of"
    title: str = ""
    place: tuple[int, int] = (0, 0)
