"""Loads words.toml, which lists the words recognised in practice logs, language by language."""

import re
import tomllib
from functools import cache
from importlib import resources

from snookerlab.common.text import split_words, unaccented

_FILE = resources.files("snookerlab.training.logbook.reading") / "words.toml"
_LANGUAGES = list(tomllib.loads(_FILE.read_text(encoding="utf-8")).values())


def words_in(text: str) -> list[str]:
    """The words of a text in lower case, without accents or numbers."""
    return [word for word in split_words(unaccented(text)) if not word.isdigit()]


def _phrases(entry: str) -> list[str]:
    return [unaccented(phrase) for phrase in entry.split(",") if phrase]


@cache
def terms(key: str) -> frozenset[str]:
    """The words and phrases listed under `key` in words.toml, in every language."""
    return frozenset(term for words in _LANGUAGES for term in _phrases(words.get(key, "")))


@cache
def pattern(key: str) -> str:
    """A regular expression for any phrase listed under `key` in words.toml, the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(terms(key), key=lambda t: (-len(t), t))))})"


def meanings(table: str) -> dict[str, str]:
    """Map each phrase in a table of words.toml, such as "headings", to its key there."""
    return {
        phrase: meaning
        for words in _LANGUAGES
        for meaning, entry in words.get(table, {}).items()
        for phrase in _phrases(entry)
    }


def month_names(month: int) -> list[str]:
    """A month's names in every language but English."""
    entries = [words["months"][month - 1] for words in _LANGUAGES if "months" in words]
    return [name for entry in entries for name in _phrases(entry)]
