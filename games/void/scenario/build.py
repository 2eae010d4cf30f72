"""A void scenario file as a position."""

from ....rules.core import Log, Position
from ....scenarios.files.documents import FieldError
from ....scenarios.plugins.building import check_round
from ....scenarios.schema.naming import find_name, require_distinct
from ..game import RULES
from ..rules.codes import (
    CREW,
    FIRST_ALLY,
    FIRST_NPC,
    PLAYER,
    Critical,
    Ending,
    HeadingChange,
    Objective,
    Phase,
)
from ..rules.endings import finish
from ..rules.records import Setup, State
from ..rules.rounds import proceed
from ..rules.rulings import Rulings
from ..text.narrator import VoidNarrator
from ..text.words import Names
from .designs import Shipyard
from .mission import build_its_mission
from .pending import ENEMIES, build_pending, find_ship
from .schema import PlayersFile, StatsFile, TurnFile, VoidFile
from .ships import build_ship, class_names, drop_shields, listed_ships, npc_tags, ship_names


def names_in(file: VoidFile) -> Names:
    officers = [
        (("players", "officers", n), each.name) for n, each in enumerate(file.players.officers)
    ]
    require_distinct(officers)
    yard = Shipyard(file)
    return Names(
        ships=ship_names(file),
        officers=tuple(each.name for each in file.players.officers if not each.fallen),
        fallen=tuple(each.name for each in file.players.officers if each.fallen),
        npc_tags=npc_tags(file),
        classes=class_names(file),
        weapons={
            index: yard.weapon_names(ship, place) for index, place, ship in listed_ships(file)
        },
    )


def build(file: VoidFile) -> Position:
    names, yard, state = names_in(file), Shipyard(file), State()
    setup = Setup(rulings=Rulings.of(file.rulings), npc_end=FIRST_NPC + len(file.npc))
    for index, place, ship in listed_ships(file):
        setup.designs[index] = yard.design(ship, place)
        build_ship(ship, setup.designs[index], index, yard, state, place)
    _build_objective(file, setup, names)
    _build_crew(file.players, file.rulings.crew_stat, setup)
    _build_command(file.players, state, names)
    _build_turn(file.turn, setup, state, names)
    narrator = VoidNarrator(setup, names)
    narrator.mission = build_its_mission(file, setup, state)
    proceed(setup, state, Log())
    if state.round.phase == Phase.OVER:
        RULES.missions.close(setup, state)
    return Position(RULES, setup, state, narrator)


def _build_objective(file: VoidFile, setup: Setup, names: Names) -> None:
    setup.objective = file.objective
    if file.objective == Objective.HUNT and file.quarry is None:
        raise FieldError(
            ("objective",), "a hunt needs a quarry. Add 'quarry:' with an NPC ship's name."
        )
    if file.quarry is not None:
        if file.objective != Objective.HUNT:
            raise FieldError(("quarry",), "is only for a hunt. Add 'objective: hunt'.")
        setup.quarry = find_ship(file.quarry, names, ENEMIES, ("quarry",))


def _build_crew(file: PlayersFile, default: int, setup: Setup) -> None:
    """An officer's stat falls back on the crew's, and that on the ruling."""
    officers = [each for each in file.officers if not each.fallen]
    setup.officer_count = len(officers)
    for move, stat in enumerate(StatsFile.model_fields):
        for index, hand in (*enumerate(officers), (CREW, file.crew)):
            choices = getattr(hand, stat), getattr(file.crew, stat), default
            setup.stats[index][move] = next(each for each in choices if each is not None)


def _build_command(file: PlayersFile, state: State, names: Names) -> None:
    command = state.command
    command.brace, command.fuel_penalty = file.brace, file.fuel_penalty
    command.sweep_bonus, command.rounds_clear = file.sweep_bonus, file.rounds_clear
    for critical in file.criticals:
        command.criticals[critical] = True
    if Critical.SHIELD_GENERATOR in file.criticals:
        drop_shields(file, state.ships[PLAYER], ("players",))
    if file.lock:
        command.lock = file.lock.holds
        command.lock_target = find_ship(file.lock.target, names, ENEMIES, ("players", "lock"))
    if file.boarders:
        command.boarders_due = file.boarders.rounds_left + 1
        command.boarders_from = find_ship(
            file.boarders.ship, names, ENEMIES, ("players", "boarders")
        )


def _build_turn(file: TurnFile, setup: Setup, state: State, names: Names) -> None:
    check_round(file.round, setup.rulings.round_limit)
    if file.wide_turn == HeadingChange.ABOUT:
        raise FieldError(("turn", "wide_turn"), "is a quarter turn: port or starboard.")
    now = state.round
    state.round_number, now.wide_turn, now.stopped = file.round, file.wide_turn, file.stopped
    now.phase, now.actor = _whose_turn(file, names)
    if now.phase == Phase.PLAYERS:
        _build_players_turn(file, setup, state, names)
    elif file.moves_left or file.has_rolled or file.acted:
        raise FieldError(
            ("turn",), "moves_left, has_rolled and acted are only for the players' phase."
        )
    build_pending(file.pending, state, names)
    if file.boarded is not None:
        state.boarded = find_ship(file.boarded, names, ENEMIES, ("turn", "boarded"))
    if file.ending != Ending.NONE:
        finish(state, file.ending, Log())
    elif now.phase == Phase.OVER:
        raise FieldError(("turn", "phase"), "a fight that is over needs an 'ending'.")


def _whose_turn(file: TurnFile, names: Names) -> tuple[Phase, int]:
    if file.ship is None:
        phase = file.phase or Phase.PLAYERS
        if phase == Phase.ALLIES and not names.ships[FIRST_ALLY]:
            raise FieldError(("turn", "phase"), "is 'allies', but the players have none.")
        return phase, {Phase.ALLIES: FIRST_ALLY, Phase.NPC: FIRST_NPC}.get(phase, PLAYER)
    actor = find_name(file.ship, names.ships, ("turn", "ship"), "a ship here")
    phase = Phase.NPC if actor >= FIRST_NPC else Phase.ALLIES if actor else Phase.PLAYERS
    if file.phase not in (None, phase):
        raise FieldError(
            ("turn", "ship"), f"acts in the {phase.name.lower()} phase. Remove 'phase'."
        )
    return phase, actor


def _build_players_turn(file: TurnFile, setup: Setup, state: State, names: Names) -> None:
    now, most = state.round, setup.rulings.moves_per_round
    # What is pending in their phase comes of a move that they have just rolled.
    now.moves_left = most - bool(file.pending) if file.moves_left is None else file.moves_left
    if now.moves_left > most:
        raise FieldError(("turn", "moves_left"), f"is above the moves_per_round of {most}.")
    now.has_rolled = now.moves_left < most if file.has_rolled is None else file.has_rolled
    for number, name in enumerate(file.acted):
        now.has_acted[find_name(name, names.officers, ("turn", "acted", number), "an officer")] = (
            True
        )
