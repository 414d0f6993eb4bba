"""What makes a stroke hard, measured by simulating it without error to its first contact."""

import math
from typing import Any

import numpy as np

from snookerlab.physics import packing
from snookerlab.physics.kernel import records
from snookerlab.physics.kernel.jit import compiled, folded
from snookerlab.physics.kernel.records import FIRST_CONTACT, POT_ROUTE, Record, record_type
from snookerlab.physics.kernel.strike import MISCUE_LIMIT
from snookerlab.physics.loader import EntryPoint, Function, array_of, plain
from snookerlab.physics.packing import Layout, Records

TO_THE_CONTACT = (FIRST_CONTACT, 0, 0, 0)  # tells the simulator to stop a shot at the first contact
_BRUSH = 0.02  # m; a white still this near the cue's line after a cushion has only brushed it
NEAREST = 0.03  # m; a ball nearer than this is treated as this far away when judging the aim
# A ball is not being doubled if it reaches the cushion this near a pocket, or at a glancing angle.
_BY_A_POCKET, _GLANCING = 0.15, 0.35  # m, and the sine of the angle
# A ball that runs further than this to a cushion is not being doubled. That only happens on the
# oversized table used to build the look-up tables, which stands for open cloth.
_LONGEST_RUN = 4.0  # m
_MOST_REBOUNDS = 5
_KEPT = 0.7  # the share of its speed that a ball keeps off a cushion, as measured on television
_GENTLE = 0.4  # m/s; a cushion that is met at this speed counts for half
_MORE_THAN_A_GRAZE = 0.8  # ball diameters between the centre of one ball and the line of another
_A_TOUCH = 0.15  # of side or screw; less than this counts as none
_PACK, _PACK_REACH = 4, 0.3  # a pack is this many balls within this many metres of the one struck

# What makes one stroke hard to play.
DEMANDS = record_type(
    # The metres and seconds that the white takes to reach the ball. Off a cushion they are infinity
    # and 0.
    "distance seconds "
    # The cut in radians, and the degrees of aim that turn the ball's path by one degree.
    "cut gearing "
    # The rebounds before the contact, and the degrees to aim off for squirt, swerve and throw.
    "cushions allowance "
    # The ball's place, its line in degrees, its speed once it rolls, and the metres to a cushion.
    "ball_x ball_y line ball_speed run "
    # 1 if the ball is sent across at a cushion, or into another ball, and otherwise 0.
    "doubled planted "
    # 1 for the safety that players rehearse: off a pack, with no screw and no check side.
    "rehearsed "
    # The cushions that each ball will go on to take, with a gentle one counting for less than 1.
    "white_rebounds ball_rebounds"
)


@compiled
def _to_the_cushion(table: Record, x: float, y: float, dx: float, dy: float) -> tuple[float, bool]:
    """How far a ball from (x, y) runs to a cushion, and whether that is a double and not a pot."""
    to_the_side = abs(((table.width if dx > 0.0 else 0.0) - x) / dx)
    to_the_end = abs(((table.length if dy > 0.0 else 0.0) - y) / dy)
    if to_the_side < to_the_end:
        run, squareness, along, spacing = to_the_side, dx, y + to_the_side * dy, table.length / 2
    else:
        run, squareness, along, spacing = to_the_end, dy, x + to_the_end * dx, table.width
    from_a_pocket = abs(along - spacing * np.rint(along / spacing))
    return run, abs(squareness) > _GLANCING and from_a_pocket > _BY_A_POCKET and run < _LONGEST_RUN


@compiled
def _rebounds(table: Record, x: float, y: float, vx: float, vy: float) -> float:
    """How many cushions a rolling ball will take, as a player would foresee it: by mirror angles.

    Other balls and the pockets are ignored, and a cushion that is only just reached counts for next
    to nothing. So the count changes smoothly with the stroke.
    """
    speed, count = math.hypot(vx, vy), 0.0
    dx, dy = vx / speed, vy / speed
    for _ in range(_MOST_REBOUNDS):
        to_the_side = abs(((table.width if dx > 0.0 else 0.0) - x) / dx)
        to_the_end = abs(((table.length if dy > 0.0 else 0.0) - y) / dy)
        run = min(to_the_side, to_the_end)
        left = speed * speed - 2.0 * table.rolling * run
        if not left > 0.0:
            break
        count += left / (left + _GENTLE**2)
        x, y, speed = x + run * dx, y + run * dy, _KEPT * math.sqrt(left)
        dx, dy = (-dx, dy) if to_the_side < to_the_end else (dx, -dy)
    return count


