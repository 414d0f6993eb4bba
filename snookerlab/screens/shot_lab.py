"""The shot lab: a table editor in which a stroke can be aimed and played, and its odds shown."""

from __future__ import annotations

from dataclasses import asdict, replace
from typing import Any, NamedTuple

from snookerlab.common.documents import section
from snookerlab.common.errors import SnookerError
from snookerlab.model.names import COLOURS
from snookerlab.model.position import Position
from snookerlab.model.shot import SHOT_FIELDS
from snookerlab.model.table import Table
from snookerlab.physics.result import Result, simulate
from snookerlab.players.player import Player
from snookerlab.players.presets import PRESETS
from snookerlab.screens import overlays
from snookerlab.screens.editor import SINUCA_RACK, EditorScreen
from snookerlab.screens.kept_file import ChangedElsewhereError, KeptFile
from snookerlab.screens.kept_screen import Keeping, KeptScreen
from snookerlab.screens.lab_referee import (
    lab_guide,
    nominated_ball,
    played_on,
    standing_words,
)
from snookerlab.screens.lab_state import POSITION, LabState, lab_file, lab_from_code, lab_from_text
from snookerlab.screens.lab_stroke import LinedUp, following, pot_from, stroke_from_data
from snookerlab.screens.messages import Message, places, trajectory_message
from snookerlab.screens.screen import download
from snookerlab.screens.standing import (
    RESPOTTED,
    Standing,
    choices_of_on,
    lowest,
)
from snookerlab.screens.tracing import Tracing
from snookerlab.shots.pot import Pot
from snookerlab.training.routines import Routine


class _Moment(NamedTuple):
    state: LabState
    tracing: Tracing | None
    call: str  # the referee's call on the stroke that led here
    file: KeptFile | None


