"""The strokes among a take's spells of play, and what each one did, from what was seen alone."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, bearing, distance, turned
from snookerlab.common.text import capital
from snookerlab.model.constants import GRAVITY
from snookerlab.model.names import COLOURS, kind_of, the_pocket
from snookerlab.model.table import Table
from snookerlab.rules.spotting import in_the_d

if TYPE_CHECKING:
    from snookerlab.video.spells import Spell
    from snookerlab.video.tracking import Track
    from snookerlab.video.watching import Take

_LEAST_SIGHTINGS = 3
_PLACING = 0.3  # m; a white that goes less far and touches nothing is only being placed
_TOGETHER = 0.06  # seconds; the order of two balls that leave this nearly at once is not trusted
_AT_REST = 0.25  # seconds for which a ball must keep its place to be plainly at rest
_TOPPLES = 3.0  # seconds after a stroke within which a ball on a pocket's edge may still drop
_TOWARDS = 25.0  # degrees by which a ball's line may be out, when it is judged by the white's
_CREEPING = 0.3  # m/s; a slower ball may stop in the jaws, where the rail can hide it
_A_NUDGE = 0.008  # m; a ball that ends nearer than this to where it began has not moved


class Doubt(NamedTuple):
    time: float
    words: str


@dataclass
class Seen:
    """One stroke as it was seen. Each of `paths` has rows of time, x and y."""

    start: float
    before: dict[str, Floats]
    after: dict[str, Floats]
    paths: dict[str, Floats]
    first_hit: str | None
    contact: float  # when the first ball was struck, or when the paths end if none was
    potted: dict[str, str] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)


def a_ball(ball: str) -> str:
    return "a red" if kind_of(ball) == "red" else f"the {ball}"


def strokes_in(take: Take) -> tuple[list[Seen], list[Doubt]]:
    """The take's strokes, and the doubts that belong to none of them."""
    strokes: list[Seen] = []
    doubts: list[Doubt] = []
    missing: dict[str, Track] = {}  # balls of the latest stroke that were lost from sight
    unseen: dict[str, Floats] = {}  # those of earlier strokes, where they were last seen
    stopped = -np.inf  # when the latest stroke's balls seemed to stop
    for spell in take.spells:
        if _was_under_way(spell, take):
            doubts.append(Doubt(spell.start, "Balls were already moving, so that is not counted."))
        elif _is_a_stroke(spell, take.table):
            unseen |= _settle(strokes, missing, take.table, spell.start)
            strokes.append(_stroke_of(spell, unseen, take.table))
            missing, stopped = _pot_the_plain_ones(strokes[-1], spell, take.table), spell.end
        elif spell.tracks and "white" not in spell.before:
            doubts.append(Doubt(spell.start, "Balls moved, but the white was hidden."))
        elif "white" in spell.tracks and _moved(spell, "white"):
            doubts.append(Doubt(spell.tracks["white"].left, "The white seems to be moved by hand."))
        elif spell.start - stopped < _TOPPLES:
            _pot_the_late_ones(strokes[-1], spell, take.table)
        for ball in spell.after.keys() - spell.before.keys():
            _turn_up(ball, spell, strokes, missing, unseen, take.table)
    _settle(strokes, missing, take.table, take.end)
    return strokes, doubts


def _moved(spell: Spell, ball: str) -> bool:
    ends = spell.after.get(ball)
    return bool(
        ends is None
        or distance(ends, spell.before[ball]) > _A_NUDGE
        or _run(spell.tracks[ball]) > 0.1
    )


def _run(track: Track) -> float:
    return float(distance(np.array(track.places), track.origin).max()) if track.places else 0.0


def _was_under_way(spell: Spell, take: Take) -> bool:
    """Whether the white was rolling as the view began. It seems at rest until it has gone a way."""
    white = spell.tracks.get("white")
    if not white or not white.times or white.left - take.start >= _AT_REST:
        return False
    runs, times = distance(white.places[:4], white.origin), np.subtract(white.times[:4], white.left)
    # A film may begin a moment before its first stroke. A cut comes during one far more often.
    would_have_run = np.median(runs / times) * (white.left - take.start)
    return bool(take.start > 0 or would_have_run < 1.5 * take.table.ball_radius)


