"""Runs a new version of a script in the module of the old one. Classes and functions keep their identity and take the
new code, so that living objects, members of enums and waiting timers all follow."""

import abc
import builtins
import enum
import gc
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import CellType, FunctionType, GetSetDescriptorType, MemberDescriptorType, ModuleType
from typing import Any

# For each function, its earlier versions that something may still hold. Weak, so no host's code outlives it here.
_OLD_VERSIONS: weakref.WeakKeyDictionary[Any, weakref.WeakSet[Any]] = weakref.WeakKeyDictionary()


class LivePatch:
    """One reload of any number of modules, which ends in `commit` or `undo`."""

    def __init__(self) -> None:
        self._before: list[tuple[Any, dict[str, Any]]] = []

    @contextmanager
    def into(self, module: ModuleType) -> Iterator[None]:
        """Empties the module, for the body to fill again."""
        namespace, build = vars(module), builtins.__build_class__
        earlier = dict(namespace)
        self._before.append((module, earlier))

        def build_class(body: Any, name: str, *bases: Any, **keywords: Any) -> Any:
            new = build(body, name, *bases, **keywords)
            if body.__globals__ is not namespace or not isinstance(new, type):
                return new
            outermost, *inner = new.__qualname__.split(".")
            old = earlier.get(outermost)
            for part in inner:
                old = getattr(old, part, None)
            return self._patch_class(old, new) if isinstance(old, type) and _can_patch(old, new) else new

        _replace(module, {key: value for key, value in earlier.items() if key.startswith("__")})
        setattr(builtins, "__build_class__", build_class)
        try:
            yield
        finally:
            setattr(builtins, "__build_class__", build)

    def _patch_class(self, old: type, new: type) -> type:
        self._before.append((old, dict(vars(old))))
        members = dict(vars(new))
        if isinstance(old, enum.EnumMeta):
            members = dict(vars(old)) | {key: value for key, value in members.items() if _is_method(key, value)}
        _replace(old, members)
        # These are the cells in which `super()` finds its class.
        for cell in gc.get_referrers(new):
            if isinstance(cell, CellType):
                cell.cell_contents = old
        return old

    def commit(self) -> None:
        for owner, earlier in self._before:
            for key, new in list(vars(owner).items()):
                if _swap_code(old := earlier.get(key), new):
                    _setter(owner)(owner, key, old)
                elif isinstance(old, type) and isinstance(new, type) and old is not new:
                    # The class could not keep its identity, but its living objects can still follow.
                    for name, method in vars(new).items():
                        _swap_code(vars(old).get(name), method)

    def undo(self) -> None:
        for owner, earlier in reversed(self._before):
            _replace(owner, earlier)


def _is_method(key: str, value: object) -> bool:
    return isinstance(value, (FunctionType, property, classmethod, staticmethod)) and not key.startswith("_")


def _can_patch(old: type, new: type) -> bool:
    def shape(kind: type) -> tuple[object, ...]:
        members = [(key, repr(each.value)) for key, each in getattr(kind, "__members__", {}).items()]
        return kind.__module__, kind.__qualname__, type(kind), kind.__bases__, vars(kind).get("__slots__"), members

    # A metaclass or a base of the game's own may have kept a reference to the new class.
    has_hook = any(isinstance(vars(base).get("__init_subclass__"), classmethod) and base.__module__ != "typing"
                   for base in new.__mro__[1:])
    return type(new) in (type, abc.ABCMeta, enum.EnumMeta) and not has_hook and shape(old) == shape(new)


def _swap_code(old: Any, new: Any) -> bool:
    """Gives `old` the code of `new` and returns True. If it cannot, tries the functions that they wrap instead."""
    if old is not new and _can_swap_code(old, new):
        for version in (old, *_OLD_VERSIONS.get(old, ())):
            for part in ("__code__", "__defaults__", "__kwdefaults__", "__doc__", "__dict__"):
                setattr(version, part, getattr(new, part))
        _OLD_VERSIONS[new] = weakref.WeakSet((old, *_OLD_VERSIONS.get(old, ())))
        return True
    if isinstance(old, (FunctionType, staticmethod, classmethod)) and type(new) is type(old):
        _swap_code(getattr(old, "__wrapped__", None), getattr(new, "__wrapped__", None))
    return False


def _can_swap_code(old: object, new: object) -> bool:
    if not (isinstance(old, FunctionType) and isinstance(new, FunctionType)):
        return False
    return (old.__qualname__ == new.__qualname__ and old.__globals__ is new.__globals__ and "<" not in new.__qualname__
            and old.__code__.co_freevars == new.__code__.co_freevars in ((), ("__class__",)))


def _setter(owner: object) -> Callable[[Any, str, Any], None]:
    # An enum's metaclass refuses setattr for some names.
    return type.__setattr__ if isinstance(owner, type) else setattr


def _replace(owner: Any, members: Mapping[str, Any]) -> None:
    def is_layout(key: str, value: object) -> bool:
        return key == "_abc_impl" or isinstance(value, (GetSetDescriptorType, MemberDescriptorType))

    for key, value in list(vars(owner).items()):
        if key not in members and not is_layout(key, value):
            delattr(owner, key)
    for key, value in members.items():
        if not is_layout(key, value) and vars(owner).get(key, members) is not value:
            _setter(owner)(owner, key, value)
