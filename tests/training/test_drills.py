import math
import re
from dataclasses import asdict, replace
from itertools import pairwise

import numpy as np
import pytest

import snookerlab as sl
from snookerlab.model.guides import by_eye
from snookerlab.model.landmarks import easy_places
from snookerlab.physics.packing import pack_position
from snookerlab.players.attempts import deliveries, strokes_from
from snookerlab.players.cueing_room import cueing
from snookerlab.training.drills.leaves import LEAVES

LEVELS = ["beginner", "club", "league", "pro"]


def fresh(task, player):
    """Plain random errors, and a verdict of its own. What a stroke leaves is checked in KINDS."""
    position, errors = task.position, np.random.default_rng(5).normal(size=(5, 1500))
    played = deliveries(position, player, strokes_from(position, **asdict(task.shot)), errors)
    batch = sl.simulate_many(position, **{name: played[name] for name in asdict(task.shot)})
    slot = batch.balls.index(task.ball)
    reds = [n for n, ball in enumerate(batch.balls) if ball.startswith("red")]
    struck = batch.balls.index(task.via) if task.via in batch.balls else slot
    made = np.isin(batch.first_hit, reds if task.leave == "nothing" else struck)
    came_off = (batch.pocket < 0).all(axis=1) & (task.pocket is None or bool(task.leave))
    if task.leave:
        came_off[came_off] = LEAVES[task.leave](position, batch.final[came_off])
    if task.pocket:
        dropped = batch.pocket[:, slot] == sl.POCKETS.index(task.pocket)
        came_off |= dropped & (batch.pocket[:, 0] < 0)
    made &= came_off
    if task.cannon:
        moved = abs(batch.final[:, reds] - [position[batch.balls[n]] for n in reds]).max(axis=-1)
        made &= (moved > 0).any(axis=1)
    if task.cannon == "pack":
        apart = np.linalg.norm(batch.final[:, reds, None] - batch.final[:, None, reds], axis=-1)
        made &= ((apart < 1.5 * 0.0525).sum(axis=-1) == 1).sum(axis=-1) >= 2
    if task.zone:
        low, high = np.reshape(task.zone, (2, 2))
        made &= ((batch.final[:, 0] >= low) & (batch.final[:, 0] <= high)).all(axis=1)
    return made.mean()


def best_pot_left(task):
    """A league player's chance of the easiest red, by a search of its own."""
    try:
        return sl.pot_map(task.result.final, "red", player="league").best_chance
    except sl.PotNotOnError:
        return 0.0


def needs_the_rest(task):
    stroke, layout = strokes_from(task.position, aim=task.shot.aim), pack_position(task.position)
    return all(cueing(layout, stroke, left_handed=left)[1] > 0.9 for left in (False, True))


def cannot_be_hit(task):
    left = task.result.final
    straight = np.degrees(np.arctan2(*np.subtract(left["red1"], left["white"])[::-1]))
    wide = np.degrees(np.arcsin(0.0525 / math.dist(left["red1"], left["white"])))
    batch = sl.simulate_many(left, aim=straight + wide * np.linspace(-0.98, 0.98, 50), speed=3)
    return (batch.first_hit != batch.balls.index("red1")).all()


# At the black, club and league players are only about ten points apart, so the seed matters there.
@pytest.mark.parametrize(("focus", "seed"), [("black", 2), ("long", 0), ("position", 0)])
@pytest.mark.slow
def test_each_player_gets_six_in_ten_and_stronger_players_get_harder_tasks(focus, seed):
    drills = [sl.generate_drill(focus, player=level, success=0.6, seed=seed) for level in LEVELS]
    for drill in drills:
        rates = [fresh(task, drill.player) for task in drill.tasks]
        assert len(rates) == 8
        assert 0.5 <= np.mean(rates) <= 0.7
        assert rates == pytest.approx([task.chance for task in drill.tasks], abs=0.05)
        assert all(a.chance >= b.chance for a, b in pairwise(drill.tasks))
        assert len({task.position for task in drill.tasks}) == 8
    assert all(a > b + 0.1 for a, b in pairwise(drill.chance_for("club") for drill in drills))


def apart(task):
    return math.dist(task.position["white"], task.position[task.ball])


