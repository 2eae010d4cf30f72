"""A boarding action as plain text: the deck, then the armies, the rooms and the ship."""

from collections.abc import Iterator
from dataclasses import dataclass

from ....envs.render.text import joined, listed, wrap
from ....rules.core import Position
from ....rules.missions.codes import GoalKind, GoalState
from ....rules.missions.facts import is_awaited
from ....rules.missions.narration import MissionText
from ....rules.text.wording import counted, in_words, those_true, with_facts
from ....scenarios.decks import Deck, Square, draw_deck
from ....scenarios.decks.drawing import LEGEND
from ....scenarios.decks.plan import border, label_of
from ..rules.blips import has_its_number
from ..rules.codes import (
    MAX_UNITS,
    SQUARE,
    TOKENS,
    DeckSide,
    DoorState,
    Ground,
    Phase,
    Place,
    Room,
    Side,
)
from ..rules.endings import result
from ..rules.facts import squares_in
from ..rules.records import Door, Setup, Squad, State, Token
from ..rules.tokens import full_count, is_aboard, listing_of, model_count, squad_of
from ..text.narrator import BoardingNarrator
from ..text.words import ROOM_NAMES, SIDE_NAMES, Names, outcome

_NUMBERS = "123456789ABCDEFGHIJ"  # a square has room for a sign and one more character
_UNIT_SIGNS, _BLIP_SIGNS = "ad", "!?"
_KEY = (
    "a1 attacker's unit   d1 defender's unit   !1 attacker's blip   ?1 defender's blip   A-J 10-19",
    *LEGEND,
    "Doors: D closed   / open   : destroyed   L locked shut   O locked open",
)
_GROUND = {Ground.DAMAGED: "~", Ground.DESTROYED: "X"}
_BEFORE_PLAY = {
    Phase.CHOOSE_ROOMS: "rolling for rooms",
    Phase.DEPLOY: "the defender deploys",
    Phase.CHOOSE_EDGE: "the attacker picks a long side",
    Phase.SCOUT: "scouts move",
}
_PHASES = {
    Phase.ROOMS: "use of rooms",
    Phase.MOVE: "movement",
    Phase.SHOOT: "shooting",
    **dict.fromkeys((Phase.START, Phase.SCORE), "start of turn"),
    **dict.fromkeys((Phase.CHARGE, Phase.FIGHT, Phase.MORALE), "assault"),
    Phase.END: "end of turn",
}
_OFF_THE_SHIP = {
    Place.WAITING: "not yet aboard",
    Place.RESERVE: "in reserve",
    Place.ARRIVED: "arriving from reserve",
    Place.GONE: "gone",
    Place.AWAITED: "yet to arrive",
}


def picture(position: Position, viewer: int | None = None) -> str:
    """What a side knows, or everything for None. A deck up to 30 squares long fits `WIDTH`."""
    narrator = BoardingNarrator.of(position)
    table = DeckView(position.setup, position.state, narrator.names, viewer, narrator.mission)
    armies = (table.army(side) for side in Side)
    return joined([table.heading(), table.map(), list(_KEY), *armies, table.ship()])


def _door_mark(door: Door) -> str:
    if door.state == DoorState.DESTROYED:
        return ":"
    return ("LO" if door.locked_by else "D/")[door.state]


def fate_of(squad: Squad) -> str:
    """Of a unit that is gone, unless it is simply dead."""
    if squad.escaped_by:
        return f"escaped by the {DeckSide(squad.escaped_by).name.lower()} edge"
    return "captured" * squad.captured


def conditions_of(squad: Squad, counter: Token) -> list[str]:
    facts = {
        f"{counted(sum(squad.wounds_taken), 'wound')} taken": any(squad.wounds_taken),
        "in combat": squad.engaged,
        "slowed by cover": squad.slowed,
        "turbo-boosting, in 3+ cover": counter.flat_out,
        "falling back": squad.falling_back,
        "pinned": squad.pinned,
        "stunned" if squad.stunned else "shaken": squad.shaken or squad.stunned,
        "immobilised": squad.immobilised,
        f"{counted(squad.weapons_lost, 'weapon')} lost": squad.weapons_lost,
    }
    return those_true(facts)


