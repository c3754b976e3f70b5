"""Jack the farmhand, from above and facing up. Needs the packages of canvas.py."""

from canvas import Canvas
from easel import Picture
from palette import APPLE, CREAM, DENIM, DOWN, INK, LEAF, OAK, SKIN, STRAW
from shapes import arc, box, circle, curve, ellipse, leaf, line, mirrored, polar, union
from sheets import Clip, cycle, wave

_OUTLINE = 3.2
_HAT_Y = 17
_BRIM = 41


def _boot(canvas: Canvas, stride: float) -> None:
    """The right boot, from 1 at the front of its step to -1 at the back."""
    y = 7 - 46 * stride
    canvas.solid(line([(20, 14), (21, y + 3)]).buffer(9), DENIM, 3, _OUTLINE)
    canvas.solid(union([ellipse(21, y - 7, 10.5, 12), ellipse(21, y + 4, 8.5, 9)]), OAK, 3, _OUTLINE)


def _wrist(reach: float) -> tuple[float, float]:
    """Where the right cuff is, from 1 held out for a crate to 0 hanging at the side."""
    return 53 - 11 * reach, 1 - 32 * reach


def _hand(canvas: Canvas) -> None:
    """The right hand, with its wrist at the origin."""
    hand = union([line([(0, 1), (-7, -19)]).buffer(8), ellipse(-9, -23, 11.5, 12.5, -15),
                  line([(-13, -16), (-23, -21)]).buffer(4.6)]).buffer(1.5).buffer(-1.5)
    canvas.solid(hand, SKIN, 3.5, _OUTLINE)
    canvas.stroke(union([line([(-13.5, -34), (-12, -27)]), line([(-6, -34.5), (-5, -28)])]), INK, 1.8, 0.75)


def _body(canvas: Canvas, right: float, left: float) -> None:
    """`right` and `left` are how far each arm reaches."""
    arms = [(side, reach, *_wrist(reach)) for side, reach in ((1, right), (-1, left))]
    sleeves = []
    for side, reach, x, y in arms:
        with canvas.posed(side * x, y, side * 16 * (1 - reach), (side, 1)):
            _hand(canvas)
        sleeves.append(curve([(side * 44, 22), (side * 51, 14 - 16 * reach), (side * (x + 1), y + 7)]).buffer(12.5))
    shirt = union([box(-60, -2, 60, 46, 23), *sleeves]).buffer(4).buffer(-4)
    canvas.solid(shirt, DENIM, 5, _OUTLINE)
    crease = curve([(48, 16), (54, 14), (60, 17)])
    canvas.stroke(crease.union(mirrored(crease)), DENIM.dark, 2)
    with canvas.inside(shirt):
        canvas.airbrush(circle(0, _HAT_Y, _BRIM + 6), INK, 2.5, 0.35)
    for side, reach, x, y in arms:
        with canvas.posed(side * x, y, side * (-3 - 16 * reach)):
            canvas.solid(line([(-8.5, 0), (8.5, 0)]).buffer(5), CREAM, 2, 2.6)


def _head(canvas: Canvas, flutter: float) -> None:
    canvas.solid(ellipse(0, _HAT_Y - _BRIM - 2, 7, 7), SKIN, 2.5, 2.8)
    brim = circle(0, _HAT_Y, _BRIM)
    canvas.solid(brim, STRAW, 4, _OUTLINE)
    for radius, turn in ((30, 0), (35.5, 7.5)):
        for degrees in range(0, 360, 15):
            canvas.stroke(arc(0, _HAT_Y, radius, degrees + turn, degrees + turn + 8), STRAW.dark, 1.6, 0.7)
    canvas.airbrush(circle(0, _HAT_Y, 28), STRAW.dark, 2.5, 0.8)
    for x, y in ((-12, 63), (11, 61)):
        tail = [(0, 40), (x * 0.6 - flutter * 0.3, 52), (x + flutter, y)]
        canvas.solid(curve(tail).buffer(3.6), APPLE, 2, 2.2)
    canvas.solid(ellipse(0, _HAT_Y, 24.5, 25.5), APPLE, 2.5, 2)
    canvas.solid(ellipse(0, _HAT_Y, 16.5, 18), STRAW, 4, 2)
    canvas.stroke(curve([(0, _HAT_Y - 8), (1, _HAT_Y), (0, _HAT_Y + 8)]), STRAW.dark, 3, 0.8)
    canvas.solid(ellipse(0, 41, 4.5, 3.8), APPLE, 1.5, 2)


def _daisy(canvas: Canvas, x: float, y: float) -> None:
    canvas.solid(leaf(x, y, 16, 7, 55), LEAF, 1.2, 1.4)
    canvas.solid(union(circle(*polar(4.2, 72 * i, x, y), 3.2) for i in range(5)), CREAM, 1, 1.4)
    canvas.fill(circle(x, y, 2.6), DOWN.dark)


def _paint(right: float, left: float, stride: float = 0, twist: float = 0, look: float = 0) -> Picture:
    """`twist` turns the shoulders and `look` the head, in degrees."""
    canvas = Canvas(144, 144)
    for side in (1, -1):
        with canvas.posed(scale=(side, 1)):
            _boot(canvas, side * stride)
    with canvas.posed(degrees=twist):
        _body(canvas, right, left)
    with canvas.posed(2 * stride, _HAT_Y, look), canvas.posed(0, -_HAT_Y):
        _head(canvas, -6 * stride)
        _daisy(canvas, 20, 27)
    return canvas.picture()


def _idle(share: float) -> Picture:
    breath = 0.2 + 0.05 * wave(2 * share)
    return _paint(breath, breath, look=14 * wave(share))


def _walk(share: float) -> Picture:
    swing = wave(share)
    return _paint(0.3 - 0.4 * swing, 0.3 + 0.4 * swing, swing, 5 * swing, -3 * swing)


def clips() -> list[Clip]:
    return [Clip("idle", cycle(12, _idle), 0.2),
            Clip("walk", cycle(8, _walk), 0.06),
            Clip("hold", cycle(4, lambda share: _paint(1, 1, look=3 * wave(share))), 0.3),
            Clip("carry", cycle(8, lambda share: _paint(1, 1, wave(share), look=-4 * wave(share))), 0.06)]
