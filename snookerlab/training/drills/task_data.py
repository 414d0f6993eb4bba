"""A task as it is written in a drill's file or code."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

from snookerlab.common.checks import number, one_of, whole_number
from snookerlab.common.documents import section
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.model.names import REDS, pocket_name
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.shots.indirect import SIDES
from snookerlab.shots.naming import packed_reds
from snookerlab.training.drills.leaves import LEAVES
from snookerlab.training.drills.task import Task
from snookerlab.training.drills.zone import Zone


def task_to_data(task: Task) -> dict[str, Any]:
    spots = task.position.table.spots
    data = {
        "balls": {b: "spot" if spots.get(b) == xy else xy for b, xy in task.position.items()},
        "ball": task.ball,
        "pocket": task.pocket,
        "zone": task.zone,
        "cushions": task.cushions,
        "then": task.then or None,
        "via": task.via,
        "cannon": task.cannon,
        "leave": task.leave,
        "shot": astuple(task.shot),
        "chance": task.chance,
    }
    return {key: value for key, value in data.items() if value is not None}


def _figures(values: object, what: str, count: int) -> list[float]:
    if not isinstance(values, list) or len(values) != count:
        raise SnookerError(f"{what} must list {count} numbers, not {quoted(values)}.")
    return [number(value, what, -720, 720) for value in values]


def task_from_data(data: object, table: Table) -> Task:
    needed = ("balls", "ball", "shot", "chance")
    optional = ("pocket", "zone", "cushions", "then", "via", "cannon", "leave")
    given = section(data, "a task", (*needed, *optional), needed)
    position = Position(given["balls"], table)
    ball = position.name_of(given["ball"])
    if ball == position.name_of("white"):
        raise SnookerError("ball must be an object ball, not the white.")
    return Task(
        position,
        Shot(*_figures(given["shot"], "shot", 5)),
        ball,
        pocket_name(given["pocket"]) if "pocket" in given else None,
        number(given["chance"], "chance", 0, 1),
        Zone(*_figures(given["zone"], "zone", 4)) if "zone" in given else None,
        whole_number(given["cushions"], "cushions", 0, 9) if "cushions" in given else None,
        _following(given, position),
        _other_ball(given, "via", SIDES, position),
        _other_ball(given, "cannon", ["pack"] if packed_reds(position) else [], position),
        _leave(given, position),
    )


def _other_ball(
    given: dict[str, Any], key: str, words: Sequence[str], position: Position
) -> str | None:
    """The value of `key`, which is one of `words` or a ball that is not the one to be potted."""
    if key not in given:
        return None
    if "pocket" not in given or ("via" in given and "cannon" in given):
        raise SnookerError("via and cannon each need a pocket, and cannot go together.")
    taken = ("white", position.name_of(given["ball"]))
    balls = [ball for ball in position if ball not in taken and (key == "cannon" or ball in REDS)]
    return one_of(given[key], [*words, *balls], key)


def _leave(given: dict[str, Any], position: Position) -> str | None:
    if "leave" not in given:
        return None
    leave = one_of(given["leave"], LEAVES, "leave")
    if (
        "red1" not in position
        or ("zone" in given) != (leave == "nothing")
        or (leave == "snooker" and "pocket" in given)
    ):
        raise SnookerError("To leave nothing needs a red and a zone, and a snooker only a red.")
    return leave


def _following(given: dict[str, Any], position: Position) -> tuple[str, ...]:
    then = given.get("then", [])
    if not isinstance(then, list) or len(then) > 7 or (then and "pocket" not in given):
        raise SnookerError("then lists up to seven balls to pot after a first pot.")
    balls = [position.name_of(ball) for ball in (given["ball"], *then)]
    if "white" in balls or any(balls.count(ball) > 1 for ball in balls if ball in REDS):
        raise SnookerError("then cannot have the white, or a red that is already down.")
    return tuple(balls[1:])
