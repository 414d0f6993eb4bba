"""Rulings on the screens, and finding one's way round a club night."""

from datetime import date
from urllib.parse import urlsplit

import pytest
from live_server import hall_in_a_thread, screen_at, serve_command
from playwright.sync_api import expect

import snookerlab as sl
from snookerlab.common.text import percent

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

PHONE = (390, 720)
PAIRS = (("A", "B"), ("C", "D"))
SPOTS = sl.Position(sl.Table.preset().spots)


def whole_break(board, points):
    board.press("Whole break")
    board.label("Points").fill(str(points))
    board.press("Enter")
    board.settle()


def seats(hall, visit, **options):
    made = hall.do_invite(options)
    phones = [visit(each["link"], PHONE) for each in made["links"][:2]]
    return phones, hall.screen("game", made["name"])


@pytest.mark.parametrize("full_ball", ["yes", "no"])
def test_only_three_misses_with_a_full_ball_open_lose_the_frame(served, full_ball):
    board, screen = served("score", PHONE)
    for count in range(3):
        board.press("Foul")
        board.root.get_by_label("A miss was called").check()
        expect(board.root.get_by_role("button", name="Foul, 4")).to_be_disabled()
        board.label("Was a full ball open?").select_option(full_ball)
        board.press("Foul, 4")
        board.settle()
        warned = "one more miss loses" in board[".sl-call"].inner_text()
        assert warned == (full_ball == "yes" and count == 1)
        if not screen.match.over:
            board.press("Replace the balls")
            board.page.wait_for_timeout(300)
    assert screen.match.over == (full_ball == "yes")
    assert sl.Match.load(screen.keeping.file.path) == screen.match


def test_a_guess_at_what_is_left_blocks_no_entry(served):
    board, screen = served("score", PHONE)
    whole_break(board, 40)
    board.page.wait_for_timeout(300)
    whole_break(board, 40)
    board.press("Foul")
    for points in (4, 5, 6, 7):
        expect(board.root.get_by_role("button", name=f"Foul, {points}")).to_be_enabled()
    board.press("Foul, 6")
    for _ in range(5):  # more reds than the guess left
        board.press("Pot red")
        board.press("Miss")
    board.settle()
    assert screen.match.frame.scores == (42, 49)
    board.press("Pot black")
    expect(board.root.get_by_role("dialog")).to_contain_text("really the lowest ball")
    board.press("No")
    board.press("Pot green")
    board.settle()
    assert (screen.match.frame.scores, screen.match.frame.on) == ((45, 49), "brown")


def test_the_board_says_only_what_was_entered_and_a_double_tap_undoes_once(served):
    board, screen = served("score", PHONE)
    for key, said in (
        ("Pot red", "Home pots a red: break 1."),
        ("Miss", "Home misses."),
        ("Safety", "Away plays safe."),
    ):
        board.press(key)
        expect(board[".sl-call"]).to_have_text(said)
    board.root.get_by_role("button", name="Undo").dblclick(delay=60)
    board.settle()
    expect(board[".sl-call"]).to_have_text("Home misses.")
    board.press("Redo")
    board.menu("Concede")
    board.press("Away concedes")  # it is Home's turn
    board.settle()
    assert screen.match.winner == 0


def test_two_johns_have_figures_of_their_own(served):
    board, screen = served("score", PHONE)
    screen.take_up(sl.Match.start(players=("John", "John")).record_break(9).record_break(16))
    board.menu("Figures")
    expect(board["tr"].first).to_have_text("John (home)John (away)")
    expect(board["tr"].last).to_have_text("Highest break916")
    board.press("Close")
    board.menu("New match")
    board.press("Start")
    expect(board.root.get_by_role("dialog")).to_contain_text("Both are called John")


def test_a_frame_is_reracked_only_if_both_seats_agree(hall, visit):
    (home, away), screen = seats(hall, visit, rules="wpbsa")
    home.label("Pace").fill("0.05")
    home.press("Shoot")
    expect(away["[data-score='1']"]).to_have_text("4")
    for _ in range(2):
        home.menu("Offer a re-rack")
        home.press("Yes, re-rack")
        home.settle()
    assert screen.game.frame.scores == (0, 4)
    away.press("Yes, re-rack")
    expect(home["[data-score='1']"]).to_have_text("0")


