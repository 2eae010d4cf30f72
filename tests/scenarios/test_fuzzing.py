"""A quick share of what the fuzzers and the runner of random games in tools/ do at length."""

import time
from random import Random

import fuzz_readers
import oversized_files
import pytest
import random_games
from support.playing import GAMES

from voidmind.scenarios import Scenario, VoidmindError, decks, load

CASES = {"boarding": 30, "map": 30, "battlescribe": 20, "foundry": 20, "sheet": 20}


@pytest.mark.slow
@pytest.mark.parametrize("reader", fuzz_readers.READERS)
def test_a_damaged_file_is_refused_or_plays_to_its_end(reader, tmp_path):
    seeds = range(CASES.get(reader, 50))
    loaded = [fuzz_readers.run_case(reader, seed, tmp_path, samples=3) for seed in seeds]
    assert 0.15 < sum(loaded) / len(loaded) < 0.85, "the cases no longer try both outcomes"


def test_the_fuzzer_notices_a_position_that_is_captured_wrongly(tmp_path, monkeypatch):
    monkeypatch.setattr(Scenario, "at", lambda scenario, position: scenario)
    with pytest.raises(AssertionError, match="captured differently"):
        fuzz_readers.exercise(load("ambush"), Random(0), tmp_path)


@pytest.mark.parametrize("game", GAMES)
def test_random_games_end_under_any_rulings(game, monkeypatch):
    monkeypatch.setitem(random_games.GAMES_A_SCENARIO, game, 5)
    monkeypatch.setattr(random_games, "shipped", lambda game: [])
    assert random_games.play(game, 30, seed=1)


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("merge-bomb.yaml", "over 10,000 values"),
        ("many-ships.json", "npc: must hold at most 6"),
        ("deep.dd2vtt", "nested over 16"),
        ("vast-hall.dd2vtt", "158,404 floor squares"),
    ],
)
def test_an_oversized_file_is_refused_at_once(name, told, tmp_path):
    path, started = oversized_files.write(tmp_path / name), time.process_time()
    with pytest.raises(VoidmindError, match=told):
        decks.import_map(path) if path.suffix == ".dd2vtt" else load(path)
    assert time.process_time() - started < oversized_files.MAX_SECONDS
