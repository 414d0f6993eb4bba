"""Position play on a 22-ball table, costed in pooltool's two-ball shots."""

import numpy as np
from harness import pooltool, seconds

import snookerlab as sl
from snookerlab.search import pot_lookup

# An open frame: the colours on their spots, and 15 reds spread from the blue to the black.
rng = np.random.default_rng(1)
position = sl.set_up("three-quarter black, high", among=sl.Position(sl.Table.preset().spots))
while len(position) < 22:
    place = rng.uniform((0.1, 1.9), (1.68, 3.0))
    if position.has_room(place, ball="red"):
        position = position.with_balls(**{f"red{len(position) - 6}": place})
shot = sl.aim(position, "black")

WORK = {
    "best_shots, black then any red": lambda: sl.best_shots(position, "black", then="red"),
    "best_shots, any red then a colour": lambda: sl.best_shots(position, "red", then="colour"),
    "finish_map": lambda: sl.finish_map(position, "black", then="red"),
    "scatter_map": lambda: sl.scatter_map(position, shot),
    "in_off_map": lambda: sl.in_off_map(position, "black"),
    "position_map, black": lambda: sl.position_map(position, "black"),
    "position_map, blue": lambda: sl.position_map(position, "blue"),
    "position_map, black then any red": lambda: sl.position_map(position, "black", then="red"),
    "position_map, blue then any red": lambda: sl.position_map(position, "blue", then="red"),
}


def from_cold(work):
    """Each run fills in the player's look-up tables again, as a first call must."""
    pot_lookup.pot_tables_for.cache_clear()
    work()


unit = np.median([pooltool("two balls", 400)["per_shot"] for _ in range(3)])
print(f"one pooltool shot: {unit * 1000:.1f} ms")
for name, work in WORK.items():
    (taken,) = seconds(lambda work=work: from_cold(work), repeats=3)
    print(f"{name}: {taken:.2f} s, or {taken / unit:,.0f} shots")
