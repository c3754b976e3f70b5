"""Paints the dog in any pose. He faces right. Needs the packages of canvas.py."""

from typing import Literal, NamedTuple

from canvas import Canvas
from colors import Ramp, mix, ramp, rgb
from palette import APPLE, CREAM, DOWN, INK, SHADE, WHITE
from props import paint_ball_on
from shapes import Point, Shape, arc, circle, curve, ellipse, line, loop, place, polar, union

GROUND = 118

_COAT = ramp(0xCF8338, 0xEDA653, 0xFBC77E)
_SADDLE = ramp(0x6B3F26, 0x8A5531, 0xA86E41)
_TONGUE = ramp(0xDB5A70, 0xF58597, 0xFFB0B8)
_NOSE = rgb(0x2E1C18)
_OUTLINE = 2.8


class Pose(NamedTuple):
    """Paws are near then far, each as how far forward and how far off the ground. Angles are degrees clockwise."""

    hip: Point = (-52, 52)
    chest: Point = (18, 48)
    head: Point = (52, -14)
    nod: float = 0
    hind_paws: tuple[Point, Point] = ((-62, 0), (-38, 0))
    front_paws: tuple[Point, Point] = ((14, 0), (38, 0))
    tail: float = 0
    ears: float = 0
    eyes: Literal["open", "shut", "glad"] = "open"
    mouth: Literal["shut", "panting", "ball"] = "shut"
    tongue: float = 0
    is_down: bool = False


def _shaded(tones: Ramp) -> Ramp:
    return Ramp(mix(tones.dark, INK, 0.2), mix(tones.dark, tones.base, 0.2), tones.dark)


def _leg(joint: Point, paw: Point, bend: float) -> tuple[Shape, Shape]:
    """The whole leg, and its white sock."""
    x, y = paw[0], GROUND - 11 - paw[1]
    knee = ((joint[0] + x) / 2 + bend, (joint[1] + y) / 2 + 4)
    upper = union([circle(*joint, 20), circle(*knee, 13.5)]).convex_hull
    leg = union([upper, line([knee, (x, y)]).buffer(12.5), ellipse(x + 5, y + 1, 17, 11)]).buffer(5).buffer(-5)
    return leg, leg.intersection(circle(x + 3, y + 4, 23))


def _paint_leg(canvas: Canvas, joint: Point, paw: Point, bend: float, hidden: Shape | None) -> None:
    """A far leg is shaded. A near one has no outline where it lies in `hidden`, so that it grows out of the body."""
    leg, sock = _leg(joint, paw, bend)
    coat, white = (_shaded(_COAT), _shaded(CREAM)) if hidden is None else (_COAT, CREAM)
    with canvas.inside(leg.buffer(8) if hidden is None else leg.buffer(8).difference(hidden)):
        canvas.sunlit(leg, coat, 4, _OUTLINE)
    canvas.sunlit(sock, white, 3, 0)
    for toe in (7, 14):
        x, y = paw[0] + toe, GROUND - paw[1]
        canvas.stroke(line([(x - 1, y - 6), (x, y)]), INK, 1.8, 0.7)


def _paint_tail(canvas: Canvas, pose: Pose) -> None:
    x, y = pose.hip[0] - 24, pose.hip[1] - 14
    spine = curve([(x, y), polar(26, 212 + pose.tail * 0.6, x, y), polar(52, 238 + pose.tail, x, y)])
    knots = [spine.interpolate(step / 12, normalized=True) for step in range(13)]
    tail = union(circle(at.x, at.y, 11 - abs(step - 6) ** 2 * 0.11) for step, at in enumerate(knots))
    canvas.sunlit(tail.buffer(4).buffer(-4), _SADDLE, 3, _OUTLINE)
    canvas.sunlit(tail.intersection(circle(knots[-1].x, knots[-1].y, 19)), CREAM, 2.5, 0)


def _paint_body(canvas: Canvas, pose: Pose) -> None:
    (hx, hy), (cx, cy) = pose.hip, pose.chest
    neck = union([circle(cx + 6, cy - 6, 30), circle(pose.head[0] - 10, pose.head[1] + 18, 26)]).convex_hull
    body = union([union([circle(hx, hy, 35), circle(cx, cy, 39)]).convex_hull, neck]).buffer(14).buffer(-14)
    _paint_leg(canvas, (hx + 12, hy + 8), pose.hind_paws[1], -6, None)
    _paint_leg(canvas, (cx + 14, cy + 10), pose.front_paws[1], 0, None)
    canvas.sunlit(body, _COAT, 7, _OUTLINE)
    with canvas.inside(body):
        canvas.sunlit(union([circle(hx - 4, hy - 36, 36), circle((hx + cx) / 2 - 4, (hy + cy) / 2 - 36, 34)])
                      .buffer(10).buffer(-10).intersection(body), _SADDLE, 5, 0)
        canvas.sunlit(ellipse(cx + 32, cy + 2, 24, 44, 8).intersection(body), CREAM, 4, 0)
    if pose.is_down:
        haunch = ellipse(hx + 4, GROUND - 29, 31, 27, -15)
        canvas.sunlit(haunch, _COAT, 5, _OUTLINE * 0.8)
        canvas.sunlit(ellipse(pose.hind_paws[0][0], GROUND - 9, 22, 10), CREAM, 3, _OUTLINE)
    else:
        rump = body.buffer(-1).intersection(circle(hx, hy - 8, 40))
        _paint_leg(canvas, (hx - 4, hy + 8), pose.hind_paws[0], -7, rump)
    _paint_leg(canvas, (cx - 2, cy + 10), pose.front_paws[0], 0, circle(cx - 2, cy - 6, 33))


