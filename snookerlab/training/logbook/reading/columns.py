"""Which column serves each purpose, by its heading and by what lies under it."""

import re
from collections.abc import Collection, Mapping, Sequence

from snookerlab.common.spreadsheets import cell_at
from snookerlab.common.text import unaccented
from snookerlab.training.logbook.reading.dates import is_plainly_a_date, written_date
from snookerlab.training.logbook.reading.headings import Heading, heading_key, heading_of
from snookerlab.training.logbook.reading.names import Names
from snookerlab.training.logbook.reading.scores import looks_like_a_score
from snookerlab.training.logbook.reading.words import terms

SCORES = ("score", "made", "percent")
TOTALS = ("out_of", "attempts", "total", "balls")
_NAMED = -1  # ranks a heading named in `read_log(columns=...)` above every guessed one


class Columns:
    """Works out what each column holds, from a row of headings and a sample of the rows below."""

    def __init__(
        self, cells: list[str], below: Sequence[list[str]], names: Names, named: Mapping[str, str]
    ) -> None:
        self.cells, self._below, self._names = cells, below, names
        roles = {heading_key(heading): role for role, heading in named.items()}
        self.headings = [self._heading(cell, roles) for cell in cells]

    def _heading(self, cell: str, roles: Mapping[str, str]) -> Heading:
        heading = heading_of(cell)
        if roles and (role := roles.get(heading_key(cell))):
            role = "percent" if (role, heading.role) == ("score", "percent") else role
            return Heading(role, _NAMED, total=heading.total)
        # A heading that names a routine, such as "Long pots", is not a score heading, though "pots"
        # is.
        return Heading() if heading.role and self._names.is_known(cell) else heading

    def under(self, n: int) -> list[str]:
        return [cell for row in self._below if (cell := cell_at(row, n))]

    def holds_scores(self, n: int) -> bool:
        cells = self.under(n)
        return not cells or any(map(looks_like_a_score, cells))

    def holds_only_scores(self, n: int) -> bool:
        cells = self.under(n)
        return bool(cells) and all(re.fullmatch(r"[\d/,. ]+", cell) for cell in cells)

    def holds_fractions(self, n: int) -> bool:
        return any(re.fullmatch(r"\d+ ?/ ?\d+", cell) for cell in self.under(n))

    def routines_in(self, n: int) -> int:
        return sum(map(self._names.is_known, self.under(n)))

    def is_named(self, n: int) -> bool:
        return self.headings[n].rank == _NAMED

    def _fits(self, n: int) -> bool:
        role = self.headings[n].role
        if role == "date":
            return not self.under(n) or any(map(written_date, self.under(n)))
        if role == "player":
            return not self.under(n) or not set(map(unaccented, self.under(n))) <= terms("yes_no")
        return role not in (*SCORES, *TOTALS, "missed") or self.holds_scores(n)

    def _holds_codes(self, n: int) -> bool:
        coded = self.headings[n].coded or all(map(str.isdigit, self.under(n)))
        return coded and not self.is_named(n)

    def ranked(self, *roles: str) -> list[int]:
        """The indexes of the columns that could hold one of `roles`, such as "date", best first."""
        found = {
            n: (h.rank != _NAMED, not self._fits(n), h.loose, roles.index(h.role), h.rank)
            for n, h in enumerate(self.headings)
            if h.role in roles
        }
        # These headings are ambiguous: "Balls" may list colours and "Member" may hold yes or no. So
        # such a column counts only if its cells look right for it, or the user named it.
        vague = ("balls", "total", "missed", "player")
        return sorted(
            (
                n
                for n in found
                if self.is_named(n) or self._fits(n) or self.headings[n].role not in vague
            ),
            key=found.__getitem__,
        )

    def scores_among(self, columns: Collection[int]) -> dict[str, int]:
        """The best column for a score, with any count of successes beside it.

        Which of the two is read depends on each row's routine, so both are passed on.
        """
        ranked = [n for n in self.ranked(*SCORES) if n in columns]
        if not ranked:
            return {}
        figures = [n for n in ranked if self.holds_scores(n)]
        made = [n for n in figures if self.headings[n].role == "made"]
        score = [n for n in figures if self.headings[n].role == "score"]
        if score and not self.headings[score[0]].loose:
            made = [n for n in made if not self.headings[n].loose]
        if made and score and not self.is_named(ranked[0]):
            return {"score": score[0], "made": made[0]}
        return {"score": ranked[0]}

    def chosen(self) -> dict[str, int]:
        """The best column's index for each thing found in the table: "date", "score" and so on."""
        plain = ("date", "routine", "missed", "player", "name", "surname", "variation", "table")
        ranks = {role: self.ranked(role) for role in (*plain, "notes", "left", "right", "hand")}
        ranks["out_of"] = [n for n in self.ranked(*TOTALS) if not self.headings[n].number]
        ranks["score"] = self.ranked(*SCORES)
        if ranks["date"] and any(re.fullmatch(r"\d\d?", c) for c in self.under(ranks["date"][0])):
            ranks |= {role: self.ranked(role) for role in ("month", "year")}
        if ranks["name"] and ranks["routine"]:
            ranks["player"] = [n for n in ranks["player"] if not self._holds_codes(n)]
        return {role: found[0] for role, found in ranks.items() if found}

    def unheaded(self, field: str) -> int | None:
        """The index of a column of dates or routines (`field`) whose heading is not recognised."""
        test = is_plainly_a_date if field == "date" else self._names.is_known
        for n, heading in enumerate(self.headings):
            cells = [] if heading.role else self.under(n)
            if 2 * sum(test(cell) and not cell.isdigit() for cell in cells) > len(cells):
                return n
        return None
