"""The garden behind everything. It is laid out in the game's units, with y down. Needs the packages of canvas.py."""

import random

import trees
from canvas import Canvas
from colors import Color, mix, rgb
from easel import Picture
from palette import (APPLE, BLOSSOM, CREAM, DENIM, DIRT, DOWN, GRASS, INK, LEAF, LIME, OAK, ORANGE, PINE, SHADE, SPRUCE,
                     STONE, TIMBER, WATER, WHITE)
from shapes import Shape, blob, box, circle, curve, ellipse, leaf, line, loop, place, polar, polygon, union
from trees import Tree

_SCALE = 1.5
_LAWN_TOP = -62


class _Upright(Canvas):
    """The farm's trees are seen from above. Seen from the side, they must cast no shadow on the sky."""

    def cast_shadow(self, shape: Shape, height: float, alpha: float = 0.36) -> None:
        pass


def _sky(canvas: Canvas, rng: random.Random) -> None:
    for y in range(-360, -80, 2):
        canvas.fill(box(-640, y, 640, y + 4), mix(rgb(0x7EC4EA), rgb(0xE9F5E4), (y + 360) / 240 if y < -120 else 1))
    canvas.airbrush(circle(-470, -300, 70), DOWN.light, 30, 0.9)
    canvas.fill(circle(-470, -300, 34), DOWN.light)
    for x, y, size in ((-300, -268, 1.0), (-20, -232, 0.55), (270, -250, 0.75), (-590, -232, 0.6)):
        puffs = [circle(x + dx * size, y - lift * size, radius * size * rng.uniform(0.92, 1.08))
                 for dx, lift, radius in ((-58, 4, 22), (-26, 18, 32), (16, 24, 38), (54, 8, 26))]
        cloud = union(puffs).intersection(box(-700, -400, 700, y + 14 * size)).buffer(-6).buffer(6)
        canvas.fill(cloud, WHITE, 0.95)
        canvas.fill(cloud.difference(place(cloud, -3, -8 * size)), rgb(0xD3E8F5), 0.8)
    for top, tone, phase in ((-205, rgb(0xA9D2B4), 0), (-176, rgb(0x94C585), 1)):
        ridge = [(x, top + (18 if (index + phase) % 2 else -12) + rng.uniform(-8, 8))
                 for index, x in enumerate(range(-900, 901, 225))]
        canvas.fill(polygon([*curve(ridge).coords, (900, 0), (-900, 0)]), tone)


def _fence(canvas: Canvas, rng: random.Random) -> None:
    for y in (-128, -88):
        canvas.sunlit(box(-660, y - 6, 660, y + 6), STONE, 2.5, 1.3)
    for x in range(-648, 660, 36):
        top = -160 + rng.uniform(-2.5, 2.5)
        picket = polygon([(-12, 0), (-12, top + 76), (0, top + 60), (12, top + 76), (12, 0)]).buffer(-2).buffer(2)
        canvas.sunlit(place(picket, x, _LAWN_TOP + 6, rng.uniform(-1.3, 1.3)), CREAM, 3.5, 1.4)


def _tuft(canvas: Canvas, rng: random.Random, x: float, y: float, size: float, color: Color) -> None:
    for blade in (-1, 0, 1):
        canvas.fill(leaf(x + blade * size / 5, y, size * rng.uniform(0.75, 1.1), size / 4, 26 * blade - 90), color)


def _bloom(canvas: Canvas, x: float, y: float, size: float, color: Color, outline: float = 0) -> None:
    petals = union(circle(*polar(size * 1.35, 72 * petal - 90, x, y), size) for petal in range(5))
    canvas.stroke(petals, INK, 2 * outline, 0.8)
    canvas.fill(petals, color)
    canvas.fill(circle(x, y, size * 0.85), DOWN.dark)


def _lawn(canvas: Canvas, rng: random.Random) -> None:
    lawn = box(-660, _LAWN_TOP, 660, 380)
    canvas.fill(lawn, GRASS.base)
    with canvas.inside(lawn):
        for stripe in range(-9, 10, 2):
            far, near = stripe * 84, stripe * 150
            canvas.airbrush(polygon([(far, -70), (far + 84, -70), (near + 150, 380), (near, 380)]), GRASS.light, 3, 0.3)
        canvas.airbrush(box(-700, -100, 700, _LAWN_TOP + 14), LEAF.base, 12, 0.6)
        canvas.airbrush(box(-700, 350, 700, 420), LEAF.base, 40, 0.45)
        canvas.airbrush(ellipse(505, -14, 190, 34), SHADE, 9, 0.24)
    for along in range(-640, 640, 7):
        tone = mix(LEAF.base, GRASS.dark, rng.random())
        _tuft(canvas, rng, along, _LAWN_TOP + rng.uniform(2, 7), rng.uniform(10, 19), tone)
    for count in range(330):
        x, y = rng.uniform(-640, 640), rng.uniform(_LAWN_TOP + 22, 365)
        nearness = 0.75 + (y + 60) / 600
        _tuft(canvas, rng, x, y, 10 * nearness, mix(GRASS.base, rng.choice((LEAF.base, GRASS.light)), 0.65))
        if count % 9 == 0:
            _bloom(canvas, x + 4, y - 7, 2.3 * nearness, rng.choice((CREAM.light, CREAM.light, BLOSSOM.light)))


