"""Looking back over a frame: each stroke beside the best that was on offer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, pairwise
from typing import Any

import numpy as np
import pandas as pd

from snookerlab.common.checks import whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import PotNotOnError, SnookerError, quoted
from snookerlab.common.geometry import turned
from snookerlab.common.progress import progress, silently
from snookerlab.common.text import counted, percent
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.names import POCKETS, kind_of
from snookerlab.model.shot import Shot
from snookerlab.physics.result import Result, simulate
from snookerlab.play.tactics import LEVELS, Tactics, move_for
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.rules.entries import Call, Stroke
from snookerlab.rules.frame import Frame, position_of, snapshots_of, start_of, state_of
from snookerlab.rules.order_of_play import two_sides
from snookerlab.search.value import Appraisal, appraise
from snookerlab.shots.aiming import aimed
from snookerlab.shots.move import Move
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_frame, as_scene
from snookerlab.shots.stroke_words import cushions_taken
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.from_a_stroke import drill_of

_NEAR_THE_AIM, _NEAR_THE_LINE, _FINEST_CUT = 0.3, 4, 70  # degrees
_TRIFLING = 0.5  # points


@dataclass(frozen=True, eq=False, repr=False)
class Moment(Shown):
    """One stroke of a frame beside the best that was on offer, from a `Review`.

    Attributes
    ----------
    entry : int
        Its number in the frame's history, from 1.
    frame : Frame
        The frame as it stood before, with the white where it was played from.
    shot : Shot
        The stroke that was played.
    player : Player
        The standard by which it is judged.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> frame = sl.Frame.start("wpbsa", position=position).play(sl.aim(position))
    >>> moment = sl.review(frame)[1]
    >>> moment.kind, moment.cost >= 0
    ('pot', True)
    """

    entry: int
    frame: Frame
    shot: Shot
    player: Player
    _chosen: Appraisal
    _best: Appraisal

    @property
    def best(self) -> Move:
        """The best move on offer, which is the one chosen if nothing better was found."""
        return move_for(self._best)

    @property
    def _result(self) -> Result:
        return simulate(position_of(self.frame), self.shot)

    @property
    def _best_result(self) -> Result:
        return simulate(position_of(self._best.frame), self._best.shot)

    @property
    def cost(self) -> float:
        """The points given up beside `best`, on average; 0 or more."""
        return self._best.value - self._chosen.value

    @property
    def kind(self) -> str:
        """What the stroke is taken to have been: "pot", "safety" or "escape"."""
        if self._chosen.pocket:
            return "pot"
        return "escape" if cushions_taken(self._result, before=True) else "safety"

    def drill(self) -> Drill:
        """The best stroke as tasks to practise, with only the balls that matter.

        Returns
        -------
        Drill
            First the pot or the hit alone, then with the white to stop where that stroke stops it.

        Raises
        ------
        SnookerError
            If the stroke does neither task when played without error.
        """
        best = self._best
        return drill_of(position_of(best.frame), best.shot, best.ball, best.pocket, self.player)

    @property
    def words(self) -> str:
        def told(stroke: Appraisal) -> str:
            what = "to pot" if stroke.pocket else "to be safe"
            return f"{move_for(stroke).words.removesuffix('.')} ({percent(stroke.chance)} {what})."

        said = f"Entry {self.entry}, {self.frame.striker_name}. {told(self._chosen)}"
        if self.cost < _TRIFLING:
            return f"{said} Nothing much better was on for {player_words(self.player)}."
        return (
            f"{said} Better for {player_words(self.player)}, by {self.cost:.1f} points: "
            f"{told(self._best)}"
        )

    def to_dataframe(self) -> pd.DataFrame:
        """The stroke as one row, by entry.

        Returns
        -------
        DataFrame
            kind, ball, pocket, chance (of the pot, or else of being safe), best in words,
            best_chance, and cost in points.
        """
        chosen, best = self._chosen, self._best
        row = {
            "kind": self.kind,
            "ball": chosen.ball,
            "pocket": chosen.pocket,
            "chance": chosen.chance,
        }
        row |= {"best": self.best.words, "best_chance": best.chance, "cost": self.cost}
        return pd.DataFrame([row], pd.Index([self.entry], name="entry"))


@dataclass(frozen=True, eq=False, repr=False)
class Review(Shown):
    """A frame's strokes, each judged, from `review`.

    `review[entry]` is a simulated stroke's Moment, numbered as in the frame's history, and a loop
    gives them all in order.

    Attributes
    ----------
    frame : Frame
        The frame reviewed.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> frame = sl.Frame.start("wpbsa", position=position).play(sl.aim(position))
    >>> [moment.entry for moment in sl.review(frame).costliest()]
    [1]
    """

    frame: Frame
    _moments: tuple[Moment, ...]

    def __getitem__(self, entry: int) -> Moment:
        for moment in self._moments:
            if moment.entry == entry:
                return moment
        raise SnookerError(f"Entry {quoted(entry)} is not a simulated stroke. See .to_dataframe().")

    def __iter__(self) -> Iterator[Moment]:
        return iter(self._moments)

    def costliest(self, count: int = 3) -> tuple[Moment, ...]:
        """The strokes whose choice gave up most points.

        Parameters
        ----------
        count : int, optional
            The most to give, 1 or more.

        Returns
        -------
        tuple of Moment
            Costliest first.
        """
        ranked = sorted(self._moments, key=lambda moment: -moment.cost)
        return tuple(ranked[: whole_number(count, "count", 1)])

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each stroke, by entry.

        Returns
        -------
        DataFrame
            player, seat (0 or 1), points and foul; the columns of `Moment.to_dataframe`, empty for
            a scorer's entry; and worked, which is a pot that scored or an unpunished safety.
        """
        history = self.frame.to_dataframe()
        history["seat"] = [before.striker for before in self.frame.replay()[:-1]]
        strokes = history[history.choice == ""]
        odds = [moment.to_dataframe() for moment in self._moments]
        columns = ["kind", "ball", "pocket", "chance", "best", "best_chance", "cost"]
        rows = strokes[["player", "seat", "points", "foul"]].join(
            pd.concat(odds) if odds else pd.DataFrame(columns=columns, dtype=float)
        )
        punished = (strokes.points > 0).shift(-1, fill_value=False) & (strokes.seat.diff(-1) != 0)
        safe = ~rows.foul.astype(bool) & ~punished
        return rows.assign(worked=np.where(rows.kind == "pot", rows.points > 0, safe))

    @property
    def rates(self) -> pd.DataFrame:
        """Each player's rates. A scorer's entries count only in strokes, scoring and fouls."""
        strokes, rows = self.to_dataframe(), []
        lineup = start_of(self.frame).lineup
        everyone = [(seat, name) for seat in (0, 1) for name in lineup.members(seat)]
        for seat, name in everyone:
            own = strokes[(strokes.seat == seat) & (strokes.player == name)]
            pots, safeties = own[own.kind == "pot"], own[own.kind.isin(["safety", "escape"])]
            rows.append(
                {
                    "strokes": len(own),
                    "scoring": (own.points > 0).sum(),
                    "fouls": own.foul.sum(),
                    "pots": len(pots),
                    "pot_rate": pots.worked.mean(),
                    "expected_pot_rate": pots.chance.mean(),
                    "safeties": len(safeties),
                    "safety_rate": safeties.worked.mean(),
                    "highest_break": lineup.highest_break(state_of(self.frame), name, seat),
                    "cost": own.cost.sum(),
                }
            )
        return pd.DataFrame(rows, pd.Index([name for _, name in everyone], name="player"))

    @property
    def words(self) -> str:
        said = []
        for rates in self.rates.fillna(0).itertuples():
            told = f"{rates.Index} scored with {rates.scoring} of {rates.strokes} strokes"
            if rates.pots or rates.safeties:
                told = (
                    f"{rates.Index} made {rates.pots * rates.pot_rate:.0f} of {rates.pots} pots "
                    "and "
                    f"{rates.safeties * rates.safety_rate:.0f} of {rates.safeties} safeties"
                )
            said.append(f"{told}, with {counted(rates.fouls, 'foul')}.")
        if not self._moments:
            return f"{' '.join(said)} With no simulated strokes, there are no odds to give."
        return f"{' '.join(said)} The costliest choice: {self.costliest(1)[0].words}"


