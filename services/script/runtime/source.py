"""Reads a script without running it."""

import ast
import functools
import re
import sys
import tokenize
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple


class Source(NamedTuple):
    """A script's asset name, file and text. `is_valid` is false if it does not compile."""

    name: str
    file: str
    text: str
    is_valid: bool


class Fault(NamedTuple):
    """A diagnostic."""

    file: str
    line: int
    message: str
    hint: str = ""
    is_error: bool = True


def module_names(sources: list[Source]) -> dict[str, Source]:
    """Gives each script its module's name: its own, unless `import` could not tell it from another module."""
    counts = Counter(source.name for source in sources)
    seen: Counter[str] = Counter()
    named = {}
    for source in sources:
        seen[source.name] += 1
        is_free = counts[source.name] == 1 and not is_reserved(source.name)
        named[source.name if is_free else f"{source.name}#{seen[source.name]}"] = source
    return named


def is_reserved(name: str) -> bool:
    return name in sys.stdlib_module_names or name in ("weft", "weft_runtime")


class Outline:
    """A script's syntax tree, and what its names stand for."""

    def __init__(self, tree: ast.Module) -> None:
        self.nodes = list(ast.walk(tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.classes = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}
        self.imports: dict[str, ast.stmt] = {}
        self.aliases: dict[str, str] = {}
        self.starred: list[str] = []
        for node in self.nodes:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                self._add_import(node)

    def _add_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                top = alias.name.partition(".")[0]
                self.aliases[alias.asname or top] = alias.name if alias.asname else top
            else:
                origin = "." * node.level + (node.module or "")
                top = origin.partition(".")[0] or origin
                if alias.name == "*":
                    self.starred.append(origin)
                else:
                    self.aliases[alias.asname or alias.name] = f"{origin}.{alias.name}"
            self.imports.setdefault(top, node)

    def dotted(self, node: ast.AST | None) -> str:
        """`weft.spawn`, however that was imported; empty for what is no name."""
        if isinstance(node, ast.Name):
            return node.id if node.id in self.classes else self.aliases.get(node.id, node.id)
        owner = self.dotted(node.value) if isinstance(node, ast.Attribute) else ""
        return f"{owner}.{node.attr}" if isinstance(node, ast.Attribute) and owner else ""

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def texts(self) -> Iterator[ast.Constant]:
        """The string literals that stand whole: no docstring, and no piece of a longer text."""
        for node in self.nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                if not isinstance(self.parents[node], (ast.Expr, ast.JoinedStr, ast.BinOp, ast.Attribute)):
                    yield node

    def calls(self, *functions: str) -> Iterator[tuple[ast.Call, str]]:
        """The calls of these functions that start with a literal text, and that text."""
        for node in self.nodes:
            if isinstance(node, ast.Call) and node.args and self.dotted(node.func) in functions:
                if isinstance(node.args[0], ast.Constant) and isinstance(node.args[0].value, str):
                    yield node, node.args[0].value

    def urns(self, *, of_many: bool) -> list[tuple[str, int]]:
        """The URN literals that must match one asset, or those that may match many, each with its line."""
        many = {call.args[0] for call, _ in self.calls("weft.assets.find_all")}
        found = [node for node in self.texts() if re.fullmatch(r"(?i)urn:[^{}\n]*[^:{}\n]", node.value)]
        found.sort(key=lambda node: (node.lineno, node.col_offset))
        return [(node.value, node.lineno) for node in found if (node in many) == of_many]


def outline_of(text: str, file: str) -> Outline:
    """Only a file's last version is kept, since a syntax tree is large and each save makes another."""
    kept = _outline_cache(file)
    if (outline := kept.get(text)) is None:
        kept.clear()
        outline = kept[text] = _parse(text)
    return outline


# Global, since scripts are parsed before any host exists. An outline depends on its text alone.
@functools.lru_cache(maxsize=1024)
def _outline_cache(file: str) -> dict[str, Outline]:
    return {}


def _parse(text: str) -> Outline:
    """Of a script with a syntax error only the imports and the heads of classes are kept, so that the models which
    name its behaviours are no second fault."""
    try:
        return Outline(ast.parse(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Outline(ast.parse("\n".join(_salvage(line) for line in text.split("\n"))))


def _salvage(line: str) -> str:
    head = re.match(r"class \w+\([\w., ]*\)", line)
    statement = head[0] + ": pass" if head else line if re.match(r"(import|from) ", line) else ""
    try:
        ast.parse(statement)
    except (SyntaxError, ValueError):
        return ""
    return statement


def declared_encoding(data: bytes) -> str:
    """The encoding that a comment such as `# coding: cp1251` names, as iconv spells it; else UTF-8."""
    try:
        name, _ = tokenize.detect_encoding(iter(data.splitlines(keepends=True)).__next__)
    except SyntaxError:
        # The engine's decoder reads UTF-16 by its byte-order mark, and reports the line of any bad byte.
        name = "utf-8"
    return name.removesuffix("-sig").replace("_", "-").upper()


def syntax_fault(text: str, file: str) -> Fault | None:
    try:
        compile(text, file, "exec", dont_inherit=True)
    except SyntaxError as error:
        return Fault(file, error.lineno or 0, f"{type(error).__name__}: {error.msg}")
    except (RecursionError, MemoryError):
        return Fault(file, 0, "this script nests too deeply for Python's compiler")
    except ValueError as error:
        return Fault(file, 0, str(error))
    return None
