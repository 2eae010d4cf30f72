"""Exact odds, from the rules' own functions under enumerated dice."""

from ....rules.core import Log, distribution
from .attacks import ram_damage, roll_shot
from .codes import Band, Move, Step
from .records import Setup, State, Task
from .void_moves import band_of, move_modifier
from .weapons import throw


def shot_odds(setup: Setup, state: State, shot: Task) -> dict[tuple[int, int], float]:
    """The chance of each (Shields lost, damage that reaches Hull), not capped by the Hull left."""
    log = Log()
    return distribution(lambda dice: roll_shot(setup, state, shot, dice, log)[1:])


def ram_odds(setup: Setup, ship: int, target: int) -> dict[int, float]:
    """The chance of each amount of Hull damage that `ship` deals `target` in a collision."""
    blow, log = Task(ship=ship, target=target), Log()
    return distribution(lambda dice: ram_damage(setup, blow, dice, log))


def move_odds(setup: Setup, state: State, move: Move, officer: int) -> dict[Band, float]:
    modifier, thrown = move_modifier(setup, state, move, officer), setup.rulings.move_dice
    found = distribution(lambda dice: band_of(throw(dice, Step.MOVE_ROLL, thrown) + modifier))
    return {band: found.get(band, 0.0) for band in Band}
