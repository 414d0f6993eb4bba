"""Questions on how thick a pot is, as it looks from behind the white."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from snookerlab.common.errors import PotNotOnError
from snookerlab.common.geometry import bearing
from snookerlab.common.text import capital
from snookerlab.common.units import distance_words
from snookerlab.model.names import COLOURS, POCKETS
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.model.vocabulary import CONTACTS, cut_for
from snookerlab.physics.result import Result, simulate
from snookerlab.shots.described_pot import white_for
from snookerlab.shots.pot import Pot
from snookerlab.training.drills.plain_pot import plain_pot
from snookerlab.training.quizzes.question import Answer, Question

_DISTANCES, _RUNS = (0.1, 0.25), (0.1, 0.33)  # to the ball and from it, in table lengths
_TRIES = 200  # layouts, after which a contact is given up as impossible on this table


def _played(pot: Pot, name: str) -> Result:
    """Play the pot with this contact, on the side that sends the ball towards the pocket."""
    white, reach = pot.position["white"], 2 * pot.table.ball_radius
    side = math.copysign(1, float(pot.cut(white)))
    aside = math.degrees(math.asin((1 - CONTACTS[name]) * reach / math.dist(white, pot.place)))
    aim = float(bearing(white, pot.place)) - side * aside
    return simulate(pot.position, replace(plain_pot(pot).shot, aim=aim % 360))


def _answer(pot: Pot, name: str, right: str) -> Answer:
    text, result = f"{capital(name)}-ball", _played(pot, name)
    if name == right:
        cut = cut_for(CONTACTS[name])
        return Answer(
            text, result, 0.0, f"That pots it: a {cut:.0f}° cut." if cut else "That pots it."
        )
    own, wanted = (bearing(*each.path(pot.ball)[:2]) for each in (result, _played(pot, right)))
    miss = pot.run * abs(math.sin(math.radians(own - wanted)))
    way = "thick" if CONTACTS[name] > CONTACTS[right] else "thin"
    return Answer(text, result, miss, f"That is too {way}, and misses by {distance_words(miss)}.")


def _laid_out(name: str, table: Table, rng: np.random.Generator) -> Pot:
    """A pot for which this contact is the right one, once throw is allowed for."""
    ball = str(rng.choice([*COLOURS[3:], "red1"]))
    place = rng.uniform((0.15, 0.55), (0.85, 0.92)) * (table.width, table.length)
    alone = Position({ball: place if ball == "red1" else "spot"}, table)
    pot = Pot(alone, ball, str(rng.choice(POCKETS[:4])))
    if not pot.is_open or not _RUNS[0] < pot.run / table.length < _RUNS[1]:
        raise PotNotOnError("The pocket does not suit.")
    wanted = cut = rng.choice([-1, 1]) * cut_for(CONTACTS[name])
    away = table.length * rng.uniform(*_DISTANCES)
    for _ in range(2):
        white = white_for(pot, cut, away)
        if not (table.holds(white + np.array([[0.1, 0.1], [-0.1, -0.1]]))).all():
            raise PotNotOnError("The white has no room.")
        pot = replace(pot, position=alone.with_balls(white=white))
        contact = plain_pot(pot).result.contact
        assert contact
        cut += wanted - contact.cut
    return pot


def angle_questions(table: Table, seed: int) -> Iterator[Question]:
    """The five usual contacts come round in a shuffled order."""
    rng, names = np.random.default_rng(seed), list(CONTACTS)
    for _ in range(_TRIES):
        for name in rng.permutation([*names, *names[1:4]]).tolist():
            for _ in range(_TRIES):
                with suppress(PotNotOnError):
                    pot = _laid_out(name, table, rng)
                    answers = tuple(_answer(pot, each, name) for each in names)
                    drops = [a.result.potted.get(pot.ball) == pot.pocket for a in answers]
                    if drops == [each == name for each in names]:
                        prompt = f"How thick is {pot.called(pot.ball)}, to the marked pocket?"
                        yield Question(prompt, pot.position, answers, names.index(name))
                        break
