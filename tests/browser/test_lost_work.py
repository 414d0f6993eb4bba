"""No entry is lost: to a new match, another table, a full disk or a damaged file."""

import errno
import os
import subprocess
import sys

import pytest
from fuzz_messages import SCREENSHOT
from live_server import hall_in_a_thread, screen_at, serve_command
from playwright.sync_api import expect

import snookerlab as sl
from snookerlab.web.hall import Hall

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

PHONE = (390, 720)
MISS = sl.Shot(270, 0.1)


def kept(hall, folder, kind):
    return [kind.load(path) for path in sorted((hall.shelf.folder / folder).glob("*.toml"))]


def new_match(board, home, away):
    board.menu("New match")
    board.label("Home name").fill(home)
    board.label("Away name").fill(away)
    board.press("Start")
    expect(board[".sl-card .sl-name"]).to_have_text([home, away])


def enter(board, *names):
    for name in names:
        board.press(name)
    board.settle()


@pytest.fixture
def full_disk(monkeypatch):
    """Call it with True to fill the disk, and with False to clear it."""
    real = os.fsync

    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda full: monkeypatch.setattr(os, "fsync", no_space if full else real)


def test_a_new_match_or_game_leaves_the_last_and_undo_works_after_a_restart(tmp_path, visit):
    with hall_in_a_thread(tmp_path) as hall:
        board = visit(f"{hall.address}score?token={hall.token}", PHONE)
        enter(board, "Pot red", "Pot black")
        board.menu("Concede")
        board.press("Away concedes")
        board.settle()
        new_match(board, "A", "B")
        enter(board, "Pot red")
        table = visit(f"{hall.address}game?token={hall.token}")
        screen_at(hall, table.page).take_up(ours := sl.Game.start("person").play(MISS))
        table.menu("New game")
        table.press("Start")
        table.until(lambda: len(kept(hall, "games", sl.Game)) == 2)
        assert ours in kept(hall, "games", sl.Game)
    with hall_in_a_thread(tmp_path) as hall:
        home = visit(f"{hall.address}?token={hall.token}", PHONE)
        expect(home[".sl-row"]).to_have_count(4)
        home.root.get_by_text("Home 8–0 Away, won by Home").click()
        expect(home[".sl-frames:visible"]).to_contain_text("Breaks: Home 8")
        enter(home, "Undo")
        assert {(m.frame.scores, m.over) for m in kept(hall, "matches", sl.Match)} == {
            ((8, 0), False),
            ((1, 0), False),
        }


def test_a_notebooks_boards_are_kept_and_an_older_tab_overwrites_nothing(notebook, server):
    folder = server[0]
    cell = "sl.Scoreboard(keep='night.toml')"
    nb = notebook(cell, cell, "sl.Scoreboard()", height=2600)
    newer, older, unnamed = (nb.table(n) for n in range(3))
    for board in (newer, older, unnamed):
        expect(board[".sl-chance"]).to_contain_text("50%")
    nb.page.wait_for_timeout(1000)
    enter(newer, "Pot red", "Pot black")
    enter(older, "Pot red")
    expect(older["[data-score='0']"]).to_have_text("8")
    expect(older[".sl-error:visible"]).to_contain_text("not entered")
    assert sl.Match.load(folder / "night.toml").frame.scores == (8, 0)

    new_match(newer, "A", "B")
    expect(newer[".sl-status"]).to_contain_text("The last match is kept")
    assert sl.Match.load(folder / "night.toml").frame.sides == ("A", "B")
    newer.menu("Kept matches")
    newer.root.get_by_role("button", name="Home 8–0 Away").click()
    expect(newer["[data-score='0']"]).to_have_text("8")

    assert not (folder / "matches").exists()
    enter(unnamed, "Pot red")
    assert [sl.Match.load(path).frame.scores for path in folder.glob("matches/*")] == [(1, 0)]


def test_two_phones_have_a_board_and_a_lab_each(served, hall, visit):
    (one, _), (two, _) = served("score", PHONE), served("score", PHONE)
    new_match(one, "A", "B")
    same_board = visit(f"{one.page.url}?token={hall.token}", PHONE)
    new_match(two, "C", "D")
    new_match(same_board, "E", "F")
    enter(one, "Pot red")
    scores = {m.frame.sides: m.frame.scores for m in kept(hall, "matches", sl.Match)}
    assert scores == {("A", "B"): (1, 0), ("C", "D"): (0, 0), ("E", "F"): (0, 0)}

    (mine, _), (yours, theirs) = served("lab"), served("lab")
    before = theirs.position
    mine.drag("white", (0.4, 1.2))
    mine.settle()
    yours.shows(before)
    assert theirs.position == before != screen_at(hall, mine.page).position


def test_a_second_server_is_refused_the_folder_whatever_its_port(tmp_path, visit):
    with serve_command(tmp_path) as (_, address):
        command = [
            sys.executable,
            "-m",
            "snookerlab",
            "serve",
            tmp_path,
            "--port=0",
            "--no-browser",
        ]
        second = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert (second.returncode, "already using" in second.stderr) == (1, True)
        assert "--port" not in second.stderr
        expect(visit(address)[".sl-kept"]).to_contain_text("Nothing is kept yet")


