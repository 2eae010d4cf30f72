"""A fleet action as plain text: the two battle lines side by side, element against element."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from ....envs.render.text import WIDTH, gauge, joined, listed, wrap
from ....rules.core import Position, clear
from ....rules.missions.secrets import unannounced
from ....rules.text.wording import counted, counted_dice, possessive, with_facts
from ..rules.codes import (
    FIRST_STAFF,
    FLAG,
    IN_LINE,
    MAX_OFFICERS,
    MAX_TYPES,
    VACANT,
    AdvantageState,
    Condition,
    Element,
    ElementOrder,
    Phase,
    Presence,
    Side,
)
from ..rules.endings import result
from ..rules.records import Fleet, Formation, Roster, Setup, Stack, State
from ..text.narrator import FleetNarrator
from ..text.words import ORDER_NAMES, PLACE_NAMES, SIDE_NAMES, Names, element_name, outcome

_GAP = 6
_COLUMN = (WIDTH - _GAP) // 2
_EDGES = {
    AdvantageState.ROUND: "this round",
    AdvantageState.BATTLE: "all battle",
    AdvantageState.SUSPENDED: "from next round",
}
ABSENCES = {Presence.AWAITED: "Yet to arrive", Presence.WITHDRAWN: "Withdrawn"}
_KEY = " * Flag Officer   + Line Officer   >< in melee ".center(WIDTH, "-")
_STAGES = {
    Phase.PLANNING: "Planning: {}'s plans",
    Phase.EXECUTION: "Execution: {}'s orders",
    Phase.RESULTS: "Results: {}'s actions",
    Phase.RIPOSTE: "Results: Defends strike back",
    Phase.MELEE: "Results: melees",
}


def without_the_awaited(position: Position, viewer: int | None) -> Position:
    """Each of the enemy's elements that is yet to arrive looks like a gap in its line."""
    if viewer is None or not unannounced(position, viewer):
        return position
    shown = position.copy()
    for formation in shown.state.fleets[1 - viewer].elements:
        if formation.presence == Presence.AWAITED:
            clear(formation)
            formation.collapsed = True
    return shown


def picture(position: Position, viewer: int | None = None) -> str:
    """At most `WIDTH` columns. Only an enemy that is yet to arrive is kept from a viewer."""
    position = without_the_awaited(position, viewer)
    names = FleetNarrator.of(position).names
    setup, state = position.setup, position.state
    blue, red = (BattleLine(side, setup.rosters[side], state.fleets[side], names) for side in Side)
    lines = []
    for element in Element:
        title = ": ".join(filter(None, (element_name(element), zone_at(setup, element))))
        lines.append(f" {title} ".center(WIDTH, "-"))
        between = "><" if _are_locked(state, element) else "|"
        lines += _facing(blue.element(element), red.element(element), between)
    lines.append(_KEY)
    return joined([wrap(heading_of(position)), _facing(blue.tracks(), red.tracks(), ""), lines])


def zone_at(setup: Setup, element: int) -> str:
    """The name of an element's place in the line, if the mission names it."""
    zones = setup.mission.zones[: setup.mission.zone_count]
    return PLACE_NAMES[element] if any(each.place == element + 1 for each in zones) else ""


def _are_locked(state: State, element: Element) -> bool:
    totals = state.fleets[Side.BLUE].elements[element].totals
    return element != Element.TRAIN and totals.locked_with[element] > 0


def _facing(blue: list[str], red: list[str], between: str) -> list[str]:
    rows = zip_longest(blue, red, fillvalue="")
    return [f"{left:<{_COLUMN}}{between:^{_GAP}}{right}" for left, right in rows]


def heading_of(position: Position) -> str:
    setup, state = position.setup, position.state
    rounds = f"Round {state.round_number} of {setup.rulings.round_limit}"
    if state.phase == Phase.OVER:
        winner = {1.0: Side.BLUE, 0.0: Side.RED}.get(result(setup, state), -1)
        ending = outcome(state.ending, winner, setup.mission.goal_count > 0)
        return f"{rounds}. {FleetNarrator.of(position).with_outcome(state, ending)}"
    if state.phase == Phase.INITIATIVE:
        return f"{rounds}, Initiative."
    stage = _STAGES[state.phase].format(SIDE_NAMES[state.side])
    return f"{rounds}, {stage}. {SIDE_NAMES[state.winner]} has the Initiative."


def _entry(text: str) -> list[str]:
    return wrap(text, rest="   ", width=_COLUMN)


