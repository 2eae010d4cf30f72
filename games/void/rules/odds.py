"""Exact odds, from the rules' own functions under enumerated dice."""

from ....rules.core import Log, distribution
from .attacks import ram_damage, roll_shot
from .codes import PLAYER, Band
from .facts import rerolls
from .records import Setup, State, Task
from .void_moves import roll_band, target_of


def shot_odds(setup: Setup, state: State, shot: Task) -> dict[tuple[int, int], float]:
    """The chance of each (Shields lost, damage that reaches Hull), not capped by the Hull left."""
    log = Log()
    return distribution(lambda dice: roll_shot(setup, state, shot, dice, log)[1:])


def ram_odds(setup: Setup, state: State, ship: int, target: int) -> dict[int, float]:
    """The chance of each amount of Hull damage that `ship` deals `target` in a collision."""
    blow, log = Task(ship=ship, target=target), Log()
    return distribution(lambda dice: ram_damage(setup, state, blow, dice, log))


def move_odds(setup: Setup, state: State, declared: Task) -> dict[Band, float]:
    log = Log()
    found = distribution(lambda dice: roll_band(setup, state, declared, dice, log))
    once = {band: found.get(band, 0.0) for band in Band}
    if not rerolls(setup, state, declared.move, PLAYER, target_of(declared), 1):
        return once
    return {band: each * (once[Band.MISS] + (band != Band.MISS)) for band, each in once.items()}
