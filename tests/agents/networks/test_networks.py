"""The shipped networks, as `policy` and `commander`."""

import pickle

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import voidmind.envs  # noqa: F401
from voidmind import scenarios
from voidmind.agents import Budget, advise, ask, make_agent
from voidmind.agents.baselines.agents import RandomAgent
from voidmind.agents.names import default_agent, split_name
from voidmind.agents.networks.checkpoint import Checkpoint, spaces_digest
from voidmind.agents.networks.trained import shipped, shipped_path
from voidmind.scenarios import RandomDice, VoidmindError, all_games, generate, load
from voidmind.training.loop.trials import Trial

pytestmark = pytest.mark.parametrize("entry", all_games(), ids=lambda entry: entry.name)


def opening(entry):
    position = load(entry.default_scenario).start()
    position.settle(RandomDice(0))
    return position


def test_it_is_small_and_says_how_it_was_made(entry):
    metadata = shipped(entry.rules).metadata
    assert shipped_path(entry.name).stat().st_size < 2_000_000 and metadata.run is None
    assert metadata.has_value and metadata.seconds > 0 and metadata.recipe["self_play"]
    assert Checkpoint.load(shipped_path(entry.name)).metadata.spaces == spaces_digest(entry.rules)


def test_the_policy_beats_random_play_in_scenarios_that_it_never_saw(entry):
    fights = [generate(entry.name, seed, "validation") for seed in range(3)]
    assert Trial(fights, None, 0, 1).score(make_agent("policy"), RandomAgent(), 60).low > 0.6


def test_it_has_met_the_like_of_every_shipped_scenario(entry):
    for scenario in scenarios.shipped(entry.name):
        assert not shipped(entry.rules).novelties(scenario.start()), scenario.name


def test_the_script_guides_search_in_a_fight_unlike_any_that_it_has_met(entry, monkeypatch):
    view, tensors = opening(entry), shipped(entry.rules).network.tensors
    monkeypatch.setitem(tensors, "rulings.met", np.zeros_like(tensors["rulings.met"]))
    commander, search = (make_agent(f"{name}:64", seed=1) for name in ("commander", "search"))
    assert commander.estimate(view) == search.estimate(view)


def test_a_commander_plays_the_same_on_any_number_of_threads(entry):
    view = opening(entry)
    one, two = (make_agent("commander:64", seed=1, threads=n).estimate(view) for n in (1, 2))
    assert one == two and one != make_agent("search:64", seed=1).estimate(view)


def test_the_policy_plays_the_same_inside_the_kernel_and_after_pickling(entry):
    agent = pickle.loads(pickle.dumps(make_agent("policy", entry.rules)))

    class OneByOne:
        def choose(self, view):
            return agent.choose(view)

    def steps(opponent):
        env = gym.make_vec(entry.env_id, 2, opponent=opponent)
        return [env.reset(seed=0), *(env.step(np.zeros(2, int)) for _ in range(10))]

    assert data_equivalence(steps(agent), steps(OneByOne()), exact=True)


def test_advice_comes_from_the_commander(entry):
    default, commander, search = (
        advise(opening(entry), Budget(40), name and make_agent(name), seed=0)
        for name in (None, "commander", "search")
    )
    assert default_agent(entry.rules) == "commander" and default == commander != search


def test_names(entry):
    path = shipped_path(entry.name)
    assert split_name("commander:9@a+b.safetensors+easy") == (
        "commander:9@a+b.safetensors",
        ["easy"],
    )
    for name in str(path), f"Commander:16@{path}+reckless", "policy+easy":
        assert ask(make_agent(name), opening(entry)) in opening(entry).legal_actions()
    for name in "policy:5", "commander:soon", "commander@":
        with pytest.raises(VoidmindError):
            make_agent(name)


def test_without_a_network_search_plays_on_and_commander_is_refused(entry, monkeypatch):
    for module in "agents", "trained":
        monkeypatch.setattr(f"voidmind.agents.networks.{module}.shipped_path", lambda game: None)
    monkeypatch.setattr("voidmind.agents.networks.agents.shipped", shipped.__wrapped__)
    position = opening(entry)
    assert make_agent("search:2").choose(position) in position.legal_actions()
    with pytest.raises(VoidmindError, match="No network is shipped"):
        make_agent("commander:2").choose(position)
