"""The page, in Chromium."""

import logging
import re
import threading

import pytest
from playwright.sync_api import expect
from support.browsing import NEEDS_CHROMIUM, PATIENCE, button, changing, sit
from support.serving import TOKEN, Seat, served

from voidmind.app.table.play import suggesting
from voidmind.scenarios import Game

pytestmark = [pytest.mark.slow, NEEDS_CHROMIUM]
UNDER_WAY = {"boarding": "ghost-contacts"}  # past a long deployment
MARKUP = "<img src=x onerror=alert(1)></text>&"


def shown(page):
    parts = ".heading", ".amount", ".log ol"
    return [" ".join(page.locator(each).all_text_contents()) for each in parts]


def test_each_game_is_played_through_the_page(page, folder, entry):
    page.goto("/")
    button(page, entry.title).click()
    button(page, f"Play {UNDER_WAY.get(entry.name, entry.default_scenario)}").click()

    button(page, "Suggest").click()
    order = page.locator(".ranked .order p").first.text_content()
    changing(page, page.locator(".ranked button").first.click)
    expect(page.locator(".log")).to_contain_text(order)

    changing(page, lambda: page.get_by_label("Dice").select_option("manual"))
    dice = page.locator("input[data-id=dice]")
    while not dice.count():
        rolls = page.locator(
            ".move", has_text=re.compile("fires|Try|Attack|Run with|orders|engage")
        )
        changing(page, (rolls if rolls.count() else page.locator(".move")).first.click)
    dice.fill("999")
    dice.press("Enter")
    expect(page.locator("#dice-problem")).to_contain_text("999")
    count = int(re.match(r"\d*", dice.get_attribute("placeholder"))[0] or 1)
    dice.fill("1 " * count)
    changing(page, lambda: dice.press("Enter"))

    button(page, "Edit").click()
    button(page, "Rulings").click()
    limit = page.get_by_label(re.compile("^(Round limit|Turns)$"))
    before = shown(page)
    limit.fill("many")
    button(page, "Apply").click()
    expect(page.locator(".field", has=limit)).to_contain_text("must be a whole number")
    assert shown(page) == before
    limit.fill("17")
    changing(page, button(page, "Apply").click)
    edited = shown(page)
    assert "to 17." in edited[2]

    changing(page, button(page, "Undo").click)
    assert shown(page) == before
    page.reload()
    changing(page, button(page, "Redo").click)
    assert shown(page) == edited
    game = Game.load(folder / f"{page.url.rpartition('/')[2]}.json")
    assert 17 in game.now().rulings.values() and not game.warning


def test_a_fight_is_built_with_forms_and_names_stay_text(page):
    page.goto("/")
    button(page, "Void combat").click()
    button(page, "Build one").click()
    button(page, "NPC").click()
    button(page, "Add to NPC").click()
    page.get_by_label("Name").fill(MARKUP)
    page.get_by_label("Class").fill("battleship")
    expect(page.locator(".cards")).to_contain_text("battleship")
    page.reload()
    button(page, "Start the game").click()
    expect(page.locator(".play .card h3").last).to_have_text(MARKUP)
    assert MARKUP in page.locator(".board title").all_text_contents()
    changing(page, button(page, f"Lower Hull of {MARKUP}").click)
    expect(page.locator(".log")).to_contain_text(f"{MARKUP} hull left to 14")
    page.get_by_role("button", name=f"Set Hull of {MARKUP}").click()
    page.keyboard.type("99\n")
    expect(page.locator(".card .problem")).to_contain_text("above the ship's 15")
    page.get_by_role("button", name=f"Set Hull of {MARKUP}").click()
    changing(page, lambda: page.keyboard.type("3\n"))
    expect(page.locator(".card").last).to_contain_text("Hull3/15")
    assert not page.locator("main img").count()


def test_a_deck_is_painted_and_played_on_by_clicks(page):
    page.goto("/")
    button(page, "Boarding actions").click()
    button(page, "Set up derelict").click()
    button(page, "Deck").click()
    page.get_by_label("Special room").select_option("vault")
    page.locator(".canvas text", has_text="Teleporter").click()
    expect(page.locator(".picture")).not_to_contain_text("Teleporter")
    button(page, "Start the game").click()
    changing(page, page.locator(".move").first.click)
    square = page.locator(".piece.live").last
    place = square.locator("title").text_content()
    square.click()
    expect(page.locator(".log")).to_contain_text(place)
    changing(
        page,
        lambda: page.locator(".movable").drag_to(
            page.get_by_text("Shrine", exact=True), force=True
        ),
    )
    expect(page.locator(".cards")).to_contain_text("(Shrine)")


