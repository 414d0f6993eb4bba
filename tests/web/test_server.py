"""The server referees: whatever it refuses changes nothing."""

import asyncio
import json
import threading
import urllib.error
import urllib.request

import pytest
from fuzz_messages import REQUESTS, fuzz
from hypothesis import given, settings
from hypothesis import strategies as st
from live_server import Client, hall_in_a_thread, socket_of
from tornado.httpclient import HTTPClientError, HTTPRequest

import snookerlab as sl
from snookerlab.screens.game_table import GameScreen
from snookerlab.screens.listing import rows
from snookerlab.screens.scoreboard import ScoreScreen
from snookerlab.screens.shot_lab import LabScreen
from snookerlab.web import hall as halls
from snookerlab.web import sockets

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
MISS = {"shot": {"aim": 270, "speed": 0.1}}


@pytest.fixture
def hall(tmp_path):
    with hall_in_a_thread(tmp_path) as hall:
        yield hall


def invited(hall, **options):
    made = hall.do_invite(options)
    return hall.screen("game", made["name"]), [seat["link"] for seat in made["links"][:2]]


def file_of(screen):
    return screen.keeping.file.path


def status(address):
    try:
        return DIRECT.open(address).status
    except urllib.error.HTTPError as refusal:
        return refusal.code


def test_a_stroke_out_of_turn_twice_or_for_the_other_seat_is_refused(hall):
    screen, links = invited(hall)

    async def play():
        home, away = [await Client.at(socket_of(link)) for link in links]
        turn = home.state["view"]["turn"]
        assert "turn of Home" in (await away.ask("shoot", turn=turn, stroke=MISS))["error"]
        assert "turn of Home" in (await away.ask("choose", turn=turn, choice="play_again"))["error"]
        for_home = await away.ask("choose", turn=turn, choice="concede", side=0)
        assert "Unknown name" in for_home["error"]
        assert "Unknown name" in (await away.ask("shoot", turn=turn, stroke=MISS, seat=0))["error"]
        assert screen.game.frame.ruling is None
        assert "error" not in await home.ask("shoot", turn=turn, stroke=MISS)
        assert "error" in await home.ask("shoot", turn=turn, stroke=MISS)
        assert "earlier turn" in (await away.ask("shoot", turn=turn, stroke=MISS))["error"]
        assert "error" in await home.ask("shoot", turn=home.state["view"]["turn"], stroke=MISS)
        for command in ("undo", "new", "load", "paste", "hint", "invite", "__init__"):
            assert "no command" in (await away.ask(command))["error"]

    asyncio.run(play())
    assert (screen.game.frame.scores, len(screen.game.frame.replay())) == ((0, 4), 2)
    assert sl.Game.load(file_of(screen)) == screen.game


def test_a_key_opens_its_seat_and_nothing_else(hall):
    _, (link, _) = invited(hall)
    key = link.rpartition("/")[2]
    assert (status(link), status(link[:-1]), status(f"{hall.address}play/{hall.token}")) == (
        200,
        404,
        404,
    )
    for page in ("", "game", "lab", "score"):
        assert status(hall.address + page) == status(f"{hall.address}{page}?token={key}") == 403
    assert status(f"{hall.address}static/../hall.py") == 404

    async def refused(address, **headers):
        with pytest.raises(HTTPClientError) as refusal:
            await Client.at(HTTPRequest(address, headers=headers))
        return refusal.value.code

    home = socket_of(f"{hall.address}home")
    assert asyncio.run(refused(socket_of(link[:-1]))) == 404
    assert asyncio.run(refused(f"{home}?token={key}")) == 403
    for address in (socket_of(link), f"{home}?token={hall.token}"):
        assert asyncio.run(refused(address, Origin="http://elsewhere.invalid")) == 403


