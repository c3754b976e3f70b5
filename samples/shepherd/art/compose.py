"""Synthesises every sound and tune of Shepherd into its assets/.

    /usr/bin/python3 samples/shepherd/art/compose.py

Needs python3-numpy, and sox to write Ogg Vorbis.
"""

import subprocess
from pathlib import Path

import numpy as np

import effects
import music
from synth import RATE, Signal

_ASSETS = Path(__file__).resolve().parents[1] / "assets"


def _save(file: Path, channels: Signal) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    samples = (0.85 * channels / np.abs(channels).max()).T.astype("<f4")
    # With -R, the same samples give the same bytes.
    source = ["-t", "f32", "-L", "-r", str(RATE), "-c", str(len(channels)), "-"]
    subprocess.run(["sox", "-R", *source, "-C", "2", str(file)], input=samples.tobytes(), check=True)


def main() -> None:
    for name, signal in effects.make_all().items():
        _save(_ASSETS / f"sounds/{name}.ogg", np.array([signal]))
    for name, tune in music.TUNES.items():
        _save(_ASSETS / f"music/{name}.ogg", music.perform(tune))


if __name__ == "__main__":
    main()
