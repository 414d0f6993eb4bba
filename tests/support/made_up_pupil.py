"""A made-up pupil who plays a plan, and writes the scores in a log."""

import zlib
from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta

import numpy as np
import pandas as pd

import snookerlab as sl
from snookerlab.common.geometry import bearing, turned
from snookerlab.common.workers import ONE_THREAD
from snookerlab.physics.batch import play_strokes
from snookerlab.players.attempts import deliveries, strokes_from
from snookerlab.players.presets import aim_at_standard
from snookerlab.players.samples import NO_ERROR
from snookerlab.training.drills.plain_pot import plain_pot
from snookerlab.training.fitting import break_odds
from snookerlab.training.fitting.cueing_fault import usual_returns
from snookerlab.training.fitting.scale import looseness_of, player_with
from snookerlab.training.lessons.practice_plan import parts_of
from snookerlab.training.logbook.evidence import area_of

FIRST_DAY = date(2026, 1, 6)
FORM, KNACK = 0.15, 0.2  # standards; both are assumed


@dataclass(frozen=True)
class MadeUpPupil:
    """A weakness puts the pupil a standard lower at long pots, at safety or in control of the
    white. A bias is a steady error of aim, as large as one and a half times their scatter."""

    standard: float
    gain: float = 0.0  # standards a day
    weakness: str | None = None
    seed: int = 0

    def player(self, exercise, day):
        knack = np.random.default_rng([self.seed, zlib.crc32(exercise.name.encode())]).normal()
        form = np.random.default_rng([self.seed, day]).normal()
        level = self.standard + self.gain * day + FORM * form + KNACK * knack
        if self.weakness in ("long pots", "safety") and area_of(exercise) == self.weakness:
            level -= 1
        # Steps of a quarter let the routines' best strokes be found once, and used again.
        aim, control = (
            aim_at_standard(round(4 * each) / 4)
            for each in (level, level - (self.weakness == "position"))
        )
        bias = (
            1.5 * aim_at_standard(self.standard) * (-1) ** self.seed * (self.weakness == "a bias")
        )
        return replace(player_with(aim, control=control), aim_bias=bias)

    def plays(self, plan, days):
        """The log's rows for a visit on each of these days, shared evenly among the weeks."""
        rows, weeks = [], parts_of(plan)
        for day in days:
            rng = np.random.default_rng([self.seed, day, 1])
            for part in weeks[min(max(day - days[0], 0) // 7, len(weeks) - 1)]:
                score, left, right = score_at(part, self.player(part.exercise, day), rng)
                counts = isinstance(part.exercise, sl.Drill) or part.exercise.scoring == "made"
                sides = (left, right) if part.counts_sides else ("", "")
                when = FIRST_DAY + timedelta(day)
                rows.append(
                    (when, part.exercise.name, score, part.out_of if counts else "", *sides)
                )
        return rows


def score_at(part, player, rng):
    """The score, and the misses to the left and to the right."""
    exercise = part.exercise
    if isinstance(exercise, sl.Drill):
        return at_tasks(exercise.tasks, part.out_of, player, rng)
    if exercise.play == "over the spots":
        returns = usual_returns(player, exercise.table).rvs(part.out_of, rng)
        left, hit, right = np.histogram(
            returns / (2 * exercise.table.ball_radius), [-1e9, -1, 1, 1e9]
        )[0]
        return hit, left, right
    if exercise.plain_pots:
        return at_tasks([plain_pot(mark) for mark in exercise._marks], part.out_of, player, rng)
    if part.is_timed:
        return ", ".join(map(str, line_ups(part.minutes, player, rng))), 0, 0
    computer = sl.Computer("normal", player=player)
    return sl.practise(exercise, computer, attempts=1, seed=int(rng.integers(1e6))).score[1], 0, 0


def at_tasks(tasks, tries, player, rng):
    made = left = right = 0
    for number, task in enumerate(tasks):
        count = len(range(number, tries, len(tasks)))
        if not count:
            continue
        meant, errors = (
            strokes_from(task.position, **asdict(task.shot)),
            rng.normal(size=(len(NO_ERROR), count)),
        )
        struck = deliveries(task.position, player, meant, errors)
        met = task._met(play_strokes(task.position, struck, ONE_THREAD))
        made += met.sum()
        for stroke in struck[~met] if task._is_just_a_pot else ():
            went_left = misses_left(task, sl.Shot(*(stroke[name] for name in asdict(task.shot))))
            left, right = left + went_left, right + (not went_left)
    return made, left, right


def misses_left(task, shot):
    """As someone behind the ball would see it."""
    lines = []
    for result in (sl.simulate(task.position, shot), task.result):
        when = result.contact.time + 0.05 if result.contact else 0
        lines.append(bearing((0, 0), result.states(task.ball, when)[2:4]))
    return bool(turned(lines[0] - lines[1]) > 0)


def line_ups(minutes, player, rng):
    """Breaks until the time is up, at half a minute a stroke and a minute to set the balls up."""
    scatter = np.hypot(player.aim_sd, player.aim_bias / 2)
    chance = break_odds.line_up_chance(break_odds.break_scatter(scatter, looseness_of(player)))
    points, breaks = break_odds.points_of_each_pot(15), []
    while minutes > 0:
        pots = min(rng.geometric(1 - chance) - 1, len(points))
        breaks.append(round(points[:pots].sum()))
        minutes -= 1 + (pots + 1) / 2
    return breaks


def log_of(rows, drills, path):
    columns = ["Date", "Routine", "Score", "Out of", "Left", "Right"]
    pd.DataFrame(rows, columns=columns).to_csv(path, index=False)
    return sl.read_log(path, routines=list(drills))
