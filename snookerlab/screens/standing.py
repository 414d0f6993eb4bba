"""What the shot lab knows of a frame beyond its balls, so that it plays on through the referee."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from snookerlab.common.errors import SnookerError
from snookerlab.model.names import COLOURS, REDS, kind_of
from snookerlab.model.position import Position
from snookerlab.rules.frame import Frame, position_of

ANY_BALL, A_COLOUR = "any ball", "colour"


def lowest(position: Position) -> str:
    kinds = {kind_of(ball) for ball in position}
    return next((kind for kind in ("red", *COLOURS) if kind in kinds), ANY_BALL)


class Standing(NamedTuple):
    on: str
    rules: str = "wpbsa"
    players: Any = ("Home", "Away")
    striker: int = 0
    scores: tuple[int, int] = (0, 0)
    exact: Frame | None = None  # with its free ball or white in hand, until a ball is moved

    @staticmethod
    def of(frame: Frame) -> Standing:
        if frame.over or frame.on is None:
            return Standing(ANY_BALL, frame.rules)
        return Standing(frame.on, frame.rules, frame.sides, frame.striker, frame.scores, frame)

    def suited_to(self, position: Position) -> Standing:
        exact = self.exact
        if exact and position_of(exact) != position:
            exact = None
            if self.exact and self.exact.in_hand and "white" in position:
                with suppress(SnookerError):
                    exact = self.exact.with_white(position["white"])
                exact = exact if exact and exact.position == position else None
        on = self.on if self.on in choices_of_on(position) else lowest(position)
        return self._replace(on=on, exact=exact)

    def allows(self, ball: str) -> bool:
        if self.exact:
            return ball in self.exact.balls_on
        return self.on in (ANY_BALL, kind_of(ball)) or (self.on == A_COLOUR and ball in COLOURS)

    def frame(self, position: Position, ball: str | None = None) -> Frame:
        """With any ball on, it is the frame in which `ball` is."""
        if self.exact:
            return self.exact
        out_of_order = self.on == ANY_BALL and ball and kind_of(ball) != lowest(position)
        return Frame.start(
            self.rules,
            position=position,
            players=self.players,
            striker=self.striker,
            scores=self.scores,
            on=A_COLOUR if self.on == A_COLOUR or out_of_order else None,
        )

    def choices_of_next(self, position: Position) -> dict[str, str]:
        """Only what may follow the ball on."""
        colours = {ball: f"the {ball}" for ball in position if ball in COLOURS}
        colours = {A_COLOUR: "a colour", **colours} if colours else {}
        reds = {ball: ball.replace("red", "red ") for ball in position if ball in REDS}
        reds = {"red": "a red", **reds} if len(reds) > 1 else reds
        following = {"red": colours, A_COLOUR: reds, ANY_BALL: reds | colours}.get(self.on, {})
        return {"": "what is next", **following}


def choices_of_on(position: Position) -> dict[str, str]:
    first = lowest(position)
    choices = {first: "a red" if first == "red" else f"the {first}", ANY_BALL: ANY_BALL}
    return choices | ({A_COLOUR: "a colour"} if set(position) & set(COLOURS) else {})
