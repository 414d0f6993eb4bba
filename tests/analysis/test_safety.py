import estimates
import numpy as np
import odds
import pytest
from pytest import approx

import snookerlab as sl
from snookerlab.common.geometry import heading
from snookerlab.rules.sightlines import run_to

COLOURS = dict(sl.Table.preset().spots)
SNOOKERED = sl.Position(
    COLOURS | {"white": "30 mm behind the brown", "red1": "3 balls left of the pink"}
)
LEAGUE = sl.Player.preset("league")


def refereed(frame, offer, count):
    """The frames that follow when a league player attempts a stroke."""
    rng = np.random.default_rng(0)
    batch, _ = odds.delivered(frame.position, offer.shot, "red1", "top_left", LEAGUE, rng, count)
    strokes = zip(batch.aim, batch.speed, batch.side, batch.top, strict=True)
    return [frame.play(sl.Shot(*stroke)) for stroke in strokes]


def is_fully_snookered(frame):
    """Whether no straight line meets a red first, trying every twentieth of a degree."""
    if frame.ruling.foul or not frame.snookered:
        return False
    names = [ball for ball in frame.position if ball != "white"]
    white, balls = np.array(frame.position["white"]), np.array([frame.position[b] for b in names])
    runs = run_to(white, heading(np.arange(0, 360, 0.05)), balls, frame.table.ball_radius)
    met_first = runs.argmin(axis=1)[np.isfinite(runs.min(axis=1))]
    return not any(names[n].startswith("red") for n in set(met_first))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reds", "least", "most"),
    [([(0.18, 2.68)], 0, 0.2), ([(0.06, 3.51), (1.72, 3.51), (1.73, 1.78), (0.06, 0.06)], 0.5, 1)],
    ids=["one red", "reds over four pockets"],
)
def test_a_safety_leaves_what_it_says(reds, least, most):
    balls = {f"red{n}": place for n, place in enumerate(reds, 1)}
    position = sl.Position(COLOURS | {"white": (0.4, 0.5), **balls})
    frame = sl.Frame.start("wpbsa", position=position)
    best = sl.best_safeties(frame, player=LEAGUE)[0]
    after, rng = refereed(frame, best, 300), np.random.default_rng(1)
    assert best.foul == approx(np.mean([f.ruling.foul for f in after]), abs=0.04)
    assert best.snooker == approx(
        np.mean([f.snookered and not f.ruling.foul for f in after]), abs=0.07
    )
    assert best.full_snooker == approx(np.mean([is_fully_snookered(f) for f in after]), abs=0.07)

    def best_pot(position):
        # Aiming along the best line misses the pots that need a thicker contact.
        aimed = odds.next_pot(position, "red", LEAGUE, rng)
        tried = [ball for ball in balls if ball in position and aimed <= 0.9]
        return max([aimed, *(estimates.brute_force(position, red, LEAGUE) for red in tried)])

    leaves = [best_pot(f.position) for f in after[:80]]
    assert best.leaves == approx(np.mean(leaves), abs=0.05)
    assert least <= best.leaves < most


def test_it_rolls_up_behind_a_colour_for_a_snooker():
    position = sl.Position(
        COLOURS | {"white": "6 in behind the brown", "red1": "between pink and black"}
    )
    frame = sl.Frame.start("wpbsa", position=position, on="colour")
    best = sl.best_safeties(frame, "brown", player="pro")[0]
    assert best.snooker > 0.9
    assert frame.play(best.shot, nominated="brown").snookered


@pytest.mark.slow
def test_the_break_off_clips_the_pack_and_comes_back_down_the_table():
    frame = sl.Frame.start("wpbsa")
    best = sl.break_offs(frame, player="league")[0]
    after = frame.play(best.shot, white=best.white)
    assert after.scores == (0, 0)
    assert best.ball in ("red10", "red15")  # coaches teach the end red of either of the back rows
    assert after.position["white"][1] < 1
    assert best.foul < 0.1


@pytest.mark.slow
def test_the_break_off_comes_back_to_baulk():
    frame = sl.Frame.start("wpbsa")
    for seed in range(8):
        best = sl.break_offs(frame, player="league", seed=seed)[0]
        after = frame.play(best.shot, white=best.white)
        assert after.position["white"][1] < frame.table.baulk_line, seed


def test_escapes_take_the_routes_and_have_the_chances_that_they_say():
    found = sl.escapes(SNOOKERED, player=LEAGUE)
    assert {len(escape.route) for escape in found} == {1, 2, 3}
    assert [escape.hit for escape in found] == sorted(
        (escape.hit for escape in found), reverse=True
    )
    assert len({escape.route for escape in found}) == len(found)
    for escape in found:
        events = sl.simulate(SNOOKERED, escape.shot).events
        contact = events.query("kind == 'ball'").iloc[0]
        assert (contact.other, len(events.query("kind == 'cushion' and time < @contact.time"))) == (
            "red1",
            len(escape.route),
        )
        batch, _ = odds.delivered(
            SNOOKERED, escape.shot, "red1", "top_left", LEAGUE, np.random.default_rng(0), 4000
        )
        assert escape.hit == approx((batch.first_hit == 1).mean(), abs=0.04)
        x, y = np.subtract(escape.aim_at, SNOOKERED["white"])
        assert np.degrees(np.arctan2(y, x)) % 360 == approx(escape.shot.aim)


def test_the_wrong_question_gets_pointed_to_the_right_one():
    hidden = SNOOKERED.with_balls(red1="between pink and black")
    with pytest.raises(sl.SnookerError, match="Use escapes"):
        sl.best_safeties(hidden)
    with pytest.raises(sl.PotNotOnError, match="best_safeties"):
        sl.plan_break(hidden)
    with pytest.raises(sl.SnookerError, match="pink is not on"):
        sl.escapes(sl.Frame.start(position=hidden), "pink")
