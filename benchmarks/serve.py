"""Fifty games by link at once, beside one alone: the reply to a stroke, and whether any is lost."""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from harness import sized

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from live_server import Client, serve_command, socket_of

import snookerlab as sl

GAMES = sized(50, tiny=2)
STROKES = sized(12, tiny=1)  # in each game
PAUSES = {"a stroke every 5 s": 5.0, "with no pause": 0.0}


async def play(host, seed, pause):
    """As two pages do: a few guides and the stroke, and then both fetch it to watch."""
    made, rng = await host(), np.random.default_rng(seed)
    seats = [await Client.at(socket_of(seat["link"])) for seat in made["links"][:2]]
    replies, view = [], seats[0].state["view"]
    while len(replies) < STROKES and view["yours"]:
        striker = seats[view["card"]["striker"]]
        stroke = {"shot": {"aim": view["aim"] + rng.normal(), "speed": rng.uniform(1, 5)}}
        for _ in range(4):
            await asyncio.sleep(max(pause * rng.uniform(0, 0.5), 0.02))
            await striker.ask("aim", turn=view["turn"], stroke=stroke)
        started = time.perf_counter()
        reply = await striker.ask("shoot", turn=view["turn"], stroke=stroke)
        replies.append(time.perf_counter() - started)
        assert "error" not in reply, reply
        for seat in seats:
            assert len((await seat.ask("reel", since=view["entries"]))["steps"]) == 1
        assert seats[0].state["view"] == seats[1].state["view"]
        view = seats[0].state["view"]
    return made["name"], replies


async def main(folder, address):
    root, _, token = address.partition("?")
    home, one_at_a_time = await Client.at(f"{socket_of(f'{root}home')}?{token}"), asyncio.Lock()

    async def host():
        async with one_at_a_time:
            return await home.ask("invite", options={"reds": 15})

    async def slowest(games, pause):
        played = await asyncio.gather(*(play(host, seed, pause) for seed in range(games)))
        for name, replies in played:
            saved = sl.Game.load(folder / "games" / f"{name}.toml")
            assert len(saved.frame.replay()) - 1 == len(replies)
            await home.ask("put_away", name=name, away=True)
        return [reply for _, replies in played for reply in replies]

    await slowest(1, 0)
    await asyncio.sleep(sized(10, tiny=0))  # for the server to finish warming up
    alone = np.quantile([reply for _ in range(8) for reply in await slowest(1, 0)], 0.95)
    print(f"one game: 95% of replies within {1000 * alone:.0f} ms")
    for words, pause in PAUSES.items():
        replies = await slowest(GAMES, pause)
        many = np.quantile(replies, 0.95)
        print(
            f"{GAMES} games, {words}: {1000 * many:.0f} ms, or {many / alone:.1f} times that; "
            f"all {len(replies)} strokes were saved"
        )


with tempfile.TemporaryDirectory() as folder, serve_command(folder) as (_, address):
    asyncio.run(main(Path(folder), address))
