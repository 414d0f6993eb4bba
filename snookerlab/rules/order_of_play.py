"""Who plays: two players or two pairs, and in what order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from snookerlab.common.checks import label
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.text import listed
from snookerlab.rules.state import PLACES, State

Pair = tuple[str, str]
Players = Pair | tuple[Pair, Pair]
GivenPlayers = Sequence[str] | Sequence[Sequence[str]]


@dataclass(frozen=True)
class Lineup:
    players: Players
    order: tuple[str, ...]  # the order of visits in this frame, from whoever breaks off

    @property
    def in_pairs(self) -> bool:
        return len(self.order) > 2

    def members(self, side: int) -> tuple[str, ...]:
        names = self.players[side]
        return (names,) if isinstance(names, str) else names

    @property
    def sides(self) -> Pair:
        return " & ".join(self.members(0)), " & ".join(self.members(1))

    def does(self, side: int, verb: str) -> str:
        """A side with its verb, such as "Home wins" or "A & B win"."""
        return f"{self.sides[side]} {verb}{'' if self.in_pairs else 's'}"

    def striker(self, state: State) -> str:
        return self.order[state.at_the_table % len(self.order)]

    def next_up(self, state: State) -> str:
        """Who plays when this visit ends."""
        return self.order[(state.place + 1) % len(self.order)]

    def places_on(self, state: State, name: object) -> int:
        """Return how many visits after the player now due the named player comes."""
        for step in range(len(self.order)):
            place = (state.place + step) % PLACES
            if place != state.at_the_table and self.order[place % len(self.order)] == name:
                return step
        waiting = [each for each in self.order if each != self.striker(state)] or self.order[:1]
        raise SnookerError(
            f"by names who played out of turn: {listed(waiting)}; not {quoted(name)}."
        )

    def highest_break(self, state: State, name: str, side: int) -> int:
        if not self.in_pairs:  # two single players may share a name
            return state.highest_breaks[side]
        return state.breaks_by_place[self.order.index(name)]

    def highest_break_by(self, state: State, side: int) -> str:
        """Who made the side's highest break; empty if it has none."""
        by = max(self.members(side), key=lambda name: self.highest_break(state, name, side))
        return by if state.highest_breaks[side] else ""

    def following(self) -> Lineup:
        """The next frame's lineup: the same rotation, with the next player in it to break off."""
        return replace(self, order=(*self.order[1:], self.order[0]))


def two_sides(given: Any) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """Split (A, B) or ((A, B), (C, D)) into a tuple of members for each side, or raise."""
    if isinstance(given, tuple | list) and len(given) == 2:
        sizes = [len(side) if isinstance(side, tuple | list) else None for side in given]
        if sizes == [None, None]:
            return (given[0],), (given[1],)
        if sizes == [2, 2]:
            return tuple(given[0]), tuple(given[1])
    raise SnookerError(
        f"Give two players, as (A, B), or two pairs, as ((A, B), (C, D)), not {quoted(given)}."
    )


def checked_lineup(players: Any, opener: int, order: Any = None) -> Lineup:
    """Validate the players' names and build their order of play, with side `opener` first.

    Unless `order` says otherwise, the first-named of each pair plays before their partner.
    """
    one, other = (
        tuple(label(name, "A player's name") for name in side) for side in two_sides(players)
    )
    ours, theirs = (other, one) if opener else (one, other)
    orders = [
        tuple(name for round_ in zip(ours[::a], theirs[::b], strict=True) for name in round_)
        for a in (1, -1)
        for b in (1, -1)
    ]
    if order is not None and not (isinstance(order, list) and tuple(order) in orders):
        raise SnookerError(
            f"order lists each player once, the sides taking turns from the striker's, as in "
            f"{quoted(list(orders[0]))}; not {quoted(order)}."
        )
    order = tuple(order or orders[0])
    if len(one) == 1:
        return Lineup((one[0], other[0]), order)
    for name in order:
        if order.count(name) > 1:
            raise SnookerError(f"Pairs need four different names, and {quoted(name)} is repeated.")
    return Lineup(((one[0], one[1]), (other[0], other[1])), order)


def handicap_words(state: State, lineup: Lineup) -> str:
    """The handicap in words, such as "Away starts on 14"; empty if there is none."""
    return ", and ".join(
        f"{lineup.does(side, 'start')} on {points}"
        for side, points in enumerate(state.handicap)
        if points
    )
