"""Missions and house rules, as sentences to fill in."""

import json
from dataclasses import asdict, replace
from itertools import pairwise
from random import Random

import pytest
from support.serving import answer

from voidmind.app.table.builder.missions.choices import FightChoices, lineup_in
from voidmind.app.table.builder.missions.topics import topics_of
from voidmind.rules.core import VoidmindError
from voidmind.rules.missions.codes import GoalKind
from voidmind.scenarios import game_entry, generate, load, shipped
from voidmind.scenarios.editing.forms import form_data, read_form
from voidmind.scenarios.missions.rule_sets import shipped_sets
from voidmind.scenarios.missions.schema import MISSION_KEYS
from voidmind.scenarios.plugins import register

PATH = "/api/scenarios/sentences"
RAIDERS = {"game": "void", "players": {"class": "cruiser"}, "npc": [{"class": "raider"}] * 3}


def changed(data, changes):
    """As the page makes them."""
    data = json.loads(json.dumps(data))
    for place, value in changes:
        holder = data
        for key, inner in pairwise(place):
            empty = [] if isinstance(inner, int) else {}
            holder = holder[key] if isinstance(key, int) else holder.setdefault(key, empty)
        if value is None:
            del holder[place[-1]]
        elif isinstance(holder, list):
            holder[place[-1] : place[-1] + 1] = [value]
        else:
            holder[place[-1]] = value
    return data


def blanks(parts):
    for part in parts:
        if isinstance(part, dict):
            yield part
            yield from blanks(part["parts"])


def spoken(parts):
    def word(part):
        if isinstance(part, str):
            return part
        if part["kind"] == "clause":
            return spoken(part["parts"])
        return "" if part["value"] is None else f"[{part['value'] or part['usual']}]"

    return " ".join(filter(None, map(word, parts))).replace(" ,", ",").replace(" .", ".")


class Sheet:
    """A form's sentences, filled in by their labels and words."""

    def __init__(self, data, in_play=False, words=None, **lineup):
        self.data, self.in_play, self.words, self.lineup = data, in_play, words, lineup
        self.change([])

    def change(self, changes):
        self.data, words = changed(self.data, changes), self.words
        entry = game_entry(self.data["game"])
        lineup = replace(lineup_in(entry, self.data), **self.lineup)
        kind = type("Reworded", (FightChoices,), {"words": words}) if words else FightChoices
        found = topics_of(kind(entry, lineup, self.data, self.in_play), [], [])
        self.topics = {each.key: asdict(each) for each in found}
        return self

    def sentences(self):
        return [each for topic in self.topics.values() for each in topic["sentences"]]

    def add(self, key):
        return self.change(self.topics[key]["adding"]["changes"])

    def last(self, key):
        return self.topics[key]["sentences"][-1]

    def options(self, key, label):
        found = [each for each in blanks(self.last(key)["parts"]) if each["label"] == label]
        return {each["text"]: each["changes"] for blank in found for each in blank["options"]}

    def choose(self, key, label, text):
        return self.change(self.options(key, label)[text])


def escort(**keys):
    return form_data(load("pilgrims-passage")) | keys


def test_a_goal_and_a_rule_read_as_sentences():
    goal = {"side": "players", "protect": ["pilgrim"], "by": 6, "points": 2}
    flare = {
        "name": "Flare",
        "when": {"at": "round-start"},
        "then": {"change": "shields", "by": -1},
    }
    sheet = Sheet(escort(goals=[goal], house_rules=[flare]))
    goal, flare = sheet.last("goals"), sheet.last("house_rules")
    assert spoken(goal["parts"]) == (
        "[The players] must [protect] [Pilgrim] until round [6], for [2] points"
    )
    assert goal["reading"] == "The players must protect Pilgrim until round 6 ends, for 2 points."
    assert spoken(flare["parts"]) == (
        "[Flare] : When [a round begins], [everyone] [gets] [-1] [Shields]"
    )
    assert flare["reading"] == "Any ship gets -1 Shields as each round begins."


