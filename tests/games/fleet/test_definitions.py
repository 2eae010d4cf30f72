"""Unit types and Tactics that a scenario defines, and officers' names in the log."""

import pytest
from support.fleet import Table, battle, commodore, execution, planning

from voidmind.games.fleet.rules.codes import Effect
from voidmind.scenarios import VoidmindError, load


def stats(unit):
    return unit.mobility, unit.firepower, unit.defense, unit.ew, unit.barrage


def test_a_type_starts_from_a_stock_one_an_earlier_one_or_ones():
    own = [
        {"name": "Missile Battery", "like": "heavy", "mobility": 0},
        {"name": "cruisers", "ew": 3},
        {"name": "Fort", "like": "missile battery", "defense": 5},
        {"name": "Tug", "ew": 0},
    ]
    table = Table({"wing1": "2 missile batteries"}, unit_types=own)
    assert [stats(each) for each in table.position.setup.rosters[0].types[1:6]] == [
        (2, 1, 1, 3, False), (1, 2, 2, 0, True), (0, 2, 2, 0, True), (0, 2, 5, 0, True),
        (1, 1, 1, 0, False),
    ]  # fmt: skip
    assert table.element("blue", "wing1").stacks[3].free[0] == 2


def test_a_tactic_starts_from_a_stock_one_under_the_rulings():
    own = [{"name": "Ram Them", "like": "full ahead", "difficulty": 3}]
    table = planning(tactics=own, rulings={"tactic_dice": 4})
    tactic = table.position.setup.tactics[4]
    assert (tactic.effect, tactic.amount, tactic.difficulty) == (Effect.CHARGE, 4, 3)
    assert table.do("tactic wing1 tactic5", 3).story == [
        "Blue's Admiral scores 3, needing 3, and the Tactic Ram Them works: +4 dice to the First "
        "Wing's Charge."
    ]


@pytest.mark.parametrize(
    ("key", "like"), [("unit_types", "Heavy Sqadron"), ("tactics", "Ful Ahead")]
)
def test_a_misspelt_like_is_refused(key, like):
    with pytest.raises(VoidmindError, match=rf"{key}\[1\].like: .*Did you mean"):
        load(battle(**{key: [{"name": "New", "like": like}]}))


def test_only_version_1_may_change_a_stock_type_under_two_names():
    twice = battle(
        unit_types=[{"name": "heavy", "ew": 2}, {"name": "Heavy Squadron", "defense": 3}]
    )
    assert stats(load(twice | {"version": 1}).start().setup.rosters[0].types[2]) == (
        1,
        2,
        3,
        2,
        True,
    )
    with pytest.raises(VoidmindError, match="used twice"):
        load(twice)


def test_an_officer_is_named_though_there_was_no_choice_of_whom():
    advised = planning({"staff": ["Purser"]}).do("advise")
    assert advised.story == ["Blue's Purser advises on the Tactic, which is now at +1."]
    led = execution({"line_officers": [commodore()]}).fight(["attack wing1"], dice=[0])
    assert led.story[:2] == [
        "Commodore leads Blue's First Wing, adding 2 dice.",
        "Blue's First Wing rolls for Attack: 0 successes on 7 dice.",
    ]
