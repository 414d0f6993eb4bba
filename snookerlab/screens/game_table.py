"""A table on which to play. It only shows a `Game`, and moves it on."""

from __future__ import annotations

import secrets
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from snookerlab.analysis.frames.advise import advise
from snookerlab.common.documents import section
from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.common.workers import stop_if_abandoned
from snookerlab.physics.result import simulate
from snookerlab.play import visit_codes
from snookerlab.play.game import FRIEND, HERE, Game, game_file, game_from_text
from snookerlab.play.tactics import LEVELS
from snookerlab.rules.entries import checked_call
from snookerlab.rules.frame import position_of, state_of
from snookerlab.rules.record import LARGEST_RECORD
from snookerlab.rules.stroke_facts import judge_played
from snookerlab.screens.game_messages import entries_in, reel_message, view_message
from snookerlab.screens.messages import Message, guide_message, shot_from, table_message
from snookerlab.screens.new_match import MATCH_OPTIONS, match_options
from snookerlab.screens.screen import Screen, download, uploaded
from snookerlab.shots.move import Move

_STROKE = ("shot", "white", "ball", "pocket")


class GameScreen(Screen):
    """A stroke has its `shot`, the place of a `white` in hand, and a `ball` and `pocket` called.

    Whatever moves the game on names the `turn` that it was made for, and is refused at any other.
    """

    NAME = "game"
    COMMANDS: tuple[str, ...] = (
        *("sync", "aim", "shoot", "choose", "reel", "save"),
        *("hint", "undo", "new", "paste", "load"),
    )

    def __init__(self, game: Game, keep: Path | None = None, *, name: str = "") -> None:
        super().__init__(keep)
        self.game, self._name = game, name or secrets.token_hex(4)
        self._set_aside: list[tuple[Game, int]] = []  # with the entries of what replaced each
        self.publish(options=MATCH_OPTIONS)
        self._show(game, stored=bool(keep and keep.exists()))

    def take_up(self, game: Game) -> None:
        """Another game, or an earlier moment: there are no strokes to show on the way to it."""
        with self.changing():
            self._show(game, name=secrets.token_hex(4))

    def _show(self, game: Game, *, name: str = "", stored: bool = False) -> None:
        if not stored:
            self.store(lambda: game_file(game))
        self.call_off("hint", "computer")
        if "table" not in self.state or game.frame.table != self.game.frame.table:
            self.publish(table=table_message(game.frame.table))
        self.game, self._name = game, name or self._name
        entries = entries_in(game.match)
        turn = {"game": self._name, "entries": entries, "turn": f"{self._name}:{entries}"}
        self.publish(view=view_message(game) | turn, hint=None)
        if game.turn in LEVELS:
            self.work("computer", lambda: self._computer_plays(game))

    def _computer_plays(self, game: Game) -> None:
        game = game.computer_plays()
        with self.changing():
            stop_if_abandoned()
            self._show(game)

    def _check(self, turn: str) -> None:
        if turn != self.state["view"]["turn"]:
            raise SnookerError("That was meant for an earlier turn, so it was not played.")
        self.game._check_turn(HERE)

    def _move(self, stroke: Message) -> Move:
        given, frame = section(stroke, "a stroke", _STROKE, ("shot",)), self.game.frame
        ball, pocket = given.get("ball"), given.get("pocket")
        penalty: Any = {"ball": ball, "pocket": pocket} if frame.penalty_shot and pocket else None
        nominated = ball if ball in self.state["view"]["nominees"] else None
        return Move(shot_from(given["shot"]), nominated, penalty, given.get("white"))

    def do_aim(self, turn: str, stroke: Message, full: bool = False) -> Message:
        if turn != self.state["view"]["turn"] or self.game.turn != HERE:
            return {}
        move, frame = self._move(stroke), self.game.frame
        position = position_of(frame if move.white is None else frame.with_white(move.white))
        assert move.shot
        result, state = simulate(position, move.shot), state_of(frame)
        call, aim = checked_call(state, move.nominated, move.penalty), np.array(move.shot.aim)
        _, verdict = judge_played(state, position, result._played.shaped(()), call, aim=aim)
        fair = bool(verdict.made_contact)
        return {"guide": guide_message(result, short=not full) | {"fair": fair}}

    def do_shoot(self, turn: str, stroke: Message) -> None:
        self._check(turn)
        self._show(self.game.play(self._move(stroke)))

    def do_choose(self, turn: str, choice: str) -> None:
        self._check(turn)
        self._show(self.game.play(choice))

    def do_reel(self, since: int) -> Message:
        return {"steps": reel_message(self.game.match, since)}

    def do_hint(self, turn: str) -> None:
        self._check(turn)
        game = self.game
        levels = [LEVELS[seat].player for seat in game.seats if seat in LEVELS]
        opponent = levels[0] if levels else game.cueing or "league"
        player = game.cueing or opponent

        def think() -> None:
            advice = advise(game.frame, player=player, opponent=opponent)
            move, stroke = advice[0].move, None
            if move.shot:
                call: Any = move.penalty or {"ball": move.nominated, "pocket": None}
                stroke = {"shot": asdict(move.shot), "white": move.white, **call}
            self.deliver(hint={"words": f"Hint: {advice.words}", "stroke": stroke})

        self.publish(hint={"words": "Thinking…"})
        self.work("hint", think)

    def do_undo(self) -> Message | None:
        """With no move of yours since, this brings back the game that another replaced."""
        made = self._set_aside[-1][1] if self._set_aside else 0
        try:
            earlier = self.game.undo()
        except SnookerError:
            if not self._set_aside or self._moved_since(made):
                raise
        else:
            if entries_in(earlier.match) >= made:
                self.take_up(earlier)
                return None
        self.take_up(self._set_aside[-1][0])
        self._set_aside.pop()
        return {"note": "The earlier game is back."}

    def _moved_since(self, entries: int) -> bool:
        before = [now for frame in self.game.match.frames for now in frame.replay()[:-1]]
        return any(self.game.seats[now.striker] == HERE for now in before[entries:])

    def _replace(self, game: Game) -> Message:
        before = self.game
        self.take_up(game)
        self._set_aside.append((before, entries_in(game.match)))
        under_way = before.turn and entries_in(before.match)
        return {"note": "Undo brings back the game that this replaced."} if under_way else {}

    def do_new(self, opponent: str, options: Message) -> Message:
        usual = Game.start(opponent).frame.sides
        return self._replace(Game.start(opponent, **match_options(options, usual)))

    def do_paste(self, code: str) -> Message | None:
        game = self.game
        under_way = FRIEND in game.seats and game.turn and entries_in(game.match)
        if visit_codes.opens_a_game(code) and not under_way:
            joined = Game.from_code(code)
            return self._replace(joined) | {"replay": 0}
        self._show(game.receive(code))
        return None

    def do_save(self) -> Message:
        return download("game.toml", game_file(self.game))

    def do_load(self, name: str, content: str) -> Message:
        with errors_named_after(name):
            return self._replace(game_from_text(uploaded(content, LARGEST_RECORD)))


class LinkedGameScreen(GameScreen):
    """Two people, each at a screen of their own. Neither has hints, or can take anything back."""

    COMMANDS = ("sync", "aim", "shoot", "choose", "reel", "save")

    def check_seat(self, command: str, seat: int | None) -> None:
        frame = self.game.frame
        if command in ("shoot", "choose") and seat != frame.striker and self.game.turn:
            raise SnookerError(f"It is the turn of {frame.striker_name}.")