def _flowers(canvas: Canvas, rng: random.Random, left: int, right: int, ground: float, size: float) -> None:
    for x in range(left, right, round(19 * size)):
        y, height, lean = ground + rng.uniform(-5, 7), size * rng.uniform(28, 56), rng.uniform(-7, 7)
        canvas.stroke(curve([(x, y), (x + lean / 3, y - height / 2), (x + lean, y - height)]), LEAF.dark, 2.4 * size)
        for side in (-1, 1):
            canvas.fill(leaf(x, y - 3, 24 * size, 8 * size, 36 * side - 90), rng.choice((LEAF.base, SPRUCE.base)))
        color = rng.choice((BLOSSOM.base, CREAM.light, APPLE.light, DENIM.light, DOWN.base))
        _bloom(canvas, x + lean, y - height, 4.4 * size, color, 1)


def _apple_tree(canvas: Canvas, rng: random.Random) -> None:
    trunk = loop([(478, -24), (500, -52), (506, -130), (476, -215), (522, -230), (570, -222), (548, -130), (552, -54),
                  (576, -22), (528, -18)])
    canvas.sunlit(trunk, OAK, 9, 1.8)
    for x, y in ((518, -128), (534, -92), (516, -72)):
        canvas.stroke(curve([(x, y), (x + 2, y + 14), (x - 1, y + 30)]), OAK.dark, 2)
    trees.paint(canvas, rng, [Tree(425, -272, 78, LEAF, APPLE), Tree(615, -262, 84, LEAF, APPLE),
                              Tree(520, -305, 108, LEAF, APPLE)])
    for x, y in ((452, -8), (600, 2)):
        canvas.sunlit(blob(rng, x, y, 7, 0.06), APPLE, 2.5, 1.3)


def _kennel(canvas: Canvas) -> None:
    canvas.airbrush(ellipse(14, 0, 118, 16), SHADE, 5, 0.35)
    wall = polygon([(-84, 0), (-84, -108), (0, -172), (84, -108), (84, 0)])
    canvas.sunlit(wall, PINE, 5, 1.9)
    with canvas.inside(wall):
        for y in range(-21, -170, -21):
            canvas.stroke(line([(-90, y), (90, y)]), TIMBER.base, 1.6)
        canvas.airbrush(line([(-100, -88), (0, -164), (100, -88)]).buffer(12), TIMBER.dark, 3, 0.5)
    door = union([box(-38, -58, 38, 0), circle(0, -58, 38)])
    canvas.sunlit(door.buffer(7).intersection(wall), CREAM, 3, 1.5)
    canvas.fill(door, mix(OAK.dark, INK, 0.7))
    canvas.sunlit(line([(-100, -98), (0, -176), (100, -98)]).buffer(12), APPLE, 5, 1.9)
    knobs = [circle(x, -124 + y, 6) for x in (-19, 19) for y in (-4.5, 4.5)]
    canvas.sunlit(union([box(-19, -129, 19, -119), *knobs]), CREAM, 2, 1.4)


def _bed_and_bowl(canvas: Canvas) -> None:
    canvas.airbrush(ellipse(-372, 86, 116, 20), SHADE, 4, 0.3)
    cushion = loop([(-486, 84), (-470, 62), (-456, 40), (-376, 36), (-296, 40), (-282, 62), (-266, 84), (-300, 96),
                    (-376, 99), (-452, 96)])
    canvas.sunlit(cushion, APPLE, 7, 1.8)
    with canvas.inside(cushion):
        for step in range(-3, 4):
            canvas.stroke(curve([(-376 + 24 * step, 32), (-376 + 31 * step, 76), (-376 + 31 * step, 102)]), CREAM.base,
                          8, 0.4)
        for y in (48, 65, 84):
            canvas.stroke(curve([(-490, y - 1), (-376, y + 2), (-262, y - 1)]), CREAM.base, 6, 0.4)
    canvas.airbrush(ellipse(-556, 62, 38, 8), SHADE, 3, 0.3)
    canvas.sunlit(polygon([(-592, 60), (-584, 36), (-536, 36), (-528, 60)]).buffer(2), ORANGE, 4, 1.7)
    canvas.sunlit(ellipse(-560, 36, 26, 7), ORANGE, 1, 1.5)
    canvas.fill(ellipse(-560, 36.5, 21, 4.6), WATER.base)


def paint() -> Picture:
    canvas = _Upright(round(1280 * _SCALE), round(720 * _SCALE))
    with canvas.posed(scale=(_SCALE, _SCALE)):
        _sky(canvas, random.Random(1))
        bushes = [Tree(x, y, radius, tones) for x, y, radius, tones in (
            (-610, -140, 62, SPRUCE), (-255, -128, 56, LEAF), (-180, -116, 44, LIME), (130, -122, 50, LIME),
            (205, -130, 60, SPRUCE), (275, -112, 42, LEAF))]
        trees.paint(canvas, random.Random(2), bushes)
        _fence(canvas, random.Random(3))
        _lawn(canvas, random.Random(4))
        _flowers(canvas, random.Random(5), -300, -90, -44, 1)
        _flowers(canvas, random.Random(6), 130, 380, -44, 1)
        _apple_tree(canvas, random.Random(7))
        canvas.airbrush(ellipse(-460, 8, 130, 24), DIRT.base, 7, 0.75)
        with canvas.posed(-470, -2):
            _kennel(canvas)
        _bed_and_bowl(canvas)
        _flowers(canvas, random.Random(8), -640, -500, 372, 1.6)
        _flowers(canvas, random.Random(9), 520, 660, 372, 1.6)
    return canvas.picture()
