import re

import pytest
from support import ROOT
from support.libraries import NAVY, loaded, small_fight, write

from voidmind.scenarios import Game, VoidmindError, load
from voidmind.scenarios.editing.forms import read_form
from voidmind.scenarios.files.documents import Document
from voidmind.scenarios.library import (
    UserLibrary,
    bundle_from,
    bundle_of,
    merged,
    read_library,
    with_piece,
)
from voidmind.scenarios.library.checking import check_library

USES = {
    "void": {"players": {"use": "Agrippa"}},
    "dance": {"players": [{"use": "Agrippa"}]},
    "torpedo": {"blue": [{"use": "Agrippa", "at": [10, 20]}]},
    "boarding": {"attacker": {"units": [{"use": "Watch"}]}},
    "fleet": {"blue": {"use": "First Fleet"}, "tactics": [{"use": "Cross the T"}]},
}


@pytest.fixture(autouse=True)
def navy(tmp_path):
    return write(tmp_path / "navy.yaml", NAVY)


def library(name, **sections):
    return {"library": name} | sections


def names(scenario, key):
    return [each.name for each in getattr(scenario.file, key)]


@pytest.mark.parametrize("game", USES)
def test_a_piece_plays_as_if_its_whole_library_were_typed_in(tmp_path, navy, game):
    scenario, section = loaded(tmp_path, game, **USES[game]), read_library(navy).as_data()[game]
    kit = scenario.entry.library
    typed = scenario.as_data() | {each.key: section[each.key] for each in kit.catalogues}
    assert load(typed).start() == scenario.start() != load(small_fight(game)).start()


@pytest.mark.parametrize("game", USES)
def test_a_saved_game_holds_its_own_copy(tmp_path, navy, game):
    scenario = loaded(tmp_path, game, **USES[game])
    Game(scenario, seed=1).save(tmp_path / "saved.json")
    navy.unlink()
    assert Game.load(tmp_path / "saved.json").position.setup == scenario.start().setup


def test_only_what_is_used_is_copied(tmp_path):
    scenario = loaded(tmp_path, "void", npc=["Lunar"])
    assert names(scenario, "classes") == ["Lunar"]
    assert names(scenario, "weapons") == ["Sunlance", "Broadside cannon"]
    assert names(scenario, "special_rules") == ["Searing"]
    assert "libraries" not in scenario.as_data()
    assert not scenario.doubts


def test_names_are_found_in_phrases(tmp_path):
    units = ["4 marines, 1 marine with Slugger and Cutlass"]
    scenario = loaded(tmp_path, "boarding", attacker={"units": units})
    assert names(scenario, "weapons") == ["Slugger", "Scatter"]
    assert (names(scenario, "melee_weapons"), names(scenario, "profiles")) == (["Cutlass"], [])


def test_keys_beside_use_replace_the_pieces_and_an_npc_leaves_its_crew(tmp_path):
    ship = loaded(tmp_path, "void", npc=[{"Use": "agrippa", "Name": "Twin", "armor": 1}]).file.npc[
        0
    ]
    assert (ship.name, ship.armour, ship.ship_class) == ("Twin", 1, "Lunar")


def test_a_ships_troops_come_from_the_boarding_section(tmp_path, navy):
    write(navy, NAVY.replace("crew: {strength: 2}", "troops: {use: Watch}"))
    hurt = {"models": {"count": 5, "profile": "Armsman", "left": 2}}
    npc = [{"class": "frigate", "name": "Z", "troops": [hurt]}]
    file = loaded(tmp_path, "void", players={"use": "Agrippa"}, npc=npc).file
    assert file.players.troops["units"][0]["name"] == "Watch"
    for ship in file.players, file.npc[0]:
        assert [each["name"] for each in ship.troops["profiles"]] == ["Armsman"]
    assert "left" in str(file.npc[0].troops)
    assert "left" not in str(bundle_from(file, ("npc", 0)).piece)
    with pytest.raises(VoidmindError, match=r"players.troops.units\[1\].use: .* mean 'Watch'"):
        loaded(tmp_path, "void", players={"class": "raider", "troops": [{"use": "Wach"}]})


