"""Choosing a stroke. There is one search, in three steps, which `pipeline` runs in order.

First, `propose` makes starting strokes for each pot, safety or escape (see `intents`). Second,
`optimise` simulates them with the player's errors (`attempts`), scores them by one of the
`objectives`, drops the worst and adjusts the rest. Third, `pricing` simulates the best few again
with fresh errors, to measure their chances.

`budgets` sets how much is tried. `value` gives the chance of winning the frame after a stroke, with
the help of `look_ahead`, which finds the best pot in any position.
"""
