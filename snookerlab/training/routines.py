"""Practice routines, each a small file that fits any table."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from typing import Any

import pandas as pd

from snookerlab.common import files
from snookerlab.common.bundled import bundled
from snookerlab.common.checks import label, number, one_of, whole_number
from snookerlab.common.display import Shown
from snookerlab.common.documents import save_document, saved_in, section
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.text import suggestion
from snookerlab.model.migration import read_document
from snookerlab.model.position import Position, as_position
from snookerlab.model.table import Table, as_table, table_from_data, table_to_brief, table_to_data
from snookerlab.players.player import Player, as_player
from snookerlab.players.presets import PRESETS
from snookerlab.shots.pot import Pot
from snookerlab.training import routine_layout
from snookerlab.training.fitting.pass_marks import (
    is_a_clearance,
    mark_at,
    standard_for,
    usual_score,
)
from snookerlab.training.fitting.scale import HIGHEST, LOWEST, standard_words
from snookerlab.training.routine_names import RoutineNames

SCORINGS = {
    "made": "successes out of attempts",
    "break": "the points in a break",
    "run": "the longest run",
    "level": "the level reached",
    "points": "points by its own scale",
}
# The rules, beyond a plain break or plain pots, that the computer knows how to play by.
PLAYS = ("reds in order", "ladder", "over the spots", "screw back", "break-off", "safety", "escape")
_LONGEST_TEXT = 600
_MOST_LISTED = 20


@dataclass(frozen=True, kw_only=True, repr=False)
class Routine(Shown):
    """A routine laid out on a table. Its spacings are customs, not standards.

    Get one with balls from `preset`, `from_position` or `load`. One made directly has none, but
    gives `read_log` a name and a way of scoring. Each text is of up to 600 letters, and each list
    of up to 20 texts.

    Parameters
    ----------
    name : str
        One line of up to 80 letters.
    purpose : str, optional
        What it trains.
    rules : str, optional
        How to play it.
    scoring : str, optional
        "made" (successes out of attempts), "break" (the points in a break), "run" (the longest
        run), "level" (the level reached) or "points" (by its own scale).
    out_of : int, optional
        The usual total, 1 to 10,000; none by default.
    pass_mark : int, optional
        The score to reach, 1 to 10,000; none by default.
    standard : float, optional
        Whom the pass mark suits, as in `Player.of_standard`: 2, a league player, for the library's
        routines. With none, the mark is the same for everyone.
    plain_pots : bool, optional
        Whether a success is just the pot from each mark, so that a player can be fitted.
    aliases : sequence of str, optional
        Other names by which a log may call it.
    focus : sequence of str, optional
        The skills that it works on, such as "position".
    variations : sequence of str, optional
        Other ways to play it, in words.
    table : Table, optional
        A table or a preset's name, "match" by default.
    usual_scores : sequence of float, optional
        The average scores of the five presets, from beginner to pro, which give their marks.
    play : str, optional
        A rule for `practise` to keep: "reds in order", "ladder", "over the spots", "screw back",
        "break-off", "safety" or "escape". Each is that of the library's routine of its kind.

    Examples
    --------
    >>> line_up = sl.Routine.preset("line-up", table="10ft")
    >>> line_up.scoring, line_up.table.name
    ('break', '10ft')
    """

    name: str
    purpose: str = ""
    rules: str = ""
    scoring: str = "made"
    out_of: int | None = None
    pass_mark: int | None = None
    standard: float | None = None
    plain_pots: bool = False
    aliases: tuple[str, ...] = ()
    focus: tuple[str, ...] = ()
    variations: tuple[str, ...] = ()
    table: Table = field(default_factory=Table)
    usual_scores: tuple[float, ...] = ()
    play: str = ""
    _layout: str = "{}"  # held as JSON so that a routine is hashable

    def __post_init__(self) -> None:
        object.__setattr__(self, "table", as_table(self.table))
        label(self.name, "A routine's name")
        object.__setattr__(self, "scoring", one_of(self.scoring, SCORINGS, "scoring"))
        if not isinstance(self.plain_pots, bool):
            raise SnookerError(f"plain_pots is true or false, not {quoted(self.plain_pots)}.")
        for name in ("purpose", "rules"):
            _text(getattr(self, name), name)
        for name in ("out_of", "pass_mark"):
            if getattr(self, name) is not None:
                whole_number(getattr(self, name), name, 1, 10_000)
        if self.standard is not None:
            object.__setattr__(self, "standard", number(self.standard, "standard", LOWEST, HIGHEST))
        for name in ("aliases", "focus", "variations"):
            texts = getattr(self, name)
            if not isinstance(texts, list | tuple) or len(texts) > _MOST_LISTED:
                raise SnookerError(f"{name} must be a list of up to {_MOST_LISTED} texts.")
            object.__setattr__(self, name, tuple(_text(text, name) for text in texts))
        object.__setattr__(self, "usual_scores", _usual_scores(self.usual_scores))
        if self.play != "":
            object.__setattr__(self, "play", one_of(self.play, PLAYS, "play"))

    @property
    def positions(self) -> tuple[Position, ...]:
        """The balls for each of the set-ups that the routine is played from."""
        return tuple(mark.position if isinstance(mark, Pot) else mark for mark in self._marks)

    @property
    def _has_balls(self) -> bool:
        return bool(json.loads(self._layout))

    @cached_property
    def _marks(self) -> tuple[Position | Pot, ...]:
        with errors_named_after(f"{self.name} on the {self.table.name} table"):
            return routine_layout.laid_out(json.loads(self._layout), self.table)

    @property
    def position(self) -> Position:
        """The balls for the routine's first set-up."""
        return self.positions[0]

    @property
    def setting_up(self) -> tuple[str, ...]:
        """Where everything goes, a sentence each."""
        said = routine_layout.in_words(json.loads(self._layout), self.table)
        return tuple(line for line in said if not (self._in_hand and line.startswith("White:")))

    @property
    def _in_hand(self) -> bool:
        return "starts anywhere" in self.rules

    def on(self, table: Table | str | None) -> Routine:
        """The same routine on another table, with its lengths scaled to fit.

        Parameters
        ----------
        table : Table, str or None
            A Table or a preset's name; None is "match".

        Returns
        -------
        Routine
            Without any reds of a row that do not fit.
        """
        return replace(self, table=as_table(table))

    def for_player(self, player: Player | str) -> Routine:
        """The same routine, with the pass mark that suits a player's standard.

        Parameters
        ----------
        player : Player or str
            A Player, such as a fit's, or a preset's name.

        Returns
        -------
        Routine
            With their `pass_mark`, of at least 1, and their `standard`. It is unchanged if it has
            no mark, or does not say whom its mark suits.

        Examples
        --------
        >>> blues = sl.Routine.preset("long blues")
        >>> blues.for_player("club").pass_mark < blues.pass_mark < blues.for_player("pro").pass_mark
        True
        """
        standard = standard_for(self, as_player(player))
        if self.standard is None or self.pass_mark is None:
            return self
        return replace(self, pass_mark=max(round(mark_at(self, standard)), 1), standard=standard)

    @staticmethod
    def preset(name: str, *, table: Table | str | None = None) -> Routine:
        """One of the 20 routines that come with the library.

        Parameters
        ----------
        name : str
            Any of its usual names, such as "line-up" or "long blues". `routines()` lists them all.
        table : Table or str, optional
            A Table or a preset's name, "match" by default.

        Returns
        -------
        Routine
            Laid out on that table.

        Raises
        ------
        SnookerError
            If the name is unknown.
        """
        found = find_routine(name) if isinstance(name, str) else None
        if found is None:
            names = [routine.name for routine in _presets()]
            raise SnookerError(
                f"Unknown routine {quoted(name)}.{suggestion(name, names)} "
                f"Choose from {', '.join(names)}."
            )
        return found.on(table)

    @staticmethod
    def from_position(position: Position, name: str, **details: Any) -> Routine:
        """A routine from balls already set up.

        Parameters
        ----------
        position : Position
            The balls, on their table.
        name : str
            One line of up to 80 letters.
        **details
            Any other parameters of Routine but the table: purpose, rules, scoring and so on.

        Returns
        -------
        Routine
            With that one mark.

        Examples
        --------
        >>> position = sl.set_up("half-ball pink, high")
        >>> sl.Routine.from_position(position, "My pinks", out_of=10, pass_mark=6).words
        'My pinks. Pass mark: 6 out of 10.'
        """
        table = as_position(position).table
        balls = {"table": table_to_brief(table), "balls": dict(position)}
        section(details, "a routine", _DETAILS)
        return Routine(name=name, **details, table=table, _layout=json.dumps(balls))

    def _sentences(self) -> Sequence[str]:
        said = [f"{self.name}.", self.purpose, self.rules]
        if not self.pass_mark:
            return said
        total = f" out of {self.out_of}" if self.out_of else ""
        whom = "" if self.standard is None else f", for {standard_words(self.standard)}"
        usual = usual_score(self, self.standard) if self.standard is not None else math.nan
        if self.pass_mark == 1 and usual < 0.5 and is_a_clearance(self):
            once_in = (self.out_of or 10) / usual
            rare = f"about one attempt in {once_in:.0f}" if once_in < 500 else "hardly ever"
            return *said, (
                f"Expect a clearance {rare}{whom}, so count the balls potted and try to beat "
                "your best."
            )
        return *said, f"Pass mark: {self.pass_mark}{total}{whom}."

    def to_dataframe(self) -> pd.DataFrame:
        """Where each ball lies, for each mark.

        Returns
        -------
        DataFrame
            x and y in metres, by mark (from 1) and ball.
        """
        marks = {n: position.to_dataframe() for n, position in enumerate(self.positions, 1)}
        return pd.concat(marks, names=["mark"])

    def sheet(self, path: files.FilePath, *, paper: str = "A4") -> None:
        """Write the printable sheet as PDF, PNG or SVG.

        Parameters
        ----------
        path : str or path
            The file to write, ending in .pdf, .png or .svg.
        paper : str, optional
            "A4" or "Letter".
        """
        from snookerlab.plot import sheets

        sheets.write_routine(self, path, paper)

    def save(self, path: files.FilePath) -> None:
        """Write the routine as TOML, for `load`, `routines` and `read_log`.

        Parameters
        ----------
        path : str or path
            End it in .toml for it to be found in a folder. Only a routine's file is replaced.
        """
        details = {name: getattr(self, name) for name in _DETAILS if getattr(self, name)}
        if self.standard is not None:  # 0, a beginner's standard, must be saved too
            details["standard"] = self.standard
        layout = json.loads(self._layout)
        written_for = table_from_data(layout["table"]) if layout else self.table
        body = details | layout | {"table": table_to_data(written_for)}
        save_document(path, "routine", body, Routine.load)

    @staticmethod
    def load(path: files.FilePath, *, table: Table | str | None = None) -> Routine:
        """Read a routine's file, saved or written by hand.

        Parameters
        ----------
        path : str or path
            A TOML file, like those in data/routines.
        table : Table or str, optional
            A Table or a preset's name; by default the one that it was written for.

        Returns
        -------
        Routine
            Laid out on that table.

        Raises
        ------
        SnookerError
            If the file is not a routine, or its balls cannot be laid out.
        """
        with errors_named_after(path):
            routine = _read(path)
            routine = routine if table is None else routine.on(table)
            routine.positions  # noqa: B018  (so that a fault in the layout names the file)
            return routine


