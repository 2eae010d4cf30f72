"""A boarding action: the deck with its doors and rooms, and the units and blips on it."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from ....envs.render import deck, svg
from ....envs.render.renderer import Card, Highlight, Renderer, Track, given
from ....envs.render.svg import Point
from ....rules.core.action_space import slug
from ....rules.text.wording import those_true
from ....scenarios.decks.grid import parse_grid
from ....scenarios.decks.plan import DAMAGED, DESTROYED, Border, DeckPlan, beside, border
from ....scenarios.files import documents
from ..rules.actions import ActionKind, parts_of
from ..rules.blips import exposed_token
from ..rules.codes import MAX_UNITS, NOWHERE, TOKENS, DeckSide, DoorState, Ground, Place, Room, Side
from ..rules.spots import zone_of
from ..rules.tasks import top
from ..rules.tokens import full_count, is_aboard, listing_of, model_count, token_for
from ..text.words import ROOM_NAMES, SIDE_NAMES
from . import text as told

_GROUND = {Ground.DAMAGED: DAMAGED, Ground.DESTROYED: DESTROYED}
_ON_A_DOOR = ActionKind.OPEN, ActionKind.SHOOT_DOOR, ActionKind.LOCK_OPEN, ActionKind.LOCK_SHUT
_ON_A_UNIT = ActionKind.UNIT, ActionKind.HEAL, ActionKind.REVIVE, ActionKind.TELEPORT


@lru_cache(maxsize=16)
def _drawn(text: str) -> tuple[DeckPlan, str, str, dict[str, str]]:
    """What never changes: the plan, its floor, its walls and its rooms' names."""
    plan = parse_grid(text)
    floor, walls = svg.tag("g", *deck.floor_of(plan)), svg.tag("g", *deck.walls_of(plan))
    return plan, floor, walls, deck.room_names(plan)


