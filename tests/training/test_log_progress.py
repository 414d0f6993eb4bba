import numpy as np
from training.test_log import HEADING, read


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
    ).progress()
    assert progress.work_on == "Round the black"
    assert "9 of 20 lately against a pass mark of 60%" in progress.reason
