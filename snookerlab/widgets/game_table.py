"""A table on which to play a game. It only shows a `Game`, and moves it on."""

from __future__ import annotations

import secrets
import threading
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import traitlets

from snookerlab.common import files
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.geometry import bearing
from snookerlab.common.workers import stop_if_abandoned
from snookerlab.model.shot import Shot
from snookerlab.model.table import preset_names
from snookerlab.physics.result import simulate
from snookerlab.play import visit_codes
from snookerlab.play.computer import Computer
from snookerlab.play.game import FRIEND, HERE, Game, game_file, game_from_text
from snookerlab.play.tactics import LEVELS
from snookerlab.players.presets import PRESETS
from snookerlab.rules.entries import checked_call
from snookerlab.rules.frame import position_of, state_of
from snookerlab.rules.record import LARGEST_RECORD
from snookerlab.rules.stroke_facts import judge_played
from snookerlab.screens.background import Background
from snookerlab.screens.game_messages import reel_message, view_message
from snookerlab.screens.messages import guide_message, table_message
from snookerlab.screens.scripts import script
from snookerlab.shots.move import Move
from snookerlab.widgets.base import TableWidget


class GameTable(TableWidget):
    """A table on which to play the computer, a person at this screen, or a friend by code.

    Parameters
    ----------
    game : Game, optional
        The game to start with; by default `Game.start()`, against the normal computer.
    title : str, optional
        A heading over the table; none by default.

    Examples
    --------
    >>> table = sl.GameTable(sl.Game.start("person", reds=6))
    >>> table.game.frame.reds
    6
    >>> table.close()
    """

    _esm = script("dom", "cloth", "cue", "guide", "game_panels", "game")

    _scene = traitlets.Dict().tag(sync=True)  # the stroke being lined up
    _view = traitlets.Dict().tag(sync=True)
    _guide = traitlets.Dict().tag(sync=True)
    _options = traitlets.Dict().tag(sync=True)

    def __init__(self, game: Game | None = None, *, title: str = "") -> None:
        super().__init__(title=title)
        self._thinking, self._lock = Background(self._show_error), threading.RLock()
        self._set_aside: list[Game] = []
        self._options = {"tables": preset_names(), "cueing": list(PRESETS)}
        self.game = Game.start() if game is None else game

    @property
    def game(self) -> Game:
        """The game as it now stands. Set it to take up another."""
        return self._game

    @game.setter
    def game(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise SnookerError(
                f'Expected a Game, as from Game.start("normal"), not {quoted(game)}.'
            )
        with self._lock:
            self._thinking.stop()
            self.send({"do": "cut"})
            self._show(game)
            self._carry_on()

    def _show(self, game: Game) -> None:
        self._game, position = game, position_of(game.frame)
        target = (game.frame.balls_on or ("white",))[-1]
        aim = float(bearing(position["white"], position[target])) % 360
        with self.hold_sync():
            self._table, self._view = table_message(position.table), view_message(game)
            self._scene = self._scene | {
                "balls": {ball: list(place) for ball, place in position.items()},
                "shot": asdict(Shot(round(aim, 2), 2.0)),
                "ball": None,
                "pocket": None,
                "turn": self._scene.get("turn", 0) + 1,
            }

    def _moved_on(self, game: Game) -> None:
        self.send({"do": "reel", "steps": reel_message(self._game, game)})
        self._show(game)

    def _carry_on(self) -> None:
        def visit() -> None:
            while self._game.turn in LEVELS:
                game = self._game.computer_plays()
                with self._lock:
                    stop_if_abandoned()
                    self._moved_on(game)

        if self._game.turn in LEVELS:
            self._thinking.start(visit)

    def _lined_up(self) -> Move:
        scene, frame = self._scene, self._game.frame
        penalty = None
        if frame.penalty_shot and scene["ball"] and scene["pocket"]:
            penalty = {"ball": scene["ball"], "pocket": scene["pocket"]}
        nominated = scene["ball"] if scene["ball"] in self._view["nominees"] else None
        white = tuple(scene["balls"]["white"]) if frame.in_hand else None
        return Move(Shot(**scene["shot"]), nominated, penalty, white)

    @traitlets.observe("_scene")
    def _scene_changed(self, _: Any) -> None:
        self._guide = {"stamp": self._scene.get("stamp")} | self._guide_now()

    def _guide_now(self) -> dict[str, Any]:
        if self._game.turn != HERE:
            return {}
        try:
            move, frame = self._lined_up(), self._game.frame
            position = position_of(frame if move.white is None else frame.with_white(move.white))
            assert move.shot
            result, call = (
                simulate(position, move.shot),
                checked_call(state_of(frame), move.nominated, move.penalty),
            )
        except SnookerError as error:
            self._show_error(error)
            return {}
        _, verdict = judge_played(
            state_of(frame), position, result._played.shaped(()), call, aim=np.array(move.shot.aim)
        )
        return guide_message(result, short=not self._scene.get("full")) | {
            "fair": bool(verdict.made_contact)
        }

    def _still(self) -> Shown:
        return self._game

    def _play(self, move: Move | str, turn: int) -> None:
        with self._lock:
            if turn == self._scene["turn"]:  # otherwise it is the second click of a double
                game = self._game.play(move)
                self._thinking.stop()
                self._moved_on(game)
                self._carry_on()

    def _do_shoot(self, turn: int) -> None:
        self._play(self._lined_up(), turn)

    def _do_choose(self, choice: str, turn: int) -> None:
        self._play(choice, turn)

    def _do_hint(self) -> None:
        game = self._game
        game._check_turn(HERE)

        def advise() -> None:
            opponent = next((LEVELS[seat].player for seat in game.seats if seat in LEVELS), None)
            move = Computer("hard", player=game.cueing).choose(game.frame, opponent=opponent)
            with self._lock:
                stop_if_abandoned()
                if move.shot:
                    call: Any = move.penalty or {"ball": move.nominated, "pocket": None}
                    balls = self._scene["balls"] | (
                        {"white": list(move.white)} if move.white else {}
                    )
                    self._scene = self._scene | {"shot": asdict(move.shot), "balls": balls, **call}
                self._status = {"text": f"Hint: {move.words}"}

        self._status = {"text": "Thinking…"}
        self._thinking.start(advise)

    def _do_undo(self) -> None:
        """With no move to take back, this brings back the game that a new one replaced."""
        untouched = len(self._game.match.frames[0].replay()) == 1
        self.game = self._set_aside.pop() if untouched and self._set_aside else self._game.undo()

    def _replace(self, game: Game) -> None:
        self._set_aside.append(self._game)
        self.game = game

    def _do_new(
        self, opponent: str, players: list[str], partners: list[str], **options: Any
    ) -> None:
        options = {name: value or None for name, value in options.items()}
        usual = Game.start(opponent).frame.sides
        names: Any = [name.strip() or other for name, other in zip(players, usual, strict=True)]
        if any(partner.strip() for partner in partners):
            names = [
                (name, partner.strip() or f"{name}'s partner")
                for name, partner in zip(names, partners, strict=True)
            ]
        self._replace(Game.start(opponent, players=names, seed=secrets.randbelow(10**6), **options))

    def _do_paste(self, code: str) -> None:
        game = self._game
        under_way = FRIEND in game.seats and game.turn and len(game.match.frames[0].replay()) > 1
        if visit_codes.opens_a_game(code) and not under_way:
            joined = Game.from_code(code)
            self._replace(replace(joined, match=visit_codes.opened(code)[0]))
        with self._lock:
            self._moved_on(self._game.receive(code))

    def _do_save(self) -> None:
        self._download("game.toml", game_file(self._game))

    def _do_load(self, content: bytes, name: str) -> None:
        with errors_named_after(name):
            self._replace(game_from_text(files.decoded(content, limit=LARGEST_RECORD)))

    def close(self) -> None:
        """Stop the computer's thinking, and remove the widget."""
        if hasattr(self, "_thinking"):
            self._thinking.stop()
        super().close()
