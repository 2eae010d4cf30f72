"""A torpedo run: the open table from Blue's edge, with each salvo's next run."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ....envs.render import svg
from ....envs.render.renderer import Card, Highlight, Renderer, Track, given
from ....envs.render.svg import Point
from ....rules.core.action_space import slug
from ....scenarios.files.documents import Place
from ..rules.actions import ActionKind, is_course, parts_of
from ..rules.blast_markers import BLAST_RADIUS
from ..rules.codes import CM, FLEET, Arc, Edge, Fate, Phase, ShipType, Step
from ..rules.courses import LEGS, Course, course_for, follow, slow_among_blasts
from ..rules.endings import PERCENT, holds_the_field, victory_points
from ..rules.flights import goal_of
from ..rules.markers import half_width
from ..rules.records import Marker, Pose
from ..rules.ships import end_of, first_of, is_on_the_table, speed_of
from ..rules.tubes import marker_after
from ..text import words
from ..text.narrator import TorpedoNarrator
from . import text as told

_LONGEST, _MARGIN, _GRID = 780, 30, 15 * CM
_ARC_MIDDLES = {Arc.FRONT: 0, Arc.STARBOARD: 90, Arc.PORT: -90, Arc.REAR: 180}
_SHIP_ACTS = (
    *(Step.HELM, Step.FIRE, Step.LAUNCH, Step.REPAIR, Step.RAM, Step.BOARD, Step.SCRAMBLE),
    *(Step.ORDER_TEST, Step.GUNNERY),
)
_AT_AN_ENEMY = ActionKind.FIRE, ActionKind.RAM, ActionKind.BOARD
_FLIGHTS = ActionKind.FLY, ActionKind.GUARD, ActionKind.CHASE, ActionKind.CHASE_SALVO
_BLAST = "#c9a6ff"
_Box = tuple[float, float, float]  # the middle of something drawn, and half its width


def _place(index: int) -> Place:
    return words.SIDE_NAMES[index // FLEET].lower(), index % FLEET


class TorpedoRenderer(Renderer):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.narrator = TorpedoNarrator.of(self.position)
        self.rulings = rulings = self.setup.rulings
        self._scale = _LONGEST / max(rulings.table_width, rulings.table_depth)
        self.size = (
            2 * _MARGIN + self._scale * rulings.table_width,
            2 * _MARGIN + self._scale * rulings.table_depth,
        )

    def heading(self) -> str:
        lines = told.heading_of(self.narrator, self.state)
        return " ".join(lines) if self.setup.mission.goal_count else lines[0]

    def _point(self, x: float, y: float) -> Point:
        return _MARGIN + self._scale * x, self.size[1] - _MARGIN - self._scale * y

    def _at(self, pose: Pose) -> Point:
        return self._point(pose.x, pose.y)

    @cached_property
    def _afloat(self) -> list[int]:
        return [index for index, ship in enumerate(self.state.ships) if is_on_the_table(ship)]

    @property
    def _actor(self) -> int | None:
        task = self.state.task
        return {Step.BRACE: task.target, **dict.fromkeys(_SHIP_ACTS, task.ship)}.get(task.step)

    def shapes(self) -> Iterator[str]:
        yield from self._table()
        yield from self._zones()
        yield from self._named_edges()
        if self.state.task.step == Step.FIRE:
            yield from self._field_of_fire()
        for blast in self.state.blast_markers[: self.state.blast_count]:
            radius = max(3.5, self._scale * BLAST_RADIUS)
            yield svg.circle(*self._point(blast.x, blast.y), radius, _BLAST, fill_opacity=0.6)
        yield from map(self._marker, range(self.state.marker_count))
        taken = [(*self._at(self.state.ships[index].pose), 12.0) for index in self._afloat]
        zone_names = list(self._zone_names(taken))
        for index in self._afloat:
            yield self._ship(index, taken)
        yield from map(self._wave, range(self.state.wave_count))
        yield from map(svg.on_top, zone_names)

    def _field_of_fire(self) -> Iterator[str]:
        task = self.state.task
        gun, pose = self.setup.designs[task.ship].guns[task.gun], self.state.ships[task.ship].pose
        at, reach = self._at(pose), self._scale * gun.range
        for arc, middle in _ARC_MIDDLES.items():
            if gun.arcs >> arc & 1:
                way = pose.heading + middle
                fan = [at, *svg.arc(at, reach, way - 45, way + 45)]
                yield svg.polygon(
                    fan, svg.GOLD, fill_opacity=0.07, stroke=svg.GOLD, stroke_opacity=0.3
                )

    def _wave_at(self, place: int) -> Point:
        """Waves that share a point, as on a carrier's base, are drawn around it."""
        waves, at = self.state.waves, self._at(self.state.waves[place].pose)
        others = [
            *(self.state.ships[n].pose for n in self._afloat),
            *(w.pose for w in waves[:place]),
        ]
        crowd = sum(math.dist(self._at(each), at) < 14 for each in others)
        return svg.towards(at, 55 * crowd, 22 * bool(crowd))

    def _wave(self, place: int) -> str:
        wave, (x, y) = self.state.waves[place], self._wave_at(place)
        counts = f"{wave.strength}{wave.craft.name[0]}" + f"+{wave.escorts}F" * (wave.escorts > 0)
        text, colour = f"~{place + 1} {counts}", svg.SIDES[wave.side]
        half = svg.width_of(text, 11) / 2 + 4
        is_due = self.state.task.step == Step.FLY and self.state.task.wave == place
        edge = svg.GOLD if is_due else colour
        return svg.piece(
            f"wave{place}",
            f"{words.SIDE_NAMES[wave.side]}'s {words.wave_name(place, wave)}",
            svg.rect(x - half, y - 8, 2 * half, 16, svg.SPACE, stroke=edge, stroke_width=1.5, rx=8),
            svg.label(x, y, text, 11, colour, bold=True),
            movable=True,
        )

    def _table(self) -> Iterator[str]:
        width, depth = self.rulings.table_width, self.rulings.table_depth
        inner = self._scale * width, self._scale * depth
        yield svg.rect(_MARGIN, _MARGIN, *inner, "#101928", stroke=svg.LINE, stroke_width=2)
        for x in range(0, width + 1, _GRID):
            yield svg.line([self._point(x, 0), self._point(x, depth)], svg.LINE, 0.6)
            yield svg.label(self._point(x, 0)[0], self.size[1] - 15, str(x // CM), 13, svg.DIM)
        for y in range(0, depth + 1, _GRID):
            yield svg.line([self._point(0, y), self._point(width, y)], svg.LINE, 0.6)
            yield svg.label(_MARGIN - 5, self._point(0, y)[1], str(y // CM), 13, svg.DIM, "end")
        x, y = self._point(width / 2, depth / 2)
        is_scored = not self.setup.mission.goal_count
        if is_scored and 0 < (radius := self._scale * self.rulings.field_radius) <= max(inner) / 2:
            yield svg.circle(x, y, radius, stroke=svg.DIM, stroke_dasharray="3 7")
        ring = " Ring: the field." * is_scored
        key = f"In cm.{ring} Lane: a salvo's next run. ~: a wave. Violet: blast markers."
        yield svg.label(self.size[0] - _MARGIN, 15, key, 13, svg.DIM, "end")

    def _on_table(self, at: Point, inset: float = 0) -> Point:
        """The nearest point that is."""
        least = _MARGIN + inset
        x, y = (max(least, min(most - least, n)) for n, most in zip(at, self.size, strict=True))
        return x, y

    def _zones(self) -> Iterator[str]:
        mission = self.setup.mission
        for zone in mission.zones[: mission.zone_count]:
            at, radius = self._point(zone.x, zone.y), self._scale * zone.radius
            rim = [self._on_table(svg.towards(at, way, radius)) for way in range(0, 360, 5)]
            outline = {"stroke": svg.GOOD, "stroke_width": 1.5, "stroke_dasharray": "8 5"}
            yield svg.polygon(rim, svg.GOOD, fill_opacity=0.08, **outline)

    def _zone_names(self, taken: list[_Box]) -> Iterator[str]:
        """Each is above its zone, or wherever else round it there is room, which it then takes."""
        for name, zone in zip(self.narrator.zone_names, self.setup.mission.zones, strict=False):
            at, radius = self._point(zone.x, zone.y), self._scale * zone.radius
            half, boxes = svg.width_of(text := svg.cut(name, 200, 13), 13) / 2, []
            beside, above = radius + half + 4, radius + 10
            for dx, dy in (0, -above), (0, above), (beside, 0), (-beside, 0), (0, 0):
                spot = at[0] + dx, at[1] + dy
                boxes.append((self._on_table(spot, half)[0], self._on_table(spot, 12)[1], half))
            taken.append(box := next((each for each in boxes if _is_clear(each, taken)), boxes[0]))
            yield svg.label(box[0], box[1], text, 13, svg.GOOD, halo=True)

    def _named_edges(self) -> Iterator[str]:
        width, depth = self.rulings.table_width, self.rulings.table_depth
        corners = [(0, depth), (width, depth), (width, 0), (0, 0), (0, depth)]
        for edge, side in told.named_edges(self.setup).items():
            start, end = (self._point(*each) for each in corners[edge - 1 : edge + 1])
            yield svg.line([start, end], svg.SIDES[side], 5)
            x, y = self._on_table(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), 13)
            anchor = {Edge.EAST: "end", Edge.WEST: "start"}.get(edge, "middle")
            yield svg.label(x, y, words.edge_name(edge), 13, svg.SIDES[side], anchor, halo=True)

    def _marker(self, place: int) -> str:
        marker = self.state.markers[place]
        at, way, colour = self._at(marker.pose), marker.pose.heading, svg.SIDES[marker.side]
        half = max(7.0, self._scale * half_width(self.rulings, marker))
        ends = [svg.towards(at, way + turn, half) for turn in (-90, 90)]
        run = self._scale * self.rulings.torpedo_speed
        lane = [*ends, *(svg.towards(end, way, run) for end in reversed(ends))]
        head = [*ends, svg.towards(at, way, 10)]
        tag = svg.towards(at, way, -13)
        return svg.polygon(lane, colour, fill_opacity=0.13) + svg.piece(
            f"salvo{place}",
            words.salvo(marker.side, marker.strength, marker.torpedo),
            svg.circle(*at, 16, "transparent"),
            svg.polygon(head, colour, stroke=svg.SPACE),
            svg.label(*tag, f"#{place + 1} ×{marker.strength}", 12, colour, bold=True, halo=True),
            movable=True,
        )

    def _size(self, index: int) -> float:
        return 19 if self.setup.designs[index].type == ShipType.CAPITAL else 13

    def _ship(self, index: int, taken: list[_Box]) -> str:
        ship, side = self.state.ships[index], index // FLEET
        at, size = self._at(ship.pose), self._size(index)
        name = svg.cut(self.names[index], 110, 14)
        return svg.piece(
            f"ship{index}",
            self.names[index],
            svg.halo(at, size + 6) if index == self._actor else svg.circle(*at, 18, "transparent"),
            svg.ship(at, ship.pose.heading, size, side, faded=ship.fate == Fate.HULK),
            _beside(at, size, [f"{told.letter_of(index)} {name}", told.letter_of(index)], taken),
            movable=True,
        )

    def cards(self) -> Iterator[Card]:
        for side, name in enumerate(() if self.setup.mission.goal_count else words.SIDE_NAMES):
            points = round(victory_points(self.setup, self.state, side) / PERCENT)
            holds = ["holding the field"] * holds_the_field(self.setup, self.state, side)
            yield Card(name, side, name, tracks=[Track("Victory points", points)], marks=holds)
        for side in range(2):
            yield from map(self._card, range(first_of(side), end_of(self.setup, side)))

    def _card(self, index: int) -> Card:
        ship, design, place = self.state.ships[index], self.setup.designs[index], _place(index)
        who = f"ship{index}", index // FLEET, self.names[index], told.letter_of(index)
        if ship.fate != Fate.FIGHTING:
            return Card(
                *who, marks=[told.fate_of(ship)], place=place, gone=ship.fate != Fate.ABSENT
            )
        kind = f"{slug(design.type)} at {words.spot(ship.pose)}, heading {ship.pose.heading}°"
        facts = {
            "Stats": [", ".join(told.stats_of(design))],
            "Weapons": told.weapon_facts(self.narrator, self.state, index),
        }
        tracks = [Track("Hits", ship.hits, design.hits, (*place, "hits_left"))]
        acts = index == self._actor and self.state.phase != Phase.OVER
        marks = told.conditions_of(self.narrator, self.state, index)
        return Card(*who, kind, tracks, marks, given(facts), place, acts)

    def aim(self, action: int) -> Highlight:
        (kind, _, _, target), state = parts_of(action), self.state
        pose, own = state.ships[state.task.ship].pose, state.task.ship // FLEET
        if is_course(kind):
            return self._course(action)
        if kind in _AT_AN_ENEMY:
            enemy = first_of(1 - own) + target
            return self._arrow(f"ship{enemy}", self._at(pose), self._at(state.ships[enemy].pose))
        if kind == ActionKind.INTERCEPT:
            return self._arrow(
                f"salvo{target}", self._at(pose), self._at(state.markers[target].pose)
            )
        if kind == ActionKind.INTERCEPT_WAVE:
            return self._arrow(f"wave{target}", self._at(pose), self._wave_at(target))
        if kind in _FLIGHTS:
            return self._flight(action)
        if kind in (ActionKind.LAUNCH, ActionKind.AIM, ActionKind.STEER):
            marker_after(self.setup, state, action, marker := Marker())
            at, way = self._at(marker.pose), marker.pose.heading
            end = svg.towards(at, way, self._scale * self.rulings.torpedo_speed)
            return Highlight([f"run{way}"], [svg.towards(at, way, 18), end])
        actor = first_of(own) + target if kind == ActionKind.NEXT else self._actor
        if kind == ActionKind.PASS or actor is None:
            return Highlight()
        return Highlight([f"ship{actor}"], [self._at(state.ships[actor].pose)])

    def _arrow(self, key: str, start: Point, end: Point) -> Highlight:
        return Highlight([key], list(svg.between(start, end, 15)))

    def _flight(self, action: int) -> Highlight:
        (kind, _, _, target), place = parts_of(action), self.state.task.wave
        side = self.state.waves[place].side
        goal_of(self.setup, self.state, action, goal := Pose())
        ship = first_of(side if kind == ActionKind.GUARD else 1 - side) + target
        keys = {ActionKind.CHASE: f"wave{target}", ActionKind.CHASE_SALVO: f"salvo{target}"}
        key = keys.get(ActionKind(kind), f"ship{ship}")
        return self._arrow(key, self._wave_at(place), self._at(goal))

    def _course(self, action: int) -> Highlight:
        index, course = self.state.task.ship, Course()
        design, ship = self.setup.designs[index], self.state.ships[index]
        course_for(self.setup, self.state, action, course)
        slow_among_blasts(self.setup, self.state, index, speed_of(design, ship), course)
        end, path = ship.pose.copy(), [self._at(ship.pose)]
        for leg in range(LEGS):
            follow(end, course, leg)
            path.append(self._at(end))
        ghost = svg.ship(self._at(end), end.heading, self._size(index), index // FLEET, faded=True)
        return Highlight([f"end{end.x}_{end.y}"], list(dict.fromkeys(path)), ghost)

    def spots(self, aims: list[Highlight]) -> Iterator[str]:
        ends = {key: aim.path[-1] for aim in aims for key in aim.keys if key[:3] in ("end", "run")}
        for key, end in ends.items():
            dot = svg.circle(*end, 4.5, svg.GOLD)
            yield svg.piece(key, "Aim here", svg.circle(*end, 12, "transparent"), dot)

    def moved(self, key: str, to: Point) -> dict[Place, Any]:
        places = {f"ship{index}": _place(index) for index in self._afloat}
        places |= {f"salvo{n}": ("markers", n) for n in range(self.state.marker_count)}
        places |= {f"wave{n}": ("waves", n) for n in range(self.state.wave_count)}
        x, y = to[0] - _MARGIN, self.size[1] - _MARGIN - to[1]
        at = [round(each / self._scale / CM) for each in (x, y)]
        return {(*places[key], "at"): at} if key in places else {}


def _is_clear(box: _Box, taken: list[_Box]) -> bool:
    x, y, half = box
    return all(abs(x - a) >= half + b or abs(y - c) >= 17 for a, c, b in taken)


def _beside(at: Point, size: float, texts: list[str], taken: list[_Box]) -> str:
    """The first of some labels that fits beside a ship without covering anything."""
    for text in texts:
        half, gap = svg.width_of(text, 14) / 2, size + 10
        for dx, dy in (0, gap), (half + size, 0), (-half - size, 0), (0, -gap):
            x, y = at[0] + dx, at[1] + dy
            if x >= half and _is_clear((x, y, half), taken):
                taken.append((x, y, half))
                return svg.label(x, y, text, 14, halo=True)
    return svg.label(*at, texts[-1], 13, bold=True, halo=True)
