"""Special rules, grenades, second profiles and leaders, each worked from the base game's rule."""

from collections import defaultdict

import pytest
from support.boarding import DOOR_AT, EAST, HERO, ON_TARGET, Table, unit

from voidmind.games.boarding.rules.codes import TOKENS
from voidmind.games.boarding.rules.tokens import model_count
from voidmind.scenarios import load

BLIPS = {"rulings": {"blips": True, "false_blips": 0}}


def volley(models, target="5 marines", **keys):
    return Table(unit("B2", models), [unit("E2", target), "reserve"], "shoot", **keys)


def assault(models, target="5 troopers", at="G2", **keys):
    """F3 is a square of cover."""
    start = "E2" if at == "G2" else "D3"
    return Table([unit(start, models), "waiting"], [unit(at, target), "reserve"], "charge", **keys)


def locked_in(models, target, *status, **keys):
    armies = unit("F2", models, "engaged"), unit("G2", target, "engaged", *status)
    return Table([armies[0], "reserve"], [armies[1], "reserve"], "fight", **keys)


def log(table):
    return " ".join(table.position.narrate(table.events, 0))


def odds(table, action):
    return table.position.narrator.odds(table.state, table.position.legal_action(action))


def gun(name, *rules):
    return {"weapons": [{"name": name, "rules": list(rules)}]}


# Shooting


def test_a_twin_linked_gun_rerolls_its_misses_once():
    table = volley("2 marines with linked rifle").shoot(1, 2, 0)
    assert table.pools == [(4, 3), (3, 3), (3, 4)]
    assert "re-rolls 3 misses (twin-linked), for 2 more hits" in log(table)


def test_it_overheats_only_on_the_second_roll():
    table = volley("1 marine with plasma", **gun("plasma", "twin-linked")).shoot(0, 1, 0, 1)
    assert table.pools == [(2, 3), (2, 3), (1, 2), (1, 2)]


def test_a_twin_linked_template_rerolls_to_wound():
    table = volley("1 marine with flamer", **gun("flamer", "twin-linked"), turn={"phase": "move"})
    table.move("C2").do("pass").shoot(4, 1, 1, 2)
    assert table.pools == [(1, 0), (4, 4), (3, 4), (2, 3)]


def test_a_twin_linked_blast_rerolls_a_scatter_once():
    rulings = {"corridor_damage": False}
    table = volley("1 marine with missile", **gun("missile", "twin-linked"), rulings=rulings)
    assert table.shoot(1, 12, EAST, ON_TARGET, 0).pools[-1] == (3, 4)
    table = volley("1 marine with missile", **gun("missile", "twin-linked"), rulings=rulings)
    assert "strays" in log(table.shoot(1, 12, EAST, 1, 12, EAST))


def test_a_rending_six_ignores_armour():
    table = volley("1 marine with rotary cannon", "10 marines").shoot(4, 3, 1, 2)
    assert (table.pools, table.models("d1")) == ([(4, 3), (4, 2), (3, 5), (2, 3)], 9)
    assert "1 of the wounds on Marines D1 ignores armour (rending)" in log(table)


def test_a_rending_six_wounds_any_toughness():
    giant = {"profiles": [HERO, {"name": "giant", "t": 10, "w": 5, "save": 2}]}
    table = volley("1 marine with rotary cannon", "1 giant", **giant).shoot(4, 2)
    assert (table.pools[1], table.squad("d1").wounds_taken[0]) == ((4, 6), 2)


def test_a_rending_six_adds_a_d3_against_armour():
    table = volley("1 marine with rotary cannon", "1 walker").shoot(1, 6, 2, 5)
    assert "scores 14 against armour 12" in log(table)
    assert table.at("d1") == "gone"


def test_a_sniper_wounds_on_four_rends_and_pins():
    table = volley("2 marines with long rifle", "10 brutes").shoot(2, 1, 1, 8)
    assert table.pools[1] == (2, 4)
    assert (table.models("d1"), table.squad("d1").pinned) == (9, True)


