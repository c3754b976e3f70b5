"""A chick, from above and facing up. Needs the packages of canvas.py."""

from canvas import Canvas
from colors import mix
from easel import Picture
from palette import DOWN, INK, ORANGE, WHITE
from shapes import circle, curve, ellipse, line, mirrored, polygon, union
from sheets import Clip, cycle, wave

_OUTLINE = 2.3
_HEAD = ellipse(0, -7, 14.5, 13)
# Lines inside the silhouette are soft: in ink they would swamp a sprite this small.
_CREASE = mix(DOWN.dark, ORANGE.dark, 0.55)


def _body(canvas: Canvas, flap: float, wag: float) -> None:
    tail = union(line([(0, 16), (x + wag, y)]).buffer(3) for x, y in ((-5, 23), (0, 24.5), (5, 23)))
    wing = ellipse(17.5 + 3 * flap, 7 - 2 * flap, 6, 10, -22 - 34 * flap)
    canvas.solid(union([ellipse(0, 5.5, 19, 17.5), _HEAD, tail, wing, mirrored(wing)]), DOWN, 3.2, _OUTLINE)
    fold = curve([(13, 3), (13.5, 10), (17, 15)])
    canvas.stroke(fold.union(mirrored(fold)), _CREASE, 1.6)


def _head(canvas: Canvas) -> None:
    canvas.airbrush(ellipse(0, -2, 12, 11), DOWN.dark, 1.8)
    canvas.solid(_HEAD, DOWN, 2, 0)
    canvas.solid(polygon([(-4.5, -18.5), (0, -26), (4.5, -18.5), (0, -17.5)]).buffer(1.8), ORANGE, 1.1, 1.9)
    for side in (-1, 1):
        canvas.airbrush(circle(side * 10, -4.5, 2.4), ORANGE.base, 1, 0.55)
        canvas.fill(ellipse(side * 7, -10, 2.7, 3.1), INK)
        canvas.fill(circle(side * 7 - 0.6, -11, 0.9), WHITE)


def _waddle(share: float) -> Picture:
    canvas = Canvas(64, 64)
    step = wave(share)
    for side in (-1, 1):
        canvas.solid(ellipse(side * 11, 14 + 10 * side * step, 3.2, 4.5), ORANGE, 1.1, 1.9)
    with canvas.posed(degrees=9 * step):
        _body(canvas, abs(step), -3 * step)
        _head(canvas)
    return canvas.picture()


def clips() -> list[Clip]:
    return [Clip("waddle", cycle(8, _waddle), 0.05)]
