"""The odds of ramming, boarding and a hit and run, in words."""

from ..features.averages import chance, chance_to_win
from ..rules.actions import ActionKind
from ..rules.codes import Extended, Skill
from ..rules.combat.boarding import FALTERING, boarding_test
from ..rules.combat.raids import approach_test, can_teleport, raid_defence, raid_test
from ..rules.combat.ramming import RECOIL_SIDES, close_test, prow_armour
from ..rules.extended import officer_for
from ..rules.officers import skill_of
from ..rules.records import Setup, State


def _span(low: int, high: int) -> str:
    low, high = max(0, low), max(0, high)
    return f"{low} to {high}" if low < high else str(low)


def close_odds(setup: Setup, state: State, kind: int, target: int) -> str:
    ship, closes = state.turn.actor, chance(close_test(setup, state))
    match kind:
        case ActionKind.BREAK_FREE:
            return (
                f"{closes:.0%} to succeed; failing costs {FALTERING} Command in the next fighting"
            )
        case ActionKind.RAM:
            design = setup.designs[ship]
            d5s, d10s = design.fittings.ram_d5s, design.fittings.ram_d10s
            edge = prow_armour(design) - setup.designs[target].armour
            dealt = _span(edge + d5s + d10s, edge + 5 * d5s + 10 * d10s)
            taken = _span(1 - edge, RECOIL_SIDES - edge)
            return f"{closes:.0%} to strike, for {dealt} damage, and {taken} to itself"
        case ActionKind.BOARD:
            own = boarding_test(setup, state, ship, target, False)
            rival = boarding_test(setup, state, target, ship, True)
            wins, loses = chance_to_win(setup, own, rival, 1), chance_to_win(setup, rival, own, 1)
            then = f"{wins:.0%} to win the first round of fighting, {loses:.0%} to lose it"
            return f"{closes:.0%} to grapple; then {then}"
    officer = officer_for(setup, state, Extended.HIT_AND_RUN)
    arrives = (
        1
        if can_teleport(setup, state, target)
        else chance(approach_test(setup, state, officer, target))
    )
    test = raid_test(setup, ship, skill_of(setup, state, officer, Skill.COMMAND))
    wins = arrives * chance_to_win(setup, test, raid_defence(setup, state, target), 1)
    return f"{arrives:.0%} to get aboard, {wins:.0%} to score a critical as well"
