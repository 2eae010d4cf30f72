"""The full table of criticals, repairs that take time, and strained engines."""

import pytest
from support.dance import MISS, FullTable, engaged, frigate, gun, hulk

from voidmind.games.dance.rules.codes import PER_SIDE
from voidmind.games.dance.rules.ships import piloting, speed


def critical(*dice, qualities=(), **keys):
    """A lance does 5 damage to Tithe, and a critical."""
    weapons = [gun("lance", qualities=list(qualities))]
    return FullTable(hulk(), weapons=weapons, turn=engaged(), **keys).fire([10], 1, *dice)


def crew(table):
    return table.tithe.population, table.tithe.morale


def test_a_one_costs_crew_and_puts_nothing_out():
    table = critical(1, 10, 3)
    assert (crew(table), table.out()) == ((85, 92), [])
    assert table.story[-1] == "Tithe loses 10 Population and 3 Morale, leaving 85 and 92."


def test_a_two_cant_reach_the_engines():
    assert critical(2).legal == {"knock-out weapon1", "knock-out weapon2", "knock-out sensors"}
    assert critical(2, 3, rulings={"component_pick": "random"}).out() == ["sensors"]


@pytest.mark.parametrize(("face", "test"), [(7, 40), (8, 0)])
def test_thrusters_may_be_left_unable_to_turn(face, test):
    table = critical(4, [face])
    assert piloting(table.position.setup, table.state, PER_SIDE) == test


@pytest.mark.parametrize(("face", "left"), [(7, 4), (8, 1)])
def test_engines_may_be_left_at_speed_one(face, left):
    table = critical(6 - 1, [face], qualities=["destructive"])
    assert speed(table.position.setup, table.state, PER_SIDE) == left


def test_a_fire_costs_crew_as_it_breaks_out():
    table = critical(5, 2, 9)
    assert (table.tithe.burning, crew(table)) == (True, (93, 86))


def test_an_incendiary_weapon_rolls_no_result():
    assert critical(2, 9, qualities=["incendiary"]).tithe.burning


def test_a_vaporising_weapon_strikes_twice():
    table = critical(2, qualities=["vaporising"]).do("knock-out sensors").do("knock-out weapon1")
    assert table.out() == ["dorsal macrocannon 1", "sensors"]
    assert crew(critical(1, 4, 1, 6, 2, qualities=["vaporising"])) == (85, 92)


def test_a_crew_that_a_breach_finishes_surrenders():
    table = FullTable(hulk(morale=8), weapons=[gun("lance")], turn=engaged()).fire([10], 1, 1, 1, 3)
    assert table.result == ("npc-beaten", 1)


@pytest.mark.parametrize(
    ("face", "die", "turns"), [(50, [3], 3), (30, [3], 1), (20, [5], 2), (10, [], 1)]
)
def test_a_repair_takes_a_die_of_turns_less_its_degrees(face, die, turns):
    table = FullTable(crew=60, disabled=["engines"]).do("repair engines", [face], *die)
    for _ in range(turns):
        assert table.out(0) == ["engines"]
        assert not table.offered("repair")
        table.end_round()
    assert (table.out(0), speed(table.position.setup, table.state, 0)) == ([], 8)


def test_a_new_hit_undoes_the_work():
    mending = frigate(out=["sensors"], repairs={"sensors": 1})
    table = FullTable(mending, weapons=[gun("lance")], turn=engaged()).fire([10], 3)
    assert table.end_round().out() == ["sensors"]


@pytest.mark.parametrize(("face", "left"), [(40, 9), (20, 11), (41, 8), (59, 8)])
def test_flank_speed_is_safe_short_of_two_degrees_of_failure(face, left):
    table = FullTable().do("flank-speed", [face])
    assert speed(table.position.setup, table.state, 0) == left


def test_two_degrees_of_failure_cripple_the_engines():
    assert FullTable().odds("flank-speed") == "40% to succeed, 41% to cripple the engines"
    assert FullTable().do("flank-speed", [60], [8]).story == [
        "Lantern fails to make flank speed (40).",
        "Lantern has driven its engines too hard.",
        "Lantern loses its engines until repaired.",
        "The damage is severe: Lantern is down to Speed 1.",
    ]
    assert FullTable(rulings={"flank_strain": False}).do("flank-speed", MISS).out(0) == []
