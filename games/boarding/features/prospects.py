"""What a unit is still worth, and how long a side has to score."""

from ....rules.core import compiled
from ..rules.codes import Phase
from ..rules.records import Setup, Squad, State, Unit

PACE = 8.0  # inches a turn, running and doors allowed for


@compiled
def worth_of(unit: Unit, squad: Squad) -> float:
    """The points that are left of a unit."""
    points = 0.0
    for group in range(unit.group_count):
        model, wounds = unit.groups[group], squad.wounds_taken[group]
        points += model.points * (squad.models[group] - (wounds / model.wounds if wounds else 0.0))
    return points * (1.0 - 0.2 * squad.weapons_lost - 0.3 * squad.immobilised)


@compiled
def turns_to_score(setup: Setup, state: State, side: int) -> float:
    """About how many more times a side will score its rooms."""
    last = setup.rulings.turns
    is_due = side > state.side or (side == state.side and state.phase <= Phase.SCORE)
    first = max(state.turn + (0 if is_due and state.turn else 1), setup.rulings.scoring_from_turn)
    if not setup.rulings.extra_turns:
        return max(0.0, last - first + 1.0)
    sixth = 1.0 if state.turn > last else 2 / 3
    seventh = 1.0 if state.turn > last + 1 else sixth / 2
    return (
        max(0.0, last - first + 1.0) + sixth * (first <= last + 1) + seventh * (first <= last + 2)
    )
