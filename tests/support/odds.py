"""Are the odds of position play honest, and is the search good enough? On 30 seeded positions."""

import sys

import numpy as np
import pandas as pd
from tiny import sized

import snookerlab as sl
from snookerlab.analysis.position.best_shots import pot_strokes
from snookerlab.common.workers import ALL_CORES
from snookerlab.rules.spotting import respotted
from snookerlab.search.budgets import THOROUGH, Round
from snookerlab.search.likely_pots import likely_pots
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.search.pipeline import Search
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene

COLOURS = ["yellow", "green", "brown", "blue", "pink", "black"]
PLAYERS = [sl.Player.preset(name) for name in ("club", "league", "pro")]
DENSE = THOROUGH._replace(
    rounds=(
        Round(24, 600),
        Round(128, 60),
        *(Round(256, 60, step) for step in (0.06, 0.03, 0.015)),
        Round(1024, 8, centre=True),
    ),
    paces=40,
    tops=tuple(np.linspace(-0.9, 0.9, 19)),
    sides=tuple(sorted(np.linspace(-0.8, 0.8, 11), key=abs)),
    attempts=16_384,
)


def seeded_question(seed):
    """The colours and two to eight reds at the top end, with a fair chance at some ball."""
    rng = np.random.default_rng(seed)
    position = sl.Position(dict.fromkeys(COLOURS, "spot"))
    while len(position) < 8 + seed % 7:
        place = rng.uniform((0.15, 2.0), (1.63, 3.45))
        if position.has_room(place, ball="red"):
            position = position.with_balls(**{f"red{len(position) - 5}": place})
    ball, then = [
        ("black", "red1"),
        ("red1", "colour"),
        ("blue", "red"),
        ("pink", "red2"),
        ("red2", "black"),
    ][seed % 5]
    player = PLAYERS[seed % 3]
    while True:
        white = position[ball] + rng.uniform(-0.7, 0.7, 2)
        odds = LookAhead.on(position, PLAYERS[0], [ball]).after(with_white_at(position, white))
        if position.has_room(white) and odds["chance"] > 0.3:
            return position.with_balls(white=white), ball, then, player


def delivered(position, shot, ball, pocket, player, rng, count):
    """A batch of the player's attempts, and which of them potted."""
    seed = int(rng.integers(8))  # few, as the errors for each are kept
    batch = sl.attempts(position, shot, player=player, count=count, seed=seed)
    slot = batch.balls.index(ball)
    dropped = (batch.pocket[:, slot] == sl.POCKETS.index(pocket)) & (batch.first_hit == slot)
    return batch, dropped & (batch.pocket[:, 0] < 0)


def next_pot(position, then, player, rng):
    """The best next pot, found by aiming at every pocket and playing it. No table is consulted."""
    chances = [0.0]
    names = [b for b in position if b.startswith(then) or (then == "colour" and b in COLOURS)]
    for ball in names:
        for pocket in sl.POCKETS:
            pot = Pot(position, ball, pocket)
            if not pot.is_open or abs(pot.cut(position["white"])) > 85:
                continue
            chances += [_simple_chance(pot, pace, player, rng) for pace in PACES]
    return max(chances)


def gently(pot, top):
    """The best pace for a player whose slow balls do not drift."""
    return min(1.35 * float(pot.dead_weight(pot.position["white"], top=top)), 6)


def comfortably(pot, top):
    return min(float(pot.comfortable_pace(pot.position["white"], top=top)), 6)


def firmly(pot, top):
    return min(1.5 * comfortably(pot, top), 6)


PACES = gently, comfortably, firmly


def _simple_chance(pot, pace, player, rng):
    chances = [0.0]
    # With a cushion or ball behind the white, a high tip lets the cue stay flatter.
    hampered = pot.least_elevation(pot.position["white"]) > 0
    for top in (0.7, 0) if hampered else (0, -0.5):
        try:
            shot = sl.aim(pot.position, pot.ball, pot.pocket, speed=pace(pot, top), top=top)
        except sl.PotNotOnError:
            break
        batch, made = delivered(pot.position, shot, pot.ball, pot.pocket, player, rng, 1000)
        chances.append(made.mean())
        if (batch.pocket[:, 0] >= 0).mean() < 0.03:  # else try again, avoiding the in-off
            break
    return max(chances)


def played_out(position, shot, ball, pocket, then, player, seed, followed):
    """The chance of the pot, and of the next as well, by simulating both strokes."""
    rng = np.random.default_rng(1000 + seed)
    batch, made = delivered(position, shot, ball, pocket, player, rng, 10_000)
    nexts = [] if made.any() else [0.0]
    for final in batch.final[made][:followed]:
        left = {
            name: xy for name, xy in zip(batch.balls, final, strict=True) if not np.isnan(xy[0])
        }
        after = respotted(sl.Position(left), [c for c in COLOURS if c not in left])
        nexts.append(next_pot(after, then, player, rng))
    return made.mean(), made.mean() * np.mean(nexts)


def compared(seed, followed=300):
    position, ball, then, player = seeded_question(seed)
    best = sl.best_shots(position, ball, then=then, player=player)[0]
    pot, both = played_out(position, best.shot, ball, best.pocket, then, player, seed, followed)
    pots = list(likely_pots(Scene(position), player, [ball], DENSE))
    dense = pot_strokes(Search((player, player), DENSE, ALL_CORES, seed=7), pots, then, 1)[0]
    plain = sl.pot_map(position, ball, player=player)
    plain_both = played_out(
        position, plain.best, ball, plain.pocket, then, player, seed, followed // 4
    )[1]
    return {
        "quoted pot less simulated": best.pot - pot,
        "quoted pot and position less simulated": best.pot_and_position - both,
        "dense search less quoted": dense.pot_and_position - best.pot_and_position,
        "pot and position, best stroke": both,
        "pot and position, plain ball": plain_both,
    }


if __name__ == "__main__":
    positions = int(sys.argv[1]) if sys.argv[1:] else sized(30, tiny=1)
    rows = pd.DataFrame([compared(seed, sized(300, tiny=8)) for seed in range(positions)])
    print((100 * rows).round(1).to_string(header=False))
    print((100 * rows.agg(["min", "mean", "max"]).T).round(1))
