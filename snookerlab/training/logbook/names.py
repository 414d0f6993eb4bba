"""Which routine a name in the log means, however it has drifted."""

import difflib
import re
from collections.abc import Sequence
from typing import NamedTuple

from snookerlab.model.errors import SnookerError, quoted
from snookerlab.training.drills.drill import Drill
from snookerlab.training.logbook.problems import Guess
from snookerlab.training.logbook.scores import Usual
from snookerlab.training.routines import Routine, name_key

Exercise = Routine | Drill

_LONGEST = 200
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")
_ALIKE = 0.84
_MOST_COMPARED = 2000  # spellings, after which only exact ones are matched
_VARIATION = re.compile(
    r"\(([^()]*)\)|\[([^\[\]]*)\]|(?: [-–] |: |, )(.*)$|\b(\d+)[- ]?reds?\b", re.I
)


class Named(NamedTuple):
    name: str
    variation: str
    usual: Usual
    guess: str = ""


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
        self._keys = {name_key(a): e.name for e in known for a in getattr(e, "aliases", ())}
        self._keys |= {name_key(name): name for name in self.exercises}
        # A drill's letters are its identity, so a near miss is another drill.
        self._loose = [k for k, n in self._keys.items() if isinstance(self.exercises[n], Routine)]
        self._seen: dict[str, Named] = {}

    def read(self, cell: str, guess: Guess) -> Named:
        if cell not in self._seen:
            self._seen[cell] = self._named(" ".join(_CONTROLS.sub(" ", cell).split()))
        named = self._seen[cell]
        if named.guess:
            guess(named.guess)
        return named

    def _named(self, text: str) -> Named:
        if re.match(r"DRL\d+-", text):
            drill = Drill.from_code(text)
            self.exercises[drill.name], self._keys[name_key(drill.name)] = drill, drill.name
            text = drill.name
        if len(text) > _LONGEST:
            raise SnookerError(f"the name {quoted(text)} is longer than {_LONGEST} letters.")
        stem, variation = text, ""
        if name_key(text) not in self._keys:
            found = [
                m[0] if m[4] else m[1] or m[2] or m[3] or "" for m in _VARIATION.finditer(text)
            ]
            shorter = " ".join(_VARIATION.sub(" ", text).split())
            if shorter and (self._match(shorter) or text.endswith(")")):
                stem, variation = shorter, ", ".join(filter(None, map(tidy_variation, found)))
        name = self._match(stem) or self._keys.setdefault(name_key(stem), stem)
        if name not in self.exercises:
            said = f"{quoted(name)} is not a known routine, so it is kept under that name."
            return Named(name, variation, Usual(None, None), said)
        exact = name_key(stem) == name_key(name)
        said = "" if exact else f"{quoted(stem)} is taken to be {name}."
        return Named(name, variation, usual_scoring(self.exercises[name]), said)

    def _match(self, text: str) -> str | None:
        key = name_key(text)
        bare = re.sub(r"(?<=.)(routine|drill|practice)$", "", key)
        key = bare if key not in self._keys and bare in self._keys else key
        if key not in self._keys and len(key) > 4 and len(self._seen) < _MOST_COMPARED:
            for close in difflib.get_close_matches(key, self._loose, 1, _ALIKE):
                if re.findall(r"^.|\d+", close) == re.findall(r"^.|\d+", key):
                    key = close
        return self._keys.get(key)

    def is_known(self, cell: str) -> bool:
        return len(cell) <= _LONGEST and self._match(_VARIATION.sub(" ", cell)) in self.exercises
