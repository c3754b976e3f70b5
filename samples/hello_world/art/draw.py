"""Draws every image and sheet of the HelloWorld sample into media/.

    PYTHONPATH=scripts/art /usr/bin/python3 samples/hello_world/art/draw.py

Needs python3-cairo, python3-pil and python3-shapely. The same sources and package versions give the same bytes.
Sprites are drawn at twice their size on screen, and characters face the top of the image.
"""

from pathlib import Path

import brain
import critter
import jack
import meadow
import overlays
import woodwork
from sheets import save_grid, save_image

_MEDIA = Path(__file__).resolve().parents[3] / "media"


def main() -> None:
    save_grid(_MEDIA, "jack", jack.clips())
    save_grid(_MEDIA, "brain", brain.clips())
    save_grid(_MEDIA, "critter", critter.clips())
    sprites = {
        "crate": woodwork.paint_crate(),
        "deck": woodwork.paint_deck(),
        "shadow": overlays.paint_shadow(),
        "keycap": overlays.paint_keycap(),
        "keycap_wide": overlays.paint_keycap(208),
        "hud_bar": overlays.paint_panel(2240, 120),
        "menu_panel": overlays.paint_panel(1160, 880, 0.95),
        "hud_badge": overlays.paint_panel(560, 120),
    }
    for name, picture in sprites.items():
        save_image(_MEDIA, name, picture)
    # Full-resolution chroma keeps red apples and small flowers from smearing into the green.
    meadow.paint().convert("RGB").save(_MEDIA / "images/meadow.jpg", quality=84, subsampling=0, optimize=True)


if __name__ == "__main__":
    main()
