"""Holds the stubs against the running `weft` module: the same names, and the same parameters and defaults."""

import ast
import inspect
import re
import types
from pathlib import Path


def _parameters(arguments):
    """Names, kinds and defaults. pybind11 shows no names for * and **, and a stub's `...` is any default."""
    positional = arguments.posonlyargs + arguments.args
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    listed = [("/" if each in arguments.posonlyargs else "", each, default)
              for each, default in zip(positional, defaults)]
    listed += [("*", each, default) for each, default in zip(arguments.kwonlyargs, arguments.kw_defaults)]
    named = [(kind + each.arg, "required" if default is None else ast.literal_eval(default))
             for kind, each, default in listed if each.arg != "self"]
    return named + [("*", bool(arguments.vararg)), ("**", bool(arguments.kwarg))]


def _real_parameters(function):
    if isinstance(function, types.FunctionType):
        signature = inspect.signature(function)
        plain = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
        text = str(signature.replace(parameters=plain, return_annotation=signature.empty))
    else:
        text = function.__doc__.partition("\n")[0].rpartition(" -> ")[0]
        text = text[text.index("("):]
        while "[" in text:
            text = re.sub(r"\[[^][]*\]", "", text)
        text = re.sub(r": [\w.:]+( \| [\w.:]+)*", "", text)
    return _parameters(ast.parse(f"def f{text}: pass").body[0].args)


def _agree(stub, real):
    return len(stub) == len(real) and all(a == b or a == (b[0], ...) for a, b in zip(stub, real))


def _members(body, classes, bases=()):
    members = {}
    for base in bases:
        if isinstance(base, ast.Name) and base.id.startswith("_"):
            members |= _members(classes[base.id].body, classes, classes[base.id].bases)
    for node in body:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            members.setdefault(node.name, node)
        elif isinstance(node, ast.AnnAssign):
            members[node.target.id] = node
        elif isinstance(node, ast.Assign):
            members[node.targets[0].id] = node
        elif isinstance(node, ast.ImportFrom):
            members |= {alias.asname: node for alias in node.names if alias.asname}
    return members


def _compare(path, real, members, classes):
    inherited = {name for base in getattr(real, "__mro__", ())[1:] if not base.__module__.startswith("weft")
                 for name in dir(base)}
    for name in dir(real):
        if not name.startswith("_") and name not in members and name not in inherited:
            yield f"the stubs lack {path}.{name}"
    for name, node in members.items():
        is_field = isinstance(node, ast.AnnAssign) and node.value is None
        if is_field or name == "__getattr__" or (name.startswith("_") and not name.endswith("__")):
            continue
        if not hasattr(real, name):
            yield f"the module lacks {path}.{name}"
        elif isinstance(node, ast.ClassDef):
            own = _members(node.body, classes, node.bases)
            yield from _compare(f"{path}.{name}", getattr(real, name), own, classes)
        elif isinstance(node, ast.FunctionDef) and not name.startswith("_"):
            if any(ast.unparse(each) == "property" for each in node.decorator_list):
                if not inspect.isdatadescriptor(getattr(real, name)):
                    yield f"{path}.{name} is no property"
            elif not _agree(_parameters(node.args), _real_parameters(getattr(real, name))):
                yield f"{path}.{name} takes {_real_parameters(getattr(real, name))}"


def differences(weft, folder):
    found = []
    stubs = {file.stem: ast.parse(file.read_text()).body for file in Path(folder).glob("*.pyi")}
    modules = {name: each for name, each in vars(weft).items() if isinstance(each, types.ModuleType)}
    for name, module in (modules | {"__init__": weft}).items():
        classes = {node.name: node for node in stubs[name] if isinstance(node, ast.ClassDef)}
        found += _compare(module.__name__, module, _members(stubs[name], classes), classes)
    return found
