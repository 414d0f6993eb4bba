"""Has the computer play a practice routine or a drill, and gives its scores."""

from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.landmarks import easy_places
from snookerlab.model.names import COLOURS, REDS
from snookerlab.model.position import Position
from snookerlab.play.computer import Computer, Strategy, as_computer, practice_move
from snookerlab.play.self_play import MOST_RUNS, run_all
from snookerlab.players.attempts import play_attempts
from snookerlab.players.samples import NO_ERROR
from snookerlab.rules.frame import Frame, position_of
from snookerlab.search.in_hand import places_to_pot
from snookerlab.search.look_ahead import LookAhead
from snookerlab.shots.move import after_move, delivered
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.in_a_row import one_try
from snookerlab.training.drills.plain_pot import plain_pot
from snookerlab.training.fitting.cueing_fault import usual_returns
from snookerlab.training.routine_strokes import score_once
from snookerlab.training.routines import Routine

_LONGEST_RUN = 100


def practise(
    routine: Routine | Drill | str,
    player: Computer | Strategy | str = "hard",
    *,
    attempts: int = 10,
    seed: int = 1,
    executor: AnyExecutor | None = None,
) -> pd.DataFrame:
    """The computer's scores at a drill or a routine, played by its own rules.

    A routine of your own is played as plain pots, a break, a run or a clearance, unless its `play`
    names another rule.

    Parameters
    ----------
    routine : Routine, Drill or str
        What to play, or the name of one of the library's routines.
    player : Computer, callable or str, optional
        A Computer, a strategy of your own, or a level: "easy", "normal" or "hard".
    attempts : int, optional
        How many times to play it through, 1 to 100,000.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    DataFrame
        A row for each attempt, from 1: its seed, score and out_of, which is None where there is no
        total.

    Raises
    ------
    SnookerError
        If the routine is unknown, or is scored by rules that are only in its words.

    Examples
    --------
    >>> scores = sl.practise("long blues", "normal", attempts=2)
    >>> len(scores), list(scores)
    (2, ['seed', 'score', 'out_of'])
    """
    exercise = Routine.preset(routine) if isinstance(routine, str) else routine
    if not isinstance(exercise, Routine | Drill):
        raise SnookerError(
            f"Expected a routine, a drill or a routine's name, not {quoted(routine)}."
        )
    seed, count = whole_number(seed, "seed", 0), whole_number(attempts, "attempts", 1, MOST_RUNS)
    jobs = [(exercise, as_computer(player), seed + n) for n in range(count)]
    return run_all(_way_to_score(exercise), jobs, "attempt", executor)


def _way_to_score(exercise: Routine | Drill) -> Any:
    if isinstance(exercise, Drill) or exercise.play == "ladder":
        return _single_shots
    if exercise.play not in ("", "reds in order"):
        return _over_the_spots if exercise.play == "over the spots" else _set_strokes
    if exercise.plain_pots and exercise.scoring == "made":
        return _single_shots
    balls = [ball for ball in exercise.position if ball != "white"]
    clears = exercise.scoring == "made" and len(balls) > 1 and len(exercise.positions) == 1
    if exercise.scoring == "break" or clears:
        return _breaks
    if exercise.scoring == "run" and len(balls) == 1 and balls[0] in COLOURS:
        return _run
    raise SnookerError(
        f"{exercise.name} is scored by rules that are only in its words, so the computer cannot "
        "play it. Give it a `play`, or use a drill with the same focus."
    )


def _over_the_spots(routine: Routine, computer: Computer, seed: int, _: Workers) -> dict[str, Any]:
    returns = usual_returns(computer.player, routine.table).rvs(routine.out_of or 10, seed)
    score = int((abs(returns) <= 2 * routine.table.ball_radius).sum())
    return {"seed": seed, "score": score, "out_of": routine.out_of}


def _set_strokes(routine: Routine, computer: Computer, seed: int, _: Workers) -> dict[str, Any]:
    score = score_once(routine, computer.player, np.random.default_rng(seed))
    return {"seed": seed, "score": score, "out_of": routine.out_of}


def _single_shots(
    exercise: Routine | Drill, computer: Computer, seed: int, _: Workers
) -> dict[str, Any]:
    if isinstance(exercise, Drill):
        tasks, ladder = exercise.tasks, exercise.ladder
    else:
        tasks, ladder = tuple(map(plain_pot, exercise._marks)), exercise.play == "ladder"
    rng, out_of = np.random.default_rng(seed), exercise.out_of or 10
    mark, score = (len(tasks) - 1) // 2, 0
    for n in range(out_of):
        task = tasks[mark if ladder else n % len(tasks)]
        if task.then:
            met = one_try(
                task._pot, task.shot, task.then, computer.player, int(rng.integers(2**31))
            )
        else:
            errors, meant = rng.normal(size=NO_ERROR.shape), asdict(task.shot)
            met = bool(task._met(play_attempts(task.position, computer.player, errors, **meant))[0])
        score += met and (not ladder or mark == len(tasks) - 1)
        mark = int(np.clip(mark + (1 if met else -1), 0, len(tasks) - 1))
    return {"seed": seed, "score": min(score + (mark + 1) * ladder, out_of), "out_of": out_of}


def _pot(
    frame: Frame, computer: Computer, workers: Workers, *, in_order: bool = False
) -> Frame | None:
    """Play the computer's next stroke. Return the new frame if it scores, or else None."""
    red = next((red for red in REDS if in_order and red in position_of(frame)), None)
    move = practice_move(computer, frame, workers, red)
    after = move and after_move(frame, delivered(frame, move, computer.player, 0))
    if not (after and after.ruling and after.ruling.points):
        return None
    return None if frame.on == "red" and red in position_of(after) else after


def _with_a_start(position: Position, computer: Computer, in_order: bool) -> Position:
    """The position with the white placed for the easiest first pot, 0.2 m clear of other balls."""
    frame, places = Frame.start("wpbsa", position=position), easy_places(position.table)[0]
    places = places[position.has_room(places, gap=0.2)]
    look_ahead = LookAhead.on(position, computer.player, frame.balls_on[: 1 if in_order else None])
    return next(iter(places_to_pot(position, look_ahead, 1, among=places)), position)


def _breaks(routine: Routine, computer: Computer, seed: int, workers: Workers) -> dict[str, Any]:
    """Play a routine once, scoring the points of one break or the number of full clearances."""
    anywhere = "white" not in routine.position or routine._in_hand
    in_order = routine.play == "reds in order"
    position = _with_a_start(routine.position, computer, in_order) if anywhere else routine.position
    tries, score = (routine.out_of or 10) if routine.scoring == "made" else 1, 0
    for n in range(tries):
        frame = Frame.start("wpbsa", position=position, seed=seed * tries + n)
        while not frame.over and (after := _pot(frame, computer, workers, in_order=in_order)):
            frame = after
        score += frame.scores[0] if routine.scoring == "break" else frame.on is None
    return {"seed": seed, "score": score, "out_of": routine.out_of}


def _run(routine: Routine, computer: Computer, seed: int, workers: Workers) -> dict[str, Any]:
    position, score = routine.position, 0
    while score < _LONGEST_RUN:
        # Each pot starts a frame with a colour on, so that the potted colour is re-spotted.
        frame = Frame.start(
            "wpbsa", position=position, on="colour", seed=seed * _LONGEST_RUN + score
        )
        if (after := _pot(frame, computer, workers)) is None:
            break
        position, score = position_of(after), score + 1
    return {"seed": seed, "score": score, "out_of": None}
