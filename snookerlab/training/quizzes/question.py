"""One question of a quiz, with what each of its answers costs."""

from __future__ import annotations

from typing import NamedTuple

from snookerlab.model.position import Position
from snookerlab.physics.result import Result


class Answer(NamedTuple):
    text: str
    result: Result  # what happens if this is played
    cost: float  # metres by which the pot is missed, or the chance of the frame that is given up
    reason: str


class Question(NamedTuple):
    prompt: str
    position: Position
    answers: tuple[Answer, ...]
    best: int  # an index into `answers`


LETTERS = "ABCDE"
