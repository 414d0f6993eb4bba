"""Times pooltool. It runs in pooltool's own environment: a job in, as JSON, and seconds out."""

import json
import sys
import time

import attrs
import pooltool as pt

job = json.load(sys.stdin)
table = pt.Table.default(pt.TableType.SNOOKER)
params = attrs.evolve(pt.BallParams.default(pt.GameType.SNOOKER), **job["cloth"])
# Its snooker table is a little smaller than ours, so the layout is shifted to keep the same middle.
dx, dy = (table.w - job["width"]) / 2, (table.l - job["length"]) / 2


def system(aim, cue_speed):
    balls = {
        name: pt.Ball.create(name, xy=(x + dx, y + dy), **attrs.asdict(params))
        for name, (x, y) in job["balls"].items()
    }
    cue = pt.Cue(cue_ball_id="white", V0=cue_speed, phi=aim, theta=0, a=0, b=0)
    return pt.System(table=table, balls=balls, cue=cue)


started = time.perf_counter()
first = pt.simulate(system(job["aim"][0], 1.0))
first_shot = time.perf_counter() - started

# pooltool takes the cue's speed, and the workloads give the white's.
gain = float((first.events[1].get_ball("white", initial=False).vel ** 2).sum() ** 0.5)
systems = [system(aim, speed / gain) for aim, speed in zip(job["aim"], job["speed"], strict=True)]
pt.simulate(systems[0])
started = time.perf_counter()
for shot in systems:
    pt.simulate(shot, inplace=True, max_events=2000)
print(
    json.dumps(
        {"first_shot": first_shot, "per_shot": (time.perf_counter() - started) / len(systems)}
    )
)
