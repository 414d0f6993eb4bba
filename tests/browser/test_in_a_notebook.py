"""What depends on JupyterLab. The rest is tried on served pages, which start sooner."""

import re

import nbformat
import pytest
from live_lab import KERNEL, TableOnScreen, jupyter_lab, printed_address
from playwright.sync_api import expect
from pytest import approx

import snookerlab as sl

pytestmark = pytest.mark.xdist_group("browser")

BALLS = "sl.Position({'white': (0.5, 3.0), 'red1': (1.3, 2.0), 'pink': 'spot', 'black': 'spot'})"


def test_the_play_command_leads_to_a_game_that_outlives_a_reload_and_a_second_run(
    browser, tmp_path
):
    phone = {"viewport": {"width": 390, "height": 720}}
    with jupyter_lab(tmp_path, "play") as (_, token), browser.new_page(**phone) as page:
        page.set_default_timeout(90_000)
        page.goto(printed_address(tmp_path, token))
        page.get_by_role("heading", name="Fancy a frame?").wait_for()
        assert page.locator(".jp-Notebook").bounding_box()["width"] > 300
        page.set_viewport_size({"width": 1366, "height": 768})

        def run_the_cell():
            page.wait_for_function(f"() => {KERNEL}?.status === 'idle'")
            page.locator(".jp-CodeCell .cm-content").first.click()
            page.keyboard.press("Control+Enter")

        expect(page.get_by_text("This is only a picture").first).to_be_visible()
        expect(page.locator(".jp-OutputArea img").first).to_be_visible()
        expect(page.get_by_text("Error displaying widget")).to_have_count(0)
        run_the_cell()
        table = TableOnScreen(page, page.locator(".sl"))
        table.line_up(270, 0.1)
        table.press("Shoot")
        expect(table["[data-score='1']"]).to_have_text("4")
        table.until(lambda: table.skip_strokes() or table.root.get_attribute("data-free") == "true")
        frame = sl.Game.load(tmp_path / "my-game.toml").frame
        page.evaluate("window.jupyterapp.commands.execute('docmanager:save').then(() => 0)")
        for again in (page.reload, run_the_cell):
            again()
            page.wait_for_timeout(500)
            expect(table["[data-score='1']"]).to_have_text(str(frame.scores[1]))
            table.shows(frame.position)
            expect(table[".sl-guide [data-path=white]"]).to_be_attached()

        # The next day, the kernel that the saved notebook's widget belonged to has gone.
        page.evaluate("window.jupyterapp.commands.execute('docmanager:save').then(() => 0)")
        page.evaluate("window.jupyterapp.serviceManager.sessions.shutdownAll()")
        assert "widget-view" in (tmp_path / "5a-play-a-frame.ipynb").read_text(encoding="utf-8")
        page.reload()
        expect(page.get_by_text("This is only a picture").first).to_be_visible()
        page.wait_for_function(f"() => {KERNEL}?.status === 'idle'")
        expect(page.get_by_text("Error displaying widget")).to_have_count(0)


def test_strokes_with_the_kernel_busy_silent_and_restarted(notebook):
    nb = notebook("table = sl.GameTable(sl.Game.start('person')); table")
    table, page = nb.table(), nb.page
    for busy in (0, 1.5):
        table.line_up(92, 0.1)
        nb.keep_busy("table", busy)
        table.pull(0.714)
        expect(table[".sl-playback"]).to_be_visible()
        table.skip_strokes()
        assert nb.python("table.game.frame.last_stroke.shot.speed") == approx(4.13, abs=0.06)
        table.shows(nb.python("dict(table.game.frame.position)"))
        table.press("Undo")
        expect(table.root).to_have_attribute("data-showing", "0")
    assert table.in_view(".sl-cloth", ".sl-shoot", ".sl-pull", ".sl-prompt", ".sl-card")

    table.line_up(270, 0.1)
    nb.keep_busy("table", 4.5)
    for name in ("Shoot", "Aim 0.5° left", "Shoot"):
        table.press(name)
    expect(table[".sl-status"]).to_contain_text("Waiting for Python")
    expect(table.root).to_have_attribute("data-showing", "1")
    assert nb.python("len(table.game.frame.replay())") == 2

    # As in Colab, where nothing that a background thread sends arrives.
    nb.python("0", "table._screen.unsubscribe(table._tell)")
    table.press("Hint")
    expect(table[".sl-status"]).to_contain_text(re.compile(r"Hint: .*[Tt]he frame .*\d%"))

    page.evaluate(f"{KERNEL}.restart().then(() => 0)")
    expect(table[".sl-status"]).to_contain_text("Python has stopped")
    expect(table.root).to_have_attribute("data-free", "false")


