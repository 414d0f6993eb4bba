"""The grids and records of the look-up tables of pot chance."""

import numpy as np

from snookerlab.physics.kernel.records import record_type

# The number of points along each axis. Lengths are evenly spaced in their square roots.
RANGES, APPROACHES, DISTANCES, CUTS, RUNS = 15, 25, 9, 18, 6
FURTHEST, FINEST_CUT = 4.2, np.radians(85)
LEVELS = 1024  # the number of steps into which chances from 0 to 1 are divided
# Angles are stored multiplied by (range + NEAR metres), as that product interpolates smoothly.
NEAR = 0.05
# A white that is nearly touching has its own grid, with gaps in metres on a logarithmic scale.
# Throw can send the ball up to THROW further round than the finest contact would.
LEAST_GAP, MOST_GAP, THROW = 0.0001, 0.02, np.radians(6)
# A ball within OFF_THE_CUSHION metres of a cushion has its own table, with GAPS steps of that gap.
GAPS, OFF_THE_CUSHION = 5, 0.016
# Accidental side swerves the white when the cue is raised. That error is measured at the elevation
# RAISED, and taken as nil at a slope of NEUTRAL, where the swerve cancels the squirt.
RAISED, NEUTRAL = np.radians(20), 0.1
# A ball's range and approach are measured from (x, y), where its centre is a radius from both
# cushion lines. Its window is measured from the line to the target.
_MOUTH = record_type("x y axis_x axis_y target_x target_y widest", "kind")
POT_TABLES = record_type(
    "lapses awkward_growth rest_growth hand",
    mouths=(_MOUTH, (6,)),
    least_window=("f8", (LEVELS,)),  # the half width for each chance, in standard deviations
    spots=("f8", (6, 2)),
    window=("f8", (2, RANGES, APPROACHES, 2)),  # by kind of pocket: half its width, and its middle
    along_cushion=("f8", (RANGES, CUTS, GAPS)),  # half the window, for a ball by a cushion
    # The first axis is 1 for a white that is nearly touching. The last holds five figures: the
    # standard deviation of the ball's line normally, with cueing errors doubled, and with the cue
    # RAISED; the share of balls that reach the pocket; and the bias of their line.
    scatter=("f8", (2, DISTANCES, CUTS, RUNS, 5)),
    least_scatter=("f8", (DISTANCES, RUNS, 1)),  # a lower bound on `scatter`, over every cut
)
# From a ball at (x, y) to one pocket: its best line, half its window, and its range.
WAY_IN = record_type("x y dx dy half run root")
# The best pot in a position. `worth` is its chance times the weight of its ball.
BEST_POT = record_type("chance worth", ball="i1", pocket="i1")
