import json
import signal
import subprocess
import sys

import numpy as np
import pytest
from distributed import LocalCluster
from support import shell_game
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from voidmind.agents import ask, make_agent, solve
from voidmind.agents.networks.checkpoint import Checkpoint
from voidmind.agents.networks.odds import odds_of
from voidmind.agents.networks.trained import Trained, shipped
from voidmind.agents.search.agent import SearchAgent
from voidmind.app.cli import main
from voidmind.app.cli.commands import train as train_command
from voidmind.evaluation import Match
from voidmind.scenarios import RandomDice, VoidmindError, load
from voidmind.scenarios.plugins import register
from voidmind.training import resume, train
from voidmind.training.config.outputs import held
from voidmind.training.config.recipe import SelfPlay, load_recipe
from voidmind.training.self_play.steps import MIN_BATCH

PUZZLE = "big-game"
SMALL = {"scenarios": 2, "trial_games": 20}


def same(first, second):
    return first.keys() == second.keys() and all(np.array_equal(first[k], second[k]) for k in first)


@pytest.fixture
def shells(monkeypatch):
    monkeypatch.setitem(register._GAMES, shell_game.ENTRY.name, shell_game.ENTRY)
    return load("shells:train:0")


@pytest.fixture(scope="module")
def short_run(entry, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    return train(entry.default_scenario, steps=8000, seed=1, workers=2, out=folder)


def test_from_nothing_it_learns_to_peek_and_the_true_odds(shells, tmp_path):
    run = train(shells, steps=60_000, seed=0, workers=1, out=tmp_path)
    played = Match(shells, (run.checkpoint, "random"), 600, side="guesser", seed=1).play(1)
    assert run.promotions and played.low > 0.75  # the best without peeking is 0.5
    position = shells.start()
    position.settle(RandomDice(0))
    assert ask(make_agent(run.checkpoint), position) == shell_game.PEEK
    assert odds_of(position, Trained.load(run.checkpoint)) == pytest.approx(5 / 6, abs=0.05)


@pytest.mark.slow
def test_it_learns_a_puzzles_solved_move(tmp_path):
    position = load(PUZZLE).start()
    best = position.legal_action(solve(position).moves[0].action)
    assert ask(make_agent("scripted"), position) != best
    run = train(PUZZLE, steps=200_000, side=position.mover, seed=0, workers=1, out=tmp_path)
    assert ask(make_agent(run.checkpoint), position) == best


@pytest.mark.slow
def test_every_games_recipe_runs_and_its_checkpoint_plays(any_game, tmp_path):
    run = train(any_game.default_scenario, steps=2000, recipe=SMALL, out=tmp_path)
    agent = make_agent(run.checkpoint, any_game.rules)
    position, dice = load(any_game.default_scenario).start(), RandomDice(0)
    position.settle(dice)
    assert sorted(agent.rank(position)) == sorted(position.legal_actions())
    assert run.progress.done == 1 and agent.trained.metadata.steps == run.progress.steps >= 2000


def test_the_logs_hold_the_curves(short_run):
    tags = set(EventAccumulator(str(short_run.logs)).Reload().Tags()["tensors"])
    wanted = "score/scripted score/random score/champion time/steps_per_second league/promotions"
    assert tags >= {*wanted.split(), "train/score_error", "train/favourite_odds"}


def test_a_seed_steps_and_workers_give_the_same_weights(entry, short_run):
    folder = short_run.checkpoint.parent
    again, other = (
        train(entry.default_scenario, steps=8000, seed=seed, workers=2, out=folder)
        for seed in (1, 2)
    )
    first, second, third = (
        Checkpoint.load(r.checkpoint).tensors for r in (short_run, again, other)
    )
    assert again.checkpoint != short_run.checkpoint and again.logs != short_run.logs
    assert same(first, second) and not same(first, third)


def test_training_needs_no_torch(entry, tmp_path):
    program = (
        "import sys; from voidmind.training import train\n"
        f"train({entry.default_scenario!r}, steps=100, out={str(tmp_path)!r})\n"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
    assert list(tmp_path.glob("*.safetensors"))


def test_an_earlier_run_is_never_overwritten(entry, short_run, monkeypatch):
    before = short_run.checkpoint.read_bytes()
    # It is refused before that long wait.
    monkeypatch.setattr("voidmind.training.config.scenario_pool.generate", None)
    with pytest.raises(VoidmindError, match="already exists"):
        train(entry.name, out=short_run.checkpoint)
    with pytest.raises(VoidmindError, match="this run is finished"):
        resume(short_run.checkpoint)
    assert short_run.checkpoint.read_bytes() == before


def test_after_ctrl_c_it_resumes_with_its_optimiser(entry, tmp_path):
    path = tmp_path / "net.safetensors"

    def interrupt(progress):
        if progress.steps > 2000:
            signal.default_int_handler(signal.SIGINT, None)

    recipe = {"steps": 6400, "self_play": {"scripted": 0}}  # so that every decision is a step
    stopped = train(entry.default_scenario, recipe=recipe, out=path, on_progress=interrupt)
    stored = Checkpoint.load(path)
    assert stopped.interrupted and stored.metadata.steps == stopped.progress.steps
    with held(path), pytest.raises(VoidmindError, match="another process"):
        resume(path)
    seen = []
    finished = resume(path, on_progress=seen.append)
    assert seen[0].steps == stopped.progress.steps and seen[0].done == stopped.progress.done
    assert not finished.interrupted and finished.progress.steps == 6400
    assert Checkpoint.load(path).tensors["optimiser.steps"] == 6400 / MIN_BATCH


def test_ctrl_c_during_the_last_save_loses_nothing(entry, tmp_path, monkeypatch):
    save = Checkpoint.save

    def interrupted_once(checkpoint, path):
        if checkpoint.metadata.run["standing"]["is_finished"]:
            monkeypatch.undo()
            raise KeyboardInterrupt
        save(checkpoint, path)

    monkeypatch.setattr(Checkpoint, "save", interrupted_once)
    run = train(entry.default_scenario, steps=100, out=tmp_path)
    assert Checkpoint.save is save and not run.interrupted
    assert Checkpoint.load(run.checkpoint).metadata.steps == run.progress.steps > 0


def test_a_checkpoint_holds_a_long_list_of_scenarios_or_it_is_refused(entry, tmp_path, monkeypatch):
    scenario = load(load(entry.default_scenario).as_data() | {"story": '"' * 2000})
    run = train([scenario] * 150, steps=12, out=tmp_path)
    metadata = Trained.load(run.checkpoint).metadata
    assert len(metadata.model_dump_json()) > 1 << 20
    monkeypatch.setattr("voidmind.training.config.scenario_pool.MAX_GIVEN_BYTES", 5000)
    with pytest.raises(VoidmindError, match="more than a checkpoint holds"):
        train([scenario] * 2, steps=12, out=tmp_path)


def test_a_killed_run_resumes(entry, tmp_path, capsys):
    path = tmp_path / "net.safetensors"
    program = (
        "import os; from voidmind.training import train, loop\n"
        "loop.trainer.SECONDS_BETWEEN_SAVES = 0\n"
        f"train({entry.default_scenario!r}, steps=3200, out={str(path)!r},\n"
        "      on_progress=lambda progress: progress.steps > 200 and os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    assert 200 < Checkpoint.load(path).metadata.steps < 3200
    with pytest.raises(SystemExit) as stop:
        main(["train", "--resume", str(path), "--json"])
    assert stop.value.code == 0 and json.loads(capsys.readouterr().out)["steps"] >= 3200


def test_fine_tuning_starts_from_the_shipped_network_and_never_ends_worse(entry, tmp_path):
    ruinous = {"self_play": {"learning_rate": 1.0}}
    fight = entry.default_scenario
    run = train(fight, steps=3000, start="commander", recipe=ruinous, seed=0, out=tmp_path)
    tuned, start = Trained.load(run.checkpoint), shipped(entry.rules)
    assert not run.promotions and run.progress.scores["champion"].high < 0.5
    assert same(tuned.network.tensors, start.network.tensors)
    assert tuned.metadata.earlier == start.metadata.lineage
    assert tuned.metadata.recipe["self_play"]["throws"] == SelfPlay().throws  # defaults may change


def test_with_a_side_it_learns_and_is_measured_in_that_seat_alone(shells, tmp_path):
    runs = [
        train(shells, steps=30_000, side=side, seed=0, workers=1, out=tmp_path)
        for side in shells.sides
    ]
    guesser, house = (run.progress.scores["scripted"] for run in runs)
    assert runs[0].promotions and guesser.low > 0.75
    assert not runs[1].promotions and house.low < 2 / 3 < house.high  # it never has a move


@pytest.mark.slow
def test_an_exploiter_gains_on_its_one_agent(tmp_path):
    run = train("ambush", steps=400_000, exploit="scripted", seed=0, workers=1, out=tmp_path)
    (name, score), *_ = run.progress.scores.items()
    assert name == "scripted" and run.promotions and score.low > 0.52


@pytest.mark.slow
def test_an_exploiter_meets_an_agent_that_searches(entry, tmp_path, monkeypatch):
    asked, choose = [], SearchAgent.choose
    monkeypatch.setattr(SearchAgent, "choose", lambda *given: asked.append(1) or choose(*given))
    before = []
    run = train(
        entry.default_scenario,
        steps=1000,
        start="policy",
        exploit="search:4",
        out=tmp_path,
        on_progress=lambda progress: progress.scores or before.append(len(asked)),
    )
    (name, score), *_ = run.progress.scores.items()
    assert before[0] == 0 < before[-1] and name == "search:4" and score.games >= 20


@pytest.mark.slow
def test_a_cluster_learns_as_one_machine_does(tmp_path):
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        run = train("ambush", steps=600_000, cluster=address, seed=0, out=tmp_path)
    assert run.promotions and run.progress.scores["scripted"].low > 0.5
    assert not Trained.load(run.checkpoint).novelties(load("ambush").start())


@pytest.mark.slow
def test_the_command_trains_on_generated_scenarios_against_the_clock(
    entry, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit) as stop:
        main(["train", entry.name, "--minutes", "0.005", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert stop.value.code == 0 and result["scores"]["scripted"]["games"]
    assert result["checkpoint"] == f"runs/{entry.name}-1.safetensors"
    checkpoint = Checkpoint.load(tmp_path / result["checkpoint"])
    assert checkpoint.metadata.steps == result["steps"] > 0
    assert all(np.isfinite(tensor).all() for tensor in checkpoint.tensors.values())


def test_the_command_says_how_long_is_left(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(train_command, "SECONDS_BETWEEN_LINES", 0)
    with pytest.raises(SystemExit):
        main(["train", "ambush", "--steps", "1000", "--from", "commander"])
    assert " left" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"minutes": 1, "steps": 1}, "not both"),
        ({"minutes": float("nan")}, "minutes must be"),
        ({"steps": 0}, "steps must be"),
        ({"workers": 0}, "workers must be"),
        ({"side": "nobody"}, "side"),
        ({"exploit": "randon"}, "Did you mean 'random'"),
        ({"start": "nothing.safetensors"}, "no such file"),
        ({"start": "~nobody-at-all/x"}, "no such file"),
        ({"exploit": "~nobody-at-all/x"}, "no such file"),
        ({"recipe": {"self_play": {"bredth": 3}}}, "Did you mean 'breadth'"),
        ({"recipe": {"network": {"owners": {"ships": "ships"}}}}, "can't own"),
        ({"recipe": {"network": {"focus": ["actin"]}}}, "Did you mean 'acting'"),
    ],
)
def test_a_mistake_is_explained_and_leaves_no_files(entry, tmp_path, options, message):
    with pytest.raises(VoidmindError, match=message):
        train(entry.default_scenario, out=tmp_path, **options)
    assert not list(tmp_path.iterdir())


def test_a_recipe_file_changes_only_its_own_keys_and_its_mistakes_have_lines(entry, tmp_path):
    path, own = tmp_path / "recipe.yaml", load_recipe(None, entry.name)
    path.write_text("Scenarios: 7\n")
    assert load_recipe(path, entry.name) == own.model_copy(update={"scenarios": 7})
    path.write_text("steps: 5\nself_play:\n  throwz: 1\n")
    with pytest.raises(VoidmindError, match=r"recipe.yaml.*3.*Did you mean 'throws'"):
        load_recipe(path, entry.name)
