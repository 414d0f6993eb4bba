"""Candidates for small breaks: a few balls to pot in order."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

import numpy as np

from snookerlab.common.errors import PotNotOnError
from snookerlab.common.geometry import bearing, distance
from snookerlab.model.landmarks import easy_places
from snookerlab.model.names import POCKETS
from snookerlab.model.position import Position
from snookerlab.players.player import unbiased
from snookerlab.search.intents import Potting
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.search.objectives import PotAndThen
from snookerlab.search.pipeline import Search
from snookerlab.shots.pot import Pot
from snookerlab.training.drills.candidates import (
    Candidate,
    Request,
    aimed_and_rounded,
    can_be_cued,
    proved,
)
from snookerlab.training.drills.in_a_row import SMALL_BREAK, chances_in_a_row
from snookerlab.training.drills.task import Task
from snookerlab.training.fitting.break_odds import break_standard_of

_LAYOUTS = 120
# a break is dropped if its chance is this far from the target, except a two-ball break that is too
# hard
_WITHIN = 0.1


def break_candidates(request: Request) -> list[Candidate]:
    """Layouts for small breaks: reds alone for a novice, with pink and black for better players."""
    table, rng = request.table, np.random.default_rng(request.seed)
    (places, counts), standard = easy_places(table), break_standard_of(request.player)
    ease = np.clip(standard + 6 * (0.6 - request.success), 0, 5)
    runs = distance(places[:, None], [p.origin for p in table.pockets[:4]]) / table.length
    edges = np.minimum(places, (table.width, table.length) - places).min(axis=1)
    usable = (edges > 2.5 * table.ball_radius) & (places[:, 1] > 0.47 * table.length)
    found = []
    for _ in range(_LAYOUTS):
        colours = (
            rng.choice(["black", "pink"], 2).tolist() if rng.random() < 0.45 * ease - 0.2 else []
        )
        position, order = Position(dict.fromkeys(colours, "spot"), table), []
        for n, pocket in enumerate(
            [*rng.permutation(2), *rng.integers(4, size=2)][: 4 - bool(colours)]
        ):
            run = (0.035 + 0.03 * ease) * np.exp(rng.normal(0, 0.35))
            off = abs(np.log(runs[:, pocket] / run)) + 0.3 * rng.random(len(places))
            free = usable & position.has_room(places, ball="red", gap=4 * table.ball_radius)
            position = position.with_balls(
                **{f"red{n + 1}": places[np.where(free, off, 9).argmin()]}
            )
            order += [f"red{n + 1}", *colours[n : n + 1]]
        look_ahead = LookAhead.on(position, unbiased(request.player), ["red1"])
        best = look_ahead.after(with_white_at(position, places))
        away = distance(places, position["red1"])
        suits = (0.07 * table.length < away) & (away < 0.16 * table.length) & (best["chance"] > 0.3)
        suits &= position.has_room(places, gap=2 * table.ball_radius)
        suits &= can_be_cued(position, places, bearing(places, position["red1"]))
        if suits.any():
            n = int(np.argmax(suits * (best["chance"] + 0.2 * rng.random(len(places)))))
            pot = Pot(position.with_balls(white=places[n]), "red1", POCKETS[best["pocket"][n]])
            solve = partial(_breaks, pot, tuple(order[1:]), request)
            found.append(Candidate(np.nan, (*places[n], *pot.place), counts[n], solve))
    return found


def _breaks(pot: Pot, then: tuple[str, ...], request: Request) -> list[Task]:
    """A task for each length of break whose chance is near the requested success rate."""
    player, tasks = request.player, []
    with suppress(PotNotOnError):
        search, white = Search((player, player), SMALL_BREAK), np.array([pot.position["white"]])
        (stroke,) = search.best_from_each(Potting(pot), white, PotAndThen(then[0]))
        shot = aimed_and_rounded(pot, stroke)
        for more, chance in enumerate(chances_in_a_row(pot, shot, then, player, request.seed)):
            if more and (
                abs(chance - request.success) < _WITHIN or (more == 1 and chance < request.success)
            ):
                kept = {"white", pot.ball, *then[:more]}
                position = pot.position.with_balls(**dict.fromkeys(set(pot.position) - kept))
                task = Task(position, shot, pot.ball, pot.pocket, 0, then=then[:more])
                tasks += proved(task, player, request.seed)
    return tasks
