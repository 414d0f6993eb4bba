"""How often the fit's 90% intervals hold the truth, for simulated players."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

import snookerlab as sl
from snookerlab.shots.aiming import chosen_pot
from snookerlab.training.fitting.shot_odds import player_with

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
    z, scale = rng.normal(size=(4, tried)), 1 + player.power_growth * max(shot.speed - 1, 0)
    made, sides = 0, [0, 0]
    for aim, speed, side, top in z.T:
        stroke = sl.Shot(
            shot.aim + player.aim_bias + player.aim_sd * scale * aim,
            shot.speed * (1 + player.speed_sd * speed),
            *(player.tip_sd * scale * np.array([side, top])),
        )
        result = sl.simulate(position, stroke)
        if result.potted == {pot.ball: pot.pocket}:
            made += 1
        elif result.contact:
            vx, vy = result.states(pot.ball, result.contact.time + 0.2)[2:4]
            x, y = np.subtract(position[pot.ball], pot.ghost)
            sides[int(x * vy - y * vx < 0)] += 1
    return made, tried, *sides


def coverage(players, *, biased):
    """Their pace and tip errors are up to about 40% off those that the fit assumes."""
    rng, rows = np.random.default_rng(0), []
    for _ in range(players):
        scatter = np.exp(rng.uniform(np.log(0.04), np.log(0.35)))
        usual = player_with(scatter, biased * rng.uniform(-1, 1) * scatter)
        pace, tip = np.exp(rng.normal(0, 0.2, 2))
        player = replace(usual, speed_sd=usual.speed_sd * pace, tip_sd=usual.tip_sd * tip)
        counts = {p: played(p, player, rng.integers(10, 40), rng) for p in (BLACK, BLUE)}
        fit = sl.fit_player({p: count[: 4 if biased else 2] for p, count in counts.items()})
        pot, shot = usual_stroke(PINK)
        truth = sl.pot_chance(PINK, shot, pot.ball, pot.pocket, player=player, samples=1024).p
        prediction, bias = fit.predict(PINK), fit.aim_bias
        rows.append(
            {
                "scatter": fit.aim_sd.low <= scatter <= fit.aim_sd.high,
                "prediction": prediction.low - 0.001 <= truth <= prediction.high + 0.001,
                "bias": bias.low <= player.aim_bias <= bias.high if bias else np.nan,
                "warned": not fit.consistent,
            }
        )
    return pd.DataFrame(rows, dtype=float)


if __name__ == "__main__":
    found = {f"biased={biased}": coverage(500, biased=biased).mean() for biased in (False, True)}
    print((100 * pd.DataFrame(found)).round(1))
