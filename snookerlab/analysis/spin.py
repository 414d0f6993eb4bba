"""What spin and pace do to the white's path: a fan of strokes, and running side against check."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from snookerlab.analysis.aiming import across_the_ball, aimed, chosen_pot
from snookerlab.analysis.chance import pot_chance
from snookerlab.analysis.player import Player, as_player, titled
from snookerlab.analysis.pot import Pot
from snookerlab.analysis.route import running_side
from snookerlab.analysis.scene import as_scene
from snookerlab.common.checks import number, numbers
from snookerlab.common.display import Shown
from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.common.geometry import turned
from snookerlab.common.text import capital, percent
from snookerlab.common.units import feet_and_mm
from snookerlab.model.names import the_ball
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.model.vocabulary import TIP, stroke_word, tips_word
from snookerlab.physics.result import Result, simulate
from snookerlab.rules.frame import Frame

MOST_PATHS = 50


@dataclass(frozen=True, eq=False, repr=False)
class PathFan(Shown):
    """The same shot played several ways. `varied` names what differs between the `results`."""

    position: Position
    varied: str
    results: tuple[Result, ...]
    reaimed: bool

    @property
    def words(self) -> str:
        values = [getattr(result.shot, self.varied) for result in self.results]
        stops = np.array([r.final["white"] for r in self.results if "white" in r.final])
        in_offs = len(self.results) - len(stops)
        said = f"{capital(self.varied)} from {min(values):g} to {max(values):g}"
        said += ", re-aimed to pot each time" if self.reaimed else ""
        if len(stops):
            apart = np.linalg.norm(stops[:, None] - stops, axis=-1).max()
            said += f": the white's finishes lie up to {feet_and_mm(apart)} apart"
        said += f" on the {self.position.table.name} table."
        return said + (f" In-off: {in_offs} of {len(self.results)}." if in_offs else "")

    def to_dataframe(self) -> pd.DataFrame:
        return pd.DataFrame([_summary(result) for result in self.results])


def path_fan(
    position: Position | Frame,
    shot: Shot,
    *,
    speed: ArrayLike | None = None,
    side: ArrayLike | None = None,
    top: ArrayLike | None = None,
    elevation: ArrayLike | None = None,
    reaim: bool = True,
) -> PathFan:
    """`shot`, with one of speed, side, top and elevation taking each of several values.

    If `shot` pots the ball that it strikes, each stroke is re-aimed to pot it too, where it can.
    """
    options = {"speed": speed, "side": side, "top": top, "elevation": elevation}
    given = {name: values for name, values in options.items() if values is not None}
    if len(given) != 1:
        raise SnookerError("Vary one of speed, side, top and elevation, as in top=[-1, 0, 1].")
    ((varied, values),) = given.items()
    values = numbers(values, varied).ravel()
    if not 0 < len(values) <= MOST_PATHS:
        raise SnookerError(f"A fan has 1 to {MOST_PATHS} paths, not {len(values):,}.")
    strokes = [replace(as_shot(shot), **{varied: value}) for value in values]
    position = as_scene(position).position
    meant = simulate(position, shot)
    ball = meant.first_hit or ""
    reaimed = reaim and ball in meant.potted
    for index, stroke in enumerate(strokes if reaimed else ()):
        try:
            strokes[index] = aimed(Pot(position, ball, meant.potted[ball]), stroke)
        except PotNotOnError:
            reaimed = False
    return PathFan(position, varied, tuple(simulate(position, s) for s in strokes), reaimed)


@dataclass(frozen=True, eq=False, repr=False)
class SideComparison(Shown):
    """`results` and `chances` by "plain", "running" and "check"; `running` is "left" or "right".

    If the white meets no cushion there is no running side: `running` is None, and the strokes
    are "plain", "right" and "left".
    """

    position: Position
    ball: str
    pocket: str
    player: Player
    running: str | None
    results: Mapping[str, Result]
    chances: Mapping[str, float]

    def correction(self, stroke: str) -> float:
        """How far to the striker's right of the plain-ball aim to point, in metres at the ball."""
        turn = turned(self.results["plain"].shot.aim - self.results[stroke].shot.aim)
        return across_the_ball(Pot(self.position, self.ball, self.pocket), turn)

    @property
    def words(self) -> str:
        said = [
            f"Running side here is {self.running}."
            if self.running
            else "The white meets no cushion, so neither side is running."
        ]
        for name in list(self.results)[1:]:
            shift, amount = self.correction(name), tips_word(self.results[name].shot.side)
            said.append(
                f"With {amount} of {name} side, aim {abs(shift) * 1000:.1f} mm further "
                f"{'right' if shift > 0 else 'left'} at {the_ball(self.ball)}: "
                f"{percent(self.chances[name])}."
            )
        said.append(
            f"Plain ball is {percent(self.chances['plain'])}, for {titled(self.player)} who knows "
            f"the allowance, on the {self.position.table.name} table. Squirt, throw and the swerve "
            "of a raised cue are modelled; nap is not."
        )
        return " ".join(said)

    def to_dataframe(self) -> pd.DataFrame:
        rows = {
            name: {
                "aim_right_mm": self.correction(name) * 1000,
                "chance": self.chances[name],
                "cost": self.chances["plain"] - self.chances[name],
                **_summary(result),
            }
            for name, result in self.results.items()
        }
        return pd.DataFrame.from_dict(rows, orient="index")


def compare_side(
    position: Position | Frame,
    ball: str,
    pocket: str | None = None,
    *,
    tips: float = 1.0,
    speed: float = 2.0,
    top: float = 0.0,
    elevation: float = 0.0,
    player: Player | str | None = None,
    seed: int = 0,
) -> SideComparison:
    """The pot played plain, with running side and with check, each re-aimed so that it goes in."""
    pot, player = chosen_pot(position, ball, pocket), as_player(player)
    where, position = position, pot.position
    amount = TIP * number(tips, "tips", 0, 1 / TIP, above=True)
    plain = simulate(position, aimed(pot, Shot(aim=0, speed=speed, top=top, elevation=elevation)))
    sign = running_side(plain)
    sides = (
        {"running": sign * amount, "check": -sign * amount}
        if sign
        else {"right": amount, "left": -amount}
    )
    results = {"plain": plain}
    for name, side in sides.items():
        results[name] = simulate(position, aimed(pot, replace(plain.shot, side=side)))
    chances = {
        name: pot_chance(where, result.shot, pot.ball, pot.pocket, player=player, seed=seed).p
        for name, result in results.items()
    }
    running = {1: "right", -1: "left", 0: None}[sign]
    return SideComparison(
        position,
        pot.ball,
        pot.pocket,
        player,
        running,
        MappingProxyType(results),
        MappingProxyType(chances),
    )


def _summary(result: Result) -> dict[str, Any]:
    contact = result.contact
    x, y = result.final.get("white", (math.nan, math.nan))
    return {
        **asdict(result.shot),
        "arrives_as": stroke_word(contact.roll) if contact else None,
        "potted": ", ".join(result.potted),
        "white_runs": result.distance(),
        "white_x": x,
        "white_y": y,
    }
