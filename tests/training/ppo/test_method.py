"""`train` with `method: ppo`."""

import json
from collections import Counter

import numpy as np
import pytest
from support import shell_game
from support.untrained import untrained_entities
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from voidmind.agents import ask, make_agent
from voidmind.agents.networks.checkpoint import Checkpoint
from voidmind.agents.ppo.agents import EntityAgent
from voidmind.app.cli import main
from voidmind.scenarios import RandomDice, VoidmindError, load
from voidmind.scenarios.plugins import register
from voidmind.training import resume, train
from voidmind.training.config.ppo import Ppo
from voidmind.training.config.scenario_pool import ScenarioPool
from voidmind.training.loop import batched_games, trainer
from voidmind.training.loop.trials import Trial
from voidmind.training.ppo import learner
from voidmind.training.ppo.league import draw_opponent

PUZZLE = "big-game"  # which ends within a short rollout
SMALL = {"games": 8, "rollout": 4, "minibatches": 2, "entity_width": 16, "summary_width": 16}


def recipe(**ppo):
    return {"method": "ppo", "trial_games": 8, "scenarios": 2, "ppo": SMALL | ppo}


def trained(out, scenario=PUZZLE, **options):
    options = {"steps": 96, "recipe": recipe(), "seed": 1, "workers": 1} | options
    return train(scenario, out=out, **options)


def under(prefix, run):
    tensors = Checkpoint.load(run.checkpoint).tensors.items()
    return {name: each for name, each in tensors if name.startswith(prefix)}


def same(first, second):
    return first.keys() == second.keys() and all(np.array_equal(first[k], second[k]) for k in first)


def stop_at(steps):
    def report(progress):
        if progress.steps >= steps:
            raise KeyboardInterrupt

    return report


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("runs"))


@pytest.fixture
def shells(monkeypatch):
    monkeypatch.setitem(register._GAMES, shell_game.ENTRY.name, shell_game.ENTRY)
    return shell_game.ENTRY.name


@pytest.mark.slow
def test_it_learns_one_side_of_an_outside_game(shells, tmp_path):
    own = recipe(games=32, learning_rate=0.003) | {"trial_games": 400}
    run = trained(tmp_path, shells, steps=8000, recipe=own, side="guesser")
    assert run.promotions and run.progress.scores["scripted"].score > 0.7  # 0.5 without peeking
    position = load("shells:train:0").start()
    position.settle(RandomDice(0))
    assert ask(make_agent(run.checkpoint), position) == shell_game.PEEK


@pytest.mark.slow
def test_the_command_trains_each_game(any_game, tmp_path, capsys):
    (path := tmp_path / "ppo.json").write_text(json.dumps(recipe() | {"trial_games": 2}))
    options = "--steps", "32", "--workers", "1", "--json", "--out", str(tmp_path)
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["train", any_game.name, "--recipe", str(path), *options])
    metadata = make_agent(json.loads(capsys.readouterr().out)["checkpoint"]).trained.metadata
    assert (metadata.architecture, metadata.version, metadata.steps) == ("entities", 2, 32)


def test_the_logs_hold_the_curves(run):
    tags = set(EventAccumulator(str(run.logs)).Reload().Tags()["tensors"])
    wanted = "score/scripted score/champion rollout/score train/value_loss train/entropy_loss"
    assert tags >= {*wanted.split(), "time/steps_per_second"}


def test_a_seed_and_steps_give_the_same_weights(run, tmp_path):
    assert same(under("", trained(tmp_path)), under("", run))
    assert not same(under("learner.", trained(tmp_path, seed=2)), under("learner.", run))


def test_it_resumes_with_its_network_optimiser_and_champions(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "STEPS_PER_TRIAL", 1)
    test = Trial.test
    monkeypatch.setattr(Trial, "test", lambda *given: (True, test(*given)[1]))
    stopped = trained(tmp_path, steps=192, recipe=recipe(pool=2), on_progress=stop_at(128))
    stored = under("", stopped)
    assert stopped.interrupted and stopped.promotions == 4
    assert {name.split(".")[1] for name in under("pool.", stopped)} == {"0", "1"}
    assert under("optimiser.", stopped) and under("learner.", stopped)
    assert same(under("", resume(stopped.checkpoint, on_progress=stop_at(0))), stored)
    finished = resume(stopped.checkpoint, workers=1)
    assert not finished.interrupted and finished.progress.steps == 192
    assert under("optimiser.actions_offset.step", finished).popitem()[1] == 12


