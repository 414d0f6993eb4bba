"""Films of whole visits, drawn through the same camera as the pictures in photos.py.

Each has a player who gets down to the stroke and stands in the way, a hand that re-spots colours,
motion blur, noise and compression. Run it to redraw data/films/line-up.mp4.
"""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
import pandas as pd
from photos import PAINT, VIEWS, Lens, draw_ball, draw_table, ring
from PIL import Image
from tiny import destination, sized

import snookerlab as sl
from snookerlab.common.bundled import bundled
from snookerlab.common.geometry import heading, turned
from snookerlab.model.names import kind_of

LINE_UP = bundled("data") / "films/line-up.mp4"
PHONES = {
    "behind the black": (180, 36, 1.0),
    "behind baulk": (0, 38, 1.0),
    "at the side": (90, 45, 0.9),
    "at a corner": (215, 38, 1.05),
}
SKIN, SLEEVE, WOOD = (225, 170, 140), (28, 28, 40), (215, 180, 120)
SPRITE = 3  # a ball is drawn at this many times its size, and shrunk into place
ADDRESS, PAUSE, RESPOTTING = 1.2, 1.0, 1.4  # seconds
EXPOSURE = 1 / 80


class Visit(NamedTuple):
    results: list
    starts: list  # the time of each stroke in the film


class Studio:
    """Draws one picture at a time, over a table that is drawn once."""

    def __init__(self, table, view, size, rng, noise):
        self.table, self.size, self.rng = table, size, rng
        self.lens = Lens(table, PHONES.get(view) or VIEWS[view], 2 * np.array(size), 0.93, rng)
        image = Image.new("RGB", (2 * size[0], 2 * size[1]), (70, 40, 45))
        cloth = rng.uniform([15, 125, 30], [50, 165, 75])
        draw_table(image, self.lens, sl.Position({}, table), cloth, 0.04, rng, True)
        x, y = np.meshgrid(*(np.linspace(-1, 1, side) for side in size))
        light = 1.05 - 0.12 * (x**2 + y**2)[..., None]
        self.empty = (np.asarray(image.reduce(2)) * light).clip(0, 255).astype("u1")
        self.sprites = {kind: self._sprite(paint) for kind, paint in PAINT.items()}
        self.noise = (
            rng.normal(0, noise, (size[1] + 64, size[0], 1)).repeat(3, axis=-1).astype("i1")
        )
        self.still = None, None

    def _sprite(self, paint):
        """A ball in the middle of the table, with the share of each pixel that it covers."""
        lens, centre = Lens.__new__(Lens), np.r_[self.table.spots["blue"], self.table.ball_radius]
        vars(lens).update(vars(self.lens), centre=np.zeros(2))
        lens.focal = 30 * (centre - lens.eye) @ lens.axes[2] / centre[2]
        lens.centre = 40 - lens(centre[:2], centre[2])
        image = Image.new("RGBA", (80, 80))
        draw_ball(image, lens, centre, paint, np.array([0.1, 0.1, 1.0]), None)
        return np.asarray(image)

    def pixels(self, places, height):
        return self.lens(places, height) / 2 - 0.5

    def radius(self, place, size, height=0.0):
        return (
            self.lens.focal
            / 2
            * size
            / ((np.r_[place, height] - self.lens.eye) @ self.lens.axes[2])
        )

    def ball(self, picture, ball, places):
        """A ball at each of `places` in turn while the shutter is open."""
        size = self.table.ball_radius
        centres, radius = self.pixels(places, size), self.radius(places[0], size, size)
        low = (centres.min(axis=0) - 2.2 * radius).astype(int).clip(0)
        high = (centres.max(axis=0) + 2.2 * radius).astype(int) + 1
        part = picture[low[1] : high[1], low[0] : high[0]]
        large, total = (SPRITE * part.shape[1], SPRITE * part.shape[0]), 0
        for place, centre in zip(places, centres, strict=True):
            shade = np.zeros(large[::-1], "u1")
            shadow = (self.pixels(ring(place, 0.95 * size), 0) - low + 0.5) * SPRITE - 0.5
            cv2.fillConvexPoly(shade, shadow.round().astype("i4"), 140)
            zoom = SPRITE * radius / 30
            corner = (centre - low + 0.5) * SPRITE - 0.5 - 39.5 * zoom
            layer = cv2.warpAffine(
                self.sprites[kind_of(ball)], np.c_[zoom * np.eye(2), corner], large
            )
            layer[..., 3] = np.maximum(layer[..., 3], shade)
            total += cv2.resize(layer, part.shape[1::-1], interpolation=cv2.INTER_AREA).astype("f4")
        total /= len(places)
        part[:] = (part * (1 - total[..., 3:] / 255) + total[..., :3]).clip(0, 255)

    def limb(self, picture, ends, heights, width, colour):
        if min((np.c_[ends, heights] - self.lens.eye) @ self.lens.axes[2]) < 0.8:
            return  # it has gone past the camera
        points = [self.pixels(end, height) for end, height in zip(ends, heights, strict=True)]
        thickness = max(round(self.radius(ends[0], width, heights[0])), 1)
        cv2.line(
            picture,
            *(tuple((16 * each).astype(int)) for each in points),
            colour,
            thickness,
            cv2.LINE_AA,
            4,
        )

    def player(self, picture, white, aim, back, through):
        """A cue, a hand, an arm and a body, `back` metres from their place at the stroke."""
        along = heading(aim)

        def behind(metres):
            return white - (metres + back) * along

        self.limb(picture, [behind(0.36), behind(1.5)], [0.05, 0.12], 0.1, SLEEVE)
        self.limb(picture, [behind(0.26), behind(0.34)], [0.02, 0.03], 0.09, SKIN)
        self.limb(picture, [behind(0.04 - through), behind(1.4)], [0.03, 0.13], 0.013, WOOD)
        self.limb(picture, [behind(0.85), behind(1.4)], [0.3, 0.35], 0.3, SLEEVE)

    def picture(self, resting, moving):
        if self.still[0] != resting:
            self.still = resting, self.empty.copy()
            for ball in sorted(resting, key=lambda b: -np.hypot(*(self.lens.eye[:2] - resting[b]))):
                self.ball(self.still[1], ball, np.array([resting[ball]]))
        picture = self.still[1].copy()
        for ball, places in moving.items():
            self.ball(picture, ball, places)
        return picture

    def developed(self, picture):
        noise = self.noise[self.rng.integers(64) :][: self.size[1]]
        return cv2.add(cv2.GaussianBlur(picture, (3, 3), 0.6), noise, dtype=cv2.CV_8U)


