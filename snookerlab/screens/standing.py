"""The shot lab's score, striker and ball on, from which it builds a Frame to apply the rules."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from snookerlab.common.checks import label, one_of, whole_number
from snookerlab.common.documents import section
from snookerlab.model.names import COLOURS, REDS, kind_of
from snookerlab.model.position import Position
from snookerlab.rules.frame import Frame, start_of, state_of
from snookerlab.rules.rule_sets import rule_book
from snookerlab.rules.spotting import in_the_d
from snookerlab.screens.messages import pair
from snookerlab.screens.new_match import HOME_AND_AWAY

ANY_BALL, A_COLOUR = "any ball", "colour"
RESPOTTED = "re-spotted"  # a practice mode: a colour is always on, and is re-spotted when potted
# The true-or-false fields of the referee's `State` that carry over from one stroke to the next.
_FLAGS = ("in_hand", "free_ball", "may_play_again", "owes_free_shot")


def lowest(position: Position) -> str:
    kinds = {kind_of(ball) for ball in position}
    return next((kind for kind in ("red", *COLOURS) if kind in kinds), ANY_BALL)


class Standing(NamedTuple):
    on: str
    rules: str = "wpbsa"
    players: tuple[str, str] = HOME_AND_AWAY
    striker: int = 0
    scores: tuple[int, int] = (0, 0)
    current_break: int = 0
    flags: tuple[str, ...] = ()
    pack: int = 0  # the reds that the frame began with, if that is known

    @staticmethod
    def of(frame: Frame) -> Standing:
        one, other = (side[:80] for side in frame.sides)
        if frame.over or frame.on is None:
            return Standing(ANY_BALL, frame.rules, (one, other))
        state = state_of(frame)
        flags = tuple(flag for flag in _FLAGS if getattr(state, flag))
        score = frame.striker, frame.scores, frame.current_break
        return Standing(frame.on, frame.rules, (one, other), *score, flags, state.pack)

    def after_moving(self, before: Position, position: Position) -> Standing:
        """Update the ball on and the flags after the user has moved balls by hand.

        A move clears flags such as a free ball, unless it only places a white in hand within the D.
        The white stays in hand for as long as it is in the D.
        """
        placed = "white" in position and in_the_d(position.table, position["white"])
        only_the_white = before.with_balls(white=None) == position.with_balls(white=None)
        in_hand = placed and "in_hand" in self.flags
        flags = self.flags
        if position != before and not (in_hand and only_the_white):
            flags = ("in_hand",) if in_hand else ()
        on = self.on if self.on in choices_of_on(position) else lowest(position)
        return self._replace(on=on, flags=flags)

    def allows(self, ball: str) -> bool:
        a_colour_will_do = self.on in (A_COLOUR, RESPOTTED) or "free_ball" in self.flags
        return self.on in (ANY_BALL, kind_of(ball)) or (a_colour_will_do and ball in COLOURS)

    def frame(self, position: Position, ball: str | None = None) -> Frame:
        """The frame for this position. If any ball is on, the frame is set so that `ball` is on."""
        out_of_order = self.on == ANY_BALL and ball and kind_of(ball) != lowest(position)
        start = start_of(
            Frame.start(
                self.rules,
                position=position,
                players=self.players,
                striker=self.striker,
                scores=(0, 0) if self.on == RESPOTTED else self.scores,
                on=A_COLOUR if self.on in (A_COLOUR, RESPOTTED) or out_of_order else None,
            )
        )
        known: dict[str, Any] = dict.fromkeys(self.flags, True)
        pack = max(self.pack, start.state.pack)
        state = replace(start.state, current_break=self.current_break, pack=pack, **known)
        start = replace(start, state=state)
        return Frame(start, (start.snapshot,))

    def with_setting(self, position: Position, setting: str, value: Any) -> Standing:
        """A copy with the user's change to the "scores", the "striker" or the ball "on"."""
        if setting == "scores":
            return self._replace(scores=checked_scores(value))
        if setting == "striker":
            striker = whole_number(value, "The side at the table", 0, 1)
            return self._replace(striker=striker, current_break=0)
        on = one_of(value, choices_of_on(position), "ball on")
        flags = tuple(flag for flag in self.flags if flag == "in_hand")
        return self._replace(on=on, flags=flags, current_break=0)

    def choices_of_next(self, position: Position) -> dict[str, str]:
        """The menu of balls to get position on, limited to those that may follow the ball on."""
        colours = {ball: f"the {ball}" for ball in position if ball in COLOURS}
        colours = {A_COLOUR: "a colour", **colours} if colours else {}
        reds = {ball: ball.replace("red", "red ") for ball in position if ball in REDS}
        reds = {"red": "a red", **reds} if len(reds) > 1 else reds
        following = {"red": colours, A_COLOUR: reds, ANY_BALL: reds | colours}.get(self.on, {})
        return {"": "what is next", **following}


def choices_of_on(position: Position) -> dict[str, str]:
    first = lowest(position)
    choices = {first: "a red" if first == "red" else f"the {first}", ANY_BALL: ANY_BALL}
    if set(position) & set(COLOURS):
        choices |= {A_COLOUR: "a colour", RESPOTTED: "a colour, again and again"}
    return choices


def checked_scores(scores: object) -> tuple[int, int]:
    one, other = (whole_number(n, "A score", 0, 10_000) for n in pair(scores, "The scores"))
    return one, other


def standing_from_data(data: object, position: Position) -> Standing:
    given = Standing(lowest(position))._asdict() | section(data, "the score", Standing._fields)
    one, other = (label(name, "A name") for name in pair(given["players"], "The players"))
    flags = given["flags"] if isinstance(given["flags"], list | tuple) else [given["flags"]]
    on = one_of(given["on"], ("red", *COLOURS, ANY_BALL, A_COLOUR, RESPOTTED), "ball on")
    return Standing(
        on if on in choices_of_on(position) else lowest(position),
        rule_book(given["rules"]).name,
        (one, other),
        whole_number(given["striker"], "striker", 0, 1),
        checked_scores(given["scores"]),
        whole_number(given["current_break"], "current_break", 0, 10_000),
        tuple(one_of(flag, _FLAGS, "flag") for flag in flags),
        whole_number(given["pack"], "pack", 0, 15),
    )