def _listed(label: str, items: Iterable[str]) -> list[str]:
    return listed(f"{label:<7}", items, _COLUMN)


def by_condition(stack: Stack) -> dict[Condition, int]:
    counts = {Condition(condition): count for condition, count in enumerate(stack.free)}
    for locked in stack.locked:
        for condition, count in enumerate(locked):
            counts[Condition(condition)] += count
    return {condition: count for condition, count in counts.items() if count}


@dataclass(frozen=True)
class BattleLine:
    """One side's half of the picture."""

    side: Side
    roster: Roster
    fleet: Fleet
    names: Names

    def tracks(self) -> list[str]:
        fleet, roster = self.fleet, self.roster
        free = f" + {fleet.free_cohesion} free" * bool(fleet.free_cohesion)
        return [
            *_entry(f"{SIDE_NAMES[self.side].upper()}: {self.names.fleets[self.side]}"),
            gauge("Stress", fleet.stress, roster.stress_gauge),
            f"Cohesion {fleet.cohesion}/{roster.cohesion}{free}   Train {fleet.train}",
            *(line for label, names in self.officers().items() for line in _listed(label, names)),
        ]

    def officers(self) -> dict[str, list[str]]:
        fleet = self.fleet
        staff = (index for index in range(FIRST_STAFF, MAX_OFFICERS) if self.roster.dice[index])
        return {
            "Flag": ["vacant" if fleet.flag == VACANT else self.name(fleet.flag)],
            "Staff": [self.name(index) for index in staff if index != fleet.flag],
            "Lost": [self.name(index) for index, each in enumerate(fleet.officers) if each.lost],
        }

    def element(self, element: Element) -> list[str]:
        formation = self.fleet.elements[element]
        if formation.presence != Presence.HERE:
            return [ABSENCES[formation.presence].upper()]
        lines = ["COLLAPSED"] if formation.collapsed else []
        for unit in self.units(formation):
            lines += _entry(unit)
        return [
            *(lines or ["no units"]),
            *_listed("Melee", self.melees(formation)),
            *_listed("Now", self.notes(formation)),
            *_listed("Orders", self.orders(formation)),
        ]

    def name(self, officer: int) -> str:
        return self.names.officer(self.side, officer)

    def units(self, formation: Formation) -> Iterator[str]:
        for slot, stack in enumerate(formation.stacks):
            counts = by_condition(stack)
            if counts and slot >= MAX_TYPES:
                yield self._flagship(slot - MAX_TYPES, *counts)
            elif counts:
                states = ", ".join(
                    f"{count} {condition.name.capitalize()}"
                    for condition, count in counts.items()
                    if condition != Condition.READY
                )
                damage = f" ({states})" * bool(states)
                yield f"{sum(counts.values()):>2} {self.names.types[slot]}{damage}"

    def _flagship(self, index: int, condition: Condition) -> str:
        officer = self.fleet.officers[index]
        kind = self.names.types[self.names.flagships[self.side][index]]
        facts = {
            condition.name.capitalize(): condition != Condition.READY,
            f"out for {counted(officer.out, 'round')}": officer.out,
            "beaten in a duel": officer.beaten,
            f"duelling {self.names.officer(1 - self.side, officer.rival)}": officer.duelling,
        }
        mark = "*" if index in (FLAG, self.fleet.flag) else "+"
        return with_facts(f" {mark} {possessive(self.name(index))} {kind}", facts)

    def melees(self, formation: Formation) -> Iterator[str]:
        for enemy in range(IN_LINE):
            if count := formation.totals.locked_with[enemy]:
                yield f"{count} locked with their {element_name(enemy)}"

    def notes(self, formation: Formation) -> Iterator[str]:
        for word, edge in (
            ("Advantage", formation.advantage),
            ("Disadvantage", formation.disadvantage),
        ):
            if edge != AdvantageState.NONE:
                yield f"{word} {_EDGES[edge]}"
        if formation.bonus_dice:
            dice = counted_dice(formation.bonus_dice)
            yield f"+{dice} to {ORDER_NAMES[formation.bonus_order]}"
        if formation.guard:
            yield f"{counted(formation.guard, 'Defend success', 'Defend successes')} left"
        if formation.damage:
            yield f"{formation.damage} damage pending"

    def orders(self, formation: Formation) -> Iterator[str]:
        for order in ElementOrder:
            if formation.orders[order]:
                at = f" at their {element_name(formation.barrage_target)}"
                yield ORDER_NAMES[order] + at * (order == ElementOrder.BARRAGE)
        if formation.withdrawing:
            yield "Withdraw"
