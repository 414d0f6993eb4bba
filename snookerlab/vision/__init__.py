"""A position from a picture. Only `reading` may be imported without loading OpenCV."""
