"""Everything that a server keeps in its folder: the host's screens, and the games by link."""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TypeVar

import segno

from snookerlab.analysis.potting.set_up import set_up
from snookerlab.common import files
from snookerlab.common.errors import SnookerError
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.play.game import Game
from snookerlab.players.player import Player
from snookerlab.rules.match import Match
from snookerlab.screens.game_table import GameScreen, LinkedGameScreen
from snookerlab.screens.messages import Message
from snookerlab.screens.new_match import MATCH_OPTIONS, match_options
from snookerlab.screens.scoreboard import ScoreScreen
from snookerlab.screens.screen import Screen
from snookerlab.screens.shot_lab import LabScreen

MOST_GAMES = 100
_KEY_BYTES = 16
Kept = TypeVar("Kept")


@dataclass(frozen=True)
class Linked:
    screen: LinkedGameScreen
    keys: tuple[str, str]


class Hall(Screen):
    """It is also the home page's screen. `address` is where the players' links lead."""

    NAME = "home"
    COMMANDS = ("sync", "invite", "links", "remove")

    def __init__(self, folder: Path, address: str, *, reachable: bool = True) -> None:
        super().__init__()
        if folder.exists() and not folder.is_dir():
            raise SnookerError(f"{folder} is a file. Name a folder for the games.")
        self.address, self._games_folder, self._private = (
            address,
            folder / "games",
            folder / ".keys",
        )
        self._games_folder.mkdir(parents=True, exist_ok=True)
        self._private.mkdir(mode=0o700, exist_ok=True)
        if not (path := self._private / "host").exists():
            files.write_whole(path, secrets.token_urlsafe(_KEY_BYTES).encode())
        self.token = path.read_text(encoding="ascii").strip()
        if len(self.token) < _KEY_BYTES:
            raise SnookerError(f"{path} is damaged. Delete it, and a new token will be made.")
        self.problems: list[str] = []
        self.games: dict[str, Linked] = {}
        self._seats: dict[str, tuple[str, int]] = {}
        self._screens: dict[str, Screen] = {"home": self}
        self._folder = folder
        for path in sorted(self._private.glob("*.json")):
            try:
                self._open(
                    path.stem, Game.load(self._file(path.stem)), json.loads(path.read_bytes())
                )
            except (ValueError, OSError) as error:
                self.problems.append(f"The game {path.stem} was left closed: {error}")
        self.publish(options=MATCH_OPTIONS, reachable=reachable, problems=self.problems)
        self._list()

    def _file(self, name: str) -> Path:
        return self._games_folder / f"{name}.toml"

    def screen(self, name: str) -> Screen:
        """One of the host's, opened when it is first asked for."""
        with self.lock:
            if name not in self._screens:
                path = self._folder / f"served-{name}.toml"
                self._screens[name] = _HOSTS_SCREENS[name](path)
            return self._screens[name]

    def seat(self, key: str) -> tuple[LinkedGameScreen, int] | None:
        name, seat = self._seats.get(key, ("", 0))
        return (linked.screen, seat) if (linked := self.games.get(name)) else None

    def _open(self, name: str, game: Game, keys: list[str]) -> None:
        one, other = keys
        self.games[name] = Linked(LinkedGameScreen(game, self._file(name), name=name), (one, other))
        self._seats |= {one: (name, 0), other: (name, 1)}

    def _list(self) -> None:
        games = {name: linked.screen.game for name, linked in reversed(self.games.items())}
        self.publish(games=[[name, _summary(game)] for name, game in games.items()])

    def do_sync(self) -> None:
        self._list()

    def do_invite(self, options: Message) -> Message:
        if len(self.games) >= MOST_GAMES:
            raise SnookerError(f"There are {MOST_GAMES} games open, the limit. Remove one first.")
        game = Game.start("person", **match_options(options, ("Home", "Away")))
        name = f"{date.today()}-{secrets.token_hex(4)}"
        keys = [secrets.token_urlsafe(_KEY_BYTES) for _ in range(2)]
        files.write_whole(self._private / f"{name}.json", json.dumps(keys).encode())
        self._open(name, game, keys)
        self._list()
        return self.do_links(name)

    def _linked(self, name: str) -> Linked:
        if name not in self.games:
            raise SnookerError("That game has been removed.")
        return self.games[name]

    def do_links(self, name: str) -> Message:
        linked, seats = self._linked(name), []
        for side, key in zip(linked.screen.game.frame.sides, linked.keys, strict=True):
            link = f"{self.address}play/{key}"
            picture = segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
            seats.append({"side": side, "link": link, "path": f"play/{key}", "qr": picture})
        return {"name": name, "seats": seats}

    def do_remove(self, name: str) -> Message:
        linked = self._linked(name)
        (self._private / f"{name}.json").unlink(missing_ok=True)
        del self.games[name]
        self._seats = {key: seat for key, seat in self._seats.items() if key not in linked.keys}
        self._list()
        return {"note": f"Its links no longer work. The game is still in games/{name}.toml."}


def _summary(game: Game) -> str:
    (one, other), scores = game.frame.sides, game.frame.scores
    if game.match.over:
        return game.match.words
    return f"{one} {scores[0]}, {other} {scores[1]}: {game.frame.striker_name} to play."


def _kept(path: Path, load: Callable[[Path], Kept]) -> Kept | None:
    return load(path) if path.exists() else None


def _lab(path: Path) -> Screen:
    position = _kept(path, Position.load)
    if position is None:
        balls = Position(Table.preset().spots).with_balls(red1="between pink and black")
        position = set_up("three-quarter-ball black, high", among=balls)
    return LabScreen(position, None, Player.preset("club"), path)


_HOSTS_SCREENS: dict[str, Callable[[Path], Screen]] = {
    "game": lambda path: GameScreen(_kept(path, Game.load) or Game.start(), path),
    "lab": _lab,
    "score": lambda path: ScoreScreen(_kept(path, Match.load), path),
}