@pytest.mark.parametrize("seed", [1, 2])
def test_a_beginners_plain_pots_are_plain_ball(seed):
    drill = sl.generate_drill("black", player="beginner", seed=seed)
    assert drill.on_target
    for task in drill.tasks:
        assert (task.shot.side, task.shot.top) == (0, 0)
        assert task.stroke.startswith("Plain ball")
    moved = [task for task in drill.tasks if task.position["black"] != drill.table.spots["black"]]
    assert moved
    for task in moved:
        assert not re.search("the black(?! spot)", " ".join(task.setting_up))


def test_a_professionals_blacks_are_hard_by_angle_and_cueing_and_not_by_distance():
    drill = sl.generate_drill("black", player="pro")
    assert drill.on_target
    assert all(task.position["black"] == drill.table.spots["black"] for task in drill.tasks)
    assert np.median([apart(task) for task in drill.tasks]) < 0.7
    assert np.median([abs(task.result.contact.cut) for task in drill.tasks]) > 40


def test_a_beginner_escapes_off_one_cushion_even_when_asked_for_hard_ones():
    drill = sl.generate_drill("escapes", player="beginner", success=0.25, count=3)
    assert [task.cushions for task in drill.tasks] == [1, 1, 1]


def test_a_long_red_is_not_over_the_pocket_and_needs_no_rest():
    for task in sl.generate_drill("long", player="club").tasks:
        x, y = task.position[task.ball]
        table, stroke = task.position.table, strokes_from(task.position, aim=task.shot.aim)
        assert math.hypot(min(x, table.width - x), table.length - y) > 0.254
        for left in (False, True):
            assert cueing(pack_position(task.position), stroke, left_handed=left)[1] < 0.6


def test_screw_is_set_on_a_straight_pot_too():
    tasks = sl.generate_drill("screw", count=4).tasks
    assert any(abs(t.result.contact.cut) < 4 and not t.result.bounces for t in tasks)


def test_cushion_balls_are_as_hard_as_was_asked():
    drill = sl.generate_drill("cushion", player="league")
    assert all(0.45 < task.chance < 0.75 for task in drill.tasks)


@pytest.mark.parametrize(
    "player",
    [
        sl.Player(aim_sd=0.072, speed_sd=0.055, tip_sd=0.019, aim_bias=0.1),
        replace(sl.Player.preset("league"), aim_bias=0.15),
    ],
    ids=["hand-built", "league"],
)
def test_a_bias_lowers_the_chance_and_is_not_aimed_off_for(player):
    for task in sl.generate_drill("black", player=player, count=2).tasks:
        assert task.chance == pytest.approx(fresh(task, player), abs=0.05)
        assert fresh(task, replace(player, aim_bias=0)) > task.chance + 0.03


KINDS = {
    "blue": lambda t: t.position["blue"] == t.position.table.spots["blue"],
    "long pots": lambda t: np.hypot(*np.subtract(t.position["white"], t.position[t.ball])) > 1.2,
    "cuts": lambda t: abs(t.result.contact.cut) > 25,
    "middles": lambda t: "middle" in t.pocket,
    "cushion balls": lambda t: re.search(r"Red: [^(]*(on|1 ball off) the \w+ cushion", t.words),
    "stun": lambda t: abs(t.result.contact.roll) < 0.3,
    "screw": lambda t: t.result.contact.roll < -0.25,
    "follow": lambda t: t.shot.top > 0.3,
    "side": lambda t: abs(t.shot.side) >= 0.3 and t.result.bounces,
    "black to red": lambda t: t.ball == "black" and best_pot_left(t) > 0.5,
    "safety": lambda t: t.result.final["white"][1] < 1.785 and best_pot_left(t) < 0.3,
    "rest": needs_the_rest,
    "doubles": lambda t: len(t.result.events.query("kind == 'cushion' and ball == 'red1'")) == 1,
    "plants": lambda t: t.result.first_hit == t.via != t.ball,
    "cannons": lambda t: t.result.struck[1] == "red1",
    "pack": lambda t: sum(t.result.distance(f"red{n}") > 0.05 for n in range(1, 7)) >= 2,
    "shots to nothing": lambda t: apart(t) > 1 and t.result.final["white"][1] < 1.785,
    "snookers": cannot_be_hit,
    "escapes": lambda t: sl.Frame.start(position=t.position).snookered,
}


