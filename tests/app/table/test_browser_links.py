"""Linked games at the table."""

import pytest
from playwright.sync_api import expect
from support.browsing import NEEDS_CHROMIUM, button, sit
from support.linking import beachhead, clash, fought
from support.serving import Seat, answer

from voidmind.scenarios import load


def child_of(seat, **asked):
    child = Seat.__new__(Seat)
    child.client, child.path = (
        seat.client,
        f"/api/games/{answer(seat.send('play-out', **asked))['id']}",
    )
    child.view, seat.view = child.get(), seat.get()
    return child


def finish(child, winner):
    child.do("edit", scenario=fought(load(child.position()), winner).as_data())


@pytest.mark.parametrize(
    ("data", "players", "side"), [(beachhead(), 1, "defender"), (clash(), 0, "players")]
)
def test_the_same_game_opens_again_and_the_players_keep_their_side(client, data, players, side):
    outside = Seat(client, data, players=players)
    child = child_of(outside)
    assert child_of(outside).path == child.path != child_of(outside, afresh=True).path
    assert child.view["scene"]["sides"][child.view["settings"]["players"]] == side
    assert (
        outside.view["id"] not in child.watch().text
        and child.view["id"] not in outside.watch().text
    )


def test_a_second_result_is_refused_unless_it_is_to_replace_the_first(client):
    outside = Seat(client, beachhead())
    first, second = child_of(outside), child_of(outside, afresh=True)
    finish(first, "attacker")
    finish(second, "defender")
    answer(first.send("result"))
    assert second.send("result").status_code == 422 and outside.get()["winner"] == "players"
    answer(second.send("result", replace=True))
    assert outside.get()["winner"] == "npc"


@NEEDS_CHROMIUM
def test_a_beachhead_is_played_out_and_carried_back(page, client):
    outside = sit(page, client, beachhead())
    button(page, "Play out the beachhead aboard Tithe").click()
    page.get_by_label("Gunner", exact=True).uncheck()
    button(page, "Board").click()
    expect(page.locator(".log")).to_contain_text("Still aboard Vigil: Gunner.")
    finish(child_of(outside), "attacker")
    button(page, "Carry this result back to The long chase").click()
    expect(page.locator(".log")).to_contain_text("Captain has fallen")
    expect(page.get_by_role("link", name="Look at the beachhead aboard Tithe")).to_be_visible()
    page.goto("/")
    expect(page.locator(".saved", has_text="Part of The long chase").first).to_be_visible(
        timeout=30_000
    )
