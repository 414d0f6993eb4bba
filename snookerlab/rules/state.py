"""Everything that the rules need to know of a frame between strokes, except where the balls lie."""

from __future__ import annotations

from dataclasses import dataclass

from snookerlab.model.names import COLOURS
from snookerlab.rules.rule_sets import SINUCA, RuleBook

PLACES = 4  # the order of play is a cycle of four visits; in singles each player has two of them


@dataclass(frozen=True, kw_only=True)
class State:
    book: RuleBook
    pack: int  # how many reds a fresh rack has
    reds: int
    colours: tuple[str, ...] = COLOURS
    opener: int = 0
    striker: int = 0
    turn: int = 0  # the index, 0 to 3, of this visit in the order of play; 0 is whoever broke off
    stand_in: bool = False  # the partner of the player due is at the table, out of turn
    stand_in_fouled: bool = False  # that partner fouled, and may be asked to play again
    handicap: tuple[int, int] = (0, 0)
    scores: tuple[int, int] = (0, 0)
    current_break: int = 0
    breaks_by_place: tuple[int, ...] = (0,) * PLACES  # the highest break by order of play
    strokes: int = 0
    winner: int | None = None

    on_a_colour: bool = False  # any colour may be played: after a red, or as Sinuca's bonus shot
    in_hand: bool = False
    free_ball: bool = False
    snookered: bool = False
    may_play_again: bool = False
    respotted_black: bool = False
    lots_open: bool = False
    count_is_a_guess: bool = False  # the balls left were guessed from a break's total

    replaced: State | None = None  # after a miss, the state to restore if the balls are replaced
    put_back: bool = False  # whether the balls have just been replaced
    misses: int = 0  # misses so far from this same position; the third loses the frame

    # Failed tries at Sinuca's break-off; None at any other time.
    failed_break_offs: int | None = None
    # Sinuca: a called penalty shot was just potted, so the lowest ball must be played next.
    owes_free_shot: bool = False

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def place(self) -> int:
        """The index, 0 to 3, of the player due in the order of play.

        It is `turn`, or the next index if the toss for a re-spotted black went to the other side.
        """
        return (self.turn + (self.opener + self.turn + self.striker) % 2) % PLACES

    @property
    def at_the_table(self) -> int:
        """The index in the order of play of whoever is playing: the player due, or a partner."""
        return (self.place + 2) % PLACES if self.stand_in else self.place

    @property
    def highest_breaks(self) -> tuple[int, int]:
        breaks = self.breaks_by_place
        return max(breaks[self.opener :: 2]), max(breaks[1 - self.opener :: 2])

    @property
    def lowest(self) -> str | None:
        return "red" if self.reds else next(iter(self.colours), None)

    @property
    def on(self) -> str | None:
        return "colour" if self.on_a_colour else self.lowest

    @property
    def black_alone(self) -> bool:
        """Whether one colour is the only object ball left. It is usually the black."""
        return not self.reds and len(self.colours) == 1

    @property
    def on_last_ball(self) -> bool:
        return self.black_alone and not self.on_a_colour

    @property
    def breaking_off(self) -> bool:
        """Whether this is a Sinuca break-off, which has rules of its own."""
        return self.failed_break_offs is not None

    @property
    def at_the_break_off(self) -> bool:
        """Whether the next stroke is the break-off, under any rule set."""
        return self.breaking_off or (self.in_hand and not self.strokes and self.reds == self.pack)

    @property
    def may_call_penalty(self) -> bool:
        """Whether the striker may call any ball and pocket, which in Sinuca is a penalty shot."""
        void = self.breaking_off or self.on_a_colour or self.owes_free_shot or self.on_last_ball
        return self.book == SINUCA and not (void or self.over)

    def has(self, kind: str) -> bool:
        return kind == "white" or (self.reds > 0 if kind == "red" else kind in self.colours)
