"""The ball, the butterfly and the mouse of the hints. Needs the packages of canvas.py."""

from canvas import Canvas
from colors import ramp
from easel import Picture
from palette import CREAM, INK, ORANGE, SHADE, WHITE
from shapes import arc, box, circle, curve, ellipse, line
from sheets import Clip, cycle, wave

_RUBBER = ramp(0x2B66BD, 0x3F8FF0, 0x9CD0FF)


def paint_ball_on(canvas: Canvas, x: float, y: float, radius: float) -> None:
    ball = circle(x, y, radius)
    canvas.sunlit(ball, _RUBBER, radius * 0.22, radius * 0.12)
    with canvas.inside(ball):
        for side in (-1, 1):
            canvas.stroke(arc(x + side * radius * 1.25, y, radius * 0.9, 0, 360), WHITE, radius * 0.17)


def paint_ball() -> Picture:
    canvas = Canvas(64, 64)
    paint_ball_on(canvas, 0, 0, 27)
    return canvas.picture()


def paint_shadow() -> Picture:
    canvas = Canvas(72, 32)
    canvas.airbrush(ellipse(0, 0, 26, 8), SHADE, 2.5, 0.38)
    return canvas.picture()


def _butterfly(share: float) -> Picture:
    canvas = Canvas(64, 64)
    for side in (-1, 1):
        with canvas.posed(scale=(side * (0.66 + 0.34 * wave(share)), 1)):
            canvas.sunlit(ellipse(11, 10, 11, 8, 45), CREAM, 2, 1.5)
            canvas.sunlit(ellipse(14, -7, 15, 10, -35), CREAM, 2, 1.5)
            canvas.fill(circle(18, -10, 3.6), INK, 0.55)
        canvas.stroke(curve([(0, -10), (side * 2, -17), (side * 6, -21)]), INK, 1.4)
    canvas.stroke(line([(0, -9), (0, 12)]), INK, 4.5)
    return canvas.picture()


def butterfly_clips() -> list[Clip]:
    return [Clip("flutter", cycle(4, _butterfly), 0.06)]


def paint_mouse() -> Picture:
    """A mouse with its left button pressed."""
    canvas = Canvas(56, 72)
    mouse = box(-21, -30, 21, 30, 20)
    canvas.fill(mouse, CREAM.base)
    canvas.fill(mouse.intersection(box(-30, -40, 0, -2)), ORANGE.base)
    canvas.stroke(line([(-21, -2), (21, -2)]), INK, 3)
    canvas.stroke(line([(0, -30), (0, -2)]), INK, 3)
    canvas.stroke(mouse, INK, 3)
    return canvas.picture()
