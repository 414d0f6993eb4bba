"""Compiling the engine while the user is still choosing what to do."""

from snookerlab.play.computer import Computer
from snookerlab.rules.frame import Frame


def warm_up() -> None:
    """Choosing a break-off calls on every compiled part."""
    Computer("easy").choose(Frame.start())


if __name__ == "__main__":
    warm_up()
