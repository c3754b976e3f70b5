"""The bases of tree nodes, and how the engine ticks one."""

from __future__ import annotations

import enum
from types import GeneratorType
from typing import Any

import weft

from . import native
from .instance import Instance
from .owner import RoutineRunner, refuse_async
from .session import Session


class Status(enum.Enum):
    """What a tick gives. The numbers are those of the engine."""

    SUCCESS = 0
    FAILURE = 1
    RUNNING = 2
    SKIPPED = 3

    def __bool__(self) -> bool:
        return self is Status.SUCCESS


class _Node:
    entity: weft.Entity
    _weft_tick: native.Tick

    def tick(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} needs a method tick")

    def halt(self) -> None: ...


class ActionNode(_Node):
    """A leaf that may run for many ticks."""


class ConditionNode(_Node):
    """A leaf that answers at once."""


class _Parent(_Node):
    @property
    def child_count(self) -> int:
        return self._weft_tick.child_count()

    def tick_child(self, index: int = 0) -> Status:
        return Status(self._weft_tick.tick_child(index))

    def halt_child(self, index: int = 0) -> None:
        self._weft_tick.halt_child(index)


class DecoratorNode(_Parent):
    """A node with one child."""


class ControlNode(_Parent):
    """A node with one child or more."""


class RunningNode(Instance):
    """One node of one entity, from its start until it finishes or is halted."""

    def __init__(self, session: Session, name: str, entity: weft.Entity, inputs: dict[str, object]) -> None:
        super().__init__(session.modules, session.instances, "tree node", name, entity, inputs)
        self._session = session
        self._runner: RoutineRunner | None = None
        self._ticks_left = 0
        self.is_disabled = (name, entity) in session.failed_nodes

    def create(self) -> None:
        if not self.is_disabled:
            super().create()

    def fail(self, error: BaseException) -> None:
        self._session.failed_nodes.add((self.key[1], self.entity))
        super().fail(error)

    def tick(self, tick: native.Tick, inputs: dict[str, object], outputs: list[str]) -> int:
        status: Status | None = self.call(self._tick, tick, inputs, outputs)
        return (Status.FAILURE if status is None else status).value

    def _tick(self, tick: native.Tick, inputs: dict[str, object], outputs: list[str]) -> Status:
        values = vars(self.object)
        values.update(inputs, _weft_tick=tick)
        status = self._advance()
        if status is Status.RUNNING and isinstance(self.object, ConditionNode):
            raise TypeError("a ConditionNode answers at once; make it an ActionNode")
        for name in outputs:
            if name in values:
                tick.write(name, values[name])
        return status

    def _advance(self) -> Status:
        if self._runner is None:
            result = self.object.tick()
            if not isinstance(result, GeneratorType):
                return self._status_of(result)
            self._runner = RoutineRunner(result)
        self._ticks_left = self._ticks_left - 1 if self._ticks_left > 1 else self._runner.advance()
        if self._ticks_left > 0:
            return Status.RUNNING
        result, self._runner = self._runner.result, None
        return self._status_of(result)

    def _status_of(self, result: object) -> Status:
        if isinstance(result, Status):
            return result
        refuse_async(result)
        is_done = result is None and not isinstance(self.object, ConditionNode)
        return Status.SUCCESS if is_done or result else Status.FAILURE

    def halt(self, tick: native.Tick) -> None:
        if not self.is_disabled:
            self.object._weft_tick = tick
            if self._runner is not None:
                self.call(self._runner.close)
            self.call(self.object.halt)
