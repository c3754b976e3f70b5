"""Draws every image, sheet and tileset of Shepherd into its assets/, with the brushes of HelloWorld's farm.

    PYTHONPATH=scripts/art:samples/hello_world/art /usr/bin/python3 samples/shepherd/art/draw.py

Needs python3-cairo, python3-numpy, python3-pil and python3-shapely. levels.py lays out the maps, and compose.py makes
the sounds.
"""

from pathlib import Path

import animals
import barriers
import interface
import tilesets
from sheets import paletted, save_grid, save_image

_ASSETS = Path(__file__).resolve().parents[1] / "assets"


def main() -> None:
    save_grid(_ASSETS, "sheep", animals.sheep_clips())
    save_grid(_ASSETS, "dog", animals.canine_clips(animals.COLLIE))
    save_grid(_ASSETS, "wolf", animals.canine_clips(animals.WOLF))
    save_grid(_ASSETS, "icons", interface.icon_clips())
    stills = {"logo": paletted(interface.paint_logo()), "gate": barriers.paint_gate_leaf(), **interface.paint_plain()}
    for name, picture in stills.items():
        save_image(_ASSETS, name, picture)
    tilesets.save_all(_ASSETS)


if __name__ == "__main__":
    main()
