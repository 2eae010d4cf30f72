"""A whole position on one sheet: the heading, the board, and the cards beside it."""

import textwrap
from collections.abc import Iterator

from . import svg
from .renderer import Card, Renderer, Track

WIDTH, HEIGHT = 960, 720  # every frame, since video needs one size

_MARGIN, _TOP, _CARDS = 14, 58, 250
_ROW, _PAD = 17, 7
_LETTER, _MOST_NOTES = 6.6, 9  # the mean width of a letter in the mission's lines, and their number


def draw_position(board: Renderer) -> str:
    cards = [each for each in board.shown_cards() if each.tracks or each.tag]
    width, height = WIDTH - 2 * _MARGIN - (_CARDS + _MARGIN) * bool(cards), HEIGHT - _TOP - _MARGIN
    notes = _mission_lines(board, width)
    room = width, height - _ROW * len(notes)
    scale = min(room[0] / board.size[0], room[1] / board.size[1])
    left = _MARGIN + (room[0] - scale * board.size[0]) / 2
    top = _TOP + (room[1] - scale * board.size[1]) / 2
    lines = textwrap.wrap(board.heading(), 100, max_lines=2, placeholder="…")
    return svg.document(
        WIDTH,
        HEIGHT,
        svg.rect(0, 0, WIDTH, HEIGHT, svg.SPACE),
        *(
            svg.label(_MARGIN, 20 + 21 * n, each, 16, anchor="start")
            for n, each in enumerate(lines)
        ),
        _placed(left, top, scale, *board.shapes()),
        *(
            svg.label(_MARGIN, _TOP + room[1] + _ROW * (n + 0.8), each, 12, svg.GOLD, "start")
            for n, each in enumerate(notes)
        ),
        _column(cards, height),
    )


def _mission_lines(board: Renderer, width: float) -> list[str]:
    """Goals come first, so they are the last to be cut."""
    texts = (f"{label}: {'; '.join(lines)}" for label, lines in board.mission().items())
    rows = [row for text in texts for row in textwrap.wrap(text, int(width / _LETTER))]
    return rows if len(rows) <= _MOST_NOTES else [*rows[: _MOST_NOTES - 1], "…"]


def _placed(x: float, y: float, scale: float, *shapes: str) -> str:
    return svg.tag("g", *shapes, transform=f"translate({x:.1f} {y:.1f}) scale({scale:.4f})")


def _column(cards: list[Card], room: float) -> str:
    """Shrunk until all fit. Many cards are set in two columns."""
    heights = [2 * _PAD + _ROW * (1 + len(each.tracks) + bool(each.marks)) + 8 for each in cards]
    columns = 2 if sum(heights) > 2 * room else 1
    shapes, tops = [], [0.0] * columns
    for card, height in zip(cards, heights, strict=True):
        column = card.side % columns
        shapes.append(_placed(column * (_CARDS + 6), tops[column], 1, *_card(card, height - 5)))
        tops[column] += height
    scale = min(1 / columns - 0.006 * (columns - 1), room / max(1, *tops))
    return _placed(WIDTH - _MARGIN - _CARDS, _TOP, scale, *shapes)


def _card(card: Card, height: float) -> Iterator[str]:
    edge = svg.GOLD if card.acts else svg.LINE
    yield svg.rect(0, 0, _CARDS, height, svg.PANEL, rx=6, stroke=edge)
    y, x = _PAD + _ROW / 2, _PAD + 24 * bool(card.tag)
    if card.tag:
        yield svg.badge(_PAD + 9, y, card.tag, card.side, 9, hollow=card.gone)
    name = svg.cut(card.name, _CARDS - x - 24, 13)
    yield svg.label(x, y, name, 13, svg.DIM if card.gone else svg.INK, "start", bold=True)
    y += 3
    for track in card.tracks:
        y += _ROW
        yield from _track(track, y, card.side)
    if card.marks:
        marks = svg.cut("; ".join(card.marks), _CARDS - _PAD, 11)
        yield svg.label(_PAD, y + _ROW, marks, 11, svg.GOLD, "start")


def _track(track: Track, y: float, side: int) -> Iterator[str]:
    yield svg.label(_PAD, y, svg.cut(track.label, 100, 11), 11, svg.DIM, "start")
    if track.most:
        colour = svg.ALARM if track.is_harm else svg.SIDES[side]
        yield svg.bar(76, y - 3, 110, track.amount / track.most, colour, 6)
    figure = f"{track.amount}/{track.most}" if track.most else str(track.amount)
    yield svg.label(_CARDS - _PAD, y, figure, 12, anchor="end")
