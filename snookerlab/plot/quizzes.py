"""Draws a quiz: its questions on a screen or on paper, and its answers."""

from collections.abc import Callable
from functools import partial

from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase

from snookerlab.common import files
from snookerlab.common.display import sentences_of
from snookerlab.common.geometry import bearing
from snookerlab.model.shot import Shot
from snookerlab.plot.cue_view import SIZE, draw_cue_view, draw_sighting, pocket_place
from snookerlab.plot.fans import DASHES
from snookerlab.plot.layout import Inches, wrapped
from snookerlab.plot.paper import MARGIN, Page, printed
from snookerlab.plot.paths import draw_object_paths, draw_white_path, label_path
from snookerlab.plot.perspective import at_height
from snookerlab.plot.style import PRINT_DPI, picture_format
from snookerlab.plot.table import draw_position
from snookerlab.plot.theme import FAINT, Theme, as_theme
from snookerlab.training.quizzes.question import LETTERS, Question
from snookerlab.training.quizzes.quiz import TITLES, Quiz, questions_of

_SHAPE = SIZE[0] / SIZE[1]
_A_PAGE = {"angles": 8, "choices": 4}
_HOW = {
    "angles": "Each picture looks from behind the white, straight at the middle of the ball. Ring "
    "the contact that pots it, plain ball. Full-ball covers it all, and half-ball covers half.",
    "choices": "Each lettered line is the white's path in one stroke, and a circle is where it "
    "stops. Ring the stroke that gives you the best chance of the frame.",
}


def draw_question(
    kind: str, question: Question, ax: Axes, theme: Theme, chosen: int | None = None
) -> None:
    """Draw a question as it is asked, or with the answer that was `chosen` played out."""
    position, best = question.position, question.answers[question.best].result
    if kind == "choices":
        draw_position(position, ax, theme)
        for number, answer in enumerate(question.answers):
            if chosen is None or number in (chosen, question.best):
                colour = theme.strokes[number]
                draw_white_path(answer.result, ax, colour, ls=DASHES[number], lw=1.1)
                label_path(answer.result, LETTERS[number], ax, theme, colour)
        if chosen is not None:
            draw_object_paths(best, ax, theme)
    elif chosen is not None:
        draw_cue_view(best, ax, theme, small=True)
    else:
        assert best.first_hit
        place, pocket = position[best.first_hit], best.potted[best.first_hit]
        straight_at_it = Shot(float(bearing(position["white"], place)) % 360, 1)
        mouth = pocket_place(position, pocket)
        camera = draw_sighting(position, straight_at_it, [place, mouth], ax, theme, _SHAPE)
        above = camera.outline(at_height(mouth, 2.6 * position.table.ball_radius))
        ax.plot(*above.T, "v", color=theme.strokes[1], ms=6, zorder=9, clip_on=False)


def _offered(question: Question) -> list[str]:
    return [f"{letter}. {a.text}" for letter, a in zip(LETTERS, question.answers, strict=False)]


def draw_quiz(quiz: Quiz, ax: Axes, theme: Theme) -> None:
    draw_question(quiz.kind, questions_of(quiz)[0], ax, theme)


