"""The floor of the trench, at one pixel to a unit. Its rocks follow the walls in worlds/Trench.xblock."""

import math
import random

from colors import Ramp, mix
from easel import Picture
from shapes import Point, arc, blob, box, circle, curve, ellipse, leaf, line, place, polar, polygon, union
from water import ABYSS, AQUA, BONE, CORAL, GLASS, KELP, ROCK, SAND, SHELL, Water, tapered

_WIDTH, _HEIGHT = 2900, 2040
_FLOOR = box(-1150, -720, 1150, 720)
_GARDENS = [(-520, -90), (330, -330), (560, 40), (-330, 290), (260, 300), (-1010, 250), (1030, 590), (-520, -600),
            (400, -640), (-400, 650), (1040, -200), (520, 620)]


def _sunken(tones: Ramp, share: float = 0.45) -> Ramp:
    """Scenery is dimmed toward the sand, so that nothing in it looks like something to take or to flee."""
    return Ramp(*(mix(tone, SAND.base, share) for tone in tones))


def _anywhere(rng: random.Random) -> Point:
    return rng.uniform(-1200, 1200), rng.uniform(-770, 770)


def _sand(water: Water, rng: random.Random) -> None:
    water.fill(box(-_WIDTH, -_HEIGHT, _WIDTH, _HEIGHT), SAND.dark)
    water.airbrush(box(-1120, -690, 1120, 690, 300), SAND.base, 90)
    water.airbrush(ellipse(0, 0, 520, 380), SAND.light, 130, 0.55)
    for _ in range(34):
        water.airbrush(blob(rng, *_anywhere(rng), rng.uniform(70, 190), 0.35), rng.choice(SAND), 36, 0.4)
    for row in range(-27, 28):
        x = -1250 + rng.uniform(0, 200)
        while x < 1200:
            run = [x + 22 * i for i in range(rng.randint(5, 14))]
            crest = [(u, 34 * row + 0.16 * u + 20 * math.sin(u / 130 + row * 0.45) + 6 * math.sin(u / 41 + row))
                     for u in run]
            ripple = tapered(crest[len(run) // 2:], 2.6, 0.4).union(tapered(crest[:len(run) // 2 + 1], 0.4, 2.6))
            water.fill(place(ripple, 0, 4), ABYSS, 0.13)
            water.fill(ripple, AQUA.dark, 0.13)
            x = run[-1] + rng.uniform(30, 260)
    for _ in range(260):
        water.body(blob(rng, *_anywhere(rng), rng.uniform(2.5, 7), 0.25), _sunken(BONE, 0.55), 1.5, 0.5)


def _plaza(water: Water, rng: random.Random) -> None:
    """What is left of the paving around the portal."""
    for radius, count, kept in ((172, 18, 1), (218, 24, 0.8), (264, 30, 0.4)):
        for index in range(count):
            if rng.random() < kept:
                start, end = 360 * index / count, 360 * (index + 1) / count
                slab = arc(0, 0, radius, start, end).buffer(23, cap_style=2).buffer(-7).buffer(4)
                water.airbrush(slab.buffer(2), ABYSS, 3, 0.35)
                water.body(slab, _sunken(BONE, rng.uniform(0.4, 0.65)), 4, 1)


def _skeleton(water: Water) -> None:
    bones = [ellipse(24 * i, 0, 10, 13 - 0.7 * abs(i)) for i in range(-4, 11)]
    for side in (-1, 1):
        for i in range(-3, 4):
            span = side * (84 - 4 * (i + 1) ** 2 / 1.6)
            rib = curve([(24 * i, side * 15), (24 * i + 2, span * 0.65), (24 * i + 26, span)])
            bones.append(tapered(list(rib.coords)[::4], 5.5, 2))
    skull = union([ellipse(-140, 0, 32, 42), ellipse(-185, 0, 62, 27)]).buffer(12).buffer(-12)
    bones.append(skull.difference(union(ellipse(-146, side * 21, 13, 8) for side in (-1, 1))))
    whale = place(union(bones), 150, -500, 12)
    water.airbrush(whale.buffer(3), ABYSS, 5, 0.5)
    water.body(whale, _sunken(BONE, 0.15), 2.5, 0.8)


def _anemone(water: Water, rng: random.Random, x: float, y: float, radius: float) -> None:
    tones, curl = rng.choice((AQUA, SHELL, GLASS, KELP)), rng.uniform(-14, 14)
    water.airbrush(circle(x, y, radius * 1.3), tones.base, radius * 0.7, 0.16)
    for reach, count in ((radius, 13), (radius * 0.6, 8)):
        for index in range(count):
            turn = 360 * index / count + rng.uniform(-8, 8)
            arm = [polar(reach * i / 3, turn + curl * i, x, y) for i in range(4)]
            water.body(tapered(arm, radius / 7, radius / 12), _sunken(tones, 0.55), 1, 0.5)
            water.lamp(*arm[-1], radius / 16, tones.base, 0.7)


def _kelp(water: Water, rng: random.Random, x: float, y: float, radius: float) -> None:
    for _ in range(9):
        turn, length = rng.uniform(0, 360), radius * rng.uniform(1.2, 2.1)
        blade = leaf(x, y, length, radius * 0.4, turn)
        water.airbrush(blade, ABYSS, 4, 0.4)
        water.body(blade, _sunken(KELP, rng.uniform(0.1, 0.4)), 2.5, 0.7)
        water.stroke(line([(x, y), polar(length * 0.8, turn, x, y)]), KELP.light, 1, 0.35)


def _sponges(water: Water, rng: random.Random, x: float, y: float, radius: float) -> None:
    tones = rng.choice((SHELL, BONE))
    for index in range(7):
        mouth, size = polar(radius * 0.36 * math.sqrt(index), 137.5 * index, x, y), radius * rng.uniform(0.24, 0.36)
        water.airbrush(circle(*mouth, size + 2), ABYSS, 3, 0.5)
        water.body(circle(*mouth, size), _sunken(tones, 0.35), 2, 1)
        water.fill(circle(*mouth, size * 0.55), ABYSS, 0.8)
        water.lamp(*mouth, size * 0.18, AQUA.base, 0.6)


def _garden(water: Water, rng: random.Random, x: float, y: float) -> None:
    for paint, count in ((_kelp, 2), (_sponges, 1), (_anemone, 2)):
        for _ in range(count):
            paint(water, rng, *polar(rng.uniform(18, 62), rng.uniform(0, 360), x, y), rng.uniform(20, 36))


def _cliffs(water: Water, rng: random.Random) -> None:
    water.airbrush(_FLOOR.buffer(400).difference(_FLOOR.buffer(-20)), ABYSS, 30, 0.7)
    for distance, radius in ((48, 58), (125, 84), (220, 96)):
        edge = _FLOOR.buffer(distance).exterior
        spots = [edge.interpolate(along) for along in range(0, int(edge.length), int(radius * 1.3))]
        rng.shuffle(spots)
        for spot in spots:
            rock = blob(rng, spot.x, spot.y, radius * rng.uniform(0.8, 1.15), 0.2).simplify(5).buffer(-5).buffer(5)
            water.airbrush(rock.buffer(5), ABYSS, 7, 0.6)
            water.body(rock, ROCK, radius / 6, 1)
    edge = _FLOOR.buffer(40).exterior
    for along in range(0, int(edge.length), 290):
        spot = edge.interpolate(along + rng.uniform(0, 130))
        _garden(water, rng, spot.x, spot.y)
    water.airbrush(box(-_WIDTH * 0.6, -_HEIGHT * 0.6, _WIDTH * 0.6, _HEIGHT * 0.6).difference(_FLOOR.buffer(180)),
                   ABYSS, 44)


def paint() -> Picture:
    rng = random.Random(11)
    water = Water(_WIDTH, _HEIGHT)
    _sand(water, rng)
    _plaza(water, rng)
    _skeleton(water)
    star = polygon([polar(4.5 if i % 2 else 14, 36 * i) for i in range(10)]).buffer(2)
    for _ in range(18):
        water.body(place(star, *_anywhere(rng), rng.uniform(0, 72)), _sunken(CORAL, 0.55), 2, 0.7)
    for x, y in _GARDENS:
        _garden(water, rng, x, y)
    _cliffs(water, rng)
    for _ in range(300):
        water.lamp(*_anywhere(rng), rng.uniform(0.8, 1.6), AQUA.base, rng.uniform(0.2, 0.6))
    return water.picture()
