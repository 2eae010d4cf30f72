"""Forms, the deck painter, maps and encounters."""

import json

import pytest
from support.serving import answer

from voidmind.scenarios import load, shipped
from voidmind.scenarios.decks import read_deck
from voidmind.scenarios.editing.forms import differences, long_form, read_form, with_changes

BLANK = "+" + "--+" * 8 + "\n|" * 11 + "\n+"


def test_a_form_holds_all_that_a_file_does(entry):
    for scenario in shipped(entry.name):
        data = json.loads(json.dumps(long_form(scenario.file)))
        assert read_form(data).start() == scenario.start(), scenario.name


def test_every_field_is_of_a_kind_that_the_page_draws(client, entry):
    form = answer(client.get(f"/api/forms/{entry.name}"))
    for model in (form["schema"], *form["schema"]["$defs"].values()):
        for key, field in model["properties"].items():
            if "x-game" in field:  # another game's data, which the page keeps but doesn't draw
                continue
            (kind,) = (each for each in field.get("anyOf", [field]) if each.get("type") != "null")
            assert kind.keys() & {"type", "enum", "$ref"}, key
            assert field.get("default") in (None, *kind.get("enum", [field.get("default")])), key
    assert not read_form(form["blank"]).start().is_over


def test_an_edit_is_told_by_name():
    old = read_form(
        {"game": "void", "players": "cruiser", "npc": [{"name": "A", "class": "raider"}]}
    )
    data = with_changes(
        long_form(old.file), {("npc", 0, "hull_left"): 1, ("players", "criticals"): ["fire"]}
    )
    assert (
        differences(old, read_form(data))
        == "The GM adds fire to players criticals; sets A hull left to 1."
    )


def test_a_deck_is_painted_from_nothing(client):
    deck = BLANK
    for tool, spots, problem in (
        ("room", [(0.5, 1.5), (3.5, 4.5)], "entrance"),
        ("room", [(4.5, 1.5), (7.5, 4.5)], "entrance"),
        ("entrance", [(1.5, 0.5)], "entrance"),
        ("entrance", [(1.5, 5.5)], "reach"),
        ("door", [(4.1, 2.5)], ""),
        ("vault", [(6.5, 2.5)], ""),
        ("cover", [(5.5, 3.5), (6.5, 3.5)], ""),
        ("erase", [(7.5, 4.5)], ""),
        ("wall", [(0.0, 3.1), (2.0, 2.9)], ""),
    ):
        stroke = {"deck": deck, "tool": tool, "spots": spots}
        painted = answer(client.post("/api/decks/paint", json=stroke))
        assert problem in painted["problem"] and bool(problem) == bool(painted["problem"]), tool
        deck = painted["deck"]
    graph = read_deck(deck).graph
    assert graph.edges[(3, 2), (4, 2)]["door"] and not graph.has_edge((3, 3), (4, 3))
    assert graph.nodes[4, 1]["room"] == "vault" and graph.nodes[5, 3]["cover"]
    assert (7, 4) not in graph and not graph.has_edge((0, 2), (0, 3))


def test_a_map_is_imported_or_refused_by_its_content(client):
    corners = [{"x": x, "y": y} for x, y in ((1, 1), (13, 1), (13, 9), (1, 9), (1, 1))]
    vtt = {"resolution": {"map_size": {"x": 14, "y": 10}}, "line_of_sight": [corners]}
    draft = answer(client.post("/api/scenarios/map?name=Hulk", content=json.dumps(vtt)))
    assert draft["data"]["name"] == "Hulk" and len(read_deck(draft["data"]["deck"]).graph) == 96
    assert (
        client.post("/api/scenarios/map", content=b"")
        .json()["error"]
        .startswith("The map: is empty")
    )


@pytest.mark.parametrize(("query", "doors"), [("", 1), ("?windows=wall", 1), ("?windows=door", 2)])
def test_a_maps_windows_are_walls_unless_doors_are_asked_for(client, query, doors):
    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    walls = [line((7, top), (7, bottom)) for top, bottom in ((1, 2), (3, 6), (7, 9))]
    vtt = {
        "resolution": {"map_size": {"x": 14, "y": 10}},
        "line_of_sight": [line((1, 1), (13, 1), (13, 9), (1, 9), (1, 1)), *walls],
        "portals": [{"bounds": line((7, y), (7, y + 1)), "closed": y == 2} for y in (2, 6)],
    }
    draft = answer(client.post(f"/api/scenarios/map{query}", content=json.dumps(vtt)))
    assert (
        sum(door for *_, door in read_deck(draft["data"]["deck"]).graph.edges(data="door")) == doors
    )
    notes = " ".join(each["error"] for each in draft["doubts"])
    assert "see-through" in notes and "--windows" not in notes


def test_an_uploaded_scenario_is_read_as_a_file_is(client):
    text = "game: void\nplayers: cruiser\nnpc: [{name: Épée, class: frigate}]\n"
    draft = answer(client.post("/api/upload", content=text.encode("utf-16")))["draft"]
    assert draft["data"]["npc"] == [{"name": "Épée", "class": "frigate"}]
    assert "line 3" in client.post("/api/upload", content=text.replace("frigate", "frog")).text


def test_an_encounter_is_checked_and_balanced(client):
    lopsided = {"game": "void", "players": "battleship", "npc": ["raider"]}
    asked = {"scenario": lopsided, "seconds": 0.1}
    players, npc = (
        answer(client.post("/api/scenarios/odds", json=asked | {"side": n})) for n in (0, 1)
    )
    assert players["value"] > 0.8 and npc["value"] == pytest.approx(1 - players["value"], abs=0.15)
    wish = {"scenario": "ambush", "seconds": 0.2, "target": 0.9}
    found = answer(client.post("/api/scenarios/balance", json=wish))
    best = found["proposals"][0]
    assert best["changes"] and best["score"]["games"]
    assert read_form(best["data"]).start() != load("ambush").start()
