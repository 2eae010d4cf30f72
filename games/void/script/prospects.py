"""The players' rough chance of winning by gunnery, which the script weighs a beachhead against."""

import math

from ....rules.core import compiled
from ..rules.codes import CREW, FIRST_ALLY, FIRST_NPC, PLAYER, Move, Objective
from ..rules.damage import criticals_marked, criticals_to_lose
from ..rules.geometry import is_armed
from ..rules.records import Setup, State
from .appraisal import criticals_needed


@compiled
def _enemy_odds(setup: Setup, state: State) -> float:
    """The log odds that rest on the enemy's guns, and on the Criticals still to deal."""
    guns, needed = 1.0, 0
    for index in range(FIRST_NPC, setup.npc_end):
        if is_armed(state.ships[index]):
            guns += max(0.5, setup.designs[index].damage.mean - setup.designs[PLAYER].armour)
            needed += criticals_needed(setup, state, index)
    log_odds = -0.39 * math.log(guns)
    if setup.objective == Objective.HUNT:
        needed = criticals_needed(setup, state, setup.quarry)
        log_odds -= 0.74 + 0.54 * math.log(needed)
    if setup.objective == Objective.SURVIVE:
        needed = min(needed, 1 + setup.rulings.round_limit - state.round_number)
        log_odds += 0.47
    return log_odds - 2.14 * math.log(max(1, needed))


@compiled
def chance_to_win(setup: Setup, state: State) -> float:
    """The factors are a logistic regression's, on scripted games that declined a beachhead."""
    ship, gunnery = state.ships[PLAYER], setup.stats[CREW][Move.FIRE]
    for officer in range(setup.officer_count):
        gunnery = max(gunnery, setup.stats[officer][Move.FIRE])
    spare = max(1, criticals_to_lose(setup) - criticals_marked(state.command))
    log_odds = _enemy_odds(setup, state) + 1.67 * math.log(spare) + 0.21 * gunnery - 0.74
    log_odds += 0.57 * math.log(3 + ship.hull + ship.shields)
    log_odds += 2.12 * math.log(setup.rulings.moves_per_round)
    for index in range(FIRST_ALLY, FIRST_NPC):
        log_odds += 0.24 * is_armed(state.ships[index])
    return 1.0 / (1.0 + math.exp(-log_odds))
