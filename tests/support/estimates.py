"""Every estimate of a pot's chance beside `sl.attempts`, on positions taken from self-play."""

import json
import math
from contextlib import suppress
from itertools import count, cycle, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from odds import PACES

import snookerlab as sl
from snookerlab.analysis.position.best_shots import pot_strokes
from snookerlab.common.geometry import bearing, distance, heading
from snookerlab.common.workers import ALL_CORES
from snookerlab.physics.packing import Played, pack_strokes
from snookerlab.players.attempts import strokes_from
from snookerlab.players.player import unbiased
from snookerlab.search.budgets import QUICK, SIMPLE
from snookerlab.search.intents import Potting
from snookerlab.search.likely_pots import likely_pots
from snookerlab.search.objectives import the_pot
from snookerlab.search.pipeline import Search
from snookerlab.search.simple_pots import direct_chances
from snookerlab.search.strokes import make_cueable, shot_of
from snookerlab.shots.aiming import aimed
from snookerlab.shots.described_pot import white_for
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene

_KEPT = Path(__file__).parents[1] / "cases/pots-from-play.json"
KINDS = ("as played", "frozen", "nearly touching", "over the pocket", "past a ball")
PLAYERS = [
    sl.Player.preset("club"),
    sl.Player(**vars(sl.Player.preset("league")) | {"aim_bias": 0.05, "side_bias": 0.02}),
    sl.Player.preset("pro", left_handed=True),
    sl.Player(aim_sd=0.1, speed_sd=0.06, tip_sd=0.03, lapses=0.25, aim_bias=-0.08),
]


class Question(NamedTuple):
    kind: str
    position: sl.Position
    ball: str
    player: sl.Player


def frames_from_play(seed, every=3):
    """Frames part-way through, without end."""
    computer = sl.Computer("normal", player="league")
    for game in count(seed):
        frame = sl.Frame.start("wpbsa", reds=10, seed=game)
        for stroke in count(1):
            frame = computer.play(frame)
            if frame.over:
                break
            if stroke % every == 0 and not frame.in_hand:
                yield frame


def questions(number, seed=0):
    """Each is about the likeliest ball on. For the rarer kinds it, or the white, is moved."""
    rng, found = np.random.default_rng(seed), []
    for frame in frames_from_play(seed, every=2):
        kind, player = KINDS[len(found) % len(KINDS)], PLAYERS[len(found) % len(PLAYERS)]
        for pot in list(likely_pots(as_scene(frame), player, list(frame.balls_on), QUICK))[:1]:
            with suppress(sl.SnookerError):  # there is no room there
                found.append(Question(kind, _made(kind, pot, rng), pot.ball, player))
        if len(found) == number:
            return found


def kept_questions():
    """Twenty that were drawn once, so that a change in the computer's play does not change them."""
    kept = json.loads(_KEPT.read_text(encoding="utf-8"))
    return [
        Question(each["kind"], sl.Position(each["balls"]), each["ball"], player)
        for each, player in zip(kept, cycle(PLAYERS))
    ]


def _made(kind, pot, rng):
    position, table = pot.position, pot.table
    radius, mouth = table.ball_radius, table.pockets[sl.POCKETS.index(pot.pocket)]
    if kind == "frozen":
        (x, y), far = pot.place, (table.width - radius, table.length - radius)
        places = np.array([(radius, y), (far[0], y), (x, radius), (x, far[1])])
        return position.with_balls(**{pot.ball: places[distance(places, pot.place).argmin()]})
    if kind == "nearly touching":
        apart = 2 * radius + 10 ** rng.uniform(-3.7, -2)
        white = pot.place - apart * heading(pot.lines.centre + rng.normal(0, 4))
        return position.with_balls(white=white)
    if kind == "over the pocket":
        place = mouth.on_axis(rng.uniform(1.2, 3) * radius) + rng.normal(0, 0.005, 2)
        return position.with_balls(**{pot.ball: place})
    if kind == "past a ball":  # which stands by the pocket, so that the pot may kiss it
        along, aside = heading(pot.lines.centre), heading(pot.lines.centre + rng.choice([-90, 90]))
        place = pot.place + (pot.run - rng.uniform(1, 5) * radius) * along
        other = "pink" if pot.ball == "black" else "black"
        return position.with_balls(**{other: place + rng.uniform(1.6, 2.3) * radius * aside})
    return position


