"""Fits a stroke, and the cloth that it was played on, to the paths that were seen.

It is robust least squares through the engine. The first contact is fitted before the rest of the
paths, from several starts, since the whole has many local minima.
"""

import math
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from scipy import optimize

from snookerlab.common.geometry import Floats, Point, bearing, distance, turned
from snookerlab.common.workers import stop_if_abandoned
from snookerlab.model.names import POCKETS
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.physics import packing
from snookerlab.physics.kernel import records
from snookerlab.physics.sighting import squirt
from snookerlab.shots.pocket_entry import without_squirt
from snookerlab.video.seen_strokes import Seen

# The unknowns. LINE is the white's direction in degrees, PACE the log of its speed, and LATE the
# error in the time of the stroke. The last three are changes to the table: the log of its rolling
# drag, and its cushions' restitution and friction.
LINE, PACE, LATE, TOP, SIDE, ROLLING, BOUNCE, GRIP = range(8)
CLOTH, _STROKE = [ROLLING, BOUNCE, GRIP], [LINE, PACE, LATE, TOP, SIDE]
# How far each may be from its first guess, as a standard deviation (assumed).
PRIOR = np.array([10, 1, 0.04, 0.6, 0.4, 0.35, 0.05, 0.05])
_STEPS = np.array([0.05, 0.02, 0.01, 0.1, 0.1, 0.05, 0.02, 0.02])  # each moves a path noticeably
_SCATTER = 0.015  # m; a sighting further than this from its path counts for less
_LEAST_SCATTER = 0.004
# The errors along a path go together, so its sightings count as no more than this many.
_INDEPENDENT = 5
_MOST_SIGHTINGS = 80
_LOG_ROWS = 600
_MOTION = [list(records.LOG_ROW.names or ()).index(n) for n in ("x", "y", "vx", "vy", "ax", "ay")]
# Each fresh start has one of these amounts of side, and is moved at random by about `_JUMPS`.
_FIRST_STARTS, _MOST_STARTS, _SIDES = 4, 9, (0, -0.45, 0.45)
_JUMPS = np.array([0.05, 0.02, 0, 0.25, 0, 0, 0, 0])
_CLOSE_ENOUGH = 4.0  # a cost, which is that of sightings about 13 mm from their paths


class Fitted(NamedTuple):
    unknowns: Floats
    covariance: Floats  # 0 for any that were held fixed
    misfit: float  # the RMS distance of the sightings from the paths, in metres


class _Paths:
    """The sightings of the white and of the first ball struck, beside the engine's paths."""

    def __init__(self, seen: Seen, position: Position) -> None:
        self.seen, self.position = seen, position
        self.layout = packing.pack_position(Position(position, without_squirt(position.table)))
        self.table = self.layout.table.copy()
        self.layout = self.layout._replace(table=self.table)
        self.usual = self.table[0].copy()
        self.log = np.zeros(_LOG_ROWS, records.LOG_ROW)
        self.stroke = packing.pack_strokes(x=[position["white"][0]], y=position["white"][1])
        order, table = packing.ball_order(position), position.table
        self.balls = [
            (order.index(ball), position[ball], _thinned(_up_to_the_jaws(seen.paths[ball], table)))
            for ball in ("white", seen.first_hit)
            if ball in seen.paths
        ]
        self.times = np.concatenate([rows[:, 0] for *_, rows in self.balls])

    def misses(self, unknowns: Floats) -> Floats:
        """For each sighting, the x and y by which the engine's ball is out."""
        table, usual, stroke = self.table, self.usual, self.stroke
        table["rolling"] = usual["rolling"] * math.exp(_within(unknowns[ROLLING], -1.5, 1.5))
        table["cushion_restitution"] = _within(
            usual["cushion_restitution"] + unknowns[BOUNCE], 0.3, 1
        )
        table["cushion_friction"] = _within(usual["cushion_friction"] + unknowns[GRIP], 0, 0.5)
        stroke["aim"], stroke["speed"], stroke["side"], stroke["top"] = _cueing(unknowns)
        log = self.log[: packing.play_logged(self.layout, stroke, True, self.log)[1]]
        found = []
        for slot, place, rows in self.balls:
            times = rows[:, 0] - self.seen.start - unknowns[LATE]
            found.append(_places(log[log["ball"] == slot], place, times) - rows[:, 1:])
        return np.concatenate(found)

    def fit(
        self, start: Floats, free: list[int], until: float, steps: int, scatter: float = _SCATTER
    ) -> tuple[float, Floats, Floats]:
        """The cost, the unknowns and the Jacobian, from the sightings up to the time `until`."""
        stop_if_abandoned()
        used = self.times <= until
        centre = np.r_[start[:LATE], np.zeros(6)]
        weight = np.sqrt(min(_INDEPENDENT * len(self.balls) / max(used.sum(), 1), 1))

        def unknowns_at(moves: Floats) -> Floats:
            unknowns = start.copy()
            unknowns[free] += moves * _STEPS[free]
            return unknowns

        def residuals(moves: Floats) -> Floats:
            unknowns = unknowns_at(moves)
            misses = self.misses(unknowns)[used] / scatter
            # This is the soft L1 loss, applied to each sighting's distance and not to the prior.
            softened = misses * np.sqrt(2 / (1 + np.sqrt(1 + (misses**2).sum(axis=1))))[:, None]
            return np.concatenate([weight * softened.ravel(), ((unknowns - centre) / PRIOR)[free]])

        def jacobian(moves: Floats) -> Floats:
            here = residuals(moves)
            return (
                np.transpose([residuals(moves + each) - here for each in 0.02 * np.eye(len(free))])
                / 0.02
            )

        found = optimize.least_squares(
            residuals,
            np.zeros(len(free)),
            jacobian,
            method="lm",
            ftol=3e-3,
            max_nfev=steps,
            x_scale=1.0,
        )
        return found.cost, unknowns_at(found.x), found.jac / _STEPS[free]

    def finished(self, start: Floats, free: list[int]) -> Fitted:
        """The last step, in which the closer the paths fit, the less the prior counts."""
        scatter = float(np.clip(self.misfit(start), _LEAST_SCATTER, _SCATTER))
        _, unknowns, jacobian = self.fit(start, free, np.inf, 30, scatter)
        misfit, seen, covariance = self.misfit(unknowns), jacobian[: -len(free)], np.zeros((8, 8))
        information = seen.T @ seen * (scatter / max(misfit, _LEAST_SCATTER)) ** 2
        covariance[np.ix_(free, free)] = np.linalg.inv(information + np.diag(PRIOR[free] ** -2))
        return Fitted(unknowns, covariance, misfit)

    def misfit(self, unknowns: Floats) -> float:
        return float(np.sqrt((self.misses(unknowns) ** 2).sum(axis=1).mean()))


