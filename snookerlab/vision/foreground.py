"""Telling what lies on the cloth from the cloth, its shadows and its cushions."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from snookerlab.vision.camera import (
    CUSHION_HEIGHT,
    CUSHION_WIDTH,
    Camera,
    corners_of,
    mapped,
    sampled,
)

_CELLS = 300  # pixels along the table in the overhead view used to estimate cloth colour


class Foreground(NamedTuple):
    """A picture and per-pixel maps of it, all one size. `coloured` and `dark` run from 0 to 1."""

    rgb: NDArray
    cloth: NDArray  # the picture as it would look with nothing on the cloth
    light: NDArray  # the bare cloth's brightness, relative to its median over the table
    coloured: NDArray  # 1 where a pixel differs from the cloth in colour, or is much brighter
    dark: NDArray  # 1 where it is much darker than the cloth: a dark ball, or deep shadow
    on_table: NDArray[np.bool_]  # false over the rails, the pockets and all beyond them


def ramp(values: NDArray, low: float, high: float) -> NDArray:
    return ((values - low) / (high - low)).clip(0, 1)


def foreground(rgb: NDArray, camera: Camera) -> Foreground:
    bed = _bare_cloth(rgb, camera)
    cloth, lit = _with_cushions(bed, rgb, camera), bed.sum(axis=-1)
    light, tint = _against(rgb, cloth)
    on_table = _on_table(camera, rgb.shape[:2])
    usual = float(np.median(tint[::3, ::3][on_table[::3, ::3]]))
    glints = cv2.morphologyEx(rgb.min(axis=-1), cv2.MORPH_TOPHAT, np.ones((7, 7), "u1")) > 25
    # Compression smears colour past a ball's edge, so the edge is taken to be where the colour has
    # fallen to about half of the strongest nearby.
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
    strongest = cv2.dilate(tint * ~glints, brush)
    tinted = ramp(tint, 0.05 + 2 * usual, 0.14 + 3 * usual) * ramp(
        tint / (strongest + 1e-6), 0.25, 0.5
    )
    coloured = np.maximum(tinted, ramp(light, 1.25, 1.45))
    dark, lit = ramp(light, 0.62, 0.4), lit / (np.median(lit[::5, ::5][on_table[::5, ::5]]) + 1)
    return Foreground(rgb, cloth, lit, coloured * on_table, dark * on_table, on_table)


def _against(rgb: NDArray, cloth: NDArray) -> tuple[NDArray, NDArray]:
    """Return each pixel's brightness relative to the cloth, and its difference from it in tint."""
    dot = "...c,...c->..."
    power, shared = np.einsum(dot, cloth, cloth) + 1, np.einsum(dot, rgb, cloth)
    light = shared / power
    apart = np.sqrt((np.einsum(dot, rgb, rgb) / power - light**2).clip(0))
    return light, apart / (0.6 * light + 0.4)


def _bare_cloth(rgb: NDArray, camera: Camera) -> NDArray:
    table = camera.table
    cell = (table.length + 2 * CUSHION_WIDTH) / _CELLS
    size = (round((table.width + 2 * CUSHION_WIDTH) / cell), _CELLS)
    start = cell / 2 - CUSHION_WIDTH
    to_picture = camera.plane(CUSHION_HEIGHT) @ [[cell, 0, start], [0, cell, start], [0, 0, 1]]
    cells = np.stack(np.meshgrid(*map(np.arange, size)), axis=-1)
    plan = sampled(rgb, mapped(to_picture, cells))
    overall = np.broadcast_to(np.median(plan[20:-20:4, 20:-20:4], axis=(0, 1)), plan.shape)
    nearby = cv2.medianBlur(plan.astype("u1"), 51).astype("f4")
    light, tint = _against(nearby, overall)
    cloth = np.where(((tint < 0.35) & (light > 0.35))[..., None], nearby, overall)
    for most_tint, least_light, spread in ((0.25, 0.5, 14), (0.12, 0.7, 8), (0.08, 0.85, 5)):
        light, tint = _against(plan, cloth)
        bare = (tint < most_tint) & (light > least_light) & (light < 1 / least_light)
        weight = cv2.erode(bare.astype("f4"), np.ones((3, 3), "u1"))[..., None]
        weight = np.repeat(weight + np.float32(1e-3), 3, axis=-1)
        known = np.where(weight > 0.5, plan, cloth)
        total, count = (cv2.GaussianBlur(part, (0, 0), spread) for part in (known * weight, weight))
        cloth = total / count
    flags = cv2.INTER_LINEAR
    return cv2.warpPerspective(
        cloth, to_picture, rgb.shape[1::-1], None, flags, cv2.BORDER_REPLICATE
    )


def _with_cushions(cloth: NDArray, rgb: NDArray, camera: Camera) -> NDArray:
    """Add the cushions' faces and shadows to `cloth`, the estimated picture of an empty table.

    They run a cushion's whole length and a ball does not, so a median along it leaves balls out.
    """
    corners = corners_of(camera.table, CUSHION_WIDTH)
    shade = np.ones_like(cloth)
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        inwards = (end - start)[::-1] * [-1, 1] / np.linalg.norm(end - start)
        edge = camera.pixels((start + end) / 2 + CUSHION_WIDTH * inwards, 0)
        foot = (camera.places(edge, CUSHION_HEIGHT) - start) @ inwards
        depth = max(foot, CUSHION_WIDTH) * 1.3 + 0.02
        steps = np.c_[(end - start) / 59, inwards * depth / 47, start]
        to_picture = camera.plane(CUSHION_HEIGHT) @ np.vstack([steps, [0, 0, 1]])
        pixels = mapped(to_picture, np.stack(np.meshgrid(np.arange(60), np.arange(48)), axis=-1))
        ratio = (sampled(rgb, pixels) + 8) / (sampled(cloth, pixels) + 8)
        usual = ndimage.median_filter(ratio, (1, 17, 1), mode="mirror")
        shade *= 1 + cv2.warpPerspective(usual - 1, to_picture, rgb.shape[1::-1])
    return ((cloth + 8) * shade - 8).clip(0)


def _on_table(camera: Camera, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    table, mask = camera.table, np.zeros(shape, "u1")
    edge = camera.pixels(corners_of(table, 0.8 * CUSHION_WIDTH), CUSHION_HEIGHT)
    cv2.fillConvexPoly(mask, edge.round().astype("i4"), (1,))
    turns = np.linspace(0, 2 * np.pi, 24)
    circle = np.c_[np.cos(turns), np.sin(turns)]
    for pocket in table.pockets:
        rim = pocket.fall_centre + circle * (pocket.jaws.fall_radius + 0.008)
        rims = np.vstack([camera.pixels(rim, height) for height in (0, CUSHION_HEIGHT)])
        cv2.fillConvexPoly(mask, cv2.convexHull(rims.round().astype("i4")), (0,))
    return mask > 0
