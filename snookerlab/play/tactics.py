"""The computer's three levels: what each looks for, and how it picks among what it finds."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, bearing, distance
from snookerlab.common.text import capital, counted
from snookerlab.common.workers import Workers
from snookerlab.model.names import kind_of, the_ball
from snookerlab.model.shot import Shot
from snookerlab.model.vocabulary import pace_word
from snookerlab.physics.packing import Records
from snookerlab.physics.result import simulate
from snookerlab.players.player import Player
from snookerlab.rules import frame_count, spotting
from snookerlab.rules.frame import Frame, position_of, snapshots_of, state_of
from snookerlab.rules.rule_sets import value_of
from snookerlab.search import narrowing
from snookerlab.search.escape_search import escape_candidates
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.search.position_play import Grid, PositionPlay
from snookerlab.search.pot_search import pot_chances
from snookerlab.search.safety_play import SafetyPlay
from snookerlab.search.safety_search import direct_strokes, nudged
from snookerlab.search.value import Appraisal, Points, appraise, break_after, safety_for, stake
from snookerlab.shots.move import Move
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene
from snookerlab.shots.stroke_words import cushions_taken, side_words, stroke_words

# As shares of the stake.
_GOOD_POT, _POOR_PLACE, _IMPATIENCE = 0.08, -0.15, 0.03
_MOST_POTS = 3  # that are searched
_RIVAL = 0.5  # the share of the likeliest pot's promise that earns another a search
_CLOSE = 0.9  # and the share that earns it a closer look
_SAFETIES = 240  # drawn from all that there are
_POT_ROUNDS, _REFINING = ((4, 12), (16, 2)), ((16, 3), (48, 1))
_STALE = 12  # strokes without a pot, after which it will not just roll up to a ball
_HOPELESS = 4  # snookers


class Level(NamedTuple):
    player: str
    grid: Grid
    tactical: bool  # plays for position and plays safe
    expert: bool  # opens the pack, refines its strokes, lays snookers and concedes


LEVELS = {
    "easy": Level("club", Grid(6, (0,), (0,)), False, False),
    "normal": Level("league", Grid(7, (-0.7, -0.3, 0, 0.7), (0,)), True, False),
    "hard": Level("pro", Grid(7, (-0.85, -0.55, -0.25, 0, 0.7), (0, -0.5, 0.5)), True, True),
}


class _Shortlist(NamedTuple):
    """One pot's most promising strokes, and the points that the best of them stands to earn."""

    frame: Frame
    play: PositionPlay
    strokes: Records
    promise: float


