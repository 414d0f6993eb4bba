"""Snooker shot analysis and training. The names exported here are the public interface."""

from snookerlab.analysis.aiming import aim
from snookerlab.analysis.best_shots import best_shots
from snookerlab.analysis.chance import pot_chance
from snookerlab.analysis.comparison import compare_routes
from snookerlab.analysis.cut_map import cut_map
from snookerlab.analysis.escapes import escapes
from snookerlab.analysis.finish_map import finish_map, scatter_map
from snookerlab.analysis.legality import legality_map
from snookerlab.analysis.penalty import weigh_penalty
from snookerlab.analysis.planner import plan_break
from snookerlab.analysis.player import Player
from snookerlab.analysis.position_map import in_off_map, position_map
from snookerlab.analysis.pot_map import pot_map
from snookerlab.analysis.safety import best_safeties, break_offs
from snookerlab.analysis.set_up import set_up
from snookerlab.analysis.spin import compare_side, path_fan
from snookerlab.analysis.validation import validate
from snookerlab.model.errors import PotNotOnError, SnookerError
from snookerlab.model.names import POCKETS
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.physics.batch import simulate_many
from snookerlab.physics.result import simulate
from snookerlab.rules.frame import Frame
from snookerlab.rules.match import Match

__all__ = [
    "POCKETS",
    "Frame",
    "Match",
    "Player",
    "Position",
    "PotNotOnError",
    "Shot",
    "SnookerError",
    "Table",
    "aim",
    "best_safeties",
    "best_shots",
    "break_offs",
    "compare_routes",
    "compare_side",
    "cut_map",
    "escapes",
    "finish_map",
    "in_off_map",
    "legality_map",
    "path_fan",
    "plan_break",
    "position_map",
    "pot_chance",
    "pot_map",
    "scatter_map",
    "set_up",
    "simulate",
    "simulate_many",
    "validate",
    "weigh_penalty",
]
