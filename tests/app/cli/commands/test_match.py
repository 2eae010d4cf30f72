"""What `match` says of luck, and `regret` of deeper positions."""

import shutil

import pytest

from voidmind.scenarios import all_games

ENTRY, OTHER = all_games()[:2]
MATCH = "match", ENTRY.default_scenario, "scripted", "scripted+easy", "--seed", 1, "--workers", 1


def test_the_adjusted_score_is_beside_the_plain_one(run):
    found, told = run(*MATCH, "--json").json, run(*MATCH).out
    assert found["adjusted"].keys() == {"score", "low", "high"}
    assert f"{found['score']:.3f}, or {found['adjusted']['score']:.3f} with luck taken out" in told
    assert f"need {found['saving']['pairs']['value']:.1f} times the games" in told


def test_a_game_without_a_network_says_nothing_of_luck(run, shells):
    arguments = "match", shells, "random", "random", "--workers", 1
    assert run(*arguments, "--json").json["adjusted"] is None
    assert "luck" not in run(*arguments).out


def test_a_named_network_must_fit_and_is_never_overwritten(run):
    shutil.copy(ENTRY.network, mine := "mine.safetensors")
    short = *MATCH, "--games", 4, "--json"
    assert run(*short, "--adjust-with", mine).json == run(*short).json
    assert "never overwritten" in run(*short, "--adjust-with", mine, "--out", mine).mistake
    assert "trained for the game" in run(*short, "--adjust-with", OTHER.network).mistake
    assert "no such file" in run(*short, "--adjust-with", "none.safetensors").mistake


@pytest.mark.slow
def test_regret_gives_deeper_positions_beside_the_endgames(run):
    arguments = "regret", "solver", "random", "--game", ENTRY.name, "--positions", 2
    plain, found = run(*arguments, "--json").json, run(*arguments, "--deep", "--json").json
    deep = found.pop("deep")
    assert (found, deep["rounds"]) == (plain, 3)
    assert deep["agents"]["solver"]["all"]["regret"] == pytest.approx(0, abs=1e-8)
    assert deep["agents"]["random"]["all"]["regret"] >= 0.05
    assert "3 rounds to go: a decision in the first round" in run(*arguments, "--deep").out


def test_regret_names_a_game_that_has_no_tiny_fights(run, shells):
    assert "no tiny fights for shells" in run("regret", "--deep").mistake
