"""Measures the pots that are on, and the position that natural strokes at them would give."""

import math

from snookerlab.physics.kernel.jit import compiled, shared
from snookerlab.physics.kernel.records import Record
from snookerlab.players.cueing_room import awkwardness_at
from snookerlab.search.look_ahead_kernel import least_window, pot_chance
from snookerlab.search.value.lie_kernel import SLIGHT, best_worth, is_ahead, is_taken, nearness

# The natural strokes. Each is the white's spin at the contact, where 1 is rolling and 0 is stun,
# and the metres by which it is to run further than it must.
_STROKES = ((1.0, 0.0), (1.0, 0.7), (0.35, 0.0), (0.0, 0.0), (0.0, 0.7), (-0.6, 0.0))
_FIRMEST = 3.2  # m/s at the contact
_AFTER_A_CUSHION = 0.55  # the share of its remaining run that a ball keeps
_WORTH_PLANNING = 0.15  # position is not looked at for a pot that is less likely than this
_GOOD_ENOUGH = 0.85  # nor for a second pot, once the first gives this share of what it could
_RIVAL = 0.85  # nor if the second is worth under this share of the first


@shared
def rank_the_pots(
    table: Record, odds: Record, balls: Record, roles: Record, ways: Record, notes: Record
) -> tuple[int, int, float]:
    """The two balls with the best pots, which are 0 for none, and the worth of the third.

    The notes of those two then hold the pot's pocket, chance and worth.
    """
    first = second = 0
    third = notes[0].worth = 0.0
    for ball in range(len(balls) - 1, 0, -1):
        note, weight = notes[ball], roles[ball].on
        note.worth = note.chance = 0.0
        if weight <= third or not note.pockets:
            continue
        for pocket in range(6):
            if note.pockets >> pocket & 1 and is_ahead(balls, ways[ball, pocket]):
                least = least_window(odds, max(third / weight, note.chance, SLIGHT))
                chance = pot_chance(table, odds, balls, ball, pocket, ways[ball, pocket], least)
                if chance > max(note.chance, SLIGHT):
                    note.chance, note.worth, note.pocket = chance, chance * weight, pocket
        if note.worth > notes[first].worth:
            first, second, third = ball, first, notes[second].worth
        elif note.worth > notes[second].worth:
            second, third = ball, notes[second].worth
        else:
            third = max(third, note.worth)
    return first, second, third


@compiled
def run_on(
    table: Record, x: float, y: float, dx: float, dy: float, run: float
) -> tuple[float, float]:
    """Where a ball stops that has the pace to run so far, by mirror angles and with no kisses."""
    radius = table.radius
    for _ in range(4):
        to_the_side = abs(((table.width - radius if dx > 0.0 else radius) - x) / (dx + 1e-12))
        to_the_end = abs(((table.length - radius if dy > 0.0 else radius) - y) / (dy + 1e-12))
        step = min(to_the_side, to_the_end, run)
        x, y, run = x + step * dx, y + step * dy, (run - step) * _AFTER_A_CUSHION
        if run <= 0.0:
            break
        dx, dy = (-dx, dy) if to_the_side < to_the_end else (dx, -dy)
    return x, y


@compiled
def _contact(table: Record, balls: Record, way: Record) -> tuple[float, ...]:
    """The white's place at the contact, its direction and run to there, and the cut's cosine."""
    x, y = way.x - 2.0 * table.radius * way.dx, way.y - 2.0 * table.radius * way.dy
    distance = math.sqrt((x - balls[0, 0]) ** 2 + (y - balls[0, 1]) ** 2) + 1e-9
    ax, ay = (x - balls[0, 0]) / distance, (y - balls[0, 1]) / distance
    return x, y, ax, ay, distance, min(max(ax * way.dx + ay * way.dy, 0.1), 1.0)


@compiled
def _onward(
    way: Record, ax: float, ay: float, full: float, spin: float
) -> tuple[float, float, float]:
    """The white's direction once it rolls again, and its speed as a share of that at the contact.

    It keeps 5/7 of its velocity along the tangent line, and gains 2/7 of its spin.
    """
    vx = 5.0 / 7.0 * (ax - full * way.dx) + 2.0 / 7.0 * spin * ax
    vy = 5.0 / 7.0 * (ay - full * way.dy) + 2.0 / 7.0 * spin * ay
    kept = math.sqrt(vx * vx + vy * vy) + 1e-9
    return vx / kept, vy / kept, kept


