"""How a game ends, and who wins it."""

from ....rules.core import Log, clear, compiled, emit
from ....rules.missions.facts import awaits_help, is_awaited
from .codes import TOKENS, DeckSide, Ending, EventKind, Phase, Side
from .records import Setup, State
from .tokens import model_count


@compiled
def _is_elsewhere(setup: Setup, state: State, listing: int) -> bool:
    has_escaped = state.squads[listing].escaped_by != DeckSide.NONE
    return has_escaped or is_awaited(setup.mission, state.progress, listing)


@compiled
def is_wiped_out(setup: Setup, state: State, side: int) -> bool:
    """It has no unit left, aboard or sure to come."""
    for listing in range(side * TOKENS, side * TOKENS + setup.unit_counts[side]):
        if model_count(state.squads[listing]) and not (
            setup.mission.is_set and _is_elsewhere(setup, state, listing)
        ):
            return False
    return not awaits_help(setup.mission, state.progress, side)


@compiled
def result(setup: Setup, state: State) -> float:
    """A side with no unit left loses. If neither or both have one, more victory points wins."""
    lead = is_wiped_out(setup, state, Side.DEFENDER) - is_wiped_out(setup, state, Side.ATTACKER)
    if lead == 0:
        lead = state.points[Side.ATTACKER] - state.points[Side.DEFENDER]
    return 0.5 if lead == 0 else 1.0 if lead > 0 else 0.0


@compiled
def finish(setup: Setup, state: State, ending: Ending, log: Log) -> None:
    for task in state.tasks:
        clear(task)
    state.task_count, state.phase, state.ending = 0, Phase.OVER, ending
    score = 0.5 if setup.mission.goal_count else result(setup, state)
    emit(log, EventKind.ENDED, ending, -1 if score == 0.5 else int(score == 0.0))
