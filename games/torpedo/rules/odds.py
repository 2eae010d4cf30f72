"""Exact odds, from the rules' own steps under enumerated dice."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from ....rules.core import Dice, Log, distribution, total
from ....rules.core.events import read_events
from ....rules.core.rolling import total_over_steps
from .boarding import boarding_modifiers
from .codes import CM, Craft, EventKind, Ordnance, Shell, Step
from .flow import roll_step
from .geometry import squared_range
from .hits import throw
from .nova import ON_TARGET, scatter_dice, shell_at
from .records import Setup, State
from .ships import lowest_armour, turrets_of
from .strikes import attacks_for, escorts_that_count
from .waves import lose_squadrons, turrets_against

Odds = dict[int, float]
_SALVO_STEPS = Step.TURRETS, Step.TO_HIT, Step.PENETRATION


def salvo_odds(setup: Setup, state: State) -> Odds:
    """The chance of each number of torpedoes that get through the armour, from a position in
    which the target's turrets are about to fire."""

    def step(start: bytes, dice: Dice) -> tuple[bytes, int]:
        after, log = State.from_buffer_copy(start), Log(wanted=True)
        roll_step(setup, after, dice, log)
        if after.task.step in _SALVO_STEPS:
            return bytes(after), 0
        events = read_events(log, EventKind)
        return b"", sum(each.values[3] for each in events if each.kind == EventKind.PENETRATED)

    return dict(sorted(total_over_steps(step, bytes(state)).items()))


@lru_cache(maxsize=1024)
def hit_odds(count: int, needed: int, rerolls: bool = False) -> Odds:
    return distribution(lambda dice: throw(dice, Step.GUNNERY, count, needed, rerolls))


def _then(odds: Odds, following: Callable[[int], Odds]) -> Odds:
    found: Odds = defaultdict(float)
    for first, chance in odds.items():
        for second, share in following(first).items():
            found[second] += chance * share
    return dict(sorted(found.items()))


def _die(result: Callable[[int], int], count: int = 1) -> Odds:
    return distribution(lambda dice: result(total(dice, 0, count, 6)))


def shell_odds(setup: Setup, state: State, index: int, target: int) -> Odds:
    """Of each number of hits on the ship that a nova cannon is aimed at."""
    count = scatter_dice(squared_range(state.ships[index].pose, state.ships[target].pose))
    radius, scatters = setup.designs[target].radius, _die(int, count)
    gaps = _then(
        hit_odds(1, ON_TARGET), lambda is_on_target: {0: 1.0} if is_on_target else scatters
    )
    shells = _then(gaps, lambda gap: {shell_at((CM * gap) ** 2, radius): 1.0})
    return _then(shells, lambda shell: _die(int) if shell == Shell.STRUCK else {int(shell): 1.0})


def boarding_odds(setup: Setup, state: State, index: int, target: int) -> Odds:
    """Of each lead of the attacker's. A loss is below 0."""
    attack, defence = boarding_modifiers(setup, state, index, target)
    return _then(_die(int), lambda own: _die(lambda theirs: own + attack - theirs - defence))


def strike_odds(setup: Setup, state: State, place: int, target: int) -> Odds:
    """Of each number of hits or raids, from a wave that the ship's turrets are about to fire on."""
    wave, design = state.waves[place], setup.designs[target]
    run = _die(lambda rolled: attacks_for(rolled, turrets_of(design, state.ships[target])))

    def after_flak(downed: int) -> Odds:
        lose_squadrons(left := wave.copy(), downed)
        if wave.craft != Craft.BOMBERS:
            return {left.strength: 1.0}
        attacks = {escorts_that_count(wave.escorts, left): 1.0}
        for _ in range(left.strength):
            attacks = _then(attacks, lambda sofar: {sofar + n: p for n, p in run.items()})
        return _then(attacks, lambda count: hit_odds(count, lowest_armour(design)))

    turrets = turrets_against(setup, state, target, Ordnance.CRAFT)
    return _then(hit_odds(turrets, setup.rulings.turret_roll), after_flak)
