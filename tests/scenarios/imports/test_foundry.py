"""Importing starships from both of Foundry's Rogue Trader systems."""

import json

import pytest
from support.playing import played

from voidmind.games.dance.scenario.hulls import CLASSES as DANCE_CLASSES
from voidmind.games.void.scenario.stock import CLASSES as VOID_CLASSES
from voidmind.scenarios import VoidmindError, load
from voidmind.scenarios.files.documents import Document
from voidmind.scenarios.imports.batch import ImportBatch, Upload
from voidmind.scenarios.imports.importing import read_upload
from voidmind.scenarios.library import UserLibrary
from voidmind.scenarios.library.checking import check_library

FRIGATE = {"speed": 8, "manoeuvrability": 20, "detection": 15, "armour": 18}


def imported(data, name="ship.json", game=None):
    upload = Upload(name, data if isinstance(data, bytes) else json.dumps(data, indent=1).encode())
    library = read_upload(upload, ImportBatch([upload], game))
    check_library(UserLibrary.read(Document(library, name)))
    return library


def fight(library, game):
    """The library's first ship as the players'."""
    section = dict(library[game])
    ship = section.pop("ships")[0]
    players = [ship] if game == "dance" else ship
    scenario = load({"game": game, "players": players, "npc": ["raider"]} | section)
    assert not scenario.doubts
    return scenario


def design(library, game):
    return fight(library, game).start().setup.designs[0]


def item(kind, name, **system):
    return {"name": name, "type": kind, "system": system}


def gun(name="Hailer", location="dorsal", **system):
    usual = {"weaponType": "macrobattery", "strength": 3, "damage": "1d10+2", "crit": 5, "range": 6}
    return item("shipWeapon", name, location=location, **usual | system)


def part(name, effect="", **system):
    return item("shipComponent", name, effect=effect, **system)


def starship(*items, **system):
    sheet = FRIGATE | {"hullType": "frigate", "turretRating": 2, "voidShields": 1}
    sheet["hullIntegrity"] = {"max": 35, "value": 35}
    return item("starship", "Wren", **sheet | system) | {"items": items}


def bare_hull(*items):
    sheet = FRIGATE | {"shipType": "Frigate", "crew": 21000, "hull": 35, "turrets": 2}
    return item("starship", "Wren-class", **sheet) | {"items": items}


def told(library):
    return " ".join(library["notes"])


def test_a_played_ship_keeps_its_weapons_crew_and_damage():
    crew = {"population": 88, "crewRating": 40, "morale": {"max": 98, "value": 70}}
    lance = gun("Needle", "Prow", type="Lance (Old)", strength=1, damage="1d10 + 6", range=9)
    library = imported(starship(gun(), lance, hullIntegrity={"max": 42, "value": 21}, crew=crew))
    position = fight(library, "dance").start()
    built, ship = position.setup.designs[0], position.state.ships[0]
    assert (built.hull, built.morale, built.skills[0], built.weapon_count) == (42, 98, 40, 2)
    assert (ship.hull, ship.population, ship.morale) == (21, 88, 70)
    assert library["dance"]["weapons"][1] == {
        "name": "Needle", "type": "lance", "strength": 1, "damage": "1d10+6", "crit": 5, "range": 9,
    }  # fmt: skip
    void = library["void"]["ships"][0]
    assert (void["hull"], void["hull_left"], void["crew"]["agility"]) == (6, 3, 3)
    assert void["weapons"][1] == {"kind": "Needle", "mount": "prow", "damage": "1d5+1"}
    for game in ("dance", "void"):
        assert played(fight(library, game), seed=1).position.is_over


