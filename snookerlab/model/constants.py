"""The physical constants of cloth, balls, cushions and cue. Sources are in docs/physics.md."""

from dataclasses import dataclass, fields

from snookerlab.common.checks import number
from snookerlab.common.errors import SnookerError

GRAVITY = 9.81

# The ranges within which the engine is known to end every shot.
_RANGES = {
    "sliding": (0.02, 0.6),
    "rolling": (0.001, 0.1),
    "spin_decay": (1.0, 200.0),
    "ball_restitution": (0.5, 1.0),
    "ball_friction": (0.0, 0.5),
    "cushion_restitution": (0.3, 1.0),
    "cushion_friction": (0.0, 0.5),
    "cushion_softening": (0.0, 0.9),
    "end_mass_ratio": (5.0, 1e12),
}


@dataclass(frozen=True, kw_only=True)
class Physics:
    """Friction and bounce. The defaults were measured on a snooker table, except as marked."""

    sliding: float = 0.212
    rolling: float = 0.0127
    spin_decay: float = 22.0  # rad/s², of side spin
    ball_restitution: float = 0.89
    ball_friction: float | None = None  # None: falls with slip speed, as measured on pool balls
    cushion_restitution: float = 0.98
    cushion_friction: float = 0.14
    cushion_softening: float = 0.38  # restitution falls as (2.3 m/s / speed) to this power
    end_mass_ratio: float = 30.0  # ball mass over the shaft's end mass, for squirt; assumed

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is None and field.name == "ball_friction":
                continue
            low, high = _RANGES[field.name]
            if field.name in ("sliding", "rolling") and number(value, field.name) == 0:
                raise SnookerError(
                    f"{field.name} friction is 0, so the balls would never settle. "
                    f"Use {low} to {high}; snooker cloth measures {field.default}."
                )
            object.__setattr__(self, field.name, number(value, field.name, low, high))
