"""Pictures of tables, drawn through a camera that shares nothing with the reader's.

Run it to redraw data/pictures/frame.jpg.
"""

import io
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from tiny import destination

import snookerlab as sl
from snookerlab.model.names import COLOURS, kind_of
from snookerlab.plot.table import pocket_polygon

PAINT = {
    "white": (250, 248, 220),
    "red": (190, 18, 24),
    "yellow": (250, 210, 25),
    "green": (8, 105, 78),
    "brown": (135, 78, 30),
    "blue": (20, 75, 190),
    "pink": (252, 135, 150),
    "black": (16, 16, 18),
}
# Pool balls 1 to 8. The stripes, 9 to 15, repeat the first seven colours.
POOL = [
    *(PAINT["yellow"], PAINT["blue"], PAINT["red"], (85, 30, 130), (245, 115, 20)),
    *((10, 95, 55), (105, 20, 28), PAINT["black"]),
]
CLOTHS = {"burgundy": (150, 62, 88), "blue": (45, 135, 205), "dark green": (16, 62, 50)}
# Where the camera stands: degrees round from behind baulk, degrees up, and table lengths away.
VIEWS = {
    "television": (180, 27, 2.3),
    "overhead": (90, 88, 1.3),
    "baulk": (0, 30, 0.95),
    "top": (180, 32, 0.95),
    "side": (90, 38, 0.85),
    "corner": (35, 33, 1.0),
    "far corner": (222, 30, 1.05),
}
FINER = 2  # drawn at this many times the size, for smooth edges
BULGE, RESPOTTING = 0.012, 0.003  # standard deviations, assumed: a share, and metres


class Photo(NamedTuple):
    image: Image.Image
    pixels: dict
    corners: np.ndarray  # where the noses meet, anticlockwise from the green pocket

    def saved(self, kind="JPEG", **options):
        self.image.save(content := io.BytesIO(), kind, **{"quality": 88} | options)
        return content.getvalue()

    def scaled(self, share):
        size = [round(share * side) for side in self.image.size]
        pixels = {ball: (pixel + 0.5) * share - 0.5 for ball, pixel in self.pixels.items()}
        image = self.image.resize(size, Image.Resampling.LANCZOS)
        return Photo(image, pixels, (self.corners + 0.5) * share - 0.5)

    def exposed(self, share):
        return self._replace(image=self.image.point(lambda level: round(share * level)))


class Lens:
    def __init__(self, table, view, size, fill, rng):
        around, up = np.radians(view[:2] + rng.normal(0, [1.5, 1.0]))
        back = np.array([np.sin(around) * np.cos(up), -np.cos(around) * np.cos(up), np.sin(up)])
        right = np.array([np.cos(around), np.sin(around), rng.normal(0, 0.01)])
        right -= back * (right @ back)
        right /= np.linalg.norm(right)
        self.axes = np.array([right, np.cross(right, back), -back])
        self.eye = np.array([table.width / 2, table.length / 2, 0]) + view[2] * table.length * back
        self.focal, self.centre = 1.0, np.zeros(2)
        rim = self(rectangle(table, 0.16), 0.04)
        self.focal = fill * (size / np.ptp(rim, axis=0)).min()
        self.centre = size / 2 - self.focal * (rim.max(axis=0) + rim.min(axis=0)) / 2

    def __call__(self, places, height):
        seen = (np.insert(np.asarray(places, float), 2, height, axis=-1) - self.eye) @ self.axes.T
        return self.centre + self.focal * seen[..., :2] / seen[..., 2:]


class Bulge(NamedTuple):
    """A real lens bends straight lines."""

    middle: np.ndarray
    share: float  # by which the picture's corners are moved

    def undone(self, pixels):
        out = pixels - self.middle
        far = (out**2).sum(axis=-1, keepdims=True) / (self.middle @ self.middle)
        return pixels + self.share * far * out

    def __call__(self, pixels):
        seen = pixels
        for _ in range(4):
            seen = seen + pixels - self.undone(seen)
        return seen


def rectangle(table, margin):
    right, top = table.width + margin, table.length + margin
    return np.array([(-margin, -margin), (right, -margin), (right, top), (-margin, top)])