@pytest.mark.parametrize("focus", KINDS)
@pytest.mark.slow
def test_every_focus_sets_its_own_kind_of_task_with_a_stroke_that_does_it(focus):
    drill = sl.generate_drill(focus, player="league", count=3)
    assert 0.5 <= np.mean([fresh(task, drill.player) for task in drill.tasks]) <= 0.72
    for task in drill.tasks:
        assert KINDS[focus](task)
        assert fresh(task, sl.Player()) == 1
        assert "about" not in " ".join(task.setting_up)
    assert sl.Drill.from_code(drill.code) == drill
    mirror = drill.mirrored()
    assert [fresh(task, sl.Player()) for task in mirror.tasks] == [1] * 3
    assert mirror.mirrored() == drill
    assert mirror.name != drill.name


@pytest.mark.parametrize("table", ["6ft", "sinuca", "hall"])
def test_drills_fit_other_tables(table):
    drill = sl.generate_drill("follow", table=table, count=3)
    assert drill.table.name == table
    assert drill.on_target


def test_a_target_out_of_reach_is_admitted():
    drill = sl.generate_drill("black", player=sl.Player(aim_sd=0.001), success=0.3, count=2)
    assert not drill.on_target
    assert "30% cannot be reached: these are the hardest" in drill.words


def test_a_ladder_climbs_on_one_ball():
    ladder = sl.generate_drill("long", ladder=True)
    assert len(ladder.tasks) == 7
    assert len({task.position[task.ball] for task in ladder.tasks}) == 1
    assert ladder.tasks[0].chance - ladder.tasks[-1].chance > 0.35


def test_minutes_set_the_count_and_the_seed_sets_the_tasks():
    drill = sl.generate_drill(minutes=10)
    assert len(drill.tasks) == 4
    assert drill == sl.generate_drill(count=4) != sl.generate_drill(count=4, seed=2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"focus": "blak"}, "Did you mean 'black'"),
        ({"success": 60}, "0.6 for six in ten"),
        ({"count": 10**6}, "at most 24"),
        ({"count": 4, "minutes": 10}, "not both"),
    ],
)
def test_a_bad_brief_is_refused(options, message):
    with pytest.raises(sl.SnookerError, match=message):
        sl.generate_drill(**options)


def read_aloud(table, words):
    """Where a player would put the ball: so many balls is a gap, edge to edge."""
    spots, ball, place = table.spots, 2 * table.ball_radius, []
    lines = spots | {"centre": spots["blue"], "baulk line": spots["brown"]}
    ends = {"left": 0, "baulk": 0, "right": table.width, "top": table.length}
    for axis, clause in enumerate(reversed(words.split(", "))):
        gap = re.match(r"(\d) ball", clause)
        if cushion := re.search(r"(\w+) cushion", clause):
            place.append(abs(ends[cushion[1]] - ball * (0.5 + int(gap[1] if gap else 0))))
        else:
            at = np.mean([spot[axis] for name, spot in lines.items() if name in clause])
            way = -1 if re.search("left|baulk side", clause) else 1
            place.append(at + way * ball * (int(gap[1]) + 1 if gap else "just" in clause))
    return place


def test_the_words_for_a_place_put_a_ball_back_on_it():
    table = sl.Table.preset()
    for place in easy_places(table)[0][::7]:
        if "spot" not in (words := by_eye(table, tuple(place))):
            assert read_aloud(table, words) == pytest.approx(place, abs=table.ball_radius), words
    assert by_eye(table, (0.13125, 2.67675)) == "level with the pink, 2 balls off the left cushion"


@pytest.mark.parametrize(
    ("options", "pages", "points"),
    [({}, 1, (595, 842)), ({"paper": "Letter", "large": True}, 2, (612, 792))],
)
def test_a_sheet_has_the_size_of_its_paper(tmp_path, options, pages, points):
    player = sl.Player(aim_sd=0.1, name=r"$\oops{$ <b>")
    sl.generate_drill(count=3, player=player).sheet(tmp_path / "sheet.pdf", **options)
    boxes = re.findall(rb"/MediaBox \[ 0 0 (\S+)\s+(\S+)\s", (tmp_path / "sheet.pdf").read_bytes())
    assert np.array(boxes, float).round().tolist() == [list(points)] * pages
