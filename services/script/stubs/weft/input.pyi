"""Actions and devices. Player 0 and pad 0 are any."""

from typing import final

from . import Handle, Vec2

@final
class Bindings:
    """A player's bindings of a map. A control is text, such as `CTRL+KEY_S`. Each edit is saved at once."""
    def __init__(self, urn: str, player: int = 0) -> None: ...
    @property
    def actions(self) -> list[str]: ...
    def labels(self, action: str) -> list[str]:
        """What to show for each of an action's bindings."""
    def conflicts(self, action: str, control: str, binding: int = 0, part: int = 0) -> list[tuple[str, int, int]]:
        """The action, the binding and the part of each other slot that the same press would act on."""
    def bind(self, action: str, control: str, binding: int = 0, part: int = 0) -> None:
        """The place after the last binding adds one. A d-pad's parts are up, down, left and right."""
    def bind_or_swap(self, action: str, control: str, binding: int = 0, part: int = 0) -> bool:
        """Also gives the slot's old control to each that it conflicts with. False if one cannot take it."""
    def unbind(self, action: str, binding: int = 0) -> None: ...
    def reset(self, action: str | None = None) -> None: ...

def pressed(action: str, player: int = 0) -> bool: ...
def just_pressed(action: str, player: int = 0) -> bool: ...
def just_released(action: str, player: int = 0) -> bool: ...
def value(action: str, player: int = 0) -> Vec2:
    """An action's vector, or its magnitude in x."""

def prompt(action: str, player: int = 0) -> str:
    """The label of an action's first binding, such as `Space`, in the keyboard's layout."""

def label(controls: str) -> str:
    """What to show for a control, a chord or a d-pad: on AZERTY, `Z` for `PLACE_W`."""

def key_at(place: str) -> str | None:
    """The key that the keyboard's layout has at a place: on AZERTY, `KEY_Z` at `PLACE_W`."""

def place_of(key: str) -> str | None:
    """Where the keyboard's layout has a key."""

def is_down(control: str, pad: int = 0) -> bool: ...
def axis(control: str, pad: int = 0) -> float: ...
def pointer() -> Vec2:
    """In view units, which `weft.camera.to_world` takes."""

def typed() -> str: ...
def activate(urn: str, *, player: int = 0, priority: int | None = None) -> Handle:
    """Activates an action map from the next step on."""

def assign(player: int, device: int) -> None:
    """Gives a player a pad, or with 0 the keyboard and mouse."""

def leave(player: int) -> None: ...
def devices_of(player: int) -> list[int]: ...
def allow_joining(players: int) -> None: ...
def start_capture(player: int = 0) -> None:
    """Takes the next press, which acts nowhere, and posts it as `weft.ControlCaptured`."""

def cancel_capture() -> None: ...
