"""Fits the professional's errors to real strokes by maximum likelihood.

The fit has two parts. The errors that miss pots are fitted to whether the ball went in, and those
that lose position to how easy the next pot was. One match in three is left out of both.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from multiprocessing import get_context

import numpy as np
from harness import sized
from real_strokes import real_strokes, split
from scipy import optimize, special

import snookerlab as sl
from snookerlab.common.geometry import distance
from snookerlab.common.workers import ONE_THREAD
from snookerlab.model.names import POCKETS
from snookerlab.physics.packing import ball_order, places_in_order
from snookerlab.play.tactics import LEVELS
from snookerlab.rules.frame_count import snookers_for_the_striker
from snookerlab.rules.rule_sets import value_of
from snookerlab.search import options
from snookerlab.search.intents import Potting
from snookerlab.search.look_ahead import LookAhead, looking_for
from snookerlab.search.objectives import the_frame
from snookerlab.search.pipeline import Search
from snookerlab.shots.next_ball import next_after
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene

PRO, HARD = sl.Player.preset("pro"), LEVELS["hard"]
MOVED = 0.03  # m; the camera can misplace a still ball by nearly this much
MISRECORDED = 0.02  # the share of strokes whose balls are taken to be wrongly placed

# The errors that are fitted to the pots, each with the value to which a weak prior draws it.
POTTING = {"aim_sd": 0.025, "sighting_sd": 0.0004, "cut_sd": 0.7, "lapses": 0.05}
POTTING |= {"awkward_growth": 0.5, "drift_sd": 0.0002, "power_growth": 0.1}
PRIOR = 0.7  # the standard deviation of the prior, in the logarithm of each error
# A pot is tried more often as its chance rises, along a logistic curve. Its three figures are the
# chance at which half are tried, the curve's width, and the log odds of trying the easiest. The
# strokes can hardly tell hard pots from few tries, so the first is held near the chance at which a
# pot and a safety are worth the same to the computer.
TRYING, TRYING_PRIOR = np.array([0.22, 0.07, 3.0]), np.array([0.02, 0.015, 1.5])
LEAST_CHANCE = 0.1
# The ranges in which a coach would put a professional's plain pots. The fit is held inside them.
FIRMEST = 3.0  # m/s
JUDGED = {
    "three-quarter black, high": (0.95, 0.99),
    "straight blue, on the baulk line": (0.55, 0.75),
    "eighth black, high": (0.55, 0.8),
}

# The errors that are fitted to the position that followed, in groups that move together.
CONTROL = {"touch": ("speed_sd", "spin_sd"), "rebounds": ("rebound_pace_sd", "rebound_side_sd")}
STEP = np.log(1.8)  # each group is also tried at this many times its size, and as many times less
NEXT_POT = [0.3, 0.7, 0.88, 0.95]  # the next pot's chance is classed between these


def played_at(stroke):
    """The balls on that moved. A potted colour is back on its spot, but the points name it."""
    position, on = stroke.frame.position, stroke.frame.balls_on
    if stroke.points and stroke.frame.on != "red":
        return [ball for ball in on if value_of(ball) == stroke.points]
    after = places_in_order(stroke.after)[1:]
    return [ball for ball in on if distance(position[ball], after).min() > MOVED]


def chances(player, stroke, balls):
    return LookAhead.on(stroke.frame.position, player, balls).every_pot(stroke.frame.position)


def may_be_tries(strokes):
    """The strokes that moved a ball which could have been potted, each with those that moved."""
    known = [each for each in strokes if each.after]
    wanted = [each for each in known if not snookers_for_the_striker(as_scene(each.frame).state)]
    moved = [(stroke, played_at(stroke)) for stroke in wanted]
    return [each for each in moved if chances(PRO, *each).max() > LEAST_CHANCE]


def against_judgement(player):
    """For each judged pot, a penalty that rises steeply as the player nears an end of its range."""
    found = []
    for words, (low, high) in JUDGED.items():
        pots = sl.pot_map(sl.set_up(words), pocket="top right", player=player)
        chance = pots.chance[pots.speed < FIRMEST].max()
        share = (chance - low) / (high - low)
        found.append(np.logaddexp(0, 50 * (abs(share - 0.5) - 0.43)))
    return found


def fit_potting(tries):
    """A miss and a safety are recorded alike, so the chance that a stroke was a try is fitted too.

    It has one curve for the first stroke of a visit, and another within a break.
    """
    potted = np.array([stroke.points > 0 for stroke, _ in tries])
    in_a_break = np.array([stroke.in_a_break for stroke, _ in tries], int)

    def errors(logs):
        return dict(zip(POTTING, np.exp(logs) * list(POTTING.values()), strict=True))

    @cache
    def best_chances(*logs):
        player = replace(PRO, **errors(logs))
        return np.array([chances(player, *each).max() for each in tries]), against_judgement(player)

    def residuals(figures):
        logs, curves = figures[: len(POTTING)], figures[len(POTTING) :]
        half, width, most = (TRYING + TRYING_PRIOR * curves.reshape(2, 3))[in_a_break].T
        chance, judged = best_chances(*logs)
        tried = special.expit(most) * special.expit((chance - half) / width.clip(0.02))
        pot = (1 - MISRECORDED) * tried * chance + MISRECORDED / 2
        # These are deviance residuals, so least squares maximises the likelihood.
        deviances = -2 * np.log(np.where(potted, pot, 1 - pot))
        return np.r_[np.sqrt(deviances), logs / PRIOR, curves, judged]

    slopes = partial(optimize.approx_fprime, f=residuals, epsilon=0.03)
    start = np.r_[np.log([getattr(PRO, name) / usual for name, usual in POTTING.items()]), [0] * 6]
    best = optimize.least_squares(residuals, start, slopes, ftol=2e-5, max_nfev=sized(12, tiny=1))
    # The information is the sum of the squared scores, and a stroke's score is its residual's slope
    # times that residual.
    scores = best.jac * np.r_[best.fun[: len(tries)], np.ones(len(start) + len(JUDGED))][:, None]
    doubts = np.sqrt(np.diag(np.linalg.inv(scores.T @ scores)))
    found = errors(best.x[: len(POTTING)])
    for (name, size), doubt in zip(found.items(), doubts, strict=False):
        print(f"{name}: {size:.3g}, to within {doubt:.0%}")
    halves = TRYING[0] + TRYING_PRIOR[0] * best.x[len(POTTING) :: 3]
    print(f"Half of pots are tried at {halves[0]:.0%} in opening, and {halves[1]:.0%} in a break")
    print(f"Deviance {2 * best.cost:.1f} over {len(tries)} strokes", flush=True)
    return replace(PRO, **found)


def classes_of(chances):
    return np.eye(len(NEXT_POT) + 1)[np.digitize(chances, NEXT_POT)]


def next_pots(players, stroke_and_balls):
    """How easy the next pot was after a real pot, and then after each player's attempts at it.

    Each is a row with the share in each class. With them comes the number of cushions that the
    first player's white takes. The result is None if any of the players cannot make the pot.
    """
    stroke, balls = stroke_and_balls
    scene, odds = as_scene(stroke.frame), chances(PRO, stroke, balls)
    slot, pocket = np.unravel_index(odds.argmax(), odds.shape)
    pot = Pot(scene.position, ball_order(scene.position)[slot], POCKETS[pocket], scene.state)
    wanted = next_after(scene, pot.ball, None)
    if not (wanted.balls and pot.is_possible):
        return None
    now_on = sl.Frame.start("wpbsa", position=stroke.after, on=_colour_after(stroke)).balls_on
    found = [classes_of(LookAhead.on(stroke.after, PRO, now_on).every_pot(stroke.after).max())]
    cushions = []
    for player in players:
        search = Search((player, player), HARD.budget, ONE_THREAD)
        best = search.run(options.pot_contests(search, [Potting(pot)], False), the_frame)
        finals = best[0].attempts.played.final[best[0].attempts.potted] if best else []
        if not len(finals):
            return None
        left = looking_for(wanted, scene.position, PRO).after(finals)["chance"]
        found.append(classes_of(left).mean(axis=0))
        cushions.append(len(best[0].result.bounces))
    return found, cushions[0]


def _colour_after(stroke):
    return "colour" if stroke.frame.on == "red" else None


def with_control(player, logs):
    groups = zip(CONTROL.values(), np.exp(logs), strict=True)
    return replace(player, **{n: getattr(player, n) * by for names, by in groups for n in names})


def fit_control(player, tries, pool, every):
    """The hard computer plays each real pot for position, with each size of error.

    It need not choose the professional's stroke, so only the shares over many pots are compared,
    by a multinomial likelihood. They are taken apart by the cushions that its white takes, which
    tells the errors of touch from those of rebounds.
    """
    pots = [each for each in tries if each[0].points][::every]
    grid = np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]]) * STEP
    players = [with_control(player, logs) for logs in grid]
    found = pool.map(partial(next_pots, players), pots, chunksize=16)
    shares, cushions = map(np.array, zip(*filter(None, found), strict=True))
    counts = np.stack([shares[cushions.clip(max=2) == n].sum(axis=0) for n in range(3)], axis=1)
    real, (middle, *outer) = counts[0], np.log(counts[1:] + 0.5)
    slopes = (np.array(outer[::2]) - outer[1::2]) / (2 * STEP)

    def cost(logs):
        expected = special.softmax(middle + np.tensordot(logs, slopes, 1), axis=1)
        expected = (1 - MISRECORDED) * expected + MISRECORDED * classes_of(0.0)
        return -(real * np.log(expected)).sum() + (logs @ logs) / (2 * PRIOR**2)

    best = optimize.minimize(cost, np.zeros(len(CONTROL)))
    fitted = with_control(player, best.x)
    for names, doubt in zip(CONTROL.values(), np.sqrt(np.diag(best.hess_inv)), strict=True):
        sizes = ", ".join(f"{name}: {getattr(fitted, name):.3g}" for name in names)
        print(f"{sizes}, to within {doubt:.0%}, from {len(shares)} pots")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", help="the real strokes, a line of JSON for each")
    parser.add_argument("--every", type=int, default=2, help="of the pots, for the position")
    asked = parser.parse_args()
    tries = may_be_tries(split(real_strokes(asked.path))[0])
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        fit_control(fit_potting(tries), tries, pool, asked.every)
