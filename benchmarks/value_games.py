"""Self-play for training the value: runs of strokes, and the examples that they give.

A run starts from a rack or from balls laid at random. Now and then a ball is moved or the score is
changed, so that the network also sees positions that good play would never reach.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from harness import sized

import snookerlab as sl
from snookerlab.analysis.frames.moves import move_for
from snookerlab.common.geometry import bearing, heading
from snookerlab.common.progress import silently
from snookerlab.play.self_play import hand_racked
from snookerlab.play.tactics import BEST_PLAY, best_stroke, better_choice
from snookerlab.rules.frame import start_of
from snookerlab.search.pipeline import Search
from snookerlab.search.value.after_a_stroke import Value
from snookerlab.search.value.network import using
from snookerlab.shots.move import after_move, delivered
from snookerlab.shots.scene import as_scene

STROKES = sized(40, tiny=4)  # in one run
ATTEMPTS = 32  # at each chosen stroke, whose mean value is the target for the position before it
DISTURBED = 0.14  # the share of positions that are changed before they are played
AFTER_A_NUDGE = 0.3  # the same after a tap at the pack, as a string of those teaches little

STANDARDS = {"pro": 0.48, "semi-pro": 0.1, "league": 0.28, "club": 0.1, "beginner": 0.04}
UNEQUAL = 0.25
RULES = {"wpbsa": 0.6, "club": 0.25, "sinuca": 0.15}
TABLES = {"match": 0.62, "club": 0.16, "tight": 0.05, "generous": 0.04, "hall": 0.07}
TABLES |= {"sinuca": 0.03, "6ft": 0.03}


class Choice(NamedTuple):
    """A stroke that the computer chose, with all that is needed to play it again."""

    scene: object  # before the stroke, with the white still in hand if it was
    players: tuple
    intent: object
    shot: sl.Shot
    follows: bool  # whether this position came straight from the last choice's stroke


class Examples(NamedTuple):
    """Arrays by [choice, 1 + attempt]: the position before the stroke, and those that it leaves."""

    inputs: np.ndarray
    prior: np.ndarray
    stake: np.ndarray
    mine: np.ndarray  # whether the player who chose the stroke is the one to play there
    follows: np.ndarray  # these two have one entry for each choice
    side: np.ndarray


def _drawn(rng, shares):
    return str(rng.choice(list(shares), p=list(shares.values())))


def _anywhere(rng, position):
    """A place for a ball, which is often on or near a cushion."""
    table = position.table
    size, radius = np.array([table.width, table.length]), table.ball_radius
    place = rng.uniform(-0.06, 1.06, 2) * size
    return tuple(place.clip(radius + 1e-4, size - radius - 1e-4))


def _moved(rng, position, ball, places=_anywhere):
    """The position with one ball put at the first of some random places that has room for it."""
    for _ in range(20):
        with suppress(sl.SnookerError):
            return position.with_balls(**{ball: places(rng, position)})
    return position


def _in_baulk(rng, position):
    x, y = _anywhere(rng, position)
    return x, max(y / 6, 1.01 * position.table.ball_radius)


def _behind_a_colour(rng, position):
    """A place for the white with a colour between it and the lowest balls, more or less."""
    _, *balls = position
    lowest = [ball for ball in balls if ball.startswith("red")] or balls[:1]
    cover = position[rng.choice([ball for ball in balls if ball not in lowest] or balls)]
    away = bearing(np.mean([position[ball] for ball in lowest], axis=0), cover)
    apart = 2 * position.table.ball_radius + rng.exponential(rng.choice([0.02, 0.2]))
    return tuple(cover + apart * heading(away + rng.normal() * np.degrees(0.015 / apart)))


def _with_any_score(rng, rules, position, on=None):
    left = sl.Frame.start(rules, position=position, on=on).points_remaining
    lead = round(rng.normal() * min(0.6 * left + 2, 25))
    lead = np.clip(lead, -left, left) if len(position) < 3 else lead
    scores, seed = (max(lead, 0), max(-lead, 0)), int(rng.integers(2**31))
    return sl.Frame.start(rules, position=position, scores=scores, on=on, seed=seed)


def _start(rng, rules, table):
    if rng.random() < 0.5:
        reds = None if rules == "sinuca" else int(rng.choice([6, 10, 15], p=[0.2, 0.1, 0.7]))
        frame = sl.Frame.start(rules, reds=reds, table=table, seed=int(rng.integers(2**31)))
        return hand_racked(start_of(frame))
    table = sl.Table.preset(table)
    reds = min(rng.choice([0, 0, 0, 1, 1, 2, 3, 5, 8]), 1 if rules == "sinuca" else 15)
    colours = list(table.spots)[0 if reds else rng.integers(6) :]
    position = sl.Position(dict.fromkeys(colours, "spot"), table)
    off_their_spots = [colour for colour in colours if rng.random() < 0.3]
    for ball in (*off_their_spots, *(f"red{n + 1}" for n in range(reds)), "white"):
        position = _moved(rng, position, ball)
    return _with_any_score(rng, rules, position)


def _disturbed(rng, frame):
    position, colours = frame.position, [b for b in frame.table.spots if b in frame.position]
    kind = rng.choice(4, p=[0.27, 0.15, 0.2, 0.38])
    if kind == 0:
        position = _moved(rng, position, str(rng.choice(colours[-3:] + colours)))
    else:
        position = _moved(
            rng, position, "white", (_anywhere, _in_baulk, _behind_a_colour)[kind - 1]
        )
    # Most snookers are wanted on the lowest balls, and the rest give a chance to roll up.
    on = "colour" if frame.on == "colour" and rng.random() < (0.25 if kind == 3 else 1) else None
    return _with_any_score(rng, frame.rules, position, on)


def _chance_of_a_change(frame):
    if not frame.last_stroke:
        return 0
    nudged = not frame.ruling.points and frame.last_stroke.distance("white") < 0.5
    return AFTER_A_NUDGE if nudged else DISTURBED


def run_of_strokes(seed, twin, networks):
    """The choices made in one run, in which side 0 and side 1 each use their own network."""
    rng = np.random.default_rng(seed)
    first, rules = _drawn(rng, STANDARDS), _drawn(rng, RULES)
    second = _drawn(rng, STANDARDS) if rng.random() < UNEQUAL else first
    table = "sinuca" if rules == "sinuca" and rng.random() < 0.7 else _drawn(rng, TABLES)
    players = sl.Player.preset(first), sl.Player.preset(second)
    rng = np.random.default_rng([seed, twin])
    frame, follows, found = _start(rng, rules, table), False, []
    while len(found) < STROKES:
        if frame.over or "claim" in frame.choices:
            frame, follows = _start(rng, rules, table), False
        elif frame.snookers_needed > 2 or rng.random() < _chance_of_a_change(frame):
            frame, follows = _disturbed(rng, frame), False
        else:
            at_the_table = players[frame.striker], players[1 - frame.striker]
            search = Search(at_the_table, BEST_PLAY.budget, seed=int(rng.integers(64)))
            with using(networks[frame.striker]), silently():
                best = best_stroke(BEST_PLAY, search, frame)
                handed_back = better_choice(BEST_PLAY, search, frame, best)
            found.append(Choice(as_scene(frame), at_the_table, best.intent, best.shot, follows))
            if handed_back:
                frame = frame.decide(choice=handed_back)
            else:
                frame = after_move(frame, delivered(frame, move_for(best), at_the_table[0], 0))
            follows = not (handed_back or frame.ruling.foul)
    return found


def _rows_of(choice, seed):
    """The measured position before a stroke, and after each of some fresh attempts at it."""
    search = Search(choice.players, BEST_PLAY.budget._replace(attempts=ATTEMPTS), seed=seed)
    attempts = search.price(choice.intent, choice.shot).attempts
    before, striker = (
        Value(*choice.scene, choice.players).as_it_stands(),
        choice.scene.state.striker,
    )
    rows, finals = [(*before, [True])], attempts.played.final.reshape(ATTEMPTS, -1, 2)
    for after, which in attempts.outcomes(np.ones(attempts.weights.shape, bool)):
        playing, *handed_back = attempts.value.ways_on(after, finals[which])
        inputs, prior, chance = playing.inputs, playing.prior, playing.chance()
        stake = np.full(len(prior), playing.stake)
        mine = np.full(len(prior), after.striker == striker)
        for way in handed_back:  # after a foul, the opponent takes whichever is best for them
            taken = 1 - way.chance() > chance
            inputs = np.where(taken[:, None], way.inputs, inputs)
            prior, stake = np.where(taken, way.prior, prior), np.where(taken, way.stake, stake)
            mine, chance = mine | taken, np.maximum(chance, 1 - way.chance())
        rows.append((inputs, prior, stake, mine))
    return [
        np.concatenate([np.atleast_1d(each) for each in part]) for part in zip(*rows, strict=True)
    ]


def examples_of(choices, network):
    with using(network):
        rows = [_rows_of(choice, 100 + n) for n, choice in enumerate(choices)]
    sides = [choice.scene.state.striker for choice in choices]
    parts = map(np.array, zip(*rows, strict=True))
    return Examples(*parts, np.array([choice.follows for choice in choices]), np.array(sides))


def played_run(seed, twin, networks):
    choices = run_of_strokes(seed, twin, networks)
    return choices, examples_of(choices, networks[0])
