"""The scale of playing standard from beginner to professional, and the preset players on it.

One figure, the scatter of aim, places a player on the scale. `benchmarks/fit_presets.py` fits it to
the breaks of real frames. How the other errors scale with it is assumed.
"""

import numpy as np

# The standard deviation of aim, in degrees, for each preset. In order, they are skill levels 0 to
# 4.
PRESETS = {"beginner": 0.17, "club": 0.1, "league": 0.062, "semi-pro": 0.033, "pro": 0.025}

# How each other error follows from the error of aim. Each entry is (size, power, cap), and gives
# size * (aim_sd / 0.05) ** power, up to the cap.
_SCALE = {
    "speed_sd": (0.104, 0.6, 0.3),
    "tip_sd": (0.0146, 0.97, 0.3),
    "spin_sd": (0.09, 0.65, 0.3),
    "sighting_sd": (0.00058, 0.73, 0.01),
    "allowance_sd": (0.14, 0.8, 1.0),
    "rebound_sd": (1.0, 0.5, 8.0),
    "lapses": (0.079, 0.3, 0.2),
    "power_growth": (0.1, 0.0, 0.1),
    "awkward_growth": (0.6, 0.4, 1.5),
    "rest_growth": (0.5, 0.4, 1.5),
}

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
    others = {
        error: float(f"{min(size * (aim_sd / 0.05) ** power, most):.3g}")
        for error, (size, power, most) in _SCALE.items()
    }
    return {"aim_sd": aim_sd, **others}


def aim_at_standard(standard: float) -> float:
    return float(f"{np.exp(np.interp(standard, _STANDARDS, _LOGS)):.4g}")


def standard_of(aim_sd: float) -> float:
    return float(np.interp(-np.log(aim_sd), -_LOGS, _STANDARDS))
