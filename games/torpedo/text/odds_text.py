"""What a legal action can lead to right away, in words."""

import math
from collections.abc import Sequence

from ....rules.core import Log
from ....rules.core.events import read_events
from ....rules.missions.codes import NOBODY
from ....rules.missions.facts import awaited, gap_to_zone
from ....rules.missions.secrets import public_zones
from ....rules.text.wording import counted, counted_dice, in_words
from ..features.averages import chance_to_pass, crash_damage, ram_chance
from ..rules.actions import ActionKind, is_free, parts_of
from ..rules.bracing import let_fly
from ..rules.codes import FLEET, Craft, EventKind, Fate, RollKind, Source, SpecialOrder, Step
from ..rules.damage import save_roll
from ..rules.disengaging import disengage_roll
from ..rules.flights import gap_of
from ..rules.flow import apply_step
from ..rules.geometry import aspect_to, squared_range
from ..rules.gunnery import needs_test
from ..rules.leadership import command_of, leadership_in_test
from ..rules.markers import launcher_of, spare
from ..rules.odds import boarding_odds, gun_odds, hit_odds, salvo_odds, shell_odds, strike_odds
from ..rules.ordnance import next_ship_met
from ..rules.ramming import aspect_rammed
from ..rules.records import Marker, Setup, State
from ..rules.rolls import IMPOSSIBLE
from ..rules.salvos import roll_needed, roll_to_penetrate
from ..rules.ships import end_of, first_of, shields_of, side_of
from ..rules.squadrons import formation_of
from ..rules.stats import update_stats
from ..rules.tubes import marker_after
from ..rules.volleys import (
    dice_at_marker,
    dice_at_wave,
    intercept_roll,
    shot_at_ship,
)
from ..rules.waves import losses_in_dogfight, patrol_of
from .words import ASPECT_NAMES, CRITICAL_EFFECTS, ORDER_EFFECTS, Names, edge_name, length, spot


def odds_text(setup: Setup, names: Names, zones: Sequence[str], state: State, action: int) -> str:
    kind, _, option, target = parts_of(action)
    task = state.task
    enemy = first_of(1 - side_of(task.ship)) + target % FLEET
    match kind:
        case ActionKind.ORDER:
            test = _command_odds(setup, state, RollKind.ORDERS, task.ship)
            return f"{test}; {ORDER_EFFECTS[SpecialOrder(option)]}"
        case ActionKind.MOVE | ActionKind.MOVE_AND_TURN:
            return _after_moving(setup, names, zones, state, action)
        case ActionKind.DISENGAGE:
            most = disengage_roll(setup, state, task.ship, state.ships[task.ship].pose)
            test = _test_odds(setup, state, RollKind.DISENGAGE, task.ship, NOBODY, most)
            return f"{test} from here; no order and no shooting this turn"
        case ActionKind.RAM:
            aspect = aspect_rammed(setup, state, task.ship, state.ships[task.ship].pose, enemy)
            strikes = f"{ram_chance(setup, state, task.ship, enemy):.0%} to strike it"
            return f"{strikes}, and then {_crash(setup, state, task.ship, enemy, aspect)}"
        case ActionKind.BOARD:
            return _boarding(setup, state, action, enemy)
        case ActionKind.FIRE:
            most = leadership_in_test(setup, state, task.ship, RollKind.PRIORITY, enemy)
            test = _test_odds(setup, state, RollKind.PRIORITY, task.ship, enemy, most)
            first = f"past the nearest, so {test}; " * needs_test(setup, state, enemy)
            return first + _shot(setup, state, enemy)
        case ActionKind.INTERCEPT | ActionKind.INTERCEPT_WAVE:
            dice_at = dice_at_marker if kind == ActionKind.INTERCEPT else dice_at_wave
            count = dice_at(setup, state, task.ship, task.gun, target)
            needed = intercept_roll(setup, state, task.ship)
            hits = gun_odds(setup, state, RollKind.INTERCEPT, NOBODY, count, needed)
            return f"{1 - hits.get(0, 0):.0%} to destroy it"
        case ActionKind.LAUNCH | ActionKind.AIM | ActionKind.STEER:
            marker_after(setup, state, action, marker := Marker())
            launcher = launcher_of(state, task.marker) if kind == ActionKind.STEER else task.ship
            return _in_the_way(setup, names, state, marker, launcher)
        case ActionKind.FLY | ActionKind.CHASE | ActionKind.CHASE_SALVO if not is_free(action):
            return _flight(setup, state, action)
        case ActionKind.ASPECT:
            marker, launcher = state.markers[task.marker], launcher_of(state, task.marker)
            return _rolls_needed(setup, state, marker, launcher, task.target, option)
        case ActionKind.BRACE:
            saves = f"then saves on {save_roll(setup, state, task.target)}+"
            is_shared = formation_of(setup, state, task.target) != 1 << task.target
            who = "its whole squadron " * is_shared
            cost = f"but {who}has half its weapons and no orders next turn"
            return f"{_command_odds(setup, state, RollKind.BRACE, task.target)}, {saves}, {cost}"
        case ActionKind.REPAIR:
            is_last = state.ships[task.ship].criticals[option] == 1
            effects = (text for key, text in CRITICAL_EFFECTS.items() if key == option and is_last)
            return next((f"ends: {text}" for text in effects), "")
    return _unbraced(setup, state) if task.step == Step.BRACE else ""


