"""A position as text or as an image, from its game's picture function."""

import io
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np

from ..rules.core import Position
from ..rules.core.contract import find
from ..scenarios import game_entry
from .checks import one_of

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 2
WIDTH, HEIGHT = 960, 720  # every frame, since video needs one size

_MARGIN = 16
_LARGEST_FONT = 20
_ADVANCE, _LEADING = 0.603, 1.164  # a character's cell in DejaVu Sans Mono, in ems


def checked_render_mode(mode: str | None) -> str | None:
    return None if mode is None else one_of("render_mode", mode, RENDER_MODES)


def render(position: Position, viewer: int | None, mode: str | None) -> str | np.ndarray | None:
    if mode is None:
        return None
    text = find(game_entry(position.rules.name).picture_source)(position, viewer)
    return text if mode == "ansi" else rasterise(text)


def rasterise(text: str) -> np.ndarray:
    """An RGB frame of the text, in a font small enough for all of it to fit."""
    import matplotlib
    import resvg_py
    from PIL import Image

    # The font that matplotlib ships makes frames the same on every machine.
    font = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSansMono.ttf")
    png = resvg_py.svg_to_bytes(_svg(text), skip_system_fonts=True, font_files=[str(font)])
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))


def _svg(text: str) -> str:
    lines = ["".join(c if c.isprintable() else " " for c in line) for line in text.split("\n")]
    size = min(
        _LARGEST_FONT,
        (WIDTH - 2 * _MARGIN) / (_ADVANCE * max(1, *map(len, lines))),
        (HEIGHT - 2 * _MARGIN) / (_LEADING * len(lines)),
    )
    rows = "".join(
        f'<text x="{_MARGIN}" y="{_MARGIN + size * (1 + _LEADING * row):.2f}" '
        f'xml:space="preserve">{escape(line)}</text>'
        for row, line in enumerate(lines)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">'
        '<rect width="100%" height="100%" fill="#10141c"/>'
        f'<g font-family="DejaVu Sans Mono" font-size="{size:.2f}" fill="#dce2ec">{rows}</g></svg>'
    )
