"""The compiled engine's record types. Spin is stored as radius times angular velocity, in m/s."""

from typing import Any

import numpy as np

# One element of a structured array. Compiled code reads its fields as attributes.
Record = Any

NEVER = np.inf

# What a ball is doing. DRIFTING is rolling on a path that the cloth's nap is bending.
RESTING, SLIDING, ROLLING, DRIFTING, POTTED = range(5)

# Kinds of event. At a BEND, the nap's force on a rolling ball is recomputed. A CHECK changes
# nothing, and only makes the engine plan that ball's next event again.
STRIKE, BALL, CUSHION, JAW, POCKET, ROLL, STOP, BEND, CHECK = range(9)
EVENT_NAMES = ("strike", "ball", "cushion", "jaw", "pocket", "roll", "stop")


def record_type(reals: str = "", whole: str = "", **others: Any) -> np.dtype:
    fields = [(name, "f8") for name in reals.split()] + [(name, "i8") for name in whole.split()]
    return np.dtype([*fields, *others.items()], align=True)


_MOTION = "t x y vx vy ax ay wx wy wz dwx dwy"
_BOX = "left right low high"

# One ball's state at its own time `t`. `horizon` is the time of its next event if no ball hits it,
# and left, right, low and high bound its path until then. `due` is `horizon`, or the earlier time
# at which it will hit the ball `partner`. `turn` counts its events, to detect stale plans.
BALL_STATE = record_type(
    f"{_BOX} due horizon phase_end drop_time {_MOTION}",
    "phase event target partner partner_turn turn pocket",
)

_JAW = record_type("radius joint_sin joint_cos second_past second_out second_radius", "pocket")
_CUSHION = record_type(f"x y along_x along_y start end {_BOX}", jaws=(_JAW, (2,)))
# (x, y) is the centre of the pocket's hole, and `throat` is measured from it along the axis.
_POCKET = record_type("x y radius axis_x axis_y throat")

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
    pairs=(_PAIR, (66,)),  # enough for 22 balls, as none can touch more than six others
    changed=("i8", (22,)),  # indices of the balls whose motion the latest event changed
)

# The engine plays this many shots at once, each in a "lane". A shot pauses when a ball reaches a
# cushion, so that the rebounds of all the lanes can be computed together.
LANES = 8
SLOTS = 24  # the most balls, rounded up to suit vector instructions
# `planned` is a bit mask of the balls that have an event to come. The arrays hold the centre and
# the half sizes of each ball's bounding box.
_BOXES = dict.fromkeys(("x", "y", "across", "up"), ("f4", (SLOTS,)))
LANE = record_type("nx ny closing", "shot ball pocket rows planned", **_BOXES)

# The ball about to rebound in each lane, with x along its cushion and y into it. Each field is an
# array over the lanes, to suit vector instructions.
_ROWS = ("vx", "vy", "wx", "wy", "wz", "keeps", "stored", "rate", "needed")
REBOUNDS = np.dtype([(name, "f8", (LANES,)) for name in _ROWS], align=True)

STROKE = record_type("aim speed side top elevation x y")

# An intended pot, used to abandon failed shots early. `slot` is the index of the ball to pot;
# `first_hits` and `cushions` are bit masks of the balls that the white may strike first and the
# cushions that the potted ball may touch; `cushions_before` is how many the white may hit first. A
# `slot` of 0 abandons nothing, and FIRST_CONTACT stops each shot when the white hits a ball.
FIRST_CONTACT = -1
POT_ROUTE = record_type(whole="slot first_hits cushions cushions_before")

# What is remembered of every shot. Sets of balls and of cushions are bit masks.
SUMMARY = record_type(
    first_hits="u4",
    cannoned="u4",  # the other balls that the white went on to strike
    events="u4",
    first_time="f4",
    # The cut and throw in radians, the object ball's speed once it rolls, and the white's velocity
    # once it rolls again. These are set only for shots stopped at the first contact.
    cut="f4",
    throw="f4",
    object_speed="f4",
    onward_x="f4",
    onward_y="f4",
    ok="?",
    first_hit="i1",
    cushions_before="u1",  # how many cushions the white hit before it struck a ball
    cushions_after="u1",
    white_cushions="u1",  # a bit mask of the cushions that the white touched
    first_jaws="i1",  # the pocket whose jaws the white touched first, or -1
    rattles="u1",  # how many times the white touched the jaws of that pocket
    cannons="u1",  # the white's contacts with balls other than the first
    object_cushions="u1",  # a bit mask of the cushions that the first ball struck touched
    object_jaws="u1",
    object_kisses="u1",  # the first ball struck's contacts with balls other than the white
)

# One row of a shot's event log: a ball's state just after an event. `impact` is the closing speed.
LOG_ROW = record_type(f"{_MOTION} impact", "ball phase event other")
