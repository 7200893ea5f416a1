"""A page on a table, as a camera or a scanner sees it."""

import cv2
import numpy as np
from numpy.random import Generator

from referee.vision.geometry import Array, projected, rotation
from training import camera
from training.covers import Cover, lay
from training.paper import Paper, smooth_noise


def pose_of(size: Array, frame: Array, kind: str, rng: Generator) -> Array:
    """The homography from the page's millimetres to the photo's pixels."""
    if kind == "scan":
        return np.diag([*frame / size, 1])
    tilt = rng.uniform(0.55, 0.8) if kind == "tilt" else rng.uniform(0, 0.05 if kind == "cropped" else 0.25)
    spin = rng.uniform(0, 7) if kind == "far" or rng.random() < 0.15 else rng.normal(0, 0.05)
    axis = rotation(rng.uniform(0, 7))[0] * tilt
    turn = cv2.Rodrigues(np.append(axis, 0))[0][:, :2] @ rotation(0 if kind == "cropped" else spin)
    pose = np.column_stack([turn, [0, 0, rng.uniform(330, 450)] - turn @ size / 2])
    corners = projected(pose, np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size)
    low, high = corners.min(0), corners.max(0)
    fill = {"far": rng.uniform(0.55, 0.65), "cropped": 1.008}.get(kind, rng.uniform(0.8, 0.96))
    zoom = fill * (frame / (high - low)).min()
    shift = frame / 2 - zoom * (low + high) / 2 + rng.uniform(-0.4, 0.4, 2) * (frame - zoom * (high - low))
    return np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]], [0, 0, 1]]) @ pose


def curl(points: Array, size: Array) -> Array:
    """How far a page that lifts at its corners seems to move, in millimetres."""
    across, down = np.moveaxis(points / size * 2 - 1, -1, 0)
    return np.stack([3 * down**2 * (1 + across) / 2, -4 * across**2 * down], -1)


def photograph(paper: Paper, pose: Array, frame: Array, kind: str, cover: Cover | None) -> bytes:
    """The JPEG."""
    rng, size, scale = paper.rng, np.array(paper.size), paper.scale
    page = cv2.cvtColor(cv2.convertScaleAbs(paper.picture(), alpha=0.96), cv2.COLOR_BGR2BGRA)
    border = round(8 * scale)
    page = cv2.copyMakeBorder(page, *[border] * 4, cv2.BORDER_CONSTANT)
    if kind == "curled":
        grid = np.stack(np.meshgrid(*map(np.arange, page.shape[1::-1])), -1).astype(np.float32)
        page = cv2.remap(
            page,
            (grid - curl((grid - border) / scale, size) * scale).astype(np.float32),
            None,
            cv2.INTER_LINEAR,
        )
    origin = (0.5 - border) / scale
    matrix = pose @ [[1 / scale, 0, origin], [0, 1 / scale, origin], [0, 0, 1]]
    surface = {"pale": "pale", "patterned": rng.choice(["checked", "dotted", "stone"])}.get(
        kind, rng.choice(["wood", "dark"])
    )
    picture = camera.table((frame[1], frame[0]), str(surface), rng)
    if kind == "other-paper":
        other = projected(
            pose,
            (np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size) @ rotation(rng.normal(0, 0.3))
            + [rng.choice([-170, 170]), 20],
        )
        cv2.fillConvexPoly(picture, other.astype(np.int32), (238, 240, 238), cv2.LINE_AA)
    laid = cv2.warpPerspective(cv2.GaussianBlur(page, (0, 0), 0.6), matrix, frame.tolist())
    # The page casts a thin shadow, which on a pale table is all that shows its edge.
    under = cv2.max(laid[..., 3], cv2.convertScaleAbs(cv2.blur(laid[..., 3], (7, 7)), alpha=0.3))
    picture = cv2.add(
        cv2.multiply(picture, cv2.merge([255 - under] * 3), scale=1 / 255), laid[..., :3].copy()
    )
    if cover and cover.kind != "glare":
        lay(picture, cover, pose, rng)
    if kind == "scan":
        return camera.exposed(picture, rng, 0.5, 1, 90)
    fibres = cv2.convertScaleAbs(smooth_noise(picture.shape, 5, rng), alpha=2, beta=250)
    picture = cv2.multiply(picture, cv2.merge([fibres] * 3), scale=1 / 250)
    picture = camera.lit(picture, rng, kind == "dim", 0.003 if kind == "shadow" else rng.choice([None, 0.06]))
    if cover and cover.kind == "glare":
        lay(picture, cover, pose, rng)
    quality = 55 if kind == "messenger" else int(rng.integers(78, 93))
    return camera.exposed(picture, rng, rng.uniform(0.5, 1.2), 4.5 if kind == "dim" else 2, quality)
