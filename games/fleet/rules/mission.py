"""What a mission can do to a battle."""

from ....rules.core import Log, compiled
from ....rules.missions.referee import Referee
from .codes import IN_LINE, MAX_RATING, ORDERS, Element, ElementOrder, Ending, Phase, Presence, Side
from .execution import end_execution
from .facts import HOUSE_RULES, PIECES, RuleStat
from .melee import end_spent_melees
from .officers import add_stress
from .planning import cohesion_of, end_planning, spend_cohesion
from .records import Formation, Setup, State
from .results import deal_damage, hit_train
from .units import set_presence


@compiled
def arrive(setup: Setup, state: State, piece: int, log: Log) -> None:
    set_presence(setup, state, piece // PIECES, piece % PIECES, Presence.HERE)


@compiled
def harm(setup: Setup, state: State, piece: int, damage: int, log: Log) -> None:
    """As an Attack's, but past any Defend."""
    side, element = piece // PIECES, piece % PIECES
    if element == Element.TRAIN:
        hit_train(setup, state, side, damage, log)
    else:
        deal_damage(state, side, element, damage)


@compiled
def read(setup: Setup, state: State, piece: int, stat: int) -> int:
    fleet = state.fleets[piece // PIECES]
    if stat == RuleStat.STRESS:
        return fleet.stress
    return cohesion_of(fleet) if stat == RuleStat.COHESION else fleet.train


@compiled
def change(setup: Setup, state: State, piece: int, stat: int, amount: int, log: Log) -> None:
    """Cohesion that is gained is free Cohesion."""
    side = piece // PIECES
    fleet = state.fleets[side]
    if stat == RuleStat.STRESS:
        add_stress(state, side, max(amount, -fleet.stress), log)
    elif stat == RuleStat.COHESION and amount > 0:
        fleet.free_cohesion = min(MAX_RATING, fleet.free_cohesion + amount)
    elif stat == RuleStat.COHESION:
        spend_cohesion(fleet, min(-amount, cohesion_of(fleet)))
    elif amount > 0:
        fleet.train = min(MAX_RATING, fleet.train + amount)
        fleet.train_lost = max(0, fleet.train_lost - amount)
    else:
        hit_train(setup, state, side, -amount, log)


@compiled
def _cancel_orders(formation: Formation) -> None:
    for order in range(ORDERS):
        formation.orders[order] = False
    for enemy in range(IN_LINE):
        formation.melee_damage[enemy] = 0
    formation.barrage_target = formation.struck_by = Element.SCREEN
    formation.bonus_order, formation.bonus_dice = ElementOrder.BREAK_CONTACT, 0
    formation.withdrawing, formation.guard, formation.damage = False, 0, 0


@compiled
def end_by_goals(setup: Setup, state: State, log: Log) -> None:
    """It may come in any phase, and whatever was still to be done is dropped."""
    end_spent_melees(setup, state, log)
    for side, fleet in enumerate(state.fleets):
        end_planning(setup.rosters[side], fleet)
        end_execution(fleet)
        for formation in fleet.elements:
            _cancel_orders(formation)
        for officer in fleet.officers:
            officer.duelling, officer.rival = False, 0
    state.phase, state.side, state.ending = Phase.OVER, Side.BLUE, Ending.GOALS_SETTLED


REFEREE = Referee(HOUSE_RULES, arrive, harm, change, read, end_by_goals)
attend = REFEREE.attend
