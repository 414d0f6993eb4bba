"""Choosing a stroke. There is one search, in three steps, which `pipeline` runs in order:

1. `propose` offers starting strokes for each intent (`intents`): a pot, a safety or an escape.
2. `optimise` plays them with the player's errors (`attempts`), scores them by one of the
   `objectives`, drops the worst and adjusts the rest.
3. `pricing` plays each finalist again on fresh errors, and keeps what came of it.

How much is tried is set by one of the `budgets`. `value` gives the chance of the frame after a
stroke, with the help of `look_ahead`, which finds the best pot in any position.
"""
