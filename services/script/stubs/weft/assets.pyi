"""Assets by URN."""

from . import Asset

def find(urn: str) -> Asset:
    """The one match. Raises weft.Error, with a suggestion, for none or several."""

def find_all(urn: str) -> list[Asset]:
    """Every match, by name."""

def read_bytes(urn: str) -> bytes: ...
def read_text(urn: str) -> str:
    """In whatever encoding it was saved, with plain line ends."""
