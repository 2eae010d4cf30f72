"""A mission at the table: what is shown, its own rolls, and the GM's calls."""

import re

import pytest
from support.serving import Seat, answer, served

from voidmind.scenarios import Game, generate, load
from voidmind.scenarios.editing.forms import form_data

STORM = {"name": "Storm", "when": {"at": "round-start", "roll": 4}, "then": {"damage": "1d5"}}


def escort(**keys):
    return form_data(load("pilgrims-passage")) | keys


def shown(view):
    return {
        each["label"]: [one["text"] for one in each["lines"]] for each in view["scene"]["mission"]
    }


def offered(seat, group):
    return [each["text"] for each in seat.get("calls") if each["group"] == group]


def told(view):
    return [line for each in view["log"] for line in each["lines"]]


def test_the_gm_sees_it_all_and_the_players_their_own_part(client):
    own = {"who": ["Warden"], "targets": ["Jackal"]}
    seat = Seat(client, escort(house_rules=["flare"], doctrine=[own, *escort()["doctrine"]]))
    public = {
        "Goals of the players": ["Protect Pilgrim (2 points)", "Cripple Matriarch (1 point)"],
        "Doctrine": ["Warden goes for Jackal first"],
        "House rules": ["Solar flare: any ship gets -1 Shields as each round begins"],
    }
    assert shown(answer(seat.watch())) == public
    assert shown(seat.view) == public | {
        "Arrivals": ["Matriarch will arrive in round 3"],
        "Doctrine": ["Warden goes for Jackal first", "Jackal withdraws when crippled"],
    }
    assert Seat(client, "ambush").view["scene"]["mission"] == []


def test_a_suggestion_gives_the_goals_and_what_doctrine_costs(client):
    seat = Seat(client, escort(doctrine=[{"who": ["Warden"], "targets": ["Jackal"]}]))
    found = answer(seat.send("suggest", sims=30))
    assert "protect Pilgrim (2 points)" in found["goals"][0]
    assert found["doctrine"][0].startswith("Doctrine: Warden goes for Jackal first.")
    assert "Keeping to it" in found["doctrine"][0]


def test_its_rolls_take_real_dice_with_undo_and_after_a_restart(client, folder):
    rule = STORM | {"when": STORM["when"] | {"who": ["Pilgrim"]}}
    data = escort(arrivals=[{"who": ["Matriarch"], "roll": 5}], house_rules=[rule])
    seat = Seat(client, data, dice="manual")
    assert seat.view["roll"]["purpose"] == "5+ for Matriarch to arrive"
    assert "The roll for Matriarch to arrive is 4: not yet." in told(seat.do("dice", typed="4"))
    seat.do("undo")
    assert "Reinforcements arrive: Matriarch." in told(seat.do("dice", typed="5"))
    assert seat.view["roll"]["purpose"] == "4+ for Storm to affect Pilgrim"
    assert seat.send("dice", typed="7").status_code == 422
    assert seat.do("dice", typed="6")["roll"]["purpose"] == "damage from Storm to Pilgrim"
    with served(folder) as seat.client:
        assert seat.get()["roll"] == seat.view["roll"] and not seat.get()["warning"]
        assert seat.do("undo")["roll"]["purpose"] == "4+ for Storm to affect Pilgrim"
        seat.do("dice", typed="4")
        assert "Storm: 3 Hull damage to Pilgrim." in told(seat.do("dice", typed="3"))
        assert seat.position()["allies"][0]["hull_left"] == 0 and seat.view["moves"]


def test_an_edit_between_two_of_its_rolls_repeats_neither(client):
    seat = Seat(client, escort(house_rules=[STORM]), dice="manual")
    due = seat.do("dice", typed="1")["roll"]
    assert due["purpose"] == "4+ for Storm to affect Pilgrim"
    assert seat.do("adjust", place=["npc", 0, "hull_left"], value=1)["roll"] == due
    assert seat.do("calls", text=offered(seat, "Doctrine")[0])["roll"] == due


def test_a_first_rule_that_is_added_in_mid_round_waits_for_the_next(client):
    seat = Seat(client, "duel", dice="manual")
    before = seat.position()
    assert seat.do("edit", scenario=before | {"house_rules": [STORM]})["roll"]
    seat.do("undo")
    seat.do("moves", actions=["pass"])
    question = seat.view["question"]
    seat.do("edit", scenario=seat.position() | {"house_rules": [STORM]})
    assert seat.view["question"] == question and not seat.view["roll"]


def test_a_skip_back_from_the_rounds_end_leaves_its_rules_to_come(client):
    rule = STORM | {"when": {"at": "round-end", "roll": 4, "who": ["Warden"]}}
    seat = Seat(client, escort(house_rules=[rule]), dice="manual")
    assert seat.do("calls", text="The end of the round")["roll"]
    assert seat.do("calls", text="The players' turn, with all their moves")["moves"]
    assert "Storm" in seat.do("calls", text="The end of the round")["roll"]["purpose"]


def test_an_arrival_is_brought_on_and_a_doctrine_dropped(client):
    seat = Seat(client, "pilgrims-passage")
    assert seat.view["scene"]["cards"][-1]["marks"] == ["yet to arrive"]
    assert seat.do("calls", text="Matriarch arrives now")["scene"]["cards"][-1]["tracks"]
    seat.do("calls", text="Drop the doctrine that Jackal withdraws when crippled")
    assert list(shown(seat.view)) == ["Goals of the players"]
    assert not offered(seat, "Arrivals") + offered(seat, "Doctrine")
    assert "Doctrine" in shown(seat.do("undo"))


