"""Frames of self-play by the hard computer, which the fits and their checks share."""

import json
import pickle
import zlib
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from harness import sized

import snookerlab as sl
from snookerlab.common.workers import ONE_THREAD
from snookerlab.play.self_play import hand_racked, turns
from snookerlab.rules.frame import start_of

# The leagues' tables are not known, and are assumed to be like the club preset.
PROFESSIONAL = {"rules": "wpbsa", "table": "match", "reds": sized(15, tiny=6)}
AMATEUR = {"rules": "club", "table": "club", "reds": sized(15, tiny=6)}
GAMES = {"beginner": AMATEUR, "club": AMATEUR, "league": AMATEUR}
GAMES |= {"semi-pro": PROFESSIONAL, "pro": PROFESSIONAL}
FITTING_FRAMES = {"beginner": 10, "club": 40, "league": 60, "semi-pro": 60, "pro": 80}
FRESH_FRAMES = {"pro": 400, "semi-pro": 60, "league": 80, "club": 40}
FITTING_SEED, FRESH_SEED = 900_000, 2_000_000


class Played(NamedTuple):
    players: tuple[sl.Player, sl.Player]
    frame: sl.Frame
    tried: list[bool]  # for each entry, whether it was meant to pot


def add_options(parser):
    parser.add_argument("--keep", type=Path, help="a folder in which to keep frames, and find them")


def _one(players, game, seed, keep):
    errors = zlib.crc32(json.dumps([asdict(player) for player in players]).encode())
    parts = [f"{errors:x}", *map(str, game.values()), str(seed)]
    kept = keep and keep / f"{'-'.join(parts)}.pickle"
    if kept and kept.exists():
        return Played(*pickle.loads(kept.read_bytes()))
    frame, tried = hand_racked(start_of(sl.Frame.start(**game, seed=seed, striker=seed % 2))), []
    computers = [sl.Computer("hard", player=player) for player in players]
    for move, after in turns(frame, dict(zip(frame.sides, computers, strict=True)), ONE_THREAD):
        frame = after
        tried.append(move.pocket is not None)
    if kept:
        kept.write_bytes(pickle.dumps((players, frame, tried)))
    return Played(players, frame, tried)


def played(players, game, count, seed, keep=None):
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        jobs = [pool.submit(_one, players, game, seed + n, keep) for n in range(count)]
        return [job.result() for job in jobs]
