import pytest

import snookerlab as sl

COLOURS = ["yellow", "green", "brown", "blue", "pink", "black"]


def potting(game, *balls):
    for ball in balls:
        game = game.record(hit=ball, potted=[ball])
    return game


@pytest.mark.parametrize(("reds", "maximum"), [(6, 75), (10, 107), (15, 147)])
def test_c29_break_and_points_remaining_add_up_to_the_maximum(reds, maximum):
    frame = sl.Frame.start(reds=reds)
    for ball in ["red", "black"] * reds + COLOURS:
        assert frame.current_break + frame.points_remaining == maximum
        frame = potting(frame, ball)
    assert (frame.highest_breaks, frame.points_remaining) == ((maximum, 0), 0)


def test_sinuca_points_remaining_add_up_to_112():
    frame = sl.Frame.start("sinuca").record(hit="red")
    call = {"penalty": {"ball": "black", "pocket": "top left"}, "pockets": {"black": "top left"}}
    for ball in ["red", *COLOURS[:-1]]:
        for entry in ({"hit": "black", **call}, {"hit": ball}, {"hit": "black"}):
            assert frame.current_break + frame.points_remaining == 112
            frame = frame.record(potted=[entry["hit"]], **entry)
    assert frame.points_remaining == 7


@pytest.mark.parametrize(
    ("balls", "lead", "snookers"),
    [
        (COLOURS, 27, 0),
        (COLOURS, 28, 1),
        (COLOURS, 32, 2),
        (COLOURS[3:], 23, 1),
        (COLOURS[4:], 20, 2),
    ],
)
def test_c29_snookers_needed(balls, lead, snookers):
    position = sl.Position(dict.fromkeys(balls, "spot"))
    assert sl.Frame.start(position=position, scores=(lead, 0)).snookers_needed == snookers


def test_c27_best_of_three_alternates_the_break_off_and_is_reported_in_frames(tmp_path):
    match = potting(sl.Match.start(best_of=3, players=("A", "B")), *["red", "black"] * 6, *COLOURS)
    assert (match.frames_won, match.frame.striker, match.over) == ((1, 0), 1, False)
    match = match.record(hit="red").decide(choice="concede")
    assert (match.frames_won, match.frame.striker) == ((1, 1), 0)
    match = match.decide(choice="concede")
    assert match.words == "B beats A 2–1 in frames. Highest break: 75 by A."
    assert match.to_dataframe().broke_off.tolist() == ["A", "B", "A"]
    match.save(tmp_path / "match.toml")
    assert sl.Match.load(tmp_path / "match.toml") == match
    with pytest.raises(sl.SnookerError, match="match is over"):
        match.record(hit="red")


def test_c27_one_frame_is_reported_in_points_and_only_wpbsa_goes_longer_than_three():
    match = potting(sl.Match.start("wpbsa"), *["red", "black"] * 15, *COLOURS)
    assert "147–0 in points. Highest break: 147 by Player A, a century" in match.words
    drawn = sl.Match.start("wpbsa", best_of=2).decide(choice="concede").decide(choice="concede")
    assert (drawn.over, drawn.winner) == (True, None)
    with pytest.raises(sl.SnookerError, match="best of 3"):
        sl.Match.start("club", best_of=5)


def test_c26_level_at_the_cap_the_better_break_wins():
    frame = (
        sl.Frame.start()
        .record(hit="red", potted=["red"] * 4)
        .record(hit="yellow", nominated="yellow")
    )
    frame = frame.record(hit="red").record(hit=None)
    for _ in range(236):
        frame = frame.record(hit="red")
    assert (frame.scores, frame.winner) == ((4, 4), 0)


def test_c19_a_free_ball_and_the_ball_on_together():
    on_red = sl.Frame.start().record(hit=None, snookered=True)
    assert (
        on_red.record(hit=["pink", "red"], potted=["pink", "red"], nominated="pink").current_break
        == 2
    )
    assert on_red.record(hit="red", nominated="black").ruling.conceded == 4
    assert on_red.record(hit="black", potted=["black", "white"]).ruling.conceded == 4
    on_green = sl.Frame.start(position=sl.Position(dict.fromkeys(COLOURS[1:], "spot"))).record(
        hit=None, snookered=True
    )
    for potted in (["pink", "green"], ["green"]):
        after = on_green.record(hit="pink", potted=potted)
        assert (after.current_break, after.on, after.points_remaining) == (3, "brown", 22)


def test_w6_is_no_foul_with_only_pink_and_black():
    frame = sl.Frame.start("wpbsa", position=sl.Position({"pink": "spot", "black": "spot"}))
    assert frame.record(hit=None, snookered=True).record(hit="black", snookered=True).scores == (
        0,
        6,
    )


@pytest.mark.parametrize(
    ("entry", "conceded"),
    [
        ({"foul": "jump"}, 4),
        ({"foul": "touch", "involved": "blue"}, 5),
        ({"foul": "measuring"}, 7),
        ({"foul": "feet", "potted": ["red", "pink"]}, 6),
        ({"off_table": ["pink"]}, 6),
    ],
)
def test_w8_fouls_that_only_a_person_can_see(entry, conceded):
    assert sl.Frame.start("wpbsa").record(hit="red", **entry).scores == (0, conceded)
    assert sl.Frame.start("sinuca").record(hit="red").record(hit="red", **entry).scores == (7, 0)


