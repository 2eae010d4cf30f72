"""The table learns the fight that is open, and its odds come from what it has learned."""

import pytest
from support.browsing import NEEDS_CHROMIUM, sit
from support.learning import learn_as_even, watch_guides
from support.serving import BEACHHEAD, Seat, answer, served, settled

from voidmind.agents.networks.odds import odds_of
from voidmind.app.common.learning_text import LEARNED, LEARNING, NOT_LEARNED
from voidmind.scenarios import load

# No round of this can end the fight, so only the network judges it.
LONG = load("ambush").with_settings(["players.hull=90", "players.hull_left=90"])


@pytest.fixture
def client(tmp_path, jobs):
    with served(tmp_path / "games", learns=True) as client:
        yield client


def test_learning_begins_at_once_and_again_only_when_the_setup_changes(client, jobs):
    seat = Seat(client, "ambush")
    assert (len(jobs), seat.get("learning")) == (1, LEARNING)
    seat.play()
    seat.do("commander")
    settled(seat)
    seat.do("adjust", place=["players", "hull_left"], value=1)
    assert len(jobs) == 1
    seat.do("adjust", place=["players", "armour"], value=0)
    assert len(jobs) == 2
    assert jobs[0]._process.wait(300)
    assert jobs[1].fight.file.players.armour == 0
    seat.do("undo")
    assert jobs[2].fight.opening == jobs[0].fight.opening


def test_the_fight_that_the_gm_opens_is_learned_and_no_other(client, jobs):
    first, second = Seat(client, "ambush"), Seat(client, "duel")
    first.watch()
    assert client.get(first.path, params={"known": first.view["stamp"]}).status_code == 204
    assert (first.get("learning"), second.get("learning")) == (NOT_LEARNED, LEARNING)
    first.get()
    assert [job.fight.name for job in jobs] == ["ambush", "duel", "ambush"]


def test_no_learn_starts_nothing_and_reads_nothing(tmp_path, jobs):
    learn_as_even(LONG.opening)
    with served(tmp_path / "games") as client:
        seat = Seat(client, LONG.as_data())
        assert seat.get("learning") == ""
        assert seat.get("notes")["graph"] == [[0, round(LONG.opening.value(0), 4)]]
        assert not answer(client.post("/suggest", json={"scenario": LONG.as_data(), "sims": 9}))[
            "learned"
        ]
    assert not jobs


def test_the_graph_and_the_advice_come_from_the_learned_network(client, monkeypatch):
    seat = Seat(client, LONG.as_data())
    assert seat.get("notes")["graph"] == [[0, round(LONG.opening.value(0), 4)]]
    learn_as_even(LONG.opening)
    assert seat.get("learning") == LEARNED
    assert seat.get("notes")["graph"] == [[0, 0.5]]
    guides = watch_guides(monkeypatch)
    answer(seat.send("suggest", sims=20))
    assert {odds_of(LONG.opening, each) for each in guides} == {0.5}
    assert LONG.opening.value(0) != pytest.approx(0.5, abs=0.08)


def test_the_api_uses_what_was_learned_unless_its_answer_must_repeat(client):
    learn_as_even(LONG.opening)
    asked = {"scenario": LONG.as_data(), "sims": 20}
    assert answer(client.post("/suggest", json=asked))["learned"]
    assert not answer(client.post("/suggest", json=asked | {"seed": 1}))["learned"]


def test_the_graph_counts_a_roll_that_is_due_at_its_exact_odds(client):
    fight = BEACHHEAD | {"rulings": {"beachhead_odds": 0.3}}
    assert Seat(client, fight, dice="manual").get("notes")["graph"] == [[0, 0.3]]


@NEEDS_CHROMIUM
@pytest.mark.slow
def test_the_page_tells_when_the_fight_has_been_learned(page, client):
    from playwright.sync_api import expect

    sit(page, client, LONG.as_data())
    expect(page.locator(".learning")).to_have_text(LEARNING)
    learn_as_even(LONG.opening)
    expect(page.locator(".learning")).to_have_text(LEARNED)
    expect(page.locator(".timeline .odds strong")).to_have_text("50%")
