"""The wide splits: valid and repeatable fights, in which everything varies."""

from collections import defaultdict
from functools import cache
from random import Random

import pytest
from support.playing import GAMES
from support.processes import run_python

from voidmind.agents.baselines.agents import ScriptedAgent, play_out
from voidmind.scenarios import generate, load
from voidmind.scenarios.plugins.oddities import Oddities
from voidmind.scenarios.schema.model import parse

STATS = {
    "void": "hull shields armour turrets damage ballistic_skill",
    "fleet": "mobility firepower defense ew stress_gauge cohesion train dice amount stress",
    "boarding": "ws bs s t w i a ld save strength range ap move deck",
    "dance": "hull armour speed manoeuvrability shields turrets crew pilot strength range damage",
    "torpedo": "hits speed shields turrets torpedoes points leadership guns heading strength",
}
DRAWN = """
from voidmind.scenarios import generate
for seed in range(8):
    print(generate({!r}, seed, "wide").as_data())
"""


@cache
def sample(game):
    return [generate(game, seed, "wide") for seed in range(60 if game == "boarding" else 120)]


def values_in(data, key=""):
    if isinstance(data, dict):
        for own, value in data.items():
            yield from values_in(value, own)
    elif isinstance(data, list):
        for item in data:
            yield from values_in(item, key)
    else:
        yield key, data


@pytest.mark.parametrize("game", GAMES)
def test_a_draw_is_valid_and_still_to_be_fought(game):
    for scenario in sample(game):
        assert not scenario.doubts, scenario.name
        assert not scenario.start().is_over, scenario.name


@pytest.mark.parametrize("game", GAMES)
def test_a_name_means_one_fight_and_each_split_has_its_own(game):
    for seed, scenario in enumerate(sample(game)[:5]):
        assert load(f"{game}:wide:{seed}").as_data() == scenario.as_data()
        assert load(f"{game}:unusual:{seed}").start() != scenario.start()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_another_process_draws_the_same(game):
    drawn = "\n".join(str(each.as_data()) for each in sample(game)[:8])
    assert run_python(DRAWN.format(game), PYTHONHASHSEED="7") == drawn


@pytest.mark.parametrize("game", GAMES)
def test_the_main_stats_vary(game):
    found = defaultdict(set)
    for scenario in sample(game):
        for key, value in values_in(scenario.as_data()):
            found[key].add(value)
    assert not [key for key in STATS[game].split() if len(found[key]) < 6]


@pytest.mark.parametrize("game", GAMES)
def test_every_ruling_varies_but_few_at_once(game):
    model = type(sample(game)[0].file.rulings)
    drawn = [parse(model, Oddities(Random(n)).rulings(model)).as_data() for n in range(600)]
    assert {name for each in drawn for name in each} == set(model.model_fields)
    changed = [each.file.rulings.as_data() for each in sample(game)]
    assert len({name for each in changed for name in each}) > 0.7 * len(model.model_fields)
    assert sum(len(each) <= 4 for each in changed) > 0.7 * len(changed)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_most_are_contests(game):
    scripts = ScriptedAgent(), ScriptedAgent()
    scores = [play_out(each.start(), scripts, 40, seed=1).score / 40 for each in sample(game)[:40]]
    assert sum(0.1 <= score <= 0.9 for score in scores) > 20
