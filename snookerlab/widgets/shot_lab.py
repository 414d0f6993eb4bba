"""The table editor, with a cue."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import traitlets

from snookerlab.common.display import Shown
from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.common.geometry import bearing, turned
from snookerlab.common.text import capital
from snookerlab.common.workers import stop_if_abandoned
from snookerlab.model.names import COLOURS, POCKETS, REDS, kind_of, the_ball
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.physics.result import Result, simulate
from snookerlab.players.player import Player, as_player
from snookerlab.players.presets import PRESETS
from snookerlab.rules.frame import Frame
from snookerlab.rules.spotting import respotted, with_white_in_hand
from snookerlab.screens import overlays
from snookerlab.screens.background import Background
from snookerlab.screens.messages import Message, guide_message, trajectory_message
from snookerlab.screens.scripts import script
from snookerlab.shots.aiming import aimed, chosen_pot
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene
from snookerlab.widgets.editor import TableEditor

_SETTLING = 0.12  # s of quiet before the slow answers start
_AT_A_POCKET = 12  # degrees within which a ball is taken to be meant for one
_ANY_BALL, _A_COLOUR = "any ball", "colour"


class ShotLab(TableEditor):
    """Set up a position, aim, and watch the odds change.

    `position`, `shot` and `player` read and write from Python.

    Parameters
    ----------
    position : Position or Frame, optional
        The balls to start with, or a frame for its position and ball on; the opening position by
        default.
    shot : Shot, optional
        The stroke to line up. By default it is the easiest pot, if there is one, and stays aimed as
        the balls move.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    title : str, optional
        A heading over the table; none by default.

    Attributes
    ----------
    position : Position
        The balls as they now lie. `observe(handler, "position")` follows it.

    Examples
    --------
    >>> lab = sl.ShotLab(sl.set_up("three-quarter-ball black, high"))
    >>> lab.result.potted["black"]
    'top_right'
    >>> lab.close()
    """

    _esm = script("dom", "placing", "cloth", "editing", "cue", "guide", "overlays", "shot_lab")

    _options = traitlets.Dict().tag(sync=True)
    _guide = traitlets.Dict().tag(sync=True)
    _chance = traitlets.Dict().tag(sync=True)
    _map = traitlets.Dict().tag(sync=True)
    _heat = traitlets.Dict().tag(sync=True)
    _advice = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        position: Position | Frame | None = None,
        *,
        shot: Shot | None = None,
        player: Player | str | None = None,
        title: str = "",
    ) -> None:
        self._ready = False
        scene = as_scene(Position.opening() if position is None else position)
        self._players = {name: Player.preset(name) for name in PRESETS}
        self._odds, self._adviser = Background(self._show_error), Background(self._show_error)
        self._shot = Shot(90, 2) if shot is None else as_shot(shot)
        self._pot: tuple[str, str] | None = None
        super().__init__(scene.position, title=title)
        if shot is None and "white" in scene.position:
            with suppress(PotNotOnError):
                pot = chosen_pot(position or scene.position, None, None)
                self._pot = pot.ball, pot.pocket
                pace = float(pot.comfortable_pace(scene.position["white"]))
                self._shot = replace(self._shot, speed=round(min(pace, 6), 1))
        self._scene = self._scene | {
            "shot": asdict(self._shot),
            "pot": self._pot and list(self._pot),
            "follow": self._pot is not None,
            "on": scene.state.on if scene.state and not scene.state.free_ball else self._usual_on(),
            "then": "",
            "heat": "none",
        }
        self._ready = True
        self.player = as_player(player)

    def _usual_on(self) -> str:
        reds = any(ball in REDS for ball in self.position)
        on_a_colour = self._pot is not None and self._pot[0] in COLOURS
        return _ANY_BALL if not reds else _A_COLOUR if on_a_colour else "red"

    @property
    def shot(self) -> Shot:
        """The stroke lined up. Setting it stops the cue from following a pot."""
        return self._shot

    @shot.setter
    def shot(self, shot: Shot) -> None:
        self._scene = self._scene | {"shot": asdict(as_shot(shot)), "follow": False}

    @property
    def player(self) -> Player:
        """Whose odds are shown. Set it to a Player or a preset's name."""
        return self._players[self._scene["player"]]

    @player.setter
    def player(self, player: Player | str) -> None:
        player = as_player(player)
        name = player.name
        while self._players.setdefault(name, player) != player:
            name += "′"
        self._options = {"players": list(self._players), "heatmaps": overlays.HEATMAPS}
        self._scene = self._scene | {"player": name}

    @property
    def result(self) -> Result:
        """What the shot does when played without error."""
        return simulate(self.position, self.shot)

    def _still(self) -> Shown:
        return self.result if "white" in self.position else self.position

    def _answer(self) -> None:
        if not self._ready:
            return
        self._odds.stop()
        scene, position = self._scene, self.position
        self._shot = Shot(**scene["shot"])
        stamp = {"stamp": scene.get("stamp")}
        if "white" not in position:
            self._guide = stamp | {"words": "Put the white on the table to play a shot."}
            return
        chosen = tuple(scene["pot"]) if scene["pot"] and scene["pot"][0] in position else None
        trouble = ""
        if scene["follow"] and chosen:
            self._shot, trouble = _aimed_at(Pot(position, *chosen), self._shot)
        result = self.result
        self._pot = chosen if scene["follow"] else _meant_pot(result) or chosen
        hit, on = result.first_hit, scene["on"]
        fair = hit is not None and (
            on in (_ANY_BALL, kind_of(hit)) or (on == _A_COLOUR and hit in COLOURS)
        )
        if hit and not fair:
            trouble = f"{capital(the_ball(hit))} is not on. {trouble}"
        words = "" if scene["dragging"] else result.words
        facts = {"aim": self._shot.aim, "pot": self._pot, "fair": fair, "words": trouble or words}
        self._guide = stamp | guide_message(result) | facts
        question = overlays.Question(
            position, self._shot, self._pot, self.player, scene["heat"], scene["then"] or None
        )
        if self._advice and self._advice["for"] != self._basis("advice", scene, None):
            self._adviser.stop()
            self._advice = {}
        self._odds.start(lambda: self._work_out(scene, question), after=_SETTLING)

    def _basis(self, kind: str, scene: Message, pot: tuple[str, str] | None) -> Message:
        return overlays.basis(kind, scene, pot, self._table["key"])

    def _work_out(self, scene: Message, question: overlays.Question) -> None:
        """The rough form of every answer comes before the fine form of any."""
        wanted = {
            "_chance": ("chance", overlays.chance_answers),
            "_map": ("map", overlays.map_answers),
        }
        if question.heat != "none":
            wanted["_heat"] = (question.heat, overlays.heat_answers)
        pending = {}
        for trait, (kind, answers) in wanted.items():
            basis, shown = self._basis(kind, scene, question.pot), getattr(self, trait)
            if shown.get("for") != basis or shown.get("rough"):
                pending[trait] = basis, answers(question)
        while pending:
            for trait, (basis, coming) in list(pending.items()):
                try:
                    answer = next(coming, None)
                except SnookerError as reason:
                    answer = {"words": str(reason)}
                stop_if_abandoned()
                if answer is None:
                    del pending[trait]
                else:
                    setattr(self, trait, answer | {"for": basis})

    def _do_shoot(self) -> None:
        self.send({"do": "play", "trajectory": trajectory_message(self.result)})

    def _do_play_on(self) -> None:
        """Take up the position that the shot leaves, with the white and any colours back."""
        result = self.result
        reds = any(ball in REDS for ball in self.position)
        position = respotted(result.final, [b for b in result.potted if b in COLOURS and reds])
        self.position = position if "white" in position else with_white_in_hand(position)

    def _do_suggest(self) -> None:
        scene, position, player = self._scene, self.position, self.player
        basis, on, then = self._basis("advice", scene, None), scene["on"], scene["then"] or None
        where: Any = Frame.start("wpbsa", position=position, on=on) if on == _A_COLOUR else position
        ball = None if on in (_ANY_BALL, _A_COLOUR) else on

        def advise() -> None:
            try:
                advice: Message = {"strokes": overlays.suggestions(where, ball, then, player)}
            except SnookerError as reason:
                advice = {"words": str(reason)}
            stop_if_abandoned()
            self._advice = advice | {"for": basis}

        self._advice = {"words": "Thinking…", "for": basis}
        self._adviser.start(advise)

    def close(self) -> None:
        """Stop working out odds and suggestions, and remove the widget."""
        if getattr(self, "_ready", False):
            self._odds.stop()
            self._adviser.stop()
        super().close()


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
