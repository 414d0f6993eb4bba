"""C30."""

import re

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import snookerlab as sl
from snookerlab.plot import pages

PAIRS = (("A", "B"), ("C", "D"))
NUDGE = sl.Shot(270, 0.01)  # strikes nothing


def potting(game, *balls):
    for ball in balls:
        game = game.record(hit=ball, potted=[ball])
    return game


def next_visits(frame, count=5):
    names = ""
    for _ in range(count):
        names += frame.striker_name
        frame = frame.record(hit="black" if frame.on == "colour" else frame.on)
    return names


@pytest.mark.parametrize("rules", ["club", "wpbsa", "sinuca"])
def test_every_frame_of_a_match_opens_at_the_handicap(rules):
    match = sl.Match.start(rules, best_of=3, handicap=(0, 14), players=("A", "B"))
    assert "B starts on 14." in match.frame.words
    match = match.record(hit="red").decide(choice="concede")
    assert (match.frame.scores, match.frame.handicap) == ((0, 14), (0, 14))
    assert (match.frame.striker, match.frame.highest_breaks) == (1, (0, 0))
    assert match.words == "A leads B 1–0 in frames. B starts on 14 in each frame."


def test_a_handicap_counts_in_the_result_and_in_the_snookers():
    frame = sl.Frame.start(handicap=(0, 21))
    frame = potting(frame, *["red", "yellow"] * 6, "yellow").record(hit="green")
    assert (frame.scores, frame.highest_breaks) == ((20, 21), (20, 0))
    assert potting(frame, "green", "brown", "blue", "pink", "black").scores == (20, 46)
    assert sl.Frame.start(handicap=(80, 0)).snookers_needed == 2


def test_a_re_rack_goes_back_to_the_handicap_and_the_opener(tmp_path):
    position = sl.Position({"pink": "spot", "black": "spot"})
    frame = sl.Frame.start(
        "wpbsa", position=position, scores=(30, 40), handicap=(7, 14), players=PAIRS, striker=1
    )
    frame.record(hit="pink").record(hit="pink").save(tmp_path / "frame.toml")
    again = sl.Frame.load(tmp_path / "frame.toml").decide(choice="stalemate")
    assert (again.scores, next_visits(again)) == ((7, 14), "CADBC")


def test_pairs_share_a_score_and_take_visits_in_rotation():
    frame = sl.Frame.start(players=PAIRS)
    assert (frame.players, frame.sides, next_visits(frame)) == (PAIRS, ("A & B", "C & D"), "ACBDA")
    frame = potting(frame, "red", "pink").record(hit="red").record(hit=None)
    assert frame.ruling.words == "Foul: no ball was struck. A & B get 4."
    frame = potting(frame, "red")
    assert frame.words == (
        "B pots a red for 1: break 1. A & B 12, C & D 0, with 66 left for A & B and 59 for C & D. "
        "B is on a colour."
    )
    assert frame.decide(choice="concede").words == "B concedes. C & D win 0–12."
    history = frame.to_dataframe()
    assert (history.player.tolist(), history["break"].tolist()) == (list("AAACB"), [1, 7, 0, 0, 1])
    assert history.pair.tolist() == ["A & B"] * 3 + ["C & D", "A & B"]


@pytest.mark.parametrize("choice", ["play_again", "replace"])
@pytest.mark.parametrize(("earlier", "order"), [(0, "ACBDA"), (3, "DACBD")])
@pytest.mark.parametrize("simulated", [False, True])
def test_the_offender_plays_again_and_the_rotation_is_unchanged(choice, earlier, order, simulated):
    position = sl.Position({"white": (0.5, 1), "red1": (0.5, 3), "red2": (1, 3), "black": "spot"})
    frame = sl.Frame.start("wpbsa", position=position, players=PAIRS)
    for _ in range(earlier):
        frame = frame.play(NUDGE)
    for _ in range(2):
        frame = frame.play(NUDGE) if simulated else frame.record(hit=None, miss=True)
        frame = frame.decide(choice=choice)
        assert frame.ruling.words.startswith(order[1])
        assert f" {order[0]} " in frame.ruling.words
    assert next_visits(frame) == order


def test_the_sinuca_opener_keeps_all_three_tries():
    frame = sl.Frame.start("sinuca", players=PAIRS, handicap=(5, 0))
    for _ in range(3):
        frame = frame.record(hit=None)
    assert frame.to_dataframe().player.tolist() == ["A"] * 3
    assert (frame.scores, next_visits(frame)) == ((5, 7), "CBDAC")


@pytest.mark.parametrize(("lots", "order"), [(0, "BDACB"), (1, "CBDAC")])
def test_the_rotation_carries_on_at_a_re_spotted_black(lots, order):
    def start(scores, seed=0):
        position = sl.set_up("straight black")
        return sl.Frame.start(position=position, scores=scores, players=PAIRS, seed=seed)

    shot = sl.aim(start((0, 7)), "black", top=-0.5)
    drawn = [start((0, 7), seed).play(shot) for seed in range(8)]
    assert {frame.striker_name for frame in drawn} == {"B", "C"}
    for level in (potting(start((0, 7)), "black"), start((7, 0)).record(hit=None), *drawn):
        frame = level.decide(lots=lots)
        assert frame.ruling.words == f"{order[0]} plays first at the re-spotted black."
        assert (frame.to_dataframe().player.iloc[-1], next_visits(frame)) == (order[0], order)