@pytest.mark.parametrize("root", ["system", "data"])
def test_the_other_system_reads_the_same_nested_or_flat(root):
    stats = {"class": "macro", "strength": 4, "damage": "1d10+3", "critRating": 4, "range": 5}
    hull, count, morale = ({"max": a, "value": b} for a, b in ((60, 45), (60000, 45000), (99, 80)))
    numbers = {"speed": 7, "detection": 20, "turretRating": 1, "shields": 1, "armour": 19}
    nested = {
        "hull": {"class": "lightCruiser", "integrity": hull},
        "engineering": numbers | {"maneuverability": 15},
        "crew": {"count": count, "morale": morale, "skill": "veteran"},
    }
    flat = numbers | {"manoeuvrability": "+15", "hullClass": "Light Cruiser", "hullIntegrity": hull}
    flat |= {"crewCount": count, "crewMorale": morale, "crewSkill": "veteran"}

    def actor(sheet, side):
        weapon = {"name": "Hailer", "type": "shipWeapon", root: stats | {"side": side}}
        return {"name": "Heron", "type": "ship", root: sheet, "items": [weapon]}

    library = imported(actor(nested, "starboard"))
    assert library == imported(actor(flat, "star"))
    ship = library["dance"]["ships"][0]
    assert [ship[key] for key in ("class", "crew", "population", "hull_left")] == [
        "light-cruiser", 50, 75, 45,
    ]  # fmt: skip
    assert ship["weapons"] == [{"kind": "Hailer", "mount": "starboard"}]


def test_a_component_counts_once():
    worded = part("Slab Sides", "+2 Armour and -3 to Ship Manoeuvrability. +9 Speed while docked.")
    marked = part("Slab Sides", modifiers={"armour": 2, "manoeuvrability": -3, "speed": 0})
    for actor, armour, agility in (
        (bare_hull(worded), 20, 17),
        (starship(marked), 20, 17),
        (starship(worded, armour=20, manoeuvrability=17), 20, 17),
        (starship(part("Armour Plating"), armour=19), 19, 20),
        (starship(part("Slab Sides", modifiers={"armour": 2}, condition="unpowered")), 18, 20),
    ):
        library = imported(actor)
        built = design(library, "dance")
        assert (built.armour, built.manoeuvrability, built.speed) == (armour, agility, 8)
        assert design(library, "void").armour == 1 + (armour == 20)


def test_a_headcount_is_no_rating_and_components_give_crew_and_shields():
    assert "crew" not in imported(bare_hull())["dance"]["ships"][0]
    shields = part("Twin Veil", "Gives two void shields.", componentType="voidShields")
    hands = part("Old Hands", "Crew Rating of 50.")
    built = design(imported(bare_hull(shields, hands)), "dance")
    assert (built.shields, built.skills[0]) == (2, 50)
    assert design(imported(starship(hands, crew={"crewRating": 45})), "dance").skills[0] == 45


def test_broken_parts_are_out():
    shields = part("Veil", componentType="voidShields", condition="damaged")
    bridge = part("High Bridge", componentType="bridge", condition="destroyed")
    library = imported(starship(gun(), gun(condition="destroyed"), shields, bridge))
    ship = library["dance"]["ships"][0]
    assert (ship["out"], ship["destroyed"]) == (["shields", "bridge"], ["dorsal Hailer (no. 2)"])
    assert fight(library, "dance").start().state.ships[0].destroyed == 0b10
    assert fight(library, "void").start().state.ships[0].shields == 0


def test_tubes_take_the_first_warhead():
    blank = {"damage": "-", "crit": "-", "range": "-"}
    tubes = gun("Tubes", "prow", type="Torpedo Tubes", strength=4, notes="Can store 20.", **blank)
    heads = [
        gun(name, type="Topedo Warhead", strength="-", damage="2d10+9", crit="9+", range=50)
        for name in ("Red Torpedo", "Blue Torpedo")
    ]
    library = imported(starship(tubes, *heads, part("Seeker", "Torpedo Rating (+30)")))
    built = design(library, "dance")
    own = built.weapons[0]
    assert (own.strength, own.bonus, own.crit, own.salvoes, own.rating) == (4, 9, 9, 5, 30)
    assert built.weapon_count == 1 and "left out 'Blue Torpedo'" in told(library)


