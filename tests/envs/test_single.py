import copy
import pickle
import subprocess
import sys
from random import Random

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from support import shell_game

from voidmind.agents import ask, make_agent
from voidmind.envs.render.layout import HEIGHT, WIDTH
from voidmind.envs.single import GameEnv
from voidmind.scenarios import IllegalMove, RandomDice, VoidmindError, generate, load
from voidmind.scenarios.plugins import register


def make(entry, **options):
    return gym.make(entry.env_id, **options).unwrapped


def any_legal(env, random):
    return random.choice(np.flatnonzero(env.action_masks()).tolist())


def play_on(env, seed=0):
    """Each step's results, to the end of the episode."""
    random, steps = Random(seed), []
    while not steps or not steps[-1][2]:
        steps.append(env.step(any_legal(env, random)))
    return steps


class LastAction:
    def choose(self, view):
        return view.legal_actions()[-1]


@pytest.mark.slow
def test_importing_registers_every_game_and_loads_nothing_heavy():
    code = (
        "import sys, gymnasium, voidmind.envs, voidmind.scenarios as s\n"
        "assert all(e.env_id in gymnasium.registry for e in s.all_games())\n"
        "print({'numba', 'llvmlite', 'torch', 'pettingzoo', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it(entry):
    env = make(entry)
    check_env(env)
    assert env.scenarios[0].name == entry.default_scenario


@pytest.mark.slow
@pytest.mark.parametrize("side", [0, 1])
def test_it_plays_the_same_game_as_the_direct_interface(entry, side):
    env = make(entry, scenario="generated", pool_size=3, side=side, opponent=LastAction())
    random, decisions = Random(0), 0
    for seed in range(4):
        observation, info = env.reset(seed=seed)
        position, dice, ended = env.scenarios[info["scenario"]].start(), RandomDice(), False
        dice.dice.key = int(env._batch.slots["dice_key"][0])
        position.settle(dice)
        while True:
            while position.mover == 1 - side:
                position.play(ask(LastAction(), position), dice)
                decisions += 1
            assert env.position() == position
            assert data_equivalence(observation, position.observe(side), exact=True)
            assert observation in env.observation_space
            if ended:
                break
            action = any_legal(env, random)
            if not position.is_over:
                assert info["action_mask"].dtype == np.int8
                assert np.array_equal(info["action_mask"], position.action_mask())
                position.play(action, dice)
                decisions += 1
            observation, reward, ended, truncated, info = env.step(action)
            assert not truncated and not info["illegal"] and (ended or reward == 0)
        assert info["score"] == position.score(side) == (reward + 1) / 2
    assert env.decisions == decisions


@pytest.mark.slow
@pytest.mark.parametrize("side", [0, 1])
def test_better_play_earns_more_on_either_side(entry, side):
    def earned(agent, opponent):
        env, total = make(entry, side=entry.rules.sides[side], opponent=opponent), 0
        for seed in range(12):
            env.reset(seed=seed)
            ended = False
            while not ended:
                position = env.position()
                _, reward, ended, _, _ = env.step(0 if position.is_over else ask(agent, position))
                total += reward
        return total

    assert earned(make_agent("scripted", seed=0), "random") > earned(
        make_agent("random", seed=0), "scripted"
    )


def test_episodes_draw_both_seats_and_every_scenario(entry):
    env = make(entry, scenario=[entry.default_scenario, f"{entry.name}:test:1"])
    env.reset(seed=0)
    infos = [env.reset()[1] for _ in range(40)]
    assert {(info["side"], info["scenario"]) for info in infos} == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_generated_scenarios_come_from_the_split(entry):
    env = make(entry, scenario="generated", split="test", pool_size=2)
    assert env.scenarios[1].start() == generate(entry.name, 1, "test").start()


def test_rulings_reach_the_game(entry):
    plain = load(entry.default_scenario)
    flags = {name: not value for name, value in plain.rulings.items() if isinstance(value, bool)}
    if not flags:
        pytest.skip("the game has no either-or ruling")
    env = make(entry, rulings=flags)
    env.reset()
    assert env.position().setup == plain.with_rulings(flags).start().setup != plain.start().setup


def potential(view, side):
    return 0.5 * (1 - 2 * side) * view.rules.library[view.rules.margin](view.setup, view.state)


@pytest.mark.parametrize("side", [0, 1])
def test_shaping_is_the_change_in_potential(entry, side):
    env, random = make(entry, side=side, shaping=0.5, gamma=0.9), Random(0)
    env.reset(seed=1)
    ended = False
    while not ended:
        before = potential(env.position().view(side), side)
        _, reward, ended, _, _ = env.step(any_legal(env, random))
        view = env.position().view(side)
        after = 2 * view.score(side) - 1 if ended else 0.9 * potential(view, side)
        assert reward == pytest.approx(after - before)


def test_a_game_with_no_margin_is_shaped_by_its_value(monkeypatch):
    monkeypatch.setitem(register._GAMES, shell_game.ENTRY.name, shell_game.ENTRY)
    env = GameEnv(game="shells", side=0, shaping=0.5, gamma=0.9)
    env.reset(seed=1)
    # Its value is 0 until the pea is found, for a potential of -0.5.
    assert env.step(shell_game.PEEK)[1] == pytest.approx(0.9 * -0.5 + 0.5)


@pytest.mark.slow
@pytest.mark.parametrize("opponent", ["random", "scripted", "search:4"])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_keeps_the_game(entry, duplicate, opponent):
    env = gym.make(entry.env_id, opponent=opponent)
    env.reset(seed=3)
    for _ in range(3):
        env.step(any_legal(env.unwrapped, Random(0)))
    twin = duplicate(env)
    assert twin.unwrapped.position() == env.unwrapped.position()
    assert data_equivalence(play_on(env.unwrapped), play_on(twin.unwrapped), exact=True)
    assert data_equivalence(env.reset(), twin.reset(), exact=True)


def test_a_masked_action_is_replaced_and_flagged(entry):
    env = make(entry)
    _, info = env.reset(seed=0)
    before, masked = env.position(), info["action_mask"].argmin()
    info["action_mask"][:] = 1
    assert env.step(masked)[4]["illegal"] and env.position() != before
    assert not env.step(any_legal(env, Random(0)))[4]["illegal"]


def test_a_refused_action_changes_nothing(entry):
    env = make(entry, illegal="raise")
    env.reset(seed=0)
    twin = copy.deepcopy(env)
    with pytest.raises(IllegalMove, match="isn't a legal move"):
        env.step(env.action_masks().argmin())
    assert data_equivalence(play_on(env), play_on(twin), exact=True)


def test_an_action_outside_the_space_always_raises(entry):
    env = make(entry)
    env.reset(seed=0)
    for action in (-1, env.action_space.n, 2**70, 1.0, "pass", None, True, [0, 1]):
        with pytest.raises(VoidmindError, match="must be a whole number"):
            env.step(action)


def test_stepping_needs_a_game_in_progress(entry):
    env = make(entry)
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    play_on(env)
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_a_finished_scenario_is_refused(entry):
    env = make(entry)
    env.reset(seed=0)
    play_on(env)
    with pytest.raises(VoidmindError, match="already over"):
        make(entry, scenario=env.scenarios[0].at(env.position()))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"side": "randon"}, "Did you mean 'random'"),
        ({"side": 2}, "has no side 2"),
        ({"opponent": "scriptd"}, "Did you mean 'scripted'"),
        ({"opponent": 3}, "isn't an agent"),
        ({"illegal": "rase"}, "Did you mean 'raise'"),
        ({"scenario": []}, "is empty"),
        ({"scenario": 7}, "A scenario is"),
        ({"scenario": "generated", "split": "tset"}, "Did you mean 'test'"),
        ({"scenario": "generated", "pool_size": 0}, "pool_size must be"),
        ({"split": "test"}, "only with scenario='generated'"),
        ({"rulings": {"no_such_ruling": 1}}, "no_such_ruling"),
        ({"rulings": "all"}, "must be a dict"),
        ({"shaping": float("nan")}, "shaping must be"),
        ({"gamma": 2}, "gamma must be"),
    ],
)
def test_bad_options_are_explained(entry, options, message):
    with pytest.raises(VoidmindError, match=message):
        make(entry, **options)


def test_another_games_scenario_is_refused(entry, shells):
    with pytest.raises(VoidmindError, match=f"scenario of {entry.name}, not of shells"):
        gym.make(shells, scenario=entry.default_scenario)


@pytest.mark.slow
def test_rendering(entry):
    text, image = make(entry, render_mode="ansi"), make(entry, render_mode="rgb_array")
    text.reset(seed=0)
    image.reset(seed=0)
    first = image.render()
    assert len(text.render().splitlines()) > 10
    play_on(image)
    assert image.render().shape == first.shape == (HEIGHT, WIDTH, 3)
    assert not np.array_equal(image.render(), first)
