"""The grids and records of the look-up tables of pot chance."""

import numpy as np

from snookerlab.physics.kernel.records import record_type

# The look-up tables of pot chance, and their grids. Lengths are spaced by their square roots.
RANGES, APPROACHES, DISTANCES, CUTS, RUNS = 15, 25, 9, 18, 6
FURTHEST, FINEST_CUT = 4.2, np.radians(85)
LEVELS = 1024  # of chance, from 0 to 1
NEAR = 0.05  # m; an angle times (range + this) changes slowly enough to interpolate
# A white that is nearly touching is placed by its gap, spaced by ratio, and by the ball's line from
# the line of centres, which throw takes this far beyond the finest contact.
LEAST_GAP, MOST_GAP, THROW = 0.0001, 0.02, np.radians(6)
# A ball within this of a cushion has its own windows, as the white meets the cushion too.
GAPS, OFF_THE_CUSHION = 5, 0.016
# With a raised cue, stray side swerves the white. At a slope of NEUTRAL that undoes its squirt.
RAISED, NEUTRAL = np.radians(20), 0.1
# A ball's range and approach are measured from (x, y), where its centre is a radius from both
# cushion lines. Its window is measured from the line to the target.
_MOUTH = record_type("x y axis_x axis_y target_x target_y widest", "kind")
POT_TABLES = record_type(
    "lapses awkward_growth rest_growth hand",
    mouths=(_MOUTH, (6,)),
    least_window=("f8", (LEVELS,)),  # in scatters, the half width that each chance needs
    spots=("f8", (6, 2)),
    window=("f8", (2, RANGES, APPROACHES, 2)),  # by kind of pocket: half its width, and its middle
    along_cushion=("f8", (RANGES, CUTS, GAPS)),  # half the width of that window
    # From a distance, and nearly touching: the scatter with room to cue, with delivery twice as
    # loose, and with the cue RAISED; the share of balls that reach the pocket; and how far off line
    # they go on average.
    scatter=("f8", (2, DISTANCES, CUTS, RUNS, 5)),
    least_scatter=("f8", (DISTANCES, RUNS, 1)),  # at any cut, from that distance or further
)
# From a ball at (x, y) to one pocket: its best line, half its window, and its range.
WAY_IN = record_type("x y dx dy half run root")
# The best pot in a position. `worth` is its chance times the weight of its ball.
BEST_POT = record_type("chance worth", ball="i1", pocket="i1")
