"""The cache of learned fights. Most of these script the runs' results, to test what is kept."""

import os
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from support.learning import even_network

from voidmind.agents import make_agent
from voidmind.agents.names import using_tuned
from voidmind.agents.networks.trained import Trained, shipped
from voidmind.agents.networks.tuned import TuningRecord, fight_folder, tuned_for, tuned_path
from voidmind.scenarios import Game, load
from voidmind.training import fine_tuning
from voidmind.training.fine_tuning import fine_tune, worlds_of

pytestmark = pytest.mark.usefixtures("fights")

DUEL = load("duel")


class Runs:
    """Stands in for training."""

    def __init__(self):
        self.starts, self.promotions, self.beats_search, self.novelties = [], 1, True, []

    def train(self, worlds, steps, start, out, workers):
        self.starts.append(start)
        Path(out).mkdir()
        even_network(worlds[0].rules).checkpoint.save(path := Path(out) / "run.safetensors")
        return SimpleNamespace(checkpoint=path, interrupted=False, promotions=self.promotions)


@pytest.fixture
def runs(monkeypatch):
    runs = Runs()
    monkeypatch.setattr(fine_tuning, "train", runs.train)
    monkeypatch.setattr(fine_tuning, "_beats_search", lambda *_: runs.beats_search)
    monkeypatch.setattr(Trained, "novelties", lambda *_: runs.novelties)
    return runs


def guide(scenario):
    return using_tuned(make_agent("commander")).guide(scenario.opening)


def test_a_network_that_wins_is_adopted_and_the_next_run_starts_from_it(runs):
    assert guide(DUEL) is shipped(DUEL.rules)
    fine_tune(DUEL, [1, 1])
    assert guide(DUEL) is tuned_for(DUEL.opening) is not None
    assert runs.starts == ["commander", fight_folder(DUEL.opening) / fine_tuning.BEST]


def test_a_network_that_doesnt_win_is_dropped(runs):
    runs.promotions = 0
    fine_tune(DUEL, [1, 1])
    assert guide(DUEL) is shipped(DUEL.rules)
    assert runs.starts == ["commander"] * 2
    assert TuningRecord.read(fight_folder(DUEL.opening)).is_finished


def test_on_a_novel_fight_the_script_guides_search_until_a_network_beats_it(runs):
    runs.novelties, runs.beats_search = ["ships.hull"], False
    fine_tune(DUEL, [1])
    assert guide(DUEL) is None
    runs.promotions, runs.beats_search = 0, True
    fine_tune(DUEL, [1, 1])
    assert guide(DUEL) is tuned_for(DUEL.opening) is not None


def test_a_commander_takes_up_a_network_in_the_middle_of_a_game(runs):
    commander = using_tuned(make_agent("commander"))
    assert commander.guide(DUEL.opening) is shipped(DUEL.rules)
    fine_tune(DUEL, [1])
    assert commander.guide(DUEL.opening) is tuned_for(DUEL.opening) is not None


def test_a_fight_is_learned_once_and_another_has_its_own_network(runs):
    for _ in range(2):
        fine_tune(DUEL, [1, 1])
    assert len(runs.starts) == 2
    assert tuned_for(DUEL.with_settings(["players.hull_left=1"]).opening)
    assert not tuned_for(DUEL.with_settings(["players.armour=1"]).opening)
    assert not tuned_for(DUEL.with_settings(["round_limit=9"]).opening)


def test_another_opening_of_the_same_fight_is_practised_too(runs):
    fine_tune(DUEL.with_settings(["players.hull_left=1"]), [1])
    fine_tune(DUEL, [1])
    assert runs.starts == ["commander", fight_folder(DUEL.opening) / fine_tuning.BEST]


