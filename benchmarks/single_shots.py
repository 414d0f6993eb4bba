"""Each preset's chance at a few well-known shots, on the match table."""

import numpy as np
import pandas as pd
from harness import sized

import snookerlab as sl
from snookerlab.players.presets import PRESETS
from snookerlab.rules import sightlines

POTS = ("three-quarter black, high", "straight blue, on the baulk line", "eighth black, high")
COLOURS = sl.Position(sl.Table.preset("match").spots)
HIDDEN = COLOURS.with_balls(white="30 mm behind the brown", red1="3 balls left of the pink")
IN_THE_OPEN = COLOURS.with_balls(white=(0.95, 0.5), red1=(1.4, 2.85))
SEEDS = range(sized(10, tiny=1))  # each search may settle on a different safety


def chances(player):
    found = {
        pot: sl.pot_map(sl.set_up(pot), pocket="top right", player=player).best_chance
        for pot in POTS
    }
    escape = sl.escapes(HIDDEN, "red1", cushions=1, player=player)[0]
    safeties = [sl.best_safeties(IN_THE_OPEN, "red1", player=player, seed=s)[0] for s in SEEDS]
    snookers = {
        "snooker": np.mean([safety.snooker for safety in safeties]),
        "its spread over searches": np.std([safety.snooker for safety in safeties]),
        "full snooker": np.mean([safety.full_snooker for safety in safeties]),
    }
    return found | {"escape": 1 - escape.foul} | snookers


def snookered_by_chance(count=20_000):
    """The shares of snookers and of full snookers, with the white and the red put anywhere."""
    table, rng = COLOURS.table, np.random.default_rng(0)
    near, far = table.ball_radius, np.array([table.width, table.length]) - table.ball_radius
    whites, reds = rng.uniform(near, far, (2, count, 2))
    colours = np.broadcast_to([*COLOURS.values()], (count, len(COLOURS), 2))
    view = whites, reds[:, None], colours, table.ball_radius
    return sightlines.snookered(*view).mean(), 1 - sightlines.can_reach(*view).mean()


print("Snookered by chance: {:.0%}, and fully {:.0%}".format(*snookered_by_chance()))
found = {player: chances(player) for player in sized(PRESETS, tiny=["club"])}
print((100 * pd.DataFrame(found)).round().to_string())
