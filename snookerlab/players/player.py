"""The Player class, which describes a player by the sizes of their cueing errors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache

import pandas as pd

from snookerlab.common import files
from snookerlab.common.checks import label, number, one_of
from snookerlab.common.display import Shown
from snookerlab.common.documents import parse_document, save_document, section
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.text import capital
from snookerlab.model.vocabulary import tip_offset
from snookerlab.players.presets import PRESETS, aim_at_standard, errors_on_the_scale

_RANGES = {
    "aim_sd": (0, 10),
    "speed_sd": (0, 0.5),
    "tip_sd": (0, 0.5),
    "aim_bias": (-10, 10),
    "side_bias": (-0.5, 0.5),
    "power_growth": (0, 5),
    "awkward_growth": (0, 10),
    "sighting_sd": (0, 0.02),
    "spin_sd": (0, 0.5),
    "allowance_sd": (0, 1),
    "rebound_sd": (0, 10),
    "lapses": (0, 1),
    "rest_growth": (0, 10),
    "drift_sd": (0, 0.01),
    "crawl_growth": (0, 10),
    "cut_sd": (0, 20),
    "indirect_sd": (0, 20),
    "rebound_pace_sd": (0, 0.3),
    "rebound_side_sd": (0, 0.5),
}


@dataclass(frozen=True, kw_only=True)
class Player(Shown):
    """A player, as the sizes of their errors.

    Whatever is omitted is 0, so ``Player()`` never errs. `Player.preset` has ready-made players,
    and `fit_player` finds one from a practice log.

    Parameters
    ----------
    aim_sd : float, default 0
        The scatter (standard deviation) of the line on which the cue is delivered, 0 to 10 degrees.
    speed_sd : float, default 0
        The scatter of pace, as a share of the speed, 0 to 0.5.
    tip_sd : float, default 0
        The scatter of the tip, both across and up, 0 to 0.5. It is in the units of a shot's `side`,
        where one tip is 0.5.
    aim_bias : float, default 0
        A steady error of aim, -10 to 10 degrees; positive is to the left. The player does not
        know of it, so no stroke is aimed off for it.
    side_bias : float, default 0
        Unintended side, -0.5 to 0.5 in the units of `side`; positive is to the right.
    power_growth : float, default 0
        The share by which the scatter of aim and tip grows for each m/s above 1, from 0 to 5.
    awkward_growth : float, default 0
        The most that it grows, as a share from 0 to 10, when a cushion or a ball is in the way of
        the bridge. This fades to nothing with 150 mm of room to the cushion, or 250 mm to the ball.
    name : str, default "custom"
        What pictures and sentences call them: one line of up to 80 letters.
    sighting_sd : float, default 0
        The scatter of where the contact is seen to be, 0 to 0.02 m at the object ball whatever the
        distance. It grows with the cut, to 1.4 times at the finest.
    spin_sd : float, default 0
        The scatter in judging how high to strike, 0 to 0.5 in the units of `top`.
    allowance_sd : float, default 0
        The scatter in allowing for squirt, swerve and throw, as a share of each, 0 to 1.
    rebound_sd : float, default 0
        The scatter of aim in going off one cushion to a ball, 0 to 10 degrees. It grows as the root
        of the number of cushions.
    lapses : float, default 0
        The share of strokes, 0 to 1, with three times the error of aim. Kicks count among them.
    rest_growth : float, default 0
        The share by which the scatter of aim and tip grows with the rest, 0 to 10.
    left_handed : bool, default False
        It decides which strokes need the rest.
    drift_sd : float, default 0
        The scatter of the slope, 0 to 0.01, that would roll a ball off line as much as an untrue
        table does. A slow ball drifts further.
    crawl_growth : float, default 0
        The most that the scatter of aim, tip and pace grows for a slow stroke, as a share from 0 to
        10. This fades to nothing at 1.5 m/s.
    cut_sd : float, default 0
        The scatter in seeing the angle of a long cut, 0 to 20 degrees on the object ball's line.
        That is for the finest cut from 1.45 m, and there is none from within 0.45 m.
    indirect_sd : float, default 0
        The scatter in seeing the line of a ball that is sent into a cushion or another ball, as in
        a double, a plant or a safety: 0 to 20 degrees.
    rebound_pace_sd : float, default 0
        The scatter in judging pace for one cushion after the contact, as a share of the speed, 0 to
        0.3. It grows as the root of the number of cushions that the two balls take.
    rebound_side_sd : float, default 0
        The scatter in judging side for one cushion after the contact, 0 to 0.5 in the units of
        `side`. It grows as the root of the white's cushions. The player aims for the side that they
        have chosen, so it loses position and not the pot.

    Raises
    ------
    SnookerError
        If a figure is out of range.

    Examples
    --------
    >>> pupil = sl.Player(aim_sd=0.2, speed_sd=0.1, tip_sd=0.05, name="Pupil")
    >>> pupil.aim_sd > sl.Player.preset("pro").aim_sd
    True
    """

    aim_sd: float = 0.0
    speed_sd: float = 0.0
    tip_sd: float = 0.0
    aim_bias: float = 0.0
    side_bias: float = 0.0
    power_growth: float = 0.0
    awkward_growth: float = 0.0
    name: str = "custom"
    sighting_sd: float = 0.0
    spin_sd: float = 0.0
    allowance_sd: float = 0.0
    rebound_sd: float = 0.0
    lapses: float = 0.0
    rest_growth: float = 0.0
    left_handed: bool = False
    drift_sd: float = 0.0
    crawl_growth: float = 0.0
    cut_sd: float = 0.0
    indirect_sd: float = 0.0
    rebound_pace_sd: float = 0.0
    rebound_side_sd: float = 0.0

    def __post_init__(self) -> None:
        label(self.name, "A player's name")
        if not isinstance(self.left_handed, bool):
            raise SnookerError(f"left_handed is True or False, not {quoted(self.left_handed)}.")
        side = tip_offset(self.side_bias, "side_bias", ("left", "right"))
        object.__setattr__(self, "side_bias", side)
        for error, limits in _RANGES.items():
            object.__setattr__(self, error, number(getattr(self, error), error, *limits))

    @staticmethod
    def preset(name: str = "club", *, left_handed: bool = False) -> Player:
        """A typical player of some standard, fitted to real strokes and breaks.

        Parameters
        ----------
        name : {"beginner", "club", "league", "semi-pro", "pro"}, default "club"
            From weakest to strongest.
        left_handed : bool, default False
            It decides which strokes need the rest.

        Returns
        -------
        Player
        """
        name = one_of(name, PRESETS, "player")
        return Player(**errors_on_the_scale(PRESETS[name]), name=name, left_handed=left_handed)

    @staticmethod
    def of_standard(standard: float, *, left_handed: bool = False) -> Player:
        """A player anywhere on the scale that runs through the presets.

        Parameters
        ----------
        standard : float
            From -1 to 5: 0 is a beginner, 1 club, 2 league, 3 semi-pro and 4 pro.
        left_handed : bool, default False
            It decides which strokes need the rest.

        Returns
        -------
        Player
        """
        errors = errors_on_the_scale(aim_at_standard(number(standard, "standard", -1, 5)))
        return Player(
            **errors, name=f"a player of standard {standard:.2g}", left_handed=left_handed
        )

    def _sentences(self) -> Sequence[str]:
        said = [
            f"{capital(player_words(self))}: typically {self.aim_sd:.2g}° out in aim, "
            f"{self.speed_sd:.0%} in pace and {2 * self.tip_sd:.2g} of a tip on the white."
        ]
        if self.sighting_sd:
            said.append(f"Sees the contact to within about {1000 * self.sighting_sd:.1g} mm.")
        if self.rebound_pace_sd:
            said.append(f"Misjudges the pace off a cushion by about {self.rebound_pace_sd:.0%}.")
        if self.lapses:
            said.append(f"One stroke in {1 / self.lapses:.0f} is a lapse.")
        if self.aim_bias:
            way = "left" if self.aim_bias > 0 else "right"
            said.append(f"Aims {abs(self.aim_bias):.2g}° to the {way} on average.")
        if self.side_bias:
            way = "right" if self.side_bias > 0 else "left"
            said.append(f"Strikes {2 * abs(self.side_bias):.2g} of a tip to the {way} on average.")
        return said

    def to_dataframe(self) -> pd.DataFrame:
        return pd.DataFrame([asdict(self)]).set_index("name")

    def save(self, path: files.FilePath) -> None:
        """Write the name and errors as TOML.

        Parameters
        ----------
        path : str or path-like
            In a folder that exists. A player already there is replaced, but no other file.
        """
        save_document(path, "player", asdict(self), Player.load)

    @staticmethod
    def load(path: files.FilePath) -> Player:
        """Read a saved player.

        Parameters
        ----------
        path : str or path-like
            A TOML file, as `save` writes.

        Returns
        -------
        Player

        Raises
        ------
        SnookerError
            If the file is not a player, or has an unknown key or a figure out of range.
        """
        with errors_named_after(path):
            return player_from_data(parse_document(files.read_text(path), "player"))


def player_from_data(data: object) -> Player:
    return Player(**section(data, "the player", ("name", "left_handed", *_RANGES)))


def as_player(player: Player | str | None) -> Player:
    """A player from whatever a `player=` argument may be: a Player, a preset's name or None."""
    if isinstance(player, Player):
        return player
    if player is None or isinstance(player, str):
        return Player.preset("club" if player is None else player)
    raise SnookerError(f'player must be a Player or a name such as "club", not {quoted(player)}.')


@lru_cache(maxsize=64)
def unbiased(player: Player) -> Player:
    """The player with no bias of aim or side. They do not know of it, so they plan without it."""
    return replace(player, aim_bias=0, side_bias=0)


def player_words(player: Player) -> str:
    """A player in a sentence: "a club player", or a person's own name."""
    if player.name == "custom":
        return "this player"
    if player.name in PRESETS:
        return f"a {player.name}" + (" player" if player.name in ("club", "league") else "")
    return player.name
