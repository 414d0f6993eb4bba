"""The shot lab's slow calculations: chances, heatmaps and advice.

Each result is tagged with its inputs, so that the browser can hide one that is out of date.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from snookerlab.analysis.frames.advise import advise
from snookerlab.analysis.frames.win_chance import chance_of_the_frame
from snookerlab.analysis.heatmap import Heatmap, band_levels, cells, smoothed
from snookerlab.analysis.position.best_shots import best_shots
from snookerlab.analysis.position.finish_map import FinishMap, finish_map
from snookerlab.analysis.position.in_off_map import in_off_map
from snookerlab.analysis.position.position_map import position_map
from snookerlab.analysis.position.scatter_map import scatter_map
from snookerlab.analysis.potting.pot_chance import Chance, pot_chance
from snookerlab.analysis.potting.pot_map import pot_map
from snookerlab.analysis.safety.safety import snooker_and_foul_words
from snookerlab.common.display import sentences_of
from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import pause
from snookerlab.model.ball_words import ball_words
from snookerlab.model.names import REDS, the_pocket
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.physics.result import Result, simulate
from snookerlab.players.player import Player, player_words
from snookerlab.rules.entries import Call
from snookerlab.rules.frame import Frame, state_of
from snookerlab.screens.messages import Message, image_message
from snookerlab.screens.standing import ANY_BALL, RESPOTTED, Standing
from snookerlab.search import propose
from snookerlab.search.budgets import SIMPLE
from snookerlab.search.intents import Intent, Potting
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.search.pipeline import Search
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.next_ball import next_after
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene
from snookerlab.shots.stroke_words import chance_words, miss_words

HEATMAPS = {
    "none": "No heatmap",
    "pot": "Pot chance from anywhere",
    "position": "Pot and position from anywhere",
    "finish": "Where the white can finish",
    "scatter": "Scatter of this stroke",
    "in-off": "In-off risk from anywhere",
}


class Question(NamedTuple):
    position: Position
    shot: Shot
    pot: tuple[str, str] | None
    player: Player
    opponent: Player
    heat: str
    then: str | None
    standing: Standing
    follows: bool
    nominated: str | None
    trouble: str  # why the chosen pot cannot be made, if it cannot


# The inputs that each kind of result depends on. The browser hides a result once any has changed.
_OBJECT_BALLS = ["objects", "player", "heat"]
_DEPENDS = {
    "chance": ["objects", "white", "pot", "player", "stroke", "standing"],
    "frame": ["objects", "white", "pot", "player", "stroke", "standing"],
    "map": ["objects", "white", "pot", "player", "spin"],
    "advice": ["objects", "from", "player", "then", "standing"],
    "pot": [*_OBJECT_BALLS, "ball"],
    "position": [*_OBJECT_BALLS, "ball", "then"],
    "finish": [*_OBJECT_BALLS, "white", "pot", "then"],
    "scatter": [*_OBJECT_BALLS, "white", "stroke"],
    "in-off": [*_OBJECT_BALLS, "ball", "spin", "speed"],
}
KINDS = tuple(_DEPENDS)
_NO_POT = 0.01  # below this pot chance a stroke counts as a safety, unless the user chose the pot
_SUGGESTIONS = 4
_SETTLING = 0.12  # seconds without a change before the slow calculations start
_SKETCH_CELL = 0.012  # the rough heatmap's cell size, as a fraction of the table's length


def basis(kind: str, state: Message, pot: tuple[str, str] | None) -> Message:
    """The current values of the inputs that this `kind` of result depends on.

    The browser compares them with those from `facts` in overlays.js, so the two must match.
    """
    stroke, settings, balls = state["stroke"], state["settings"], dict(state["balls"])
    shot = stroke["shot"]
    facts = {
        "from": None if settings["inHand"] else balls.get("white"),
        "white": balls.pop("white", None),
        "objects": balls,
        "pot": pot and list(pot),
        "ball": pot and pot[0],
        "spin": [shot["side"], shot["top"], shot["elevation"]],
        "speed": shot["speed"],
        "stroke": [shot, stroke["follow"], stroke["nominated"]],
        "standing": [settings[key] for key in ("on", "scores", "striker", "opponent")],
        **{key: settings[key] for key in ("player", "heat", "then")},
    }
    return {"table": state["table"]["key"]} | {key: facts[key] for key in _DEPENDS[kind]}


@lru_cache(maxsize=4)
def _pot_chance(
    position: Position, shot: Shot, pot: tuple[str, str] | None, player: Player
) -> Chance | None:
    return pot and pot_chance(position, shot, *pot, player=player, samples=2048)


def _as_a_pot(question: Question) -> Chance | None:
    chance = _pot_chance(*question[:4])
    return chance if chance and (question.follows or chance.p >= _NO_POT) else None


def _priced(question: Question) -> tuple[Frame, PricedStroke]:
    position, shot, pot = question.position, question.shot, question.pot
    hit = simulate(position, shot).first_hit
    frame = question.standing.frame(position, hit)
    ball = question.nominated or (hit if hit and hit in frame.balls_on else frame.balls_on[0])
    intent: Intent = propose.way_to_hit(as_scene(frame), ball)
    if pot and _as_a_pot(question) and (pot[0] in frame.balls_on or frame.penalty_shot):
        call = Call(question.nominated) if question.nominated else None
        intent = Potting(Pot(position, *pot, state_of(frame)), called=call)
    return frame, Search((question.player, question.opponent), SIMPLE).price(intent, shot)


def chance_answers(question: Question) -> Iterator[Message]:
    who = player_words(question.player)
    if question.trouble:
        yield {"figure": "No pot", "words": question.trouble}
    elif question.pot and (chance := _as_a_pot(question)):
        ball, pocket = question.pot
        in_off = f" In-off: {percent(chance.in_off)}." if chance.in_off >= 0.005 else ""
        pot = f"{capital(ball_words(question.position, ball))} to {the_pocket(pocket)}"
        yield {"figure": percent(chance.p), "words": f"{pot}, for {who}.{in_off}"}
    elif len(question.position) > 1:
        safety = _priced(question)[1]
        words = f"From {who} it leaves {chance_words(safety.leaves)}."
        words += f" {snooker_and_foul_words(safety)}"
        yield {"figure": "Foul" if safety.foul > 0.9 else "Safety", "words": words}


def frame_answers(question: Question) -> Iterator[Message]:
    if len(question.position) > 1 and question.standing.on != RESPOTTED:
        frame, stroke = _priced(question)
        now = chance_of_the_frame(frame, (question.player, question.opponent))
        after = f"with this stroke, {percent(stroke.win)}"
        yield {"words": f"Chance of the frame: {percent(now)}; {after}."}


def map_answers(question: Question) -> Iterator[Message]:
    if not question.pot:
        return
    rough = replace(question.player, speed_sd=0, tip_sd=0)
    for player in (rough, question.player):
        shot = question.shot
        found = pot_map(
            question.position,
            *question.pot,
            player=player,
            side=shot.side,
            top=shot.top,
            elevation=shot.elevation,
        )
        pot = Pot(question.position, *question.pot)
        bands = {level: f"{level:.0%}" for level in band_levels(found.chance.max())}
        yield image_message(found.chance[::-1, ::-1], bands) | {
            "aims": [found.aim[-1], found.aim[0]],
            "speeds": [found.speed[0], found.speed[-1]],
            "misses": miss_words(pot)[::-1],
            "best": [found.best.aim, found.best.speed],
            "rough": player is rough,
        }


def heat_answers(question: Question) -> Iterator[Message]:
    if question.heat == "none":
        return
    if not question.pot and question.heat != "scatter":
        yield {"words": "Choose a ball and a pocket to see this heatmap."}
        return
    # The heatmap is drawn in only a few shades, so large cells are enough.
    found = _heatmap(question, {"player": question.player, "cell": 0.5})
    legs = found.tracks.groupby(["stroke", "leg"]) if isinstance(found, FinishMap) else ()
    yield image_message(found.shading, found.bands) | {
        "words": found.words,
        "rough": False,
        "tracks": [[name, leg[["x", "y"]].round(3).to_numpy().tolist()] for (name, _), leg in legs],
    }


def sketch(question: Question) -> Message | None:
    """A rough heatmap of the pot from the look-up tables, fast enough to redraw during a drag."""
    if not question.pot or question.heat not in ("pot", "position"):
        return None
    position, ball = question.position, question.pot[0]
    whites = cells(position.table, _SKETCH_CELL * position.table.length)[2]
    chance = LookAhead.on(position, question.player, [ball]).worth(with_white_at(position, whites))
    chance = smoothed(np.where(position.has_room(whites), chance, np.nan), 0.5)
    bands = {level: f"{level:.0%}" for level in band_levels(chance.max())}
    return image_message(chance, bands) | {"words": "The pot alone.", "rough": True}


def _heatmap(question: Question, options: dict[str, Any]) -> Heatmap:
    position, shot, heat = question.position, question.shot, question.heat
    if heat == "scatter" or not question.pot:
        return scatter_map(position, shot, **options)
    ball, pocket = question.pot
    if heat == "finish":
        return finish_map(position, ball, pocket, then=_next_ball(question, ball), **options)
    if heat == "in-off":
        return in_off_map(position, ball, speed=shot.speed, side=shot.side, top=shot.top, **options)
    return position_map(
        position, ball, then=_next_ball(question, ball) if heat == "position" else None, **options
    )


def _next_ball(question: Question, ball: str) -> str:
    balls = next_after(as_scene(question.position), ball, question.then).balls or (ball,)
    return balls[0] if len(balls) == 1 else "red" if balls[0] in REDS else "colour"


ANSWERS = {
    "chance": chance_answers,
    "map": map_answers,
    "heat": heat_answers,
    "frame": frame_answers,
}


def work_out(
    question: Question, bases: dict[str, Message], shown: Message, deliver: Callable[..., None]
) -> None:
    """Calculate and send each result that the browser lacks, with rough versions first.

    `bases` holds the current inputs of each kind of result, and `shown` the results already sent.
    """
    drawn, basis = (shown.get("heat") or {}).get("for"), bases.get(question.heat)
    if drawn != basis and (rough := sketch(question)):
        deliver(heat=rough | {"for": basis})
    pause(_SETTLING)
    pending = {}
    for key, answers in ANSWERS.items():
        basis = bases.get(question.heat if key == "heat" else key)
        last = shown.get(key) or {}
        if basis and (last.get("for") != basis or last.get("rough")):
            pending[key] = basis, answers(question)
    while pending:
        for key, (basis, coming) in list(pending.items()):
            try:
                answer = next(coming, None)
            except SnookerError as reason:
                answer = {"words": str(reason)}
            if answer is None:
                del pending[key]
            else:
                deliver(**{key: answer | {"for": basis}})


def advice(question: Question) -> Message:
    """Suggested strokes, ranked by the chance of the frame.

    In practice, or when a next ball is named, they are the best pots instead.
    """
    position, standing, player = question.position, question.standing, question.player
    try:
        if question.then or standing.on in (ANY_BALL, RESPOTTED):
            where = position if standing.on == ANY_BALL else standing.frame(position)
            with suppress(PotNotOnError):
                pots = best_shots(where, then=question.then, player=player, count=3)
                return {"strokes": [_offer(p.words, p.result, p.ball, p.pocket) for p in pots]}
        found = advise(standing.frame(position), player=player, opponent=question.opponent)
    except SnookerError as reason:
        return {"words": str(reason)}
    rows = found.to_dataframe()
    strokes = [
        _offer(s.words, s.result, ball, s.move.pocket if s.kind == "pot" else None)
        | {"nominated": s.move.nominated}
        for s, ball in zip(found, rows.ball, strict=True)
        if s.result
    ]
    return {"words": sentences_of(found)[0], "strokes": strokes[:_SUGGESTIONS]}


def _offer(words: str, result: Result, ball: str, pocket: str | None) -> Message:
    stroke = {"shot": asdict(result.shot), "white": list(result.position["white"])}
    return stroke | {"words": words, "pot": pocket and [ball, pocket]}
