import pytest

import snookerlab as sl
from snookerlab.rules import frame as frames
from snookerlab.screens.game_messages import view_message

AN_AIR_SHOT = sl.Shot(270, 0.2)


def visit(game):
    while game.turn == "person":
        game = game.play(sl.Computer("easy").choose(game.frame))
    return game


@pytest.mark.slow
def test_a_match_sent_to_and_fro_ends_the_same_on_both_sides(monkeypatch, tmp_path):
    games = [visit(sl.Game.start("friend", rules="sinuca", table="6ft", best_of=3, cueing="club"))]
    games.append(sl.Game.from_code(games[0].code))
    while not games[1].match.over:
        games[1] = visit(games[1])
        with monkeypatch.context() as elsewhere:
            elsewhere.delattr(frames, "simulate")  # so the other side cannot lean on its physics
            games = [games[1], games[0].receive(games[1].code)]
        assert games[0].match == games[1].match
        games[1].save(tmp_path / "game.toml")
        assert sl.Game.load(tmp_path / "game.toml") == games[1]
    assert max(games[0].match.frames_won) == 2


def test_codes_that_are_damaged_or_out_of_order_are_refused():
    start = sl.Game.start("friend")
    home = start.play(AN_AIR_SHOT)
    away = sl.Game.from_code(home.code).play(AN_AIR_SHOT)
    later = home.receive(away.code).play(AN_AIR_SHOT)
    other = sl.Game.from_code(start.play(sl.Shot(271, 0.2)).code).play(AN_AIR_SHOT)
    assert len(away.code) < 200
    refusals = {
        "damaged": (home, away.code[:30] + away.code[31:]),
        "played already": (later, away.code),
        "your own": (later, later.code),
        "earlier one is missing": (home, away.receive(later.code).play(AN_AIR_SHOT).code),
        "another game": (home, other.code),
        "out of turn": (start, home.code),
        "not a visit code": (home, home.frame.position.code),
    }
    for cause, (game, code) in refusals.items():
        with pytest.raises(sl.SnookerError, match=cause):
            game.receive(code)
    with pytest.raises(sl.SnookerError, match="continues a game"):
        sl.Game.from_code(away.code)
    with pytest.raises(sl.SnookerError, match="Paste their code"):
        home.play(AN_AIR_SHOT)


def test_undo_goes_back_past_the_computers_reply_and_the_end_of_a_frame():
    game = sl.Game.start("easy", best_of=3)
    assert game.play(AN_AIR_SHOT).computer_plays().undo() == game
    assert game.play("concede").undo() == game
    with pytest.raises(sl.SnookerError, match="nothing to undo"):
        game.undo()


PAIRS = (("A", "B"), ("C", "D"))


def test_pairs_and_a_handicap_travel_by_code(tmp_path):
    home = sl.Game.start("friend", players=PAIRS, handicap=(0, 14), best_of=3).play(AN_AIR_SHOT)
    away = sl.Game.from_code(home.code)
    assert (away.match, away.frame.scores) == (home.match, (0, 18))
    away = away.play("play_again")
    home = home.receive(away.code)
    assert home.frame.striker_name == "A"
    home = home.play("concede")
    with pytest.raises(sl.SnookerError, match="the turn of C"):
        home.play(AN_AIR_SHOT)
    away = away.receive(home.code).play(AN_AIR_SHOT)
    home = home.receive(away.code)
    assert (home.match, home.frame.striker_name, home.frame.scores) == (away.match, "B", (4, 14))
    home.save(tmp_path / "game.toml")
    assert sl.Game.load(tmp_path / "game.toml") == home


def test_a_code_from_a_game_with_another_handicap_is_refused():
    one, other = (sl.Game.start("friend", handicap=(0, n)).play(AN_AIR_SHOT) for n in (7, 14))
    with pytest.raises(sl.SnookerError, match="another game"):
        one.receive(sl.Game.from_code(other.code).play(AN_AIR_SHOT).code)


def test_undo_gives_the_table_back_to_the_partner_who_had_it():
    game = sl.Game.start("person", players=PAIRS, handicap=(7, 0), best_of=3)
    game = game.play(AN_AIR_SHOT).play(AN_AIR_SHOT)
    assert game.frame.striker_name == "B"
    assert game.play("concede").undo() == game.play("play_again").undo() == game
    assert (game.undo().frame.striker_name, game.undo().undo().frame.scores) == ("C", (7, 0))


def test_the_table_s_card_says_who_needs_snookers_and_who_is_to_play():
    spots = sl.Table.preset().spots
    position = sl.Position({"white": (0.3, 1), **spots})
    frame = sl.Frame.start(
        position=position, scores=(33, 0), on="colour", players=PAIRS, handicap=(7, 0)
    )
    view = view_message(sl.Game(sl.Match(1, (frame,)), ("person", "person")))
    assert {key: view["card"][key] for key in ("players", "on", "left", "needs")} == {
        "players": ("A & B", "C & D"),
        "on": "A is on a colour",
        "left": "34 left for A & B and 27 for C & D",
        "needs": "C & D need two snookers",
    }
