"""Do drills land on their target? Every focus for every preset player, asked for 60%."""

import sys
import time

import pandas as pd
from harness import sized

import snookerlab as sl
from snookerlab.players.presets import PRESETS
from snookerlab.training.drills.focus import FOCUSES

rows = []
for focus in sys.argv[1:] or sized(FOCUSES, tiny=["black"]):
    for player in sized(PRESETS, tiny=["club"]):
        started = time.perf_counter()
        drill = sl.generate_drill(focus, player=player, success=0.6)
        taken = time.perf_counter() - started
        fresh = [100 * task.chance_for(player, seed=99) for task in drill.tasks]
        for_club = 100 * drill.chance_for("club")
        figures = (len(fresh), sum(fresh) / len(fresh), min(fresh), max(fresh), for_club, taken)
        rows.append((focus, player, drill.on_target, *figures))
columns = "focus player on_target tasks fresh hardest easiest for_a_club_player seconds"
print(pd.DataFrame(rows, columns=columns.split()).round(1).to_string(index=False))
