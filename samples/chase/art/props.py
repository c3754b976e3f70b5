"""The things that lie on the seabed and matter to the game."""

import random

from colors import Ramp, mix
from easel import Picture
from shapes import arc, blob, circle, curve, ellipse, line, place, polar, polygon, union
from water import ABYSS, AQUA, BONE, KELP, NACRE, PLUM, ROCK, SHELL, STEEL, WHITE, Water


def paint_clam() -> Picture:
    """An open shell, with the hollow for its pearl at the centre."""
    water = Water(208, 208)
    water.airbrush(ellipse(0, 4, 80, 80), ABYSS, 7, 0.6)
    for middle, length in ((270, 70), (90, 84)):
        hinge = -26 if middle == 270 else -34
        rays = [middle + turn for turn in (-75, 75, -50, 50, -25, 25, 0)]
        for ray in rays:
            reach = length * (0.82 if middle == 270 else 1.08) - abs(ray - middle) * (0 if middle == 270 else 0.3)
            rib = union([circle(0, hinge, 5), circle(*polar(reach - 3, ray, 0, hinge), 16)]).convex_hull
            water.body(rib, SHELL, 4, 1)
    water.body(ellipse(0, 4, 52, 43), PLUM, 8)
    water.airbrush(circle(0, 2, 27), PLUM.dark, 5, 0.9)
    return water.picture()


def paint_pearl() -> Picture:
    water = Water(64, 64)
    water.body(circle(0, 0, 27), NACRE, 5)
    water.stroke(arc(0, 0, 20, 20, 110), AQUA.base, 4, 0.45)
    water.fill(ellipse(-9, -10, 8, 5, -45), WHITE)
    return water.picture()


def paint_boulder() -> Picture:
    rng = random.Random(4)
    water = Water(320, 320)
    water.airbrush(circle(0, 0, 126), ABYSS, 10, 0.6)
    stones = [(*polar(76, degrees), rng.uniform(42, 56)) for degrees in range(0, 360, 52)] + [(-4, -4, 78)]
    for x, y, radius in stones:
        stone = blob(rng, x, y, radius, 0.16).simplify(6).buffer(-6).buffer(6)
        water.airbrush(stone.buffer(3), ABYSS, 5, 0.6)
        water.body(stone, Ramp(ROCK.base, mix(ROCK.light, STEEL.base, 0.6), BONE.light), radius / 5, 1)
    for degrees in (30, 150, 290):
        for _ in range(9):
            x, y = polar(rng.uniform(66, 108), degrees + rng.uniform(-18, 18))
            size = rng.uniform(4, 9)
            water.body(circle(x, y, size), KELP if degrees < 200 else BONE, 2, 1)
            water.fill(circle(x, y, size * 0.35), AQUA.base)
    return water.picture()


def paint_portal() -> Picture:
    """A ring of carved stones."""
    rng = random.Random(2)
    water = Water(448, 448)
    water.airbrush(circle(0, 0, 196), ABYSS, 8, 0.8)
    for arm in range(0, 360, 60):
        water.stroke(curve([polar(10 + 24 * i, arm + 30 * i) for i in range(7)]), ROCK.base, 5, 0.6)
    water.body(circle(0, 0, 186).difference(circle(0, 0, 136)), ROCK, 4)
    water.stroke(circle(0, 0, 139), AQUA.base, 3)
    stone = polygon([(148, -31), (190, -41), (194, 0), (190, 41), (148, 31)]).buffer(3)
    keystone = polygon([(140, -16), (196, -30), (214, 0), (196, 30), (140, 16)]).buffer(3)
    for index in range(12):
        turn = 30 * index
        water.body(place(keystone if index % 3 == 0 else stone, 0, 0, turn), BONE if index % 3 == 0 else ROCK, 4)
        knots = rng.sample([(x, y) for x in (159, 171, 183) for y in (-11, 0, 11)], 4)
        rune = place(line(knots), 0, 0, turn)
        water.airbrush(rune.buffer(4), AQUA.base, 4, 0.6)
        water.stroke(rune, AQUA.light, 3)
    return water.picture()