def _up_to_the_jaws(rows: Floats, table: Table) -> Floats:
    """The sightings until the ball enters a pocket's mouth. A rattle depends on the jaws' cut."""
    mouths = np.array([pocket.on_axis(pocket.jaws.fall) for pocket in table.pockets])
    inside = distance(rows[:, None, 1:], mouths).min(axis=1) < 3.5 * table.ball_radius
    entries = np.flatnonzero(inside[1:] & ~inside[:-1])
    return rows[: entries[0] + 1] if len(entries) else rows


def _thinned(rows: Floats) -> Floats:
    """At most so many sightings, with more of them early on, when the ball is fast."""
    return rows[
        np.unique(((len(rows) - 1) * np.linspace(0, 1, _MOST_SIGHTINGS) ** 1.5).round().astype(int))
    ]


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def _cueing(unknowns: Floats) -> tuple[float, float, float, float]:
    """The line, speed, side and top, kept to what a cue can do."""
    reach = max(np.hypot(unknowns[SIDE], unknowns[TOP]), 1 - 1e-9) + 1e-9
    speed = math.exp(_within(unknowns[PACE], math.log(0.05), math.log(12)))
    return unknowns[LINE], speed, unknowns[SIDE] / reach, unknowns[TOP] / reach


def _places(legs: packing.Records, place: Point, times: Floats) -> Floats:
    if not len(legs):
        return np.tile(place, (len(times), 1))
    starts = legs["t"]
    index = np.maximum(np.searchsorted(starts, times, "right") - 1, 0)
    since = (np.maximum(times - starts[index], 0) * (legs["event"] != records.POCKET)[index])[
        :, None
    ]
    motion = legs.view(float).reshape(len(legs), -1)[:, _MOTION][index]
    at, velocity, acceleration = motion[:, :2], motion[:, 2:4], motion[:, 4:]
    places = at + (velocity + 0.5 * acceleration * since) * since
    places[times < starts[0]] = place
    return places


