"""Lays out the whole ground: the fenced field and the farm around it. Needs the packages of canvas.py."""

import random

import crops
import fence
import ground
import pond
import trees
from canvas import Canvas
from easel import Picture
from palette import APPLE, BLOSSOM, CREAM, LEAF, LIME, SPRUCE
from trees import Tree

# No crown reaches over the field, where it would look as though it should hide the sprites.
_TREES = [
    # North
    Tree(-670, -500, 88, LIME), Tree(-515, -492, 76, LEAF, APPLE), Tree(-345, -500, 80, LEAF, APPLE),
    Tree(-180, -488, 72, LEAF, APPLE), Tree(-430, -436, 26, LIME), Tree(-262, -434, 24, SPRUCE, CREAM),
    Tree(-78, -446, 33, LIME, BLOSSOM), Tree(-60, -540, 58, SPRUCE), Tree(610, -448, 34, SPRUCE, CREAM),
    Tree(695, -510, 84, LEAF),
    # East
    Tree(870, -470, 116, SPRUCE), Tree(790, -300, 84, LEAF, APPLE), Tree(945, -270, 82, LIME),
    Tree(850, -135, 78, LEAF, APPLE), Tree(738, -175, 30, LIME, BLOSSOM), Tree(742, -405, 36, LIME),
    Tree(740, -62, 26, SPRUCE), Tree(952, -70, 40, SPRUCE, CREAM),
    # South
    Tree(895, 475, 112, LEAF), Tree(720, 500, 82, LIME), Tree(748, 385, 34, SPRUCE, BLOSSOM),
    Tree(555, 495, 76, LEAF, APPLE), Tree(385, 510, 86, SPRUCE), Tree(466, 438, 27, LIME, CREAM),
    Tree(225, 492, 72, LEAF, APPLE), Tree(120, 446, 32, LIME, BLOSSOM), Tree(100, 535, 48, SPRUCE),
    Tree(-560, 446, 32, SPRUCE, CREAM), Tree(-660, 505, 86, LEAF, APPLE),
    # West
    Tree(-865, 465, 118, SPRUCE), Tree(-800, 280, 82, LIME), Tree(-945, 265, 76, LEAF, APPLE),
    Tree(-742, 392, 32, LEAF, BLOSSOM), Tree(-738, 184, 27, SPRUCE, CREAM), Tree(-740, 26, 29, LIME, BLOSSOM),
    Tree(-870, -455, 122, LEAF), Tree(-748, -368, 40, SPRUCE, CREAM), Tree(-935, -10, 42, SPRUCE),
]


def paint() -> Picture:
    canvas = Canvas(1920, 1080)
    # Each layer has its own generator, so that editing one does not reshuffle the others.
    ground.paint(canvas, random.Random(11))
    pond.paint(canvas, random.Random(12))
    rng = random.Random(13)
    crops.paint_bed(canvas, rng, 10, -556, 13, (crops.cabbage, crops.carrot, crops.cabbage))
    crops.paint_bed(canvas, rng, -505, 424, 13, (crops.pumpkin, crops.carrot, crops.pumpkin))
    crops.paint_bed(canvas, rng, -990, -300, 6, (crops.carrot, crops.cabbage, crops.cabbage, crops.carrot,
                                                 crops.pumpkin))
    fence.paint(canvas, random.Random(14))
    trees.paint(canvas, random.Random(15), _TREES)
    return canvas.picture()
