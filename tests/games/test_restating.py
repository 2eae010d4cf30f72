"""Giving one stat of a stock thing changes that stat alone, and a sign is never just dropped."""

import pytest
from support.boarding import fight, unit

from voidmind.games.dance.rules.codes import Skill
from voidmind.scenarios import VoidmindError, load


def both_ways(data):
    """The setup, which must also survive being written out and read back."""
    scenario = load(data)
    assert load(scenario.as_data()).start() == scenario.start()
    return scenario.start().setup


def marines(**keys):
    return both_ways(fight(unit("A2", "5 marines"), **keys)).units[0].groups[0]


@pytest.mark.parametrize("name", ["marine", "Marines"])
@pytest.mark.parametrize(
    ("key", "field", "value"), [("ld", "leadership", 9), ("ws", "ws", 3), ("save", "save", 7)]
)
def test_a_stock_profile(name, key, field, value):
    wanted = marines()
    setattr(wanted, field, value)
    assert marines(profiles=[{"name": name, key: value}]) == wanted


def test_a_stock_weapon():
    wanted = marines()
    wanted.guns[0].range = 30
    assert marines(weapons=[{"name": "heavy rifle", "range": 30}]) == wanted
    with pytest.raises(VoidmindError, match=r"weapons\[1\].strength: is missing"):
        marines(weapons=[{"name": "shotgun", "range": 12}])


def test_a_stock_tactic():
    data = load("skirmish").as_data()
    wanted = both_ways(data)
    wanted.tactics[1].amount = 5
    assert both_ways(data | {"tactics": [{"name": "close ranks", "amount": 5}]}) == wanted


def torpedo(**keys):
    return {"game": "torpedo", "blue": [{"class": "cruiser"} | keys], "red": ["frigate"]}


@pytest.mark.parametrize(
    ("keys", "armour"),
    [
        ({}, (5, 6)),
        ({"armour": "5+"}, (5, 5)),
        ({"armour": 4, "prow_armour": 6}, (4, 6)),
        ({"prow_armour": 4}, (5, 4)),
    ],
)
def test_one_armour_value_holds_all_round(keys, armour):
    design = both_ways(torpedo(**keys)).designs[0]
    assert (design.armour, design.prow_armour) == armour


def dance(**keys):
    return {"game": "dance", "players": [{"class": "frigate"} | keys], "npc": ["raider"]}


def test_a_signed_skill_is_a_bonus_on_the_crews_rating():
    skills = {"pilot": "+20", "ballistic_skill": "+10%", "tech_use": -10, "scrutiny": "35"}
    assert both_ways(dance(crew=50, skills=skills)).designs[0].skills[:6] == [
        70,
        60,
        40,
        35,
        50,
        50,
    ]
    trained = load(dance(skills=skills), {"crew_rating": 60})
    assert trained.start().setup.designs[0].skills[Skill.PILOT] == 80
    with pytest.raises(VoidmindError, match="pilot: comes to 110 with a crew of 90"):
        load(dance(crew=90, skills=skills))


@pytest.mark.parametrize(
    "data",
    [
        {"game": "void", "players": {"class": "cruiser", "armour": "+2"}, "npc": ["raider"]},
        dance(crew="+2"),
        torpedo(turrets="+2"),
        fight(profiles=[{"name": "marine", "ld": "+2"}]),
        {"game": "fleet", "unit_types": [{"name": "cruiser", "firepower": "+2"}]},
    ],
    ids=lambda data: data["game"],
)
def test_a_sign_on_any_other_stock_number_is_ambiguous(data):
    with pytest.raises(VoidmindError, match="could be 2, or 2 more than usual"):
        load(data)


def test_adding_to_a_stock_list_never_drops_what_is_in_it():
    scenario = load({"game": "void", "players": "cruiser", "npc": ["raider"]})
    with pytest.raises(VoidmindError, match=r"would drop that\. Give the whole list"):
        scenario.with_settings(["npc.1.weapons+=dorsal lance"])
    assert len(scenario.with_settings(["allies+=frigate"]).file.allies) == 1


@pytest.mark.parametrize(
    ("scenario", "setting", "meant"),
    [
        ("derelict", "profiles=[{name: Space Marine, ld: 9}]", "marine"),
        ("derelict", "profiles=[{name: marnie, ld: 9}]", "marine"),
        ("derelict", "weapons=[{name: plasma gun, strength: 8}]", "plasma"),
        ("set-piece", "unit_types=[{name: Crusier, firepower: 4}]", "cruiser"),
        ("derelict", "profiles=[{name: Marines, ld: 9}]", None),
        ("derelict", "profiles=[{name: ogre, ld: 9}]", None),
        ("set-piece", "unit_types=[{name: Cruisers, firepower: 4}]", None),
    ],
)
def test_a_misnamed_change_to_a_stock_thing_is_pointed_out(scenario, setting, meant):
    doubts = load(scenario).with_settings([setting]).doubts
    assert [str(each).rpartition("name it ")[2] for each in doubts] == [f"{meant!r}."] * bool(meant)


def test_a_new_profile_that_is_used_raises_no_doubt():
    data = fight(unit("A2", "5 space marines"), profiles=[{"name": "space marine", "ld": 9}])
    assert not load(data).doubts
