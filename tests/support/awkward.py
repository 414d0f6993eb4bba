"""Stated odds beside the referee's rulings on `sl.attempts`, in seeded awkward frames."""

import argparse
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd
from tiny import sized

import snookerlab as sl
from snookerlab.common.geometry import heading

GAMES = [("wpbsa", "match"), ("club", "hall"), ("wpbsa", "tight"), ("sinuca", "sinuca")]
PLAYERS = ("club", "pro", "league", "beginner", "semi-pro")
CERTAIN = 0.99


class Claim(NamedTuple):
    """A chance that was stated, and what the referee made of the same stroke."""

    call: str
    figure: str
    stated: float
    refereed: float


def _awkward_place(rng, position):
    """Frozen on a cushion, over a pocket, against another ball, or anywhere."""
    table, radius = position.table, position.table.ball_radius
    far = np.array([table.width, table.length]) - radius
    place, kind = rng.uniform(radius, far), rng.integers(5)
    if kind == 0:
        axis = rng.integers(2)
        place[axis] = rng.choice([radius, far[axis]])
    elif kind == 1:
        pocket = table.pockets[rng.integers(6)]
        place = pocket.on_axis(rng.uniform(0.3, 5) * radius) + rng.normal(0, radius, 2)
    elif kind == 2 and len(position):
        other = list(position.values())[rng.integers(len(position))]
        gap = rng.choice([1e-6, 10 ** rng.uniform(-3.5, -1.3)])
        place = other + (2 * radius + gap) * heading(rng.uniform(0, 360))
    return place


def awkward_frame(seed):
    rng, (rules, table) = np.random.default_rng(seed), GAMES[seed % len(GAMES)]
    reds = 1 if rules == "sinuca" else rng.choice([0, 1, 1, 2, 3, 6])
    colours = list(sl.Table.preset().spots)[0 if reds else rng.integers(5) :]
    balls = [*colours, *(f"red{n + 1}" for n in range(reds))]
    position = sl.Position({}, table)
    for ball in balls if rng.random() < 0.1 else [*balls, "white"]:
        while ball not in position:
            with suppress(sl.SnookerError):  # there is no room there
                position = position.with_balls(**{ball: _awkward_place(rng, position)})
    on = "colour" if reds and rng.random() < 0.2 else None
    scores = tuple(int(points) for points in rng.integers(0, 50, 2))
    frame = sl.Frame.start(rules, position=position, scores=scores, on=on)
    if rng.random() < 0.15:  # a foul, which may leave a free ball and a choice
        frame = frame.play(sl.Shot(rng.uniform(0, 360), 0.05))
    return frame


def refereed(frame, shot, player, white=None, **call):
    placed = frame.with_white(white) if frame.in_hand and white else frame
    tries = sl.attempts(placed.position, shot, player=player, count=2000, seed=99)
    return placed.judge(tries, **call), tries


def _advice_claims(frame, player, advice):
    for suggestion, row in zip(advice, advice.to_dataframe().itertuples(), strict=True):
        if (move := suggestion.move).shot:
            call = {"nominated": move.nominated, "penalty": move.penalty}
            judged, _ = refereed(frame, move.shot, player, move.white, **call)
            yield Claim("advise", "foul", row.foul, judged.foul.mean())
            if move.pocket:
                yield Claim("advise", "pot", suggestion.chance, (judged.points > 0).mean())


def _named(frame, ball):
    return {"nominated": ball} if frame.on == "colour" or frame.free_ball else {}


def _pot_claim(call, frame, player, found, shot, white, stated):
    """These calls state the chance of one ball in one pocket, so any other score is left out."""
    judged, tries = refereed(frame, shot, player, white, **_named(frame, found.ball))
    there = tries.pocket[:, tries.balls.index(found.ball)] == sl.POCKETS.index(found.pocket)
    return Claim(call, "pot", stated, (there & (judged.points > 0)).mean())


def _other_claims(frame, player, turn):
    """Each frame is put to one of the other calls."""
    if turn == 0:
        for pot in sl.best_shots(frame, player=player, count=2):
            yield _pot_claim("best_shots", frame, player, pot, pot.shot, pot.white, pot.pot)
    elif turn == 1:
        pots = sl.pot_map(frame, player=player)
        white = pots.position["white"]
        yield _pot_claim("pot_map", frame, player, pots, pots.best, white, pots.best_chance)
    else:
        search = sl.best_safeties if turn == 2 else sl.escapes
        for stroke in search(frame, player=player, count=2):
            judged, _ = refereed(
                frame, stroke.shot, player, stroke.white, **_named(frame, stroke.ball)
            )
            yield Claim(search.__name__, "foul", stroke.foul, judged.foul.mean())


def a_better_attempt_exists(frame, move, player):
    """Whether a sweep finds a legal stroke where this one is not, or one that fouls less often."""
    aims, speeds = np.meshgrid(np.arange(0, 360, 0.05), [0.7, 1.5, 2.5, 4, 6])
    legal = ~frame.judge(sl.simulate_many(frame.position, aim=aims, speed=speeds)).foul
    if frame.play(move.shot, nominated=move.nominated, white=move.white).ruling.foul:
        return legal.any()
    shots = list(map(sl.Shot, aims[legal], speeds[legal]))
    tried = shots[:: len(shots) // 20 + 1]
    return any(refereed(frame, shot, player)[0].foul.mean() < CERTAIN - 0.03 for shot in tried)


def checked(seed):
    """The claims made about one frame, and whether its first suggestion is a needless foul."""
    frame, player = awkward_frame(seed), PLAYERS[seed % len(PLAYERS)]
    if frame.over:
        return [], False
    advice = sl.advise(frame, player=player)
    claims = list(_advice_claims(frame, player, advice))
    certain_foul = advice[0].move.shot is not None and claims[0].refereed >= CERTAIN
    with suppress(sl.SnookerError):  # there is no such stroke
        claims += _other_claims(frame, player, seed // len(GAMES) % 4)
    return claims, certain_foul and a_better_attempt_exists(frame, advice[0].move, player)


def main(frames, first):
    rows, needless = [], []
    for seed in range(first, first + frames):
        claims, fouls = checked(seed)
        rows += [(seed, *claim) for claim in claims]
        needless += [seed] if fouls else []
    found = pd.DataFrame(rows, columns=["seed", *Claim._fields])
    found["points out"] = 100 * (found.stated - found.refereed).abs()
    print(found.groupby(["call", "figure"])["points out"].agg(["count", "mean", "max"]).round(1))
    print(found[found["points out"] > 5].to_string())
    print(f"Frames whose first suggestion is a needless foul: {needless or 'none'} of {frames}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=sized(300, tiny=2))
    parser.add_argument("--first", type=int, default=0, help="the first frame's seed")
    main(**vars(parser.parse_args()))
