"""Draws the images of the game that `weft new` makes.

    PYTHONPATH=scripts/art /usr/bin/python3 tools/scaffold/art/draw.py

Needs python3-cairo, python3-pil and python3-shapely. Sprites face up, and are drawn larger than they are shown.
"""

import random
from pathlib import Path

from colors import Ramp, ramp, rgb
from easel import Easel, Picture
from shapes import Shape, arc, blob, box, circle, cloud, curve, ellipse, leaf, line, loop, place, polar, polygon, union
from sheets import Clip, cycle, paletted, save_grid, save_image, wave

_ASSETS = Path(__file__).resolve().parents[1] / "templates/common/assets"

_WHITE, _DEEP, _INK = rgb(0xFFFFFF), rgb(0x0B3C52), rgb(0x3A2A1A)
_WATER = ramp(0x14688A, 0x2590A6, 0x6CCBC0)
_GRASS = ramp(0x214D34, 0x2F6B3F, 0x468A4A)
_PAD = ramp(0x2F7D4A, 0x55B05E, 0x8FD678)
_STONE = ramp(0x66727A, 0x939E9F, 0xC3C9C0)
_DOWN = ramp(0xEBA51E, 0xFFD53E, 0xFFF1A0)
_BILL = ramp(0xD2561A, 0xFF8530, 0xFFB066)
_SCALES = ramp(0xB4C4CE, 0xF2F4F2, 0xFFFFFF)
_CRUMB = ramp(0xE8C486, 0xFBE9BE, 0xFFF8E0)


def _body(easel: Easel, shape: Shape, tones: Ramp, depth: float) -> None:
    """A rounded body lit from straight above, so that it looks right at any rotation."""
    easel.fill(shape, tones.dark)
    with easel.inside(shape):
        easel.airbrush(shape.buffer(-depth * 0.6), tones.base, depth * 0.4)
        easel.airbrush(shape.buffer(-depth * 2.2), tones.light, depth * 0.8, 0.8)


def _afloat(easel: Easel, shape: Shape) -> None:
    easel.airbrush(shape.buffer(5), _DEEP, 4, 0.4)
    easel.stroke(shape.buffer(7), _WHITE, 2.5, 0.3)


def _duck() -> Picture:
    easel = Easel(192, 192)
    body = loop([(0, -38), (36, -22), (46, 16), (28, 54), (0, 78), (-28, 54), (-46, 16), (-36, -22)])
    _afloat(easel, body)
    _body(easel, body, _DOWN, 9)
    for side in (-1, 1):
        wing = loop([(side * x, y) for x, y in [(26, -8), (42, 4), (41, 32), (22, 58), (15, 30), (16, 6)]])
        easel.airbrush(wing.buffer(1), _BILL.dark, 2, 0.35)
        _body(easel, wing, _DOWN, 4)
    head = ellipse(0, -36, 27, 29)
    easel.airbrush(place(head, 0, 5), _BILL.dark, 4, 0.45)
    _body(easel, box(-13, -86, 13, -50, 12), _BILL, 3)
    _body(easel, head, _DOWN, 5)
    for side in (-1, 1):
        easel.fill(ellipse(side * 17, -48, 4.2, 5.5), _INK)
        easel.fill(circle(side * 16, -50, 1.6), _WHITE)
        easel.fill(ellipse(side * 4.5, -72, 1.3, 2.5), _BILL.dark)
    return easel.picture()


def _fish(share: float) -> Picture:
    """Nearly white, so that a Tint gives it any colour."""
    easel = Easel(80, 160)

    def sway(y: float) -> float:
        return 13 * ((y + 66) / 130) ** 2 * wave(share - y / 170)

    profile = [(7, -65), (14, -54), (18, -30), (16, -6), (10, 18), (4, 40)]
    body = loop([(sway(y) + x, y) for x, y in profile] + [(sway(y) - x, y) for x, y in reversed(profile)])
    fins = [leaf(sway(36), 36, 38, 16, 90 + side * 24 - sway(64) * 1.6) for side in (-1, 1)]
    fins += [leaf(side * 13, -34, 28, 14, 90 - side * (52 + 10 * wave(share))) for side in (-1, 1)]
    easel.airbrush(union([body, *fins]), _DEEP, 3, 0.35)
    easel.fill(union(fins), _SCALES.base, 0.7)
    _body(easel, body, _SCALES, 4.5)
    with easel.inside(body):
        for x, y, radius in [(3, -40, 10), (-8, -13, 11), (6, 12, 8)]:
            easel.fill(blob(random.Random(y), sway(y) + x, y, radius, 0.25), rgb(0xF0703C), 0.8)
    easel.stroke(curve([(sway(y), y) for y in (-24, -8, 8, 22)]), _WHITE, 2, 0.6)
    for side in (-1, 1):
        easel.fill(circle(side * 10, -54, 2.6), _DEEP)
    return easel.picture()


