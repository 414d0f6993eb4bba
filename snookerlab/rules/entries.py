"""The entries of a frame's record, and the checks that refuse impossible ones."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.checks import one_of, whole_number
from snookerlab.common.documents import section
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Point
from snookerlab.common.text import counted
from snookerlab.model.names import REDS, ball_name, kind_of, pocket_name
from snookerlab.model.shot import Shot
from snookerlab.rules.assess import Facts
from snookerlab.rules.rule_sets import CLUB, OFFENCES, SINUCA, WPBSA, mask_of, value_of
from snookerlab.rules.state import PLACES, State


class Penalty(NamedTuple):
    ball: str
    pocket: str


class Call(NamedTuple):
    """What the striker declared before the stroke."""

    nominated: str | None = None
    penalty: Penalty | None = None


@dataclass(frozen=True, kw_only=True)
class Stroke:
    """One stroke in a frame's record. A scorer's has no `shot` or `white`."""

    hit: tuple[str, ...] = ()
    potted: tuple[str, ...] = ()
    pockets: tuple[tuple[str, str], ...] = ()
    call: Call = Call()  # noqa: RUF009
    snookered: bool = False
    miss: bool = False
    foul: str | None = None
    involved: str | None = None
    # Whether a ball on could have been hit full, for the three-miss rule. None means that it could
    # unless the striker was snookered.
    full_ball: bool | None = None
    # If someone played out of turn, how far after the player due they come in the order of play.
    out_of_turn: int | None = None
    shot: Shot | None = None
    white: Point | None = None
    # Whether it was seen on a real table, so that its `shot`, if it has one, is only fitted.
    seen: bool = False
    # What the player intended, if known: a safety, or a pot into `pocket`.
    safety: bool = False
    pocket: str | None = None

    @property
    def was_played(self) -> bool:
        """False for a foul that was made before the cue struck the white."""
        return bool(
            self.hit or self.miss or not (self.foul and OFFENCES[self.foul].needs_no_stroke)
        )

    @property
    def facts(self) -> Facts:
        nominated, penalty = self.call
        return Facts(
            hit=mask_of(self.hit),
            potted=mask_of(self.potted),
            reds_potted=self.potted.count("red"),
            nominated=mask_of([nominated] if nominated else []),
            penalty_ball=mask_of([penalty.ball] if penalty else []),
            in_called_pocket=penalty in self.pockets,
            snookered=self.snookered,
            offence=max(OFFENCES[self.foul].least, value_of(self.involved or "white"))
            if self.foul
            else 0,
        )


@dataclass(frozen=True, kw_only=True)
class Decision:
    choice: str | None = None
    lots: int | None = None
    side: int | None = None  # the side that concedes, if it is not the one due to play


@dataclass(frozen=True)
class Total:
    """A break entered only as its points, with the reds and colours left on the table after it.

    `guessed` is true if those balls were estimated from the points.
    """

    points: int
    reds: int
    colours: tuple[str, ...]
    on_a_colour: bool
    pots: int
    guessed: bool
    then: str

    @property
    def only_counts_the_balls(self) -> bool:
        return not self.points and self.then == "more"


Entry = Stroke | Decision | Total


def check_in_play(state: State) -> None:
    if state.over:
        raise SnookerError("The frame is over, so nothing more can be played or decided.")


def checked_call(state: State, nominated: object, penalty: object) -> Call:
    """Validate the nominated ball and any Sinuca penalty shot (a called ball and pocket).

    A penalty shot is dropped without an error when the rules do not allow one.
    """
    check_in_play(state)
    called = None if penalty is None else _penalty(state, penalty)
    if nominated is None:
        return Call(None, called)
    ball = _on_the_table(state, nominated, "nominated")
    if ball == (called.ball if called else state.on):
        return Call(ball if state.free_ball else None, called)
    if called or not (state.on_a_colour or state.free_ball):
        due = f"the penalty shot is on the {called.ball}" if called else f"{state.on} is on"
        hint = ' For a penalty shot, give penalty={"ball": ..., "pocket": ...}.'
        raise SnookerError(
            f"The {ball} cannot be nominated: {due}, with no free ball."
            + hint * (state.may_call_penalty and not called)
        )
    if ball in ("white", "red"):
        raise SnookerError(
            f"The {ball} cannot be nominated. Name a colour: {', '.join(state.colours)}."
        )
    return Call(ball, None)


def _penalty(state: State, penalty: object) -> Penalty | None:
    if state.book != SINUCA:
        raise SnookerError(f"There are no penalty shots in {state.book.title}, only in Sinuca.")
    if isinstance(penalty, tuple | list) and len(penalty) == len(Penalty._fields):
        penalty = dict(zip(Penalty._fields, penalty, strict=True))
    given = section(penalty, "the penalty", Penalty._fields, Penalty._fields)
    ball, pocket = kind_of(ball_name(given["ball"])), pocket_name(given["pocket"])
    if not state.may_call_penalty:
        return None
    if _on_the_table(state, ball, "called") == "white":
        raise SnookerError("The white cannot be called for a penalty shot. Name an object ball.")
    return Penalty(ball, pocket)


def _on_the_table(state: State, ball: object, done: str) -> str:
    kind = kind_of(ball_name(ball))
    if not state.has(kind):
        gone = "there is no red left" if kind == "red" else "it is already down"
        raise SnookerError(f"The {kind} cannot be {done}: {gone}.")
    return kind


def _balls(state: State, given: Any, done: str) -> tuple[str, ...]:
    if given is None:
        return ()
    if isinstance(given, str) or not np.iterable(given):
        given = [given]
    names = [ball_name(ball) for ball, _ in zip(given, range(100), strict=False)]
    kinds = tuple(_on_the_table(state, name, done) for name in names)
    for name in names:
        if name != "red" and names.count(name) > 1:
            raise SnookerError(f"The {name} cannot be {done} twice in one stroke; list it once.")
    if kinds.count("red") > state.reds:
        raise SnookerError(
            f"{kinds.count('red')} reds cannot be {done} with {counted(state.reds, 'red')} left."
        )
    return kinds


def _flag(value: object, what: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise SnookerError(f"{what} must be True or False, not {quoted(value)}.")
    return bool(value)


def checked_stroke(
    state: State,
    *,
    hit: Any = None,
    potted: Any = (),
    nominated: Any = None,
    snookered: Any = False,
    miss: Any = False,
    penalty: Any = None,
    pockets: Any = None,
    foul: Any = None,
    involved: Any = None,
    off_table: Any = (),
    safety: Any = False,
    full_ball: Any = None,
    out_of_turn: Any = None,
) -> Stroke:
    """Build a Stroke from what a scorer entered, raising if it could not have happened."""
    call = checked_call(state, nominated, penalty)
    hit = _struck_for(state, call, potted, safety) if hit is ... else hit
    _check_the_count(state, hit)
    struck, lost = _balls(state, hit, "struck"), _balls(state, off_table, "forced off the table")
    down = _balls(state, _balls(state, potted, "potted") + lost, "potted")
    if lost:
        foul, involved = foul or "off_table", involved or max(lost, key=value_of)
    if "white" in struck:
        raise SnookerError(
            "hit is the ball that the white strikes first, so it cannot be the white."
        )
    if not struck and set(down) - {"white"} and foul is None and state.book == CLUB:
        raise SnookerError("A ball cannot be potted when none is struck. Say which was, with hit=.")
    if _flag(miss, "miss") and state.book != WPBSA:
        raise SnookerError(f"There is no miss rule in {state.book.title}. Leave out miss=True.")
    foul, involved = _offence(state, foul, involved, struck)
    if out_of_turn is not None:
        out_of_turn = whole_number(out_of_turn, "out_of_turn", 0, PLACES - 1)
        if foul is None:
            raise SnookerError('by goes with a foul, as in foul="out_of_turn".')
    where = _pockets(pockets, down)
    if (
        call.penalty
        and call.penalty.ball in down
        and call.penalty.ball not in dict(where)
        and not lost
    ):
        raise SnookerError(
            f"A penalty shot depends on the pocket. Say where the {call.penalty.ball} dropped, as "
            f"in pockets={{{call.penalty.ball!r}: {call.penalty.pocket!r}}}."
        )
    return Stroke(
        hit=struck,
        potted=down,
        pockets=where,
        call=call,
        snookered=_flag(snookered, "snookered"),
        miss=bool(miss),
        foul=foul,
        involved=involved,
        safety=_flag(safety, "safety"),
        full_ball=None if full_ball is None else _flag(full_ball, "full_ball"),
        out_of_turn=out_of_turn,
    )


def with_intent(stroke: Stroke, pocket: object, safety: object) -> Stroke:
    """Return the stroke with the player's intent added: the pocket aimed for, or a safety."""
    if _flag(safety, "safety") and pocket is not None:
        raise SnookerError("A stroke is meant for a pocket or as a safety. Give one of them.")
    named = None if pocket is None else pocket_name(pocket)
    return replace(stroke, pocket=named, safety=bool(safety))


