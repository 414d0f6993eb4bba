"""Reference values for pace and topspin."""

FULL_POWER = 6.0  # m/s
ROLLING = 0.8  # the tip height, as a share of the miscue limit, at which the white rolls at once
