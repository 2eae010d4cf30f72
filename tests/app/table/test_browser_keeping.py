"""The page loses no work, and keeps the players on their side."""

import json
import re

import pytest
from playwright.sync_api import expect
from support.browsing import NEEDS_CHROMIUM, button, changing, sit
from support.serving import Seat, answer, served

from voidmind.evaluation.balance.balancer import Balancing, Proposal
from voidmind.evaluation.statistics.estimates import MeanEstimate
from voidmind.scenarios import load
from voidmind.scenarios.plugins.parameters import Change
from voidmind.scenarios.schema.model import FORMAT_VERSION

pytestmark = [pytest.mark.slow, NEEDS_CHROMIUM]
SAVES = "**/api/saved-scenarios/*"
MARKUP = "<img src=x onerror=alert(1)>/../&"
BY_HAND = "# Mind the torpedoes.\ngame: void\nplayers: cruiser\nnpc: [frigate]\n"


@pytest.fixture
def client(tmp_path):
    with served(tmp_path) as client:
        yield client


def saved(page):
    expect(page.locator(".keeping")).to_contain_text("Saved as")


def side(page):
    return page.get_by_label("The players' side")


def stories(scenario_folder):
    return sorted(load(each).story for each in scenario_folder.glob("*.yaml"))


def started(page, client, name="Start the game"):
    button(page, name).click()
    page.wait_for_selector("main.play")
    return answer(client.get(f"/api/games/{page.url.rpartition('/')[2]}"))


