"""A void dance: it has no map, so the sides face each other, with arcs, ranges and the order."""

from collections.abc import Iterator
from functools import cached_property

from ....envs.render import svg
from ....envs.render.renderer import Card, Highlight, Renderer, Track, given
from ....envs.render.svg import Point
from ....rules.text.wording import spoken
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import PER_SIDE, Arc, Fate, Grapple, Period, Range, Skill
from ..rules.combat.arcs import engagement_with
from ..rules.facts import is_in_close_quarters
from ..rules.sets import has, listed, size
from ..rules.ships import (
    enemies_of,
    is_awaited,
    is_fighting,
    on_side,
    piloting,
    shields,
    skill,
    speed,
)
from ..text.narrator import DanceNarrator
from . import text as told

_WIDTH, _HEIGHT = 800, 660
_BERTH = 195  # the least width for a ship
_ROWS = 510, 215  # the players are nearest
_FACING = {Arc.FORE: 0, Arc.STARBOARD: 90, Arc.AFT: 180, Arc.PORT: 270}
_ROSE = 74


class DanceRenderer(Renderer):
    @cached_property
    def size(self) -> tuple[int, int]:  # pyright: ignore[reportIncompatibleVariableOverride]
        most = max(size(on_side(self.setup.ships, side)) for side in range(2))
        return max(_WIDTH, _BERTH * most + 20), _HEIGHT

    def heading(self) -> str:
        return told.heading_of(self.setup, self.state, DanceNarrator.of(self.position))

    @cached_property
    def _places(self) -> dict[int, Point]:
        found = {}
        for side, y in enumerate(_ROWS):
            own = listed(on_side(self.setup.ships, side))
            ships = [each for each in own if not is_awaited(self.state.ships[each])]
            step = min(260, (self.size[0] - 20) / max(1, len(ships)))
            for place, index in enumerate(ships):
                found[index] = self.size[0] / 2 + step * (place - (len(ships) - 1) / 2), y
        return found

    def _acts(self, index: int) -> bool:
        has_turns = self.state.period not in (Period.INITIATIVE, Period.OVER)
        return has_turns and index == self.state.turn.shooter

    def shapes(self) -> Iterator[str]:
        yield from self._order()
        if self.setup.mission.zone_count:
            yield from self._close_quarters()
        state, shooter, bearing = self.state, self.state.turn.shooter, 0
        captions = []
        for target in listed(enemies_of(state, shooter)):
            if (each := engagement_with(state, target)).range != Range.NONE:
                bearing |= each.arcs
                start, end = svg.between(self._places[shooter], self._places[target], _ROSE + 4)
                yield svg.arrow([start, end], svg.SIDES[shooter // PER_SIDE], 2.5)
                x, y = (0.4 * a + 0.6 * b for a, b in zip(start, end, strict=True))
                captions.append(svg.label(x, y, f"{spoken(each.range)} range", 15, halo=True))
        for index, start in self._places.items():
            if (ship := state.ships[index]).grapple == Grapple.BOARDING:
                ends = svg.between(start, self._places[ship.grappled_with], _ROSE)
                yield svg.arrow(list(ends), svg.ALARM, 5)
                x, y = (0.6 * a + 0.4 * b for a, b in zip(*ends, strict=True))
                captions.append(svg.label(x, y, "boarding", 15, svg.ALARM, halo=True))
        for index in self._places:
            yield self._ship(index, bearing * (index == shooter))
        yield from captions
        if self.setup.mission.zone_count:
            y = sum(_ROWS) / 2
            yield svg.on_top(
                svg.label(22, y, "CLOSE QUARTERS", 13, svg.GOLD, "start", bold=True, halo=True)
            )

    def _close_quarters(self) -> Iterator[str]:
        """A band between the sides, with the badge of each ship that is in it."""
        y, outline = sum(_ROWS) / 2, {"stroke": svg.GOLD, "stroke_dasharray": "6 5"}
        yield svg.rect(10, y - 30, self.size[0] - 20, 60, svg.PANEL, rx=8, **outline)
        for index in self._places:
            if is_in_close_quarters(self.state.ships[index]):
                side, place = divmod(index, PER_SIDE)
                yield svg.badge(175 + 26 * place, y + (-14 if side else 14), str(place + 1), side)

    def _order(self) -> Iterator[str]:
        state = self.state
        order = [n for n in state.order[: state.order_count] if is_fighting(state.ships[n])]
        caption = "ORDER OF PLAY" if order else "Each arc shows how many weapons bear in it."
        yield svg.label(self.size[0] / 2, 14, caption, 13, svg.DIM, bold=bool(order))
        width = min(190, (self.size[0] - 10) / max(1, len(order)))
        for place, index in enumerate(order):
            x, is_now = (
                self.size[0] / 2 + width * (place - len(order) / 2),
                index == state.turn.actor,
            )
            edge = {"stroke": svg.GOLD, "stroke_width": 2.5} if is_now else {"stroke": svg.LINE}
            tip = x + width - 4
            outline = [(x + 2, 30), (tip - 10, 30), (tip, 48), (tip - 10, 66), (x + 2, 66)]
            yield svg.polygon(outline, svg.PANEL, **edge)
            yield svg.badge(x + 18, 48, str(index % PER_SIDE + 1), index // PER_SIDE, 10)
            name = svg.cut(self.names.ships[index], width - 42, 14)
            yield svg.label(x + 33, 48, name, 14, anchor="start", bold=is_now)

    def _ship(self, index: int, bearing: int) -> str:
        ship, design, side = self.state.ships[index], self.setup.designs[index], index // PER_SIDE
        (x, y), away, afloat = self._places[index], -1 if side else 1, is_fighting(ship)
        name = svg.cut(self.names.ships[index], 165, 17)
        state = (
            ("ON FIRE" if ship.burning else "EVADING" * bool(ship.evasion))
            if afloat
            else spoken(ship.fate).upper()
        )
        return svg.piece(
            f"ship{index}",
            self.names.ships[index],
            svg.halo((x, y), _ROSE + 6) if self._acts(index) else "",
            *(self._arc(index, arc, has(bearing, arc)) for arc in Arc if afloat),
            *(
                svg.circle(x, y, _ROSE - 3 * n, stroke=svg.SIDES[side], stroke_opacity=0.7)
                for n in range(min(4, shields(self.setup, self.state, index)) * afloat)
            ),
            svg.ship((x, y), 180 * side, 27 + 2.5 * design.ship_class, side, faded=not afloat),
            svg.badge(x - 62, y + away * 66, str(index % PER_SIDE + 1), side),
            svg.bar(x - 60, y + away * 92 - 4, 120, ship.hull / design.hull, svg.SIDES[side], 8),
            svg.label(x, y + away * 114, name, 17, bold=True),
            svg.label(x, y, state, 14, svg.ALARM, bold=True, halo=True) * bool(state),
        )

    def _arc(self, index: int, arc: Arc, bears: bool) -> str:
        at, way = self._places[index], _FACING[arc] + 180 * (index // PER_SIDE)
        design = self.setup.designs[index]
        guns = size(design.in_arc[arc] & ~design.patrols & ~self.state.ships[index].out)
        wedge = [at, *svg.arc(at, _ROSE, way - 45, way + 45)]
        fill = "#6b5a2a" if bears else svg.SIDES_DEEP[index // PER_SIDE] if guns else svg.PANEL
        count = f"[{guns}]" if bears else str(guns or "·")
        return svg.polygon(wedge, fill, stroke=svg.SPACE, stroke_width=2) + svg.label(
            *svg.towards(at, way, 53), count, 15, bold=bears
        )

    def cards(self) -> Iterator[Card]:
        return map(self._card, listed(self.setup.ships))

    def _card(self, index: int) -> Card:
        setup, state, names = self.setup, self.state, self.names
        ship, design, (side, n) = state.ships[index], setup.designs[index], divmod(index, PER_SIDE)
        who = f"ship{index}", side, names.ships[index], str(n + 1), names.classes[index]
        place = self.position.rules.sides[side], n
        if ship.fate != Fate.FIGHTING:
            return Card(*who, marks=[told.fate_of(ship)], place=place, gone=not is_awaited(ship))
        tracks = [
            Track("Hull", ship.hull, design.hull, (*place, "hull_left")),
            Track("Morale", ship.morale, design.morale, (*place, "morale")),
        ]
        guns = range(design.weapon_count)
        facts = {
            "Guard": [", ".join(told.defences_of(setup, state, index))],
            "Crew": [
                f"Piloting {piloting(setup, state, index)}, Speed {speed(setup, state, index)}, "
                f"Gunnery {skill(setup, state, index, Skill.BALLISTIC_SKILL)}, "
                f"Population {ship.population}"
            ],
            "Officers": [*told.officer_facts(setup, names, index)],
            "Weapons": [told.weapon_facts(setup, state, names, index, gun) for gun in guns],
        }
        marks = told.conditions_of(setup, state, names, index)
        return Card(*who, tracks, marks, given(facts), place, self._acts(index))

    def aim(self, action: int) -> Highlight:
        kind, state = parts_of(action)[0], self.state
        ships = [row for of, row in self.position.rules.actions[action].entities if of == "ships"]
        keys, shooter = [f"ship{each}" for each in ships], state.turn.shooter
        if kind == ActionKind.KNOCK_OUT:
            victim = state.aftermath.ship
            return Highlight([f"ship{victim}"], [self._places[victim]])
        if kind == ActionKind.PASS or shooter not in self._places:
            return Highlight()
        start = self._places[shooter]
        if kind in (ActionKind.BEAR, ActionKind.BEAR_SHORT):
            ships = [state.task.target]
        if kind == ActionKind.CHASE:
            start, ships = self._places[ships[0]], [state.turn.actor]
        if kind in (ActionKind.RUN, ActionKind.SLIP_AWAY):
            way = 240 - 180 * (shooter // PER_SIDE)
            return Highlight(
                [f"ship{shooter}"], [svg.towards(start, way, each) for each in (70, 125)]
            )
        ways = [list(svg.between(start, self._places[each], _ROSE)) for each in ships]
        if not ways:
            return Highlight([f"ship{shooter}"], [start])
        return Highlight(keys, ways[0], "".join(svg.arrow(way, svg.GOLD) for way in ways[1:]))