def test_the_break_off_goes_round_all_four_and_the_card_says_whose_break(tmp_path):
    match = sl.Match.start("wpbsa", best_of=7, players=PAIRS, handicap=(0, 14))
    orders = []
    for balls in (["red"], ["red", "black"], ["red", "blue"], []):
        orders.append(next_visits(match.frame, 4))
        match = potting(match.record(hit="red").record(hit="red"), *balls).decide(choice="concede")
        match.save(tmp_path / "match.toml")
        assert sl.Match.load(tmp_path / "match.toml") == match
    assert orders == ["ACBD", "CBDA", "BDAC", "DACB"]
    card = match.to_dataframe()
    assert card.broke_off.tolist() == list("ACBDA")
    assert card.winner.tolist() == ["C & D", "A & B", "C & D", "A & B", ""]
    assert card.break_by_0.tolist() == ["B", "", "A", "", ""]
    assert card.break_by_1.tolist() == ["", "D", "", "", ""]
    assert match.words == (
        "A & B and C & D are level at 2–2 in frames. C & D start on 14 in each frame. "
        "Highest break: 8 by D."
    )


def test_a_match_refuses_a_frame_with_another_handicap_or_order():
    match = sl.Match.start(players=PAIRS, handicap=(0, 14))
    swapped = sl.Frame.start(players=(("B", "A"), ("C", "D")), handicap=(0, 14))
    for frame in (sl.Frame.start(players=PAIRS), swapped):
        with pytest.raises(sl.SnookerError, match="not this match's frame"):
            match.with_frame(frame)


def test_long_names_and_long_matches_fit_their_cells_on_the_card():
    names = [f"{first} Bahadur Shrestha-Vasconcelos de Albuquerque" for first in "ABCD"]
    match = sl.Match.start("wpbsa", best_of=19, players=(names[:2], names[2:]), handicap=(0, 14))
    for _ in range(12):
        match = potting(match, "red").decide(choice="concede")
    with pages.house_style():
        figure = pages.compose(match, pages.as_theme("cloth"))
        FigureCanvasAgg(figure).draw()
    for cell in figure.axes[0].tables[0].get_celld().values():
        box, text = cell.get_window_extent(), cell.get_text().get_window_extent()
        assert text.width < box.width
        assert text.height < box.height
        assert cell.get_fontsize() >= 9


@pytest.mark.parametrize("start", [sl.Frame.start, sl.Match.start, sl.Game.start])
@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"handicap": 14}, r"one for each side, as in \(0, 14\)"),
        ({"handicap": (0, 7, 14)}, "handicap must be a pair"),
        ({"handicap": (0, -7)}, "handicap is -7; it must be at least 0"),
        ({"handicap": (0, 3.5)}, "handicap must be a whole number"),
        ({"handicap": (0, "14")}, "handicap must be a whole number"),
        ({"players": ("A", "B", "C", "D")}, "or two pairs"),
        ({"players": (("A", "B"), "CD")}, "or two pairs"),
        ({"players": (("A", "B", "E"), ("C", "D", "F"))}, "or two pairs"),
        ({"players": (("A", "B"), ("C", "A"))}, "'A' is repeated"),
        ({"players": (("A", "B"), ("C", ""))}, "A player's name"),
    ],
)
def test_bad_handicaps_and_pairs_are_refused(start, options, reason):
    with pytest.raises(sl.SnookerError, match=reason):
        start(**options)


def test_scores_below_the_handicap_are_refused():
    with pytest.raises(sl.SnookerError, match="scores include the handicap"):
        sl.Frame.start(scores=(20, 5), handicap=(0, 14))


def test_a_saved_order_in_which_partners_follow_each_other_is_refused(tmp_path):
    path = tmp_path / "frame.toml"
    sl.Frame.start(players=PAIRS).save(path)
    path.write_text(re.sub(r"order = \[[^]]*]", 'order = ["A", "B", "C", "D"]', path.read_text()))
    with pytest.raises(sl.SnookerError, match="the sides taking turns"):
        sl.Frame.load(path)


def test_a_partner_who_plays_out_of_turn_leaves_the_order_as_it_was():
    frame = sl.Frame.start("wpbsa", players=PAIRS).record(hit="red")  # C is due
    fouled = frame.record(hit="red", foul="out_of_turn", by="D")
    assert (fouled.scores, fouled.to_dataframe().player.iloc[-1]) == ((4, 0), "D")
    assert next_visits(fouled) == "BDACB"
    again = fouled.decide(choice="play_again")
    assert next_visits(again) == "DBDAC"
    with pytest.raises(sl.SnookerError, match="by names who played out of turn"):
        frame.record(hit="red", foul="out_of_turn", by="C")


def test_pairs_change_their_order_only_between_frames(tmp_path):
    match = sl.Match.start(best_of=3, players=PAIRS).decide(choice="concede")
    changed = match.with_order(["D", "A", "C", "B"])
    assert next_visits(changed.frame) == "DACBD"
    changed.save(tmp_path / "match.toml")
    assert sl.Match.load(tmp_path / "match.toml") == changed
    with pytest.raises(sl.SnookerError, match="only before a frame begins"):
        changed.record(hit="red").with_order(["C", "A", "D", "B"])


@pytest.mark.parametrize("side", [0, 1])
def test_either_side_concedes_whoever_is_at_the_table(side, tmp_path):
    frame = potting(sl.Frame.start(players=PAIRS), "red", "black")
    over = frame.decide(choice="concede", side=side)
    assert (over.winner, over.scores) == (1 - side, (8, 0))
    over.save(tmp_path / "frame.toml")
    assert sl.Frame.load(tmp_path / "frame.toml") == over
