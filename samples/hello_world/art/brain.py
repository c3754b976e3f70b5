"""The Brain, from above and facing up. Needs the packages of canvas.py."""

from canvas import Canvas
from colors import Ramp, rgb
from easel import Picture
from palette import BRAIN, CREAM, INK, WHITE
from shapes import Point, Shape, circle, curve, ellipse, line, loop, polygon, union
from sheets import Clip, cycle, wave

_OUTLINE = 3.2
_GROOVE = rgb(0x8C2D55)
_EYE = Ramp(CREAM.dark, WHITE, WHITE)

# The right hemisphere: the bulges (x, y, radius) along its edge, and the grooves that run in from between them.
_BULGES = [(19, -44, 19), (40, -34, 18), (52, -11, 17), (56, 15, 17), (49, 39, 17), (33, 55, 16), (15, 59, 15)]
_GROOVES: list[list[Point]] = [
    [(58, -28), (48, -24), (43, -16), (34, -14)],
    [(68, 1), (58, 2), (51, -3)],
    [(65, 30), (55, 27), (52, 18), (44, 13), (37, 17)],
    [(48, 57), (43, 48), (35, 46), (30, 50)],
    [(24, 70), (22, 62), (15, 56)],
    [(0, -10), (9, -13), (17, -9), (17, 0), (24, 4), (33, 0), (39, 2)],
    [(0, 18), (7, 12), (14, 15)],
    [(24, 4), (26, 13), (23, 22), (27, 31), (36, 31), (42, 35)],
    [(0, 40), (8, 43), (15, 40), (14, 30)],
    [(17, -9), (23, -15), (22, -24)],
]
# The left hemisphere is drawn as a right one and mirrored. It has its own grooves, as a real one does.
_OTHER_GROOVES: list[list[Point]] = [
    [(58, -28), (49, -24), (46, -15), (51, -9)],
    [(68, 1), (58, 4), (49, 5), (41, 0), (33, -1), (30, -9), (33, -17)],
    [(65, 30), (56, 26), (54, 18)],
    [(48, 57), (44, 48), (44, 39), (37, 33), (29, 36)],
    [(24, 70), (24, 61), (30, 53)],
    [(0, -2), (8, 1), (16, -3), (15, -13)],
    [(33, -1), (28, 7), (30, 16), (39, 19)],
    [(0, 28), (8, 27), (13, 19), (12, 13)],
    [(8, 27), (16, 34), (17, 44), (12, 51), (13, 57)],
    [(0, -24), (10, -25), (20, -22)],
]


def _hemisphere(canvas: Canvas, shape: Shape, grooves: Shape) -> None:
    folds = shape.difference(grooves.buffer(1.2))
    canvas.fill(shape, BRAIN.dark)
    with canvas.inside(shape):
        canvas.airbrush(folds.buffer(-2), BRAIN.base, 1.5)
        canvas.airbrush(folds.buffer(-5.4), BRAIN.light, 1.5, 0.9)
        canvas.airbrush(circle(0, 5, 90).difference(ellipse(0, 4, 62, 60)), BRAIN.dark, 7, 0.55)
        canvas.stroke(grooves, _GROOVE, 2.8)


def _eye(canvas: Canvas, side: int, glance: float) -> None:
    x, y = side * 21, -52
    ball = ellipse(x, y, 19, 21)
    canvas.solid(ball, _EYE, 3.5, _OUTLINE)
    canvas.fill(circle(side * 15 + glance, y - 5, 9), INK)
    canvas.fill(circle(side * 15 + glance - 2.5, y - 8.5, 2.8), WHITE)
    # The lids slope down toward the front and the middle, which makes the scowl.
    inner, outer = (side * 1, y + 5), (side * 42, y + 17)
    lid = ball.intersection(polygon([inner, outer, (side * 42, y + 30), (side * 1, y + 30)]))
    canvas.solid(lid, BRAIN, 2.5, 1.6)
    canvas.stroke(line([(side * 4, y + 6), (side * 39, y + 16)]), INK, 6)


def _paint(share: float) -> Picture:
    canvas = Canvas(160, 160)
    core = loop([(1, -45), (30, -40), (54, -5), (50, 40), (20, 62), (1, 55), (0, 5)])
    half = union([core, *(circle(*bulge) for bulge in _BULGES)]).buffer(1).buffer(-1)
    # The halves swell in turn, and the whole squeezes itself along.
    with canvas.posed(scale=(1, 0.97 + 0.03 * wave(2 * share))):
        for side, grooves in ((1, _GROOVES), (-1, _OTHER_GROOVES)):
            swell = side * wave(share)
            with canvas.posed(scale=(side * (0.97 + 0.06 * swell), 1 + 0.03 * swell)):
                canvas.stroke(half, INK, 2 * _OUTLINE)
                _hemisphere(canvas, half, union(map(curve, grooves)))
                with canvas.inside(half):
                    canvas.airbrush(ellipse(0, -48, 45, 24), _GROOVE, 3, 0.4)
        canvas.stroke(curve([(0, -45), (1, -15), (-1, 10), (1, 35), (0, 64)]), INK, 3.6)
        for side in (-1, 1):
            _eye(canvas, side, 3 * wave(share + 0.25))
    return canvas.picture()


def clips() -> list[Clip]:
    return [Clip("throb", cycle(8, _paint), 0.09)]
