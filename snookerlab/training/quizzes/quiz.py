"""A quiz, to print or to answer on a screen, and its marking."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import pandas as pd

from snookerlab.common import files
from snookerlab.common.checks import one_of, whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.progress import progress
from snookerlab.common.text import capital, counted, split_words
from snookerlab.common.units import distance_words
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.table import Table, as_table
from snookerlab.players.player import Player, as_player
from snookerlab.shots.stroke_words import for_whom
from snookerlab.training.quizzes.angles import angle_questions
from snookerlab.training.quizzes.choices import choice_questions
from snookerlab.training.quizzes.question import LETTERS, Question

TITLES = {"angles": "How thick is it?", "choices": "What would you play?"}
MOST_QUESTIONS = 24


@dataclass(frozen=True, eq=False, repr=False)
class Quiz(Shown):
    """Questions with lettered answers, from `quiz`.

    Attributes
    ----------
    kind : str
        "angles" or "choices".
    player : Player
        For whom the choices are judged.
    given : str
        The letters that were given to `mark`, or "" if it has not been marked.

    Examples
    --------
    >>> angles = sl.quiz("angles", count=2)
    >>> angles.mark(angles.answers).to_dataframe().cost.tolist()
    [0.0, 0.0]
    """

    kind: str
    player: Player
    _questions: tuple[Question, ...]
    given: str = ""

    @property
    def answers(self) -> str:
        """The letter of the best answer to each question."""
        return "".join(LETTERS[question.best] for question in self._questions)

    def mark(self, answers: str | Sequence[str]) -> Quiz:
        """Mark a pupil's answers by what each would cost.

        Parameters
        ----------
        answers : str or sequence of str
            A letter for each question, as in "BACE" or ``["b", "a", "c", "e"]``.

        Returns
        -------
        Quiz
            The same quiz, whose words and picture now give each answer's cost and the reason.

        Raises
        ------
        SnookerError
            If there is not one of its letters for each question.
        """
        texts = [answers] if isinstance(answers, str) else answers
        if not isinstance(texts, Sequence) or not all(isinstance(text, str) for text in texts):
            raise SnookerError(
                f'Give the answers as letters, such as "BAC", not {quoted(answers)}.'
            )
        words = split_words(" ".join(texts[:100])[:1000].upper())
        given = "".join(word for word in words if not word.isdigit())
        if len(given) != len(self._questions):
            raise SnookerError(
                f"There are {len(self._questions)} questions, but {len(given)} letters were given."
            )
        for number, (letter, question) in enumerate(zip(given, self._questions, strict=True), 1):
            if letter not in (letters := LETTERS[: len(question.answers)]):
                raise SnookerError(
                    f"Question {number} has answers A to {letters[-1]}, not {quoted(letter)}."
                )
        return replace(self, given=given)

    def _sentences(self) -> Sequence[str]:
        table, count = self._questions[0].position.table, len(self._questions)
        whom = for_whom(self.player, table) if self.kind == "choices" else ""
        if not self.given:
            return f"{TITLES[self.kind]} {capital(counted(count, 'question'))}.", whom
        rows = self.to_dataframe()
        wrong = rows[rows.cost > 0]
        said = f"{count - len(wrong)} of {count} right"
        if len(wrong) and self.kind == "angles":
            said += f". The others miss by {distance_words(wrong.cost.mean())} on average"
            thick = sum(mine < best for mine, best in zip(self.given, self.answers, strict=True))
            if len(wrong) > 1 and thick in (0, len(wrong)):
                said += f", and all were seen too {'thick' if thick else 'thin'}"
        elif len(wrong):
            said += f". The others give up {100 * wrong.cost.mean():.0f} frames in 100, on average"
        return f"{said}.", whom

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each answer on offer, or once marked for each that was given.

        Returns
        -------
        DataFrame
            question (from 1), prompt, letter, answer, cost and reason. The cost is the metres by
            which an angle misses the pocket, or the chance of the frame that a choice gives up.
        """
        rows = [
            (number, question.prompt, letter, answer.text, answer.cost, answer.reason)
            for number, question in enumerate(self._questions, 1)
            for letter, answer in zip(LETTERS, question.answers, strict=False)
            if not self.given or self.given[number - 1] == letter
        ]
        columns = ["question", "prompt", "letter", "answer", "cost", "reason"]
        return pd.DataFrame(rows, columns=columns)

    def sheet(self, path: files.FilePath, *, paper: str = "A4") -> None:
        """Write the questions to print, with the answers at the back.

        Parameters
        ----------
        path : str or path-like
            The file to write, ending in .pdf, .png or .svg. A file already there is replaced.
        paper : {"A4", "Letter"}, default "A4"
            The size of the pages.
        """
        from snookerlab.plot import quizzes

        quizzes.write_quiz(self, path, paper)


def questions_of(asked: Quiz) -> tuple[Question, ...]:
    return asked._questions


def quiz(
    kind: str = "angles",
    *,
    count: int = 8,
    seed: int = 0,
    player: Player | str | None = None,
    table: Table | str | None = None,
    executor: AnyExecutor | None = None,
) -> Quiz:
    """Questions on judging a pot from behind the white, or on choosing a shot.

    Parameters
    ----------
    kind : {"angles", "choices"}, default "angles"
        How thick to hit a pot, or which of three strokes to play in a frame.
    count : int, default 8
        How many questions, 1 to 24.
    seed : int, default 0
        0 or more. Another seed gives other questions.
    player : Player or str, optional
        For whom the choices are judged, against an equal: a Player or a preset's name, "club" by
        default.
    table : Table or str, optional
        A Table or a preset's name, "match" by default.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Quiz
        To print with `sheet` and then `mark`, or to answer in a `QuizLab`.

    Raises
    ------
    SnookerError
        If too few questions are found on that table.

    Examples
    --------
    >>> sl.quiz("angles", count=4, seed=0).sheet("quiz.pdf")
    """
    kind, count = (
        one_of(kind, TITLES, "kind of quiz"),
        whole_number(count, "count", 1, MOST_QUESTIONS),
    )
    who, table, seed = as_player(player), as_table(table), whole_number(seed, "seed", 0)
    found = (
        angle_questions(table, seed)
        if kind == "angles"
        else choice_questions(who, table, seed, executor)
    )
    questions = []
    with progress(count, "questions") as done:
        for question in islice(found, count):
            questions.append(question)
            done(1)
    if len(questions) < count:
        raise SnookerError(
            f"Only {counted(len(questions), 'question')} could be made on the {table.name} table."
        )
    return Quiz(kind, who, tuple(questions))
