"""A fleet action: the two battle lines, element against element, with each Train behind."""

from collections.abc import Iterator
from functools import cached_property

from ....envs.render import svg
from ....envs.render.renderer import Card, Highlight, Renderer, Track, given
from ....envs.render.svg import Point
from ....rules.core import Position
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import (
    ELEMENTS,
    FLAG,
    IN_LINE,
    MAX_TYPES,
    SLOTS,
    Condition,
    Element,
    Presence,
    Side,
    Step,
)
from ..scenario.muster import ELEMENT_KEYS
from ..text.words import SIDE_NAMES, element_name
from . import text as told

_WIDTH, _HEIGHT = 860, 720
_LANE, _BOX, _STRIP, _GAP = 215, 218, 66, 6
_UP = -1, 1  # towards the enemy, for each side


def _key(side: int, element: int) -> str:
    return f"element{side}{element}"


def _box(side: int, element: int) -> tuple[float, float, float, float]:
    """Blue is at the bottom."""
    if element == Element.TRAIN:
        return 2 * _LANE + 3, 2 if side else _HEIGHT - _STRIP - 2, 2 * _LANE - _GAP, _STRIP
    top = _STRIP + 2 * _GAP if side else _HEIGHT - _STRIP - 2 * _GAP - _BOX
    return element * _LANE + 3, top, _LANE - _GAP, _BOX


def _middle(side: int, element: int) -> Point:
    x, y, width, height = _box(side, element)
    return x + width / 2, y + height / 2


def _front(side: int, element: int, along: float = 0) -> Point:
    x, y = _middle(side, element)
    return x + along, y + _UP[side] * (_box(side, element)[3] / 2 + 3)


def _hull(at: Point, size: float, side: int, condition: Condition) -> str:
    """Solid when Ready, hollow when Disrupted, and struck through when Broken."""
    x, y = at
    hull = svg.ship(at, 180 * side, size, side, faded=condition != Condition.READY)
    stroke = svg.line([(x - size / 2, y + size), (x + size / 2, y - size)], svg.ALARM, 2.5)
    return hull + stroke * (condition == Condition.BROKEN)


