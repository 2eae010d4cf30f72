"""Units with 5th edition's stat line as this game's."""

import pytest
from list_samples import ARMY, UNITS, catalogue, entry, profile, roster, rule, selection, tag
from support.importing import by_name, imported, told, upload

from voidmind.scenarios.imports.importing import import_files

LINE = "3|3|3|3|1|3|1|7|5+"


def model(*inner, line=LINE, number=1):
    own = selection("Guard", profile("Guard", "Unit", line), *inner, type="model", number=number)
    data = imported(roster("A", own))
    return data["boarding"], told(data)


def test_a_catalogue_gives_each_unit_at_its_smallest():
    data = imported(UNITS)
    profiles, weapons, units = (
        by_name(data["boarding"][k]) for k in ("profiles", "weapons", "units")
    )
    assert units["Warden Squad"]["models"] == [
        {"count": 4, "profile": "Warden"},
        {"count": 1, "profile": "Warden Sergeant"},
    ]
    assert profiles["Warden"] == {
        "name": "Warden", "ws": 3, "bs": 4, "s": 3, "t": 4, "w": 1, "i": 3, "a": 1, "ld": 8,
        "save": 4, "points": 9, "weapons": ["Carbine/Sidearm"], "melee": "plain", "grenades": [],
        "rules": ["stubborn"],
    }  # fmt: skip
    assert weapons["Carbine/Sidearm"]["alternative"] == ["Sidearm"]
    chief = profiles["Warden Sergeant"]
    assert (chief["invulnerable"], chief["weapons"], chief["melee"]) == (
        5,
        ["Sidearm"],
        "Chainsword",
    )
    assert (profiles["Strider"]["armour"], profiles["Strider"]["s"]) == (11, 6)
    assert "'Night Drill'" in told(data) and "'Wagon'" in told(data)


def test_a_roster_gives_its_numbers_and_wargear():
    section = imported(ARMY)["boarding"]
    (unit,) = section["units"]
    profiles = by_name(section["profiles"])
    assert unit["name"] == "First Watch"
    assert [(each["count"], each["profile"], each.get("weapons")) for each in unit["models"]] == [
        (6, "Warden", None), (1, "Warden Sergeant", None), (1, "Warden", ["Torch/Sidearm"]),
    ]  # fmt: skip
    assert profiles["Warden Sergeant"]["melee"] == "fist"
    assert profiles["Warden"]["rules"] == ["assault grenades"]


def test_two_rosters_may_arm_one_profile_differently():
    found = import_files([upload(ARMY), upload(ARMY.replace("Carbine", "Musket"))])
    first, second = (each["models"][0] for each in found.library.as_data()["boarding"]["units"])
    assert first["profile"] == second["profile"] and second["weapons"] == ["Musket/Sidearm"]


@pytest.mark.parametrize(
    ("stats", "keys"),
    [
        ("Template|5|4|Assaut 1", {"range": 8, "pattern": "template", "type": "assault"}),
        ('24"|6|4|Heavy 4, Rending', {"shots": 4, "type": "heavy", "rules": ["rending"]}),
        ("24|7|2|Rapid Fire, Gets Hot!", {"type": "rapid-fire", "ap": 2, "rules": ["gets hot"]}),
        ('36"|X|6|Heavy 1, Sniper', {"strength": 3, "rules": ["sniper"]}),
        ('24"|X|5|Rapid Fire, Poisoned (2+)', {"rules": ["poisoned (2+)"]}),
        ('12"-240"|9|3|Ordnance 1, Large Blast', {"range": 120, "pattern": "large-blast"}),
        ('18"|3|5|Heavy 1 Blast (3")', {"pattern": "blast", "type": "heavy"}),
        ("24|6|5|Assault 2D6", {"shots": 7}),
    ],
)
def test_a_guns_free_text_is_read(stats, keys):
    (gun,) = model(profile("Gun", "Weapon", stats))[0]["weapons"]
    assert gun.items() >= keys.items()


@pytest.mark.parametrize(
    ("inner", "keys"),
    [
        (rule("And They Shall Know No Fear"), {"rules": ["steadfast"]}),
        (rule("Feel No Pain (6+)"), {"rules": ["feel no pain (6+)"]}),
        (selection("Jump Pack"), {"move": 12}),
        (selection("Terminator Armour"), {"save": 2, "invulnerable": 5}),
        (selection("Lightning Claw", number=2), {"melee": "lightning claws"}),
        (profile("Charm", "Wargear", "It confers a 4+ invulnerable save."), {"invulnerable": 4}),
        (profile("Krak Grenades", "Weapon", "8|6|4|Assault 1"), {"weapons": []}),
    ],
)
def test_wargear_and_rules_are_known_by_name_or_description(inner, keys):
    assert model(inner)[0]["profiles"][0].items() >= keys.items()


def test_a_bracketed_toughness_is_a_bikes():
    (found,) = model(line="4|4|4|4(5)|1|4|1|8|3+")[0]["profiles"]
    assert (found["t"], found["move"]) == (5, 12)


def test_a_gun_of_one_use_is_named_and_left_out():
    modes = (
        profile("Melter", "Weapon", "12|8|1|Assault 1, One Use Only"),
        profile("Rifle", "Weapon", "24|4|5|Rapid Fire"),
    )
    section, notes = model(selection("Combi", *modes))
    assert [each["strength"] for each in section["weapons"]] == [4]
    assert "left out 'Melter'" in notes


def test_weapons_that_only_some_have_go_to_different_models():
    guns = [
        selection(name, profile(name, "Weapon", "24|4|5|Rapid Fire"), number=number)
        for name, number in (("Long", 3), ("Short", 2))
    ]
    groups = model(*guns, number=5)[0]["units"][0]["models"]
    assert [(each["count"], each.get("weapons")) for each in groups] == [(3, None), (2, ["Short"])]


def test_a_unit_over_the_limit_is_cut_down_with_a_note():
    section, notes = model(number=40)
    assert section["units"][0]["models"][0]["count"] == 30
    assert "is 30, the limit here, not 40" in notes


def test_one_blade_on_a_whole_unit_is_noted_as_a_guess():
    guards = selection("Guard", profile("Guard", "Unit", LINE), type="model", number=5)
    data = imported(roster("A", selection("Watch", guards, selection("Chainsword"), type="unit")))
    assert "took 'Chainsword' to be for every model" in told(data)


def test_a_unit_in_a_missing_file_is_named_once():
    link = tag("entryLink", name="Lost Guard", targetId="nowhere")
    data = imported(catalogue("A", entry("Guard", profile("Guard", "Unit", LINE)), link))
    assert told(data).count("Lost Guard") == 1 and "in a missing file" in told(data)


def test_a_long_note_is_split_between_its_remarks():
    rules = [rule(f"A drill that is known only by its long name, {n}") for n in range(30)]
    blades = [selection(f"Thunder Hammer that has a very long name, {n}") for n in range(8)]
    guard = selection("Guard", profile("Guard", "Unit", LINE), *rules, *blades, type="model")
    notes = import_files([upload(roster("A", guard))]).library.notes
    assert notes[1:] and all(each.startswith("Guard: ") for each in notes)