def test_pairs_change_their_order_between_frames_and_say_who_played_out_of_turn(served):
    board, screen = served("score", PHONE)
    screen.take_up(sl.Match.start("wpbsa", best_of=3, players=PAIRS).decide(choice="concede"))
    expect(board[".sl-prompt"]).to_have_text("C is on red.")
    board.menu("Order of play")
    board.press("D plays before C")
    expect(board[".sl-prompt"]).to_have_text("D is on red.")
    board.press("Foul")
    board.label("Played out of turn by").select_option("C")
    board.press("Foul, 4")
    expect(board[".sl-prompt"]).to_have_text("B is on red.")
    board.press("Make them play again")
    expect(board[".sl-prompt"]).to_have_text("C is on red.")
    board.press("Miss")
    expect(board[".sl-prompt"]).to_have_text("B is on red.")
    saved = sl.Match.load(screen.keeping.file.path)
    assert sl.player_figures(saved).to_dataframe().fouls.to_dict() == {
        "A": 0,
        "B": 0,
        "C": 1,
        "D": 0,
    }


def test_the_lab_asks_who_is_at_the_table(served):
    lab, screen = served("lab")
    screen.show(SPOTS.with_balls(white=(0.3, 0.3), red1=(1.75, 2.6)))
    lab.tab("Analyse")
    lab.label("Ball on").select_option("red")
    lab.label("Score 1").fill("64")
    lab.label("Score 2").fill("20")
    for side, name in enumerate(("Home", "Away")):
        lab.label("At the table").select_option(str(side))
        frame = sl.Frame.start("wpbsa", position=screen.position, scores=(64, 20), striker=side)
        chance = sl.win_chance(frame).p
        assert (chance > 0.5) == (side == 0)
        expect(lab[".sl-standing .sl-prompt"]).to_have_text(f"{name} is on red")
        expect(lab[".sl-win"]).to_contain_text(f"Chance of the frame: {percent(chance)};")


def test_the_home_page_lists_everything_in_one_order_and_adds_up_figures(tmp_path, visit):
    def listed(home):
        return home[".sl-kept > .sl-row .sl-opener"].all_inner_texts()

    with hall_in_a_thread(tmp_path) as hall:
        home = visit(f"{hall.address}?token={hall.token}", PHONE)
        for rival, points in (("B", 24), ("C", 31), ("D", 9)):
            made = hall.do_score({"players": ["A", rival]})
            board = visit(made["links"][0]["link"], PHONE)
            whole_break(board, points)
            board.page.wait_for_timeout(1000)  # dates are to the second
        watcher = visit(made["links"][1]["link"], PHONE)
        expect(watcher[".sl-frames:visible"]).to_contain_text("Breaks: A 9")
        expect(watcher["[data-pot=red]"]).to_be_hidden()
        home.page.reload()
        expect(home[".sl-row"]).to_have_count(3)
        assert [row.splitlines()[0] for row in listed(home)] == ["A 9–0 D", "A 31–0 C", "A 24–0 B"]
        assert all(str(date.today().year) in row for row in listed(home))
        home[".sl-row"].last.get_by_role("button", name="Rename").click()
        home.label("Title").fill("<b>Final</b>")
        home.press("Keep this title")
        home[".sl-row"].first.get_by_role("button", name="Put away").click()
        home.press("Yes, put it away")
        expect(board[".sl-status"]).to_contain_text("put this away")
        home.press("Players' figures")
        row = home["tr"].filter(has=home.page.get_by_role("cell", name="55", exact=True))
        expect(row).to_contain_text("31")
        before = listed(home)
        assert before[-1].startswith("<b>Final</b>")
    with hall_in_a_thread(tmp_path) as hall:
        assert listed(visit(f"{hall.address}?token={hall.token}", PHONE)) == before


