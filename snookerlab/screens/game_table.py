"""The screen on which a game is played. It displays a `Game` and passes moves to it."""

from __future__ import annotations

import secrets
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from snookerlab.analysis.frames.advise import advise
from snookerlab.common.checks import whole_number
from snookerlab.common.documents import section
from snookerlab.common.errors import SnookerError
from snookerlab.common.workers import pause, stop_if_abandoned
from snookerlab.model.shot import shot_from_data
from snookerlab.physics.result import played_of, simulate
from snookerlab.play import visit_codes
from snookerlab.play.game import FRIEND, HERE, Game, check_turn, game_file, game_from_text
from snookerlab.play.tactics import LEVELS
from snookerlab.players.player import as_player
from snookerlab.rules.entries import Stroke, checked_call
from snookerlab.rules.frame import Frame, position_of, snapshots_of, state_of
from snookerlab.rules.match import Match
from snookerlab.rules.stroke_facts import judge_played
from snookerlab.screens.card import entries_in
from snookerlab.screens.game_messages import reel_message, view_message
from snookerlab.screens.kept_file import ChangedElsewhereError, Kind
from snookerlab.screens.kept_screen import Keeping
from snookerlab.screens.lab_state import POSITION, lab_state_for
from snookerlab.screens.looking_back import review_message
from snookerlab.screens.match_screen import MatchScreen
from snookerlab.screens.messages import Message, guide_message, table_message
from snookerlab.screens.new_match import match_options
from snookerlab.screens.screen import WATCHER, Seat
from snookerlab.screens.shelf import address_of
from snookerlab.search.value.turn import Players
from snookerlab.shots.move import Move

GAME = Kind("game", "games", "game", game_from_text, game_file)
_STROKE = ("shot", "white", "ball", "pocket", "meant")
_RETRY = 2.0  # s between tries at storing the computer's move
_WATCHING = ("sync", "reel", "frames", "review")
_PLAYING = (*_WATCHING, "aim", "shoot", "choose", "order", "save")
_HOSTING = (*_WATCHING, *MatchScreen.SHELF_COMMANDS, "save", "try")


