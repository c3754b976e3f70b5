"""The fence around the field, with a shut gate where the path comes in. Needs the packages of canvas.py."""

import random

from canvas import Canvas
from ground import FIELD, GATE_Y
from palette import CREAM, OAK, TIMBER
from shapes import Point, arc, blob, box, line, union

_CLEARANCE = 9  # From the edge of the field to the middle of the fence, so that posts stay out of play.
_SPAN = 76
_GATE_REACH = 52


def _posts() -> list[Point]:
    """The posts in order, clockwise from one side of the gate to the other."""
    left, top, right, bottom = FIELD.buffer(_CLEARANCE).bounds
    corners = [(left, GATE_Y - _GATE_REACH), (left, top), (right, top), (right, bottom), (left, bottom),
               (left, GATE_Y + _GATE_REACH)]
    posts = []
    for (x0, y0), (x1, y1) in zip(corners, corners[1:]):
        spans = round((abs(x1 - x0) + abs(y1 - y0)) / _SPAN)
        posts += [(x0 + (x1 - x0) * i / spans, y0 + (y1 - y0) * i / spans) for i in range(spans)]
    return posts + corners[-1:]


def paint(canvas: Canvas, rng: random.Random) -> None:
    spots = _posts()
    rails = [line([(x + rng.uniform(-2, 2), y + rng.uniform(-2, 2)) for x, y in ends])
             for ends in zip(spots, spots[1:])]
    posts = [blob(rng, x, y, 8.5, 0.07) for x, y in spots]
    gate_x = spots[0][0]
    gate = box(gate_x - 4, GATE_Y - _GATE_REACH, gate_x + 4, GATE_Y + _GATE_REACH)
    canvas.cast_shadow(union([gate, *posts, *(rail.buffer(4) for rail in rails)]), 7)
    for rail in rails:
        canvas.sunlit(rail.buffer(4.2), TIMBER, 2.4, 1.6)
        start = rng.uniform(18, 36)
        canvas.stroke(line([rail.interpolate(along).coords[0] for along in (start, start + 22)]), TIMBER.dark, 1, 0.6)
    canvas.sunlit(gate, CREAM, 2.4, 1.6)
    for picket in range(GATE_Y - 32, GATE_Y + 33, 16):
        canvas.sunlit(box(gate_x - 7, picket - 4, gate_x + 7, picket + 4, 2), CREAM, 2, 1.4)
    for (x, y), post in zip(spots, posts):
        canvas.sunlit(post, TIMBER, 2.6, 1.7)
        turn = rng.uniform(0, 360)
        canvas.stroke(arc(x, y, 3.6, turn, turn + 280), OAK.base, 1.1, 0.7)
