"""A stroke that somebody else chose: what it was meant to be, and what is wrong with it."""

from __future__ import annotations

from contextlib import suppress

from snookerlab.common.errors import PotNotOnError
from snookerlab.common.text import percent
from snookerlab.physics.result import simulate
from snookerlab.rules.entries import Stroke
from snookerlab.rules.frame import Frame
from snookerlab.search import propose
from snookerlab.search.intents import Potting
from snookerlab.search.meant import what_was_meant
from snookerlab.search.pipeline import Search
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.aiming import aimed
from snookerlab.shots.scene import as_scene
from snookerlab.shots.stroke_words import chance_words


def readings_of(search: Search, frame: Frame, stroke: Stroke) -> tuple[str, list[PricedStroke]]:
    """Whether the stroke was a "pot", a "safety" or "unclear", and its chances as each it may be.

    A pot is re-aimed first, so that only the choice of pace and spin is judged.
    """
    assert stroke.shot
    scene, shot, readings = as_scene(frame.with_white(stroke.white)), stroke.shot, []
    result = simulate(scene.position, shot)
    meant = what_was_meant(frame.with_white(stroke.white), result, stroke, search.players[0])
    if meant.pot:
        with suppress(PotNotOnError):
            shot = aimed(meant.pot, shot)
        called = stroke.call if stroke.call.penalty else None
        readings.append(search.price(Potting(meant.pot, True, called), shot))
    if not meant.pot or meant.kind == "unclear":
        readings.append(search.price(propose.way_to_hit(scene, meant.ball), stroke.shot))
    return meant.kind, readings


def fault_words(own: PricedStroke, best: PricedStroke) -> str:
    """The main way in which a stroke falls short of the best one, as a sentence."""
    if own.foul - best.foul > 0.15:
        how = "goes in-off" if own.in_off > own.foul / 2 else "is a foul"
        return f"It {how} {percent(own.foul)} of the time, against {percent(best.foul)}."
    if best.pot and not own.pot:
        return f"It passes up {chance_words(best.potted)}, and leaves {chance_words(own.leaves)}."
    if own.pot and not best.pot:
        if own.win_if(scored=True) < best.win:
            return f"Even when it goes in, the frame is only {percent(own.win_if(scored=True))}."
        return (
            f"It goes in only {percent(own.potted)} of the time, and a miss leaves "
            f"{chance_words(own.leaves)}, where the safety leaves {chance_words(best.leaves)}."
        )
    return _as_pots(own, best) if own.pot else _as_safeties(own, best)


def _as_pots(own: PricedStroke, best: PricedStroke) -> str:
    """Split the loss among the pot, the position and the miss, and speak of the largest share."""
    made, missed = ([each.win_if(scored=s) for each in (own, best)] for s in (True, False))
    left = f"{chance_words(own.leaves)}, against {chance_words(best.leaves)}"
    losses = {
        f"It goes in {percent(own.scores)} of the time, against {percent(best.scores)}.": (
            (best.scores - own.scores) * (made[1] - missed[0])
        ),
        f"It pots the ball but loses position: the frame is then {percent(made[0])}, against "
        f"{percent(made[1])}.": own.scores * (made[1] - made[0]),
        f"A miss leaves {left}.": (1 - best.scores) * (missed[1] - missed[0]),
    }
    # A stroke that never pots, or never misses, has NaN for a share that is then nil.
    return max(losses, key=lambda words: losses[words] if losses[words] > 0 else 0)


def _as_safeties(own: PricedStroke, best: PricedStroke) -> str:
    if own.leaves - best.leaves > 0.08:
        return f"It leaves {chance_words(own.leaves)}, against {chance_words(best.leaves)}."
    if best.snooker - own.snooker > 0.15:
        laid = percent(own.snooker)
        return f"It lays a snooker {laid} of the time, against {percent(best.snooker)}."
    return "It leaves no more of a pot, but the opponent has the easier reply."
