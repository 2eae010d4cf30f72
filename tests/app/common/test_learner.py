"""Which fight is learned, and the process that learns it."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest
from support.learning import learn_as_even
from support.serving import Seat, client_for, serve_command

from voidmind.agents import ask, make_agent
from voidmind.agents.networks.tuned import TuningRecord, fight_folder
from voidmind.app.common import learner
from voidmind.app.common.learner import FightLearner
from voidmind.app.common.learning_text import (
    CANT_LEARN,
    LEARNED,
    LEARNING,
    NO_BETTER,
    NOT_LEARNED,
)
from voidmind.scenarios import Game, load

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
SHORT_RUN = """
from voidmind.agents.networks import tuned
from voidmind.app.common import learner_process
from voidmind.training import fine_tuning
from pathlib import Path
tuned.cache_folder, fine_tuning.RUNS = lambda: Path({!r}), [2000]
learner_process.main()
"""


def eventually(find):
    for _ in range(6000):
        if found := find():
            return found
        time.sleep(0.05)
    raise AssertionError("it never happened")


def test_play_changes_no_fight_and_a_saved_position_is_of_the_same_one(jobs, entry):
    game, follower = Game(load(entry.default_scenario), 1), FightLearner()
    script = make_agent("scripted", seed=1)
    follower.follow(game)
    game.settle()
    for _ in range(20):
        game.play(ask(script, game.position))
        follower.follow(game)
    game.edit(load(json.loads(json.dumps(game.now().as_data()))))
    follower.follow(game)
    assert [job.fight for job in jobs] == [game.opening]
    assert fight_folder(game.position) == fight_folder(game.opening.opening)


def test_a_game_that_is_opened_after_a_damage_edit_is_learned_from_its_start(jobs):
    game = Game(load("ambush"))
    game.edit(game.now().with_settings(["players.hull_left=1"]))
    FightLearner().follow(game)
    assert jobs[0].fight is game.opening


def test_a_finished_game_and_a_closed_learner_start_nothing(jobs):
    game, follower = Game(load("duel"), 1), FightLearner()
    while not game.position.is_over:
        game.play(game.position.legal_actions()[0])
    follower.follow(game)
    follower.close()
    follower.follow(Game(load("duel")))
    assert not jobs


def test_the_process_has_the_lowest_priority_and_ends_when_closed(jobs):
    (follower := FightLearner()).follow(Game(load("duel")))
    assert psutil.Process(jobs[0]._process.pid).nice() == learner.LOWEST_PRIORITY
    follower.close()
    assert jobs[0]._process.wait(300)


def test_the_gm_is_told_how_it_stands(jobs):
    game, follower = Game(load("duel")), FightLearner()
    assert follower.status(game.position) == NOT_LEARNED
    follower.follow(game)
    assert follower.status(game.position) == LEARNING
    assert follower.status(load("ambush").opening) == NOT_LEARNED
    fight_folder(game.position).mkdir(parents=True)
    TuningRecord(is_finished=True).write(fight_folder(game.position))
    assert follower.status(game.position) == NO_BETTER
    learn_as_even(game.position)
    assert follower.status(game.position) == LEARNED


def test_a_python_that_cant_be_started_is_told_of(jobs, monkeypatch, tmp_path):
    monkeypatch.setattr(learner, "COMMAND", [str(tmp_path / "gone")])
    game, follower = Game(load("duel")), FightLearner()
    follower.follow(game)
    assert follower.status(game.position).startswith(f"{CANT_LEARN} Python can't be started")


@pytest.fixture
def short_run(jobs, fights, monkeypatch):
    """The real program, at a priority at which a busy machine lets it finish."""
    command = [sys.executable, "-c", SHORT_RUN.format(str(fights.parent))]
    monkeypatch.setattr(learner, "COMMAND", command)
    monkeypatch.setattr(learner, "LOWEST_PRIORITY", psutil.Process().nice())

    def learn():
        game, follower = Game(load("duel")), FightLearner()
        follower.follow(game)
        eventually(lambda: jobs[-1].status != LEARNING)
        return follower.status(game.position)

    return learn


@pytest.mark.slow
def test_the_process_learns_into_the_cache_and_ends(short_run):
    assert short_run() in (LEARNED, NO_BETTER)


@pytest.mark.slow
def test_a_cache_that_cant_be_written_is_told_of(short_run, fights):
    fights.parent.write_text("not a folder")
    assert short_run().startswith(f"{CANT_LEARN} The cache can't be written")


def learner_of(process):
    children = psutil.Process(process.pid).children
    return eventually(lambda: [c for c in children() if learner.COMMAND[-1] in c.cmdline()])[0]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def learning_cache(monkeypatch, tmp_path):
    """For other processes: the compiled code that there is, and no learned fights."""
    (cache := tmp_path / "cache").mkdir()
    for each in os.scandir(os.environ["VOIDMIND_CACHE"]):
        if each.name != "fights":
            (cache / each.name).symlink_to(each.path)
    monkeypatch.setenv("VOIDMIND_CACHE", str(cache))
    monkeypatch.delenv("VOIDMIND_LEARN")


@POSIX
@pytest.mark.slow
@pytest.mark.parametrize("ending", ["quit", "SIGINT", "SIGKILL"])
def test_nothing_outlives_play(learning_cache, tmp_path, ending):
    command = [sys.executable, "-m", "voidmind.app", "play", "ambush", "--save", tmp_path / "game"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, preexec_fn=heed, text=True, **pipes) as process:
        try:
            child, said = learner_of(process), ""
            while not said.endswith("players> "):
                said += process.stderr.read(1) or pytest.fail(said)
            if ending != "quit":
                process.send_signal(getattr(signal, ending))
                process.wait(300)
            _, err = process.communicate("quit\n" * (ending == "quit"), timeout=300)
        finally:
            process.kill()
    assert "Traceback" not in err
    assert eventually(lambda: has_ended(child))


@POSIX
@pytest.mark.slow
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_nothing_outlives_the_table(learning_cache, tmp_path, ending):
    heed = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with serve_command(tmp_path / "games", prelude=heed) as (process, printed):
        with client_for(printed["url"]) as client:
            assert Seat(client, "ambush").get("learning") == LEARNING
        child = learner_of(process)
        process.send_signal(getattr(signal, ending))
        process.wait(300)
    assert eventually(lambda: has_ended(child))
