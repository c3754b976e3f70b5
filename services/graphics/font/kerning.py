"""The pairs of Weft Sans whose shapes leave a hole between them, and how far to close it."""

_ROUND = "cdegoqçèéêóôøö"
_ROUND_CAPITALS = "CGOQÇÓÖØ"
_A = "AÀÁÂÃÄÅ"
_STOPS = ".,…"
_CLOSING = "'\"’”"

# (left characters, right characters, font units). Digits are never kerned, which keeps them tabular.
_RULES = [
    (_A, "TVY", -65),
    (_A, "W", -45),
    (_A, _ROUND_CAPITALS + "Uvwy", -24),
    (_A + "L", _CLOSING, -70),
    ("TVYP", _A + "J", -65),
    ("FW", _A + "J", -45),
    ("DOÓÖØ", _A + "TVXY", -24),
    ("U", _A, -20),
    ("KLTVXY", _ROUND_CAPITALS, -24),
    ("L", "TVY", -80),
    ("L", "Wvwy", -45),
    ("R", "TVY", -20),
    ("TY", _ROUND + "as", -80),
    ("TY", "mnpruvwxyz", -52),
    ("V", _ROUND + "as", -50),
    ("W", _ROUND + "as", -36),
    ("FVW", "mnpru", -22),
    ("FKP", _ROUND + "a", -22),
    ("FPTVWY", _STOPS, -85),
    ("frvwy", _STOPS, -52),
    ("fkrvwxy", _ROUND, -12),
    ("beop", "vwxy", -11),
    ("frvwy", "a", -10),
    ("‘“", _A + "J", -70),
    ("’'", "ds", -40),
]


def pairs() -> dict[tuple[str, str], int]:
    """The adjustment to the advance between each kerned pair of characters."""
    return {(left, right): amount for lefts, rights, amount in _RULES for left in lefts for right in rights}
