"""Files of house rules in the table's folder, and no file outside it."""

import pytest
from support.serving import answer, served

from voidmind.scenarios.missions import rule_sets

PATH = "/api/saved-scenarios"
FIGHT = "game: void\nplayers: cruiser\nnpc: [frigate]\nhouse_rules: ['%s']\n"
SET = "game: void\nname: Ion storm\nhouse_rules:\n  - then: {forbid: %s}\n"


@pytest.fixture
def client(tmp_path):
    with served(tmp_path) as client:
        yield client


@pytest.fixture
def opened(monkeypatch):
    """The sets that are read."""
    paths, read = [], rule_sets.read_document
    monkeypatch.setattr(rule_sets, "read_document", lambda path: paths.append(path) or read(path))
    return paths


def rules_of(client):
    return answer(client.get(f"{PATH}/fight.yaml"))["work"]["data"]["house_rules"]


@pytest.mark.parametrize("name", ["storm.yaml", "rules/storm.yaml"])
def test_a_scenario_opens_with_its_set_as_it_now_is(client, scenario_folder, name):
    (scenario_folder / "rules").mkdir()
    (scenario_folder / "fight.yaml").write_text(FIGHT % name)
    for move in "lock", "ram":
        (scenario_folder / name).write_text(SET % move)
        assert rules_of(client) == [{"name": "Ion storm", "then": {"forbid": [move]}}]
    assert [(each["id"], each["problem"]) for each in answer(client.get(PATH))] == [
        ("fight.yaml", None)
    ]
    data = answer(client.get(f"{PATH}/fight.yaml"))["work"]["data"]
    scene = answer(client.post("/api/games", json={"scenario": data}))["scene"]
    assert "no ship can ram" in str(scene)


def test_a_mistake_in_a_set_is_told_with_the_scenario(client, scenario_folder):
    (scenario_folder / "fight.yaml").write_text(FIGHT % "storm.yaml")
    assert "there is no file" in answer(client.get(PATH))[0]["problem"]["error"]
    (scenario_folder / "storm.yaml").write_text(SET % "lok")
    (listed,) = answer(client.get(PATH))
    assert "storm.yaml, line 4" in listed["problem"]["error"]


def test_the_builder_offers_the_folders_sets_for_this_game(client, scenario_folder):
    (scenario_folder / "storm.yaml").write_text(SET % "lock")
    (scenario_folder / "other.yaml").write_text(SET.replace("void", "fleet") % "lock")
    (scenario_folder / "broken.yaml").write_text("house_rules: [{than: 1}]")
    data = {"game": "void", "players": "cruiser", "npc": ["frigate"]}
    topic = answer(client.post("/api/scenarios/sentences", json={"scenario": data}))["topics"][-1]
    assert [each["text"] for each in topic["sets"] if "." in each["text"]] == ["storm.yaml"]
    assert topic["sets"][-1]["changes"][0][1]["name"] == "Ion storm"
    assert topic["doubts"][0].startswith("broken.yaml, line 1") and not topic["doubts"][1:]


def test_a_scenario_in_the_folder_reaches_nothing_outside(client, scenario_folder, opened):
    (outside := scenario_folder.parent / "outside.yaml").write_text(SET % "lock")
    (scenario_folder / "link.yaml").symlink_to(outside)
    (scenario_folder / "up").symlink_to(outside.parent)
    names = (
        "../outside.yaml",
        r"..\outside.yaml",
        outside,
        "link.yaml",
        "up/outside.yaml",
        "../no.yaml",
    )
    for name in names:
        (scenario_folder / "fight.yaml").write_text(FIGHT % name)
        assert (
            "names a file outside" in answer(client.get(f"{PATH}/fight.yaml"))["problem"]["error"]
        ), name
    assert not opened


def test_a_request_names_no_file(client, scenario_folder, opened):
    (outside := scenario_folder.parent / "outside.yaml").write_text(SET % "lock")
    data = {"game": "void", "players": "cruiser", "npc": ["frigate"], "house_rules": [str(outside)]}
    for path in "/suggest", "/api/games", "/api/scenarios/check":
        assert "can't be reached" in client.post(path, json={"scenario": data}).text
    assert "can't be reached" in client.post("/api/upload", content=FIGHT % outside).text
    answer(client.post("/api/scenarios/sentences", json={"scenario": data}))
    answer(client.put(f"{PATH}/0123abcd", json={"data": data, "writer": "a", "serial": 1}))
    (scenario_folder / ".table" / "0123abcd").unlink()  # so it passes for one written by hand
    assert "names a file outside" in answer(client.get(PATH))[0]["problem"]["error"]
    assert outside not in opened
