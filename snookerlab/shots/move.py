"""What a player does when it is their turn, and what comes of it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

import numpy as np

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Point
from snookerlab.model.shot import Shot, as_shot
from snookerlab.players.attempts import deliveries, strokes_from
from snookerlab.players.player import Player
from snookerlab.players.samples import NO_ERROR
from snookerlab.rules.frame import Frame, position_of, snapshots_of, start_of


@dataclass(frozen=True)
class Move:
    """What a player does in their turn: a stroke with the options of `Frame.play`, or a choice.

    `Computer.choose` gives one, `Game.play` takes one, and your own strategy may return one.

    Parameters
    ----------
    shot : Shot, optional
        The stroke. Give this or `choice`, not both.
    nominated : str, optional
        The colour named after a red, as a free ball or for a Sinuca bonus.
    penalty : mapping, optional
        A Sinuca penalty shot, as ``{"ball": "black", "pocket": "top_left"}``.
    white : (float, float), optional
        A place in the D for a white in hand, in metres. By default, where it waits.
    choice : str, optional
        One of ``frame.choices``, such as "play_again".
    pocket : str, optional
        Where a pot is meant to go. The referee ignores it, but `review` and `play_frames` count a
        pot tried.
    words : str, optional
        What is intended.
    safety : bool, default False
        It is meant as a safety or an escape. With neither this nor `pocket`, `review` guesses.

    Raises
    ------
    SnookerError
        Unless there is exactly one of `shot` and `choice`.

    Examples
    --------
    >>> move = sl.Move(sl.Shot(aim=92, speed=2.5), white=(1.05, 0.7))
    >>> sl.Game.start("person").play(move).frame.last_stroke.position["white"]
    (1.05, 0.7)
    """

    shot: Shot | None = None
    nominated: str | None = None
    penalty: Mapping[str, str] | None = None
    white: Point | None = None
    choice: str | None = None
    pocket: str | None = None
    words: str = ""
    safety: bool = False

    def __post_init__(self) -> None:
        if (self.shot is None) == (self.choice is None):
            raise SnookerError("A move is a shot or a choice: give one of them.")
        if self.shot is not None:
            as_shot(self.shot)


def as_move(move: object) -> Move:
    if isinstance(move, Move):
        return move
    if isinstance(move, Shot):
        return Move(move)
    if isinstance(move, str):
        return Move(choice=move)
    raise SnookerError(
        f'A move is a Shot, a Move or a choice such as "play_again", not {quoted(move)}.'
    )


def delivered(frame: Frame, move: Move, player: Player, seed: int) -> Move:
    """The move with the player's random errors added, drawn afresh for each entry of the frame."""
    if move.shot is None:
        return move
    shot = move.shot
    position = position_of(frame if move.white is None else frame.with_white(move.white))
    rng = np.random.default_rng([seed, start_of(frame).seed, len(snapshots_of(frame))])
    errors = rng.normal(size=NO_ERROR.shape)
    meant = strokes_from(position, **asdict(shot))
    (stroke,) = deliveries(position, player, meant, errors)
    return replace(move, shot=Shot(**{name: float(stroke[name]) for name in asdict(shot)}))


def after_move(frame: Frame, move: Move) -> Frame:
    if move.shot is None:
        return frame.decide(choice=move.choice)
    return frame.play(
        move.shot,
        nominated=move.nominated,
        penalty=move.penalty,
        white=move.white,
        pocket=move.pocket,
        safety=move.safety,
    )