@pytest.mark.parametrize("name", ["adopted.safetensors", "best.safetensors", "record.json"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_file_is_ignored_and_then_replaced(runs, name, kept):
    fine_tune(DUEL, [1])
    path = fight_folder(DUEL.opening) / name
    whole = path.read_bytes()
    path.write_bytes(whole[: int(kept * len(whole))])
    assert (guide(DUEL) is shipped(DUEL.rules)) == (path == tuned_path(DUEL.opening))
    fine_tune(DUEL, [1])
    assert len(path.read_bytes()) == len(whole)
    assert guide(DUEL) is tuned_for(DUEL.opening) is not None


def test_the_fights_that_were_opened_longest_ago_are_forgotten(runs, monkeypatch):
    monkeypatch.setattr(fine_tuning, "KEPT_FIGHTS", 2)
    first, second, third = (DUEL.with_settings([f"round_limit={n}"]) for n in (7, 8, 9))
    for when, scenario in enumerate([first, second]):
        fine_tune(scenario, [1])
        os.utime(fight_folder(scenario.opening), (when, when))
    fine_tune(first, [1])
    fine_tune(third, [1])
    kept = set(fight_folder(first.opening).parent.iterdir())
    assert kept == {fight_folder(each.opening) for each in (first, third)}


def test_two_learners_of_one_fight_share_the_runs(runs):
    threads = [threading.Thread(target=fine_tune, args=(DUEL, [1] * 5)) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(runs.starts) == TuningRecord.read(fight_folder(DUEL.opening)).runs == 5


def test_what_is_learned_doesnt_depend_on_which_blip_is_which():
    game = Game(load("ghost-contacts"), 1)
    twin = game.scenario.at(game.position.resample(0, seed=5).resample(1, seed=6))
    assert twin.opening != game.position
    ours, theirs = ([each.opening for each in worlds_of(one)] for one in (game.scenario, twin))
    assert len(ours) > 10
    assert ours == theirs
    assert all(each.setup == game.position.setup for each in ours)


@pytest.mark.parametrize("name", ["set-piece", "screen", "pursuit"])
def test_a_roll_before_the_first_choice_is_no_novelty(name):
    scenario = load(name)
    trained, game = even_network(scenario.rules), Game(scenario, 1)
    for table in trained.network.layout.tables:
        trained.network.tensors[f"{table.name}.met"][:] = [[0], [255]]
    assert not trained.novelties(scenario.opening)
    trained.network.tensors["rulings.met"][1] = 0
    game.settle()
    assert trained.novelties(scenario.opening) == trained.novelties(game.position) != []


@pytest.mark.slow
def test_a_real_run_that_was_stopped_carries_on(monkeypatch):
    def stop(progress):
        if progress.steps:
            raise KeyboardInterrupt

    train, resume, resumed = fine_tuning.train, fine_tuning.resume, []
    monkeypatch.setattr(fine_tuning, "train", lambda *a, **k: train(*a, **k, on_progress=stop))
    with pytest.raises(KeyboardInterrupt):
        fine_tune(DUEL, [5000])
    monkeypatch.setattr(fine_tuning, "resume", lambda *a, **k: keep(resumed, resume(*a, **k)))
    fine_tune(DUEL, [5000])
    assert resumed[0].progress.steps >= 5000
    assert bool(tuned_for(DUEL.opening)) == bool(resumed[0].promotions)
    assert not (fight_folder(DUEL.opening) / fine_tuning.RUN).exists()


def keep(found, run):
    found.append(run)
    return run


@pytest.mark.slow
def test_a_network_that_plays_badly_doesnt_beat_search(monkeypatch):
    monkeypatch.setattr(fine_tuning, "TEST_GAMES", 20)
    blind = even_network(DUEL.rules).checkpoint
    random = np.random.default_rng(0)
    blind.tensors["moves.head0"] = random.normal(0, 30, blind.tensors["moves.head0"].shape)
    blind.tensors["moves.head0"] = blind.tensors["moves.head0"].astype("f4")
    assert not fine_tuning._beats_search([load("ambush")], Trained(blind, "A blind network"))
