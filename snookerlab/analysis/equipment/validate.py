"""The engine beside measurements of real tables, which are with their sources in data/measured."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from snookerlab.common.bundled import bundled
from snookerlab.common.checks import one_of
from snookerlab.common.display import Shown
from snookerlab.common.geometry import Floats, heading
from snookerlab.model.constants import GRAVITY
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table, as_table
from snookerlab.physics.result import Result, simulate
from snookerlab.shots.pace import ROLLING

_JUST_AFTER = 1e-7  # s
_TELEVISION = "balls tracked on television"


@dataclass(frozen=True, eq=False, repr=False)
class Validation(Shown):
    """Outside figures and the engine's, case by case, from `validate`.

    Attributes
    ----------
    title : str
        The experiment, in words.
    source : str
        Whose figures they are, and whether measured or modelled.
    case : str
        What differs from row to row, and the heading of that column.
    quantity : str
        What is compared.
    unit : str
        Its unit as printed after a figure, such as " m/s" or "°". A ratio has none.
    table : Table
        The table that the engine played on.

    Examples
    --------
    >>> sl.validate("cushion_speed").quantity
    'speed out'
    """

    title: str
    source: str
    case: str
    quantity: str
    unit: str
    table: Table
    _rows: pd.DataFrame

    def _sentences(self) -> Sequence[str]:
        rows = self.to_dataframe()
        worst = rows.loc[rows.error.abs().idxmax()]
        case = worst[self.case] if isinstance(worst[self.case], str) else f"{worst[self.case]:g}"
        return (
            f"{self.title}: {math.sqrt((rows.error**2).mean()):.2g}{self.unit} RMS over "
            f"{len(rows)} points.",
            f"That is on the {self.table.name} table, against {self.source}, "
            f"and at worst {worst.error:+.2g}{self.unit} or {worst.error_share:+.1%} "
            f"({self.case}: {case}).",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each case.

        Returns
        -------
        DataFrame
            The case; published, engine and error (engine less published), in `unit`; and
            error_share, the error as a share of the published figure.
        """
        error = self._rows.engine - self._rows.published
        return self._rows.assign(error=error, error_share=error / self._rows.published)


def validate(experiment: str, *, table: Table | str | None = None) -> Validation:
    """Repeat a published experiment, or a measurement from television, in the engine.

    Parameters
    ----------
    experiment : str
        From the papers, "cushion_speed" or "cushion_angle" for a rebound, "head_on" for a full-ball
        impact, or "oblique_speed" or "oblique_angle" for five cuts. From television,
        "television_roll" for how a rolling ball slows, or "television_rebound_speed" or
        "television_rebound_angle" for the roll after a cushion. The sources are in data/measured.
    table : Table or str, optional
        A Table or a preset's name. By default "club" for the papers' experiments, since it has
        their constants, and "match" for television.

    Returns
    -------
    Validation
        The outside figures beside the engine's.

    Examples
    --------
    >>> list(sl.validate("oblique_angle").to_dataframe())
    ['shot', 'published', 'engine', 'error', 'error_share']
    """
    repeat, usual_table = _EXPERIMENTS[one_of(experiment, _EXPERIMENTS, "experiment")]
    return repeat(as_table(usual_table if table is None else table))


def _measured(name: str) -> pd.DataFrame:
    return pd.read_csv(bundled("data") / "measured" / f"{name}.csv")


def _compared(table: Table, about: tuple[str, str, str, str, str], *columns: object) -> Validation:
    rows = pd.DataFrame(dict(zip((about[2], "published", "engine"), columns, strict=True)))
    return Validation(*about, table, rows)


def _off_the_cushion(table: Table, speed: float, angle: float) -> Floats:
    """The velocity just after a rolling ball meets the top cushion at `angle` to it."""
    frozen = Position({"white": (table.width / 2, table.length - table.ball_radius)}, table)
    return simulate(frozen, Shot(angle, speed, top=ROLLING)).states("white", _JUST_AFTER)[2:4]


def _collision(table: Table, speed: float, cut: float) -> Result:
    """A white rolling up the table, at the instant that it cuts a ball to the left."""
    white = np.array([table.width / 2, table.length / 4])
    blue = white + 2 * table.ball_radius * heading(90 + cut)
    return simulate(Position({"white": white, "blue": blue}, table), Shot(90, speed, top=ROLLING))


def _once_rolling(result: Result, ball: str) -> Floats:
    events = result.events
    return result.states(
        ball, events[(events.ball == ball) & (events.kind == "roll")].time.iloc[0]
    )[2:4]


def _cushion_speed(table: Table) -> Validation:
    rows = _measured("cushion_rebound_mathavan2010_fig7")
    engine = [-_off_the_cushion(table, speed, 90)[1] for speed in rows.incident_m_s]
    about = (
        "Square-on cushion rebound",
        "the measurements of Mathavan et al. (2010)",
        "speed in, m/s",
        "speed out",
        " m/s",
    )
    return _compared(table, about, rows.incident_m_s, rows.rebound_m_s, engine)


def _cushion_angle(table: Table) -> Validation:
    rows = _measured("cushion_oblique_MODEL_mathavan2010_fig8")
    angles = rows.incident_deg_from_cushion_line
    x, y = np.transpose([_off_the_cushion(table, 1.0, angle) for angle in angles])
    about = (
        "Cushion rebound angle",
        "the model of Mathavan et al. (2010)",
        "angle in, degrees",
        "angle out",
        "°",
    )
    return _compared(
        table, about, angles, rows.rebound_deg_from_cushion_line, np.degrees(np.arctan2(-y, x))
    )


