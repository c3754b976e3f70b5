"""Colours, and materials as ramps of three tones."""

from typing import NamedTuple

Color = tuple[float, float, float]


class Ramp(NamedTuple):
    dark: Color
    base: Color
    light: Color


def rgb(code: int) -> Color:
    """The colour written as 0xRRGGBB."""
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255


def mix(a: Color, b: Color, share: float) -> Color:
    """The colour `share` of the way from `a` to `b`."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


def ramp(dark: int, base: int, light: int) -> Ramp:
    return Ramp(rgb(dark), rgb(base), rgb(light))
