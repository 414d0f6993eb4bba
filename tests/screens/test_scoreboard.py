import numpy as np
import pytest

import snookerlab as sl


def press(board, command, **arguments):
    said, screen = [], board._screen
    turn = {} if command in ("new", "open", "kept") else {"turn": screen.state["view"]["turn"]}
    screen.handle({"do": command, "with": turn | arguments}, said.append)
    return said[0]["reply"].get("error")


@pytest.mark.parametrize("rules", ["club", "wpbsa", "sinuca"])
def test_every_button_on_offer_scores_what_it_says_to_the_end_of_a_frame(rules):
    board, rng = sl.Scoreboard(sl.Match.start(rules)), np.random.default_rng(0)
    while not board.match.over:
        view, frame = board._screen.state["view"], board.match.frame
        if view["lots"]:
            assert not press(board, "lots", side=1)
        elif view["pots"] and rng.random() < 0.75:
            ball = str(rng.choice(view["pots"]))
            assert not press(board, "pot", ball=ball)
            assert board.match.frame.ruling.points == board._screen.state["looks"][ball][1]
        elif view["fouls"] and rng.random() < 0.5:
            points = int(rng.choice(view["fouls"]))
            assert not press(board, "foul", points=points, in_off=bool(rng.integers(2)))
            other = 1 - frame.striker
            assert board.match.frame.scores[other] == frame.scores[other] + points
        else:
            assert not press(board, "miss", safety=True)


def test_a_free_ball_undo_across_frames_and_a_match_brought_back(tmp_path):
    board = sl.Scoreboard(sl.Match.start("wpbsa", best_of=3), keep=tmp_path / "match.toml")
    assert "not on" in press(board, "pot", ball="black")
    press(board, "foul", points=6, free_ball=True)
    press(board, "pot", ball="blue")
    assert (board.match.frame.scores, board.match.frame.reds) == ((0, 7), 15)
    before = board.match
    press(board, "choose", choice="concede")
    press(board, "new", options={})
    assert "nothing to undo" in press(board, "undo")
    assert sl.Scoreboard(keep=tmp_path / "match.toml").match == board.match
    (earlier,) = tmp_path.glob("match-*.toml")
    press(board, "open", name=earlier.stem)
    assert board.match.frames_won == (1, 0)
    press(board, "undo")
    assert board.match == before == sl.Match.load(earlier)
