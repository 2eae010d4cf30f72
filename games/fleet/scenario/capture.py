"""A fleet position as a scenario file. A Combined Fleet is written as one fleet."""

from collections.abc import Iterator
from typing import Any

from ....rules.core import Position, VoidmindError
from ....scenarios.plugins.building import carried_on
from ..rules.codes import (
    FLAG,
    IN_LINE,
    MAX_TYPES,
    NAMELESS,
    VACANT,
    Condition,
    Duty,
    Element,
    ElementOrder,
    Phase,
    Presence,
    Side,
    Step,
)
from ..rules.records import Formation, Setup, Stack, State
from ..rules.units import is_manned
from ..text.words import SIDE_NAMES, Names
from .build import names_in
from .fleets import NAMELESS_WORD, usual_cohesion
from .mission import capture_its_mission
from .muster import ELEMENT_KEYS, Muster, musters_in
from .pending import capture_task
from .players_ship import find_ship
from .schema import (
    BattleFile,
    BlowFile,
    BonusFile,
    CommanderFile,
    ElementFile,
    FleetFile,
    PlayersShipFile,
    StackFile,
    StaffFile,
    TurnFile,
)


def capture(file: BattleFile, position: Position) -> BattleFile:
    state, names = position.state, names_in(file)
    blue, red = (
        _capture_fleet(muster, position.setup, state, side, names)
        for side, muster in enumerate(musters_in(file))
    )
    has_side = Phase.PLANNING <= state.phase <= Phase.RESULTS
    is_opening = state.phase == Phase.INITIATIVE and state.winner == Side.BLUE
    is_opening &= state.task.step != Step.DAMAGE  # which would imply Results
    turn = TurnFile(
        round=state.round_number,
        phase=None if is_opening else state.phase,
        initiative=None if is_opening else state.winner,
        side=state.side if has_side else None,
        pending=capture_task(state.task, names),
        ending=state.ending,
    )
    changes = {"blue": blue, "red": red, "turn": turn} | capture_its_mission(file, state)
    return file.model_copy(update=changes)