def setting_off(place: Floats, rows: Floats, run: float = 0.35) -> float:
    """The direction in which a ball left its place, from its sightings within `run` metres."""
    away = distance(rows[:, 1:], place)
    count = max(
        int(np.argmax(np.r_[away > run, True] | np.r_[False, np.diff(away) < -0.01, True])), 1
    )
    return float(bearing(place, rows[:count, 1:][count // 2 :].mean(axis=0)))


def _first_guesses(seen: Seen, position: Position) -> tuple[list[float], float]:
    """Lines to try, and the white's speed."""
    white, rows = np.array(position["white"]), seen.paths["white"]
    free = rows[: max(np.searchsorted(rows[:, 0], seen.contact), 1)]
    lines = [setting_off(white, free)]
    early = free[min(len(free) - 1, 4)]
    speed = distance(early[1:], white) / max(early[0] - seen.start, 0.02)
    if seen.first_hit in seen.paths:
        assert seen.first_hit
        ball = np.array(position[seen.first_hit])
        sent = np.radians(setting_off(ball, seen.paths[seen.first_hit]))
        ghost = ball - 2 * position.table.ball_radius * np.array([np.cos(sent), np.sin(sent)])
        direct = float(bearing(white, ghost))
        if len(free) < 3:
            speed = max(speed, distance(white, ghost) / max(seen.contact - seen.start, 0.04))
        lines = [direct] if abs(turned(direct - lines[0])) < 5 else [direct, *lines]
    return lines, float(np.clip(1.1 * speed, 0.1, 9))


def fit_with_its_cloth(seen: Seen, position: Position) -> Fitted:
    """The stroke, with the table's constants free to suit it."""
    paths = _Paths(seen, position)
    return paths.finished(_best_of(paths, [], [ROLLING], _FIRST_STARTS), list(range(8)))


def fit_on(seen: Seen, position: Position, first: Fitted) -> Fitted:
    """The stroke again, with the constants held to those of the position's table."""
    paths, start = _Paths(seen, position), np.r_[first.unknowns[:ROLLING], 0, 0, 0]
    again = paths.fit(start, _STROKE, np.inf, 20)[:2]
    return paths.finished(_best_of(paths, [again], [], _MOST_STARTS), _STROKE)


def without_side(seen: Seen, position: Position, fitted: Fitted) -> Fitted:
    """The same stroke with no side, if that fits about as well."""
    start = fitted.unknowns.copy()
    start[SIDE] = 0
    plain = _Paths(seen, position).finished(start, [LINE, PACE, LATE, TOP])
    return plain if plain.misfit < 1.2 * fitted.misfit + 0.002 else fitted


def _best_of(
    paths: _Paths, found: list[tuple[float, Floats]], cloth: list[int], starts: int
) -> Floats:
    """The best of the fits `found` and of fresh ones, which go on until one is close enough."""
    rng, seen = np.random.default_rng(0), paths.seen
    soon, early = min(seen.contact, seen.start + 3) + 0.6, list[Floats]()
    for attempt in range(starts):
        if found and min(cost for cost, _ in found) < _CLOSE_ENOUGH and attempt % 3 == 0:
            break
        early = early or _fit_the_contact(paths, soon)
        start = early[attempt // 3 % 2] + _JUMPS * rng.normal(size=8) * (attempt > 5)
        start[SIDE] = _SIDES[attempt % 3]
        start = paths.fit(start, _STROKE, soon + 0.7, 12)[1]
        start = paths.fit(start, _STROKE + cloth * (attempt % 2), soon + 2.5, 12)[1]
        found.append(paths.fit(start, _STROKE + cloth, np.inf, 12)[:2])
    return min(found, key=itemgetter(0))[1]


def _fit_the_contact(paths: _Paths, until: float) -> list[Floats]:
    """Fits of the first part of the stroke with no side, best first."""
    lines, speed = _first_guesses(paths.seen, paths.position)
    starts = [
        np.array([line, np.log(speed), 0, top, 0, 0, 0, 0])
        for line in lines
        for top in (-0.6, 0, 0.6)
    ]
    fits = [paths.fit(start, [LINE, PACE, LATE, TOP], until, 10) for start in starts]
    return [unknowns for _, unknowns, _ in sorted(fits, key=itemgetter(0))]


def shot_of(fitted: Fitted, table: Table) -> Shot:
    line, speed, side, top = map(float, _cueing(fitted.unknowns))
    off = squirt(table, packing.pack_strokes(side=side, top=top)).item()
    return Shot((line - off) % 360, speed, side=side, top=top)


def made_to_agree(shot: Shot, position: Position, ball: str, pocket: str | None) -> Shot:
    """The shot with the least change of aim that pots or misses as the real one did.

    A pot depends on a smaller angle than a film can show. If no aim nearby does, it is unchanged.
    """
    across = np.degrees(0.01 / max(math.dist(position["white"], position[ball]), 0.1))
    turns = across * np.linspace(-1, 1, 201)
    x, y = position["white"]
    strokes = packing.pack_strokes(
        aim=shot.aim + turns, speed=shot.speed, side=shot.side, top=shot.top, x=x, y=y
    )
    played = packing.play(packing.pack_position(position), strokes)
    pockets = played.pocket[:, packing.ball_order(position).index(ball)]
    agree = turns[pockets == (POCKETS.index(pocket) if pocket else -1)]
    return replace(shot, aim=(shot.aim + agree[abs(agree).argmin()]) % 360) if len(agree) else shot
