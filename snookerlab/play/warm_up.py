"""Compiling the engine while the user is still choosing what to do."""

from snookerlab.play.computer import Computer
from snookerlab.rules.frame import Frame


def warm_up() -> None:
    """Compile the numba functions by choosing a break-off, which uses all of them."""
    Computer("easy").choose(Frame.start())


if __name__ == "__main__":
    warm_up()