def _jumped(track: Track, radius: float) -> bool:
    """Whether a ball was seen only where it ended, as when the filming was paused to move it."""
    return not track.places or distance(np.array(track.places), track.places[-1]).max() < radius


def _is_a_stroke(spell: Spell, table: Table) -> bool:
    """Whether the white ran freely, as it does not when a hand moves it."""
    white, radius = spell.tracks.get("white"), table.ball_radius
    if not white or len(white.times) < _LEAST_SIGHTINGS:
        return False
    if all(ball in spell.after and _jumped(track, radius) for ball, track in spell.tracks.items()):
        return False
    others = any(_run(track) > radius for ball, track in spell.tracks.items() if ball != "white")
    return _run(white) > (radius if others else _PLACING) and (
        others or white.times[0] - white.left < 0.5
    )


def _stroke_of(spell: Spell, unseen: dict[str, Floats], table: Table) -> Seen:
    white = spell.tracks["white"]
    tracks = {
        ball: each for ball, each in spell.tracks.items() if ball == "white" or _moved(spell, ball)
    }
    paths = {ball: np.c_[each.times, each.places] for ball, each in tracks.items() if each.times}
    first, second = paths["white"][[0, min(2, len(white.times) - 1)]]
    speed = distance(first[1:], second[1:]) / (second[0] - first[0])
    start = max(first[0] - distance(first[1:], white.origin) / max(speed, 0.05), white.left - 0.04)
    hit = _first_hit(tracks, paths["white"])
    contact = max(tracks[hit].left, start) if hit else paths["white"][-1, 0]
    seen = Seen(start, unseen | spell.before, unseen | spell.after, paths, hit, contact)
    if hit and distance(paths["white"][:, 1:], spell.before[hit]).min() > 12 * table.ball_radius:
        seen.doubts.append(f"The white was not seen to strike the {kind_of(hit)} first.")
    if not hit:
        seen.doubts.append("No other ball was seen to move, so it is taken to be a foul.")
    if spell.cut_short:
        seen.doubts.append("The view ends before the balls stop.")
    return seen


def _first_hit(tracks: dict[str, Track], white: Floats) -> str | None:
    """The ball that left first. Of several that left together, it is the one in the white's way."""
    left = {ball: track.left for ball, track in tracks.items() if ball != "white"}
    if not left:
        return None
    # A ball may have been hidden for some time before it was struck, so it cannot have left before
    # the white came near it.
    line = np.vstack([np.r_[tracks["white"].left, tracks["white"].origin], white])
    times = np.arange(line[0, 0], line[-1, 0] + 0.005, 0.005)
    places = np.c_[np.interp(times, *line[:, [0, 1]].T), np.interp(times, *line[:, [0, 2]].T)]
    reached = {}
    for ball in left:
        gaps = distance(places, tracks[ball].origin)
        near = np.flatnonzero((gaps < 0.1) & (times > left[ball] - 0.3))
        reached[ball] = times[near[0]] if len(near) else np.inf
    if np.isfinite(min(reached.values())):
        left = {ball: max(left[ball], reached[ball]) for ball in left}
    soonest = [ball for ball in left if left[ball] < min(left.values()) + _TOGETHER]
    return min(soonest, key=lambda ball: (reached[ball], left[ball]))


def _pot_the_plain_ones(stroke: Seen, spell: Spell, table: Table) -> dict[str, Track]:
    """Note each ball that was seen into a pocket, and return the others that were lost."""
    lost = {ball: track for ball, track in spell.tracks.items() if ball not in spell.after}
    for ball, track in spell.tracks.items():
        # A quick hand may spot a colour again before the other balls have stopped.
        is_back = ball in spell.after and _is_spotted(ball, spell.after[ball], table)
        if is_back and spell.end - track.last_seen > 1 and track.pocket_ahead(table, 0.1):
            lost[ball] = track
            del stroke.after[ball]
    for ball, track in list(lost.items()):
        has_gone = not spell.cut_short or spell.end - track.last_seen > 0.15
        if has_gone and (pocket := track.pocket_ahead(table, 0.1)):
            stroke.potted[ball] = pocket
            del lost[ball]
            if np.hypot(*track.velocity) < _CREEPING:
                stroke.doubts.append(_crept_in(ball, pocket))
    return lost


