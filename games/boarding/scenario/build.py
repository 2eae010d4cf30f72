"""A boarding scenario file as a position."""

from ....rules.core import Log, Position
from ....scenarios.decks import DeckError, check_deployment, read_deck
from ....scenarios.files.documents import FieldError
from ....scenarios.schema.model import given_or
from ....scenarios.schema.naming import require_distinct
from ..game import RULES
from ..rules.blips import look_around
from ..rules.codes import INCH, TOKENS, DeckSide, Ending, Ground, Phase, Place, Room, Side
from ..rules.combat.assault import start_combats
from ..rules.records import Setup, State
from ..rules.rulings import Rulings
from ..rules.ship.rooms import post_units
from ..rules.tokens import occupant, squad_of
from ..rules.turns import proceed
from ..text.narrator import BoardingNarrator
from ..text.words import SIDE_NAMES, GroupNames, Names
from .armies import ArmyBuilder, unit_names
from .armoury import Armoury
from .deck_lookup import NumberedDeck, lay_out
from .pending import build_pending
from .schema import BoardingFile, ShipFile, TurnFile
from .units import UnitBuilder


def _deck_fault(error: DeckError) -> FieldError:
    return FieldError(("deck",), str(error), lines_down=error.line or 0)


def layout_of(file: BoardingFile) -> NumberedDeck:
    try:
        return lay_out(read_deck(file.deck), file.front, file.rulings.deployment_distance)
    except DeckError as error:
        raise _deck_fault(error) from None


