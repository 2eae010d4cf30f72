"""A fleet scenario's mission and house rules."""

from collections.abc import Iterator
from typing import Any

from ....rules.core.action_space import slug
from ....rules.missions.facts import is_awaited
from ....rules.missions.narration import MissionText
from ....rules.missions.records import Zone
from ....rules.missions.vocabulary import Lineup
from ....rules.text.wording import possessive
from ....scenarios.files.documents import FieldError, Place
from ....scenarios.files.spelling import loose_key
from ....scenarios.missions.building import build_mission, capture_mission, has_mission
from ..game import RULES
from ..rules.codes import ELEMENTS, FLAG, IN_LINE, MAX_TYPES, Element, Presence, Side
from ..rules.facts import PIECES, piece_of, piece_of_slot, where
from ..rules.records import Formation, Setup, State
from ..rules.units import set_presence
from ..text.words import PLACE_NAMES, SIDE_NAMES, element_name, element_of
from .menus import UnitTypes
from .muster import ELEMENT_KEYS, Muster, musters_in
from .schema import BattleFile

Spellings = tuple[int, str, list[str]]  # a piece, its name, and what else it is called in its fleet
_PLACES = {
    name: Zone(place=element + 1, x=x, y=y)
    for element, name in enumerate(PLACE_NAMES)
    for x, y in [where(Side.BLUE, element)]
}
_OF_THE_LINE = "attack", "barrage", "charge", "break-contact", "melee"
_NAME_ITS_ELEMENT = "Only a goal, 'once', 'guards' and 'targets' can. Name its element instead."


def _elements(side: int) -> Iterator[Spellings]:
    for element in Element:
        others = [element_name(element), slug(element)]
        yield piece_of(side, element), element_of(side, element), others


def _types(side: int, muster: Muster, types: UnitTypes) -> Iterator[Spellings]:
    stacks = (each for element in Element for each in muster.stacks(element) if each[1].count)
    for number in {types.number_of(stack.type, place) for place, stack in stacks}:
        name = types.names[number]
        plural = name if name.endswith("s") else f"{name}s"
        others = [name, plural, *types.short_names(number)]
        yield piece_of_slot(side, number), f"{SIDE_NAMES[side]}'s {plural}", others


def _flagships(side: int, muster: Muster, rivals: Muster) -> Iterator[Spellings]:
    taken = {loose_key(each) for each in rivals.officer_names}
    for index in muster.commanders:
        officer = muster.officer_names[index]
        name = f"{possessive(officer)} flagship"
        others = [officer, name, *["flagship"] * (index == FLAG)]
        if loose_key(officer) in taken:
            name = f"the flagship of {SIDE_NAMES[side]}'s {officer}"
        yield piece_of_slot(side, MAX_TYPES + index), name, others


def lineup(file: BattleFile) -> Lineup:
    """A piece can be named after its side, or alone if only one side has such a piece."""
    musters, types, names = musters_in(file), UnitTypes(file), [""] * (2 * PIECES)
    spelt: set[tuple[str, int]] = set()
    for side, (muster, rivals) in enumerate((musters, musters[::-1])):
        own = *_elements(side), *_types(side, muster, types), *_flagships(side, muster, rivals)
        starts = "", f"{SIDE_NAMES[side]} ", f"{SIDE_NAMES[side]}'s "
        for piece, name, others in own:
            names[piece] = name
            spelt |= {(loose_key(start + each), piece) for start in starts for each in others}
    meanings: dict[str, list[int]] = {}
    for alias, piece in sorted(spelt):
        meanings.setdefault(alias, []).append(piece)
    carried = {
        piece: _NAME_ITS_ELEMENT for piece in range(2 * PIECES) if piece % PIECES >= ELEMENTS
    }
    trains = {
        piece_of(side, Element.TRAIN): "A fleet needs its Train from the start." for side in Side
    }
    line = ~sum(1 << piece for piece in trains), "the Screens and the Wings"
    screens = sum(1 << piece_of(side, Element.SCREEN) for side in Side)
    return Lineup(
        names=names,
        sides=[piece // PIECES for piece in range(2 * PIECES)],
        last_round=file.rulings.round_limit,
        places=_PLACES,
        cannot_arrive=carried | trains,
        carried=carried,
        rollers=dict.fromkeys(_OF_THE_LINE, line) | {"initiative": (screens, "the Screens")},
        movers=dict.fromkeys(_OF_THE_LINE, line),
        aliases={alias: pieces[0] for alias, pieces in meanings.items() if len(pieces) == 1},
        ambiguous={alias: pieces for alias, pieces in meanings.items() if len(pieces) > 1},
    )


def _check_awaited(formation: Formation, place: Place) -> None:
    totals = formation.totals
    if formation.presence == Presence.WITHDRAWN:
        raise FieldError(place, "has yet to arrive, so it can't have withdrawn.")
    if totals.locked or formation.withdrawing or any(formation.orders) or formation.guard:
        raise FieldError(place, "has yet to arrive, so it can't have orders or be in a melee.")
    if not totals.active:
        raise FieldError(place, "is to arrive, but has no active unit. List the units that come.")


def build_its_mission(file: BattleFile, setup: Setup, state: State) -> MissionText | None:
    if not has_mission(file):
        return None
    text = build_mission(file, RULES, lineup(file), setup, state, state.round_number)
    for side, fleet in enumerate(state.fleets):
        for element in range(IN_LINE):
            if is_awaited(setup.mission, state.progress, piece_of(side, element)):
                _check_awaited(fleet.elements[element], (RULES.sides[side], ELEMENT_KEYS[element]))
                set_presence(setup, state, side, element, Presence.AWAITED)
    return text


def capture_its_mission(file: BattleFile, state: State) -> dict[str, Any]:
    if not has_mission(file):
        return {}
    return capture_mission(file, RULES, lineup(file).names, state.progress, state.round_number)
