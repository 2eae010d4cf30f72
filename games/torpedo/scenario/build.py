"""A torpedo run scenario file as a position."""

from ....rules.core import Log, Position
from ....scenarios.files.documents import FieldError
from ....scenarios.plugins.building import check_round
from ....scenarios.schema.model import given_or
from ..game import RULES
from ..rules.codes import Phase, Side
from ..rules.phases import finish
from ..rules.records import Setup, State
from ..rules.rulings import Rulings
from ..rules.stats import update_stats
from ..rules.turns import proceed
from ..text.narrator import TorpedoNarrator
from .classes import Shipyard, build_squadrons, listed_ships
from .markers import build_blast_markers, build_markers
from .mission import build_its_mission
from .pending import build_pending, build_progress
from .schema import TorpedoFile, TurnFile
from .ships import build_boarding, build_ship
from .waves import build_waves


def build(file: TorpedoFile) -> Position:
    yard, state = Shipyard.of(file), State()
    names, guns = yard.ship_names(file), yard.gun_labels(file)
    setup = Setup(rulings=Rulings.of(file.rulings), counts=(len(file.blue), len(file.red)))
    _build_turn(file.turn, setup, state)
    mission = build_its_mission(file, setup, state)
    for index, place, ship in listed_ships(file):
        setup.designs[index] = yard.design(ship, file.rulings, place)
        build_ship(ship, file.rulings, guns[index], setup, state, index, place)
    build_squadrons(file, setup)
    build_boarding(file, setup, state, names)
    build_markers(file.markers, setup, state, names)
    build_waves(file.waves, setup, state, names)
    build_blast_markers(file.blast_markers, setup, state)
    build_progress(file.turn, state, names)
    update_stats(setup, state)
    if file.turn.pending:
        build_pending(file.turn.pending, setup, state, names, guns)
    if state.phase == Phase.OVER:
        finish(setup, state, Log())
    proceed(setup, state, Log())
    if state.phase == Phase.OVER:
        RULES.missions.close(setup, state)
    narrator = TorpedoNarrator(setup, names, guns, yard.class_names(file))
    narrator.mission = mission
    return Position(RULES, setup, state, narrator)


def _build_turn(file: TurnFile, setup: Setup, state: State) -> None:
    check_round(file.round, setup.rulings.round_limit)
    side = given_or(file.side, file.first)
    phase = given_or(file.phase, Phase.ROLL_OFF if side is None else Phase.MOVEMENT)
    if side is None and phase not in (Phase.ROLL_OFF, Phase.OVER):
        raise FieldError(("turn", "phase"), "needs a 'side', to say whose turn it is.")
    if side is not None and phase == Phase.ROLL_OFF:
        raise FieldError(
            ("turn", "phase"), "the roll-off decides the side. Remove one or the other."
        )
    if file.orders_over and phase != Phase.MOVEMENT:
        raise FieldError(("turn", "orders_over"), "is only for the movement phase.")
    state.round_number, state.phase, state.orders_over = file.round, phase, file.orders_over
    state.side = given_or(side, Side.BLUE)
    state.first = given_or(file.first, state.side)
