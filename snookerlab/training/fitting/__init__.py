"""Placing a player on the scale of standard, and the pass marks that go with it."""
