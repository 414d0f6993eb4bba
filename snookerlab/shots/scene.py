"""What an analysis is asked about: a bare position, or a frame, whose rules then apply."""

from __future__ import annotations

from typing import NamedTuple

from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.common.text import capital, listed
from snookerlab.model.names import COLOURS, REDS, ball_name, kind_of, the_ball
from snookerlab.model.position import Position, as_position, has_a_pack
from snookerlab.rules.entries import Call, Penalty, check_in_play
from snookerlab.rules.frame import Frame, position_of, state_of
from snookerlab.rules.state import State
from snookerlab.rules.umpire import balls_on


class Scene(NamedTuple):
    position: Position
    state: State | None = None

    @property
    def is_a_break_off(self) -> bool:
        """Whether the white is in hand, with an unbroken pack to play at."""
        return bool(self.state and self.state.in_hand and has_a_pack(self.position))

    @property
    def balls_on(self) -> list[str]:
        """The balls that the rules allow to be struck; with no rules, every object ball."""
        balls = [ball for ball in self.position if ball != "white"]
        return balls if self.state is None else balls_on(self.state, balls)

    def candidates(self, ball: str | None) -> list[str]:
        """The balls that a name may mean: "red" is any red, and None is any ball on."""
        return [self.playable(name) for name in self._meant_by(ball)]

    def to_be_struck(self, ball: str | None) -> list[str]:
        """The balls that a name may mean, for a stroke that need not pot. Raises if not on."""
        balls = self._meant_by(ball)
        if balls[0] not in self.balls_on:
            on = listed(map(the_ball, self.balls_on))
            raise SnookerError(f"{capital(the_ball(balls[0]))} is not on. Play at {on}.")
        return balls

    def _meant_by(self, ball: str | None) -> list[str]:
        if ball is None:
            return self.balls_on
        reds = [red for red in self.position if red in REDS and ball_name(ball) == "red"]
        return reds or [self.position.name_of(ball)]

    def playable(self, ball: str) -> str:
        """The name of a ball that may be potted. In Sinuca that may be as a penalty shot."""
        name, state = self.position.name_of(ball), self.state
        if name == "white":
            raise SnookerError("The white is the cue ball. Name the ball to be potted.")
        if state and state.breaking_off:
            raise PotNotOnError("No ball may be potted at a Sinuca break-off (S2).")
        if state and name not in self.balls_on and not state.may_call_penalty:
            on = "a colour" if state.on_a_colour else state.on
            raise PotNotOnError(f"{capital(the_ball(name))} is not on: {on} is on.")
        return name

    def call_for(self, ball: str, pocket: str) -> Call:
        """What the striker must declare in order to pot this ball."""
        state = self.state
        if state is None:
            return Call()
        if ball not in self.balls_on:
            return Call(penalty=Penalty(kind_of(ball), pocket))
        return Call(kind_of(ball) if state.on_a_colour or state.free_ball else None)


def as_scene(where: Position | Frame) -> Scene:
    if isinstance(where, Frame):
        check_in_play(state_of(where))
        return Scene(position_of(where), state_of(where))
    return Scene(as_position(where))


def as_frame(frame: object) -> Frame:
    if not isinstance(frame, Frame):
        raise SnookerError(
            "This needs the rules, so give it a Frame, as from Frame.start(position=position)."
        )
    return frame


def frame_for(where: Position | Frame, ball: str | None) -> Frame:
    """Return a frame unchanged, or start one from a bare position, with `ball` as the ball on."""
    if isinstance(where, Frame):
        return where
    as_position(where).name_of("white")
    frame = Frame.start("wpbsa", position=where)
    if ball is not None and ball_name(ball) in COLOURS and ball_name(ball) != frame.on:
        return Frame.start("wpbsa", position=where, on="colour")
    return frame
