"""The formats and sizes of picture that are accepted, and the most reds in one."""

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
LARGEST_FILE = 30_000_000
MOST_PIXELS = 65_000_000
SHORTEST_SIDE = 200
MOST_REDS = 15
