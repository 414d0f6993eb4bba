"""Estimates a player's skill from their scores, and adjusts routines' pass marks to suit it."""