class FleetRenderer(Renderer):
    size = _WIDTH, _HEIGHT + 26

    def heading(self) -> str:
        return told.heading_of(self.position)

    def __init__(self, position: Position, viewer: int | None = None) -> None:
        super().__init__(told.without_the_awaited(position, viewer), viewer)

    @cached_property
    def _lines(self) -> list[told.BattleLine]:
        rosters, fleets = self.setup.rosters, self.state.fleets
        return [told.BattleLine(side, rosters[side], fleets[side], self.names) for side in Side]

    def shapes(self) -> Iterator[str]:
        key = "A hollow ship is Disrupted, and a struck one Broken. A star is a flagship."
        yield svg.label(_WIDTH / 2, _HEIGHT + 14, key, 14, svg.DIM)
        for side in Side:
            yield from self._command(side)
            yield from (self._element(side, element) for element in Element)
        for element in range(IN_LINE):
            locks = self.state.fleets[Side.BLUE].elements[element].totals.locked_with
            for enemy in filter(locks.__getitem__, range(IN_LINE)):
                ends = _front(Side.BLUE, element, 80), _front(Side.RED, enemy, 80)
                yield svg.line(ends, svg.ALARM, 5, stroke_dasharray="10 4")
                x, y = ((a + b) / 2 for a, b in zip(*ends, strict=True))
                yield svg.label(x, y + 18, "MELEE", 14, svg.ALARM, bold=True, halo=True)
        yield from map(self._zone, range(IN_LINE))

    def _zone(self, element: int) -> str:
        """The gap between two facing elements, if the mission names it."""
        if not (name := told.zone_at(self.setup, element)):
            return ""
        x, top, width, height = _box(Side.RED, element)
        y, gap = top + height + 2, _box(Side.BLUE, element)[1] - top - height - 4
        outline = svg.rect(x, y, width, gap, "none", rx=8, stroke=svg.GOLD, stroke_dasharray="4 5")
        return svg.on_top(
            outline, svg.label(x + 10, y + gap / 2, name, 15, svg.GOLD, "start", halo=True)
        )

    def _command(self, side: int) -> Iterator[str]:
        fleet, roster = self.state.fleets[side], self.setup.rosters[side]
        y = _box(side, Element.TRAIN)[1]
        yield svg.badge(16, y + 18, SIDE_NAMES[side][0], side, 12)
        name = svg.cut(self.names.fleets[side], 2 * _LANE - 70, 19)
        yield svg.label(36, y + 18, name, 19, anchor="start", bold=True)
        yield svg.label(
            4, y + 48, f"Stress {fleet.stress}/{roster.stress_gauge}", 15, anchor="start"
        )
        yield svg.bar(
            120, y + 43, 2 * _LANE - 140, fleet.stress / roster.stress_gauge, svg.ALARM, 10
        )

    def _element(self, side: int, element: Element) -> str:
        line, formation = self._lines[side], self.state.fleets[side].elements[element]
        (x, y, width, height), task = _box(side, element), self.state.task
        is_due = Step.NONE < task.step < Step.INITIATIVE_ROLL or task.step >= Step.ORDER_ROLL
        acts = is_due and (task.side, task.element) == (side, element)
        name = f"{SIDE_NAMES[side]}'s {element_name(element)}"
        if formation.presence != Presence.HERE:
            outline = svg.rect(
                x, y, width, height, svg.SPACE, rx=8, stroke=svg.DIM, stroke_dasharray="2 6"
            )
            title = svg.label(x + 10, y + 16, element_name(element), 17, svg.DIM, "start", True)
            why = svg.label(*_middle(side, element), told.ABSENCES[formation.presence], 17, svg.DIM)
            return svg.piece(_key(side, element), name, outline, title, why)
        collapsed = formation.collapsed and element != Element.TRAIN
        shapes = [
            svg.rect(
                x, y, width, height, svg.SPACE if collapsed else svg.PANEL, rx=8,
                stroke=svg.GOLD if acts else svg.SIDES_DEEP[side], stroke_width=4 if acts else 2,
                stroke_dasharray="6 5" if collapsed else None,
            ),
            svg.label(x + 10, y + 16, element_name(element), 17, svg.SIDES[side], "start", True),
            svg.label(*_middle(side, element), "COLLAPSED", 17, svg.ALARM, bold=True) * collapsed,
        ]  # fmt: skip
        notes = list(line.notes(formation))[:3] if element != Element.TRAIN else []
        for row, note in enumerate(reversed(notes)):
            text = svg.cut(note, width, 13)
            shapes.append(
                svg.label(x + 10, y + height - 14 - 16 * row, text, 13, svg.GOLD, "start")
            )
        shapes += self._units(side, element, height - 36 - 16 * len(notes))
        for row, order in enumerate(line.orders(formation)):
            at = _front(side, element, -10)
            text = svg.cut(order, width, 13)
            shapes.append(
                svg.label(at[0], at[1] + _UP[side] * (11 + 15 * row), text, 13, bold=True)
            )
        return svg.piece(_key(side, element), name, *shapes)

    def _units(self, side: int, element: Element, room: float) -> Iterator[str]:
        x, y, width, _ = _box(side, element)
        fleet, rows = self.state.fleets[side], []
        for slot, stack in enumerate(fleet.elements[element].stacks):
            if hulls := [each for each, n in told.by_condition(stack).items() for _ in range(n)]:
                officer = slot - MAX_TYPES
                star = "★" if officer in (FLAG, fleet.flag) else "☆"
                name = (
                    f"{len(hulls)} {self.names.types[slot]}"
                    if officer < 0
                    else f"{star} {self.names.officer(side, officer)}"
                )
                rows.append((name, hulls))
        if element == Element.TRAIN:
            text = svg.cut(", ".join(name for name, _ in rows) or "no units", width, 14)
            yield svg.label(x + 10, y + 44, text, 14, svg.INK if rows else svg.DIM, "start")
            return
        step = min(66, room / max(1, len(rows)))
        for row, (name, hulls) in enumerate(rows):
            top, is_tall = y + 32 + step * row, step >= 40
            size, font = min(17.0, step * (0.26 if is_tall else 0.45)), min(15.0, 0.85 * step)
            middle = top + (8 if is_tall else step / 2)
            text = svg.cut(name, width if is_tall else width * 0.58, font)
            yield svg.label(x + 10, middle, text, font, anchor="start")
            left = x + (18 if is_tall else width * 0.62)
            pitch = min(1.6 * size, (x + width - 8 - left) / len(hulls))
            for n, condition in enumerate(hulls):
                at = left + pitch * n, middle + (size + 11) * is_tall
                yield _hull(at, size, side, condition)

    def cards(self) -> Iterator[Card]:
        for side, line in enumerate(self._lines):
            fleet, roster, key = line.fleet, line.roster, SIDE_NAMES[side].lower()
            tracks = [
                Track("Stress", fleet.stress, roster.stress_gauge, (key, "stress"), is_harm=True),
                Track("Cohesion", fleet.cohesion, roster.cohesion, (key, "cohesion_left")),
                Track("Train", fleet.train, None, (key, "train")),
            ]
            marks = [f"{fleet.free_cohesion} free Cohesion"] * bool(fleet.free_cohesion)
            who = key, side, self.names.fleets[side], key[0].upper(), "officers"
            yield Card(*who, tracks, marks, given(line.officers()), (key,))
        for side, line in enumerate(self._lines):
            for element, formation in zip(Element, line.fleet.elements, strict=True):
                units = [each.strip(" *+") for each in line.units(formation)]
                if element != Element.TRAIN or units:
                    marks = [*["Collapsed"] * formation.collapsed, *line.melees(formation)]
                    if formation.presence != Presence.HERE:
                        marks = [told.ABSENCES[formation.presence]]
                    place = SIDE_NAMES[side].lower(), ELEMENT_KEYS[element]
                    name, kind = element_name(element), ", ".join(units)
                    yield Card(_key(side, element), side, name, "", kind, marks=marks, place=place)

    def aim(self, action: int) -> Highlight:
        (kind, actor, _, _), side, task = parts_of(action), self.position.mover, self.state.task
        elements = []
        for table, row in self.position.rules.actions[action].entities:
            if table == "elements":
                elements.append((side ^ row // ELEMENTS, row % ELEMENTS))
            elif table == "units":
                elements.append((side, row // SLOTS))
            elif table == "choice":
                is_theirs = task.step == Step.LOCK_DEFENDER
                elements.append((task.side ^ is_theirs, task.target if is_theirs else task.element))
        keys = [_key(*each) for each in elements]
        if kind in (ActionKind.ATTACK, ActionKind.CHARGE):
            elements.append((1 - side, actor))
        if kind == ActionKind.AIM:
            elements.insert(0, (task.side, task.element))
        if len(elements) < 2:
            middles = (_middle(*each) for each in elements)
            return Highlight(keys, [(x + 62, y) for x, y in middles])
        if elements[0][0] == elements[1][0]:
            return Highlight(
                keys, list(svg.between(_middle(*elements[0]), _middle(*elements[1]), 40))
            )
        return Highlight(keys, [_front(whose, at, -70 + 35 * (kind % 4)) for whose, at in elements])
