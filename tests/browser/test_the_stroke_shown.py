"""The stroke that is played is the one that is shown."""

import math
from dataclasses import replace

import pytest
from fuzz_messages import SCREENSHOT
from playwright.sync_api import expect
from pytest import approx

import snookerlab as sl

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

PHONE = (390, 720)
SPOTS = sl.Position(sl.Table.preset().spots)


def game_at(frame):
    return replace(sl.Game.start("person"), match=sl.Match(1, (frame,)))


def test_a_suggested_break_off_is_played_as_it_was_suggested(served):
    lab, screen = served("lab")
    lab.tab("Set up")
    lab.label("Start from").select_option("15 reds")
    lab.tab("Analyse")
    lab.press("Suggest strokes")
    expect(lab[".sl-advice button"].first).to_be_visible()
    offered, rack = screen.state["advice"]["strokes"][0], screen.position
    assert tuple(offered["white"]) != rack["white"]
    with screen.lock:
        lab[".sl-advice button"].first.click()
        lab.press("Play this stroke")
    lab.settle()
    meant = sl.simulate(rack.with_balls(white=offered["white"]), sl.Shot(**offered["shot"]))
    assert meant.first_hit.startswith("red")
    assert screen.position["white"] == meant.final["white"]
    assert "Foul" not in screen.state["call"]


def test_touching_the_cue_just_after_a_stroke_does_not_bring_back_the_old_line(served):
    lab, screen = served("lab")
    with screen.lock:
        lab.press("Shoot")
        lab.press("Aim 0.5° left")
        lab.label("Pace").fill("0.5")
    lab.settle()
    assert lab.shot == screen.lab.shot
    assert screen.still().first_hit == "red1"


@pytest.mark.parametrize("page", ["game", "lab"])
def test_a_typed_aim_counts_without_enter_and_gives_way_to_a_later_tap(served, page):
    table, screen = served(page)
    if page == "game":
        screen.take_up(sl.Game.start("person"))
    white = table.drawn_at("white")
    table.label("Aim").fill("123")
    table.click((white[0], white[1] - 0.4))
    table.settle()
    assert table.shot.aim == approx(270, abs=1.5)
    expect(table.label("Aim")).to_have_value(f"{table.shot.aim:.2f}")
    table.label("Aim").fill("200")
    table.pull(0.2)
    table.settle()
    if page == "game":
        assert screen.game.frame.last_stroke.shot.aim == 200
    else:
        table.press("Back")
        table.settle()
        assert screen.lab.shot.aim == 200


def test_a_late_hint_waits_to_be_asked_for(served):
    table, screen = served("game")
    with screen.lock:
        table.press("Hint")
        table.line_up(45, 0.3)
    expect(table[".sl-status"]).to_contain_text("wins the frame")
    assert table.shot.aim == 45
    table.press("Use hint")
    assert table.shot == sl.Shot(**screen.state["hint"]["stroke"]["shot"])


def test_aiming_at_another_colour_drops_the_one_that_was_tapped(served):
    table, screen = served("game")
    position = SPOTS.with_balls(white=(0.4, 2.2), red1=(1.6, 3.3))
    screen.take_up(game_at(sl.Frame.start("wpbsa", position=position, on="colour")))
    table.shows(position)
    table.click("black")
    expect(table.label("Nominate")).to_have_value("black")
    table.click((0.2, 3.4))  # at a cushion, as an escape would be
    expect(table.label("Nominate")).to_have_value("black")
    table.drag((0.3, 1.5), (0.6445, 1.992))
    expect(table.label("Nominate")).to_have_value("")
    table.label("Pace").fill("0.3")
    table.press("Shoot")
    table.until(lambda: screen.game.frame.ruling)
    assert (screen.game.frame.last_stroke.first_hit, screen.game.frame.ruling.foul) == (
        "blue",
        False,
    )


@pytest.mark.parametrize("page", ["game", "lab"])
def test_by_touch_a_ball_over_a_pocket_can_be_aimed_at_it(served, page):
    position = SPOTS.with_balls(white=(1.2, 2.9), red1=(1.735, 3.525))
    table, screen = served(page, PHONE)
    if page == "game":
        screen.take_up(game_at(sl.Frame.start("wpbsa", position=position)))
    else:
        screen.show(position)
        screen.do_aim(screen.state["layout"], {"aim": 0})
    table.shows(position)
    assert table["[data-ball=red1] .sl-disc"].bounding_box()["width"] >= 11
    for place in ("red1", (1.79, 3.58)):
        table.page.touchscreen.tap(*table.pixel(place))
    table.settle()
    if page == "lab":
        assert screen.lab.stroke[1:3] == (("red1", "top_right"), True)
    else:
        table.press("Shoot")
        table.until(lambda: screen.game.frame.ruling)
        assert "top_right" in screen.game.frame.last_stroke.potted.values()
        assert 'pocket = "top_right"' in screen.keeping.file.path.read_text()


def test_after_a_click_the_arrow_keys_move_a_white_in_hand(served):
    table, _ = served("game")
    x, y = table.drawn_at("white")
    table.click("white")
    table.page.keyboard.press("ArrowLeft")
    assert table.drawn_at("white") == approx([x, y - 0.01])


def test_the_corner_dialog_magnifies_each_corner(served):
    lab, _ = served("lab", PHONE)
    lab.label("From a picture").set_input_files(SCREENSHOT)
    lab.press("Corners")
    whole = lab[".sl-photo image"].bounding_box()["width"]
    view = lab[".sl-photo"].bounding_box()
    for corner, name in enumerate(["Zoom in", *["Next corner"] * 3]):
        lab.press(name)
        ring = lab[".sl-corner"].nth(corner).bounding_box()
        assert lab[".sl-photo image"].bounding_box()["width"] > 4 * whole
        middles = [
            (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in (ring, view)
        ]
        assert math.dist(*middles) < 3


def test_blacks_off_the_spot_are_respotted(served):
    lab, screen = served("lab")
    lab.tab("Set up")
    lab.label("Start from").select_option("Blacks off the spot")
    lab.tab("Play")
    lab.settle()
    for run in (1, 2):
        lab.press("Shoot")
        lab.press("Play on")
        expect(lab[".sl-call"]).to_contain_text(f"{run} in a row")
        assert screen.position["black"] == SPOTS["black"]
        lab.drag("white", (0.5, 3.0))
        lab.settle()


def test_a_new_pot_gets_its_own_pace_and_one_that_will_not_go_gets_no_chance(served):
    lab, screen = served("lab")
    screen.show(position := SPOTS.with_balls(white=(0.6, 1.2), red1=(0.2, 0.4)))
    lab.shows(position)
    lab.label("Pace").fill("0.2")
    lab.click("blue")
    lab["[data-pocket=top_right]"].click(force=True)
    lab.settle()
    assert screen.still().potted == {"blue": "top_right"}
    lab.label("Pace").fill("0.3")
    expect(lab[".sl-headline"]).to_contain_text("will not go")
    expect(lab[".sl-headline .sl-figure"]).to_have_text("No pot")


def test_the_word_for_the_pace_follows_the_table(served):
    lab, screen = served("lab")
    lab.label("Pace").fill("0.465")
    expect(lab.label("Pace")).to_have_attribute("aria-valuetext", "firm, 1.81 m/s")
    screen.do_paste(sl.Position(screen.position, "club").code)
    lab.settle()
    lab.label("Pace").fill("0.47")
    expect(lab.label("Pace")).to_have_attribute("aria-valuetext", "medium, 1.85 m/s")
