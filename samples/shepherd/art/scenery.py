"""What stands on the ground: trees, rocks, the wolves' den and the farm."""

import random

import trees
from barriers import paint_bridge
from canvas import Canvas
from colors import Ramp, mix, ramp, rgb
from easel import Picture
from palette import APPLE, BLOSSOM, CREAM, INK, LEAF, LIME, OAK, SPRUCE, STRAW, TIMBER, WATER, WHITE
from shapes import Point, blob, box, circle, ellipse, line, polar, polygon

_ROCK = ramp(0x6E7280, 0x989CA6, 0xC5C8CB)
_ROCK_INK = rgb(0x3A3B45)
_AMBER = ramp(0xB5651F, 0xE0962F, 0xF7C956)
_RUST = ramp(0x8F3524, 0xC7552C, 0xEE8B44)
# The size of what stops an animal. It can walk a little way under a tree.
SOLIDS: dict[str, Point] = {
    "oak": (160, 160), "beech": (140, 140), "apple": (136, 136), "maple": (160, 160), "rowan": (140, 140),
    "fir": (132, 132), "bush": (68, 68), "gorse": (68, 68), "boulder": (84, 84), "crag": (84, 84), "hay": (80, 80),
    "cottage": (328, 232)}


def _tree(seed: int, radius: int, foliage: Ramp, fruit: Ramp | None = None) -> Picture:
    canvas = Canvas(radius * 11 // 4, radius * 11 // 4)
    trees.paint(canvas, random.Random(seed), [trees.Tree(0, 0, radius, foliage, fruit)])
    return canvas.picture()


def _fir(seed: int) -> Picture:
    canvas, rng = Canvas(248, 248), random.Random(seed)
    for tier, radius in enumerate((92, 72, 50, 28)):
        turn, points = rng.uniform(0, 30), 26 - 4 * tier
        star = polygon([polar(radius * (rng.uniform(0.93, 1.03) if i % 2 else 0.72), turn + 360 * i / points,
                              -2 * tier, -3 * tier) for i in range(points)]).buffer(2)
        canvas.cast_shadow(star, 7 if tier else 20, 0.45)
        tones = Ramp(SPRUCE.dark, mix(SPRUCE.dark, SPRUCE.light, 0.2 + 0.2 * tier), SPRUCE.light)
        canvas.sunlit(star, tones, 5, 0 if tier else 2, rgb(0x1F3F2C))
    return canvas.picture()


def _boulder(canvas: Canvas, rng: random.Random, x: float, y: float, radius: float) -> None:
    def facets(size: float, lift: float) -> object:
        return polygon([polar(size * rng.uniform(0.85, 1.05), 360 * i / 7 + rng.uniform(-12, 12), x - lift, y - lift)
                        for i in range(7)]).buffer(-4).buffer(6)

    whole = facets(radius, 0)
    canvas.cast_shadow(whole, radius * 0.25, 0.45)
    canvas.sunlit(whole, _ROCK, radius * 0.2, 1.8, _ROCK_INK)
    canvas.fill(facets(radius * 0.55, radius * 0.1), _ROCK.light, 0.6)
    with canvas.inside(whole):
        canvas.fill(blob(rng, x - radius * 0.5, y + radius * 0.5, radius * 0.4, 0.35), LIME.base, 0.75)


def _rock(seed: int) -> Picture:
    canvas = Canvas(136, 136)
    _boulder(canvas, random.Random(seed), 0, 0, 46)
    return canvas.picture()


def _den() -> Picture:
    canvas, rng = Canvas(288, 288), random.Random(6)
    canvas.airbrush(circle(0, 14, 96), rgb(0x4A3B2E), 12, 0.75)
    canvas.airbrush(ellipse(0, -8, 62, 60), rgb(0x0C0A12), 9)
    for degrees in (150, 30, 190, 350, 232, 308, 270):
        _boulder(canvas, rng, *polar(74, degrees, 0, 0), rng.uniform(34, 42))
    for x, y, turn in ((-26, 84, 20), (34, 98, 120)):
        ends = [polar(reach, turn, x, y) for reach in (-10, 10)]
        bone = line(ends).buffer(2.5).union(circle(*ends[0], 4.5)).union(circle(*ends[1], 4.5))
        canvas.sunlit(bone, CREAM, 1.5, 1)
    return canvas.picture()


def _cottage() -> Picture:
    canvas, rng, tiles = Canvas(400, 304), random.Random(7), ramp(0x96392C, 0xC9573B, 0xE8835A)
    roof = box(-164, -116, 164, 116, 6)
    canvas.cast_shadow(roof, 22, 0.5)
    canvas.stroke(roof, INK, 5)
    with canvas.inside(roof):
        for side in (-1, 1):
            for row in range(6, 0, -1):
                for left in range(-176 + 13 * (row % 2), 170, 26):
                    base = mix(tiles.light if side < 0 else tiles.dark, tiles.base, rng.uniform(0.3, 0.9))
                    canvas.sunlit(box(left, side * row * 19 - 14, left + 25, side * row * 19 + 14, 7),
                                  Ramp(tiles.dark, base, base), 2.5, 0.7, tiles.dark)
    canvas.sunlit(box(-168, -8, 168, 8, 5), tiles, 3, 1.5)
    canvas.cast_shadow(box(76, -62, 120, -18), 12, 0.5)
    canvas.sunlit(box(76, -62, 120, -18, 4), _ROCK, 4, 1.8)
    canvas.fill(box(87, -51, 109, -29, 3), INK)
    return canvas.picture()


def _hay() -> Picture:
    canvas, rng = Canvas(120, 120), random.Random(8)
    stack = blob(rng, 0, 0, 42, 0.05, 12)
    canvas.cast_shadow(stack, 11, 0.45)
    canvas.sunlit(stack, STRAW, 9, 1.6)
    for _ in range(70):
        turn, start = rng.uniform(0, 360), rng.uniform(5, 30)
        canvas.stroke(line([polar(start, turn), polar(start + 13, turn + 4)]), rng.choice(STRAW), 1.6, 0.8)
    canvas.sunlit(circle(0, 0, 5), OAK, 2, 1)
    return canvas.picture()


def _trough() -> Picture:
    canvas = Canvas(144, 72)
    canvas.cast_shadow(box(-58, -20, 58, 20), 7)
    canvas.sunlit(box(-58, -20, 58, 20, 6), TIMBER, 3, 1.6)
    canvas.sunlit(box(-50, -12, 50, 12, 4), Ramp(WATER.light, WATER.base, WATER.dark), 3, 1)
    canvas.stroke(line([(-30, 2), (-8, 2)]), WHITE, 2, 0.6)
    return canvas.picture()


def _lantern() -> Picture:
    canvas = Canvas(56, 56)
    canvas.cast_shadow(box(-14, -14, 14, 14), 7)
    canvas.sunlit(box(-15, -15, 15, 15, 4), ramp(0xFFB73D, 0xFFE48A, 0xFFFBE0), 3, 2)
    for turn in (45, 135):
        canvas.stroke(line([polar(19, turn), polar(-19, turn)]), INK, 3)
    canvas.sunlit(circle(0, 0, 5), OAK, 2, 1)
    return canvas.picture()


def paint_all() -> dict[str, Picture]:
    return {"oak": _tree(1, 100, LEAF), "beech": _tree(2, 88, LIME), "apple": _tree(3, 84, LEAF, APPLE),
            "maple": _tree(4, 100, _AMBER), "rowan": _tree(5, 88, _RUST), "fir": _fir(6),
            "bush": _tree(7, 40, LEAF, BLOSSOM), "gorse": _tree(8, 40, SPRUCE, STRAW),
            "boulder": _rock(9), "crag": _rock(12), "den": _den(), "cottage": _cottage(), "hay": _hay(),
            "trough": _trough(), "lantern": _lantern(), "bridge": paint_bridge(320, 256)}
