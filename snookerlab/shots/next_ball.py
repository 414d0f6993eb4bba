"""Reading the user's `then` argument: which ball to get position on after a pot."""

from __future__ import annotations

from typing import NamedTuple

from snookerlab.common.errors import SnookerError
from snookerlab.model.ball_words import ball_words
from snookerlab.model.names import COLOURS, POCKETS, REDS, ball_name, kind_of, the_ball
from snookerlab.model.position import Position
from snookerlab.rules.next_state import after_potting
from snookerlab.rules.umpire import kinds_on
from snookerlab.shots.scene import Scene

_ANY_COLOUR = ("colour", "color", "a colour", "any colour", "best colour", "the best colour")


class NextBall(NamedTuple):
    """The goal beyond the pot: position on one of `balls`, or (if `safe`) safety after a miss."""

    balls: tuple[str, ...]
    stays_down: str | None  # the ball being potted, if it is the last of its kind and stays down
    safe: bool = False

    def words(self, position: Position) -> str:
        if len(self.balls) == 1:
            return ball_words(position, self.balls[0])
        return "a red" if set(self.balls) & set(REDS) else "a colour"


def next_after(scene: Scene, ball: str, then: str | None) -> NextBall:
    """The goal after potting `ball`. `then` is a ball, "red", "colour", "safe" or None for any."""
    left = [
        name for name in scene.position if name != "white" and (name != ball or name in COLOURS)
    ]
    kinds, stays_down = _on_after(scene, ball, left)
    on = [name for name in left if kind_of(name) in kinds and name != stays_down]
    if then is None:
        return NextBall(tuple(on), stays_down)
    if isinstance(then, str) and then.strip().lower() in ("safe", "safety"):
        return NextBall((), stays_down, safe=True)
    if isinstance(then, str) and then.strip().lower() in _ANY_COLOUR:
        wanted, named = [name for name in left if name in COLOURS], "a colour"
    else:
        name = ball_name(
            then.lower().removeprefix("any ").removeprefix("a ") if isinstance(then, str) else then
        )
        name = name if name == "red" else scene.position.name_of(name)
        wanted = [b for b in left if name in (b, kind_of(b))]
        named = "a red" if name == "red" else the_ball(name)
    if scene.state:
        wanted = [name for name in wanted if name in on]
    if not wanted:
        raise SnookerError(
            f"then={then!r} cannot follow: {named} will not be on after {the_ball(ball)}."
        )
    return NextBall(tuple(wanted), stays_down)


def _on_after(scene: Scene, ball: str, left: list[str]) -> tuple[tuple[str, ...], str | None]:
    """The kinds of ball on after potting `ball`, and `ball` if none of its kind is then left."""
    state, kind = scene.state, kind_of(ball)
    if state is None:
        colours = tuple(name for name in left if name in COLOURS and name != ball)
        reds = ("red",) if any(name in REDS for name in left) else ()
        return (colours or reds) if kind == "red" else (reds or colours[:1]), None
    after = after_potting(state, kind, POCKETS[0], scene.call_for(ball, POCKETS[0]))
    return () if after.lots_open else kinds_on(after), None if after.has(kind) else ball