def test_what_is_left_out_or_changed_is_named():
    odd = gun("Hook", damage="-"), gun("Twin", damage="2d10"), part("Garden"), item("gear", "Hat")
    guns = [gun(f"Gun {n}") for n in range(7)]
    library = imported(starship(*odd, *guns, speed=25, weaponCapacity={"dorsal": 2}))
    for text in ("Hook", "Twin", "Garden", "Hat", "'Gun 6'", "speed is 20", "2 dorsal slots"):
        assert text in told(library)
    assert design(library, "dance").weapon_count == 6


def test_a_name_gives_the_kind_of_a_weapon_that_has_lost_its_type():
    library = imported(starship(gun("Ember Lance"), gun("Vigilance")))
    assert [each["type"] for each in library["dance"]["weapons"]] == ["lance", "macrobattery"]
    assert "'Ember Lance' is no macrobattery" in told(library)


def test_stock_things_and_namesakes_stay_apart():
    library = imported(starship(gun("Broadside", strength=9), gun(), gun(), gun(range=9)))
    kinds = [each["kind"] for each in library["dance"]["ships"][0]["weapons"]]
    assert kinds == ["Broadside (Foundry)", "Hailer", "Hailer", "Hailer 2"]


@pytest.mark.parametrize(
    "name", ["transport", "raider", "frigate", "light cruiser", "cruiser", "battlecruiser"]
)
def test_a_stock_dance_ship_becomes_the_stock_void_ship(name):
    usual, wanted = DANCE_CLASSES.find(name), VOID_CLASSES.find(name)
    sheet = {"hullType": name, "armour": usual.armour, "turretRating": usual.turrets}
    sheet |= {"voidShields": usual.shields, "hullIntegrity": {"max": usual.hull}}
    library = imported(starship(gun(location="port"), gun(location="starboard"), **sheet))
    built = design(library, "void")
    for key in ("hull", "shields", "armour", "turrets"):
        assert getattr(built, key) == getattr(wanted, key)
    assert built.ship_class == wanted.size
    assert library["void"]["ships"][0]["weapons"] == [{"kind": "Hailer", "mount": "broadside"}]


def test_items_on_lines_become_definitions():
    lines = "\r\n\r\n".join(map(json.dumps, [gun(), part("Chapel", "+3 Morale.")]))
    library = imported(lines.encode("utf-16"), "items.jsonl", "dance")
    assert library["dance"]["components"] == [{"name": "Chapel", "morale": 3}]
    assert library["dance"]["weapons"][0]["name"] == "Hailer" and "void" not in library


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (item("explorer", "Ash"), "'Ash' isn't a Rogue Trader starship.*'explorer'"),
        (item("starship", "Comet", shields=4), "'Comet' is from another Foundry system"),
        (item("npc", "Orc") | {"_stats": {"systemId": "swords"}}, "the Foundry system 'swords'"),
        (starship(speed="fast"), r"ship.json, line 5: system.speed: must be a whole number"),
        (starship() | {"items": 3}, "items: must be a list"),
        (starship(*[gun()] * 201), "over 200 items"),
        (json.dumps(starship()).encode()[:-9], "ship.json, line 1: .*stops short"),
    ],
)
def test_other_files_get_a_message(data, message):
    with pytest.raises(VoidmindError, match=message):
        imported(data)


def test_every_shared_item_plays_on_a_ship_or_is_named(shared):
    folder = shared / "lists"
    hull = json.loads((folder / "foundry-frigate.json").read_bytes())
    for name in ("weapons", "components"):
        raw = (folder / f"foundry-{name}.jsonl").read_bytes()
        items, loose = [*map(json.loads, raw.splitlines())], imported(raw, "items.jsonl")
        for start in range(0, len(items), 5):
            library = imported(hull | {"items": items[start : start + 5]})
            for game in ("dance", "void"):
                fight(library, game).start()
            for each in items[start : start + 5]:
                is_shield = each["system"].get("componentType") == "voidShields"
                for whole in library, loose:
                    text = str([whole["notes"], whole["dance"]])
                    assert repr(each["name"])[1:-1] in text or (is_shield and whole is library)
