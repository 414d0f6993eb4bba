"""The shot lab's slower answers. Each says what it depends on, so that no stale one is shown."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from snookerlab.analysis.heatmap import Heatmap, band_levels
from snookerlab.analysis.position.best_shots import best_shots
from snookerlab.analysis.position.finish_map import FinishMap, finish_map
from snookerlab.analysis.position.in_off_map import in_off_map
from snookerlab.analysis.position.position_map import position_map
from snookerlab.analysis.position.scatter_map import scatter_map
from snookerlab.analysis.potting.pot_chance import pot_chance
from snookerlab.analysis.potting.pot_map import pot_map
from snookerlab.analysis.safety.best_safeties import best_safeties
from snookerlab.analysis.safety.escapes import escapes
from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.common.text import capital, percent
from snookerlab.model.ball_words import ball_words
from snookerlab.model.names import REDS, the_pocket
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.players.player import Player, player_words
from snookerlab.rules.frame import Frame
from snookerlab.screens.messages import Message, image_message
from snookerlab.search.look_ahead import next_after
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene
from snookerlab.shots.stroke_words import miss_words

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
    heat: str
    then: str | None


# The parts of the scene that each answer depends on. The browser hides it when any has changed.
_OBJECT_BALLS = ["objects", "player", "heat"]
_DEPENDS = {
    "chance": ["objects", "white", "pot", "player", "stroke"],
    "map": ["objects", "white", "pot", "player", "spin"],
    "advice": ["objects", "white", "player", "then", "on"],
    "pot": [*_OBJECT_BALLS, "ball"],
    "position": [*_OBJECT_BALLS, "ball", "then"],
    "finish": [*_OBJECT_BALLS, "white", "pot"],
    "scatter": [*_OBJECT_BALLS, "white", "stroke"],
    "in-off": [*_OBJECT_BALLS, "ball", "spin", "speed"],
}


def basis(kind: str, scene: Message, pot: tuple[str, str] | None, table: str) -> Message:
    """The same facts as `facts` in overlays.js, cut down to those that this answer depends on."""
    shot, balls = scene["shot"], dict(scene["balls"])
    facts = {
        "white": balls.pop("white", None),
        "objects": balls,
        "pot": pot and list(pot),
        "ball": pot and pot[0],
        "spin": [shot["side"], shot["top"]],
        "speed": shot["speed"],
        "stroke": [shot, scene["follow"]],
        **{key: scene[key] for key in ("player", "heat", "then", "on")},
    }
    return {"table": table} | {key: facts[key] for key in _DEPENDS[kind]}


def chance_answers(question: Question) -> Iterator[Message]:
    if question.pot:
        ball, pocket = question.pot
        chance = pot_chance(
            question.position,
            question.shot,
            ball,
            pocket,
            player=question.player,
            samples=2048,
        )
        in_off = f" In-off: {percent(chance.in_off)}." if chance.in_off >= 0.005 else ""
        pot = f"{capital(ball_words(question.position, ball))} to {the_pocket(pocket)}"
        words = f"{pot}, for {player_words(question.player)}.{in_off}"
        yield {"figure": percent(chance.p), "words": words}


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
    # The pot alone stands in for the slower map. Only the bands are shown, so the cells are few.
    for heat in ("pot", "position") if question.heat == "position" else (question.heat,):
        found = _heatmap(question._replace(heat=heat), {"player": question.player, "cell": 0.5})
        legs = found.tracks.groupby(["stroke", "leg"]) if isinstance(found, FinishMap) else ()
        yield image_message(found._fine, found._bands) | {
            "words": found.words,
            "rough": heat != question.heat,
            "tracks": [
                [name, leg[["x", "y"]].round(3).to_numpy().tolist()] for (name, _), leg in legs
            ],
        }


def _heatmap(question: Question, options: dict[str, Any]) -> Heatmap:
    position, shot, heat = question.position, question.shot, question.heat
    if heat == "scatter" or not question.pot:
        return scatter_map(position, shot, **options)
    ball, pocket = question.pot
    if heat == "finish":
        return finish_map(position, ball, pocket, **options)
    if heat == "in-off":
        return in_off_map(position, ball, speed=shot.speed, side=shot.side, top=shot.top, **options)
    return position_map(
        position, ball, then=_next_ball(question, ball) if heat == "position" else None, **options
    )


def _next_ball(question: Question, ball: str) -> str:
    balls = next_after(as_scene(question.position), ball, question.then).balls or (ball,)
    return balls[0] if len(balls) == 1 else "red" if balls[0] in REDS else "colour"


def suggestions(
    where: Position | Frame, ball: str | None, then: str | None, player: Player
) -> list[Message]:
    """The best pots; failing those, safeties; failing those, escapes."""
    options: dict[str, Any] = {"player": player, "count": 3}
    offers: Any
    try:
        offers = best_shots(where, ball, then=then, **options)
    except PotNotOnError:
        try:
            offers = best_safeties(where, ball, **options)
        except SnookerError:
            offers = escapes(where, ball, **options)
    return [
        {
            "words": offer.words,
            "shot": asdict(offer.shot),
            "pot": [offer.ball, offer.pocket] if hasattr(offer, "pocket") else None,
        }
        for offer in offers
    ]
