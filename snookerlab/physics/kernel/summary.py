"""What is remembered of a shot: a few counts for every one, and a full log on request."""

import math

from snookerlab.physics.kernel.impacts import ball_friction, slip_between
from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.records import POTTED, Record
from snookerlab.physics.kernel.timing import CLOSING, approach

AT_ONCE = 1e-7  # m; a ball this near, and closing, is struck at the same instant as the first
A_BOUNCE = 0.01  # m/s; a softer touch is part of a lasting contact, and is not counted
_MOST = 255


@compiled
def begin_summary(summary: Record) -> None:
    summary.ok = False
    summary.first_hit = summary.first_jaws = -1
    summary.rattles = 0
    summary.first_hits = summary.cannoned = summary.events = summary.first_time = 0
    summary.cut = summary.throw = summary.object_speed = summary.onward_x = summary.onward_y = 0.0
    summary.cushions_before = summary.cushions_after = summary.white_cushions = summary.cannons = 0
    summary.object_cushions = summary.object_jaws = summary.object_kisses = 0


@compiled
def note_white_contact(
    summary: Record, balls: Record, slots: Record, table: Record, struck: int, closing: float
) -> None:
    """Record in `summary` that the white hits the ball `struck`. Call it before the impact."""
    if summary.first_hit >= 0:
        if slots[struck] != summary.first_hit and closing > A_BOUNCE and summary.cannons < _MOST:
            summary.cannons += 1
            summary.cannoned |= 1 << slots[struck]
        return
    summary.first_hit, summary.first_time = slots[struck], balls[0].t
    summary.first_hits = 1 << slots[struck]
    for index in range(1, len(balls)):
        ball = balls[index]
        if abs(ball.y - balls[0].y) < 3.0 * table.radius and ball.phase != POTTED:
            distance, speed, _nx, _ny = approach(balls[0], ball, balls[0].t)
            if distance < 2.0 * table.radius + AT_ONCE and speed > CLOSING:
                summary.first_hits |= 1 << slots[index]


@compiled
def note_first_impact(summary: Record, white: Record, ball: Record, table: Record) -> None:
    """Record what the white's hit on a still ball is about to do to the two of them."""
    _distance, closing, nx, ny = approach(white, ball, white.t)
    summary.cut = math.atan2(white.vx * ny - white.vy * nx, closing)
    across, _up, slip = slip_between(white, ball, nx, ny)
    push = 0.5 * (1.0 + table.ball_restitution) * closing
    summary.throw = across * min(ball_friction(table, slip) / (slip + 1e-30), 1.0 / (7.0 * push))
    # A sliding ball settles at 5/7 of its velocity and 2/7 of its spin.
    summary.object_speed = 5.0 / 7.0 * push
    summary.onward_x = (5.0 * (white.vx - push * nx) + 2.0 * white.wy) / 7.0
    summary.onward_y = (5.0 * (white.vy - push * ny) - 2.0 * white.wx) / 7.0


@compiled
def note_kiss(summary: Record, one: int, other: int, closing: float) -> None:
    if (one == summary.first_hit or other == summary.first_hit) and closing > A_BOUNCE:
        summary.object_kisses = min(summary.object_kisses + 1, _MOST)


@compiled
def note_contact(
    summary: Record,
    balls: Record,
    slots: Record,
    table: Record,
    one: int,
    other: int,
    closing: float,
) -> None:
    if one == 0 or other == 0:
        note_white_contact(summary, balls, slots, table, one + other, closing)
    else:
        note_kiss(summary, slots[one], slots[other], closing)


@compiled
def note_cushion(summary: Record, slot: int, cushion: int, pocket: int, closing: float) -> None:
    if slot == summary.first_hit:
        summary.object_cushions |= 1 << cushion
        if pocket >= 0 and closing > A_BOUNCE and summary.object_jaws < _MOST:
            summary.object_jaws += 1
    elif slot == 0 and closing > A_BOUNCE:
        summary.white_cushions |= 1 << cushion
        if pocket >= 0 and (summary.first_jaws < 0 or summary.first_jaws == pocket):
            summary.first_jaws, summary.rattles = pocket, min(summary.rattles + 1, _MOST)
        if summary.first_hit < 0:
            summary.cushions_before = min(summary.cushions_before + 1, _MOST)
        else:
            summary.cushions_after = min(summary.cushions_after + 1, _MOST)


@compiled
def pot_has_failed(summary: Record, question: Record) -> bool:
    """Whether the shot has hit a ball or cushion that rules out the intended pot, `question`."""
    strayed = summary.object_cushions & ~question.cushions != 0
    return (
        summary.first_hits & ~question.first_hits != 0
        or (summary.first_hit == question.slot and strayed)
        or summary.cushions_before > question.cushions_before
    )


@compiled
def write_log(
    log: Record, rows: int, ball: Record, slot: int, event: int, other: int, impact: float
) -> int:
    """Write an event to `log` if it fits, and return `rows` + 1 even if it does not.

    The final count tells the caller how long a log the shot needs.
    """
    if rows < len(log):
        row = log[rows]
        row.t, row.x, row.y, row.vx, row.vy = ball.t, ball.x, ball.y, ball.vx, ball.vy
        row.ax, row.ay, row.dwx, row.dwy = ball.ax, ball.ay, ball.dwx, ball.dwy
        row.wx, row.wy, row.wz = ball.wx, ball.wy, ball.wz
        row.phase = ball.phase
        row.ball, row.event, row.other, row.impact = slot, event, other, impact
    return rows + 1