@shared
def _position_after(
    table: Record,
    odds: Record,
    balls: Record,
    roles: Record,
    ways: Record,
    notes: Record,
    lie: Record,
    ball: int,
) -> tuple[float, float, float, float]:
    """The next pot's best, second-best and mean worth, and how far the white runs for the best."""
    way, wx, wy = ways[ball, notes[ball].pocket], balls[0, 0], balls[0, 1]
    x, y, ax, ay, distance, full = _contact(table, balls, way)
    hampered = awkwardness_at(table, balls, wx, wy, ax, ay)
    to_drop = 1.4 * math.sqrt(2.0 * table.rolling * (way.run + 0.3)) / full
    best = second = total = best_run = 0.0
    if not roles[ball].then:  # a ball that is on next comes straight back
        balls[ball, 0] = balls[ball, 1] = math.nan
    for spin, further in _STROKES:
        spin = max(spin, 2.5 * hampered - 1.0) if hampered < 0.8 else 1.0
        dx, dy, kept = _onward(way, ax, ay, full, spin)
        # Backspin wears off on the way, so a stun or a screw from far off must be struck firmly.
        speed = max(to_drop, (1.0 - spin) * (0.8 + 0.5 * distance))
        run = (kept * speed) ** 2 / (2.0 * table.rolling) + further
        run = min(run, (kept * max(speed, _FIRMEST)) ** 2 / (2.0 * table.rolling))
        balls[0, 0], balls[0, 1] = run_on(table, x, y, dx, dy, run)
        if not is_taken(lie, balls[0, 0], balls[0, 1], 1.9 * table.radius):
            # The further the white runs, the less surely it stops there.
            worth = best_worth(table, odds, balls, ways, notes, roles.then) / (1.0 + 0.06 * run)
            total, second = total + worth, max(second, min(best, worth))
            if worth > best:
                best, best_run = worth, run
    balls[0, 0], balls[0, 1], balls[ball, 0], balls[ball, 1] = wx, wy, way.x, way.y
    return best, second, total / len(_STROKES), min(best_run, 4.0)


@compiled
def _the_best_pot(
    table: Record, balls: Record, way: Record, lie: Record, chance: float, row: Record
) -> None:
    x, y, ax, ay, distance, full = _contact(table, balls, way)
    sine = math.sqrt(1.0 - full * full)
    row.cut, row.straight = chance * sine, chance * nearness(sine, 0.15)
    row.to_the_ball, row.to_the_pocket = chance * distance, chance * way.run
    row.hampered = chance * awkwardness_at(table, balls, balls[0, 0], balls[0, 1], ax, ay)
    row.pot_up_the_table = chance * way.y / table.length
    row.white_goes_up = chance * (ay - full * way.dy)
    if lie.packed > 2.0:
        px, py = lie.pack_x - x, lie.pack_y - y
        apart, most = math.sqrt(px * px + py * py) + 1e-9, 0.0
        for spin in (1.0, 0.0, -0.5):
            dx, dy, kept = _onward(way, ax, ay, full, spin)
            most = max(most, min(3.0 * kept, 1.0) * max((dx * px + dy * py) / apart, 0.0) ** 8)
        row.into_the_pack, row.by_the_pack = chance * most, chance * nearness(apart, 1.0)


@compiled
def _best_set(balls: Record, roles: Record, ways: Record, notes: Record) -> float:
    """How squarely, and from how near, the white faces a set of reds that points at a pocket."""
    best = 0.0
    for ball in range(1, len(balls)):
        if notes[ball].sets and roles[ball].on and roles[ball].points == 1.0:
            for pocket in range(6):
                way = ways[ball, pocket]
                dx, dy = way.x - balls[0, 0], way.y - balls[0, 1]
                apart = math.sqrt(dx * dx + dy * dy)
                facing = min(0.3 + (dx * way.dx + dy * way.dy) / apart, 1.0) / (1.0 + 0.5 * apart)
                best = max(best, facing * (notes[ball].sets >> pocket & 1))
    return best


@shared
def measure_the_pots(
    table: Record,
    odds: Record,
    balls: Record,
    roles: Record,
    ways: Record,
    notes: Record,
    lie: Record,
    row: Record,
) -> None:
    first, second, row.third_pot = rank_the_pots(table, odds, balls, roles, ways, notes)
    row.pot_not_on = best_worth(table, odds, balls, ways, notes, roles.other)
    row.set = _best_set(balls, roles, ways, notes) * (1.0 - notes[first].chance)
    if not first:
        return
    best = notes[first]
    row.best_pot, row.pot_worth, row.second_pot = best.chance, best.worth, notes[second].worth
    row.points = best.chance * roles[first].points / 7.0
    row.middle_pocket = best.chance * odds.mouths[best.pocket].middle
    _the_best_pot(table, balls, ways[first, best.pocket], lie, best.chance, row)
    for ball in (first, second):
        note = notes[ball]
        if ball and note.chance > _WORTH_PLANNING and note.worth > _RIVAL * best.worth:
            if row.next_pot > _GOOD_ENOUGH * note.worth * (1.0 - _WORTH_PLANNING):
                break
            following, again, usually, run = _position_after(
                table, odds, balls, roles, ways, notes, lie, ball
            )
            share = (note.worth / note.chance) * (note.chance - _WORTH_PLANNING)
            if share * following > row.next_pot:
                row.next_pot, row.white_must_run = share * following, share * run
            row.next_pot_again = max(row.next_pot_again, share * again)
            row.next_pot_usually = max(row.next_pot_usually, share * usually)