def pictures_of(results, studio, rate):
    """Each picture, and whether a stroke is played at it."""
    for number, result in enumerate(results):
        before, aim = dict(result.position), result.shot.aim
        white = np.array(before["white"])
        for time in np.arange(-round(ADDRESS * rate), (result.duration + PAUSE) * rate) / rate:
            moments = (time + EXPOSURE * np.array([-0.5, 0, 0.5])).clip(0)
            places = {ball: result.states(ball, moments)[:, :2] for ball in before}
            places = {ball: at for ball, at in places.items() if np.isfinite(at).all()}
            resting = {
                ball: tuple(at[0]) for ball, at in places.items() if not np.ptp(at, axis=0).any()
            }
            picture = studio.picture(
                resting, {b: at for b, at in places.items() if b not in resting}
            )
            back = max(-time - 0.7, 0) * 2 + max(time - 0.7, 0) * 1.2
            if back < 3:
                through = 0.03 * (np.cos(9 * time) - 1) if time < 0 else min(time, 0.1)
                studio.player(picture, white, aim, back, through)
            yield picture, time == 0
        after = dict(result.final)
        following = dict(results[number + 1].position) if results[number + 1 :] else after
        for ball in following.keys() - after.keys():
            yield from respotting(studio, after, ball, np.array(following[ball]), rate)
            after[ball] = following[ball]


def respotting(studio, balls, ball, place, rate):
    """A hand reaches in from the side with a ball, sets it down and goes."""
    outside = np.array([-0.5, place[1] - 0.2])
    for share in np.arange(0, 1, 1 / (RESPOTTING * rate)):
        hand = outside + (place - outside) * min(2.4 * min(share, 1 - share), 1)
        placed = share > 0.5
        picture = studio.picture(
            balls | ({ball: tuple(place)} if placed else {}),
            {} if placed or hand[0] < 0 else {ball: hand[None]},
        )
        studio.limb(picture, [hand - (0.12, 0), hand - (1.5, 0.3)], [0.1, 0.3], 0.1, SLEEVE)
        studio.limb(picture, [hand - (0.01, 0), hand - (0.1, 0)], [0.06, 0.09], 0.08, SKIN)
        yield picture, False