def test_a_message_that_is_oversized_malformed_or_one_too_many_is_refused(hall, monkeypatch):
    screen, (link, _) = invited(hall)
    before, turn = file_of(screen).read_bytes(), screen.state["view"]["turn"]
    strokes = [[], {}, {"shot": {"aim": float("nan"), "speed": 1}}, MISS | {"white": [0.3, 2]}]
    texts = ["", "{", "[" * 3000, "null", '{"do": []}', '{"do": "shoot", "with": 3}']
    texts += [json.dumps({"do": "shoot", "with": {"turn": turn, "stroke": s}}) for s in strokes]

    async def misbehave():
        client = await Client.at(socket_of(link))
        for text in texts:
            assert "Error:" not in (await client.send(text))["error"]
        padded = json.dumps({"do": "shoot", "with": {"turn": turn, "stroke": MISS}}) + " " * 4000
        assert (await client.send(padded), client.socket.close_code) == (None, 1009)
        monkeypatch.setattr(sockets, "RATE", 0)
        client = await Client.at(socket_of(link))
        assert all([await client.ask("sync") for _ in range(sockets.BURST)])
        assert await client.ask("shoot", turn=turn, stroke=MISS) is None

    asyncio.run(misbehave())
    assert (file_of(screen).read_bytes(), screen.game.frame.ruling) == (before, None)


def test_a_slow_request_keeps_its_socket_alive_and_those_behind_it_are_run(hall, monkeypatch):
    monkeypatch.setattr(sockets, "STILL_WORKING", 0.01)
    screen, (link, _) = invited(hall)
    shoot = {"do": "shoot", "with": {"turn": screen.turn, "stroke": MISS}}
    entered = threading.Event()

    async def ask_and_leave():
        client, pong = await Client.at(socket_of(link)), asyncio.Event()
        client.socket.on_pong = lambda _: pong.set()
        with screen.lock:
            screen.subscribe(lambda _: screen.game.frame.ruling and entered.set())
            for request in ({"do": "sync"}, shoot):
                await client.socket.write_message(json.dumps(request))
            while await client.hear() != {"working": True}:
                pass
            client.socket.ping()
            while not pong.is_set():
                assert await client.hear()
            client.socket.close()
            while await client.hear():
                pass

    asyncio.run(asyncio.wait_for(ask_and_leave(), 60))
    assert entered.wait(60)


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
)
STROKES = st.fixed_dictionaries(
    {"shot": st.just(MISS["shot"]) | st.fixed_dictionaries({"aim": JSON, "speed": JSON}) | JSON},
    optional=dict.fromkeys(["white", "ball", "pocket", "meant"], JSON),
)


def test_any_stroke_is_played_or_refused_in_plain_words(hall):
    screen, _ = invited(hall, rules="sinuca")
    start = sl.Frame.start("sinuca", position=screen.game.frame.position.with_balls(white=(0.3, 2)))
    game = sl.Game(sl.Match(1, (start,)), ("person", "person"))

    @given(STROKES, st.sampled_from(["aim", "shoot"]))
    @settings(max_examples=150)
    def check(stroke, command):
        screen.keeping, said = None, []
        screen.take_up(game)
        request = {"do": command, "with": {"turn": screen.state["view"]["turn"], "stroke": stroke}}
        screen.handle(request, said.append, 0)
        json.dumps(said, allow_nan=False)
        if error := said[0]["reply"].get("error"):
            assert "Error:" not in error
            assert screen.game == game

    check()


def test_a_stroke_that_cannot_be_stored_is_not_shown(hall):
    screen, _ = invited(hall)
    file_of(screen).chmod(0o400)
    said, view = [], screen.state["view"]
    screen.handle({"do": "shoot", "with": {"turn": view["turn"], "stroke": MISS}}, said.append, 0)
    assert "read-only" in said[0]["reply"]["error"]
    assert (screen.state["view"], screen.game.frame.ruling) == (view, None)


def test_one_game_that_is_held_up_stalls_no_other(hall):
    (slow, (held, _)), (_, (free, _)) = invited(hall), invited(hall)
    thinking, done = threading.Event(), threading.Event()

    def think():
        with slow.lock:
            thinking.set()
            done.wait(120)

    async def play():
        one, other = [await Client.at(socket_of(link)) for link in (held, free)]
        threading.Thread(target=think).start()
        thinking.wait()
        waiting = asyncio.create_task(one.ask("sync"))
        await other.ask("shoot", turn=other.state["view"]["turn"], stroke=MISS)
        assert (other.state["view"]["card"]["scores"], waiting.done()) == ([0, 4], False)
        done.set()
        await waiting

    asyncio.run(play())


