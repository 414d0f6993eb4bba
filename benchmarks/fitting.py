"""How often the fit's 90% intervals hold the truth, for simulated players."""

import sys
from pathlib import Path

import pandas as pd
from harness import sized

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from fit_coverage import coverage

if __name__ == "__main__":
    kinds = {"on the scale": {}, "biased": {"biased": True}, "off the scale": {"tilt": 0.5}}
    found = {name: coverage(sized(400, tiny=2), **kind).mean() for name, kind in kinds.items()}
    print((100 * pd.DataFrame(found)).round(1))
