"""Makes every image, sheet and sound of the Asteroids sample into its assets/.

    PYTHONPATH=scripts/art /usr/bin/python3 samples/asteroids/art/draw.py

Needs python3-cairo, python3-numpy, python3-pil and python3-shapely. Sprites are drawn larger than they are shown.
"""

from pathlib import Path

import noises
import ship
import space
from sheets import Clip, cycle, save_grid, save_image

_ASSETS = Path(__file__).resolve().parents[1] / "assets"


def main() -> None:
    save_grid(_ASSETS, "rocks", [Clip("all", [space.paint_rock(seed) for seed in range(4)], 1)])
    save_grid(_ASSETS, "flame", [Clip("burn", cycle(4, ship.paint_flame), 0.04)])
    save_grid(_ASSETS, "blast", [Clip("burst", cycle(16, space.paint_blast), 0.035, loops=False)], columns=4)
    for name, picture in {"ship": ship.paint(), "bolt": ship.paint_bolt(), "shield": ship.paint_shield()}.items():
        save_image(_ASSETS, name, picture)
    sounds = {"shot": noises.shot(), "boom": noises.boom(), "engine": noises.engine(), "wave": noises.wave_begins(),
              "over": noises.game_over(), "drift": noises.drift()}
    for name, signal in sounds.items():
        noises.save(_ASSETS / f"sounds/{name}.wav", signal, loops=name in ("engine", "drift"))
    space.paint_sky().convert("RGB").save(_ASSETS / "images/sky.jpg", quality=90, subsampling=0, optimize=True)


if __name__ == "__main__":
    main()
