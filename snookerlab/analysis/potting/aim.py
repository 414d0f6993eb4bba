"""Where to aim to pot a ball."""

from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.rules.frame import Frame
from snookerlab.shots.aiming import aimed, chosen_pot


def aim(
    position: Position | Frame,
    ball: str | None = None,
    pocket: str | None = None,
    *,
    speed: float = 2.0,
    side: float = 0.0,
    top: float = 0.0,
    elevation: float = 0.0,
) -> Shot:
    """The stroke in the middle of the real potting window, allowing for throw, squirt and swerve.

    With no ball or pocket, it takes the easiest. Where every aim that pots goes in-off, it still
    pots. Raises PotNotOnError, with the reason, when none does.
    """
    stroke = Shot(aim=0, speed=speed, side=side, top=top, elevation=elevation)
    return aimed(chosen_pot(position, ball, pocket), stroke)
