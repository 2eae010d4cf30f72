"""Missions and house rules as people write them."""

import re

import pytest

from voidmind.scenarios import Game, VoidmindError, load
from voidmind.scenarios.editing.forms import read_form

FIGHT = """game: void
players: {name: Warden, class: cruiser}
allies: [{name: Pilgrim, class: transport}]
npc: [{name: Rat, class: raider}, {name: Wolf, class: frigate}]
"""
SET = "game: void\nname: Ion storm\nhouse_rules:\n  - then: {forbid: %s}\n"


def written(folder, text, name="fight.yaml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize(
    ("key", "entry", "message"),
    [
        ("goals", "{side: players, protect: Pilgrem}", "Did you mean 'Pilgrim'?"),
        ("goals", "{side: player, protect: Pilgrim}", "Did you mean 'players'?"),
        ("goals", "{side: players, protekt: Pilgrim}", "Did you mean 'protect'?"),
        ("goals", "{side: players}", "needs one of: protect, destroy"),
        ("goals", "{side: players, protect: Rat}", "'Rat' is on the wrong side"),
        ("goals", "{side: players, protect: []}", "names nobody"),
        ("goals", "{side: npc, destroy: Warden, escape: Rat}", "can't stand beside 'destroy'"),
        ("goals", "{side: npc, escape: Rat, edge: north}", "this game has no edges"),
        ("goals", "{side: npc, escape: Rat, count: 2}", "more than the 1 that the goal names"),
        ("goals", "{side: npc, last_until: 50}", "is past the last round"),
        ("goals", "{side: npc, hold: boarding range}", "can't apply"),
        ("goals", "{side: players, hold: bording range}", "Did you mean 'boarding range'?"),
        ("arrivals", "{who: Rat}", "needs one or more of: round, roll, once"),
        ("arrivals", "{who: Warden, round: 2}", "'Warden' can't arrive here"),
        ("arrivals", "{who: Rat, once: Wolf}", "needs 'is' or 'in'"),
        ("arrivals", "{who: Rat, once: Rat, is: crippled}", "so they never come"),
        ("arrivals", "{who: [Rat, Pilgrim], round: 2}", "on the wrong side"),
        ("doctrine", "{who: Rat, guards: Rat}", "only the guards themselves"),
        ("doctrine", "{who: Rat, withdraws: cripled}", "Did you mean 'crippled'?"),
        ("house_rules", "nebulla", "Did you mean 'nebula'?"),
        ("house_rules", "missing.yaml", "there is no file"),
        ("house_rules", "{then: {forbid: lok}}", "Did you mean 'lock'?"),
        ("house_rules", "{then: {reroll: damage}}", "'damage' can't be re-rolled"),
        ("house_rules", "{then: {modify: fire}}", "needs one of: by, extra_dice"),
        ("house_rules", "{then: {damage: 1}}", "needs 'at'"),
        ("house_rules", "{when: {at: round-end}, then: {damage: lots}}", "isn't damage"),
        ("house_rules", "{when: {at: round-end}, then: {forbid: lock}}", "is only for damage"),
        ("house_rules", "{when: {who: Rat, against: Wolf}, then: {hide: yes}}", "same side"),
        ("goals", "{side: npc, capture: Pilgrim}", "Only the players can capture"),
        ("house_rules", "{use: ace, when: {who: Rat}}", "only for the players' own ship"),
        ("house_rules", "{when: {who: Warden}, then: {forbid: warp}}", "only for NPC ships"),
        ("house_rules", "{when: {against: Rat}, then: {reroll: repair}}", "has no target"),
        ("house_rules", "{when: {beyond: beyond}, then: {hide: yes}}", "nothing lies beyond"),
        ("zones", "{name: the beacon, at: [1, 1], radius: 2}", "no measured table"),
    ],
)
def test_a_mistake_is_refused_with_its_line(tmp_path, key, entry, message):
    with pytest.raises(VoidmindError, match=f"line 6: {key}.*{re.escape(message)}"):
        load(written(tmp_path, f"{FIGHT}{key}:\n  - {entry}\n"))


