"""The shot lab's whole state as one immutable value, for undo, saving and sharing."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any, NamedTuple

from snookerlab.common.codes import to_code
from snookerlab.common.documents import document, section
from snookerlab.common.errors import SnookerError
from snookerlab.model.migration import read_code, read_document
from snookerlab.model.names import COLOURS
from snookerlab.model.position import Position, is_toml, position_from_data, position_from_text
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table, table_to_brief, table_to_data
from snookerlab.players.player import Player, player_from_data
from snookerlab.rules.frame import Frame
from snookerlab.screens.kept_file import Kind
from snookerlab.screens.lab_stroke import LinedUp, easiest_stroke, stroke_from_data
from snookerlab.screens.standing import A_COLOUR, ANY_BALL, Standing, lowest, standing_from_data
from snookerlab.shots.scene import as_scene


class LabState(NamedTuple):
    position: Position
    standing: Standing
    stroke: LinedUp
    player: Player
    opponent: Player | None = None  # None means an opponent of the player's own standard

    @property
    def shot(self) -> Shot:
        return self.stroke.on(self.position)[0]

    @property
    def frame(self) -> Frame | None:
        """The frame to play on from here, or None if there is no white or no object ball."""
        try:
            return self.standing.frame(self.position) if "white" in self.position else None
        except SnookerError:
            return None

    def with_a_stroke_offered(self) -> LabState:
        frame = None if self.standing.on == ANY_BALL else self.frame
        return self._replace(stroke=easiest_stroke(frame or self.position))

    @property
    def code(self) -> str:
        """The position as a line of text to share, with any score or unusual ball on."""
        if self.standing == Standing(lowest(self.position)):
            return self.position.code
        body = {"balls": dict(self.position), "table": table_to_brief(self.position.table)}
        return to_code("POS", body | {"lab": {"score": self.standing._asdict()}})


def lab_state_for(
    where: Position | Frame, shot: Shot | None, player: Player, opponent: Player | None = None
) -> LabState:
    position = as_scene(where).position
    stroke = LinedUp(shot) if shot else easiest_stroke(where)
    if isinstance(where, Frame):
        standing = Standing.of(where)
    else:
        on = A_COLOUR if stroke.pot and stroke.pot[0] in COLOURS else "red"
        standing = Standing(on if lowest(position) == "red" else ANY_BALL)
    return LabState(position, standing, stroke, player, None if opponent == player else opponent)


def lab_file(state: LabState) -> bytes:
    """The state as TOML that `Position.load` can open. Score, stroke and players go under "lab"."""
    lab = {"score": state.standing._asdict(), "stroke": state.stroke.to_data()}
    lab["stroke"]["shot"]["aim"] = state.shot.aim
    players = {"player": state.player, "opponent": state.opponent}
    lab |= {role: asdict(player) for role, player in players.items() if player}
    table = table_to_data(state.position.table)
    return document("position", {"balls": dict(state.position), "table": table, "lab": lab})


def _with_lab(position: Position, lab: object, like: LabState | None) -> LabState:
    """Build a LabState from a position and the "lab" section of a saved file or shared code.

    Missing values get their defaults, and missing players are copied from `like`.
    """
    given: dict[str, Any] = section(lab, "lab", ("score", "stroke", "player", "opponent"))
    player, opponent = (like.player, like.opponent) if like else (Player.preset("club"), None)
    if "player" in given:
        player = player_from_data(given["player"])
        opponent = player_from_data(given["opponent"]) if "opponent" in given else None
    standing = standing_from_data(given.get("score", {}), position)
    state = LabState(position, standing, LinedUp(Shot(90, 2), offered=True), player, opponent)
    return state._replace(stroke=stroke_from_data(given["stroke"])) if "stroke" in given else state


def lab_from_text(
    text: str, suffix: str = ".toml", table: Table | None = None, like: LabState | None = None
) -> tuple[LabState, str]:
    """Parse a position file into a LabState, and a note on any balls nudged to make them fit."""
    position, easing = position_from_text(text, suffix, table)
    lab = read_document(text, "position").get("lab", {}) if is_toml(text, suffix) else {}
    return _with_lab(position, lab, like), easing


def lab_from_code(code: str, like: LabState) -> LabState:
    body = read_code("POS", code, "position")
    return _with_lab(position_from_data(body), body.get("lab", {}), like)


POSITION = Kind("position", "positions", "lab", lambda text: lab_from_text(text)[0], lab_file)
