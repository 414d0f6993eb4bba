"""The look-up tables of pot chance, when many threads want them at once."""

from concurrent.futures import ThreadPoolExecutor

import snookerlab as sl
from snookerlab.common.workers import Workers
from snookerlab.search.pot_lookup import pot_tables_for


def test_threads_that_ask_together_share_one_set_of_tables():
    table, player = sl.Table.preset(), sl.Player(aim_sd=0.0321)
    with ThreadPoolExecutor(8) as scoreboards:
        found = list(scoreboards.map(pot_tables_for, [table] * 8, [player] * 8))
    assert all(tables is found[0] for tables in found)


def test_the_tables_are_built_without_the_pool_whose_threads_may_be_waiting_for_them(monkeypatch):
    asked, share_out = set(), Workers.map

    def noting(workers, *jobs, **options):
        asked.add(workers.threads)
        return share_out(workers, *jobs, **options)

    monkeypatch.setattr(Workers, "map", noting)
    pot_tables_for(sl.Table.preset().with_pockets(corner=0.0871), sl.Player(aim_sd=0.05))
    assert asked == {1}
