"""What a mission can do to a void dance, and what it asks the dance to remember."""

from ....rules.core import Log, compiled, emit
from ....rules.missions.codes import DoctrineKind
from ....rules.missions.referee import Referee
from .actions import ActionKind, ships_in
from .codes import FULL_CREW, Ending, EventKind, Fate, Stat
from .combat.damage import check_crew, take_damage
from .endings import finish
from .facts import HOUSE_RULES
from .records import Setup, State
from .sets import first, only, rest


@compiled
def arrive(setup: Setup, state: State, index: int, log: Log) -> None:
    """It has had its place in the order since initiative was rolled."""
    state.ships[index].fate = Fate.FIGHTING
    state.fighting |= only(index)


@compiled
def harm(setup: Setup, state: State, index: int, damage: int, log: Log) -> None:
    """Past Shields and Armour."""
    take_damage(setup, state, index, damage, 0, False, log)


@compiled
def _moved(value: int, amount: int, full: int) -> int:
    return max(0, min(value + amount, max(value, full)))


@compiled
def read(setup: Setup, state: State, index: int, stat: int) -> int:
    ship = state.ships[index]
    if stat == Stat.HULL:
        return ship.hull
    return ship.population if stat == Stat.POPULATION else ship.morale


@compiled
def change(setup: Setup, state: State, index: int, stat: int, amount: int, log: Log) -> None:
    """Unlike damage, a loss of Hull costs no crew and is never read on the table of criticals."""
    ship, design = state.ships[index], setup.designs[index]
    had_hull, had_population, had_morale = ship.hull, ship.population, ship.morale
    if stat == Stat.HULL:
        ship.hull = _moved(had_hull, amount, design.hull)
        if had_hull and not ship.hull:
            emit(log, EventKind.CRIPPLED, index)
    elif stat == Stat.POPULATION:
        ship.population = _moved(had_population, amount, FULL_CREW)
        saved = max(0, ship.population - had_population)
        ship.population_lost = max(0, ship.population_lost - saved)
    else:
        ship.morale = _moved(had_morale, amount, design.morale)
    if amount < 0:
        check_crew(setup, state, index, had_population, had_morale, log)


@compiled
def end_by_goals(setup: Setup, state: State, log: Log) -> None:
    finish(setup, state, Ending.GOALS_SETTLED, log)


@compiled
def note_attack(setup: Setup, state: State, kind: int, option: int, target: int) -> None:
    """A guard goes for the last ship to have engaged its ward or fired on it."""
    targets = only(target) if kind == ActionKind.FIRE or kind == ActionKind.SALVO else 0
    if kind == ActionKind.ENGAGE:
        targets = ships_in(option)
    for number in range(setup.mission.doctrine_count):
        doctrine = setup.mission.doctrines[number]
        wards = targets & doctrine.named if doctrine.kind == DoctrineKind.GUARD else 0
        while wards:
            state.ships[first(wards)].attacker = 1 + state.turn.shooter
            wards = rest(wards)


REFEREE = Referee(HOUSE_RULES, arrive, harm, change, read, end_by_goals)
attend = REFEREE.attend
