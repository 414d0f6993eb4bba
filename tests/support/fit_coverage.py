"""Simulated players, their counts, and whether the fit's ranges hold the truth."""

from dataclasses import asdict, replace
from functools import cache

import numpy as np
import pandas as pd

import snookerlab as sl
from snookerlab.players.attempts import deliveries, strokes_from
from snookerlab.players.presets import aim_at_standard
from snookerlab.shots.aiming import chosen_pot
from snookerlab.training.fitting.scale import player_with

BLACK = sl.set_up("three-quarter black, high")
BLUE = sl.set_up("straight blue, on the baulk line")
PINK = sl.set_up("half-ball pink, high")


@cache
def usual_stroke(position):
    pot = chosen_pot(position, None, None)
    speed = float(pot.comfortable_pace(position["white"]))
    return pot, sl.aim(position, pot.ball, pot.pocket, speed=speed)


def played(position, player, tried, rng):
    """Made, tried, and the misses to left and right, as seen from where the ball sets off."""
    pot, shot = usual_stroke(position)
    meant = strokes_from(position, **asdict(shot))
    made, sides = 0, [0, 0]
    for stroke in deliveries(position, player, meant, rng.normal(size=(4, tried))):
        result = sl.simulate(position, sl.Shot(*(stroke[name] for name in asdict(shot))))
        if result.potted == {pot.ball: pot.pocket}:
            made += 1
        elif result.contact:
            vx, vy = result.states(pot.ball, result.contact.time + 0.2)[2:4]
            x, y = np.subtract(position[pot.ball], pot.ghost)
            sides[int(x * vy - y * vx < 0)] += 1
    return made, tried, *sides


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