def _unit_names(file: BoardingFile, armoury: Armoury) -> tuple[str, ...]:
    units = [name for side in Side for name in unit_names(file, side, armoury)]
    places = [
        (SIDE_NAMES[listing // TOKENS], "units", listing % TOKENS) for listing in range(len(units))
    ]
    require_distinct([(place, name) for place, name in zip(places, units, strict=True) if name])
    return tuple(units)


def _names(
    units: tuple[str, ...],
    groups: list[tuple[GroupNames, ...]],
    builder: UnitBuilder,
    layout: NumberedDeck,
) -> Names:
    deck = layout.deck
    return Names(
        units=units,
        groups=tuple(groups),
        weapons=tuple(builder.weapon_names),
        squares=tuple(map(deck.label, layout.squares)),
        areas=tuple(deck.area_names[deck.graph.nodes[square]["area"]] for square in layout.squares),
        doors=tuple(map(layout.door_label, range(len(layout.doors)))),
        deck=deck,
    )


def build(file: BoardingFile) -> Position:
    layout, armoury, state = layout_of(file), Armoury.of(file), State(attack_edge=file.attack_from)
    rulings = Rulings.of(file.rulings)
    setup, units = Setup(rulings=rulings, deck=layout.tables), _unit_names(file, armoury)
    builder, groups = UnitBuilder(armoury, setup), []
    _build_ship(file.ship, layout, state)
    for side in Side:
        groups += ArmyBuilder(file, side, builder, layout, setup, state).build()
    names = _names(units, groups, builder, layout)
    _build_turn(file.turn, setup, state, layout)
    build_pending(file.turn.pending, setup, state, layout, names)
    _build_combats(setup, state)
    _check_room_to_deploy(file, layout, state)
    look_around(setup, state, Log())
    proceed(setup, state, Log())
    return Position(RULES, setup, state, BoardingNarrator(setup, names))


def ground_of(layout: NumberedDeck, burned: int) -> list[Ground]:
    """As the plan draws it, less what orbital decay has taken."""
    found = []
    for index, square in enumerate(layout.squares):
        facts = layout.deck.graph.nodes[square]
        is_gone = facts["destroyed"] or layout.tables.squares[index].from_front <= burned * INCH
        found.append(
            Ground.DESTROYED if is_gone else Ground.DAMAGED if facts["damaged"] else Ground.CLEAR
        )
    return found


def _build_ship(file: ShipFile, layout: NumberedDeck, state: State) -> None:
    state.reactor_blown, state.burned = file.reactor_blown, file.burned
    state.shields_down, state.decaying = (
        file.shields_down or file.reactor_blown,
        file.decaying or file.reactor_blown,
    )
    for room in file.unused:
        state.unused[room] = room != Room.NONE
    state.ground[: len(layout.squares)] = ground_of(layout, file.burned)
    for key, ground in (("damaged", Ground.DAMAGED), ("destroyed", Ground.DESTROYED)):
        for number, label in enumerate(getattr(file, key)):
            square = layout.square(label, ("ship", key, number))
            state.ground[square] = max(ground, state.ground[square])
    for number, entry in enumerate(file.doors):
        door = state.doors[layout.door(entry.at, ("ship", "doors", number))]
        door.state, door.locked_by = (
            entry.state,
            0 if entry.locked_by is None else entry.locked_by + 1,
        )


def _build_turn(file: TurnFile, setup: Setup, state: State, layout: NumberedDeck) -> None:
    """Turn 0 is all that comes before the attacker's first move."""
    implied = Phase.OVER if file.ending else Phase.START if file.number else Phase.CHOOSE_ROOMS
    state.turn, state.phase, state.ending = file.number, given_or(file.phase, implied), file.ending
    state.side = given_or(
        file.side, Side.DEFENDER if state.phase == Phase.DEPLOY else Side.ATTACKER
    )
    if (state.phase == Phase.OVER) != (file.ending != Ending.NONE):
        raise FieldError(("turn",), "a game that is over needs an 'ending', and no other 'phase'.")
    if state.phase != Phase.OVER and (state.phase >= Phase.START) != (file.number > 0):
        raise FieldError(
            ("turn", "number"), "must be 0 up to the scouts' moves, and 1 or more after them."
        )
    if file.number > setup.rulings.turns + 2 * setup.rulings.extra_turns:
        raise FieldError(("turn", "number"), "is past the last turn that the rulings allow.")
    if state.phase in (Phase.DEPLOY, Phase.CHOOSE_EDGE) and state.side != (
        state.phase == Phase.DEPLOY
    ):
        raise FieldError(
            ("turn", "side"), "is wrong: the defender deploys, and the attacker picks its side."
        )
    if Phase.SCOUT <= state.phase < Phase.OVER and state.attack_edge == DeckSide.NONE:
        raise FieldError(
            ("turn",),
            "needs 'attack_from: top' or 'bottom' at the top level, once the game has begun.",
        )
    state.engine_disturbed, state.initiative = file.engine_disturbed, file.initiative
    for use in file.used:
        state.uses[use.room] = use.times
    if file.posted is None and Phase.ROOMS <= state.phase < Phase.END:
        post_units(setup, state)
    for number, label in enumerate(file.posted or ()):
        token = occupant(state, layout.square(label, ("turn", "posted", number)))
        if token // TOKENS != state.side:
            raise FieldError(
                ("turn", "posted", number), f"{label} has no unit of the side whose turn it is."
            )
        state.tokens[token].posted = True


def _build_combats(setup: Setup, state: State) -> None:
    """A file that opens on a fight needs only to mark its units as engaged."""
    for listing, squad in enumerate(state.squads):
        first = squad.combat - 1
        if squad.combat and not (
            state.phase == Phase.FIGHT
            and state.tokens[first].revealed
            and squad_of(state, first).combat == squad.combat
        ):
            raise FieldError(
                (SIDE_NAMES[listing // TOKENS], "units", listing % TOKENS, "combat"),
                "isn't one that is being fought. Leave it out, and use the status 'engaged'.",
            )
    if state.phase == Phase.FIGHT and not any(squad.combat for squad in state.squads):
        start_combats(setup, state)


def _check_room_to_deploy(file: BoardingFile, layout: NumberedDeck, state: State) -> None:
    waiting = sum(token.place == Place.WAITING for token in state.tokens[TOKENS:])
    if waiting and state.phase == Phase.CHOOSE_ROOMS:
        try:
            check_deployment(layout.deck, file.rulings.deployment_distance, waiting)
        except DeckError as error:
            raise _deck_fault(error) from None
