"""What the referee needs to know of simulated strokes, as arrays."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, distance, heading
from snookerlab.model.names import POCKETS, kind_of
from snookerlab.model.position import TOUCHING, Position
from snookerlab.physics.packing import Played, ball_order, places_in_order
from snookerlab.rules import sightlines
from snookerlab.rules.assess import (
    HIGHEST_VALUE,
    Facts,
    Fault,
    Verdict,
    assess,
    snooker_behind_free_ball_is_foul,
)
from snookerlab.rules.entries import Call
from snookerlab.rules.rule_sets import LEAST_PENALTY, RED, WPBSA, mask_of
from snookerlab.rules.state import State

_AT_ONCE = 0.002  # s; if the white hits a ball it was touching this soon, it is a push stroke


def judge_played(
    state: State,
    position: Position,
    played: Played,
    call: Call,
    *,
    white: Floats | None = None,
    aim: Floats | None = None,
) -> tuple[Facts, Verdict]:
    """Judge strokes played from `position`. With `aim`, a colour is nominated by aiming at it."""
    balls = ball_order(position)
    kinds = _kinds(balls)
    places = places_in_order(position)[1:]
    white = np.array(position["white"]) if white is None else white
    radius = position.table.ball_radius

    facts = _contacts_and_pots(played, balls, kinds, call)
    if aim is not None and state.on_a_colour and not call.nominated:
        facts = facts._replace(nominated=_colour_aimed_at(white, aim, places, kinds[1:], radius))
    if state.book == WPBSA:
        touching = distance(white[..., None, :], places) < 2 * radius + TOUCHING
        if touching.any():
            facts = _with_touching_ball(state, facts, played, touching, kinds[1:])
    verdict = assess(state, facts)
    if state.breaking_off or snooker_behind_free_ball_is_foul(state):
        facts = facts._replace(snookered=_unlawful_snookers(state, verdict, played, kinds, radius))
        verdict = assess(state, facts)
    return facts, verdict


def judge_contacts(state: State, position: Position, played: Played, call: Call) -> Verdict:
    """Judge by contacts and pots alone, which settle any stroke that pots its ball."""
    balls = ball_order(position)
    return assess(state, _contacts_and_pots(played, balls, _kinds(balls), call))


@lru_cache(maxsize=64)
def _kinds(balls: tuple[str, ...]) -> NDArray[np.uint8]:
    return np.array([mask_of([ball]) for ball in balls], np.uint8)


@lru_cache(maxsize=64)
def _kinds_by_byte(balls: tuple[str, ...]) -> NDArray[np.uint8]:
    """Return look-up tables that turn a bit mask of ball indices into one of ball values.

    There is one table of 256 entries for each of the mask's three bytes.
    """
    kinds = np.pad(_kinds(balls), (0, 24 - len(balls))).reshape(3, 1, 8)
    bits = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
    return np.bitwise_or.reduce(kinds * bits, axis=-1)


def _contacts_and_pots(
    played: Played, balls: tuple[str, ...], kinds: NDArray[np.uint8], call: Call
) -> Facts:
    down, first_hits = (played.pocket >= 0).view(np.uint8), played.summary["first_hits"]
    # `first_hits` has a bit for each ball. Convert it, a byte at a time, to a bit for each colour.
    low, middle, high = _kinds_by_byte(balls)
    hit = low[first_hits & 255] | middle[first_hits >> 8 & 255] | high[first_hits >> 16]
    reds = np.einsum("...b,b->...", down, (kinds == RED).view(np.uint8))
    potted = np.einsum("...b,b->...", down, kinds * (kinds != RED)) | np.uint8(RED) * (reds > 0)
    facts = Facts(hit, potted, reds, mask_of([call.nominated] if call.nominated else []))
    if call.penalty is None:
        return facts
    slot = [kind_of(ball) for ball in balls].index(call.penalty.ball)
    as_called = played.pocket[..., slot] == POCKETS.index(call.penalty.pocket)
    return facts._replace(penalty_ball=int(kinds[slot]), in_called_pocket=as_called)


def _colour_aimed_at(
    white: Floats, aim: Floats, places: Floats, kinds: NDArray[np.uint8], radius: float
) -> NDArray[np.uint8]:
    """Return the first ball on the line of aim as a bit mask, or 0 if it is a red or none."""
    direction = heading(aim)
    nearest = np.full(np.broadcast_shapes(white.shape, direction.shape)[:-1], np.inf)
    aimed = np.zeros(nearest.shape, np.uint8)
    for place, kind in zip(places, kinds, strict=True):
        run = sightlines.run_to(white, direction, place[None], radius)[..., 0]
        aimed = np.where(run < nearest, kind * (kind != RED), aimed)
        nearest = np.minimum(run, nearest)
    return aimed


def _with_touching_ball(
    state: State,
    facts: Facts,
    played: Played,
    touching: NDArray[np.bool_],
    kinds: NDArray[np.uint8],
) -> Facts:
    """Apply the touching-ball rule to `facts`.

    Moving a ball that the white touches is a push. Playing away from it counts as striking it, if
    it is on or nominated.
    """
    summary = played.summary
    slots = touching @ (2 << np.arange(len(kinds)))
    against = np.bitwise_or.reduce(touching * kinds, axis=-1)
    pushed = (summary["first_hits"] & slots > 0) & (summary["first_time"] < _AT_ONCE)
    on = np.uint8(0 if state.on_a_colour else mask_of([state.lowest or "red"]))
    struck = against & np.where(np.asarray(facts.nominated) > 0, facts.nominated, on).astype(
        np.uint8
    )
    return facts._replace(
        hit=np.where((struck > 0) & ~pushed, struck, facts.hit),
        offence=pushed * np.maximum(HIGHEST_VALUE[facts.hit & against], LEAST_PENALTY),
    )


def _unlawful_snookers(
    state: State, verdict: Verdict, played: Played, kinds: NDArray[np.uint8], radius: float
) -> NDArray[np.bool_]:
    """Which strokes leave a forbidden snooker: behind a free ball, or at Sinuca's break-off.

    Only fair strokes that pot nothing are checked, so no ball needs spotting first.
    """
    quiet = (verdict.fault == Fault.NONE) & (verdict.points == 0)
    is_on = kinds[1:] == mask_of([state.lowest or "red"])
    by: Any = None
    if not state.breaking_off:
        quiet = quiet & (verdict.free_ball > 0)
        by = (
            np.broadcast_to(verdict.free_ball, quiet.shape)[quiet][:, None] == kinds[1:][~is_on]
        ).argmax(axis=1)
    final = played.final[quiet]
    snookers = np.zeros(quiet.shape, bool)
    objects = final[:, 1:]
    snookers[quiet] = sightlines.snookered(
        final[:, 0], objects[:, is_on], objects[:, ~is_on], radius, by=by
    )
    return snookers
