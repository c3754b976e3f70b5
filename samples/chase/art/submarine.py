"""The hero, from above and facing up."""

from easel import Picture
from shapes import arc, box, circle, curve, ellipse, line, loop, mirrored, polar, polygon
from sheets import Clip, cycle, wave
from water import AQUA, BRASS, CORAL, GLASS, STEEL, WHITE, Water

_HULL = loop([(0, -92), (28, -80), (43, -40), (41, 10), (26, 56), (11, 82), (-11, 82), (-26, 56), (-41, 10),
              (-43, -40), (-28, -80)])


def _propeller(water: Water, x: float, y: float, span: float, share: float) -> None:
    water.fill(box(x - 2.5, y - 14, x + 2.5, y + 5), STEEL.base)
    reach = span * (0.6 + 0.4 * wave(share))
    for side in (-1, 1):
        water.body(ellipse(x + side * reach / 2, y, reach / 2 + 1, 4.5, 14 * wave(share + 0.25)), STEEL, 1.2)
    water.fill(circle(x, y + 1, 4), BRASS.base)


def _outriggers(water: Water, share: float) -> None:
    fin = polygon([(14, 44), (44, 68), (45, 82), (10, 74)]).buffer(3)
    water.body(fin.union(mirrored(fin)), CORAL, 3)
    water.body(box(-56, -8, 56, 10), STEEL, 3)
    _propeller(water, 0, 95, 26, share)
    for side in (-1, 1):
        x = side * 58
        _propeller(water, x, 37, 13, share + 0.5)
        water.body(box(x - 12, -28, x + 12, 29, 11.5), BRASS, 4)
        water.fill(box(x - 12, 6, x + 12, 13), CORAL.base)
        water.fill(circle(x, -16, 4), AQUA.light)


def _dome(water: Water) -> None:
    water.body(circle(0, -34, 31), STEEL, 2)
    for degrees in range(15, 360, 30):
        water.fill(circle(*polar(27.5, degrees, 0, -34), 1.4), STEEL.light)
    water.body(circle(0, -34, 24), GLASS, 7)
    # The pilot, in a knitted cap.
    water.fill(ellipse(0, -28, 16, 8), GLASS.dark)
    water.fill(circle(0, -37, 8.5), CORAL.light)
    water.body(circle(0, -32, 9.5), CORAL, 2, 0.5)
    water.fill(circle(0, -30, 3), WHITE)
    water.stroke(arc(0, -34, 18.5, 195, 255), WHITE, 3.5, 0.8)


def _paint(share: float, alarm: float = 0) -> Picture:
    water = Water(160, 224)
    _outriggers(water, share)
    water.body(box(-14, -100, 14, -80, 6), STEEL, 2)
    water.fill(box(-10, -100, 10, -93, 3), BRASS.light)
    water.body(_HULL, BRASS, 9)
    with water.inside(_HULL):
        water.stroke(curve([(-44, 34), (0, 42), (44, 34)]), CORAL.base, 11)
        for y in (-74, 2, 58):
            water.stroke(curve([(-44, y - 4), (0, y + 3), (44, y - 4)]), BRASS.dark, 1.8, 0.8)
        water.airbrush(circle(0, -32, 34), BRASS.dark, 3, 0.8)
    _dome(water)
    water.body(circle(0, 20, 11), STEEL, 2)
    water.stroke(line([(-6, 20), (6, 20)]).union(line([(0, 14), (0, 26)])), WHITE, 2.2)
    water.body(box(-3.5, 50, 3.5, 84, 3), CORAL, 1)
    water.fill(_HULL, WHITE, alarm)
    return water.picture()


def clips() -> list[Clip]:
    turning = cycle(6, _paint)
    return [Clip("idle", turning, 0.16), Clip("swim", turning, 0.03),
            Clip("stung", [_paint(0, 0.85), turning[3]], 0.09)]