def film(path, results, view="behind the black", *, seed=0, size=(1280, 720), rate=25, **faults):
    """`faults` may hold `noise`; `stored_at`, a higher rate reached by repeating pictures;
    `nudge`, the time at which the tripod is knocked; and `cut`, the times between which the film
    shows something else.
    """
    rng = np.random.default_rng(seed)
    studio, starts = (
        Studio(results[0].position.table, view, size, rng, faults.get("noise", 2.5)),
        [],
    )
    stored_at, written = faults.get("stored_at", rate), 0
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"mp4v"), stored_at, size)
    knocked = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), 0.4, 1) + np.array(
        [[0, 0, 6], [0, 0, -4]]
    )
    cut = faults.get("cut", (np.inf, np.inf))
    for number, (picture, struck) in enumerate(pictures_of(results, studio, rate)):
        time = number / rate
        starts += [time] * int(struck)
        if time >= faults.get("nudge", np.inf):
            picture = cv2.warpAffine(picture, knocked, size, borderMode=cv2.BORDER_REPLICATE)
        if cut[0] <= time < cut[1]:  # a close-up
            picture = cv2.resize(picture[size[1] // 2 :, size[0] // 2 :], size)
        picture = studio.developed(picture)[..., ::-1].copy()
        while written / stored_at < (number + 1) / rate - 1e-9:
            writer.write(picture)
            written += 1
    writer.release()
    return Visit(results, starts)


def still_film(path, picture, count=8, rate=2):
    picture = np.asarray(picture)[..., ::-1].copy()
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"mp4v"), rate, picture.shape[1::-1])
    for _ in range(count):
        writer.write(picture)
    writer.release()
    return path


def short_line_up():
    """A red and a black, a red that is overhit, and a pink that is then missed."""
    reds = {"red1": (0.889, 3.1), "red2": (0.889, 2.9), "red3": (0.889, 3.4), "red4": (0.889, 2.45)}
    position = sl.Position({**sl.Table.preset("club").spots, **reds, "white": (0.55, 2.85)}, "club")
    strokes = [
        ("red1", "top_right", 0, {"speed": 2.0, "top": -0.65}),
        ("black", "top_right", 0, {"speed": 1.5, "top": -0.75}),
        ("red2", "middle_right", 0, {"speed": 2.0, "top": 0.75}),
        ("pink", "top_left", 0.4, {"speed": 2.1}),
    ]
    frame, results = sl.Frame.start("wpbsa", position=position), []
    for ball, pocket, error, cueing in sized(strokes, tiny=strokes[:1]):
        aim = sl.aim(frame.position, ball, pocket, **cueing).aim
        frame = frame.play(sl.Shot(aim + error, **cueing))
        results.append(frame.last_stroke)
    return results


@cache
def line_up():
    """The film that ships with the project, read once."""
    return sl.read_video(LINE_UP, "club")


def random_visit(seed, strokes=3):
    """Reds and colours from a scattered position, on a cloth of any speed, ending in a miss."""
    rng = np.random.default_rng(seed)
    table = sl.Table.preset("generous").with_physics(rolling=rng.uniform(0.008, 0.014))
    position = sl.Position(table.spots, table)
    for ball in ("white", "red1", "red2", "red3", "red4", "red5"):
        while ball not in position:
            if position.has_room(
                place := rng.uniform((0.25, 1.6), (1.53, 3.3)), ball=ball, gap=0.05
            ):
                position = position.with_balls(**{ball: place})
    frame, results = sl.Frame.start("wpbsa", position=position), []
    for _ in range(strokes):
        shot = sl.Computer("hard").choose(frame).shot
        shot = sl.Shot(
            shot.aim + 0.6 * (len(results) == strokes - 1), shot.speed, shot.side, shot.top
        )
        frame = frame.play(shot)
        results.append(frame.last_stroke)
    return frame, results


def beside_the_truth(seen, visit):
    """A row for each true stroke: whether it was scored rightly, and the errors of its fit."""
    rows = []
    for result, start in zip(*visit, strict=True):
        stroke = next((each for each in seen.strokes if abs(each.start - start) < 0.15), None)
        rows.append({"scored": bool(stroke) and outcome(stroke) == outcome(result)})
        if stroke and stroke.shot:
            off = {
                name: getattr(stroke.shot, name) - getattr(result.shot, name)
                for name in stroke.errors
            }
            off["aim"] = turned(off["aim"])
            held = {
                f"{name} held": abs(off[name]) <= error
                for name, error in stroke.errors.items()
                if error > 0
            }
            rows[-1] |= {"pace": off["speed"] / result.shot.speed, "misfit": stroke.misfit, **held}
    return pd.DataFrame(rows)


def outcome(stroke):
    pots = sorted((kind_of(ball), pocket) for ball, pocket in stroke.potted.items())
    return stroke.first_hit and kind_of(stroke.first_hit), pots


if __name__ == "__main__":
    film(destination(LINE_UP), short_line_up(), size=(960, 540), noise=0.5)
