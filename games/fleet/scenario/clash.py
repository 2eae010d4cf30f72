"""A clash of the players' element: the facts of its void combat, and what the outcome changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ....rules.core import Log, Position, clear
from ....rules.core.events import read_events
from ....rules.text.wording import possessive, told_apart
from ....scenarios.plugins.handover import (
    ClashFacts,
    ClashOutcome,
    Handover,
    ShipState,
    Warship,
    told_to_all,
)
from ....scenarios.schema.model import MAX_NAME
from ..rules.codes import MAX_TYPES, Condition, ElementOrder, Step
from ..rules.melee import end_spent_melees
from ..rules.records import UnitType
from ..rules.results import target_list
from ..rules.rounds import proceed
from ..rules.units import hit_free
from ..text.words import SIDE_NAMES, Names, element_of
from .build import names_in
from .capture import capture
from .players_ship import find_ship
from .schema import BattleFile

_STRIKES = ElementOrder.ATTACK, ElementOrder.CHARGE
_NAME_ROOM = MAX_NAME - len(" 60")


class _Fighter(NamedTuple):
    slot: int
    condition: Condition


@dataclass(frozen=True)
class _Party:
    side: int
    element: int
    units: list[_Fighter]  # the players' ship first, then flagships, then the fittest


def _party(position: Position, side: int, element: int, first: int = -1) -> _Party:
    stacks = position.state.fleets[side].elements[element].stacks
    units = [
        _Fighter(slot, condition)
        for slot, stack in enumerate(stacks)
        for condition in (Condition.READY, Condition.DISRUPTED)
        for _ in range(stack.free[condition])
    ]
    units.sort(key=lambda n: (n.slot != first, n.slot < MAX_TYPES, n.condition, -n.slot))
    return _Party(side, element, units)


def _parties(file: BattleFile, position: Position) -> tuple[_Party, _Party] | None:
    """The players' and the enemy's, if an Attack or a Charge between them is about to be rolled."""
    task, own = position.state.task, file.players_ship
    if not own or task.step != Step.ORDER_ROLL or task.order not in _STRIKES or task.rerolls:
        return None
    here, there = (task.element, task.target)[:: 1 if task.side == own.side else -1]
    found = find_ship(file, position.state, names_in(file))
    if not found or found[0] != here:
        return None
    ours, theirs = _party(position, own.side, here, found[1]), _party(position, 1 - own.side, there)
    return (ours, theirs) if theirs.units and found[1] in (n.slot for n in ours.units) else None


def _class_of(unit: UnitType) -> str:
    if (weight := unit.firepower + unit.defense) > 2:
        return "battleship" if weight > 4 else "battlecruiser"
    fast, slow = ("frigate", "cruiser") if weight == 2 else ("raider", "light-cruiser")
    return fast if unit.mobility >= 3 else slow


def _warships(party: _Party, position: Position, names: Names) -> Iterator[Warship]:
    def label(slot: int) -> str:
        if slot < MAX_TYPES:
            return names.types[slot]
        return f"{possessive(names.officers[party.side][slot - MAX_TYPES])} flagship"

    labels = (f"{SIDE_NAMES[party.side]} {label(each.slot)}" for each in party.units)
    for name, each in zip(told_apart([n[:_NAME_ROOM] for n in labels]), party.units, strict=True):
        unit = position.setup.rosters[party.side].types[each.slot]
        yield Warship(name, _class_of(unit), each.condition == Condition.DISRUPTED, unit.barrage)


def _what(ours: _Party, theirs: _Party) -> str:
    one, other = (element_of(each.side, each.element) for each in (ours, theirs))
    return f"the clash of {one} with {other}"


def hand_over(file: BattleFile, position: Position) -> Handover | None:
    if not (file.players_ship and (parties := _parties(file, position))):
        return None
    (ours, theirs), state, names = parties, position.state, names_in(file)
    what, battle = _what(ours, theirs), f" of {file.name}" if file.name else ""
    facts = ClashFacts(
        name=" v ".join(element_of(each.side, each.element) for each in parties),
        story=f"This is {what}, in round {state.round_number}{battle}.",
        ship=file.players_ship.ship or {},
        ours=list(_warships(ours, position, names)),
        theirs=list(_warships(theirs, position, names)),
        is_charge=state.task.order == ElementOrder.CHARGE,
        is_defending=state.fleets[ours.side].elements[ours.element].orders[ElementOrder.DEFEND],
        enemy_strikes=state.task.side != ours.side,
    )
    return Handover("void", what, facts, side=ours.side)


def take_back(
    file: BattleFile, position: Position, outcome: ClashOutcome
) -> tuple[BattleFile, list[str]]:
    """Units drop by the rules' own steps, which see to Collapses, lost officers and Stress."""
    parties, own = _parties(file, position), file.players_ship
    assert parties and own
    after, log = position.copy(), Log(wanted=True)
    setup, state = after.setup, after.state
    clear(state.task)
    for party, enemy in parties, parties[::-1]:
        if enemy.element in target_list(state.fleets[enemy.side], party.element):
            for order in _STRIKES:
                state.fleets[party.side].elements[party.element].orders[order] = False
    for party, harms in zip(parties, (outcome.ours, outcome.theirs), strict=True):
        for number, harm in harms.items():
            slot, condition = party.units[number]
            for old in range(condition, harm):
                hit_free(setup, state, party.side, party.element, slot, old, log)
            is_prize = party is parties[1] and number in outcome.captured and harm == ShipState.LOST
            if is_prize and setup.mission.is_set:
                stack = state.fleets[party.side].elements[party.element].stacks[slot]
                stack.destroyed, stack.captured = stack.destroyed - 1, stack.captured + 1
    lines = [f"A void combat settles {_what(*parties)}.", outcome.state]
    lines += ["No unit comes out of it any worse."] * (not log.count)
    end_spent_melees(setup, state, log)
    proceed(setup, state, log)  # or what follows at once would go untold
    lines += told_to_all(after, read_events(log, after.rules.events))
    kept = own.model_copy(update={"ship": outcome.ship})
    return capture(file, after).model_copy(update={"players_ship": kept}), lines
