"""Awkward shots on every table, each audited from its log. The argument is how many: 5,000,000.

With --recut after it, each of the six pockets has a shape and an undercut of its own.
"""

import math
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numba
import numpy as np
from made_up_jaws import every_pocket_recut
from tiny import sized

import snookerlab as sl
from snookerlab.common.geometry import bearing, heading
from snookerlab.model.names import BALLS
from snookerlab.model.table import preset_names
from snookerlab.physics import packing
from snookerlab.physics.kernel import records
from snookerlab.physics.kernel.boundary import cushion_distance
from snookerlab.physics.kernel.cloth import side_left
from snookerlab.physics.kernel.engine import play_all

FAULTS = ("event limit", "NaN", "escape", "overlap", "in a cushion", "energy gain")
OVERLAP, GAIN = 1e-5, 1e-6 / 0.1406  # m, and J for each kg of ball
STRIDE = 0.002  # m; a pass that is missed between two looks overlaps by under 0.01 mm
A_LAYOUT = 250  # strokes
POCKET, SLIDING = records.POCKET, records.SLIDING


def layout(rng, table, kind):
    """Balls are put down one by one, and any with no room is left out."""
    size, radius = np.array([table.width, table.length]), table.ball_radius
    reach = 2 * radius + rng.choice([0, 0, 1e-9, 1e-6, 2e-5, 1e-4, 3e-4, -1.5e-6])
    anywhere = rng.uniform(radius, size - radius, (22, 2))
    on_a_cushion, axis = anywhere[0].copy(), rng.integers(2)
    on_a_cushion[axis] = rng.choice([radius, size[axis] - radius])
    count = np.arange(rng.integers(2, 8))[:, None]
    if kind == "pack":
        rows = range(rng.integers(2, 6))
        apex = table.spots["pink"] if rng.random() < 0.7 else anywhere[0]
        places = [
            np.add(apex, reach * np.array([n - r / 2, r * 0.75**0.5]))
            for r in rows
            for n in range(r + 1)
        ]
    elif kind == "row":
        places = anywhere[0] + reach * count * heading(rng.choice([0, 90, rng.uniform(0, 360)]))
    elif kind == "frozen":
        places = on_a_cushion + reach * count[:4] * heading(
            rng.choice([0, 90, 180, 270, rng.uniform(0, 360)])
        )
    elif kind == "jaws":
        places = table.pockets[rng.integers(6)].origin + rng.normal(0, 0.06, (40, 2))
        places = places[table.holds(places)][: len(count)]
    else:
        places = anywhere[: rng.integers(2, 22)]
    kept = []
    for place in [*places, anywhere[20]]:
        if table.holds(place) and all(
            math.dist(place, other) >= 2 * radius - 1.9e-6 for other in kept
        ):
            kept.append(place)
    near = kept[0] + rng.choice([reach, rng.uniform(reach, 0.4)]) * heading(rng.uniform(0, 360))
    position = sl.Position(dict(zip(BALLS[1:], kept, strict=False)), table)
    whites = np.vstack(
        [[near] * (rng.random() < 0.6) or anywhere[21], rng.uniform(radius, size - radius, (50, 2))]
    )
    return position.with_balls(white=whites[position.has_room(whites)][0])


def strokes_for(rng, position, count):
    white, *balls = np.array(list(position.values()))
    target = np.array(balls)[rng.integers(len(balls), size=count)]
    aside = rng.normal(0, 0.03, (count, 2)) * (rng.random((count, 1)) < 0.9)
    aim = np.where(
        rng.random(count) < 0.8, bearing(white, target + aside), rng.uniform(0, 360, count)
    )
    angle = np.where(
        rng.random(count) < 0.3, 90 * rng.integers(4, size=count), rng.uniform(0, 360, count)
    )
    side, top = (rng.choice([0, 0.5, 1, 1], count)[:, None] * heading(angle).round(15)).T
    return {
        "aim": aim,
        "speed": np.exp(rng.uniform(np.log(0.1), np.log(15), count)),
        "side": side,
        "top": top,
        "elevation": rng.uniform(0, 89, count) * (rng.random(count) < 0.2),
    }


@numba.njit(nogil=True)
def at(leg, t):
    dt = t - leg.t
    return leg.x + (leg.vx + 0.5 * leg.ax * dt) * dt, leg.y + (leg.vy + 0.5 * leg.ay * dt) * dt


@numba.njit(nogil=True)
def speed(leg, t):
    return math.sqrt((leg.vx + leg.ax * (t - leg.t)) ** 2 + (leg.vy + leg.ay * (t - leg.t)) ** 2)


@numba.njit(nogil=True)
def energy(leg, table, t):
    dt = t - leg.t
    gripping = dt * (leg.phase != SLIDING)
    side = side_left(leg.wz, speed(leg, leg.t), gripping, table.rolling, table.spin_decay)
    spin = (leg.wx + leg.dwx * dt) ** 2 + (leg.wy + leg.dwy * dt) ** 2 + side**2
    return 0.0 if leg.event == POCKET else speed(leg, t) ** 2 / 2 + spin / 5