def _test_odds(
    setup: Setup, state: State, roll: RollKind, index: int, target: int, most: int
) -> str:
    return f"{chance_to_pass(setup, state, roll, index, target, 2, most):.0%} to pass the test"


def _command_odds(setup: Setup, state: State, roll: RollKind, index: int) -> str:
    return _test_odds(setup, state, roll, index, NOBODY, command_of(setup, state, index, roll))


def _mean(odds: dict[int, float]) -> float:
    return sum(count * chance for count, chance in odds.items())


def _crash(setup: Setup, state: State, index: int, target: int, aspect: int) -> str:
    dealt, taken = crash_damage(setup, state, index, target, aspect)
    return f"an average of {dealt:.1f} damage to the rammed ship and {taken:.1f} to the rammer"


def _boarding(setup: Setup, state: State, action: int, target: int) -> str:
    apply_step(setup, after := state.copy(), action, Log())
    if not after.ships[state.task.ship].boarding:
        return "it doesn't get alongside"
    leads = boarding_odds(setup, after, state.task.ship, target)
    wins = sum(chance for lead, chance in leads.items() if lead > 0)
    loses = sum(chance for lead, chance in leads.items() if lead < 0)
    takes = sum(chance for lead, chance in leads.items() if lead >= after.ships[target].hits)
    prize = f" ({takes:.0%} to capture it)" * bool(setup.mission.goal_count)
    return (
        f"as things stand, {wins:.0%} to win{prize} and {loses:.0%} to lose; no shooting this turn"
    )


def _flight(setup: Setup, state: State, action: int) -> str:
    (kind, _, _, target), wave = parts_of(action), state.waves[state.task.wave]
    if (gap := gap_of(setup, state, action)) > wave.speed:
        return f"ends {length(gap - wave.speed)} short"
    if kind == ActionKind.CHASE_SALVO:
        return "destroys it, at the cost of a squadron"
    if kind == ActionKind.CHASE:
        return f"costs each {counted(losses_in_dogfight(wave, state.waves[target]), 'squadron')}"
    target += first_of(1 - wave.side)
    if patrol_of(state, target, wave.side) >= 0:
        return "must first fight its patrol"
    hazard = "if it gets through the blast markers, " * (state.ships[target].blast_markers > 0)
    return hazard + _strike(setup, state, target)


def _strike(setup: Setup, state: State, target: int) -> str:
    odds = strike_odds(setup, state, state.task.wave, target)
    what = "score a hit" if state.waves[state.task.wave].craft == Craft.BOMBERS else "make a raid"
    return f"{1 - odds.get(0, 0):.0%} to {what} (average {_mean(odds):.1f})"


def _harm(setup: Setup, state: State, target: int, hits: dict[int, float], shields: int) -> str:
    ship = state.ships[target]
    through = [(max(0, count - shields), chance) for count, chance in hits.items()]
    hurts = sum(chance for count, chance in through if count)
    if not hurts:
        return f"{1 - hits.get(0, 0):.0%} to wear down its shields" if shields else "no harm"
    if ship.fate == Fate.HULK:
        return f"{hurts:.0%} to make the hulk roll to explode"
    if ship.braced:
        return f"{hurts:.0%} to do damage, before its saves"
    kills = sum(chance for count, chance in through if count >= ship.hits)
    if ship.hits == 1:
        return f"{kills:.0%} to destroy it"
    mean = sum(count * chance for count, chance in through)
    return f"{hurts:.0%} to do damage (average {mean:.1f})" + f", {kills:.0%} to destroy it" * (
        kills >= 0.005
    )


def _shot(setup: Setup, state: State, target: int) -> str:
    index = state.task.ship
    count, needed = shot_at_ship(setup, state, index, state.task.gun, target)
    shields = shields_of(setup.designs[target], state.ships[target])
    if needed == 0:
        return _harm(setup, state, target, shell_odds(setup, state, index, target), shields)
    hits = gun_odds(setup, state, RollKind.GUNNERY, target, count, needed)
    harm = _harm(setup, state, target, hits, shields)
    return f"{counted_dice(count)} at {needed}+: {harm}"


