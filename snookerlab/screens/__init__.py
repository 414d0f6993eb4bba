"""What the table screens show and ask for, in plain Python, with their JavaScript."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"  # the browser's side of them
