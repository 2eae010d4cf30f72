"""Any public fact that changes how play can go on changes the observation.

Pairs of positions are made by changing one key of a position's file, and by taking two different
moves. Where the side to move sees the two alike, they must play alike on the same dice.
"""

import copy
from collections import defaultdict
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from support.playing import GAMES, steps

from voidmind.rules.core import CHANCE
from voidmind.scenarios import Game, RandomDice, VoidmindError, generate, load, shipped
from voidmind.scenarios.editing.forms import long_form

FIGHTS, POSITIONS_A_FIGHT, CHANGES_A_KEY, PLAYOUTS = 24, 8, 8, 8


@cache
def choices(game):
    """Scenarios that open on a real choice, from all through varied fights."""
    found = []
    for seed, fight in enumerate(
        [*shipped(game), *(generate(game, n, "wide") for n in range(FIGHTS))]
    ):
        met = [each.copy() for each in steps(Game(fight, seed)) if len(each.legal_actions()) > 1]
        found += map(fight.at, Random(seed).sample(met, min(len(met), POSITIONS_A_FIGHT)))
    return found


def observed(position):
    return position.mover, [each.tobytes() for each in position.observe(position.mover).values()]


def course(position, seed):
    """All that a random game from here offers, rolls and tells."""
    position, random, dice = position.copy(), Random(seed), RandomDice(seed)
    while not position.is_over:
        if position.is_chance:
            step = position.roll(dice)
        else:
            yield (legal := position.legal_actions())
            step = position.apply(random.choice(legal))
        yield step.events, [(each.count, each.target, each.result) for each in step.rolls]
    yield position.score(0)


def hides_a_difference(one, other):
    if max(one.mover, other.mover) >= CHANCE or observed(one) != observed(other):
        return False
    one, other = one.view(one.mover), other.view(other.mover)
    return one != other and any(
        a != b
        for n in range(PLAYOUTS)
        for a, b in zip(course(one, n), course(other, n), strict=True)
    )


def mappings(data, place=()):
    """Each mapping in the data, with its place."""
    if isinstance(data, dict):
        yield place, data
    if isinstance(data, dict | list):
        for key, each in data.items() if isinstance(data, dict) else enumerate(data):
            yield from mappings(each, (*place, key))


def shape_of(place):
    return tuple(each for each in place if isinstance(each, str))


def changed(data, place, key, values, random):
    """With a key nudged, left out, or as some other fight has it."""
    mapping = data = copy.deepcopy(data)
    for each in place:
        mapping = mapping[each]
    own, way = mapping.get(key), random.random()
    if type(own) in (int, float) and way < 0.6:
        mapping[key] += random.choice((-1, 1))
    elif own is not None and way > 0.8:
        del mapping[key]
    else:
        mapping[key] = random.choice(values)
    return data


def unseen_keys(game, changes=CHANGES_A_KEY, seed=0):
    """Each with a file and its changed copy."""
    random, places, values = Random(seed), defaultdict(list), defaultdict(list)
    for scenario in choices(game):
        data = long_form(scenario.file)
        for place, mapping in mappings(data):
            places[shape_of(place)].append((scenario, data, place))
            for key, value in mapping.items():
                if not isinstance(value, dict) and key not in ("game", "version"):
                    values[shape_of(place), key].append(value)
    found, tried = {}, 0
    for (shape, key), known in values.items():
        for scenario, data, place in random.choices(places[shape], k=changes):
            with suppress(VoidmindError):
                other = load(after := changed(data, place, key, known, random)).start()
                tried += other != scenario.start()
                if hides_a_difference(scenario.start(), other):
                    found[".".join((*shape, key))] = data, after
    assert tried > len(values)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_key_that_changes_play_changes_the_observation(game):
    assert not list(unseen_keys(game))


@pytest.mark.parametrize("game", GAMES)
def test_moves_that_lead_to_different_play_lead_to_different_observations(game):
    unseen = set()
    for scenario in choices(game):
        start, first_seen = scenario.start(), {}
        for action in start.legal_actions():
            (after := start.copy()).play(action, RandomDice(0))
            if not after.is_over:
                twin, name = first_seen.setdefault(str(observed(after)), (after, action))
                if hides_a_difference(twin, after):
                    unseen.add((start.action_name(name), start.action_name(action)))
    assert not unseen
