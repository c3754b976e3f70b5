"""What a script may load by a name that it computes. In a pattern, `*` stands for each part that is not a literal."""

import ast
import re

from .source import Outline, is_reserved

# A field of str.format, string.Template or the % operator. `%3A` is a URN's own escape.
_FIELD = re.compile(r"\$?\{[^{}]*\}|\$\w+|%(\(\w+\))?[-#0 +]*\d*[dirsx]")


def _pattern(node: ast.AST) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return _FIELD.sub("*", node.value)
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_pattern, node.values))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return _pattern(node.left) + _pattern(node.right)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        return _pattern(node.left)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "format":
        return _pattern(node.func.value)
    return "*"


def urn_patterns(outline: Outline) -> list[tuple[str, int]]:
    """The pattern and the line of each text that starts as a URN and is not a whole one."""
    whole = {text for of_many in (False, True) for text, _ in outline.urns(of_many=of_many)}
    found = []
    for start in outline.nodes:
        if not (isinstance(start, ast.Constant) and isinstance(start.value, str) and start.value[:4].lower() == "urn:"):
            continue
        text: ast.AST = start
        while isinstance(outer := outline.parents[text], (ast.JoinedStr, ast.BinOp)):
            text = outer
        # A docstring, a whole URN, and the "urn:" of startswith are no patterns.
        if text is start and (isinstance(outer, ast.Expr) or start.value in whole or len(start.value) == 4):
            continue
        pattern = _pattern(text) if _pattern(text)[:4].lower() == "urn:" else _pattern(start) + "*"
        found.append((pattern + "*" if pattern.endswith(":") else pattern, start.lineno))
    return found


def imported_names(outline: Outline) -> list[tuple[str, int]]:
    """The name or the pattern, and the line, of each module that may be a script."""
    found = [(name, node.lineno) for name, node in outline.imports.items()]
    found += [(_pattern(node.args[0]), node.lineno) for node in outline.nodes
              if isinstance(node, ast.Call) and node.args
              and outline.dotted(node.func) in ("importlib.import_module", "__import__")]
    return [(name, line) for name, line in found if name and not is_reserved(name)]
