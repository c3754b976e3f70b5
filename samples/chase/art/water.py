"""The colours of the trench, and its way of painting: no ink, only dark bodies with edges that catch the light."""

from collections.abc import Sequence

from colors import Color, Ramp, ramp, rgb
from easel import Easel
from shapes import Point, Shape, circle, union

WHITE = rgb(0xFFFFFF)
ABYSS = rgb(0x030915)

AQUA = ramp(0x128FA0, 0x59F2E6, 0xD8FFFA)
BONE = ramp(0x1F5468, 0x3F8291, 0x7DB8B8)
BRASS = ramp(0xC4620F, 0xFFB52E, 0xFFEA9A)
CORAL = ramp(0x8F2F55, 0xF0697A, 0xFFC2A8)
GLASS = ramp(0x0A3A5E, 0x1C8FB8, 0x9CF0F5)
JELLY = ramp(0x8A1F8F, 0xF05CC0, 0xFFD0F2)
KELP = ramp(0x06343C, 0x0F6A5C, 0x4CD69A)
NACRE = ramp(0x9A8FD0, 0xEDE8FF, 0xFFFFFF)
PLUM = ramp(0x2A0F4D, 0x5A2391, 0xB565E8)
ROCK = ramp(0x08182E, 0x173754, 0x3A7590)
SAND = ramp(0x071C34, 0x0C3850, 0x17646F)
SHELL = ramp(0x353078, 0x6D62BD, 0xC2B4F5)
STEEL = ramp(0x1B2A44, 0x4C6685, 0xB3CBDD)


class Water(Easel):
    """An easel with the trench's light."""

    def body(self, shape: Shape, tones: Ramp, depth: float, rim: float = 1.5) -> None:
        """A rounded body, lit from straight above so that it looks right at any rotation."""
        self.fill(shape, tones.dark)
        with self.inside(shape):
            self.airbrush(shape.buffer(-depth * 0.7), tones.base, depth * 0.5)
            self.airbrush(shape.buffer(-depth * 2.4), tones.light, depth * 0.8, 0.5)
            self.stroke(shape, tones.light, 2 * rim, 0.6)

    def lamp(self, x: float, y: float, radius: float, color: Color, alpha: float = 1) -> None:
        """A point of light with a halo. A halo is not for a sprite that collides: any opacity above 0 is solid."""
        self.airbrush(circle(x, y, radius * 2.2), color, radius * 1.5, 0.6 * alpha)
        self.fill(circle(x, y, radius), color, alpha)
        self.fill(circle(x, y, radius * 0.5), WHITE, 0.8 * alpha)


def tapered(points: Sequence[Point], first: float, last: float) -> Shape:
    """A limb along `points`, whose radius goes from `first` to `last`."""
    joints = [circle(x, y, first + (last - first) * index / (len(points) - 1)) for index, (x, y) in enumerate(points)]
    return union(a.union(b).convex_hull for a, b in zip(joints, joints[1:]))