def _groups(stack: Stack) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each count of units that are alike, with what they share."""
    for condition in (Condition.READY, Condition.DISRUPTED, Condition.BROKEN):
        yield stack.free[condition] - stack.moved[condition], {"condition": condition}
        yield stack.moved[condition], {"condition": condition, "moved": True}
        for enemy in range(IN_LINE if condition != Condition.BROKEN else 0):
            yield stack.locked[enemy][condition], {"condition": condition, "melee": Element(enemy)}
    yield stack.destroyed, {"condition": Condition.OVERRUN}
    yield stack.captured, {"condition": Condition.OVERRUN, "captured": True}


def _capture_units(formation: Formation, names: Names) -> list[StackFile]:
    return [
        StackFile(count=count, type=name, **facts)
        for slot, name in enumerate(names.types)
        for count, facts in _groups(formation.stacks[slot])
        if count
    ]


def _capture_element(formation: Formation, names: Names) -> ElementFile:
    bonus = formation.bonus_dice and BonusFile(
        order=formation.bonus_order, dice=formation.bonus_dice
    )
    blows = [
        BlowFile(enemy=Element(enemy), damage=each)
        for enemy, each in enumerate(formation.melee_damage)
        if each
    ]
    return ElementFile(
        units=_capture_units(formation, names),
        advantage=formation.advantage,
        disadvantage=formation.disadvantage,
        reformed=not (formation.collapsed or is_manned(formation)),
        fell=formation.fell,
        tactic=bonus or None,
        orders=[order for order in ElementOrder if formation.orders[order]],
        barrage_target=formation.barrage_target if formation.orders[ElementOrder.BARRAGE] else None,
        guard=formation.guard,
        struck_by=formation.struck_by if formation.guard else None,
        damage=formation.damage,
        melee_damage=blows,
        withdrawing=formation.withdrawing,
        withdrawn=formation.presence == Presence.WITHDRAWN,
    )


def _capture_commander(
    file: CommanderFile, state: State, side: int, index: int, names: Names
) -> CommanderFile:
    officer = state.fleets[side].officers[index]
    person: dict[str, Any] = {"name": file.name, "dice": file.dice, "flagship": file.flagship}
    if officer.lost:
        for element, formation in zip(Element, state.fleets[side].elements, strict=True):
            for count, facts in _groups(formation.stacks[MAX_TYPES + index]):
                if count:  # a mission keeps where and how
                    return CommanderFile(**person, **facts, element=element)
        return CommanderFile(**person, condition=Condition.OVERRUN)
    stack = state.fleets[side].elements[officer.element].stacks[MAX_TYPES + index]
    return CommanderFile(
        **person,
        **next(facts for count, facts in _groups(stack) if count),
        element=officer.element,
        out=officer.out,
        beaten=officer.beaten,
        has_acted=officer.has_acted,
        duel=names.officers[1 - side][officer.rival] if officer.duelling else None,
    )


def _capture_fleet(
    muster: Muster, setup: Setup, state: State, side: int, names: Names
) -> FleetFile:
    fleet, roster = state.fleets[side], setup.rosters[side]
    flag, *line = (
        _capture_commander(file, state, side, index, names)
        for index, (_, file) in muster.commanders.items()
    )
    staff = [
        file.model_copy(
            update={
                "duties": [duty for duty in Duty for _ in range(fleet.officers[index].duties[duty])]
            }
        )
        for index, (_, file) in muster.staff.items()
    ]
    holders = {FLAG: None, VACANT: None, NAMELESS: NAMELESS_WORD}
    elements: dict[str, Any] = {
        ELEMENT_KEYS[element]: _capture_element(fleet.elements[element], names)
        for element in range(IN_LINE)
    }
    return FleetFile(
        name=muster.file.name,
        stress_gauge=roster.stress_gauge,
        cohesion=roster.cohesion,
        train=fleet.train,
        flag_officer=flag,
        line_officers=line,
        staff=None if staff == [StaffFile()] else staff,
        **elements,
        reserve=_capture_units(fleet.elements[Element.TRAIN], names),
        stress=fleet.stress,
        cohesion_left=None
        if fleet.cohesion == usual_cohesion(state, side, roster)
        else fleet.cohesion,
        free_cohesion=fleet.free_cohesion,
        strength=roster.strength,
        train_lost=fleet.train_lost,
        train_withdrawn=fleet.elements[Element.TRAIN].presence == Presence.WITHDRAWN,
        flag_held_by=holders[fleet.flag]
        if fleet.flag in holders
        else names.officers[side][fleet.flag],
        has_supported=fleet.has_supported,
        has_tried_tactic=fleet.has_tried_tactic,
        advice=fleet.advice,
    )


def survivors(file: BattleFile, position: Position) -> BattleFile:
    """Units keep their places and damage, and Trains their losses. Stress and edges are gone, and
    elements that were awaited or had withdrawn are in the line."""
    now = capture(file, position)
    changes = carried_on(file) | {
        "blue": surviving_fleet(now.blue, Side.BLUE),
        "red": surviving_fleet(now.red, Side.RED),
    }
    after = now.model_copy(update=changes)
    return after.model_copy(update={"players_ship": _surviving_ship(file, position.state, after)})


def _surviving_ship(file: BattleFile, state: State, after: BattleFile) -> PlayersShipFile | None:
    """An officer with no name is called by a rank, which changes as others are lost."""
    own, found = file.players_ship, find_ship(file, state, names_in(file))
    if not (own and found) or found[1] < MAX_TYPES:
        return own if found else None
    rank = sum(not each.lost for each in state.fleets[own.side].officers[: found[1] - MAX_TYPES])
    return own.model_copy(update={"unit": names_in(after).officers[own.side][rank]})


def surviving_fleet(file: FleetFile, side: int) -> FleetFile:
    units: dict[str, Any] = {
        key: [
            StackFile(count=each.count, type=each.type, condition=each.condition)
            for each in (file.reserve if key == "reserve" else getattr(file, key).units)
            if each.condition != Condition.OVERRUN
        ]
        for key in ELEMENT_KEYS
    }
    kept = {"name", "dice", "flagship", "element", "condition"}
    commanders = [
        CommanderFile(**each.model_dump(include=kept))
        for each in (file.flag_officer, *file.line_officers)
        if each and each.condition != Condition.OVERRUN
    ]
    flag, *line = commanders or [_new_flag_officer(units, side)]
    staff = file.staff and [StaffFile(name=each.name, dice=each.dice) for each in file.staff]
    ratings = file.model_dump(include={"name", "stress_gauge", "cohesion", "train"})
    return FleetFile(**ratings, flag_officer=flag, line_officers=line, staff=staff, **units)


def _new_flag_officer(units: dict[str, list[StackFile]], side: int) -> CommanderFile:
    """Takes the fittest unit left for a flagship."""
    stacks = [
        (each.condition, element, place)
        for element, key in enumerate(ELEMENT_KEYS)
        for place, each in enumerate(units[key])
    ]
    if not stacks:
        raise VoidmindError(f"{SIDE_NAMES[side]} has no unit left, so there is no one to carry on.")
    _, element, place = min(stacks)
    listed = units[ELEMENT_KEYS[element]]
    taken = listed.pop(place)
    if taken.count > 1:
        listed.insert(place, taken.model_copy(update={"count": taken.count - 1}))
    return CommanderFile(flagship=taken.type, element=Element(element), condition=taken.condition)
