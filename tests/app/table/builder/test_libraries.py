"""The GM's libraries at the table, and no file outside their folders."""

import pytest
from support.libraries import NAVY, small_fight, write
from support.serving import answer, served

from voidmind.scenarios import load
from voidmind.scenarios.editing.forms import form_data
from voidmind.scenarios.library import read_library

FIGHT = "game: void\nlibraries: ['%s']\nplayers: {use: Agrippa}\nnpc: [frigate]\n"


@pytest.fixture
def client(tmp_path):
    with served(tmp_path) as client:
        yield client


@pytest.fixture
def outside(tmp_path_factory):
    return write(tmp_path_factory.mktemp("elsewhere") / "navy.yaml", NAVY)


def menus(client, game="void"):
    return answer(client.get(f"/api/forms/{game}"))["libraries"]


def test_libraries_are_offered_and_are_not_scenarios(client, scenario_folder, library_folder):
    write(library_folder / "navy.yaml", NAVY)
    write(scenario_folder / "guard.yaml", NAVY.replace("library: Navy", "library: Guard"))
    write(scenario_folder / "torn.yaml", "library: Torn\nvoid: {shps: []}\n")
    navy, guard, usual = (found := menus(client))["libraries"]
    assert (navy["pieces"]["ships"], usual["name"]) == (["Agrippa"], "My library")
    assert guard["definitions"]["classes"]["Lunar (Guard)"] == "Lunar"
    assert found["problems"][0].startswith("scenarios/torn.yaml, line 2: void.shps")
    assert answer(client.get("/api/saved-scenarios")) == []
    typed = {"scenario": form_data(load("ambush"))}
    rules = answer(client.post("/api/scenarios/sentences", json=typed))["topics"][-1]
    assert "Storm (Navy)" in [each["text"] for each in rules["sets"]]


def test_a_scenario_reaches_only_the_two_folders(client, scenario_folder, library_folder, outside):
    write(library_folder / "home.yaml", NAVY)
    for folder in scenario_folder, library_folder:
        (folder / "link.yaml").symlink_to(outside)

    def problem(name):
        write(scenario_folder / "fight.yaml", FIGHT % name)
        return answer(client.get("/api/saved-scenarios/fight.yaml"))["problem"]

    assert problem("home") is None
    assert all(problem(name) for name in (outside, "link.yaml", "link"))
    assert [each["name"] for each in menus(client)["libraries"]] == ["Navy", "My library"]
    asked = {"scenario": small_fight("void"), "place": ["players"], "name": "Agrippa"}
    for name in str(outside), "scenarios/link.yaml":
        assert client.post("/api/libraries/keep", json=asked | {"library": name}).status_code == 404


def test_a_request_for_advice_can_name_no_library(client, library_folder):
    write(library_folder / "navy.yaml", NAVY)
    reply = client.post("/suggest", json={"scenario": small_fight("void", libraries=["navy"])})
    assert reply.status_code == 422
    assert "can't be reached from here" in reply.json()["error"]


def test_a_piece_is_copied_with_what_it_needs(client, library_folder):
    write(library_folder / "navy.yaml", NAVY)
    own = small_fight("void", classes=[{"name": "Lunar", "like": "raider"}])
    asked = {"scenario": own, "library": "library/navy.yaml", "key": "ships", "name": "Agrippa"}
    copied = answer(client.post("/api/libraries/copy", json=asked | {"place": ["npc", 1]}))
    assert copied["value"] == {"name": "Agrippa", "class": "Lunar (Navy)"}
    assert list(copied["definitions"]) == ["classes", "weapons", "special_rules"]
    assert client.post("/api/libraries/copy", json=asked | {"place": ["turn"]}).status_code == 422


def test_a_name_that_is_taken_is_replaced_only_if_asked(client, library_folder):
    def keep(ship, **more):
        asked = {"scenario": small_fight("void", players=ship), "place": ["players"], "name": "A"}
        usual = menus(client)["libraries"][-1]["id"]
        return client.post("/api/libraries/keep", json=asked | more | {"library": usual})

    assert [keep(each).status_code for each in ("raider", "cruiser")] == [200, 409]
    answer(keep("cruiser", replace=True))
    library = read_library(library_folder / "My library.yaml")
    assert library.as_data()["void"] == {"ships": [{"name": "A", "class": "cruiser"}]}