def test_w9_the_leader_may_claim_and_a_stalemate_restarts():
    position = sl.Position({"pink": "spot", "black": "spot"})
    frame = potting(sl.Frame.start("wpbsa", position=position, scores=(5, 0)), "pink")
    assert frame.decide(choice="claim").winner == 0
    again = (
        potting(sl.Frame.start("wpbsa", striker=1), "red")
        .record(hit=None)
        .decide(choice="stalemate")
    )
    assert (again.scores, again.striker, again.reds, again.in_hand) == ((0, 0), 1, 15, True)


def test_s8_a_second_penalty_call_is_void_and_s12_a_tie_is_re_spotted():
    call = {"penalty": {"ball": "pink", "pocket": "top_left"}, "pockets": {"pink": "top_left"}}
    frame = sl.Frame.start("sinuca").record(hit="red").record(hit="pink", potted=["pink"], **call)
    assert frame.record(hit="pink", potted=["pink"], **call).scores == (7, 6)
    level = potting(
        sl.Frame.start("sinuca", position=sl.Position({"black": "spot"}), scores=(0, 7)), "black"
    )
    assert level.decide(lots=1).record(hit=None).winner == 0


def test_a_ruling_says_what_happened_and_by_which_rule():
    frame = sl.Frame.start(players=("A", "B")).record(hit="pink", potted=["pink"], snookered=True)
    assert repr(frame.ruling) == (
        "Foul: the white struck the pink first, with red on. B gets 6. The pink is spotted. "
        "Free ball. (C12, C13, C20, C18)"
    )
    assert frame.position is None
    assert frame.to_dataframe().loc[1, ["player", "conceded", "score_1"]].tolist() == ["A", 6, 6]


CLUB, WPBSA = sl.Frame.start(), sl.Frame.start("wpbsa")
SINUCA = sl.Frame.start("sinuca").record(hit="red")
ON_GREEN = potting(sl.Frame.start(position=sl.Position(dict.fromkeys(COLOURS, "spot"))), "yellow")
SHOT = sl.Shot(90.3, 3)


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: ON_GREEN.record(hit="yellow"), "already down"),
        (lambda: ON_GREEN.record(hit="green", potted=["red"]), "no red left"),
        (
            lambda: CLUB.record(hit="red", potted=["red"] * 7),
            "7 reds cannot be potted with six reds left",
        ),
        (lambda: CLUB.record(hit="red", potted=["pink", "pink"]), "twice"),
        (lambda: CLUB.record(hit="white"), "cannot be the white"),
        (lambda: CLUB.record(hit=None, potted=["red"]), "none is struck"),
        (lambda: CLUB.record(hit="red", nominated="blue"), "red is on, with no free ball"),
        (lambda: CLUB.record(hit=None, miss=True), "no miss rule"),
        (lambda: CLUB.record(hit="red", foul="push"), "C16"),
        (
            lambda: CLUB.record(hit="red", penalty={"ball": "red", "pocket": "top_left"}),
            "only in Sinuca",
        ),
        (lambda: WPBSA.record(hit="red", potted=["white"], miss=True), "only when first contact"),
        (lambda: SINUCA.record(hit="red", potted="red", penalty=("red", "top_left")), "Say where"),
        (lambda: CLUB.decide(choice="concede").record(hit="red"), "frame is over"),
        (lambda: CLUB.decide(choice="concede").play(SHOT), "frame is over"),
        (lambda: CLUB.decide(choice="play_again"), "only straight after"),
        (
            lambda: CLUB.record(hit=None).decide(choice="play_again").decide(choice="play_again"),
            "not on offer",
        ),
        (lambda: WPBSA.record(hit=None).decide(choice="replace"), "foul and a miss"),
        (lambda: CLUB.decide(lots=0), "re-spotted black"),
        (lambda: CLUB.play(SHOT, white=(0.889, 0.8)), "outside the D"),
        (lambda: CLUB.play(SHOT, white=(0.889, 0.72)), "overlap"),
        (lambda: CLUB.play(SHOT).play(SHOT, white=(0.889, 0.6)), "not in hand"),
        (lambda: CLUB.record(hit="red").play(SHOT), "no position"),
        (lambda: CLUB.judge(sl.simulate_many(WPBSA.position, aim=90, speed=1)), "another position"),
        (
            lambda: CLUB.judge(
                sl.simulate_many(CLUB.position, aim=90, speed=1, white=[(1, 0.6), (1, 1)])
            ),
            "outside the D",
        ),
        (lambda: sl.Frame.start(reds=7), "6 or 10 or 15"),
        (lambda: sl.Frame.start("pool"), "Unknown rule set"),
    ],
)
def test_an_impossible_entry_is_refused_with_the_reason(attempt, reason):
    with pytest.raises(sl.SnookerError, match=reason):
        attempt()


def test_a_record_whose_entries_cannot_have_happened_is_refused(tmp_path):
    path = tmp_path / "frame.toml"
    CLUB.play(sl.Shot(92, 2)).save(path)
    path.write_text(path.read_text().replace("[[entries]]", '[[entries]]\npotted = ["red"]'))
    with pytest.raises(sl.SnookerError, match="entry 1: the balls on the table do not agree"):
        sl.Frame.load(path)


def test_a_highest_break_that_is_shared_names_everyone_who_made_it():
    match = sl.Match.start("wpbsa", players=("A", "B"))
    match = match.record_break(22, leaving=12).record_break(22, leaving=9)
    assert match.words.endswith("Highest break: 22 by A and B.")
