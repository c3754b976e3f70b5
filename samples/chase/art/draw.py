"""Draws every image and sheet of the Chase sample into its assets/.

    PYTHONPATH=scripts/art /usr/bin/python3 samples/chase/art/draw.py

Needs python3-cairo, python3-pil and python3-shapely. Sprites are drawn at twice their size in the world.
"""

from pathlib import Path

import angler
import brain
import lights
import props
import seabed
import submarine
from sheets import paletted, save_aseprite, save_grid, save_image

_ASSETS = Path(__file__).resolve().parents[1] / "assets"


def main() -> None:
    save_aseprite(_ASSETS, "brain", brain.clips())
    save_grid(_ASSETS, "submarine", submarine.clips(), columns=6)
    save_grid(_ASSETS, "angler", angler.clips())
    save_grid(_ASSETS, "bubbles", lights.bubble_clips())
    save_grid(_ASSETS, "sparkle", lights.sparkle_clips())
    save_grid(_ASSETS, "marker", lights.marker_clips())
    stills = {"clam": props.paint_clam(), "pearl": props.paint_pearl(), "boulder": props.paint_boulder(),
              "portal": props.paint_portal(), "vortex": lights.paint_vortex()}
    for name, picture in stills.items():
        save_image(_ASSETS, name, paletted(picture))
    gradients = {"glow": lights.paint_glow(), "beam": lights.paint_beam(), "vignette": lights.paint_vignette()}
    for name, picture in gradients.items():
        save_image(_ASSETS, name, picture)
    seabed.paint().convert("RGB").save(_ASSETS / "images/seabed.jpg", quality=80, optimize=True)


if __name__ == "__main__":
    main()