@dataclass(frozen=True)
class Tactics:
    level: Level
    player: Player
    workers: Workers
    spared: tuple[str, ...] = ()  # balls that are on, but are not to be potted

    def pots(self, frame: Frame) -> list[Appraisal]:
        """The best stroke for each of the likeliest pots, from the best places if in hand."""
        if state_of(frame).breaking_off:
            return []
        frames = [frame.with_white(white) for white in self._potting_places(frame)] or [frame]
        lists = [self._shortlist(placed, pot) for placed in frames for pot in self._likely(placed)]
        lists.sort(key=lambda each: -each.promise)
        close = [each for each in lists if each.promise >= _CLOSE * lists[0].promise]
        # A penalty shot may cost 7, which only its appraisal shows, so a free shot is kept too.
        free = [each for each in lists if not each.play.pot.call.penalty][:1]
        chosen = {id(each): each for each in close[: 1 + self.level.expert] + free}
        found = [self._finished(each) for each in chosen.values()]
        return [pot for pot in found if pot.chance > 0.02]

    def _potting_places(self, frame: Frame) -> Floats:
        if not frame.in_hand:
            return np.zeros((0, 2))
        position, whites = position_of(frame), spotting.d_points(frame.table, 0.05, 0.025)
        whites = whites[position.has_room(whites, gap=0.01)]
        odds = LookAhead.on(position, self.player, frame.balls_on).worth(
            with_white_at(position, whites)
        )
        whites = whites[np.argsort(-odds, kind="stable")]
        apart = whites[distance(whites[:1], whites) > 0.4 * frame.table.d_radius]
        return np.vstack([whites[:1], apart[: self.level.expert]])

    def _likely(self, frame: Frame) -> list[Pot]:
        scene, worth = as_scene(frame), stake(frame, self.player)
        on, balls = scene.balls_on, [ball for ball in scene.position if ball != "white"]
        free = pot_chances(scene, self.player, [ball for ball in on if ball not in self.spared])
        others = [ball for ball in balls if ball not in on] * frame.penalty_shot
        called = pot_chances(scene, self.player, others) if others else {}
        likely: list[Pot] = []
        for chances, most in ((free, _MOST_POTS), (called, 1)):
            promise = {pot: p * (_points(frame, pot) + worth / 2) for pot, p in chances.items()}
            least = _RIVAL * max(promise.values(), default=0)
            ranked = sorted(promise, key=lambda pot: -promise[pot])
            likely += islice((pot for pot in ranked if promise[pot] >= least and pot.is_open), most)
        return likely

    def _shortlist(self, frame: Frame, pot: Pot) -> _Shortlist:
        level = self.level
        following = break_after(as_scene(frame), pot.ball, self.player) if level.tactical else None
        if following and not level.expert:
            following = replace(following, packed=[])
        prospect = Points(following, _points(frame, pot), stake(frame, self.player))
        play = PositionPlay(pot, self.player, prospect)
        strokes = play.candidates(np.array([pot.position["white"]]), level.grid)[0]
        strokes, scores = narrowing.best_few(play.score, strokes, _POT_ROUNDS, 0, self.workers)
        return _Shortlist(frame, play, strokes, float(scores[0]))

    def _finished(self, shortlist: _Shortlist) -> Appraisal:
        frame, play, strokes, _ = shortlist
        if self.level.expert:
            near = play.aimed(narrowing.neighbours(strokes, 0.14)).reshape(-1)
            strokes = narrowing.best_few(play.score, near, _REFINING, 0, self.workers)[0]
        shot, pot = narrowing.shot_of(strokes[0]), play.pot
        return appraise(frame, self.player, shot, pot.ball, pot.pocket, self.workers)

    def safety(self, frame: Frame) -> Appraisal:
        """The best direct stroke that pots nothing, or an escape if that is likely to foul."""
        play, whites = safety_for(frame, self.player), self._safety_places(frame)
        strokes = np.concatenate([direct_strokes(play, white, most=_SAFETIES) for white in whites])
        if _entries_since_a_pot(frame) > _STALE:
            strokes = strokes[strokes["speed"] > 1.5]
        found = self._safest(frame, play, strokes)
        for roughly in (True, False)[: 1 + self.level.expert]:
            if not any(option.foul < 0.1 for option in found):
                routes = escape_candidates(play, [0, 1, 2, 3], self.workers, roughly=roughly)
                found += self._safest(frame, play, routes)
        if found:
            return max(found, key=lambda option: option.value)
        white, ball = play.position["white"], play.balls[0]
        hopeful = Shot(float(bearing(white, play.position[ball])) % 360, 2)
        return appraise(frame, self.player, hopeful, ball, None, self.workers)

    def _safety_places(self, frame: Frame) -> Floats:
        position, table = position_of(frame), frame.table
        whites = table.spots["brown"] + np.array([[-0.5, 0], [0.5, 0]]) * table.d_radius
        whites = whites[position.has_room(whites, gap=0.001) & frame.in_hand]
        return whites if len(whites) else np.array([position["white"]])

    def _safest(self, frame: Frame, play: SafetyPlay, strokes: Records) -> list[Appraisal]:
        level, breaking_off = self.level, frame.in_hand and frame.scores == frame.handicap
        score = play.score if level.tactical or breaking_off else partial(_hitting, play)
        if not (level.expert or breaking_off):
            strokes = strokes[strokes["side"] == 0]
        if not len(strokes):
            return []
        thorough = level.expert or breaking_off
        rounds = [(2, 24), (12, 5), (32, 1)] if thorough else [(2, 16), (16, 1)]
        strokes = narrowing.best_few(score, strokes, rounds, 0, self.workers)[0]
        if level.expert:
            near = nudged(play, strokes, 0.1, 0.1)[0]
            strokes = narrowing.best_few(score, near, [(32, 1)], 0, self.workers)[0]
        placed = frame.with_white(narrowing.places_of(strokes[0])) if frame.in_hand else frame
        shot = narrowing.shot_of(strokes[0])
        hit = simulate(position_of(placed), shot).first_hit
        ball = (
            hit if hit is not None and hit in play.balls and not play.touching else _nearest(play)
        )
        return [appraise(placed, self.player, shot, ball, None, self.workers)]

    def best_pot(self, frame: Frame) -> Appraisal | None:
        def points(pot: Appraisal) -> float:
            return pot.chance * value_of(pot.ball) - 7 * pot.foul

        worth = (lambda pot: pot.value) if self.level.tactical else points
        return max(self.pots(frame), key=worth, default=None)

    def best(self, frame: Frame) -> Appraisal:
        # Potting the ball on would leave too little to win with, so only what is spotted is tried.
        short = self.level.expert and frame.reds <= 1 and _short_of_a_clearance(frame)
        if short and frame.on != "colour":
            spared = tuple(ball for ball in frame.balls_on if kind_of(ball) == frame.on)
            pot = replace(self, spared=spared).best_pot(frame) if frame.free_ball else None
        else:
            pot = self.best_pot(frame)
        if pot is None:
            return self.safety(frame)
        worth = stake(frame, self.player)
        eager = pot.value + _IMPATIENCE * worth * max(_entries_since_a_pot(frame) - 4, 0)
        if eager > _GOOD_POT * worth or (not self.level.tactical and pot.foul < 0.3):
            return pot
        safety = self.safety(frame)
        return pot if eager > safety.value else safety

    def move(self, frame: Frame) -> Move:
        if "claim" in frame.choices and not frame.current_break:
            return Move(choice="claim", words="Claim the frame.")
        if self.level.expert and not frame.current_break and (why := _why_hopeless(frame)):
            return Move(choice="concede", words=f"Concede: {why}.")
        best = self.best(frame)
        share = best.value / stake(frame, self.player)
        if "replace" in frame.choices and share < _GOOD_POT:
            return Move(choice="replace", words="Have the balls replaced.")
        poorly_placed = (
            share < _POOR_PLACE if self.level.tactical else best.foul > 0.2 or frame.snookered
        )
        if (
            "play_again" in frame.choices
            and poorly_placed
            and not (best.pocket and frame.free_ball)
        ):
            return Move(choice="play_again", words="Make the opponent play again.")
        return move_for(best)


