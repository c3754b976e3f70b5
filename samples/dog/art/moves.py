"""The dog's clips: a pose for each moment of each. Needs the packages of canvas.py."""

from collections.abc import Callable

import puppy
from canvas import Canvas
from easel import Picture
from palette import CREAM
from puppy import Pose
from shapes import Point, circle
from sheets import Clip, cycle, wave

Sign = Callable[[Canvas, float], None]

_SITTING = Pose(hip=(-34, 82), chest=(10, 42), head=(30, -30), hind_paws=((-10, 0), (0, 0)),
                front_paws=((16, 0), (40, 0)), tail=-30, is_down=True)


def _stride(x: float, share: float, reach: float, lift: float) -> Point:
    """A paw that slides back along the ground, and comes forward through the air."""
    return x + reach * wave(share), lift * max(0, wave(share + 0.25))


def _walk(share: float) -> Pose:
    bob = 2.5 * wave(2 * share)
    return Pose(hip=(-52, 52 - bob), chest=(18, 48 + bob), head=(54, -14 + 3 * wave(2 * share - 0.15)),
                hind_paws=(_stride(-56, share, 19, 13), _stride(-42, share + 0.5, 19, 13)),
                front_paws=(_stride(18, share + 0.5, 19, 14), _stride(32, share, 19, 14)),
                tail=14 * wave(share) + 10, ears=4 + 7 * wave(2 * share - 0.3))


def _trot(share: float) -> Pose:
    return _walk(share)._replace(head=(50, -22 + 4 * wave(2 * share - 0.15)), nod=-10, mouth="ball", eyes="glad",
                                 tail=16 + 24 * wave(2 * share), ears=14 + 12 * wave(2 * share - 0.3))


def _run(share: float) -> Pose:
    stretch, rise = wave(share), 11 + 11 * wave(share + 0.05)
    pitch = 7 * wave(share + 0.25)

    def paw(x: float, reach: float, lag: float) -> Point:
        return x + reach * wave(share - lag), max(0, rise * 1.25 + 13 * wave(share - lag) - 6)

    return Pose(hip=(-50 - 7 * stretch, 56 - rise + pitch), chest=(18 + 4 * stretch, 52 - rise - pitch),
                head=(62 + 4 * stretch, -2 - rise - pitch * 0.5), nod=-3,
                hind_paws=(paw(-66, -38, 0), paw(-52, -38, 0.08)), front_paws=(paw(32, 38, 0), paw(44, 38, 0.08)),
                tail=-22 + 14 * wave(share - 0.2), ears=62 + 26 * wave(share - 0.3), mouth="panting",
                tongue=wave(share - 0.2))


def _sit(share: float) -> Pose:
    return _SITTING._replace(head=(30, -30 + 1.5 * wave(2 * share)), nod=-4, tail=-26 + 20 * wave(2 * share),
                             mouth="panting", tongue=wave(2 * share), ears=2 * wave(2 * share - 0.2))


def _blink(share: float) -> Pose:
    return _sit(share)._replace(eyes="shut")


def _sniff(share: float) -> Pose:
    return Pose(hip=(-54, 46), chest=(12, 58), head=(66 + 5 * wave(share), 54 + 2.5 * wave(3 * share)),
                nod=36 + 3 * wave(3 * share), front_paws=((4, 0), (30, 0)), tail=26 + 18 * wave(2 * share),
                ears=-12 + 4 * wave(share), eyes="shut")


def _sleep(share: float) -> Pose:
    breath = 2.2 * wave(share)
    return Pose(hip=(-50, 83 - breath / 2), chest=(8, 80 - breath), head=(52, 68 - breath / 3), nod=8,
                hind_paws=((-24, 0), (-20, 0)), front_paws=((58, 0), (92, 0)), tail=-66, ears=8, eyes="shut",
                is_down=True)


def _bow(share: float) -> Pose:
    return Pose(hip=(-52 + 2 * wave(share), 40), chest=(14, 76), head=(56, 26), nod=-10,
                front_paws=((52, 0), (78, 0)), tail=24 + 26 * wave(share), ears=26 + 6 * wave(share), mouth="panting")


def _puzzle(share: float) -> Pose:
    tilt = max(-1, min(1, 1.8 * wave(share)))
    return _SITTING._replace(head=(30 + 3 * tilt, -28), nod=15 * tilt - 4, ears=8 - 8 * tilt, tail=-52)


def _whiffs(canvas: Canvas, share: float) -> None:
    for puff in range(3):
        age = (share + puff / 3) % 1
        canvas.fill(circle(124 + 22 * age, 108 - 26 * age + 5 * puff, 3 + 4 * age), CREAM.light, 0.85 * (1 - age))


def _frame(pose: Pose, share: float = 0, sign: Sign | None = None) -> Picture:
    canvas = Canvas(312, 276)
    puppy.paint(canvas, pose)
    if sign is not None:
        sign(canvas, share)
    return canvas.picture()


def _clip(name: str, count: int, seconds: float, move: Callable[[float], Pose], sign: Sign | None = None) -> Clip:
    return Clip(name, cycle(count, lambda share: _frame(move(share), share, sign)), seconds)


def clips() -> list[Clip]:
    return [_clip("walk", 8, 0.085, _walk), _clip("run", 8, 0.05, _run), _clip("carry", 8, 0.055, _trot),
            _clip("sit", 4, 0.1, lambda share: _sit(share / 2)),
            _clip("blink", 2, 0.07, lambda share: _blink(share / 4)),
            _clip("bow", 4, 0.066, _bow), _clip("sniff", 8, 0.1, _sniff, _whiffs),
            _clip("sleep", 8, 0.22, _sleep), _clip("puzzle", 10, 0.14, _puzzle)]
