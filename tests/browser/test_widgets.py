import math
import re

import nbformat
import pytest
from live_lab import KERNEL
from playwright.sync_api import expect
from pytest import approx

import snookerlab as sl

pytestmark = pytest.mark.xdist_group("browser")

BALLS = "sl.Position({'white': (0.5, 3.0), 'red1': (1.3, 2.0), 'pink': 'spot', 'black': 'spot'})"
A_PIXEL = 0.006  # m


def test_the_editor(notebook, tmp_path):
    nb = notebook(
        f"one = sl.TableEditor({BALLS}, title='<img src=x onerror=alert(1)> & <b>co</b>'); one",
        f"other = sl.TableEditor({BALLS}); other",
    )
    table, other, page = nb.table(0), nb.table(1), nb.page

    def ball(name):
        return nb.python(f"one.position.get({name!r})")

    assert table[".sl-title"].inner_text() == "<img src=x onerror=alert(1)> & <b>co</b>"
    table.drag("white", (0.4, 1.5))
    assert ball("white") == approx([0.4, 1.5], abs=A_PIXEL)
    assert other.drawn_at("white") == nb.python("other.position['white']") == [0.5, 3.0]

    table.drag("white", (0.9, 1.79))
    assert ball("white") == [0.889, 1.7845]
    table.drag("white", (1.29, 2.01))
    assert math.dist(ball("white"), (1.3, 2.0)) == approx(0.0525)
    table.drag("white", (-0.1, 1.2))
    assert ball("white")[0] == 0.02625
    page.keyboard.press("ArrowDown")
    assert ball("white")[0] == approx(0.03125)
    table.press("Undo")
    assert ball("white")[0] == 0.02625

    table.label("Place").fill("20 in, 900")
    page.keyboard.press("Enter")
    assert ball("white") == [0.508, 0.9]
    table.label("Place").fill("889, 3240")
    page.keyboard.press("Enter")
    expect(table[".sl-error"]).to_contain_text("overlap")
    table.press("Add blue")
    table.click("pink")
    page.keyboard.press("Delete")
    assert nb.python("list(one.position)") == ["white", "red1", "blue", "black"]

    for name, file in (("Save", "saved.toml"), ("Picture", "saved.png")):
        with page.expect_download() as download:
            table.press(name)
        download.value.save_as(tmp_path / file)
    assert (tmp_path / "saved.png").read_bytes().startswith(b"\x89PNG")
    saved = sl.Position.load(tmp_path / "saved.toml")
    table.label("Start from").select_option("Line-up")
    expect(table["[data-ball]"]).to_have_count(22)
    table["input[type=file]"].set_input_files(tmp_path / "saved.toml")
    expect(table.label("Code")).to_have_value(saved.code)
    table.label("Code").fill(sl.Position.opening(6, table="6ft").code)
    page.keyboard.press("Enter")
    expect(table[".sl-cloth"]).to_contain_text("6ft table")
    nb.python("1", before="other.position = other.position.with_balls(white=(1, 1))")
    assert other.drawn_at("white") == [1, 1]

    nb.command("docmanager:save")
    output = nbformat.read(nb.path, 4).cells[1].outputs[0]
    assert "image/png" in output.data
    page.reload()
    expect(nb.table(0)["[data-ball]"]).to_have_count(13)
    nb.wait_for_the_kernel()
    nb.table(1).drag("white", (0.4, 1.5))
    assert nb.python("other.position['white']") == approx([0.4, 1.5], abs=A_PIXEL)