def _struck_for(state: State, call: Call, potted: Any, safety: Any) -> str:
    """Infer the ball struck first when the scorer did not say: the one called, potted or on."""
    down = [ball for ball in _balls(state, potted, "potted") if ball != "white"]
    if not (potted or safety or call.nominated or call.penalty):
        raise SnookerError(
            'Say what happened: potted=["red"] for a pot, hit="red" if nothing dropped, or '
            "hit=None for the foul of striking no ball."
        )
    if named := call.penalty.ball if call.penalty else call.nominated:
        return named
    if (state.on_a_colour or state.free_ball) and down:
        return state.on if state.on in down else next((b for b in down if b != "red"), "red")
    if state.on_a_colour and potted:
        raise SnookerError("The penalty depends on the colour that was played. Name it with hit=.")
    return state.colours[0] if state.on_a_colour else str(state.on)


def _check_the_count(state: State, hit: Any) -> None:
    """Raise if a stroke would be a foul only by an uncertain estimate of the reds left."""
    in_doubt = state.count_is_a_guess and state.reds <= 3
    one_ball_on = not (state.on_a_colour or state.free_ball)
    if in_doubt and one_ball_on and isinstance(hit, str) and kind_of(ball_name(hit)) != state.on:
        raise SnookerError(
            f"It is only a guess, from the totals, that {state.on} is on. First say what is left, "
            'as in record_break(0, leaving=2, then="more") or leaving="yellow".'
        )