def test_a_missile_may_be_fired_as_krak():
    table = volley("1 marine with missile", "10 marines", rulings={"corridor_damage": False})
    assert table.pick().offered("shoot") >= {"shoot unit1", "shoot-alternative unit1"}
    assert "56% a shot of the krak missile" in odds(table, "shoot-alternative unit1")  # 2/3 of 5/6
    assert table.do("shoot-alternative unit1", 1, 1).models("d1") == 9
    assert "with the krak missile" in log(table)


def test_only_krak_can_harm_a_walker_or_a_door():
    table = volley("1 marine with missile", "1 walker").pick()
    assert table.offered("shoot ", "shoot-alt") == {"shoot-alternative unit1"}
    table = Table(unit("D2", "1 marine with missile"), phase="shoot")
    assert table.shoot(1, 5, at="shoot-door door1").door == "destroyed"


def test_the_relentless_fire_heavy_guns_on_the_move_and_still_charge():
    models = "1 heavy-armoured marine with machine gun"
    table = Table(unit("C2", models, "moved"), unit("E2", "5 marines"), "shoot").shoot(0)
    assert (table.pools, table.token("a1").no_charge) == ([(3, 3)], False)


def test_feel_no_pain_follows_the_save():
    table = volley("3 marines", "10 marines with feel no pain").shoot(4, 4, 1, 2)
    assert (table.pools[2:], table.models("d1")) == ([(4, 3), (3, 4)], 9)


@pytest.mark.parametrize(
    ("weapon", "action", "dice"),
    [("plasma", "shoot unit1", [2, 1]), ("missile", "shoot-alternative unit1", [1, 1])],
)
def test_it_is_no_use_against_ap2_or_twice_the_toughness(weapon, action, dice):
    table = volley(f"1 marine with {weapon}", "10 marines with feel no pain")
    assert table.shoot(*dice, at=action).models("d1") == 9


def test_stealth_improves_cover_and_some_guns_ignore_it():
    target = unit("F3", "10 troopers with stealth")
    assert Table(unit("C3", "1 marine"), target, "shoot").shoot(1, 1, 1).pools[2] == (1, 3)
    table = Table(unit("C3", "1 marine"), target, "shoot", **gun("heavy rifle", "ignores cover"))
    assert table.shoot(1, 1).models("d1") == 9


def test_some_heroes_are_never_killed_outright():
    table = volley("1 marine with cannon", "1 hero with no instant death").shoot(1, 1)
    assert table.squad("d1").wounds_taken[0] == 1


def test_a_huge_volley_is_rolled_in_handfuls():
    table = volley("30 marines", weapons=[{"name": "heavy rifle", "shots": 10}]).shoot(0, 0, 0)
    assert table.pools == [(250, 3), (250, 3), (100, 3)]


@pytest.mark.parametrize(
    ("models", "target"),
    [
        ("1 marine with long rifle", "10 marines with feel no pain"),
        ("1 trooper with cannon", "10 heavy-armoured marines"),
        ("1 marine with odd gun", "10 brutes with feel no pain"),
    ],
)
def test_the_odds_of_a_shot_are_those_of_its_rolls(models, target):
    odd = {"name": "odd gun", "range": 24, "strength": 3, "rules": "twin-linked, shred, rending"}
    table = volley(models, target, weapons=[odd]).pick()
    told = odds(table, "shoot unit1")
    table.position.apply("shoot unit1")
    lost, waiting = defaultdict(float), [(1.0, table.position)]
    while waiting:
        chance, position = waiting.pop()
        if position.is_chance:
            waiting += [(chance * share, after) for share, after in position.outcomes()]
        else:
            lost[10 - model_count(position.state.squads[TOKENS])] += chance
    assert f"{1 - lost[0]:.0%} a shot" in told