def size_of(quiz: Quiz) -> Inches:
    count = len(questions_of(quiz))
    if quiz.kind == "angles":
        return 10.0, 2.5 * -(-count // 3)
    return 2.6 * min(count, 4), 6.2 * -(-count // 4)


def quiz_page(quiz: Quiz, figure: FigureBase, theme: Theme) -> None:
    questions = questions_of(quiz)
    across, letters = (3, 52) if quiz.kind == "angles" else (min(len(questions), 4), 40)
    for number, question in enumerate(questions):
        ax = figure.add_subplot(-(-len(questions) // across), across, number + 1)
        chosen = LETTERS.index(quiz.given[number]) if quiz.given else None
        draw_question(quiz.kind, question, ax, theme, chosen)
        said = _offered(question) if quiz.kind == "choices" else [", ".join(_offered(question))]
        if chosen is not None:
            said = [f"{_offered(question)[chosen]}. {question.answers[chosen].reason}"]
            said += [f"Best: {_offered(question)[question.best]}."] * (chosen != question.best)
        ax.set_title(
            wrapped(f"{number + 1}. {question.prompt}", letters - 4), size=8.5, weight="bold"
        )
        below = "\n".join(wrapped(line, letters) for line in said)
        ax.text(0, -0.02, below, transform=ax.transAxes, va="top", size=8)


def one_question(kind: str, question: Question, chosen: int | None, figure: Figure) -> None:
    draw_question(kind, question, figure.add_subplot(), as_theme("cloth"), chosen)


def write_quiz(quiz: Quiz, path: files.FilePath, paper: str) -> None:
    kind = picture_format(path)
    about = {"Title": TITLES[quiz.kind]}
    files.write_whole(path, printed(quiz_pages(quiz), paper, kind, PRINT_DPI, about))


def quiz_pages(quiz: Quiz) -> list[Callable[[Page], None]]:
    numbers = range(len(questions_of(quiz)))
    return [
        partial(draw, quiz, numbers[first : first + step])
        for draw, step in ((_question_page, _A_PAGE[quiz.kind]), (_answer_page, 8))
        for first in numbers[::step]
    ]


def _question_page(quiz: Quiz, numbers: range, page: Page) -> None:
    width, angles = page.width - 2 * MARGIN, quiz.kind == "angles"
    top = page.write(TITLES[quiz.kind], MARGIN, MARGIN - 1, width, 15, bold=True)
    page.write(
        "Name ______________________", page.width - MARGIN, MARGIN + 1.5, 110, 8.5, ha="right"
    )
    top = page.write(_HOW[quiz.kind], MARGIN, top + 0.5, width, 8.5) + 2
    height, inner = (page.height - MARGIN - top) / (4 if angles else 2), width / 2 - 4
    for place, number in enumerate(numbers):
        question = questions_of(quiz)[number]
        x, y = MARGIN + place % 2 * width / 2 + 2, top + place // 2 * height
        page.frame(x - 2, y, width / 2, height, FAINT)
        below = page.write(f"{number + 1}. {question.prompt}", x, y + 1, inner, 8, bold=True) + 1
        size = (
            (inner, min(height - 14, inner / _SHAPE))
            if angles
            else (0.66 * inner, y + height - below - 2)
        )
        draw_question(quiz.kind, question, page.axes(x, below, *size), as_theme("print"))
        if angles:
            for text, share in zip(_offered(question), (0, 0.15, 0.48, 0.63, 0.84), strict=True):
                page.write(
                    text.removesuffix("-ball"), x + share * inner, below + size[1] + 2, 40, 8
                )
            continue
        for text in _offered(question):
            below = page.write(text, x + size[0] + 1.5, below + 3, inner - size[0] - 1.5, 8.5)


def _answer_page(quiz: Quiz, numbers: range, page: Page) -> None:
    width = page.width - 2 * MARGIN
    top = page.write("The answers", MARGIN, MARGIN - 1, width, 15, bold=True)
    top = page.write(" ".join(sentences_of(quiz)[1:]), MARGIN, top, width, 8.5) + 1
    height = (page.height - MARGIN - top) / 8
    for place, number in enumerate(numbers):
        question, y, x = questions_of(quiz)[number], top + place * height, MARGIN
        if quiz.kind == "angles":
            ax = page.axes(x, y, _SHAPE * (height - 2), height - 2)
            draw_question(quiz.kind, question, ax, as_theme("print"), question.best)
            x += _SHAPE * height
        offered, room = _offered(question), page.width - MARGIN - x
        below = page.write(f"{number + 1}: {offered[question.best]}", x, y, room, 9, bold=True)
        said = [
            f"{text}. {answer.reason}"
            for text, answer in zip(offered, question.answers, strict=True)
        ]
        page.fit(said, x, below + 0.5, room, y + height - below - 2, 8)
