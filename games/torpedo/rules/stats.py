"""What house rules add to each ship's stats. A ship carries the amounts, for any rule to read."""

from ....rules.core import compiled
from ....rules.missions.codes import NOBODY, RuleEffect
from ....rules.missions.conditions import has_effect, sum_of
from ....rules.missions.facts import has_bit
from ....rules.missions.records import Situation
from .codes import (
    BEST_ARMOUR,
    CM,
    MAX_COUNT,
    MAX_LEADERSHIP,
    MAX_SPEED,
    MAX_STRENGTH,
    WORST_ARMOUR,
    Stat,
)
from .facts import look
from .records import Design, Setup, State
from .ships import is_fighting, nth_ship, ship_count

_STATS = len(Stat)


@compiled
def _limits(design: Design, stat: int) -> tuple[int, int]:
    """Of a change. None gives engines or tubes to a ship that was built without."""
    match stat:
        case Stat.SHIELDS:
            return -design.shields, MAX_COUNT - design.shields
        case Stat.ARMOUR:
            return WORST_ARMOUR - BEST_ARMOUR, BEST_ARMOUR - WORST_ARMOUR
        case Stat.TURRETS:
            return -design.turrets, MAX_COUNT - design.turrets
        case Stat.LEADERSHIP:
            return -design.leadership, MAX_LEADERSHIP - design.leadership
        case Stat.SPEED:
            return -MAX_SPEED, (MAX_SPEED * CM - design.speed) // CM * (design.speed > 0)
        case Stat.GUNS:
            return -MAX_STRENGTH, MAX_STRENGTH
        case _:
            return -design.torpedoes, (MAX_STRENGTH - design.torpedoes) * (design.torpedoes > 0)


@compiled
def _work_out(setup: Setup, state: State) -> None:
    mission, situation, named = setup.mission, Situation(), 0
    look(setup, state, situation)
    for number in range(mission.rule_count):
        named |= mission.rules[number].subjects * (mission.rules[number].effect == RuleEffect.STAT)
    for stat in range(_STATS):
        for number in range(ship_count(setup) if has_bit(named, stat) else 0):
            index = nth_ship(setup, number)
            change = sum_of(
                mission, state.progress, situation, RuleEffect.STAT, stat, index, NOBODY
            )
            least, most = _limits(setup.designs[index], stat)
            change = max(least, min(most, change))
            state.ships[index].changes[stat] = change if is_fighting(state, index) else 0


@compiled
def update_stats(setup: Setup, state: State) -> None:
    """After anything that a rule's conditions might read has changed."""
    if has_effect(setup.mission, RuleEffect.STAT):
        _work_out(setup, state)
