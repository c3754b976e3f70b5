"""`weft.Behavior`, and how the engine calls one."""

from __future__ import annotations

from collections.abc import Callable
from types import GeneratorType
from typing import Any, TypeVar

import weft

from . import native
from .instance import Instance
from .owner import Handle, refuse_async
from .session import Session
from .signatures import suggest

_Method = TypeVar("_Method")
# The names of a class's methods, by what they handle: ("event", name) or ("action", name, phase).
Handlers = dict[tuple[str, ...], list[str]]
# Each phase of an action, with the name and the bit of the flag that makes a map send it.
_PHASES = {"activate": ("ON_ACTIVATE", 1), "hold": ("CONTINUOUS", 4), "deactivate": ("ON_DEACTIVATE", 2)}


class Behavior:
    """Code that belongs to one entity."""

    entity: weft.Entity

    def on_create(self) -> Any: ...

    def on_step(self, seconds: float) -> None: ...

    def on_destroy(self) -> None: ...

    def on_quit(self) -> None: ...

    def on_contact(self, contact: weft.Contact) -> Any: ...

    def on_contact_end(self, contact: weft.Contact) -> Any: ...

    def on_action(self, action: weft.Action) -> Any: ...

    def on_event(self, event: weft.Event) -> Any: ...

    def on_reload(self) -> Any: ...

    def __hash__(self) -> int:
        # A hash of the address would give a set another order in each run.
        return hash((self.entity, type(self).__name__))


def _handler_decorator(*subject: str) -> Callable[[_Method], _Method]:
    if not isinstance(subject[1], str):
        raise TypeError(f'this decorator needs a name: @weft.{subject[0]}("Name")')

    def mark(method: _Method) -> _Method:
        vars(method).setdefault("_weft_handles", []).append(subject)
        return method

    return mark


def event(name: str) -> Callable[[_Method], _Method]:
    """Makes a method the handler of the events with this name."""
    return _handler_decorator("event", name)


def action(name: str, phase: str = "activate") -> Callable[[_Method], _Method]:
    """Makes a method the handler of one phase of an action."""
    if phase not in _PHASES:
        raise ValueError(f"an action's phase is one of {', '.join(_PHASES)}, not {phase!r}")
    return _handler_decorator("action", name, phase)


def action_fault(actions: dict[str, int], name: str, phase: str | None = None) -> tuple[str, str] | None:
    """The message and the hint if no map has an action, or sends that phase of it. `actions` has each one's flags."""
    if name not in actions:
        return f"no action map has an event {name}", suggest(name, actions)
    if phase is None:
        return None
    if phase not in _PHASES:
        return f"an action has no phase {phase}", suggest(phase, _PHASES) or f"it has {', '.join(_PHASES)}"
    flag, bit = _PHASES[phase]
    if not actions[name] & bit:
        return (f"no action map sends the phase {phase} of {name}, so this handler would never run",
                f"add {flag} to the Flags of its actions")
    return None


def _handlers_of(kind: type) -> Handlers:
    handlers: Handlers = {}
    for ancestor in reversed(kind.__mro__):
        for name, method in vars(ancestor).items():
            for subject in getattr(method, "_weft_handles", ()) if callable(method) else ():
                if name not in handlers.setdefault(subject, []):
                    handlers[subject].append(name)
    return handlers


class RunningBehavior(Instance):
    def __init__(self, session: Session, name: str, entity: weft.Entity) -> None:
        super().__init__(session.modules, session.instances, "behavior", name, entity, {})
        self._session = session
        self._handlers: Handlers = {}
        self._connections: list[Handle] = []
        self._entity = entity
        session.behaviors.setdefault(entity, []).append(self)

    def _defines(self, method: str) -> bool:
        return getattr(type(self.object), method) is not getattr(Behavior, method)

    def connect(self) -> None:
        kind = type(self.object)
        if kind not in self._session.handlers:
            self._session.handlers[kind] = _handlers_of(kind)
            self._check_actions(kind)
        self._handlers = self._session.handlers[kind]
        while self._connections:
            self._connections.pop().cancel()
        if self._defines("on_contact") or self._defines("on_contact_end"):
            self._connections.append(self.adopt(native.on_touch(self._entity, self._on_touch)))
        if self._defines("on_action") or any(subject[0] == "action" for subject in self._handlers):
            self._connections.append(self.adopt(native.on_action(self._entity, self._on_action)))
        native.invalidate_step_handlers()

    def _check_actions(self, kind: type) -> None:
        """Reports the handlers of a class that no action map can call."""
        handled = {key[1:]: names for key, names in self._session.handlers[kind].items() if key[0] == "action"}
        actions = native.action_phases() if handled else {}
        for (name, phase), methods in handled.items():
            if fault := action_fault(actions, name, phase):
                code = getattr(getattr(kind, methods[0]), "__code__", None)
                file = code and self._modules.current_files().get(code.co_filename)
                place = (file, code.co_firstlineno) if code and file else self.place
                native.report(*place, *fault, True)

    def step_handler(self) -> object:
        """What the engine calls in each step, straight from C++; None for nothing."""
        return None if self.is_disabled or not self._defines("on_step") else self.object.on_step

    def check_step_result(self, result: object) -> None:
        if isinstance(result, GeneratorType):
            self.fail(TypeError("on_step cannot yield, since every step calls it anew; wait in a loop in on_create"))
        self.call(refuse_async, result)

    def _dispatch(self, subject: tuple[str, ...], general: str, argument: object) -> None:
        for method in (*self._handlers.get(subject, ()), general):
            if not self.is_disabled:
                self.handle(getattr(self.object, method), argument)

    def _on_touch(self, contact: weft.Contact, begins: bool) -> None:
        self._dispatch((), "on_contact" if begins else "on_contact_end", contact)

    def _on_action(self, fired: weft.Action) -> None:
        self._dispatch(("action", fired.name, fired.phase), "on_action", fired)

    def deliver(self, sent: weft.Event) -> None:
        self._dispatch(("event", sent.name), "on_event", sent)

    def _call_last(self, method: str) -> None:
        if not self.is_disabled and self.handle(getattr(self.object, method)) is not None and not self.is_disabled:
            self.fail(TypeError(f"{method} cannot yield, since nothing of a behavior runs after it"))

    def quit(self) -> None:
        self._call_last("on_quit")

    def finish(self) -> None:
        self._call_last("on_destroy")
        self.close()

    def close(self) -> None:
        super().close()
        others = [each for each in self._session.behaviors.get(self._entity, ()) if each is not self]
        self._session.behaviors[self._entity] = others
        if not others:
            del self._session.behaviors[self._entity]
