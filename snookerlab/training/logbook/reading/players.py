"""Works out each score's player from its row, a name above its table, or its tab's name."""

import re
import unicodedata
from collections import defaultdict

from snookerlab.common.errors import quoted
from snookerlab.common.text import plain_text
from snookerlab.training.logbook.problems import Notes
from snookerlab.training.logbook.reading.dates import month_number, written_date
from snookerlab.training.logbook.reading.jotting import Jotting
from snookerlab.training.logbook.reading.names import Names
from snookerlab.training.logbook.reading.words import terms, words_in


def names_a_player(title: str) -> bool:
    """Whether a title could be a player's name, and not a month, a date or a word like "Sheet1"."""
    words, numbered = set(words_in(title)) - terms("plain_tabs"), bool(re.search(r"\d", title))
    if not words:
        return not (numbered or words_in(title))
    if all(map(month_number, words)):
        return not numbered and words <= terms("first_names") and "ç" not in title.lower()
    return not written_date(title)


def with_players(jottings: list[Jotting], tabs: int, names: Names, notes: Notes) -> list[Jotting]:
    """Fill in each score's player.

    `tabs` counts the file's tabs; a lone tab never names a player.
    """
    by_tab: dict[str, list[Jotting]] = defaultdict(list)
    for jotting in jottings:
        by_tab[jotting.tab].append(jotting)
    months = _are_months(by_tab)
    spellings: dict[str, str] = {}
    found = []
    for tab, own in by_tab.items():
        notes.tab = tab
        personal = tabs > 1 and not months and names_a_player(tab) and not _is_a_routine(own, names)
        player_words = len({j.title for j in own}) > 1 or (tabs > 1 and not personal)
        for jotting in own:
            notes.line = jotting.line
            player = jotting.player or (player_words and jotting.title) or (tab if personal else "")
            player = unicodedata.normalize("NFC", player)
            if not player and len(by_tab) > 1 and (jotting.score or jotting.made):
                notes.guess("tabs that name no player are taken to be one player's.")
            first = spellings.setdefault(_spelling(player), player)
            if first != player:
                notes.guess(f"{quoted(player)} is taken to be the same player as {quoted(first)}.")
                player = player if player.casefold() == first.casefold() else first
            found.append(jotting if player == jotting.player else jotting._replace(player=player))
    return found


def _spelling(player: str) -> str:
    return " ".join(plain_text(player).casefold().split()).rstrip(".") or player


def _are_months(by_tab: dict[str, list[Jotting]]) -> bool:
    """Whether the tabs are months.

    April and May can be people, so other tabs or dates must agree.
    """
    if not all(map(month_number, by_tab)):
        return False
    return not all(map(names_a_player, by_tab)) or all(
        2 * sum(_is_in(jotting.date, month_number(tab)) for jotting in own) > len(own)
        for tab, own in by_tab.items()
    )


def _is_in(cell: str, month: int | None) -> bool:
    day = written_date(cell)
    return bool(day and month in (day.month, day.day if day.either_way else 0))


def _is_a_routine(own: list[Jotting], names: Names) -> bool:
    """Whether a tab is named for the one routine that it holds."""
    routine = names.known_as(own[0].tab)
    return bool(routine) and all(names.known_as(j.routine) == routine for j in own if j.routine)
