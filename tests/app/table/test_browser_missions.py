"""Missions and house rules on the page, in Chromium."""

import pytest
from playwright.sync_api import expect
from support.browsing import NEEDS_CHROMIUM, button, changing, sit

from voidmind.scenarios import Game, load
from voidmind.scenarios.editing.forms import form_data

pytestmark = [pytest.mark.slow, NEEDS_CHROMIUM]
MARKUP = "<img src=x onerror=alert(1)>&"


def written(page):
    page.wait_for_selector('.topics[aria-busy="false"]')


def sentence(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def press(page, name):
    written(page)
    button(page, name).click()


def choose(page, name, label, text):
    written(page)
    sentence(page, name).get_by_label(label, exact=True).select_option(label=text)


def type_in(page, name, label, text):
    written(page)
    sentence(page, name).get_by_label(label, exact=True).fill(text)


def reads(page, name, text):
    expect(sentence(page, name).locator(".reading")).to_have_text(text)


def started(page, folder):
    button(page, "Start the game").click()
    page.wait_for_selector("main.play")
    return Game.load(folder / f"{page.url.rpartition('/')[2]}.json").opening


def open_ship(page, name):
    button(page, "NPC").click()
    page.locator("summary", has_text=name).click()


def test_a_mission_is_built_from_sentences(page, folder):
    page.goto("/#/new/void/0/ambush")
    button(page, "Mission").click()
    press(page, "Add a goal")
    choose(page, "Goal 1", "Goal", "cripple")
    choose(page, "Goal 1", "Whom", "Razor")
    choose(page, "Goal 1", "Add to Whom", "Tithe")
    choose(page, "Goal 1", "Add a detail", "a deadline")
    type_in(page, "Goal 1", "Deadline", "")
    deadline = sentence(page, "Goal 1").get_by_label("Deadline", exact=True)
    deadline.press_sequentially("99", delay=300)  # it is written again between the keys
    expect(sentence(page, "Goal 1").locator(".mistake")).to_contain_text("is past the last round")
    expect(deadline).to_have_class("number mistaken")
    expect(deadline).to_be_focused()
    type_in(page, "Goal 1", "Deadline", "4")
    type_in(page, "Goal 1", "Points", "2")
    goal = "cripple Tithe and Razor by the end of round 4"
    reads(page, "Goal 1", f"The players must {goal}, for 2 points.")

    button(page, "House rules").click()
    page.get_by_label("Add a set of rules").select_option(label="Nebula")
    press(page, "Add a house rule")
    type_in(page, "House rule 3", "Name", MARKUP)
    choose(page, "House rule 3", "Stat", "Shields")
    press(page, "Remove house rule 2")
    reads(page, "House rule 2", "Any ship gets -1 Shields as each round begins.")
    expect(page.locator("aside .mission")).to_contain_text(MARKUP)

    file = started(page, folder).file
    assert [each.name for each in file.house_rules] == ["Nebula", MARKUP]
    expect(page.locator(".mission .goal")).to_contain_text(goal, ignore_case=True)
    assert not page.locator("main img").count()


def test_a_new_name_is_followed_and_undone_in_one_step(page, folder):
    page.goto("/#/new/void/0/pilgrims-passage")
    open_ship(page, "Matriarch")
    page.get_by_label("Name").fill("")
    page.get_by_label("Name").press_sequentially("Jackal II", delay=100)
    expect(page.locator("aside .mission")).to_contain_text("Jackal II will arrive in round 3")
    button(page, "Undo").click()
    expect(page.locator("aside .mission")).to_contain_text("Matriarch will arrive in round 3")
    expect(button(page, "Undo")).to_be_disabled()
    page.get_by_label("Name").fill("Dowager")
    file = started(page, folder).file  # with no pause in between
    assert file.arrivals[0].who == file.goals[1].disable == ["Dowager"]
    assert file.doctrine[0].who == ["Jackal"]


def test_a_ship_that_is_removed_leaves_its_sentences_to_be_put_right(page):
    page.goto("/#/new/void/0/pilgrims-passage")
    open_ship(page, "Jackal")
    button(page, "Remove").click()
    page.locator(".verdict .problem", has_text="names nobody").click()
    expect(sentence(page, "Doctrine 1").locator(".problem:visible")).to_have_text(
        "Who: names nobody."
    )
    choose(page, "Doctrine 1", "Who", "Vulture")
    expect(page.locator(".verdict .fine")).to_be_visible()
    reads(page, "Arrival 1", "Matriarch will arrive in round 3.")


def test_doctrine_is_put_in_order_by_keyboard(page):
    page.goto("/#/new/void/0/prize-in-the-veil")
    button(page, "Mission").click()
    press(page, "Add a doctrine")
    expect(sentence(page, "Doctrine 2").get_by_label("Who", exact=True)).to_be_focused()
    button(page, "Move up doctrine 2").press("Enter")
    reads(page, "Doctrine 1", "Magpie withdraws when crippled.")
    reads(page, "Doctrine 2", "Bully guards Magpie.")


def test_sentences_wait_for_a_table_that_isnt_answering(page):
    page.goto("/#/new/void/0/pilgrims-passage")
    button(page, "Mission").click()
    written(page)
    page.route("**/api/scenarios/sentences", lambda route: route.abort())
    press(page, "Remove goal 1")
    button(page, "Remove goal 1").press("Enter")  # it would now be another goal's
    expect(page.locator(".sheet")).to_contain_text("can't be changed yet")
    page.unroute("**/api/scenarios/sentences")
    reads(page, "Goal 1", "The players must cripple Matriarch, for 1 point.")


def test_a_game_in_progress_is_edited_and_keeps_how_far_it_has_got(page, client):
    data = form_data(load("pilgrims-passage")) | {
        "arrivals": [{"who": ["Matriarch"], "once": ["Jackal"], "is": "damaged", "called": True}],
        "house_rules": [
            {
                "when": {"at": "round-start", "roll": 3},
                "then": {"damage": "1"},
                "times": 4,
                "used": 1,
            }
        ],
        "reached": {"moment": "round-start", "rule": 1, "next": 1},
    }
    data["goals"][0] = {"side": "players", "hold": "augury range", "rounds": 3, "rounds_held": 1}
    seat = sit(page, client, data, dice="manual")
    before = seat.position()
    button(page, "Edit the mission").click()
    expect(sentence(page, "Goal 1").get_by_label("Rounds held")).to_have_value("1")
    choose(page, "Goal 2", "How it stands", "is met")
    button(page, "House rules").click()
    expect(sentence(page, "House rule 1").get_by_label("Times used")).to_have_value("1")
    changing(page, button(page, "Apply").click)
    before["goals"][1]["state"] = "met"
    assert seat.position() == before and before["reached"]["next"] == 1
    expect(page.locator(".mission .met")).to_contain_text("Cripple Matriarch")


def test_a_mission_is_advised_on_called_and_ended(page, new_page, client):
    seat = sit(page, client, form_data(load("pilgrims-passage")) | {"turn": {"phase": "npc"}})
    (players := new_page()).goto(seat.get("link"))
    expect(page.locator(".mission")).to_contain_text("Matriarch will arrive in round 3")
    expect(players.locator(".mission")).to_contain_text("Protect Pilgrim")
    expect(players.locator("main")).not_to_contain_text("withdraws")
    button(page, "Suggest").click()
    expect(page.locator(".advice .doctrine")).to_contain_text("Jackal withdraws when crippled")
    expect(page.locator(".advice .goals")).to_contain_text("protect Pilgrim (2 points)")
    for call in "Matriarch arrives now", "protect Pilgrim is met", "Matriarch has failed":
        button(page, "Out of turn").click()
        changing(page, page.locator(".calls button", has_text=call).click)
    outcome = "The mission goes to the players, by 2 points to 1."
    expect(page.locator(".outcome")).to_have_text(outcome)
    expect(players.locator(".standing")).to_contain_text(outcome)
    expect(players.locator(".mission .failed")).to_contain_text("Cripple Matriarch")


def test_a_long_mission_says_that_there_is_more_until_its_end_is_seen(page, client):
    rules = [{"then": {"modify": ["fire"], "by": number}} for number in range(1, 17)]
    sit(page, client, form_data(load("pilgrims-passage")) | {"house_rules": rules})
    panel = page.locator(".mission")
    expect(panel).to_have_class("mission has-more")
    panel.evaluate("node => node.scrollTo(0, node.scrollHeight)")
    expect(panel).to_have_class("mission")
    panel.locator("summary").click()
    expect(panel).to_have_class("mission")
    panel.locator("summary").click()
    expect(panel).to_have_class("mission has-more")


def test_every_game_has_the_two_tabs_in_place_of_the_missions_keys(page, entry):
    page.goto(f"/#/new/{entry.name}/0/")
    button(page, "Rulings").wait_for()
    tabs = set(page.locator(".tabs button").all_text_contents())
    assert not tabs & {"Goals", "Zones", "Reached"}
    assert {"Mission", "House rules"} <= tabs
    button(page, "Mission").click()
    press(page, "Add a goal")
    expect(page.locator("aside .mission .goal")).to_be_visible()
