"""What floats over the dog's head. It is a sprite of its own, since letters must not flip with him."""

from canvas import Canvas
from colors import Color
from easel import Picture
from palette import DENIM, DOWN, INK
from shapes import Shape, circle, curve, line, place, union
from sheets import Clip, cycle, wave

_SIZE = (96, 240)


def _letter(canvas: Canvas, shape: Shape, width: float, color: Color, alpha: float = 1) -> None:
    thick = shape.buffer(width / 2)
    canvas.fill(thick.buffer(2.4).difference(thick.buffer(-0.5)), INK, alpha)
    canvas.fill(thick, color, alpha)


def _snores(share: float) -> Picture:
    canvas = Canvas(*_SIZE)
    for letter in range(3):
        age = (share + letter) / 3
        size = 5 + 9 * age
        zed = line([(-size, -size), (size, -size), (-size, size), (size, size)])
        _letter(canvas, place(zed, 36 * age - 16 + 5 * wave(age), 104 - 120 * age, -12), 3 + 2.5 * age, DENIM.light,
                min(1, 0.3 + 5 * age, 4.5 * (1 - age)))
    return canvas.picture()


def _question(share: float) -> Picture:
    canvas = Canvas(*_SIZE)
    hook = curve([(-12, -14), (-6, -25), (8, -25), (13, -13), (2, -3), (0, 5)])
    _letter(canvas, place(union([hook, circle(0, 21, 1)]), 0, 4 * wave(2 * share) - 26, 12 * wave(share)), 8, DOWN.base)
    return canvas.picture()


def clips() -> list[Clip]:
    return [Clip("nothing", [Canvas(*_SIZE).picture()], 1), Clip("snores", cycle(12, _snores), 0.1),
            Clip("question", cycle(12, _question), 0.11)]
