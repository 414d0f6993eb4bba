"""The referee's calls, in words."""

from dataclasses import dataclass, replace
from typing import Any

from snookerlab.common.text import capital, counted, listed
from snookerlab.model.names import kind_of, the_pocket
from snookerlab.rules.assess import Fault, Verdict
from snookerlab.rules.entries import Decision, Stroke, Total
from snookerlab.rules.next_state import Step
from snookerlab.rules.order_of_play import Lineup
from snookerlab.rules.rule_sets import BREAK_OFF_TRIES, MISSES_THAT_LOSE, OFFENCES, SINUCA, kinds_in
from snookerlab.rules.state import State
from snookerlab.rules.totals import guess_words

Said = list[tuple[str, str]]  # (sentence, rule numbers such as "C20 C21") for each sentence

_ENDINGS = {
    "C22": "That ends the frame",
    "S12": "That ends the game",
    "C23": "The last ball cannot close the gap",
    "C24": "That decides the frame",
    "C26": "The frame has reached its limit of strokes",
    "W4": "A third miss with a full ball open forfeits the frame",
}


@dataclass(frozen=True, repr=False)
class Ruling:
    """The referee's call on a stroke or decision, as held in `frame.ruling`.

    Attributes
    ----------
    words : str
        What the referee said.
    rules : tuple of str
        The numbers of the rules that applied, such as "C12" (docs/rules.md).
    player : int
        The side that played or chose, 0 or 1. After lots, the side put in.
    points : int
        What the stroke scored.
    conceded : int
        The penalty given to the opponent.
    foul : bool
        Whether it was a foul.
    miss : bool
        Whether a miss was called, under WPBSA rules.

    Examples
    --------
    >>> ruling = sl.Frame.start().record(hit="blue").ruling
    >>> ruling.foul, ruling.conceded, ruling.rules
    (True, 5, ('C12', 'C13'))
    """

    words: str
    rules: tuple[str, ...]
    player: int
    points: int = 0
    conceded: int = 0
    foul: bool = False
    miss: bool = False

    def __repr__(self) -> str:
        return f"{self.words} ({', '.join(self.rules)})"


def _ruling(said: Said, player: int, **figures: Any) -> Ruling:
    rules = dict.fromkeys(rule for _, rules in said for rule in rules.split())
    return Ruling(" ".join(words for words, _ in said), tuple(rules), player, **figures)


def named_balls(kinds: tuple[str, ...]) -> str:
    """Balls in a sentence, such as "two reds and the pink"."""
    reds = kinds.count("red")
    said = ["a red" if reds == 1 else counted(reds, "red")] if reds else []
    return listed(said + [f"the {kind}" for kind in kinds if kind != "red"])


def stroke_ruling(
    state: State, stroke: Stroke, verdict: Verdict, step: Step, lineup: Lineup
) -> Ruling:
    after, me = step.state, lineup.striker(state)
    points, conceded, sinuca = int(verdict.points), int(verdict.conceded), state.book == SINUCA
    said: Said = []
    if verdict.foul:
        fault, rule = _fault(state, stroke, verdict)
        call = (
            "Foul and a miss"
            if stroke.miss
            else "Third failed break-off"
            if state.breaking_off
            else "Foul"
        )
        said.append((f"{call}: {fault}.", rule + (" W2" if stroke.miss else "")))
        rule = "S3" if state.breaking_off else "S9" if sinuca else "C13"
        said.append((f"{lineup.does(1 - state.striker, 'get')} {conceded}.", rule))
    elif verdict.fault != Fault.NONE:
        tries = "one try" if after.failed_break_offs == BREAK_OFF_TRIES - 1 else "two tries"
        said.append((f"No good: {_fault(state, stroke, verdict)[0]}.", "S2"))
        said.append(
            (
                f"The balls are reset, and {me} has {tries} left.",
                "S3",
            )
        )
    elif points:
        how, rule = _pot(state, stroke, verdict)
        run = state.current_break + points
        said.append(
            (f"{me} pots {named_balls(stroke.potted)}{how} for {points}: break {run}.", rule)
        )
    else:
        # A scorer who enters a safety need not have said what was struck.
        did = (
            "plays safe"
            if stroke.safety and not stroke.shot
            else f"strikes {named_balls(stroke.hit)} and pots nothing"
        )
        rule = (
            "S2"
            if state.breaking_off
            else ("S6" if state.on_a_colour else "S5")
            if sinuca
            else "C11"
        )
        said.append((f"{me} {did}.", rule))

    said += (
        _ending(step, lineup) if after.over or step.ending else _next_turn(state, stroke, after, me)
    )
    foul = bool(verdict.foul)
    return _ruling(
        said, state.striker, points=points, conceded=conceded, foul=foul, miss=stroke.miss
    )


def _next_turn(state: State, stroke: Stroke, after: State, me: str) -> Said:
    """Return the calls that follow a stroke: balls spotted, ball in hand, free ball, a warning.

    `me` is the name of the player who made the stroke.
    """
    said: Said = []
    sinuca = state.book == SINUCA
    back = tuple(
        k for k in stroke.potted if k != "white" and after.has(k) and (sinuca or k != "red")
    )
    if back and not state.breaking_off:
        spotted = f"{capital(named_balls(back))} {'is' if len(back) == 1 else 'are'} spotted."
        said.append(
            (
                spotted,
                "S11" if sinuca else "C20" + (" C21" if len(back) > 1 else ""),
            )
        )
    if after.in_hand and not after.breaking_off:
        said.append(("Ball in hand.", "S9" if sinuca else "C14"))
    if after.free_ball:
        said.append(("Free ball.", "W5" if after.in_hand else "C18"))
    if after.replaced and after.replaced.misses == MISSES_THAT_LOSE - 1:
        said.append((f"{me} is warned that another miss from there loses the frame.", "W4"))
    return said


