"""Reads ball positions from a picture. The `reading` module imports without loading OpenCV."""
