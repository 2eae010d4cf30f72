import json
import signal

import numpy as np
import pytest
import shell_game
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from voidmind.agents import ask, make_agent
from voidmind.agents.checkpoint import Checkpoint
from voidmind.app import train as train_command
from voidmind.app.cli import main
from voidmind.scenarios import RandomDice, VoidmindError, games, load
from voidmind.training import ppo, train


def test_the_checkpoint_plays_a_whole_game(entry, run):
    agent = make_agent(run.checkpoint, entry.rules)
    position, dice = load(entry.default_scenario).start(), RandomDice(0)
    position.settle(dice)
    while not position.is_over:
        assert sorted(agent.rank(position)) == sorted(position.legal_actions())
        position.play(ask(agent, position), dice)
    metadata = agent.metadata
    assert (metadata.game, metadata.seed, metadata.steps) == (entry.name, 1, 1024)


def test_it_learns_to_peek_before_guessing(monkeypatch, tmp_path):
    monkeypatch.setitem(games._GAMES, shell_game.ENTRY.name, shell_game.ENTRY)
    monkeypatch.setattr(ppo, "GENERATED_SCENARIOS", 2)
    monkeypatch.setattr(ppo, "GAMES", 32)
    run = train("shells", steps=30_000, side="guesser", seed=0, out=tmp_path)
    assert run.progress.score > 0.7  # the best without peeking is 0.5
    position = load("shells:train:0").start()
    position.settle(RandomDice(0))
    assert ask(make_agent(run.checkpoint), position) == shell_game.PEEK


def test_the_logs_hold_the_curves(run):
    tags = set(EventAccumulator(str(run.logs)).Reload().Tags()["scalars"])
    assert tags >= {"train/value_loss", "train/entropy_loss", "time/fps"}
    assert ("rollout/score" in tags) == (run.progress.games > 0)


def test_a_seed_and_a_budget_in_steps_give_the_same_weights(entry, run):
    again = train(entry.default_scenario, steps=1024, seed=1, out=run.checkpoint.parent)
    assert again.checkpoint != run.checkpoint and again.logs != run.logs
    assert again.checkpoint.read_bytes() == run.checkpoint.read_bytes()


def test_an_earlier_run_is_never_overwritten(entry, run):
    before = run.checkpoint.read_bytes()
    with pytest.raises(VoidmindError, match="already exists"):
        train(entry.default_scenario, steps=32, out=run.checkpoint)
    assert run.checkpoint.read_bytes() == before


def test_it_saves_as_it_goes_and_on_ctrl_c(entry, run, tmp_path, monkeypatch):
    monkeypatch.setattr(ppo, "GAMES", 4)
    monkeypatch.setattr(ppo, "SECONDS_BETWEEN_SAVES", 0)
    path, saved = tmp_path / "policy.safetensors", []

    def interrupt(progress):
        if progress.steps == 200:
            saved.append(Checkpoint.load(path).metadata.steps)
            signal.default_int_handler(signal.SIGINT, None)

    stopped = train(entry.default_scenario, opponent=run.checkpoint, out=path, report=interrupt)
    assert stopped.interrupted and saved == [128] and Checkpoint.load(path).metadata.steps == 200


def test_the_command_trains_on_generated_scenarios_against_the_clock(
    entry, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(ppo, "GENERATED_SCENARIOS", 4)
    monkeypatch.setattr(train_command, "SECONDS_BETWEEN_LINES", 0)
    with pytest.raises(SystemExit) as stop:
        main(["train", entry.name, "--minutes", "0.005", "--json"])
    out, err = capsys.readouterr()
    result = json.loads(out)
    assert stop.value.code == 0 and " left" in err
    assert result["checkpoint"] == f"runs/{entry.name}-1.safetensors" and result["seconds"] < 30
    checkpoint = Checkpoint.load(tmp_path / result["checkpoint"])
    assert checkpoint.metadata.steps == result["steps"] > 0
    assert all(np.isfinite(tensor).all() for tensor in checkpoint.tensors.values())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"minutes": 1, "steps": 1}, "not both"),
        ({"minutes": float("nan")}, "minutes must be"),
        ({"steps": 0}, "steps must be"),
        ({"side": "nobody"}, "has no side"),
        ({"opponent": "randon"}, "Did you mean 'random'"),
    ],
)
def test_a_mistake_is_explained_and_leaves_no_files(entry, tmp_path, options, message):
    with pytest.raises(VoidmindError, match=message):
        train(entry.default_scenario, out=tmp_path, **options)
    assert not list(tmp_path.iterdir())


def test_without_torch_the_command_names_the_extra(entry, monkeypatch):
    monkeypatch.setattr(train_command, "find_spec", lambda name: None)
    with pytest.raises(VoidmindError, match=r"pip install .\.\[train\]"):
        train_command.command(entry.default_scenario)
