"""The rolls for crew lost to a hull breach, a fire or boarders."""

from .....rules.core import Dice, Log, compiled, emit, total
from ..codes import CriticalEffect, EventKind, Harm, Why
from ..records import Aftermath, Setup, State
from ..tasks import suffer
from .damage import check_crew, lose_crew


@compiled
def roll_casualties(setup: Setup, state: State, due: Aftermath, dice: Dice, log: Log) -> None:
    ship, count = state.ships[due.ship], max(1, due.count)
    had_population, had_morale = ship.population, ship.morale
    dead = total(dice, Why.POPULATION, count, 10 if due.step == Harm.BREACH_ROLL else 5)
    shock = total(dice, Why.MORALE, count, 10 if due.step == Harm.BLAZE_ROLL else 5)
    lose_crew(setup, state, due.ship, dead, shock)
    dead, shock = had_population - ship.population, had_morale - ship.morale
    emit(log, EventKind.CASUALTIES, due.ship, dead, shock, ship.population, ship.morale)
    fights_on = check_crew(setup, state, due.ship, had_population, had_morale, log)
    if fights_on and due.effect == CriticalEffect.TWO_COMPONENTS:
        suffer(state, Harm.BREACH_ROLL, due.ship)
