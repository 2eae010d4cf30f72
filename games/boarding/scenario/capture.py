"""A boarding position as a scenario file. It holds both sides' secrets."""

from typing import Any

from ....rules.core import Position, VoidmindError
from ....scenarios.plugins.building import carried_on
from ..rules.codes import MAX_UNITS, TOKENS, DoorState, Fate, Ground, Phase, Place, Room, Side
from ..rules.records import Squad, State
from ..rules.tokens import squad_of, token_for
from ..text.words import SIDE_NAMES
from .armies import false_blip_count, unit_names, with_false_blips
from .armoury import Armoury
from .build import all_unit_names, ground_of, layout_of
from .deck_lookup import NumberedDeck
from .mission import capture_its_mission
from .pending import capture_pending
from .schema import (
    ArmyFile,
    BlipFile,
    BoardingFile,
    CombatFile,
    DoorFile,
    ShipFile,
    TokenFile,
    TurnFile,
    UnitFile,
    UnitStatus,
    UseFile,
)


def capture(file: BoardingFile, position: Position) -> BoardingFile:
    state, layout = position.state, layout_of(file)
    armies = {key: _capture_army(file, side, state, layout) for side, key in enumerate(SIDE_NAMES)}
    changes = {
        "attack_from": state.attack_edge,
        "ship": _capture_ship(state, layout),
        "turn": _capture_turn(state, layout),
    }
    mission = capture_its_mission(file, all_unit_names(file, Armoury.of(file)), state)
    return file.model_copy(update=armies | changes | mission)


def _capture_place(state: State, index: int, layout: NumberedDeck) -> str:
    """That a unit is awaited is told by the mission's arrivals."""
    token = state.tokens[index]
    if token.place == Place.AWAITED:
        due_at = squad_of(state, index).due_at
        return layout.label(due_at - 1) if due_at else "waiting"
    return layout.label(token.square) if token.place == Place.ABOARD else token.place.name.lower()


def _capture_token(
    state: State, index: int, names: list[str], layout: NumberedDeck
) -> dict[str, Any]:
    token, first = state.tokens[index], index // TOKENS * TOKENS
    others = state.tokens[first : first + TOKENS]
    hidden = sum(
        1 << each.unit for each in others if each.place != Place.ABSENT and not each.revealed
    )
    is_plain = token.revealed or token.may_be == hidden
    return {
        "at": _capture_place(state, index, layout),
        "blip": index - first + 1,
        "may_be": None
        if is_plain
        else [name for unit, name in enumerate(names) if token.may_be >> unit & 1],
        "status": [
            each
            for each in UnitStatus
            if each < UnitStatus.FALLING_BACK and getattr(token, each.name.lower())
        ],
    }


def _capture_unit(
    file: UnitFile, armoury: Armoury, squad: Squad, token: dict[str, Any], layout: NumberedDeck
) -> UnitFile:
    groups = list(file.models)
    for group, number in enumerate(armoury.casualty_order(file)):
        left = None if squad.models[group] == groups[number].count else squad.models[group]
        changes = {
            "left": left,
            "wounds_taken": squad.wounds_taken[group],
            "strikers": squad.strikers[group],
        }
        groups[number] = groups[number].model_copy(update=changes)
    status = [
        each
        for each in UnitStatus
        if each >= UnitStatus.FALLING_BACK and getattr(squad, each.name.lower())
    ]
    combat = squad.combat and CombatFile(
        number=squad.combat,
        at=layout.label(squad.fought_at),
        suffered=squad.suffered,
        haste=squad.haste,
    )
    facts = {
        "losses": squad.losses,
        "weapons_lost": squad.weapons_lost,
        "beaten_by": squad.beaten_by,
        "escaped_by": squad.escaped_by,
        "captured": squad.captured,
    }
    return file.model_copy(
        update=token
        | facts
        | {"models": groups, "status": token["status"] + status, "combat": combat or None}
    )


