"""The odds of ramming, boarding and a hit and run, in words."""

from ..features.averages import chance, chance_to_win, reroll_factor, with_reroll
from ..rules.actions import ActionKind
from ..rules.codes import Extended, RollKind, Skill
from ..rules.combat.boarding import FALTERING, boarding_test
from ..rules.combat.raids import approach_test, can_teleport, raid_defence, raid_test
from ..rules.combat.ramming import RECOIL_SIDES, close_test, prow_armour, ram_damage
from ..rules.extended import officer_for
from ..rules.officers import skill_of
from ..rules.records import Setup, State
from ..rules.ships import armour_of


def _span(low: int, high: int) -> str:
    low, high = max(0, low), max(0, high)
    return f"{low} to {high}" if low < high else str(low)


def _closes(setup: Setup, state: State, kind: RollKind, target: int) -> str:
    passes = chance(close_test(setup, state, kind, target))
    return f"{with_reroll(setup, state, kind, state.turn.actor, target, passes):.0%}"


def close_odds(setup: Setup, state: State, kind: int, target: int) -> str:
    ship = state.turn.actor
    match kind:
        case ActionKind.BREAK_FREE:
            breaks = _closes(setup, state, RollKind.BREAK_FREE, state.ships[ship].grappled_with)
            return f"{breaks} to succeed; failing costs {FALTERING} Command in the next fighting"
        case ActionKind.RAM:
            d10s, d5s, added = ram_damage(setup, state, ship, target)
            armour = armour_of(setup, state, target)
            edge, recoil = added - armour, armour - prow_armour(setup, state, ship)
            dealt = _span(edge + d5s + d10s, edge + 5 * d5s + 10 * d10s)
            taken = _span(recoil + 1, recoil + RECOIL_SIDES)
            strikes = _closes(setup, state, RollKind.RAM, target)
            return f"{strikes} to strike, for {dealt} damage, and {taken} to itself"
        case ActionKind.BOARD:
            own = boarding_test(setup, state, ship, target, False)
            rival = boarding_test(setup, state, target, ship, True)
            wins, loses = chance_to_win(setup, own, rival, 1), chance_to_win(setup, rival, own, 1)
            factor = reroll_factor(setup, state, RollKind.BOARDING, ship, target, wins)
            if factor > 1 and own > 0:  # only the second throw can be lost
                wins, loses = wins * factor, loses * (1 - wins)
            then = f"{wins:.0%} to win the first round of fighting, {loses:.0%} to lose it"
            return f"{_closes(setup, state, RollKind.GRAPPLE, target)} to grapple; then {then}"
    officer, arrives = officer_for(setup, state, Extended.HIT_AND_RUN), 1.0
    if not can_teleport(setup, state, target):
        passes = chance(approach_test(setup, state, officer, target))
        arrives = with_reroll(setup, state, Extended.HIT_AND_RUN, ship, target, passes)
    test = raid_test(setup, state, ship, target, skill_of(setup, state, officer, Skill.COMMAND))
    wins = chance_to_win(setup, test, raid_defence(setup, state, ship, target), 1)
    wins = arrives * with_reroll(setup, state, RollKind.RAID, ship, target, wins)
    return f"{arrives:.0%} to get aboard, {wins:.0%} to score a critical as well"
