"""A stroke and the white's route, in a coach's words."""

from __future__ import annotations

import math

import numpy as np

from snookerlab.common.geometry import bearing, clearance, heading, turned
from snookerlab.common.text import capital, counted, listed, percent
from snookerlab.common.units import distance_words
from snookerlab.model.ball_words import ball_words
from snookerlab.model.names import COLOURS, CUSHIONS, REDS, kind_of, the_pocket
from snookerlab.model.pace import pace_word
from snookerlab.model.place_words import place_words
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.model.vocabulary import contact_word, stroke_word, tip_words, tips_word
from snookerlab.physics.result import Result
from snookerlab.players.cueing_room import needs_the_rest
from snookerlab.players.player import Player, player_words
from snookerlab.shots.naming import packed_reds
from snookerlab.shots.pot import Pot
from snookerlab.shots.routes import cannons, cushions_taken

A_REAL_RISK = 0.03  # a mishap such as an in-off is mentioned if its chance is above this
_NO_SIDE = 0.12  # less side than this is too little for a player to put on at will
_TOUCH_OF_SIDE = 0.3
_SWERVE_ELEVATION = 15  # degrees of cue elevation, from which a stroke with side is called a swerve
_PUSH_GAP = 0.01  # m; with a smaller gap between the balls, a push stroke is likely


def running_side(result: Result) -> int:
    """Which sidespin is running side at the white's first cushion: 1 right, -1 left, 0 if none."""
    first = next((bounce for bounce in result.bounces if bounce.off in CUSHIONS), None)
    if first is None:
        return 0
    cushion = result.position.table.cushions[CUSHIONS.index(first.off)]
    velocity = result.states("white", first.time - 1e-9)[2:4]
    # Right side rolls the ball along a cushion in the direction that has the rubber on its left.
    return -int(math.copysign(1, velocity @ cushion.along))


def side_words(result: Result) -> str:
    side = result.shot.side
    if abs(side) < _NO_SIDE:
        return ""
    hand, running = "right" if side > 0 else "left", running_side(result)
    kind = f"{hand} side"
    if running:
        kind = f"{'running' if running * side > 0 else 'check'} side ({hand})"
    return f" with {'a touch' if abs(side) < _TOUCH_OF_SIDE else tips_word(side)} of {kind}"


def is_a_swerve(shot: Shot) -> bool:
    return shot.elevation >= _SWERVE_ELEVATION and abs(shot.side) >= _TOUCH_OF_SIDE


def raised_words(shot: Shot) -> str:
    return f", cue raised {shot.elevation:.0f}°" if shot.elevation else ""


def stroke_name(result: Result) -> str:
    contact = result.contact
    if is_a_swerve(result.shot):
        return "swerve"
    if contact is None or (contact.roll > 0.6 and abs(result.shot.top) < 0.15):
        return "plain ball" if abs(result.shot.side) < _NO_SIDE else "rolling"
    return "drag" if contact.roll > 0.6 and result.shot.top < 0 else stroke_word(contact.roll)


def strike_words(shot: Shot, table: Table) -> str:
    """How to strike the white, as in "strike one tip at 6 o'clock, firm"."""
    tip = tip_words(shot.side, shot.top, "the centre")
    return f"strike {tip}{raised_words(shot)}, {pace_word(shot.speed, table)}"


def route_words(result: Result, *, away: bool = False) -> str:
    """The white's route after its first contact, or all of it if played `away` from a ball."""
    cushions, struck = len(cushions_taken(result)), cannons(result)
    if away:
        cushions, struck = len(result.bounces), list(result.struck)
    route = f"off {counted(cushions, 'cushion')}" if cushions else "no cushion"
    packed = set(struck) & set(packed_reds(result.position))
    if len(packed) > 1 or (packed and len(packed_reds(result.position)) > 3):
        return f"{route}, into the pack"
    called = dict.fromkeys(ball_words(result.position, ball) for ball in struck)
    return f"{route}, cannoning {listed(called)}" if struck else route


