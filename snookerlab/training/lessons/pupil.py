"""What is known of the pupil whom a plan is for."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from numbers import Real
from typing import Any, NamedTuple

from snookerlab.common.errors import SnookerError
from snookerlab.model.table import Table
from snookerlab.players.player import Player, as_player
from snookerlab.training.drills.drill import Drill
from snookerlab.training.fitting.fit import Fit, fit_player
from snookerlab.training.fitting.scale import UNNAMED, standard_of_player, standard_words
from snookerlab.training.logbook.evidence import SKILLS
from snookerlab.training.logbook.log import Log
from snookerlab.training.logbook.weakness import BIAS
from snookerlab.training.routines import Routine

# One skill is seldom known well, so its drills stay within this much of the whole standard.
_MOST_APART = 1.0
_USUAL_TURNS = ("position", "potting", "safety", "long pots")


class Pupil(NamedTuple):
    player: Player
    by_skill: dict[str, Player]  # whom the drills for each of `SKILLS` are made for
    weakness: str | None = None  # one of `SKILLS`, or `BIAS`
    findings: tuple[str, ...] = ()
    cure: str = ""  # what to attend to in the cueing work
    log: Log | None = None
    turns: tuple[str, ...] = _USUAL_TURNS  # the order of the skills, if none is a weakness

    @property
    def standard(self) -> float:
        return standard_of_player(self.by_skill["potting"])

    @property
    def played(self) -> Counter[Routine | Drill]:
        """On how many days each known routine and drill was played."""
        if self.log is None:
            return Counter()
        days, known = self.log._entries.groupby("routine").date.nunique(), self.log._exercises
        return Counter({known[name]: int(count) for name, count in days.items() if name in known})


_WATCH_THE_CUE = "A friend or a phone behind the pocket will show whether the cue is on line."


def _cure(fit: Fit) -> str:
    """What a coach would have the pupil do about the cueing fault that the fit found, if any."""
    aim, side = (b if b and b.low * b.high > 0 else None for b in (fit.aim_bias, fit.side_bias))
    if side and (not aim or abs(side.value) > abs(aim.value) / 2):
        way, other = ("right", "left") if side.value > 0 else ("left", "right")
        return (
            f"The tip seems to strike {way} of the white's centre. At up and down the spots, move "
            f"it {other} until the white comes straight back, though it will look off centre."
        )
    if aim:
        way = "left" if aim.value > 0 else "right"
        return (
            f"The aim seems to drift to the {way}. On each long blue, find the line standing up "
            f"and step in along it. {_WATCH_THE_CUE}"
        )
    return ""


def _from_a_log(log: Log, table: Table, hand: bool | None) -> Pupil:
    progress, fit = log.progress(), None
    with suppress(SnookerError):  # the log may have nothing that a player can be fitted to
        fit = fit_player(log, table=table, left_handed=hand)
    now = progress.standard.value if progress.standard else 1.0
    by_skill, fitted = {}, progress._standards
    for skill in SKILLS:
        level = now
        if fitted and fitted.measures((skill,)):
            level = min(max(fitted.on(-1, (skill,)).value, now - _MOST_APART), now + _MOST_APART)
        by_skill[skill] = Player.of_standard(min(max(round(2 * level) / 2, -0.5), 4.5))
    findings = [f"The log is that of {standard_words(now)}."]
    if not progress.standard:
        findings = [
            "The log has nothing to judge a standard by, so it is taken as a club player's."
        ]
    if progress.trend == "improving":
        findings.append("It shows a rise, so this plan moves on.")
    weakness = progress._weakness
    cure = _cure(fit) if fit else ""
    findings += [weakness.words] if weakness else []
    if weakness and weakness.name == BIAS:
        cure = cure or _WATCH_THE_CUE
    elif cure:
        findings.append("The misses lean to one side, which the cueing work will check.")
    elif not weakness:
        findings.append("No part of the game clearly lags the rest.")
    player = (
        fit.player
        if fit
        else replace(
            Player.of_standard(now, left_handed=log.left_handed if hand is None else hand),
            name=log.players[0][:80] or UNNAMED,
        )
    )
    turns = sorted(_USUAL_TURNS, key=lambda skill: -fitted.lag(skill).value if fitted else 0)
    return Pupil(
        player, by_skill, weakness and weakness.name, tuple(findings), cure, log, tuple(turns)
    )


def _from_a_fit(fit: Fit, player: Player) -> Pupil:
    pupil = Pupil(player, dict.fromkeys(SKILLS, player))
    if cure := _cure(fit):
        return pupil._replace(weakness=BIAS, findings=("The fit found a bias.",), cure=cure)
    if weaker := fit._posterior.weaker:
        return pupil._replace(weakness=weaker, findings=(f"The fit found {weaker} the weaker.",))
    return pupil


def pupil_of(source: Any, table: Table, left_handed: bool | None) -> Pupil:
    if isinstance(source, Log):
        return _from_a_log(source, table, left_handed)
    if isinstance(source, Real) and not isinstance(source, bool):
        player = Player.of_standard(float(source))
    else:
        player = as_player(source.player if isinstance(source, Fit) else source)
    player = player if left_handed is None else replace(player, left_handed=left_handed)
    if isinstance(source, Fit):
        return _from_a_fit(source, player)
    return Pupil(player, dict.fromkeys(SKILLS, player))