def truth(pot, shot, player, attempts=2000):
    """The share of `sl.attempts` in which the ball goes into its pocket and the white stays up."""
    tries = sl.attempts(pot.position, shot, player=player, count=attempts, seed=99)
    pockets = dict(zip(tries.balls, tries.pocket.T, strict=True))
    return ((pockets[pot.ball] == sl.POCKETS.index(pot.pocket)) & (pockets["white"] < 0)).mean()


def _makes(pot, batch):
    return pot.made(Played(batch.final, batch.pocket, batch._summary))


def brute_force(position, ball, player):
    """The best chance among plain strokes at and beside the ball, found with no sighting."""
    white, place = position["white"], position[ball]
    spread = math.asin(min(3 * position.table.ball_radius / math.dist(white, place), 1))
    aims = bearing(white, place) + math.degrees(spread) * np.linspace(-1, 1, 500)
    speeds = np.geomspace(0.6, 6, 9)
    # A cushion or ball behind the white forces a high tip and a raised cue on anyone.
    ahead = strokes_from(position, aim=[bearing(white, place)], speed=1)
    make_cueable(position, ahead)
    cue = {name: ahead[name].item() for name in ("top", "elevation")}
    batch, best = sl.simulate_many(position, aim=aims, speed=speeds[:, None], **cue), 0.0
    for pocket in sl.POCKETS:
        pot = Pot(position, ball, pocket)
        for speed, made in zip(speeds, _makes(pot, batch), strict=True):
            runs = np.flatnonzero(np.diff(made, prepend=False, append=False)).reshape(-1, 2)
            for first, end in sorted(runs, key=np.ptp)[-1:]:
                shot = sl.Shot(aims[first:end].mean() % 360, speed, **cue)
                best = max(best, truth(pot, shot, player, 200))
    return best


def errors_of(question, cuts=True):
    """Each estimate less the truth. One that says "no pot" gives what brute force finds."""
    _, position, ball, player = question
    scene, found = as_scene(position), {}
    try:
        search = Search((player, player), QUICK, ALL_CORES)
        if not pot_strokes(search, list(likely_pots(scene, player, [ball], QUICK)), None, 1):
            sl.best_shots(position, ball, player=player, count=1)
    except sl.PotNotOnError:
        found["no pot: best_shots"] = brute_force(position, ball, player)
    try:
        pots = sl.pot_map(position, ball, player=player)
    except sl.PotNotOnError:
        return found | {"no pot: pot_map": brute_force(position, ball, player)}
    pot, best = pots._pot, pots.best
    real = truth(pot, best, player)
    found["pot_chance"] = sl.pot_chance(position, best, ball, pot.pocket, player=player).p - real
    found["pot_map"] = max(_map_errors(pot, pots, player), key=abs)
    stroke = pack_strokes(**vars(best), x=[position["white"][0]], y=position["white"][1])
    search = search.with_budget(QUICK._replace(attempts=2048))
    found["search"] = search.scores(Potting(pot), stroke, the_pot)[0] - real
    found["look-up"] = _look_up_error(Pot(position, ball, pot.pocket), player, pots)
    if cuts and pot.direct and question.kind != "nearly touching":
        found["cut_map"] = _cut_map_error(pot, player)
    return found


def _map_errors(pot, pots, player):
    """At the best stroke, to either side of it, and at a slower and a faster pace."""
    row = abs(pots.speed - pots.best.speed).argmin()
    column = abs((pots.aim - pots.best.aim + 180) % 360 - 180).argmin()
    for down, along in ((0, 0), (0, -10), (0, 10), (-4, 0), (8, 0)):
        at = tuple(np.clip((row + down, column + along), 0, np.subtract(pots.chance.shape, 1)))
        shot = sl.Shot(pots.aim[at[1]] % 360, pots.speed[at[0]], elevation=pots.best.elevation)
        yield pots.chance[at] - truth(pot, shot, player)