def touching_words(state: State, touching: list[str]) -> str:
    """Return the referee's "touching ball" call, for the balls that the white is touching."""
    kinds = tuple(kind_of(ball) for ball in touching)
    balls = listed([f"the {kind}" for kind in dict.fromkeys(kinds)])
    said = f"Touching ball: the white must be played away from {balls}"
    if state.on in kinds:
        return f"{said}, which counts as striking it."
    if state.on_a_colour and set(kinds) != {"red"}:
        return f"{said}, which counts as striking it if it is nominated."
    return f"{said}, and must still strike a ball on."


def with_touching_ball(ruling: Ruling, state: State, touching: list[str]) -> Ruling:
    if not touching:
        return ruling
    words = f"{ruling.words} {touching_words(state, touching)}"
    return replace(ruling, words=words, rules=tuple(dict.fromkeys([*ruling.rules, "W7"])))


def _pot(state: State, stroke: Stroke, verdict: Verdict) -> tuple[str, str]:
    if stroke.call.penalty:
        return " as a penalty shot", "S7"
    if state.book == SINUCA:
        return (" as a bonus", "S6") if state.on_a_colour else (" as a free shot", "S5")
    if verdict.free_ball:
        return " with a free ball", "C19"
    return "", {"red": "C7", "colour": "C8"}.get(state.on or "", "C10")


def _fault(state: State, stroke: Stroke, verdict: Verdict) -> tuple[str, str]:
    target = "".join(kinds_in(int(verdict.target)))
    due = f"with the {target} as the free ball" if verdict.free_ball else f"with {target} on"
    fair = {"white", target, state.on if verdict.free_ball else target}
    contact = "S9" if state.book == SINUCA else "C12"
    match Fault(int(verdict.fault)):
        case Fault.OFFENCE:
            return OFFENCES[stroke.foul or ""].words, "W7 W8" if stroke.foul == "push" else "W8"
        case Fault.NO_CONTACT:
            return "no ball was struck", contact + (" C9" if not target else "")
        case Fault.NOT_NOMINATED:
            return (
                f"the white struck {named_balls(stroke.hit)} first, with no colour nominated",
                f"{contact} C9",
            )
        case Fault.WRONG_BALL_FIRST:
            when = "together" if len(stroke.hit) > 1 else "first"
            return f"the white struck {named_balls(stroke.hit)} {when}, {due}", contact
        case Fault.WRONG_BALL_POTTED:
            return (
                f"{named_balls(tuple(k for k in stroke.potted if k not in fair))} went down, {due}",
                contact,
            )
        case Fault.IN_OFF:
            return "the white went in-off", contact
        case Fault.PENALTY_MISSED if stroke.call.penalty:
            return (
                f"the {target} did not go in {the_pocket(stroke.call.penalty.pocket)} as called",
                "S7",
            )
        case Fault.BEHIND_FREE_BALL:
            return "the white was left snookered behind the free ball", "W6"
        case Fault.POTTED_AT_BREAK_OFF:
            return "the red was potted", "S2"
    return "the opponent was left snookered", "S2"


def _ending(step: Step, lineup: Lineup) -> Said:
    state, rule = step.state, step.ending or ""
    if state.winner is None:
        return [("The scores are level: the black is re-spotted, and lots are drawn.", rule)]
    score = f"{state.scores[state.winner]}–{state.scores[1 - state.winner]}"
    why = f"{_ENDINGS[rule]}: " if rule in _ENDINGS else ""
    return [(f"{why}{lineup.does(state.winner, 'win')} {score}.", rule)]


def total_ruling(state: State, total: Total, step: Step, lineup: Lineup) -> Ruling:
    me, run = lineup.striker(state), state.current_break + total.points
    words = f"{me} makes a break of {run}" if total.points else f"{me} does not score"
    words += ", and plays safe." if total.then == "safety" else "."
    said = [("The balls are counted." if total.only_counts_the_balls else words, "")]
    said += [(guess_words(total), "")] if total.guessed else []
    ended = _ending(step, lineup) if step.ending else []
    return _ruling(said + ended, state.striker, points=total.points)


def decision_ruling(state: State, decision: Decision, step: Step, lineup: Lineup) -> Ruling:
    me, next_up = lineup.striker(state), lineup.striker(step.state)
    rotation = " C30" if lineup.in_pairs else ""
    if decision.lots is not None:
        words = f"{next_up} plays first at the re-spotted black."
        return _ruling([(words, "C24" + rotation)], decision.lots)
    said = {
        "play_again": (
            f"{me} asks {next_up} to play again.",
            ("S10" if state.book == SINUCA else "C15") + rotation,
        ),
        "replace": (f"{me} has the balls replaced, and {next_up} plays again.", "W3" + rotation),
        "concede": (f"{me} concedes.", "C25"),
        "claim": (f"{me} claims the frame.", "W9"),
        "stalemate": (
            "Stalemate: the frame starts again.",
            "W9" + (" C30" if any(state.handicap) else ""),
        ),
    }[decision.choice or ""]
    return _ruling([said, *(_ending(step, lineup) if step.state.over else [])], state.striker)
