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


def save(file: Path, signal: Field) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    onset = np.minimum(np.arange(len(signal)) / 40, 1)
    with wave.open(str(file), "wb") as output:
        output.setparams((1, 2, _RATE, 0, "NONE", ""))
        output.writeframes((signal * onset * 32767).astype("<i2").tobytes())
