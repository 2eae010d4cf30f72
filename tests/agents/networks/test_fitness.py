"""The quick trial that keeps a network out of a fight which it plays badly."""

from support.untrained import untrained

from voidmind.agents import make_agent
from voidmind.agents.networks import agents
from voidmind.agents.networks.fitness import FitnessTrial
from voidmind.agents.networks.trained import shipped
from voidmind.scenarios import RandomDice, load


def view_of(name):
    position = load(name).start()
    position.settle(RandomDice(0))
    return position.view(position.mover)


def scrambled(rules):
    trained = untrained(rules)
    trained.novelties = lambda view: []
    trained.network.parameters *= 8
    trained.network.refresh()
    return trained


def test_a_bad_network_is_found_out_and_a_good_one_is_kept():
    view = view_of("duel")
    assert not FitnessTrial(scrambled(view.rules), view).passes_quickly()
    assert FitnessTrial(shipped(view.rules), view).passes_quickly()


def test_a_long_fights_trial_needs_time():
    view = view_of("grand-alliance")
    trial = FitnessTrial(scrambled(view.rules), view)
    assert trial.passes_quickly()
    assert trial.passes(decisions=100)
    assert not trial.passes()


def test_a_commander_that_fails_it_then_searches_as_search_does(monkeypatch):
    view = view_of("grand-alliance")
    bad = scrambled(view.rules)
    monkeypatch.setattr(agents, "shipped", lambda rules: bad)
    commander = make_agent("commander", seed=1)
    assert commander.guide(view) is bad
    commander.choose(view)
    assert commander.guide(view) == make_agent("search").guide(view) != bad


def test_the_script_then_guides_the_commander(monkeypatch):
    view = view_of("duel")
    assert make_agent("commander").guide(view) is shipped(view.rules)
    bad = scrambled(view.rules)
    monkeypatch.setattr(agents, "shipped", lambda rules: bad)
    assert make_agent("commander").guide(view) is None