def test_every_key_of_a_valid_mission_has_its_blank(entry):
    """At the start of a fight, and as it goes on."""
    drawn = [generate(entry.name, seed, "test-missions") for seed in range(25)]
    count = 0
    for scenario in (*shipped(entry.name), *drawn):
        data = form_data(scenario)
        for number, _ in enumerate(data.get("goals", [])):
            data["goals"][number] |= {"state": "met"}
        for each in data.get("arrivals", []):
            each |= {"arrived": True} | ({"called": True} if "once" in each else {})
        for each in data.get("house_rules", []):
            each |= {"used": 1} if "times" in each else {}
        for sentence in Sheet(data).sentences():
            assert not sentence["mistake"], scenario.name
            clauses = [each for each in blanks(sentence["parts"]) if each["kind"] == "clause"]
            assert all(any(blanks(each["parts"])) for each in clauses), spoken(sentence["parts"])
            count += 1
    assert count > 40


def test_whatever_is_offered_on_a_new_sentence_is_valid(entry):
    start = form_data(load(entry.default_scenario))
    start, tried = {key: each for key, each in start.items() if key not in MISSION_KEYS}, 0
    for key, topic in Sheet(start).topics.items():
        first = Sheet(changed(start, topic["adding"]["changes"]))
        for blank in blanks(first.last(key)["parts"]):
            for option in blank["options"] if blank["kind"] == "menu" else ():
                sentence = Sheet(changed(first.data, option["changes"])).last(key)
                assert not sentence["mistake"], (key, blank["label"], option["text"])
                tried += 1
    assert tried > 30


def test_a_random_walk_through_the_menus_seldom_leads_to_a_mistake(entry):
    """And what a sentence calls a mistake, the scenario refuses."""
    random, valid = Random(1), 0
    for seed in range(4):
        sheet = Sheet(form_data(generate(entry.name, seed, "test-missions")), in_play=True)
        for _ in range(40):
            options = [each["adding"] for each in sheet.topics.values()]
            for sentence in sheet.sentences():
                menus = [each for each in blanks(sentence["parts"]) if each["options"]]
                options += [random.choice(each["options"]) for each in menus]
            before = sheet.data
            sheet.change(random.choice(options)["changes"])
            if any(each["mistake"] for each in sheet.sentences()):
                with pytest.raises(VoidmindError):
                    read_form(sheet.data)
                sheet = Sheet(before, in_play=True)
            else:
                valid += 1
    assert valid > 120


def test_only_what_can_apply_is_offered():
    sheet = Sheet(escort(goals=[])).add("goals")
    assert list(sheet.options("goals", "Whom")) == [
        "Jackal", "Vulture", "Matriarch", "all of the NPC side's ships",
    ]  # fmt: skip
    assert "hold" in sheet.options("goals", "Goal")
    sheet.choose("goals", "Side", "The NPC side")
    assert sheet.data["goals"] == [{"side": "npc", "destroy": ["Warden"]}]
    assert "hold" not in sheet.options("goals", "Goal")
    sheet.choose("goals", "Goal", "escape with")
    assert "an edge" not in sheet.options("goals", "Add a detail")
    assert list(sheet.add("arrivals").options("arrivals", "Who")) == [
        "Pilgrim",
        "Jackal",
        "Vulture",
    ]
    sheet.add("house_rules").choose("house_rules", "Effect", "re-rolls misses")
    assert "damage rolls" not in sheet.options("house_rules", "Rolls")
    assert "zones" not in sheet.topics


