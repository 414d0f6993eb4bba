"""One stroke of a film: what was seen, and the stroke that fits it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
import pandas as pd

from snookerlab.common.display import Shown, sentences_of
from snookerlab.common.geometry import Floats, Point, bearing, distance, turned
from snookerlab.common.text import listed
from snookerlab.model.easing_apart import pushed_apart
from snookerlab.model.names import POCKETS, the_pocket
from snookerlab.model.pace import pace_word
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.model.vocabulary import tip_words
from snookerlab.players.player import Player
from snookerlab.shots.pot import Pot
from snookerlab.training.moment import Moment
from snookerlab.video import fitting
from snookerlab.video.refereeing import moment_alone
from snookerlab.video.seen_strokes import Seen, a_ball

_NO_FIT = 0.12  # m RMS; no shot is given for a stroke that is fitted worse than this
_NINE_IN_TEN = 1.645
_UNKNOWN_SPIN = 0.3  # side or top is unknown if its range reaches this far each way
# Errors that no fit can show, as standard deviations (assumed): the picture's scale, the balls'
# places in metres, and the spin that a different cloth or a raised cue would need.
_SCALE, _PLACE, _SPIN = 0.015, 0.004, 0.05
_AT_A_POCKET = 8.0  # degrees; a ball that is sent nearer than this to a pocket was meant for it


class Miss(NamedTuple):
    pocket: str
    how: str  # "thick", "thin", "left", "right" or "short"
    by: float  # metres from the middle of the pocket, or short of it


@dataclass(frozen=True, eq=False, repr=False)
class FilmedStroke(Shown):
    """One of a `Film`'s strokes. It draws the paths that were seen beside those that were fitted.

    Attributes
    ----------
    start : float
        When the white was struck, in seconds into the film.
    first_hit : str or None
        The ball that it struck first.
    potted : mapping of str to str
        Each ball that dropped, with its pocket.
    before : Position
        The balls as it began.
    after : Position
        The balls as they stopped, before any was put back.
    shot : Shot or None
        The level stroke that best fits the paths, or None if none does.
    errors : mapping of str to float
        For the shot's "aim" in degrees, "speed" in m/s, "side" and "top": the distance within which
        it truly lies nine times in ten. Spin that the paths do not show has NaN.
    misfit : float
        The RMS distance in metres of the white and the first ball from their fitted paths.
    doubts : tuple of str
        What was not plainly seen.
    moment : Moment or None
        Its review, once `beside_the_best` has been asked for.

    Examples
    --------
    >>> stroke = sl.read_video("data/films/line-up.mp4").strokes[-1]
    >>> stroke.first_hit, dict(stroke.potted), stroke.missed[1]
    ('pink', {}, 'thin')
    """

    start: float
    first_hit: str | None
    potted: Mapping[str, str]
    before: Position
    after: Position
    shot: Shot | None
    errors: Mapping[str, float]
    misfit: float
    doubts: tuple[str, ...]
    _paths: Mapping[str, Floats]
    moment: Moment | None = None

    @property
    def tracks(self) -> pd.DataFrame:
        """Each sighting of a moving ball: the `time` in seconds, the `ball`, and `x` and `y`."""
        rows = [(t, ball, x, y) for ball, path in self._paths.items() for t, x, y in path.tolist()]
        return pd.DataFrame(sorted(rows), columns=["time", "ball", "x", "y"])

    @property
    def missed(self) -> tuple[str, str, float] | None:
        """For a pot that failed: the pocket, "thick", "thin" or "short", and by how many metres.

        That is measured at the pocket. A straight pot is missed "left" or "right".
        """
        ball = self.first_hit
        if ball is None or ball not in self._paths or ball in self.potted:
            return None
        return _miss_of(self.before, ball, self._paths[ball])

    @property
    def pocket(self) -> str | None:
        """The pocket that the first ball went into or missed, or None if it was no pot."""
        missed = self.missed
        return missed[0] if missed else self.potted.get(self.first_hit or "")

    def beside_the_best(self, player: Player | str | None = None) -> FilmedStroke:
        """The stroke, judged as `review` would with the scores level, and drawn beside the best.

        Parameters
        ----------
        player : Player or str, optional
            The standard by which to judge, "club" by default.

        Returns
        -------
        FilmedStroke
            With its `moment`.

        Raises
        ------
        SnookerError
            If it has no fitted shot.
        """
        return replace(self, moment=moment_alone(self, player))

    def _sentences(self) -> Sequence[str]:
        judged = sentences_of(self.moment)[1:] if self.moment else []
        return (
            f"At {self.start:.1f} s {outcome_words(self)}.",
            *self._cueing(),
            *judged,
            *self.doubts,
        )

    def _cueing(self) -> list[str]:
        if not (shot := self.shot):
            return ["No stroke fits the paths."]
        unknown = [spin for spin in ("side", "top") if np.isnan(self.errors[spin])]
        # Spin that may be nil, or is unknown, is left out of the words.
        spins = {"side": shot.side, "top": shot.top}
        side, top = (each * (abs(each) > self.errors[spin]) for spin, each in spins.items())
        pace = pace_word(shot.speed, self.before.table)
        said = f"It is played {pace}, at {shot.speed:.2f} ± {self.errors['speed']:.2f} m/s"
        if side or top or not unknown:
            said += f", {tip_words(side, top, 'plain ball')}"
        what = "spin" if unknown[1:] else "side" if "side" in unknown else "top or screw"
        hidden = f"Its {what} cannot be told from the paths."
        return [f"{said}.", hidden if unknown else ""]

    def to_dataframe(self) -> pd.DataFrame:
        """The stroke as one row.

        Returns
        -------
        DataFrame
            start, first_hit, potted, pocket, missed and missed_by; then aim, speed, side and top,
            each with its error and NaN where unknown; and misfit.
        """
        _, how, by = self.missed or (None, None, np.nan)
        row = {
            "start": self.start,
            "first_hit": self.first_hit,
            "potted": ", ".join(self.potted),
            "pocket": self.pocket,
            "missed": how,
            "missed_by": by,
        }
        for name in ("aim", "speed", "side", "top"):
            error = self.errors.get(name, np.nan)
            row[name] = np.nan if np.isnan(error) else getattr(self.shot, name)
            row[f"{name}_error"] = error
        return pd.DataFrame([row | {"misfit": self.misfit}])


def outcome_words(stroke: FilmedStroke) -> str:
    ball = stroke.first_hit
    said = f"the white strikes {a_ball(ball) if ball else 'no ball'}"
    if ball and (missed := stroke.missed):
        pocket, how, by = missed
        said = f"{a_ball(ball)} misses {the_pocket(pocket)}, {1000 * by:.0f} mm {how}"
    pots = [f"{a_ball(b)} goes into {the_pocket(pocket)}" for b, pocket in stroke.potted.items()]
    return listed(pots if ball in stroke.potted else [said, *pots])


def paths_of(stroke: FilmedStroke) -> dict[str, Floats]:
    """Each moving ball's path, from its place to where it stopped or dropped."""
    pockets = {each.name: each.fall_centre for each in stroke.before.table.pockets}
    ends = dict(stroke.after) | {ball: pockets[name] for ball, name in stroke.potted.items()}
    paths = {}
    for ball in [each for each in stroke.before if each in stroke._paths or each in stroke.potted]:
        seen = stroke._paths.get(ball, np.empty((0, 3)))[:, 1:]
        paths[ball] = np.vstack(
            [stroke.before[ball], seen, *([ends[ball]] if ball in ends else [])]
        )
    return paths


