"""The chance of winning the frame from a position: the one value behind all advice and play.

`frame_model` works out the chance from the score, as a Markov chain. `survey` measures the lie of
the balls, in the terms that `inputs` lists. `network`, which was trained by self-play, turns those
measurements into a correction to the chain's figure. `turn` puts the three together.
"""
