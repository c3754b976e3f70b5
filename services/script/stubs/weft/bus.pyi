"""The message bus. The names of the engine's own messages start with `weft.`, such as `weft.KeyDown`."""

from collections.abc import Callable

from . import Handle, Message, _Value

def subscribe(name: str, handler: Callable[[Message], object]) -> Handle: ...
def post(message_name: str, /, *, after: int = 0, **values: _Value) -> None: ...