@numba.njit(nogil=True)
def fault_on_a_leg(legs, ball, table, end):
    """Follow one ball to `end`, beside each other's present leg, in steps too short to miss."""
    leg, radius = legs[ball], table.radius
    t, fastest = leg.t, max(speed(leg, leg.t), speed(leg, end), 1e-9)
    while True:
        x, y = at(leg, t)
        if math.isnan(x + y):
            return 1
        gap = min(x, y, table.width - x, table.length - y) - radius
        if gap < -0.2:
            return 2
        for cushion in range(6 if gap < -OVERLAP else 0):
            rubber = table.cushions[cushion]
            near = rubber.left < x < rubber.right and rubber.low < y < rubber.high
            if near and cushion_distance(rubber, x, y)[0] < radius - OVERLAP:
                return 4
        if t == end:
            break
        t = min(t + max(gap, STRIDE) / fastest, end)
    for index in range(len(legs)):
        other = legs[index]
        if index == ball or other.event == POCKET:
            continue
        t = max(leg.t, other.t)
        closing = fastest + max(speed(other, t), speed(other, end))
        while True:
            (x, y), (other_x, other_y) = at(leg, t), at(other, t)
            gap = math.sqrt((x - other_x) ** 2 + (y - other_y) ** 2) - 2 * radius
            if gap < -OVERLAP:
                return 3
            if t == end:
                break
            t = min(t + max(gap, STRIDE) / closing, end)
    return -1


@numba.njit(nogil=True)
def fault_in(log, legs, table):
    total, lowest = np.zeros(len(legs)), np.inf
    for n in range(len(log)):
        row = log[n]
        fault = fault_on_a_leg(legs, row.ball, table, row.t)
        if fault >= 0:
            return fault
        legs[row.ball] = row
        if n + 1 == len(log) or log[n + 1].t > row.t:
            for ball in range(len(legs)):
                total[ball] = energy(legs[ball], table, row.t)
            if total.sum() > lowest + GAIN:
                return 5
            lowest = min(lowest, total.sum())
    return -1


@numba.njit(nogil=True)
def audited(layout, strokes, limit, memory, final, pocket, summary, log, legs):
    table, faults = layout[0], np.empty(len(strokes), np.int64)
    for n in range(len(strokes)):
        one = slice(n, n + 1)
        play_all(
            (*layout, strokes[one], limit, *memory, final[one], pocket[one], summary[one], log)
        )
        rows = memory[0][0].rows
        faults[n] = (
            fault_in(log[:rows], legs.copy(), table[0]) if summary[n].ok and rows <= len(log) else 0
        )
    return faults


def soak(seed, recut=False):
    """The position, strokes, faults and event counts of one layout."""
    rng, kinds = np.random.default_rng(seed), ("pack", "row", "frozen", "jaws", "scattered")
    table = sl.Table.preset(rng.choice(preset_names())).with_physics(nap=rng.choice([0, 0, 1, 5]))
    table = every_pocket_recut(rng, table) if recut else table
    position = layout(rng, table, kinds[seed % 5])
    strokes, (x, y) = strokes_for(rng, position, A_LAYOUT), position["white"]
    played, legs = (
        packing.unplayed(A_LAYOUT, len(position)),
        np.zeros(len(position), records.LOG_ROW),
    )
    played.summary["ok"], (legs["x"], legs["y"]) = True, np.transpose(list(position.values()))
    packed, fired = packing.pack_position(position), packing.pack_strokes(**strokes, x=x, y=y)
    faults = audited(
        tuple(packed),
        fired,
        packing.EVENT_LIMIT,
        packing.working_memory(1, len(position)),
        *played,
        np.empty(4 * packing.EVENT_LIMIT, records.LOG_ROW),
        legs,
    )
    # The audit needs a log, and so plays one at a time. Side by side they must come out the same.
    np.testing.assert_array_equal(packing.play(packed, fired).final, played.final)
    stranded = ~(position.table.holds(played.final) | (played.pocket >= 0)).all(axis=1)
    return position, strokes, np.where(stranded & (faults < 0), 2, faults), played.summary["events"]


if __name__ == "__main__":
    shots = int(sys.argv[1]) if sys.argv[1:] else sized(5_000_000, tiny=5 * A_LAYOUT)
    found, most = Counter(), 0
    with ThreadPoolExecutor(2) as pool:
        for seed, (position, strokes, faults, events) in enumerate(
            pool.map(partial(soak, recut="--recut" in sys.argv), range(shots // A_LAYOUT))
        ):
            most = max(most, events[faults != 0].max(initial=0))
            for n in np.flatnonzero(faults >= 0):
                found[FAULTS[faults[n]]] += 1
                if found[FAULTS[faults[n]]] <= 12:
                    shot = sl.Shot(**{name: values[n] for name, values in strokes.items()})
                    print(
                        FAULTS[faults[n]],
                        seed,
                        n,
                        position.table.name,
                        len(position),
                        shot,
                        flush=True,
                    )
    print(f"{shots:,} shots; the longest that finished had {most:,} events")
    print({fault: found[fault] for fault in FAULTS})
