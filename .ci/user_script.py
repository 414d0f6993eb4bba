"""A user's script, which `mypy --strict` checks against the installed wheel. It is not run."""

from concurrent.futures import ThreadPoolExecutor
from typing import assert_type

from distributed import Client

import snookerlab as sl


def easiest(position: sl.Position, client: Client) -> sl.Shot:
    found: sl.PotMap = sl.pot_map(position, "black", player="club", executor=client)
    return found.best


position = sl.set_up("three-quarter-ball black, high")
result: sl.Result = sl.simulate(position, sl.aim(position, "black"))
batch: sl.Batch = sl.simulate_many(position, aim=[30, 31], speed=2, executor=ThreadPoolExecutor())
best = sl.best_shots(position, "black")
assert_type(best[0], sl.PotStroke)
assert_type(best[0].pot, float)
assert_type(sl.Frame.start().record(hit="red").ruling, sl.Ruling | None)
assert_type(sl.ShotLab(position).shot, sl.Shot)
assert_type(sl.TableEditor().position, sl.Position)
assert_type(sl.GameTable().game, sl.Game)
assert_type(sl.__version__, str)

# Strict mode reports an ignore that is not needed, so each of these has to be caught.
sl.pot_mpa(position)  # type: ignore[attr-defined]
sl.pot_map(position, executor=4)  # type: ignore[arg-type]