_DETAILS = tuple(f.name for f in fields(Routine) if f.name not in ("table", "_layout"))


def _text(value: object, what: str) -> str:
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        raise SnookerError(
            f"{what} takes text of up to {_LONGEST_TEXT} letters, not {quoted(value)}."
        )
    return value


def _usual_scores(given: object) -> tuple[float, ...]:
    if not isinstance(given, list | tuple) or len(given) not in (0, len(PRESETS)):
        raise SnookerError("usual_scores must list five scores, from a beginner's to a pro's.")
    scores = tuple(number(score, "A usual score", 0, 10_000) for score in given)
    if list(scores) != sorted(scores):
        raise SnookerError("usual_scores must not fall, as they go from a beginner's to a pro's.")
    return scores


def _read(path: files.FilePath) -> Routine:
    body = read_document(files.read_text(path), "routine")
    given = section(body, "the routine", _DETAILS + routine_layout.KEYS, ("name",))
    table = table_from_data(given.pop("table", "match"))
    balls = {key: given.pop(key) for key in routine_layout.KEYS if key in given}
    layout = {"table": table_to_brief(table)} | balls if balls else {}
    return Routine(**given, table=table, _layout=json.dumps(layout, default=str))


@cache
def _presets() -> tuple[Routine, ...]:
    return tuple(map(_read, sorted((bundled("data") / "routines").glob("*.toml"))))


