"""How a fight ends, and who wins it."""

from ....rules.core import Log, clear, compiled, emit
from ....rules.missions.facts import awaits_help, awaits_loss_of, is_awaited, must_get_away
from .codes import FIRST_NPC, Ending, EventKind, Fate, HuntNeeds, Objective, Phase, Range, Side
from .damage import criticals_marked, criticals_to_lose
from .geometry import is_armed, is_fighting
from .records import Setup, Ship, State

PLAYERS_WIN = (
    Ending.ENEMY_BEATEN,
    Ending.ESCAPED,
    Ending.SURVIVED,
    Ending.QUARRY_CAUGHT,
    Ending.BEACHHEAD_WON,
)


@compiled
def finish(state: State, ending: Ending, log: Log) -> None:
    clear(state.round)
    for task in state.tasks:
        clear(task)
    state.task_count, state.round.phase, state.ending = 0, Phase.OVER, ending
    emit(log, EventKind.ENDED, ending)


@compiled
def is_ship_lost(setup: Setup, state: State) -> bool:
    return criticals_marked(state.command) >= criticals_to_lose(setup)


@compiled
def is_beaten(ship: Ship) -> bool:
    return not is_armed(ship) or ship.drifting


@compiled
def is_clear_of_the_enemy(setup: Setup, state: State) -> bool:
    for index in range(FIRST_NPC, setup.npc_end):
        if is_armed(state.ships[index]) and state.ships[index].range != Range.BEYOND:
            return False
    return True


@compiled
def seeks_escape(setup: Setup, state: State) -> bool:
    """The players and their allies get away together."""
    has_goal = must_get_away(setup.mission, state.progress, Side.PLAYERS)
    return has_goal or setup.objective == Objective.ESCAPE


@compiled
def ending_now(setup: Setup, state: State) -> Ending:
    """Whether the fight is decided, at a moment when nothing is pending."""
    if setup.objective == Objective.HUNT:
        return _hunt_ending(setup, state.ships[setup.quarry])
    if state.command.rounds_clear >= setup.rulings.flee_rounds and seeks_escape(setup, state):
        return Ending.ESCAPED
    for index in range(FIRST_NPC, setup.npc_end):
        ship, mission = state.ships[index], setup.mission
        is_bait = is_fighting(ship) and awaits_loss_of(mission, state.progress, Side.NPC, index)
        if is_armed(ship) or is_bait:
            return Ending.NONE
    is_relieved = awaits_help(setup.mission, state.progress, Side.NPC)
    return Ending.NONE if is_relieved else Ending.ENEMY_BEATEN


@compiled
def _hunt_ending(setup: Setup, quarry: Ship) -> Ending:
    if quarry.fate == Fate.FLED or quarry.fate == Fate.WARPED:
        return Ending.QUARRY_LOST
    needs = setup.rulings.hunt_needs
    caught = (
        quarry.fate == Fate.DESTROYED
        or (needs != HuntNeeds.DESTROYED and quarry.drifting)
        or (needs == HuntNeeds.DISARMED and quarry.disarmed)
    )
    return Ending.QUARRY_CAUGHT if caught else Ending.NONE


@compiled
def ending_at_limit(setup: Setup, state: State) -> Ending:
    if setup.mission.goal_count:
        return Ending.GOALS_SETTLED
    match setup.objective:
        case Objective.ESCAPE:
            return Ending.CORNERED
        case Objective.SURVIVE:
            return Ending.SURVIVED
        case Objective.HUNT:
            return Ending.QUARRY_LOST
        case _:
            return Ending.ENEMY_BEATEN if is_ahead_on_hull(setup, state) else Ending.ENEMY_HELD


@compiled
def is_ahead_on_hull(setup: Setup, state: State) -> bool:
    """Whether beaten ships hold enough of the NPC side's starting Hull for the players to win."""
    beaten, whole = 0, 0
    for index in range(FIRST_NPC, setup.npc_end):
        if not is_awaited(setup.mission, state.progress, index):
            whole += setup.designs[index].hull
            beaten += setup.designs[index].hull if is_beaten(state.ships[index]) else 0
    return 100 * beaten > setup.rulings.victory_share * whole


@compiled
def result(setup: Setup, state: State) -> float:
    return 1.0 if state.ending in PLAYERS_WIN else 0.0
