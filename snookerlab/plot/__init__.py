"""Matplotlib drawings. They take axes and draw what they are given."""
