"""Simulated players, their counts, and whether the fit's ranges hold the truth."""

from dataclasses import asdict, replace
from functools import cache

import numpy as np
import pandas as pd

import snookerlab as sl
from snookerlab.players.attempts import deliveries, play_attempts, strokes_from
from snookerlab.players.presets import CONTROL, aim_at_standard
from snookerlab.players.samples import ROWS
from snookerlab.shots.aiming import chosen_pot
from snookerlab.training.drills.plain_pot import plain_pot
from snookerlab.training.fitting.scale import looseness_of, player_with, standard_at

BLACK = sl.set_up("three-quarter black, high")
BLUE = sl.set_up("straight blue, on the baulk line")
PINK = sl.set_up("half-ball pink, high")


@cache
def usual_stroke(position):
    return chosen_pot(position, None, None), plain_pot(position).shot


def played(position, player, tried, rng):
    """Made, tried, and the misses to left and right, as seen from where the ball sets off."""
    pot, shot = usual_stroke(position)
    meant = strokes_from(position, **asdict(shot))
    made, sides = 0, [0, 0]
    for stroke in deliveries(position, player, meant, rng.normal(size=(5, tried))):
        result = sl.simulate(position, sl.Shot(*(stroke[name] for name in asdict(shot))))
        if result.potted == {pot.ball: pot.pocket}:
            made += 1
        elif result.contact:
            vx, vy = result.states(pot.ball, result.contact.time + 0.2)[2:4]
            x, y = np.subtract(position[pot.ball], pot.ghost)
            sides[int(x * vy - y * vx < 0)] += 1
    return made, tried, *sides


def uneven_player(potting, position):
    control = sl.Player.of_standard(position)
    return replace(sl.Player.of_standard(potting), **{e: getattr(control, e) for e in CONTROL})


def onto_a_sheet(words, **stroke):
    """The task of making a pot and stopping on a sheet of paper, laid where the stroke ends."""
    position = sl.set_up(words)
    pot = chosen_pot(position, None, None)
    shot = sl.aim(position, pot.ball, pot.pocket, **stroke)
    zone = sl.Zone.sheet_at(np.array(sl.simulate(position, shot).final["white"]))
    return sl.Task(position, shot, pot.ball, pot.pocket, 0, zone)


@cache
def lesson():
    """Two single pots, two pots with a zone, and one more of those that is kept to be predicted."""
    pots = [
        sl.Task(position, shot, pot.ball, pot.pocket, 0)
        for position in (BLACK, BLUE)
        for pot, shot in [usual_stroke(position)]
    ]
    return (
        *pots,
        onto_a_sheet("three-quarter black, high", speed=1.8, top=0.5),
        onto_a_sheet("three-quarter black, low", speed=2.0, top=-0.4),
        onto_a_sheet("half-ball black, high", speed=1.5),
    )


def lesson_counts(player, tried, rng):
    """The player's counts, with `tried` strokes really played at each shot of the lesson."""
    counts = {}
    for task in lesson()[:-1]:
        errors = rng.normal(size=(len(ROWS), tried))
        strokes = play_attempts(task.position, player, errors, **asdict(task.shot))
        counts[task] = int(task._met(strokes).sum()), tried
    return counts


def position_coverage(players, *, apart=0.0, standards=None, tried=40):
    """Each of their errors of control is up to 20% off what the fit assumes.

    `apart` is the scatter, among them, of the standard of position less that of potting. Or
    `standards` gives the potting and position of them all.
    """
    rng, rows, unseen = np.random.default_rng(0), [], lesson()[-1]
    for _ in range(players):
        potting = rng.uniform(0, 4)
        position = float(np.clip(rng.normal(potting, apart), -0.9, 4.9))
        potting, position = standards or (potting, position)
        usual = uneven_player(potting, position)
        player = replace(usual, **{e: getattr(usual, e) * rng.uniform(0.8, 1.2) for e in CONTROL})
        position = standard_at(player.aim_sd * np.exp(looseness_of(player)))
        fit = sl.fit_player(lesson_counts(player, tried, rng))
        prediction = fit.predict(unseen)
        rows.append(
            {
                "potting": fit.standard.low <= potting <= fit.standard.high,
                "position": fit.position.low <= position <= fit.position.high,
                "zone": prediction.low <= unseen.chance_for(player) <= prediction.high,
                "position weaker": "position is weaker" in fit.words,
                "potting weaker": "potting is weaker" in fit.words,
            }
        )
    return pd.DataFrame(rows, dtype=float)


def coverage(players, *, biased=False, tilt=0.0):
    """Their pace and tip errors are up to about 40% off those that the fit assumes.

    `tilt` is the scatter, among them, of the logarithm of sighting error over delivery error.
    """
    rng, rows = np.random.default_rng(0), []
    for _ in range(players):
        standard = rng.uniform(0, 4)
        scatter = aim_at_standard(standard)
        bias = biased * rng.uniform(-1.5, 1.5) * scatter
        usual = player_with(scatter, bias, tilt=rng.normal(0, tilt))
        pace, tip = np.exp(rng.normal(0, 0.2, 2))
        player = replace(usual, speed_sd=usual.speed_sd * pace, tip_sd=usual.tip_sd * tip)
        counts = {p: played(p, player, rng.integers(10, 40), rng) for p in (BLACK, BLUE)}
        fit = sl.fit_player({p: count[: 4 if biased else 2] for p, count in counts.items()})
        pot, shot = usual_stroke(PINK)
        truth = sl.pot_chance(PINK, shot, pot.ball, pot.pocket, player=player, samples=1024).p
        prediction, bias = fit.predict(PINK), fit.aim_bias
        rows.append(
            {
                "standard": fit.standard.low <= standard <= fit.standard.high,
                "scatter": fit.aim_sd.low <= player.aim_sd <= fit.aim_sd.high,
                "prediction": prediction.low - 0.001 <= truth <= prediction.high + 0.001,
                "bias": bias.low <= player.aim_bias <= bias.high if bias else np.nan,
                "departed": "look at the" in fit.words,
                "warned": not fit.consistent,
            }
        )
    return pd.DataFrame(rows, dtype=float)
