"""One step handler, for entities and for plain objects."""

from typing import Any

import weft


class Counts(weft.Behavior):
    def on_step(self, seconds: float) -> None:
        self.entity.Age += seconds


class _PlainEntity:
    def __init__(self) -> None:
        self.Age = 0.0


class _PlainCounts:
    def __init__(self) -> None:
        self.entity: Any = _PlainEntity()

    def on_step(self, seconds: float) -> None:
        self.entity.Age += seconds


class StepsPlainObjects(weft.Behavior):
    def on_create(self) -> None:
        self.objects = [_PlainCounts() for _ in range(self.entity.Count)]

    def on_step(self, seconds: float) -> None:
        for each in self.objects:
            each.on_step(seconds)
        self.entity.Age = self.objects[-1].entity.Age