def _is_spotted(ball: str, place: Floats, table: Table) -> bool:
    return ball in COLOURS and any(distance(place, spot) < 0.03 for spot in table.spots.values())


def _pot_the_late_ones(stroke: Seen, spell: Spell, table: Table) -> None:
    """Note each ball of the stroke that had crept to a pocket's edge, and has now left it."""
    for ball in spell.tracks.keys() & stroke.paths.keys():
        for pocket in table.pockets:
            edge = pocket.on_axis(pocket.jaws.fall)
            if distance(spell.before[ball], edge) < 5 * table.ball_radius:
                stroke.potted[ball] = pocket.name
                stroke.after.pop(ball, None)
                stroke.doubts.append(_crept_in(ball, pocket.name))


def _crept_in(ball: str, pocket: str) -> str:
    return (
        f"{capital(a_ball(ball))} crept up to {the_pocket(pocket)}, and is taken to have dropped."
    )


def _turn_up(
    ball: str,
    spell: Spell,
    strokes: list[Seen],
    missing: dict[str, Track],
    unseen: dict[str, Floats],
    table: Table,
) -> None:
    """Account for a ball that is in sight at the end of a spell, and was not at its start."""
    place, kind = spell.after[ball], kind_of(ball)
    if lost := next((name for name in missing if kind_of(name) == kind), None):
        # A ball that is put back by hand says nothing against its having been potted.
        if not (
            _is_spotted(ball, place, table)
            or (kind == "white" and in_the_d(table, place) and ball not in spell.revealed)
        ):
            del missing[lost]
            strokes[-1].after[lost] = place
    elif lost := next((name for name in unseen if kind_of(name) == kind), None):
        del unseen[lost]
    elif ball in spell.revealed:
        for stroke in reversed(strokes):
            if ball in stroke.before:
                break
            stroke.before[ball] = stroke.after[ball] = place


def _settle(
    strokes: list[Seen], missing: dict[str, Track], table: Table, now: float
) -> dict[str, Floats]:
    """Decide about the balls that never came back into sight, and return those still up."""
    still_up = {}
    for ball, track in missing.items():
        stroke, what = strokes[-1], a_ball(ball)
        if pocket := _pocket_in_its_way(stroke, track, table, now):
            stroke.potted[ball] = pocket
            stroke.doubts.append(
                f"{capital(what)} was lost from sight on its way to {the_pocket(pocket)}, and is "
                "taken to have dropped."
            )
        else:
            still_up[ball] = track.places[-1] if track.places else stroke.before[ball]
            stroke.after[ball] = still_up[ball]
            stroke.doubts.append(f"{capital(what)} was lost from sight, and is taken to be up.")
    missing.clear()
    return still_up


def _pocket_in_its_way(stroke: Seen, track: Track, table: Table, now: float) -> str | None:
    """The pocket that a lost ball was rolling at, if it had the pace and the time to get there."""
    if track.times:
        stops_in = np.hypot(*track.velocity) / (table.physics.rolling * GRAVITY) / 2
        return track.pocket_ahead(table, min(stops_in, now - track.last_seen - 0.3))
    if track.name != stroke.first_hit or now - stroke.contact < 1:
        return None
    # It was never seen to move, as when it lay over a pocket or was only a blur.
    place, white = stroke.before[track.name], stroke.before["white"]
    nearest = min(table.pockets, key=lambda pocket: distance(pocket.origin, place))
    if distance(nearest.origin, place) < 0.35:
        return nearest.name
    rows = stroke.paths["white"]
    line = bearing(white, rows[max(int(np.searchsorted(rows[:, 0], stroke.contact)) - 1, 0), 1:])
    aside = distance(white, place) * np.sin(np.radians(bearing(white, place) - line))
    sent = line + np.degrees(np.arcsin(np.clip(aside / (2 * table.ball_radius), -1, 1)))
    offs = {each.name: abs(turned(bearing(place, each.origin) - sent)) for each in table.pockets}
    return min(offs, key=offs.__getitem__) if min(offs.values()) < _TOWARDS else None
