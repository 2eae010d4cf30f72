"""`EntityPolicy` in a researcher's own MaskablePPO."""

import gymnasium as gym
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from support.untrained import untrained_entities
from support.views import batch_of, varied_views

from voidmind.agents import make_agent
from voidmind.envs import sb3_env, spaces
from voidmind.scenarios import VoidmindError
from voidmind.training.ppo import EntityPolicy
from voidmind.training.ppo import policy as policy_module

NARROW = {"recipe": {"ppo": {"entity_width": 16, "summary_width": 24}}}


@pytest.fixture(autouse=True)
def few_scenarios(monkeypatch):
    monkeypatch.setattr(policy_module, "SAMPLED_SCENARIOS", 2)


def logits_of(policy, tables, masks):
    return policy.network.outputs(tables, masks)[0][masks]


def test_its_sparse_odds_are_sb3s_own(any_game):
    rules, (tables, masks) = any_game.rules, batch_of(varied_views(any_game.name))
    both = spaces.observation_space(rules), spaces.action_space(rules)
    policy = EntityPolicy(*both, lambda _: 0.0, start=untrained_entities(rules))
    observations = policy.obs_to_tensor(tables)[0]
    actions, values, log_odds = policy(observations, action_masks=masks)
    assert masks[range(len(masks)), actions].all()
    dense = policy.get_distribution(observations, masks)
    expected = policy.predict_values(observations), dense.log_prob(actions), dense.entropy()
    found = policy.evaluate_actions(observations, actions, masks)
    torch.testing.assert_close(
        (found, values, log_odds), (expected, *expected[:2]), atol=1e-4, rtol=0
    )
    best, _ = policy.predict(tables, deterministic=True, action_masks=masks)
    assert (best == policy(observations, True, masks)[0].numpy()).all()


def test_it_learns_and_sb3_saves_and_loads_it(entry, tmp_path, monkeypatch):
    env, path = sb3_env("big-game", num_envs=8, opponent="scripted"), tmp_path / "model.zip"
    model = MaskablePPO(EntityPolicy, env, n_steps=8, n_epochs=2, seed=1, policy_kwargs=NARROW)
    before = model.policy.network.tensors()
    model.learn(128).save(path)
    after, views = model.policy.network.tensors(), varied_views(entry.name)
    assert after["actions.aim"].shape == (24, 16)
    assert all((after[name] != before[name]).any() for name in ("actions.weights", "ships.embed"))
    batch = batch_of(views)
    expected = logits_of(model.policy, *batch)
    model.policy.save(tmp_path / "policy.pth")
    assert np.array_equal(logits_of(EntityPolicy.load(tmp_path / "policy.pth"), *batch), expected)

    # As in a later release, whose generated scenarios differ.
    monkeypatch.setattr(policy_module, "SAMPLED_SCENARIOS", 1)
    loaded = MaskablePPO.load(path, env)
    assert np.array_equal(logits_of(loaded.policy, *batch), expected)
    best, _ = loaded.predict(batch[0], deterministic=True, action_masks=batch[1])
    assert [*map(make_agent(f"sb3:{path}").choose, views)] == best.tolist()
    assert (loaded.learn(64).policy.network.tensors()["ships.embed"] != after["ships.embed"]).any()


def test_an_environment_with_other_spaces_is_refused(entry):
    env = gym.wrappers.FlattenObservation(gym.make(entry.env_id))
    with pytest.raises(VoidmindError, match="without wrappers"):
        MaskablePPO(EntityPolicy, env)
