"""What goes into each visit of a plan. The choices and their times are coaching custom."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from snookerlab.common.workers import Workers
from snookerlab.model.table import Table
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.focus import FOCUSES
from snookerlab.training.fitting.counts import SPOTS
from snookerlab.training.lessons.measuring import TASKS_A_TEST, tests_for
from snookerlab.training.lessons.part import Order, Part, drills_for
from snookerlab.training.lessons.pupil import Pupil
from snookerlab.training.logbook.evidence import SKILLS, area_of
from snookerlab.training.logbook.weakness import BIAS
from snookerlab.training.routines import Routine

# The kinds of drill in the order that they are taught, each with the least standard that it suits.
_TAUGHT = {
    **dict.fromkeys(("black", "stun", "long", "safety", "follow", "pink", "escapes"), -1.0),
    **dict.fromkeys(("middles", "screw", "blue", "rest", "snookers", "position"), -1.0),
    **dict.fromkeys(("cuts", "cannons", "plants", "cushion"), 1.0),
    **dict.fromkeys(("shots to nothing", "pack", "doubles", "side"), 1.5),
}
# From this standard up, the easy kinds are left until last.
_PAST_THE_BASICS = 1.5
# The library's routines for each skill, which are set where the pupil has none of their own.
_ROUTINES = {
    "potting": ("Round the black", "Cushion balls"),
    "long pots": ("Long blues", "Long straight reds"),
    "position": ("Screw ladder", "Blue to pink to black"),
    "safety": ("Safety to baulk", "Snooker escapes"),
}
# Who gets each slot of an hour's visit, in order, so that a shorter visit keeps what matters most.
# A skill's name stands for its test. "main" is the week's chief drill and "other" its second.
_SLOTS = (
    *("cueing", "main", "main", "break", "potting", "position", "safety", "main"),
    *("long pots", "cueing", "break", "other", *SKILLS),
    *("other", "main", "routine", "routine", "break", "break", "other", "main"),
)
_MOST_TASKS = {"main": 5, "other": 3}
_FIRST_WEEK, _LAST_WEEK = 0.68, 0.52  # target success rates
_STILL_TELLING = (0.25, 0.8)  # an earlier test is kept while its chance is in this range


def _shares(slots: int) -> Counter[str]:
    """The slots of each part. A longer visit plays its drills more than once through."""
    repeated = [name for name in _SLOTS if name not in ("cueing", "routine")]
    shares = Counter([*_SLOTS, *islice(cycle(repeated), max(slots - len(_SLOTS), 0))][:slots])
    if shares["routine"] == 1:  # that is too short to play one through
        shares.update(routine=-1, main=1)
    return +shares


def _tests(
    pupil: Pupil, skills: list[str], table: Table, seed: int, workers: Workers
) -> dict[str, Drill]:
    """The tests that the pupil has played before, where they still suit, and otherwise new ones."""
    kept: dict[str, Drill] = {}
    for drill, _ in pupil.played.most_common():
        skill = area_of(drill)
        if isinstance(drill, Drill) and skill in skills and skill not in kept:
            low, high = _STILL_TELLING
            short = len(drill.tasks) == TASKS_A_TEST and drill.table == table and not drill.ladder
            player = pupil.by_skill[skill]
            if short and low < drill.chance_for(player) < high:
                tasks = [replace(t, chance=round(t.chance_for(player), 3)) for t in drill.tasks]
                kept[skill] = replace(drill, tasks=tuple(tasks), player=player)
    wanted = {skill: pupil.by_skill[skill] for skill in skills if skill not in kept}
    return kept | tests_for(wanted, table, seed, workers)


def _routine_for(pupil: Pupil, area: str, turn: int, table: Table) -> Routine:
    """One that the pupil knows from their log, or else one of the library's."""
    known = [
        each
        for each, _ in pupil.played.most_common()
        if isinstance(each, Routine) and each._has_balls and area_of(each) == area
        if each.name != SPOTS and (each.scoring == "break") == (area == "break building")
        if each.scoring != "run"
    ]
    names = _ROUTINES.get(area, ("Line-up",))[: 2 if pupil.standard >= 1.5 else 1]
    choices = {each.name: each for each in (*known, *map(Routine.preset, names))}
    routine = list(choices.values())[turn % min(len(choices), 2)].on(table)
    return routine.for_player(pupil.by_skill.get(area, pupil.by_skill["potting"]))


def _next_focus(taught: Counter[str], standard: float, skills: list[str]) -> str:
    """The kind of drill, for one of these skills, that has been set least."""
    suits = [f for f, least in _TAUGHT.items() if least <= standard and FOCUSES[f].area in skills]
    if standard >= _PAST_THE_BASICS:
        suits = suits[::-1] if len(skills) > 1 else suits
    return min(suits, key=taught.__getitem__)


def weeks_for(
    pupil: Pupil, weeks: int, slots: int, table: Table, seed: int, workers: Workers
) -> tuple[tuple[Part, ...], ...]:
    """Each week's visit: cueing work, the same tests, the routines, and that week's drills."""
    shares, biased = _shares(slots), bool(pupil.cure)
    skills = [skill for skill in SKILLS if skill in shares]
    tests = _tests(pupil, skills, table, seed, workers)
    weak = "long pots" if pupil.weakness == BIAS else pupil.weakness
    mains = [weak or pupil.turns[n % len(SKILLS)] for n in range(weeks)]
    tested = {drill.name for drill in tests.values()}
    earlier = [d.focus for d in pupil.played if isinstance(d, Drill) and d.name not in tested]
    taught, orders = Counter(earlier), {}
    successes = np.linspace(_FIRST_WEEK, _LAST_WEEK, weeks).round(2) if weeks > 1 else [0.6]
    for week, (main, success) in enumerate(zip(mains, successes, strict=True)):
        for part, among in (("main", [main]), ("other", [s for s in SKILLS if s != main])):
            if shares[part]:
                focus = _next_focus(taught, pupil.standard, among)
                taught[focus] += 1  # which also gives new tasks, when a kind comes round again
                player, count = (
                    pupil.by_skill[FOCUSES[focus].area],
                    min(shares[part], _MOST_TASKS[part]),
                )
                own_seed = 1000 * seed + taught[focus]
                orders[week, part] = Order(focus, player, float(success), count, table, own_seed)
    drills = dict(zip(orders, drills_for(list(orders.values()), workers), strict=True))

    def for_the_pupil(name: str) -> Routine:
        return Routine.preset(name, table=table).for_player(pupil.by_skill["long pots"])

    visits = []
    for week, main in enumerate(mains):
        parts = [Part("cueing", for_the_pupil(SPOTS), shares["cueing"])]
        if biased:
            parts.append(Part("cueing", for_the_pupil("Long blues"), shares["routine"]))
        parts += [Part("test", tests[skill], shares[skill]) for skill in skills]
        parts.append(Part("work", drills[week, "main"], shares["main"]))
        if not biased:
            routine = _routine_for(pupil, main, week if weak else 0, table)
            parts.append(Part("routine", routine, shares["routine"]))
        if shares["other"]:
            parts.append(Part("work", drills[week, "other"], shares["other"]))
        parts.append(
            Part("routine", _routine_for(pupil, "break building", 0, table), shares["break"])
        )
        visits.append(tuple(part for part in parts if part.slots))
    return tuple(visits)
