"""Draws every image and sheet of the Dog sample into its assets/, with the brushes and colours of HelloWorld's farm.

    PYTHONPATH=scripts/art:samples/hello_world/art /usr/bin/python3 samples/dog/art/draw.py

Needs python3-cairo, python3-pil and python3-shapely. Sprites are drawn larger than they are shown.
"""

from pathlib import Path

import garden
import moves
import overlays
import props
import thoughts
from sheets import save_grid, save_image

_ASSETS = Path(__file__).resolve().parents[1] / "assets"


def main() -> None:
    save_grid(_ASSETS, "biscuit", moves.clips(), columns=10)
    save_grid(_ASSETS, "thought", thoughts.clips(), columns=13)
    save_grid(_ASSETS, "butterfly", props.butterfly_clips())
    stills = {"ball": props.paint_ball(), "shadow": props.paint_shadow(), "mouse": props.paint_mouse(),
              "hint_bar": overlays.paint_panel(1120, 104), "badge": overlays.paint_panel(880, 104)}
    for name, picture in stills.items():
        save_image(_ASSETS, name, picture)
    garden.paint().convert("RGB").save(_ASSETS / "images/garden.jpg", quality=85, subsampling=0, optimize=True)


if __name__ == "__main__":
    main()
