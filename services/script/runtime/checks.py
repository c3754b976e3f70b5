"""What `weft check` finds in scripts. None of their code runs."""

import ast
from collections.abc import Iterator
from importlib.machinery import PathFinder
from types import ModuleType

import weft

from .behavior import action_fault
from .declarations import Catalog
from .signatures import call_mismatch, suggest
from .source import Fault, Outline, is_reserved

_ACTION_USES = ("weft.action", "weft.input.pressed", "weft.input.just_pressed", "weft.input.just_released",
                "weft.input.value", "weft.input.prompt")


def _module_at(path: str) -> ModuleType | None:
    found = weft if path == "weft" else getattr(weft, path[5:], None) if path.startswith("weft.") else None
    return found if isinstance(found, ModuleType) else None


class Check:
    """`properties` has the property names of each model, `users` the models that name each behaviour, and `actions`
    the flags of each event of every action map."""

    def __init__(self, catalog: Catalog, properties: dict[str, list[str]], users: dict[str, list[str]],
                 actions: dict[str, int]) -> None:
        self._catalog = catalog
        self._properties = properties
        self._users = users
        self._actions = actions
        # The methods that scripts call, hand over or decorate.
        nodes = [node for outline in catalog.outlines.values() for node in outline.nodes]
        self._used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        self._used |= {node.name for node in nodes if isinstance(node, ast.FunctionDef) and node.decorator_list}

    def faults(self) -> list[Fault]:
        found = []
        for module, outline in self._catalog.outlines.items():
            source = self._catalog.sources[module]
            checks = (self._imports, self._api_names, self._calls, self._spawns, self._model_tests, self._action_names)
            for check in checks if source.is_valid else ():
                found += [Fault(source.file, *fault) for fault in check(outline)]
        for declared in self._catalog.declarations.values():
            outline = self._catalog.outlines[declared.module]
            node = outline.classes[declared.name]
            warnings = [*self._handlers(node, declared.base), *self._parameters(node, declared.base, outline)]
            if declared.base == "Behavior":
                warnings += self._own_properties(node)
            found += [Fault(declared.file, *warning, False) for warning in warnings]
        return sorted(set(found))

    def named_models(self, outline: Outline) -> list[str]:
        """The models whose names stand in a script, in whatever way it uses them."""
        texts = {node.value.lower() for node in outline.texts()}
        return [model for model in self._properties if model.lower() in texts]

    def _imports(self, outline: Outline) -> Iterator[tuple[int, str, str, bool]]:
        scripts = [source.name for source in self._catalog.sources.values()]
        for name, node in outline.imports.items():
            if name.startswith("."):
                yield node.lineno, "a script is in no package", "import another by its name alone", True
            elif is_reserved(name) and name in scripts:
                yield node.lineno, f"this imports Python's {name}, and not the script", "rename the script", False
            elif scripts.count(name) > 1:
                yield node.lineno, f"several scripts are called {name}", "rename all but one", True
            elif not (name in scripts or is_reserved(name) or PathFinder.find_spec(name)):
                if not any(isinstance(outer, (ast.Try, ast.If)) for outer in outline.ancestors(node)):
                    yield node.lineno, f"there is no script or module {name}", suggest(name, scripts + ["weft"]), True

    @staticmethod
    def _api_names(outline: Outline) -> Iterator[tuple[int, str, str, bool]]:
        uses = [(node.lineno, outline.dotted(node)) for node in outline.nodes if isinstance(node, ast.Attribute)]
        uses += [(node.lineno, f"{node.module}.{alias.name}") for node in outline.nodes
                 if isinstance(node, ast.ImportFrom) for alias in node.names if alias.name != "*"]
        for line, dotted in uses:
            path, _, name = dotted.rpartition(".")
            if (owner := _module_at(path)) is not None and not hasattr(owner, name):
                yield line, f"{path} has no {name}", suggest(name, dir(owner)), True

    @staticmethod
    def _calls(outline: Outline) -> Iterator[tuple[int, str, str, bool]]:
        for call in (node for node in outline.nodes if isinstance(node, ast.Call)):
            path, _, name = outline.dotted(call.func).rpartition(".")
            owner = _module_at(path)
            if owner and (fault := call_mismatch(f"{path}.{name}", getattr(owner, name, None), call)):
                yield call.lineno, *fault, True

    def _model_tests(self, outline: Outline) -> Iterator[tuple[int, str, str, bool]]:
        models = {model.lower() for model in self._properties}
        for text in outline.texts():
            call = outline.parents[text]
            is_test = isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr == "is_a"
            if is_test and text.value.lower() not in models:
                yield text.lineno, f"there is no model {text.value}", suggest(text.value, self._properties), False

    def _spawns(self, outline: Outline) -> Iterator[tuple[int, str, str, bool]]:
        by_case = {model.lower(): names for model, names in self._properties.items()}
        for call, model in outline.calls("weft.spawn", "weft.entities", "weft.particles.burst_at"):
            if (names := by_case.get(model.lower())) is None:
                yield call.lineno, f"there is no model {model}", suggest(model, self._properties), True
                continue
            for keyword in call.keywords if outline.dotted(call.func) == "weft.spawn" else ():
                if keyword.arg and keyword.arg not in names and keyword.arg not in ("name", "world"):
                    message = f"the model {model} has no property {keyword.arg}"
                    yield keyword.lineno, message, suggest(keyword.arg, names), True

    def _action_names(self, outline: Outline) -> Iterator[tuple[int, str, str, bool]]:
        for call, action in outline.calls(*_ACTION_USES):
            phase = None
            if outline.dotted(call.func) == "weft.action":
                given = [*call.args[1:], *(each.value for each in call.keywords), ast.Constant("activate")][0]
                phase = str(given.value) if isinstance(given, ast.Constant) else None
            if fault := action_fault(self._actions, action, phase):
                yield call.lineno, *fault, True

    def _handlers(self, node: ast.ClassDef, base: str) -> Iterator[tuple[int, str, str]]:
        known = dir(getattr(weft, base))
        handlers = ", ".join(name for name in known if name.startswith("on_"))
        for method in node.body:
            if isinstance(method, ast.FunctionDef) and method.name not in known and method.name not in self._used:
                hint = "" if method.name.startswith("_") else suggest(method.name, known, 0.85)
                if hint or (method.name.startswith("on_") and handlers):
                    yield method.lineno, f"Weft never calls {method.name}", hint or f"it calls {handlers}"

    @staticmethod
    def _parameters(node: ast.ClassDef, base: str, outline: Outline) -> Iterator[tuple[int, str, str]]:
        for method in (each for each in node.body if isinstance(each, ast.FunctionDef)):
            marks = {outline.dotted(getattr(each, "func", None)) for each in method.decorator_list}
            model = getattr(getattr(getattr(weft, base), method.name, None), "__code__", None)
            if marks and marks <= {"weft.event", "weft.action"}:
                given = ["self", min(marks).removeprefix("weft.")]
            elif not marks and (model is not None or method.name == "__init__"):
                given = ["self"] if model is None else list(model.co_varnames[:model.co_argcount])
            else:
                continue
            most = len(method.args.posonlyargs + method.args.args)
            if most - len(method.args.defaults) > len(given) or (most < len(given) and method.args.vararg is None):
                hint = f"write def {method.name}({', '.join(given)})"
                yield method.lineno, f"{method.name} cannot take the arguments that Weft gives it", hint

    def _own_properties(self, node: ast.ClassDef) -> Iterator[tuple[int, str, str]]:
        models = self._users.get(node.name, [])
        names = [name for model in models for name in self._properties.get(model, [])]
        for use in ast.walk(node) if models else ():
            if isinstance(use, ast.Attribute) and ast.unparse(use.value) == "self.entity":
                if use.attr not in names and not hasattr(weft.Entity, use.attr):
                    message = f"no model with the behavior {node.name} has a property {use.attr}"
                    yield use.lineno, message, suggest(use.attr, names + dir(weft.Entity))
