"""A scenario's own classes, weapons, qualities and components, and the names that it gives."""

import json

import pytest
from support.dance import MISS, FullTable, engaged, fight, frigate, gun, hulk

from voidmind.games.dance.rules.codes import EventKind, ShipClass, Skill
from voidmind.scenarios import VoidmindError, load

OWN = {
    "qualities": [{"name": "Barbed", "like": "piercing", "accuracy": -5}],
    "weapons": [
        {"name": "Sun-hammer", "type": "lance", "damage": "1d10+3", "range": 9},
        {"name": "harpoon", "like": "broadside", "qualities": ["barbed"]},
    ],
    "components": [{"name": "Old Bones", "hull": 3, "speed": -1, "crew": 5, "morale": 4}],
    "classes": [
        {"name": "Tempest", "type": "Light Cruiser", "armour": 17, "weapons": ["prow sun hammer"]},
        {"name": "Old Tempest", "like": "tempest", "components": ["old bones", "command bridge"]},
        {"name": "raider", "hull": 28},
    ],
}


def test_a_class_builds_on_its_type_an_earlier_class_and_its_components():
    table = FullTable(
        {"name": "", "class": "raider"}, own=OWN, name="", turrets=4, **{"class": "old tempest"}
    )
    design = table.position.setup.designs[0]
    assert (design.ship_class, design.armour, design.turrets) == (ShipClass.LIGHT_CRUISER, 17, 4)
    assert (design.hull, design.speed, table.lantern.morale, table.tithe.hull) == (63, 6, 104, 28)
    assert (design.skills[Skill.PILOT], design.skills[Skill.COMMAND]) == (45, 50)
    assert (design.weapons[0].range, design.weapons[0].bonus) == (9, 3)
    assert (table.actor, table.names.weapons[0]) == ("Players' Old Tempest 1", ("prow Sun-hammer",))
    assert load(table.scenario.as_data()).file == table.scenario.file


def test_one_piercing_battery_serves_its_whole_salvo_if_it_hits():
    keys = {"own": OWN, "weapons": ["dorsal harpoon", "dorsal macrocannon"]}
    for faces, dice, lost in (([35], [40]), [8, 8], 20 - 7), (([36], [30]), [8, 8], 20 - 10):
        table = FullTable(hulk(armour=10), turn=engaged(), **keys).do("salvo npc1", *faces, dice)
        assert table.tithe.hull == 100 - lost


def test_a_rapid_lance_a_slow_battery_and_one_that_scores_no_critical():
    rapid = gun("lance", strength=3, crit=0, qualities=["rapid"])
    table = FullTable(weapons=[rapid], crew=60, turn=engaged()).fire([20], [1, 1, 1])
    assert (table.tithe.hull, table.events_of(EventKind.CRITICAL)) == (85, [])
    table = FullTable(weapons=["dorsal missile battery"], turn=engaged()).fire(MISS).end_round()
    assert not table.do("engage npc1", 0).offered("fire")
    assert table.end_round().do("engage npc1", 0).offered("fire")


def test_components_change_damage_and_losses():
    tithe = hulk(components=["crew reclamation"])
    table = FullTable(tithe, components=["magazine"], turn=engaged()).fire([40], 5)
    assert (table.tithe.hull, table.tithe.population, table.tithe.morale) == (92, 95, 91)


def test_a_named_weapon_keeps_its_name():
    weapons = [gun("laser-battery", name="Old Spark"), "dorsal macrocannon"]
    table = FullTable(weapons=weapons, turn=engaged()).do("salvo npc1", MISS, MISS)
    assert table.story[:2] == [
        "Lantern fires Old Spark and its dorsal macrocannon at Tithe.",
        "Old Spark (40): a miss.",
    ]
    assert FullTable(weapons=weapons, out=["old spark"]).out(0) == ["Old Spark"]


def test_names_that_could_be_mistaken_are_numbered():
    weapons = [gun("lance", name=name) for name in ("Gun", "gun", "Gun 1", "Shields")]
    assert FullTable(weapons=weapons).names.weapons[0] == ("Gun 2", "gun 3", "Gun 1", "Shields 1")


def test_eight_ships_a_side_and_four_engaged_at_once():
    table = FullTable(*[hulk()] * 8, allies=[frigate()] * 7)
    assert len(table.offered("engage")) == 8 + 28 + 56 + 70
    assert table.do("engage npc1+npc6+npc7+npc8", 1, 1, 1, 1).piloting == [(60, 80)] * 4


@pytest.mark.parametrize(
    ("own", "keys", "field", "advice"),
    [
        (OWN, {"class": "tempst"}, "players[1].class", "Did you mean 'Tempest'?"),
        (OWN, {"weapons": ["prow harpon"]}, "players[1].weapons[1].kind", "'harpoon'"),
        (OWN, {"prow": "harpon"}, "players[1].prow", "'harpoon'"),
        ({}, {"components": ["baracks"]}, "players[1].components[1]", "'barracks'"),
        ({}, {"armour": 50, "components": ["armour plating"]}, "players[1].components", "to 51"),
        ({}, {"class": "grand cruiser", "prow": "lance"}, "players[1].prow", "at most 6"),
        ({}, {"weapons": [gun("bomber bay", range=9)]}, "players[1].weapons[1].range", "Remove"),
        (
            {"weapons": [{"name": "a", "qualities": ["slwo"]}]},
            {},
            "weapons[1].qualities[1]",
            "'slow'",
        ),
        ({"weapons": [{"name": "a", "damage": "2d10"}]}, {}, "weapons[1].damage", "merge"),
        (
            {"weapons": [{"name": "a", "like": "lance", "type": "torpedoes"}]},
            {},
            "weapons[1].type",
            "Remove",
        ),
        (
            {"classes": [{"name": "a", "weapons": ["prow b"]}]},
            {},
            "classes[1].weapons[1].kind",
            "isn't",
        ),
        (
            {"components": [{"name": "a", "ram_damage": "1d5+1"}]},
            {},
            "components[1].ram_damage",
            "alone",
        ),
    ],
)
def test_an_error_names_its_field_and_its_fix(own, keys, field, advice):
    with pytest.raises(VoidmindError) as error:
        load(fight(own=own, **keys))
    assert str(error.value).startswith(f"scenario: {field}: ")
    assert advice in str(error.value)


def test_a_misspelt_change_to_a_stock_class_is_doubted():
    (doubt,) = load(fight(frigate(), own={"classes": [{"name": "frigat", "hull": 40}]})).doubts
    assert "'frigate'" in str(doubt)


@pytest.mark.parametrize("case", ["named-gun", "proud-crew"])
def test_what_people_wrote(shared, case):
    assert not load(shared / "cases" / f"{case}.yaml").start().is_over


def test_real_weapons_fit_the_limits(shared):
    types = {
        "Macro": "macrobattery",
        "Lance": "lance",
        "Nova ": "nova-cannon",
        "Landi": "landing-bay",
    }
    weapons = []
    for line in (shared / "lists" / "foundry-weapons.jsonl").read_text("utf-8").splitlines():
        item = json.loads(line)
        stats = {key: str(item["system"][key]) for key in ("strength", "damage", "crit", "range")}
        given = {key: each.rstrip("+").split("-")[-1] for key, each in stats.items() if each != "-"}
        kind = types.get(item["system"]["type"][:5], "torpedoes")
        weapons.append({"name": item["name"], "type": kind} | given)
    assert len(load(fight(own={"weapons": weapons})).file.weapons) == 50
