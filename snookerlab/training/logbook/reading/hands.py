"""Finds the players whom a log calls left-handed."""

import re
from bisect import bisect_left
from collections import defaultdict

from snookerlab.common.errors import quoted
from snookerlab.common.spreadsheets import Rows
from snookerlab.common.text import unaccented
from snookerlab.training.logbook.problems import Notes
from snookerlab.training.logbook.reading.headings import heading_of
from snookerlab.training.logbook.reading.jotting import Jotting
from snookerlab.training.logbook.reading.words import pattern, terms

_LEFT_HANDED = re.compile(rf"(?<!not )\b{pattern('left_handed')}\b", re.IGNORECASE)


def left_handers(tabs: dict[str, Rows], scores: list[Jotting], notes: Notes) -> frozenset[str]:
    """Their names, in lower case.

    A Hand column may say so, or any remark: it is about the player of that row, or of the next
    score below it. A routine that is played left-handed says nothing of the player.
    """
    left = terms("left") | terms("yes")
    found = {score.player for score in scores if score.hand and unaccented(score.hand) in left}
    by_tab: dict[str, list[Jotting]] = defaultdict(list)
    for score in scores:
        by_tab[score.tab].append(score)
    for tab, rows in tabs.items():
        own = by_tab[tab if len(tabs) > 1 else ""]
        if not own and len({score.player for score in scores}) == 1:
            own = scores[:1]
        for line, cells in [(1, [tab]), *rows] if own else ():
            if not _LEFT_HANDED.search(" ".join(cells)):
                continue
            score = own[min(bisect_left(own, line, key=lambda each: each.line), len(own) - 1)]
            remarks = set(cells) - {score.routine, score.variation}
            # Among headings, "Left-handed" names the column of hands.
            is_a_heading = any(
                h.role in ("date", "routine") and not h.loose for h in map(heading_of, cells)
            )
            if (
                score.player not in found
                and not is_a_heading
                and any(map(_LEFT_HANDED.search, remarks))
            ):
                notes.tab, notes.line = tab if len(tabs) > 1 else "", line
                who = quoted(score.player) if score.player else "the player"
                notes.guess(f"{who} is taken to be left-handed.")
                found.add(score.player)
    return frozenset(player.casefold() for player in found)
