"""Ramming, boarding, hit and run, and evasive manoeuvres."""

import pytest
from support.dance import MISS, FullTable, Table, engaged, frigate, gun, hulk

from voidmind.games.dance.rules.codes import EventKind, Fate, Grapple
from voidmind.games.dance.scenario.table import KIT
from voidmind.scenarios import GivenDice
from voidmind.scenarios.editing.forms import form_data, read_form, with_changes

KINDS = "ram", "board", "hit-and-run"
BOTH_FAIL = [100, 100]


def close(*npc, **keys):
    return FullTable(*npc or [frigate()], turn=engaged("short"), **keys)


@pytest.mark.parametrize(
    ("distance", "kinds"), [("long", ()), ("normal", KINDS[2:]), ("short", KINDS)]
)
def test_what_each_range_allows_until_the_guns_open(distance, kinds):
    table = FullTable(turn=engaged(distance))
    assert table.offered(*KINDS) == {f"{kind} npc1" for kind in kinds}
    assert not table.fire(MISS).offered(*KINDS)
    assert not Table(turn=engaged(distance)).offered(*KINDS)


@pytest.mark.parametrize(
    ("ship_class", "dice", "armour"),
    [
        ("transport", [5], 13),
        ("raider", [5], 16),
        ("frigate", [10], 18),
        ("light-cruiser", [5, 5], 19),
        ("battlecruiser", [10, 10], 20),
        ("grand-cruiser", [10, 10, 10], 21),
    ],
)
def test_a_ram_does_its_hulls_dice_and_its_armour_past_shields(ship_class, dice, armour):
    table = close(hulk(armour=15, shields=3), hull=50, **{"class": ship_class}).do(
        "ram npc1", [1], dice, 5
    )
    assert table.tithe.hull == 100 - (sum(dice) + armour - 15)
    assert table.lantern.hull == 50 - max(0, 15 + 5 - armour)
    assert table.actor == "Tithe"


def test_a_ram_needs_piloting_less_twenty_and_costs_the_guns_either_way():
    assert close().odds("ram npc1") == "40% to strike, for 1 to 10 damage, and 1 to 5 to itself"
    table = close().do("ram npc1", [41])
    assert (table.story, table.actor) == (["Lantern fails to ram Tithe (40)."], "Tithe")


def test_a_prow_adds_dice_and_armour():
    table = close(components=["armoured prow", "reinforced prow"]).do(
        "ram npc1", [1], [1, 2], [3], 5
    )
    assert (table.tithe.hull, table.lantern.hull) == (35 - (6 + 6), 35)


def test_the_rammer_is_hurt_even_if_its_target_is_lost():
    table = close(frigate(morale=1), hull_left=2).do("ram npc1", [1], 1, 2)
    assert table.result == ("both-beaten", 0.5)


def test_a_ship_with_no_weapons_can_still_close():
    assert FullTable(weapons=[]).do("engage npc1", 1).do("bear-short fore").offered("ram")


@pytest.mark.parametrize(("order", "dice"), [("ram", [MISS, 10, 1]), ("hit-and-run", [MISS])])
def test_closing_in_forfeits_the_volley(order, dice):
    table = FullTable(frigate(), turn=None, surprise="players", weapons=["dorsal laser battery"])
    table.do("engage npc1", 1).do("bear-short fore").do(f"{order} npc1", *dice)
    assert table.story[0] == "Lantern has closed with Tithe, so it loses the opening volley."


@pytest.mark.parametrize(
    ("npc", "keys", "tests"),
    [
        (frigate(), {}, (60, 60)),
        (frigate(turrets=0, hull_left=14), {}, (100, 35)),
        (frigate(population=91), {}, (60, 60)),
        (frigate(population=90), {}, (70, 60)),
        (frigate(population=10), {}, (100, 35)),
        (frigate(repelling=15), {"components": ["barracks"]}, (80, 75)),
    ],
)
def test_command_in_a_boarding_action(npc, keys, tests):
    position = close(npc, **keys).position
    position.apply("board npc1")
    position.roll(GivenDice([[40]]))
    assert position.roll(GivenDice([[50, 50]])).events[0].values[2:4] == tests


def test_each_degree_costs_the_loser_dice_of_crew_and_then_it_tests_morale():
    assert close().do("board npc1", [40], [20, 40], [5, 5], [4, 3], [93]).story == [
        "Lantern grapples Tithe (40).",
        "Lantern's boarders fight aboard Tithe (60 against 60): Lantern wins by 2 degrees.",
        "Tithe loses 10 Population and 7 Morale, leaving 90 and 93.",
        "Tithe's crew fights on (Morale 93).",
    ]