def _unbraced(setup: Setup, state: State) -> str:
    task = state.task
    match task.source:
        case Source.GUN:
            return _shot(setup, state, task.target)
        case Source.SALVO:
            let_fly(after := state.copy())
            odds = salvo_odds(setup, after)
            return (
                f"{1 - odds.get(0, 0):.0%} that a torpedo gets through (average {_mean(odds):.1f})"
            )
        case Source.WAVE:
            return f"the wave has {_strike(setup, state, task.target)}"
        case Source.RAM:
            return _crash(setup, state, task.ship, task.target, task.aspect)
        case Source.RECOIL:
            return _crash(setup, state, task.target, task.ship, task.aspect)
    ship = state.ships[task.target]
    hits = hit_odds(ship.due.blast, setup.rulings.lance_roll)
    return _harm(setup, state, task.target, hits, shields_of(setup.designs[task.target], ship))


def _rolls_needed(
    setup: Setup, state: State, marker: Marker, launcher: int, target: int, aspect: int
) -> str:
    needed = roll_needed(setup, state, marker, launcher, target, aspect)
    if needed == IMPOSSIBLE:
        return "can't be hit"
    armour = f"Armour {roll_to_penetrate(setup, state, launcher, target, aspect)}+"
    return f"hit on {needed}+, {armour}" if needed > 1 else armour


def _in_the_way(setup: Setup, names: Names, state: State, marker: Marker, launcher: int) -> str:
    """The ships that a marker reaches this phase, unless it is spent first."""
    met = []
    while (found := next_ship_met(setup, state, marker))[1] <= setup.rulings.torpedo_speed:
        target, aspect = found[0], aspect_to(state.ships[found[0]].pose, marker.pose)
        whose = "its own side's " if side_of(target) == marker.side else ""
        rolls = _rolls_needed(setup, state, marker, launcher, target, aspect)
        met.append(f"{whose}{names[target]} ({ASPECT_NAMES[aspect]}: {rolls})")
        spare(marker, target, True)
    return f"reaches {', then '.join(met)}" if met else "reaches no ship this phase"


def _after_moving(
    setup: Setup, names: Names, zones: Sequence[str], state: State, action: int
) -> str:
    index, after, log = state.task.ship, state.copy(), Log(wanted=True)
    design, ship, enemy = setup.designs[index], after.ships[index], 1 - side_of(index)
    apply_step(setup, after, action, log)
    if ship.fate == Fate.LEFT:
        return "leaves the table for good" + (
            f", by {edge_name(ship.left_by)}" if ship.left_by else ""
        )
    update_stats(setup, after)
    facts = [f"ends at {spot(ship.pose)}, heading {ship.pose.heading}°"]
    if any(each.kind == EventKind.SLOWED for each in read_events(log, EventKind)):
        facts[0] = f"slowed by blast markers, it {facts[0]}"
    mission = setup.mission
    known = public_zones(mission, awaited(mission, state.progress) & mission.sides[enemy])
    drawn = [(zones[number - 1], mission.zones[number - 1]) for number in known]
    inside = [name for name, zone in drawn if gap_to_zone(zone, 0, ship.pose.x, ship.pose.y) == 0]
    facts += [f"in {in_words(inside)}"] * bool(inside)
    foes = range(first_of(enemy), end_of(setup, enemy))
    foes = [each for each in foes if after.ships[each].fate == Fate.FIGHTING]
    guns = range(design.gun_count)
    seen = [
        each for each in foes if any(shot_at_ship(setup, after, index, g, each)[0] for g in guns)
    ]
    if seen:
        facts.append(f"guns bear on {in_words(names[each] for each in seen)}")
    elif foes:
        nearest = min(squared_range(ship.pose, after.ships[each].pose) for each in foes)
        facts.append(f"{length(math.sqrt(nearest))} from the enemy")
    for place, marker in enumerate(after.markers[: after.marker_count], 1):
        target, run = next_ship_met(setup, after, marker)
        if marker.crossed:
            facts.append(f"runs into salvo {place}")
        elif target == index and run <= 2 * setup.rulings.torpedo_speed:
            aspect = ASPECT_NAMES[aspect_to(ship.pose, marker.pose)]
            facts.append(f"in the path of salvo {place}, {aspect}")
    attackers = (n for n, wave in enumerate(after.waves[: after.wave_count], 1) if wave.attacking)
    return "; ".join([*facts, *(f"runs into wave {place}" for place in attackers)])
