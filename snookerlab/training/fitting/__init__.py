"""Fitting a player to counts of pots."""