def review(
    frame: Frame,
    *,
    player: Player | str | Sequence[Player | str] | Sequence[Sequence[Player | str]] | None = None,
    executor: AnyExecutor | None = None,
) -> Review:
    """Judge the choice of each stroke in a frame against the best that was on offer.

    A record does not say what was meant. A stroke that sends its ball along a clear line near a
    pocket, hard enough to reach it, is taken as a try at the pot, and is re-aimed before it is
    judged. A scorer's entries are counted, but get no odds.

    Parameters
    ----------
    frame : Frame
        Finished or not.
    player : Player, str or sequence, optional
        A Player or a preset's name, "club" by default. Give one for all, one for each side, or two
        pairs.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Review
        With a Moment for each simulated stroke, and each player's `rates`.

    Raises
    ------
    SnookerError
        If pairs are given for a frame that was not played in pairs.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> frame = sl.Frame.start("wpbsa", position=position).play(sl.aim(position))
    >>> sl.review(frame, player=("club", "pro")).rates.pots.tolist()
    [1, 0]
    """
    players, workers = _standards(as_frame(frame), player), Workers(None, executor)
    steps, moments = list(pairwise(frame.replay())), []
    with progress(len(steps), "strokes") as done:
        for entry, (before, after) in enumerate(steps, 1):
            stroke = snapshots_of(after)[-1].entry
            if isinstance(stroke, Stroke) and stroke.shot:
                striker = players[before.striker, before.striker_name]
                with silently():
                    moments.append(_moment(entry, before, stroke, striker, workers))
            done(1)
    return Review(frame, tuple(moments))


