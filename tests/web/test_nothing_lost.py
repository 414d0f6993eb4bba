"""Random entries, new matches, undos, kills and full disks, over three boards and two games."""

import asyncio
import json
import random
from contextlib import ExitStack
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import psutil
import pytest
from live_server import Client, serve_command, socket_of

import snookerlab as sl

STEPS = 600
NEW = {"rules": "wpbsa", "best_of": 9}


@dataclass
class Table:
    """One table's page, and the entries of its match that the server has acknowledged."""

    page: str
    address: str = ""
    players: tuple = ()
    entries: list = field(default_factory=list)
    client: Client = None

    def next_entry(self, rng):
        """A request, and how the entry will read in a file."""
        if self.page == "game":  # too soft to reach a ball, so that the frame goes on and on
            aim = round(rng.uniform(0, 360), 2)
            return "shoot", {"stroke": {"shot": {"aim": aim, "speed": 0.02}}}, aim
        if (pots := self.client.state["view"]["pots"]) and rng.random() < 0.5:
            ball = rng.choice(pots)
            return "pot", {"ball": ball}, ball
        return "miss", {}, ""


def in_the_file(folder, address):
    page, name = address.split("/")
    if page == "game":
        frame = sl.Game.load(folder / "games" / f"{name}.toml").frame
        return frame.sides, [now.last_stroke.shot.aim for now in frame.replay()[1:]]
    match = sl.Match.load(folder / "matches" / f"{name}.toml")
    return match.frame.sides, [
        ball for frame in match.frames for ball in frame.to_dataframe().potted
    ]


class Night:
    def __init__(self, folder, servers):
        self.folder, self.servers, self.port, self.rng = folder, servers, 0, random.Random(4)
        self.tables = [Table(page) for page in ("score", "score", "score", "game", "game")]
        self.earlier, self.counts = (
            [],
            dict.fromkeys(("entry", "undo", "new", "kill", "refused"), 0),
        )

    async def start(self):
        server, address = self.servers.enter_context(serve_command(self.folder, self.port))
        self.process, self.port, self.full = (
            psutil.Process(server.pid),
            urlsplit(address).port,
            False,
        )
        self.root, _, self.token = address.partition("?")
        for table in self.tables:
            await self.connect(table)

    async def connect(self, table):
        address = table.address or f"{table.page}/2000-01-01-000000-000000"
        table.client = await Client.at(f"{socket_of(self.root + address)}?{self.token}")

    def fill_or_clear_the_disk(self):
        """With this limit every write to a file fails, as it does on a full disk."""
        self.full = not self.full
        self.process.rlimit(psutil.RLIMIT_FSIZE, (10 if self.full else -1, -1))

    def acknowledged(self, reply, what):
        self.counts["refused" if "error" in reply else what] += 1
        assert ("error" in reply) == self.full, reply
        return "error" not in reply

    async def new(self, table):
        players = (f"A{self.counts['new']}", f"B{self.counts['new']}")
        seats = {"opponent": "person"} if table.page == "game" else {}
        reply = await table.client.ask("new", options=NEW | {"players": players}, **seats)
        if self.acknowledged(reply, "new"):
            self.earlier.append((table.address, table.players, table.entries))
            table.address, table.players, table.entries = reply["open"], players, []
            await self.connect(table)

    async def step(self):
        table, chance = self.rng.choice(self.tables), self.rng.random()
        turn = table.client.state["view"]["turn"]
        command, details, entry = table.next_entry(self.rng)
        if chance < 0.012:
            request = {"do": command, "with": details | {"turn": turn}}
            await table.client.socket.write_message(json.dumps(request))
            await asyncio.sleep(self.rng.uniform(0, 0.015))
            await self.kill(table, entry)
        elif chance < (0.25 if self.full else 0.04):
            self.fill_or_clear_the_disk()
        elif chance < 0.3 and self.rng.random() < 0.2:
            await self.new(table)
        elif chance < 0.3 and table.entries:
            if self.acknowledged(await table.client.ask("undo", turn=turn), "undo"):
                table.entries.pop()
        elif self.acknowledged(await table.client.ask(command, turn=turn, **details), "entry"):
            table.entries.append(entry)

    async def kill(self, table, entry):
        """The entry that was on its way was never acknowledged, so it may or may not be there."""
        self.servers.close()
        self.counts["kill"] += 1
        if in_the_file(self.folder, table.address)[1] == [*table.entries, entry]:
            table.entries.append(entry)
        self.check()
        await self.start()

    def check(self):
        present = [(table.address, table.players, table.entries) for table in self.tables]
        matches = [each for each in self.earlier + present if each[0]]
        for address, players, entries in matches:
            assert in_the_file(self.folder, address) == (players, entries)
        assert len(list(self.folder.glob("*/[!.]*.toml"))) == len(matches)


@pytest.mark.slow
def test_every_entry_that_was_acknowledged_is_in_the_file_of_its_own_match(tmp_path):
    async def play(night):
        await night.start()
        for table in night.tables:
            await night.new(table)
        for _ in range(STEPS):
            await night.step()

    with ExitStack() as servers:
        asyncio.run(play(night := Night(tmp_path, servers)))
    night.check()
    assert min(night.counts.values()) >= 3, night.counts
