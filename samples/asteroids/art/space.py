"""The sky, the rocks and the blasts, which are computed for each pixel."""

from typing import Any

import numpy as np
from PIL import Image

from colors import rgb
from easel import Picture

Field = Any  # An array with a number, or a colour, for each pixel.
_SUN = np.array([-0.62, -0.5, 0.6])


def _noise(rng: Any, width: int, height: int, cells: int, octaves: int, stretch: int = 1) -> Field:
    """Smooth, from about -1 to 1."""
    total = np.zeros((height, width))
    for octave in range(octaves):
        across = cells << octave
        grid = rng.uniform(-1, 1, (max(2, across * stretch * height // width), across)).astype(np.float32)
        total += np.asarray(Image.fromarray(grid).resize((width, height), Image.Resampling.BICUBIC)) * 0.56 ** octave
    return total


def _tinted(field: Field, code: int) -> Field:
    return field[..., None] * np.array(rgb(code))


def _unit(field: Field) -> Field:
    return np.clip(field, 0, 1)


def _picture(color: Field, alpha: Field) -> Picture:
    return Image.fromarray((_unit(np.dstack([color, alpha])) * 255).round().astype(np.uint8))


def _square(size: int) -> tuple[Field, Field]:
    """x and y, from -1 to 1."""
    x, y = np.meshgrid(np.linspace(-1, 1, size), np.linspace(-1, 1, size))
    return x, y


def paint_rock(seed: int) -> Picture:
    size, rng = 512, np.random.default_rng(seed + 3)
    x, y = _square(size)
    reach = np.hypot(x, y) / 0.84
    # Cuts give it flat sides, as a stone has that broke from a larger one.
    for angle in np.arange(8) * np.pi / 4 + rng.uniform(-0.3, 0.3, 8):
        reach = (reach ** 14 + np.maximum((x * np.cos(angle) + y * np.sin(angle)) / rng.uniform(0.76, 1.1), 0) ** 14
                 ) ** (1 / 14)
    reach = reach * 0.93 + 0.045 * _noise(rng, size, size, 5, 4)
    height = 0.6 * np.sqrt(_unit(1 - reach ** 2)) + 0.045 * _noise(rng, size, size, 5, 5)
    for radius in (0.26, 0.19, 0.15, *rng.uniform(0.04, 0.11, 11)):
        away = np.hypot(x - rng.uniform(-0.6, 0.6), y - rng.uniform(-0.6, 0.6)) / radius
        height += radius * (0.09 * np.exp(-((away - 1) / 0.22) ** 2) - 0.33 * _unit(1 - away ** 2))
    down, across = np.gradient(height, 2 / size)
    normal = np.dstack([-across, -down, np.ones_like(height)])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    stone = (1 + 0.16 * _noise(rng, size, size, 7, 5))[..., None]
    color = stone * (_tinted(_unit(normal @ _SUN) ** 1.3, (0xC4A488, 0xB09C94, 0xC89670, 0xA8A098)[seed])
                     + _tinted(normal[..., 2], 0x1C1C30) + _tinted(_unit(normal @ (0.75, 0.6, -0.15)) ** 2, 0x3C86C0))
    return _picture(color, _unit((1 - reach) * size / 3)).resize((size // 2, size // 2), Image.Resampling.LANCZOS)


def paint_blast(share: float) -> Picture:
    """Nearly white, for the game to tint."""
    size, rng = 192, np.random.default_rng(5)
    x, y = _square(size)
    away, spread = np.hypot(x, y), 1 - (1 - share) ** 3
    billows = _noise(rng, size, size, 8, 4)
    fire = _unit((0.2 + 0.45 * spread - away + 0.13 * billows * spread) * 4)
    fire *= _unit(1.25 - 1.7 * share + 0.5 * billows * share)
    ring = np.exp(-((away - 0.15 - 0.78 * spread) / 0.022) ** 2) * (1 - share) ** 2 * 0.8
    flash = np.exp(-(away / 0.42) ** 2) * _unit(1 - 3 * share)
    heat = _unit(fire + ring + flash) * _unit((1 - away) * 20)
    return _picture(np.dstack([np.ones_like(heat), 0.55 + 0.45 * heat, 0.4 + 0.6 * heat ** 2]), heat)


def _add_stars(sky: Field, rng: Any) -> None:
    height, width = sky.shape[:2]
    x, y = np.meshgrid(np.arange(-15, 16), np.arange(-15, 16))
    for index in range(1500):
        left, top, glow = rng.integers(width - 31), rng.integers(height - 31), 0.12 + 0.6 * rng.random() ** 4
        star = glow * np.exp(-(x * x + y * y) / (0.7 + 1.5 * glow))
        if index < 14:
            star += 0.8 * np.exp(-np.hypot(x, y) / 1.8) + 0.4 * np.exp(-abs(x * y) - np.hypot(x, y) / 4.5)
        sky[top:top + 31, left:left + 31] += _tinted(star, (0xFFFFFF, 0xB0CCFF, 0xFFDDB8)[index % 3])


def _with_planet(sky: Field, rng: Any) -> Field:
    height, width = sky.shape[:2]
    radius = 0.46 * height
    x, y = np.meshgrid((np.arange(width) - 0.86 * width) / radius, (np.arange(height) - 1.02 * height) / radius)
    away = np.hypot(x, y)
    depth = np.sqrt(_unit(1 - away ** 2))
    day = _unit(np.dstack([x, y, depth]) @ (-0.66, -0.72, -0.05) + 0.12)
    latitude = y * 0.92 + x * 0.38 + 0.2 * depth + 0.03 * _noise(rng, width, height, 14, 4, stretch=2)
    bands = 0.5 + 0.25 * np.sin(latitude * 23) + 0.2 * np.sin(latitude * 59 + 1)
    ground = (_tinted(bands, 0x3A7C9C) + _tinted(1 - bands, 0x1C3468)) * day[..., None] + np.array(rgb(0x050814))
    inside = _unit((1 - away) * radius)[..., None]
    air = np.exp(-abs(away - 1) * np.where(away > 1, 55, 24)) * _unit((-0.66 * x - 0.72 * y) * 0.8 + 0.2)
    return sky * (1 - inside) + ground * inside + _tinted(air * 0.6, 0x58B8FF)


def paint_sky() -> Picture:
    width, height, rng = 1980, 1140, np.random.default_rng(11)
    x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
    band = np.exp(-((y + 0.55 * x + 0.25 + 0.25 * _noise(rng, width, height, 4, 4)) / 0.6) ** 2)
    clouds = [_unit(0.42 + 0.42 * _noise(rng, width, height, 5, 7)) ** 2 * band for _ in range(2)]
    dust = 1 - 0.75 * _unit(_noise(rng, width, height, 7, 6) * 1.2) * band
    glow = (_tinted(clouds[0] * _unit(0.7 - 0.6 * x), 0x6A2478) + _tinted(clouds[1] * _unit(0.7 + 0.5 * x), 0x14587C)
            + _tinted(clouds[0] * clouds[1], 0x905040) + _tinted(band, 0x0C0A24))
    sky = glow * dust[..., None] + np.array(rgb(0x04060F))
    _add_stars(sky, rng)
    return _picture(_with_planet(sky, rng), np.ones((height, width)))
