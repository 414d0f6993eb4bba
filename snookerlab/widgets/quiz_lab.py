"""A quiz to answer in a notebook, one question at a time."""

import html
from functools import partial
from typing import Any

import ipywidgets as widgets

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.plot import cue_view, pages, quizzes
from snookerlab.plot.table import TABLE_SIZE
from snookerlab.training.quizzes.question import LETTERS
from snookerlab.training.quizzes.quiz import Quiz, questions_of
from snookerlab.widgets.controls import with_a_still


class QuizLab(widgets.VBox):
    """A quiz on the screen. Each answer is marked as it is given, with its cost and the reason.

    Parameters
    ----------
    quiz : Quiz
        As made by `quiz`.

    Examples
    --------
    >>> sl.QuizLab(sl.quiz("angles", count=2)).given
    ''
    """

    def __init__(self, quiz: Quiz) -> None:
        if not isinstance(quiz, Quiz):
            raise SnookerError(f'Give a quiz, as from sl.quiz("angles"), not {quoted(quiz)}.')
        self._quiz, self._questions = quiz, questions_of(quiz)
        self._given, self._number = "", 0
        self._prompt, self._verdict = widgets.HTML(), widgets.HTML()
        width = "640px" if quiz.kind == "angles" else "280px"
        self._picture = widgets.Image(format="png", layout={"max_width": "100%", "width": width})
        self._buttons = widgets.VBox(layout={"align_items": "stretch"})
        self._next = widgets.Button(button_style="success")
        self._next.on_click(self._go_on)
        beside = widgets.VBox(
            [self._buttons, self._verdict, self._next],
            layout={"flex": "1 1 260px", "max_width": "560px"},
        )
        layout = {"flex_flow": "row wrap", "align_items": "flex-start"}
        super().__init__([self._prompt, widgets.HBox([self._picture, beside], layout=layout)])
        self._show()

    @property
    def given(self) -> str:
        """The letters that have been answered so far, as `Quiz.mark` takes them."""
        return self._given

    def _show(self) -> None:
        number, question = self._number, self._questions[self._number]
        chosen = LETTERS.index(self._given[number]) if len(self._given) > number else None
        size = cue_view.SIZE if self._quiz.kind == "angles" else TABLE_SIZE
        draw = partial(quizzes.one_question, self._quiz.kind, question, chosen)
        self._picture.value = pages.figure_png(draw, size)
        prompt = f"{number + 1} of {len(self._questions)}. {question.prompt}"
        self._prompt.value = f"<b>{html.escape(prompt)}</b>"
        buttons = []
        for index, answer in enumerate(question.answers):
            style = (
                ""
                if chosen is None
                else "success"
                if not answer.cost
                else "danger" * (index == chosen)
            )
            text = f"{LETTERS[index]}. {answer.text}"
            layout = {"width": "auto", "height": "auto", "min_height": "32px"}
            buttons.append(
                widgets.Button(description=text, tooltip=text, button_style=style, layout=layout)
            )
            buttons[-1].on_click(partial(self._answer, number, index))
        self._buttons.children = buttons
        said, finished = [], len(self._given) == len(self._questions)
        if chosen is not None:
            said.append(question.answers[chosen].reason)
            if question.answers[chosen].cost:
                said.append(
                    f"{LETTERS[question.best]} is best. {question.answers[question.best].reason}"
                )
            said += [self._quiz.mark(self._given).words] if finished else []
        lines = "".join(f"<p>{html.escape(line)}</p>" for line in said)
        self._verdict.value = f'<div role="status" style="line-height: 1.4">{lines}</div>'
        self._next.description = "Start again" if finished else "Next question"
        self._next.layout.display = "none" if chosen is None else None

    def _answer(self, number: int, index: int, _: Any) -> None:
        if number == self._number == len(self._given):  # a second press changes nothing
            self._given += LETTERS[index]
            self._show()

    def _go_on(self, _: Any) -> None:
        if len(self._given) == len(self._questions):
            self._given = ""
        self._number = len(self._given)
        self._show()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return with_a_still(self, self._picture.value, self._quiz.words)