class GameScreen(MatchScreen[Game]):
    """The screen for playing a game. The browser sends each stroke whole, to preview or to play.

    A stroke is a dict of the `shot`, the place of the `white` if in hand, any called `ball` and
    `pocket`, and what is `meant` (a pocket, or "safety"). In a `linked` game each side plays from
    its own browser, with no hints or undo.
    """

    NAME, KIND = "game", GAME
    COMMANDS = (*_PLAYING, *_HOSTING, "hint", "undo", "redo", "new", "paste", "load")

    def __init__(self, game: Game, keeping: Keeping | None = None, *, linked: bool = False) -> None:
        self.linked, self._reel = linked, ""
        self._reviews: dict[Frame, Message] = {}
        self._overtaken: list[str] = []  # the `turn` tokens since which only the computer has moved
        super().__init__(game, keeping)
        self.publish(linked=linked)

    def commands_for(self, seat: Seat) -> tuple[str, ...]:
        if seat in (0, 1):
            return (*_PLAYING, "rematch") if self.linked else ()
        if seat is None:
            return _HOSTING if self.linked else self.COMMANDS
        return _WATCHING if seat == WATCHER else ()

    @property
    def game(self) -> Game:
        return self.value

    @staticmethod
    def _match_in(value: Game) -> Match:
        return value.match

    def _with_match(self, match: Match) -> Game:
        if FRIEND in self.game.seats:
            raise SnookerError("A code cannot carry a change in the order of play.")
        return replace(self.game, match=match)

    @property
    def standards(self) -> Players:
        """The skill assumed for each side, as a Player, when chances are worked out.

        A person who plays without simulated cueing errors is taken to be as good as the computer
        opponent, or a league player if there is none.
        """
        levels = {seat: LEVELS[seat].player for seat in self.game.seats if seat in LEVELS}
        person = self.game.cueing or next(iter(levels.values()), "league")
        one, other = (as_player(levels.get(seat, person)) for seat in self.game.seats)
        return one, other

    def _draw(self, afresh: bool) -> None:
        game, self._overtaken = self.game, []
        self.call_off("hint", "computer")
        if afresh:  # a new id tells the browser not to animate the strokes already played
            self._reel = secrets.token_hex(4)
            self.call_off("review")
            self.publish(table=table_message(game.frame.table), review=None)
        view = view_message(game) | {"game": self._reel, "turn": self.turn}
        self.publish(view=view, hint=None, rerack=None)
        if game.turn in LEVELS:
            self.work("computer", lambda: self._computer_plays(game))

    def _computer_plays(self, game: Game) -> None:
        game, failed = game.computer_plays(), False
        while True:
            with self.changing():
                stop_if_abandoned()
                try:
                    overtaken = [*self._overtaken, self.turn]
                    self.enter(game)
                    self._overtaken = overtaken
                    return self.publish(trouble=None) if failed else None
                except ChangedElsewhereError:
                    return self._reload()
                except OSError as error:  # such as a full disk, which may soon be cleared
                    if not failed:
                        self.report(error)
                    failed = True
            pause(_RETRY)

    def _one_step_back(self) -> Game:
        return self.game.undo()

    def do_undo(self, turn: str) -> None:
        """Take back a person's last move, even if the computer has just replied to it."""
        super().do_undo(self.turn if turn in self._overtaken else turn)

    def _check(self, turn: str) -> None:
        self.check_turn(turn)
        check_turn(self.game, HERE)
        if self.linked and self.seat != self.game.frame.striker:
            raise SnookerError(f"It is the turn of {self.game.frame.striker_name}.")

    def _move(self, stroke: Message) -> Move:
        given, frame = section(stroke, "a stroke", _STROKE, ("shot",)), self.game.frame
        ball, pocket, meant = (given.get(key) for key in _STROKE[2:])
        penalty: Any = {"ball": ball, "pocket": pocket} if frame.penalty_shot and pocket else None
        nominated = ball if ball in self.state["view"]["nominees"] else None
        move = Move(shot_from_data(given["shot"], "a shot"), nominated, penalty, given.get("white"))
        return replace(move, safety=True) if meant == "safety" else replace(move, pocket=meant)

    def do_aim(self, turn: str, stroke: Message, full: bool = False) -> Message:
        if turn != self.turn or self.game.turn != HERE:
            return {}
        move, frame = self._move(stroke), self.game.frame
        position = position_of(frame if move.white is None else frame.with_white(move.white))
        assert move.shot
        result, state = simulate(position, move.shot), state_of(frame)
        call, aim = checked_call(state, move.nominated, move.penalty), np.array(move.shot.aim)
        _, verdict = judge_played(state, position, played_of(result), call, aim=aim)
        fair = bool(verdict.made_contact)
        return {"guide": guide_message(result, short=not full) | {"fair": fair}}

    def do_shoot(self, turn: str, stroke: Message) -> None:
        self._check(turn)
        self.enter(self.game.play(self._move(stroke)))

    def do_choose(self, turn: str, choice: str) -> Message | None:
        choice = choice.strip().lower()
        self.check_turn(turn)
        if self.linked and choice == "stalemate":
            return self._agree_to_a_rerack()
        if self.linked and choice == "concede":
            self.enter(self._with_match(self.match.decide(choice=choice, side=self.seat)))
        else:
            self._check(turn)
            self.enter(self.game.play(choice))
        return None

    def _agree_to_a_rerack(self) -> Message | None:
        """Offer or accept a re-rack. It wipes the frame, so both sides must ask for it."""
        after = self.match.decide(choice="stalemate")
        if self.state["rerack"] in (None, self.seat):
            self.publish(rerack=self.seat)
            return {"note": "You have offered a re-rack. It needs your opponent to agree."}
        self.enter(self._with_match(after))
        return None

    def do_order(self, turn: str, order: list) -> None:
        now = self.state["view"]["setup"]["order"]
        if self.linked and now:
            theirs = slice(int(self.seat == self.game.frame.striker), None, 2)
            if order[theirs] != list(now[theirs]):
                raise SnookerError("Each pair chooses only its own order.")
        super().do_order(turn, order)

    def do_reel(self, since: int) -> Message:
        return {"steps": reel_message(self.match, since)}

    def do_hint(self, turn: str) -> None:
        self._check(turn)
        frame = self.game.frame
        player, opponent = self.standards[::-1] if frame.striker else self.standards

        def think() -> None:
            advice = advise(frame, player=player, opponent=opponent)
            move, stroke = advice[0].move, None
            if move.shot:
                call: Any = move.penalty or {"ball": move.nominated, "pocket": None}
                stroke = {"shot": asdict(move.shot), "white": move.white, **call}
                stroke["meant"] = move.pocket or "safety"
            self.deliver(hint={"turn": turn, "words": f"Hint: {advice.words}", "stroke": stroke})

        self.publish(hint={"turn": turn, "words": "Thinking…"})
        self.work("hint", think)

    def do_new(self, opponent: str, options: Message) -> Message:
        usual = Game.start(opponent).frame.sides
        return self.begin(Game.start(opponent, **match_options(options, usual)))

    def do_paste(self, code: str) -> Message | None:
        game = self.game
        under_way = FRIEND in game.seats and game.turn and entries_in(game.match)
        if visit_codes.opens_a_game(code) and not under_way:
            return self.begin(Game.from_code(code)) | {"replay": 0}
        self.enter(game.receive(code))
        return None

    def do_rematch(self) -> Message:
        if not self.match.over:
            raise SnookerError("Finish this match first.")
        keeping = self._kept()
        assert keeping.server
        reply = keeping.server.rematch(keeping.file, self.seat)
        self.publish(rematch=True)
        return reply

    def _finished_frame(self, index: int) -> Frame:
        frame = self.match.frames[whole_number(index, "The frame", 0, len(self.match.frames) - 1)]
        if not frame.over:
            raise SnookerError("A frame can be reviewed once it is over.")
        return frame

    def do_review(self, frame: int) -> None:
        played, sides = self._finished_frame(frame), self.standards

        def look_back() -> None:
            if played not in self._reviews:
                self._reviews[played] = review_message(played, sides)
            self.deliver(review=self._reviews[played] | {"frame": frame})

        # A repeated request must not restart a review that is under way.
        if (self.state.get("review") or {}).get("frame") != frame:
            self.publish(review={"frame": frame})
            self.work("review", look_back)

    def do_try(self, frame: int, entry: int) -> Message:
        """Open a stroke of a finished frame in a shot lab of its own."""
        played, keeping = self._finished_frame(frame), self._kept()
        entry = whole_number(entry, "The entry", 1, len(snapshots_of(played)) - 1)
        stroke, before = snapshots_of(played)[entry].entry, played.replay()[entry - 1]
        if not (isinstance(stroke, Stroke) and stroke.shot and keeping.server):
            raise SnookerError("That entry cannot be tried again.")
        players = self.standards[::-1] if before.striker else self.standards
        lab = lab_state_for(before.with_white(stroke.white), stroke.shot, *players)
        file = keeping.shelf.add(POSITION, lab)
        keeping.shelf.rename(file.name, f"Frame {frame + 1}, entry {entry}")
        return {"open": address_of(file)}
