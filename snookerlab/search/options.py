"""The search for all that a player might do: pots of every kind, safeties and escapes."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, bearing, distance, turned
from snookerlab.common.workers import Workers
from snookerlab.model.position import has_a_pack
from snookerlab.model.shot import Shot
from snookerlab.physics.packing import Records
from snookerlab.physics.result import simulate
from snookerlab.players.attempts import strokes_from
from snookerlab.players.player import unbiased
from snookerlab.rules import spotting
from snookerlab.rules.frame import Frame, position_of, state_of
from snookerlab.rules.rule_sets import value_of
from snookerlab.rules.umpire import touching_balls
from snookerlab.search import narrowing
from snookerlab.search.appraisal import Appraisal, appraise
from snookerlab.search.escape_search import escape_candidates, likeliest_hit
from snookerlab.search.likely_pots import pot_chances
from snookerlab.search.look_ahead import reply_to, with_white_at
from snookerlab.search.position_play import Grid, PositionPlay
from snookerlab.search.safety_play import SafetyPlay, safety_play
from snookerlab.search.safety_search import direct_strokes, nudged
from snookerlab.search.value import Players, Value
from snookerlab.shots.pace import pace_scale
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene

_POT_ROUNDS, _REFINING = ((4, 12), (16, 2)), ((16, 3), (48, 1))
_BREAK_OFF_PACE = 2.0  # m/s on a full-size table
_RISKY = 0.75  # a pot with less chance than this is also tried as a shot to nothing
_SAFER = 0.6  # and is called one if a miss leaves no more than this share of what it would
_DESPERATE = 0.6  # if every stroke fouls this often, every way to the ball is searched
_REAL_ATTEMPT = 0.5  # a stroke must be fair at least this share as often as the surest one


class Depth(NamedTuple):
    """How much is looked for, and how hard."""

    grid: Grid
    tactical: bool = True  # plays for position and plays safe
    expert: bool = True  # uses side and shots to nothing, and refines its strokes
    pots: int = 3  # that are searched
    rival: float = 0.5  # the share of the likeliest pot's promise that earns another a search
    finished: int = 2  # pots that get a closer look, if they have this share of the best's promise:
    close: float = 0.9
    safeties: int = 240  # drawn from all that there are
    kept: int = 1  # of those
    attempts: int = 128  # by which each stroke found is priced


EXPERT = Depth(Grid(7, (-0.85, -0.55, -0.25, 0, 0.7), (0, -0.5, 0.5)))
CHOICE_WORDS = {
    "play_again": "Make the opponent play again.",
    "replace": "Have the balls replaced.",
    "claim": "Claim the frame.",
}


class _Shortlist(NamedTuple):
    """One pot's most promising strokes, and the share of the stake that the best stands to earn."""

    frame: Frame
    play: PositionPlay
    strokes: Records
    chance: float
    promise: float


