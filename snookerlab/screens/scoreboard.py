"""A scoreboard for a real table."""

from __future__ import annotations

from typing import Any

from snookerlab.common.checks import whole_number
from snookerlab.common.documents import document
from snookerlab.common.errors import SnookerError
from snookerlab.model.migration import read_document
from snookerlab.players.player import Player
from snookerlab.plot.theme import ball_colour
from snookerlab.rules.entries import Total
from snookerlab.rules.frame import Frame, snapshots_of, start_of, state_of
from snookerlab.rules.match import Match, match_from_data, match_to_data
from snookerlab.rules.rule_sets import GREATEST_PENALTY, LEAST_PENALTY, WPBSA, value_of
from snookerlab.screens import scorer
from snookerlab.screens.card import card_message, entries_in, setup_message
from snookerlab.screens.kept_file import Kind
from snookerlab.screens.kept_screen import Keeping
from snookerlab.screens.listing import figures_table
from snookerlab.screens.match_screen import MatchScreen
from snookerlab.screens.messages import Message
from snookerlab.screens.new_match import HOME_AND_AWAY, match_options
from snookerlab.screens.screen import SCORER, WATCHER, Seat
from snookerlab.search.value.turn import Players


def _from_text(text: str) -> Match:
    return match_from_data(read_document(text, "match"))


def _to_bytes(match: Match) -> bytes:
    return document("match", match_to_data(match))


MATCH = Kind("match", "matches", "score", _from_text, _to_bytes)
_WATCHING = ("sync", "frames")
_SCORING = (
    *_WATCHING,
    *MatchScreen.MATCH_COMMANDS,
    "pot",
    "miss",
    "foul",
    "total",
    "choose",
    "lots",
)


def usual_match() -> Match:
    return Match.start("wpbsa", players=HOME_AND_AWAY)


class ScoreScreen(MatchScreen[Match]):
    NAME, KIND = "scoreboard", MATCH
    COMMANDS = (*_SCORING, *MatchScreen.SHELF_COMMANDS, "new", "load")

    def __init__(self, match: Match, keeping: Keeping | None = None) -> None:
        super().__init__(match, keeping)
        colours = {kind: ball_colour(kind.replace("red", "red1")) for kind in scorer.KINDS}
        self.publish(looks={kind: [colour, value_of(kind)] for kind, colour in colours.items()})

    def commands_for(self, seat: Seat) -> tuple[str, ...]:
        if seat is None:
            return self.COMMANDS
        return {SCORER: _SCORING, WATCHER: _WATCHING}.get(str(seat), ())

    @staticmethod
    def _match_in(value: Match) -> Match:
        return value

    def _with_match(self, match: Match) -> Match:
        return match

    @property
    def standards(self) -> Players:
        return Player.preset("club"), Player.preset("club")

    def _draw(self, afresh: bool) -> None:
        match, frame, state = self.match, self.match.frame, state_of(self.match.frame)
        lots = not match.over and state.lots_open
        playing = not (match.over or lots)
        penalties = range(LEAST_PENALTY, GREATEST_PENALTY + 1)
        view = {
            "card": card_message(match),
            "prompt": match.words if match.over else "Who plays the black?" if lots else "",
            "over": match.over,
            "entries": entries_in(match),
            "pots": [kind for kind in scorer.KINDS if playing and _is_on(frame, kind)],
            "twoReds": playing and bool(scorer.potted(frame, "red", 2)),
            "fouls": [points for points in penalties if playing and scorer.fouled(frame, points)],
            "playing": playing,
            "missRule": state.book == WPBSA,
            "putBack": state.put_back,
            "offenders": _offenders(frame),
            "choices": list(frame.choices) if not match.over else [],
            "lots": lots,
            "figures": figures_table([match]),
            "setup": setup_message(match),
            "turn": self.turn,
        }
        self.publish(view=view)

    def _one_step_back(self) -> Match:
        if not entries_in(self.match):
            raise SnookerError("There is nothing to undo.")
        *earlier, last = (frame for frame in self.match.frames if frame.ruling)
        moments, entry = last.replay(), snapshots_of(last)[-2].entry
        # If the last entry made the scoreboard correct its estimate of the balls left, that
        # correction is undone too.
        recounted = isinstance(entry, Total) and entry.only_counts_the_balls
        steps = 2 if recounted and state_of(moments[-3]).count_is_a_guess else 1
        return Match(self.match.best_of, (*earlier, moments[-1 - steps]))

    def do_pot(self, turn: str, ball: str, count: int = 1, sure: bool = False) -> Message:
        self.check_turn(turn)
        if not sure and (question := scorer.doubt_about(self.match.frame, ball)):
            return {"question": question}
        if not (
            after := scorer.potted(self.match.frame, ball, whole_number(count, "count", 1, 15))
        ):
            raise SnookerError("That ball is not on. If it went down, enter a foul.")
        self.enter(self.match.with_frame(after))
        return {}

    def do_miss(self, turn: str, safety: bool = False) -> None:
        self.check_turn(turn)
        frame = self.match.frame
        hit = state_of(frame).colours[0] if frame.on == "colour" else frame.on
        self.enter(self.match.record(hit=hit, safety=safety))

    def do_foul(
        self,
        turn: str,
        points: int,
        in_off: bool = False,
        reds: int = 0,
        free_ball: bool = False,
        miss: bool = False,
        full_ball: bool | None = None,
        before_the_stroke: bool = False,
        by: str | None = None,
    ) -> None:
        self.check_turn(turn)
        if miss and full_ball is None:
            raise SnookerError(
                "Say whether a full ball was open: only such a miss can lose the frame."
            )
        potted = ["white"] if in_off else []
        potted += ["red"] * whole_number(reds, "The reds potted", 0, 15)
        entry: dict[str, Any] = {"potted": potted, "snookered": free_ball, "miss": miss, "by": by}
        if miss:
            entry["full_ball"] = full_ball
        if before_the_stroke or by is not None:
            entry["foul"] = "touch" if before_the_stroke else "out_of_turn"
        if not (after := scorer.fouled(self.match.frame, points, **entry)):
            raise SnookerError(f"That cannot be a foul of {points} with these balls on.")
        self.enter(self.match.with_frame(after))

    def do_total(self, turn: str, points: int, leaving: int | str | None, then: str) -> None:
        self.check_turn(turn)
        self.enter(self.match.record_break(points, leaving=leaving, then=then))

    def do_choose(self, turn: str, choice: str, side: int | None = None) -> None:
        self.check_turn(turn)
        self.enter(self.match.decide(choice=choice, side=side))

    def do_lots(self, turn: str, side: int) -> None:
        self.check_turn(turn)
        self.enter(self.match.decide(lots=side))

    def do_new(self, options: Message) -> Message:
        return self.begin(new_match(options))


def new_match(options: Message) -> Match:
    given = match_options(options, HOME_AND_AWAY)
    given.pop("cueing", None)
    return Match.start(**given)


def _is_on(frame: Frame, kind: str) -> bool:
    return not scorer.doubt_about(frame, kind) and scorer.potted(frame, kind) is not None


def _offenders(frame: Frame) -> list[str]:
    """The players who could be called for playing out of turn. Club rules have no such foul."""
    if frame.rules == "club" or frame.over:
        return []
    return [name for name in start_of(frame).lineup.order if name != frame.striker_name]
