"""A void dancing position as a scenario file."""

from ....rules.core import Position, VoidmindError
from ....scenarios.plugins.building import carried_on
from ....scenarios.schema.naming import spare_name
from ..rules.codes import PER_SIDE, Fate
from ..rules.sets import has
from ..text.words import Names
from .designs import usual_morale
from .mission import capture_its_mission
from .naming import listed_ships, names_in, outfits_in
from .schema import DanceFile, ShipFile
from .ships import PASSING, capture_ship
from .turn import capture_turn, side_lost_volley


def capture(file: DanceFile, position: Position) -> DanceFile:
    setup, state, outfits = position.setup, position.state, outfits_in(file)
    names = names_in(file, outfits)

    def full_morale(index: int) -> int | None:
        """It may have been implied by a `morale` that has since fallen."""
        full = setup.designs[index].morale
        return None if full == usual_morale(outfits[index]) else full

    forfeits = 0 if side_lost_volley(setup, state) else state.volley_lost
    ships = [
        ship.model_copy(
            update=capture_ship(state.ships[index], setup.designs[index], index, names)
            | {"volley_lost": has(forfeits, index), "max_morale": full_morale(index)}
        )
        for index, _, ship in listed_ships(file)
    ]
    players, npc = ships[: len(file.players)], ships[len(file.players) :]
    changes = {"players": players, "npc": npc, "turn": capture_turn(setup, state, names)}
    return file.model_copy(update=changes | capture_its_mission(file, state, names))


def rested(ship: ShipFile, name: str) -> ShipFile:
    afresh = ShipFile.defaults("fate", "volley_lost", "blast", "threatens", *PASSING)
    return ship.model_copy(update=afresh | {"name": name})


def survivors(file: DanceFile, position: Position) -> DanceFile:
    """Ships keep their names, damage and empty tubes. Fires are out, and the guns are loaded."""
    names = names_in(file)
    left = {
        index: rested(ship, names.ships[index])
        for index, _, ship in listed_ships(capture(file, position))
        if ship.fate in (Fate.FIGHTING, Fate.GONE)
    }
    players = [ship for index, ship in left.items() if index < PER_SIDE]
    if not players:
        raise VoidmindError("The players' ships were all lost, so there is no one to carry on.")
    if all(ship.hull_left == 0 for ship in players):
        players = [_patched_up(ship) for ship in players]
    changes = carried_on(file, "objective", "quarry", "surprise") | {
        "players": players,
        "npc": _with_a_sound_ship([ship for n, ship in left.items() if n >= PER_SIDE], names),
    }
    return file.model_copy(update=changes)


def _patched_up(ship: ShipFile) -> ShipFile:
    """A side with only crippled ships would lose at once."""
    return ship.model_copy(update={"hull_left": 1})


def _with_a_sound_ship(npc: list[ShipFile], names: Names) -> list[ShipFile]:
    """If the NPC side has none, a stock one joins, for the GM to replace."""
    if any(ship.hull_left != 0 for ship in npc):
        return npc
    if len(npc) == PER_SIDE:
        return [_patched_up(ship) for ship in npc]
    name = spare_name("The next enemy", names.ships)
    return [*npc, ShipFile.model_validate({"name": name, "class": "frigate"})]
