"""The table editor, with a cue and the odds."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from snookerlab.common.checks import one_of, whole_number
from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.common.geometry import bearing, turned
from snookerlab.common.text import capital
from snookerlab.common.workers import pause
from snookerlab.model.ball_words import ball_words
from snookerlab.model.names import COLOURS, POCKETS, kind_of
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.physics.result import Result, simulate
from snookerlab.players.player import Player
from snookerlab.players.presets import PRESETS
from snookerlab.rules.frame import Frame, position_of
from snookerlab.screens import overlays
from snookerlab.screens.editor import EditorScreen
from snookerlab.screens.messages import Message, guide_message, pair, shot_from, trajectory_message
from snookerlab.screens.standing import A_COLOUR, ANY_BALL, Standing, choices_of_on, lowest
from snookerlab.shots.aiming import aimed, chosen_pot
from snookerlab.shots.pace import FULL_POWER
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene

_SETTLING = 0.12  # s of quiet before the slow answers start
_AT_A_POCKET = 12  # degrees within which a ball is taken to be meant for one


class LabScreen(EditorScreen):
    """A stroke is `{"shot": fields, "pot": [ball, pocket], "follow": keep it aimed at that pot}`.

    The browser lines it up, and `by` says which did. One that Python lines up has a number there.
    """

    NAME = "shot_lab"
    COMMANDS = (*EditorScreen.COMMANDS, "aim", "choose", "shoot", "play_on", "suggest")

    def __init__(
        self, where: Position | Frame, shot: Shot | None, player: Player, keep: Path | None = None
    ) -> None:
        position = as_scene(where).position
        self.shot = shot or Shot(90, 2)
        self._pot: tuple[str, str] | None = None
        self._players = {name: Player.preset(name) for name in PRESETS}
        self._chosen = {
            "player": self._name_for(player),
            "opponent": "",
            "then": "",
            "heat": "none",
        }
        self._stroke = _stroke(self.shot, by=0) if shot else _easiest_stroke(where)
        self._unasked = shot is None  # the stroke is only the lab's own offer
        self._standing = Standing.of(where) if isinstance(where, Frame) else self._usual(position)
        self._settled = position, self._standing.on
        super().__init__(position, keep)

    def _usual(self, position: Position, rules: str = "wpbsa") -> Standing:
        pot = self._stroke["pot"]
        on = A_COLOUR if pot and pot[0] in COLOURS else "red"
        return Standing(on if lowest(position) == "red" else ANY_BALL, rules)

    def _name_for(self, player: Player) -> str:
        name = player.name
        while self._players.setdefault(name, player) != player:
            name += "′"
        return name

    @property
    def player(self) -> Player:
        return self._players[self._chosen["player"]]

    def set_player(self, player: Player) -> None:
        with self.changing():
            self.do_choose("player", self._name_for(player))

    def set_shot(self, shot: Shot) -> None:
        with self.changing():
            self._stroke = _stroke(shot, self._stroke["pot"], by=self._version)
            self._unasked = False
            self._answer(False)

    def still(self) -> Result | Position:
        return simulate(self.position, self.shot) if "white" in self.position else self.position

    def _memory(self) -> Any:
        return self.position, self._standing, self._stroke

    def _remember(self) -> None:
        if self._history and self._history[-1][0] == self.position:
            self._history[-1] = self._memory()
        else:
            super()._remember()

    def _recall(self, memory: Any) -> None:
        position, self._standing, stroke = memory
        self._stroke = stroke | {"by": self._version}
        self.show(position)

    def _begin(self, position: Position, rules: str = "wpbsa") -> None:
        self._remember()
        self._take_up_frame(position, Standing(lowest(position), rules))

    def _take_up_frame(self, position: Position, standing: Standing) -> None:
        self._standing, self._unasked = standing, True
        self._offer_a_stroke(position)
        self._settled = position, standing.on
        self.show(position)

    def _offer_a_stroke(self, position: Position) -> None:
        where: Position | Frame = position
        if "white" in position and self._standing.on != ANY_BALL:
            with suppress(SnookerError):  # there is nothing to play for
                where = self._standing.frame(position)
        self._stroke = _easiest_stroke(where) | {"by": self._version}

    def _offer_holds(self) -> bool:
        pot, position = self._stroke["pot"], self.position
        if not (pot and pot[0] in position and "white" in position):
            return False
        trouble = _aimed_at(Pot(position, *pot), shot_from(self._stroke["shot"]))[1]
        return self._standing.allows(pot[0]) and not trouble

    def _answer(self, dragging: bool) -> None:
        position = self.position
        standing = self._standing = self._standing.suited_to(position)
        if not dragging:
            moved = (position, standing.on) != self._settled
            self._settled = position, standing.on
            if moved and self._unasked and not self._offer_holds():
                self._offer_a_stroke(position)
            thens = standing.choices_of_next(position)
            if self._chosen["then"] not in thens:
                self._chosen["then"] = ""
            choices = {"on": choices_of_on(position), "then": thens, "heat": overlays.HEATMAPS}
            self.publish(choices=choices | {"player": list(self._players)})
        settings = self._chosen | {"on": standing.on, "scores": list(standing.scores)}
        self.publish(settings=settings, stroke=self._stroke, sides=list(standing.players))
        self.shot = shot_from(self._stroke["shot"])
        if "white" not in position:
            self.call_off("odds", "advice")
            self.publish(guide={"words": "Put the white on the table to play a shot."})
            return
        self.publish(guide=self._guide(dragging))
        if (advice := self.state.get("advice")) and advice["for"] != self._basis("advice"):
            self.call_off("advice")
            self.publish(advice=None)
        question, bases = self._question(), {kind: self._basis(kind) for kind in overlays.KINDS}
        self.work("odds", lambda: self._work_out(question, bases))

    def _guide(self, dragging: bool) -> Message:
        position, stroke, trouble = self.position, self._stroke, ""
        chosen: Any = (
            tuple(stroke["pot"]) if stroke["pot"] and stroke["pot"][0] in position else None
        )
        follows = stroke["follow"] and chosen
        if follows:
            self.shot, trouble = _aimed_at(Pot(position, *chosen), self.shot)
        result = simulate(position, self.shot)
        self._pot = chosen if follows else _meant_pot(result) or chosen
        hit = result.first_hit
        fair = hit is not None and (self._standing.allows(hit) or bool(self._penalty()))
        if hit and not fair:
            trouble = f"{capital(ball_words(position, hit))} is not on. {trouble}"
        words = trouble or ("" if dragging else result.words)
        facts = {"aim": self.shot.aim, "pot": self._pot, "fair": fair, "words": words}
        return guide_message(result) | facts

    def _penalty(self) -> Message | None:
        """In Sinuca, a pot lined up at a ball that is not on is called as a penalty shot."""
        standing, pot = self._standing, self._pot
        if standing.rules != "sinuca" or not pot or standing.allows(pot[0]):
            return None
        called = {"ball": kind_of(pot[0]), "pocket": pot[1]}
        return called if standing.frame(self.position).penalty_shot else None

    def _question(self) -> overlays.Question:
        chosen, follows = self._chosen, self._stroke["follow"]
        players = self.player, self._players[chosen["opponent"] or chosen["player"]]
        asked: Any = (chosen["heat"], chosen["then"] or None, self._standing, follows)
        return overlays.Question(self.position, self.shot, self._pot, *players, *asked)

    def _basis(self, kind: str) -> Message:
        return overlays.basis(kind, self.state, self._pot)

    def _work_out(self, question: overlays.Question, bases: dict[str, Message]) -> None:
        """The rough form of every answer comes before the fine form of any."""
        drawn, basis = (self.state.get("heat") or {}).get("for"), bases.get(question.heat)
        if drawn != basis and (sketch := overlays.sketch(question)):
            self.deliver(heat=sketch | {"for": basis})
        pause(_SETTLING)
        pending = {}
        for key, answers in overlays.ANSWERS.items():
            basis = bases.get(question.heat if key == "heat" else key)
            shown = self.state.get(key) or {}
            if basis and (shown.get("for") != basis or shown.get("rough")):
                pending[key] = basis, answers(question)
        while pending:
            for key, (basis, coming) in list(pending.items()):
                try:
                    answer = next(coming, None)
                except SnookerError as reason:
                    answer = {"words": str(reason)}
                if answer is None:
                    del pending[key]
                else:
                    self.deliver(**{key: answer | {"for": basis}})

    def do_aim(self, stroke: Message, dragging: bool = False) -> None:
        pot = stroke.get("pot")
        if pot is not None:
            ball, pocket = pair(pot, "A pot")
            pot = [str(ball), one_of(pocket, POCKETS, "pocket")]
        follow, by = stroke.get("follow") is True, str(stroke.get("by"))
        shot = shot_from(stroke.get("shot"))
        self._unasked &= follow and pot == self._stroke["pot"]
        self._stroke = _stroke(shot, pot, follow, by=by)
        self._answer(dragging)

    def do_choose(self, setting: str, value: str | list) -> None:
        if setting == "scores":
            one, other = (whole_number(n, "A score", 0, 999) for n in pair(value, "The scores"))
            self._standing = self._standing._replace(scores=(one, other), exact=None)
        elif setting == "on":
            on = one_of(value, choices_of_on(self.position), "ball on")
            self._standing = self._standing._replace(on=on, exact=None)
        else:
            allowed = {"player": self._players, "opponent": ["", *self._players]}
            if value not in list((self.state["choices"] | allowed).get(setting, ())):
                raise SnookerError("That is not among the choices now.")
            self._chosen[setting] = str(value)
        self._answer(False)

    def do_shoot(self, stroke: Message) -> Message:
        self.do_aim(stroke)
        played = {"stroke": self._stroke, "code": self.position.code}
        return {"trajectory": trajectory_message(simulate(self.position, self.shot)), **played}

    def do_play_on(self, stroke: Message, code: str) -> Message | None:
        """`code` is that of the position played from, so a second click finds it gone."""
        if code != self.position.code:
            return None
        self.do_aim(stroke)
        self._remember()
        result = simulate(self.position, self.shot)
        if len(self.position) == 1:
            self._take_up(result.final if "white" in result.final else self.position)
            return None
        before = self._standing.frame(self.position, result.first_hit)
        named = result.first_hit if before.free_ball and result.first_hit in COLOURS else None
        frame = before.play(self.shot, penalty=self._penalty(), nominated=named)
        self._take_up_frame(position_of(frame), Standing.of(frame))
        self._trace(None)
        return {"note": frame.words}

    def do_suggest(self) -> None:
        if "white" not in self.position:
            raise SnookerError("Put the white on the table first.")
        question, basis = self._question(), self._basis("advice")
        self.publish(advice={"words": "Thinking…", "for": basis})
        self.work("advice", lambda: self.deliver(advice=overlays.advice(question) | {"for": basis}))


def _stroke(shot: Shot, pot: Any = None, follow: bool = False, *, by: int | str) -> Message:
    return {"shot": asdict(shot), "pot": pot, "follow": follow, "by": by}


def _easiest_stroke(where: Position | Frame) -> Message:
    """The easiest pot, or else a stroke at a ball that is on."""
    scene = as_scene(where)
    if "white" not in scene.position or not scene.balls_on:
        return _stroke(Shot(90, 2), by=0)
    white = scene.position["white"]
    try:
        pot = chosen_pot(where, None, None)
    except PotNotOnError:
        aim = float(bearing(white, scene.position[scene.balls_on[-1]])) % 360
        return _stroke(Shot(aim, 2), by=0)
    pace = round(min(float(pot.comfortable_pace(white)), FULL_POWER), 1)
    return _stroke(Shot(90, pace), [pot.ball, pot.pocket], True, by=0)


@lru_cache(maxsize=4)
def _aimed_at(pot: Pot, shot: Shot) -> tuple[Shot, str]:
    """The shot turned to make the pot; or, with the reason that it cannot, to come closest."""
    try:
        return aimed(pot, shot, finely=False), ""
    except PotNotOnError as reason:
        white = pot.position["white"]
        spin = {name: getattr(shot, name) for name in ("speed", "side", "top", "elevation")}
        aim = pot.sight(white, **spin)["aim"] if pot.is_open else bearing(white, pot.place)
        return replace(shot, aim=float(aim) % 360), str(reason)


def _meant_pot(result: Result) -> tuple[str, str] | None:
    """The pocket that the ball first struck is sent at, if there is one."""
    if result.contact is None:
        return None
    ball, table = result.contact.ball, result.position.table
    line = bearing(result.contact.ghost, result.position[ball])
    off = [
        abs(turned(bearing(result.position[ball], pocket.origin) - line))
        for pocket in table.pockets
    ]
    return (ball, POCKETS[off.index(min(off))]) if min(off) < _AT_A_POCKET else None
