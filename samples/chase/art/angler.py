"""The Brain's minion, an anglerfish, from above and facing up."""

from colors import Ramp
from easel import Picture
from shapes import circle, curve, ellipse, leaf, line, polar, polygon, union
from sheets import Clip, cycle, wave
from water import ABYSS, AQUA, BRASS, CORAL, JELLY, PLUM, WHITE, Water, tapered

_SKIN = Ramp(PLUM.base, JELLY.dark, JELLY.base)


def _fin(water: Water, x: float, y: float, length: float, degrees: float) -> None:
    rays = (degrees - 24, degrees, degrees + 24)
    water.body(union(leaf(x, y, length, length * 0.42, ray) for ray in rays), CORAL, 1.5, 1)
    water.stroke(union(line([(x, y), polar(length * 0.75, ray, x, y)]) for ray in rays), CORAL.dark, 1.2)


def _paint(share: float) -> Picture:
    water = Water(128, 160)
    spine = [(11 * t * t * wave(share - 0.4 * t), -4 + 50 * t) for t in (step / 6 for step in range(7))]
    _fin(water, *spine[-1], 30, 90 - 32 * wave(share - 0.3))
    for side in (-1, 1):
        _fin(water, side * 24, 2, 30, 90 - side * (55 + 18 * wave(share + side / 4)))

    gape = 5 + 4 * wave(share)
    water.body(ellipse(0, -20 - gape, 29, 25), _SKIN, 2)
    water.fill(ellipse(0, -20 - gape, 24, 20), ABYSS)
    for degrees in range(200, 341, 20):
        tooth = [polar(25, degrees - 8), polar(25, degrees + 8), polar(13, degrees)]
        water.fill(polygon([(x, y - 17 - gape) for x, y in tooth]), WHITE)
    water.body(union([ellipse(0, -6, 31, 25), tapered(spine, 24, 4)]), _SKIN, 5)
    for x, y in spine[2:6]:
        water.fill(circle(x, y, 2.2), AQUA.base)
    for side in (-1, 1):
        water.fill(circle(side * 18, -15, 9.5), PLUM.dark)
        water.fill(circle(side * 18, -15, 7.5), BRASS.light)
        water.fill(circle(side * 17, -18, 3.4), ABYSS)
    sway = 3 * wave(share + 0.5)
    water.stroke(curve([(0, -12), (-sway, -40), (sway, -66)]), JELLY.base, 3)
    water.body(circle(sway, -68, 7), AQUA, 1)
    return water.picture()


def clips() -> list[Clip]:
    return [Clip("swim", cycle(8, _paint), 0.06)]
