"""The suite's rules and puzzles are as they were frozen, and a change to an agent is noticed."""

from dataclasses import replace

import pytest
import reference_page
from support.playing import GAMES
from support.untrained import untrained

from voidmind.agents.baselines import script
from voidmind.agents.search.budget import Budget
from voidmind.evaluation.benchmark import freezing
from voidmind.evaluation.benchmark.suite import REFERENCES, GameSuite, kind_of, suite_games, tiers
from voidmind.evaluation.benchmark.tally import reference_results, stored_game


@pytest.fixture(params=GAMES)
def suite(request):
    return GameSuite(request.param)


def test_the_rules_play_as_they_did(suite):
    """After a deliberate change of rules, run tools/freeze_suite.py."""
    found = freezing.conduct_of(freezing.walked(suite), references=())
    assert found == {freezing.RULES: suite.conduct[freezing.RULES]}


def test_a_change_to_a_script_or_to_search_is_caught(monkeypatch):
    suite, agents = GameSuite(GAMES[0]), ["random", "scripted", "search:100"]

    def changed():
        found = freezing.conduct_of(freezing.walked(suite), agents)
        return [name for name in found if found[name] != before[name]]

    before = freezing.conduct_of(freezing.walked(suite), agents)
    with monkeypatch.context() as patch:
        patch.setattr("voidmind.agents.names.read_budget", lambda kind, text: Budget(4))
        assert changed() == ["search:100"]
    usual = script.script_for(suite.rules)
    zeroed = replace(usual, weights=type(usual.weights)())
    monkeypatch.setattr("voidmind.agents.baselines.agents.script_for", lambda rules: zeroed)
    assert changed()[0] == "scripted"


def test_any_change_to_a_network_is_caught_but_none_to_its_notes(monkeypatch):
    suite, agents = GameSuite(GAMES[0]), ["policy", "commander:100", "search:100"]
    monkeypatch.setattr(freezing, "POSITIONS", 1)
    monkeypatch.setattr(freezing, "SEARCHED_POSITIONS", 1)

    def digests(trained):
        monkeypatch.setattr("voidmind.agents.networks.agents.shipped", lambda rules: trained)
        monkeypatch.setattr(freezing, "shipped_network", lambda rules: trained)
        return freezing.conduct_of(freezing.walked(suite)[:1], agents).items()

    def changed(trained):
        return {name for name, _ in digests(trained) - before}

    before = digests(nudged := untrained(suite.rules))
    nudged.network.tensors["moves.words"][-1] += 1e-6
    assert changed(nudged) == set(agents)
    assert not changed(untrained(suite.rules, seconds=60.0))


def test_every_scenario_loads_and_the_generated_are_from_the_test_split(suite):
    drawn = {deal: suite.draw(0, deal) for deal in range(128)}
    generated = {each.name for deal, each in drawn.items() if kind_of(deal) == "generated"}
    assert generated == {f"{suite.game}:test:{seed}" for seed in range(freezing.GENERATED)}
    named = {each.name for each in drawn.values()} - generated
    assert suite.draw(0, 0).entry.default_scenario in named


def test_the_puzzles_have_the_solvers_answers(suite):
    puzzles = [suite.puzzle(number) for number in range(len(suite.answers))]
    assert len(puzzles) >= 5
    for puzzle in puzzles:
        assert freezing.answers_to(puzzle) == pytest.approx(suite.answers[puzzle.name])


def test_the_tiers_cover_every_game_and_the_full_one_every_reference(suite):
    assert suite_games() == GAMES
    assert tuple(suite.pairs("full")) == REFERENCES
    assert all(len(suite.pairs(tier)) >= 3 for tier in tiers())


def test_the_page_of_reference_results_is_of_this_suite():
    """If not, run `voidmind benchmark --references` and tools/reference_page.py."""
    assert all(stored_game(GameSuite(game)) for game in GAMES)
    assert reference_page.PAGE.read_text("utf-8") == reference_page.page_for(reference_results())