def test_settling_the_last_goal_ends_the_fight_with_the_missions_outcome(client, folder):
    seat = Seat(client, "pilgrims-passage")
    view = seat.do("calls", text="The players' goal to cripple Matriarch is met")
    assert [each["state"] for each in view["scene"]["mission"][0]["lines"]] == ["open", "met"]
    assert not view["scene"]["outcome"]
    view = seat.do("calls", text=offered(seat, "Goals")[1])
    assert told(view)[-1].endswith("to protect Pilgrim has failed, which ends the fight.")
    for scene in view["scene"], answer(seat.watch())["scene"]:
        assert scene["outcome"] == "The mission goes to the NPC side, by 2 points to 1."
    assert view["winner"] == "npc" and not Game.load(folder / f"{view['id']}.json").warning
    assert not seat.do("undo")["over"]


def test_goals_that_read_alike_can_each_be_called(client):
    seat = Seat(client, escort(goals=[{"side": "npc", "last_until": 2}] * 2))
    seat.do("calls", text=offered(seat, "Goals")[2])
    assert [each.get("state") for each in seat.position()["goals"]] == [None, "met"]


def with_enemy_arrivals(entry):
    for seed in range(20):
        scenario = generate(entry.name, seed, "test")
        lineup = entry.format.lineup(scenario.file)
        enemies = [n for n, name in enumerate(lineup.names) if name and lineup.sides[n]]
        late = [lineup.names[n] for n in enemies[1:] if n not in lineup.cannot_arrive]
        if late:
            data = form_data(scenario)
            data = {key: data[key] for key in data if key not in entry.format.victory_keys}
            return data, lineup, lineup.names[enemies[0]], late[-1]
    raise AssertionError("no fight has two enemies")


@pytest.mark.slow
def test_every_games_mission_takes_each_call(client, entry):
    data, lineup, first, late = with_enemy_arrivals(entry)
    mission = {
        "goals": [{"side": each, "last_until": lineup.last_round} for each in entry.rules.sides],
        "arrivals": [{"who": [late], "round": lineup.last_round}],
        "doctrine": [{"who": [first], "targets": [entry.rules.sides[0]]}],
    }
    seat = Seat(client, data | mission)
    for group in "Arrivals", "Doctrine", "Goals", "Goals":
        seat.play()
        assert "The GM rules" in str(seat.do("calls", text=offered(seat, group)[0])["log"])
    for _ in range(40):  # a game first finishes what is in hand, such as its deployment
        if not seat.view["over"]:
            seat.play()
    assert seat.view["over"] and "is drawn" in seat.view["scene"]["outcome"]
    assert seat.position()["arrivals"][0]["arrived"] and "doctrine" not in seat.position()


@pytest.mark.slow
def test_in_every_game_the_players_cant_tell_when_or_why_the_enemy_comes(client, entry):
    data, lineup, first, late = with_enemy_arrivals(entry)
    size, scale = lineup.size, entry.rules.missions.vocabulary.scale
    middle = [each / scale / 2 for each in size or ()]
    zones = [{"name": "the snare", "at": middle, "radius": min(middle)}] if size else []
    places = [each["name"] for each in zones] or list(lineup.places)[-1:]
    trap = {"once": [first], "is": "crippled"} | ({"in": places[0]} if places else {})
    plain = {"arrivals": [{"who": [late], "round": lineup.last_round}]}
    secret = {
        "arrivals": [{"who": [late], **trap}],
        "doctrine": [{"who": [late], "targets": [entry.rules.sides[0]]}],
        "house_rules": [{"when": {"who": [late]}, "then": {"hide": True}}],
        "zones": zones,
    }
    seats = [Seat(client, data | each) for each in (plain, secret)]
    for _ in range(4):
        one, other = (answer(seat.watch()) for seat in seats)
        assert one == other
        assert not re.findall(rf"(?i).{{0,30}}(?:arriv|await|{re.escape(late)}\b)", str(one))
        for seat in seats:
            seat.play()


def test_the_enemys_roll_to_arrive_and_edits_to_its_orders_are_not_told(client):
    data = escort(goals=escort()["goals"][:1], arrivals=[{"who": ["Matriarch"], "roll": 5}])
    seat = Seat(client, data, dice="manual")
    seen = [seat.watch().text]
    assert "for the GM" in seen[0]
    for part, body in (
        ("dice", {"typed": "2"}),
        ("adjust", {"place": ["arrivals", 0, "roll"], "value": 3}),
        ("calls", {"text": "Drop the doctrine that Jackal withdraws when crippled"}),
    ):
        seat.do(part, **body)
        seen.append(seat.watch().text)
    assert not [word for word in ("Matriarch", "rriv", "octrine", "withdraw") if word in str(seen)]
    seat.do("calls", text="Matriarch arrives now")
    assert "Matriarch" in seat.watch().text


def test_the_players_are_told_of_their_own_arrival(client):
    seat = Seat(client, escort(arrivals=[{"who": ["Pilgrim"], "roll": 5}]), dice="manual")
    assert "5+ for Pilgrim to arrive" in answer(seat.watch())["standing"]
    seat.do("dice", typed="2")
    assert told(answer(seat.watch())) == ["The roll for Pilgrim to arrive is 2: not yet."]


def test_a_house_rule_doesnt_give_away_a_ship_that_is_hiding(client):
    lurker = {"name": "Lurker", "class": "frigate", "hidden": "gas-cloud"}
    data = {"game": "void", "players": "cruiser", "npc": ["raider", lurker], "house_rules": [STORM]}
    seat = Seat(client, data, dice="manual")
    while seat.view["roll"]:
        assert "Lurker" not in seat.watch().text
        seat.do("dice", typed="4" if "affect" in seat.view["roll"]["purpose"] else "1")
    assert "damage to Lurker" in str(seat.view["log"]) and "Lurker" not in seat.watch().text