class LabScreen(EditorScreen):
    """The shot lab's screen. It holds the stroke being aimed, and a browser sends only changes.

    `layout` is a counter that goes up whenever the position is replaced. Commands about the stroke
    send the value that they saw, and are dropped if it is out of date.
    """

    NAME, KIND = "shot_lab", POSITION
    COMMANDS = (
        *EditorScreen.COMMANDS,
        *KeptScreen.SHELF_COMMANDS,
        *("aim", "take", "choose", "shoot", "suggest"),
    )

    def __init__(self, state: LabState, keeping: Keeping | None = None) -> None:
        self._players = {name: Player.preset(name) for name in PRESETS}
        self._shown = {"then": "", "heat": "none"}
        self._layout, self._call = 0, ""
        # true while a preset layout is unedited, so the next one may reuse its file
        self._untouched = False
        self._pot: tuple[str, str] | None = None
        self.lab = state
        self._offer_if_needed()
        super().__init__(state.position, keeping)

    def _name_for(self, player: Player) -> str:
        name = player.name
        while self._players.setdefault(name, player) != player:
            name += "′"
        return name

    def set(self, **changes: Any) -> None:
        """Change the player or the stroke from Python code."""
        with self.changing():
            self.lab = self.lab._replace(**changes)
            self._changed()

    def still(self) -> Result | Position:
        return simulate(self.position, self.lab.shot) if "white" in self.position else self.position

    # The methods below change the position, record it for undo, and save it.

    def _set_balls(self, position: Position) -> None:
        standing = self.lab.standing.after_moving(self.lab.position, position)
        self.lab = self.lab._replace(position=position, standing=standing)
        super()._set_balls(position)

    def show(self, position: Position, *, dragging: bool = False) -> None:
        with self.changing():
            self._set_balls(position)
            if not dragging:
                self._offer_if_needed()
            self._changed(dragging)

    def _offer_if_needed(self) -> None:
        """Choose a new default stroke if the last one's pot is not on. A user's stroke is kept."""
        position, standing, stroke = self.lab[:3]
        pot = stroke.pot_on(position)
        holds = pot and standing.allows(pot.ball) and not stroke.on(position)[1]
        if stroke.offered and not holds:
            self.lab = self.lab.with_a_stroke_offered()

    def _set_afresh(self, state: LabState, tracing: Tracing | None = None, call: str = "") -> None:
        super()._set_balls(state.position)
        self.lab, self._call, self._layout = state, call, self._layout + 1
        self._trace(tracing)

    def _changed(self, dragging: bool = False, run: str | None = None) -> None:
        if not dragging:
            self._keep()
            self._untouched = False
        super()._changed(dragging, run)

    def _keep(self) -> None:
        """Save the lab. If the file cannot be written, warn the user and carry on."""
        try:
            try:
                self.store(self.lab)
            except ChangedElsewhereError:
                self.move_to(self._kept().shelf.fresh(POSITION))
                self.store(self.lab)
        except OSError as error:
            self.report(SnookerError(f"This position is not saved: {error.strerror or error}"))

    def _moment(self) -> _Moment:
        return _Moment(self.lab, self._tracing, self._call, self.keeping and self.keeping.file)

    def _recall(self, moment: _Moment) -> None:
        self._set_afresh(*moment[:3])
        if moment.file:
            self.move_to(moment.file)
        self._keep()
        self._untouched = False
        self._draw(False)

    def _begin(
        self, position: Position, tracing: Tracing | None = None, routine: Routine | str = ""
    ) -> None:
        alone = set(position) - {"white"}
        again = isinstance(routine, Routine) and len(alone) == 1 and alone <= set(COLOURS)
        rules = "sinuca" if routine == SINUCA_RACK else "wpbsa"
        standing = Standing(RESPOTTED if again else lowest(position), rules)
        state = self.lab._replace(position=position, standing=standing)
        self._begin_with(state.with_a_stroke_offered(), tracing)
        self._untouched = bool(routine)

    def _begin_with(self, state: LabState, tracing: Tracing | None = None) -> None:
        """Start on a new position in a new file, so that the previous position's file is kept."""
        self._set_afresh(state, tracing)
        self._offer_if_needed()
        if self.keeping and not self._untouched:
            self._keep_apart()
        self._changed()

    def _keep_apart(self) -> None:
        before = self._kept().file
        try:
            self.store_as_another(self.lab)
        # switch files anyway, so that a later save cannot overwrite the previous position
        except OSError:
            self.move_to(self._kept().shelf.fresh(POSITION) if before.path.exists() else before)

    def take_up_kept(self, value: LabState) -> None:
        self._set_afresh(value)
        self._offer_if_needed()
        self._changed()

    def _load(self, text: str, suffix: str, table: Table | None) -> str:
        state, easing = lab_from_text(text, suffix, table, self.lab)
        self._begin_with(state)
        return easing

    def do_paste(self, code: str) -> None:
        self._begin_with(lab_from_code(code, self.lab))

    def do_save(self) -> Message:
        return download("position.toml", lab_file(self.lab))

    def _code(self) -> str:
        return self.lab.code

    # The methods below send the view to the browser and start calculating the odds.

    def _draw(self, dragging: bool) -> None:
        super()._draw(dragging)
        position, standing, stroke, player, opponent = self.lab
        shot, thens = self.lab.shot, standing.choices_of_next(position)
        if self._shown["then"] not in thens:
            self._shown["then"] = ""
        frame = self.lab.frame
        settings = self._shown | {
            "player": self._name_for(player),
            "opponent": self._name_for(opponent) if opponent else "",
            "on": standing.on,
            "scores": list(standing.scores),
            "striker": standing.striker,
            "inHand": bool(frame and frame.in_hand),
        }
        choices = {"on": choices_of_on(position), "then": thens, "heat": overlays.HEATMAPS}
        lined_up = {"pot": stroke.pot and list(stroke.pot), "follow": stroke.follow}
        self.publish(
            layout=self._layout,
            settings=settings,
            choices=choices | {"player": list(self._players)},
            sides=list(standing.players),
            standing=standing_words(standing, frame),
            call=self._call,
            stroke=lined_up | {"shot": asdict(shot), "nominated": stroke.nominated},
        )
        if "white" not in position:
            self.call_off("odds", "advice")
            self.publish(guide={"words": "Put the white on the table to play a shot."})
            return
        guide = lab_guide(self.lab, dragging)
        self._pot = guide["pot"]
        self.publish(guide=guide)
        if (advice := self.state.get("advice")) and advice["for"] != self._basis("advice"):
            self.call_off("advice")
            self.publish(advice=None)
        question, bases = self._question(), {kind: self._basis(kind) for kind in overlays.KINDS}
        self.work("odds", lambda: overlays.work_out(question, bases, self.state, self.deliver))

    def _question(self) -> overlays.Question:
        position, standing, stroke, player, opponent = self.lab
        shot, trouble = stroke.on(position)
        return overlays.Question(
            position,
            shot,
            self._pot,
            player,
            opponent or player,
            self._shown["heat"],
            self._shown["then"] or None,
            standing,
            stroke.follow,
            nominated_ball(self.lab),
            trouble,
        )

    def _basis(self, kind: str) -> Message:
        return overlays.basis(kind, self.state, self._pot)

    # The methods below handle the browser's commands for the cue and the settings.

    def do_aim(self, layout: int, changes: Message, dragging: bool = False) -> None:
        """Change the stroke. `changes` holds any Shot fields, or a `pot` to stay aimed at."""
        given = section(changes, "the changes", (*SHOT_FIELDS, "pot"))
        if layout != self._layout:
            return
        stroke, pot = self.lab.stroke, pot_from(given.pop("pot", None))
        if pot and "white" in self.position:
            stroke = following(
                Pot(self.position, self.position.name_of(pot[0]), pot[1]), stroke.shot
            )
        elif "aim" in given:
            stroke = LinedUp(self.lab.shot, stroke.pot)
        self.lab = self.lab._replace(stroke=stroke._replace(shot=replace(stroke.shot, **given)))
        self._changed(dragging, run="aim")

    def do_take(self, layout: int, stroke: Message, white: list) -> None:
        """Apply a suggested stroke and its place for the white, as one undo step."""
        self._check_layout(layout)
        lined_up = stroke_from_data(stroke)
        self._set_balls(self.position.with_balls(white=white))
        self.lab = self.lab._replace(stroke=lined_up)
        self._changed()

    def _check_layout(self, layout: int) -> None:
        if layout != self._layout:
            raise SnookerError("The balls had just changed, so that was not done.")

    def do_choose(self, setting: str, value: str | int | list) -> None:
        lab = self.lab
        if setting in ("scores", "striker", "on"):
            lab = lab._replace(standing=lab.standing.with_setting(lab.position, setting, value))
        elif setting == "player" and value in list(self._players):
            lab = lab._replace(player=self._players[str(value)])
        elif setting == "opponent" and value in ["", *self._players]:
            lab = lab._replace(opponent=self._players.get(str(value)))
        elif setting in self._shown and value in list(self.state["choices"][setting]):
            self._shown[setting] = str(value)
        else:
            raise SnookerError("That is not among the choices now.")
        self.lab = lab
        if setting == "on":
            self._offer_if_needed()
        self._changed(run=setting)

    def do_shoot(self, layout: int, shot: Message, balls: Message) -> Message:
        """Play the stroke, through the referee, if it is the one that the browser was showing."""
        self._check_layout(layout)
        if "white" not in self.position:
            raise SnookerError("Put the white on the table first.")
        ours, follows = asdict(self.lab.shot), self.lab.stroke.follow
        # When the stroke is locked on to a pot, Python sets the aim and the browser's copy may lag,
        # so the aim is not compared.
        compared = ("speed", "side", "top") if follows else SHOT_FIELDS
        if balls != places(self.position) or any(shot.get(k) != ours[k] for k in compared):
            raise SnookerError("The stroke had just changed, so it was not played. Look again.")
        result = simulate(self.position, self.lab.shot)
        state, call = played_on(self.lab, self._pot, result)
        self._changed(run="aim")  # record any cue drag that is still in progress
        self._set_afresh(state.with_a_stroke_offered(), call=call)
        self._changed()
        return {"trajectory": trajectory_message(result), "shot": ours, "layout": self._layout}

    def do_suggest(self) -> None:
        if "white" not in self.position:
            raise SnookerError("Put the white on the table first.")
        question, basis = self._question(), self._basis("advice")
        self.publish(advice={"words": "Thinking…", "for": basis})
        self.work("advice", lambda: self.deliver(advice=overlays.advice(question) | {"for": basis}))
