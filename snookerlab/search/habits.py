"""How players settle choices that are closer in value than the network can tell apart.

They leave distance after a safety, break off round the blue and without spoiling the table, build
breaks round the black, and cannon no ball without need. Each habit is sized as a share of an easy
pot, and was set by comparison with the tour's strokes. It counts when a stroke is chosen, and is no
part of any stated chance.

Two more habits belong to a wary player, as the computer is in a live frame: not to risk leaving an
easy pot, and to keep away from the pink. They cost a little by the value, so advice goes without.
"""

import numpy as np

from snookerlab.common.geometry import Floats, distance
from snookerlab.model.names import REDS
from snookerlab.physics.packing import ball_order
from snookerlab.rules.rule_sets import WPBSA, value_of
from snookerlab.search.attempts import Attempts
from snookerlab.search.intents import Potting
from snookerlab.search.value.inputs import INPUTS
from snookerlab.search.value.turn import Measured

_A_TABLES_LENGTH = 0.25
_ROUND_THE_BLUE = 0.12
_THE_BLACK = 0.08
_THE_PINK = 0.13
_AN_EASY_POT_LEFT = 0.65
_A_CANNON = 0.05
_THE_BLACK_MOVED = 0.12
_A_RED_MADE_SAFE = 0.05
_ON_ITS_SPOT = 0.04  # m from the spot
_ON_A_CUSHION = 0.08  # m from the cushion to the ball's centre


def for_distance(attempts: Attempts) -> Floats:
    """Grows steeply with the length of table between the white and the nearest ball on."""
    white, on, _ = attempts.for_the_opponent
    nearest = np.fmin.reduce(abs(white[..., None, 1] - on[..., 1]), axis=-1, initial=np.nan)
    share = np.nan_to_num(nearest) / attempts.intent.scene.position.table.length
    return _A_TABLES_LENGTH * share**3


def for_going_round_the_blue(attempts: Attempts) -> Floats | float:
    """A break-off crosses the table, as 32 of 33 did on the tour, and comes deep into baulk.

    The habit is kept to the tour's rules. It loosens reds, which costs more on a hall's pockets.
    """
    scene = attempts.intent.scene
    if not (scene.state and scene.state.book == WPBSA and scene.is_a_break_off):
        return 0.0
    table, white = scene.position.table, attempts.played.final[..., 0, :]
    middle = table.width / 2
    crosses = (attempts.struck["x"] - middle) * (white[..., 0] - middle) < 0
    return _ROUND_THE_BLUE * crosses * np.fmax(1 - white[..., 1] / table.baulk_line, 0)


def for_an_open_table(attempts: Attempts) -> Floats | float:
    """A break-off leaves the black on its spot and no red on a cushion, as 19 in 20 did on tour.

    A spoilt table costs both players alike, so the value sees little harm in it.
    """
    scene = attempts.intent.scene
    if not scene.is_a_break_off:
        return 0.0
    table, names, final = scene.position.table, ball_order(scene.position), attempts.played.final
    moved = distance(final[..., names.index("black"), :], scene.position["black"]) > _ON_ITS_SPOT
    reds = final[..., np.isin(names, REDS), :]
    made_safe = np.minimum(reds, (table.width, table.length) - reds).min(axis=-1) < _ON_A_CUSHION
    return -_THE_BLACK_MOVED * moved - _A_RED_MADE_SAFE * made_safe.sum(axis=-1)


def against_a_cannon(attempts: Attempts) -> Floats:
    return np.where(attempts.played.summary["cannons"] > 0, -_A_CANNON, 0.0)


def against_leaving_a_pot(attempts: Attempts) -> Floats:
    """Grows as the square of the chance of the opponent's best pot, so a long one hardly counts."""
    return -_AN_EASY_POT_LEFT * attempts.leaves**2 * (attempts.verdict.points == 0)


def for_a_pot(attempts: Attempts, *, wary: bool) -> float:
    """What one pot gains on its rivals, in the chance of the frame."""
    intent, value, potted = attempts.intent, attempts.value, attempts.potted
    assert isinstance(intent, Potting)
    after, each = value.after_potting(intent.pot), 0.0
    if value.state.on_a_colour:
        each = float(_for_a_colour(value_of(intent.pot.ball), wary))
    elif after.on_a_colour and potted.any():
        left = value.turn(after).measured(attempts.played.final[potted])
        each = for_the_next_colour(left, wary=wary).mean()
    return float(value.now.stake * potted.mean() * each)


def for_the_next_colour(left: Measured, *, wary: bool) -> Floats:
    inputs = left.inputs.view(INPUTS)[:, 0]
    # The input is the pot's points as a share of the black's, times the chance of the pot.
    points = np.rint(value_of("black") * inputs["points"] / np.fmax(inputs["best_pot"], 1e-9))
    return inputs["best_pot"] * _for_a_colour(points, wary)


def _for_a_colour(points: Floats | int, wary: bool) -> Floats:
    black, pink = (np.equal(points, value_of(colour)) for colour in ("black", "pink"))
    return np.asarray(_THE_BLACK * black - _THE_PINK * (pink & wary))