@pytest.mark.parametrize(
    ("name", "keys", "message"),
    [
        (
            "pilgrims-passage",
            {"goals": [{"side": "players", "destroy": "Matriarch", "by": 2}]},
            "by: comes before those it names can arrive",
        ),
        (
            "pilgrims-passage",
            {
                "arrivals": [
                    {"who": "Jackal", "once": "Vulture", "is": "damaged"},
                    {"who": "Vulture", "once": "Jackal", "is": "damaged"},
                ]
            },
            "they never come",
        ),
        (
            "screen",
            {
                "goals": [{"side": "blue", "escape": "Vigil"}],
                "house_rules": [{"then": {"forbid": "leave"}}],
            },
            "always forbids them to leave",
        ),
        ("screen", {"zones": [{"name": "it", "at": [9, 9], "radius": 0}]}, "more than 0"),
        (
            "set-piece",
            {"house_rules": [{"when": {"who": "red train"}, "then": {"reroll": "attack"}}]},
            "only for the Screens and the Wings",
        ),
    ],
)
def test_what_could_never_happen_is_refused(name, keys, message):
    with pytest.raises(VoidmindError, match=message):
        load(load(name).as_data() | keys)


def test_the_limits_are_named(tmp_path):
    with pytest.raises(VoidmindError, match="goals: must hold at most 8"):
        load(written(tmp_path, FIGHT + "goals:\n" + "- {side: npc, last_until: 2}\n" * 9))
    with pytest.raises(VoidmindError, match="come to 18 with their sets, and a fight can have 16"):
        load(written(tmp_path, FIGHT + "house_rules:\n" + "- nebula\n" * 9))


def test_goals_take_the_place_of_the_objective(tmp_path):
    with pytest.raises(VoidmindError, match="objective: can't stand beside 'goals'"):
        load(written(tmp_path, FIGHT + "objective: escape\ngoals: [{side: npc, escape: Rat}]"))


def test_only_a_fight_with_goals_can_have_ended_by_them(tmp_path):
    with pytest.raises(VoidmindError, match="ending: is only for a fight with 'goals'"):
        load(written(tmp_path, FIGHT + "turn: {ending: goals-settled}"))


def test_a_set_is_found_beside_the_scenario_and_a_saved_game_keeps_its_own_copy(tmp_path):
    rules = written(tmp_path, SET % "lock", "storm.yaml")
    game = Game(load(written(tmp_path, FIGHT + "house_rules: [storm.yaml]")))
    game.save(tmp_path / "saved.json")
    rules.unlink()
    assert Game.load(tmp_path / "saved.json").position == game.position
    assert game.opening.as_data()["house_rules"] == [
        {"name": "Ion storm", "then": {"forbid": ["lock"]}}
    ]


def test_a_mistake_in_a_set_names_both_files(tmp_path):
    written(tmp_path, SET % "lok", "storm.yaml")
    with pytest.raises(VoidmindError, match=r"fight.yaml, line 5: .*storm.yaml, line 4: .*'lock'"):
        load(written(tmp_path, FIGHT + "house_rules: [storm.yaml]"))


def test_a_set_can_be_narrowed_where_it_is_used(tmp_path):
    path = written(tmp_path, FIGHT + "house_rules: [{use: flare, when: {who: Rat}}]")
    assert load(path).as_data()["house_rules"][0]["when"] == {"who": ["Rat"], "at": "round-start"}


def test_a_set_is_no_scenario(tmp_path):
    with pytest.raises(VoidmindError, match="is a set of house rules"):
        load(written(tmp_path, SET % "lock"))


def test_a_setting_adds_a_set():
    assert len(load("ambush").with_settings(["house_rules+=nebula"]).file.house_rules) == 2


def test_a_form_can_read_no_file(tmp_path):
    data = load("ambush").as_data() | {"house_rules": [str(written(tmp_path, SET % "lock"))]}
    with pytest.raises(VoidmindError, match="can't be reached from here"):
        read_form(data)


def test_the_next_fight_keeps_only_rules_that_name_nobody(tmp_path):
    extra = "goals: [{side: npc, escape: Rat}]\nhouse_rules: [nebula, ace]"
    survivors = load(written(tmp_path, FIGHT + extra)).survivors().file
    assert not survivors.goals and [each.name for each in survivors.house_rules] == ["Nebula"] * 2
