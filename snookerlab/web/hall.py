"""The server's saved matches, games and positions, and the live page state of each open one."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import segno

from snookerlab.analysis.potting.set_up import set_up
from snookerlab.common.errors import SnookerError
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.play.game import Game
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame, start_of
from snookerlab.rules.match import Match
from snookerlab.screens import listing
from snookerlab.screens.filming import FilmLabScreen
from snookerlab.screens.game_table import GAME, GameScreen
from snookerlab.screens.kept_file import KeptFile, Kind
from snookerlab.screens.kept_screen import Keeping, KeptScreen, recovered
from snookerlab.screens.lab_state import POSITION, LabState, lab_state_for
from snookerlab.screens.messages import Message
from snookerlab.screens.new_match import HOME_AND_AWAY, MATCH_OPTIONS, match_options
from snookerlab.screens.scoreboard import MATCH, ScoreScreen, new_match, usual_match
from snookerlab.screens.screen import SCORER, WATCHER, Screen, Seat
from snookerlab.screens.shelf import Shelf, address_of
from snookerlab.web.links import Links

MOST_LINKED = 100
KINDS = {kind.page: kind for kind in (MATCH, GAME, POSITION)}
_PAGES: dict[Seat, str] = {0: "play", 1: "play", SCORER: "board", WATCHER: "watch"}


class Hall(Screen):
    """Manages the server's folder of saved files, and handles the home page's commands.

    `address` is the base URL of the links that are handed out to players.
    """

    NAME = "home"
    COMMANDS = ("sync", "score", "invite", "links", "rename", "put_away", "recover", "figures")

    def __init__(self, folder: Path, address: str, *, reachable: bool = True) -> None:
        super().__init__()
        check_folder(folder)
        self.address, self._reachable = address, reachable
        self.shelf, self.links = Shelf(folder, KINDS.values()), Links(folder / ".keys")
        self.token, self.problems = self.links.token, self.links.problems
        self._screens: list[KeptScreen] = []
        self.publish(options=MATCH_OPTIONS, problems=self.problems)

    def screen(self, page: str, name: str) -> KeptScreen:
        """Return the live page state for a saved file, creating it on first use without writing."""
        with self.lock:
            return self._open(self.shelf.find(name, KINDS[page]))

    def _open(self, file: KeptFile) -> KeptScreen:
        for screen in self._screens:
            if screen.keeping and screen.keeping.file.path == file.path:
                return screen
        value = file.read() if file.path.exists() else _usual(file.kind)
        keeping = Keeping(self.shelf, file, self)
        if file.kind == GAME:
            self._screens.append(GameScreen(value, keeping, linked=self._is_linked(file.name)))
        else:
            self._screens.append(
                (ScoreScreen if file.kind == MATCH else FilmLabScreen)(value, keeping)
            )
        return self._screens[-1]

    def _is_linked(self, name: str) -> bool:
        noted = self.shelf.notes(name).get("linked") is True
        return noted or 0 in self.links.keys_of(name) or name in self.links.damaged

    def opened_by(self, key: str) -> tuple[KeptScreen, Seat]:
        """Return the page state that a link's secret key opens, and the holder's role in it."""
        if not (opened := self.links.opened_by(key)):
            raise SnookerError("This link has been ended by the host.")
        with self.lock:
            return self._open(self.shelf.find(opened[0])), opened[1]

    def close(self) -> None:
        for screen in self._screens:
            screen.close()

    def before_request(self) -> None:
        self._list()

    def _list(self) -> None:
        self.publish(rows=listing.rows(self.shelf))

    def links_to(self, kept: KeptFile) -> Message:
        """Return a saved match's or game's links for sharing, creating any that are missing."""
        with self.lock:
            if kept.kind == POSITION or self.shelf.notes(kept.name).get("put_away"):
                raise SnookerError("Only a match or a game that has not been put away has links.")
            seats: list[Seat] = [SCORER] if kept.kind == MATCH else []
            if kept.kind == GAME and self._is_linked(kept.name):
                seats = [0, 1]
            keys = self._keys_for(kept.name, [*seats, WATCHER])
        value = KeptFile(kept.path, kept.kind).read()
        sides = (value if isinstance(value, Match) else value.match).frame.sides
        links = [self._link(seat, key, sides) for seat, key in keys.items()]
        return {"name": kept.name, "sides": sides, "links": links, "reachable": self._reachable}

    def _keys_for(self, name: str, seats: list[Seat]) -> dict[Seat, str]:
        if not self.links.keys_of(name):
            self._check_room()
        return self.links.make(name, seats)

    def _check_room(self) -> None:
        if len(self.links) >= MOST_LINKED:
            raise SnookerError(
                f"{MOST_LINKED} matches and games have links, which is the limit. Put one away."
            )

    def _link(self, seat: Seat, key: str, sides: tuple[str, str]) -> Message:
        path = f"{_PAGES[seat]}/{key}"
        link, who = self.address + path, sides[seat] if isinstance(seat, int) else None
        picture = segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
        return {"seat": seat, "side": who, "link": link, "path": path, "qr": picture}

    def _add_linked(self, game: Game) -> KeptFile:
        self._check_room()
        file = self.shelf.fresh(GAME)
        self.shelf.note(file.name, linked=True)
        self.shelf.write(file, game)
        return file

    def rematch(self, kept: KeptFile, seat: Seat) -> Message:
        """Start a rematch with the other player to break off, unless it has been started already.

        Returns the new link of the player at `seat` only.
        """
        with self.lock:
            name = self.shelf.notes(kept.name).get("rematch")
            if not isinstance(name, str):
                game = KeptFile(kept.path, GAME).read()
                start = start_of(game.match.frames[0]).following()
                start = replace(start, seed=start_of(game.frame).following().seed)
                match = Match(game.match.best_of, (Frame(start, (start.snapshot,)),))
                name = self._add_linked(replace(game, match=match)).name
                self._keys_for(name, [0, 1])
                self.shelf.note(kept.name, rematch=name)
            if seat not in (keys := self.links.keys_of(name)):
                raise SnookerError("The host has put the rematch away.")
            return {"open": f"{_PAGES[seat]}/{keys[seat]}"}

    def do_score(self, options: Message) -> Message:
        self._check_room()
        file = self.shelf.add(MATCH, new_match(options))
        self._list()
        return self.links_to(file) | {"address": address_of(file)}

    def do_invite(self, options: Message) -> Message:
        file = self._add_linked(Game.start("person", **match_options(options, HOME_AND_AWAY)))
        self._list()
        return self.links_to(file)

    def do_links(self, name: str) -> Message:
        return self.links_to(self.shelf.find(name))

    def do_rename(self, name: str, title: str) -> None:
        self.shelf.rename(name, title)
        self._list()

    def do_put_away(self, name: str, away: bool) -> Message | None:
        file = self.shelf.find(name)
        self.shelf.note(name, put_away=away, linked=file.kind == GAME and self._is_linked(name))
        if away:
            self.links.end(name)
        self._list()
        kept_in = file.path.relative_to(self.shelf.folder).as_posix()
        return (
            {"note": f"Any links to it no longer work. It is still in {kept_in}."} if away else None
        )

    def do_recover(self, name: str) -> Message:
        return {"open": address_of(recovered(self.shelf, name))}

    def do_figures(self) -> Message:
        """Return players' statistics over the matches scored at real tables.

        The default names, Home and Away, may be anybody, so they are left out.
        """
        kept = [file for file in self.shelf.files() if file.kind == MATCH]
        values = [listing.contents(f) for f in kept if not self.shelf.notes(f.name).get("put_away")]
        matches = [each for each in values if isinstance(each, Match) and each.frames[0].ruling]
        figures = listing.figures_table(matches, HOME_AND_AWAY) if matches else []
        return {"figures": figures, "matches": len(matches)}


def check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SnookerError(f"{folder} is a file. Name a folder for the games.")
    folder.mkdir(parents=True, exist_ok=True)


def _usual(kind: Kind) -> Any:
    if kind == POSITION:
        return _usual_lab()
    return usual_match() if kind == MATCH else Game.start()


def _usual_lab() -> LabState:
    balls = Position(Table.preset().spots).with_balls(red1="between pink and black")
    position = set_up("three-quarter-ball black, high", among=balls)
    return lab_state_for(position, None, Player.preset("club"))
