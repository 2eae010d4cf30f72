"""Charges, close combat, morale, pinning and falling back."""

import pytest
from support.boarding import DOOR_AT, Table, unit

LOCKED = {"doors": [{"at": DOOR_AT, "state": "closed", "locked_by": "defender"}]}


def assault(attackers="5 marines", defenders="5 troopers", **keys):
    return Table(unit("E2", attackers), [unit("G2", defenders), "reserve"], "charge", **keys)


def broken(at, enemy="L2", left=5, **keys):
    """A unit that is falling back, just before its movement."""
    models = [{"count": 5, "profile": "marine", "left": left}]
    army = [unit(at, models, "falling-back"), "reserve"]
    return Table(army, enemy, "rooms", profiles=[{"name": "marine", "rules": []}], **keys)


def test_a_charge_goes_six_inches_to_a_square_beside_the_enemy():
    assert Table("D2", "G2", "charge").pick().squares == ["F2"]
    assert Table("C2", "G2", "charge").legal == {"pass"}


def test_there_is_no_contact_through_a_wall_or_a_closed_door():
    assert Table("D3", "D4", "charge").legal == {"pass"}
    assert Table("D3", "D4", "charge", ship={"doors": [DOOR_AT]}).pick().squares == ["D3"]


def test_a_charge_through_debris_is_rolled_for():
    table = Table("H2", "H5", "charge", ship={"damaged": ["H4"]}).pick()
    assert table.do("debris", 5).to("H4", 4).squad("a1").engaged
    assert table.models("a1") == 4


def test_chargers_gain_an_attack_and_the_quicker_strike_first():
    table = assault().charge("F2", 4, 3, 1, 0, 5)
    assert table.pools == [(10, 3), (4, 3), (3, 5), (3, 4), (2, 0)]
    assert table.squad("d1").engaged


def test_the_bonus_lasts_one_round_and_a_tie_needs_no_test():
    table = assault().charge("F2", 0, 0).until("charge", "defender").do("pass", 0, 0)
    assert table.pools == [(5, 3), (5, 4)]


def test_blows_of_equal_initiative_land_together():
    table = assault(defenders="2 marines").charge("F2", 2, 2, 0, 2, 1, 0)
    assert (table.models("a1"), table.at("d1")) == (4, "gone")


def test_the_last_unit_of_a_side_still_strikes_as_it_falls():
    table = Table(unit("E2", "1 marine"), unit("G2", "1 marine"), "charge")
    assert table.charge("F2", 1, 1, 0, 1, 1, 0).outcome == ("wiped-out", "draw")


def test_a_power_weapon_ignores_armour():
    table = assault("1 hero with power weapon", "5 marines").charge("F2", 1, 1, 0, 2)
    assert (table.pools[:3], table.models("d1")) == ([(4, 3), (1, 4), (4, 4)], 4)


def test_a_fist_doubles_strength_and_strikes_last():
    table = assault("1 marine with fist", "1 brute, 1 hero").charge("F2", 0, 0, 2, 2)
    assert (table.pools, table.at("d1")) == ([(3, 3), (2, 4), (2, 4), (2, 2)], "gone")


def test_frontage_limits_a_fight_in_a_corridor():
    table = Table(unit("H4", "10 marines"), unit("H3", "10 troopers"), "charge")
    assert table.charge("H4", 0, 0).pools == [(10, 3), (10, 4)]


@pytest.mark.parametrize(
    ("dice", "at"), [([5], "G2"), ([6, 2, 1], "gone"), ([6, 3, 1, 6], "H3")], ids=str
)
def test_the_loser_tests_less_the_difference_and_may_be_run_down(dice, at):
    table = assault().charge("F2", 2, 2, 0, 0, *dice)
    assert table.at("d1") == at
    assert table.squad("a1").engaged == (at == "G2")
    assert table.points == (at == "gone", 0)


def test_fearless_losers_take_the_difference_as_wounds():
    table = assault(defenders="5 swarm hunters").charge("F2", 0, 2, 2, 0, 1)
    assert (table.pools[-1], table.models("d1")) == ((2, 5), 2)


def test_units_in_contact_form_one_combat():
    table = Table("E2", [unit("G2", "5 troopers"), unit("G3", "5 troopers")], "charge")
    table.charge("F2", 1, 1, 0, 0, 0, 6, 6)
    assert table.pools[-4:] == [(4, 4), (5, 4), (2, 0), (2, 0)]


