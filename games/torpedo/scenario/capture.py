"""A torpedo run position as a scenario file."""

from ....rules.core import Position
from ....scenarios.plugins.building import carried_on
from ....scenarios.schema.naming import spare_name
from ..rules.codes import REPAIRABLE, Fate, Phase
from ..text.narrator import TorpedoNarrator
from ..text.words import SIDE_NAMES
from .classes import listed_ships, ship_names
from .markers import capture_blast_markers, capture_markers
from .mission import capture_its_mission
from .pending import capture_pending, capture_spare_hits
from .schema import ShipFile, TorpedoFile, TurnFile
from .ships import STATUS, capture_ship
from .waves import capture_waves


def capture(file: TorpedoFile, position: Position) -> TorpedoFile:
    setup, state, narrator = position.setup, position.state, TorpedoNarrator.of(position)
    names, guns = narrator.names, narrator.guns
    ships = [
        ship.model_copy(
            update=capture_ship(setup.designs[index], state.ships[index], guns[index], names)
        )
        for index, _, ship in listed_ships(file)
    ]
    has_begun = state.phase != Phase.ROLL_OFF
    turn = TurnFile(
        round=state.round_number,
        side=state.side if has_begun else None,
        first=state.first if state.first != state.side else None,
        phase=state.phase if state.phase > Phase.MOVEMENT else None,
        orders_over=state.orders_over,
        chosen=names[state.chosen - 1] if state.chosen else None,
        fresh_blasts=state.fresh_blasts,
        spare_hits=capture_spare_hits(state, names),
        pending=capture_pending(state, names, guns),
    )
    changes = {
        "blue": ships[: len(file.blue)],
        "red": ships[len(file.blue) :],
        "markers": capture_markers(setup, state, names),
        "waves": capture_waves(state, names),
        "blast_markers": capture_blast_markers(state),
        "turn": turn,
    } | capture_its_mission(file, state)
    return file.model_copy(update=changes)


def rested(ship: ShipFile, name: str) -> ShipFile:
    lasting = [each for each in ship.criticals if each >= REPAIRABLE]
    kept = {"name": name, "hits_left": ship.hits_left, "criticals": lasting}
    return ship.model_copy(update=ShipFile.defaults(*STATUS) | kept)


def survivors(file: TorpedoFile, position: Position) -> TorpedoFile:
    """Ships keep their names, lost hits and the criticals that can't be repaired. They reload and
    deploy afresh, along with any that never arrived. A side with none gets a stock frigate, for
    the GM to replace."""
    names, fleets = ship_names(file), {"blue": [], "red": []}
    for index, (side, _), ship in listed_ships(capture(file, position)):
        if ship.fate in (Fate.FIGHTING, Fate.LEFT):
            fleets[str(side)].append(rested(ship, names[index]))
    for side, fleet in zip(SIDE_NAMES, fleets.values(), strict=True):
        name = spare_name(f"{side} reinforcement", names, numbered=True)
        fleet += [] if fleet else [ShipFile.model_validate({"name": name, "class": "frigate"})]
    return file.model_copy(update=fleets | carried_on(file, "markers", "waves", "blast_markers"))
