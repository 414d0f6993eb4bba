"""Files that released versions wrote. They must open for ever: never edit or regenerate them."""

from pathlib import Path

import pytest

import snookerlab as sl
from snookerlab.play import visit_codes

FORMAT_1 = Path(__file__).parent / "1"


def test_format_1_table():
    table = sl.Table.load(FORMAT_1 / "table.toml")
    assert (table.name, table.corner.width, table.physics.rolling) == ("Table 4", 0.086, 0.011)


def test_format_1_position_and_code():
    position = sl.Position.load(FORMAT_1 / "position.toml")
    assert dict(position) == {"white": (0.54, 3.02), "red7": (1.0, 2.0), "black": (0.889, 3.245)}
    assert position.table == sl.Table.load(FORMAT_1 / "table.toml")
    assert sl.Position.from_code((FORMAT_1 / "position.code").read_text()) == position


def test_format_1_shot_and_player():
    assert sl.Shot.load(FORMAT_1 / "shot.toml") == sl.Shot(33, 2, 0.25, -0.5, 5)
    player = sl.Player(aim_sd=0.1, speed_sd=0.05, tip_sd=0.02, aim_bias=-0.03, name="Pupil")
    assert sl.Player.load(FORMAT_1 / "player.toml") == player


def test_format_1_frame():
    frame = sl.Frame.load(FORMAT_1 / "frame.toml")
    assert (frame.rules, frame.players, frame.scores, frame.reds) == (
        "wpbsa",
        ("A", "B"),
        (1, 4),
        1,
    )
    assert frame.to_dataframe().choice.tolist() == ["", "replace", ""]
    assert (frame.on, list(frame.position)) == ("colour", ["white", "red2", "black"])


def test_format_1_match():
    match = sl.Match.load(FORMAT_1 / "match.toml")
    assert (match.best_of, match.frames_won, match.frames[0].scores) == (3, (1, 0), (0, 6))


def test_format_1_routine():
    routine = sl.Routine.load(FORMAT_1 / "routine.toml")
    assert (routine.name, routine.out_of, routine.plain_pots) == ("Cushion balls", 12, True)
    assert [round(p["red1"][0], 3) for p in routine.positions] == [1.189, 1.339, 1.489]


def test_format_1_drill_and_code():
    drill = sl.Drill.load(FORMAT_1 / "drill.toml")
    assert (drill.name, drill.player.name, len(drill.tasks)) == ("Screw drill H9ND", "Pupil", 2)
    assert all(task.zone and task.pocket for task in drill.tasks)
    assert sl.Drill.from_code((FORMAT_1 / "drill.code").read_text()) == drill


def test_format_1_game_and_its_codes():
    game = sl.Game.load(FORMAT_1 / "game.toml")
    assert (game.seats, game.cueing.name, game.turn) == (("person", "friend"), "pro", "friend")
    assert sl.Game.from_code((FORMAT_1 / "visit.code").read_text()).match == game.match
    assert game.receive((FORMAT_1 / "reply.code").read_text()).frame.scores == (4, 0)


# These were saved when the striker's colour was counted for both players, and a free ball for
# neither. The misses in them would be called differently today.


def played_afresh(frame, entry, **call):
    before, after = frame.replay()[entry - 1 : entry + 1]
    return before.play(after.last_stroke.shot, **call)


def test_a_miss_called_under_the_old_count_stands_with_its_replace():
    frame = sl.Frame.load(FORMAT_1 / "frame-miss-called.toml")
    assert frame.to_dataframe().words.tolist()[1:] == [
        "Foul and a miss: no ball was struck. B gets 7.",
        "B has the balls replaced, and A plays again.",
    ]
    assert (frame.scores, frame.striker, frame.on) == ((33, 7), 0, "colour")
    assert frame.position == frame.replay()[1].position
    assert not played_afresh(frame, 2, nominated="black").ruling.miss


def test_a_miss_withheld_under_the_old_count_stays_withheld():
    frame = sl.Frame.load(FORMAT_1 / "frame-miss-withheld.toml")
    assert (frame.scores, frame.free_ball, frame.ruling.miss) == ((43, 5), True, False)
    assert "replace" not in frame.choices
    assert played_afresh(frame, 1).ruling.miss


def test_a_game_by_code_keeps_its_old_miss_and_its_fingerprint():
    codes = [(FORMAT_1 / f"miss-called-{n}.code").read_text() for n in range(1, 5)]
    home = sl.Game.load(FORMAT_1 / "game-miss-called.toml")
    assert not played_afresh(home.frame, 12, nominated="black").ruling.miss

    def as_away(entries):
        return sl.Game(sl.Match(3, (home.frame.replay()[entries],)), ("friend", "person"))

    assert sl.Game.from_code(codes[0]) == as_away(1)
    away = as_away(2).receive(codes[2])
    assert away.match == home.match
    replaced = home.receive(codes[3])
    assert (replaced.frame.scores, replaced.frame.on, replaced.turn) == (
        (37, 7),
        "colour",
        "person",
    )
    assert sl.Match.load(FORMAT_1 / "match-miss-called.toml") == replaced.play("concede").match
    # What is sent today carries the same strokes and fingerprints as the codes already sent.
    for code, then in zip(
        [as_away(2).code, home.code, away.play("replace").code], codes[1:], strict=True
    ):
        assert visit_codes._body(code) == visit_codes._body(then)


@pytest.mark.parametrize(
    ("kind", "name"), [(sl.Frame, "frame"), (sl.Match, "match"), (sl.Game, "game")]
)
def test_a_file_that_is_saved_again_opens_the_same(kind, name, tmp_path):
    opened = kind.load(FORMAT_1 / f"{name}-miss-called.toml")
    opened.save(tmp_path / "again.toml")
    assert kind.load(tmp_path / "again.toml") == opened
