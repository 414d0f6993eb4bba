"""The kernel's memory. Spin is stored as radius times angular velocity, in m/s."""

from typing import Any

import numpy as np

# One element of a structured array. Compiled code reads its fields as attributes.
Record = Any

NEVER = np.inf

# What a ball is doing.
RESTING, SLIDING, ROLLING, POTTED = range(4)

# What happens to a ball. CHECK changes nothing: it only makes the engine look again.
STRIKE, BALL, CUSHION, JAW, POCKET, ROLL, STOP, CHECK = range(8)
EVENT_NAMES = ("strike", "ball", "cushion", "jaw", "pocket", "roll", "stop")


def _record(reals: str = "", whole: str = "", **others: Any) -> np.dtype:
    fields = [(name, "f8") for name in reals.split()] + [(name, "i8") for name in whole.split()]
    return np.dtype([*fields, *others.items()], align=True)


_MOTION = "t x y vx vy ax ay wx wy wz dwx dwy"
_BOX = "left right low high"

# Each ball keeps its own clock, `t`. Until `horizon`, the time of its next event of its own,
# it stays in its box. `due` is that time, or an earlier one at which it meets `partner`.
BALL_STATE = _record(
    f"{_BOX} due horizon phase_end drop_time {_MOTION}",
    "phase event target partner partner_turn turn pocket",
)

_JAW = _record("radius joint_sin joint_cos second_past second_out second_radius", "pocket")
_CUSHION = _record(f"x y along_x along_y start end {_BOX}", jaws=(_JAW, (2,)))
_POCKET = _record("x y radius axis_x axis_y throat")  # all measured from the fall's centre

# `sliding`, `rolling` and `spin_decay` are decelerations. A negative `ball_friction` means that
# it depends on speed.
TABLE = _record(
    "width length radius sliding rolling spin_decay ball_restitution ball_friction "
    "cloth_friction cushion_restitution cushion_friction cushion_softening end_mass_ratio",
    cushions=(_CUSHION, (6,)),
    pockets=(_POCKET, (6,)),
)

STROKE = _record("aim speed side top elevation x y")

# A pot and its route. A shot that strays from them is stopped, as not ok. Slot 0 asks nothing.
QUESTION = _record(whole="slot cushions kisses cushions_before")

# What is remembered of every shot. Sets of balls and of cushions are bit masks.
STORY = _record(
    first_hits="u4",
    events="u4",
    first_time="f4",
    ok="?",
    first_hit="i1",
    cushions_before="u1",  # the white's, before its first contact
    cushions_after="u1",
    white_cushions="u1",  # the set that the white has touched
    first_jaws="i1",  # the pocket whose jaws the white touched first, or -1
    rattles="u1",  # how often it touched them
    cannons="u1",  # the white's contacts with balls other than the first
    object_cushions="u1",  # the set that the ball first struck has touched
    object_jaws="u1",
    object_kisses="u1",  # its contacts with balls other than the white
)

# A ball's motion from one of its events to the next. `impact` is the closing speed.
LOG_ROW = _record(f"{_MOTION} impact", "ball event other")

# The aim that sends a ball along a line, and the state of things at that contact.
SIGHT = _record("aim arrival roll object_speed", possible="?")

# The look-up tables of pot chance, and their grids. Lengths are spaced by their square roots.
RANGES, APPROACHES, DISTANCES, CUTS, RUNS = 15, 25, 9, 18, 6
FURTHEST, FINEST_CUT = 4.2, np.radians(85)
NEAR = 0.05  # m; an angle times (range + this) changes slowly enough to interpolate

# A ball's range and approach are measured from (x, y), where its centre is a radius from both
# cushion lines. Its window is measured from the line to the target.
_MOUTH = _record("x y axis_x axis_y target_x target_y widest", "kind")
ODDS = _record(
    mouths=(_MOUTH, (6,)),
    spots=("f8", (6, 2)),
    window=("f8", (2, RANGES, APPROACHES, 2)),  # by kind of pocket: half its width, and its middle
    scatter=("f8", (DISTANCES, CUTS, RUNS, 3)),  # with room, when awkward; and the share that reach
)

# The best pot in a position. `worth` is its chance times the weight of its ball.
OUTLOOK = _record("chance worth", ball="i1", pocket="i1")