def _bread() -> Picture:
    easel = Easel(96, 96)
    shape = place(union([box(-22, -14, 22, 26, 6), ellipse(0, -14, 28, 15)]), 0, 0, 18)
    _afloat(easel, shape)
    easel.fill(shape, rgb(0xB9722F))
    _body(easel, shape.buffer(-4.5), _CRUMB, 3)
    for x, y in [(-8, -10), (10, -6), (-2, 4), (-12, 10), (7, 15)]:
        easel.fill(ellipse(x, y, 2.4, 1.7, x * 9), _CRUMB.dark)
    return easel.picture()


def _ripple() -> Picture:
    easel = Easel(160, 160)
    for radius, width, alpha in [(74, 4, 1), (58, 3, 0.6), (44, 2, 0.3)]:
        easel.stroke(circle(0, 0, radius), _WHITE, width, alpha)
    return easel.picture()


def _lily(easel: Easel, rng: random.Random, x: float, y: float, radius: float) -> None:
    notch = rng.uniform(0, 360)
    pad = circle(x, y, radius).difference(polygon([(x, y), *(polar(99, notch + a, x, y) for a in (-13, 13))]))
    easel.airbrush(place(pad, 5, 7), _DEEP, 4, 0.4)
    _body(easel, pad, _PAD, 3)
    for turn in range(45, 340, 45):
        easel.stroke(line([(x, y), polar(radius * 0.75, notch + turn, x, y)]), _PAD.dark, 1.2, 0.4)
    if radius > 33:
        for length, color, offset in [(24, 0xF08CB4, 0), (17, 0xFFD3E2, 22)]:
            easel.fill(union(leaf(x, y, length, 11, turn + offset) for turn in range(0, 360, 45)), rgb(color))
        easel.fill(circle(x, y, 5), _DOWN.base)


def _bank(easel: Easel, rng: random.Random, water: Shape) -> None:
    land = box(-700, -400, 700, 400).difference(water)
    easel.airbrush(place(land.buffer(5), 4, 8), _DEEP, 7, 0.5)
    easel.fill(land, _GRASS.base)
    with easel.inside(land):
        for _ in range(900):
            x, y = rng.uniform(-640, 640), rng.uniform(-360, 360)
            easel.fill(leaf(x, y, 16, 4, rng.uniform(-120, -60)), rng.choice([_GRASS.dark, _GRASS.light]), 0.35)
    along = 0.0
    while along < water.exterior.length - 14:
        radius = rng.uniform(8, 17)
        point = water.exterior.interpolate(along + radius * 0.8)
        stone = blob(rng, point.x, point.y, radius)
        easel.airbrush(place(stone, 2, 3), _DEEP, 2, 0.5)
        _body(easel, stone, _STONE, radius / 4)
        along += radius * 1.7
    for x, y in [(-615, -335), (-540, -365), (625, 330), (550, 365), (630, -345), (-635, 345)]:
        bush = cloud(rng, x, y, rng.uniform(52, 68), 9)
        easel.airbrush(place(bush, 6, 9), _DEEP, 6, 0.5)
        _body(easel, bush, ramp(0x27613A, 0x3F8F48, 0x72B85A), 9)
        for _ in range(9):
            easel.fill(circle(*polar(rng.uniform(8, 44), rng.uniform(0, 360), x, y), 3.5), rgb(0xFFE9F0))


def _pond() -> Picture:
    easel, rng = Easel(1280, 720), random.Random(4)
    water = loop([(-380, -290), (0, -286), (370, -294), (565, -235), (604, 0), (560, 240), (360, 296), (0, 290),
                  (-370, 298), (-565, 232), (-602, -10), (-560, -236)])
    easel.fill(box(-640, -360, 640, 360), _WATER.light)
    easel.airbrush(water.buffer(-34), _WATER.base, 30)
    easel.airbrush(water.buffer(-150), _WATER.dark, 60, 0.8)
    for _ in range(110):
        point = water.buffer(-rng.uniform(15, 70)).exterior.interpolate(rng.random(), normalized=True)
        easel.fill(blob(rng, point.x, point.y, rng.uniform(4, 11)), rng.choice([_DEEP, _WHITE]), 0.08)
    for _ in range(46):
        x, y = rng.uniform(-540, 540), rng.uniform(-260, 260)
        easel.stroke(arc(x, y - 40, 40, 90 - rng.uniform(14, 28), 90 + rng.uniform(14, 28)), _WHITE, 2, 0.13)
    for x, y, radius in [(-520, -170, 36), (-462, -228, 25), (-552, -104, 20), (520, 178, 38), (452, 240, 27),
                         (556, 104, 19), (490, -226, 24), (-500, 216, 28), (-448, 252, 17)]:
        _lily(easel, rng, x, y, radius)
    _bank(easel, rng, water)
    return easel.picture()


def main() -> None:
    for name, picture in {"duck": _duck(), "bread": _bread(), "ripple": _ripple()}.items():
        save_image(_ASSETS, name, paletted(picture))
    save_grid(_ASSETS, "fish", [Clip("swim", cycle(8, _fish), 0.08)])
    _pond().convert("RGB").save(_ASSETS / "images/pond.jpg", quality=85, optimize=True)


if __name__ == "__main__":
    main()
