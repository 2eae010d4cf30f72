"""The quick trial that keeps a network out of a fight which it plays badly."""

from support.untrained import untrained

from voidmind.agents import make_agent
from voidmind.agents.networks import agents
from voidmind.agents.networks.fitness import loses_to_the_script
from voidmind.agents.networks.trained import shipped
from voidmind.scenarios import RandomDice, load


def view_of(name):
    position = load(name).start()
    position.settle(RandomDice(0))
    return position.view(position.mover)


def scrambled(rules):
    trained = untrained(rules)
    trained.network.parameters *= 8
    trained.network.refresh()
    return trained


def test_a_bad_network_is_found_out_and_a_good_one_is_kept():
    view = view_of("duel")
    assert loses_to_the_script(scrambled(view.rules), view)
    assert not loses_to_the_script(shipped(view.rules), view)


def test_a_long_fight_gets_no_trial():
    view = view_of("grand-alliance")
    assert not loses_to_the_script(scrambled(view.rules), view)


def test_the_script_then_guides_the_commander(monkeypatch):
    view = view_of("duel")
    assert make_agent("commander").guide(view) is shipped(view.rules)
    bad = scrambled(view.rules)
    monkeypatch.setattr(bad, "novelties", lambda view: [])
    monkeypatch.setattr(agents, "shipped", lambda rules: bad)
    assert make_agent("commander").guide(view) is None
