"""An entity network's checkpoint as an agent."""

import pickle
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from support import shell_game
from support.untrained import untrained_entities
from support.views import batch_of, varied_views

import voidmind.envs  # noqa: F401
from voidmind.agents import Budget, advise, ask, make_agent
from voidmind.scenarios import RandomDice, VoidmindError, game_entry, load

ENTRY = game_entry("void")


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    rulings = {"rulings": {"round_limit": [15]}, "measured_rulings": {"round_limit": [4]}}
    path = tmp_path_factory.mktemp("entities") / "net.safetensors"
    untrained_entities(ENTRY.rules, **rulings).checkpoint.save(path)
    return path


@pytest.fixture(scope="module")
def views():
    return varied_views(ENTRY.name)


def test_it_plays_its_favourite_alone_in_a_batch_and_after_pickling(file, views):
    agent, copy = make_agent(file), pickle.loads(pickle.dumps(make_agent(f"policy@{file}")))
    legal = [view.legal_actions() for view in views]
    best = [
        each[agent.trained.outputs(view, each)[0].argmax()]
        for view, each in zip(views, legal, strict=True)
    ]
    assert len(set(best)) > 5
    assert [*map(agent.choose, views)] == [*map(copy.choose, views)] == best
    assert agent.choose_batch(*batch_of(views)).tolist() == best


def test_it_plays_the_same_as_an_environments_opponent(file):
    def played(opponent):
        env = gym.make_vec(ENTRY.env_id, 2, opponent=opponent)
        return [env.reset(seed=0), *(env.step(np.zeros(2, int)) for _ in range(10))]

    assert data_equivalence(played(str(file)), played(make_agent(file).choose), exact=True)


@pytest.mark.parametrize("player", ["policy", "commander:8"])
def test_it_keeps_to_an_action_filter(file, views, player):
    agent, kinds = make_agent(f"{player}@{file}+always:fire"), [a.kind for a in ENTRY.rules.actions]
    can_fire = [any(kinds[a] == "fire" for a in view.legal_actions()) for view in views]
    assert any(can_fire) and not all(can_fire)
    chosen = [*map(agent.choose, views)]
    assert [kinds[action] == "fire" for action in chosen] == can_fire
    assert player != "policy" or agent.choose_batch(*batch_of(views)).tolist() == chosen


def test_traits_and_advice(file, views):
    view = views[0]
    for name in f"{file}+easy", f"Commander:8@{file}+reckless":
        assert ask(make_agent(name, seed=0), view) in view.legal_actions()
    assert advise(view, Budget(20), make_agent(f"commander@{file}"), 0).moves


def test_a_commander_searches_the_move_that_its_network_insists_on(views, tmp_path):
    view, trained = (
        max(views, key=lambda v: len(v.legal_actions())),
        untrained_entities(ENTRY.rules),
    )
    despised = make_agent("scripted").rank(view)[-1]
    trained.tensors["actions.offset"][despised] = 100
    trained.checkpoint.save(path := tmp_path / "net.safetensors")

    def searched(name):
        return [each.action for each in make_agent(name, seed=0).estimate(view)]

    assert despised in searched(f"commander:4@{path}") and despised not in searched("search:4")


def test_another_game_is_refused(file):
    position, message = shell_game.build(shell_game.File(game="shells")), "'void', not 'shells'"
    position.settle(RandomDice(0))
    with pytest.raises(VoidmindError, match=message):
        make_agent(file, shell_game.RULES)
    with pytest.raises(VoidmindError, match=message):
        make_agent(file).choose(position)


def test_other_rulings_give_one_warning(file, caplog):
    agent, scenario = make_agent(file), load(ENTRY.default_scenario)
    for limit, warnings in (15, 0), (4, 0), (3, 1), (2, 1):
        agent.check(scenario.with_rulings({"round_limit": limit}))
        assert len(caplog.records) == warnings
    assert "round_limit is 3" in caplog.text


def test_without_torch_it_names_the_extra(file, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(
        VoidmindError, match=r"net.safetensors: .* needs torch, from the train extra"
    ):
        make_agent(f"commander@{file}")
