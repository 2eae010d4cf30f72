"""The legal actions worth searching. Dice drown small differences, so plain waste is left out."""

from ....rules.core import Moves, compiled
from ....rules.missions.codes import DoctrineKind, RuleEffect
from ....rules.missions.conditions import has_effect
from ....rules.missions.facts import has_doctrine
from ..rules.actions import ActionKind, parts_of, ships_in
from ..rules.codes import MAX_ENGAGED, Period, WeaponKind
from ..rules.flow import legal
from ..rules.records import Setup, State
from ..rules.sets import size
from ..rules.ships import enemies_of, is_at_stake, is_crippled


@compiled
def _is_free_attack(setup: Setup, state: State, action: int) -> bool:
    """One that spends no ordnance, forfeits no volley and can't set off an explosion."""
    kind, _, weapon, target = parts_of(action)
    if kind != ActionKind.FIRE:
        return kind == ActionKind.ENGAGE
    built = setup.designs[state.turn.shooter].weapons[weapon]
    is_gun = built.kind <= WeaponKind.LANCE and not built.slow
    is_safe = not is_crippled(state.ships[target]) and not setup.rulings.overkill
    return is_gun and is_safe and state.period != Period.SURPRISE


@compiled
def _may_gain_by_leaving(setup: Setup, state: State) -> bool:
    """A sound ship that leaves counts as lost, unless the fight is about what becomes of it. A
    doctrine may leave it no other choice."""
    ship = state.turn.actor
    return (
        is_crippled(state.ships[ship])
        or is_at_stake(setup, ship)
        or has_doctrine(setup.mission, DoctrineKind.WITHDRAW, ship)
    )


@compiled
def candidates(setup: Setup, state: State, moves: Moves) -> None:
    legal(setup, state, moves)
    can_attack, kept = False, 0
    for place in range(moves.count):
        can_attack |= _is_free_attack(setup, state, moves.actions[place])
    can_attack &= not has_effect(setup.mission, RuleEffect.FORBID)  # which may bar that very attack
    # Among many enemies, the ways to engage three or four would swamp the rest.
    is_crowded = size(enemies_of(state, state.turn.actor)) > MAX_ENGAGED
    for place in range(moves.count):
        kind, _, option, _ = parts_of(moves.actions[place])
        if is_crowded and kind == ActionKind.ENGAGE and size(ships_in(option)) > 2:
            continue
        is_leaving = kind == ActionKind.RUN or kind == ActionKind.SLIP_AWAY
        is_idle = kind == ActionKind.PASS or (is_leaving and not _may_gain_by_leaving(setup, state))
        if not (can_attack and is_idle):
            moves.actions[kept] = moves.actions[place]
            kept += 1
    moves.count = kept
