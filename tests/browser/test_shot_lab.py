import math
import re

import pytest
from playwright.sync_api import expect
from pytest import approx

import snookerlab as sl
from snookerlab.screens.lab_stroke import LinedUp

pytestmark = pytest.mark.xdist_group("browser")

BALLS = sl.Position({"white": (0.5, 3.0), "red1": (1.3, 2.0), "pink": "spot", "black": "spot"})


@pytest.fixture
def lab(served):
    table, screen = served("lab")
    screen.show(BALLS)
    table.shows(BALLS)
    return table, screen


def test_setting_up(lab):
    table, screen = lab
    keys = table.page.keyboard

    def white():
        table.page.wait_for_timeout(200)
        table.shows(screen.position)
        return screen.position["white"]

    table.tab("Set up")
    expect(table[".sl-shoot"]).to_be_hidden()
    for pocket in ("top right", "green pocket", "left middle"):
        expect(table[".sl-cloth"]).to_contain_text(pocket)
    table.drag("white", (0.9, 1.79))
    assert white() == (0.889, 1.7845)
    table.drag("white", (1.29, 2.01))
    assert math.dist(white(), (1.3, 2.0)) == approx(0.0525)
    table.drag("white", (-0.1, 1.2))
    keys.press("ArrowDown")
    assert white()[0] == approx(0.03125)
    table.press("Undo")
    assert white()[0] == 0.02625
    table.press("Redo")
    assert white()[0] == approx(0.03125)

    table.label("Place").fill("20 in, 900")
    keys.press("Tab")
    assert white() == (0.508, 0.9)
    table.label("Place").fill("1889, 3240")
    keys.press("Enter")
    expect(table[".sl-foot .sl-error"]).to_contain_text("to 1751.75 mm")
    assert table.in_view(".sl-foot .sl-error", ".sl-cloth")
    table.press("Add blue")
    table.click("pink")
    keys.press("Delete")
    expect(table[".sl-cloth"]).to_be_focused()
    white()
    assert list(screen.position) == ["white", "red1", "blue", "black"]

    with table.page.expect_download() as download:
        table.press("Save")
    saved = screen.position
    table.label("Start from").select_option("Line-up")
    expect(table["[data-ball]"]).to_have_count(22)
    content = {"name": "a.toml", "mimeType": "", "buffer": download.value.path().read_bytes()}
    table.label("Load a file").set_input_files(content)
    table.shows(saved)
    small = sl.Position.opening(6, table="6ft")
    table.page.context.grant_permissions(["clipboard-write"])
    table.page.evaluate("(code) => navigator.clipboard.writeText(code)", small.code)
    for _ in range(2):
        table.label("Code").press("Control+v")
        expect(table[".sl-cloth"]).to_contain_text("6ft table")
    expect(table.label("Code")).to_have_value(small.code)


def test_playing_on_goes_through_the_referee(lab):
    table, screen = lab
    table.tab("Analyse")
    table.label("Ball on").select_option("red")
    table.drag("red1", (1.6, 3.39))
    table.drag("white", (1.3, 3.2))
    for ball, then in (("red1", "colour"), ("pink", "pink")):
        table.tab("Play")
        table.click(ball)
        table["[data-pocket=top_right]"].click(force=True)
        table.label("Pace").fill("0.45")
        expect(table[".sl-guide"]).to_have_attribute("data-fair", "true")
        table.settle()
        assert ball in screen.still().potted
        final = screen.still().final["white"]
        with screen.lock:
            table[".sl-shoot"].dblclick()
        expect(table[".sl-playback"]).to_be_attached()
        table.settle()
        expect(table.label("Ball on")).to_have_value(then)
        assert screen.position["white"] == final
        table.shows(screen.position)
        table.drag("white", (0.6, 2.35))
    assert screen.position["pink"] == BALLS["pink"]
    expect(table.label("Score 1")).to_have_value("7")
    table.tab("Set up")
    table.label("Start from").select_option("6 reds")
    expect(table.label("Ball on")).to_have_value("red")


def test_the_odds_allow_for_the_cue_and_know_a_safety(lab):
    table, screen = lab
    pot_map, figure = table[".sl-map"], table[".sl-headline .sl-figure"]
    screen.set(stroke=LinedUp(sl.Shot(sl.aim(BALLS, "black").aim, 2.5, side=0.5, elevation=20)))
    expect(pot_map).to_have_attribute("data-state", "fine")
    pot_map.press("Enter")
    table.until(lambda: screen.still().potted == {"black": "top_right"})
    assert screen.lab.shot.elevation == 20
    expect(figure).to_have_text(re.compile(r"[1-9]\d%"))
    expect(table[".sl-win"]).to_contain_text("Chance of the frame")

    table.tab("Analyse")
    table.label("Ball on").select_option("red")
    expect(table[".sl-status"]).to_contain_text("The black is not on")
    screen.set(stroke=LinedUp(sl.Shot(308.9, 0.9)))
    expect(figure).to_have_text("Safety")
    expect(table.label("Then").locator("option[value=blue], option[value=red1]")).to_have_count(0)
    table.press("Suggest strokes")
    table[".sl-advice button"].first.click()
    table.until(lambda: screen.lab.shot.speed != 0.9)
    assert screen.still().first_hit == "red1"
    table.click("white")
    table.page.keyboard.press("Delete")
    table.press("Suggest strokes")
    expect(table[".sl-foot .sl-error"]).to_contain_text("Put the white")


@pytest.mark.parametrize("size", [(390, 720), (720, 390), (1366, 768)])
def test_all_that_a_stroke_needs_is_in_view_together(served, size):
    cue = (".sl-cloth", ".sl-loupe", ".sl-face", ".sl-pull", ".sl-shoot")
    table, screen = served("lab", size)
    screen.report(sl.SnookerError("A message."))
    expect(table[".sl-foot .sl-error"]).to_be_visible()
    assert table.in_view(*cue, ".sl-headline", ".sl-foot .sl-error")
    table, _ = served("game", size)
    assert table.in_view(*cue, ".sl-card", ".sl-prompt")
    assert table.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_pinch_zooms_without_aiming_and_the_loupe_aims_finely(served):
    table, screen = served("lab", (390, 720))
    aim, (x, y) = screen.lab.shot.aim, table.pixel((0.889, 2.2))
    small = math.dist(table.pixel("black"), table.pixel("pink"))
    table.touch(((x - 20, y), (x - 80, y)), ((x + 20, y), (x + 80, y)))
    assert math.dist(table.pixel("black"), table.pixel("pink")) > 3 * small
    assert table.pixel((0.889, 2.2)) == approx([x, y], abs=3)
    assert screen.lab.shot.aim == aim
    box = table[".sl-loupe"].bounding_box()
    table.touch(((box["x"] + 60, box["y"] + 30), (box["x"] + 50, box["y"] + 30)))
    table.until(lambda: screen.lab.shot.aim != aim)
    assert 0 < screen.lab.shot.aim - aim < 1
