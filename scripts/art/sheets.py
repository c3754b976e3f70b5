"""Packs animations into sprite sheets, in both of the forms that Weft reads. Needs python3-pil."""

import json
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from easel import Picture

_PACKED_WIDTH = 1024


class Clip(NamedTuple):
    """A named run of pictures, each shown for `seconds`. All the pictures of a sheet have one size."""

    name: str
    frames: Sequence[Picture]
    seconds: float
    loops: bool = True


def cycle(count: int, paint: Callable[[float], Picture]) -> list[Picture]:
    """The pictures of one round of a motion. `paint` gets the share of the round that has passed."""
    return [paint(index / count) for index in range(count)]


def wave(share: float) -> float:
    """Swings from 0 to 1, to -1 and back in one round."""
    return math.sin(math.tau * share)


def _spans(clips: Sequence[Clip]) -> list[tuple[Clip, int, int]]:
    """Each clip with the numbers of its first and last frame."""
    spans, first = [], 0
    for clip in clips:
        spans.append((clip, first, first + len(clip.frames) - 1))
        first += len(clip.frames)
    return spans


def save_grid(assets: Path, name: str, clips: Sequence[Clip], columns: int = 8) -> None:
    """Writes images/NAME.png as equal cells, and sheets/NAME.sheet."""
    frames = [frame for clip in clips for frame in clip.frames]
    width, height = frames[0].size
    image = Image.new("RGBA", (width * min(columns, len(frames)), height * math.ceil(len(frames) / columns)))
    for index, frame in enumerate(frames):
        image.paste(frame, (index % columns * width, index // columns * height))
    lines = [f'<Sheet Image="urn:image:{name}" CellSize="{width}, {height}">']
    for clip, first, last in _spans(clips):
        mode = "" if clip.loops else ' Mode="once"'
        lines.append(f'  <Clip Name="{clip.name}" Frames="{first}-{last}" Seconds="{clip.seconds}"{mode}/>')
    _save(assets, image, f"{name}.sheet", "\n".join([*lines, "</Sheet>"]))


def save_aseprite(assets: Path, name: str, clips: Sequence[Clip]) -> None:
    """Writes images/NAME.png with each frame trimmed to what it shows, and sheets/NAME.json in Aseprite's layout."""
    entries = []
    pieces: list[tuple[Picture, tuple[int, int]]] = []
    x = y = bottom = 0
    for clip in clips:
        for frame in clip.frames:
            bounds = frame.getchannel("A").getbbox()
            piece = frame.crop(bounds)
            if x + piece.width > _PACKED_WIDTH:
                x, y = 0, bottom
            size = {"w": piece.width, "h": piece.height}
            entries.append({
                "filename": f"{name} {len(pieces)}", "frame": {"x": x, "y": y, **size},
                "rotated": False, "trimmed": piece.size != frame.size,
                "spriteSourceSize": {"x": bounds[0], "y": bounds[1], **size},
                "sourceSize": {"w": frame.width, "h": frame.height}, "duration": round(clip.seconds * 1000)})
            pieces.append((piece, (x, y)))
            x, bottom = x + piece.width, max(bottom, y + piece.height)
    image = Image.new("RGBA", (_PACKED_WIDTH, bottom))
    for piece, corner in pieces:
        image.paste(piece, corner)
    tags = [{"name": clip.name, "from": first, "to": last, "direction": "forward",
             **({} if clip.loops else {"repeat": "1"})} for clip, first, last in _spans(clips)]
    meta = {"image": f"{name}.png", "format": "RGBA8888", "size": {"w": image.width, "h": image.height},
            "scale": "1", "frameTags": tags}
    _save(assets, image, f"{name}.json", json.dumps({"frames": entries, "meta": meta}, indent=1))


def _save(assets: Path, image: Picture, file: str, text: str) -> None:
    sheet = assets / "sheets" / file
    sheet.parent.mkdir(parents=True, exist_ok=True)
    sheet.write_text(text + "\n")
    save_image(assets, sheet.stem, paletted(image))


def paletted(image: Picture) -> Picture:
    """The image in 256 colours, which takes a quarter of the bytes and shows only in wide gradients."""
    return image.quantize(method=Image.Quantize.LIBIMAGEQUANT)


def save_image(assets: Path, name: str, image: Picture) -> None:
    """Writes images/NAME.png."""
    (assets / "images").mkdir(parents=True, exist_ok=True)
    image.save(assets / "images" / f"{name}.png", optimize=True)
