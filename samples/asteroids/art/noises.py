"""The sounds."""

import wave
from pathlib import Path

import numpy as np

from space import Field

_RATE = 22050


def _sweep(start: float, end: float, share: Field) -> Field:
    return np.sin(2 * np.pi * np.cumsum(start * (end / start) ** share) / _RATE)


def shot() -> Field:
    share = np.linspace(0, 1, _RATE // 6)
    return np.tanh(2 * _sweep(1500, 260, share)) * (1 - share) ** 2 * 0.3


def boom() -> Field:
    share = np.linspace(0, 1, _RATE * 4 // 5)
    hiss = np.random.default_rng(1).normal(0, 1, len(share))
    crack, rumble = (np.convolve(hiss, np.hanning(width), "same") / width ** 0.5 for width in (9, 90))
    body = 0.5 * crack * np.exp(-22 * share) + (0.7 * rumble + 0.5 * _sweep(110, 35, share)) * np.exp(-5 * share)
    return np.tanh(body) * (1 - share) * 0.8


def engine() -> Field:
    """Noise that is shaped as a spectrum, and so loops with no seam."""
    hertz = np.fft.rfftfreq(_RATE, 1 / _RATE)
    phases = np.exp(2j * np.pi * np.random.default_rng(2).random(len(hertz)))
    roar = np.fft.irfft(phases * hertz / (1 + (hertz / 130) ** 2.2))
    return 0.45 * roar / np.abs(roar).max()


def _tune(seconds: float, notes: list[tuple[float, int, float]], decay: float) -> Field:
    """Each note is a start, semitones from A3, and a level. What rings past the end comes in at the start."""
    time = np.arange(round(seconds * _RATE)) / _RATE
    tune = np.zeros(len(time))
    for start, semitones, level in notes:
        phase = 2 * np.pi * 220 * 2 ** (semitones / 12) * time
        bell = np.sin(phase + 1.4 * np.exp(-2 * decay * time) * np.sin(2 * phase)) + 0.5 * np.sin(1.004 * phase)
        tune += np.roll(level * bell * np.exp(-decay * time) * np.minimum(time * 200, 1), round(start * _RATE))
    return tune


def wave_begins() -> Field:
    return _tune(1.4, [(0.09 * place, note, 0.13) for place, note in enumerate((12, 15, 19, 24))], 6)


def game_over() -> Field:
    return _tune(3.2, [(0.3 * place, note, 0.2) for place, note in enumerate((7, 3, 0, -5, -12))], 3.2)


def drift() -> Field:
    """Four bars of a pulse, under a slow arpeggio."""
    notes = []
    for bar, (root, third) in enumerate(((0, 3), (-4, 4), (-7, 3), (-5, 4))):
        notes += [(2.4 * bar + 0.6 * beat, root - 12 - 5 * (beat % 2), 0.16) for beat in range(4)]
        notes += [(2.4 * bar + 0.3 * step, root + 12 + note, 0.035)
                  for step, note in enumerate((0, 7, 12, third + 12, 12, 7, third, 7))]
    tune = _tune(9.6, notes, 3.5)
    return tune + 0.35 * np.roll(tune, round(0.45 * _RATE))


def save(file: Path, signal: Field, loops: bool) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    onset = 1 if loops else np.minimum(np.arange(len(signal)) / 40, 1)
    with wave.open(str(file), "wb") as output:
        output.setparams((1, 2, _RATE, 0, "NONE", ""))
        output.writeframes((signal * onset * 32767).astype("<i2").tobytes())
