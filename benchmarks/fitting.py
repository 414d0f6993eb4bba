"""How often the fit's 90% intervals hold the truth, for simulated players.

The second table is for players who also play onto a sheet of paper, and adds how often each of
potting and position is called the weaker.
"""

import sys
from pathlib import Path

import pandas as pd
from harness import sized

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from fit_coverage import coverage, position_coverage

if __name__ == "__main__":
    kinds = {"on the scale": {}, "biased": {"biased": True}, "off the scale": {"tilt": 0.5}}
    found = {name: coverage(sized(400, tiny=2), **kind).mean() for name, kind in kinds.items()}
    print((100 * pd.DataFrame(found)).round(1))
    kinds = {
        "even": {},
        "uneven": {"apart": 1.0},
        "potting 3, position 1": {"standards": (3, 1)},
        "potting 1, position 3": {"standards": (1, 3)},
    }
    found = {name: position_coverage(sized(400, tiny=2), **k).mean() for name, k in kinds.items()}
    print((100 * pd.DataFrame(found)).round(1).to_string())