def _offence(
    state: State, foul: Any, involved: Any, struck: tuple[str, ...]
) -> tuple[str | None, str | None]:
    if foul is None:
        if involved is not None:
            raise SnookerError('involved names the ball in a foul such as foul="touch". Give both.')
        return None, None
    if state.book == CLUB:
        raise SnookerError("Club snooker has only the fouls of contact and pocketing (C12, C16).")
    foul = one_of(foul, OFFENCES, "foul")
    if not OFFENCES[foul].involves_a_ball:
        return foul, None
    if involved is None:
        return foul, max(struck, key=value_of, default=None) if foul == "push" else None
    return foul, _on_the_table(state, involved, "involved in a foul")


def _pockets(pockets: Any, down: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    if pockets is None:
        return ()
    if not isinstance(pockets, Mapping):
        raise SnookerError(f"pockets maps each potted ball to its pocket, not {quoted(pockets)}.")
    where = tuple((ball_name(ball), pocket_name(pocket)) for ball, pocket in pockets.items())
    for ball, _ in where:
        if kind_of(ball) not in down:
            raise SnookerError(f"pockets names the {ball}, which is not among the balls potted.")
    only_red = down.count("red") == 1
    return tuple(("red" if only_red and b in REDS else b, pocket) for b, pocket in where)
