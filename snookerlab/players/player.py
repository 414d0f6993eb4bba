"""A player, as the sizes of their errors, and the presets."""

from __future__ import annotations

from dataclasses import asdict, dataclass

import pandas as pd

from snookerlab.common import files
from snookerlab.common.checks import label, number, one_of
from snookerlab.common.display import Shown
from snookerlab.common.documents import parse_document, save_document, section
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.text import capital

_RANGES = {
    "aim_sd": (0, 10),
    "speed_sd": (0, 0.5),
    "tip_sd": (0, 0.5),
    "aim_bias": (-10, 10),
    "side_bias": (-0.5, 0.5),
    "power_growth": (0, 5),
    "awkward_growth": (0, 10),
}

# Assumptions, set by the pot rates that they produce (docs/potting.md).
PRESETS = {
    "beginner": (0.30, 0.12, 0.070, 0.10, 1.0),
    "club": (0.15, 0.08, 0.038, 0.10, 0.8),
    "league": (0.072, 0.055, 0.019, 0.10, 0.6),
    "pro": (0.028, 0.03, 0.0075, 0.10, 0.4),
}


@dataclass(frozen=True, kw_only=True)
class Player(Shown):
    """A player, as the sizes of their independent normal errors.

    Whatever is omitted is 0, so ``Player()`` never errs. `Player.preset` has ready-made players,
    and `fit_player` finds one from a practice log.

    Parameters
    ----------
    aim_sd : float, default 0
        The scatter (standard deviation) of aim, 0 to 10 degrees.
    speed_sd : float, default 0
        The scatter of pace, as a share of the speed, 0 to 0.5.
    tip_sd : float, default 0
        The scatter of the tip, both across and up, 0 to 0.5. It is in the units of a shot's `side`,
        where one tip is 0.5.
    aim_bias : float, default 0
        A steady error of aim, -10 to 10 degrees; positive is to the left.
    side_bias : float, default 0
        Unintended side, -0.5 to 0.5 in the units of `side`; positive is to the right.
    power_growth : float, default 0
        The share by which the scatter of aim and tip grows for each m/s above 1, from 0 to 5.
    awkward_growth : float, default 0
        The most that it grows, as a share from 0 to 10, when a cushion or a ball is in the way of
        the bridge. This fades to nothing with 150 mm of room to the cushion, or 250 mm to the ball.
    name : str, default "custom"
        What pictures and sentences call them: one line of up to 80 letters.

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

    def __post_init__(self) -> None:
        label(self.name, "A player's name")
        for error, limits in _RANGES.items():
            object.__setattr__(self, error, number(getattr(self, error), error, *limits))

    @staticmethod
    def preset(name: str = "club") -> Player:
        """A typical player of some standard. The figures are assumptions (docs/potting.md).

        Parameters
        ----------
        name : {"beginner", "club", "league", "pro"}, default "club"
            The standard, from weakest to strongest.

        Returns
        -------
        Player
        """
        name = one_of(name, PRESETS, "player")
        aim, speed, tip, power, awkward = PRESETS[name]
        return Player(
            aim_sd=aim,
            speed_sd=speed,
            tip_sd=tip,
            power_growth=power,
            awkward_growth=awkward,
            name=name,
        )

    @property
    def words(self) -> str:
        said = (
            f"{capital(player_words(self))}: typically {self.aim_sd:.2g}° out in aim, "
            f"{self.speed_sd:.0%} in pace and {2 * self.tip_sd:.2g} of a tip on the white."
        )
        if self.aim_bias:
            way = "left" if self.aim_bias > 0 else "right"
            said += f" Aims {abs(self.aim_bias):.2g}° to the {way} on average."
        if self.side_bias:
            way = "right" if self.side_bias > 0 else "left"
            said += f" Strikes {2 * abs(self.side_bias):.2g} of a tip to the {way} on average."
        return said

    def to_dataframe(self) -> pd.DataFrame:
        return pd.DataFrame([asdict(self)]).set_index("name")

    def save(self, path: files.FilePath) -> None:
        """Write the name and errors as TOML.

        Parameters
        ----------
        path : str or path-like
            In a folder that exists. A file already there is replaced, unless it is read-only.
        """
        save_document(path, "player", asdict(self))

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
    return Player(**section(data, "the player", ("name", *_RANGES)))


def as_player(player: Player | str | None) -> Player:
    """A player from whatever a `player=` argument may be: a Player, a preset's name or None."""
    if isinstance(player, Player):
        return player
    if player is None or isinstance(player, str):
        return Player.preset("club" if player is None else player)
    raise SnookerError(f'player must be a Player or a name such as "club", not {quoted(player)}.')


def player_words(player: Player) -> str:
    """A player in a sentence: "a club player", or a person's own name."""
    if player.name == "custom":
        return "this player"
    if player.name in PRESETS:
        return f"a {player.name}" + " player" * (player.name in ("club", "league"))
    return player.name