def _standards(frame: Frame, player: Any) -> dict[tuple[int, str], Player]:
    """The player that each one at the table is taken to be, by seat and name."""
    lineup = start_of(frame).lineup
    sides = two_sides(player if isinstance(player, tuple | list) else [player] * 2)
    if len(sides[0]) > 1 and not lineup.in_pairs:
        raise SnookerError("This frame was not played in pairs. Give one player, or one a side.")
    return {
        (seat, name): as_player(given)
        for seat in (0, 1)
        for name, given in zip(lineup.members(seat), cycle(sides[seat]))
    }


def _moment(entry: int, before: Frame, stroke: Stroke, player: Player, workers: Workers) -> Moment:
    assert stroke.shot
    frame = before.with_white(stroke.white)
    result, shot = simulate(position_of(frame), stroke.shot), stroke.shot
    ball, pot = _meant(frame, result, stroke.call)
    if pot:
        with suppress(PotNotOnError):  # the choice is judged, so its aim is put right
            shot = aimed(pot, shot)
    call = stroke.call if stroke.call.penalty else None
    chosen = appraise(frame, player, shot, ball, pot.pocket if pot else None, workers, call)
    best = Tactics(LEVELS["hard"], player, workers).best(before)
    return Moment(
        entry, frame, stroke.shot, player, chosen, max(chosen, best, key=lambda s: s.value)
    )


def _meant(frame: Frame, result: Result, call: Call) -> tuple[str, Pot | None]:
    """A record does not say what was meant: a ball sent at a pocket is taken for a try at a pot."""
    scene = as_scene(frame)
    position, named = scene.position, call.penalty.ball if call.penalty else call.nominated
    balls = [ball for ball in position if kind_of(ball) == named] or scene.balls_on
    ball = result.first_hit if result.first_hit and result.first_hit in balls else balls[0]
    if call.penalty:
        return ball, Pot(position, ball, call.penalty.pocket, scene.state)
    if not result.contact or ball != result.first_hit or state_of(frame).breaking_off:
        return ball, None
    if cushions_taken(result, before=True):
        return ball, None
    shot, white = result.shot, position["white"]
    spin = {"side": shot.side, "top": shot.top}
    for pot in (Pot(position, ball, pocket, scene.state) for pocket in POCKETS):
        if pot.dropped(result._played)[0]:
            return ball, pot
        if pot.is_open and abs(pot.cut(white)) < _FINEST_CUT and not pot.blockers():
            off = abs(turned(pot.sight(white, speed=shot.speed, **spin)["aim"] - shot.aim))
            sent_near = abs(pot.cut(white) - result.contact.cut) < _NEAR_THE_LINE
            if (off < _NEAR_THE_AIM or sent_near) and shot.speed > 0.85 * pot.dead_weight(
                white, **spin
            ):
                return ball, pot
    return ball, None
