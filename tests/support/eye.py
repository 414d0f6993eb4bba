"""What the striker sees, worked out by OpenCV from the figures in the manual."""

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

BEHIND, HEIGHT, DOWN = 0.6, 0.18, 10


def seen_from_behind(white, aim, points):
    """Each point as (right, up), on a screen one metre from the eye."""
    ahead = np.array([np.cos(np.radians(aim)), np.sin(np.radians(aim))])
    eye = np.r_[white - BEHIND * ahead, HEIGHT]
    # OpenCV's camera starts looking straight up, with x to its right and y down its picture.
    turn = Rotation.from_euler("xz", [-90 - DOWN, aim - 90], degrees=True).inv()
    found, _ = cv2.projectPoints(
        np.array(points, float), turn.as_rotvec(), -turn.apply(eye), np.eye(3), None
    )
    return found[:, 0] * (1, -1)


def ball_as_seen(white, aim, place, radius=0.02625):
    """Many points all over a ball, which fill its outline."""
    directions = np.random.default_rng(0).normal(size=(20_000, 3))
    surface = radius * directions / np.linalg.norm(directions, axis=1, keepdims=True)
    return seen_from_behind(white, aim, np.r_[place, radius] + surface)
