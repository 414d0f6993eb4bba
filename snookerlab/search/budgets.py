"""Settings for how many strokes a search tries. Advice and computer play differ only in these."""

from itertools import product
from typing import NamedTuple

import numpy as np

SWERVE_SIDES, SWERVE_ELEVATIONS = (-0.8, 0.8), (20.0, 32.0, 45.0)


class Round(NamedTuple):
    """One round of the search: simulate the remaining strokes, and keep the best of them."""

    errors: int  # attempts at each stroke; 0 means a single attempt with no error
    keep: int  # how many strokes survive in each group of rivals, such as those for one pot
    step: float = 0.0  # if not 0, variants of each stroke, changed by this much, are added first
    centre: bool = False  # whether to add each pot re-aimed at the middle of the aims that go in
    margin: float = 1e9  # narrows the budget's `margin`, for a round whose scores are surer


class Sweep(NamedTuple):
    """The strokes tried in order to escape a snooker: each of `strokes`, aimed all round."""

    step: float  # degrees between aims
    strokes: tuple[tuple[float, ...], ...]  # the speed, side, top and elevation of each
    cueable: bool = True  # if False, a cushion or ball in the way of the cue is ignored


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
    # The search for a pot starts from every combination of `paces` speeds, the tip heights in
    # `tops` and the sidespins in `sides`. If either has one value, no stroke varies that spin.
    paces: int
    tops: tuple[float, ...] = (0,)
    sides: tuple[float, ...] = (0,)
    fastest: float = 100.0  # the top starting speed, as a multiple of the least that will do
    pots: int = 3  # the most ordinary direct pots that are searched
    hopeless: float = 0.02  # a pot is not offered if it is less likely than this
    rival: float = 0.5  # a pot is skipped if its estimated value is under this share of the best's
    # Up to this many awkward pots (over a pocket, along a cushion, off a kiss) are also searched,
    # and as many plants, doubles or swerves.
    extra_pots: int = 1
    awkward_bonus: float = 0.0  # added to an awkward pot's estimated chance, which may be too low
    weighs_misses: bool = True  # if False, a hard pot is played with no care for what a miss leaves
    safeties: int = 160  # how many random strokes the search for a safety starts from
    escapes: int = 96
    places: int = 1  # how many places in the D are tried for a white in hand
    sweep: Sweep = ROUGH_SWEEP  # the aims and strokes first tried to escape a snooker
    # A group of rival strokes, such as those for one pot, is dropped once its best score trails the
    # overall best by this share of it.
    margin: float = 1e9
    leaders: int = 1  # for `margin`, the overall best is the last of this many kinds of stroke
    families: int = 1  # try to keep strokes with this many different routes or kinds of spin
    finalists: int = 1  # how many of the best strokes in each group get a final, fuller test
    attempts: int = 64  # how many attempts that final test simulates for each stroke

    def for_as_many_as(self, count: int) -> "Budget":
        """This budget, keeping enough kinds of stroke for `count` different ones to be left."""
        if count <= 2:
            return self
        rounds = tuple(each._replace(keep=max(each.keep, 4 * count)) for each in self.rounds)
        return self._replace(
            rounds=rounds, families=max(self.families, 4 * count), leaders=count + 1
        )

    def widened(self) -> "Budget":
        """This budget with three times the safeties, which are first sifted without error."""
        first, *rest = self.rounds
        rounds = Round(0, self.safeties // 2), first._replace(errors=max(first.errors, 4)), *rest
        return self._replace(rounds=rounds, safeties=3 * self.safeties)


_EVERY_TOP = (-0.85, -0.55, -0.25, 0, 0.35, 0.7)

# The largest search, for a single question from a user such as `best_safeties` or `escapes`.
THOROUGH = Budget(
    rounds=(
        Round(0, 500),
        Round(4, 120),
        Round(12, 24),
        Round(12, 24, step=0.11),
        Round(32, 8),
        Round(16, 8, step=0.06),
        Round(64, 8),
        Round(128, 6),
    ),
    paces=16,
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

# The search of `best_shots`. A pot is dropped as soon as it is plainly behind the others.
BEST_SHOTS = THOROUGH._replace(
    rounds=(
        Round(4, 120, margin=0.18),
        Round(16, 18, margin=0.1),
        Round(12, 24, step=0.11),
        Round(32, 12, margin=0.05),
        Round(24, 12, step=0.05),
        Round(96, 6, centre=True, margin=0.02),
    )
)

# A smaller search, for when many strokes must be chosen, as for a routine's or a map's.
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

# The search for each of the many pots that `plan_break` compares.
PLANNING = QUICK._replace(
    rounds=(
        Round(0, 30),
        Round(6, 12, margin=0.15),
        Round(8, 4, step=0.12),
        Round(24, 3, centre=True, margin=0.03),
    ),
    paces=7,
    families=3,
    attempts=128,
)

# The search for pots in `advise`, which compares several with each other and with the safeties.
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

# The same when a pot is easy. Its attempts differ less, so fewer are enough to rank the strokes.
ADVICE_WHEN_IN = ADVICE._replace(
    rounds=(
        Round(2, 48),
        Round(8, 12),
        Round(24, 4),
        Round(24, 4, step=0.12),
        Round(64, 2),
        Round(64, 2, step=0.08),
        Round(128, 2, centre=True),
    )
)

# The search that is run on each of many routes out of a snooker.
EACH_ROUTE = THOROUGH._replace(
    rounds=(Round(12, 6), Round(32, 2), Round(24, 3, step=0.08), Round(96, 2)),
    margin=1e9,
    families=1,
    finalists=1,
)

# The opponent's search for an escape, which is run on each of several snookers.
REPLY = Budget((Round(8, 12), Round(24, 3), Round(16, 2, step=0.08)), 1, escapes=64, attempts=256)

# A small search, run from each of the many places of the white on a heatmap.
EACH_PLACE = Budget(
    rounds=(
        Round(0, 40),
        Round(8, 8),
        Round(24, 2),
        Round(16, 3, step=0.12),
        Round(48, 1),
    ),
    paces=7,
    tops=_EVERY_TOP,
    sides=(0, -0.55, 0.55),
    attempts=96,
)

# The search for each later pot of a simulated break, from wherever the white has stopped.
IN_A_BREAK = EACH_PLACE._replace(
    rounds=(Round(0, 30), Round(6, 6), Round(16, 1), Round(16, 2, step=0.12), Round(32, 1)),
    paces=6,
    pots=2,
    attempts=64,
)

# The search for a pot with no thought of position: three tip heights, two speeds and no side.
SIMPLE = Budget((Round(64, 1, centre=True),), 2, (0, -0.5, 0.7), fastest=2.4, attempts=256)
PLAIN_BALL = Budget(SIMPLE.rounds, 3, fastest=2.0, pots=12, rival=0, attempts=2048)

# The searches used by the computer opponent at its hard, normal and easy levels.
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
    hopeless=0.08,
)
NORMAL = Budget((Round(4, 12), Round(16, 1)), 7, (-0.7, -0.3, 0, 0.7), margin=0.15)
EASY = Budget((Round(4, 12), Round(16, 1)), 6, safeties=80)
# The hard computer takes more care over position in practice, and once the frame is won.
HARD_BREAK = HARD._replace(
    rounds=(
        Round(2, 48),
        Round(8, 12),
        Round(24, 4),
        Round(24, 4, step=0.12),
        Round(48, 2),
        Round(32, 2, step=0.07),
        Round(64, 1),
    ),
    paces=9,
    pots=4,
    weighs_misses=False,
    margin=0.2,
    attempts=256,
)
# The hard computer looks further for a safety, as a good one is rarer than a good way to pot.
HARD_SAFETY = HARD._replace(
    rounds=(
        Round(0, 48),
        Round(4, 8),
        Round(3, 6, step=0.14),
        Round(12, 2),
        Round(6, 3, step=0.07),
        Round(24, 1),
    ),
    safeties=560,
    families=4,
)
# Few strokes at a full pack are any good, and few safeties lay a snooker, so more are then tried.
LONG_THINK = HARD._replace(
    rounds=(
        Round(0, 120),
        Round(4, 24),
        Round(6, 10, step=0.12),
        Round(16, 4),
        Round(12, 4, step=0.06),
        Round(48, 1),
    ),
    safeties=2000,
    families=6,
)
NORMAL_LONG_THINK = NORMAL._replace(rounds=HARD_SAFETY.rounds, safeties=800, families=4)
EASY_LONG_THINK = NORMAL_LONG_THINK._replace(tops=(0,))

# The searches for reviewing a frame: REVIEW finds the best stroke that was available, and NEARBY
# the best small variation on the one played.
REVIEW = HARD._replace(rounds=(*QUICK.rounds[:-1], Round(48, 1)), safeties=320, attempts=256)
NEARBY = (Round(16, 3, step=0.14), Round(48, 1))

# The search for a safety in `advise`, when there is an easy pot.
BESIDE_A_POT = LONG_THINK._replace(finalists=2, attempts=1024)

# The searches for a pot and for a safety behind `win_chance`.
CHANCE, CHANCE_SAFETY = QUICK._replace(pots=3), LONG_THINK._replace(attempts=512)
