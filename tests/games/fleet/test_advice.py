"""Advice covers a side's whole phase, not only its next small decision."""

from support.fleet import execution, planning

from voidmind.agents.advice.advise import advise
from voidmind.agents.baselines.agents import ScriptedAgent
from voidmind.agents.search.budget import Budget

WORN = {"stress": 5, "wing1": "2 cruisers, 3 disrupted cruisers"}


def advice_for(table):
    return advise(table.position, Budget(simulations=8), ScriptedAgent(0), seed=0)


def play_on(position, stage):
    """Roll the likeliest dice and make forced moves, until the side has a choice in this stage."""
    while position.stage == stage and len(legal := position.legal_actions()) < 2:
        if legal:
            position.apply(legal[0])
        else:
            position = max(position.outcomes(), key=lambda each: each[0])[1]
    return position


def follow(table, orders):
    position, stage = table.position.copy(), table.position.stage
    for order in orders:
        assert (position.stage, position.describe(order.action)) == (stage, order.text)
        position.apply(order.action)
        position = play_on(position, stage)
    return position


def test_the_plan_and_what_follows_it_are_all_of_a_sides_planning():
    table = planning(WORN, rulings={"round_limit": 2})
    advice = advice_for(table)
    assert advice.plan
    assert advice.then
    after = follow(table, advice.plan + advice.then)
    assert (after.state.phase.name, after.to_move) == ("PLANNING", "red")


def test_the_plan_is_all_of_a_sides_execution():
    table = execution(rulings={"round_limit": 1})
    advice = advice_for(table)
    assert len(advice.plan) > 2
    assert not advice.then
    after = follow(table, advice.plan)
    assert (after.state.phase.name, after.to_move) == ("EXECUTION", "blue")