def test_a_miss_is_answered_with_advice(page, client):
    sit(page, client, "duel")
    button(page, "They missed").click()
    expect(page.locator(".advice")).to_contain_text("Old Grudge")
    expect(page.locator(".decision h2")).to_contain_text("hard move")


def test_two_tabs_never_overwrite_each_other(page, client):
    seat = sit(page, client, "ambush")
    button(page, "Edit Razor").click()
    page.get_by_label("Hull left").fill("1")
    moved = seat.play()
    button(page, "Apply").click()
    expect(page.locator("dialog")).to_contain_text("moved on elsewhere")
    expect(page.locator("main")).to_have_attribute("data-revision", moved["revision"])
    assert seat.get() == moved
    expect(page.get_by_label("Hull left")).to_have_value("1")
    changing(page, button(page, "Apply").click)
    assert seat.get()["steps"] == moved["steps"] + 1
    assert "The GM sets Razor hull left to 1." in seat.get()["log"][-1]["lines"]


def test_it_is_played_by_keyboard_and_replayed(page, client):
    sit(page, client, "ambush")
    page.wait_for_selector(".move")
    opening = shown(page)
    changing(page, lambda: page.keyboard.press("2"))
    changing(page, lambda: page.keyboard.press("u"))
    assert shown(page) == opening
    page.keyboard.press("s")
    expect(page.locator(".ranked button").first).to_be_focused()
    expect(page.locator(".board .overlay text").first).to_be_attached()
    changing(page, lambda: page.keyboard.press("Enter"))
    page.keyboard.press("c")
    expect(page.locator(".mover")).to_have_text("Players to move")
    expect(page.get_by_role("slider")).not_to_have_attribute("max", re.compile("^[01]$"))
    page.get_by_role("slider").press("Home")
    expect(page.locator(".mover")).to_contain_text("Replay: step 0")
    assert shown(page) == opening


def test_it_answers_and_shows_progress_while_the_engine_works(page, client, monkeypatch):
    advise, may_finish = suggesting.advise, threading.Event()

    def slowly(*arguments, **options):
        logging.getLogger("voidmind.compile").info("Compiling search. This happens once.")
        may_finish.wait(PATIENCE / 1000)
        return advise(*arguments, **options)

    monkeypatch.setattr(suggesting, "advise", slowly)
    sit(page, client, "ambush")
    button(page, "Suggest").click()
    expect(page.locator("#busy")).to_contain_text("Compiling search")
    changing(page, page.locator(".move").first.click)
    may_finish.set()
    expect(page.locator("#busy")).to_be_empty()
    assert not page.locator(".advice").count()  # it was for the position before


def test_on_a_network_the_players_link_follows_the_game(page, folder, client):
    seat = Seat(client, "ambush")
    with served(folder, network=True) as shared:
        page.goto(f"{shared.base_url}{seat.get('link')}")
        expect(page.locator(".standing")).to_have_text("To move: NPC.")
        expect(page.locator(".log")).not_to_contain_text("Tithe")
        seat.play()
        expect(page.locator(".log")).to_contain_text("Tithe")
        page.goto(f"{shared.base_url}/#/game/{seat.view['id']}")
        page.get_by_label("Token").fill(TOKEN)
        page.keyboard.press("Enter")
        expect(page.locator(".decision h2")).to_contain_text("Razor")
        page.goto(f"{shared.base_url}/docs")
        expect(page.locator("summary").first).to_contain_text("POST /suggest")


def test_only_a_rulings_help_takes_room_on_a_form(page):
    page.goto("/")
    button(page, "Void combat").click()
    button(page, "Build one").click()
    button(page, "Players").click()
    hull = page.get_by_label("Hull", exact=True)
    assert hull.get_attribute("title") == "Its Hull when undamaged.\n1 to 99"
    assert hull.get_attribute("aria-description") == "Its Hull when undamaged."
    assert not page.locator(".form .field small").count()
    button(page, "Rulings").click()
    expect(page.locator(".form .ruling small").last).to_have_text("The last round.")


def test_a_form_offers_only_the_choices_that_fit(page):
    page.goto("/")
    button(page, "Void combat").click()
    button(page, "Build one").click()
    button(page, "NPC").click()
    button(page, "Add to NPC").click()
    offered = page.get_by_label("Fate", exact=True).locator("option")
    expect(offered).to_have_text(["fighting", "destroyed", "fled", "warped", "captured"])
