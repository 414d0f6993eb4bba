"""Strokes from a film of a fixed view of the whole table. OpenCV is loaded when one is read."""
