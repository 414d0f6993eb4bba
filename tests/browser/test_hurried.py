"""500 random, hurried actions on each screen, with Python's replies delayed at random.

After every action, whatever is drawn or priced must be for the stroke and the balls that are shown.
After every few, with no pause before it, Save must write them and Shoot must play them.
"""

import random
from dataclasses import asdict, replace
from functools import cache

import numpy as np
import pytest
from hurry import on_screen, saved, shoot, slide, tap, was_refused, with_late_replies
from pytest import approx

import snookerlab as sl
from snookerlab.common.text import percent
from snookerlab.play.game import game_from_text
from snookerlab.screens.lab_referee import played_on
from snookerlab.screens.lab_state import POSITION
from snookerlab.screens.scoreboard import MATCH

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("hurried")]

ACTIONS = 500


@cache
def chance_of(position, shot, pot, player):
    return percent(sl.pot_chance(position, shot, *pot.split(","), player=player, samples=2048).p)


def check_what_is_shown(seen, counts):
    shot = seen["shot"]
    assert [*seen["controls"], seen["pace"]] == approx(
        [shot.aim, shot.side, shot.top, shot.speed], abs=0.0051
    )
    if seen["replaying"]:
        return
    position = sl.Position(seen["balls"], counts["table"])
    if seen["path"]:
        # A game's guide stops short, part-way along the path.
        drawn, real = np.array(seen["path"][:-1]), sl.simulate(position, shot).path("white")
        assert drawn == approx(real[: len(drawn)], abs=1e-4)
        counts["drawn"] += 1
    if (seen["figure"] or "").endswith("%"):
        assert seen["figure"] == chance_of(position, shot, seen["pot"], seen["player"])
        counts["priced"] += 1


def cue_actions(table, rng):
    def anywhere():
        return rng.uniform(0.1, 1.6), rng.uniform(0.1, 3.4)

    def spin():
        box = table[".sl-face"].bounding_box()
        across, down = (rng.uniform(0.3, 0.7) for _ in range(2))
        table.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])

    def pot():
        table.click(rng.choice(list(on_screen(table)["balls"].values())))
        table.click((rng.choice([-0.015, 1.793]), rng.choice([-0.015, 1.7845, 3.584])))

    return [
        lambda: table.click(anywhere()),
        lambda: table.drag(on_screen(table)["balls"].get("white", anywhere()), anywhere()),
        lambda: tap(table, rng.choice(["Aim 0.5° left", "Aim 0.02° right"])),
        lambda: slide(table, "Pace", round(rng.uniform(0.2, 0.8), 2)),
        lambda: slide(table, "Elevation", rng.choice([0, 0, 10])),
        lambda: table.label("Aim").fill(f"{rng.uniform(0, 359):.1f}"),
        lambda: tap(table, rng.choice(["Undo", "Redo"])),
        spin,
        pot,
    ]


def hurry(table, rng, actions, counts):
    """Yields after each burst of actions."""
    done = 0
    while done < ACTIONS:
        for _ in range(burst := rng.randint(1, 5)):
            rng.choice(actions)()
            check_what_is_shown(on_screen(table), counts)
        done += burst
        yield


def test_the_shot_lab(served, monkeypatch):
    lab, screen = served("lab")
    with_late_replies(lab)
    rng, played = random.Random(1), []
    counts = {"table": screen.position.table, "drawn": 0, "priced": 0, "shot": 0}

    def noting(state, pot, result):
        played.append((result, state.stroke.follow))
        return played_on(state, pot, result)

    monkeypatch.setattr("snookerlab.screens.shot_lab.played_on", noting)

    def suggestion():
        lab.root.evaluate("(root) => root.querySelector('.sl-advice button')?.click()")

    def afresh():
        start = "(box, name) => { box.value = name; box.dispatchEvent(new Event('change')); }"
        lab.label("Start from").evaluate(start, rng.choice(["6 reds", "Three reds and colours"]))

    def suggest():
        lab.root.evaluate("(root) => root.querySelector('.sl-asking button').click()")

    more = [suggest, suggestion, afresh, lambda: tap(lab, "Shoot"), lambda: tap(lab, "Play on")]
    for _ in hurry(lab, rng, cue_actions(lab, rng) * 2 + more, counts):
        if rng.random() < 0.4:
            # Shoot may refuse a stroke that Python has changed, but may never play another.
            seen = shoot(lab)
            lab.settle()
            if not (seen["replaying"] or was_refused(lab)):
                (result, follows), shot = played[-1], seen["shot"]
                if follows:  # the aim is then Python's to work out
                    shot = replace(shot, aim=result.shot.aim, elevation=result.shot.elevation)
                assert (result.position, result.shot) == (sl.Position(seen["balls"]), shot)
                counts["shot"] += 1
        written = POSITION.from_text(saved(lab))
        lab.settle()
        tap(lab, "Play on")
        if rng.random() < 0.3:
            screen.wait()
            lab.page.wait_for_timeout(200)
        seen = on_screen(lab)
        check_what_is_shown(seen, counts)
        assert seen["path"]
        assert {ball: list(place) for ball, place in written.position.items()} == seen["balls"]
        assert written.shot == seen["shot"]
        assert list(written.standing.scores) == seen["scores"]
        assert sl.Position.load(screen.keeping.file.path) == written.position
    assert min(counts["drawn"] / 4, counts["priced"], counts["shot"]) > 20, counts


