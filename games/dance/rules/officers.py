"""Who takes an extended action, and with what skill. Officers count from 1, and 0 is the crew."""

from ....rules.core import compiled
from .codes import Period
from .records import Setup, State
from .sets import has, size
from .ships import skill_penalty


@compiled
def actions_left(setup: Setup, state: State) -> int:
    turn = state.turn
    if turn.fired or turn.shooter != turn.actor or state.period == Period.VOLLEY:
        return 0
    return setup.designs[turn.actor].actions - size(turn.used)


@compiled
def free_officer(setup: Setup, state: State, which: int) -> int:
    """The best at a skill of those who have yet to act. Experts in other skills are kept back."""
    design, best, highest = setup.designs[state.turn.actor], 0, (-1, 0)
    for place in range(design.officer_count):
        officer = design.officers[place]
        rank = officer.skills[which], -officer.expertise
        if not has(state.turn.busy, place) and rank > highest:
            best, highest = place + 1, rank
    is_wasted = highest[0] == 0 and highest[1] < 0
    crew_has_time = actions_left(setup, state) > design.officer_count - size(state.turn.busy)
    return 0 if is_wasted and crew_has_time else best


@compiled
def skill_of(setup: Setup, state: State, officer: int, which: int) -> int:
    """Of one of the acting ship's officers, who can always fall back on the crew's."""
    design = setup.designs[state.turn.actor]
    own = design.officers[officer - 1].skills[which] if officer else 0
    penalty = skill_penalty(setup, state.ships[state.turn.actor], which)
    return max(own, design.crew_skills[which]) - penalty
