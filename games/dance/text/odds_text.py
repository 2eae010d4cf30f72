"""What a legal action can lead to right away, in words."""

from ....rules.text.wording import counted, in_words
from ..features.averages import (
    ExpectedHarm,
    chance,
    chance_to_catch,
    chance_to_outrun,
    chance_to_run,
    chance_to_slip,
    chance_to_survive,
    chance_to_win,
    forecast,
)
from ..rules.actions import ActionKind, is_close_attack, parts_of, ships_in
from ..rules.codes import MAX_REPAIR_TURNS, Extended, Phase, Range, SeveralTests, WeaponKind
from ..rules.combat.arcs import engagement_with, usable_in
from ..rules.combat.craft import wave_bonus
from ..rules.combat.gunnery import (
    costs_the_volley,
    is_volley_at_stake,
    shields_left,
    test_for,
    to_hit,
    weapons_fired,
)
from ..rules.combat.ordnance import turret_test
from ..rules.evasion import evasion_test
from ..rules.extended import STRAIN, action_of, extended_test
from ..rules.helm import defence, range_for
from ..rules.leaving import degrees_to_catch, pursuers_in_range
from ..rules.records import Setup, State
from ..rules.sets import listed, only, size
from ..rules.ships import piloting, strength
from .close_odds import close_odds
from .words import Names


def odds_text(setup: Setup, names: Names, state: State, action: int) -> str:
    kind, _, option, target = parts_of(action)
    ship = state.turn.shooter
    if is_close_attack(kind) or kind == ActionKind.BREAK_FREE:
        forfeits = is_close_attack(kind) and is_volley_at_stake(setup, state)
        return close_odds(setup, state, kind, target) + "; gives up the opening volley" * forfeits
    match kind:
        case ActionKind.PASS | ActionKind.KNOCK_OUT | ActionKind.AIM:
            return ""
        case ActionKind.EVADE:
            step, test = setup.rulings.evasion_step, evasion_test(setup, state)
            spoils = f"{chance(test):.0%} for -{step} or more"
            spoils += f", {chance(test, 2):.0%} for -{3 * step} or more"
            return f"{spoils}; it then has one arc, at long range"
        case ActionKind.FIRE if setup.designs[ship].bays & only(option):
            return _craft_odds(setup, state, option, target)
        case ActionKind.ENGAGE:
            return _piloting_odds(setup, names, state, ships_in(option))
        case ActionKind.RUN | ActionKind.SLIP_AWAY:
            return _leaving_odds(setup, names, state, kind)
        case ActionKind.CHASE:
            needed = counted(degrees_to_catch(setup, state, target, ship), "degree")
            return f"{chance_to_catch(setup, state, target, ship):.0%} to make the {needed}"
        case ActionKind.BEAR | ActionKind.BEAR_SHORT:
            target, distance = state.task.target, range_for(state, state.task.count, kind)
            weapons = usable_in(setup, state, option, target, distance)
            return _damage_odds(setup, state, weapons, target, distance)
        case ActionKind.FIRE | ActionKind.SALVO:
            weapons = weapons_fired(setup, state, kind, option, target)
            distance = engagement_with(state, target).range
            tests = {
                to_hit(setup, state, ship, each, target, distance, ahead)
                for ahead, each in enumerate(listed(weapons))
            }
            hits = " or ".join(f"{chance(test):.0%}" for test in sorted(tests))
            harm = _damage_odds(setup, state, weapons, target, distance)
            return f"{hits} to hit{' with each' if size(weapons) > 1 else ''}; {harm}"
    extended = action_of(kind)
    test = extended_test(setup, state, extended)
    odds, strains = f"{chance(test):.0%} to succeed", 1 - chance(test + STRAIN - 1)
    if extended == Extended.FLANK_SPEED and setup.rulings.flank_strain and strains:
        return f"{odds}, {strains:.0%} to cripple the engines"
    if extended == Extended.REPAIR and setup.rulings.timed_repairs:
        at_once = sum(chance(test, face) for face in range(MAX_REPAIR_TURNS)) / MAX_REPAIR_TURNS
        return f"{odds}, {at_once:.0%} to finish in this turn"
    return odds


def _craft_odds(setup: Setup, state: State, bay: int, target: int) -> str:
    launched, turrets = (
        strength(setup, state, state.turn.shooter, bay),
        turret_test(setup, state, target),
    )
    test = test_for(setup, state, bay, target)
    hits = sum(
        chance_to_survive(turrets, launched, left) * chance(test + wave_bonus(left))
        for left in range(1, launched + 1)
    )
    harm = _damage_odds(setup, state, only(bay), target, engagement_with(state, target).range)
    return f"{chance(turrets):.0%} to lose a squadron or more, {hits:.0%} to strike home; {harm}"


def _piloting_odds(setup: Setup, names: Names, state: State, enemies: int) -> str:
    if state.turn.phase == Phase.CORNERED:
        return "one arc, at long range"
    ship, facts = state.turn.actor, []
    for target in listed(enemies):
        rival = defence(setup, state, ship, target, size(enemies))
        wins = chance_to_win(setup, piloting(setup, state, ship), rival, 1)
        facts.append(f"{wins:.0%} to outfly {names.ships[target]}")
    is_shared = len(facts) > 1 and setup.rulings.several_tests == SeveralTests.WORST
    return ", ".join(facts) + "; the worst result holds against all" * is_shared


def _leaving_odds(setup: Setup, names: Names, state: State, kind: int) -> str:
    ship = state.turn.actor
    breaks = (chance_to_run if kind == ActionKind.RUN else chance_to_slip)(setup, state, ship)
    firing = names.of_ships(pursuers_in_range(setup, state, ship))
    fire = f"draws fire from {in_words(firing)}; " if firing and kind == ActionKind.RUN else ""
    clear = breaks * chance_to_outrun(setup, state, ship)
    return f"{fire}{breaks:.0%} to break away, {clear:.0%} to outrun a chase as well"


def _damage_odds(setup: Setup, state: State, weapons: int, target: int, distance: Range) -> str:
    ship, found = state.turn.shooter, ExpectedHarm()
    raised = shields_left(setup, state, target)
    forecast(setup, state, ship, target, weapons, distance, raised, found)
    facts = [f"about {found.damage:.1f} damage"]
    if found.criticals >= 0.005:
        facts.append(f"{found.criticals:.2f} criticals")
    kinds = {setup.designs[ship].weapons[each].kind for each in listed(weapons)}
    if distance == Range.SHORT and WeaponKind.NOVA_CANNON in kinds:
        facts.append("the nova cannon's blast would catch its own ship")
    if costs_the_volley(setup, state, weapons, target):
        facts.append("gives up the opening volley")
    return ", ".join(facts)