def test_the_game_table(served):
    table, screen = served("game")
    screen.take_up(sl.Game.start("person", rules="wpbsa", reds=10, best_of=9))
    with_late_replies(table)
    rng = random.Random(2)
    counts = {"table": screen.game.frame.table, "drawn": 0, "shot": 0}
    more = [
        lambda name=name: tap(table, name)
        for name in ("Hint", "Use hint", "Skip", "Make them play again")
    ]
    for _ in hurry(table, rng, cue_actions(table, rng) + more, counts):
        seen = shoot(table) if rng.random() < 0.5 else {"free": False}
        written = game_from_text(saved(table))
        table.settle()
        if seen["free"] and not was_refused(table):
            result = next(f for f in reversed(written.match.frames) if f.ruling).last_stroke
            assert asdict(result.shot) == approx(asdict(seen["shot"]), abs=1e-4)
            assert np.array(list(result.position.values())) == approx(
                np.array([seen["balls"][ball] for ball in result.position])
            )
            counts["shot"] += 1
        table.skip_strokes()
        table.settle()
        seen = on_screen(table)
        check_what_is_shown(seen, counts)
        frame = (
            written.frame.with_white(seen["balls"]["white"])
            if written.frame.in_hand
            else written.frame
        )
        assert (frame.position, list(frame.scores)) == (
            sl.Position(seen["balls"], frame.table),
            seen["scores"],
        )
        assert seen["path"]
        assert sl.Game.load(screen.keeping.file.path) == written
    assert min(counts["drawn"] / 4, counts["shot"]) > 20, counts


def test_the_scoreboard(served):
    board, screen = served("score")
    screen.take_up(sl.Match.start("wpbsa", best_of=99))
    with_late_replies(board)
    rng, done, most = random.Random(3), 0, 0
    colours = [f"Pot {ball}" for ball in sl.Table.preset().spots]
    keys = [
        *["Pot red"] * 5,
        *colours,
        "Miss",
        "Safety",
        "Two reds",
        "Undo",
        "Redo",
        "Make them play again",
    ]
    while done < ACTIONS:
        for _ in range(burst := rng.randint(1, 5)):
            for name in ["Foul", "Foul, 7"] if rng.random() < 0.1 else [rng.choice(keys)]:
                tap(board, name)
        done += burst
        tap(board, "Close")
        board.settle()
        written = MATCH.from_text(saved(board, "Download"))
        assert board["[data-score]"].all_inner_texts() == [str(n) for n in written.frame.scores]
        assert sl.Match.load(screen.keeping.file.path) == written
        most = max(most, sum(len(frame.replay()) for frame in written.frames))
    assert most > 100


def test_an_aim_typed_while_the_balls_move_is_not_left_in_its_box(served):
    table, screen = served("game")
    screen.take_up(sl.Game.start("person"))
    table.settle()
    type_an_aim_after_shooting = """(root) => {
        const box = root.querySelector("[aria-label=Aim]");
        box.focus();
        root.querySelector(".sl-shoot").click();
        box.value = 12.5;
        box.dispatchEvent(new Event("input"));
        return [+box.value, JSON.parse(box.dataset.shot).aim];
    }"""
    shown, lined_up = table.root.evaluate(type_an_aim_after_shooting)
    assert shown == approx(lined_up, abs=0.0051)