def test_games_are_limited_and_outlive_a_restart_and_a_damaged_one_is_left(
    hall, tmp_path, monkeypatch
):
    monkeypatch.setattr(halls, "MOST_LINKED", 3)
    (kept, links), (damaged, _), (removed, gone) = (invited(hall) for _ in range(3))
    with pytest.raises(sl.SnookerError, match="3 matches and games have links"):
        invited(hall)
    kept.handle({"do": "choose", "with": {"turn": kept.turn, "choice": "concede"}}, id, 0)
    file_of(damaged).write_text("not a game")
    hall.do_put_away(file_of(removed).stem, True)
    again = halls.Hall(tmp_path, hall.address)
    screen, seat = again.opened_by(links[1].rpartition("/")[2])
    assert (screen.game, screen.match.over, seat, again.token) == (kept.game, True, 1, hall.token)
    assert [row["name"] for row in rows(again.shelf) if "damaged" in row] == [file_of(damaged).stem]
    assert (file_of(damaged).read_text(), file_of(removed).exists()) == ("not a game", True)
    assert status(gone[0]) == 404
    assert again.links.opened_by(gone[0].rpartition("/")[2]) is None


def test_a_scorers_or_watchers_link_can_do_nothing_beyond_its_board(hall, tmp_path):
    ours, other = (hall.do_score({"players": [name, "X"]}) for name in ("A", "B"))
    game = hall.do_invite({})
    (scorer, watcher), spectator = (
        (each["link"] for each in ours["links"]),
        game["links"][2]["link"],
    )
    every = {
        name[3:]
        for kind in (halls.Hall, GameScreen, ScoreScreen, LabScreen)
        for name in dir(kind)
        if name.startswith("do_")
    }
    scoring = {"pot", "miss", "foul", "total", "choose", "lots", "undo", "redo", "order", "save"}
    allowed = {
        scorer: {"sync", "frames", *scoring},
        watcher: {"sync", "frames"},
        spectator: {"sync", "frames", "reel", "review"},
    }
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    secrets = [
        hall.token,
        other["name"],
        *(
            each["link"].rpartition("/")[2]
            for made in (ours, other, game)
            for each in made["links"]
        ),
    ]

    async def try_everything():
        for link, commands in allowed.items():
            client = await Client.at(socket_of(link))
            replies = {name: await client.ask(name) for name in sorted(every)}
            assert {
                n for n, reply in replies.items() if "no command" not in reply.get("error", "")
            } == commands
            assert not [each for each in secrets if each in json.dumps([client.state, replies])]
            key = link.rpartition("/")[2]
            for page in ("", other["address"], ours["address"], "lab"):
                assert status(f"{hall.address}{page}?token={key}") == 403
        # It is the key that counts, and not the word before it.
        disguised = await Client.at(socket_of(watcher.replace("/watch/", "/board/")))
        assert (
            "no command"
            in (await disguised.ask("pot", turn=disguised.state["view"]["turn"], ball="red"))[
                "error"
            ]
        )
        assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before
        client = await Client.at(socket_of(scorer))
        await client.ask("pot", turn=client.state["view"]["turn"], ball="red")
        hall.do_put_away(ours["name"], True)
        assert await client.ask("pot", turn=client.state["view"]["turn"], ball="black") is None

    asyncio.run(try_everything())
    scores = [
        sl.Match.load(tmp_path / f"matches/{made['name']}.toml").frame.scores
        for made in (ours, other)
    ]
    assert scores == [(1, 0), (0, 0)]


@pytest.mark.parametrize("sample", REQUESTS, ids=lambda each: f"{each[0].__name__} {each[1]}")
def test_a_damaged_request_is_obeyed_or_refused_in_plain_words(sample, tmp_path):
    _, refused = fuzz(sample, 5 if "picture" in sample[0].__name__ else 20, tmp_path)
    assert refused