@pytest.mark.parametrize("name", ["learner.value.bias", "optimiser.value_bias.exp_avg"])
def test_a_damaged_run_is_not_resumed(tmp_path, name):
    stored = Checkpoint.load(path := trained(tmp_path, on_progress=stop_at(1)).checkpoint)
    del stored.tensors[name]
    stored.save(path)
    with pytest.raises(VoidmindError, match="can't be resumed: needs a float32 tensor"):
        resume(path)


def test_fine_tuning_goes_on_by_ppo_and_keeps_the_network_unless_it_is_beaten(
    run, tmp_path, caplog
):
    own = {"trial_games": 8, "ppo": {"games": 8}}
    tuned = trained(tmp_path, start=run.checkpoint, recipe=own, settings=["round_limit=9"])
    start, found = (make_agent(each.checkpoint).trained for each in (run, tuned))
    assert found.metadata.earlier == start.metadata.lineage
    assert found.metadata.rulings["round_limit"] == [9] and "round_limit is 9" in caplog.text
    assert not tuned.promotions and same(found.tensors, start.tensors)
    assert not same(under("learner.", tuned), under("learner.", run))


@pytest.mark.parametrize("target", ["a checkpoint", "random", "search:2"])
def test_an_exploiter_plays_its_one_agent_and_is_scored_against_it(
    run, tmp_path, monkeypatch, target
):
    target, opponents = target.replace("a checkpoint", str(run.checkpoint)), []
    make = learner.QuietVecEnv
    monkeypatch.setattr(learner, "draw_opponent", None)
    monkeypatch.setattr(
        learner, "QuietVecEnv", lambda *a, **k: opponents.append(k["opponent"]) or make(*a, **k)
    )
    (name, score), *_ = trained(tmp_path, exploit=target).progress.scores.items()
    assert opponents == [name] == [target] and score.games == 8


def test_the_league_keeps_to_its_shares(entry):
    latest, champion = untrained_entities(entry.rules), untrained_entities(entry.rules)
    drawn = (draw_opponent(latest, [champion], Ppo(scripted=0.1, past=0.3), n) for n in range(1000))
    counts = Counter(getattr(each, "trained", None) for each in drawn)
    assert [counts[None], counts[champion], counts[latest]] == pytest.approx(
        [100, 300, 600], abs=50
    )


def test_a_batched_trial_plays_each_deal_from_both_seats_on_the_same_dice(shells, monkeypatch):
    agent = EntityAgent(untrained_entities(shell_game.RULES))
    trial = Trial(ScenarioPool(shells, count=2).training(), None, 0, 1)

    def deals(most):
        monkeypatch.setattr(batched_games, "MAX_BLOCK", most)
        return [deal for block in trial._blocks(agent, agent, 62) for deal in block]

    assert [sum(deal) for deal in deals(8)] == [1] * 31 and deals(8) == deals(100)
    assert {first for first, _ in deals(8)} == {0, 1}


def test_a_minibatch_with_one_step_left_over_spoils_nothing(tmp_path):
    own, side = recipe(games=3, rollout=3, minibatches=5), load(PUZZLE).start().mover
    offsets = under("learner.actions.offset", trained(tmp_path, steps=9, recipe=own, side=side))
    assert 0 < np.abs(offsets.popitem()[1]).max() < 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cluster": "nowhere", "workers": None}, "PPO runs on one machine"),
        ({"start": "commander"}, "method: is ppo, but this network learns only by self-play"),
        ({"recipe": recipe(whole=["shps"])}, "The recipe's network: .*Did you mean 'ships'"),
        ({"recipe": recipe(scripted=0.8)}, "add up to over 1"),
    ],
)
def test_a_mistake_is_explained_and_leaves_no_files(tmp_path, options, message):
    with pytest.raises(VoidmindError, match=message):
        trained(tmp_path, **options)
    assert not list(tmp_path.iterdir())
