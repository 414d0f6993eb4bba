import re

import pytest
from live_lab import KERNEL, TableOnScreen, jupyter_lab, printed_address
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("browser")


def shoot(table, aim, pace):
    table.label("Aim").fill(str(aim))
    table.page.keyboard.press("Enter")
    table.label("Pace").fill(str(pace))
    table.press("Shoot")


def skip_to(table, locator):
    """Cuts short each stroke's playback until something is on the screen."""
    for _ in range(600):
        if locator.is_visible():
            return
        table.root.evaluate("(root) => root.querySelector('.sl-playback :last-child').click()")
        table.page.wait_for_timeout(150)
    expect(locator).to_be_visible()


def test_the_play_command_leads_to_a_table_that_plays(browser, tmp_path):
    with jupyter_lab(tmp_path, "play") as (_, token), browser.new_page() as page:
        page.set_default_timeout(90_000)
        page.goto(printed_address(tmp_path, token))
        page.get_by_role("heading", name="Fancy a frame?").wait_for()
        page.wait_for_function(f"{KERNEL}?.status === 'idle'")
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        table = TableOnScreen(page, page.locator(".sl"))
        shoot(table, 270, 0.1)
        expect(table[".sl-call"]).to_contain_text("Foul")
        expect(table["[data-score='1']"]).to_have_text("4")


def test_against_the_computer(notebook, tmp_path):
    nb = notebook("table = sl.GameTable(sl.Game.start('easy', players=['<b>Me</b>', 'It'])); table")
    table, page = nb.table(), nb.page
    expect(table[".sl-name"].first).to_have_text("▶ <b>Me</b>")
    table.drag("white", (0.3, 0.2))
    x, y = table.drawn_at("white")
    assert (x - 0.889) ** 2 + (y - 0.737) ** 2 == pytest.approx(0.292**2)

    shoot(table, 270, 0.1)
    expect(table[".sl-call"]).to_contain_text("Foul")
    expect(table["[data-score='1']"]).to_have_text("4")
    skip_to(table, table[".sl-prompt"].get_by_text("<b>Me</b> is on"))
    history = nb.python("table.game.frame.to_dataframe()[['player', 'conceded']].values.tolist()")
    assert history[0] == ["<b>Me</b>", 4]
    assert history[1][0] == "It"

    table.press("Hint")
    expect(table[".sl-status"]).to_contain_text("Hint:")
    table.press("Shoot")
    expect(table[".sl-playback"]).to_be_visible()
    assert nb.python("len(table.game.frame.replay())") > len(history) + 1
    table.press("Undo")
    assert nb.python("len(table.game.frame.replay())") == len(history) + 1

    with page.expect_download() as download:
        table.press("Save")
    download.value.save_as(tmp_path / "game.toml")
    table.press("New game")
    table.label("Rules").select_option("sinuca")
    table.press("Start")
    expect(table["[data-ball=red2]"]).to_have_count(0)
    table["input[type=file]"].set_input_files(tmp_path / "game.toml")
    expect(table[".sl-name"].last).to_have_text("It")
    assert nb.python("len(table.game.frame.replay())") == len(history) + 1

    # A computer that has just fouled leaves the choice to the person.
    nb.python(
        "0",
        "from dataclasses import replace\n"
        "fouled = sl.Game.start('person').play(sl.Shot(92, 2.5)).play(sl.Shot(0, 0.01))\n"
        "table.game = replace(fouled, seats=('person', 'easy'))",
    )
    expect(table[".sl-call"]).to_contain_text("Foul")
    table.press("Play again")
    expect(table[".sl-calls"]).to_contain_text(re.compile("play again", re.I))


def test_with_a_friend_by_code(notebook):
    nb = notebook(
        "home = sl.GameTable(sl.Game.start('friend')); home", "away = sl.GameTable(); away"
    )
    home, away = nb.table(0), nb.table(1)

    def send(sender, receiver, box):
        skip_to(sender, sender.label("Code to send"))
        receiver.label(box).fill(sender.label("Code to send").input_value())
        nb.page.keyboard.press("Enter")

    shoot(home, 270, 0.1)
    away.press("New game")
    send(home, away, "Or join a friend with their first code")
    expect(away[".sl-playback"]).to_be_visible()
    expect(away["[data-score='1']"]).to_have_text("4")
    away.press("Play again")
    send(away, home, "Friend's code")
    skip_to(home, home[".sl-prompt"].get_by_text("Home is on"))
    send(away, home, "Friend's code")
    expect(home[".sl-error"]).to_contain_text("played already")
    home.press("Concede")
    send(home, away, "Friend's code")
    expect(away[".sl-prompt"]).to_contain_text("Away beats Home")
    assert nb.python("home.game.match == away.game.match")


def test_tapping_nominates_and_calls_a_penalty_shot(notebook):
    nb = notebook(
        "rack = sl.Frame.start('sinuca').position\n"
        "frame = sl.Frame.start('sinuca', position=sl.set_up('half black, high', among=rack))\n"
        "table = sl.GameTable(sl.Game(sl.Match(1, (frame,)), ('person', 'person'))); table"
    )
    table = nb.table()
    table.click("black")
    expect(table.label("Nominate")).to_have_value("black")
    expect(table[".sl-guide"]).to_have_attribute("data-fair", "false")
    table["[data-pocket=top_right]"].click(force=True)
    expect(table[".sl-guide"]).to_have_attribute("data-fair", "true")
    table.press("Shoot")
    expect(table["[data-score='1']"]).to_have_text("7")
    expect(table[".sl-call"]).to_contain_text("as called")


def test_a_new_game_takes_a_partner_and_a_handicap(notebook):
    nb = notebook("table = sl.GameTable(sl.Game.start('person')); table")
    table = nb.table()
    table.press("New game")
    table.label("Opponent").select_option("person")
    table.label("Your partner").fill("Partner")
    table.label("Their handicap").fill("84")
    table.press("Start")
    expect(table["[data-score='1']"]).to_have_text("84")
    expect(table[".sl-left"]).to_contain_text("need three snookers")
    assert nb.python("table.game.frame.players")[0][1] == "Partner"
