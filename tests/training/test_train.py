import json
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
import shell_game
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from voidmind.agents import ask, make_agent, solve
from voidmind.agents.networks.agents import Trained, shipped
from voidmind.agents.networks.checkpoint import Checkpoint
from voidmind.app import train as train_command
from voidmind.app.cli import main
from voidmind.evaluation.cluster import LocalWorkers
from voidmind.scenarios import RandomDice, VoidmindError, games, load
from voidmind.training import coach, lessons, resume, train
from voidmind.training.ground import Ground
from voidmind.training.learner import Learner
from voidmind.training.outputs import held
from voidmind.training.recipe import Study, load_recipe

PUZZLE = "big-game"
SMALL = {"scenarios": 2, "trials": 2, "trial_games": 20}


def small(*stages):
    return SMALL | {"stages": list(stages)}


def same(first, second):
    return first.keys() == second.keys() and all(np.array_equal(first[k], second[k]) for k in first)


def test_it_learns_a_puzzles_solved_move_which_the_script_gets_wrong(tmp_path):
    stage = {"steps": 3000, "study": {"teacher": "search", "keep": 1, "simulations": 16}}
    position = load(PUZZLE).start()
    best = position.legal_action(solve(position).moves[0].action)
    assert ask(make_agent("scripted"), position) != best
    recipe = small({"steps": 600, "study": {"keep": 1}}, stage) | {"trial_games": 400}
    run = train(PUZZLE, recipe=recipe, side=position.mover, seed=0, out=tmp_path)
    assert ask(make_agent(run.checkpoint), position) == best


def test_ppo_learns_to_peek_before_guessing_in_an_outside_game(monkeypatch, tmp_path):
    monkeypatch.setitem(games._GAMES, shell_game.ENTRY.name, shell_game.ENTRY)
    recipe = small({"steps": 8000, "ppo": {"learning_rate": 0.003}}) | {"trial_games": 200}
    run = train("shells", recipe=recipe, side="guesser", seed=0, out=tmp_path)
    assert run.progress.scores["scripted"].score > 0.7  # the best without peeking is 0.5
    position = load("shells:train:0").start()
    position.settle(RandomDice(0))
    assert ask(make_agent(run.checkpoint), position) == shell_game.PEEK


def test_every_games_recipe_runs_and_its_checkpoint_plays(any_game, tmp_path, monkeypatch):
    monkeypatch.setattr(coach, "LEAST_TRIAL_GAMES", 2)
    monkeypatch.setattr("voidmind.training.runs.LEAST_SAMPLE", 100)
    run = train(any_game.default_scenario, steps=200, recipe={"trial_games": 2}, out=tmp_path)
    agent = make_agent(run.checkpoint, any_game.rules)
    position, dice = load(any_game.default_scenario).start(), RandomDice(0)
    position.settle(dice)
    assert sorted(agent.rank(position)) == sorted(position.legal_actions())
    assert run.progress.done == 1 and agent.trained.metadata.steps == run.progress.steps >= 200


def test_the_logs_hold_the_curves(run):
    tags = set(EventAccumulator(str(run.logs)).Reload().Tags()["scalars"])
    wanted = "score/scripted score/random score/champion time/steps_per_second study/entropy"
    assert tags >= {*wanted.split(), "study/policy_loss", "train/value_loss", "train/entropy_loss"}


def test_a_seed_and_steps_give_the_same_weights_on_any_number_of_threads(entry, run, monkeypatch):
    for module in "lessons", "league", "ppo":
        monkeypatch.setattr(f"voidmind.training.{module}.usable_cores", lambda: 3)
    again = train(entry.default_scenario, steps=1024, seed=1, out=run.checkpoint.parent)
    assert again.checkpoint != run.checkpoint and again.logs != run.logs
    assert same(Checkpoint.load(again.checkpoint).tensors, Checkpoint.load(run.checkpoint).tensors)


def test_a_lesson_is_the_same_in_another_process(entry):
    study = Study(teacher="commander", practice=0.5)
    network = shipped(entry.rules)
    order = lessons.Order(Ground(entry.name, count=2), study, network, network, 20, 0)
    pool = LocalWorkers(2)
    try:
        (there,) = pool.map(lessons.make_lesson, [order])
    finally:
        pool.close()
    assert there.scores.any() and same(vars(there), vars(lessons.make_lesson(order)))


def test_an_earlier_run_is_never_overwritten(entry, run):
    before = run.checkpoint.read_bytes()
    with pytest.raises(VoidmindError, match="already exists"):
        train(entry.default_scenario, steps=32, out=run.checkpoint)
    with pytest.raises(VoidmindError, match="this run is finished"):
        resume(run.checkpoint)
    assert run.checkpoint.read_bytes() == before


