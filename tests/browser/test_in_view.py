"""The call, the score, the chance and the next button are wholly in view, in every state."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import snookerlab as sl

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("browser"),
    pytest.mark.parametrize("size", [(360, 600), (390, 720), (1280, 800)], ids=str),
]

SPOTS = sl.Position(sl.Table.preset().spots)
LONG_NAMES = ("Wolfgang Maximilian Woodward", "Wilhelmina Montgomery")
SCORES = ("[data-score='0']", "[data-score='1']")
ALWAYS = (".sl-call", *SCORES, ".sl-chance strong", ".sl-standing .sl-prompt")


def button(name):
    return f"role=button[name='{name}']"


def second_miss_with_a_free_ball():
    position = SPOTS.with_balls(white=(1.1, 0.3), red1=(0.889, 1.4))
    frame = sl.Frame.start("wpbsa", position=position, players=LONG_NAMES, scores=(100, 104))
    behind_the_brown = sl.Shot(180, 0.21)
    frame = frame.play(behind_the_brown).decide(choice="replace").play(behind_the_brown)
    assert frame.free_ball
    assert "warned" in frame.words
    return frame


def test_a_game(served, size):
    table, screen = served("game", size)
    assert table.in_view(*ALWAYS[1:], ".sl-shoot", button("Hint"))
    screen.take_up(
        replace(sl.Game.start("person"), match=sl.Match(1, (second_miss_with_a_free_ball(),)))
    )
    expect(table[".sl-call"]).to_contain_text("Free ball")
    expect(table[".sl-chance"]).to_have_attribute("data-stale", "false")
    answers = [button("Make them play again"), button("Replace the balls"), "[aria-label=Nominate]"]
    assert table.in_view(*ALWAYS, *answers, button("Hint"), ".sl-shoot", ".sl-cloth", ".sl-pull")

    table.press("Hint")
    expect(table[".sl-status"]).to_contain_text("Hint:")
    assert table.in_view(*ALWAYS, *answers, ".sl-shoot")
    table[".sl-status"].click()
    expect(table.root.get_by_role("dialog")).to_contain_text("against an equal")
    table.press("Close")

    table.label("Pace").fill("0.9")
    table.press("Shoot")
    table.press("Pause")
    assert table.in_view(*ALWAYS, button("Skip"))
    table.press("Skip")
    table.menu("Concede")
    table.press("Yes, concede")
    expect(table[".sl-call"]).to_contain_text("concedes")
    table.skip_strokes()
    assert table.in_view(*ALWAYS, button("Review"), button("New game"))


def test_the_lab(served, size):
    lab, _ = served("lab", size)
    needed = (*SCORES, ".sl-standing .sl-prompt", ".sl-headline .sl-figure", ".sl-win")
    expect(lab[".sl-win"]).to_contain_text("%")
    expect(lab[".sl-prompt"].first).to_have_text("Home is on a colour")
    assert lab.in_view(*needed, ".sl-shoot", ".sl-cloth", ".sl-pull")
    lab.press("Shoot")
    lab.press("Pause")
    expect(lab[".sl-win"]).to_contain_text("%")
    assert lab.in_view(*needed, ".sl-call", button("Play on"), button("Back"), ".sl-shoot")
    lab.press("Play on")
    lab.tab("Analyse")
    lab.press("Suggest strokes")
    lab[".sl-advice button"].first.click()
    expect(lab[".sl-win"]).to_contain_text("%")
    assert lab.in_view(*needed, button("Play this stroke"))


def test_a_scoreboard(served, size):
    board, screen = served("score", size)
    match = sl.Match.start("wpbsa", best_of=3, players=LONG_NAMES, handicap=(100, 107))
    match = match.record(hit=None, miss=True).decide(choice="replace")
    screen.take_up(match.record(hit=None, miss=True, snookered=True))
    expect(board[".sl-call"]).to_contain_text("Warning")
    expect(board[".sl-chance"]).to_have_attribute("data-stale", "false")
    keys = ("[data-pot=red]", "[data-pot=black]", button("Whole break"), button("Undo"))
    assert board.in_view(
        *ALWAYS, *keys, button("Make them play again"), button("Replace the balls")
    )
    board.press("Foul")
    board.root.get_by_label("A miss was called").check()
    assert board.in_view(button("Foul, 7"), "[aria-label='Was a full ball open?']")
    board.press("Close")
    screen.take_up(match.decide(choice="concede").decide(choice="concede", side=0))
    expect(board[".sl-frames .sl-frame:visible"]).to_have_count(2)
    assert board.in_view(*ALWAYS, button("Menu"))
