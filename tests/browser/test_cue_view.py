"""Aiming down the cue, in the shot lab and the game; and a quiz in a notebook."""

import numpy as np
import pytest
from eye import ball_as_seen
from playwright.sync_api import expect
from pytest import approx

import snookerlab as sl

OUTLINE = """(shape) => {
    const [box, { a }] = [shape.getBBox(), shape.getScreenCTM()];
    return [[box.x, -box.y - box.height, box.x + box.width, -box.y], a];
}"""


def check_what_is_seen(table, position, ball):
    box, pixels_a_metre = table[f"[data-seen={ball}]"].evaluate(OUTLINE)
    wanted = ball_as_seen(
        position["white"], table.shot.aim, position[ball], position.table.ball_radius
    )
    off = box - np.r_[wanted.min(axis=0), wanted.max(axis=0)]
    assert off * pixels_a_metre == approx(np.zeros(4), abs=1)


@pytest.mark.parametrize(("name", "size"), [("lab", (1366, 768)), ("game", (390, 720))])
def test_a_stroke_is_aimed_and_played_down_the_cue(served, name, size):
    table, screen = served(name, size)
    if name == "game":
        screen.take_up(sl.Game.start("person"))
    position = screen.position if name == "lab" else screen.game.frame.position
    table.shows(position)
    table.press("Cue view")
    check_what_is_seen(table, position, "black")
    before, box = table.shot.aim, table[".sl-cue-view"].bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    table.page.mouse.move(x, y)
    table.page.mouse.down()
    table.page.mouse.move(x + box["width"] / 8, y, steps=3)
    table.page.mouse.up()
    table.page.keyboard.press("ArrowRight")
    table.settle()
    assert table.shot.aim == approx(before + 1 - 0.05, abs=0.04)
    table.press("Closer")
    check_what_is_seen(table, position, "black")

    aim = table.shot.aim
    table.press("Shoot")
    expect(table[".sl-cue-view"]).to_be_hidden()  # the balls are watched from above
    if name == "game":
        table.settle()
        assert screen.game.frame.last_stroke.shot.aim == approx(aim, abs=1e-4)
        table.skip_strokes()
    else:
        table.press("Play on")
    expect(table[".sl-cue-view"]).to_be_visible()
    table.press("From above")
    expect(table[".sl-cue-view"]).to_be_hidden()


@pytest.mark.slow
def test_a_quiz_is_answered_in_a_notebook_and_started_again(notebook):
    opened = notebook('lab = sl.QuizLab(sl.quiz("angles", count=2))\nlab')
    page, right = opened.page, sl.quiz("angles", count=2).answers
    wrong = "A" if right[1] != "A" else "E"

    def press(start):
        page.locator("button.jupyter-button:visible").filter(has_text=start).first.click()

    press(f"{right[0]}. ")
    expect(page.locator("[role=status]", has_text="That pots it")).to_be_visible()
    press("Next question")
    expect(page.get_by_text("2 of 2.")).to_be_visible()
    press(f"{wrong}. ")
    expect(page.locator("[role=status]", has_text="1 of 2 right")).to_contain_text("misses by")
    assert opened.python("lab.given") == right[0] + wrong
    press("Start again")
    expect(page.get_by_text("1 of 2.")).to_be_visible()
