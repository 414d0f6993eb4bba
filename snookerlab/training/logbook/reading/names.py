"""Matches the routine names in a log to known routines, allowing for variant spellings."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.training.drills.drill import Drill
from snookerlab.training.logbook.problems import Guess
from snookerlab.training.logbook.reading.scores import Usual
from snookerlab.training.logbook.reading.words import meanings, pattern
from snookerlab.training.routine_names import RoutineNames, name_key
from snookerlab.training.routines import Routine

Exercise = Routine | Drill

_LONGEST = 200
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")
_MOST_COMPARED = 2000  # after this many different spellings, only exact names are matched
_VARIATION = re.compile(
    r"\(([^()]*)\)|\[([^\[\]]*)\]|(?: [-–] |: |, )(.*)$|\b(\d+)[- ]?reds?\b", re.I
)
_OUT_OF = re.compile(
    rf" ?[(\[]?(?:(?<=[ (\[])/|\bout of|(?<=[(\[]){pattern('out_of')}) ?(\d{{1,4}})[)\]]?$", re.I
)
_TRIES = re.compile(rf"\b(\d{{1,4}}) {pattern('tries')}\b")


class Named(NamedTuple):
    """The routine that a cell names. `total` is the 20 of "Long blues (out of 20)"."""

    name: str
    variation: str
    usual: Usual
    guess: str = ""
    total: str = ""


def usual_scoring(exercise: Exercise) -> Usual:
    if isinstance(exercise, Drill):
        return Usual("level" if exercise.ladder else "made", exercise.out_of)
    return Usual(exercise.scoring, exercise.out_of)


def tidy_variation(text: str) -> str:
    text = " ".join(text.lower().split())
    return re.sub(r"^(\d+)(?:[- ]?reds?)$", r"\1 reds", text)


class Names:
    """Matches names to routines and drills.

    `exercises` has the known ones by name, and gains each drill whose code appears in the log.
    """

    def __init__(self, known: Sequence[Exercise]) -> None:
        self.exercises = {exercise.name: exercise for exercise in known}
        self._index, translated = RoutineNames(), meanings("routines")
        for exercise in known:
            aliases = [alias for alias, name in translated.items() if name == exercise.name]
            aliases += getattr(exercise, "aliases", ())
            # Drills' names differ only by a four-letter code, so they must match exactly.
            self._index.add(exercise.name, aliases, exact=isinstance(exercise, Drill))
        self._seen: dict[str, Named] = {}
        self._matches: dict[str, list[str]] = {}
        self._unknown: dict[str, str] = {}

    def read(self, cell: str, guess: Guess) -> Named:
        if cell not in self._seen:
            text = unicodedata.normalize("NFC", _CONTROLS.sub(" ", cell))
            self._seen[cell] = self._named(" ".join(text.split()))
        named = self._seen[cell]
        if named.guess:
            guess(named.guess)
        return named

    def _named(self, text: str) -> Named:
        if re.search(r"DRL\d+-", text):
            drill = Drill.from_code(text)
            self.exercises[drill.name] = drill
            self._index.add(drill.name, exact=True)
            self._matches.pop(drill.name, None)
            text = drill.name
        if len(text) > _LONGEST:
            raise SnookerError(f"the name {quoted(text)} is longer than {_LONGEST} letters.")
        total = None if self._index.named(text) else _OUT_OF.search(text)
        if total and total.start():
            return self._named(text[: total.start()])._replace(total=total[1])
        stem, variation = self._parted(text)
        fits, rest = (self._match(stem), "") if self._match(stem) else self._index.within(stem)
        if len(fits) != 1:
            return self._kept_as_it_is(stem, variation, fits)
        name, variation = fits[0], ", ".join(filter(None, [rest, variation]))
        meant = f"{name} ({rest})" if rest else name
        said = "" if name_key(stem) == name_key(name) else f"{quoted(stem)} is taken to be {meant}."
        usual, tries = usual_scoring(self.exercises[name]), _TRIES.search(variation)
        return Named(
            name, variation, usual, said, tries[1] if tries and usual.scoring == "made" else ""
        )

    def _parted(self, text: str) -> tuple[str, str]:
        """Split text such as "Line-up (10 reds)" into the routine's name and its variation."""
        stem = " ".join(_VARIATION.sub(" ", text).split())
        if not stem or self._index.named(text):
            return text, ""
        # In "Blues, long (stun)" the comma belongs to the name.
        if (whole := re.fullmatch(r"([^()]+) \(([^()]*)\)", text)) and self._index.named(whole[1]):
            return whole[1], tidy_variation(whole[2])
        known = self._match(stem) or self._index.within(stem)[0] or _own_key(stem) in self._unknown
        if not (known or text.endswith(")")):
            return text, ""
        found = [m[0] if m[4] else m[1] or m[2] or m[3] or "" for m in _VARIATION.finditer(text)]
        return stem, ", ".join(filter(None, map(tidy_variation, found)))

    def _kept_as_it_is(self, stem: str, variation: str, fits: list[str]) -> Named:
        name = self._unknown.setdefault(_own_key(stem), stem)
        if fits:
            said = (
                f"{quoted(stem)} could be {' or '.join(fits)}, so it is filed under none of them, "
                "and kept under that name. If one is meant, write its name."
            )
        elif stem.casefold() != name.casefold():
            said = f"{quoted(stem)} is taken to be {quoted(name)}."
        else:
            said = f"{quoted(name)} is not a known routine, so it is kept under that name."
        return Named(name, variation, Usual(None, None), said)

    def _match(self, text: str) -> list[str]:
        if text not in self._matches:
            fits = self._index.named(text)
            if not fits and len(self._matches) < _MOST_COMPARED:
                fits = self._index.misspelt(text)
            self._matches[text] = fits
        return self._matches[text]

    def known_as(self, cell: str) -> list[str]:
        """The routines or drills that a cell may name, under any variation."""
        if len(cell) > _LONGEST or not any(map(str.isalpha, cell)):
            return []
        return self._match(cell) or self._match(_VARIATION.sub(" ", _OUT_OF.sub("", cell)))

    def is_known(self, cell: str, *, exactly: bool = False) -> bool:
        return bool(self._index.named(cell) if exactly else self.known_as(cell))


def _own_key(name: str) -> str:
    """A key for an unknown routine's name. It keeps symbols and emoji, which may tell two apart."""
    signs = (sign for sign in name if unicodedata.category(sign) in ("Sm", "So"))
    return name_key(name) + "".join(signs)