def test_a_flag_officer_can_serve_on_the_staff(tmp_path):
    blue = {"flag_officer": {"flagship": "heavy", "element": "wing1"}, "staff": {"use": "Admiral"}}
    assert loaded(tmp_path, "fleet", blue=blue).file.blue.staff[0].dice == 7


def test_a_stock_name_stays_stock_and_a_librarys_piece_keeps_its_own(tmp_path):
    section = {
        "classes": [{"name": "cruiser", "hull": 20}],
        "ships": [{"name": "A", "class": "cruiser"}],
    }
    write(tmp_path / "big.yaml", library("Big", void=section))
    npc = ["cruiser", {"use": "A"}, "cruiser (Big)"]
    scenario = loaded(tmp_path, "void", ["big.yaml"], npc=npc)
    ships = scenario.start().setup.designs
    assert [each.hull for each in ships if each.hull] == [5, 10, 20, 20]
    assert "write 'cruiser (Big)'" in str(*scenario.doubts)


def test_a_librarys_change_to_a_stock_gun_reaches_its_stock_models_only(tmp_path):
    section = {
        "weapons": [{"name": "heavy rifle", "strength": 9}],
        "units": [{"name": "Elite", "models": "5 marines"}],
    }
    write(tmp_path / "big.yaml", library("Big", boarding=section))
    army = {"units": [{"use": "Elite"}, "5 marines"]}
    units = loaded(tmp_path, "boarding", ["big.yaml"], attacker=army).start().setup.units
    assert [units[n].groups[0].guns[0].strength for n in (0, 1)] == [9, 4]


def bolters(name, strength):
    section = {
        "weapons": [{"name": "Bolter", "strength": strength}],
        "profiles": [{"name": "Guard", "weapons": ["Bolter"]}],
        "units": [{"name": name, "models": "5 Guards"}],
    }
    return library(name, boarding=section)


def strengths(scenario):
    units = scenario.start().setup.units[: len(scenario.file.attacker.units)]
    return [each.groups[0].guns[0].strength for each in units]


def test_two_libraries_and_the_scenario_each_keep_their_own_stats(tmp_path):
    files = [write(tmp_path / f"{n}.yaml", bolters(n, s)).name for n, s in (("A", 5), ("B", 6))]
    units = [{"use": "A"}, {"use": "B"}, "1 marine with Bolter", "2 Guards (B)"]
    own = [{"name": "Bolter", "strength": 7}]
    scenario = loaded(tmp_path, "boarding", files, attacker={"units": units}, weapons=own)
    assert strengths(scenario) == strengths(load(scenario.as_data())) == [5, 6, 7, 6]
    with pytest.raises(VoidmindError, match=r"Write 'Guards \(A\)' or 'Guards \(B\)'"):
        loaded(tmp_path, "boarding", files, attacker={"units": ["2 Guards"]})


def test_what_two_libraries_agree_on_is_copied_once(tmp_path):
    files = [write(tmp_path / f"{n}.yaml", bolters(n, 5)).name for n in "AB"]
    army = {"units": [{"use": "A"}, {"use": "B"}, "2 Guards"]}
    assert names(loaded(tmp_path, "boarding", files, attacker=army), "weapons") == ["Bolter"]


def test_a_scenarios_class_can_start_from_a_librarys_of_its_name(tmp_path):
    own = [{"name": "Lunar", "like": "Lunar", "shields": 1}]
    design = loaded(tmp_path, "void", players="Lunar", classes=own).start().setup.designs[0]
    assert (design.hull, design.armour, design.shields) == (13, 3, 1)