def test_a_full_disk_loses_nothing_and_play_goes_on_when_it_is_cleared(
    served, hall, visit, full_disk
):
    board, screen = served("score", PHONE)
    enter(board, "Pot red")
    table, game = served("game")
    with game.lock:  # so that the computer is still thinking when the disk fills
        game.take_up(sl.Game.start("easy").play(MISS))
        full_disk(True)
    enter(board, "Undo")
    expect(board[".sl-error:visible"]).to_contain_text("No space left")
    assert kept(hall, "matches", sl.Match) == [screen.match]
    assert screen.match.frame.scores == (1, 0)
    for address, score in ((board.page.url, "1"), (f"{hall.address}score", "0")):
        expect(visit(f"{address}?token={hall.token}")["[data-score='0']"]).to_have_text(score)

    expect(table[".sl-error:visible"]).to_contain_text("No space left")
    full_disk(False)
    table.until(lambda: table.skip_strokes() or table.root.get_attribute("data-free") == "true")
    expect(table[".sl-error:visible"]).to_have_count(0)
    assert kept(hall, "games", sl.Game) == [game.game]


def test_the_lab_undoes_redoes_and_saves_a_stroke_that_was_played(served, hall):
    lab, screen = served("lab")
    lab.tab("Set up")
    lab.label("Start from").select_option("Line-up")
    lab.settle()
    lab.tab("Play")
    before, shot = screen.position, lab.shot
    lab.press("Shoot")
    lab.settle()
    after = screen.position
    assert after["white"] == sl.simulate(before, shot).final["white"]
    lab.tab("Set up")
    with lab.page.expect_download() as download:
        lab.press("Save")
    assert sl.Position.load(download.value.path()) == after
    lab.press("Undo")
    lab.shows(before)
    assert lab.shot == shot
    lab.press("Redo")
    lab.shows(after)

    lab.label("Start from").select_option("6 reds")
    lab.settle()
    assert after in kept(hall, "positions", sl.Position)
    assert screen_at(hall, lab.page) is screen


def test_the_labs_score_player_and_ball_on_outlive_corners_a_restart_a_file_and_a_code(
    tmp_path, visit
):
    settings = {
        "Score 1": "30",
        "Score 2": "64",
        "At the table": "1",
        "Ball on": "colour",
        "Player": "pro",
    }

    def has_them(lab, *but):
        for name, value in settings.items():
            if name not in but:
                expect(lab.label(name)).to_have_value(value)

    with hall_in_a_thread(tmp_path) as hall:
        lab = visit(f"{hall.address}lab?token={hall.token}")
        lab.label("From a picture").set_input_files(SCREENSHOT)
        expect(lab[".sl-plan image"]).to_be_visible()
        lab.tab("Analyse")
        for name, value in settings.items():
            (lab.label(name).fill if "Score" in name else lab.label(name).select_option)(value)
        lab.tab("Set up")
        lab.press("Corners")
        lab.press("Read the balls")
        expect(lab[".sl-photo"]).to_be_hidden()
        has_them(lab)
        code, address = lab.label("Code").input_value(), lab.page.url.removeprefix(hall.address)
        with lab.page.expect_download() as download:
            lab.press("Save")
    with hall_in_a_thread(tmp_path) as hall:
        has_them(visit(f"{hall.address}{address}?token={hall.token}"))
        loaded, pasted = (visit(f"{hall.address}lab?token={hall.token}") for _ in range(2))
        loaded.label("Load a file").set_input_files(download.value.path())
        has_them(loaded)
        pasted.tab("Set up")
        pasted.label("Code").fill(code)
        pasted.page.keyboard.press("Enter")
        has_them(pasted, "Player")
    assert sl.Position.from_code(code) == sl.Position.load(download.value.path())


def test_a_file_that_is_cut_short_says_so_and_can_be_recovered(hall, visit):
    game = sl.Game.start("person")
    for _ in range(4):
        game = game.play(sl.Shot(90, 0.05))
    game.save(path := hall.shelf.folder / "cut.toml")
    text = path.read_text()
    path.write_text(cut := text[: text.rindex("[[match.frames.entries]]")])
    (hall.shelf.folder / "served-score.toml").write_bytes(bytes(400))
    with pytest.raises(sl.SnookerError, match="cut short"):
        sl.Game.load(path)

    home = visit(f"{hall.address}?token={hall.token}")
    home.page.goto(f"{hall.address}game/cut")
    expect(home.page.locator("body")).to_contain_text("cut short")
    home.page.get_by_role("link", name="Home page").click()
    home[".sl-row"].filter(has_text="served-score").get_by_role("button", name="Recover").click()
    expect(home[".sl-status"]).to_contain_text("None of it can be read")
    home[".sl-row"].filter(has_text="cut short").get_by_role("button", name="Recover").click()
    expect(home.root).to_have_attribute("data-showing", "2")
    assert path.read_text() == cut


@pytest.mark.parametrize("damage", [b"null", bytes(50), b'["a", "b"]', b""])
def test_damaged_keys_open_nothing_and_are_made_again(tmp_path, visit, damage):
    first = Hall(tmp_path, "")
    name = first.do_invite({})["name"]
    for path in (tmp_path / ".keys").iterdir():
        path.write_bytes(damage)
    with hall_in_a_thread(tmp_path) as hall:
        assert len(hall.token) > 20
        assert hall.token.isprintable()
        assert not any(hall.links.opened_by(key) for key in ("a", "null", ""))
        home = visit(f"{hall.address}?token={hall.token}")
        expect(home[".sl-error:visible"].last).to_contain_text(f"The links to {name} were damaged")
        home.press("Links")
        seat = visit(home.label("Link for Home").input_value(), PHONE)
        expect(seat.root).to_have_attribute("data-free", "true")