def test_a_measured_game_has_zones_edges_and_ranges_in_its_unit():
    words = replace(
        game_entry("void").rules.missions.vocabulary,
        edges=("north", "south"), bands={}, unit="CM", scale=100, guard_range=1500, stats=(),
        refusals={GoalKind.CAPTURE: "Nothing is captured here."},
    )  # fmt: skip
    sheet = Sheet(escort(goals=[]), words=words, places={}, size=(12000, 9000), cannot_hold={})
    assert "The table is 120 by 90." in sheet.topics["zones"]["hint"]
    assert "capture" not in sheet.add("goals").options("goals", "Goal")
    sheet.choose("goals", "Goal", "hold")
    assert spoken(sheet.last("zones")["parts"]).startswith("[the zone] is a circle at x [60]")
    assert sheet.last("goals")["reading"].startswith("The players must hold the zone as the fight")
    sheet.choose("goals", "Goal", "escape with").choose("goals", "Add a detail", "an edge")
    assert "by the south edge" in sheet.choose("goals", "Edge", "south").last("goals")["reading"]
    sheet.add("house_rules").choose("house_rules", "Add a detail", "within a range")
    assert "within [15] cm" in spoken(sheet.last("house_rules")["parts"])
    assert not {"gets", "has"} & set(sheet.options("house_rules", "Effect"))
    sheet.change([(("zones", 0, "at", 0), "130")])
    assert "is off the table, which is 120 by 90" in sheet.last("zones")["mistake"]
    sheet.change([(("goals", 0), {"side": "players", "capture": ["Jackal"]})])
    assert "Nothing is captured here." in sheet.last("goals")["mistake"]


def test_a_piece_that_is_carried_can_be_a_goal_but_follows_no_orders():
    pilgrim = lineup_in(game_entry("void"), escort()).names.index("Pilgrim")
    sheet = Sheet(escort(), carried={pilgrim: "Name its escort."}).add("house_rules")
    assert "Pilgrim" in sheet.choose("goals", "Goal", "protect").options("goals", "Whom")
    for key in "arrivals", "doctrine", "house_rules":
        assert {"Vulture"} == {"Vulture", "Pilgrim"} & set(sheet.options(key, "Who"))


def test_each_mistake_is_beside_its_own_sentence():
    goals = [
        {"side": "players", "protect": ["Pilgrim", "Pilgrm"]},
        {"side": "npc", "last_until": 2},
        {"side": "players", "destroy": ["Jackal"], "by": "9"},
        {"side": "players", "destroy": ["Jackal"], "colour": "red"},
    ]
    sheet = Sheet(escort(goals=goals))
    name, sound, late, odd = sheet.topics["goals"]["sentences"]
    assert "Did you mean 'Pilgrim'?" in name["mistake"]
    assert name["blamed"] == ("goals", 0, "protect", 1) and "[Pilgrm]" in spoken(name["parts"])
    assert sound["reading"] and not sound["mistake"]
    assert late["mistake"].startswith("Deadline: is past the last round") and not late["reading"]
    assert "isn't a known key" in odd["mistake"]
    assert not sheet.choose("goals", "colour", "Take out colour").last("goals")["mistake"]


def test_each_shipped_set_is_added_with_one_choice(entry):
    data = form_data(load(entry.default_scenario))
    sets = Sheet(data).topics["house_rules"]["sets"]
    for name, option in zip(shipped_sets(entry), sets, strict=True):
        used = data | {"house_rules": [*data.get("house_rules", []), name]}
        assert read_form(changed(data, option["changes"])).start() == read_form(used).start()


def test_nothing_is_added_past_the_limits():
    topics = Sheet(escort(house_rules=[{"then": {"hide": True}}] * 15)).topics
    able = {each["text"]: bool(each["changes"]) for each in topics["house_rules"]["sets"]}
    assert able["Flare"] and not able["Nebula"]
    full = Sheet(escort(goals=[{"side": "npc", "last_until": 2}] * 8))
    assert not full.topics["goals"]["adding"]["changes"]


def test_the_first_goal_takes_the_place_of_the_objective():
    sheet = Sheet(RAIDERS | {"objective": "escape"}).add("goals")
    assert "objective" not in sheet.data and read_form(sheet.data).file.goals


def test_removing_a_rule_keeps_a_games_place_among_them():
    rules = [{"when": {"at": "round-start", "roll": 4}, "then": {"damage": n}} for n in "123"]
    data = escort(house_rules=rules, reached={"moment": "round-start", "rule": 2, "next": 1})
    sentences = Sheet(data).topics["house_rules"]["sentences"]
    reached = [changed(data, each["removal"])["reached"] for each in sentences]
    assert [(each["rule"], each.get("next")) for each in reached] == [(1, 1), (2, None), (2, 1)]


