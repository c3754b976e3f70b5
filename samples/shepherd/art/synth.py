"""Oscillators, filters and a few instruments. A signal is a NumPy array of samples from -1 to 1."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

Signal = Any  # A NumPy array.
RATE = 32000
_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def hertz(note: str) -> float:
    """The frequency of a note such as A4 or F#5."""
    return float(440 * 2 ** ((_STEPS[note[0]] + ("#" in note) - 9) / 12 + int(note[-1]) - 4))


def times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE)) / RATE


def contour(seconds: float, values: Sequence[float]) -> Signal:
    """A line through `values`, which are evenly spaced in time."""
    return np.interp(times(seconds), np.linspace(0, seconds, len(values)), values)


def edges(seconds: float, attack: float, release: float) -> Signal:
    t = times(seconds)
    return np.minimum(t / attack, 1) * np.minimum((seconds - t) / release, 1)


def noise(seconds: float, seed: int = 0) -> Signal:
    return np.random.default_rng(seed).normal(0, 0.3, round(seconds * RATE))


def tone(pitch: Signal, partials: Sequence[float]) -> Signal:
    """Harmonics of these strengths, over a pitch for each sample."""
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return sum(level * np.sin(number * phase) for number, level in enumerate(partials, 1)
               if number * pitch.max() < RATE / 2)


def resonate(signal: Signal, *bands: tuple[float, float, float]) -> Signal:
    """Passes bands, each a centre, a width and a gain. It wraps round, so a loop stays seamless."""
    frequencies = np.fft.rfftfreq(len(signal), 1 / RATE)
    response = sum(gain / (1 + ((frequencies - centre) / width) ** 2) for centre, width, gain in bands)
    return np.fft.irfft(np.fft.rfft(signal) * response, len(signal))


def add(track: Signal, start: float, signal: Signal) -> None:
    """Mixes a signal in. What runs past the end comes round to the start."""
    track[(round(start * RATE) + np.arange(len(signal))) % len(track)] += signal


def reverberate(signal: Signal, seconds: float, share: float, seed: int = 1) -> Signal:
    """It wraps round too, so leave silence after a sound that does not loop."""
    room = resonate(noise(seconds, seed), (600, 2200, 1)) * np.exp(-6 * times(seconds) / seconds)
    room /= np.sqrt((room ** 2).sum())
    return signal + share * np.fft.irfft(np.fft.rfft(signal) * np.fft.rfft(room, len(signal)), len(signal))


def ringing(frequency: float, seconds: float, modes: Sequence[tuple[float, float, float]]) -> Signal:
    """What is struck or plucked. Each mode is a multiple of the frequency, a level and a rate of decay."""
    t = times(seconds)
    return edges(seconds, 0.003, 0.05) * sum(level * np.sin(2 * np.pi * frequency * ratio * t) * np.exp(-decay * t)
                                             for ratio, level, decay in modes if frequency * ratio < RATE / 2)


@cache
def pluck(frequency: float, seconds: float) -> Signal:
    return ringing(frequency, seconds + 0.6, [(n, abs(np.sin(n * 0.7)) / n ** 1.3, 2 + 1.5 * n) for n in range(1, 11)])


@cache
def bell(frequency: float, seconds: float) -> Signal:
    return ringing(frequency, seconds + 0.5, [(1, 1, 5), (2, 0.3, 8), (4.02, 0.15, 15), (5.4, 0.06, 26)])


@cache
def bass(frequency: float, seconds: float) -> Signal:
    return ringing(frequency, seconds, [(1, 1, 2.5), (2, 0.5, 4), (3, 0.2, 7)])


@cache
def whistle(frequency: float, seconds: float) -> Signal:
    t = times(seconds)
    pitch = frequency * (1 - 0.02 * np.exp(-t * 45) + 0.006 * np.sin(34 * t) * np.minimum(t * 3, 1))
    breath = resonate(noise(seconds), (frequency * 2, 500, 0.25))
    return (tone(pitch, (1, 0.2, 0.09, 0.02)) + breath) * edges(seconds, 0.025, 0.06)


@cache
def drone(frequency: float, seconds: float) -> Signal:
    pipes = sum(tone(contour(seconds, [frequency * detune] * 2), (1, 0.4, 0.25, 0.1)) for detune in (0.997, 1.003))
    return pipes * edges(seconds, 0.3, 0.4) / 2


def thump(seconds: float, high: float, low: float) -> Signal:
    t = times(seconds)
    return tone(low + (high - low) * np.exp(-t * 35), (1, 0.2)) * np.exp(-5 * t / seconds) * edges(seconds, 0.002, 0.03)


def rustle(seconds: float, centre: float, loudness: Sequence[float], seed: int = 0) -> Signal:
    return resonate(noise(seconds, seed), (centre, centre / 2, 1)) * contour(seconds, loudness)
