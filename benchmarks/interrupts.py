"""How soon Ctrl-C stops each long call, and how soon the cores are then idle."""

import os
import signal
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
from harness import sized

import snookerlab as sl

SCREENSHOT = Path(__file__).parents[1] / "data/pictures/frame.jpg"
FILM = Path(__file__).parents[1] / "data/films/line-up.mp4"
DELAYS = sized((0.3, 0.7, 1.3, 2.1), tiny=(0.3,))  # seconds from the call to Ctrl-C
AGAIN = 5  # seconds until an unheeded Ctrl-C is pressed again
rack = sl.Position.opening()
black = sl.set_up("three-quarter black, high", among=rack)
pushing = rack.with_balls(white="tight left of red11")
many = {"aim": np.linspace(90, 91, 10**6), "speed": 3}


def calls(folder):
    log = Path(folder, "log.csv")
    log.write_text("Date,Routine,Score\n" + "3/2/25,colours,4/10\n" * sized(400_000, tiny=4000))
    frame = sl.self_play(("easy", "easy"))
    return {
        "simulate_many": lambda: sl.simulate_many(rack, **many),
        "simulate_many, pushing": lambda: sl.simulate_many(
            pushing, aim=many["aim"] - 90, speed=0.5, top=1, elevation=85
        ),
        "simulate_many, pushing on one thread": lambda: sl.simulate_many(
            pushing, aim=many["aim"] - 90, speed=0.5, top=1, elevation=85, threads=1
        ),
        "simulate_chunks": lambda: list(sl.simulate_chunks(rack, **many, reduce=id)),
        "position_map": lambda: sl.position_map(black, "blue", then="red"),
        "finish_map": lambda: sl.finish_map(black, "black", cell=0.02),
        "plan_break": lambda: sl.plan_break(black, "black", pots=8),
        "break_offs": lambda: sl.break_offs(sl.Frame.start("wpbsa")),
        "escapes": lambda: sl.escapes(rack),
        "compare_tables": lambda: sl.compare_tables(["tight", "match", "generous"]),
        "generate_drill": lambda: sl.generate_drill("escapes", player="pro"),
        "read_log": lambda: sl.read_log(log),
        "play_frames": lambda: sl.play_frames(("hard", "hard"), reds=15),
        "advise": lambda: sl.advise(frame.replay()[5], player="league"),
        "win_chance": lambda: sl.win_chance(frame.replay()[5], player="pro", opponent="club"),
        "read_picture": lambda: sl.read_picture(SCREENSHOT),
        "read_video": lambda: sl.read_video(FILM),
        "fit_pocket": lambda: sl.fit_pocket("club", "top left", width="3.4 in at the throat"),
        "practice_plan": lambda: sl.practice_plan("league"),
        "quiz": lambda: sl.quiz("choices"),
        "review": lambda: sl.review(frame),
    }


def press_until(heard, after):
    """Python ignores a Ctrl-C that falls in a destructor, so press again as a person would.

    The time is still counted from the first press.
    """
    while not heard.wait(after):
        os.kill(os.getpid(), signal.SIGINT)
        after = AGAIN


def interrupted(call, after):
    heard, started = threading.Event(), time.monotonic()
    threading.Thread(target=press_until, args=(heard, after), daemon=True).start()
    try:
        while True:
            call()
    except KeyboardInterrupt:
        heard.set()
        stopped = time.monotonic() - started - after
    while True:
        used = time.process_time()
        time.sleep(0.02)
        if time.process_time() - used < 0.005:
            return stopped, time.monotonic() - started - after


sl.best_shots(black, "black", then="red")  # so that nothing is still to compile
signal.signal(signal.SIGINT, signal.default_int_handler)
with tempfile.TemporaryDirectory() as folder:
    for name, call in calls(folder).items():
        stopped, idle = np.max([interrupted(call, after) for after in DELAYS], axis=0)
        print(f"{name}: stops in {stopped:.2f} s, idle in {idle:.2f} s", flush=True)
