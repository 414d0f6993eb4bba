"""Two phones play a frame by link, against `snookerlab serve` as users start it."""

import io
import re
from urllib.parse import urlsplit

import pytest
import zxingcpp
from live_server import serve_command
from PIL import Image
from playwright.sync_api import expect

import snookerlab as sl

pytestmark = pytest.mark.xdist_group("browser")

PHONE = (390, 720)
SOCKETS = """
    const Real = WebSocket;
    window.WebSocket = function (address) { return (window.socket = new Real(address)); };
"""


def play_by_touch(table, shot):
    """Tap near the line, finish the aim on the loupe's buttons, and pull the cue."""
    expect(table.root).to_have_attribute("data-free", "true")
    table.page.touchscreen.tap(*table.pixel(shot["at"]))
    for name in shot["nudges"]:
        table.press(name)
    box = table[".sl-pull"].bounding_box()
    x, y = box["x"] + 40, box["y"] + 8
    table.touch(((x, y), (x, y + shot["pull"])))


def stroke_for(frame):
    """Hard at the ball on, and never twice the same: sooner or later everything drops."""
    count = len(frame.replay())
    nudges = [f"Aim 0.5° {'left' if count % 2 else 'right'}"] * (count % 3)
    return {"at": frame.balls_on[0], "nudges": nudges, "pull": 120 + 13 * (count % 7)}


def frame_by_link(visit, folder, strokes):
    with serve_command(folder) as (first, address):
        home = visit(address)
        home.root.get_by_role("button", name="Play with a friend").click()
        form = home.root.get_by_role("dialog")
        form.get_by_label("Your name").fill("<b>Home</b>")
        form.get_by_label("Rules").select_option("sinuca")
        form.get_by_label("Table").select_option("6ft")
        home.press("Make the links")
        picture = Image.open(io.BytesIO(home[".sl-seat img"].nth(1).screenshot()))
        (code,) = zxingcpp.read_barcodes(picture)
        assert code.text == home.label("Link for Away").input_value()
        phones = [
            visit(link, PHONE)
            for link in (home.label("Link for <b>Home</b>").input_value(), code.text)
        ]
        (path,) = folder.glob("games/*.toml")

        def agree():
            frame = sl.Game.load(path).frame
            for phone in phones:
                entries = str(len(frame.replay()) - 1)
                phone.until(
                    lambda p=phone, n=entries: (
                        p.skip_strokes() or p.root.get_attribute("data-showing") == n
                    )
                )
                phone.shows(frame.position)
                expect(phone["[data-score]"]).to_have_text([str(score) for score in frame.scores])
            return frame

        def play(count, meanwhile=lambda: None):
            for _ in range(count):
                if (frame := agree()).over:
                    return
                expect(phones[1 - frame.striker].root).to_have_attribute("data-free", "false")
                meanwhile()
                play_by_touch(phones[frame.striker], stroke_for(frame))
                phones[0].until(lambda before=frame: sl.Game.load(path).frame != before)

        play(2)
        for phone in phones:
            phone.page.add_init_script(SOCKETS)
            phone.page.reload()
        play(1)
        waiting = phones[1 - agree().striker]
        waiting.page.context.set_offline(True)
        play(1, meanwhile=lambda: waiting.page.evaluate("socket.close()"))
        expect(waiting[".sl-status"]).to_contain_text("connection is lost")
        waiting.page.context.set_offline(False)
        expect(waiting[".sl-playback"]).to_be_visible()
        agree()
        first.kill()
        expect(phones[0][".sl-status"]).to_contain_text("connection is lost")

    with serve_command(folder, urlsplit(address).port):
        play(strokes)
        if not (frame := agree()).over and strokes < 10:
            phones[frame.striker].menu("Concede")
            phones[frame.striker].press("Yes, concede")
        for phone in phones:
            expect(phone[".sl-status"]).to_contain_text(re.compile("beats"))
        agree()
    return sl.Game.load(path)


def test_a_game_comes_through_a_reload_a_dropped_connection_and_a_killed_server(visit, tmp_path):
    game = frame_by_link(visit, tmp_path, strokes=2)
    assert game.match.over
    assert len(sl.review(game).costliest(9)) == 6


@pytest.mark.slow
def test_a_whole_frame_is_played_out_by_touch(visit, tmp_path):
    assert frame_by_link(visit, tmp_path, strokes=1000).frame.last_stroke
