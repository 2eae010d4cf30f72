"""Arrivals and doctrine, worked through in void combat."""

import pytest
from support.void import PARTIAL, Table, gunship, hulk

from voidmind.agents import advise
from voidmind.agents.search.budget import Budget
from voidmind.app.common.advice_text import advice_lines
from voidmind.app.common.position_text import standing as waiting_for
from voidmind.rules.missions.standing import standing

NPC_TURN = {"phase": "npc"}


def offered(played):
    return set(map(played.position.action_name, played.position.legal_actions()))


def arriving(arrival, first=None, **keys):
    defines = {"arrivals": [{"who": "Wolf"} | arrival]}
    return Table(first or hulk(name="Rat"), hulk(name="Wolf"), defines=defines, **keys)


def test_a_ship_comes_as_its_round_begins():
    played = arriving({"round": 2}, turn=NPC_TURN)
    assert standing(played.position) == {"Arrivals": ["Wolf will arrive in round 2"]}
    assert not standing(played.position, 0)
    assert played.position.narrate(played.do("pass").events) == [
        "Round 2 begins.",
        "Reinforcements arrive: Wolf.",
    ]
    assert "fire weapon1 npc2" in offered(played)


def test_a_roll_to_arrive_has_exact_odds_and_takes_a_real_die():
    played = arriving({"roll": "5+"})
    assert waiting_for(played.position) == "A roll is due, 1d6: 5+ for Wolf to arrive."
    came = [chance for chance, after in played.position.outcomes() if after.state.progress.arrived]
    assert came == [pytest.approx(1 / 3)]
    assert "fire weapon1 npc2" not in offered(played.settle(4))


def test_help_that_is_called_keeps_a_beaten_side_in_the_fight():
    weak = hulk(name="Rat", conditions=["shields"], hull_left=0)
    played = arriving({"once": "Rat", "is": "crippled"}, weak).do("fire weapon1 npc1", PARTIAL, 5)
    assert not played.position.is_over
    never = arriving({"once": "Rat", "is": "escaped"}, weak).do("fire weapon1 npc1", PARTIAL, 5)
    assert never.position.score("players") == 1


def following(doctrine, *npc, **keys):
    return Table(*npc, defines={"doctrine": [doctrine]}, turn=NPC_TURN, **keys)


def test_a_ship_withdraws_only_once_it_is_crippled():
    doctrine = {"who": "Rat", "withdraws": "crippled"}
    sound = following(doctrine, hulk(name="Rat", aspect="parallel"), hulk())
    assert {"turn npc1 closing", "pass"} <= offered(sound)
    crippled = hulk(name="Rat", aspect="parallel", conditions=["weapons"])
    assert offered(following(doctrine, crippled, hulk())) == {"turn npc1 away"}


def test_a_named_target_comes_first():
    allies = [{"name": "Pilgrim", "class": "raider"}]
    played = following({"who": "npc", "targets": "Pilgrim"}, gunship(), allies=allies)
    assert {each for each in offered(played) if "fire" in each} == {"npc-fire npc1 weapon2 ally1"}


def test_a_guard_keeps_to_its_ward():
    guard, ward = hulk(name="Dog", aspect="parallel"), hulk(name="Sheep", range="beyond")
    played = following({"who": "Dog", "guards": "Sheep"}, guard, ward)
    assert offered(played) == {"turn npc1 away"}


def test_advice_says_what_a_doctrine_costs():
    """The last shot of the fight would finish Pilgrim, but the doctrine aims it elsewhere."""
    marks = ["shields", "weapons", "enginarium"]
    allies = [
        {"name": "Pilgrim", "class": "frigate", "armour": 0, "hull_left": 0, "conditions": marks}
    ]
    defines = {
        "goals": [{"side": "npc", "destroy": "Pilgrim"}],
        "doctrine": [{"who": "Rat", "targets": "Lantern"}],
    }
    keys = {"turn": NPC_TURN, "rulings": {"round_limit": 1}, "allies": allies}
    position = Table(gunship(name="Rat"), defines=defines, **keys).position
    lines = advice_lines(advise(position, Budget(simulations=50), seed=1))
    told = "  Doctrine: Rat goes for Lantern first. Keeping to it takes 100% off the odds."
    assert told in lines
    assert "  Without it, the best move is: Rat fires its prow macrobattery at Pilgrim." in lines


@pytest.mark.parametrize(("plight", "is_over"), [("destroyed", False), ("escaped", True)])
def test_help_that_waits_for_a_kill_keeps_the_fight_going_past_a_crippling(plight, is_over):
    played = arriving({"once": "Rat", "is": plight}, hulk(name="Rat", conditions=["weapons"]))
    assert played.position.is_over == is_over