@dataclass(frozen=True)
class Options:
    """The strokes are chosen as by a player who does not know of their bias, and priced with it."""

    depth: Depth
    players: Players
    workers: Workers
    seed: int = 0

    def value(self, frame: Frame) -> Value:
        player, opponent = self.players
        return Value(position_of(frame), state_of(frame), (unbiased(player), opponent))

    def for_the_other(self) -> Options:
        return replace(self, players=self.players[::-1])

    def _priced(self, frame: Frame, shot: Shot, target: Pot | str) -> Appraisal:
        attempts, seed = self.depth.attempts, self.seed + 1
        return appraise(
            frame, self.players, shot, target, self.workers, attempts=attempts, seed=seed
        )

    def _best_few(
        self, score: narrowing.Scorer, strokes: Records, rounds: narrowing.Rounds
    ) -> tuple[Records, Floats]:
        return narrowing.best_few(score, strokes, rounds, self.seed, self.workers)

    def pots(self, frame: Frame, *, to_nothing: bool = True) -> list[Appraisal]:
        """The best stroke for each of the likeliest pots, from the best places if in hand."""
        if state_of(frame).breaking_off:
            return []
        depth, frames = self.depth, [frame.with_white(at) for at in self._potting_places(frame)]
        lists = [
            self._shortlist(placed, pot, chance)
            for placed in frames or [frame]
            for pot, chance in self._likely(placed)
        ]
        lists.sort(key=lambda each: -each.promise)
        close = [each for each in lists if each.promise >= depth.close * lists[0].promise]
        # A penalty shot may cost 7, which only its appraisal shows, so a free shot is kept too.
        free = [each for each in lists if not each.play.pot.call.penalty][:1]
        found = [
            self._finished(e) for e in {id(e): e for e in close[: depth.finished] + free}.values()
        ]
        if to_nothing and depth.expert and free and free[0].chance < _RISKY:
            plain = next(pot for pot in found if pot.pot is free[0].play.pot)
            found += self._to_nothing(free[0], plain)
        return [pot for pot in found if pot.fair_as_meant and pot.chance - pot.flukes > 0.02]

    def _potting_places(self, frame: Frame) -> Floats:
        if not frame.in_hand:
            return np.zeros((0, 2))
        position, whites = position_of(frame), spotting.d_points(frame.table, 0.05, 0.025)
        whites = whites[position.has_room(whites, gap=0.01)]
        odds = self.value(frame).now.look_ahead.worth(with_white_at(position, whites))
        whites = whites[np.argsort(-odds, kind="stable")]
        apart = whites[distance(whites[:1], whites) > 0.4 * frame.table.d_radius]
        return np.vstack([whites[:1], apart[: self.depth.expert]])

    def _likely(self, frame: Frame) -> list[tuple[Pot, float]]:
        scene, value, player = as_scene(frame), self.value(frame), self.players[0]
        on = scene.balls_on
        others = [
            ball for ball in scene.position if ball not in (*on, "white")
        ] * frame.penalty_shot
        likely: list[tuple[Pot, float]] = []
        for balls, most in ((on, self.depth.pots), (others, 1)):
            chances = pot_chances(scene, player, balls) if balls else {}
            promise = {pot: p * self._gain(value, pot) for pot, p in chances.items()}
            least = self.depth.rival * max(promise.values(), default=0)
            ranked = sorted(promise, key=lambda pot: -promise[pot])
            wanted = (pot for pot in ranked if promise[pot] >= least and pot.is_open)
            likely += ((pot, chances[pot]) for pot in islice(wanted, most))
        return likely

    def _gain(self, value: Value, pot: Pot) -> float:
        return value.potting(pot).usual if self.depth.tactical else value_of(pot.ball) + 3

    def _shortlist(self, frame: Frame, pot: Pot, chance: float) -> _Shortlist:
        value = self.value(frame)
        prospect = value.potting(pot) if self.depth.tactical else None
        play = PositionPlay(pot, self.players[0], prospect)
        strokes = play.candidates(np.array([pot.position["white"]]), self.depth.grid)[0]
        strokes, scores = self._best_few(play.score, strokes, _POT_ROUNDS)
        promise = float(scores[0]) * (1 if prospect else self._gain(value, pot))
        return _Shortlist(frame, play, strokes, chance, promise)

    def _finished(self, shortlist: _Shortlist) -> Appraisal:
        frame, play, strokes, *_ = shortlist
        if self.depth.expert:
            near = play.nearby(strokes).reshape(-1)
            strokes = self._best_few(play.score, near, _REFINING)[0]
        return self._priced(frame, narrowing.shot_of(strokes[0]), play.pot)

    def _to_nothing(self, shortlist: _Shortlist, plain: Appraisal) -> list[Appraisal]:
        """The same pot with the white sent safe, if that makes a miss much cheaper."""
        play = replace(shortlist.play, reply=reply_to(as_scene(shortlist.frame), self.players[1]))
        strokes = play.candidates(np.array([play.pot.position["white"]]), self.depth.grid)[0]
        strokes = self._best_few(play.score, strokes, _POT_ROUNDS)[0]
        found = self._finished(shortlist._replace(play=play, strokes=strokes))
        if found.leaves < _SAFER * plain.leaves:
            return [found._replace(to_nothing=True)]
        return [found] if found.win > plain.win else []

    def best_nearby(self, stroke: Appraisal) -> Appraisal:
        """The best of a stroke and those so like it that the difference may be a slip."""
        frame, pot = stroke.frame, stroke.pot
        strokes = strokes_from(position_of(frame), **asdict(stroke.shot)).reshape(1)
        if pot:
            play = PositionPlay(pot, self.players[0], self.value(frame).potting(pot))
            found = [self._finished(_Shortlist(frame, play, strokes, stroke.chance, 0))]
        else:
            found = self._safest(frame, safety_play(frame, None, *self.players), strokes)
        return max([stroke, *found], key=lambda each: each.win)

    def safeties(self, frame: Frame, *, slowest: float = 0) -> list[Appraisal]:
        """The best direct strokes that pot nothing, and escapes if those are likely to foul."""
        play, whites = safety_play(frame, None, *self.players), self._safety_places(frame)
        most = self.depth.safeties
        if frame.in_hand and has_a_pack(play.position):
            # One stroke ahead, rolling up to the pack looks as safe as coming back to baulk.
            most, slowest = 3 * most, _BREAK_OFF_PACE * pace_scale(frame.table)
        strokes = np.concatenate([direct_strokes(play, white, most=most) for white in whites])
        found = self._safest(frame, play, strokes[strokes["speed"] > slowest])
        for roughly in (True, False) if self.depth.expert else (True,):
            if not any(option.foul < 0.1 for option in found):
                routes = escape_candidates(play, [0, 1, 2, 3], self.workers, roughly=roughly)
                found += self._safest(frame, play, routes)
        if not any(option.foul < _DESPERATE for option in found):
            hit = likeliest_hit(play, self.seed, self.workers)
            found += [self._safety(frame, play, stroke) for stroke in hit]
        if not found:
            return [self._towards_the_ball(frame, play)]
        # A foul may pay, but the rules ask for a player's best attempt.
        least = _REAL_ATTEMPT * max(1 - option.foul for option in found)
        real = [option for option in found if 1 - option.foul >= least]
        return sorted(real, key=lambda option: -option.win)

    def _towards_the_ball(self, frame: Frame, play: SafetyPlay) -> Appraisal:
        """With no way to a ball on, W2 still asks for a stroke towards one that could reach it."""
        position, white = play.position, play.position["white"]
        ball = min(play.balls, key=lambda ball: float(distance(white, position[ball])))
        aim = float(bearing(white, position[ball])) % 360
        for touching in touching_balls(play.state, position):  # which must not be pushed
            if abs(turned(aim - bearing(white, position[touching]))) < 90:
                aim = float(bearing(position[touching], white)) % 360
        shot = Shot(aim, 2 * pace_scale(frame.table))
        return self._priced(frame, shot, ball)._replace(last_resort=True)

    def _safety_places(self, frame: Frame) -> Floats:
        position, table = position_of(frame), frame.table
        whites = table.spots["brown"] + np.array([[-0.5, 0], [0.5, 0]]) * table.d_radius
        whites = whites[position.has_room(whites, gap=0.001) & frame.in_hand]
        return whites if len(whites) else np.array([position["white"]])

    def _safest(self, frame: Frame, play: SafetyPlay, strokes: Records) -> list[Appraisal]:
        depth, breaking_off = self.depth, frame.in_hand and frame.scores == frame.handicap
        score = play.score if depth.tactical or breaking_off else partial(_hitting, play)
        thorough = depth.expert or breaking_off
        strokes = strokes if thorough else strokes[strokes["side"] == 0]
        strokes = strokes[play.fair_as_meant(strokes)]
        if not len(strokes):
            return []
        rounds = [(4, 24), (12, 5), (32, 1)] if thorough else [(4, 16), (16, 1)]
        rounds = [(errors * depth.kept, keep * depth.kept) for errors, keep in rounds]
        strokes = self._best_few(score, strokes, rounds)[0]
        if depth.expert:
            near = nudged(play, strokes, 0.1, 0.1)
            strokes = self._best_few(score, near, [(32 * depth.kept, 1)])[0][:, 0]
        return [self._safety(frame, play, each) for each in strokes[play.fair_as_meant(strokes)]]

    def _safety(self, frame: Frame, play: SafetyPlay, stroke: Records) -> Appraisal:
        placed = frame.with_white(narrowing.places_of(stroke)) if frame.in_hand else frame
        shot = narrowing.shot_of(stroke)
        ball = play.touching or simulate(position_of(placed), shot).first_hit
        return self._priced(placed, shot, str(ball))


def _hitting(play: SafetyPlay, strokes: Records, errors: Floats) -> Floats:
    """A score for a player who thinks only of not fouling."""
    return -play.leave(strokes, errors).foul - 0.02 * abs(strokes["speed"] - 1.8)
