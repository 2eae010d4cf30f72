"""A generated name always means the same scenario, whatever becomes of the agents."""

import hashlib
import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from support import shell_game
from support.playing import GAMES

from voidmind.rules.core import Position
from voidmind.rules.jit import Library
from voidmind.scenarios import game_entry, generate, load
from voidmind.scenarios.plugins import register

DIGESTS = {
    "void": "f2bf401005ce043f",
    "fleet": "4404c63854b122a9",
    "boarding": "188d2cfd754bbed7",
    "dance": "a36197baf3ead7e8",
    "torpedo": "09f35dd6ee782a1f",
}


def digest(game):
    made = [generate(game, seed, "test").as_data() | {"version": None} for seed in range(8)]
    return hashlib.sha256(json.dumps(made, sort_keys=True).encode()).hexdigest()[:16]


@pytest.fixture
def without_play(monkeypatch):
    """No value can be asked for, no compiled code run, and no script or network found."""

    def refuse(*arguments):
        raise AssertionError("a generator must not play or value a position")

    monkeypatch.setattr(Position, "true_value", refuse)
    monkeypatch.setattr(Library, "__getitem__", refuse)
    monkeypatch.setattr(Library, "load", refuse)
    entries = [*map(game_entry, GAMES), shell_game.ENTRY]
    bare = {each.name: replace(each, script_source="no:script", network=None) for each in entries}
    monkeypatch.setattr(register, "_GAMES", bare)


@pytest.mark.parametrize("game", GAMES)
def test_generated_scenarios_are_unchanged(game):
    """A deliberate change needs a new digest here, and a line in the changelog."""
    assert digest(game) == DIGESTS[game]


@pytest.mark.parametrize("game", GAMES)
def test_they_are_the_same_without_a_value_a_script_or_a_network(game, request):
    usual = digest(game)
    request.getfixturevalue("without_play")
    assert digest(game) == usual


@pytest.mark.usefixtures("without_play")
def test_a_game_with_no_rule_for_contests_generates_any_fight():
    assert game_entry("shells").format.fair_fight is None
    scenario = generate("shells", 7, "test")
    assert scenario.name == "shells:test:7"
    assert scenario.start() == load({"game": "shells"}).start()
    assert generate("shells", 7, "unusual").start() == scenario.start()


@pytest.mark.parametrize("game", ["void", "dance"])
def test_every_objective_has_its_share_of_fair_fights(game):
    draw, random = game_entry(game).format.fair_fight, Random(1)
    objectives = Counter(draw(random)["objective"] for _ in range(500))
    assert all(objectives[each] >= 15 for each in ("defeat", "escape", "survive", "hunt"))


def test_a_fair_void_fight_has_one_to_six_enemies():
    draw, random = game_entry("void").format.fair_fight, Random(1)
    assert {len(draw(random)["npc"]) for _ in range(500)} == {1, 2, 3, 4, 5, 6}
