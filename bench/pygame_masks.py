"""Prints the seconds that pygame's Mask.overlap takes on two masks, and whether they touch.

usage: pygame_masks.py INNER_A OUTER_A INNER_B OUTER_B X Y    Each mask is a ring in 128 by 128 texels.
"""

import math
import os
import sys
import timeit

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame  # noqa: E402

SIDE = 128
CALLS = 200_000


def ring(inner: int, outer: int) -> pygame.mask.Mask:
    mask = pygame.mask.Mask((SIDE, SIDE))
    for y in range(SIDE):
        for x in range(SIDE):
            mask.set_at((x, y), inner <= math.hypot(x + 0.5 - SIDE / 2, y + 0.5 - SIDE / 2) <= outer)
    return mask


def main(numbers: list[int]) -> None:
    first, second, offset = ring(*numbers[:2]), ring(*numbers[2:4]), tuple(numbers[4:])
    names = {"overlap": first.overlap, "second": second, "offset": offset}
    seconds = min(timeit.repeat("overlap(second, offset)", globals=names, number=CALLS, repeat=3))
    print(seconds / CALLS, int(first.overlap(second, offset) is not None))


if __name__ == "__main__":
    main([int(argument) for argument in sys.argv[1:]])
