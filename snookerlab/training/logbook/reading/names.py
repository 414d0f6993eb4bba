"""Which routine a name in the log means, however it has drifted."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.training.drills.drill import Drill
from snookerlab.training.logbook.problems import Guess
from snookerlab.training.logbook.reading.scores import Usual
from snookerlab.training.logbook.reading.words import meanings, pattern, unaccented
from snookerlab.training.routines import Routine, name_key, shorter_keys

Exercise = Routine | Drill

_LONGEST = 200
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")
_ALIKE = 0.84
_MOST_COMPARED = 2000  # spellings, after which only exact ones are matched
_VARIATION = re.compile(
    r"\(([^()]*)\)|\[([^\[\]]*)\]|(?: [-–] |: |, )(.*)$|\b(\d+)[- ]?reds?\b", re.I
)
_OUT_OF = re.compile(
    rf" ?[(\[]?(?:(?<=[ (\[])/|\bout of|(?<=[(\[]){pattern('out_of')}) ?(\d{{1,4}})[)\]]?$", re.I
)
_TRIES = re.compile(rf"\b(\d{{1,4}}) {pattern('tries')}\b")


class Named(NamedTuple):
    """`total` is the 20 of "Long blues (out of 20)"."""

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
    """`exercises` are the known ones by name, with any drills whose codes have been met."""

    def __init__(self, known: Sequence[Exercise]) -> None:
        self.exercises = {exercise.name: exercise for exercise in known}
        translated = meanings("routines").items()
        self._translated = {name_key(a): name for a, name in translated if name in self.exercises}
        self._keys = {name_key(a): e.name for e in known for a in getattr(e, "aliases", ())}
        self._keys |= {name_key(name): name for name in self.exercises}
        # A drill's letters are its identity, so a near miss is another drill.
        self._loose = [k for k, n in self._keys.items() if isinstance(self.exercises[n], Routine)]
        self._seen: dict[str, Named] = {}
        self._matches: dict[str, str | None] = {}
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
            self.exercises[drill.name], self._keys[name_key(drill.name)] = drill, drill.name
            self._matches.pop(drill.name, None)
            text = drill.name
        if len(text) > _LONGEST:
            raise SnookerError(f"the name {quoted(text)} is longer than {_LONGEST} letters.")
        total = None if self._exact(text) else _OUT_OF.search(text)
        if total and total.start():
            return self._named(text[: total.start()])._replace(total=total[1])
        stem, variation = text, ""
        if name_key(text) not in self._keys:
            found = [
                m[0] if m[4] else m[1] or m[2] or m[3] or "" for m in _VARIATION.finditer(text)
            ]
            shorter = " ".join(_VARIATION.sub(" ", text).split())
            if shorter and (self._match(shorter) or text.endswith(")") or self._was_met(shorter)):
                stem, variation = shorter, ", ".join(filter(None, map(tidy_variation, found)))
        name = self._match(stem)
        if name is None:
            name = self._unknown.setdefault(_own_key(stem), stem)
            said = f"{quoted(name)} is not a known routine, so it is kept under that name."
            if stem.casefold() != name.casefold():
                said = f"{quoted(stem)} is taken to be {quoted(name)}."
            return Named(name, variation, Usual(None, None), said)
        exact = name_key(stem) == name_key(name)
        said = "" if exact else f"{quoted(stem)} is taken to be {name}."
        usual, tries = usual_scoring(self.exercises[name]), _TRIES.search(variation)
        return Named(
            name, variation, usual, said, tries[1] if tries and usual.scoring == "made" else ""
        )

    def _was_met(self, text: str) -> bool:
        return _own_key(text) in self._unknown

    def _exact(self, text: str) -> str | None:
        for key in (name_key(text), *shorter_keys(text)):
            if key in self._keys:
                return self._keys[key]
        return self._translated.get(name_key(unaccented(text)))

    def _match(self, text: str) -> str | None:
        if text not in self._matches:
            self._matches[text] = self._exact(text) or self._nearest(text)
        return self._matches[text]

    def _nearest(self, text: str) -> str | None:
        key = name_key(text)
        # A letter on its own tells routines apart, as in "Line-up B", and is no slip of the thumb.
        lettered = re.search(r"(?:^| )[^\W\d_](?: |$)", text)
        if len(key) > 4 and not lettered and len(self._matches) < _MOST_COMPARED:
            for close in difflib.get_close_matches(key, self._loose, 1, _ALIKE):
                if re.findall(r"^.|\d+", close) == re.findall(r"^.|\d+", key):
                    return self._keys[close]
        return None

    def known_as(self, cell: str) -> str | None:
        """The routine or drill that a cell names, under any variation."""
        if len(cell) > _LONGEST or not any(map(str.isalpha, cell)):
            return None
        return self._match(cell) or self._match(_VARIATION.sub(" ", _OUT_OF.sub("", cell)))

    def is_known(self, cell: str, *, exactly: bool = False) -> bool:
        return bool(self._exact(cell) if exactly else self.known_as(cell))


def _own_key(name: str) -> str:
    """For a coach's own routines, which may differ by no more than a sign or an emoji."""
    signs = (sign for sign in name if unicodedata.category(sign) in ("Sm", "So"))
    return name_key(name) + "".join(signs)