def _look_up_error(pot, player, pots):
    """A look-up stands for a simple stroke, at its best pace, with no thought of position."""
    position = pot.position
    looked_up = direct_chances(position, player, [pot.ball])[pot.slot, pot.pocket_index]
    direct = pots._pot.direct

    def chance(shot, who, attempts):
        """Where a plant is on, the pots that it makes are no part of the direct pot's chance."""
        if direct:
            return truth(pot, shot, who, attempts)
        return _makes(pot, sl.attempts(position, shot, player=who, count=attempts, seed=99)).mean()

    shots = [pots.best] if direct else []
    for top, pace in product((0, -0.5, 0.7), PACES):
        with suppress(sl.PotNotOnError):
            shots.append(aimed(pot, sl.Shot(0, pace(pot, top), top=top)))
    # From very close the throw decides, and none of those may be the best. So the stroke that the
    # search finds is played too, which shows whether its figure is real.
    if pot.is_possible and pot.nearly_touching(position["white"]):
        search, white = Search((player, player), SIMPLE), np.array([position["white"]])
        shots += map(shot_of, search.best_from_each(Potting(pot), white, the_pot))
    chances = {shot: chance(shot, unbiased(player), 200) for shot in shots}
    return looked_up - (chance(max(chances, key=chances.get), player, 2000) if chances else 0)


def _cut_map_error(pot, player):
    """At the cell nearest to where the white lies."""
    cuts = sl.cut_map(pot.position, pot.ball, pot.pocket, player=player)
    places = white_for(pot, cuts.cut, cuts.distance[:, None])
    away = np.where(cuts.chance > 0, distance(places, pot.position["white"]), np.inf)
    if np.isinf(away).all():
        return np.nan
    cell = np.unravel_index(away.argmin(), away.shape)
    moved = Pot(pot.position.with_balls(white=places[cell]), pot.ball, pot.pocket)
    speed = float(moved.comfortable_pace(places[cell]))
    try:
        shot = sl.aim(moved.position, pot.ball, pot.pocket, speed=speed)
    except sl.PotNotOnError:  # so all that the map gave is error
        return cuts.chance[cell]
    return cuts.chance[cell] - truth(moved, shot, player)


def plan_played_out(frame, plan, player, plays, seed=0):
    """The chance of the whole plan, with each later stroke found by the search of `best_shots`.

    Each play goes on from one attempt that potted, drawn at random, and counts for the chance of
    the pots on its way.
    """
    rng, chances = np.random.default_rng(seed), []
    kinds = [step.ball.rstrip("0123456789") for step in plan.steps]
    for _ in range(plays):
        now, stroke, chance = frame, plan.steps[0], 1.0
        for depth in range(len(kinds)):
            stroke = _afresh(now, *kinds[depth : depth + 2], player=player) if depth else stroke
            if stroke is None:
                chance = 0.0
                break
            tries = sl.attempts(
                now.position, stroke.shot, player=player, count=200, seed=int(rng.integers(10**6))
            )
            made = _makes(stroke._pot, tries)
            chance *= made.mean()
            if not chance:
                break
            one = rng.choice(np.flatnonzero(made))
            cueing = (tries.speed, tries.side, tries.top, tries.elevation)
            shot = sl.Shot(tries.aim[one] % 360, *(each[one] for each in cueing))
            now = now.play(shot, nominated=stroke.ball if now.on == "colour" else None)
        chances.append(chance)
    return np.mean(chances), np.std(chances) / math.sqrt(plays)


def _afresh(frame, ball, then=None, *, player):
    with suppress(sl.SnookerError):
        scene = as_scene(frame)
        pots = list(likely_pots(scene, player, scene.candidates(ball), QUICK._replace(pots=2)))
        search = Search((player, player), QUICK, ALL_CORES, seed=5)
        return next(iter(pot_strokes(search, pots, then, 1)), None)
