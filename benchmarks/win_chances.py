"""Are frames won as often as `win_chance` says? On self-play that its rates have not seen."""

import argparse

import numpy as np
import pandas as pd
from frames import AMATEUR, FRESH_FRAMES, FRESH_SEED, GAMES, PROFESSIONAL, add_options, played
from harness import sized

import snookerlab as sl

EVERY = 30
SINUCA = {"rules": "sinuca", "table": "sinuca"}
STUDIES = {
    # These are the frames of `fit_presets.py --check`, so with --keep they are played only once.
    **{name: [((name, name), GAMES[name], count)] for name, count in FRESH_FRAMES.items()},
    "unequal": [
        (("pro", "semi-pro"), PROFESSIONAL, 20),
        (("semi-pro", "league"), AMATEUR | {"reds": 6}, 40),
        (("league", "club"), AMATEUR | {"reds": 6}, 40),
    ],
    "sinuca": [(("league", "league"), SINUCA, 30), (("league", "club"), SINUCA, 30)],
}


def forecasts(game):
    """A row for the striker before one entry in `EVERY`, from a start that varies."""
    frames = game.frame.replay()[:-1]
    for frame in frames[sum(game.frame.scores) % min(EVERY, len(frames)) :: EVERY]:
        player, opponent = game.players[frame.striker], game.players[1 - frame.striker]
        chance = sl.win_chance(frame, player=player, opponent=opponent)
        yield chance.p, chance.on_the_score, game.frame.winner == frame.striker


def mean_and_error(values, frames):
    """The strokes of one frame share its result, so the error counts frames."""
    sums = (values - values.mean()).groupby(frames).sum()
    return values.mean(), np.sqrt((sums**2).sum()) / len(values)


def report(rows):
    for fifth, own in rows.groupby((5 * rows.p).clip(upper=4).astype(int)):
        gap, error = mean_and_error(own.won - own.p, own.frame)
        print(
            f"  {20 * fifth}-{20 * fifth + 20}%: said {own.p.mean():.1%}, won {own.won.mean():.1%},"
            f" {100 * gap:+.1f} ± {100 * error:.1f} points, in {own.frame.nunique()} frames"
        )
    seeing, blind = ((rows[column] - rows.won) ** 2 for column in ("p", "on_the_score"))
    gain, error = mean_and_error(blind - seeing, rows.frame)
    print(
        f"  Brier score {seeing.mean():.4f}, and {blind.mean():.4f} on the score alone: "
        f"better by {gain:.4f} ± {error:.4f}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "studies", nargs="*", default=sized(list(STUDIES), tiny=["pro", "unequal", "sinuca"])
    )
    add_options(parser)
    asked = parser.parse_args()
    for study in asked.studies:
        games, pairings = [], STUDIES[study]
        for names, game, count in sized(pairings, tiny=[(*pairings[0][:2], 1)]):
            own = played(tuple(map(sl.Player.preset, names)), game, count, FRESH_SEED, asked.keep)
            print(f"{names}: the first wins {sum(not g.frame.winner for g in own)} of {count}")
            games += own
        print(f"{study}, {len(games)} frames")
        rows = [(number, *row) for number, game in enumerate(games) for row in forecasts(game)]
        report(pd.DataFrame(rows, columns=["frame", "p", "on_the_score", "won"]))
