"""Works out which skill a drill should train (its focus) from a routine or a name."""

from __future__ import annotations

from snookerlab.common.errors import SnookerError
from snookerlab.common.text import plain_text, split_words
from snookerlab.training.drills.focus import focus_name, known_focus
from snookerlab.training.routines import Routine, find_routine


def focus_of(given: object) -> str | None:
    """The skill to drill, such as "long" or "safety", for a routine or a name; None if unknown."""
    if isinstance(given, str) and (focus := known_focus(given)):
        return focus
    if isinstance(given, str):
        given = find_routine(given[:200].partition(" (")[0]) or given
    if isinstance(given, Routine):
        scored = ["break"] if given.scoring == "break" else []
        words = [*given.focus, *scored, *split_words(plain_text(given.name))]
    else:
        words = split_words(plain_text(given[:200])) if isinstance(given, str) else []
    return next(filter(None, map(known_focus, words)), None)


def checked_focus(given: object) -> str:
    if given is None:
        raise SnookerError('The log names nothing to work on. Choose a focus, such as "black".')
    return focus_of(given) or focus_name(getattr(given, "name", given))
