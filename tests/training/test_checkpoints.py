import json
import pickle
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
import safetensors.numpy
import shell_game
import torch
from gymnasium.utils.env_checker import data_equivalence
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy as Stock

from voidmind.agents.architectures import Mlp
from voidmind.agents.checkpoint import METADATA_KEY, Checkpoint
from voidmind.agents.network import NetworkAgent
from voidmind.envs import sb3_env
from voidmind.scenarios import VoidmindError, load
from voidmind.training import mlp
from voidmind.training.policy import SparseMaskPolicy


@pytest.fixture
def batch(entry):
    """A policy with strong opinions, and varied observations and masks to give it."""
    env = sb3_env("generated", 32, game=entry.name, pool_size=4)
    env.seed(0)
    env.reset()
    for _ in range(5):
        tables, *_ = env.step(np.zeros(32, int))
    torch.manual_seed(0)
    spaces = env.observation_space, env.action_space
    policy = SparseMaskPolicy(*spaces, lambda _: 0.0, **mlp.policy_options())
    for parameter in policy.parameters():
        torch.nn.init.normal_(parameter, std=0.1)
    return policy, tables, env.action_masks()


def test_numpy_gives_torchs_outputs(entry, batch):
    policy, tables, _ = batch
    logits, values = Mlp(entry.rules, mlp.tensors_of(policy))(tables)
    with torch.no_grad():
        observations = policy.obs_to_tensor(tables)[0]
        expected = policy.action_net(policy.extract_features(observations))
        np.testing.assert_allclose(logits, expected, atol=1e-4)
        np.testing.assert_allclose(values, policy.predict_values(observations)[:, 0], atol=1e-4)


def test_the_sparse_policy_gives_the_stock_ones_outputs_and_gradients(batch):
    policy, tables, masks = batch
    observations, found = policy.obs_to_tensor(tables)[0], []
    actions, _, log_probs = policy(observations, action_masks=masks)
    assert masks[np.arange(len(masks)), actions].all()
    for kind in SparseMaskPolicy, Stock:
        outputs = kind.evaluate_actions(policy, observations, actions, masks)
        gradients = torch.autograd.grad(sum(map(torch.sum, outputs)), list(policy.parameters()))
        found.append([outputs, gradients, kind.forward(policy, observations, True, masks)])
        torch.testing.assert_close(outputs[1], log_probs, atol=1e-4, rtol=1e-4)
    torch.testing.assert_close(*found, atol=1e-3, rtol=1e-3)


def test_a_network_opponent_plays_the_same_in_batches(entry, run):
    agent = NetworkAgent.load(run.checkpoint)

    class OneByOne:
        choose = staticmethod(agent.choose)

    def steps(opponent):
        env = gym.make_vec(entry.env_id, 4, opponent=opponent)
        return [env.reset(seed=0), *(env.step(np.zeros(4, int)) for _ in range(15))]

    assert data_equivalence(steps(str(run.checkpoint)), steps(OneByOne()), exact=True)


def test_it_plays_without_torch(entry, run):
    code = (
        "import sys; sys.modules['torch'] = None\n"
        "from voidmind.agents import ask, make_agent\n"
        "from voidmind.scenarios import RandomDice, load\n"
        "position = load(sys.argv[1]).start(); position.settle(RandomDice(0))\n"
        "print(ask(make_agent(sys.argv[2]), position) in position.legal_actions())"
    )
    command = [sys.executable, "-c", code, entry.default_scenario, run.checkpoint]
    assert subprocess.check_output(command, text=True).strip() == "True"


def test_another_games_checkpoint_is_refused(entry, run):
    message = f"trained for the game '{entry.name}', not 'shells'"
    with pytest.raises(VoidmindError, match=message):
        NetworkAgent.load(run.checkpoint, shell_game.RULES)
    with pytest.raises(VoidmindError, match=message):
        NetworkAgent.load(run.checkpoint).choose(shell_game.build(shell_game.File(game="shells")))


def rewritten(run, path, metadata=None, tensors=None):
    checkpoint = Checkpoint.load(run.checkpoint)
    header = {METADATA_KEY: json.dumps(checkpoint.metadata.model_dump() | (metadata or {}))}
    path.write_bytes(safetensors.numpy.save(checkpoint.tensors | (tensors or {}), header))
    return path


@pytest.mark.parametrize(
    ("metadata", "tensors", "message"),
    [
        ({"spaces": "0"}, None, "other observations or actions"),
        ({"version": 2}, None, "format 2"),
        ({"architecture": "new"}, None, "architecture 'new'"),
        ({"game": "chess"}, None, "no game called 'chess'"),
        ({"steps": "many"}, None, "metadata is damaged: steps"),
        (None, {"policy.bias": np.zeros(1, np.float32)}, "'policy.bias' of shape"),
        (None, {"value.bias": np.full(1, np.nan, np.float32)}, "aren't finite"),
    ],
)
def test_a_checkpoint_that_doesnt_fit_is_refused(run, tmp_path, metadata, tensors, message):
    with pytest.raises(VoidmindError, match=f"changed.safetensors: .*{message}"):
        NetworkAgent.load(rewritten(run, tmp_path / "changed.safetensors", metadata, tensors))


def test_other_files_are_refused(run, tmp_path):
    whole, path = run.checkpoint.read_bytes(), tmp_path / "file"
    with pytest.raises(VoidmindError, match="no such file"):
        NetworkAgent.load(path)
    with pytest.raises(VoidmindError, match="is a folder"):
        NetworkAgent.load(tmp_path)
    for content, message in [
        (b"", "is empty"),
        (whole[:100], "cut short"),
        (whole[:-1], "cut short"),
        (b"game: not weights", "isn't a safetensors file"),
        (pickle.dumps({"weights": [1, 2, 3]}), "a pickle"),
        (safetensors.numpy.save({"x": np.zeros(1)}), "isn't a Voidmind checkpoint"),
        (safetensors.numpy.save({"x": np.zeros(1)}, {METADATA_KEY: "[]"}), "metadata is damaged"),
    ]:
        path.write_bytes(content)
        with pytest.raises(VoidmindError, match=message):
            NetworkAgent.load(path)


def test_other_rulings_give_one_warning(entry, run, tmp_path, caplog):
    scenario = load(entry.default_scenario)
    NetworkAgent.load(run.checkpoint).check(scenario)
    assert not caplog.records
    name = next(iter(scenario.rulings))
    agent = NetworkAgent.load(rewritten(run, tmp_path / "other", {"rulings": {name: ["other"]}}))
    gym.make_vec(entry.env_id, 4, opponent=agent)
    assert len(caplog.records) == 1 and name in caplog.text
    agent.check(scenario)
    assert len(caplog.records) == 1