def _points(frame: Frame, pot: Pot) -> int:
    """A free ball scores as the ball that it stands for."""
    return value_of(str(frame.on) if frame.free_ball else pot.ball)


def _short_of_a_clearance(frame: Frame) -> bool:
    """Whether the striker needs snookers, or would by passing up a free ball."""
    state = replace(state_of(frame), free_ball=False)
    return frame_count.trailer(state) == frame.striker and frame_count.snookers_needed(state) > 0


def _why_hopeless(frame: Frame) -> str | None:
    if frame_count.trailer(state_of(frame)) != frame.striker:
        return None
    if frame_count.beyond_help(state_of(frame)):
        return "the black is not enough"
    return "too many snookers are needed" if frame.snookers_needed >= _HOPELESS else None


def _hitting(play: SafetyPlay, strokes: Records, errors: Floats) -> Floats:
    """A score for a player who thinks only of not fouling."""
    return -play.leave(strokes, errors).foul - 0.02 * abs(strokes["speed"] - 1.8)


def _nearest(play: SafetyPlay) -> str:
    return min(
        play.balls, key=lambda ball: float(distance(play.position["white"], play.position[ball]))
    )


def _entries_since_a_pot(frame: Frame) -> int:
    """Entries since the last pot."""
    rulings = [snapshot.ruling for snapshot in reversed(snapshots_of(frame))]
    return next(n for n, ruling in enumerate(rulings) if ruling is None or ruling.points)


def move_for(stroke: Appraisal) -> Move:
    position, (nominated, penalty) = position_of(stroke.frame), stroke.call
    result = simulate(position, stroke.shot)
    how, route = stroke_words(result), cushions_taken(result, before=True)
    if stroke.pocket:
        aim = "penalty shot, " * bool(penalty) + Pot(position, stroke.ball, stroke.pocket).words
    elif route:
        aim = f"escape to {the_ball(stroke.ball)}"
        how = (
            f"off {counted(len(route), 'cushion')}, "
            f"{pace_word(stroke.shot.speed)}{side_words(result)}"
        )
    else:
        aim = f"safety off {the_ball(stroke.ball)}"
    return Move(
        stroke.shot,
        nominated,
        penalty and penalty._asdict(),
        position["white"] if stroke.frame.in_hand else None,
        pocket=stroke.pocket,
        words=f"{capital(aim)}: {how}.",
    )
