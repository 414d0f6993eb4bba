"""Finds a ball's next event that involves no other ball: a cushion, jaw, pocket, roll or stop."""

import math

from snookerlab.model.constants import GRAVITY
from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.motion import box_path
from snookerlab.physics.kernel.records import (
    CHECK,
    CUSHION,
    NEVER,
    POCKET,
    RESTING,
    ROLL,
    Record,
)
from snookerlab.physics.kernel.timing import PATIENCE, TOUCHING, time_to_circle, time_to_close

SINK = 0.005  # m; a ball that has dropped this far into a pocket cannot come back (assumed)
DROP_TIME = math.sqrt(2 * SINK / GRAVITY)
IN_A_MOUTH = 5e-6  # m; a ball this far past the line of the cushions is in a pocket's mouth
TOP, BAULK, LEFT_TOP, RIGHT_TOP, LEFT_BAULK, RIGHT_BAULK = range(6)


@compiled
def cushion_distance(cushion: Record, x: float, y: float) -> tuple[float, float, float, int]:
    """Return (distance, nx, ny, pocket) for the point (x, y) and a cushion.

    (nx, ny) is the unit normal off the rubber. `pocket` is the index of the pocket whose jaw is
    nearest, or -1 if the straight part is.
    """
    ux, uy = cushion.along_x, cushion.along_y
    along = (x - cushion.x) * ux + (y - cushion.y) * uy
    out = (y - cushion.y) * ux - (x - cushion.x) * uy
    if cushion.start <= along <= cushion.end:
        return out, -uy, ux, -1
    if along < cushion.start:
        jaw, past, onward = cushion.jaws[0], cushion.start - along, -1.0
    else:
        jaw, past, onward = cushion.jaws[1], along - cushion.end, 1.0
    if past * jaw.joint_cos > (out + jaw.radius) * jaw.joint_sin:
        past, out, radius = past - jaw.second_past, out - jaw.second_out, jaw.second_radius
    else:
        out, radius = out + jaw.radius, jaw.radius
    reach = math.sqrt(past * past + out * out)
    past, out = onward * past / reach, out / reach
    return reach - radius, past * ux - out * uy, past * uy + out * ux, jaw.pocket


@compiled
def _time_to_cushion(ball: Record, cushion: Record, radius: float, limit: float) -> float:
    t = 0.0
    for _ in range(PATIENCE):
        x = ball.x + (ball.vx + 0.5 * ball.ax * t) * t
        y = ball.y + (ball.vy + 0.5 * ball.ay * t) * t
        # Until the ball reaches the cushion's line it is timed to that line, and not to a jaw. So
        # the shape of a pocket that it only passes cannot change even the last digit.
        nx, ny = -cushion.along_y, cushion.along_x
        distance = (x - cushion.x) * nx + (y - cushion.y) * ny
        if distance <= radius + TOUCHING:
            distance, nx, ny, _jaw = cushion_distance(cushion, x, y)
        rate = (ball.vx + ball.ax * t) * nx + (ball.vy + ball.ay * t) * ny
        step = time_to_close(distance - radius, rate, ball.ax * nx + ball.ay * ny)
        if step == 0.0:
            break
        t += step
        if t > limit:
            return NEVER
    return t


@compiled
def is_down(ball: Record, pocket: Record) -> bool:
    """Whether a ball is potted: it is deep in the pocket, or has been over the hole long enough."""
    x, y = ball.x - pocket.x, ball.y - pocket.y
    if x * pocket.axis_x + y * pocket.axis_y <= pocket.throat:
        return True
    return ball.t >= ball.drop_time and x * x + y * y < pocket.radius * pocket.radius


@compiled
def is_on_the_lip(ball: Record, table: Record, pocket: Record) -> bool:
    """Whether the edge of the slate still holds a ball up, so that it cannot yet drop by SINK."""
    past = pocket.radius - math.sqrt((ball.x - pocket.x) ** 2 + (ball.y - pocket.y) ** 2)
    return past * abs(past) < SINK * (2.0 * table.radius - SINK)


