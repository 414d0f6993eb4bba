"""How hard a search looks. Advice and the computer run the same search with different budgets."""

from itertools import product
from typing import NamedTuple

import numpy as np

SWERVE_SIDES, SWERVE_ELEVATIONS = (-0.8, 0.8), (20.0, 32.0, 45.0)


class Round(NamedTuple):
    """One step of `optimise`."""

    errors: int  # attempts at each stroke; with 0 it is played only as meant
    keep: int  # how many strokes of each contest go on
    step: float = 0.0  # if given, the strokes are first joined by neighbours this far away
    centre: bool = False  # if so, pots are also tried at the middle of their simulated windows


class Sweep(NamedTuple):
    """A search for escapes plays every aim with each of some strokes."""

    step: float  # degrees between aims
    strokes: tuple[tuple[float, ...], ...]  # the speed, side, top and elevation of each
    cueable: bool = True  # if not, it takes no notice of what lies behind the white


def _swerves(elevations: tuple[float, ...]) -> tuple[tuple[float, ...], ...]:
    return tuple(product((1.0, 1.6, 2.4), SWERVE_SIDES, [0], elevations))


ROUGH_SWEEP = Sweep(0.4, (*product((1.1, 1.8, 2.9, 4.6), [0], [0], [0]), *_swerves((26,))))
FINE_SWEEP = Sweep(
    0.15,
    (*product(np.geomspace(0.8, 5, 8), (0, -0.5, 0.5), [0], [0]), *_swerves(SWERVE_ELEVATIONS)),
)
_LAST_SPINS = ((0, 0), (0, 0.7), (0.6, 0.3), (-0.6, 0.3))
LAST_SWEEP = Sweep(
    0.025,
    tuple((speed, *spin, 0) for speed in (1.5, 2.5, 4, 6) for spin in _LAST_SPINS),
    cueable=False,
)


class Budget(NamedTuple):
    rounds: tuple[Round, ...]
    # A pot's starting strokes are every combination of so many paces, these tops and these sides.
    # Where there is only one top or one side, no stroke of any kind uses another.
    paces: int
    tops: tuple[float, ...] = (0,)
    sides: tuple[float, ...] = (0,)
    fastest: float = 100.0  # a pot's starting paces go up to this many times dead weight
    pots: int = 3  # how many are searched
    rival: float = 0.5  # a pot is searched only if it promises this share of what the best does
    extra_pots: int = 1  # up to this many awkward pots, and this many plants, doubles or swerves
    awkward_bonus: float = 0.0  # added to an awkward pot's chance, which the tables may underrate
    safeties: int = 160  # starting strokes
    escapes: int = 96
    places: int = 1  # starting places for a white in hand
    sweep: Sweep = ROUGH_SWEEP  # the first that is tried for an escape
    margin: float = 1e9  # a contest is dropped once it trails the best score by this share of it
    families: int = 1  # the least number of different routes to keep, where there is room
    finalists: int = 1  # how many of each contest are priced
    attempts: int = 64  # by which each finalist is priced


_EVERY_TOP = (-0.85, -0.55, -0.25, 0, 0.35, 0.7)

# For a single question from a user, such as `best_shots` or `best_safeties`.
THOROUGH = Budget(
    rounds=(
        Round(8, 240),
        Round(24, 48),
        Round(16, 40, step=0.11),
        Round(48, 12),
        Round(24, 12, step=0.06),
        Round(64, 8, step=0.03),
        Round(192, 8, centre=True),
    ),
    paces=22,
    tops=(-0.9, -0.72, -0.55, -0.38, -0.2, 0, 0.25, 0.5, 0.8),
    sides=(0, -0.35, 0.35, -0.7, 0.7),
    pots=5,
    extra_pots=4,
    rival=0.15,
    awkward_bonus=0.5,
    safeties=2400,
    escapes=480,
    places=3,
    sweep=FINE_SWEEP,
    margin=0.3,
    families=6,
    finalists=3,
    attempts=4096,
)

# For a stroke that is one of many, as in a plan.
QUICK = Budget(
    rounds=(Round(4, 36), Round(16, 6), Round(16, 12, step=0.12), Round(48, 6, centre=True)),
    paces=9,
    tops=_EVERY_TOP,
    sides=(0, -0.55, 0.55),
    pots=6,
    extra_pots=3,
    rival=0.15,
    awkward_bonus=0.3,
    places=2,
    families=6,
    attempts=512,
)

# For the pots in `advise`, where several are weighed against each other and against the safeties.
ADVICE = QUICK._replace(
    rounds=(
        Round(4, 48),
        Round(24, 9),
        Round(48, 6, step=0.12),
        Round(192, 2),
        Round(256, 2, step=0.1),
        Round(256, 2, centre=True),
    ),
    paces=12,
    pots=4,
    rival=0.25,
    awkward_bonus=0.5,
    margin=0.45,
    families=3,
    finalists=2,
    attempts=1024,
)

# For each of many routes out of a snooker.
EACH_ROUTE = THOROUGH._replace(
    rounds=(Round(12, 6), Round(32, 2), Round(24, 3, step=0.08), Round(96, 2)),
    margin=1e9,
    families=1,
    finalists=1,
)

# For each of many places of the white, as in a map.
EACH_PLACE = Budget(
    rounds=(Round(0, 20), Round(4, 6), Round(16, 2), Round(8, 3, step=0.14), Round(32, 1)),
    paces=7,
    tops=_EVERY_TOP,
    sides=(0, -0.55, 0.55),
    attempts=96,
)

# For each of the places that a break may reach, when it is played out.
IN_A_BREAK = EACH_PLACE._replace(pots=2)

# For a pot with no thought of position: plain ball, stun or top, comfortable or firm.
SIMPLE = Budget((Round(64, 1, centre=True),), 2, (0, -0.5, 0.7), fastest=2.4, attempts=256)
PLAIN_BALL = Budget(SIMPLE.rounds, 3, fastest=2.0, pots=12, rival=0, attempts=2048)

# The computer's levels.
HARD = Budget(
    rounds=(Round(0, 32), Round(4, 8), Round(12, 3), Round(8, 4, step=0.13), Round(24, 1)),
    safeties=320,
    paces=6,
    tops=_EVERY_TOP,
    sides=(0, -0.5, 0.5),
    extra_pots=2,
    awkward_bonus=0.2,
    places=2,
    margin=0.12,
)
NORMAL = Budget((Round(4, 12), Round(16, 1)), 7, (-0.7, -0.3, 0, 0.7), margin=0.15)
EASY = Budget((Round(4, 12), Round(16, 1)), 6, safeties=80)
# The computer tries more break-offs, since few strokes at a full pack are any good.
BREAK_OFF = HARD._replace(safeties=400)
# Few safeties lay a snooker, so `hard` tries many more when it needs one.
FOR_A_SNOOKER = HARD._replace(
    rounds=(
        Round(2, 120),
        Round(8, 24),
        Round(8, 12, step=0.11),
        Round(12, 4, step=0.06),
        Round(32, 1),
    ),
    safeties=2400,
    families=6,
)

# For a review, which compares a stroke with the best on offer and with its own neighbours.
REVIEW = HARD._replace(rounds=(*QUICK.rounds[:-1], Round(48, 1)), safeties=320, attempts=256)
NEARBY = (Round(16, 3, step=0.14), Round(48, 1))
