"""The physical constants of cloth, balls, cushions and cue. Sources are in docs/physics.md."""

from dataclasses import dataclass, fields

from snookerlab.common.checks import number
from snookerlab.common.errors import SnookerError

GRAVITY = 9.81
MOST_NAP = 5.0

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
    "nap": (0.0, MOST_NAP),
}


@dataclass(frozen=True, kw_only=True)
class Physics:
    """A table's friction and bounce, as held in `table.physics`.

    Change them with `Table.with_physics`. The defaults are the match table's, and were measured on
    snooker tables except as marked; docs/physics.md has the sources.

    Parameters
    ----------
    sliding : float
        Friction between the cloth and a sliding ball, 0.02 to 0.6. More wears off screw sooner.
    rolling : float
        The cloth's drag on a rolling ball, as a share of its weight, 0.001 to 0.1. Less is a faster
        table: tournament cloth is 0.0086, and the club table's 0.0127.
    spin_decay : float
        How fast a ball that spins on the spot slows, 1 to 200 rad/s². A moving one keeps its side
        for longer.
    ball_restitution : float
        The share of their closing speed with which two balls part, 0.5 to 1.
    ball_friction : float or None
        Friction between balls, which causes throw, 0 to 0.5. With None it falls with slip speed, as
        measured on pool balls.
    cushion_restitution : float
        The cushions' bounce, 0.3 to 1.
    cushion_friction : float
        Friction between ball and cushion, 0 to 0.5.
    cushion_softening : float
        0 to 0.9. Above 2.3 m/s, a cushion's restitution is scaled by (2.3 / speed) to this power.
        Fitted to measured rebounds.
    end_mass_ratio : float
        The ball's mass over the shaft's end mass, 5 to 1e12. More gives less squirt. Assumed.
    nap : float
        0 (none) to 5. At 1, a slow ball with a tip of side drifts an inch in a length on the
        club table's cloth.

    Raises
    ------
    SnookerError
        If a constant is out of range.

    Examples
    --------
    >>> slower = sl.Table.preset().with_physics(rolling=0.011)
    >>> slower.physics == sl.Physics(rolling=0.011)
    True
    """

    sliding: float = 0.212
    rolling: float = 0.0086
    spin_decay: float = 22.0
    ball_restitution: float = 0.89
    ball_friction: float | None = None
    cushion_restitution: float = 0.98
    cushion_friction: float = 0.14
    cushion_softening: float = 0.38
    end_mass_ratio: float = 30.0
    nap: float = 0.0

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


# The constants of the table on which Mathavan, Jackson and Parkin made their measurements. Its
# cloth is slower than a tournament's.
CLUB_CLOTH = Physics(rolling=0.0127)
