"""A ball on the cloth: it slides on a parabola, rolls on a line, and stops."""

import math

from snookerlab.physics.kernel.cloth import CREEP, LEAST_DRIFTING, STRETCH, nap_pull, side_left
from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.records import DRIFTING, NEVER, RESTING, ROLLING, SLIDING, Record

STILL = 1e-12  # m/s; a slip or a roll slower than this counts as zero


@compiled
def place(ball: Record, x: float, y: float) -> None:
    """Put a ball down at rest at time zero."""
    ball.x = ball.left = ball.right = x
    ball.y = ball.low = ball.high = y
    ball.t = ball.vx = ball.vy = ball.ax = ball.ay = 0.0
    ball.wx = ball.wy = ball.wz = ball.dwx = ball.dwy = 0.0
    ball.due = ball.horizon = ball.phase_end = ball.drop_time = NEVER
    ball.phase = RESTING
    ball.turn = 0
    ball.partner = ball.pocket = -1


@compiled
def spin_at(ball: Record, table: Record, now: float) -> tuple[float, float, float]:
    dt, side, to_stop = now - ball.t, ball.wz, ball.phase_end - ball.t
    if ball.phase == ROLLING and CREEP * abs(side) < table.spin_decay * to_stop:
        # A shortcut for `side_left` in the usual case, a rolling ball with little side spin.
        side *= (1.0 - dt / to_stop) ** CREEP
    elif side != 0.0 and ball.phase != SLIDING:
        speed = math.sqrt(ball.vx * ball.vx + ball.vy * ball.vy)
        side = side_left(side, speed, dt, table.rolling, table.spin_decay)
    return ball.wx + ball.dwx * dt, ball.wy + ball.dwy * dt, side


@compiled
def advance(ball: Record, table: Record, now: float) -> None:
    """Move a ball on to time `now`, which must not be past the end of its present slide or roll."""
    ball.wx, ball.wy, ball.wz = spin_at(ball, table, now)
    dt = now - ball.t
    ball.t = now
    ball.x += (ball.vx + 0.5 * ball.ax * dt) * dt
    ball.y += (ball.vy + 0.5 * ball.ay * dt) * dt
    ball.vx += ball.ax * dt
    ball.vy += ball.ay * dt


@compiled
def begin_phase(ball: Record, table: Record) -> None:
    """Work out from its velocity and spin how a ball moves next, and until when."""
    slip_x, slip_y = ball.vx - ball.wy, ball.vy + ball.wx
    slip_squared = slip_x * slip_x + slip_y * slip_y
    speed_squared = ball.vx * ball.vx + ball.vy * ball.vy
    if slip_squared > STILL * STILL:
        slip = math.sqrt(slip_squared)
        drag = -table.sliding / slip
        ball.phase = SLIDING
        ball.ax, ball.ay = drag * slip_x, drag * slip_y
        ball.dwx, ball.dwy = 2.5 * ball.ay, -2.5 * ball.ax
        ball.phase_end = ball.t + slip / (3.5 * table.sliding)
        return
    if speed_squared > STILL * STILL:
        speed = math.sqrt(speed_squared)
        drag = -table.rolling / speed
        ball.phase = ROLLING
        ball.ax, ball.ay = drag * ball.vx, drag * ball.vy
        ball.phase_end = ball.t + speed / table.rolling
        if table.nap > 0.0 and speed > LEAST_DRIFTING:
            left = nap_pull(ball, table, speed) / speed
            ball.ax, ball.ay = ball.ax - left * ball.vy, ball.ay + left * ball.vx
            ball.phase, ball.phase_end = DRIFTING, ball.t + STRETCH * speed / table.rolling
    else:
        ball.phase = RESTING
        ball.vx = ball.vy = ball.ax = ball.ay = 0.0
        ball.phase_end = NEVER
    ball.wx, ball.wy = -ball.vy, ball.vx
    ball.dwx, ball.dwy = -ball.ay, ball.ax


@compiled
def end_phase(ball: Record, table: Record) -> None:
    """End a slide or a roll by setting exact rolling or exact rest, leaving no rounding error."""
    if ball.phase == ROLLING:
        ball.vx = ball.vy = 0.0
        ball.wz *= abs(ball.wz) > STILL
    ball.wx, ball.wy = -ball.vy, ball.vx
    begin_phase(ball, table)


@compiled
def _span(start: float, speed: float, pull: float, dt: float) -> tuple[float, float]:
    end = start + (speed + 0.5 * pull * dt) * dt
    turn = end
    if speed * (speed + pull * dt) < 0.0:
        turn = start - 0.5 * speed * speed / pull
    return min(start, end, turn), max(start, end, turn)


@compiled
def box_path(ball: Record, dt: float) -> None:
    """Set the ball's bounding box to enclose the path of its centre for the next `dt` seconds."""
    ball.left, ball.right = _span(ball.x, ball.vx, ball.ax, dt)
    ball.low, ball.high = _span(ball.y, ball.vy, ball.ay, dt)