def _miss_of(position: Position, ball: str, path: Floats) -> Miss | None:
    place, table = np.array(position[ball]), position.table
    ways = [Pot(position, ball, pocket) for pocket in POCKETS]
    rough = fitting.setting_off(place, path)
    pot = min(
        ways,
        key=lambda way: abs(turned(bearing(place, table.pockets[way.pocket_index].origin) - rough)),
    )
    if not pot.is_open:
        return None
    # A ball that meets a cushion on the way is judged by its line up to there.
    clear = np.minimum(path[:, 1:], np.subtract((table.width, table.length), path[:, 1:])).min(
        axis=1
    )
    reaches = np.argmax(np.r_[clear < 1.5 * table.ball_radius, True])
    sent = fitting.setting_off(place, path[: max(reaches, 3)], 0.85 * pot.run)
    off, cut = float(turned(sent - pot.lines.centre)), float(pot.cut(position["white"]))
    short = pot.run - float(distance(path[:, 1:], place).max())
    if abs(off) > _AT_A_POCKET or abs(cut) > 75 or short > 0.35 * pot.run:
        return None
    if short > 0.02 and pot.lines.right <= pot.lines.centre + off <= pot.lines.left:
        return Miss(pot.pocket, "short", short)
    how = "left" if off > 0 else "right"
    if abs(cut) > 3:
        how = "thin" if off * cut > 0 else "thick"
    return Miss(pot.pocket, how, abs(np.radians(off)) * pot.run)


def as_position(places: Mapping[str, Floats | Point], table: Table) -> Position:
    """The balls as they were seen, eased apart if they seemed to overlap."""
    eased = pushed_apart(np.reshape(list(places.values()), (-1, 2)), np.ones(len(places)), table)
    return Position(dict(zip(places, eased.tolist(), strict=True)), table)


def filmed_stroke(seen: Seen, first: fitting.Fitted, table: Table) -> FilmedStroke:
    """The stroke on `table`, given a `first` fit of it in which the cloth was free."""
    before, after = as_position(seen.before, table), as_position(seen.after, table)
    fitted, shot, errors = fitting.fit_on(seen, before, first), None, {}
    if fitted.misfit < _NO_FIT:
        errors = _errors(fitted, seen, before)
        if np.isnan(errors["side"]):  # or a review would blame side that may not have been played
            fitted = fitting.without_side(seen, before, fitted)
        shot = fitting.shot_of(fitted, table)
        if ball := seen.first_hit:
            shot = fitting.made_to_agree(shot, before, ball, seen.potted.get(ball))
    return FilmedStroke(
        float(seen.start),
        seen.first_hit,
        MappingProxyType(seen.potted),
        before,
        after,
        shot,
        MappingProxyType(errors),
        fitted.misfit,
        tuple(seen.doubts),
        seen.paths,
    )


def _errors(fitted: fitting.Fitted, seen: Seen, before: Position) -> dict[str, float]:
    spread = np.sqrt(np.diag(fitted.covariance))
    run = distance(before["white"], before[seen.first_hit]) if seen.first_hit else 1.0
    side, top = (np.hypot(spread[each], _SPIN) for each in (fitting.SIDE, fitting.TOP))
    # The cue's aim is the white's line less its squirt, which is about 2° at full side.
    aim = np.linalg.norm([spread[fitting.LINE], np.degrees(2**0.5 * _PLACE / run), 2 * side])
    speed = np.exp(fitted.unknowns[fitting.PACE])
    errors = {"aim": aim, "speed": speed * np.hypot(spread[fitting.PACE], _SCALE)}
    errors = {
        name: _NINE_IN_TEN * float(each)
        for name, each in (errors | {"side": side, "top": top}).items()
    }
    return errors | {spin: np.nan for spin in ("side", "top") if errors[spin] > _UNKNOWN_SPIN}
