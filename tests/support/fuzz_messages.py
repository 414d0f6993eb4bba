"""Damaged requests to the server's screens must be obeyed or refused in plain words.

The argument is tries for each command.
"""

import json
import re
import sys
import tempfile
from base64 import b64encode
from pathlib import Path

from fuzz import SAVED, twisted
from hypothesis import HealthCheck, given, settings
from tiny import sized

import snookerlab as sl
from snookerlab.common.bundled import bundled
from snookerlab.web.hall import KINDS, Hall

BLACK = sl.set_up("three-quarter black, high")
SCREENSHOT = bundled("data") / "pictures/frame.jpg"
NOW = "the turn of the screen"
SHOT = {"aim": 80, "speed": 2, "side": 0, "top": 0, "elevation": 0}
LINED_UP = {"shot": SHOT, "pot": ["black", "top_right"], "follow": True, "nominated": "black"}
STROKE = {
    "shot": SHOT,
    "white": [0.8, 0.6],
    "ball": "red",
    "pocket": "top_left",
    "meant": "top_left",
}
FORM = {
    **{"rules": "wpbsa", "reds": 15, "table": "match", "best_of": 3, "handicap": [0, 7]},
    **{"players": ["A", "B"], "partners": ["C", "D"]},
}


def upload(path):
    return {"name": path.name, "content": b64encode(path.read_bytes()).decode()}


def home(folder):
    return Hall(Path(tempfile.mkdtemp(dir=folder)), "http://127.0.0.1/")


def in_a_hall(folder, page):
    hall = home(folder)
    return hall.screen(page, hall.shelf.fresh(KINDS[page]).name)


def lab(folder):
    screen = in_a_hall(folder, "lab")
    screen.show(BLACK)
    return screen


def lab_with_a_picture(folder):
    screen = lab(folder)
    screen.do_read(**upload(SCREENSHOT))
    return screen


def game(folder):
    screen = in_a_hall(folder, "game")
    screen.take_up(sl.Game.start("person"))
    return screen


def finished_game(folder):
    screen = game(folder)
    screen.take_up(screen.game.play(sl.Shot(270, 0.1)).play("concede"))
    return screen


def score(folder):
    return in_a_hall(folder, "score")


def pairs(folder):
    screen = score(folder)
    screen.take_up(sl.Match.start("wpbsa", players=(("A", "C"), ("B", "D"))))
    return screen


REQUESTS = [
    (home, "invite", {"options": FORM | {"cueing": "club"}}),
    (home, "links", {"name": "a game"}),
    (home, "score", {"options": FORM}),
    (home, "put_away", {"name": "a game", "away": True}),
    (home, "rename", {"name": "a game", "title": "Final"}),
    (home, "recover", {"name": "a game"}),
    (lab, "move", {"ball": "red1", "place": [0.5, 2], "dragging": False}),
    (lab, "place", {"ball": "pink", "text": "889, 2000"}),
    (lab, "start", {"name": "6 reds"}),
    (lab, "paste", {"code": BLACK.code}),
    (lab, "load", upload(SAVED / "position.toml")),
    (lab, "aim", {"layout": 0, "changes": SHOT | {"pot": ["black", "top_right"]}}),
    (lab, "choose", {"setting": "scores", "value": [10, 20]}),
    (lab, "choose", {"setting": "heat", "value": "none"}),
    (lab, "choose", {"setting": "striker", "value": 1}),
    (lab, "take", {"layout": 0, "stroke": LINED_UP, "white": [0.5, 2]}),
    (lab, "shoot", {"layout": 0, "shot": SHOT, "balls": {"white": [0.5, 2]}}),
    (lab, "read", upload(SCREENSHOT)),
    (lab, "film_part", {"name": "visit.mp4", "size": 4, "start": 0, "content": "ZmlsbQ=="}),
    (lab, "film_stroke", {"index": 0}),
    (lab_with_a_picture, "corners", {"corners": [[300, 100], [150, 600], [1100, 600], [950, 100]]}),
    (lab_with_a_picture, "turn", {"quarters": 2}),
    (game, "aim", {"turn": NOW, "stroke": STROKE, "full": True}),
    (game, "shoot", {"turn": NOW, "stroke": STROKE}),
    (game, "choose", {"turn": NOW, "choice": "play"}),
    (game, "reel", {"since": 0}),
    (game, "new", {"opponent": "person", "options": FORM}),
    (game, "paste", {"code": (SAVED / "visit.code").read_text()}),
    (game, "load", upload(SAVED / "game.toml")),
    (finished_game, "try", {"frame": 0, "entry": 1}),
    (finished_game, "review", {"frame": 0}),
    (pairs, "order", {"turn": NOW, "order": ["C", "B", "A", "D"]}),
    (pairs, "foul", {"turn": NOW, "points": 4, "miss": True, "full_ball": True, "by": "C"}),
    (score, "pot", {"turn": NOW, "ball": "red", "count": 1}),
    (score, "miss", {"turn": NOW, "safety": True}),
    (score, "foul", {"turn": NOW, "points": 4, "in_off": True, "reds": 1, "miss": False}),
    (score, "total", {"turn": NOW, "points": 24, "leaving": 12, "then": "safety"}),
    (score, "choose", {"turn": NOW, "choice": "concede", "side": 1}),
    (score, "lots", {"turn": NOW, "side": 1}),
    (score, "new", {"options": FORM}),
    (score, "load", upload(SAVED / "match.toml")),
]


def fuzz(entry, tries, folder):
    """Raises the smallest fault found. Gives the tries and the refusals."""
    (opened, command, arguments), replies = entry, []

    @settings(
        max_examples=tries, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(twisted({"with": arguments}))
    def is_obeyed_or_refused_plainly(damaged):
        screen, said = opened(folder), []
        request, turn = {"do": command, **damaged}, screen.state.get("view", {}).get("turn")
        request = json.loads(json.dumps(request).replace(json.dumps(NOW), json.dumps(turn)))
        screen.handle(request, said.append)
        screen.close()
        screen.wait()
        json.dumps(said, allow_nan=False)
        replies.append(said[0]["reply"])
        for error in (replies[-1], screen.state.get("trouble", {})):
            assert not re.match(r"\w*(Error|Warning)\w*:", error.get("error", "")), error

    is_obeyed_or_refused_plainly()
    return len(replies), sum("error" in reply for reply in replies)


if __name__ == "__main__":
    tries = int(sys.argv[1]) if sys.argv[1:] else sized(200, tiny=2)
    with tempfile.TemporaryDirectory() as folder:
        for entry in REQUESTS:
            tried, refused = fuzz(entry, tries, Path(folder))
            print(f"{entry[0].__name__} {entry[1]}: {refused} of {tried} refused", flush=True)
