"""The state and commands behind each browser screen, such as the scoreboard and the shot lab."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"  # the screens' JavaScript and CSS
