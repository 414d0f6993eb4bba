"""Counts the rates behind the chance of the frame, in self-play at each standard."""

import argparse
import json
from itertools import pairwise

import numpy as np
import pandas as pd
from frames import FITTING_FRAMES, FITTING_SEED, GAMES, add_options, played
from harness import destination, sized

import snookerlab as sl
from snookerlab.model.names import COLOURS
from snookerlab.rules.frame import state_of
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.search.value import frame_rates as rates
from snookerlab.search.value.frame_rates import COLOUR, ESCAPE, FOUL, GRADES, MISS, POT, SAFETY

NO_POT = 0.1  # a player whose best pot is likelier than this is not counted as snookered
ONS, PRIOR = range(5), 8  # strokes' worth of the whole, added to each thinly filled cell


def lie(frame, player):
    """What the striker has."""
    position, state = frame.position, state_of(frame)
    finals = with_white_at(position, [(np.nan, np.nan) if frame.in_hand else position["white"]])
    on = [ball for ball in frame.balls_on if not frame.free_ball or frame.on in ball]
    chance, colour = (
        LookAhead.on(position, player, balls).coming_in(finals)["chance"][0]
        for balls in (on, state.colours)
    )
    return {
        "on": COLOUR if state.on_a_colour else rates.phase_of(state.reds, len(state.colours)),
        "opens_on": rates.phase_of(state.reds, len(state.colours)),
        "chance": chance,
        "colour": colour,
        "snookered": frame.snookered and chance < NO_POT,
        "reds": state.reds,
    }


def strokes_of(game):
    """A row for each stroke, with what the next player then had."""
    frames, rows = game.frame.replay(), []
    lies = [None if frame.over else lie(frame, game.players[0]) for frame in frames]
    for (before, after), (had, left), tried in zip(
        pairwise(frames), pairwise(lies), game.tried, strict=True
    ):
        if after.last_stroke and had:
            kind = MISS if tried else ESCAPE if had["snookered"] else SAFETY
            row = {"kind": kind, "points": after.ruling.points, "foul": bool(after.ruling.foul)}
            row |= {"opening": not before.current_break, "free": before.free_ball}
            rows.append(row | had | {f"next_{name}": value for name, value in (left or {}).items()})
    return pd.DataFrame(rows)


def graded(chance, snookered, chances):
    """How many fall in each grade. One that lies between two is shared between them."""
    counts = [np.interp(chance[~snookered], chances, row).sum() for row in np.eye(GRADES)]
    return np.r_[counts, snookered.sum()]


def shares(counts):
    """Along the last axis of [on, ...]."""
    counts = counts + PRIOR * (counts.sum(axis=0) + 0.1) / (counts.sum(axis=0) + 0.1).sum()
    return counts / counts.sum(axis=-1, keepdims=True)


def counted(rows, table, player):
    skill, chances = rates.graded(table, player)
    rows = rows[~rows.free]
    known = rows.dropna(subset="next_on").astype({"next_snookered": bool, "next_chance": float})
    stroke = np.select([known.points > 0, known.foul], [POT, FOUL], known.kind)
    cells = [[known[(stroke == kind) & (known.next_on == on)] for on in ONS] for kind in range(5)]
    leaves = [
        shares(np.array([graded(c.next_chance, c.next_snookered, chances) for c in by_on]))
        for by_on in cells
    ]
    quiet = rows[rows.points == 0]
    fouls = [
        [[(~c.foul).sum(), c.foul.sum()] for c in (own[own.opens_on == on] for on in ONS)]
        for own in (quiet[quiet.kind == kind] for kind in (SAFETY, MISS, ESCAPE))
    ]
    tried = rows[rows.kind == MISS]
    potting = [potting_rate(tried[tried.on == on]) for on in ONS]
    colours = known[(known.on == COLOUR) & (known.points > 0) & (known.next_reds > 0)]
    by_colour = [colours[colours.points == value] for value in range(2, 2 + len(COLOURS))]
    usual = colours.next_chance.mean()
    opening = rows[rows.opening]
    return {
        "skill": skill,
        "leaves": leaves,
        "fouls": [shares(np.array(counts))[:, 1] for counts in fouls],
        "potting": np.minimum(potting, 1),
        "colours": [(len(c) + 1) / (len(colours) + len(COLOURS)) for c in by_colour],
        "follows": [(c.next_chance.sum() / usual + PRIOR) / (len(c) + PRIOR) for c in by_colour],
        "any_colour": graded(opening.colour, opening.colour < 0, chances)[:-1] / len(opening),
    }


def potting_rate(tried):
    """Pots made, as a share of those expected. With none to go by, the looked-up chance stands."""
    expected = tried.chance.sum()
    return (tried.points > 0).sum() / expected if expected else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    parser.add_argument("--share", type=float, default=1, help="of the usual number of frames")
    asked, found = parser.parse_args(), []
    for name, count in sized(FITTING_FRAMES, tiny={"pro": 1}).items():
        player = sl.Player.preset(name)
        games = played(
            (player, player), GAMES[name], round(count * asked.share), FITTING_SEED, asked.keep
        )
        rows = pd.concat(map(strokes_of, games), ignore_index=True)
        found.append(counted(rows, games[0].frame.table, player))
        print(f"{name}: {len(games)} frames, {len(rows)} strokes", flush=True)
    lines = (
        f' "{name}": {json.dumps(np.round([each[name] for each in found], 4).tolist())}'
        for name in found[0]
    )
    destination(rates.RATES_FILE).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
