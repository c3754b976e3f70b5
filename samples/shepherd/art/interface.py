"""The logo, the icons, and the plain shapes that light, particles and panels are made of."""

import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from animals import WOLF, shrunk
from canvas import Canvas
from colors import ramp
from easel import Picture
from palette import APPLE, BLACK, CREAM, DOWN, INK, ORANGE, WHITE
from shapes import box, circle, cloud, ellipse, leaf, line, mirrored, polar, polygon, union
from sheets import Clip
from terrain import Field

_FONT = Path(__file__).resolve().parents[3] / "services/graphics/font/weft_sans.ttf"
_DARK = ramp(0x2F2528, 0x4A3B3D, 0x6B5857)


def paint_logo() -> Picture:
    canvas, rng = Canvas(880, 300), random.Random(2)
    fleece = union(cloud(rng, x, rng.uniform(-6, 6), 116 - abs(x) * 0.07, 9) for x in range(-315, 316, 105))
    canvas.cast_shadow(fleece, 10, 0.45)
    canvas.sunlit(fleece, CREAM, 12, 4)
    image = canvas.picture()
    font, draw = ImageFont.truetype(str(_FONT), 150), ImageDraw.Draw(image)
    for drop, color, weight in ((7, "#40261C", 11), (0, "#40261C", 11), (0, "#E2553F", 5)):
        draw.text((440, 192 + drop), "Shepherd", color, font, "ms", stroke_width=weight, stroke_fill=color)
    return image


def _sheep_face(canvas: Canvas) -> None:
    ear = ellipse(38, 6, 20, 9, 22)
    canvas.solid(cloud(random.Random(1), 0, -2, 50, 10), CREAM, 7, 3.5)
    canvas.solid(union([ellipse(0, 14, 26, 32), ear, mirrored(ear)]), _DARK, 4, 0)
    canvas.solid(cloud(random.Random(2), 0, -20, 22, 7), CREAM, 4, 0)
    for side in (-1, 1):
        canvas.fill(circle(side * 11, 12, 7), WHITE)
        canvas.fill(circle(side * 10, 13, 3.6), INK)


def _wolf_face(canvas: Canvas) -> None:
    half = polygon([(0, -30), (16, -30), (40, -54), (44, -10), (54, 14), (26, 30), (10, 52), (0, 52)]).buffer(2)
    canvas.solid(union([half, mirrored(half)]), WOLF.coat, 6, 3.5, WOLF.ink)
    canvas.fill(ellipse(0, 32, 15, 19), WOLF.trim.base)
    canvas.fill(ellipse(0, 40, 9, 7), WOLF.ink)
    for side in (-1, 1):
        canvas.fill(ellipse(side * 19, 2, 11, 5.5, side * -28), WOLF.eye)
        canvas.fill(circle(side * 18, 2, 3.4), WOLF.ink)


def _star(canvas: Canvas) -> None:
    star = polygon([polar(22 if i % 2 else 46, 36 * i - 90, 0, 4) for i in range(10)]).buffer(7)
    canvas.sunlit(star, ramp(0xE9992B, 0xFFD23F, 0xFFF3A6), 7, 3.5)


def _sun(canvas: Canvas) -> None:
    canvas.solid(polygon([polar(40 if i % 2 else 55, 18 * i) for i in range(20)]).buffer(2), ORANGE, 4, 3)
    canvas.solid(circle(0, 0, 33), DOWN, 5, 0)


def _moon(canvas: Canvas) -> None:
    canvas.solid(circle(0, 0, 46).difference(circle(26, -16, 38)).buffer(2), CREAM, 5, 3.5)


def _alarm(canvas: Canvas) -> None:
    canvas.solid(circle(0, 0, 52), APPLE, 6, 4, WHITE)
    canvas.fill(union([line([(0, -28), (0, 6)]).buffer(9), circle(0, 31, 9.5)]), WHITE)


def _arrow(canvas: Canvas) -> None:
    canvas.solid(polygon([(0, -44), (40, 26), (0, 10), (-40, 26)]).buffer(6), CREAM, 5, 4)


def _heart(canvas: Canvas) -> None:
    half = union([circle(22, -16, 26), circle(0, 40, 4)]).convex_hull
    canvas.solid(union([half, mirrored(half)]), ramp(0xDB4A6B, 0xFF7C9B, 0xFFC2CF), 7, 4, WHITE)


def _flag(canvas: Canvas) -> None:
    canvas.solid(polygon([(-24, -46), (48, -20), (-24, 8)]).buffer(4), APPLE, 6, 3.5)
    canvas.solid(line([(-28, -48), (-28, 48)]).buffer(6.5), CREAM, 4, 3.5)


def icon_clips() -> list[Clip]:
    def still(paint: Callable[[Canvas], None]) -> Clip:
        canvas = Canvas(128, 128)
        paint(canvas)
        return Clip(paint.__name__.strip("_").removesuffix("_face"), [shrunk(canvas, 80)], 1)

    return [still(paint) for paint in (_sheep_face, _wolf_face, _star, _sun, _moon, _alarm, _arrow, _heart, _flag)]


def _radial(side: int, opacity: Callable[[Field], Field]) -> Picture:
    """White, with an opacity for each distance from the centre, where the edge is at 1."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, side)] * 2)
    image = Image.new("RGBA", (side, side), "white")
    image.putalpha(Image.fromarray((255 * np.clip(opacity(np.hypot(x, y)), 0, 1)).astype(np.uint8)))
    return image


def paint_plain() -> dict[str, Picture]:
    panel, blade, shade = Canvas(64, 64), Canvas(24, 24), Canvas(256, 256)
    panel.fill(box(-31, -31, 31, 31, 30), WHITE)
    blade.fill(leaf(-10, 0, 20, 11, 0), WHITE)
    shade.fill(union(cloud(random.Random(x), x, x / 4, 52, 5) for x in (-44, 0, 46)), BLACK)
    return {"panel": panel.picture(), "leaf": blade.picture(),
            "cloud": shade.picture().filter(ImageFilter.GaussianBlur(9)),
            "glow": _radial(128, lambda r: np.clip(1 - r * r, 0, 1) ** 2.5),
            "ring": _radial(384, lambda r: np.minimum((0.99 - r) * 60, r ** 12 + (r > 0.955))),
            "gloom": _radial(256, lambda r: 1 - np.clip(1 - r * r, 0, 1) ** 3)}
