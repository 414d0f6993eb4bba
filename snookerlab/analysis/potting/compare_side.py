"""Plain ball, running side and check side, each aimed to pot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

import pandas as pd

from snookerlab.analysis.potting.path_fan import path_row
from snookerlab.analysis.potting.pot_chance import pot_chance
from snookerlab.common.checks import number
from snookerlab.common.display import Shown
from snookerlab.common.errors import errors_named_after
from snookerlab.common.geometry import turned
from snookerlab.common.text import percent
from snookerlab.model.ball_words import ball_words
from snookerlab.model.pace import as_speed
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.vocabulary import TIP, tips_word
from snookerlab.physics.result import Result, simulate
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.rules.frame import Frame
from snookerlab.search.in_hand import placed
from snookerlab.shots.aiming import across_the_ball, aimed, chosen_pot
from snookerlab.shots.pot import Pot
from snookerlab.shots.stroke_words import placing_words, running_side


@dataclass(frozen=True, eq=False, repr=False)
class SideComparison(Shown):
    """One pot played plain and with each side, from `compare_side`.

    The strokes are "plain", "running" and "check". If the white meets no cushion there is no
    running side, and they are "plain", "right" and "left".

    Attributes
    ----------
    position : Position
        The balls before the stroke.
    ball : str
        The ball to be potted.
    pocket : str
        Its pocket, one of POCKETS.
    player : Player
        Whose chances these are.
    running : str or None
        Which side is running, "left" or "right"; None if the white meets no cushion.
    results : mapping of str to Result
        What each stroke does without error.
    chances : mapping of str to float
        Each stroke's chance of the pot, 0 to 1.

    Examples
    --------
    >>> sides = sl.compare_side(sl.set_up("half-ball black, high"), "black")
    >>> sides.results["running"].shot.side == -sides.results["check"].shot.side
    True
    """

    position: Position
    ball: str
    pocket: str
    player: Player
    running: str | None
    results: Mapping[str, Result]
    chances: Mapping[str, float]
    _placed: bool

    def correction(self, stroke: str) -> float:
        """How far to the striker's right of the plain-ball aim to point.

        Parameters
        ----------
        stroke : str
            A key of `results`, such as "running".

        Returns
        -------
        float
            Metres at the object ball; negative is to the left.
        """
        turn = turned(self.results["plain"].shot.aim - self.results[stroke].shot.aim)
        return across_the_ball(Pot(self.position, self.ball, self.pocket), turn)

    def _chance_words(self, stroke: str) -> str:
        in_off = "white" in self.results[stroke].potted
        return percent(self.chances[stroke]) + (
            " (struck true, the white goes in-off)" if in_off else ""
        )

    def _sentences(self) -> Sequence[str]:
        said = [
            f"Here {self.running}-hand side is running side."
            if self.running
            else "Without side the white meets no cushion, so neither side is running."
        ]
        for name in list(self.results)[1:]:
            shift, amount = self.correction(name), tips_word(self.results[name].shot.side)
            said.append(
                f"With {amount} of {name} side, aim {abs(shift) * 1000:.1f} mm further "
                f"{'right' if shift > 0 else 'left'} at {ball_words(self.position, self.ball)}: "
                f"{self._chance_words(name)}."
            )
        said.append(
            f"With no side it is {self._chance_words('plain')}, for "
            f"{player_words(self.player)} on the {self.position.table.name} table. "
            + (
                "The odds count errors in allowing for side."
                if self.player.allowance_sd
                else "This player never misjudges the allowance."
            )
        )
        return *said, placing_words(self.position) if self._placed else ""

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each stroke, by name.

        Returns
        -------
        DataFrame
            aim_right_mm (the correction), chance, cost (the chance lost beside plain ball), and the
            columns of `PathFan.to_dataframe`.
        """
        rows = {
            name: {
                "aim_right_mm": self.correction(name) * 1000,
                "chance": self.chances[name],
                "cost": self.chances["plain"] - self.chances[name],
                **path_row(result),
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
    """The pot played plain, with running side and with check, each re-aimed so that it goes in.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame, whose rules then apply. A white in hand is placed for the best,
        unless `Frame.with_white` has put it down.
    ball : str
        The ball to pot; "red" takes the easiest red.
    pocket : str, optional
        One of POCKETS, or a player's name for it; the easiest by default.
    tips : float, optional
        How much side, in tips: above 0 and up to 2, or less with `top`.
    speed : float, optional
        The white's speed off the tip in m/s, above 0 and up to 15.
    top : float, optional
        Tip offset above centre as a share of the miscue limit, -1 to 1; one tip is 0.5.
    elevation : float, optional
        The cue's angle to the cloth in degrees, 0 (level) to 89.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.

    Returns
    -------
    SideComparison
        Each stroke's path, correction of aim and chance.

    Raises
    ------
    PotNotOnError
        With the reason, if any of the three cannot pot the ball.

    Examples
    --------
    >>> sides = sl.compare_side(sl.set_up("half-ball black, high"), "black", tips=0.5)
    >>> list(sides.chances)
    ['plain', 'running', 'check']
    """
    player = as_player(player)
    where, in_hand = placed(position, ball, pocket, player)
    pot = chosen_pot(where, ball, pocket)
    position = pot.position
    amount = TIP * number(tips, "tips", 0, 1 / TIP, above=True)
    plain_stroke = Shot(aim=0, speed=as_speed(speed, pot.table), top=top, elevation=elevation)
    with errors_named_after(f"tips={tips:g}"):
        replace(plain_stroke, side=amount)  # refuses a miscue
    plain = simulate(position, aimed(pot, plain_stroke))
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
        in_hand,
    )