def test_the_shot_lab(notebook):
    nb = notebook(f"lab = sl.ShotLab({BALLS}); lab")
    table, page = nb.table(), nb.page
    guide, pot_map, heat = table[".sl-guide"], table[".sl-map"], table[".sl-heat"]

    table.label("Ball on").select_option("red")
    table.drag((0.7, 2.2), (0.8, 2.75))
    assert nb.python("lab.shot.aim") == approx(math.degrees(math.atan2(-0.25, 0.3)) + 360, abs=1)
    expect(guide.locator("[data-path=pink]")).to_be_attached()
    expect(guide.locator("[data-path=white]")).to_have_attribute("stroke", "#ff4d4d")
    expect(table[".sl-words"]).to_contain_text("The pink is not on")
    before = nb.python("lab.shot.aim")
    table.press("Aim 0.02° left")
    assert nb.python("lab.shot.aim") == approx(before + 0.02)

    table.label("Ball on").select_option("colour")
    table.click("black")
    table.click((1.82, 3.61))
    table.label("Spin").click(position={"x": 62, "y": 62})
    assert nb.python("[lab.shot.side, lab.shot.top]") == approx([0.5, -0.5], abs=0.06)
    table.label("Pace").fill("0.55")
    assert nb.python("lab.result.potted") == {"black": "top_right"}
    expect(guide).to_have_attribute("data-fair", "true")
    expect(table[".sl-figure"]).to_have_text(re.compile(r"[3-7]\d%"))
    expect(pot_map).to_have_attribute("data-state", "fine")
    pot_map.click(position={"x": 150, "y": 1})
    assert nb.python("lab.shot.speed") == approx(6, abs=0.2)
    pot_map.press("Enter")
    assert nb.python("lab.result.potted") == {"black": "top_right"}

    table.press("Shoot")
    expect(table["[data-ball=black]"]).to_have_count(0)
    table.label("Time").fill("0")
    assert table.drawn_at("black") == [0.889, 3.245]
    table.press("Back")
    box = table[".sl-pull"].bounding_box()
    page.mouse.move(box["x"] + box["width"] - 5, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.6 * box["width"], box["y"] + 10, steps=4)
    page.mouse.up()
    expect(table[".sl-playback"]).to_be_visible()
    final = nb.python("lab.result.final['white']")
    table.press("Play on from here")
    assert nb.python("lab.position['white']") == final
    table.press("Undo")

    table.press("Suggest strokes")
    table[".sl-advice button"].first.click()
    assert len(nb.python("lab.result.potted")) == 1
    table.label("Heatmap").select_option("pot")
    expect(heat).to_have_attribute("data-state", "fine")
    expect(pot_map).to_have_attribute("data-state", "fine")

    # With the kernel busy, the ball still follows, and what no longer holds goes at once.
    page.evaluate(f"{KERNEL}.requestExecute({{code: 'import time; time.sleep(600)'}}), 0")
    stamp = guide.get_attribute("data-stamp")
    table.drag("red1", (1.3, 1.2), release=False)
    assert table.drawn_at("red1") == approx([1.3, 1.2], abs=A_PIXEL)
    assert [part.get_attribute("data-state") for part in (heat, pot_map)] == ["empty", "empty"]
    assert (table[".sl-advice button"].count(), guide.get_attribute("data-stamp")) == (0, stamp)


def test_touch_on_a_phone(notebook):
    nb = notebook(f"lab = sl.ShotLab({BALLS}); lab", width=390, has_touch=True)
    table = nb.table()
    nb.page.wait_for_function("document.querySelector('.sl-cloth').clientHeight > 400")
    table.drag_by_touch("white", (0.5, 1.2))
    assert nb.python("lab.position['white']") == approx([0.5, 1.2], abs=0.015)
    assert table.root.evaluate("root => root.scrollWidth <= root.clientWidth")


def test_the_jaw_sliders(notebook):
    nb = notebook("jaws = sl.JawLab(); jaws")
    readout, picture = nb.page.locator(".widget-readout").first, nb.page.locator("img.widget-image")
    before = picture.get_attribute("src")
    for width, said in (("90", "corner pockets are 90 mm"), ("60", "cannot be joined|narrower")):
        readout.fill(width)
        readout.press("Enter")
        expect(nb.page.locator(".widget-html")).to_contain_text(re.compile(said))
        if width == "90":
            expect(picture).not_to_have_attribute("src", before)
            nb.page.locator(".widget-readout").nth(1).fill("150")
            nb.page.keyboard.press("Enter")
    assert nb.python("jaws.table.corner.width") == 0.09
