"""Plays today's hard computer against that of an earlier commit, with the same errors for both.

Frames come in pairs with the same seed, and each computer breaks off in one of them.
"""

import argparse
import pickle
import subprocess
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from frames import GAMES
from harness import checkout_of, python, sized

import snookerlab as sl
from snookerlab.common.workers import ONE_THREAD
from snookerlab.play.computer import move_by
from snookerlab.play.self_play import hand_racked
from snookerlab.rules.frame import start_of
from snookerlab.shots.move import after_move, delivered

FIRST_SEED = 3_000_000
CONCEDED = 4  # both computers give up when they need this many snookers, so play stops there

# The earlier version runs in a process of its own, and answers each frame with a move.
OPPONENT = """
import pickle
import snookerlab as sl
from snookerlab.common.workers import ONE_THREAD
from snookerlab.play.computer import move_by
while sys.stdin.buffer.peek(1):
    frame, player = pickle.load(sys.stdin.buffer)
    move = move_by(sl.Computer("hard", player=player), frame, ONE_THREAD, player)
    pickle.dump(move, sys.stdout.buffer)
    sys.stdout.flush()
"""


@cache
def opponent(checkout):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(python(checkout, OPPONENT), **pipes)


def wins(checkout, preset, number):
    """Whether today's computer wins this frame."""
    player, ours, theirs = sl.Player.preset(preset), number % 2, opponent(checkout)
    frame = hand_racked(start_of(sl.Frame.start(**GAMES[preset], seed=FIRST_SEED + number // 2)))
    while not frame.over and frame.snookers_needed < CONCEDED:
        if frame.striker == ours:
            move = move_by(sl.Computer("hard", player=player), frame, ONE_THREAD, player)
        else:
            pickle.dump((frame, player), theirs.stdin)
            theirs.stdin.flush()
            move = pickle.load(theirs.stdout)
        frame = after_move(frame, delivered(frame, move, player, 0))
    return (frame.winner if frame.over else np.argmax(frame.scores)) == ours


def match(checkout, preset, frames, kept=None):
    """With `kept`, each result is added to that file, and a match that was stopped carries on."""
    won = [mark == "1" for mark in kept.read_text()] if kept and kept.exists() else []
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for result in pool.map(partial(wins, checkout, preset), range(len(won), frames)):
            won.append(result)
            if kept:
                kept.write_text("".join(str(int(each)) for each in won))
    error = np.std(won) / len(won) ** 0.5
    print(f"{preset}: today's wins {sum(won)} of {len(won)}, {np.mean(won):.1%} ± {error:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="or a folder that holds a checkout")
    parser.add_argument("--preset", default="pro", choices=GAMES)
    parser.add_argument("--frames", type=int, default=sized(1000, tiny=1))
    parser.add_argument("--keep", type=Path, help="a file for the results so far")
    asked = parser.parse_args()
    with checkout_of(asked.commit) as folder:
        match(folder, asked.preset, asked.frames, asked.keep)
