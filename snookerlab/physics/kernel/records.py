"""The kernel's memory. Spin is stored as radius times angular velocity, in m/s."""

from typing import Any

import numpy as np

# One element of a structured array. Compiled code reads its fields as attributes.
Record = Any

NEVER = np.inf

# What a ball is doing. DRIFTING is one stretch of a roll that the nap bends.
RESTING, SLIDING, ROLLING, DRIFTING, POTTED = range(5)

# What happens to a ball. BEND begins a stretch of drifting. CHECK changes nothing: it only makes
# the engine look again.
STRIKE, BALL, CUSHION, JAW, POCKET, ROLL, STOP, BEND, CHECK = range(9)
EVENT_NAMES = ("strike", "ball", "cushion", "jaw", "pocket", "roll", "stop")


def record_type(reals: str = "", whole: str = "", **others: Any) -> np.dtype:
    fields = [(name, "f8") for name in reals.split()] + [(name, "i8") for name in whole.split()]
    return np.dtype([*fields, *others.items()], align=True)


_MOTION = "t x y vx vy ax ay wx wy wz dwx dwy"
_BOX = "left right low high"

# Each ball keeps its own clock, `t`. Until `horizon`, the time of its next event of its own,
# it stays in its box. `due` is that time, or an earlier one at which it meets `partner`.
BALL_STATE = record_type(
    f"{_BOX} due horizon phase_end drop_time {_MOTION}",
    "phase event target partner partner_turn turn pocket",
)

_JAW = record_type("radius joint_sin joint_cos second_past second_out second_radius", "pocket")
_CUSHION = record_type(f"x y along_x along_y start end {_BOX}", jaws=(_JAW, (2,)))
_POCKET = record_type("x y radius axis_x axis_y throat")  # all measured from the fall's centre

# `sliding`, `rolling` and `spin_decay` are decelerations. A negative `ball_friction` means that
# it depends on speed.
TABLE = record_type(
    "width length radius sliding rolling spin_decay ball_restitution ball_friction "
    "cloth_friction cushion_restitution cushion_friction cushion_softening end_mass_ratio nap "
    "damping",
    cushions=(_CUSHION, (6,)),
    pockets=(_POCKET, (6,)),
)

# Balls whose contacts overlap in time, and each pair of them that is near enough to touch.
_MEMBER = record_type("x y vx vy wx wy wz", "ball")
_PAIR = record_type("nx ny depth push across up impulse impact", "one other")
CLUSTER = record_type(
    whole="count paired",
    members=(_MEMBER, (22,)),
    pairs=(_PAIR, (66,)),  # no ball has over six neighbours
    changed=("i8", (22,)),  # the balls that the latest event changed
)

# Shots in play side by side. Each runs until a ball is at a cushion, where it waits its turn.
LANES = 8
LANE = record_type("nx ny closing", "shot ball pocket rows")

# The balls that wait, in their cushions' axes. Each field is a row, to suit vector instructions.
_ROWS = ("vx", "vy", "wx", "wy", "wz", "keeps", "stored", "rate", "needed")
REBOUNDS = np.dtype([(name, "f8", (LANES,)) for name in _ROWS], align=True)

STROKE = record_type("aim speed side top elevation x y")

# What a pot allows: the balls that the white may strike first, the cushions that the ball in `slot`
# may touch, and how many the white may take on its way. A shot that strays from them is stopped, as
# not ok. Slot 0 asks nothing, and FIRST_CONTACT asks only for that.
FIRST_CONTACT = -1
POT_ROUTE = record_type(whole="slot first_hits cushions cushions_before")

# What is remembered of every shot. Sets of balls and of cushions are bit masks.
SUMMARY = record_type(
    first_hits="u4",
    cannoned="u4",  # the other balls that the white went on to strike
    events="u4",
    first_time="f4",
    cut="f4",  # radians, and only for FIRST_CONTACT
    throw="f4",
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
LOG_ROW = record_type(f"{_MOTION} impact", "ball phase event other")
