"""Misses to the left and right of the pocket, from their own columns or from a note."""

import re

from snookerlab.common.text import unaccented
from snookerlab.training.logbook.problems import Guess
from snookerlab.training.logbook.reading.jotting import Jotting
from snookerlab.training.logbook.reading.scores import Score, not_played
from snookerlab.training.logbook.reading.words import pattern, terms

_LONGEST = 400
_SIDE = f"{pattern('left')}|{pattern('right')}"
_FIRST = re.compile(rf"\b(\d+ ?x? ?)?({_SIDE})(?![a-z])")
_COUNT_FIRST = re.compile(
    r"(?<![\w/.])(?P<count>\d{1,3}) ?x? ?(?:miss(?:ed|es)? |erros? )?(?:to the |para a |a |na )?"
    rf"(?P<side>{_SIDE})\b(?! *(?:middle|corner|pocket|side|cushion|hand))"
)
_SIDE_FIRST = re.compile(rf"\b(?P<side>{_SIDE}) ?[:=x]? ?(?P<count>\d{{1,3}})\b(?! *(?:red|ball))")


def sides_of(jotting: Jotting, scores: list[Score], guess: Guess) -> tuple[int, int]:
    cells = ["" if not_played(cell) else cell for cell in (jotting.left, jotting.right)]
    if len(scores) > 1 or scores[0].kind != "made":
        if any(cell.strip("0") for cell in cells):
            guess("misses to left and right go only with one count of pots, so they are ignored.")
        return 0, 0
    counts = [re.fullmatch(r"(\d{0,4})([.,]0+)?", cell) for cell in cells]
    left, right = (int(count[1] or 0) if count else 10**6 for count in counts)
    if not left + right and jotting.notes and any(found := _in_a_note(jotting.notes)):
        left, right = found
        guess("counts of L and R in a note are read as misses to that side of the pocket.")
    if left + right > (scores[0].out_of or 0) - scores[0].score:
        guess("the misses to left and right do not fit the score, so they are ignored.")
        return 0, 0
    return left, right


def _in_a_note(note: str) -> tuple[int, int]:
    """The misses to left and right in a note such as "3 L, 1 R" or "L3 R1"."""
    text = unaccented(note[:_LONGEST])
    first = _FIRST.search(text)
    for order in (_COUNT_FIRST, _SIDE_FIRST):
        found = list(order.finditer(text))
        if found and (first is None or found[0].start() <= first.start()):
            left, right = (
                sum(int(m["count"]) for m in found if m["side"] in terms(side))
                for side in ("left", "right")
            )
            return left, right
    return 0, 0
