"""The apple crate and the loading deck. Needs the packages of canvas.py."""

import random

from canvas import Canvas
from colors import Ramp, mix
from easel import Picture
from palette import APPLE, CREAM, DOWN, INK, LEAF, OAK, PINE, STONE, WHITE
from shapes import Shape, arc, blob, box, circle, curve, leaf, line, place, polar, polygon, union


def _plank(canvas: Canvas, rng: random.Random, shape: Shape, ramp: Ramp, outline: float) -> None:
    """An upright or level board whose grain follows its longer side."""
    tone = mix(ramp.base, rng.choice((ramp.dark, ramp.light)), rng.uniform(0, 0.3))
    canvas.stroke(shape, INK, 2 * outline)
    canvas.fill(shape, tone)
    left, top, right, bottom = shape.bounds
    length, width = max(right - left, bottom - top), min(right - left, bottom - top)
    with canvas.inside(shape):
        for _ in range(round(length * width / 650) + 1):
            start, across, run = rng.uniform(-0.6, 0.3) * length, rng.uniform(-0.4, 0.4) * width, rng.uniform(9, 28)
            grain = curve([(start + run * i, across + rng.uniform(-1, 1)) for i in range(4)])
            grain = place(grain, (left + right) / 2, (top + bottom) / 2, 0 if right - left == length else 90)
            canvas.stroke(grain, ramp.dark, 1.4, 0.5)
        canvas.stroke(shape, ramp.light, 3, 0.6)


def _apple(canvas: Canvas, rng: random.Random, x: float, y: float, has_leaf: bool) -> None:
    canvas.solid(blob(rng, x, y, 11.4, 0.05), APPLE, 3.4, 1.6)
    canvas.stroke(arc(x, y, 7.4, 200, 250), WHITE, 2.2, 0.7)
    turn = rng.uniform(-70, 60)
    canvas.airbrush(circle(x, y, 2.6), APPLE.dark, 0.8)
    if has_leaf:
        canvas.solid(leaf(x, y, 13, 6.5, turn + 50), Ramp(LEAF.base, LEAF.light, LEAF.light), 1, 1.1)
    canvas.stroke(line([(x, y), polar(4.5, turn - 20, x, y)]), INK, 2)


def paint_crate() -> Picture:
    rng = random.Random(3)
    canvas = Canvas(96, 96)
    canvas.fill(box(-46, -46, 46, 46, 6), INK)
    canvas.fill(box(-34, -34, 34, 34), OAK.dark)
    for index in (0, 2, 6, 8, 1, 3, 5, 7, 4):
        x, y = (index % 3 - 1) * 22 + rng.uniform(-1.5, 1.5), (index // 3 - 1) * 22 + rng.uniform(-1.5, 1.5)
        _apple(canvas, rng, x, y, has_leaf=index in (1, 4, 6))
    with canvas.inside(box(-34, -34, 34, 34)):
        canvas.airbrush(box(-44, -44, 44, 44).difference(box(-31, -31, 31, 31)), INK, 2, 0.5)
    for turn in range(0, 360, 90):
        _plank(canvas, rng, place(box(-36, -43, 36, -34), 0, 0, turn), PINE, 1.8)
    for turn in range(0, 360, 90):
        canvas.solid(place(box(31, 31, 43.5, 43.5, 3), 0, 0, turn), PINE, 1.8, 2)
        canvas.fill(place(circle(37.3, 37.3, 1.8), 0, 0, turn), OAK.dark)
    return canvas.picture()


def _target(canvas: Canvas, rng: random.Random, boards: Shape) -> None:
    """A ring around a stencilled crate, with an arrow pointing in from each corner."""
    ring = circle(0, 0, 112).difference(circle(0, 0, 98))
    stencil = box(-50, -50, 50, 50, 8).difference(box(-39, -39, 39, 39, 2))
    apple = union([circle(-9, 4, 17), circle(9, 4, 17), circle(-6, 15, 13), circle(6, 15, 13)]).buffer(3).buffer(-3)
    fruit = union([apple, leaf(3, -17, 21, 10, -35), line([(0, -10), (-4, -25)]).buffer(2.2)])
    arrow = polygon([(124, 0), (158, -22), (158, -7), (196, -7), (196, 7), (158, 7), (158, 22)]).buffer(2)
    scuffs = union(place(leaf(0, 0, rng.uniform(8, 26), 2, 0), rng.uniform(-170, 170), rng.uniform(-170, 170))
                   for _ in range(110))
    with canvas.inside(boards.difference(scuffs)):
        canvas.fill(circle(0, 0, 98), CREAM.base, 0.1)
        canvas.fill(union([ring, stencil, fruit]), CREAM.base, 0.92)
        canvas.fill(union(place(arrow, 0, 0, turn) for turn in range(45, 360, 90)), DOWN.dark, 0.95)


def paint_deck() -> Picture:
    rng = random.Random(5)
    canvas = Canvas(400, 400)
    canvas.fill(box(-197, -197, 197, 197, 12), INK)
    boards = []
    for row in range(9):
        top, joint = -171 + 38 * row, (-95, 95)[row % 2]
        for left, right in ((-172, joint), (joint, 172)):
            boards.append(box(left + 1, top + 1, right - 1, top + 37, 2))
            _plank(canvas, rng, boards[-1], OAK, 1)
        canvas.fill(union(circle(joint + x, top + y, 1.9) for x in (-8, 8) for y in (10, 28)), INK, 0.7)
    _target(canvas, rng, union(boards))
    with canvas.inside(box(-172, -172, 172, 172)):
        canvas.airbrush(box(-190, -190, 190, 190).difference(box(-166, -166, 166, 166)), INK, 4, 0.55)
    for turn in range(0, 360, 90):
        beam = place(box(-180, -193, 180, -172), 0, 0, turn)
        _plank(canvas, rng, beam, OAK, 2.5)
        stripes = union(polygon([(x, -172), (x + 21, -193), (x + 45, -193), (x + 24, -172)])
                        for x in range(-214, 180, 48))
        canvas.fill(place(stripes, 0, 0, turn).intersection(beam), DOWN.dark, 0.95)
    bracket = box(152, 152, 194, 194, 8).difference(box(140, 140, 170, 170, 3))
    for turn in range(0, 360, 90):
        canvas.solid(place(bracket, 0, 0, turn), STONE, 3, 2.8)
        canvas.fill(place(union(circle(*at, 3) for at in ((182, 182), (162, 182), (182, 162))), 0, 0, turn), OAK.dark)
    return canvas.picture()
