import math

import numpy as np
import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from pytest import approx

import snookerlab as sl
from snookerlab.cli import main
from snookerlab.training.quizzes.quiz import questions_of

CUTS = dict(zip("ABCDE", (0, 14.5, 30, 48.6, 61), strict=True))


@pytest.mark.parametrize("table", ["match", "6ft"])
def test_only_the_right_contact_pots_and_the_cost_grows_with_the_error(table):
    angles = sl.quiz("angles", count=8, table=table)
    assert set(angles.answers) == set(CUTS)
    for question, letter in zip(questions_of(angles), angles.answers, strict=True):
        (ball,) = set(question.position) - {"white"}
        for answer, (each, cut) in zip(question.answers, CUTS.items(), strict=True):
            result = sl.simulate(question.position, answer.result.shot)
            assert abs(result.contact.cut) == approx(cut, abs=0.6)
            if each == letter:
                assert ball in result.potted
                pocket = question.position.table.pockets[sl.POCKETS.index(result.potted[ball])]
        # A ball's first run, carried on as far as the pocket, passes it by about the cost.
        start, costs = np.array(question.position[ball]), [a.cost for a in question.answers]
        lines = [answer.result.path(ball)[1] - start for answer in question.answers]
        ends = [math.dist(start, pocket.origin) * line / np.linalg.norm(line) for line in lines]
        right = lines[question.best] / np.linalg.norm(lines[question.best])
        assert costs == approx(
            [abs(end @ (right[1], -right[0])) for end in ends], rel=0.2, abs=0.01
        )
        assert costs[question.best :] == sorted(costs[question.best :])
        assert costs[: question.best + 1] == sorted(costs[: question.best + 1], reverse=True)


def test_marking_gives_the_cost_and_the_reason_and_refuses_what_is_not_an_answer():
    angles = sl.quiz(count=8, seed=0)
    assert angles.mark(angles.answers.lower()).words == "8 of 8 right."
    all_full = angles.mark(["a"] * 8)
    assert all_full.words.startswith(f"{angles.answers.count('A')} of 8 right. The others miss by")
    assert all_full.words.endswith("all were seen too thick.")
    assert all_full.to_dataframe().query("cost > 0").reason.str.contains("too thick").all()
    assert (
        angles.mark(", ".join(f"{n}. {a}" for n, a in enumerate(angles.answers, 1))).given
        == angles.answers
    )
    assert (
        sl.quiz(count=8, seed=1).to_dataframe().cost.tolist() != angles.to_dataframe().cost.tolist()
    )
    for given, message in (
        ("AB", "8 questions, but 2"),
        ("ABCDEFAB", "6 has answers A to E"),
        (3, "as letters"),
    ):
        with pytest.raises(sl.SnookerError, match=message):
            angles.mark(given)
    with pytest.raises(sl.SnookerError, match="Did you mean 'angles'"):
        sl.quiz("angels")


def test_the_answers_are_at_the_back(tmp_path):
    said = CliRunner().invoke(main, ["quiz", "--count", "2", "-o", str(tmp_path / "quiz.pdf")])
    assert "Wrote" in said.output
    questions, answers = (page.extract_text() for page in PdfReader(tmp_path / "quiz.pdf").pages)
    assert "misses by" in answers
    assert "misses by" not in questions


@pytest.mark.slow
def test_a_wrong_choice_costs_what_advice_says_of_it(tmp_path):
    choices = sl.quiz("choices", count=1, player="league")
    (question,), rows = questions_of(choices), choices.to_dataframe()
    assert rows[rows.cost == 0].letter.tolist() == [choices.answers]
    assert (rows[rows.cost > 0].cost >= 0.02).all()
    lead = int(question.prompt.split()[2]) if "level" not in question.prompt else 0
    scores = (0, lead) if "behind" in question.prompt else (lead, 0)
    advice = sl.advise(
        sl.Frame.start(position=question.position, scores=scores), player="league", seed=3
    )
    wins = [advice.compare(answer.result.shot).win for answer in question.answers]
    assert [max(wins) - win for win in wins] == approx(rows.cost.tolist(), abs=0.02)
    choices.sheet(tmp_path / "quiz.pdf")
    assert "against" in PdfReader(tmp_path / "quiz.pdf").pages[-1].extract_text()
    assert choices.mark("A")._repr_mimebundle_()["image/png"]
