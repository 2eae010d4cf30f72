"""A void position as a scenario file."""

from typing import Any

from ....rules.core import Position, VoidmindError
from ....scenarios.plugins.building import carried_on
from ....scenarios.schema.naming import spare_name
from ..rules.codes import FIRST_ALLY, FIRST_NPC, MAX_SHIPS, Condition, Critical, Ending, Fate, Phase
from ..rules.endings import is_ship_lost
from ..rules.records import Command, Setup, State
from ..text.words import Names
from .build import names_in
from .designs import Shipyard
from .mission import capture_its_mission
from .pending import capture_pending
from .schema import BoardersFile, LockFile, NpcFile, PlayersFile, TurnFile, VoidFile
from .ships import capture_ship, listed_ships, npc_numbers, numbered_as

# The keys of an NPC ship and of the players' that start afresh in the next fight.
PLACE = (
    "range", "bearing", "aspect", "hidden", "has_run_silent", "surprised", "seen_to_hide",
    "rounds_fleeing",
)  # fmt: skip
HOLDS = "brace", "lock", "sweep_bonus", "boarders", "rounds_clear"


def capture(file: VoidFile, position: Position) -> VoidFile:
    setup, state, names = position.setup, position.state, names_in(file)
    yard = Shipyard(file)
    ships = {
        index: ship.model_copy(update=capture_ship(ship, setup.designs[index], index, yard, state))
        for index, _, ship in listed_ships(file)
    }
    players, *others = ships.values()
    changes = {
        "players": players.model_copy(update=_capture_command(state.command, names)),
        "allies": others[: len(file.allies)],
        "npc": others[len(file.allies) :],
        "turn": _capture_turn(setup, state, names),
    } | capture_its_mission(file, state)
    return numbered_as(file.model_copy(update=changes), npc_numbers(file))


def _capture_command(command: Command, names: Names) -> dict[str, Any]:
    lock = boarders = None
    if command.lock:
        lock = LockFile(target=names.ships[command.lock_target], holds=command.lock)
    if command.boarders_due:
        sender = names.ships[command.boarders_from]
        boarders = BoardersFile(ship=sender, rounds_left=command.boarders_due - 1)
    return {
        "criticals": [critical for critical in Critical if command.criticals[critical]],
        "brace": command.brace,
        "lock": lock,
        "fuel_penalty": command.fuel_penalty,
        "sweep_bonus": command.sweep_bonus,
        "boarders": boarders,
        "rounds_clear": command.rounds_clear,
    }


def _capture_turn(setup: Setup, state: State, names: Names) -> TurnFile:
    now = state.round
    begun = now.phase == Phase.PLAYERS and (
        now.has_rolled or state.task_count > 0 or now.moves_left < setup.rulings.moves_per_round
    )
    return TurnFile(
        round=state.round_number,
        phase=now.phase or None,
        ship=names.ships[now.actor] if now.actor else None,
        moves_left=now.moves_left if begun else None,
        has_rolled=now.has_rolled if begun else None,
        acted=[name for name, acted in zip(names.officers, now.has_acted, strict=False) if acted],
        wide_turn=now.wide_turn,
        stopped=now.stopped,
        pending=capture_pending(state, names),
        ending=state.ending,
        boarded=names.ships[state.boarded] if state.boarded else None,
    )


def survivors(file: VoidFile, position: Position) -> VoidFile:
    """Ships keep their names, damage and empty tubes; holds and positions start afresh."""
    state, names = position.state, names_in(file)
    taken = state.boarded if state.ending == Ending.BEACHHEAD_WON else None
    if is_ship_lost(position.setup, state) or state.ending == Ending.SHIP_LOST:
        raise VoidmindError("The players' ship was lost, so there is no one to carry on.")
    left = {
        index: ship.model_copy(update={"name": names.ships[index]})
        for index, _, ship in listed_ships(capture(file, position))
        if state.ships[index].fate not in (Fate.DESTROYED, Fate.CAPTURED) and index != taken
    }
    defaults = NpcFile.defaults("fate", *PLACE)
    npc = [ship.model_copy(update=defaults) for index, ship in left.items() if index >= FIRST_NPC]
    holds = PlayersFile.defaults(*HOLDS)
    changes = carried_on(file, "objective", "quarry") | {
        "players": left.pop(0).model_copy(update=holds),
        "allies": [ship for index, ship in left.items() if FIRST_ALLY <= index < FIRST_NPC],
        "npc": _with_an_armed_ship(npc, names),
    }
    return file.model_copy(update=changes)


def _with_an_armed_ship(npc: list[Any], names: Names) -> list[Any]:
    """Without one the fight would be over at once, so a stock one joins, for the GM to replace."""
    if any(Condition.WEAPONS not in ship.conditions for ship in npc):
        return npc
    if len(npc) == MAX_SHIPS - FIRST_NPC:
        # With no room for it, the first hulk has mended its guns instead.
        marks = [each for each in npc[0].conditions if each != Condition.WEAPONS]
        return [npc[0].model_copy(update={"conditions": marks}), *npc[1:]]
    name = spare_name("The next enemy", names.ships)
    return [*npc, NpcFile.model_validate({"name": name, "class": "frigate"})]
