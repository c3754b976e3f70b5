"""`weft.after`, `weft.every` and `weft.start`."""

from collections.abc import Callable
from types import GeneratorType

from .owner import Handle, Routine, Task, current_owner, checked_steps


def _timer(steps: int, repeats: bool, function: Callable[..., object], arguments: tuple[object, ...]) -> Handle:
    owner, steps = current_owner(), checked_steps(steps, "a delay")
    if not callable(function):
        raise TypeError(f"a timer needs a function, not {function!r}; leave out the parentheses after its name")

    def run() -> Routine:
        while True:
            yield steps
            owner.handle(function, *arguments)
            if not repeats:
                return

    return Task(owner, run()).resume()


def after(steps: int, function: Callable[..., object], *arguments: object) -> Handle:
    """Calls a function once, so many steps from now."""
    return _timer(steps, False, function, arguments)


def every(steps: int, function: Callable[..., object], *arguments: object) -> Handle:
    """Calls a function each time that so many steps have passed."""
    return _timer(steps, True, function, arguments)


def start(routine: Routine) -> Handle:
    """Runs a generator to its first `yield` now, and on from each when its wait is over."""
    if not isinstance(routine, GeneratorType):
        raise TypeError(f"start needs a generator, not {routine!r}; call a function that has a yield")
    return Task(current_owner(), routine).resume()