def _paint_ear(canvas: Canvas, root: Point, degrees: float, tones: Ramp) -> None:
    ear = loop([(2, -8), (17, 4), (20, 36), (10, 62), (-10, 64), (-21, 40), (-15, 6)])
    canvas.sunlit(place(ear, *root, degrees), tones, 5, _OUTLINE)


def _paint_eye(canvas: Canvas, x: float, y: float, width: float, pose: Pose) -> None:
    if pose.eyes == "open":
        canvas.fill(ellipse(x, y, width, 10.5), _NOSE)
        canvas.fill(ellipse(x + 1, y + 5, width * 0.55, 3.6), _SADDLE.light, 0.8)
        canvas.fill(circle(x - width * 0.25, y - 4, 3.4), WHITE)
    elif pose.eyes == "shut":
        canvas.stroke(arc(x, y - 2, width, 20, 160), _NOSE, 3.4)
    else:
        canvas.stroke(arc(x, y + 5, width, 200, 340), _NOSE, 3.6)
    canvas.stroke(arc(x, y - 8, 11, 245, 290), _SADDLE.base, 3.4)


def _paint_mouth(canvas: Canvas, pose: Pose) -> None:
    """What shows under the muzzle."""
    if pose.mouth == "shut":
        return
    jaw = ellipse(28, 35, 24, 18, 10)
    canvas.sunlit(jaw, CREAM, 3, _OUTLINE)
    canvas.fill(ellipse(30, 32, 19, 15, 10), mix(APPLE.dark, INK, 0.6))
    if pose.mouth == "ball":
        paint_ball_on(canvas, 42, 42, 21)
    else:
        tip = (33 - pose.ears * 0.15, 49 + 6 * pose.tongue)
        canvas.sunlit(line([(31, 38), tip]).buffer(9), _TONGUE, 3, _OUTLINE * 0.7)
        canvas.stroke(line([(31, 36), (tip[0], tip[1] - 1)]), _TONGUE.dark, 1.8)


def _paint_head(canvas: Canvas, pose: Pose) -> None:
    collar = curve([(-36, 28), (-14, 46), (16, 47)]).buffer(6.5)
    canvas.sunlit(collar, APPLE, 3, _OUTLINE * 0.8)
    canvas.sunlit(circle(2, 59, 7.5), DOWN, 2.5, _OUTLINE * 0.7)
    _paint_ear(canvas, (32, -30), pose.ears * 0.8 - 24 + max(0, pose.nod) * 0.7, _shaded(_SADDLE))
    skull = union([ellipse(0, -4, 49, 44), ellipse(-2, 12, 47, 30)])
    muzzle = loop([(8, 12), (28, 0), (54, -1), (67, 12), (60, 29), (36, 34), (14, 29)])
    canvas.sunlit(skull, _COAT, 6, _OUTLINE)
    with canvas.inside(skull):
        canvas.fill(loop([(12, -52), (20, -50), (24, -20), (36, 2), (44, 40), (0, 44), (-6, 22), (12, 2), (15, -22)]),
                    CREAM.light)
        canvas.airbrush(ellipse(-16, 15, 10, 6), _TONGUE.base, 3, 0.65)
    _paint_mouth(canvas, pose)
    with canvas.inside(muzzle.buffer(8).difference(ellipse(10, -6, 38, 27, -28))):
        canvas.stroke(muzzle, INK, 2 * _OUTLINE)
    canvas.fill(muzzle, CREAM.light)
    canvas.fill(muzzle.difference(place(muzzle, -1, -5)), CREAM.dark, 0.55)
    canvas.stroke(arc(7, 24, 6, 120, 235), INK, 2.6)
    for x, y in ((36, 17), (43, 21), (35, 24)):
        canvas.fill(circle(x, y, 1.3), CREAM.dark)
    canvas.fill(loop([(46, 1), (58, -4), (69, 1), (66, 11), (58, 15), (50, 10)]), _NOSE)
    canvas.fill(ellipse(56, 1, 5, 2.2, -8), WHITE, 0.7)
    _paint_eye(canvas, 0, -9, 8.5, pose)
    _paint_eye(canvas, 35, -13, 7, pose)
    _paint_ear(canvas, (-32, -32), pose.ears + 16 - pose.nod * 0.5, _SADDLE)


def paint(canvas: Canvas, pose: Pose) -> None:
    canvas.airbrush(ellipse((pose.hip[0] + pose.chest[0]) / 2 + 10, GROUND - 2, 88, 13), SHADE, 3, 0.3)
    _paint_tail(canvas, pose)
    _paint_body(canvas, pose)
    with canvas.posed(*pose.head, pose.nod):
        _paint_head(canvas, pose)
