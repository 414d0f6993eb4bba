from dataclasses import replace

import pytest
from live_server import screen_at
from playwright.sync_api import expect

import snookerlab as sl

pytestmark = pytest.mark.xdist_group("browser")

MISS = sl.Shot(270, 0.1)


def test_against_the_computer(served, tmp_path):
    table, screen = served("game")
    screen.take_up(sl.Game.start("easy", players=["<b>Me</b>", "It"]))
    expect(table[".sl-name"].first).to_have_text("<b>Me</b>")
    table.drag("white", (0.3, 0.2))
    x, y = table.drawn_at("white")
    assert (x - 0.889) ** 2 + (y - 0.737) ** 2 == pytest.approx(0.292**2)
    table.line_up(270, 0.1)
    table.press("Shoot")
    expect(table[".sl-call"]).to_contain_text("Foul")
    expect(table[".sl-shoot"]).to_be_focused()
    table.until(lambda: table.skip_strokes() or table.root.get_attribute("data-free") == "true")
    before = screen.game
    table.shows(before.frame.position)
    assert before.frame.replay()[1].last_stroke.position["white"] == pytest.approx((x, y))

    table.press("Hint")
    expect(table[".sl-status"]).to_contain_text("wins the frame")
    table.press("Shoot")
    expect(table[".sl-playback"]).to_be_visible()
    table.press("Undo")
    table.until(lambda: screen.game == before)
    table.shows(before.frame.position)


def test_conceding_asks_first_and_no_game_is_lost_to_another(served, hall, tmp_path):
    table, screen = served("game")
    ours = sl.Game.start("person").play(MISS)
    screen.take_up(ours)
    expect(table["[data-score='1']"]).to_have_text("4")
    table.menu("Concede")
    table.press("No")

    sl.Game.start("person", rules="sinuca").play(MISS).save(tmp_path / "other.toml")
    with table.page.expect_navigation():
        table["input[type=file]"].set_input_files(tmp_path / "other.toml")
    table.shows(sl.Game.load(tmp_path / "other.toml").frame.position)
    table.page.go_back()
    table.shows(ours.frame.position)
    assert screen.game == ours

    theirs = sl.Game.start("friend", reds=10).play(MISS)
    table.menu("New game")
    table.label("Or join a friend with their first code").fill(theirs.code)
    with table.page.expect_navigation():
        table.page.keyboard.press("Enter")
    table.shows(theirs.frame.position)
    assert screen_at(hall, table.page).match == theirs.match
    table.page.go_back()
    table.shows(ours.frame.position)
    assert screen.game == ours

    table.menu("Concede")
    table.press("Yes, concede")
    expect(table[".sl-status"]).to_contain_text("Home beats Away")


def test_with_a_friend_by_code(served, hall):
    table, _ = served("game")
    table.menu("New game")
    table.label("Opponent").select_option("friend")
    table.label("Your partner").fill("Partner")
    table.label("Their handicap").fill("14")
    table.press("Start")
    expect(table["[data-score='1']"]).to_have_text("14")
    table.line_up(270, 0.1)
    table.press("Shoot")
    table.until(lambda: table.skip_strokes() or table[".sl-main.sl-next:visible"].count())
    table.press("Send or paste a code")
    expect(table.label("Code to send")).to_be_visible()
    away = sl.Game.from_code(table.label("Code to send").input_value()).play("play_again")
    for again in (False, True):
        if again:
            table.menu("Codes")
        table.label("Friend's code").fill(away.code)
        table.page.keyboard.press("Enter")
        table.settle()
    screen = screen_at(hall, table.page)
    expect(table[".sl-foot .sl-error"]).to_contain_text("played already")
    assert screen.game.match == away.match
    assert screen.game.frame.players[0][1] == "Partner"


def test_a_called_pocket_belongs_to_its_ball(served):
    table, screen = served("game")
    rack = sl.Frame.start("sinuca").position
    frame = sl.Frame.start("sinuca", position=sl.set_up("half black, high", among=rack))
    screen.take_up(replace(sl.Game.start("person"), match=sl.Match(1, (frame,))))
    table.shows(frame.position)
    table.click("black")
    expect(table[".sl-guide"]).to_have_attribute("data-fair", "false")
    table["[data-pocket=top_right]"].click(force=True)
    expect(table[".sl-guide"]).to_have_attribute("data-fair", "true")
    table.click("red1")
    expect(table.label("Penalty shot to")).to_have_value("")
    table.label("Pace").fill("0.35")
    table.press("Shoot")
    table.until(lambda: screen.game.frame.ruling)
    assert not screen.game.frame.ruling.foul


def test_the_scoreboard_keeps_up_with_quick_taps(served, hall):
    board, _ = served("score", (390, 720))
    board.menu("New match")
    board.label("Home name").fill("<i>A</i>")
    board.label("Home partner").fill("B")
    board.label("Away handicap").fill("14")
    board.press("Start")
    expect(board["[data-score='1']"]).to_have_text("14")
    screen = screen_at(hall, board.page)
    with screen.lock:
        for name in ("Pot red", "Pot black", "Pot red", "Pot pink", "Safety"):
            board.press(name)
    expect(board[".sl-prompt"]).to_have_text("Away is on red.")
    board.press("Foul")
    board.press("Foul, 6")
    expect(board["[data-score='0']"]).to_have_text("21")
    board.press("Whole break")
    board.label("Points").fill("24")
    board.press("Enter")
    expect(board["[data-score='0']"]).to_have_text("45")
    board.press("Undo")
    board.settle()
    board.page.reload()
    expect(board["[data-score='0']"]).to_have_text("21")
    assert board.in_view("[data-pot=black]", ".sl-card", ".sl-call")
    board.menu("Figures")
    expect(board["table"]).to_contain_text("<i>A</i>")
    with board.page.expect_download() as download:
        board.press("Close")
        board.menu("Download")
    assert sl.Match.load(download.value.path()) == screen.match
