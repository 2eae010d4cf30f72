"""A position as text, as SVG or as an image, from its game's pictures."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...rules.core import Position, VoidmindError
from ...rules.core.position import Side
from ...scenarios.files.disk import user_path, write_atomically
from ..checks import one_of
from .layout import draw_position
from .renderer import renderer_for
from .text import text_picture

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 2

_FONTS = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf"
_PRINT_ZOOM = 2


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawn position. A notebook shows it."""

    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def png(self, zoom: int = 1) -> bytes:
        import matplotlib
        import resvg_py

        # The fonts that matplotlib ships make frames the same on every machine.
        fonts = [str(Path(matplotlib.get_data_path(), "fonts", "ttf", each)) for each in _FONTS]
        return resvg_py.svg_to_bytes(self.svg, zoom=zoom, skip_system_fonts=True, font_files=fonts)

    def pixels(self) -> np.ndarray:
        from PIL import Image

        return np.array(Image.open(io.BytesIO(self.png())).convert("RGB"))

    def save(self, path: str | Path) -> None:
        """As SVG or PNG, by the file's name."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".svg", ".png"):
            raise VoidmindError(f"{path}: a picture's name must end in .svg or .png.")
        write_atomically(user_path(path), self.svg if suffix == ".svg" else self.png(_PRINT_ZOOM))


def draw(position: Position, viewer: Side | None = None) -> Picture:
    """What a side knows of a position, or everything."""
    side = None if viewer is None else position.side_number(viewer)
    return Picture(draw_position(renderer_for(position, side)))


def checked_render_mode(mode: str | None) -> str | None:
    return None if mode is None else one_of("render_mode", mode, RENDER_MODES)


def render(position: Position, viewer: int | None, mode: str | None) -> str | np.ndarray | None:
    if mode == "ansi":
        return text_picture(position, viewer)
    return draw(position, viewer).pixels() if mode else None