def routines(
    folder: files.FilePath | None = None, *, table: Table | str | None = None
) -> dict[str, Routine]:
    """The library's 20 routines by name, with any of your own.

    Parameters
    ----------
    folder : str or path, optional
        A folder of routine files, which are added or take the place of those of the same name.
    table : Table or str, optional
        A Table or a preset's name, "match" by default.

    Returns
    -------
    dict of str to Routine
        All laid out on that table.

    Raises
    ------
    SnookerError
        If there is no such folder, or a routine in it cannot be read.

    Examples
    --------
    >>> found = sl.routines(table="10ft")
    >>> len(found), found["Long blues"].scoring
    (20, 'made')
    """
    found = {routine.name: routine.on(table) for routine in _presets()}
    if folder is not None:
        paths = saved_in(folder, "routine")
        found |= {r.name: r for r in (Routine.load(path, table=as_table(table)) for path in paths)}
    return found


def find_routine(name: str, known: Sequence[Routine] = ()) -> Routine | None:
    """The one routine that goes by this name, or None if none does or several do.

    It is sought among the `known` ones, or by default among the library's.
    """
    known = known or _presets()
    index, by_name = RoutineNames(), {routine.name: routine for routine in known}
    for routine in known:
        index.add(routine.name, routine.aliases)
    fits = index.named(name)
    return by_name[fits[0]] if len(fits) == 1 else None


def pots_of(routine: Routine) -> list[Pot]:
    """Those of the routine's set-ups that name a ball to pot and its pocket."""
    return [mark for mark in routine._marks if isinstance(mark, Pot)]