def _capture_army(file: BoardingFile, side: int, state: State, layout: NumberedDeck) -> ArmyFile:
    army, count = getattr(file, SIDE_NAMES[side]), false_blip_count(file)
    armoury = Armoury.of(file)
    names = with_false_blips(unit_names(file, side, armoury), count)
    tokens, blips = {}, []
    for unit in (*range(len(army.units)), *range(MAX_UNITS, MAX_UNITS + count)):
        index = token_for(state, side, unit)
        tokens[unit], token = _capture_token(state, index, names, layout), state.tokens[index]
        if token.undeclared:
            blips.append(
                BlipFile(
                    **tokens[unit],
                    guess=names[unit],
                    doom=Fate(token.doom - 1) if token.doom else None,
                )
            )
            tokens[unit] = {"at": None, "blip": None, "may_be": None, "status": []}
    units = [
        _capture_unit(each, armoury, state.squads[side * TOKENS + number], tokens[number], layout)
        for number, each in enumerate(army.units)
    ]
    false = [TokenFile(**tokens[MAX_UNITS + number]) for number in range(count)]
    blips.sort(key=lambda each: each.blip)
    return ArmyFile(
        name=army.name, points=state.points[side], units=units, false_blips=false, blips=blips
    )


def _capture_ship(state: State, layout: NumberedDeck) -> ShipFile:
    changed = [
        index
        for index, ground in enumerate(ground_of(layout, state.burned))
        if state.ground[index] != ground
    ]
    doors = [
        DoorFile(
            at=layout.door_label(number),
            state=door.state,
            locked_by=Side(door.locked_by - 1) if door.locked_by else None,
        )
        for number, door in enumerate(state.doors[: len(layout.doors)])
        if door.state != DoorState.CLOSED or door.locked_by
    ]
    return ShipFile(
        shields_down=state.shields_down,
        decaying=state.decaying,
        burned=state.burned,
        reactor_blown=state.reactor_blown,
        unused=[room for room in Room if state.unused[room]],
        damaged=[layout.label(each) for each in changed if state.ground[each] == Ground.DAMAGED],
        destroyed=[
            layout.label(each) for each in changed if state.ground[each] == Ground.DESTROYED
        ],
        doors=doors,
    )


def _capture_turn(state: State, layout: NumberedDeck) -> TurnFile:
    return TurnFile(
        number=state.turn,
        side=state.side,
        phase=state.phase,
        posted=[layout.label(each.square) for each in state.tokens if each.posted]
        if state.phase >= Phase.ROOMS or any(each.posted for each in state.tokens)
        else None,
        used=[UseFile(room=room, times=state.uses[room]) for room in Room if state.uses[room]],
        engine_disturbed=state.engine_disturbed,
        initiative=state.initiative,
        pending=capture_pending(state, layout),
        ending=state.ending,
    )


def survivors(file: BoardingFile, position: Position) -> BoardingFile:
    """Units keep their casualties and the ship its wrecked squares. Everyone deploys afresh."""
    now, armies = capture(file, position), {}
    for side, key in enumerate(SIDE_NAMES):
        army, names = getattr(now, key), unit_names(file, side, Armoury.of(file))
        units = [
            rested(unit, name)
            for unit, name in zip(army.units, names, strict=False)
            if unit.at != "gone" or unit.escaped_by
        ]
        if not units:
            raise VoidmindError(f"The {key} has no unit left, so there is no one to carry on.")
        armies[key] = ArmyFile(name=army.name, units=units)
    wrecked = [door for door in now.ship.doors if door.state == DoorState.DESTROYED]
    ship = now.ship.model_copy(update={"doors": wrecked})
    return now.model_copy(update=armies | carried_on(file, "attack_from") | {"ship": ship})


def rested(unit: UnitFile, name: str) -> UnitFile:
    kept = unit.model_dump(include={"rules", "move", "scout", "deep_strike", "weapons_lost"})
    models = [group.model_copy(update={"strikers": 0}) for group in unit.models]
    return UnitFile(name=name, models=models, **kept)
