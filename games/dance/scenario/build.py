"""A void dancing scenario file as a position."""

from ....rules.core import Log, Position
from ....scenarios.files.documents import FieldError
from ..game import RULES
from ..rules.codes import PER_SIDE, Objective
from ..rules.records import RulingsRow, Setup, State
from ..rules.rounds import proceed
from ..rules.rulings import Rulings
from ..rules.sets import only
from ..rules.ships import is_fighting
from ..text.narrator import DanceNarrator
from ..text.words import Names
from .designs import build_design
from .naming import find_all, find_among, listed_ships, names_in, outfits_in
from .outfits import Catalogues
from .schema import DanceFile
from .ships import build_grapples, build_ship
from .turn import build_turn

_PLAYERS = (1 << PER_SIDE) - 1


def build(file: DanceFile) -> Position:
    Catalogues(file).check()
    outfits = outfits_in(file)
    names, state = names_in(file, outfits), State()
    setup = Setup(rulings=Rulings.of(file.rulings), objective=file.objective)
    for name in RulingsRow.FIELDS:
        setattr(setup.rulings_row, name, getattr(setup.rulings, name))
    setup.quarry, setup.surprise = _find_quarry(file, names), file.surprise
    for index, place, ship in listed_ships(file):
        setup.designs[index] = build_design(ship, outfits[index], file.rulings, place)
        state.ships[index] = build_ship(ship, setup.designs[index], index, names, place)
        setup.ships |= only(index)
        state.fighting |= is_fighting(state.ships[index]) << index
    build_grapples(file, state, names)
    for index, place, ship in listed_ships(file):
        state.ships[index].threatens = find_all(
            ship.threatens,
            names.ships,
            state.fighting,
            (*place, "threatens"),
            "a ship in the fight",
        )
    build_turn(file, setup, state, names)
    proceed(setup, state, Log())
    return Position(RULES, setup, state, DanceNarrator(setup, names))


def _find_quarry(file: DanceFile, names: Names) -> int:
    """Its side's first ship, if the file names none."""
    is_hunt = file.objective == Objective.HUNT
    if file.quarry is None:
        return PER_SIDE if is_hunt else 0
    if is_hunt:
        return find_among(file.quarry, names.ships, ~_PLAYERS, ("quarry",), "an NPC ship")
    if file.objective != Objective.ESCAPE:
        raise FieldError(("quarry",), "needs 'objective: hunt' or 'objective: escape'.")
    return find_among(file.quarry, names.ships, _PLAYERS, ("quarry",), "one of the players' ships")
