"""Decides each logged score's kind (pots made, a break, points) and what it is out of."""

from collections.abc import Sequence

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.training.logbook.problems import Guess
from snookerlab.training.logbook.reading.jotting import Jotting
from snookerlab.training.logbook.reading.scores import Reading, Score, Usual, not_played

_MAXIMUM, _HIGHEST_BREAK, _HIGHEST = 147, 155, 10_000
_MOST_TRIES = 100  # a break routine's total above this is taken as points, not attempts


def with_one_score(jotting: Jotting, name: str, usual: Usual, guess: Guess) -> Jotting:
    """Of a score and a count of successes in the same row, keeps the one that suits the routine."""
    if jotting.scores == "made" and jotting.counts == "balls":
        return jotting._replace(counts="attempts")  # pots out of balls are a count for any routine
    if not jotting.made:
        return jotting
    attempts = "" if jotting.counts != "attempts" or not_played(jotting.out_of) else jotting.out_of
    has_tries = bool(attempts) or not not_played(jotting.missed)
    by_count = usual.takes_a_count and (has_tries or jotting.scores == "doubtful")
    by_count |= usual.scoring == "made" and jotting.scores == "worth"
    if jotting.score and not by_count:
        guess(f"{name} is read from its score, so the count of pots beside it is not used.")
        # The misses and the attempts go with the count.
        return jotting._replace(missed="", out_of="" if attempts else jotting.out_of)
    if not (usual.takes_a_count or has_tries):
        raise SnookerError(f"{name} is not scored by a count of pots. Fill in its score.")
    if jotting.score:
        guess(f"{name} is read from its count of pots, so the score beside it is not used.")
    return jotting._replace(score=jotting.made, scores="made")


class Scale:
    """Infers how one variation of a routine is scored, and out of what, from all its scores."""

    def __init__(self, name: str, usual: Usual, readings: Sequence[Reading]) -> None:
        self._name, self._usual = name, usual
        self._goes = _counts_goes(usual.scoring, readings)
        readings = [self._without_goes(reading) for reading in readings]
        bare = [r.score for r in readings if r.total is None and r.source != "percent"]
        stated = {r.total for r in readings if r.total and r.source != "shots"}
        self._shares = any(0 < score < 1 for score in bare) and max(bare) <= 1
        self._total, self._why = self._total_for(max(bare, default=0), stated)

    def _without_goes(self, reading: Reading) -> Reading:
        goes = reading.source == "attempts" and self._goes
        balls = reading.source == "balls" and (self._goes or self._usual.scoring == "break")
        return Reading(reading.score, None, "") if goes or balls else reading

    def _total_for(self, highest: float, stated: set[float]) -> tuple[float | None, str]:
        """The total to assume for scores that give none (or None), and a message saying why."""
        usual = self._usual.out_of
        if len(stated) > 1:
            why = f"its other scores are out of {min(stated):g} to {max(stated):g}"
        elif (total := max(stated, default=usual)) is None:
            return None, ""
        elif highest > total:
            why = f"it has a score of {highest:g}, which cannot be out of {total:g}"
        else:
            whose = "the routine's usual" if total == usual else "that of its other scores,"
            return total, f"with Out of left empty, it is taken to be {whose} {total:g}."
        return None, f"{self._name} is read as points where Out of is empty, since {why}."

    def _is_its_own(self, total: float) -> bool:
        """Whether "out of `total`" is the routine's own maximum score, not a count of attempts."""
        scoring, usual = self._usual
        if scoring is None:
            return total in (_MAXIMUM, _HIGHEST_BREAK)
        if scoring == "break":
            # With fewer reds, the maximum is 8 points for each, and 27 for the colours.
            return total in (usual, *range(35, _MAXIMUM, 8)) or total > _MOST_TRIES
        return scoring in ("points", "level") and usual in (None, total)

    def _kind(self, total: float | None, counted: bool) -> str:
        """How to read a score: as "made" (successes out of attempts), "break", "points" and so on.

        `counted` is whether the row itself says that it counts successes.
        """
        scoring = self._usual.scoring
        if total is None:
            return "points" if scoring in (None, "made") else str(scoring)
        return (scoring or "break") if self._is_its_own(total) and not counted else "made"

    def score(self, jotting: Jotting, reading: Reading, guess: Guess) -> Score:
        cell, (scoring, usual) = jotting.score, self._usual
        score, total, source = self._without_goes(reading)
        if source != reading.source:
            guess(f"the {reading.source} beside {self._name} are not what its scores are out of.")
        if source == "percent":
            total = total or (self._total if scoring == "made" else usual or self._total)
            if not total:
                raise SnookerError(f"{quoted(cell)} needs the number of attempts. Fill in Out of.")
            guess(f"a percentage is read as a share of {total:g}.")
            score = round(score * total / 100, 1)
        elif total is None and scoring == "made":
            if self._shares:
                raise _share(cell)
            total = self._total
            if self._why:
                guess(self._why)
        elif total is None and scoring in ("points", "level") and self._total not in (None, usual):
            total = self._total
            guess(self._why)
        headed_as_pots = jotting.scores == "made"
        kind = self._kind(total, source == "misses" or (headed_as_pots and source == "attempts"))
        if not self._usual.takes_a_count and kind == "made":
            guess(f"{self._name} out of {total:g} is read as a share, not on its usual scale.")
        elif not self._usual.takes_a_count and headed_as_pots:
            guess(
                f"{self._name} is read on its usual scale, though the heading suggests pots. If "
                "they are pots, add a column for the attempts or the misses."
            )
        elif scoring is None and kind == "break":
            guess(f"{self._name} is read as breaks, since it is out of {total:g}.")
        highest = _HIGHEST_BREAK if kind == "break" else _HIGHEST
        most = highest if total is None else min(total, _HIGHEST)
        if score > most or most <= 0 or (score < 0 and kind != "points"):
            raise SnookerError(f"the score {quoted(cell)} is not from 0 to {most:g}.")
        if kind == "made" and 0 < score < 1:
            raise _share(cell)
        return Score(score, total, kind)


def _share(cell: str) -> SnookerError:
    return SnookerError(f"{quoted(cell)} is a share, not a count. Write it like 4 of 10.")


def _counts_goes(scoring: str | None, readings: Sequence[Reading]) -> bool:
    """Whether the Attempts column counts tries at the whole routine, and is not the score's total.

    An example is a best break of 42 in 3 attempts.
    """
    over = [r.score > r.total for r in readings if r.total and r.source in ("attempts", "balls")]
    if scoring in ("break", "points", "level"):
        return any(over)
    # A single score above its attempts is more likely a typing error, so most must be above.
    return 2 * sum(over) > len(over) and (scoring != "made" or sum(over) > 1)
