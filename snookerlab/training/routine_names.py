"""Matches a typed name to a practice routine, allowing for aliases and misspellings."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable

from snookerlab.common.text import plain_text, split_words, unaccented
from snookerlab.model.names import BALLS, english_ball

# Words that do not tell one routine from another.
_FILLER = {
    *("the", "and", "to", "of", "snooker", "routine", "routines", "drill", "drills", "practice"),
    *("exercise", "exercises", "session", "shape", "shots", "standard", "classic"),
    *("bola", "bolas", "de", "da", "do", "das", "sinuca", "rotina", "treino", "exercicio"),
}
_GENERAL = re.compile("(routines?|drills?|practice|exercises?|shape|rotina|treino)")
# The least difflib ratios at which two spellings match: as typed, and without filler words.
_ALIKE, _ALIKE_IN_BRIEF = 0.84, 0.9


def _singular(word: str) -> str:
    return english_ball(word).removesuffix("s") or word


def _joined(words: Iterable[str]) -> str:
    key = ""
    for word in words:
        if key[-1:].isdigit() and word.isdigit():
            key += "."
        key += _singular(word)
    return key


def name_key(name: str) -> str:
    """A key that ignores case, punctuation, "the" and plurals, so that variant spellings match."""
    words = split_words(plain_text(name))
    return _joined(w for w in words if w not in ("the", "bola", "bolas")) or plain_text(name)


def _is_ball_or_number(word: str) -> bool:
    return word.isdigit() or _singular(word) in (*BALLS, "red")


class RoutineNames:
    """An index of names. Each look-up lists every routine that fits, so that a tie can be seen."""

    def __init__(self) -> None:
        self._as_written: dict[str, list[str]] = defaultdict(list)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_alias: dict[str, list[str]] = defaultdict(list)
        self._by_words: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_spelling: dict[str, list[str]] = defaultdict(list)
        self._phrases: list[tuple[frozenset[str], str]] = []
        self._run_together: dict[str, list[str]] = {}

    def add(self, name: str, aliases: Iterable[str] = (), *, exact: bool = False) -> None:
        """Index a routine. If `exact`, it is not matched when misspelt or inside a longer name."""
        self._as_written[plain_text(name)].append(name)
        self._by_name[name_key(name)].append(name)
        for phrase in (name, *aliases):
            words, key = self._words(phrase), name_key(unaccented(phrase))
            self._by_alias[key].append(name)
            self._by_words[self._in_any_order(words)].append(name)
            if words and not exact:
                self._phrases.append((frozenset(map(_singular, words)), name))
                self._by_spelling[key].append(name)
                self._by_spelling[_joined(words)].append(name)
                if len(words) > 1:
                    self._run_together.setdefault(_joined(words), words)

    def _words(self, text: str) -> list[str]:
        """Split a name into words, dropping filler and splitting "lineup" or "LineUp" in two."""
        text = unaccented(re.sub(r"(?<=[a-z])(?=[A-Z])|['’]s\b", " ", text))
        words = split_words(_GENERAL.sub(r" \1 ", text))
        if words[:1] == ["and"]:  # the tail of another name, as in "6 reds and colours"
            return []
        words = [word for word in words if word not in _FILLER]
        return [part for word in words for part in self._run_together.get(_singular(word), [word])]

    @staticmethod
    def _in_any_order(words: list[str]) -> tuple[str, ...]:
        """Balls and numbers keep their order, since black to blue is not blue to black."""
        ordered = [_singular(word) for word in words if _is_ball_or_number(word)]
        return *ordered, *sorted(_singular(w) for w in words if not _is_ball_or_number(w))

    def named(self, text: str) -> list[str]:
        """The routines with this name, or else this alias, or else the same words in any order."""
        found = (
            self._as_written.get(plain_text(text))
            or self._by_name.get(name_key(text))
            or self._by_alias.get(name_key(unaccented(text)))
        )
        if not found and (words := self._words(text)):
            found = self._by_words.get(self._in_any_order(words))
        return list(dict.fromkeys(found or ()))

    def misspelt(self, text: str) -> list[str]:
        """The routines whose spelling is nearest, if it is near enough to be a typing error."""
        # A letter on its own tells routines apart, as in "Line-up B".
        if re.search(r"(?:^| )[^\W\d_](?: |$)", text):
            return []
        keys = {_joined(self._words(text)): _ALIKE_IN_BRIEF, name_key(unaccented(text)): _ALIKE}
        ratios = [
            (difflib.SequenceMatcher(None, close, key).ratio(), name)
            for key, cutoff in keys.items()
            if len(key) > 4
            for close in difflib.get_close_matches(key, self._by_spelling, cutoff=cutoff)
            if re.findall(r"^.|\d+", close) == re.findall(r"^.|\d+", key)
            for name in self._by_spelling[close]
        ]
        return list(dict.fromkeys(name for ratio, name in ratios if ratio == max(ratios)[0]))

    def within(self, text: str) -> tuple[list[str], str]:
        """The routines named inside longer text, and the words left over.

        For example, "mini line-up" gives (["Line-up"], "mini").
        """
        words = self._words(text)
        said = set(map(_singular, words))
        inside = [(phrase, name) for phrase, name in self._phrases if phrase <= said]
        inside = [(p, name) for p, name in inside if not any(p < longer for longer, _ in inside)]
        names = list(dict.fromkeys(name for _, name in inside))
        rest = [word for word in words if not any(_singular(word) in p for p, _ in inside)]
        # Require a routine's full name, of two words or more, so that "cross double" does not match
        # the routine called Cross.
        in_full = any(
            len(phrase) > 1 and phrase >= set(map(_singular, self._words(name)))
            for phrase, name in inside
        )
        if len(names) > 1 and (in_full or not rest):
            return names, ""
        # An extra ball, number or letter, as in "Line-up 2", means a different routine.
        if in_full and rest and not any(_is_ball_or_number(w) or len(w) == 1 for w in rest):
            return names, " ".join(rest)
        return [], ""
