"""Importing at the table."""

from base64 import b64encode

import pytest
from list_samples import FLEET, SHIPS, SYSTEM
from playwright.sync_api import expect
from support.browsing import NEEDS_CHROMIUM, button
from support.serving import answer

DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def send(client, text, name="a.ros", **more):
    files = [{"name": name, "content": b64encode(text.encode()).decode()}]
    return client.post("/api/imports", json={"files": files} | more)


def test_a_library_is_replaced_only_when_that_is_asked(client, library_folder):
    path, other = library_folder / "marsh-patrol.yaml", FLEET.replace("Patience", "Wait")
    assert answer(send(client, FLEET))["stored"] and answer(send(client, FLEET))["stored"]
    assert not answer(send(client, other))["stored"]
    assert "Long Patience" in path.read_text("utf-8")
    assert answer(send(client, other, replace=True))["stored"]
    assert "Long Wait" in path.read_text("utf-8")


def test_a_name_leads_nowhere_but_the_library_folder(client, library_folder, tmp_path):
    (tmp_path / "rules.gst").write_text(SYSTEM, "utf-8")
    found = answer(send(client, SHIPS.replace("Marsh Fleet", "../../up"), str(tmp_path / "a.cat")))
    assert [each.name for each in library_folder.iterdir()] == ["up.yaml"]
    assert "needs its game system" in found["notes"][0]


def test_the_builder_offers_what_was_imported(client):
    send(client, FLEET)
    assert "Long Patience" in client.get("/api/forms/torpedo").text


@pytest.mark.parametrize("route", ["/api/upload?name=a.ros", "/api/scenarios/map"])
def test_opening_a_roster_points_to_import(client, route):
    said = client.post(route, content=FLEET.encode()).json()["error"]
    assert "this is a BattleScribe roster: use `voidmind import`" in said


@pytest.mark.slow
@NEEDS_CHROMIUM
def test_files_dropped_on_the_lobby_are_imported(page, library_folder):
    page.goto("/")
    expect(button(page, "Import ships or units")).to_be_visible()
    page.evaluate(DROP, {"a.cat": SHIPS.replace("Lucky", "&lt;b&gt;Lucky"), "b.gst": SYSTEM})
    expect(page.locator("dialog")).to_contain_text("is in your library, as marsh-fleet.yaml")
    expect(page.locator("dialog")).to_contain_text("left out '<b>Lucky Bell'")
    button(page, "Done").click()
    files = [{"name": "a.cat", "mimeType": "text/xml", "buffer": SHIPS.encode()}]
    page.locator("input[multiple]").set_input_files(files)
    expect(page.locator("dialog")).to_contain_text("Nothing is stored yet")
    button(page, "Keep both").click()
    expect(page.locator("dialog")).to_contain_text("as marsh-fleet-2.yaml")
    assert sorted(each.name for each in library_folder.iterdir()) == [
        "marsh-fleet-2.yaml",
        "marsh-fleet.yaml",
    ]
