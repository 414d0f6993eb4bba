"""The scale of playing standard from beginner to professional, and the preset players on it.

`benchmarks/fit_pro.py` fits the professional's errors to real strokes. One figure, the scatter of
aim, places any other player on the scale, and `benchmarks/fit_presets.py` fits that to the breaks
of real frames. How the other errors grow with it is assumed.
"""

import numpy as np

# The standard deviation of aim, in degrees, for each preset. In order, they are standards 0 to 4.
PRESETS = {"beginner": 0.12, "club": 0.06, "league": 0.038, "semi-pro": 0.018, "pro": 0.0137}

# Each entry is (the professional's error, a power, a cap). A player whose aim has k times the
# professional's scatter has k ** power times that error, up to the cap.
_SCALE = {
    "speed_sd": (0.033, 0.72, 0.3),
    "tip_sd": (0.005, 1.0, 0.3),
    "spin_sd": (0.03, 0.78, 0.3),
    "sighting_sd": (0.000383, 0.57, 0.01),
    "allowance_sd": (0.08, 0.62, 1.0),
    "rebound_sd": (1.1, 0.39, 8.0),
    "lapses": (0.032, 0.45, 0.2),
    "power_growth": (0.32, 0.0, 0.32),
    "awkward_growth": (1.42, 0.1, 2.0),
    "rest_growth": (0.38, 0.35, 1.5),
    "drift_sd": (0.00037, 0.35, 0.001),
    "crawl_growth": (0.6, 0.0, 0.6),
    "cut_sd": (2.15, 0.33, 10.0),
    "indirect_sd": (3.2, 0.38, 12.0),
    "rebound_pace_sd": (0.087, 0.27, 0.2),
    "rebound_side_sd": (0.196, 0.15, 0.25),
}

# The errors that lose position, as against those that miss the pot.
CONTROL = ("speed_sd", "spin_sd", "rebound_pace_sd", "rebound_side_sd")

# The errors assumed when a saved drill names a preset without giving its figures.
FIRST_PRESETS = {
    name: dict(zip(("aim_sd", "speed_sd", "tip_sd", "awkward_growth"), figures, strict=True))
    | {"power_growth": 0.1}
    for name, figures in {
        "beginner": (0.30, 0.12, 0.070, 1.0),
        "club": (0.15, 0.08, 0.038, 0.8),
        "league": (0.072, 0.055, 0.019, 0.6),
        "pro": (0.028, 0.03, 0.0075, 0.4),
    }.items()
}

_STANDARDS = np.arange(-2.0, 7.0)
_LOGS = np.pad(np.log(list(PRESETS.values())), 2, "reflect", reflect_type="odd")


def errors_on_the_scale(aim_sd: float) -> dict[str, float]:
    looser = aim_sd / PRESETS["pro"]
    others = {
        error: float(f"{min(size * looser**power, most):.3g}")
        for error, (size, power, most) in _SCALE.items()
    }
    return {"aim_sd": aim_sd, **others}


def aim_at_standard(standard: float) -> float:
    return float(f"{np.exp(np.interp(standard, _STANDARDS, _LOGS)):.4g}")


def standard_of(aim_sd: float) -> float:
    return float(np.interp(-np.log(aim_sd), -_LOGS, _STANDARDS))
