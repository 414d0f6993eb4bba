"""A player, the presets, and the one model of their errors."""
