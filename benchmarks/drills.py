"""Do drills land on their target? Every focus for every preset player, asked for 60%.

Each drill's sheet is drawn too, and any words that lie over a ball or a pocket are counted.
"""

import sys
import time
from functools import partial

import pandas as pd
from harness import sized

# isort: split
from covered import words_over_balls

import snookerlab as sl
from snookerlab.players.presets import PRESETS
from snookerlab.plot.cells import cells_a_page
from snookerlab.plot.sheets import _drill_page
from snookerlab.plot.theme import as_theme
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
        numbers = range(1, min(len(fresh), cells_a_page(drill.tasks[0])) + 1)
        covering, _ = words_over_balls(partial(_drill_page, drill, numbers, as_theme("print")))
        rows.append((focus, player, drill.on_target, *figures, len(covering)))
columns = "focus player on_target tasks fresh hardest easiest for_a_club_player seconds covering"
print(pd.DataFrame(rows, columns=columns.split()).round(1).to_string(index=False))
