import numpy as np
import pytest
from training.test_log import HEADING, read

import snookerlab as sl


def test_a_trend_is_seldom_seen_in_luck_and_is_seen_when_it_is_there():
    rng = np.random.default_rng(0)
    rates = {"flat": np.full(12, 0.5), "rising": np.linspace(0.25, 0.75, 12)}
    rows = [
        f"2025-03-{day + 1:02},{kind} "
        f"{n},{rng.binomial(20, np.clip(rate + rng.normal(0, 0.05), 0, 1))}/20\n"
        for kind in rates
        for n in range(100)
        for day, rate in enumerate(rates[kind])
    ]
    found = read(HEADING + "".join(rows)).progress().to_dataframe()
    flat = found.routine.str.startswith("flat")
    assert found.trend[flat].isin(["improving", "slipping"]).mean() <= 0.08
    assert (found.trend[~flat] == "improving").mean() >= 0.85


def test_the_routine_furthest_behind_its_pass_mark_is_next():
    progress = read(
        f"{HEADING}3/2/25,long blues,9/20\n,round the black,9/20\n,line up,60"
    ).progress(player="league")
    assert progress.work_on == "Round the black"
    assert "9 of 20 lately against a pass mark of 75%" in progress.reason
    assert "The marks are for a league player." in progress.reason


def test_a_weak_player_is_held_to_their_own_standard():
    log = read(f'{HEADING}3/2/25,long blues,8/80\n,round the black,26/80\n,line up,"1, 7, 0, 6"')
    fitted, league = log.progress(), log.progress(player="league")
    rows = fitted.to_dataframe().set_index("routine")
    assert rows.pass_mark["Round the black"] == pytest.approx(26 / 80, abs=0.07)
    assert (rows.pass_mark < 0.6 * league.to_dataframe().set_index("routine").pass_mark).all()
    assert "which is how these scores look" in fitted.reason


def test_what_to_work_on_depends_on_the_standard():
    log = read(f"{HEADING}3/2/25,long blues,20/100\n,round the black,42/100")
    assert log.progress(player="beginner").work_on == "Round the black"
    assert log.progress(player="pro").work_on == "Long blues"


def test_with_nothing_to_fit_the_marks_are_as_written():
    progress = read(f"{HEADING}3/2/25,screw ladder,4/12").progress()
    assert progress.to_dataframe().pass_mark[0] == sl.Routine.preset("screw ladder").pass_mark / 12
    assert "The marks are for" not in progress.reason
