"""Libraries in the builder, in Chromium."""

import pytest
from playwright.sync_api import expect
from support.browsing import NEEDS_CHROMIUM, button
from support.libraries import NAVY, write

from voidmind.scenarios import Game
from voidmind.scenarios.library import read_library

pytestmark = [pytest.mark.slow, NEEDS_CHROMIUM]


def test_a_fight_is_built_from_a_library_and_adds_to_it(page, folder, library_folder):
    navy = write(library_folder / "navy.yaml", NAVY)
    page.goto("/#/new/void/0/")
    button(page, "Players").click()
    page.get_by_label("Take this ship from a library").select_option(label="Agrippa")
    expect(page.get_by_label("Class", exact=True)).to_have_value("Lunar")
    button(page, "NPC").click()
    page.locator("summary", has_text="NPC 1").click()
    page.get_by_label("Class", exact=True).fill("Barge")
    page.get_by_label("Name", exact=True).click()
    expect(page.locator(".cards")).to_contain_text("Barge 1")
    button(page, "Keep this ship in my library").click()
    box = page.get_by_role("dialog")
    box.get_by_label("Name").fill("Agrippa")
    box.get_by_role("combobox").select_option(label="Navy")
    button(page, "Keep it").click()
    expect(box).to_contain_text("Navy already has something else called 'Agrippa'.")
    box.get_by_label("Name").fill("<b>Tub</b>")
    button(page, "Keep it").click()
    page.get_by_label("Add from a library").select_option(label="<b>Tub</b>")
    expect(page.locator(".cards")).to_contain_text("<b>Tub</b>")
    button(page, "House rules").click()
    page.get_by_label("Add a set of rules").select_option(label="Storm (Navy)")
    page.get_by_role("listitem", name="house rule 2").wait_for()
    button(page, "Start the game").click()
    page.wait_for_selector("main.play")
    file = Game.load(folder / f"{page.url.rpartition('/')[2]}.json").opening.file
    assert [each.name for each in file.classes] == ["Barge", "Lunar"]
    assert (file.players.officers[0].name, len(file.npc), len(file.house_rules)) == ("Helm", 2, 2)
    assert read_library(navy).section("void").names("ships") == ["Agrippa", "<b>Tub</b>"]


@pytest.mark.parametrize(
    ("game", "tab", "menu", "name", "defined"),
    [
        ("fleet", "Blue", "Take this fleet from a library", "First Fleet", "Carrier"),
        ("boarding", "Attacker", "Add from a library", "Watch", "Armsman"),
        ("dance", "Players", "Add from a library", "Agrippa", "Lunar"),
        ("torpedo", "Red", "Add from a library", "Agrippa", "Lunar"),
    ],
)
def test_each_games_pieces_are_offered(
    page, folder, library_folder, game, tab, menu, name, defined
):
    write(library_folder / "navy.yaml", NAVY)
    page.goto(f"/#/new/{game}/0/")
    button(page, tab).click()
    page.get_by_label(menu).select_option(label=name)
    expect(page.get_by_text("Saved as scenarios/")).to_be_visible()
    button(page, "Start the game").click()
    page.wait_for_selector("main.play")
    saved = (folder / f"{page.url.rpartition('/')[2]}.json").read_text()
    assert name in saved and defined in saved
