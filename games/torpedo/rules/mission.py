"""What a mission can do to a torpedo run."""

from ....rules.core import Log, compiled
from ....rules.missions.referee import Referee
from .blast_markers import count_touching
from .codes import MAX_BLAST, Fate
from .damage import lose_hits, wound
from .facts import HOUSE_RULES
from .phases import finish
from .records import Setup, State


@compiled
def arrive(setup: Setup, state: State, index: int, log: Log) -> None:
    state.ships[index].fate = Fate.FIGHTING
    count_touching(setup, state, index)


@compiled
def harm(setup: Setup, state: State, index: int, damage: int, log: Log) -> None:
    """Past shields, Armour and any brace."""
    wound(setup, state, index, min(MAX_BLAST, damage), 0, log)


@compiled
def read(setup: Setup, state: State, index: int, stat: int) -> int:
    return state.ships[index].hits


@compiled
def change(setup: Setup, state: State, index: int, stat: int, amount: int, log: Log) -> None:
    """Only hits rise and fall. Unlike damage, a change never causes a critical."""
    ship = state.ships[index]
    if amount < 0:
        lose_hits(setup, state, index, -amount, log)
    else:
        ship.hits = min(setup.designs[index].hits, ship.hits + amount)


REFEREE = Referee(HOUSE_RULES, arrive, harm, change, read, finish)
attend = REFEREE.attend
