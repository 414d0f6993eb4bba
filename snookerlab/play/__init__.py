"""Playing frames: the computer, a game, and play by code."""
