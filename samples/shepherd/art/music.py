"""Three tunes in six-eight time, each a seamless loop.

A bar is its chord, a colon, and six quavers, where `-` holds the note before and `.` is a rest.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from synth import RATE, Signal, add, bass, bell, drone, hertz, pluck, reverberate, rustle, thump, whistle

_CHORDS = {"G": "G2 D3 G3 B3 D4", "C": "C3 G3 C4 E4 G4", "D": "D3 A3 D4 F#4 A4", "Em": "E2 B2 G3 B3 E4",
           "Am": "A2 E3 A3 C4 E4", "Bm": "B2 F#3 B3 D4 F#4"}


class Tune(NamedTuple):
    quaver: float
    lead: Callable[[float, float], Signal]
    drums: float
    bars: str


TUNES = {
    "air": Tune(0.27, whistle, 0, """
        G: B4 - D5 G5 - - | C: E5 - G5 E5 - C5 | G: D5 - B4 G4 - B4 | D: A4 - - - - . |
        G: B4 - D5 G5 - - | C: A5 - G5 E5 - G5 | D: F#5 - D5 A4 B4 C5 | G: B4 - - - - . |
        Em: E5 - F#5 G5 - B5 | Bm: F#5 - - D5 - - | C: E5 - D5 C5 - E5 | G: D5 - - B4 - . |
        Am: C5 - E5 A5 - G5 | Em: G5 - E5 B4 - - | D: A4 - D5 F#5 - A5 | G: G5 - - - - ."""),
    "jig": Tune(0.175, whistle, 1, """
        G: G4 B4 D5 G5 - D5 | C: E5 G5 E5 C5 - E5 | G: D5 B4 G4 B4 - D5 | D: A4 - B4 A4 - . |
        G: G4 B4 D5 G5 - D5 | C: E5 F#5 G5 A5 - G5 | D: F#5 E5 D5 A4 B4 C5 | G: B4 - G4 G4 - . |
        Em: B5 - G5 E5 F#5 G5 | D: A5 - F#5 D5 E5 F#5 | C: G5 - E5 C5 D5 E5 | G: D5 B4 D5 G5 - A5 |
        Em: B5 A5 G5 E5 - G5 | Bm: F#5 E5 D5 B4 - D5 | D: A4 D5 E5 F#5 G5 A5 | G: G5 - - G5 - . |
        C: E5 - - G5 - - | G: D5 - - B4 - - | Am: C5 - B4 A4 - C5 | D: F#5 - - D5 - . |
        C: E5 - - G5 - - | G: B5 - - G5 - - | D: A5 G5 F#5 E5 D5 C5 | D: A4 - - - . ."""),
    "nocturne": Tune(0.21, bell, 0.8, """
        Em: E5 - - B4 - E5 | Em: G5 - F#5 E5 - - | C: E5 - - C5 - E5 | Bm: F#5 - - B4 - - |
        Em: E5 - - B4 - E5 | G: G5 - A5 B5 - - | Am: A5 - G5 E5 - C5 | Bm: B4 - - - - . |
        C: G5 - E5 C6 - B5 | G: B5 - G5 D5 - - | Am: A5 - E5 C5 - A5 | Em: G5 - E5 B4 - - |
        C: C5 E5 G5 B5 - G5 | D: A5 - F#5 D5 - - | Bm: B4 D5 F#5 A5 - F#5 | Em: E5 - - - - ."""),
}


def _play(track: Signal, start: float, signal: Signal, pan: float) -> None:
    for side, way in zip(track, (-1, 1)):
        add(side, start, signal * np.sqrt((1 + way * pan) / 2))


def _accompany(track: Signal, tune: Tune, start: float, chord: list[float]) -> None:
    beat = 3 * tune.quaver
    for quaver, string in enumerate((1, 2, 3, 4, 3, 2)):
        accent = 0.34 if quaver % 3 == 0 else 0.24
        _play(track, start + quaver * tune.quaver, accent * pluck(chord[string], beat), -0.45)
        shake = rustle(0.07, 6000, [0, 1, 0.3, 0], quaver) * (0.3 if quaver % 3 == 2 else 0.12)
        _play(track, start + quaver * tune.quaver, tune.drums * shake, 0.5)
    for half in (0, 1):
        _play(track, start + half * beat, 0.3 * bass(chord[half], beat), 0)
        _play(track, start + half * beat, tune.drums * (0.4 - 0.15 * half) * thump(0.25, 150, 68), 0)
    for pipe in chord[2:4]:
        _play(track, start, 0.045 * drone(pipe, 2 * beat + 0.3), 0.4)


def perform(tune: Tune) -> Signal:
    """The left and the right channel."""
    bars = [bar.split() for bar in tune.bars.split("|")]
    track = np.zeros((2, round(len(bars) * 6 * tune.quaver * RATE)))
    for number, (chord, *quavers) in enumerate(bars):
        start = number * 6 * tune.quaver
        _accompany(track, tune, start, [hertz(note) for note in _CHORDS[chord.rstrip(":")].split()])
        for index, note in enumerate(quavers):
            if note not in "-.":
                length = 1 + next(held for held, after in enumerate([*quavers[index + 1:], "."]) if after != "-")
                voice = tune.lead(hertz(note), length * tune.quaver)
                _play(track, start + index * tune.quaver, (0.22 if tune.lead is whistle else 0.36) * voice, 0.15)
    return np.array([reverberate(side, 1.6, 0.35, seed) for seed, side in enumerate(track)])
