"""The base class of the scoreboard and the game table, which save each change before showing it."""

from __future__ import annotations

import secrets
from typing import Generic, TypeVar

from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.rules.match import Match
from snookerlab.rules.record import LARGEST_RECORD
from snookerlab.screens.kept_screen import Keeping, KeptScreen
from snookerlab.screens.looking_back import chance_of_side_0, frames_message
from snookerlab.screens.messages import Message
from snookerlab.screens.new_match import MATCH_OPTIONS
from snookerlab.screens.screen import download, uploaded, with_notice
from snookerlab.search.value.turn import Players

Value = TypeVar("Value")


class MatchScreen(KeptScreen, Generic[Value]):
    """A screen whose `value` is a Match, or a Game that holds one.

    `turn` is a random token, renewed whenever the value changes. A command that changes the match
    must send the current token, so one from an out-of-date browser is refused.
    """

    MATCH_COMMANDS = ("undo", "redo", "order", "frames", "save")

    def __init__(self, value: Value, keeping: Keeping | None) -> None:
        super().__init__(keeping)
        self.value, self.turn = value, ""
        self._undone: list[Value] = []
        self._priced = ""  # the `turn` token when the chance of winning was last calculated
        self.publish(options=MATCH_OPTIONS)
        self.take_up_kept(value)

    @property
    def match(self) -> Match:
        return self._match_in(self.value)

    @property
    def standards(self) -> Players:
        """The skill assumed for each side, as a Player, when chances are worked out."""
        raise NotImplementedError

    def _draw(self, afresh: bool) -> None:
        """Send the match to the browsers. `afresh` means a jump, such as an undo or a load."""
        raise NotImplementedError

    def _with_match(self, match: Match) -> Value:
        raise NotImplementedError

    def _one_step_back(self) -> Value:
        raise NotImplementedError

    def _show(self, value: Value, *, afresh: bool = False) -> None:
        with self.changing():
            self.value, self.turn = value, secrets.token_hex(4)
            self.publish(canRedo=bool(self._undone))
            self._draw(afresh)
            self._price()

    def take_up_kept(self, value: Value) -> None:
        self._undone.clear()
        self._show(value, afresh=True)

    def enter(self, value: Value) -> None:
        """Save the match's next state and then show it. If saving fails, nothing changes."""
        with self.changing():
            self.store(value)
            self._undone.clear()
            self._show(value)

    def take_up(self, value: Value) -> None:
        """Show a match assigned from Python, saving it in a new file unless it extends this one."""
        with self.changing():
            self._reload()
            before, after = self.match, self._match_in(value)
            if _adds_to(before, after):
                self.store(value)
            else:
                self.store_as_another(value)
            self.take_up_kept(value)

    @staticmethod
    def _match_in(value: Value) -> Match:
        raise NotImplementedError

    def begin(self, value: Value) -> Message:
        """Start another match. On a server the browser is sent to a new screen for it."""
        if self.keeping and self.keeping.server:
            return self._open(self.keeping.shelf.add(self.KIND, value)) or {}
        begun = self.match.frames[0].ruling is not None
        if begun or not self.keeping:
            self.store_as_another(value)
        else:
            self.store(value)
        self.take_up_kept(value)
        if begun and self.keeping:
            return {"note": f"The last {self.KIND.name} is kept. The menu lists it."}
        return {}

    def _reload(self) -> None:
        """Read the file again if another notebook or a server has changed it."""
        if self.keeping and self.keeping.file.changed:
            try:
                self.take_up_kept(self.keeping.file.read())
            except SnookerError as damage:
                self.move_to(self.keeping.shelf.fresh(self.KIND))
                self.store(self.value)
                self.report(SnookerError(f"{damage} So this goes on in a new file."))

    def before_request(self) -> None:
        super().before_request()
        self._reload()
        self._price()

    def check_turn(self, turn: str) -> None:
        if turn != self.turn:
            raise SnookerError("That was meant for an earlier turn, so it was not entered.")

    def _price(self) -> None:
        """Work out the chance of the frame in the background, once a browser uses the screen."""
        if not self.in_use or self._priced == self.turn:
            return
        turn, frame, sides = self.turn, self.match.frame, self.standards
        self._priced = turn

        def work_out() -> None:
            self.deliver(chance={"turn": turn, "p": chance_of_side_0(frame, sides)})

        self.work("chance", work_out)

    def do_undo(self, turn: str) -> None:
        self.check_turn(turn)
        earlier = self._one_step_back()
        self.store(earlier)
        self._undone.append(self.value)
        self._show(earlier, afresh=True)

    def do_redo(self, turn: str) -> None:
        self.check_turn(turn)
        if not self._undone:
            raise SnookerError("There is nothing to redo.")
        self.store(self._undone[-1])
        self._show(self._undone.pop(), afresh=True)

    def do_order(self, turn: str, order: list) -> None:
        self.check_turn(turn)
        self.enter(self._with_match(self.match.with_order(order)))

    def do_frames(self) -> None:
        turn, match, sides = self.turn, self.match, self.standards
        if (self.state.get("frames") or {}).get("turn") != turn:
            self.work(
                "frames",
                lambda: self.deliver(frames={"turn": turn, "each": frames_message(match, sides)}),
            )

    def do_links(self) -> Message:
        self.store(self.value)  # a match with no entries may have no file yet
        return super().do_links()

    def do_save(self) -> Message:
        return download(f"{self.KIND.name}.toml", self.KIND.to_bytes(self.value))

    def do_load(self, name: str, content: str) -> Message:
        with errors_named_after(name):
            text, notice = uploaded(content, LARGEST_RECORD)
            value = self.KIND.from_text(text)
        return with_notice(self.begin(value), notice)


def _adds_to(before: Match, after: Match) -> bool:
    """Whether `after` holds every stroke and decision of `before`, so can safely overwrite it."""
    *finished, last = before.frames
    if last.ruling is None and not finished:
        return True
    later = after.frames[len(finished) : len(finished) + 1]
    return list(after.frames[: len(finished)]) == finished and any(
        last in frame.replay() for frame in later
    )