def cueing_words(result: Result) -> str:
    """What to do and then what it does: "Strike one tip at 6 o'clock, firm, for a stun."."""
    shot, table, name = result.shot, result.position.table, stroke_name(result)
    if name == "plain ball":
        return f"Plain ball{raised_words(shot)}, {pace_word(shot.speed, table)}."
    effect = ", to swerve it"
    if name != "swerve":
        roll = result.contact.roll if result.contact else 1
        effect = f", so it arrives {'rolling' if roll > 0.6 else f'as a {stroke_word(roll)}'}"
        if abs(shot.side) >= _NO_SIDE and (running := running_side(result)):
            effect += f" with {'running' if running * shot.side > 0 else 'check'} side"
    return f"{capital(strike_words(shot, table))}{effect}."


def stroke_words(result: Result, *, away: bool = False) -> str:
    """The cueing and the white's route, as in "Plain ball, firm. Off one cushion."."""
    return f"{cueing_words(result)} {capital(route_words(result, away=away))}."


def contact_words(result: Result) -> str:
    """How thick to hit the ball and on which side, as in "half-ball on its left"."""
    assert result.contact
    return f"{contact_word(result.contact.cut)}{edge_words(result.contact.cut)}"


def finish_words(result: Result) -> str:
    """A sentence that says where the white, and the ball that it struck, should stop."""
    final, struck, said = result.final, result.first_hit, []
    if "white" in final:
        route = list(dict.fromkeys(cushions_taken(result)))
        cushions = f"the {listed(route)} cushion{'s' * (len(route) > 1)}" if route else ""
        by_way_of = f" come off {cushions}, and" if route and "jaw" not in route else ""
        said.append(f"the white should{by_way_of} stop {place_words(final, 'white')}")
    if struck and struck in final and struck not in result.potted:
        ball, verb = f"the {kind_of(struck)}", "" if said else "should stop "
        if result.distance(struck) < 4 * final.table.ball_radius:
            said.append(f"{ball} hardly moves")
        else:
            said.append(f"{ball} {verb}{place_words(final, struck)}")
    return f"{capital('; '.join(said))}." if said else ""


def cover_words(result: Result) -> str:
    """The ball that hides the lowest ones from the white, as " behind the brown"; or nothing."""
    final = result.final
    balls = [ball for ball in final if ball != "white"]
    lowest = [ball for ball in balls if ball in REDS] or balls[:1]
    if "white" not in final or not lowest:
        return ""
    white, targets = np.array(final["white"]), np.array([final[ball] for ball in lowest])
    hides = {
        ball: (clearance(white, targets, np.array(final[ball])) < 4 * final.table.ball_radius).sum()
        for ball in balls
        if ball in COLOURS and ball not in lowest
    }
    cover = max(hides, key=lambda ball: (hides[ball], -math.dist(white, final[ball])), default="")
    return f" behind the {cover}" if hides.get(cover) else ""


def cannon_contact_words(result: Result, balls: tuple[str, ...]) -> str:
    """Where the white should strike the first of these balls that it reaches."""
    ball = next(ball for ball in result.struck if ball in balls)
    events = result.events
    pairs = events[(events.kind == "ball") & events.ball.isin(["white", ball])]
    time = pairs[pairs.other.isin(["white", ball])].time.iloc[0] - 1e-9
    white, other = result.states("white", time), result.states(ball, time)
    cut = float(turned(bearing(white[:2], other[:2]) - bearing((0, 0), white[2:4])))
    called = ball_words(result.position, ball)
    return f"The white should meet {called} {contact_word(cut)}{edge_words(cut)}."


def edge_words(cut: float) -> str:
    """The side of the ball that is struck, as the striker sees it."""
    return "" if contact_word(cut) == "full-ball" else f" on its {'right' if cut > 0 else 'left'}"