def followed(client, before, changes, removed=()):
    now = changed(before, changes)
    written = answer(
        client.post(PATH, json={"scenario": now, "before": before, "removed": removed})
    )
    return changed(now, written["renamed"]), written


def test_a_new_name_is_followed_wherever_the_old_one_stood(client):
    before = escort(
        house_rules=[{"when": {"who": ["npc", "matriarch"]}, "then": {"hide": True}}],
        doctrine=[{"who": ["Jackal"], "guards": ["Matriarch"]}],
    )
    after, written = followed(client, before, [(("npc", 2, "name"), "Dowager")])
    assert "atriarch" not in str(after) + str(written["topics"]) and written["has_followed"]
    assert read_form(after).start() == read_form(before).start()


def test_names_that_were_not_given_follow_their_ships(client):
    goals = [{"side": "players", "destroy": [f"Raider {n}"]} for n in (1, 2, 3)]
    before = RAIDERS | {"goals": goals}
    after, written = followed(client, before, [(("npc", 0), None)], [("npc", 0)])
    assert [each["destroy"] for each in after["goals"]] == [[], ["Raider 1"], ["Raider 2"]]
    assert "names nobody" in str(written["topics"])
    after, _ = followed(client, before, [(("npc", 1, "class"), "frigate")])
    assert after["goals"][1]["destroy"] == ["Frigate 2"]
    assert followed(client, before, [(("npc", 3), {"class": "raider"})])[0]["goals"] == goals


@pytest.mark.parametrize("change", [("name", "Jackal"), ("name", "npc"), ("class", "frig")])
def test_a_half_typed_ship_leaves_the_sentences_as_they_were(client, change):
    after, written = followed(client, escort(), [(("npc", 2, change[0]), change[1])])
    assert after["arrivals"] == escort()["arrivals"] and not written["has_followed"]
    assert len(written["topics"]) == 4


def test_a_ship_that_was_named_like_a_side_doesnt_take_the_sides_sentences(client):
    before = changed(escort(goals=[{"side": "players", "destroy": ["npc", "NPC"]}]), [])
    before["npc"][1]["name"] = "NPC"
    after, _ = followed(client, before, [(("npc", 1, "name"), "NPC scout")])
    assert after["goals"][0]["destroy"] == ["npc", "NPC scout"]


def test_a_zones_new_name_is_followed(client):
    zone = {"name": "the wreck", "at": [1, 1], "radius": 1}
    before = escort(zones=[zone], goals=[{"side": "players", "hold": "wreck"}])
    after, _ = followed(client, before, [(("zones", 0, "name"), "the hulk")])
    assert after["goals"][0]["hold"] == "the hulk"
    assert not followed(client, before, [(("zones", 0, "name"), "")])[1]["has_followed"]


def test_any_rubbish_in_a_mission_is_a_mistake_and_no_failure(client):
    sheet = Sheet(escort(zones=[{"name": "z", "at": [1, 1], "radius": 1}])).add("house_rules")
    sheet.choose("arrivals", "Add a detail", "something to wait for")
    places = {each["place"] for one in sheet.sentences() for each in blanks(one["parts"])}
    for place in filter(None, {each[:n] for each in places for n in (1, 2, 3, 4)}):
        for rubbish in "?", 7, [], [[1], {}], {"a": [None]}:
            data = changed(sheet.data, [(place, rubbish)])
            reply = client.post(PATH, json={"scenario": data, "before": sheet.data})
            assert reply.status_code == 200, (place, rubbish)


def test_a_game_without_missions_has_no_sentences(client, monkeypatch):
    assert answer(client.get("/api/forms/void"))["sentences"]["house_rules"] == ["house_rules"]
    without = replace(game_entry("void").format, lineup=None)
    monkeypatch.setattr(register.GameEntry, "format", without)
    assert answer(client.get("/api/forms/void"))["sentences"] == {}
    assert "takes no missions" in client.post(PATH, json={"scenario": RAIDERS}).text
