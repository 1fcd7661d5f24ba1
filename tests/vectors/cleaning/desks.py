"""Simulated phone photos of a sheet of paper on a desk."""

import io
import warnings
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from helpers import is_blank, knn_predict, load_dataset, read_image, vectorize


@dataclass
class Scene:
    side: int  # the frame's longer side, in pixels
    share: float  # of the frame that the sheet would fill, if none of it were cut off
    turn: float  # degrees
    desk: float  # its shade
    wood: float  # the strength of its streaks
    ruling: str  # "plain", "ruled", "squared", or "inset" for lines that stop short of the edges
    margin_line: bool
    shadow: str  # "none", "soft", "hard" or "hand"


def random_scene(rng):
    return Scene(
        side=int(rng.choice([300, 400, 640])),
        share=rng.uniform(0.15, 0.95),
        turn=rng.uniform(-7, 7),
        desk=rng.uniform(0, 130),
        wood=rng.choice([0, 0.06, 0.15]),
        ruling=str(rng.choice(["plain", "ruled", "squared", "inset"], p=[0.3, 0.3, 0.25, 0.15])),
        margin_line=rng.random() < 0.3,
        shadow=str(rng.choice(["none", "soft", "hard", "hand"])),
    )


def share_kept(n, seed):
    """The share of n simulated characters that keep their answer when they are photographed."""
    rng = np.random.default_rng(seed)
    asked, known = load_dataset("characters").sample(n, seed=seed)
    photos = [read_image(photograph(scan, random_scene(rng), rng)) for scan in asked.images]
    X_known, X = (vectorize(images, "strokes") for images in (known.images, asked.images))
    with warnings.catch_warnings(action="ignore"):  # a photo that reads as blank just counts
        X_photos = vectorize(photos, "strokes")
    return np.mean(
        knn_predict(X_known, known.labels, X_photos) == knn_predict(X_known, known.labels, X)
    )


def share_blank(n, seed, scene=random_scene):
    """The share of n empty sheets that read as blank."""
    rng = np.random.default_rng(seed)
    return np.mean([is_blank(read_image(photograph(None, scene(rng), rng))) for _ in range(n)])


def photograph(scan, scene, rng):
    """A JPEG file of the scan written on a sheet, or of an empty sheet if `scan` is None."""
    frame = np.array([scene.side, scene.side * 3 // 4])[:: rng.choice([1, -1])]
    stretch = rng.uniform(0.8, 1.2)
    size = (frame * np.sqrt(scene.share) * [stretch, 1 / stretch]).astype(int)
    sheet = _paper(size, scene, rng)
    if scan is not None:
        sheet *= _writing(scan, size, rng)
    sheet = Image.merge("LA", [_picture(sheet), Image.new("L", tuple(size), 255)])
    shade, cover = np.moveaxis(np.array(_laid_down(sheet, frame, scene.turn, rng), float), 2, 0)
    photo = shade * cover / 255 + _desk(frame, scene, rng) * (1 - cover / 255)
    photo = _picture(photo * _light(frame, scene.shadow, rng))
    photo = np.array(photo.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 0.9))))
    file = io.BytesIO()
    grainy = _picture(photo + rng.normal(0, rng.uniform(0, 5), photo.shape))
    grainy.save(file, "JPEG", quality=int(rng.integers(60, 95)))
    return file


def _picture(shades):
    return Image.fromarray(np.rint(shades).clip(0, 255).astype(np.uint8))


def _paper(size, scene, rng):
    width, height = size
    lines = Image.new("L", (2 * width, 2 * height), 255)  # drawn large, for smooth edges
    draw, shade = ImageDraw.Draw(lines), int(rng.uniform(165, 225))
    gap, thickness = max(2 * height // rng.integers(6, 25), 18), max(2, scene.side // 200)
    inset = int(2 * width * rng.uniform(0.04, 0.15)) if scene.ruling == "inset" else 0
    if scene.ruling != "plain":
        for y in range(inset + rng.integers(gap), 2 * height - inset, gap):
            draw.line([inset, y, 2 * width - inset, y], shade, thickness)
    if scene.ruling == "squared":
        for x in range(rng.integers(gap), 2 * width, gap):
            draw.line([x, 0, x, 2 * height], shade, thickness)
    if scene.margin_line:
        draw.line([width // 4, 0, width // 4, 2 * height], int(rng.uniform(130, 200)), thickness)
    return np.array(lines.reduce(2)) * rng.uniform(0.72, 0.98)


def _writing(scan, size, rng):
    """The share of the light that the pen leaves, all over the sheet."""
    scale = rng.uniform(0.25, 0.6) * min(size) / max(scan.shape)
    character = Image.fromarray(scan).resize([max(int(n * scale), 2) for n in scan.shape[::-1]])
    corner = size * rng.uniform(0.42, 0.58, 2) - np.array(character.size) / 2
    page = Image.new("L", tuple(size), 255)
    page.paste(character, tuple(corner.astype(int)))
    ink = 255.0 - np.array(page)
    return 1 - rng.uniform(0.6, 0.9) * np.minimum(ink / (0.7 * ink.max()), 1)


def _laid_down(sheet, frame, turn, rng):
    """The sheet turned, seen at a slight angle, and moved so that the frame may cut it."""
    size = np.array(sheet.size)
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    seen = (corners - size / 2 + rng.uniform(-0.03, 0.03, (4, 2)) * size) @ [
        [cos, sin],
        [-sin, cos],
    ]
    seen += frame / 2 + rng.uniform(-1, 1, 2) * (np.maximum(frame - size, 0) / 2 + 0.08 * size)
    equations = []
    for (x, y), (u, v) in zip(seen, corners, strict=True):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    view = np.linalg.solve(equations, corners.ravel())
    return sheet.transform(
        tuple(frame), Image.Transform.PERSPECTIVE, view, Image.Resampling.BILINEAR
    )


def _desk(frame, scene, rng):
    streaks = rng.normal(0, 1, (rng.integers(30, 150), 5)).astype(np.float32)
    streaks = Image.fromarray(streaks if rng.random() < 0.5 else streaks.T).resize(tuple(frame))
    return scene.desk * (1 + scene.wood * np.array(streaks))


def _light(frame, shadow, rng):
    down, across = np.indices(frame[::-1]) / max(frame)
    x, y = rng.uniform(0.2, 0.8, 2) * frame / max(frame)
    angle = rng.uniform(0, 2 * np.pi)
    along = (across - x) * np.cos(angle) + (down - y) * np.sin(angle)
    aside = (across - x) * np.sin(angle) - (down - y) * np.cos(angle)
    depth = {
        "none": 0 * along - 99,
        "soft": along / rng.uniform(0.06, 0.4),
        "hard": along / rng.uniform(0.005, 0.03),
        "hand": (rng.uniform(0.06, 0.2) - np.hypot(np.minimum(along, 0), aside)) / 0.025,
    }[shadow]
    return 1 - rng.uniform(0.2, 0.5) * (1 + np.tanh(depth)) / 2
