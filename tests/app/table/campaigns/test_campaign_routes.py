"""A campaign through the table's API."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from support.campaigning import begin, edit, founded, stock
from support.serving import answer, served

from voidmind.scenarios import Game
from voidmind.scenarios.campaigns import roster
from voidmind.scenarios.campaigns.campaign import Campaign
from voidmind.scenarios.campaigns.kit import campaign_games

PATH = "/api/campaigns/reach"


class Page:
    def __init__(self, client):
        self.client = client

    def get(self, part="", **query):
        return answer(self.client.get(f"{PATH}/{part}".rstrip("/"), params=query))

    def send(self, part, **body):
        return self.client.post(f"{PATH}/{part}", json={"revision": self.get()["revision"]} | body)

    def do(self, part, **body):
        return answer(self.send(part, **body))

    def cards(self):
        members = [each for own in self.get()["rosters"] for each in own["members"]]
        return {one["name"]: one for each in members for one in (each, *each["aboard"])}


@pytest.fixture
def reach(client, folder):
    for each in folder.glob("*.json"):
        each.unlink()
    founded(folder)
    return Page(client)


def test_a_new_campaign_is_listed_and_never_replaces_a_file(client, reach, folder):
    made = answer(client.post("/api/campaigns", json={"name": "../Die Überfahrt"}))
    assert made["id"] == "die-überfahrt" and (folder / "die-überfahrt.json").is_file()
    assert client.post("/api/campaigns", json={"name": "Reach"}).status_code == 409
    (folder / "later.json").write_text('{"format": "voidmind-campaign", "version": 9, "name": "x"}')
    listed = {each["id"]: each for each in answer(client.get("/api/campaigns"))}
    assert listed["reach"]["name"] == "The Reach" and "Upgrade" in listed["later"]["problem"]
    assert answer(client.get("/api/games")) == []
    assert client.delete(PATH).status_code == 204 and list(folder.glob("removed/reach-*.json"))


@pytest.mark.parametrize(("part", "body"), [("note", {"text": "Hi"}), ("fight", {"game": "void"})])
def test_a_request_sent_twice_is_one_step(reach, folder, part, body):
    body = body | {"revision": reach.get()["revision"]}
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda _: reach.client.post(f"{PATH}/{part}", json=body), range(2))
        assert sorted(each.status_code for each in replies) == [200, 409]
    assert len(reach.get()["story"]) == 1
    assert len(list(folder.glob("*fight*.json"))) == (part == "fight")


def test_a_change_by_the_command_line_is_picked_up_and_kept(reach, folder):
    seen = reach.get()
    assert reach.client.get(PATH, params={"known": seen["stamp"]}).status_code == 204
    roster.rename(Campaign.load(folder / "reach.json"), "Razor", "Tithe")
    assert reach.send("undo", revision=seen["revision"]).status_code == 409
    assert reach.get(known=seen["stamp"])["undo"] == "Razor is renamed Tithe."


@pytest.mark.parametrize("game", campaign_games())
def test_a_preview_saves_nothing_and_is_the_fight_that_starts(reach, folder, game):
    before = {each: each.read_bytes() for each in folder.glob("*.json")}
    side = int([*reach.get("candidates", game=game)["sides"]][-1])
    orders = {"game": game, "seed": 3, "settings": {"players": side, "dice": "manual"}}
    shown = reach.do("preview", **orders)
    assert before == {each: each.read_bytes() for each in folder.glob("*.json")}
    view = answer(reach.client.get(f"/api/games/{reach.do('fight', **orders)['id']}"))
    assert view["scene"]["name"] == shown["name"] and view["parent"]["id"] == "reach"
    assert (view["settings"]["players"], view["settings"]["dice"]) == (side, "manual")
    assert not reach.cards()["Lantern"]["is_free"]


def test_the_players_keep_their_side_in_a_fight_that_the_command_started(reach, folder):
    begin(Campaign.load(folder / "reach.json"), "boarding", side="defender")
    assert answer(reach.client.get("/api/games/reach-fight-1"))["settings"]["players"] == 1


def test_a_fight_is_broken_off_once_and_its_damage_repaired(reach, folder):
    assert all(reach.get()["rosters"][0]["no_repairs"])
    reach.do("fight", game="void", seed=1, settings={"dice": "manual"})
    edit(Game.load(folder / "reach-fight-1.json"), "players.hull_left=2")
    assert reach.send("result", number=1).status_code == 422
    ended = reach.do("result", number=1, break_off=True)
    assert reach.do("result", number=1, break_off=True)["revision"] == ended["revision"]
    assert reach.cards()["Lantern"]["damage"][0].startswith("Hull 2 of")
    in_field, in_port = reach.do("repair")["rosters"][0]["no_repairs"]
    assert "once between fights" in in_field and not in_port


def test_a_fight_whose_game_is_gone_can_be_cancelled(reach):
    reach.client.delete(f"/api/games/{reach.do('fight', game='void')['id']}")
    assert "is gone" in reach.get()["story"][0]["fight"]["problem"]
    assert reach.do("cancel", number=1)["story"] == []


def test_everything_that_is_offered_can_be_added(reach):
    listed = {each["id"] for each in answer(reach.client.get("/api/campaign-sources"))}
    assert {"shipped:ambush", "campaign:reach"} <= listed
    for source in "", "shipped:ambush":
        found = answer(
            reach.client.get("/api/campaign-sources/recruits", params={"source": source})
        )
        wanted = [("", name) for name in found["ready"]] + [
            (each["game"], "5 " * each["is_counted"] + each["names"][-1])
            for each in found["classes"]
        ]
        assert len(wanted) > 2
        for game, text in wanted:
            name = f"New-{game} {text}"
            reach.do("add", source=source, game=game, names=[text], name=name, side="enemy")
            assert name in reach.cards()


def test_a_member_is_changed_by_hand(reach, folder):
    stock(Campaign.load(folder / "reach.json"), "frigate", "Wren")
    places = reach.get("member", name="Lantern/Guard")["transfers"]
    assert [*places] == ["Razor", "Wren", "players", "enemy"]
    about = reach.get("member", name="Lantern")
    assert [*about["transfers"]] == ["enemy"]
    keys = about["sheets"]["void"]["schema"]["properties"].keys()
    assert {"hull_left", "criticals"} <= keys and not {"brace", "shields_left", "troops"} & keys
    changes = {"hull_left": "3", "criticals": ["enginarium"], "crew": None}
    reach.do("set", name="Lantern", game="void", changes=changes)
    own = {"weapons": [{"name": "Sunlance", "like": "lance"}]}
    weapon = {"kind": "Sunlance", "mount": "prow"}
    reach.do("fit", name="Wren", game="void", definitions=own, weapon=weapon)
    reach.do("transfer", name="Lantern/Guard", to="Wren")
    reach.do("status", name="Razor", status="captured")
    reach.do("prize", name="Razor")
    reach.do("retire", name="Lantern/Gunner")
    cards = reach.cards()
    assert len(cards["Lantern"]["damage"]) == 2 and "prow Sunlance" in cards["Wren"]["weapons"]
    assert "Wren/Guard" in cards and cards["Lantern/Gunner"]["state"] == "retired"
    assert not reach.get()["rosters"][1]["members"]
    for rubbish in {"weapons": [{}]}, {"classes": [{"name": ["x"]}]}:
        reply = reach.send("set", name="Wren", game="void", definitions=rubbish, changes=changes)
        assert reply.status_code == 422


def test_the_players_get_neither_the_enemys_roster_nor_the_gms_notes(reach, folder):
    roster.add_note(campaign := Campaign.load(folder / "reach.json"), "A secret")
    stock(campaign, "raider", "Lurker", "enemy")
    reach.do("note", text="<b>Known</b>", is_public=True)
    game = reach.do("fight", game="void", without=["Lurker"])["id"]
    key = answer(reach.client.get(f"/api/games/{game}/link")).rpartition("/")[2]
    story = reach.client.get(f"{PATH}/story").text
    watched = answer(reach.client.get(f"/api/watch/{game}", params={"key": key}))
    assert "&lt;b&gt;Known" in story
    assert not any(each in story + str(watched) for each in ("A secret", "Lurker"))
    with served(folder, network=True) as shared:
        for path in PATH, f"{PATH}/story", "/api/campaigns", "/api/campaign-sources":
            assert shared.get(path, headers={"authorization": f"Bearer {key}"}).status_code == 401


def test_no_path_or_link_leads_out_of_the_folder(reach, folder, tmp_path):
    outside = founded(tmp_path).file.path
    (folder / "linked.json").symlink_to(outside)
    assert reach.client.get("/api/campaigns/linked").status_code == 404
    for kind in "", "campaign:", "library:", "game:", "scenario:", "shipped:":
        for name in outside, outside.with_suffix(""):
            reply = reach.send("add", source=f"{kind}{name}", names=["Razor"], name="Twin")
            assert reply.status_code in (404, 422)
