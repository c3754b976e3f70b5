"""The ship, and the light that it makes."""

from colors import ramp, rgb
from easel import Easel, Picture
from shapes import arc, box, circle, ellipse, line, loop, mirrored, polygon, union
from sheets import wave

_HULL = ramp(0x6F83A6, 0xCFDCEE, 0xFFFFFF)
_TRIM = ramp(0xB3382C, 0xFF6B3D, 0xFFB070)
_INK = rgb(0x0B1226)
_GLOW = rgb(0x58D8FF)
_WHITE = rgb(0xFFFFFF)


def paint() -> Picture:
    easel = Easel(128, 128)
    wing = polygon([(8, -14), (44, 26), (47, 50), (30, 38), (10, 36)])
    tip = polygon([(37, 18), (44, 2), (49, 28), (47, 52), (39, 44)])
    hull = polygon([(0, -58), (9, -38), (17, 4), (15, 38), (-15, 38), (-17, 4), (-9, -38)]).buffer(1.5)
    nozzle = box(-11, 34, 11, 48, 3)
    whole = union([wing, mirrored(wing), tip, mirrored(tip), hull, nozzle])
    easel.airbrush(whole, _GLOW, 4, 0.45)
    easel.stroke(whole, _INK, 5)
    easel.fill(nozzle, rgb(0x3A4666))
    easel.fill(box(-7, 43, 7, 48, 2), _GLOW)
    for side, tone, trim in ((1, _HULL.dark, _TRIM.dark), (-1, _HULL.base, _TRIM.base)):
        with easel.posed(scale=(side, 1)):
            easel.fill(wing, tone)
            with easel.inside(wing):
                easel.stroke(line([(14, 6), (36, 34)]), trim, 5)
                easel.airbrush(hull, _INK, 4, 0.8)
            easel.fill(tip, _TRIM.base)
            easel.stroke(line([(44, 8), (41, 22)]), _TRIM.light, 2)
    easel.fill(hull, _HULL.light)
    with easel.inside(hull):
        easel.fill(box(0, -64, 24, 48), _HULL.base)
        easel.airbrush(box(11, -50, 30, 48), _HULL.dark, 4)
        easel.fill(box(-20, -64, 20, -42), _TRIM.base)
        for y in (19, 25, 31):
            easel.stroke(line([(-7, y), (7, y)]), _HULL.dark, 2.2)
    canopy = loop([(0, -30), (7, -12), (6, 6), (-6, 6), (-7, -12)])
    easel.stroke(canopy, _INK, 4)
    easel.fill(canopy, rgb(0x1668B0))
    with easel.inside(canopy):
        easel.airbrush(ellipse(-1, -16, 5, 12), _GLOW, 3)
        easel.fill(ellipse(-2.5, -14, 1.3, 6, 10), _WHITE, 0.9)
    return easel.picture()


def paint_flame(share: float) -> Picture:
    easel = Easel(72, 128)
    reach = 78 + 16 * wave(share) + 9 * wave(2 * share + 0.2)
    for color, width, length, blur in ((rgb(0x2A50FF), 17, 1, 6), (_GLOW, 11, 0.8, 3), (_WHITE, 6, 0.45, 2)):
        top = -54
        plume = loop([(0, top), (width, top + 12), (width / 2, top + reach * length * 0.6), (0, top + reach * length),
                      (-width / 2, top + reach * length * 0.6), (-width, top + 12)])
        easel.airbrush(plume, color, blur)
    return easel.picture()


def paint_bolt() -> Picture:
    easel = Easel(40, 88)
    easel.airbrush(ellipse(0, 0, 8, 30), rgb(0x20E0A0), 4)
    easel.airbrush(ellipse(0, -8, 3.5, 19), _WHITE, 1)
    return easel.picture()


def paint_shield() -> Picture:
    easel = Easel(184, 184)
    easel.airbrush(circle(0, 0, 78).difference(circle(0, 0, 68)), rgb(0x2A80FF), 4.5, 0.6)
    easel.fill(circle(0, 0, 76), _GLOW, 0.07)
    for start in range(0, 360, 60):
        easel.stroke(arc(0, 0, 77, start, start + 44), rgb(0xA8ECFF), 2.5, 0.9)
    return easel.picture()
