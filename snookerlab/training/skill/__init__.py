"""Fitting a player to what they have potted."""
