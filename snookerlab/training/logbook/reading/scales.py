"""What a routine's scores are out of. All of them settle it together, or nothing does."""

from collections.abc import Sequence

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.training.logbook.problems import Guess
from snookerlab.training.logbook.reading.scores import Reading, Score, Usual

_HIGHEST_BREAK, _HIGHEST = 155, 10_000
_FEWEST_POINTS = 20  # a break routine marked out of no more than this counts successes


class Scale:
    """For one routine and variation, from every reading of it in the log."""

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
        """What a score with no total of its own is out of, and how to say so."""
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

    def score(self, cell: str, reading: Reading, guess: Guess) -> Score:
        score, total, source = self._without_goes(reading)
        scoring = self._usual.scoring
        kind = scoring or "points"
        if source != reading.source:
            guess(f"the {reading.source} beside {self._name} are not what its scores are out of.")
        if source == "percent":
            total = total or (self._total if kind == "made" else self._usual.out_of or self._total)
            if not total:
                raise SnookerError(f"{quoted(cell)} needs the number of attempts. Fill in Out of.")
            guess(f"a percentage is read as a share of {total:g}.")
            score = round(score * total / 100, 1)
        if total is None:
            if kind == "made":
                if self._shares:
                    raise _share(cell)
                total, kind = self._total, "made" if self._total else "points"
                if self._why:
                    guess(self._why)
        elif scoring in (None, "run") or (kind == "break" and total <= _FEWEST_POINTS):
            if kind == "break" and source == "attempts":
                guess(f"{self._name} is read as successes out of attempts, not as breaks.")
            kind = "made"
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
    """Whether Attempts counts goes at the routine, as in a best break of 42 in 3 attempts."""
    over = [r.score > r.total for r in readings if r.total and r.source in ("attempts", "balls")]
    if scoring in ("break", "points", "level"):
        return any(over)
    # One count of pots that is too high is a slip of the pen.
    return 2 * sum(over) > len(over) and (scoring != "made" or sum(over) > 1)
