"""The sheep, the dog and the wolf, from above and facing up."""

import random
from typing import NamedTuple

from PIL import Image

from canvas import Canvas
from colors import Color, Ramp, ramp, rgb
from easel import Picture
from palette import APPLE, BLOSSOM, INK, WHITE
from shapes import Shape, arc, circle, cloud, curve, ellipse, line, loop, mirrored, polar, polygon, union
from sheets import Clip, cycle, wave

_WOOL = ramp(0xDCCFB8, 0xFBF5E6, 0xFFFFFF)
_FACE = ramp(0x2F2528, 0x4A3B3D, 0x6B5857)
_WOOL_INK = rgb(0x5C4A3E)


def shrunk(canvas: Canvas, side: int) -> Picture:
    """Weft has no mipmaps, so a sprite is stored near the size at which it is shown."""
    return canvas.picture().convert("RGBa").resize((side, side), Image.Resampling.LANCZOS).convert("RGBA")


def _sheep(stride: float = 0, nod: float = 0, turn: float = 0) -> Picture:
    canvas = Canvas(128, 128)
    for side in (-1, 1):
        for y, swing in ((-14, 1), (28, -1)):
            canvas.solid(ellipse(side * 25, y + 13 * side * swing * stride, 6, 9), _FACE, 2, 0)
    with canvas.posed(degrees=5 * stride):
        fleece = union([cloud(random.Random(3), 0, -2, 32, 9), cloud(random.Random(5), 0, 18, 33, 9),
                        circle(-5 * stride, 51, 8)])
        canvas.solid(fleece, _WOOL, 7, 3, _WOOL_INK)
        for x, y in ((-13, 4), (11, 12), (-6, 27), (14, 30), (8, -8)):
            canvas.stroke(arc(x, y, 6, 10, 170), _WOOL.dark, 2.6)
        with canvas.posed(0, -31 + 7 * nod, turn, (1 - 0.08 * nod, 1 - 0.16 * nod)):
            ear = ellipse(19, -3, 11, 5, 18 + 12 * stride)
            canvas.solid(union([ellipse(0, -11, 13, 18), ear, mirrored(ear)]), _FACE, 3, 1.5, _FACE.dark)
            for side in (-1, 1):
                canvas.fill(circle(side * 6.5, -14, 3.4), WHITE)
                canvas.fill(circle(side * 6.5, -15, 1.8), _FACE.dark)
            canvas.solid(cloud(random.Random(8), 0, 1, 11, 6), _WOOL, 3, 0)
    return shrunk(canvas, 56)


def sheep_clips() -> list[Clip]:
    return [Clip("graze", cycle(8, lambda t: _sheep(nod=0.7 + 0.3 * wave(2 * t), turn=22 * wave(t))), 0.22),
            Clip("walk", cycle(8, lambda t: _sheep(stride=wave(t), turn=-5 * wave(t))), 0.06)]


class Breed(NamedTuple):
    coat: Ramp
    trim: Ramp
    ink: Color
    eye: Color
    is_wild: bool


COLLIE = Breed(ramp(0x1B1A24, 0x2F2F3E, 0x565A72), _WOOL, rgb(0x14121A), rgb(0xFFFFFF), False)
WOLF = Breed(ramp(0x4B4F63, 0x7A8094, 0xA6ADBD), ramp(0x9FA3B0, 0xCDD0D8, 0xEEF0F4), rgb(0x1E1C2A), rgb(0xFFD83A), True)


class Gait(NamedTuple):
    """How far each pair of paws reaches, from -1 to 1, and how far the left ones lead."""

    reach: float = 0
    lead: float = 0
    tail: float = 0
    turn: float = 0
    jaw: float = 0


def _shaggy(x: float, y: float, rx: float, ry: float) -> Shape:
    """An oval whose fur sweeps back in tufts."""
    tips = [(polar(1 + 0.17 * (i % 2), 360 * i / 22), 6 * (i % 2)) for i in range(22)]
    return polygon([(x + rx * u, y + ry * v + sweep) for (u, v), sweep in tips]).buffer(1.5)


def _tail(canvas: Canvas, breed: Breed, root: float, swing: float) -> None:
    spine = curve([(0, root), (swing * 6, root + 22), (swing * 22, root + 44 - 6 * abs(swing))])
    knots = [spine.interpolate(step / 10, normalized=True) for step in range(11)]
    tail = union(circle(at.x, at.y, 11 - (step - 5.5) ** 2 * 0.24) for step, at in enumerate(knots))
    tail = tail.buffer(3).buffer(-3)
    canvas.solid(tail, breed.coat, 4, 2.6, breed.ink)
    canvas.fill(tail.intersection(circle(knots[-1].x, knots[-1].y, 18)),
                breed.coat.dark if breed.is_wild else breed.trim.base)


