"""The strokes that are found here beside those of a release, on positions from its self-play.

Both are priced here, on the same fresh errors, by the figure that the call is meant to raise.
"""

import argparse
import json
import tempfile
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
from harness import RELEASE, checkout_of, python, run, sized

import snookerlab as sl
from snookerlab.analysis.frames.win_chance import chance_of_the_frame

PLAYERS = ("pro", "league", "club")
CALLS = ("best_shots", "best_safeties", "escapes", "advise", "computer")
FRESH_SEED, ATTEMPTS = 1000, 4096


def positions(folder, count):
    """Every third turn of frames between equals, and every snooker. Frames are kept in `folder`."""
    found, seed = [], 0
    while len(found) < count:
        player, path = PLAYERS[seed % len(PLAYERS)], folder / f"frame-{seed}.toml"
        if not path.exists():
            computer = sl.Computer("hard", player=player)
            sl.self_play([computer] * 2, rules="wpbsa", reds=sized(15, tiny=6), seed=seed).save(
                path
            )
        turns = [turn for turn in sl.Frame.load(path).replay()[:-1] if not turn.in_hand]
        found += [(turn, player) for n, turn in enumerate(turns) if n % 3 == 0 or turn.snookered]
        seed += 1
    return found[:count]


def stroke_from(call, frame, player):
    """The call's first stroke, and the ball and pocket that it is for. It works in any version."""
    with suppress(sl.SnookerError):  # there is no such stroke
        if call in ("advise", "computer"):
            if call == "computer":
                move = sl.Computer("hard", player=player).choose(frame)
            else:
                move = next(each.move for each in sl.advise(frame, player=player) if each.result)
            return move.shot and {"shot": asdict(move.shot), "ball": move.nominated}
        best = getattr(sl, call)(frame, player=player)[0]
        pot = {"pocket": best.pocket} if call == "best_shots" else {}
        return {"shot": asdict(best.shot), "ball": best.ball} | pot
    return None


def answers(call, folder, count):
    return [stroke_from(call, *each) for each in positions(Path(folder), count)]


def figure(call, frame, player, stroke):
    """The chance of both pots, of the hit, or of the frame as a share of what is at stake."""
    from snookerlab.rules.entries import Call
    from snookerlab.search.budgets import THOROUGH
    from snookerlab.search.intents import Hitting, Potting
    from snookerlab.search.objectives import PotAndThen
    from snookerlab.search.pipeline import Search
    from snookerlab.shots.indirect import as_meant
    from snookerlab.shots.pot import Pot
    from snookerlab.shots.scene import as_scene

    who, scene, shot = sl.Player.preset(player), as_scene(frame), sl.Shot(**stroke["shot"])
    search = Search((who, who), THOROUGH._replace(attempts=ATTEMPTS), seed=FRESH_SEED)
    ball = stroke["ball"]
    named = scene.call_for(ball, "") if ball in frame.position else Call(ball)
    priced = search.price(Hitting(scene, tuple(scene.balls_on), named), shot)
    if call == "best_shots":
        exact = search.with_budget(THOROUGH._replace(attempts=1))
        exact = Search((sl.Player(),) * 2, exact.budget).price(priced.intent, shot).played
        pot = as_meant(Pot(frame.position, ball, stroke["pocket"], scene.state), exact.shaped(()))
        return PotAndThen(None)(search.price(Potting(pot), shot).attempts).mean()
    now = priced.attempts.value.now
    return priced.hit if call == "escapes" else (priced.win - now.worst) / now.stake


def compared(call, folder, count, release):
    kept = folder / f"{call}-{count}.json"
    if not kept.exists():
        script = f"import json, stroke_quality as s\nprint(json.dumps(s.answers({call!r}, "
        kept.write_text(run(*python(release, f"{script}{str(folder)!r}, {count})))")))
    rows, theirs = [], json.loads(kept.read_text())
    for (frame, player), then in zip(positions(folder, count), theirs, strict=True):
        now = stroke_from(call, frame, player)
        # Once the frame is settled, a player goes for the break and not for the frame.
        equals = (sl.Player.preset(player),) * 2
        settled = call != "best_shots" and not 0.01 < chance_of_the_frame(frame, equals) < 0.99
        if then and not settled:
            rows.append([figure(call, frame, player, s) if s else 0 for s in (now, then)])
    now, then = 100 * np.reshape(rows, (-1, 2)).T
    gain = pd.Series(now - then)
    return {
        "positions": len(gain),
        "release": pd.Series(then).mean(),
        "gain": gain.mean(),
        "error": gain.sem(),
        "better by 3": (gain > 3).sum(),
        "worse by 3": (gain < -3).sum(),
        "worst": gain.min(),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", nargs="*", default=CALLS, help=f"any of {', '.join(CALLS)}")
    parser.add_argument("--positions", type=int, default=sized(200, tiny=2))
    parser.add_argument("--commit", default=RELEASE)
    parser.add_argument("--keep", type=Path, help="a folder for the release's frames and strokes")
    asked = parser.parse_args()
    with checkout_of(asked.commit) as release, tempfile.TemporaryDirectory() as scratch:
        folder = asked.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        found = {call: compared(call, folder, asked.positions, release) for call in asked.calls}
    print(pd.DataFrame(found).T.round(2).to_string())