@dataclass(frozen=True)
class DeckView:
    """A position as one viewer knows it."""

    setup: Setup
    state: State
    names: Names
    viewer: int | None
    mission: MissionText | None

    def heading(self) -> list[str]:
        state, rulings = self.state, self.setup.rulings
        if state.phase == Phase.OVER:
            winner = {1.0: Side.ATTACKER, 0.0: Side.DEFENDER}.get(result(self.setup, state), -1)
            has_goals = self.setup.mission.goal_count > 0
            verdict = self.mission.outcome(state.progress) if self.mission and has_goals else ""
            return wrap(
                f"Turn {state.turn}. {outcome(state.ending, winner, has_goals)} {verdict}".strip()
            )
        if state.phase in _BEFORE_PLAY:
            return [f"Before turn 1: {_BEFORE_PLAY[state.phase]}."]
        least = max(state.turn, rulings.turns)
        most = rulings.turns + 2 * rulings.extra_turns
        length = f"{least} to {most}" if least < most else most
        stage = f"the {SIDE_NAMES[state.side]}'s {_PHASES[state.phase]}"
        return [f"Turn {state.turn} of {length}: {stage}."]

    def map(self) -> list[str]:
        plan, deck, state = self.names.deck, self.setup.deck, self.state
        assert isinstance(plan, Deck)
        marks = dict.fromkeys(plan.reactor if state.reactor_blown else (), "X")
        for square in range(deck.square_count):
            ground, facts = state.ground[square], plan.graph.nodes[self.at(square)]
            if state.occupants[square]:
                marks[self.at(square)] = self.mark(state.occupants[square] - 1)
            elif ground == Ground.DESTROYED or (ground and not facts["damaged"]):
                narrow = "=" * (facts["narrow"] and ground == Ground.DAMAGED)
                marks[self.at(square)] = narrow + _GROUND[ground]
        doors = {
            border(*map(self.at, deck.door_squares[door])): _door_mark(state.doors[door])
            for door in range(deck.door_count)
        }
        front = "<< front" if self.is_front_left() else "front >>".rjust(3 * deck.width + 1)
        return [f"   {front}", *draw_deck(plan, marks, doors).splitlines()]

    def is_front_left(self) -> bool:
        deck = self.setup.deck
        squares = deck.squares[: deck.square_count]
        return all(each.from_front // SQUARE == each.x for each in squares)

    def army(self, side: Side) -> list[str]:
        state, first = self.state, side * TOKENS
        unshown = (Place.ABSENT,) if self.viewer in (None, side) else (Place.ABSENT, Place.AWAITED)
        tokens = [n for n in range(first, first + TOKENS) if state.tokens[n].place not in unshown]
        blips = [token for token in tokens if not self.is_known(token)]
        known = sorted(set(tokens) - set(blips), key=lambda token: state.tokens[token].unit)
        unseen = sorted(listing_of(state, token) for token in blips)
        lost = [token for token in known if state.tokens[token].place == Place.GONE]
        is_top = (state.attack_edge == DeckSide.TOP) == (side == Side.ATTACKER)
        facts = {
            counted(state.points[side], "victory point"): not self.setup.mission.goal_count,
            f"enters from the {'top' if is_top else 'bottom'}": state.attack_edge != DeckSide.NONE,
        }
        lines = [f"{SIDE_NAMES[side].upper()}: {'; '.join(those_true(facts))}".removesuffix(": ")]
        for token in known:
            lines += [] if token in lost else self._entry(token, self._unit(token))
        alike: dict[str, list[int]] = {}  # blips off the ship often share a line
        for token in blips:
            alike.setdefault(self._blip(token, unseen), []).append(token)
        for text, group in alike.items():
            numbers = ", ".join(str(token - first + 1) for token in group)
            lines += self._entry(group[0], f"blip{'s' * (len(group) > 1)} {numbers}: {text}")
        gone = [listing_of(state, token) for token in lost]
        return [
            *lines,
            *listed("  Unseen  ", self._roll(unseen)),
            *listed("  Gone    ", self._roll(gone)),
        ]

    def ship(self) -> list[str]:
        zones = (self._span(name, squares) for name, squares in self.zones().items())
        exits = (
            f"{edge.name.lower()} edge at {' '.join(self.names.squares[each] for each in squares)}"
            for edge, squares in self.exits().items()
        )
        return [
            *listed("Rooms  ", self._rooms()),
            *listed("Places ", zones),
            *listed("Exits  ", exits),
            *listed("Ship   ", self.ship_facts()),
        ]

    def zones(self) -> dict[str, list[int]]:
        """The squares of each place that the mission names."""
        names = self.mission.zone_names if self.mission else ()
        zones = zip(names, self.setup.mission.zones, strict=False)
        return {name: squares_in(self.setup.deck, zone) for name, zone in zones}

    def exits(self) -> dict[DeckSide, list[int]]:
        """The entrances on each edge that an open goal to escape allows."""
        deck, mission = self.setup.deck, self.setup.mission
        goals = zip(mission.goals[: mission.goal_count], self.state.progress.goals, strict=False)
        named = {
            goal.edge
            for goal, now in goals
            if (goal.kind, now) == (GoalKind.ESCAPE, GoalState.OPEN)
        }
        entrances = deck.entrances[: deck.entrance_count]
        return {
            edge: [each for each in entrances if deck.squares[each].entrance == edge]
            for edge in (DeckSide.TOP, DeckSide.BOTTOM)
            if named & {DeckSide.NONE, edge}
        }

    def ship_facts(self) -> list[str]:
        state = self.state
        return [
            f"shields {'down' if state.shields_down else 'up'}",
            f"orbit {'decaying' if state.decaying else 'steady'}",
            *[f'{state.burned}" burned from the front'] * bool(state.burned),
            *["reactor destroyed, so the rooms have no power"] * state.reactor_blown,
        ]

    def at(self, square: int) -> Square:
        here = self.setup.deck.squares[square]
        return here.x, here.y

    def is_known(self, token: int) -> bool:
        counter = self.state.tokens[token]
        is_own = self.viewer in (None, token // TOKENS)
        return counter.revealed or (is_own and not counter.undeclared)

    def mark(self, token: int) -> str:
        counter, side = self.state.tokens[token], token // TOKENS
        if counter.revealed:
            return _UNIT_SIGNS[side] + _NUMBERS[counter.unit]
        return _BLIP_SIGNS[side] + _NUMBERS[token % TOKENS]

    def _entry(self, token: int, text: str) -> list[str]:
        mark = self.mark(token) if is_aboard(self.state, token) else ""
        return wrap(text, f"  {mark:<4}", " " * 8)

    def where(self, token: int) -> str:
        counter = self.state.tokens[token]
        if counter.place == Place.ABOARD:
            return f"at {self.names.place(counter.square)}"
        if counter.revealed and (due_at := squad_of(self.state, token).due_at):
            return f"{_OFF_THE_SHIP[counter.place]} at {self.names.place(due_at - 1)}"
        return _OFF_THE_SHIP[counter.place]

    def _roll(self, listings: list[int]) -> Iterator[str]:
        """Units by name, with any models left. False blips are only counted."""
        real = [each for each in listings if each % TOKENS < MAX_UNITS]
        for each in real:
            squad = self.state.squads[each]
            facts = {self._strength(each): model_count(squad), fate_of(squad): fate_of(squad)}
            yield with_facts(self.names.unit(each), facts)
        if false := len(listings) - len(real):
            yield counted(false, "false blip")

    def _strength(self, listing: int) -> str:
        unit = self.setup.units[listing]
        left, full = model_count(self.state.squads[listing]), full_count(unit)
        if unit.armour:
            return "walker"
        groups = zip(self.names.groups[listing], self.state.squads[listing].models, strict=False)
        leaders = [each.profile for each, count in groups if count and "leader" in each.rules]
        models = counted(full, "model") if left == full else f"{left} of {full} models"
        return models + f" with its {in_words(leaders)}" if leaders and full > 1 else models

    def _unit(self, token: int) -> str:
        counter, listing = self.state.tokens[token], listing_of(self.state, token)
        squad = self.state.squads[listing]
        facts = {
            self._strength(listing): counter.unit < MAX_UNITS,
            f"as blip {token % TOKENS + 1}": not counter.revealed
            and has_its_number(self.setup, self.state, token),
            self.where(token): True,
            **dict.fromkeys(conditions_of(squad, counter), True),
        }
        return f"{self.names.unit(listing)}: {', '.join(those_true(facts))}"

    def _blip(self, token: int, unseen: list[int]) -> str:
        """With whichever is shorter: what its history allows, or what it rules out."""
        may_be, mission = self.state.tokens[token].may_be, self.setup.mission
        if self.state.tokens[token].place != Place.AWAITED:
            unseen = [each for each in unseen if not is_awaited(mission, self.state.progress, each)]
        allowed = [each for each in unseen if may_be >> each % TOKENS & 1]
        barred = [each for each in unseen if each not in allowed]
        text = self.where(token) + ", turbo-boosting" * self.state.tokens[token].flat_out
        if not barred:
            return text
        word, units = ("not", barred) if len(barred) < len(allowed) else ("must be", allowed)
        names = (self.names.units[each] or "false" for each in units)
        return f"{text}, {word} {' or '.join(dict.fromkeys(names))}"

    def _rooms(self) -> Iterator[str]:
        deck, state = self.setup.deck, self.state
        rooms: dict[Room, list[int]] = {}
        for square in range(deck.square_count):
            rooms.setdefault(deck.squares[square].room, []).append(square)
        for room, name in ROOM_NAMES.items():
            if state.unused[room] and deck.has_room[room]:
                yield f"{name} not in use"
            elif squares := rooms.get(room):
                yield self._span(name, squares)

    def _span(self, name: str, squares: list[int]) -> str:
        state, (xs, ys) = self.state, zip(*map(self.at, squares), strict=True)
        span = f"{label_of((min(xs), min(ys)))} to {label_of((max(xs), max(ys)))}"
        inside = [state.occupants[each] - 1 for each in squares if state.occupants[each]]
        is_gone = all(state.ground[each] == Ground.DESTROYED for each in squares)
        note = "destroyed" if is_gone else " ".join(map(self.mark, inside))
        return f"{name} {span}" + f" ({note})" * bool(note)