def _head(canvas: Canvas, breed: Breed, jaw: float) -> None:
    if jaw:
        canvas.solid(ellipse(0, -30 - 8 * jaw, 6.5, 9), APPLE if breed.is_wild else BLOSSOM, 2, 2, breed.ink)
    side = [(0, -35), (7, -31), (11, -16), (20, -5), (19, 9), (9, 17)]
    skull = loop(side + [(-x, y) for x, y in side[:0:-1]])
    canvas.solid(skull, breed.coat, 4, 2.6, breed.ink)
    with canvas.inside(skull):
        canvas.fill(ellipse(0, -27, 13, 13), breed.trim.base)
        canvas.fill(ellipse(0, -6, 4, 22), breed.coat.dark if breed.is_wild else breed.trim.base)
    canvas.fill(ellipse(0, -33, 5.5, 4.5), breed.ink)
    ear = polygon([(8, 8), (19, -1), (27, 22)] if breed.is_wild else [(11, 9), (19, -3), (31, 11)]).buffer(2)
    canvas.solid(union([ear, mirrored(ear)]), breed.coat, 2, 2.2, breed.ink)
    for way in (-1, 1):
        canvas.solid(ellipse(way * 9.5, -8, 3, 4.8, way * -35), Ramp(*[breed.eye] * 3), 1, 1, breed.ink)
        canvas.fill(circle(way * 9, -9, 1.6 if breed.is_wild else 2.2), breed.ink)


def _canine(breed: Breed, gait: Gait) -> Picture:
    canvas = Canvas(216, 216)
    with canvas.posed(scale=(1.22, 1)):
        _paint_canine(canvas, breed, gait)
    return shrunk(canvas, 128)


def _paint_canine(canvas: Canvas, breed: Breed, gait: Gait) -> None:
    chest, hip = -20 - 4 * gait.reach, 26 + 6 * gait.reach
    for side in (-1, 1):
        lead = side * gait.lead
        for y, x, reach in ((chest, 22, -12 - 27 * (gait.reach + lead)), (hip, 20, 8 + 27 * (gait.reach - lead))):
            canvas.solid(line([(side * 13, y), (side * x, y + reach)]).buffer(6.5), breed.coat, 2, 2.4, breed.ink)
            canvas.fill(circle(side * x, y + reach, 6.5), breed.trim.base)
    _tail(canvas, breed, hip + 10, gait.tail)
    body = union([_shaggy(0, chest, 21, 24), ellipse(0, 3, 16, 30), ellipse(0, hip, 19, 22)]).buffer(3).buffer(-3)
    canvas.solid(body, breed.coat, 6, 2.6, breed.ink)
    with canvas.inside(body):
        if breed.is_wild:
            canvas.fill(union([_shaggy(0, chest + 6, 12, 18), _shaggy(0, hip - 8, 8, 22)]), breed.coat.dark, 0.85)
        else:
            canvas.fill(_shaggy(0, chest - 9, 27, 19), breed.trim.base)
    if not breed.is_wild:
        scarf = polygon([(-19, chest - 19), (19, chest - 19), (5 * gait.tail, chest + 11)]).buffer(3)
        canvas.solid(scarf, APPLE, 3, 1.6, INK)
    with canvas.posed(0, chest - 31, gait.turn, (1.05, 1.12)):
        _head(canvas, breed, gait.jaw)


def canine_clips(breed: Breed) -> list[Clip]:
    def clip(name: str, seconds: float, gaits: list[Gait]) -> Clip:
        return Clip(name, [_canine(breed, gait) for gait in gaits], seconds)

    shares = [index / 8 for index in range(8)]
    return [clip("stand", 0.08, [Gait(tail=wave(t), turn=4 * wave(t), jaw=0.3) for t in shares]),
            clip("walk", 0.07, [Gait(lead=0.7 * wave(t), tail=0.5 * wave(t), turn=-5 * wave(t)) for t in shares]),
            clip("run", 0.04, [Gait(wave(t), 0.25 * wave(t + 0.25), 0.4 * wave(t + 0.3), jaw=0.6) for t in shares]),
            clip("leap", 0.1, [Gait(1.25, jaw=1)]),
            clip("crouch", 0.05, [Gait(-0.7, tail=0.6 * wave(t), jaw=1) for t in shares[::2]])]
