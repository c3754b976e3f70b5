"""An owner is what script code runs for: a behaviour, a tree node, a crowd module or a script's top level. It holds the
timers and subscriptions that the code makes, and an exception switches it off."""

from __future__ import annotations

from collections.abc import Callable, Generator
from types import AsyncGeneratorType, CoroutineType, GeneratorType
from typing import Any

import weft

from . import native
from .error_log import ErrorLog

Routine = Generator[Any, None, Any]


class Handle:
    """A timer, a task, a subscription or anything else that lasts until it is cancelled or its owner ends."""

    def __init__(self, owner: Owner, release: Callable[[], object] | None = None) -> None:
        self._owner = owner
        self._release = release
        owner.handles[self] = None

    @property
    def is_active(self) -> bool:
        return self in self._owner.handles

    def cancel(self) -> None:
        if self.is_active:
            del self._owner.handles[self]
            if self._release is not None:
                self._release()


class Owner:
    """`label` names the owner in messages, and `place` is the file and line for an error with no line in a script."""

    def __init__(self, errors: ErrorLog, clock: Clock, label: str, place: tuple[str, int],
                 entity: weft.Entity | None = None) -> None:
        self.errors = errors
        self.clock = clock
        self.label = label
        self.place = place
        self.entity = entity
        # An ordered set, oldest first.
        self.handles: dict[Handle, None] = {}
        self.is_disabled = False

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Gives the function's result, or None if the owner is off or the function fails."""
        self.is_disabled |= self.errors.is_interrupted
        if self.is_disabled:
            return None
        outer = native.swap_owner(self)
        try:
            return function(*arguments)
        except BaseException as error:
            self.fail(error)
            return None
        finally:
            native.swap_owner(outer)

    def handle(self, handler: Callable[..., Any], *arguments: object) -> Task | None:
        """Calls a handler. One that is a generator goes on as a task."""
        result = self.call(handler, *arguments)
        if result is None:
            return None
        if isinstance(result, GeneratorType):
            return Task(self, result).resume()
        self.call(refuse_async, result)
        return None

    def adopt(self, registration: int) -> Handle:
        """Takes over something that the engine keeps registered."""
        return Handle(self, lambda: native.release(registration))

    def fail(self, error: BaseException) -> None:
        self.is_disabled = True
        native.invalidate_step_handlers()
        self.errors.report(error, self.place, f"{self.label} is switched off")

    def close(self) -> None:
        while self.handles:
            next(reversed(self.handles)).cancel()


def current_owner() -> Owner:
    owner: Owner | None = native.owner()
    if owner is None:
        raise weft.Error("this needs a running behaviour or script")
    return owner


def refuse_async(result: object) -> None:
    """Raises for what an `async def` gives, whose body would never run."""
    if isinstance(result, CoroutineType):
        result.close()
    if isinstance(result, (CoroutineType, AsyncGeneratorType)):
        raise TypeError(f"{result.__name__} cannot be async; a plain function waits with yield")


def checked_steps(steps: object, what: str) -> int:
    if isinstance(steps, bool) or not isinstance(steps, int):
        raise TypeError(f"{what} is a whole number of steps, not {steps!r}; weft.seconds(0.5) gives one")
    if steps < 0:
        raise ValueError(f"{what} cannot be {steps} steps")
    return max(steps, 1)


class RoutineRunner:
    """Runs a generator, which yields what it waits for: nothing, a number of steps or a condition."""

    def __init__(self, routine: Routine) -> None:
        self.routine = routine
        self.result: Any = None
        self._condition: Callable[[], object] | None = None

    def advance(self) -> int:
        """Gives the steps until the next call, or 0 at the end."""
        if self._condition is not None and not self._condition():
            return 1
        try:
            wait = next(self.routine)
            while True:
                self._condition = wait if callable(wait) else None
                try:
                    return 1 if wait is None or callable(wait) else checked_steps(wait, "a wait")
                except (TypeError, ValueError) as error:
                    # Raise the error at the yield, so that it has the script's line.
                    wait = self.routine.throw(error.with_traceback(None))
        except StopIteration as stop:
            self.result = stop.value
            return 0

    def close(self) -> None:
        if not self.routine.gi_running:
            self.routine.close()


class Task(Handle):
    """A generator that the session's clock resumes."""

    def __init__(self, owner: Owner, routine: Routine) -> None:
        self._runner = RoutineRunner(routine)
        self.has_failed = False
        super().__init__(owner, lambda: owner.call(self._runner.close))

    def resume(self) -> Task:
        if self.is_active:
            # The task waits while its owner is disabled, since a reload may enable that again.
            steps = 1 if self._owner.is_disabled else self._owner.call(self._runner.advance)
            if steps and self.is_active:
                self._owner.clock.schedule(self, steps, self._owner.entity)
            else:
                self.has_failed = steps is None
                self.cancel()
        return self


class Clock:
    """Counts steps for tasks. A pause stops it, except for those of entities that have `RunsWhilePaused`."""

    def __init__(self) -> None:
        # The waiting tasks, by the step at which they are due, not counting paused steps.
        self._tasks: dict[int, list[tuple[Task, weft.Entity | None]]] = {}
        self._paused_steps = 0

    def schedule(self, task: Task, steps: int, entity: weft.Entity | None) -> None:
        self._tasks.setdefault(weft.step() - self._paused_steps + steps, []).append((task, entity))

    def tick(self) -> None:
        if weft.is_paused():
            self._skip_paused_step()
        for task, _ in self._tasks.pop(weft.step() - self._paused_steps, []):
            task.resume()

    def _skip_paused_step(self) -> None:
        """Delays every task by this paused step, except those of entities that have `RunsWhilePaused`."""
        self._paused_steps += 1
        waiting, self._tasks = self._tasks, {}
        for due in sorted(waiting):
            for task, entity in waiting[due]:
                runs = entity and getattr(entity, "RunsWhilePaused", False)
                self._tasks.setdefault(due - 1 if runs else due, []).append((task, entity))
