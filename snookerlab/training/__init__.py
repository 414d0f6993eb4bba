"""Routines, drills, the practice log, fitting a player, and the review of a frame."""
