"""Pockets cut at random, and what a fitter would measure of them."""

from contextlib import suppress

import numpy as np

import snookerlab as sl
from snookerlab.shots.pocket_entry import RATTLES_IN, outcomes

SIZES = ["width", "radius", "fall", "undercut"]
# What is measured in each trial.
WAYS = {
    "one width": ["at the throat"],
    "three widths": ["at the fall", "at the throat", "where the curves start"],
    "everything": ["at the fall", "at the throat", "radius", "fall", "undercut"],
    "rolled balls": ["rolled"],
    "a width and rolled balls": ["at the fall", "rolled"],
}


def recut_at_random(rng, table, pocket):
    """Up to 15% wider or narrower, 40% in radius and 10 mm in fall. A third have no undercut."""
    usual = table.pockets[sl.POCKETS.index(pocket)].jaws
    while True:
        with suppress(sl.SnookerError):
            return table.with_pocket(
                pocket,
                width=usual.width * rng.uniform(0.85, 1.15),
                radius=usual.radius * rng.uniform(0.6, 1.4),
                fall=usual.fall + rng.uniform(-0.01, 0.01),
                undercut=max(rng.uniform(-12, 24), 0),
            )


def every_pocket_recut(rng, table):
    for pocket in sl.POCKETS:
        table = recut_at_random(rng, table, pocket)
    return table


def taped_widths(table, name):
    """A pocket's three widths, found on the drawn outline and not from its formulas."""
    pocket = table.pockets[sl.POCKETS.index(name)]
    cushion = next(each for each in table.cushions if each.ends[1] == pocket)
    face = cushion.face(400)[400:]
    aside = abs((face - pocket.origin) @ (pocket.axis[1], -pocket.axis[0]))
    outside = np.hypot(*(face - pocket.fall_centre).T) - pocket.jaws.fall_radius
    crossing = abs(outside[: max(aside.argmin(), np.argmax(outside < 0)) + 2]).argmin()
    return {
        "where the curves start": 2 * aside[0],
        "at the fall": 2 * aside[crossing],
        "at the throat": 2 * aside.min(),
    }


def rolled_balls(rng, table, pocket):
    """Forty balls, sent near the edges of the pocket, and each a little off its line."""
    angles, speeds = rng.choice([-30, -15, 0, 15, 30], 40), rng.choice([0.5, 3.0], 40)
    offsets = rng.choice([-1, 1], 40) * rng.uniform(0.005, 0.035, 40)
    dropped = outcomes(table, pocket, angles, offsets + rng.normal(0, 0.0015, 40), speeds, 0)
    return list(zip(angles, offsets, speeds, dropped >= RATTLES_IN, strict=True))


def trial(way, seed):
    """The true sizes of a random pocket, beside what `fit_pocket` makes of its measurements."""
    rng, pocket = np.random.default_rng(seed), sl.POCKETS[seed % 6]
    table = recut_at_random(rng, sl.Table.preset(), pocket)
    jaws, error = table.pockets[sl.POCKETS.index(pocket)].jaws, 0.0254 / 64
    widths = {
        place: width + rng.normal(0, error * (6 if "start" in place else 1))
        for place, width in taped_widths(table, pocket).items()
        if place in WAYS[way]
    }
    others = {
        "radius": jaws.radius + rng.normal(0, 6 * error),
        "fall": jaws.fall + rng.normal(0, 2 * error),
        "undercut": max(jaws.undercut + rng.normal(), 0),
        "rolled": rolled_balls(rng, table, pocket),
    }
    measured = {name: value for name, value in others.items() if name in WAYS[way]}
    found = sl.fit_pocket("match", pocket, width=widths, seed=seed, **measured).to_dataframe()
    truth = np.array([getattr(jaws, size) for size in SIZES])
    return found.assign(truth=truth, held=(found.low <= truth) & (truth <= found.high))