# Close combat


@pytest.mark.parametrize(("old", "first"), [(False, (3, 3)), (True, (5, 4))])
def test_a_walker_strikes_at_its_own_initiative(old, first):
    table = assault("1 walker", "5 troopers with rending", rulings={"fists_strike_last": old})
    assert table.charge("F2", 0, 0).pools[0] == first


def test_a_fist_strikes_at_initiative_one():
    slow = {"profiles": [{"name": "trooper", "i": 1}]}
    table = assault("1 marine with fist", "1 trooper", **slow).charge("F2", 1, 1, 1, 1, 0)
    assert (table.at("a1"), table.at("d1")) == ("gone", "gone")


def test_lightning_claws_reroll_wounds_ignore_armour_and_a_pair_adds_an_attack():
    table = assault("1 marine with lightning claws", "3 marines").charge("F2", 3, 1, 2, 0)
    assert (table.pools[:3], table.at("d1")) == ([(3, 4), (3, 4), (2, 4)], "gone")
    assert "3 hits in melee with the lightning claws" in log(table)


@pytest.mark.parametrize(("gear", "attacks"), [("pistol and blade", 3), ("pistol and fist", 2)])
def test_a_pistol_adds_an_attack_to_a_one_handed_weapon(gear, attacks):
    table = assault(f"1 marine with {gear}", "1 trooper").charge("F2", 0, 0)
    assert (attacks, 3) in table.pools


def test_a_furious_charge_adds_strength_and_initiative_for_one_round():
    table = assault("2 brutes").charge("F2", 1, 0, 0)
    assert table.pools == [(6, 3), (1, 3), (5, 4)]  # Strength 4, with the troopers at Initiative 3
    assert table.until("charge", "defender").do("pass", 0, 1, 0).pools == [(5, 4), (4, 3), (1, 4)]


def test_poison_wounds_on_its_number_and_rerolls_against_the_weak():
    table = assault("1 marine with poisoned").charge("F2", 2, 0, 0, 0)
    assert table.pools[1:3] == [(2, 4), (2, 4)]


@pytest.mark.parametrize(
    ("models", "slows", "first"),
    [("1 hero", True, (5, 4)), ("1 hero", False, (4, 3)), ("1 marine", True, (2, 3))],
)
def test_cover_slows_a_charge_without_assault_grenades(models, slows, first):
    table = assault(models, at="F3", rulings={"cover_slows_charges": slows})
    assert table.charge("E3", 0, 0).pools[0] == first


def test_cover_is_no_help_to_a_unit_that_is_already_fighting():
    army = [unit("D3", "1 hero"), unit("G3", "1 trooper", "engaged")]
    table = Table(army, unit("F3", "5 troopers", "engaged"), "charge")
    assert not table.move("E3").squad("a1").slowed


def test_debris_slows_a_charge_too():
    table = Table(unit("H2", "1 hero"), "H5", "charge", ship={"damaged": ["H4"]}).pick()
    assert table.do("debris", 5).to("H4", 1).squad("a1").slowed


def test_defensive_grenades_deny_the_attack_for_charging():
    table = assault("5 marines", "5 troopers with defensive grenades")
    assert table.charge("F2", 0, 0).pools[0] == (5, 3)


@pytest.mark.parametrize(("status", "needed"), [((), 6), (("immobilised",), 4)])
def test_a_grenade_is_one_attack_that_hits_a_moving_walker_on_a_six(status, needed):
    table = locked_in("5 marines", "1 walker", *status).roll(1, 5, 0)
    assert table.pools[0] == (5, needed)
    assert "with the krak grenades" in log(table)
    assert "scores 11 against armour 12" in log(table)


def test_a_fist_is_kept_where_it_does_more_than_a_grenade():
    assert locked_in("1 marine with fist", "1 walker").roll(0, 0).pools[-1] == (1, 4)


