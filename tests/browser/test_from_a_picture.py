import base64
import os

import numpy as np
import pytest
from photos import FRAME, photo
from PIL import Image
from playwright.sync_api import expect

from snookerlab.common.bundled import bundled
from snookerlab.common.geometry import distance

pytestmark = pytest.mark.xdist_group("browser")

SCREENSHOT = bundled("data") / "pictures/frame.jpg"


def choose(table, content, name="photo.jpg"):
    with table.page.expect_file_chooser() as chooser:
        table.press("From a picture")
    chooser.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": content})


def paste(page, content):
    """Through the real clipboard, which holds only PNG."""
    page.context.grant_permissions(["clipboard-write"])
    page.evaluate(
        """text => {
            const bytes = Uint8Array.from(atob(text), c => c.charCodeAt(0));
            const png = new Blob([bytes], {type: "image/png"});
            return navigator.clipboard.write([new ClipboardItem({"image/png": png})]);
        }""",
        base64.b64encode(content).decode(),
    )
    page.keyboard.press("Control+V")


def test_a_picture_is_read_shown_straight_corrected_and_not_kept(served, tmp_path):
    table, screen = served("lab")
    table.tab("Set up")
    choose(table, b"not a picture", "<b>x</b>.jpg")
    expect(table[".sl-foot .sl-status"]).to_contain_text("<b>x</b>.jpg: this is not a JPEG")
    paste(table.page, photo(FRAME, "side").saved("PNG"))
    expect(table[".sl-plan image"]).to_be_visible()
    assert distance(screen.position["white"], FRAME["white"]) < 0.02

    table.drag("blue", (0.3, 1.2))
    table.until(lambda: screen.position["blue"][0] < 0.4)
    table.page.screenshot(path=(shot := tmp_path / "screen.png"))
    red, green, blue = Image.open(shot).convert("RGB").getpixel(table.pixel(FRAME["blue"]))
    assert blue > green > red  # the real blue shows where the drawn one was

    table.press("Swap ends")
    table.until(lambda: screen.position["black"][1] < 0.5)
    table.tab("Play")
    expect(table[".sl-plan image"]).to_be_hidden()
    table.page.reload()
    expect(table[".sl-plan image"]).to_be_visible()
    kept = [path for path in tmp_path.glob("hall/**/*") if path.is_file()]
    assert kept
    for path in kept:  # text, with no run long enough to be an encoded picture
        assert max(map(len, path.read_text("utf-8").split())) < 1000
    table.label("Start from").select_option("6 reds")
    expect(table[".sl-plan image"]).to_have_count(0)


def test_on_a_phone_the_corners_of_a_table_that_is_not_found_are_marked_by_finger(served):
    whole = photo(FRAME, "overhead")
    cut = whole.image.crop((0, 0, 1280, int(whole.corners[:, 1].max()) - 12))
    table, screen = served("lab", (390, 720))
    table.tab("Set up")
    expect(table.root.get_by_role("button", name="Take a photo")).to_be_visible()
    choose(table, whole._replace(image=cut).saved())
    expect(table[".sl-dialog .sl-error"]).to_contain_text("mark the corners")
    box = table[".sl-photo image"].bounding_box()
    targets = (box["x"], box["y"]) + whole.corners * box["width"] / 1280
    for handle in table[".sl-corner"].all():
        ring = handle.bounding_box()
        start = np.array([ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2])
        table.touch([start, targets[distance(targets, start).argmin()]])
    table.press("Read the balls")
    expect(table[".sl-plan image"]).to_be_visible()
    assert len(screen.position) == len(FRAME)
    assert distance(screen.position["white"], FRAME["white"]) < 0.03


def test_in_a_notebook_a_large_picture_is_made_small_enough_to_send(notebook):
    book = notebook(f"editor = sl.TableEditor(sl.read_picture({str(SCREENSHOT)!r})); editor")
    table = book.table()
    expect(table[".sl-plan image"]).to_be_visible()
    table.press("Put it away")
    expect(table[".sl-plan image"]).to_have_count(0)
    choose(table, photo(FRAME.mirrored(), "top").saved() + os.urandom(12_000_000))
    expect(table[".sl-plan image"]).to_be_visible()
    assert book.python("round(editor.position['white'][0], 1)") == 0.6
    table.click((0.3, 0.4))
    paste(table.page, photo(FRAME, "top").saved("PNG"))
    table.until(lambda: book.python("round(editor.position['white'][0], 1)") == 1.2)
    assert book.python("len(str(editor._screen.since(0)))") < 30_000  # all that a notebook saves
