"""Exact odds, from the rules' own functions under enumerated dice."""

from collections import defaultdict
from functools import lru_cache
from itertools import product

from ....rules.core import distribution
from .facts import rerolls
from .pools import TARGET_NUMBER, Pool, roll_pool
from .records import Setup, State
from .rulings import Rulings


@lru_cache(maxsize=1024)
def pool_odds(
    die_sides: int, count: int, target: int = TARGET_NUMBER, edge: int = 0
) -> dict[int, float]:
    """The chance of each number of successes. `edge` is +1 for Advantage, -1 for Disadvantage."""
    rulings = Rulings(die_sides=die_sides)
    return distribution(lambda dice: roll_pool(dice, 0, rulings, count, target, edge))


def odds_of(setup: Setup, state: State, pool: Pool) -> dict[int, float]:
    """As `pool_odds`, with any re-roll that a house rule grants."""
    sides, most = (
        setup.rulings.die_sides,
        rerolls(setup, state, pool.kind, pool.piece, pool.against, pool.count),
    )
    found: dict[int, float] = defaultdict(float)
    for scored, chance in pool_odds(sides, pool.count, pool.target, pool.edge).items():
        for more, other in pool_odds(sides, min(most, pool.count - scored), pool.target).items():
            found[scored + more] += chance * other
    return dict(found)


def at_least(odds: dict[int, float], needed: int) -> float:
    return sum(chance for result, chance in odds.items() if result >= needed)


def margin_odds(attack: dict[int, float], defence: dict[int, float]) -> dict[int, float]:
    """The chance of each number of the attacker's successes less the defender's."""
    found: dict[int, float] = defaultdict(float)
    for (ours, chance), (theirs, other) in product(attack.items(), defence.items()):
        found[ours - theirs] += chance * other
    return dict(found)
