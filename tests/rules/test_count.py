"""C29: the points left to each player, and who needs snookers."""

import pytest
from matplotlib.figure import Figure

import snookerlab as sl

COLOURS = ["yellow", "green", "brown", "blue", "pink", "black"]
PLACES = {"white": (0.3, 1.2), "red1": (0.3, 3), "red2": (1.5, 3), **sl.Table.preset().spots}
NUDGE = sl.Shot(180, 0.01)  # strikes nothing


def frame_of(balls, scores, rules="club", **options):
    position = sl.Position({ball: PLACES[ball] for ball in ["white", *balls]})
    return sl.Frame.start(rules, position=position, scores=scores, players=("A", "B"), **options)


def potting(frame, ball):
    return frame.record(hit=ball, potted=[ball])


@pytest.mark.parametrize("rules", ["club", "wpbsa"])
@pytest.mark.parametrize(
    ("balls", "behind", "left", "snookers"),
    [
        (["red1", *COLOURS], 40, (35, 43), 0),
        (["red1", *COLOURS], 44, (35, 43), 1),
        (COLOURS, 29, (27, 29), 0),
        (COLOURS[3:], 28, (18, 23), 1),
        (COLOURS[4:], 19, (13, 19), 0),
        (COLOURS[4:], 26, (13, 19), 2),
    ],
)
def test_a_free_ball_counts_for_the_striker_alone(rules, balls, behind, left, snookers):
    penalty = frame_of(balls, (0, 0), rules).record(hit=None).scores[1]
    frame = frame_of(balls, (behind + penalty, 0), rules).record(hit=None, snookered=True)
    assert (frame.points_left, frame.points_remaining) == (left, left[1])
    assert frame.snookers_needed == snookers
    assert f"with {left[1]} left for B and {left[0]} for A." in frame.words
    assert ("B needs" in frame.words) == bool(snookers)


def test_a_free_ball_lapses_when_the_offender_plays_again():
    frame = frame_of(["red1", *COLOURS], (44, 0)).record(hit=None, snookered=True)
    again = frame.decide(choice="play_again")
    assert (again.points_left, again.snookers_needed) == ((35, 35), 2)


def test_a_free_ball_comes_back_with_a_replace():
    frame = frame_of(["red1", *COLOURS], (40, 0), "wpbsa").record(hit=None, snookered=True)
    missed = frame.record(hit=None, miss=True)
    assert (missed.points_left, missed.snookers_needed) == ((35, 35), 2)
    replaced = missed.decide(choice="replace")
    assert (replaced.points_left, replaced.snookers_needed) == ((35, 43), 0)


@pytest.mark.parametrize(
    ("balls", "scores", "left", "needs"),
    [
        (["red1"], (32, 0), (34, 27), "B needs two snookers."),
        (["red1", "red2"], (35, 0), (42, 35), "B needs one snooker."),
        (["red1"], (26, 0), (34, 27), ""),
        (["red1"], (0, 35), (34, 27), ""),
        (["red1"], (0, 36), (34, 27), "A needs one snooker."),
    ],
)
def test_the_colour_after_a_red_counts_for_the_striker_alone(balls, scores, left, needs):
    frame = potting(frame_of([*balls, *COLOURS], scores), "red")
    assert frame.points_left == left
    assert frame.words.partition("A is on a colour.")[2].strip() == needs


@pytest.mark.parametrize("rules", ["club", "wpbsa"])
def test_no_snooker_can_help_on_the_last_black(rules):
    taken_up = frame_of(["black"], (0, 10), rules)
    leader_on_it = potting(frame_of(["pink", "black"], (30, 0), rules), "pink")
    for frame, trailing in ((taken_up, "A"), (leader_on_it, "B")):
        assert (frame.points_left, frame.snookers_needed) == ((7, 7), 0)
        assert frame.words.endswith(f"{trailing} cannot catch up with only the black left.")
    assert frame_of(["black"], (0, 7), rules).words.endswith("with 7 left. A is on black.")


def test_a_re_spotted_black_leaves_seven_to_each():
    level = potting(frame_of(["black"], (0, 7)), "black")
    assert (level.points_left, level.snookers_needed) == ((7, 7), 0)
    assert potting(level.decide(lots=1), "black").points_left == (0, 0)


def test_in_sinuca_a_foul_on_the_last_black_does_help():
    frame = frame_of(["black"], (10, 0), "sinuca")
    assert frame.words.endswith("B needs one foul.")
    assert potting(frame.record(hit=None), "black").winner == 1


def test_in_sinuca_the_bonus_and_the_spent_penalty_shot_are_the_striker_s():
    frame = frame_of(COLOURS[3:], (25, 0), "sinuca")
    assert frame.points_left == (46, 46)
    bonus = potting(frame, "blue")
    assert (bonus.points_left, bonus.snookers_needed) == ((34, 27), 1)
    call = {"penalty": ("black", "top left"), "pockets": {"black": "top left"}}
    assert frame.record(hit="black", potted=["black"], **call).points_left == (39, 46)


@pytest.mark.parametrize(("lead", "miss"), [(27, True), (28, False), (33, False)])
def test_w2_no_miss_when_the_opponent_cannot_count_the_striker_s_colour(lead, miss):
    frame = frame_of(COLOURS, (lead, 0), "wpbsa", on="colour")
    assert frame.play(NUDGE, nominated="black").ruling.miss == miss


@pytest.mark.parametrize(("red", "miss"), [((0.16, 0.15), True), ((0.3, 3.0), False)])
def test_w2_counts_the_free_ball_that_the_foul_gives(red, miss):
    """The blue is struck and plants a red, leaving the opponent 38 behind with one red left."""
    plant = {"white": (1.35, 3.14), "blue": (1.55, 3.34), "red1": (1.7, 3.49), "red2": red}
    # The second red is placed for where the balls stop on this cloth.
    table = sl.Table().with_physics(rolling=0.0127)
    frame = sl.Frame.start("wpbsa", position=sl.Position(PLACES | plant, table), scores=(43, 0))
    after = frame.play(sl.Shot(45, 1.5, top=-0.3))
    assert (after.scores, after.reds) == ((43, 5), 1)
    assert (after.free_ball, after.ruling.miss) == (miss, miss)


@pytest.mark.parametrize(("scores", "name"), [((40, 0), "B"), ((0, 40), "A")])
def test_the_card_says_who_needs_the_snookers(scores, name):
    ax = sl.Match(1, (frame_of(COLOURS, scores),)).plot(Figure().add_subplot())
    assert f"27 left.\n{name} needs four snookers." in ax.texts[0].get_text()


def test_the_chart_shows_what_the_trailer_alone_can_reach():
    frame = potting(frame_of(["red1", *COLOURS], (32, 0)), "red")
    reach = frame.plot(Figure().add_subplot()).lines[-1]
    assert reach.get_ydata().tolist() == [35, 27]
