"""Notebook widgets. They are imported on first use, as `sl.ShotLab` and the like."""
