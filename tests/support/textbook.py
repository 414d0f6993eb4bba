"""Is the first suggestion the coach's, in positions that every coach knows?

Each answer in tests/cases/textbook.json is written here as a check on the stroke as it is meant.
"""

import json
import math
import sys
from pathlib import Path

from tiny import sized

import snookerlab as sl
from snookerlab.common.units import INCH
from snookerlab.model.pace import pace_word
from snookerlab.search.look_ahead import LookAhead
from snookerlab.shots.move import after_move
from snookerlab.shots.stroke_words import running_side

_FILE = Path(__file__).parents[1] / "cases/textbook.json"
CASES = {case["name"]: case for case in json.loads(_FILE.read_text(encoding="utf-8"))["cases"]}
TABLE = sl.Table.preset("match")
THIN = 35  # degrees of cut


def frame_of(name, **moved):
    case = CASES[name]
    position = sl.Position(case["balls"] | moved, TABLE)
    return sl.Frame.start("wpbsa", position=position, scores=case["scores"], on=case["on"])


class Played:
    """The first suggestion, played without error."""

    def __init__(self, name, player, seed=0):
        self.frame, self.player = frame_of(name), player
        self.best = sl.advise(self.frame, player=player, seed=seed)[0]
        self.result, self.after = self.best.result, after_move(self.frame, self.best.move)
        self.white = self.after.position["white"]
        self.in_baulk = self.white[1] < TABLE.baulk_line
        self.is_a_safety = self.best.kind == "safety"

    def pots(self, kind):
        return not self.is_a_safety and any(ball.startswith(kind) for ball in self.result.potted)

    def is_on(self, *kinds):
        position = self.after.position
        balls = [ball for ball in position if ball.startswith(kinds)]
        pro = sl.Player.preset("pro")
        return LookAhead.on(position, pro, balls).every_pot(position).max() > 0.75

    def apart(self, ball):
        return math.dist(self.white, self.after.position[ball])

    def break_off(self):
        result, middle = self.result, TABLE.width / 2
        crosses = (result.position["white"][0] - middle) * (self.white[0] - middle) < 0
        an_end_red = result.first_hit in ("red7", "red10", "red11", "red15")
        running = running_side(result) * result.shot.side > 0.1
        return (
            an_end_red and abs(result.contact.cut) > THIN and running and crosses and self.in_baulk
        )

    def reply_to_break(self):
        rolled_up = self.result.distance(self.result.first_hit) < 0.2 and self.best.leaves < 0.15
        return self.is_a_safety and (self.in_baulk or rolled_up)

    def shot_to_nothing(self):
        return self.pots("red15") and self.in_baulk

    def roll_up(self):
        return self.is_a_safety and self.result.first_hit == "brown" and self.after.snookered

    def last_red_safety(self):
        return self.is_a_safety and (self.after.snookered or self.apart("red1") >= 72 * INCH)

    def respotted_black(self):
        if not self.is_a_safety:
            return False
        x, y = black = self.after.position["black"]
        by_a_cushion = min(x, y, TABLE.width - x, TABLE.length - y) <= 12 * INCH
        safe = all(math.dist(black, pocket.origin) >= 18 * INCH for pocket in TABLE.pockets)
        return by_a_cushion and safe and self.apart("black") >= 48 * INCH

    def pack_off_blue(self):
        return self.pots("blue") and any(b.startswith(("pink", "red")) for b in self.result.struck)

    def develop_black(self):
        on_its_spot = sl.advise(frame_of("develop_black", black="spot"), player=self.player)[0]
        moves_it = self.pots("blue") and self.result.distance("black") > 0.05
        return moves_it or on_its_spot.win - self.best.win >= 0.1

    def line_up_second(self):
        disturbed = any(self.result.distance(b) for b in self.frame.position if "red" in b)
        return self.pots("black") and not disturbed and self.is_on("red")

    def forty_behind_43_left(self):
        return self.pots("red") and self.is_on("black", "pink")

    def frame_ball(self):
        shot, surest = self.result.shot, sl.pot_map(self.frame, "red1", player=self.player)
        simple = abs(shot.side) < 0.12 and pace_word(shot.speed, TABLE) != "power"
        return self.pots("red") and simple and self.best.chance >= surest.best_chance - 0.03

    def one_snooker_blue(self):
        return self.is_a_safety and self.after.snookered and self.after.position["blue"][1] < 1.8

    def snooker_on_pink(self):
        return self.is_a_safety

    def touching_red(self):
        return self.is_a_safety and self.in_baulk and (self.white[1] < 0.3 or self.after.snookered)

    def brown_to_blue(self):
        return self.pots("brown") and self.white[1] < TABLE.spots["blue"][1] and self.is_on("blue")


def agrees(name, player, seed=0):
    """Whether the first suggestion is the coach's, and the suggestion."""
    played = Played(name, player, seed)
    return bool(getattr(played, name.replace("40", "forty"))()), played.best


def settled_cases(player):
    return [name for name, case in CASES.items() if player not in case["arguable_for"]]


if __name__ == "__main__":
    for player in sized(["league", "pro"], tiny=["league"]):
        names = sized(sys.argv[1:] or settled_cases(player), tiny=["snooker_on_pink"])
        count = 0
        for name in names:
            agreed, best = agrees(name, player)
            count += agreed
            print(
                f"{player}, {name}: {'agrees' if agreed else 'DIFFERS'}. {best.words}", flush=True
            )
        print(f"{player}: {count} of {len(names)}")