def test_earlier_frames_can_be_seen_and_a_new_game_is_like_the_last(served, hall):
    table, screen = served("game")
    game = sl.Game.start("hard", rules="wpbsa", table="tight", best_of=3, cueing="pro")
    screen.take_up(
        sl.Game(
            game.match.decide(choice="concede", side=1).decide(choice="concede", side=0),
            game.seats,
            game.cueing,
        )
    )
    table.menu("Frames")
    expect(table[".sl-frames .sl-frame"]).to_have_count(2)
    expect(table[".sl-frames:visible"]).to_contain_text("won by Computer (hard)")
    table.press("Close")
    table.menu("New game")
    table.press("Start")
    table.until(lambda: screen_at(hall, table.page) is not screen)
    again = screen_at(hall, table.page).game
    assert (again.seats, again.frame.table, again.cueing) == (
        game.seats,
        game.frame.table,
        game.cueing,
    )
    assert (again.frame.rules, again.match.best_of) == ("wpbsa", 3)


def test_a_seat_knows_who_it_is_has_a_rematch_and_stops_when_its_game_is_put_away(hall, visit):
    (home, away), screen = seats(hall, visit, players=["A", "B"])
    for phone, name in ((home, "A"), (away, "B")):
        expect(phone[".sl-player:has(.sl-you) .sl-name"]).to_have_text(name)
    away.menu("Concede")  # out of turn
    away.press("Yes, concede")
    home.press("Rematch")
    away.press("Join the rematch")
    expect(away.root).to_have_attribute("data-free", "true")
    expect(home[".sl-player:has(.sl-you) .sl-name"]).to_have_text("A")
    assert (screen.match.winner, len(list(hall.shelf.folder.glob("games/*")))) == (0, 2)

    hall.do_put_away(hall.shelf.notes(screen.keeping.file.name)["rematch"], True)
    for phone in (home, away):
        expect(phone[".sl-status"]).to_contain_text("put this away")
    tries = []
    home.page.on("websocket", tries.append)
    home.page.wait_for_timeout(1500)
    assert tries == []


def test_a_page_that_was_asleep_when_its_game_went_stops_trying(tmp_path, visit):
    with serve_command(tmp_path) as (_, address):
        home = visit(address)
        home.root.get_by_role("button", name="Play with a friend").click()
        home.press("Make the links")
        seat = visit(home.label("Link for Away").input_value(), PHONE)
    expect(seat[".sl-status"]).to_contain_text("connection is lost")
    for path in tmp_path.glob(".keys/*.json"):
        path.unlink()
    with serve_command(tmp_path, urlsplit(address).port):
        expect(seat[".sl-status"]).to_contain_text("no longer works")


def test_a_finished_game_opens_as_a_review_and_a_stroke_of_it_in_the_lab(hall, visit, black):
    position = black.with_balls(red1=(0.4, 0.3))
    frame = sl.Frame.start("wpbsa", position=position, on="colour", players=("A", "B"))
    wild = sl.Shot(200, 0.2)
    match = sl.Match(1, (frame,)).play(wild, nominated="black").decide(choice="concede", side=0)
    sl.Game(match, ("person", "person")).save(hall.shelf.folder / "last-night.toml")
    page = visit(f"{hall.address}?token={hall.token}", PHONE)
    page[".sl-opener"].click()
    expect(page.root.get_by_role("dialog")).to_contain_text("The choice cost A")
    expect(page[".sl-graph:visible"]).to_have_count(1)
    page.press("Try it in the lab")
    expect(page[".sl-standing .sl-prompt"]).to_have_text("A is on a colour")
    page.shows(position)
    assert page.shot == wild


def test_a_scoreboard_stays_awake_and_a_phone_can_pick_any_file_without_zooming(hall, browser):
    with browser.new_context(has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.add_init_script("navigator.wakeLock.request = async (kind) => (window.held = kind)")
        page.goto(f"{hall.address}score?token={hall.token}")
        page.wait_for_function("() => window.held === 'screen'")
        assert page.locator("input[type=file]").get_attribute("accept") is None
        sizes = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
        typed = "select, input[type=text], input[type=number]"
        assert min(page.locator(typed).evaluate_all(sizes)) >= 16
