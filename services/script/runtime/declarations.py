"""Finds the behaviours, tree nodes and crowd modules that scripts define, from their text alone."""

import ast
from typing import NamedTuple

from .source import Fault, Outline, Source, module_names, outline_of

# Each base class of `weft`, and the table in which its subclasses' names must be unique.
TABLES = {
    "Behavior": "behavior",
    "CrowdModule": "crowd module",
    "ActionNode": "tree node",
    "ConditionNode": "tree node",
    "DecoratorNode": "tree node",
    "ControlNode": "tree node",
}
_TYPES = {
    "bool": "Boolean",
    "int": "SInt32",
    "float": "Float32",
    "str": "String",
    "Vec2": "Point2",
    "Vec3": "Point3",
    "Color": "ColorA",
    "Entity": "EntityRef",
}
_ROLES = {"tree node": ("In", "Optional", "Out", "InOut"), "crowd module": ("In", "PerAgent")}
# The attributes that the engine sets.
_RESERVED = {"tree node": ("entity",), "crowd module": ("entity", "group")}


class Field(NamedTuple):
    """A port of a node, or an attribute of a crowd module."""

    name: str
    type: str
    role: str
    default: object
    file: str
    line: int


class Declaration(NamedTuple):
    """A class that data files can name."""

    name: str
    base: str
    table: str
    module: str
    file: str
    line: int
    description: str
    fields: tuple[Field, ...]


class Catalog:
    """The declarations of all of a game's scripts."""

    def __init__(self, sources: list[Source]) -> None:
        self.sources = module_names([Source(*source) for source in sources])
        self.outlines = {module: outline_of(source.text, source.file) for module, source in self.sources.items()}
        self.declarations: dict[tuple[str, str], Declaration] = {}
        self.faults: list[Fault] = []
        for module, outline in self.outlines.items():
            for name in outline.classes:
                if not name.startswith("_"):
                    self._declare(module, name)

    def ancestry(self, module: str, name: str, below: tuple[tuple[str, str], ...] = ()) -> list[tuple[str, str]]:
        """The module and the name of each ancestor of a class, the most distant first, and then its own."""
        if module == "weft":
            return [(module, name)] if name in TABLES else []
        outline = self.outlines.get(module)
        if outline is None or (module, name) in below:
            return []
        below += ((module, name),)
        if name not in outline.classes:
            origin, _, original = outline.aliases.get(name, "").rpartition(".")
            places = [(origin, original)] if origin else [(starred, name) for starred in outline.starred]
            return [each for place in places for each in self.ancestry(*place, below)]
        found = []
        for base in reversed(outline.classes[name].bases):
            origin, _, original = outline.dotted(base).rpartition(".")
            found += self.ancestry(origin or module, original, below)
        return found + [(module, name)]

    def with_imports(self, modules: list[str]) -> list[str]:
        """These scripts and all that they import, each after those that it imports."""
        ordered: list[str] = []
        seen: set[str] = set()

        def visit(module: str) -> None:
            if module in self.outlines and module not in seen:
                seen.add(module)
                for imported in self.outlines[module].imports:
                    visit(imported)
                ordered.append(module)

        for module in modules:
            visit(module)
        return ordered

    def _declare(self, module: str, name: str) -> None:
        ancestry = self.ancestry(module, name)
        base = next((base for origin, base in ancestry if origin == "weft"), None)
        source = self.sources[module]
        if base is None or not (source.is_valid or base == "Behavior"):
            return
        table, node = TABLES[base], self.outlines[module].classes[name]
        if (first := self.declarations.get((table, name))) is not None:
            message = f"{self.sources[first.module].name}.py has a {table} {name} already"
            hint = "rename one, or start its name with _ if no data file names it"
            self.faults.append(Fault(source.file, node.lineno, message, hint))
            return
        fields: dict[str, Field] = {}
        for origin, ancestor in ancestry:
            if origin != "weft" and table in _ROLES:
                self._add_fields(fields, origin, ancestor, table)
        description = (ast.get_docstring(node) or "").partition("\n")[0]
        self.declarations[table, name] = Declaration(
            name, base, table, module, source.file, node.lineno, description, tuple(fields.values()))

    def _add_fields(self, fields: dict[str, Field], module: str, name: str, table: str) -> None:
        outline, file = self.outlines[module], self.sources[module].file
        for statement in outline.classes[name].body:
            try:
                if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
                    if (field := _field(statement.target.id, statement, outline, table, file)) is not None:
                        fields[field.name] = field
                elif isinstance(statement, ast.Assign) and (key := outline.dotted(statement.targets[0])) in fields:
                    fields[key] = fields[key]._replace(default=_literal(key, statement.value, outline), file=file,
                                                       line=statement.lineno)
            except ValueError as error:
                hint = "a name that starts with _ is the script's own"
                self.faults.append(Fault(file, statement.lineno, str(error), hint))


def _field(name: str, statement: ast.AnnAssign, outline: Outline, table: str, file: str) -> Field | None:
    role, kind = "In", statement.annotation
    if isinstance(kind, ast.Subscript):
        role, kind = outline.dotted(kind.value).rpartition(".")[2], kind.slice
    if isinstance(kind, ast.BinOp) and isinstance(kind.right, ast.Constant) and kind.right.value is None:
        role, kind = "Optional" if role == "In" else role, kind.left
    if name.startswith("_") or role == "ClassVar":
        return None
    if name in _RESERVED[table]:
        raise ValueError(f"the name {name} is taken in every {table}")
    value_type = _TYPES.get(outline.dotted(kind).rpartition(".")[2])
    if value_type is None or role not in _ROLES[table]:
        raise ValueError(f"{name} of a {table} cannot be {ast.unparse(statement.annotation)}, "
                         f"since data files give only {', '.join(_TYPES)}")
    return Field(name, value_type, role, _literal(name, statement.value, outline), file, statement.lineno)


def _literal(name: str, node: ast.expr | None, outline: Outline) -> object:
    try:
        if isinstance(node, ast.Call) and outline.dotted(node.func).rpartition(".")[2] in _TYPES and not node.keywords:
            return tuple(ast.literal_eval(argument) for argument in node.args) or None
        return None if node is None else ast.literal_eval(node)
    except (ValueError, TypeError):
        raise ValueError(f"the default of {name} must be a literal, since it is read before the script runs") from None
