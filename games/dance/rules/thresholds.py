"""What low Population and Morale cost. Each threshold holds at or below its number."""

from ....rules.core import compiled
from .codes import CrewLosses, Skill
from .records import Ship
from .rulings import Rulings

POPULATION_THRESHOLDS = 60, 50, 20, 10
MORALE_THRESHOLDS = 80, 60, 50, 40, 20, 10


@compiled
def is_graded(rulings: Rulings) -> bool:
    return rulings.crew_losses == CrewLosses.GRADED


@compiled
def threshold_reached(is_morale: bool, left: int) -> int:
    """The lowest one, or 0 for none."""
    reached = 0
    if is_morale:
        for each in MORALE_THRESHOLDS:
            reached = each if left <= each else reached
    else:
        for each in POPULATION_THRESHOLDS:
            reached = each if left <= each else reached
    return reached


@compiled
def morale_penalty(rulings: Rulings, ship: Ship, which: int) -> int:
    """To a test of that skill."""
    morale = ship.morale
    if not is_graded(rulings):
        return rulings.shaken_penalty if morale < rulings.shaken_below else 0
    if which == Skill.COMMAND:
        return 5 * (morale <= 80) + 10 * (morale <= 50) + 15 * (morale <= 10)
    return 5 * (morale <= 60) + 5 * (morale <= 40) if which == Skill.BALLISTIC_SKILL else 0


@compiled
def panic_penalty(rulings: Rulings, ship: Ship) -> int:
    """To Speed, Manoeuvrability and Detection."""
    return 10 if is_graded(rulings) and ship.morale <= 10 else 0


@compiled
def handling_penalty(rulings: Rulings, ship: Ship) -> int:
    """To Manoeuvrability."""
    if not is_graded(rulings):
        return 0
    return 10 * (ship.population <= 50) + 10 * (ship.morale <= 40) + panic_penalty(rulings, ship)


@compiled
def labour_penalty(rulings: Rulings, ship: Ship) -> int:
    """To boarding, repelling raids, fighting fires and repairs."""
    return 5 * (ship.population <= 60) + 20 * (ship.population <= 10) if is_graded(rulings) else 0


@compiled
def is_skeleton_crew(rulings: Rulings, ship: Ship) -> bool:
    """Whether the ship has a crippled one's penalties for want of hands."""
    return is_graded(rulings) and ship.population <= 20


@compiled
def will_board(rulings: Rulings, ship: Ship) -> bool:
    """Or make a hit and run."""
    return not is_graded(rulings) or (ship.population > 10 and ship.morale > 20)
