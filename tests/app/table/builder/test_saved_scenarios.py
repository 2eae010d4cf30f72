"""The GM's own scenarios, in the folder."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.serving import answer, served

from voidmind.scenarios import load
from voidmind.scenarios.loading import shipped_files
from voidmind.scenarios.schema.model import FORMAT_VERSION

JSON = {"content-type": "application/json"}
PATH = "/api/saved-scenarios"
FIGHT = {"game": "void", "name": "Ork raid", "players": {"class": "cruiser"}, "npc": ["raider"]}
BY_HAND = "# Mind the torpedoes.\ngame: void\nplayers: cruiser\nnpc: [frigate]  # for now\n"


@pytest.fixture
def client(tmp_path):
    with served(tmp_path) as client:
        yield client


class Tab:
    def __init__(self, client, id=None):
        self.client, self.id, self.writer = client, id or secrets.token_hex(4), secrets.token_hex(8)
        self.revision, self.serial = self.get()["revision"] if id else "", 0

    def get(self):
        return answer(self.client.get(f"{PATH}/{self.id}"))

    def send(self, data, **more):
        self.serial += 1
        body = {"data": data, "revision": self.revision, "writer": self.writer}
        body |= {"serial": self.serial} | more
        return self.client.put(f"{PATH}/{self.id}", content=json.dumps(body), headers=JSON)

    def save(self, data, **more):
        receipt = answer(self.send(data, **more))
        self.revision = receipt["revision"]
        return receipt["file"]


def listing(client):
    return {each["id"]: each for each in answer(client.get(PATH))}


def test_a_saved_scenario_is_an_ordinary_file(client, scenario_folder, entry):
    data = answer(client.post("/api/scenarios/check", json={"scenario": entry.default_scenario}))
    assert data["data"]["version"] == FORMAT_VERSION
    table = {"settings": {"players": 1}, "notes": ["Two rooms\nleft out."]}
    file = scenario_folder / Tab(client).save(data["data"], **table)
    assert load(file).start() == load(entry.default_scenario).start()
    assert f"version: {FORMAT_VERSION}" in file.read_text()
    assert "# Two rooms left out." in file.read_text()


def test_half_typed_work_outlasts_the_server(client, tmp_path, scenario_folder):
    typed = FIGHT | {"players": {"class": "cruiser", "hull": "1x"}, "version": FORMAT_VERSION}
    tab = Tab(client)
    tab.save(FIGHT)
    file = tab.save(typed, settings={"players": 1}, notes=["A note."])
    assert "hull: 1x" in (scenario_folder / file).read_text()
    with served(tmp_path) as tab.client:
        work, listed = tab.get()["work"], listing(tab.client)[tab.id]
    assert (work["data"], work["notes"]) == (typed, ["A note."])
    assert work["history"]["undo"] == [FIGHT | {"version": FORMAT_VERSION}]
    assert (listed["name"], listed["players"]) == ("Ork raid", 1)
    assert listed["problem"]["place"] == ["players", "hull"]


def test_the_file_follows_the_name_and_namesakes_stay_apart(client, scenario_folder):
    one, other = Tab(client), Tab(client)
    one.save(FIGHT | {"name": "O"})
    files = one.save(FIGHT), other.save(FIGHT | {"story": "The other."})
    assert files == (f"ork-raid.{one.id}.yaml", f"ork-raid.{other.id}.yaml")
    assert {each.name for each in scenario_folder.glob("*.yaml")} == set(files)
    assert [load(scenario_folder / each).story for each in files] == ["", "The other."]
    assert one.save(FIGHT | {"name": "../<b>:\\"}) == f"b.{one.id}.yaml"
    assert one.save(FIGHT | {"name": "艦隊"}) == f"scenario.{one.id}.yaml"


def test_a_stale_tab_is_refused(client):
    (first := Tab(client)).save(FIGHT)
    second = Tab(client, first.id)
    first.save(FIGHT | {"story": "First."})
    assert second.send(FIGHT | {"story": "Second."}).status_code == 409
    assert second.get()["work"]["data"]["story"] == "First."


def test_of_two_servers_saving_at_once_one_is_refused(client, tmp_path):
    (tab := Tab(client)).save(FIGHT)
    with served(tmp_path) as other, ThreadPoolExecutor() as pool:
        tabs = [Tab(each, tab.id) for each in (client, other)]
        replies = pool.map(lambda each: each.send(FIGHT | {"story": each.writer}), tabs)
        assert sorted(each.status_code for each in replies) == [200, 409]


def test_a_closing_pages_saves_may_come_in_any_order_and_twice(client):
    tab = Tab(client)
    for serial in 1, 3, 2, 3:
        answer(tab.send(FIGHT | {"story": f"Save {serial}."}, serial=serial))
    assert tab.get()["work"]["data"]["story"] == "Save 3."
    Tab(client, tab.id).save(FIGHT | {"story": "Another's."})
    tab.save(FIGHT | {"story": "Save 3."}, serial=3)
    assert tab.send(FIGHT, serial=4).status_code == 409
    assert tab.get()["work"]["data"]["story"] == "Another's."


def test_a_file_written_by_hand_is_never_written_over(client, scenario_folder):
    (file := scenario_folder / "my fight.yaml").write_text(BY_HAND)
    tab = Tab(client, file.name)
    data = tab.get()["work"]["data"]
    assert (data["name"], data["npc"]) == ("my fight", [{"class": "frigate"}])
    tab.save(data, settings={"players": 1})
    assert listing(client)[file.name]["players"] == 1
    assert tab.send(data | {"story": "New."}).status_code == 409
    assert file.read_text() == BY_HAND


def test_choosing_a_side_isnt_taken_for_a_change_to_the_file(client, scenario_folder, entry):
    for name, path in shipped_files(entry.name).items():
        (scenario_folder / path.name).write_bytes(path.read_bytes())
        tab = Tab(client, path.name)
        assert tab.save(tab.get()["work"]["data"], settings={"players": 1}) == path.name, name


def test_an_edit_by_hand_is_read_and_kept_with_the_side(client, scenario_folder):
    tab = Tab(client)
    (file := scenario_folder / tab.save(FIGHT, settings={"players": 1})).write_text(BY_HAND)
    assert tab.send(FIGHT | {"story": "New."}).status_code == 409
    work = tab.get()["work"]
    assert (work["data"]["npc"], work["settings"]["players"]) == ([{"class": "frigate"}], 1)
    assert file.read_text() == BY_HAND


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (BY_HAND.replace("frigate", "frog"), "odd.yaml, line 4"),
        (f"version: {FORMAT_VERSION + 1}\n{BY_HAND}", "Upgrade"),
        ("", "is empty"),
        ("history: []\nposition: {}", "saved game"),
    ],
)
def test_a_damaged_file_is_listed_with_the_reason(client, scenario_folder, content, reason):
    (scenario_folder / "odd.yaml").write_text(content)
    listed = listing(client)["odd.yaml"]
    assert reason in listed["problem"]["error"] and not listed["game"]
    assert Tab(client, "odd.yaml").send(FIGHT).status_code == 409
    assert client.delete(f"{PATH}/odd.yaml").status_code == 204
    assert (scenario_folder / "removed" / "odd.yaml").read_text() == content


def test_a_lost_side_is_never_replaced_in_silence(client, scenario_folder):
    (tab := Tab(client)).save(FIGHT, settings={"players": 1})
    (scenario_folder / ".table" / tab.id).write_text("{")
    assert "players' side" in listing(client)[tab.id]["problem"]["error"]


def test_removing_replaces_nothing_and_can_be_taken_back(client, scenario_folder):
    for story in "first", "second":
        (scenario_folder / "a.yaml").write_text(f"{BY_HAND}story: {story}")
        client.delete(f"{PATH}/a.yaml")
    assert {load(each).story for each in (scenario_folder / "removed").iterdir()} == {
        "first",
        "second",
    }
    file = (tab := Tab(client)).save(FIGHT, settings={"players": 1})
    client.delete(f"{PATH}/{tab.id}")
    answer(tab.send(FIGHT, serial=1))  # sent twice
    assert not listing(client)
    (scenario_folder / "removed" / file).rename(scenario_folder / file)
    assert listing(client)[tab.id]["players"] == 1


def test_an_id_is_never_a_path(client, tmp_path, scenario_folder):
    (outside := tmp_path / "outside.yaml").write_text(BY_HAND)
    tab = Tab(client)
    for tab.id in "..%2Foutside.yaml", "%2E%2E", ".table", "new.yaml", "lock":
        assert client.get(f"{PATH}/{tab.id}").status_code == 404
        assert client.delete(f"{PATH}/{tab.id}").status_code == 404
        assert tab.send(FIGHT).status_code == 404
    assert outside.read_text() == BY_HAND and not listing(client)


@pytest.mark.parametrize("odd", [{"game": "chess"}, {"name": "\ud800"}, {"story": float("nan")}])
def test_what_no_form_could_hold_is_refused(client, odd):
    assert Tab(client).send(FIGHT | odd).status_code == 422
    assert not listing(client)