def test_a_unit_that_cannot_hurt_its_foe_may_fall_back():
    walker = unit("G2", "1 walker", "engaged")
    table = Table(unit("F2", "5 troopers", "engaged"), walker, "charge")
    assert table.pick().do("withdraw", 6, 1, 6).squad("a1").falling_back
    assert not table.squad("d1").engaged
    armed = unit("F2", "1 marine with fist", "engaged")
    assert Table(armed, walker, "charge").legal == {"pass"}


def test_a_walker_stunned_in_its_own_assault_loses_its_next_turn():
    table = assault("1 walker", "1 marine with fist").charge("F2", 0, 1, 5, 2)
    assert table.now == ("rooms", "defender")
    assert table.squad("a1").stunned


def test_a_file_can_open_on_a_fight():
    table = Table(unit("F2", "5 marines", "engaged"), unit("G2", "3 troopers", "engaged"), "fight")
    assert table.roll(0, 0).pools == [(5, 3), (3, 4)]


@pytest.mark.parametrize(
    ("models", "dice", "falls_back"),
    [
        ("9 troopers", [], False),
        ("8 troopers", [7], False),
        ("8 troopers", [8, 2], True),
        ("7 troopers, 1 hero", [10], False),
        ("8 swarm hunters", [], False),
    ],
)
def test_losing_a_quarter_in_a_phase_forces_a_test(models, dice, falls_back):
    table = Table("A2", unit("E2", models), "shoot").shoot(2, 2).do("pass", *dice)
    assert table.squad("d1").falling_back == falls_back


@pytest.mark.parametrize(("test", "pinned"), [(7, False), (8, True)])
def test_a_pinning_wound_can_cost_a_unit_its_turn(test, pinned):
    table = Table(unit("A2", "1 marine with long rifle"), unit("C2", "9 troopers"), "shoot")
    table.shoot(1, 1, 0, 0, test)
    for phase in ("move", "shoot", "charge"):
        assert (table.until(phase, "defender").legal == {"pass"}) == pinned
    assert "unit unit1" in table.until("move", "defender").legal


def test_a_saved_wound_does_not_pin():
    table = Table(unit("A2", "1 marine with long rifle"), unit("C2", "9 troopers"), "shoot")
    assert not table.shoot(1, 1, 0, 1).squad("d1").pinned


def test_a_unit_regroups_on_its_leadership():
    assert "unit unit1" in broken("H2").do("pass", 8).legal
    table = broken("H2").do("pass", 9, 6)
    assert (table.at("a1"), table.legal) == ("H4", {"pass"})


def test_regrouping_needs_half_strength_and_no_enemy_within_six_inches():
    assert broken("H2", left=2).do("pass", 3).at("a1") == "H3"
    assert broken("H2", "J2").do("pass", 3).at("a1") == "H3"
    assert not broken("H2", "K2", left=3).do("pass", 3).squad("a1").falling_back


def test_a_unit_falls_back_to_the_nearest_entrance_and_counts_as_killed():
    assert broken("C2", left=2).do("pass", 6).at("a1") == "A2"
    table = broken("C2", left=2).do("pass", 8)
    assert (table.at("a1"), table.points) == ("gone", (0, 1))


def test_a_unit_flees_past_a_friend_on_the_entrance():
    table = Table([unit("H4", "5 marines", "falling-back"), "H6"], "H3", "rooms").do("pass", 6)
    assert (table.at("a1"), table.at("a2")) == ("gone", "H6")


def test_a_unit_cut_off_from_the_nearest_entrance_takes_another_way():
    assert broken("H3", "H4").do("pass", 6).at("a1") == "F3"


def test_a_unit_cut_off_from_every_entrance_makes_for_a_clear_corridor():
    table = broken("H3", "A2", left=2, ship={"destroyed": ["H6"]})
    assert table.do("pass", 12).at("a1") == "H4"


@pytest.mark.parametrize(("test", "at", "points"), [(8, "D5", (0, 0)), (9, "gone", (0, 1))])
def test_a_trapped_unit_rallies_or_is_removed(test, at, points):
    table = broken("D5", left=1, ship=LOCKED).do("pass", test)
    assert (table.at("a1"), table.points, table.squad("a1").falling_back) == (at, points, False)
