# The public interface. `__init__.py` reads this, and imports each name when it is first used.

from .analysis.equipment.compare_stroke import StrokeComparison, compare_stroke
from .analysis.equipment.difference_map import DifferenceMap
from .analysis.equipment.fit_pocket import PocketFit, fit_pocket
from .analysis.equipment.my_table import my_table
from .analysis.equipment.pocket_map import PocketMap, pocket_map
from .analysis.equipment.pocket_sizes import PocketSizes, pocket_sizes
from .analysis.equipment.pocket_tolerance import Tolerance, pocket_tolerance
from .analysis.equipment.pocket_window import pocket_window
from .analysis.equipment.table_lengths import table_lengths
from .analysis.equipment.validate import Validation, validate
from .analysis.frames.advise import Advice, advise
from .analysis.frames.legality_map import LegalityMap, legality_map
from .analysis.frames.player_figures import Figures, player_figures
from .analysis.frames.suggestion import Suggestion
from .analysis.frames.weigh_penalty import Option, PenaltyStudy, weigh_penalty
from .analysis.frames.win_chance import WinChance, win_chance
from .analysis.position.best_shots import best_shots
from .analysis.position.compare_routes import RouteComparison, compare_routes
from .analysis.position.finish_map import FinishMap, finish_map
from .analysis.position.in_off_map import InOffMap, in_off_map
from .analysis.position.plan_break import BreakPlan, plan_break
from .analysis.position.position_map import PositionMap, position_map
from .analysis.position.pot_stroke import PotStroke
from .analysis.position.scatter_map import ScatterMap, scatter_map
from .analysis.position.smallest_change import Change, smallest_change
from .analysis.potting.aim import aim
from .analysis.potting.aim_or_side import FaultStudy, aim_or_side
from .analysis.potting.attempts import attempts
from .analysis.potting.compare_side import SideComparison, compare_side
from .analysis.potting.cut_map import CutMap, cut_map
from .analysis.potting.path_fan import PathFan, path_fan
from .analysis.potting.pot_chance import Chance, pot_chance
from .analysis.potting.pot_map import PotMap, pot_map
from .analysis.potting.set_up import set_up
from .analysis.ranking import Ranking
from .analysis.safety.best_safeties import best_safeties
from .analysis.safety.break_offs import break_offs
from .analysis.safety.escapes import escapes
from .analysis.safety.safety import Escape, Safety
from .common.display import Animation
from .common.errors import PotNotOnError, SnookerError, SnookerWarning
from .common.units import set_units
from .model.constants import Physics
from .model.jaws import Jaws
from .model.names import POCKETS
from .model.outline import Cushion, Pocket
from .model.position import Position
from .model.shot import Shot
from .model.table import Table
from .physics.batch import Batch, simulate_many
from .physics.chunks import simulate_chunks
from .physics.result import Bounce, Contact, Result, simulate
from .play.compare_tables import TableComparison, compare_tables
from .play.computer import Computer
from .play.game import Game
from .play.self_play import play_frames, self_play
from .players.player import Player
from .rules.frame import Frame
from .rules.judgement import Judgement
from .rules.match import Match
from .rules.rulings import Ruling
from .shots.move import Move
from .training.drills.drill import Drill
from .training.drills.generator import generate_drill
from .training.drills.task import Task
from .training.drills.zone import Zone
from .training.fitting.fit import Fit, Prediction, fit_player
from .training.fitting.interval import Interval
from .training.handout import handout
from .training.lessons.assessment import assessment
from .training.lessons.practice_plan import PracticePlan, practice_plan
from .training.logbook.blank import blank_log
from .training.logbook.log import Log
from .training.logbook.problems import Problem, Problems
from .training.logbook.progress import Progress
from .training.logbook.reading.reader import read_log
from .training.moment import Moment
from .training.practise import practise
from .training.quizzes.quiz import Quiz, quiz
from .training.review import Review, review
from .training.routines import Routine, routines
from .video.film import Film, read_video
from .video.filmed_stroke import FilmedStroke
from .vision.reading import Reading, read_picture
from .widgets.drill_lab import DrillLab
from .widgets.editor import TableEditor
from .widgets.game_table import GameTable
from .widgets.jaw_lab import JawLab
from .widgets.quiz_lab import QuizLab
from .widgets.scoreboard import Scoreboard
from .widgets.shot_lab import ShotLab

__version__: str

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
    "DrillLab",
    "Escape",
    "FaultStudy",
    "Figures",
    "Film",
    "FilmedStroke",
    "FinishMap",
    "Fit",
    "Frame",
    "Game",
    "GameTable",
    "InOffMap",
    "Interval",
    "JawLab",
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
    "PocketFit",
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
    "Quiz",
    "QuizLab",
    "Ranking",
    "Reading",
    "Result",
    "Review",
    "RouteComparison",
    "Routine",
    "Ruling",
    "Safety",
    "ScatterMap",
    "Scoreboard",
    "Shot",
    "ShotLab",
    "SideComparison",
    "SnookerError",
    "SnookerWarning",
    "StrokeComparison",
    "Suggestion",
    "Table",
    "TableComparison",
    "TableEditor",
    "Task",
    "Tolerance",
    "Validation",
    "WinChance",
    "Zone",
    "advise",
    "aim",
    "aim_or_side",
    "assessment",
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
    "fit_pocket",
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
    "quiz",
    "read_log",
    "read_picture",
    "read_video",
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
