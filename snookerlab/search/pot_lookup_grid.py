"""The axes and record types of the look-up tables of pot chance."""

import numpy as np

from snookerlab.physics.kernel.records import record_type

# The number of points on each axis of the tables: the ball's distance and angle from the pocket,
# the white's distance, the cut, and how far the ball must run. Lengths have square-root spacing.
RANGES, APPROACHES, DISTANCES, CUTS, RUNS = 15, 25, 9, 18, 6
FURTHEST, FINEST_CUT = 4.2, np.radians(85)
LEVELS = 1024  # the number of steps into which chances from 0 to 1 are divided
# Angles are stored times (metres to the pocket + NEAR), as that product interpolates smoothly.
NEAR = 0.05
# A white that is nearly touching the ball has its own table, for gaps from LEAST_GAP to MOST_GAP
# metres. Friction can then send the ball up to THROW radians wider than the finest cut would.
LEAST_GAP, MOST_GAP, THROW = 0.0001, 0.02, np.radians(6)
# A ball within OFF_THE_CUSHION metres of a cushion has its own table, with GAPS steps of that gap.
GAPS, OFF_THE_CUSHION = 5, 0.016
# Accidental side swerves the white when the cue is raised. That error is measured at the elevation
# RAISED, and taken as nil at a slope of NEUTRAL, where the swerve cancels the squirt.
RAISED, NEUTRAL = np.radians(20), 0.1
# One pocket's geometry. A ball's distance and angle are measured from (x, y), where its centre is a
# radius from the cushion lines. Its potting directions are measured from the line to the target.
# `cut` is the index of its tables, which pockets of the same shape share.
_MOUTH = record_type("x y axis_x axis_y target_x target_y widest", "middle cut")
POT_TABLES = record_type(
    "lapses awkward_growth rest_growth hand",
    mouths=(_MOUTH, (6,)),
    # The margin for error that each chance needs, in standard deviations of the ball's direction.
    least_window=("f8", (LEVELS,)),
    spots=("f8", (6, 2)),
    # For each cut of pocket: half the range of directions that pot, and its middle.
    window=("f8", (6, RANGES, APPROACHES, 2)),
    # For each cut of corner: half the range of directions that pot a ball beside a cushion.
    along_cushion=("f8", (6, RANGES, CUTS, GAPS)),
    # How accurately the player sends the ball. The first index is 1 for a nearly touching white.
    # The last picks one of five figures: the standard deviation of the ball's direction normally,
    # with cueing errors doubled, and with the cue raised; the share that reach the pocket
    # with no in-off; the bias.
    scatter=("f8", (2, DISTANCES, CUTS, RUNS, 5)),
    least_scatter=("f8", (DISTANCES, RUNS, 1)),  # a lower bound on `scatter`, over every cut
)
# The way into one pocket for a ball at (x, y): the best direction (dx, dy), the radians by which it
# may miss that (`half`), the distance (`run`) and that distance on the tables' scale (`root`).
WAY_IN = record_type("x y dx dy half run root")
# The best pot in a position. `worth` is its chance times the relative value of potting that ball.
BEST_POT = record_type("chance worth", ball="i1", pocket="i1")
