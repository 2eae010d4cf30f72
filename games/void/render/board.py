"""A void fight: range rings and bearings round the players' ship, whose prow points up."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ....envs.render import svg
from ....envs.render.renderer import Card, Highlight, Renderer, Track, given
from ....envs.render.svg import Point
from ....rules.core.action_space import slug
from ....scenarios.files.documents import Place
from ..rules.actions import WAYS, ActionKind, parts_of
from ..rules.codes import (
    FIRST_ALLY,
    FIRST_NPC,
    PLAYER,
    Aspect,
    Bearing,
    Fate,
    HeadingChange,
    Phase,
    Range,
    Step,
)
from ..rules.damage import criticals_marked, criticals_to_lose
from ..rules.facts import as_it_stands
from ..rules.geometry import is_exposed, is_fighting, is_under_way
from ..rules.records import Design
from ..rules.tasks import top
from ..text import words
from ..text.narrator import VoidNarrator
from . import text as told

_CENTRE = 400.0, 385.0
_RINGS = 62, 140, 215, 290, 360  # the players' own circle, then where each range ends
_TINTS = "#1d2a40", "#182337", "#131c2d", "#0f1725"
_POINTING = {Aspect.CLOSING: 180, Aspect.PARALLEL: 90, Aspect.AWAY: 0}
_ALLIES = (-40, 24), (40, 24), (40, -26)


def _place(index: int) -> Place:
    if index >= FIRST_NPC:
        return "npc", index - FIRST_NPC
    return ("allies", index - FIRST_ALLY) if index else ("players",)


def _middle(band: int) -> float:
    return (_RINGS[band] + _RINGS[band + 1]) / 2


class VoidRenderer(Renderer):
    size = 800, 770

    def heading(self) -> str:
        return told.heading_of(self.setup, self.state, VoidNarrator.of(self.position))

    @cached_property
    def _polar(self) -> dict[int, tuple[float, float]]:
        """Each NPC ship's angle and distance. Those that share a place fan out across it."""
        together: dict[tuple[int, int], list[int]] = {}
        for index in range(FIRST_NPC, self.setup.npc_end):
            if is_fighting(ship := self.state.ships[index]):
                together.setdefault((ship.bearing, ship.range), []).append(index)
        found = {}
        for (bearing, band), ships in together.items():
            step = min(math.degrees(96 / _middle(band)), 84 / len(ships))
            # Ships on one bearing are staggered, so that no arrow runs through another.
            middle = 90 * bearing + (-20, 15, -10, 8)[band] * (len(ships) == 1)
            for n, index in enumerate(ships):
                found[index] = middle + step * (n - (len(ships) - 1) / 2), _middle(band)
        return found

    def _at(self, index: int) -> Point:
        if index in self._polar:
            return svg.towards(_CENTRE, *self._polar[index])
        x, y = _ALLIES[index - FIRST_ALLY] if FIRST_ALLY <= index < FIRST_NPC else (0, 0)
        return _CENTRE[0] + x, _CENTRE[1] + y

    def _acts(self, index: int) -> bool:
        state, now = self.state, self.state.round
        if state.task_count:
            task = top(state)
            return index == task.ship and task.step not in (Step.HARD_MOVE, Step.CRITICAL)
        return index == now.actor and now.phase <= Phase.NPC

    def shapes(self) -> Iterator[str]:
        yield from _rings()
        command = self.state.command
        if command.lock and command.lock_target in self._polar:
            way = svg.between(_CENTRE, self._at(command.lock_target), 34)
            yield svg.line(way, svg.SIDES[0], 2, stroke_dasharray="2 6")
            yield svg.label(*way[1], "LOCK", 12, svg.SIDES[0], bold=True, halo=True)
        if (turn := self.state.round.wide_turn) != HeadingChange.NONE:
            yield svg.arrow(self._turning(turn), svg.SIDES[0], 2, stroke_dasharray="5 4")
        for index in range(FIRST_NPC):
            if is_fighting(self.state.ships[index]):
                yield self._friend(index)
        yield from map(self._enemy, self._polar)

    def _friend(self, index: int) -> str:
        (x, y), size = self._at(index), 15 if index else 36
        boarded = index == PLAYER and self.state.command.boarders_due > 0
        return svg.piece(
            f"ship{index}",
            self.names.ships[index],
            svg.halo((x, y), size + 9) if self._acts(index) else "",
            svg.ship((x, y), 0, size, 0),
            svg.label(x, y + 4, self.names.tag(index), 14, svg.SPACE, bold=True)
            if index == PLAYER
            else svg.badge(x + 12, y + 12, self.names.tag(index), 0, 9),
            svg.label(x, y - 50, "BOARDED", 13, svg.ALARM, bold=True, halo=True) * boarded,
        )

    def _enemy(self, index: int) -> str:
        ship, design = self.state.ships[index], self.setup.designs[index]
        (x, y), size = self._at(index), 19 + 2 * design.ship_class
        state = "" if is_under_way(ship) else "drifting" if is_exposed(ship) else "hidden"
        heading = self._polar[index][0] + _POINTING[ship.aspect]
        nearest = min(
            (math.dist((x, y), self._at(other)) for other in self._polar if other != index),
            default=200,
        )
        name = svg.cut(self.names.ships[index], min(130, nearest + 30), 15) * (nearest > 50)
        return svg.piece(
            f"ship{index}",
            self.names.ships[index],
            svg.circle(x, y - 6, 32, "transparent"),
            svg.halo((x, y - 6), size + 5) if self._acts(index) else "",
            svg.ship((x, y - 6), heading, size, 1, faded=bool(state)),
            svg.badge(x - 24, y - 24, self.names.tag(index), 1, 10),
            svg.bar(x - 20, y + size - 4, 40, ship.hull / design.hull, svg.SIDES[1], 4),
            svg.label(x, y + size + 10, name, 15, halo=True),
            svg.label(x, y - 6, state, 12, svg.GOLD, bold=True, halo=True) * bool(state),
            movable=True,
        )

    def cards(self) -> Iterator[Card]:
        return map(self._card, told.listed_ships(self.position, self.viewer))

    def _card(self, index: int) -> Card:
        setup, state, place = self.setup, self.state, _place(index)
        ship, design = state.ships[index], setup.designs[index]
        who = (
            f"ship{index}",
            int(index >= FIRST_NPC),
            self.names.ships[index],
            self.names.tag(index),
        )
        kind = self.names.classes[index]
        if not is_fighting(ship):
            marks = [told.FATES[ship.fate]]
            return Card(*who, kind, marks=marks, place=place, gone=ship.fate != Fate.ABSENT)
        tracks = [
            Track("Hull", ship.hull, design.hull, (*place, "hull_left")),
            Track("Shields", ship.shields, design.shields, (*place, "shields_left")),
        ]
        now = as_it_stands(setup, state, index, Design())
        facts = {
            "Guard": [f"Armour {now.armour}, Turrets {now.turrets}"],
            "Weapons": list(told.weapon_facts(setup, state, self.names, index)),
        }
        if index == PLAYER:
            facts |= told.command_facts(setup, state, self.names)
            marks = facts.pop("Marked") + facts.pop("Now")
            count = criticals_marked(state.command)
            tracks.append(Track("Criticals", count, criticals_to_lose(setup), is_harm=True))
        else:
            notes = (each for each in told.notes_on(setup, state, index) if not each.isupper())
            marks = [*told.conditions_of(ship), *notes]
        if index >= FIRST_NPC:
            motion = f", {words.ASPECTS[ship.aspect]}" * is_under_way(ship)
            kind += f", {words.BEARINGS[ship.bearing]} {words.RANGES[ship.range]}{motion}"
        return Card(*who, kind, tracks, marks, given(facts), place, self._acts(index))

    def _turning(self, turn: int) -> list[Point]:
        return svg.arc(_CENTRE, 54, 0, -80 if turn == HeadingChange.PORT else 85 * turn)

    def aim(self, action: int) -> Highlight:
        kind, actor, option, target = parts_of(action)
        rows = [
            row for table, row in self.position.rules.actions[action].entities if table == "ships"
        ]
        keys, start = [f"ship{row}" for row in rows], self._at(actor)
        if kind in (ActionKind.WIDE_TURN, ActionKind.COME_TO):
            return Highlight(
                ["ship0"], self._turning(WAYS[option] if kind == ActionKind.WIDE_TURN else option)
            )
        if kind == ActionKind.TURN and actor in self._polar:
            way = self._polar[actor][0] + _POINTING[Aspect(option)]
            return Highlight(keys, [svg.towards(start, way, 22), svg.towards(start, way, 68)])
        if kind == ActionKind.CIRCLE and actor in self._polar:
            (angle, distance), way = self._polar[actor], -1 if option else 1
            return Highlight(keys, svg.arc(_CENTRE, distance, angle + 10 * way, angle + 80 * way))
        if actor != target and (target in rows or kind == ActionKind.SEND_BOARDERS):
            gap = 14 if FIRST_ALLY <= target < FIRST_NPC else 30  # allies are drawn small
            return Highlight(keys, list(svg.between(start, self._at(target), gap)))
        if kind == ActionKind.PASS:
            return Highlight(
                [], [] if self.state.task_count else [self._at(self.state.round.actor)]
            )
        return Highlight(keys or ["ship0"], [start])

    def moved(self, key: str, to: Point) -> dict[Place, Any]:
        index = next((each for each in self._polar if key == f"ship{each}"), None)
        if index is None:
            return {}
        band = Range(sum(math.dist(_CENTRE, to) > edge for edge in _RINGS[1:-1]))
        bearing = Bearing(round(svg.bearing(_CENTRE, to) / 90) % len(Bearing))
        return {(*_place(index), "range"): slug(band), (*_place(index), "bearing"): slug(bearing)}


def _rings() -> Iterator[str]:
    for band in reversed(Range):
        dashes = "4 8" if band == Range.BEYOND else None
        yield svg.circle(
            *_CENTRE, _RINGS[band + 1], _TINTS[band], stroke=svg.LINE, stroke_width=1.5,
            stroke_dasharray=dashes,
        )  # fmt: skip
    yield svg.circle(*_CENTRE, _RINGS[0], svg.SIDES_DEEP[0], stroke=svg.LINE)
    for bearing in Bearing:
        edge = [svg.towards(_CENTRE, 90 * bearing + 45, each) for each in (_RINGS[0], _RINGS[-1])]
        yield svg.line(edge, svg.LINE, 1.5)
        x, y = svg.towards(_CENTRE, 90 * bearing, _RINGS[-1] + 14)
        turned = f"rotate({(0, 90, 0, -90)[bearing]} {x:.0f} {y:.0f})"
        name = svg.label(x, y, bearing.name, 14, svg.DIM, bold=True)
        yield svg.tag("g", name, transform=turned, letter_spacing=3)
    for band in Range:
        x, y = svg.towards(_CENTRE, 45, _middle(band))
        yield svg.label(x, y, slug(band), 14, svg.DIM, halo=True)