def _head_on(table: Table) -> Validation:
    rows = _measured("head_on_mathavan2014_fig4")
    engine = [_collision(table, v, 0).states("blue", _JUST_AFTER)[3] for v in rows.cue_ball_in_m_s]
    about = (
        "Full-ball impact",
        "the measurements of Mathavan et al. (2014)",
        "white's speed, m/s",
        "object ball's speed",
        " m/s",
    )
    return _compared(table, about, rows.cue_ball_in_m_s, rows.object_ball_out_measured_m_s, engine)


def _oblique_shots(table: Table) -> tuple[pd.DataFrame, list[Result]]:
    rows = _measured("oblique_shots_mathavan2009_2014")
    return rows, [_collision(table, row.v0_m_s, row.cut_deg) for row in rows.itertuples()]


def _oblique_speed(table: Table) -> Validation:
    rows, shots = _oblique_shots(table)
    cases = [f"{ball} {n}" for n in rows.index + 1 for ball in ("white", "object")]
    engine = [
        math.hypot(*_once_rolling(shot, ball)) for shot in shots for ball in ("white", "blue")
    ]
    published = rows[["cue_speed_measured_m_s", "object_speed_measured_m_s"]].to_numpy().ravel()
    about = (
        "Speeds after five cuts",
        "the measurements of Mathavan et al. (2009)",
        "ball and shot",
        "speed once rolling",
        " m/s",
    )
    return _compared(table, about, cases, published, engine)


def _oblique_angle(table: Table) -> Validation:
    rows, shots = _oblique_shots(table)
    engine = [math.degrees(math.atan2(*_once_rolling(shot, "white"))) for shot in shots]
    about = (
        "The white's turn after five cuts",
        "the measurements of Mathavan et al. (2009)",
        "shot",
        "turn",
        "°",
    )
    return _compared(
        table, about, [str(n) for n in rows.index + 1], rows.cue_angle_measured_deg, engine
    )


def _slowing(table: Table, speed: float) -> float:
    """The deceleration of a ball that starts to roll up the table from the baulk cushion."""
    start = Position({"white": (table.width / 2, 2 * table.ball_radius)}, table)
    result, seconds = simulate(start, Shot(90, speed, top=ROLLING)), 0.05
    return (speed - math.hypot(*result.states("white", seconds)[2:4])) / seconds


def _television_roll(table: Table) -> Validation:
    rows = _measured("television_rolls").sort_values("speed_m_s", ignore_index=True)
    engine = [_slowing(table, speed) for speed in rows.speed_m_s]
    about = (
        "A rolling ball on tournament cloth",
        _TELEVISION,
        "speed, m/s",
        "deceleration",
        " m/s²",
    )
    return _compared(table, about, rows.speed_m_s, rows.deceleration_m_s2, engine)


def _settled_rebound(table: Table, speed: float, angle: float) -> tuple[float, float]:
    """The speed out over the speed in, and the angle out, of a rolling ball without side.

    Angles are from square. As in the measurements, both are those of the roll that follows the
    rebound, carried back to the moment of impact.
    """
    frozen = Position({"white": (table.width / 6, table.length - table.ball_radius)}, table)
    result = simulate(frozen, Shot(90 - angle, speed, top=ROLLING))
    events = result.events
    rolls_at = events.time[(events.kind == "roll") & (events.time > _JUST_AFTER)].iloc[0]
    x, y = result.states("white", rolls_at)[2:4]
    at_impact = math.hypot(x, y) + table.physics.rolling * GRAVITY * rolls_at
    return at_impact / speed, math.degrees(math.atan2(x, -y))


def _television_rebounds(table: Table) -> tuple[pd.DataFrame, Floats]:
    rows = _measured("television_rebounds").sort_values("angle_in_deg", ignore_index=True)
    arrivals = zip(rows.speed_in_m_s, rows.angle_in_deg, strict=True)
    return rows, np.array([_settled_rebound(table, *arrival) for arrival in arrivals])


def _television_rebound_speed(table: Table) -> Validation:
    rows, engine = _television_rebounds(table)
    about = (
        "Settled speed off a cushion",
        _TELEVISION,
        "angle in, degrees from square",
        "speed out over speed in",
        "",
    )
    return _compared(table, about, rows.angle_in_deg, rows.settled_speed_ratio, engine[:, 0])


def _television_rebound_angle(table: Table) -> Validation:
    rows, engine = _television_rebounds(table)
    about = (
        "Settled angle off a cushion",
        _TELEVISION,
        "angle in, degrees from square",
        "angle out",
        "°",
    )
    return _compared(table, about, rows.angle_in_deg, rows.settled_angle_out_deg, engine[:, 1])


# Each experiment, and the preset that has the cloth on which it was measured.
_EXPERIMENTS = {
    "cushion_speed": (_cushion_speed, "club"),
    "cushion_angle": (_cushion_angle, "club"),
    "head_on": (_head_on, "club"),
    "oblique_speed": (_oblique_speed, "club"),
    "oblique_angle": (_oblique_angle, "club"),
    "television_roll": (_television_roll, "match"),
    "television_rebound_speed": (_television_rebound_speed, "match"),
    "television_rebound_angle": (_television_rebound_angle, "match"),
}