def test_the_lab_keeps_its_keys_its_position_and_lets_a_finger_scroll(notebook):
    title = "<img src=x onerror=alert(1)> & <b>co</b>"
    nb = notebook(f"lab = sl.ShotLab({BALLS}, title={title!r}); lab", "1", has_touch=True)
    table, page, keys = nb.table(), nb.page, nb.page.keyboard
    assert table[".sl-title"].inner_text() == title
    table.line_up(45.5, 0.5)
    table.label("Pace").focus()
    keys.press("ArrowUp")
    keys.press("ArrowUp")
    assert nb.python("[lab.shot.aim, lab.shot.speed]") == approx([45.5, 2.15], abs=0.01)
    expect(table.label("Pace")).to_be_focused()
    table.tab("Analyse")
    table.label("Player").focus()
    keys.press("ArrowDown")
    assert nb.python("lab.player.name") == "league"

    table.tab("Play")
    nb.keep_busy("lab", 1)
    table.drag("red1", (1.3, 1.2))
    assert table.drawn_at("red1") == approx([1.3, 1.2], abs=0.01)
    assert table[".sl-map"].get_attribute("data-state") == "empty"
    table.until(lambda: nb.python("lab.position['red1']") == table.drawn_at("red1"))
    nb.python("1", "lab.position = lab.position.with_balls(white=(1, 1))")
    balls = nb.python("dict(lab.position)")
    table.shows(balls)

    nb.command("docmanager:save")
    assert "image/png" in nbformat.read(nb.path, 4).cells[1].outputs[0].data
    page.reload()
    table.shows(balls)
    nb.wait_for_the_kernel()

    page.evaluate("window.jupyterapp.shell.collapseLeft()")
    page.set_viewport_size({"width": 390, "height": 720})
    expect(table.root).to_contain_class("sl-tall")
    table.root.evaluate("(root) => root.scrollIntoView({block: 'center'})")
    assert table.in_view(".sl-cloth", ".sl-shoot", ".sl-headline")
    aim, (x, y) = nb.python("lab.shot.aim"), table.pixel((0.4, 2.2))
    table.touch(((x, y), (x, y + 90)))
    assert nb.python("lab.shot.aim") == aim
    table.drag_by_touch("white", (0.5, 1.6))
    assert nb.python("lab.position['white']") == approx([0.5, 1.6], abs=0.02)

    table.click("black")
    keys.press("Shift+Enter")
    table.shows(nb.python(f"dict({BALLS})"))


@pytest.mark.slow
def test_the_drill_lab_and_the_jaw_sliders_on_a_phone(notebook):
    nb = notebook(
        "jaws = sl.JawLab(); jaws", "drills = sl.DrillLab(); drills", width=390, height=2400
    )
    page, readouts = nb.page, nb.page.locator(".widget-readout")
    expect(readouts).to_have_count(6)
    assert page.locator(".slider-container").first.bounding_box()["width"] > 130
    for width, said in (("90", "corner pockets are 90 mm"), ("45", "narrower")):
        readouts.first.fill(width)
        readouts.first.press("Enter")
        expect(page.locator(".widget-html").first).to_contain_text(said)
    assert nb.python("jaws.table.corner.width") == 0.09
    page.locator("select").first.select_option("Top left pocket")
    page.locator("select").nth(1).select_option("inches")
    expect(readouts.first).to_have_text("3.54")
    readouts.first.fill("3.2")
    readouts.first.press("Enter")
    expect(page.locator(".widget-html").first).to_contain_text("width 81.28 mm")
    page.get_by_role("button", name="Reset").click()
    expect(readouts.first).to_have_text("3.20")
    expect(page.locator(".widget-html").first).to_contain_text("The match table")

    readouts.nth(4).fill("70%")
    readouts.nth(4).press("Enter")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    assert nb.python("drills.drill.success") == 0.7
