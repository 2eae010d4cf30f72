"""Gothic ships as this game's."""

import pytest
from list_samples import FLEET, SHIPS, catalogue, entry, group, profile, roster, rule, selection
from support.importing import by_name, imported, told, upload

from voidmind.scenarios import VoidmindError
from voidmind.scenarios.imports.fights import fight_between
from voidmind.scenarios.imports.importing import import_files

USUAL = "Cruiser|6|20|45|1|5+|2"


def ship(stats=USUAL, *guns):
    armaments = (profile(name, "Armament", each) for name, each in guns)
    data = imported(catalogue("A", entry("Ship", profile("P", "Ship", stats), *armaments, cost=9)))
    return data["torpedo"]["classes"][0], told(data)


def test_a_catalogue_gives_each_class_its_standard_weapons():
    data = imported(SHIPS)
    heron, wren = data["torpedo"]["classes"]
    assert heron == {
        "name": "Heron", "points": 170, "type": "capital", "battleship": False, "hits": 7,
        "speed": 25, "turn": 45, "turn_after": 10, "radius": 1.6, "shields": 2, "armour": 5,
        "prow_armour": 6, "rear_armour": 5, "turrets": 3, "torpedoes": 5, "torpedo": "plain",
        "guns": ["starboard lance 3@30", "port battery 7@45"], "special": ["ponderous"],
    }  # fmt: skip
    assert (wren["hits"], wren["points"], wren["guns"]) == (1, 30, ["dorsal battery 3@30"])
    assert by_name(data["torpedo"]["weapons"])["Prow Nova Cannon"]["kind"] == "nova cannon"
    assert all(f"'{each}'" in told(data) for each in ("Lucky Bell", "Spiked Keel", "Commodore"))


def test_a_roster_gives_names_refits_and_squadrons():
    plain, refit, *wrens = imported(FLEET)["torpedo"]["ships"]
    assert plain == {"name": "Heron", "class": "Heron"}
    assert (refit["name"], refit["leadership"], refit["points"]) == ("Long Patience", 9, 190)
    assert refit["torpedoes"] == 0 and "prow nova cannon 1@150" in refit["guns"]
    assert [(each["name"], each["squadron"]) for each in wrens] == [
        ("Wren", "Reeds"), ("Wren 2", "Reeds"), ("Wren 3", "Reeds"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "armours"),
    [
        ("5+", (5, 5, 5)),
        ("5+/6+ Prow", (6, 5, 5)),
        ("6+ front / 4+", (6, 4, 4)),
        ("Prow 6+, 5+", (6, 5, 5)),
        ("6+Front/ 5+Sides/ 4+ Rear", (6, 5, 4)),
        ("5+/4+Rear", (5, 5, 4)),
        ("6+/5+", (6, 5, 5)),
    ],
)
def test_armour_is_read_in_any_spelling(text, armours):
    found, _ = ship(f"Cruiser|6|20|45|1|{text}|2")
    assert (found["prow_armour"], found["armour"], found["rear_armour"]) == armours


@pytest.mark.parametrize(
    ("stats", "key", "value", "note"),
    [
        ("Cruiser|6|10/20/25cm|Special|1|5+|0", "speed", 20, "speed '10/20/25cm' became 20 cm"),
        ("Cruiser|12|20|45|4+ Save|5+|0", "shields", 2, "2 shields to stand in for '4+ Save'"),
        ("Escort|1|20|45|Holofields|4+|0", "shields", 1, "1 shield to stand in for 'Holofields'"),
        ("Cruiser|6|20|45|Shadowfield|5+|0", "shields", 2, "stand in for 'Shadowfield'"),
        ("Cruiser|6|20|45|-|5+|3 (Spores)", "shields", 3, "stand in for '3 (Spores)'"),
        ("Cruiser|6|20|45|Lots|5+|0", "shields", 0, "shields 'Lots' became 0"),
        ("Escort|1|50cm|90|1|5+|0", "speed", 40, "speed is 40, the limit here, not 50"),
        ("Defence|8|10cm|0|1|5+|0", "type", "capital", "a defence can't move"),
    ],
)
def test_a_stat_that_is_changed_is_noted(stats, key, value, note):
    found, notes = ship(stats)
    assert found[key] == value and note in notes


def test_odd_weapons_are_converted_or_named():
    found, notes = ship(
        USUAL,
        ("Port Gunz", "30cm|D6+2|Left"),
        ("Nova Lance", "30cm|1|Front"),
        ("Keel Launch Bay", "Fighters: 25cm Assault Boats:30 cm|2 Squadrons|-"),
        ("Doom Ray", "90cm|See Rules|Front"),
    )
    assert found["guns"] == ["port battery 5@30", "prow lance 1@30", "keel bays 2"]
    assert found["craft"] == ["fighters@25", "assault-boats@30"]
    assert "dice for 'Port Gunz'" in notes and "left out 'Doom Ray'" in notes


def test_stats_that_hang_on_a_choice_belong_to_its_ship():
    hulls = [
        entry(f"Armour {n}", profile("P", "Ship", f"Cruiser|6|20|45|1|{n}+|2")) for n in (5, 6)
    ]
    lance = profile("Prow Lance", "Armament", "30|2|Front")
    text = catalogue("A", entry("Ship", lance, group("G", *hulls, least=1, default="Armour 6")))
    (found,) = imported(text)["torpedo"]["classes"]
    assert (found["name"], found["armour"], found["guns"]) == ("Ship", 6, ["prow lance 2@30"])


def test_a_class_with_a_stock_name_leaves_the_stock_one_alone():
    data = imported(catalogue("Reach", entry("Cruiser", profile("P", "Ship", USUAL))))
    assert list(by_name(data["torpedo"]["classes"])) == ["Cruiser (Reach)"]


def test_two_fleets_make_a_fight_with_squadrons_kept_together():
    file = fight_between(import_files([upload(FLEET), upload(FLEET)])).file
    assert [each.squadron for each in file.red] == ["", "", *["Reeds 2"] * 3]
    assert len({each.name for each in (*file.blue, *file.red)}) == 10


def test_a_fleet_too_large_for_a_fight_is_named():
    large = roster("Host", *[selection("S", profile("P", "Ship", USUAL), number=11)] * 2)
    with pytest.raises(VoidmindError, match="Host has 22 ships, and a side can have 20"):
        fight_between(import_files([upload(FLEET), upload(large)]))


@pytest.mark.parametrize("option", ["Assault Boats", "Fighters, Bombers & Assault Craft"])
def test_boats_that_are_bought_join_the_usual_craft(option):
    stats, bays = profile("P", "Ship", USUAL), profile("Port Bays", "Armament", "-|2|-")
    data = imported(roster("A", selection("Ship", stats, bays, selection(option))))
    assert data["torpedo"]["classes"][0]["craft"] == ["fighters", "bombers", "assault-boats"]


def test_a_rule_with_its_ships_name_is_not_told_as_if_the_ship_were_left_out():
    data = imported(catalogue("A", entry("Heron", profile("P", "Ship", USUAL), rule("Heron"))))
    assert "Heron: left out the rule that is named after it" in told(data)


def test_bays_that_name_no_craft_leave_nothing_out():
    found, notes = ship(USUAL, ("Port Launch Bays", "30cm|1 Squadron|-"))
    assert found["guns"] == ["port bays 1"] and "guessed" in notes and "left out" not in notes
