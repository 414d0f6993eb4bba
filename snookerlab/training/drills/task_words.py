"""A task in words: what counts, where the balls go, and its caption on a sheet."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from snookerlab.common.geometry import distance
from snookerlab.common.text import capital, counted, listed
from snookerlab.common.units import distance_words
from snookerlab.model.ball_words import ball_words
from snookerlab.model.guides import by_eye
from snookerlab.model.names import COLOURS, REDS, kind_of, the_ball, the_pocket
from snookerlab.model.pack import PACK_ROWS, pack_places
from snookerlab.model.position import Position
from snookerlab.shots.stroke_words import aiming_point, contact_words, side_words, stroke_name
from snookerlab.training.drills.leaves import LOOSE_REDS

if TYPE_CHECKING:
    from snookerlab.training.drills.task import Task

_DEAD_FULL = 1.5  # degrees of cut


def racked_reds(position: Position) -> list[str]:
    """The reds, if they are all in the usual triangle, whichever way round they are numbered."""
    reds = [ball for ball in position if ball in REDS]
    if len(reds) not in PACK_ROWS:
        return []
    places = list(pack_places(len(reds), position.table).values())
    return reds if all(distance(position[red], places).min() < 0.001 for red in reds) else []


def measured_balls(task: Task) -> list[str]:
    """The balls whose places have to be measured from cushions and spots."""
    position, known = task.position, [*racked_reds(task.position), task.via]
    spots = position.table.spots
    return [ball for ball, xy in position.items() if spots.get(ball) != xy and ball not in known]


def _called(task: Task, ball: str) -> str:
    reds = [name for name in (task.ball, *task.then) if name in REDS]
    if task.then and ball in reds and len(reds) > 1:
        return f"red {reds.index(ball) + 1}"
    if task.via in REDS and ball in REDS:
        return "near red" if ball == task.via else "far red"
    return ball_words(task.position, ball, article="")


def _where_the_white_stops(task: Task) -> str:
    assert task.zone
    table, high = task.position.table, task.zone.high
    lines = {table.baulk_line: "in baulk", round(table.length / 2, 6): "below the blue"}
    return lines.get(high, f"within {distance_words(high)} of the baulk cushion")


def goal_of(task: Task) -> str:
    """What counts as success, without a full stop."""
    if task.then:
        return f"Pot {', '.join(map(kind_of, (task.ball, *task.then)))}, in order"
    return _potting_goal(task, the_pocket(task.pocket)) if task.pocket else _safety_goal(task)


def _potting_goal(task: Task, pocket: str) -> str:
    ball = _called(task, task.ball)
    if task.via in REDS:
        return f"Plant the far red into {pocket}"
    if task.via:
        return f"Double the {ball} off the {task.via} cushion to {pocket}"
    pot = f"{capital(ball)} to {pocket}"
    if task.leave:
        return f"{pot}, with the white {_where_the_white_stops(task)}. A safe miss counts"
    if task.cannon == "pack":
        return f"{pot}, and free {counted(LOOSE_REDS, 'red')} from the pack"
    if task.cannon:
        return f"{pot}, and cannon {the_ball(kind_of(task.cannon))}"
    return f"{pot}, and stop the white on the sheet" if task.zone else pot


def _safety_goal(task: Task) -> str:
    ball = "the pack" if racked_reds(task.position) else the_ball(_called(task, task.ball))
    if task.leave == "snooker":
        return f"Hit {ball}, and hide the white so that no part of the red can be hit"
    if task.leave:
        return f"Clip {ball}. Leave the white {_where_the_white_stops(task)}, and nothing on"
    if task._is_to_baulk:
        return f"Leave {ball} above the blue, and the white {_where_the_white_stops(task)}"
    route = f" off {counted(task.cushions, 'cushion')}" if task.cushions else ""
    return f"Hit {ball}{route}, and {'stop the white on the sheet' if task.zone else 'pot nothing'}"


def setting_up(task: Task) -> tuple[str, ...]:
    position, table, said = task.position, task.position.table, []
    spotted = [ball for ball, place in position.items() if table.spots.get(ball) == place]
    vacant = [ball for ball in position if ball in COLOURS and ball not in spotted]
    if spotted:
        names = "colours" if len(spotted) == len(COLOURS) else listed(spotted)
        said.append(f"{capital(names)} on {'their spots' if spotted[1:] else 'its spot'}.")
    if racked := racked_reds(position):
        said.append(f"{capital(counted(len(racked), 'red'))} racked behind the pink.")
    said += [
        f"{capital(_called(task, ball))}: {by_eye(table, position[ball], vacant)}."
        for ball in measured_balls(task)
    ]
    if task.via and task.via in REDS:
        apart = math.dist(position[task.via], position[task.ball]) / (2 * table.ball_radius)
        gap = f"{counted(round(apart) - 1, 'ball')} from" if apart > 1.5 else "touching"
        said.append(f"Near red: {gap} the far one, in line with the pocket.")
    if task.zone and not task._is_to_baulk:
        said.append(f"Middle of an A4 sheet: {by_eye(table, task.zone.centre, vacant)}.")
    return tuple(said)


def hint_for(task: Task) -> str:
    """How to play the task, in a few words that go beside its pictures."""
    result = task.result
    if task.cushions:
        return f"Aim at {aiming_point(result)[1]}"
    name = "plain ball" if task._is_a_plain_pot else stroke_name(result)
    name = f"{name}{side_words(result)}".removeprefix("rolling ")
    contact = contact_words(result) if result.contact else ""
    if result.contact and abs(result.contact.cut) > _DEAD_FULL and contact == "full-ball":
        contact = f"nearly full, a touch to its {'right' if result.contact.cut > 0 else 'left'}"
    first = "First, " if task.then else ""
    return capital(f"{first}{contact}, {name}" if contact else name)
