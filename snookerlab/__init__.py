"""Snooker shot analysis and training. The names exported here are the public interface."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from snookerlab.analysis.equipment.compare_stroke import StrokeComparison, compare_stroke
from snookerlab.analysis.equipment.compare_tables import (
    DifferenceMap,
    TableComparison,
    compare_tables,
)
from snookerlab.analysis.equipment.my_table import my_table
from snookerlab.analysis.equipment.pocket_map import PocketMap, pocket_map
from snookerlab.analysis.equipment.pocket_sizes import PocketSizes, pocket_sizes
from snookerlab.analysis.equipment.pocket_tolerance import Tolerance, pocket_tolerance
from snookerlab.analysis.equipment.pocket_window import pocket_window
from snookerlab.analysis.equipment.table_lengths import table_lengths
from snookerlab.analysis.equipment.validate import Validation, validate
from snookerlab.analysis.frames.advise import Advice, Suggestion, advise
from snookerlab.analysis.frames.legality_map import LegalityMap, legality_map
from snookerlab.analysis.frames.player_figures import Figures, player_figures
from snookerlab.analysis.frames.weigh_penalty import Option, PenaltyStudy, weigh_penalty
from snookerlab.analysis.frames.win_chance import WinChance, win_chance
from snookerlab.analysis.position.best_shots import best_shots
from snookerlab.analysis.position.compare_routes import RouteComparison, compare_routes
from snookerlab.analysis.position.finish_map import FinishMap, finish_map
from snookerlab.analysis.position.in_off_map import InOffMap, in_off_map
from snookerlab.analysis.position.plan_break import BreakPlan, plan_break
from snookerlab.analysis.position.position_map import PositionMap, position_map
from snookerlab.analysis.position.scatter_map import ScatterMap, scatter_map
from snookerlab.analysis.position.smallest_change import Change, smallest_change
from snookerlab.analysis.potting.aim import aim
from snookerlab.analysis.potting.aim_or_side import FaultStudy, aim_or_side
from snookerlab.analysis.potting.attempts import attempts
from snookerlab.analysis.potting.compare_side import SideComparison, compare_side
from snookerlab.analysis.potting.cut_map import CutMap, cut_map
from snookerlab.analysis.potting.path_fan import PathFan, path_fan
from snookerlab.analysis.potting.pot_chance import Chance, pot_chance
from snookerlab.analysis.potting.pot_map import PotMap, pot_map
from snookerlab.analysis.potting.set_up import set_up
from snookerlab.analysis.safety.best_safeties import best_safeties
from snookerlab.analysis.safety.break_offs import break_offs
from snookerlab.analysis.safety.escapes import escapes
from snookerlab.common.display import Animation
from snookerlab.common.errors import PotNotOnError, SnookerError, SnookerWarning
from snookerlab.common.units import set_units
from snookerlab.model.constants import Physics
from snookerlab.model.jaws import Jaws
from snookerlab.model.names import POCKETS
from snookerlab.model.outline import Cushion, Pocket
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.physics.batch import Batch, simulate_many
from snookerlab.physics.chunks import simulate_chunks
from snookerlab.physics.result import Bounce, Contact, Result, simulate
from snookerlab.play.computer import Computer
from snookerlab.play.game import Game
from snookerlab.play.self_play import play_frames, self_play
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame
from snookerlab.rules.judgement import Judgement
from snookerlab.rules.match import Match
from snookerlab.rules.rulings import Ruling
from snookerlab.search.escape_search import Escape
from snookerlab.search.pot_search import PotStroke
from snookerlab.search.ranking import Ranking
from snookerlab.search.safety_search import Safety
from snookerlab.shots.move import Move
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.generator import generate_drill
from snookerlab.training.drills.task import Task, Zone
from snookerlab.training.fitting.fit import Fit, Interval, Prediction, fit_player
from snookerlab.training.handout import handout
from snookerlab.training.logbook.blank import blank_log
from snookerlab.training.logbook.log import Log
from snookerlab.training.logbook.problems import Problem, Problems
from snookerlab.training.logbook.progress import Progress
from snookerlab.training.logbook.reading.reader import read_log
from snookerlab.training.practice_plan import PracticePlan, practice_plan
from snookerlab.training.practise import practise
from snookerlab.training.review import Moment, Review, review
from snookerlab.training.routines import Routine, routines
from snookerlab.vision.reading import Reading, read_picture

__version__ = "0.2.0"

__all__ = [
    "POCKETS",
    "Advice",
    "Animation",
    "Batch",
    "Bounce",
    "BreakPlan",
    "Chance",
    "Change",
    "Computer",
    "Contact",
    "Cushion",
    "CutMap",
    "DifferenceMap",
    "Drill",
    "Escape",
    "FaultStudy",
    "Figures",
    "FinishMap",
    "Fit",
    "Frame",
    "Game",
    "InOffMap",
    "Interval",
    "Jaws",
    "Judgement",
    "LegalityMap",
    "Log",
    "Match",
    "Moment",
    "Move",
    "Option",
    "PathFan",
    "PenaltyStudy",
    "Physics",
    "Player",
    "Pocket",
    "PocketMap",
    "PocketSizes",
    "Position",
    "PositionMap",
    "PotMap",
    "PotNotOnError",
    "PotStroke",
    "PracticePlan",
    "Prediction",
    "Problem",
    "Problems",
    "Progress",
    "Ranking",
    "Reading",
    "Result",
    "Review",
    "RouteComparison",
    "Routine",
    "Ruling",
    "Safety",
    "ScatterMap",
    "Shot",
    "SideComparison",
    "SnookerError",
    "SnookerWarning",
    "StrokeComparison",
    "Suggestion",
    "Table",
    "TableComparison",
    "Task",
    "Tolerance",
    "Validation",
    "WinChance",
    "Zone",
    "advise",
    "aim",
    "aim_or_side",
    "attempts",
    "best_safeties",
    "best_shots",
    "blank_log",
    "break_offs",
    "compare_routes",
    "compare_side",
    "compare_stroke",
    "compare_tables",
    "cut_map",
    "escapes",
    "finish_map",
    "fit_player",
    "generate_drill",
    "handout",
    "in_off_map",
    "legality_map",
    "my_table",
    "path_fan",
    "plan_break",
    "play_frames",
    "player_figures",
    "pocket_map",
    "pocket_sizes",
    "pocket_tolerance",
    "pocket_window",
    "position_map",
    "pot_chance",
    "pot_map",
    "practice_plan",
    "practise",
    "read_log",
    "read_picture",
    "review",
    "routines",
    "scatter_map",
    "self_play",
    "set_units",
    "set_up",
    "simulate",
    "simulate_chunks",
    "simulate_many",
    "smallest_change",
    "table_lengths",
    "validate",
    "weigh_penalty",
    "win_chance",
]

# Loaded on first use, and so left out of __all__.
_WIDGETS = {
    "DrillLab": "drill_lab",
    "GameTable": "game_table",
    "JawLab": "jaw_lab",
    "Scoreboard": "scoreboard",
    "ShotLab": "shot_lab",
    "TableEditor": "editor",
}


if TYPE_CHECKING:
    from snookerlab.widgets.drill_lab import DrillLab as DrillLab
    from snookerlab.widgets.editor import TableEditor as TableEditor
    from snookerlab.widgets.game_table import GameTable as GameTable
    from snookerlab.widgets.jaw_lab import JawLab as JawLab
    from snookerlab.widgets.scoreboard import Scoreboard as Scoreboard
    from snookerlab.widgets.shot_lab import ShotLab as ShotLab
else:  # hidden from a type checker, which would otherwise accept any name

    def __getattr__(name: str) -> type:
        if name in _WIDGETS:
            return getattr(_import_module(f"snookerlab.widgets.{_WIDGETS[name]}"), name)
        raise AttributeError(f"module 'snookerlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *_WIDGETS]