class BoardingRenderer(Renderer):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        mission = self.position.narrator.mission
        self._seen = told.DeckView(self.setup, self.state, self.names, self.viewer, mission)
        self._plan, self._floor, self._walls, self._rooms = _drawn(self.names.deck.text)
        self.size = deck.size_of(self._plan)

    def heading(self) -> str:
        return " ".join(self._seen.heading())

    def _centre(self, square: int) -> Point:
        return deck.centre(self._seen.at(square))

    def _door(self, door: int) -> Border:
        return border(*map(self._seen.at, self.setup.deck.door_squares[door]))

    @cached_property
    def _actor(self) -> int:
        state = self.state
        if (exposed := exposed_token(state)) != NOWHERE:
            return exposed
        return top(state).token if state.task_count else NOWHERE

    def shapes(self) -> Iterator[str]:
        state = self.state
        yield self._floor
        for square, ground in enumerate(state.ground[: self.setup.deck.square_count]):
            if ground:
                yield deck.ground_mark(self._seen.at(square), _GROUND[ground])
        for at in sorted(self.names.deck.reactor) if state.reactor_blown else ():
            yield deck.ground_mark(at, DESTROYED)
        yield self._walls
        yield from self._marked_places()
        for room in Room:
            if name := self._rooms.get(slug(room)):
                struck = {"opacity": 0.5, "text_decoration": "line-through"}
                yield svg.tag("g", name, **struck) if state.unused[room] else name
        yield from map(self._drawn_door, range(self.setup.deck.door_count))
        is_left, y = self._seen.is_front_left(), self.size[1] - 10
        x, anchor = (deck.MARGIN, "start") if is_left else (self.size[0] - deck.MARGIN, "end")
        yield svg.label(x, y, "◀ front" if is_left else "front ▶", 14, svg.DIM, anchor)
        yield svg.label(self.size[0] / 2, y, ", ".join(self._seen.ship_facts()), 15, svg.DIM)
        yield from (self._token(token) for token in range(2 * TOKENS) if is_aboard(state, token))
        yield from map(svg.on_top, self._place_names())

    def _place_names(self) -> Iterator[str]:
        """Each starts on the square of its place where it covers the least. A special room has its
        name already."""
        tokens = (each for n, each in enumerate(self.state.tokens) if is_aboard(self.state, n))
        taken = [self._seen.at(each.square) for each in tokens]
        for name, squares in self._seen.zones().items():
            if name.removeprefix("the ") in ROOM_NAMES.values():
                continue
            text = svg.cut(name, 200, 13)
            length = range(1 + int(svg.width_of(text, 13) // deck.CELL))
            runs = {
                n: [(x + dx, y) for dx in length] for n in squares for x, y in [self._seen.at(n)]
            }
            best = min(squares, key=lambda each: sum(map(taken.count, runs[each])))
            taken += runs[best]
            x, y = self._centre(best)
            yield svg.label(x - 17, y - 11, text, 13, svg.GOLD, "start", bold=True, halo=True)

    def _marked_places(self) -> Iterator[str]:
        """An outline round each place that the mission names, and a sign at each way out."""
        for squares in self._seen.zones().values():
            tiles = [self._seen.at(each) for each in squares]
            yield from (deck.tile(each, svg.GOLD, fill_opacity=0.12) for each in tiles)
            rim = (border(a, b) for a in tiles for b in beside(a) if b not in tiles)
            yield from (
                svg.line(deck.edge_of(each), svg.GOLD, 2, stroke_dasharray="6 4") for each in rim
            )
        for edge, squares in self._seen.exits().items():
            out = 28 if edge == DeckSide.BOTTOM else -28
            for x, y in map(self._centre, squares):
                yield svg.label(x + 13, y + out, "exit", 13, svg.GOLD, "start", bold=True)

    def _drawn_door(self, number: int) -> str:
        """A bar when shut, two stubs when open, and a broken line when destroyed."""
        door, between = self.state.doors[number], self._door(number)
        ends = deck.edge_of(between, 0.7)
        shape = {
            DoorState.CLOSED: deck.closed_door(between),
            DoorState.OPEN: svg.line(ends, deck.DOOR, 7, stroke_dasharray="4 20"),
            DoorState.DESTROYED: svg.line(ends, svg.ALARM, 3, stroke_dasharray="2 4"),
        }[door.state]
        lock = svg.label(*deck.edge_of(between, 0)[0], "L", 13, bold=True, halo=True)
        name = f"Door {self.names.doors[number]}: {slug(door.state)}"
        name += ", locked" * bool(door.locked_by)
        grip = svg.line(ends, "transparent", 16)
        return svg.piece(f"door{number}", name, grip, shape, lock * bool(door.locked_by))

    def _is_unit(self, token: int) -> bool:
        """Whether the viewer knows it for a real unit."""
        return self._seen.is_known(token) and self.state.tokens[token].unit < MAX_UNITS

    def _tag(self, token: int) -> str:
        """A blip has the number that the log calls it by."""
        counter = self.state.tokens[token]
        if counter.revealed:
            return f"{SIDE_NAMES[token // TOKENS][0]}{counter.unit + 1}"
        return f"?{token % TOKENS + 1}"

    def _name(self, token: int) -> str:
        if self._seen.is_known(token):
            return self.names.unit(listing_of(self.state, token))
        return f"Blip {token % TOKENS + 1}"

    def _token(self, token: int) -> str:
        counter, side = self.state.tokens[token], token // TOKENS
        x, y = self._centre(counter.square)
        # That play has stopped for a blip's choice could tell its enemy what it is.
        acts = token == self._actor and (counter.revealed or self.viewer in (None, side))
        shapes = [
            svg.halo((x, y), 24) if acts else "",
            svg.badge(x, y, self._tag(token), side, 16, hollow=not counter.revealed),
        ]
        if self._is_unit(token):
            squad = self.state.squads[listing_of(self.state, token)]
            shapes += [
                svg.circle(x + 14, y + 14, 9, svg.SPACE, stroke=svg.SIDES[side]),
                svg.label(x + 14, y + 14, str(model_count(squad)), 12, bold=True),
                svg.label(x + 16, y - 14, "!", 18, svg.ALARM, bold=True, halo=True)
                * bool(told.conditions_of(squad, counter)),
            ]
        return svg.piece(f"token{token}", self._name(token), *shapes, movable=True)

    def _place(self, token: int) -> documents.Place:
        """Its entry in a captured scenario."""
        counter, army = self.state.tokens[token], SIDE_NAMES[token // TOKENS]
        if counter.undeclared:
            earlier = self.state.tokens[token // TOKENS * TOKENS : token]
            return army, "blips", sum(each.undeclared for each in earlier)
        if counter.unit >= MAX_UNITS:
            return army, "false_blips", counter.unit - MAX_UNITS
        return army, "units", counter.unit

    def cards(self) -> Iterator[Card]:
        state = self.state
        for side in Side:
            key, own = SIDE_NAMES[side], range(side * TOKENS, (side + 1) * TOKENS)
            live = [n for n in own if state.tokens[n].place not in (Place.ABSENT, Place.GONE)]
            blips = [
                f"{self._tag(n)} {'false, ' * self._seen.is_known(n)}{self._seen.where(n)}"
                for n in live
                if not self._is_unit(n) and is_aboard(state, n)
            ]
            is_top = (state.attack_edge == DeckSide.TOP) == (side == Side.ATTACKER)
            kind = f"enters from the {'top' if is_top else 'bottom'}" * bool(state.attack_edge)
            facts = {"Blips": blips}
            points = [Track("Victory points", state.points[side], None, (key, "points"))]
            points *= not self.setup.mission.goal_count
            yield Card(key, side, key.capitalize(), "", kind, points, [], given(facts), (key,))
        present = (n for n, each in enumerate(state.tokens) if each.place != Place.ABSENT)
        units = sorted(filter(self._is_unit, present), key=lambda n: listing_of(state, n))
        yield from map(self._card, units)

    def _card(self, token: int) -> Card:
        counter, listing = self.state.tokens[token], listing_of(self.state, token)
        squad, unit = self.state.squads[listing], self.setup.units[listing]
        tag = self._tag(token) if is_aboard(self.state, token) else "–"
        who = f"token{token}", token // TOKENS, self._name(token), tag
        if counter.place == Place.GONE:
            return Card(
                *who, marks=[told.fate_of(squad) or "gone"], place=self._place(token), gone=True
            )
        marks = {
            "hidden as a blip": tag.startswith("?"),
            "yet to arrive": counter.place == Place.AWAITED,
        }
        left = *self._place(token), "models"
        groups = self.names.groups[listing]
        weapons = dict.fromkeys(name for group in groups for name in group.weapons if name)
        return Card(
            *who,
            f"{'walker, ' * bool(unit.armour)}{self._seen.where(token)}",
            [Track("Models", model_count(squad), full_count(unit), left)],
            told.conditions_of(squad, counter) + those_true(marks),
            given({"Weapons": weapons, "Special rules": self.names.special_rules(listing)}),
            self._place(token),
            token == self._actor,
        )

    def _from(self, token: int) -> list[Point]:
        is_here = token != NOWHERE and is_aboard(self.state, token)
        return [self._centre(self.state.tokens[token].square)] if is_here else []

    def _pointing(self, keys: list[str], end: Point, gap: float) -> Highlight:
        path = list(dict.fromkeys([*self._from(self._actor), end]))
        return Highlight(keys, list(svg.between(path[0], end, gap)) if len(path) > 1 else path)

    def aim(self, action: int) -> Highlight:
        (kind, unit, option, target), state = parts_of(action), self.state
        if kind in _ON_A_UNIT:
            token = token_for(state, state.side, unit)
            return Highlight([f"token{token}"], self._from(token))
        if kind in (ActionKind.SHOOT, ActionKind.SHOOT_ALTERNATIVE):
            token = token_for(state, 1 - state.side, target)
            return self._pointing([f"token{token}"], self._from(token)[0], 17)
        if kind in _ON_A_DOOR:
            return self._pointing([f"door{target}"], deck.edge_of(self._door(target), 0)[0], 6)
        if kind == ActionKind.SQUARE:
            square = self._offered[option]
            return self._pointing([f"square{square}"], self._centre(square), 8)
        if kind == ActionKind.LEAVE:
            narrator: Any = self.position.narrator
            return self._pointing([], self._centre(narrator.exit_on_offer(state, option)), 8)
        if kind == ActionKind.ZONE:
            inside = [each for each in self._offered if zone_of(self.setup.deck, each) == option]
            tiles = (deck.tile(self._seen.at(each), svg.GOLD, 2, opacity=0.3) for each in inside)
            return Highlight([f"square{each}" for each in inside], ghost="".join(tiles))
        if kind == ActionKind.EDGE:
            doors = [
                at
                for at in sorted(self._plan.entrances)
                if (at[1] == 0) == (option == DeckSide.TOP)
            ]
            return Highlight(
                [], [deck.centre(doors[0])], "".join(svg.halo(deck.centre(at), 22) for at in doors)
            )
        return Highlight([], self._from(self._actor))

    @cached_property
    def _offered(self) -> list[int]:
        narrator: Any = self.position.narrator
        return narrator.squares_on_offer(self.state)

    def spots(self, aims: list[Highlight]) -> Iterator[str]:
        keys = dict.fromkeys(key for aim in aims for key in aim.keys if key.startswith("square"))
        for key in keys:
            square = int(key.removeprefix("square"))
            tile = deck.tile(self._seen.at(square), svg.GOLD, 2, fill_opacity=0.13, rx=4)
            dot = svg.circle(*self._centre(square), 3, svg.GOLD)
            yield svg.piece(key, self.names.place(square), tile, dot)

    def moved(self, key: str, to: Point) -> dict[documents.Place, Any]:
        tokens = {f"token{n}": n for n in range(2 * TOKENS) if is_aboard(self.state, n)}
        x, y = deck.square_at(to)
        if key not in tokens or not (0 <= x < self._plan.width and 0 <= y < self._plan.height):
            return {}
        return {(*self._place(tokens[key]), "at"): self.names.deck.label((x, y))}
