"""What is made of light, for an additive blend, and the dark at the edges of the view."""

import math
import random
from collections.abc import Callable

from PIL import Image

from colors import Color
from easel import Picture
from shapes import circle, line, place, polar, polygon, union
from sheets import Clip, cycle
from water import ABYSS, AQUA, SHELL, WHITE, Water, tapered


def _gradient(side: int, color: Color, opacity: Callable[[float, float], float]) -> Picture:
    """One colour, with an opacity for each point from (-1, -1) at the lower left to (1, 1)."""
    places = [2 * index / (side - 1) - 1 for index in range(side)]
    image = Image.new("RGBA", (side, side))
    channels = [round(255 * channel) for channel in color]
    image.putdata([(*channels, round(255 * opacity(x, -y))) for y in places for x in places])
    return image


def _ease(value: float) -> float:
    share = min(max(value, 0), 1)
    return share * share * (3 - 2 * share)


def paint_glow() -> Picture:
    return _gradient(128, WHITE, lambda x, y: _ease(1 - math.hypot(x, y)) ** 1.6)


def paint_beam() -> Picture:
    """A cone that widens upward from the middle of the lower edge."""
    return _gradient(192, WHITE, lambda x, y: _ease(2 - 2 * abs(x) / (0.56 + 0.49 * y)) * _ease((1 - y) / 2) ** 1.3
                     * _ease((y + 1) * 20))


def paint_vignette() -> Picture:
    return _gradient(128, ABYSS, lambda x, y: 0.7 * _ease((math.hypot(x, y) - 0.55) / 0.9))


def paint_vortex() -> Picture:
    water = Water(320, 320)
    water.airbrush(circle(0, 0, 120), SHELL.base, 12, 0.6)
    for arm in range(0, 360, 40):
        streak = tapered([polar(6 + 7 * i, arm - 11 * i) for i in range(20)], 7, 1)
        water.airbrush(streak.buffer(3), AQUA.dark if arm % 120 else AQUA.base, 4, 0.8)
        water.fill(streak.buffer(-1.5), AQUA.light, 0.5)
    water.airbrush(circle(0, 0, 30), WHITE, 14)
    return water.picture()


def _bubbles(share: float) -> Picture:
    water = Water(64, 64)
    for degrees, radius in ((0, 7), (130, 4.5), (230, 3)):
        bubble = circle(*polar(6 + 14 * share, degrees), radius * (0.7 + 0.5 * share))
        water.fill(bubble, WHITE, 0.2 * (1 - share))
        water.stroke(bubble, WHITE, 2, 1 - share)
    return water.picture()


def _sparkle(share: float) -> Picture:
    rng = random.Random(1)
    water = Water(160, 160)
    reach = 1 - (1 - share) ** 2
    water.stroke(circle(0, 0, 14 + 56 * reach), WHITE, 4 * (1 - share), 1 - share)
    star = polygon([polar(3 if i % 2 else 11, 45 * i) for i in range(8)])
    for degrees in range(0, 360, 40):
        water.fill(place(star, *polar(10 + rng.uniform(30, 56) * reach, degrees)), WHITE, 1 - share * share)
    return water.picture()


def _marker(share: float) -> Picture:
    """Sights that close on the centre, and stay."""
    water = Water(128, 128)
    water.stroke(circle(0, 0, 20 + 40 * share), WHITE, 5, (1 - share) ** 2)
    gap = 10 + 26 * (1 - share) ** 2
    sights = union(line([polar(gap, turn), polar(gap + 18, turn)]) for turn in range(0, 360, 90))
    sights = union([sights.buffer(2), circle(0, 0, 4), circle(0, 0, 21).difference(circle(0, 0, 18))])
    water.fill(sights.buffer(2.5), ABYSS, 0.8)
    water.fill(sights, WHITE)
    return water.picture()


def bubble_clips() -> list[Clip]:
    return [Clip("pop", cycle(12, _bubbles), 0.07, loops=False)]


def sparkle_clips() -> list[Clip]:
    return [Clip("burst", cycle(12, _sparkle), 0.04, loops=False)]


def marker_clips() -> list[Clip]:
    return [Clip("flash", [_marker(step / 7) for step in range(8)], 0.05, loops=False)]
