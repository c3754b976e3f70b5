"""The animals' voices, and the other short sounds."""

from collections.abc import Callable

import numpy as np

from synth import (RATE, Signal, add, bell, contour, edges, hertz, noise, pluck, resonate, reverberate, ringing, rustle,
                   thump, times, tone, whistle)

_THROAT = [1 / number for number in range(1, 40)]


def _outdoors(signal: Signal, tail: float, share: float) -> Signal:
    return reverberate(np.pad(signal, (0, round(tail * RATE))), tail, share)


def _bark() -> Signal:
    seconds = 0.19
    rough = 1 + 0.5 * np.sin(2 * np.pi * 95 * times(seconds))
    voice = tone(contour(seconds, [300, 520, 560, 480, 380, 270]), _THROAT) * rough + 1.1 * noise(seconds)
    opened = contour(seconds, [0, 1, 1, 0.6, 0.2, 0])
    wide, shut = resonate(voice, (850, 220, 1), (1500, 260, 0.9), (2700, 400, 0.3)), resonate(voice, (420, 160, 0.9))
    mouth = wide * opened + shut * (1 - opened)
    return _outdoors(np.tanh(2.5 * mouth) * contour(seconds, [0, 1, 1, 0.9, 0.7, 0.45, 0.2, 0]), 0.4, 0.2)


def _bleat(pitch: float, seconds: float) -> Signal:
    quaver = np.sin(2 * np.pi * 11 * times(seconds)) * contour(seconds, [0, 0.8, 1, 1])
    voice = tone(pitch * contour(seconds, [0.86, 1.04, 1.02, 1, 0.97, 0.88]) * (1 + 0.045 * quaver), _THROAT)
    opened = np.minimum(times(seconds) / 0.07, 1)
    vowel = resonate(voice + 0.25 * noise(seconds), (760, 130, 1), (1750, 170, 1.5), (2650, 240, 0.9))
    mouth = vowel * opened + resonate(voice, (260, 90, 0.5)) * (1 - opened)
    return _outdoors(mouth * (1 + 0.6 * quaver) * edges(seconds, 0.03, 0.16), 0.3, 0.15)


def _howl() -> Signal:
    seconds = 2.3
    pitch = contour(seconds, [290, 440, 500, 515, 520, 516, 505, 490, 440, 360]) + 4 * np.sin(30 * times(seconds))
    return _outdoors(tone(pitch, (1, 0.35, 0.12, 0.03)) * edges(seconds, 0.35, 0.8), 1.4, 0.7)


def _growl() -> Signal:
    seconds = 0.8
    voice = tone(contour(seconds, [70, 88, 96, 78]), _THROAT) + 1.4 * noise(seconds)
    rattle = (0.5 + 0.5 * np.sin(2 * np.pi * 29 * times(seconds))) ** 2
    return resonate(voice * rattle, (330, 150, 1), (900, 260, 0.7)) * edges(seconds, 0.1, 0.25)


def _yelp() -> Signal:
    track = np.zeros(RATE // 2)
    for start, level in ((0, 1), (0.17, 0.6), (0.31, 0.35)):
        pitch = contour(0.13, [800, 1350, 1150, 780]) * (0.85 + 0.15 * level)
        add(track, start, level * tone(pitch, (1, 0.45, 0.15)) * edges(0.13, 0.01, 0.06))
    return _outdoors(track, 0.3, 0.2)


def _gate() -> Signal:
    track = np.zeros(RATE)
    knock = ringing(210, 0.2, [(1, 1, 30), (2.4, 0.7, 40), (5.1, 0.4, 60)])
    creak = tone(contour(0.45, [70, 120, 105, 170, 140]), [1] * 30)
    add(track, 0, knock)
    add(track, 0.1, 0.3 * resonate(creak, (900, 90, 1), (1700, 140, 0.7)) * edges(0.45, 0.08, 0.1))
    add(track, 0.56, 0.7 * knock)
    return _outdoors(track, 0.2, 0.2)


def _phrase(instrument: Callable[[float, float], Signal], notes: str, pace: float, last: float) -> Signal:
    names = notes.split()
    track = np.zeros(round((pace * len(names) + last + 0.7) * RATE))
    for index, name in enumerate(names):
        add(track, index * pace, instrument(hertz(name), last if index == len(names) - 1 else pace))
    return _outdoors(track, 0.4, 0.25)


def _fanfare(notes: str, pace: float) -> Signal:
    lower = " ".join(f"{name[:-1]}{int(name[-1]) - 1}" for name in notes.split())
    return _phrase(whistle, notes, pace, 0.9) + _phrase(pluck, lower, pace, 0.9)


def _brook() -> Signal:
    rng, track = np.random.default_rng(3), resonate(noise(6), (900, 900, 0.35))
    for _ in range(260):
        pitch, seconds = rng.uniform(450, 1500), rng.uniform(0.02, 0.06)
        drop = tone(contour(seconds, [pitch, pitch * 1.7]), (1,)) * edges(seconds, 0.004, seconds)
        add(track, rng.uniform(0, 6), rng.uniform(0.02, 0.14) * drop)
    return track


def _birds() -> Signal:
    rng, track = np.random.default_rng(4), resonate(noise(14), (300, 300, 0.12))
    for start in (0.5, 2.9, 4.2, 7.3, 9.8, 12.1):
        shape, pace, level = rng.uniform(2400, 4300, 4), rng.uniform(0.09, 0.17), rng.uniform(0.15, 0.5)
        for call in range(rng.integers(2, 7)):
            chirp = tone(contour(0.07, list(shape * (1 - 0.02 * call))), (1,)) * edges(0.07, 0.015, 0.03)
            add(track, start + call * pace, level * chirp)
    return reverberate(track, 0.9, 0.5)


def _crickets() -> Signal:
    t = times(6)
    chirps = sum(level * np.sin(2 * np.pi * pitch * t) * np.maximum(np.sin(2 * np.pi * 28 * t), 0) ** 2
                 * np.clip(4 * np.sin(2 * np.pi * rate * t + pitch) - 1.5, 0, 1)
                 for pitch, rate, level in ((4200, 1.5, 0.3), (4650, 7 / 6, 0.16)))
    return reverberate(chirps + resonate(noise(6), (220, 200, 0.3)), 0.7, 0.5)


def make_all() -> dict[str, Signal]:
    return {"bark": _bark(), "baa": _bleat(235, 0.72), "bleat": _bleat(370, 0.5), "howl": _howl(), "growl": _growl(),
            "yelp": _yelp(), "creak": _gate(), "leap": rustle(0.3, 1300, [0, 0.6, 1, 0.4, 0]),
            "land": thump(0.16, 190, 70) + rustle(0.16, 2200, [1, 0.25, 0.05, 0]),
            "penned": bell(hertz("G5"), 0.05), "click": ringing(820, 0.08, [(1, 1, 60), (2.7, 0.4, 90)]),
            "chosen": _phrase(bell, "D5 G5", 0.07, 0.1), "saved": _phrase(bell, "G5 B5 D6 G6", 0.07, 0.2),
            "taken": _phrase(pluck, "E4 D#4 B3", 0.2, 0.5), "won": _fanfare("D5 G5 B5 D6 D6 B5 D6 G6", 0.13),
            "lost": _fanfare("B5 G5 F#5 D#5 E5", 0.3), "brook": _brook(), "birds": _birds(), "crickets": _crickets()}
