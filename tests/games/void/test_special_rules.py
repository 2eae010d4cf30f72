"""Special rules, and dice with a bonus, against damage worked by hand."""

import pytest
from support.void import FULL, PARTIAL, Table, fight, gunship, hulk

from voidmind.agents import make_agent
from voidmind.scenarios import VoidmindError, load

GUARDED = {"shields": 3, "armour": 2, "turrets": 1}
OWN = {
    "special_rules": [
        {"name": "melta", "ignores_armour": 1},
        {"name": "hotter", "like": "melta", "drains_shields": 2},
        {"name": "phased", "ignores_shields": 2},
    ]
}


def armed(kind, *special, **keys):
    return [{"kind": kind, "mount": "prow", "special": list(special)} | keys]


@pytest.mark.parametrize(
    ("kind", "special", "rolled", "shields", "hull"),
    [
        ("macrobattery", [], 9, 3, 4),
        ("macrobattery", ["ignores armour"], 9, 3, 6),
        ("macrobattery", ["ignores shields"], 9, 0, 7),
        ("macrobattery", ["interceptable"], 9, 3, 3),
        ("macrobattery", ["interceptable", "ignores turrets"], 9, 3, 4),
        ("macrobattery", ["phased"], 9, 1, 6),
        ("macrobattery", ["melta", "melta"], 9, 3, 5),
        ("macrobattery", ["melta", "hotter"], 9, 3, 6),
        ("macrobattery", ["drains shields"], 1, 2, 0),
        ("lance", ["drains shields"], 9, 2, 6),
        ("lance", ["ignores shields"], 9, 1, 9),
        ("torpedo", ["ignores turrets"], 9, 0, 7),
        ("torpedo", ["hotter"], 9, 2, 7),
    ],
)
def test_what_a_hit_takes(kind, special, rolled, shields, hull):
    table = Table(hulk(**GUARDED), weapons=armed(kind, *special), defines=OWN)
    ship = table.do("fire weapon1 npc1", PARTIAL, rolled).npc()
    assert (3 - ship.shields, 50 - ship.hull) == (shields, hull)


def test_the_rules_of_a_class_a_ship_and_a_weapon_all_count():
    own = OWN | {"classes": [{"name": "cruiser", "special": ["melta"]}]}
    table = Table(
        hulk(**GUARDED), weapons=armed("macrobattery", "hotter"), special=["phased"], defines=own
    )
    assert table.do("fire weapon1 npc1", PARTIAL, 9).npc().hull == 50 - (9 - 1)


def test_a_gun_that_runs_on_meets_the_shields_behind():
    table = Table(hulk(turrets=3), hulk(**GUARDED), weapons=armed("lance", "runs on"))
    table.do("fire weapon1 npc1", PARTIAL, 2, 10)
    assert (table.npc(2).hull, table.npc(2).shields) == (50 - (10 - 2 - 3), 3)
    assert "The shot runs on, rolls 10 and strikes Frigate 2." in table.story


def test_a_gun_that_must_reload():
    table = Table(weapons=armed("lance", "must reload"), rulings={"moves_per_round": 4})
    assert not table.do("fire weapon1 npc1", PARTIAL, 2).offered("fire")
    assert table.do("refit", PARTIAL).offered("fire")
    table = Table(gunship(weapons=armed("lance", "must reload"))).do(
        "fire weapon1 npc1", PARTIAL, 2
    )
    assert table.legal == {"pass", "npc-fire npc1 weapon1 players"}


@pytest.mark.parametrize(
    ("better", "target"),
    [
        ({"special": ["ignores armour"]}, {"armour": 6}),
        ({"special": ["ignores shields"]}, {"shields": 30, "hull": 5}),
        ({"special": ["drains shields"]}, {"shields": 10}),
        ({"damage": "1d10+3"}, {}),
    ],
)
def test_the_script_prefers_the_better_weapon(better, target):
    weapons = armed("macrobattery") + armed("macrobattery", **better)
    position = Table(hulk(**target), weapons=weapons).position
    ratings = make_agent("scripted").ratings(position)
    first, second = (position.legal_action(f"fire weapon{n} npc1") for n in (1, 2))
    assert ratings[second] > ratings[first]


@pytest.mark.parametrize(
    ("dice", "told", "hull"),
    [("1d10+2", "3 + 2 = 5", 5), ("D10 − 1", "3 - 1 = 2", 2), ("1d10h-9", "3 - 9 = -6", 0)],
)
def test_a_bonus_is_added_to_the_dice(dice, told, hull):
    table = Table(damage=dice).do("fire weapon1 npc1", PARTIAL, 3)
    assert table.npc().hull == 50 - hull
    assert f"Lantern rolls {told} damage" in table.story[1]


def test_a_bonus_counts_in_a_ram_and_a_blast_and_cancels_out_of_stray_torpedoes():
    table = Table(hulk(range="boarding", damage="1d5-1"), damage="1d10+2").do("thrusters", FULL)
    table.do("ram npc1", 4, 5)
    assert (table.npc().hull, table.players.hull) == (50 - 6, 10 - (4 - 2))
    wreck = hulk(range="boarding", conditions=["enginarium"])
    rulings = {"gravity_well": True, "warp_blast": "1d10+3"}
    table = Table(wreck, hulk(), rulings=rulings, turn={"phase": "npc"}).do("warp npc1", 2)
    assert table.players.hull == 10 - (5 - 2)
    table = Table(hulk(), hulk(), weapons=armed("torpedo", damage="1d10+5"))
    assert table.do("fire weapon1 npc1", PARTIAL, 1, 10).npc(2).hull == 50 - 9


def test_the_hardest_blow_can_be_braced_against_and_saved():
    hit = {
        "step": "damage-roll",
        "ship": "Tithe",
        "weapon": "prow macrobattery",
        "target": "Lantern",
    }
    ship = gunship(name="Tithe", range="boarding", damage="5d20+20")
    table = Table(ship, brace=1, armour=0, shields=0, turn={"pending": [hit | {"amount": 10}]})
    saved = table.settle(100).scenario.at(table.position).as_data()
    assert saved["turn"]["pending"] == [{"step": "spend-brace", "amount": 133}]
    assert load(saved).start() == table.position


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"damage": "1d10+21"}, "at most 20, not 21"),
        ({"damage": "1d5-5"}, "able to roll 1 or more"),
        ({"damage": "1d10+"}, "isn't dice"),
        ({"rulings": {"move_dice": "2d10+1"}}, "must be dice alone"),
    ],
)
def test_dice_that_are_refused(keys, message):
    with pytest.raises(VoidmindError, match=message):
        load(fight(**keys))