def test_a_scenario_is_saved_once_changed_and_managed_in_the_lobby(page, new_page, scenario_folder):
    page.goto("/")
    button(page, "Set up ambush").click()
    expect(page.locator(".verdict .fine")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Name")).to_have_value("ambush")
    expect(page.get_by_label("Version")).to_have_count(0)
    assert not stories(scenario_folder)
    page.get_by_label("Name").fill(MARKUP)
    button(page, "Players").click()
    page.get_by_label("Hull left").fill("1x")
    saved(page)

    (other := new_page()).goto(page.url)
    button(other, "Players").click()
    expect(other.get_by_label("Hull left")).to_have_value("1x")
    expect(side(other)).to_have_value("0")
    other.goto("/#/")
    expect(button(other, f"Play {MARKUP}")).to_be_disabled()
    button(other, f"Copy {MARKUP}").click()
    other.once("dialog", lambda asked: asked.accept())
    expect(other.locator(".saved strong")).to_have_text([f"{MARKUP} copy", MARKUP])
    button(other, f"Remove {MARKUP}").click()
    expect(other.locator(".saved strong")).to_have_text([f"{MARKUP} copy"])
    assert (
        len(list(scenario_folder.glob("removed/*.yaml"))) == 1
        and not other.locator("main img").count()
    )


def test_typing_is_sent_as_the_page_closes(page, new_page, scenario_folder):
    page.clock.install()
    page.goto("/#/new/void/0/ambush")
    page.wait_for_selector(".verdict .fine")
    page.clock.pause_at("2100-01-01")  # so that no timer saves it
    page.get_by_label("Story").fill("Last words.")
    address = page.evaluate("location.href")
    page.goto("/openapi.json")
    other = new_page()
    assert any(other.goto("/openapi.json") and stories(scenario_folder) for _ in range(200))
    other.goto(address)
    expect(other.get_by_label("Story")).to_have_value("Last words.")
    page.goto("/")  # which sends it again
    expect(page.locator(".saved")).to_have_count(1)
    assert stories(scenario_folder) == ["Last words."]


def test_typing_is_kept_while_the_server_is_away(page, new_page, scenario_folder):
    page.goto("/#/new/void/0/ambush")
    page.context.route(SAVES, lambda route: route.abort())
    page.get_by_label("Story").fill("Offline.")
    expect(page.locator(".keeping .problem")).to_contain_text("aren't saved yet")
    (other := new_page(page)).goto(page.url)
    expect(other.get_by_label("Story")).to_have_value("Offline.")
    other.goto("/#/")
    expect(other.locator(".lobby > .problem")).to_contain_text("only this browser holds")
    assert not stories(scenario_folder)
    page.context.unroute(SAVES)
    saved(page)
    assert stories(scenario_folder) == ["Offline."]


def test_two_tabs_keep_both_versions(page, new_page, scenario_folder):
    page.goto("/#/new/void/0/ambush")
    page.get_by_label("Story").fill("Shared.")
    saved(page)
    (other := new_page(page)).goto(page.url)
    expect(other.get_by_label("Story")).to_have_value("Shared.")
    page.get_by_label("Story").fill("First.")
    saved(page)
    other.get_by_label("Story").fill("Second.")
    saved(other)
    expect(other.locator(".keeping")).to_contain_text("saved as a copy")
    assert stories(scenario_folder) == ["First.", "Second."] and other.url != page.url


def test_a_dropped_file_is_listed_and_keeps_its_comments(page, scenario_folder):
    (scenario_folder / "mine.yaml").write_text(BY_HAND)
    (scenario_folder / "newer.yml").write_text(f"version: {FORMAT_VERSION + 1}\n{BY_HAND}")
    page.goto("/")
    expect(page.locator(".saved", has_text="newer.yml")).to_contain_text("Upgrade")
    button(page, "Set up mine").click()
    page.get_by_label("Story").fill("Changed.")
    saved(page)
    assert (
        stories(scenario_folder) == ["", "Changed."]
        and (scenario_folder / "mine.yaml").read_text() == BY_HAND
    )


def test_the_draft_of_the_first_release_is_carried_over_once(page, client):
    data = {"game": "void", "name": "Old", "players": {"class": "cruiser", "hull": "1x"}}
    old = {"data": data, "notes": [{"error": "A note.", "place": []}], "parent": "outside"}
    page.goto("/docs")
    page.evaluate("old => localStorage.draft = JSON.stringify(old)", old)
    page.evaluate("""localStorage.settings = '{"players": 1}'""")
    for _ in range(2):
        page.goto("/")
        expect(page.locator(".saved strong")).to_have_text(["Old"])
    (listed,) = answer(client.get("/api/saved-scenarios"))
    work = answer(client.get(f"/api/saved-scenarios/{listed['id']}"))["work"]
    assert work["data"] == data | {"version": 1}
    assert (work["notes"], listed["players"]) == (["A note."], 1)


def test_an_older_versions_draft_is_brought_up_to_date(page, client):
    data = {
        "version": 1,
        "game": "void",
        "players": {"class": "cruiser"},
        "npc": [{"class": "raider"}],
    }
    path = "/api/saved-scenarios/0000abcd"
    answer(client.put(path, json={"data": data, "writer": "old", "serial": 1}))
    page.goto("/#/build/0000abcd")
    saved(page)
    now = answer(client.get(path))["work"]["data"]
    assert now["version"] == FORMAT_VERSION and load(now).start() == load(data).start()


def test_an_imported_map_is_saved_with_its_notes(page, new_page, client):
    corners = [{"x": x, "y": y} for x, y in ((1, 1), (9, 1), (9, 13), (1, 13), (1, 1))]
    vtt = json.dumps({"resolution": {"map_size": {"x": 10, "y": 14}}, "line_of_sight": [corners]})
    notes = answer(client.post("/api/scenarios/map", content=vtt))["doubts"]
    page.goto("/")
    upload = {"name": "Hulk.uvtt", "mimeType": "text/plain", "buffer": vtt.encode()}
    page.get_by_label("Import a map").set_input_files(upload)
    page.get_by_label("see-through portals").select_option("door")
    with page.expect_request(re.compile("/scenarios/map.*windows=door")):
        button(page, "Import").click()
    expect(page.locator(".canvas > svg")).to_be_visible()
    (other := new_page()).goto(page.url)
    assert notes
    expect(other.locator(".verdict .doubt")).to_have_text([each["error"] for each in notes])


@pytest.mark.parametrize("tool", ["Clear", "Generate", "Width"])
def test_the_painter_is_undone_in_another_browser(page, new_page, scenario_folder, tool):
    page.goto("/#/new/boarding/0/derelict")
    button(page, "Deck").click()
    page.wait_for_selector(".canvas > svg")
    if tool == "Width":
        page.get_by_label(tool).fill("5")
        page.keyboard.press("Tab")
    else:
        button(page, tool).click()
    saved(page)
    painted = page.get_by_label("The deck as text").input_value()
    (other := new_page()).goto(page.url)
    button(other, "Deck").click()
    button(other, "Undo").click()
    expect(other.locator(".canvas")).to_contain_text("Teleporter")
    saved(other)
    assert load(next(scenario_folder.glob("*.yaml"))).start() == load("derelict").start()
    other.reload()
    button(other, "Redo").click()
    button(other, "Deck").click()
    expect(other.get_by_label("The deck as text")).to_have_value(painted)


def test_a_half_typed_deck_outlasts_a_reload(page):
    page.goto("/#/new/boarding/0/derelict")
    button(page, "Deck").click()
    page.get_by_text("As text").click()
    page.get_by_label("The deck as text").fill("+--+-")
    page.reload()
    button(page, "Deck").click()
    expect(page.get_by_label("The deck as text")).to_have_value("+--+-")


def test_a_removed_ship_takes_nothing_else_and_comes_back(page, scenario_folder):
    page.goto("/#/new/void/0/ambush")
    button(page, "Edit Shrike").click()
    page.get_by_label("Hull left").fill("2")
    page.locator("summary", has_text="Razor").click()
    button(page.locator("details", has_text="Razor"), "Remove").click()
    expect(page.get_by_label("Name")).to_have_value("Shrike")
    page.get_by_label("Class").fill("cruiser")
    expect(page.get_by_label("Hull left")).to_have_value("2")
    button(page, "Undo").click()
    button(page, "Undo").click()
    saved(page)
    npc = load(next(scenario_folder.glob("*.yaml"))).as_data()["npc"]
    assert npc == load("ambush").with_settings(["Shrike.hull_left=2"]).as_data()["npc"]


def test_half_typed_pairs_are_kept_and_refused(page):
    page.goto("/#/new/dance/0/pursuit")
    button(page, "Edit Steadfast").click()
    page.locator("summary", has_text="More").first.click()
    page.get_by_label("Salvoes left").fill("prow")
    page.reload()
    page.locator(".verdict .problem").click()
    expect(page.get_by_label("Salvoes left")).to_have_value("prow")


def test_a_proposal_keeps_what_was_typed_since(page, scenario_folder, monkeypatch):
    def balance(scenario, *_):
        score, change = MeanEstimate(0.6, 0.5, 0.7, 100, ""), Change("refit", ("npc.2.armour=3",))
        proposal = Proposal((change,), scenario.with_settings(change.settings), score)
        return Balancing("players", 0.6, ("", ""), score, [proposal])

    def npc():
        saved(page)
        ships = load(next(scenario_folder.glob("*.yaml"))).as_data()["npc"]
        return {each["name"]: each.get("armour") for each in ships}

    monkeypatch.setattr("voidmind.app.table.builder.routes.balance", balance)
    page.goto("/#/new/void/0/ambush")
    button(page, "Balance it").click()
    expect(button(page, "Use this")).to_be_visible()
    page.get_by_label("Story").fill("Typed since.")
    button(page, "Edit Tithe").click()
    button(page, "Remove").click()
    expect(page.locator(".cards")).not_to_contain_text("Tithe")
    button(page, "Edit Razor").click()
    armour = page.locator("details", has_text="Razor").get_by_label("Armour").first
    armour.fill("2")
    button(page, "Use this").click()
    expect(page.locator(".proposals .problem")).to_contain_text("NPC › 1 › Armour")
    armour.fill("")
    button(page, "Use this").click()
    expect(page.locator(".result")).to_contain_text("check the odds again")
    assert npc() == {"Razor": 3, "Shrike": None} and stories(scenario_folder) == ["Typed since."]
    button(page, "Undo").click()
    assert npc() == {"Razor": None, "Shrike": None} and stories(scenario_folder) == ["Typed since."]


def test_the_players_side_outlasts_a_reload_and_is_used_by_play(page, new_page, client):
    page.goto("/#/new/boarding/0/derelict")
    side(page).select_option("1")
    page.reload()
    expect(side(page)).to_have_value("1")
    page.get_by_label("Name").fill("Hold fast")
    saved(page)
    (other := new_page()).goto(page.url)
    assert started(other, client)["settings"]["players"] == 1
    other.goto("/#/")
    expect(other.get_by_label("Your scenarios")).to_contain_text("players' side: Defender")
    assert started(other, client, "Play Hold fast")["settings"]["players"] == 1


def test_the_lobbys_side_is_used_by_every_way_in(page, client):
    page.goto("/")
    button(page, "Boarding actions").click()
    side(page).select_option("1")
    page.reload()
    assert started(page, client, "Play derelict")["settings"]["players"] == 1
    for name in "Set up derelict", "Build one", "Surprise me":
        page.goto("/#/")
        button(page, name).click()
        expect(side(page.locator(".build"))).to_have_value("1")
    page.goto("/#/")
    button(page, "Void combat").click()
    expect(side(page)).to_have_value("0")
    text = load("derelict").to_yaml().encode()
    upload = {"name": "hulk.yaml", "mimeType": "text/plain", "buffer": text}
    page.get_by_label("Open a file").set_input_files(upload)
    assert started(page, client)["settings"]["players"] == 1


def test_the_side_is_carried_with_the_damage(page, client):
    seat = sit(page, client, "ghost-contacts", players=1, dice="manual")
    button(page, "Settings").click()
    button(page, "Carry the damage into a new fight").click()
    saved(page)
    page.reload()
    assert started(page, client)["settings"] == seat.view["settings"]


def test_a_game_that_cant_be_read_is_listed_with_the_reason(page):
    sound = {"name": "Sound", "game": "void", "steps": 1, "saved_at": 2e9, "problem": ""}
    sound |= {"parent": "", "part": ""}
    torn = {"id": "torn", "name": "torn.json", "game": "", "saved_at": 1, "problem": MARKUP}
    games = [sound | {"id": f"g{n}"} for n in range(6)] + [sound | torn]
    page.route("**/api/games", lambda route: route.fulfill(json=games))
    page.route("**/api/games/torn", lambda route: route.fulfill(status=204))
    page.goto("/")
    tile = page.locator(".saved", has_text="torn.json")
    expect(tile.locator(".problem")).to_have_text(MARKUP)
    assert not tile.locator("a, img").count()
    page.once("dialog", lambda asked: asked.accept())
    with page.expect_request(lambda sent: sent.method == "DELETE" and sent.url.endswith("/torn")):
        button(page, "Remove torn.json").click()
    expect(tile).to_have_count(0)


def test_an_edit_is_kept_until_it_is_applied_or_discarded(page, client):
    seat = sit(page, client, "ambush")
    hull = page.get_by_label("Hull left")
    button(page, "Edit Razor").click()
    hull.fill("1x")
    page.mouse.click(2, 2)
    page.keyboard.press("Escape")
    expect(page.locator("#toast")).to_contain_text("Edit brings them back")
    button(page, "Edit Razor").click()
    expect(hull).to_have_value("1x")
    hull.fill("2")
    moved = seat.play()
    page.reload()
    expect(page.locator("dialog")).to_contain_text("moved on elsewhere")
    changing(page, button(page, "Apply").click)
    view = seat.get()
    assert view["steps"] == moved["steps"] + 1
    assert "The GM sets Razor hull left to 2." in view["log"][-1]["lines"]
    button(page, "Edit Razor").click()
    hull.fill("3")
    button(page, "Discard").click()
    button(page, "Edit Razor").click()
    expect(hull).to_have_value("2")


def test_a_half_typed_roll_is_kept_for_that_roll_alone(page, client):
    def at_a_roll():
        seat = Seat(client, "duel", dice="manual")
        seat.play(next(n for n, each in enumerate(seat.view["moves"]) if "fire" in each["action"]))
        assert seat.view["roll"]["count"] == 2
        return f"/#/game/{seat.view['id']}"

    game, twin = at_a_roll(), at_a_roll()
    page.goto(game)
    dice = page.locator("input[data-id=dice]")
    faces = page.get_by_role("group", name="Tap each die's face")
    dice.fill("4")
    page.reload()
    expect(dice).to_have_value("4")
    dice.fill("")
    button(faces, "3").click()
    page.goto(twin)
    expect(dice).to_have_value("")
    page.goto(game)
    expect(dice).to_have_value("3")
    changing(page, button(faces, "6").click)
    changing(page, button(page, "Undo").click)
    expect(dice).to_have_value("")
