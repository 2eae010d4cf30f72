"""The SVG shapes that every picture is drawn with. Only `label` and `piece` take users' text."""

import math
from collections.abc import Iterable
from html import escape

Point = tuple[float, float]

FONT = "Inter, system-ui, DejaVu Sans, sans-serif"
SPACE, PANEL, LINE = "#0b111c", "#151e2e", "#2b3a54"
INK, DIM = "#e8eef8", "#97a6be"
GOLD, ALARM, GOOD = "#ffd166", "#ff6b7a", "#6fdfae"
SIDES = "#62b8ff", "#ff9a5c"
SIDES_DEEP = "#16344f", "#4a2a18"
_LETTER = 0.58  # about the widest that ordinary text runs, in ems


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element. Underscores in its attributes become dashes, and None leaves one out."""
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{_written(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>"


def _written(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else escape(str(value))


def as_text(text: str) -> str:
    return escape("".join(each if each.isprintable() else " " for each in text), quote=False)


def width_of(text: str, size: float) -> float:
    return _LETTER * size * len(text)


def cut(text: str, width: float, size: float) -> str:
    most = max(2, int(width / (_LETTER * size)))
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def label(
    x: float,
    y: float,
    text: str,
    size: float = 15,
    fill: str = INK,
    anchor: str = "middle",
    bold: bool = False,
    halo: bool = False,
) -> str:
    """Text whose middle is at height `y`. A halo keeps it readable over lines."""
    outline = {"stroke": SPACE, "stroke_width": 4, "paint_order": "stroke"} if halo else {}
    return tag(
        "text", as_text(text), x=x, y=y + 0.35 * size, font_size=size, fill=fill,
        text_anchor=anchor, font_weight="bold" if bold else None, **outline,
    )  # fmt: skip


def rect(x: float, y: float, width: float, height: float, fill: str, **more: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def circle(x: float, y: float, radius: float, fill: str = "none", **more: object) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **more)


def _listed(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def line(points: Iterable[Point], stroke: str, width: float = 1, **more: object) -> str:
    return tag(
        "polyline", points=_listed(points), fill="none", stroke=stroke, stroke_width=width, **more
    )


def polygon(points: Iterable[Point], fill: str, **more: object) -> str:
    return tag("polygon", points=_listed(points), fill=fill, **more)


def towards(start: Point, degrees: float, distance: float) -> Point:
    """Degrees run clockwise from straight up."""
    angle = math.radians(degrees)
    return start[0] + distance * math.sin(angle), start[1] - distance * math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def between(start: Point, end: Point, gap: float = 20) -> tuple[Point, Point]:
    """The way from one piece to another, leaving both clear."""
    way, gap = bearing(start, end), min(gap, math.dist(start, end) / 3)
    return towards(start, way, gap), towards(end, way, -gap)


def arc(centre: Point, radius: float, first: float, last: float) -> list[Point]:
    return [towards(centre, first + (last - first) * step / 18, radius) for step in range(19)]


def arrow(points: list[Point], colour: str, width: float = 3, **more: object) -> str:
    tip, way, size = points[-1], bearing(points[-2], points[-1]), 6 + 2.5 * width
    head = [tip, towards(tip, way + 155, size), towards(tip, way - 155, size)]
    shaft = [*points[:-1], towards(tip, way, -0.7 * size)]
    return line(shaft, colour, width, stroke_linejoin="round", **more) + polygon(head, colour)


_HULL = (0, -1), (0.2, -0.62), (0.17, -0.3), (0.33, -0.1), (0.33, 0.42), (0.5, 0.86), (0.14, 0.7)


def ship(at: Point, heading: float, size: float, side: int, faded: bool = False) -> str:
    """A hull `2 * size` long. The second side's has swept wings, so colour isn't all that tells."""
    half = ((0, -1), (0.26, -0.05), (0.66, 0.9), (0.2, 0.55), (0.1, 0.8)) if side else _HULL
    outline = [(x * size, y * size) for x, y in (*half, *((-x, y) for x, y in half[:0:-1]))]
    return polygon(
        outline, SPACE if faded else SIDES[side], stroke=SIDES[side] if faded else SPACE,
        stroke_width=1.2, stroke_dasharray="3 2" if faded and size > 12 else None,
        transform=f"translate({at[0]:.1f} {at[1]:.1f}) rotate({heading:.0f})",
    )  # fmt: skip


def badge(
    x: float, y: float, text: str, side: int, radius: float = 11, hollow: bool = False
) -> str:
    """A piece's tag: round for the first side, and square for the second."""
    fill, ink = (SIDES_DEEP[side], INK) if hollow else (SIDES[side], SPACE)
    edge = {"stroke": SIDES[side], "stroke_width": 2, "stroke_dasharray": "4 3"} if hollow else {}
    half = 0.92 * radius
    shape = (
        rect(x - half, y - half, 2 * half, 2 * half, fill, rx=3, **edge)
        if side
        else circle(x, y, radius, fill, **edge)
    )
    return shape + label(x, y, text, radius * (1.4 - 0.2 * min(3, len(text))), ink, bold=True)


def bar(x: float, y: float, width: float, share: float, colour: str, height: float = 5) -> str:
    filled = width * min(1, max(0, share))
    return rect(x, y, width, height, LINE, rx=2) + rect(x, y, filled, height, colour, rx=2)


def halo(at: Point, radius: float) -> str:
    """Marks the piece that acts next."""
    return circle(*at, radius, GOLD, fill_opacity=0.12, stroke=GOLD, stroke_width=2, class_="acts")


def piece(key: str, name: str, *shapes: str, movable: bool = False) -> str:
    """Something that can be clicked, and perhaps dragged. Cards and aims know it by its key."""
    kind = "piece movable" if movable else "piece"
    return tag("g", tag("title", as_text(name)), *shapes, class_=kind, data_key=key)


def on_top(*shapes: str) -> str:
    """To be drawn after the pieces, which can still be clicked through it."""
    return tag("g", *shapes, pointer_events="none")


def document(width: float, height: float, *shapes: str) -> str:
    return tag(
        "svg", *shapes, xmlns="http://www.w3.org/2000/svg", width=width, height=height,
        viewBox=f"0 0 {width:g} {height:g}", font_family=FONT,
    )  # fmt: skip
