"""The search for safeties, ranked by what they leave the opponent."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from snookerlab.common.geometry import Floats, bearing, distance, heading
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import Workers
from snookerlab.model.ball_words import ball_words
from snookerlab.model.vocabulary import contact_word
from snookerlab.physics import packing
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import Records
from snookerlab.physics.result import Result, simulate
from snookerlab.players.samples import error_samples
from snookerlab.rules import sightlines
from snookerlab.search import narrowing
from snookerlab.search.ranking import Offer
from snookerlab.search.safety_play import SafetyPlay
from snookerlab.shots.pace import pace_scale
from snookerlab.shots.sighting import squirt
from snookerlab.shots.stroke_words import (
    aiming_point,
    chance_words,
    cushions_taken,
    placing_words,
    stroke_words,
)

_CONTACTS = np.array([0, 0.3, 0.55, 0.72, 0.85, 0.93])  # sideways offsets, in ball widths
_PACES = np.array([0.45, 0.6, 0.8, 1.05, 1.4, 1.8, 2.2, 2.6, 3.0, 3.5, 4.1])
_SPINS = np.array([(0, 0), (0.5, 0), (-0.5, 0), (0, -0.6), (0, 0.7)])  # side and top
_MOST_LINES = 48
_ROUNDS = ((4, 160), (12, 48), (40, 16))
_QUOTED = 2048


@dataclass(frozen=True, eq=False, repr=False)
class Safety(Offer):
    """A stroke and what it leaves, from `best_safeties` or `break_offs`.

    Attributes
    ----------
    result : Result
        What the stroke does when played without error.
    player : Player
        Whose chances these are.
    ball : str
        The ball that it strikes, or plays away from if touching.
    foul : float
        The chance of a foul, 0 to 1.
    leaves : float
        The opponent's chance of their best pot, on average.
    snooker : float
        The chance of laying a snooker.
    distance : float
        Metres from the white to the nearest ball on afterwards, on average.
    in_baulk : float
        The chance that the white stops in baulk.
    win : float
        The chance of the frame. A bare position is taken to be level.

    Examples
    --------
    >>> position = sl.Position({"white": "blue spot", "black": "spot"})
    >>> sl.best_safeties(position, count=1)[0].snooker  # there is nothing to hide behind
    0.0
    """

    ball: str
    foul: float
    leaves: float
    snooker: float
    distance: float
    in_baulk: float
    win: float
    _in_hand: bool
    _played_away: bool

    @property
    def route(self) -> tuple[str, ...]:
        """The cushions that the white takes after contact; all, if it leaves a touching ball."""
        before = cushions_taken(self.result, before=True) if self._played_away else ()
        return before + cushions_taken(self.result)

    @property
    def words(self) -> str:
        contact = self.result.contact
        ball = ball_words(self.result.position, self.ball)
        how, aiming = f"touching ball: play away from {ball}", ""
        if self._played_away or not contact:
            aiming = f"Aim at {aiming_point(self.result)[1]}. "
        else:
            edge = (
                "" if abs(contact.cut) < 7 else f" on its {'right' if contact.cut > 0 else 'left'}"
            )
            edge = (
                "" if ball.endswith(edge.replace("its", "the")) else edge
            )  # the outside of the pack
            how = f"{contact_word(contact.cut)} on {ball}{edge}"
        placing = placing_words(self.result.position) if self._in_hand else ""
        return (
            f"{capital(how)}, which leaves {chance_words(self.leaves)}. "
            f"{aiming}{stroke_words(self.result, away=self._played_away)}{placing} "
            f"Snooker {percent(self.snooker)}, foul {percent(self.foul)}."
        )

    def _figures(self) -> dict[str, Any]:
        figures = {
            name: getattr(self, name)
            for name in ("ball", "leaves", "snooker", "foul", "distance", "in_baulk")
        }
        return figures | {"white_x": self.white[0]} if self._in_hand else figures

    def _row(self) -> dict[str, Any]:
        return super()._row() | {"win": self.win}


def direct_strokes(play: SafetyPlay, white: Floats, *, most: int | None = None) -> Records:
    """Every contact, pace and spin on the balls on in a straight line, or a draw of `most`."""
    position, reach = play.position, 2 * play.position.table.ball_radius
    balls = [ball for ball in position if ball != "white"]
    places = np.array([position[ball] for ball in balls])
    targets = np.array([balls.index(ball) for ball in play.balls])[:, None]
    offsets = np.r_[_CONTACTS, -_CONTACTS[1:]]
    sines = offsets * reach / np.maximum(distance(white, places[targets]), reach)
    lines = bearing(white, places[targets]) + np.degrees(np.arcsin(sines))
    lines = lines[
        sightlines.run_to(white, heading(lines), places, reach / 2).argmin(axis=-1) == targets
    ]
    lines = (
        lines[np.unique(np.linspace(0, len(lines) - 1, _MOST_LINES).astype(int))]
        if len(lines)
        else lines
    )
    if play.touching:
        lines = np.r_[lines, np.arange(0, 360, 10)]
    side, top = _SPINS.T[:, :, None]
    paces = _PACES * pace_scale(position.table)
    strokes = packing.pack_strokes(
        aim=lines[:, None, None],
        speed=paces,
        side=side,
        top=top,
        elevation=0,
        x=white[0],
        y=white[1],
    ).reshape(-1)
    strokes = np.random.default_rng(0).permutation(strokes)[:most] if most else strokes
    narrowing.cueable(position, strokes)
    strokes["side"] *= strokes["elevation"] == 0  # or the white would swerve off these lines
    strokes["aim"] -= squirt(position.table, strokes)
    return strokes if most else np.unique(strokes)


def nudged(play: SafetyPlay, strokes: Records, size: float, turn: float) -> Records:
    """(strokes, 11): each with its pace and spin changed by about `size`, or its aim by `turn`."""
    table, near = play.position.table, narrowing.neighbours(strokes, size)
    narrowing.cueable(play.position, near)
    near["aim"] += squirt(table, strokes)[:, None] - squirt(table, near)
    aside = np.repeat(strokes[:, None], 2, axis=1)
    aside["aim"] += np.array([-turn, turn])
    return np.hstack([near, aside])


def refined(
    play: SafetyPlay, strokes: Records, turn: float, seed: int, workers: Workers
) -> Records:
    """Each stroke with its pace, spin and aim nudged for the better; the best come first."""
    for size in (1, 0.5):
        near = nudged(play, strokes, 0.12 * size, turn * size)
        strokes = narrowing.best_few(play.score, near, [(40, 1)], seed, workers)[0][:, 0]
    return narrowing.best_few(play.score, strokes, [(192, len(strokes))], seed, workers)[0]


def safety_search(
    play: SafetyPlay, whites: Floats, count: int, seed: int, workers: Workers
) -> list[Safety]:
    strokes = np.concatenate([direct_strokes(play, white) for white in whites])
    if not len(strokes):
        return []
    summary = play_many(
        play.position,
        workers,
        white=narrowing.places_of(strokes),
        **narrowing.stroke_fields(strokes),
    ).summary
    families = summary["white_cushions"] + 64 * summary["first_hit"].astype(int)
    strokes = narrowing.best_of_each_family(play.score, strokes, families, _ROUNDS, seed, workers)
    nearest = min(play.balls, key=lambda ball: math.dist(whites[0], play.position[ball]))
    turn = math.degrees(0.004 / math.dist(whites[0], play.position[nearest]))
    strokes = refined(play, strokes[: 4 + 4 * count], turn, seed, workers)
    offers: dict[object, Safety] = {}
    for stroke in strokes[play.fair_as_meant(strokes)]:
        position = play.position.with_balls(white=narrowing.places_of(stroke))
        result = simulate(position, narrowing.shot_of(stroke))
        kind = _family(result)
        if kind not in offers and len(offers) < count:
            ball, away = play.touching or str(result.first_hit), play.touching is not None
            leave = play.at(ball).leave(stroke, error_samples(_QUOTED, seed + 1), workers)
            offers[kind] = Safety(result, play.player, ball, *leave, play.state.in_hand, away)
    return sorted(offers.values(), key=lambda offer: -offer.win)


def _family(result: Result) -> object:
    cushions = cushions_taken(result, before=True), cushions_taken(result)
    return result.first_hit, result.contact and result.contact.cut > 0, cushions
