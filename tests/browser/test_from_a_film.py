import pytest
from films import LINE_UP
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("browser")


def choose(table, content, name):
    with table.page.expect_file_chooser() as chooser:
        table.press("From a film")
    chooser.value.set_files({"name": name, "mimeType": "video/mp4", "buffer": content})


def test_a_film_is_sent_in_parts_stepped_through_and_not_kept(served, tmp_path):
    table, screen = served("lab")
    table.tab("Set up")
    choose(table, b"not a film", "<b>x</b>.mp4")
    expect(table[".sl-foot .sl-status"]).to_contain_text("<b>x</b>.mp4: this is not a film")

    padding = (4_000_000).to_bytes(4) + b"free" + bytes(4_000_000 - 8)  # a box that players skip
    choose(table, LINE_UP.read_bytes() + padding, "visit.mp4")
    expect(table[".sl-film"]).to_contain_text("Stroke 1 of 4", timeout=120_000)
    table.press("Next stroke")
    expect(table[".sl-film"]).to_contain_text("the black goes into the top right")
    expect(table[".sl-filmed path"]).to_have_count(2)
    assert screen.position == screen.film.strokes[1].before

    table.drag("blue", (0.3, 1.2))
    expect(table[".sl-filmed path"]).to_have_count(0)
    table.page.reload()
    table.press("Stroke 2 of 4")
    expect(table[".sl-filmed path"]).to_have_count(2)
    table.press("Close the film")
    expect(table[".sl-film"]).to_be_hidden()
    assert all(path.stat().st_size < 1e5 for path in tmp_path.glob("hall/**/*"))
