"""Printed sheets are fit to hand over."""

import io
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from covered import words_over_balls
from PIL import Image

import snookerlab as sl
from snookerlab.plot import cells, sheets
from snookerlab.plot.paper import printed
from snookerlab.plot.theme import as_theme

# Between them these have every kind of thing that is drawn on a sheet.
FOCUSES = ("black", "long", "middles", "stun", "doubles", "pack", "safety", "escapes", "break")


@pytest.mark.slow
def test_no_label_lies_over_a_ball_or_a_pocket_on_a_hundred_sheets():
    rng = np.random.default_rng(0)
    drills = [sl.generate_drill(focus, count=1 if focus == "break" else 4) for focus in FOCUSES]
    pages = [partial(sheets._routine_page, routine) for routine in sl.routines().values()]
    while len(pages) < 100:
        drill = drills[len(pages) % len(drills)]
        both = [*drill.tasks, *(task.mirrored() for task in drill.tasks)]
        tasks = [both[n] for n in rng.permutation(len(both))[: rng.choice([1, 1, 1, 2, 2, 4, 8])]]
        theme = as_theme("print", rng.choice(["baulk", "tv"]))
        numbers = range(1, len(tasks) + 1)
        pages.append(
            partial(sheets._drill_page, replace(drill, tasks=tuple(tasks)), numbers, theme)
        )
    found = [words_over_balls(page, rng.choice(["a4", "letter"])) for page in pages]
    assert [texts for texts, _ in found if texts] == []
    assert min(looked_at for _, looked_at in found) >= 2


def test_that_check_fails_when_a_label_is_put_on_a_ball(monkeypatch):
    drill = sl.generate_drill(count=1)

    def on_the_white(ax, *_, **__):
        ax.text(*drill.tasks[0].position["white"], "here", ha="center", va="center")

    monkeypatch.setattr(cells, "label", on_the_white)
    page = partial(sheets._drill_page, drill, range(1, 2), as_theme("print"))
    assert "here" in words_over_balls(page)[0]


def test_small_print_is_no_wider_on_a_screen_than_on_paper():
    def right_end(dpi):
        line = "Black on its spot. White: level with the black, 3 balls left of the centre line"
        sheet = printed([lambda page: page.write(line, 10, 10, 150, 6.4)], "A4", "png", dpi)
        inked = np.asarray(Image.open(io.BytesIO(sheet)).convert("L")).min(axis=0) < 200
        return np.flatnonzero(inked).max() / dpi * 25.4

    assert right_end(120) == pytest.approx(right_end(400), abs=0.5)