def test_the_boarder_can_lose_and_surrender():
    table = close(allies=[frigate()]).do("board npc1", [40], [61, 50], 1, 1, [100])
    assert (table.lantern.fate, table.tithe.grapple) == (Fate.SURRENDERED, Grapple.NONE)


def test_degrees_go_on_the_hull_when_that_cripples():
    table = close(frigate(hull_left=2, morale=90)).do("board npc1", [40], [1, 100], [1])
    assert table.result == ("npc-beaten", 1)


def test_grappled_ships_neither_fly_nor_fire_and_fight_once_a_round():
    table = close().do("board npc1", [40], BOTH_FAIL)
    assert table.legal == {"aid", "repel-boarders", "break-free", "pass"}
    assert table.do("pass").legal == {"aid", "break-free", "pass"}
    assert table.do("pass", BOTH_FAIL).events_of(EventKind.BOARDING)


def test_breaking_free_leaves_the_turn_and_failing_costs_twenty():
    grappled = {"boarding": "Tithe", "turn": {"ship": "Tithe"}}
    assert FullTable(frigate(), **grappled).do("break-free", [40]).offered("engage")
    table = FullTable(frigate(), **grappled).do("break-free", [41])
    assert not table.offered("break-free")
    assert table.do("pass").do("pass", BOTH_FAIL).events_of(EventKind.BOARDING)[0][2:4] == (60, 40)
    assert table.offered("break-free")


def test_a_grappled_ship_cant_be_boarded_again_or_give_chase():
    busy = frigate(boarding="Tithe")
    assert close(allies=[busy]).offered("ram", "board") == {"ram npc1"}
    table = FullTable(frigate(), frigate(), allies=[busy]).do("run", [1])
    assert table.offered("chase") == {"chase npc2"}


@pytest.mark.parametrize(("face", "bonus"), [(41, 0), (40, 10), (20, 20)])
def test_preparing_for_boarders_lasts_until_the_next_turn(face, bonus):
    table = FullTable().do("repel-boarders", [face]).do("pass")
    assert table.lantern.repelling == bonus
    assert table.do("pass").lantern.repelling == 0


def test_a_hit_and_run_does_a_point_a_degree_and_a_critical_and_leaves_the_guns():
    table = close().do("hit-and-run npc1", [20], [10, 40], 3)
    assert table.story[:3] == [
        "Lantern's raiders land on Tithe (20).",
        "The raid on Tithe succeeds by 3 degrees (50 against 50).",
        "Tithe takes 3 damage: 32 Hull left.",
    ]
    assert (table.out(), bool(table.offered("salvo"))) == (["sensors"], True)


@pytest.mark.parametrize("dice", [[[21]], [[20], [40, 10]]])
def test_a_hit_and_run_can_fail_at_either_step(dice):
    assert close().do("hit-and-run npc1", *dice).tithe.hull == 35


def test_a_teleporter_needs_the_shields_down():
    assert close(components=["teleporter"]).odds("hit-and-run npc1").startswith("20% to get")
    table = close(frigate(out=["shields"]), components=["teleporter"]).do(
        "hit-and-run npc1", BOTH_FAIL
    )
    assert table.events_of(EventKind.RAIDED)[0][2:4] == (70, 50)


@pytest.mark.parametrize(("face", "penalty"), [(51, 0), (50, 10), (40, 20)])
def test_evading_spoils_both_ships_aim_until_the_next_turn(face, penalty):
    sharp = {"skills": {"ballistic_skill": 70}, "weapons": [gun("lance")]}
    table = FullTable(frigate(**sharp), **sharp).do("evade", [face])
    assert table.do("engage npc1").fire(MISS).to_hit == 60 - penalty
    assert table.do("engage players1", 0).do("fire weapon1 players1", MISS).to_hit == 60 - penalty
    assert table.do("engage npc1", 0).fire(MISS).to_hit == 60


def test_a_ruling_forbids_evading():
    assert not FullTable(rulings={"evasion_step": 0}).offered("evade")


def test_a_gm_who_sets_a_boarded_crews_morale_to_zero_frees_the_boarder():
    scenario = FullTable(frigate(), frigate(), boarding="Tithe", faltered=True).scenario
    changes = KIT.meant(scenario, ("npc", 0, "morale"), 0)
    after = read_form(with_changes(form_data(scenario), changes or {})).start().state
    assert (after.ships[0].grapple, after.ships[8].fate) == (Grapple.NONE, Fate.SURRENDERED)