def ring(centre, radius, start=0, end=360):
    turns = np.radians(np.linspace(start, end, 40))
    return np.add(centre, radius * np.c_[np.cos(turns), np.sin(turns)])


def photo(position, view="television", *, seed=0, size=(1280, 720), blur=0.6, uneven=0.2, **more):
    """`more` may hold `fill`, `marked`, `cloth`, `paint`, the `striped` balls and `arm`, a line on
    the table for a sleeve."""
    rng, table, large = np.random.default_rng(seed), position.table, FINER * np.array(size)
    lens = Lens(table, VIEWS.get(view, view), large, more.get("fill", 0.95), rng)
    image = Image.new("RGB", tuple(large), tuple(rng.integers([20, 15, 20], [110, 40, 110])))
    height = rng.uniform(0.037, 0.043)
    cloth = np.array(CLOTHS.get(more.get("cloth"), rng.uniform([10, 125, 15], [55, 175, 75])))
    draw_table(image, lens, position, cloth, height, rng, more.get("marked", True))
    lamp = np.array([*rng.normal(0, 0.15, 2), 1.0])
    for ball in sorted(position, key=lambda b: -np.linalg.norm(lens.eye[:2] - position[b])):
        paint = (PAINT | more.get("paint", {})).get(ball, PAINT[kind_of(ball)])
        stripe = rng.normal(size=3) if ball in more.get("striped", ()) else None
        draw_ball(image, lens, [*position[ball], table.ball_radius], paint, lamp, stripe)
    if "arm" in more:
        line = lens(more["arm"], 0.1).ravel().tolist()
        ImageDraw.Draw(image).line(line, (25, 25, 35), large[0] // 25)
    image = image.reduce(FINER).filter(ImageFilter.GaussianBlur(blur))
    x, y = np.meshgrid(*(np.linspace(-1, 1, side, dtype="f4") for side in size))
    slope = rng.normal(0, 0.5, 2)
    light = 1 + uneven * (slope[0] * x + slope[1] * y - x**2 - y**2).clip(-2, 0.5)
    rgb = np.asarray(image) * light[..., None] + 2 * rng.standard_normal((*x.shape, 1), "f4")
    bulge = Bulge(np.array(size) / 2, rng.normal(0, BULGE))
    grid = bulge.undone(np.stack(np.meshgrid(*map(np.arange, size)), axis=-1).astype("f4"))
    rgb = cv2.remap(rgb, grid.astype("f4"), None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    pixels = {
        ball: bulge(lens(position[ball], table.ball_radius) / FINER - 0.5) for ball in position
    }
    corners = bulge(lens(rectangle(table, 0), height) / FINER - 0.5)
    return Photo(Image.fromarray(rgb.clip(0, 255).astype("u1")), pixels, corners)


def draw_table(image, lens, position, cloth, height, rng, marked):
    table, pen, width = position.table, ImageDraw.Draw(image), rng.uniform(0.046, 0.062)

    def fill(colour, *parts):
        points = np.vstack([lens(places, level) for places, level in parts])
        pen.polygon(points.ravel().tolist(), tuple(np.round(colour).astype(int)))

    fill(cloth, (rectangle(table, width), 0))
    baulk = (table.width / 2, table.baulk_line)
    across = [(0, table.baulk_line), (table.width, table.baulk_line)]
    for line in (across, ring(baulk, table.d_radius, 180, 360)) if marked else ():
        pen.line(lens(line, 0).ravel().tolist(), tuple((cloth + 28).astype(int)), 2)
    for spread, shade in ((1.15, 0.8), (0.95, 0.55), (0.7, 0.3)):
        for place in position.values():
            fill(shade * cloth, (ring(place, spread * table.ball_radius), 0))
    noses, backs, rails = (rectangle(table, margin) for margin in (0, width, 0.15))
    sides = [[n, (n + 1) % 4] for n in range(4)]
    for side in sides:
        fill(0.5 * cloth, (noses[side], 0), (noses[side[::-1]], height))
    for side in sides:
        fill(1.05 * cloth, (noses[side], height), (backs[side[::-1]], height))
        fill((75, 30, 22), (backs[side], height), (rails[side[::-1]], height))
    for pocket in table.pockets:
        fill((205, 180, 130), (ring(pocket.on_axis(-0.075), 0.055), height))
        fill((12, 10, 10), (pocket_polygon(pocket), height / 2))


def draw_ball(image, lens, centre, paint, lamp, stripe):
    """`stripe` is the axis of a pool ball's band of colour, or None for a plain ball."""
    radius, to_ball = centre[2], centre - lens.eye
    reach = int(1.6 * lens.focal * radius / (to_ball @ lens.axes[2])) + 2
    corner = lens(centre[:2], radius).astype(int) - reach
    grid = np.stack(np.meshgrid(*[np.arange(2 * reach) + 0.5] * 2), axis=-1) + corner
    rays = np.insert((grid - lens.centre) / lens.focal, 2, 1, axis=-1) @ lens.axes
    rays /= np.linalg.norm(rays, axis=-1, keepdims=True)
    along = rays @ to_ball
    within = radius**2 - to_ball @ to_ball + along**2
    normals = (rays * (along - np.sqrt(within.clip(0)))[..., None] - to_ball) / radius
    lamp = lamp / np.linalg.norm(lamp)
    mirrored = rays - 2 * (rays * normals).sum(axis=-1, keepdims=True) * normals
    if stripe is not None:
        caps = np.abs(normals @ stripe) > 0.55 * np.linalg.norm(stripe)
        paint = np.where(caps[..., None], PAINT["white"], paint)
    lit = (0.68 + 0.34 * normals @ lamp)[..., None] * paint
    rgb = lit + 230 * ((mirrored @ lamp).clip(0, 1) ** 28)[..., None]
    mask = Image.fromarray((255 * (within > 0)).astype("u1"))
    image.paste(Image.fromarray(rgb.clip(0, 255).astype("u1")), tuple(corner.tolist()), mask)


def scattered(seed, table="match"):
    """Part of the way through a frame: most colours on their spots, and some reds in a bunch."""
    rng, table = np.random.default_rng(seed), sl.Table.preset(table)
    pack = sl.Position.opening(table=table)
    reds = rng.permutation([ball for ball in pack if ball.startswith("red")])[: rng.integers(16)]
    staying = [*(c for c in COLOURS if rng.random() < 0.65), *reds[: rng.integers(7)]]
    position = sl.Position({ball: pack[ball] for ball in staying}, table)
    for ball in sorted(set(staying) & set(COLOURS)):
        if position.has_room(place := rng.normal(pack[ball], RESPOTTING), ball=ball):
            position = position.with_balls(**{ball: place})
    for ball in ("white", *COLOURS, *reds):
        while ball not in position:
            place = rng.uniform(0.04, [table.width - 0.04, table.length - 0.04])
            if position.has_room(place, ball=ball):
                position = position.with_balls(**{str(ball): place})
    return position


def pool_photo(numbers, view, *, seed=0, racked=False, **more):
    """The white and the pool balls with these numbers, on a nine-foot table with no markings."""
    rng, table = np.random.default_rng(seed), sl.Table.preset("9ft")
    names = {f"red{n}": number for n, number in enumerate(numbers, 1)}
    rack = sl.Position.opening(table=table)
    position = sl.Position({ball: rack[ball] for ball in names if racked}, table)
    for ball in ("white", *names):
        while ball not in position:
            place = rng.uniform(0.06, [table.width - 0.06, table.length - 0.06])
            if position.has_room(place, ball=ball):
                position = position.with_balls(**{ball: place})
    paint = {ball: POOL[(number - 1) % 8] for ball, number in names.items()}
    striped = [ball for ball, number in names.items() if number > 8]
    return photo(position, view, seed=seed, marked=False, paint=paint, striped=striped, **more)


FRAME = sl.Position(
    dict.fromkeys(COLOURS, "spot")
    | {"white": (1.22, 1.42), "red1": (0.52, 2.42), "red2": (1.36, 2.86), "red3": (0.80, 2.83)}
    | {"red4": (0.86, 2.87), "red5": (0.93, 2.84), "red6": (0.97, 2.97), "red7": (0.16, 3.12)}
)

if __name__ == "__main__":
    path = destination(Path(__file__).parents[2] / "data/pictures/frame.jpg")
    path.write_bytes(photo(FRAME, blur=0.4, uneven=0.1, seed=7).saved())
