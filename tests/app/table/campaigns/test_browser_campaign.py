"""A campaign of three fights in a browser, from an imported ship, with nothing typed twice."""

import pytest
from playwright.sync_api import expect
from support.browsing import NEEDS_CHROMIUM, button, changing
from support.campaigning import edit
from support.linking import edited, end

from voidmind.scenarios import Game
from voidmind.scenarios.campaigns import roster
from voidmind.scenarios.campaigns.campaign import Campaign

pytestmark = [NEEDS_CHROMIUM, pytest.mark.slow]
SHEET = (
    b"Name,Class,Hull,Shields,Armour,Turrets,Weapons,Officers\n"
    b'Agrippa,cruiser,14,8,3,3,"broadside macrobattery, prow torpedo","Captain, Master Gunner"\n'
)


def card(page, name, side="The players"):
    return page.get_by_role("region", name=side).get_by_role("article", name=name, exact=True)


def field(page, label):
    return page.locator("dialog").get_by_role("combobox", name=label)


def confirm(page, text):
    button(page.locator("dialog"), text).dblclick()
    expect(page.locator("dialog")).to_have_count(0)


def add_stock(page, side, text, name):
    button(page, f"Add to {side}").click()
    field(page, "Class").select_option(label=text)
    page.get_by_label("Name", exact=True).fill(name)
    confirm(page, "Add")


def start(page, folder, game, name):
    """Gives a way to load its saved game. The dice are the GM's, so that it waits."""
    button(page, "Start a fight").click()
    field(page, "Game").select_option(label=game)
    field(page, "Dice").select_option(label="Real dice")
    page.get_by_label("What the story calls it").fill(name)
    page.get_by_label("Seed").fill("1")
    confirm(page, "Start the fight")
    expect(page.locator("main.play")).to_be_visible()
    return shown_game(page, folder)


def shown_game(page, folder):
    return Game.load(folder / f"{page.url.rpartition('/')[2]}.json")


def found_it(page):
    page.goto("/")
    button(page, "New campaign").click()
    page.get_by_label("Name").fill("The Long Reach")
    confirm(page, "Start the campaign")
    expect(button(page, "Start a fight")).to_be_disabled()
    button(page, "Add to the players").click()
    sheet = {"name": "ships.csv", "mimeType": "text/csv", "buffer": SHEET}
    page.get_by_label("Import a file").set_input_files(sheet)
    page.locator("dialog .imported select").select_option(label="Void combat")
    button(page, "Choose who joins").click()
    confirm(page, "Add")
    expect(card(page, "Agrippa")).to_contain_text("Master Gunner")
    add_stock(page, "the players", "Marine", "Void <b>Guard")
    expect(card(page, "Agrippa")).to_contain_text("Void <b>Guard")
    add_stock(page, "the enemy", "Raider", "Magpie")


def take_a_prize(page, folder):
    game = start(page, folder, "Void combat", "First Blood")
    due = "turn={pending: [{step: beachhead-roll, target: Magpie}]}"
    edit(game, "players.hull_left=6", "Magpie.range=boarding", due)
    button(page, "Play out the beachhead aboard Magpie").click()
    button(page, "Board").click()
    expect(page.get_by_role("link", name="Look at First Blood")).to_be_visible()
    won = {"turn.phase": "over", "turn.ending": "points", "attacker.points": 3}
    losses = {"attacker.units.0.models.0.left": 7, "attacker.units.0.models.1.left": 0}
    ended = edited((aboard := shown_game(page, folder)).now(), won | losses | {"turn.pending": []})
    end(aboard, ended.at(ended.start()))
    button(page, "Carry this result back to First Blood").click()
    button(page, "Carry this result back to The Long Reach").click()
    for text in "Hull 6 of 14", "7 of 10 models", "fallen":
        expect(card(page, "Agrippa")).to_contain_text(text)
    button(page, "Take her as a prize").dblclick()
    expect(card(page, "Magpie")).to_be_visible()


def refit(page):
    button(page.get_by_role("region", name="The players"), "Field repairs").click()
    expect(card(page, "Agrippa")).to_contain_text("Hull 10 of 14")
    button(page, "Change Agrippa").click()
    button(page, "Stats and damage").click()
    page.get_by_label("Hull left").fill("7")
    confirm(page, "Apply")
    button(page, "Change Agrippa/Void <b>Guard").click()
    button(page, "Stats and damage").click()
    button(page, "Add to Models").click()
    confirm(page, "Apply")
    expect(card(page, "Agrippa")).to_contain_text("8 of 11 models")
    button(page, "Change Magpie").click()
    button(page, "Fit a weapon").click()
    page.get_by_label("Kind").fill("lance")
    field(page, "Mount").select_option("prow")
    field(page, "In place of").select_option(label="Prow macrobattery")
    confirm(page, "Fit it")
    expect(card(page, "Magpie")).to_contain_text("prow lance")
    button(page, "Undo").dblclick()
    expect(card(page, "Magpie")).not_to_contain_text("prow lance")
    button(page, "Redo").click()
    expect(card(page, "Magpie")).to_contain_text("prow lance")
    expect(card(page, "Agrippa")).to_contain_text("Hull 7 of 14")


def test_three_fights(page, folder):
    found_it(page)
    take_a_prize(page, folder)
    refit(page)

    start(page, folder, "Torpedo run", "The Reckoning")  # a scenario brings the enemy
    changing(page, button(page, "Lower Hits of Agrippa").click)
    page.get_by_role("link", name="Look at The Long Reach").click()
    expect(card(page, "Agrippa")).to_contain_text("In fight 2")
    button(page, "Break it off").click()
    expect(card(page, "Agrippa")).to_contain_text("Hull 5 of 14")

    game = start(page, folder, "Void dancing", "The Last Dance")
    page.get_by_role("link", name="Look at The Long Reach").click()
    expect(page.get_by_role("link", name="Go to the game")).to_be_visible()
    edit(game, "npc.*.fate=gone")
    button(page, "Bring the result back").click()
    expect(page.get_by_role("region", name="The enemy")).to_contain_text("Fled, and may return")

    roster.add_note(Campaign.load(folder / "the-long-reach.json"), "The charts are forged.")
    expect(page.locator(".chapters")).to_contain_text("The charts are forged.")
    page.get_by_label("A note").fill("They make for home.")
    page.get_by_label("The players can read it").check()
    button(page, "Add the note").dblclick()
    expect(page.locator(".note", has_text="They make for home.")).to_have_count(1)
    with page.expect_download() as saved:
        button(page, "Export the players' story").click()
    story = saved.value.path().read_text()
    assert "Fight 3: The Last Dance" in story and "for home" in story and "forged" not in story
    page.get_by_role("link", name="Voidmind: all games").click()
    expect(page.get_by_role("region", name="Campaigns")).to_contain_text("3 fights")
    expect(page.get_by_role("region", name="Saved games")).to_contain_text("Part of The Long Reach")