def test_melta_bombs_roll_two_dice_and_can_break_a_door():
    ship = {"doors": [{"at": DOOR_AT, "state": "closed", "locked_by": "defender"}]}
    table = Table(unit("D2", "1 marine with melta bombs"), phase="charge", ship=ship).pick()
    assert odds(table, "open door1").startswith("83%")  # 5 or more on 2D6
    assert (table.do("open door1", 5).pools, table.door) == ([(2, 0)], "destroyed")


# Morale


@pytest.mark.parametrize(("passes", "dice", "at"), [(True, [], "G2"), (False, [1, 6], "gone")])
def test_a_double_one_always_holds(passes, dice, at):
    table = assault("10 marines", "10 troopers", rulings={"double_one_passes": passes})
    assert table.charge("F2", 7, 7, 0, 0, 2, *dice).at("d1") == at


def test_the_stubborn_test_with_no_penalty():
    table = assault("10 marines", "10 troopers with stubborn").charge("F2", 7, 7, 0, 0, 7)
    assert table.squad("d1").engaged


def test_marines_who_are_caught_fight_on_and_take_the_difference_as_wounds():
    table = assault("1 hero with power weapon", "5 marines").charge("F2", 2, 2, 0, 12, 1, 6, 1)
    assert (table.pools[-1], table.models("d1"), table.squad("d1").engaged) == ((2, 3), 2, True)
    assert "is caught, and fights on (steadfast)" in log(table)


@pytest.mark.parametrize(("enemy", "dice", "regroups"), [("L2", [], True), ("H2", [2], False)])
def test_marines_regroup_without_a_test_at_any_strength_unless_an_enemy_is_near(
    enemy, dice, regroups
):
    last = unit("F2", [{"count": 10, "profile": "marine", "left": 1}], "falling-back")
    table = Table([last, "reserve"], enemy, "rooms").do("pass", *dice)
    assert table.squad("a1").falling_back != regroups


def test_heavy_armour_cannot_pursue():
    table = assault("1 heavy-armoured marine").charge("F2", 0, 2, 2, 12, 6)
    assert (table.squad("d1").falling_back, table.pools[-2:]) == (True, [(2, 0), (2, 0)])


def test_the_odds_of_breaking_off():
    table = Table(unit("F2", "5 troopers", "engaged"), unit("G2", "1 walker", "engaged"), "charge")
    assert odds(table.pick(), "withdraw") == "72% to be run down"  # 26 of 36, at 3 against 4


# Moving


@pytest.mark.parametrize(("models", "may"), [("5 swarm hunters", True), ("5 brutes", False)])
def test_the_fleet_charge_after_running(models, may):
    table = Table(unit("B2", models), "G2", "shoot").pick().do("run", 6).to("D2").do("pass")
    assert ("unit unit1" in table.legal) == may


def test_a_run_doesnt_show_which_blip_is_fleet_but_a_charge_after_it_does():
    army = [unit("H6", "5 swarm hunters"), unit("C5", "5 brutes")]
    table = Table(army, unit("I3", "5 marines", "revealed"), "shoot", **BLIPS)
    table.pick(1).do("run", 3).to("H5").pick(2).do("run", 3).to("D5")
    marks = [(each.ran, each.no_charge) for each in map(table.token, ("a1", "a2"))]
    assert marks == [(True, False)] * 2
    assert table.do("pass").pick(1).may_be("a1") == {"a1"}


def test_a_turbo_boost_goes_24_inches_and_gives_up_shots_and_charges():
    table = Table(unit("A2", "3 bikers"), "K2").pick().do("boost")
    assert "I2" in table.squares
    assert "J2" not in table.squares
    assert table.to("I2").do("pass").legal == {"pass"}
    assert table.do("pass").legal == {"pass"}


