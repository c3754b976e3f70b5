"""The parameters of the functions in `weft`, for finding and explaining a call that does not fit them."""

import ast
import difflib
import re
from collections.abc import Iterable
from types import BuiltinFunctionType

_CALL_ERROR = r"(?s)(\w+)\(\): incompatible \w+ arguments\..*?1\. [\w.]*\((.*?)\)(?: -> .*?)?\n\nInvoked with: (.*)"


def suggest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    by_case = {each.lower(): each for each in known if not each.startswith("_")}
    nearest = difflib.get_close_matches(name.lower(), by_case, 1, cutoff)
    return f"did you mean {by_case[nearest[0]]}?" if nearest else ""


def shorten_call_error(error: BaseException) -> None:
    """pybind11 refuses a call in four lines, of which the first says nothing. This makes them one."""
    if type(error) is TypeError and (match := re.match(_CALL_ERROR, str(error))):
        name, parameters, given = match.groups()
        parameters = re.sub(r"^self: [\w.]+(, )?", "", parameters)
        error.args = (f"{name}({parameters}) cannot take {given.replace('; kwargs:', ',') or 'no arguments'}",)


def call_mismatch(name: str, function: object, call: ast.Call) -> tuple[str, str] | None:
    """Why a call cannot fit one of the engine's functions, and a hint."""
    is_spread = any(isinstance(each, ast.Starred) for each in call.args) or not all(each.arg for each in call.keywords)
    if is_spread or not isinstance(function, BuiltinFunctionType):
        return None
    # pybind11 keeps a signature only as the first line of the docstring.
    head = (function.__doc__ or "").partition("\n")[0].rpartition(" -> ")[0]
    definition = ast.parse(f"def {head}: pass").body[0]
    assert isinstance(definition, ast.FunctionDef)
    taken = definition.args
    positional = [each.arg for each in taken.posonlyargs + taken.args]
    by_keyword = [each.arg for each in taken.args + taken.kwonlyargs]
    keywords = [str(each.arg) for each in call.keywords]
    if len(call.args) > len(positional):
        return f"{name} takes at most {len(positional)} arguments by position", f"it is {head}"
    for keyword in keywords if taken.kwarg is None else ():
        if keyword not in by_keyword:
            return f"{name} has no parameter {keyword}", suggest(keyword, by_keyword) or f"it is {head}"
    for required in positional[len(call.args):len(positional) - len(taken.defaults)]:
        if required not in keywords:
            return f"{name} needs the argument {required}", f"it is {head}"
    return None