@compiled
def _is_planted(balls: Record, struck: int, dx: float, dy: float, width: float) -> bool:
    """Whether the ball `struck`, sent along (dx, dy), does more than graze another."""
    for index in range(1, len(balls)):
        x, y = balls[index, 0] - balls[struck, 0], balls[index, 1] - balls[struck, 1]
        if x * dx + y * dy > 0.0 and abs(y * dx - x * dy) < _MORE_THAN_A_GRAZE * width:
            return True
    return False


@compiled
def _is_in_a_pack(balls: Record, x: float, y: float) -> bool:
    near = 0
    for index in range(1, len(balls)):
        if (balls[index, 0] - x) ** 2 + (balls[index, 1] - y) ** 2 < _PACK_REACH**2:
            near += 1
    return near >= _PACK


@folded
def demands_of_all(arguments: tuple[Record, ...]) -> None:
    tables, strokes, summaries, finals, found = arguments
    table = tables[0]
    for index in range(len(strokes)):
        stroke, summary = strokes[index], summaries[index]
        balls, asked = finals[index], found[index]
        # Squirt (the white's deflection by sidespin) depends on the ball's mass over the cue end's.
        side, top = MISCUE_LIMIT * stroke.side, MISCUE_LIMIT * stroke.top
        depth = max(1.0 - side**2 - top**2, 0.0)
        squirt = 2.5 * side * math.sqrt(depth) / (1.0 + table.end_mass_ratio + 2.5 * depth)
        asked.distance = math.inf
        asked.cut = summary.cut
        asked.allowance = math.degrees(abs(squirt))
        if summary.first_hit < 0:
            continue
        onward = summary.onward_x, summary.onward_y
        asked.white_rebounds = _rebounds(table, balls[0, 0], balls[0, 1], onward[0], onward[1])
        x, y, aim = balls[0, 0] - stroke.x, balls[0, 1] - stroke.y, math.radians(stroke.aim)
        ahead, aside = x * math.cos(aim) + y * math.sin(aim), y * math.cos(aim) - x * math.sin(aim)
        rebounds = summary.cushions_before
        if rebounds > 1 or (rebounds == 1 and (abs(aside) > _BRUSH or ahead < 0.0)):
            asked.cushions = rebounds
            continue
        asked.distance = max(math.hypot(x, y), NEAREST)
        width = 2.0 * table.radius
        asked.seconds = summary.first_time
        asked.gearing = width * math.cos(summary.cut) / asked.distance
        bends = (stroke.elevation > 0.0 or table.nap > 0.0) and asked.distance > NEAREST
        swerve = math.atan2(aside, ahead) - squirt if bends else 0.0
        throw = summary.throw * asked.gearing
        asked.allowance = math.degrees(math.sqrt(squirt**2 + throw**2 + swerve**2))
        bx, by = balls[summary.first_hit, 0], balls[summary.first_hit, 1]
        dx, dy = (bx - balls[0, 0]) / width, (by - balls[0, 1]) / width
        asked.ball_x, asked.ball_y = bx, by
        asked.line = math.degrees(math.atan2(dy, dx) + summary.throw)
        asked.ball_speed = speed = summary.object_speed
        asked.run, doubled = _to_the_cushion(table, bx, by, dx, dy)
        asked.doubled = doubled
        asked.planted = _is_planted(balls, summary.first_hit, dx, dy, width)
        natural = stroke.top > -_A_TOUCH and stroke.side * np.sign(summary.cut) > -_A_TOUCH
        no_pot = doubled or asked.planted > 0.0
        asked.rehearsed = natural and no_pot and _is_in_a_pack(balls, bx, by)
        if doubled and not asked.planted:
            asked.ball_rebounds = _rebounds(table, bx, by, speed * dx, speed * dy)


def _demands_entry(digest: str) -> Function:
    def demands(arguments: Any) -> None:
        if digest:
            demands_of_all(arguments)

    return demands


_demands_compiled = EntryPoint(
    _demands_entry,
    (
        array_of(records.TABLE),
        array_of(records.STROKE),
        array_of(records.SUMMARY),
        array_of(float, 3),
        array_of(DEMANDS),
    ),
    __file__,
)


def demands_of(layout: Layout, strokes: Records) -> Records:
    flat, found = plain(strokes.reshape(-1)), np.zeros(strokes.size, DEMANDS)
    played = packing.play(layout._replace(question=np.array([TO_THE_CONTACT], POT_ROUTE)), flat)
    _demands_compiled(plain(layout.table), flat, played.summary, played.final, found)
    return found.reshape(strokes.shape)
