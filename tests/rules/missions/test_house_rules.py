"""House rules, worked through in void combat."""

import pytest
from support.void import MISS, PARTIAL, Table, gunship, hulk

from voidmind.envs.render.text import text_picture
from voidmind.rules.core import GivenDice
from voidmind.rules.missions.standing import standing
from voidmind.scenarios import load


def under(rules, *npc, **keys):
    return Table(*npc, defines={"house_rules": rules}, **keys)


def offered(played):
    return set(map(played.position.action_name, played.position.legal_actions()))


def odds(played, action):
    position = played.position
    return position.narrator.odds(position.state, position.legal_action(action))


def test_the_nebula_forbids_locks_and_hides_distant_ships():
    ships = hulk(name="Near"), hulk(name="Far", range="augury")
    assert {"lock npc1", "fire weapon1 npc2"} <= offered(Table(*ships))
    played = under(["nebula"], *ships)
    aimed = {each for each in offered(played) if "npc" in each}
    assert aimed == {"fire weapon1 npc1"}
    assert "Far" in text_picture(played.position, None)
    assert "Far" not in text_picture(played.position, 0)


def test_the_flare_strips_a_shield_once_each_round():
    played = under(["flare"], shields=3).settle()
    assert played.position.state.ships[0].shields == 2
    assert load(played.scenario.at(played.position).as_data()).start() == played.position
    for _ in range(4):
        played.do("pass")
    assert played.position.state.ships[0].shields == 1


def test_the_ace_rerolls_one_miss_a_round():
    played = under(["ace"])
    # 2d10 + 2 misses 21 times in 100, and gets 15 or more 36 times.
    assert odds(played, "fire weapon1 npc1").startswith("96% to succeed, 44% for 15+")
    played.do("fire weapon1 npc1", MISS, PARTIAL, 5)
    assert "Ace gunner: Lantern re-rolls." in played.position.narrate(played.events)
    assert odds(played, "fire weapon1 npc1").startswith("79% to succeed")
    played.do("fire weapon1 npc1", MISS).do("pass").do("pass")
    assert odds(played, "fire weapon1 npc1").startswith("96% to succeed")


@pytest.mark.parametrize(
    ("when", "applies"),
    [
        ({}, True),
        ({"who": "npc"}, False),
        ({"against": "Rat"}, True),
        ({"against": "Wolf"}, False),
        ({"from_round": 2}, False),
        ({"until_round": 1}, True),
        ({"is": "damaged"}, True),
        ({"is": "half-strength"}, False),
        ({"is": "unhurt"}, False),
        ({"within": "artillery"}, True),
        ({"within": "boarding"}, False),
        ({"beyond": "boarding"}, True),
        ({"beyond": "artillery"}, False),
    ],
)
def test_conditions(when, applies):
    rule = {"when": when, "then": {"modify": "damage", "by": 4}}
    played = under([rule], hulk(name="Rat"), hulk(name="Wolf"), hull=10, hull_left=6)
    played.do("fire weapon1 npc1", PARTIAL, 5)
    assert played.position.state.ships[4].hull == 50 - 5 - 4 * applies


def test_a_stat_is_changed_while_the_rule_holds():
    rule = {"when": {"who": "npc", "is": "unhurt"}, "then": {"change": "armour", "by": 3}}
    played = under([rule]).do("fire weapon1 npc1", PARTIAL, 5).do("fire weapon1 npc1", PARTIAL, 5)
    assert played.position.state.ships[4].hull == 50 - 2 - 5


def test_damage_on_a_roll_strikes_each_ship_in_the_place_as_its_turn_ends():
    when = {"at": "turn-end", "who": "npc", "in": "boarding range", "roll": "4+"}
    rule = {"name": "Debris", "when": when, "then": {"damage": "1d5+1"}}
    ships = hulk(range="boarding"), hulk(), hulk(range="boarding")
    played = under([rule], *ships, turn={"phase": "drift"}).settle(3, 4, 2)
    assert [each.hull for each in played.position.state.ships[4:7]] == [50, 50, 47]
    assert standing(played.position)["House rules"] == [
        "Debris: each of the NPC side's ships takes 1d5+1 Hull damage in boarding range as its "
        "turn ends, on a 4+"
    ]


def test_a_rule_that_would_leave_no_move_gives_way():
    played = under([{"when": {"who": "npc"}, "then": {"forbid": "fire"}}], gunship())
    played.do("fire weapon1 npc1", PARTIAL, 5, 5)  # a gun that bears must answer
    assert "in reply" in " ".join(played.position.narrate(played.events))


def test_what_strikes_as_the_first_round_begins_is_told():
    position = load(load("ambush").as_data() | {"house_rules": ["flare"]}).start()
    told = f"Solar flare: Lantern gets -1 Shields (now {position.state.ships[0].shields - 1})."
    assert told in position.narrate(position.settle(GivenDice()))


@pytest.mark.parametrize(
    ("left", "dice", "lines"),
    [
        (8, (), ["Dock: Lantern gets +2 Hull (now 10)."]),
        (10, (), []),
        (10, (6,), ["Dock: the roll for Lantern is 6.", "Dock changes nothing for Lantern."]),
    ],
)
def test_a_change_is_told_as_far_as_it_went(left, dice, lines):
    when = {"who": "Lantern", "at": "round-start", "roll": 4 if dice else None}
    rule = {"name": "Dock", "when": when, "then": {"change": "hull", "by": 5}}
    played = under([rule], hull=10, hull_left=left).settle(*dice)
    assert played.position.narrate(played.events) == lines


@pytest.mark.parametrize(("by", "said"), [(50, "back on 1+"), (-50, "no roll brings")])
def test_a_repair_is_never_said_to_need_a_face_that_the_die_lacks(by, said):
    ships = hulk(conditions=["weapons"], hidden="silent"), hulk()
    played = under([{"then": {"modify": "npc-repair", "by": by}}], *ships, turn={"phase": "npc"})
    assert said in odds(played, "npc-repair npc1")