def test_a_set_of_house_rules_is_used_by_its_name(tmp_path):
    rules = [{"use": "storm", "when": {"who": "npc"}}]
    found = loaded(tmp_path, "void", house_rules=rules).file.house_rules
    assert [(r.name, r.then.damage, r.when.who) for r in found] == [
        ("Storm", "1", ["npc"]),
        ("Storm", "2", ["npc"]),
    ]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"players": {"use": "Agripa"}}, r"players.use: .* Did you mean 'Agrippa'"),
        ({"players": {"use": "Lunar"}}, "It is a definition"),
        ({"players": "Lunnar"}, r"players.class: .* Did you mean 'Lunar'"),
        (
            {"players": {"use": "Agrippa", "hull_left": 50}},
            r"fight.yaml, line \d+: players.hull_left",
        ),
        ({"players": "Lunar", "classes": [{"name": "X"}]}, r"classes\[1\].hull: is missing"),
        ({"house_rules": ["Storm"]}, r"navy.yaml, line 21: void.house_rules\[2\].when.who"),
        ({"house_rules": ["Strom"]}, "Did you mean 'Storm'"),
        ({"version": 1}, "can't be in a file of version 1"),
        ({"libraries": ["nvy.yaml"]}, r"there is no file .* Did you mean 'navy.yaml'"),
        ({"libraries": ["fight.yaml"]}, "isn't a library"),
        ({"libraries": [], "players": {"use": "Agrippa"}}, "players.use: needs a library"),
    ],
)
def test_mistakes_are_traced(tmp_path, keys, message):
    with pytest.raises(VoidmindError, match=message):
        loaded(tmp_path, "void", **keys)


def test_the_manuals_example_works(tmp_path, navy):
    page = (ROOT / "docs" / "gm" / "library.md").read_text("utf-8")
    text, fight = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    check_library(read_library(write(navy, text)))
    assert names(load(write(tmp_path / "fight.yaml", fight)), "npc") == ["", "False Agrippa"]


def test_a_library_is_not_a_scenario(navy):
    with pytest.raises(VoidmindError, match="is a library, not a scenario"):
        load(navy)


def test_the_users_folder_is_searched_but_not_without_a_folder(tmp_path, navy, library_folder):
    write(library_folder / "home-fleet.yaml", NAVY)
    for name in "home-fleet", "Home Fleet", "home-fleet.yaml", "Navy":
        assert loaded(tmp_path, "void", [name], players="Lunar").file.classes
    for name in "home-fleet", str(navy):
        with pytest.raises(VoidmindError, match="can't be reached from here"):
            read_form(small_fight("void", libraries=[name]))


@pytest.mark.parametrize(
    ("game", "name", "place"),
    [
        ("void", "Agrippa", ("npc",)),
        ("void", "Helm", ("players", "officers")),
        ("dance", "Agrippa", ("npc", 0)),
        ("torpedo", "Agrippa", ("red",)),
        ("boarding", "Watch", ("attacker", "units")),
        ("fleet", "First Fleet", ("red",)),
    ],
)
def test_a_bundle_is_added_to_a_scenarios_data(navy, game, name, place):
    bundle, data = bundle_of(read_library(navy), game, name), load(small_fight(game)).as_data()
    once = with_piece(data, bundle, place)
    twice = with_piece(once, bundle, place, {"name": "Twin"})
    assert name in str(load(once).as_data()) and name not in str(data)
    assert "Twin" in str(load(twice).as_data())
    assert all(twice[key] == each for key, each in bundle.definitions.items())


def test_merging_keeps_every_ones_stats(tmp_path):
    parts = [bolters("A", 5), bolters("B", 6), bolters("A", 5)]
    both = merged([UserLibrary.read(Document(each, "a part")) for each in parts])
    write(tmp_path / "both.yaml", both.as_data())
    army = {"units": [{"use": "A"}, {"use": "B"}]}
    assert strengths(loaded(tmp_path, "boarding", ["both.yaml"], attacker=army)) == [5, 6]
    assert both.section("boarding").names("weapons") == ["Bolter", "Bolter (B)"]
    assert "B: 'Bolter' is called 'Bolter (B)' here" in " ".join(both.notes)