@compiled
def _plan_in_a_mouth(ball: Record, table: Record, wait: float) -> float:
    """Set the next cushion or pocket event of a ball in or near a pocket's mouth.

    Returns the seconds until that event, or `wait` if there is none sooner.
    """
    box_path(ball, wait)
    for index in range(6):
        cushion = table.cushions[index]
        if ball.left > cushion.right or ball.right < cushion.left:
            continue
        if ball.low > cushion.high or ball.high < cushion.low:
            continue
        t = _time_to_cushion(ball, cushion, table.radius, wait)
        if t < wait:
            wait, ball.event, ball.target = t, CUSHION, index
    box_path(ball, wait)
    drop_time, ball.drop_time = ball.drop_time, NEVER
    for index in range(6):
        pocket = table.pockets[index]
        reach = pocket.radius
        if ball.left > pocket.x + reach or ball.right < pocket.x - reach:
            continue
        if ball.low > pocket.y + reach or ball.high < pocket.y - reach:
            continue
        x, y = ball.x - pocket.x, ball.y - pocket.y
        if x * x + y * y < reach * reach:
            ball.drop_time = ball.t if ball.phase == RESTING else min(drop_time, ball.t + DROP_TIME)
            nx, ny = pocket.axis_x, pocket.axis_y
            gap = x * nx + y * ny - pocket.throat
            t = time_to_close(gap, ball.vx * nx + ball.vy * ny, ball.ax * nx + ball.ay * ny)
            t, event = min(t, max(ball.drop_time - ball.t, 0.0)), POCKET
        else:
            # Time its arrival just inside the hole's edge, so that it then tests as inside.
            t = time_to_circle(x, y, ball.vx, ball.vy, ball.ax, ball.ay, reach - 1e-9, wait)
            event = CHECK
        if t < wait:
            wait, ball.event, ball.target = t, event, index
    return wait


@compiled
def plan_own_event(ball: Record, table: Record) -> None:
    """Plan a ball's next event, ignoring the other balls.

    This sets `event`, its time `horizon`, and the bounding box of the ball's path until then.
    """
    radius = table.radius
    left, right = ball.x - radius, table.width - radius - ball.x
    low, high = ball.y - radius, table.length - radius - ball.y
    in_a_mouth = min(left, right, low, high) < -IN_A_MOUTH
    ball.event = ROLL
    if ball.phase == RESTING:
        box_path(ball, 0.0)
        ball.horizon = NEVER
        if in_a_mouth and _plan_in_a_mouth(ball, table, DROP_TIME) == 0.0:
            ball.horizon = ball.t
        return

    phase_left = wait = max(ball.phase_end - ball.t, 0.0)
    if not in_a_mouth:
        # Fast path: a ball usually meets a straight cushion, so the pockets need no checking.
        ball.drop_time = NEVER
        box_path(ball, wait)
        near = radius + IN_A_MOUTH
        if min(ball.left, ball.low, table.width - ball.right, table.length - ball.high) > near:
            ball.horizon = ball.phase_end
            return
        times = (
            time_to_close(high, -ball.vy, -ball.ay) if table.length - ball.high <= near else NEVER,
            time_to_close(low, ball.vy, ball.ay) if ball.low <= near else NEVER,
            time_to_close(left, ball.vx, ball.ax) if ball.left <= near else NEVER,
            time_to_close(right, -ball.vx, -ball.ax) if table.width - ball.right <= near else NEVER,
        )
        t = min(times)
        if t < wait:
            x = ball.x + (ball.vx + 0.5 * ball.ax * t) * t
            y = ball.y + (ball.vy + 0.5 * ball.ay * t) * t
            if t == times[0] or t == times[1]:
                index = TOP if t == times[0] else BAULK
            elif y > 0.5 * table.length:
                index = LEFT_TOP if t == times[2] else RIGHT_TOP
            else:
                index = LEFT_BAULK if t == times[2] else RIGHT_BAULK
            in_a_mouth = cushion_distance(table.cushions[index], x, y)[3] >= 0
            if not in_a_mouth:
                wait, ball.event, ball.target = t, CUSHION, index
    if in_a_mouth:
        wait = _plan_in_a_mouth(ball, table, phase_left)
    ball.horizon = ball.phase_end if ball.event == ROLL else ball.t + wait
    if ball.event == POCKET and wait == ball.drop_time - ball.t:
        ball.horizon = ball.drop_time
    box_path(ball, wait)