@pytest.mark.parametrize(("end", "saves"), [("G2", [(1, 3)]), ("F2", [])])
def test_it_gives_cover_from_18_inches_until_the_units_next_turn(end, saves):
    table = Table(unit("A2", "10 bikers"), unit("L2", "1 marine with cannon"))
    table.pick().do("boost").to(end).until("shoot", "defender")
    assert table.shoot(1, 1, *[1] * len(saves)).pools[2:] == saves
    assert not table.until("move").token("a1").flat_out


def test_only_bikes_boost_and_never_through_debris():
    assert "boost" not in Table(unit("A2", "3 bikers, 1 marine")).pick().legal
    table = Table(unit("H2", "3 bikers"), ship={"damaged": ["H4"]}).pick().do("boost")
    assert not {"H4", "H5", "debris"} & {*table.squares, *table.legal}


def test_a_blip_that_boosts_is_on_bikes():
    army = [unit("A2", "3 bikers"), unit("C5", "5 marines", move=12)]
    assert Table(army, **BLIPS).pick().do("boost").may_be("a1") == {"a1"}


# Leaders


def test_a_leader_falls_last_and_each_part_is_a_victory_point():
    table = volley("3 marines with cannon", "1 captain, 1 trooper")
    assert table.shoot(1, 1).points == (1, 0)
    assert list(table.squad("d1").models[:2]) == [0, 1]
    assert table.do("pass", 10).until("shoot").shoot(1, 1, 0).points == (2, 0)


def test_a_unit_that_is_lost_with_its_leader_is_two_points():
    table = assault("5 marines", "5 troopers, 1 hero with leader")
    assert table.charge("F2", 0, 2, 2, 0, 0, 12, 1, 6).points == (2, 0)


def test_a_medic_gives_its_unit_feel_no_pain_and_falls_after_it():
    table = volley("3 marines", "1 marine with medic, 1 marine").shoot(1, 1, 0, 0)
    assert (table.pools[-1], list(table.squad("d1").models[:2])) == ((1, 4), [0, 1])
    assert table.position.setup.units[TOKENS].groups[0].feel_no_pain == 4
    assert "(medic)" in log(table)


def test_a_leader_can_make_its_unit_fearless():
    zeal = {"special_rules": [{"name": "zeal", "like": "fearless", "shared": True}]}
    table = volley("3 marines", "4 troopers, 1 captain with zeal", **zeal).shoot(3, 3)
    assert not table.do("pass").rolls


def test_a_unit_moves_as_its_slowest_model():
    assert "D2" not in Table(unit("A2", "3 bikers, 1 captain")).pick().squares


# A scenario's own


def test_a_scenarios_own_rule_and_weapon_keep_their_names():
    own = {
        "special_rules": [{"name": "Bionics", "feel_no_pain": 6}],
        "melee_weapons": [{"name": "cog axe", "strength_bonus": 1, "ap": 5}],
    }
    table = assault("1 marine with cog axe", "5 troopers with Bionics", **own)
    assert table.charge("F2", 2, 2, 2, 0).pools[1:3] == [(2, 2), (2, 6)]
    assert "with the cog axe" in log(table)
    assert "shrugs off 2 of 2, on 6+ (Bionics)" in log(table)


def test_changing_a_stock_rule_changes_it_for_all_who_have_it():
    table = assault("2 brutes", special_rules=[{"name": "furious charge", "furious_charge": False}])
    assert table.charge("F2", 0, 0).pools[0] == (5, 4)


def test_the_mob_reads(shared):
    assert model_count(load(shared / "cases" / "mob.yaml").start().state.squads[0]) == 12


def test_eight_groups_of_thirty_models_all_fire():
    guns = "heavy rifle", "light rifle", "twin rifle", "machine gun", "pistol", "cannon", "melta"
    models = ["23 troopers", *(f"1 marine with {each}" for each in guns)]
    table = volley(models, "30 troopers").shoot(*[0] * 8)
    assert [count for count, _ in table.pools] == [46, 2, 2, 2, 3, 1, 1, 1]
