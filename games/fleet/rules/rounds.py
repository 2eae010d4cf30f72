"""The order of a round: Initiative, Planning, Execution, then Results, melees and Stress."""

from ....rules.core import Dice, Log, clear, compiled, emit, total
from .choices import is_open
from .codes import (
    IN_LINE,
    AdvantageState,
    Element,
    ElementOrder,
    Ending,
    EventKind,
    InitiativeTie,
    Phase,
    Side,
    Step,
)
from .endings import ending_now, result
from .execution import end_execution, open_wings
from .melee import end_spent_melees, exchange_blows, start_next_melee_damage
from .officers import add_stress
from .planning import end_planning
from .pools import TARGET_NUMBER, initiative_pool, log_officer, net_edge, roll_pool
from .records import Fleet, Formation, Setup, State
from .results import start_next_order, start_next_riposte
from .tasks import begin, purpose

ROUND_STRESS = 1


@compiled
def proceed(setup: Setup, state: State, log: Log) -> None:
    """Move on to the next decision or roll, or end the battle."""
    while not is_open(setup, state):
        clear(state.task)
        match state.phase:
            case Phase.INITIATIVE:
                _start_initiative(setup, state, log)
            case Phase.RESULTS:
                if not start_next_order(setup, state, log):
                    _pass_results(setup, state)
            case Phase.RIPOSTE:
                if not start_next_riposte(setup, state, log):
                    state.phase = Phase.MELEE
                    exchange_blows(setup, state, log)
            case Phase.MELEE:
                if not start_next_melee_damage(state):
                    end_spent_melees(setup, state, log)
                    _end_round(setup, state, log)
            case _:
                return


@compiled
def _is_general_melee(state: State) -> bool:
    """Whether every standing Wing of both fleets has units locked."""
    standing = 0
    for fleet in state.fleets:
        for wing in range(Element.WING1, Element.TRAIN):
            if not fleet.elements[wing].collapsed:
                standing += 1
                if fleet.elements[wing].totals.locked == 0:
                    return False
    return standing > 0


@compiled
def _start_initiative(setup: Setup, state: State, log: Log) -> None:
    if setup.rulings.general_melee and _is_general_melee(state):
        _award_initiative(state, state.winner, False, True, log)
    else:
        begin(state, Step.INITIATIVE_ROLL, Side.BLUE)


@compiled
def roll_initiative(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """Blue's Screen rolls, then red's."""
    side, blue = state.task.side, state.task.amount
    count, edge = (
        initiative_pool(setup, state, side),
        net_edge(state.fleets[side].elements[Element.SCREEN]),
    )
    scored = roll_pool(
        dice, purpose(Step.INITIATIVE_ROLL, side), setup.rulings, count, TARGET_NUMBER, edge
    )
    log_officer(setup, state, side, Element.SCREEN, count, log)
    emit(log, EventKind.SCOUTED, side, count, scored)
    if side == Side.BLUE:
        begin(state, Step.INITIATIVE_ROLL, Side.RED, amount=scored)
    elif scored != blue:
        _award_initiative(state, Side.BLUE if blue > scored else Side.RED, False, False, log)
    elif setup.rulings.initiative_tie == InitiativeTie.LAST_WINNER and state.round_number > 1:
        _award_initiative(state, state.winner, True, False, log)
    else:
        begin(state, Step.TIE_ROLL, Side.BLUE)


@compiled
def roll_tie(state: State, dice: Dice, log: Log) -> None:
    _award_initiative(
        state, Side(total(dice, purpose(Step.TIE_ROLL, 0), 1, 2) - 1), True, False, log
    )


@compiled
def _award_initiative(state: State, winner: Side, tied: bool, skipped: bool, log: Log) -> None:
    clear(state.task)
    state.phase, state.winner, state.side = Phase.PLANNING, winner, Side(1 - winner)
    emit(log, EventKind.INITIATIVE, winner, tied, skipped)


@compiled
def first_to_strike(setup: Setup, state: State) -> Side:
    return Side(1 - state.winner) if setup.rulings.loser_strikes_first else state.winner


@compiled
def pass_turn(setup: Setup, state: State) -> None:
    """The loser of the Initiative plans and gives orders first."""
    side = state.side
    if state.phase == Phase.PLANNING:
        end_planning(setup.rosters[side], state.fleets[side])
    else:
        end_execution(state.fleets[side])
    if side == state.winner:
        state.phase = Phase(state.phase + 1)
    state.side = first_to_strike(setup, state) if state.phase == Phase.RESULTS else Side(1 - side)


@compiled
def _pass_results(setup: Setup, state: State) -> None:
    if state.side == first_to_strike(setup, state):
        state.side = Side(1 - state.side)
    else:
        state.phase, state.side = Phase.RIPOSTE, Side.BLUE


@compiled
def stress_due(setup: Setup, fleet: Fleet) -> int:
    """What a fleet would take if the round ended now."""
    fallen = 0
    for element in range(IN_LINE):
        fallen += fleet.elements[element].fell
    rulings = setup.rulings
    return (
        ROUND_STRESS
        + rulings.collapse_stress * fallen
        + rulings.open_wing_stress * open_wings(fleet)
    )


@compiled
def _end_round(setup: Setup, state: State, log: Log) -> None:
    for side, fleet in enumerate(state.fleets):
        add_stress(state, side, stress_due(setup, fleet), log)
        for element in range(IN_LINE):
            _stand_down(fleet.elements[element])
        for officer in fleet.officers:
            officer.out = setup.rulings.duel_rounds if officer.beaten else max(0, officer.out - 1)
            officer.beaten = False
    state.ending = ending_now(setup, state)
    if state.ending != Ending.NONE:
        state.phase, score = Phase.OVER, result(setup, state)
        emit(log, EventKind.ENDED, state.ending, -1 if score == 0.5 else int(score == 0.0))
        return
    state.round_number += 1
    state.phase = Phase.INITIATIVE
    for side, fleet in enumerate(state.fleets):
        fleet.cohesion = setup.rosters[side].cohesion
    emit(log, EventKind.ROUND, state.round_number)


@compiled
def edge_next_round(edge: AdvantageState) -> AdvantageState:
    return (
        AdvantageState.BATTLE
        if edge == AdvantageState.BATTLE or edge == AdvantageState.SUSPENDED
        else AdvantageState.NONE
    )


@compiled
def _stand_down(formation: Formation) -> None:
    """Left-over damage, an unused Defend and all else that lasts one round are lost."""
    formation.fell, formation.damage, formation.orders[ElementOrder.DEFEND] = False, 0, False
    formation.bonus_order, formation.bonus_dice = ElementOrder.BREAK_CONTACT, 0
    formation.advantage = edge_next_round(formation.advantage)
    formation.disadvantage = edge_next_round(formation.disadvantage)