def chance_words(chance: float) -> str:
    """A pot's chance as a phrase, such as "a 40% pot" or "next to nothing"."""
    if chance < 0.03:
        return "next to nothing"
    points = round(100 * min(chance, 0.99))
    return f"{'an' if points in (8, 11, 18) or points // 10 == 8 else 'a'} {points}% pot"


def in_off_words(chance: float) -> str:
    """A warning to end an answer with, if an in-off is a real risk."""
    return f" The white goes in-off {percent(chance)} of the time." if chance > A_REAL_RISK else ""


def aiming_point(result: Result) -> tuple[tuple[float, float], str]:
    """Where the line of the cue meets the face of a cushion, and how a player would find it."""
    table, (x, y) = result.position.table, result.position["white"]
    dx, dy = heading(result.shot.aim)
    across = ((table.width if dx > 0 else 0) - x) / dx if dx else math.inf
    along = ((table.length if dy > 0 else 0) - y) / dy if dy else math.inf
    point = float(x + dx * min(across, along)), float(y + dy * min(across, along))
    cushion = ("right" if dx > 0 else "left") if across < along else "top" if dy > 0 else "baulk"
    pocket = min(
        table.pockets,
        key=lambda pocket: math.dist(pocket.origin, point) + 9 * (cushion not in pocket.name),
    )
    way = "from"
    if "middle" in pocket.name:
        way = "above" if point[1] > pocket.origin[1] else "below"
    away = distance_words(math.dist(pocket.origin, point))
    return point, f"the {cushion} cushion, {away} {way} {the_pocket(pocket.name)}"


def miss_words(pot: Pot, aim: float | None = None) -> tuple[str, str]:
    """The words for a miss with too small and too large an aim angle, such as ("thin", "thick").

    A straight pot gets ("right", "left"). If `aim` is given, the cut is worked out from it and not
    from the ball's line to the pocket, as a double needs.
    """
    white = pot.position["white"]
    if aim is None:
        cut = float(pot.cut(white))
    else:
        aside = math.sin(math.radians(turned(bearing(white, pot.place) - aim)))
        cut = math.degrees(aside * math.dist(white, pot.place) / (2 * pot.table.ball_radius))
    if abs(cut) < 2:
        return "right", "left"
    return ("thin", "thick") if cut > 0 else ("thick", "thin")


def push_words(position: Position, ball: str) -> str:
    """A warning to end an answer with, if the white is all but touching the ball."""
    gap = math.dist(position["white"], position[ball]) - 2 * position.table.ball_radius
    if gap >= _PUSH_GAP:
        return ""
    return (
        f" The white is only {gap * 1000:.2g} mm from {ball_words(position, ball)}, so mind "
        "the push: a referee may call anything but a fine edge, and these odds leave that out."
    )


def hand_words(player: Player) -> str:
    return "a left-hander" if player.left_handed else "a right-hander"


def rest_words(position: Position, shot: Shot, player: Player) -> str:
    """A sentence to end an answer with, if this player has to use the rest for the stroke."""
    white, left = position["white"], player.left_handed
    if not needs_the_rest(position, white, shot.aim, left_handed=left):
        return ""
    if needs_the_rest(position, white, shot.aim, left_handed=not left):
        return " It needs the rest."
    return f" {capital(hand_words(player))} needs the rest."


def placing_words(position: Position) -> str:
    """A sentence that says where in the D to place a white that is in hand."""
    across, behind = np.subtract(position["white"], position.table.spots["brown"]) * (1, -1)
    side = f"{distance_words(abs(across))} {'right' if across > 0 else 'left'} of"
    return (
        f" Place the white {side if abs(across) >= 0.003 else 'in line with'} the brown spot, "
        f"{f'{distance_words(behind)} behind' if behind >= 0.003 else 'on'} the baulk line."
    )


def for_whom(player: Player, table: Table) -> str:
    """A closing sentence that names the player and the table that an answer applies to."""
    return f"For {player_words(player)} on the {table.name} table."
