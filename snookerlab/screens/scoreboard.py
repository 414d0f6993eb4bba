"""A scoreboard for a real table. Each button is an entry that the referee accepts."""

from __future__ import annotations

import math
from collections import deque
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

from snookerlab.analysis.frames.player_figures import player_figures
from snookerlab.common.checks import whole_number
from snookerlab.common.documents import document, parse_document
from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.common.text import percent
from snookerlab.model.names import COLOURS
from snookerlab.plot.theme import ball_colour
from snookerlab.rules.frame import Frame, state_of
from snookerlab.rules.match import Match, match_from_data, match_to_data
from snookerlab.rules.record import LARGEST_RECORD
from snookerlab.rules.rule_sets import value_of
from snookerlab.screens.game_messages import card_message, entries_in
from snookerlab.screens.messages import Message
from snookerlab.screens.new_match import MATCH_OPTIONS, match_options
from snookerlab.screens.screen import Screen, download, uploaded

_KINDS = ("red", *COLOURS)
_FIGURES = {
    "won": "Frames won",
    "points": "Points potted",
    "pots": "Pots",
    "misses": "Misses",
    "pot_rate": "Pots made",
    "safeties": "Safeties",
    "safety_rate": "Safeties that held",
    "fouls": "Fouls",
    "given_away": "Points given away",
    "highest_break": "Highest break",
}


class ScoreScreen(Screen):
    NAME = "scoreboard"
    COMMANDS = (
        *("sync", "pot", "miss", "foul", "total", "choose", "lots"),
        *("undo", "new", "save", "load"),
    )

    def __init__(self, match: Match | None, keep: Path | None = None) -> None:
        super().__init__(keep)
        self._set_aside: deque[tuple[Match, int]] = deque(maxlen=20)
        looks = {
            kind: [ball_colour(kind.replace("red", "red1")), value_of(kind)] for kind in _KINDS
        }
        self.publish(options=MATCH_OPTIONS, looks=looks)
        self.show(match or Match.start("wpbsa", players=("Home", "Away")))

    def show(self, match: Match) -> None:
        with self.changing():
            self.store(lambda: _match_file(match))
            self.match, frame = match, match.frame
            lots = not match.over and state_of(frame).lots_open
            playing = not (match.over or lots)
            on = "a colour" if frame.on == "colour" else frame.on
            prompt = f"{frame.striker_name} is on {on}{', with a free ball' * frame.free_ball}."
            prompt += " For names and handicaps, see the menu." * (not entries_in(match))
            view = {
                "card": card_message(match, bare_fouls=True),
                "prompt": prompt if playing else "Who plays the black?" if lots else match.words,
                "pots": [kind for kind in _KINDS if playing and _pot(frame, kind)],
                "twoReds": playing and frame.on == "red" and frame.reds > 1,
                "fouls": sorted(_fouls(frame)) if playing else [],
                "missRule": frame.rules == "wpbsa",
                "choices": list(frame.choices) if not match.over else [],
                "lots": lots,
                "figures": _figures(match),
                "turn": self._version,
            }
            self.publish(view=view)

    def _frame(self, turn: int) -> Frame:
        if turn != self.state["view"]["turn"]:
            raise SnookerError("The score had just changed, so that was not entered.")
        return self.match.frame

    def do_pot(self, turn: int, ball: str, count: int = 1) -> None:
        if not (after := _pot(self._frame(turn), ball, whole_number(count, "count", 1, 15))):
            raise SnookerError("That ball is not on. If it went down, enter a foul.")
        self.show(self.match.with_frame(after))

    def do_miss(self, turn: int, safety: bool = False) -> None:
        frame = self._frame(turn)
        hit = state_of(frame).colours[0] if frame.on == "colour" else frame.on
        self.show(self.match.record(hit=hit, safety=safety))

    def do_foul(
        self,
        turn: int,
        points: int,
        in_off: bool = False,
        reds: int = 0,
        free_ball: bool = False,
        miss: bool = False,
    ) -> None:
        potted = ["white"] * in_off + ["red"] * whole_number(reds, "The reds potted", 0, 15)
        fouls = _fouls(self._frame(turn), potted=potted, snookered=free_ball, miss=miss)
        if points not in fouls:
            raise SnookerError(f"That cannot be a foul of {points} with these balls on.")
        self.show(self.match.with_frame(fouls[points]))

    def do_total(self, turn: int, points: int, leaving: int | str | None, then: str) -> None:
        self._frame(turn)
        self.show(self.match.record_break(points, leaving=leaving, then=then))

    def do_choose(self, turn: int, choice: str) -> None:
        self._frame(turn)
        self.show(self.match.decide(choice=choice))

    def do_lots(self, turn: int, side: int) -> None:
        self._frame(turn)
        self.show(self.match.decide(lots=side))

    def do_undo(self) -> Message | None:
        match = self.match
        if self._set_aside and self._set_aside[-1][1] >= entries_in(match):
            self.show(self._set_aside.pop()[0])
            return {"note": "The earlier match is back."}
        if not entries_in(match):
            return {"note": "There is nothing to undo."}
        *earlier, last = (frame for frame in match.frames if frame.ruling)
        self.show(Match(match.best_of, (*earlier, last.replay()[-2])))
        return None

    def _replace(self, match: Match) -> Message:
        before = self.match
        self.show(match)
        self._set_aside.append((before, entries_in(match)))
        return {"note": "Undo brings back the match that this replaced." * bool(entries_in(before))}

    def do_new(self, options: Message) -> Message:
        return self._replace(Match.start(**match_options(options, ("Home", "Away"))))

    def do_save(self) -> Message:
        return download("match.toml", _match_file(self.match))

    def do_load(self, name: str, content: str) -> Message:
        with errors_named_after(name):
            text = uploaded(content, LARGEST_RECORD)
            return self._replace(match_from_data(parse_document(text, "match")))


def _match_file(match: Match) -> bytes:
    return document("match", match_to_data(match))


def _pot(frame: Frame, ball: str, count: int = 1) -> Frame | None:
    """As the ball on, or else as a free ball or a penalty shot, if any of those scores."""
    pocket = "top_right"  # a scorer need not say which, so it is taken to be the one called
    calls: list[Any] = [{}, {"nominated": ball}]
    calls.append({"penalty": {"ball": ball, "pocket": pocket}, "pockets": {ball: pocket}})
    for call in calls:
        with suppress(SnookerError):
            after = frame.record(hit=ball, potted=[ball] * count, **call)
            if after.ruling and after.ruling.points:
                return after
    return None


def _fouls(frame: Frame, **entry: Any) -> dict[int, Frame]:
    """For each penalty, the simplest entry that costs it: a scorer gives only the points."""
    kinds = [kind for kind in _KINDS if state_of(frame).has(kind)]
    named: list[Any] = [k for k in kinds if k != "red"] if frame.on == "colour" else [None]
    found: dict[int, Frame] = {}
    fair = [(nominated or frame.on, nominated) for nominated in named]
    for hit, nominated in [*fair, *product([None, *kinds], named)]:
        with suppress(SnookerError):
            after = frame.record(hit=hit, nominated=nominated, **entry)
            if after.ruling and after.ruling.foul:
                found.setdefault(after.ruling.conceded, after)
    return found


def _figures(match: Match) -> list[list[str]]:
    def said(column: str, value: float) -> str:
        return "–" if math.isnan(value) else percent(value) if "rate" in column else f"{value:g}"

    rows = player_figures(match).to_dataframe()
    figures = [[words, *(said(c, v) for v in rows[c])] for c, words in _FIGURES.items()]
    return [["", *rows.index], *figures]