def test_after_ctrl_c_it_resumes_with_its_optimiser_and_pool(entry, tmp_path):
    path = tmp_path / "net.safetensors"

    def interrupt(progress):
        if progress.stage == "learning from commander" and progress.steps > 1100:
            signal.default_int_handler(signal.SIGINT, None)

    last = {"steps": 3000, "study": {"teacher": "commander", "breadth": 2, "simulations": 1}}
    recipe = small({"steps": 100, "study": {}}, {"steps": 256, "ppo": {}}, last)
    stopped = train(entry.default_scenario, recipe=recipe, out=path, on_progress=interrupt)
    stored = Checkpoint.load(path)
    assert stopped.interrupted and stored.metadata.steps == stopped.progress.steps
    assert {name.split(".")[0] for name in stored.tensors} >= {"optimiser", "pool", "model"}
    learner = Learner(Trained(stored, "stopped"))
    learner.restore(stored.tensors)
    assert same(learner.checkpoint(stored.metadata, learner.frozen()).tensors, stored.tensors)
    with held(path), pytest.raises(VoidmindError, match="another process"):
        resume(path)
    seen = []
    finished = resume(path, on_progress=seen.append)
    assert seen[0].steps == stopped.progress.steps and seen[0].stage == stopped.progress.stage
    assert not finished.interrupted and 3356 <= finished.progress.steps < 4500


def test_a_killed_run_resumes(entry, tmp_path, capsys):
    path, recipe = tmp_path / "net.safetensors", tmp_path / "recipe.json"
    recipe.write_text(json.dumps(small({"steps": 100, "study": {}}, {"steps": 3000, "ppo": {}})))
    command = ["train", entry.default_scenario, "--recipe", recipe, "--out", path]
    process = subprocess.Popen([sys.executable, "-m", "voidmind.app", *command])
    try:
        while not (path.exists() and Checkpoint.load(path).metadata.steps):
            assert process.poll() is None
            time.sleep(0.02)
    finally:
        process.kill()
        process.wait()
    with pytest.raises(SystemExit) as stop:
        main(["train", "--resume", str(path), "--json"])
    assert stop.value.code == 0 and json.loads(capsys.readouterr().out)["steps"] >= 3100


def test_fine_tuning_starts_from_the_shipped_network_and_never_ends_clearly_worse(entry, tmp_path):
    ruinous = {"steps": 1024, "ppo": {"learning_rate": 1.0, "entropy": 100}}
    recipe = small({"steps": 10**6, "study": {}}, ruinous) | {"trial_games": 200}
    run = train(entry.default_scenario, start="commander", recipe=recipe, seed=0, out=tmp_path)
    assert run.progress.steps < 2000
    tuned, start = Trained.load(run.checkpoint), shipped(entry.rules)
    assert same(tuned.network.tensors, start.network.tensors)
    assert tuned.metadata.earlier == start.metadata.lineage


def test_an_exploiter_learns_against_its_one_agent(entry, run, tmp_path):
    target = str(run.checkpoint)
    found = train(entry.default_scenario, steps=512, start="policy", exploit=target, out=tmp_path)
    assert found.progress.scores[target].games > 0
    assert [[*stage] for stage in Trained.load(found.checkpoint).metadata.recipe["stages"]] == [
        ["steps", "time", "ppo"]
    ]


def test_the_command_trains_on_generated_scenarios_against_the_clock(
    entry, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(train_command, "SECONDS_BETWEEN_LINES", 0)
    with pytest.raises(SystemExit) as stop:
        main(["train", entry.name, "--minutes", "0.005", "--json"])
    out, err = capsys.readouterr()
    result = json.loads(out)
    assert stop.value.code == 0 and " left" in err and result["scores"]["scripted"]["games"]
    assert result["checkpoint"] == f"runs/{entry.name}-1.safetensors"
    checkpoint = Checkpoint.load(tmp_path / result["checkpoint"])
    assert checkpoint.metadata.steps == result["steps"] > 0
    assert all(np.isfinite(tensor).all() for tensor in checkpoint.tensors.values())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"minutes": 1, "steps": 1}, "not both"),
        ({"minutes": float("nan")}, "minutes must be"),
        ({"steps": 0}, "steps must be"),
        ({"side": "nobody"}, "side"),
        ({"exploit": "randon"}, "Did you mean 'random'"),
        ({"start": "nothing.safetensors"}, "no such file"),
        ({"recipe": {"stages": [{"steps": 5}]}}, "either 'study"),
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
    path.write_text("stages:\n  - steps: 5\n    ppo: {entropi: 1}\n")
    with pytest.raises(VoidmindError, match=r"recipe.yaml.*3.*Did you mean 'entropy'"):
        load_recipe(path, entry.name)
