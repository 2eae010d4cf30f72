"""Missions and house rules, in what is particular to boarding actions."""

import re
from collections import defaultdict

import pytest
from support.boarding import Table, fight, unit
from support.playing import played

from voidmind.agents.baselines.agents import RandomAgent, ScriptedAgent, play_out
from voidmind.envs.render.picture import draw
from voidmind.envs.render.text import text_picture
from voidmind.games.boarding.rules.facts import VOCABULARY
from voidmind.rules.core import RandomDice
from voidmind.rules.core.action_space import slug
from voidmind.rules.missions.codes import GoalState, PieceStatus, RuleEffect
from voidmind.scenarios import VoidmindError, load

A1, A2, D1, D2 = "Marines A1", "Marines A2", "Marines D1", "Marines D2"
BLIPS = {"blips": True, "false_blips": 1}
LAST = {"side": "defender", "last_until": 5}  # keeps a game going once another goal is settled


def rule(then, **when):
    return {"when": when, "then": then}


def goal(side, **keys):
    return {"side": side} | keys


def first_goal(table):
    return slug(GoalState(table.state.progress.goals[0]))


def status(table, piece):
    position = table.position
    facts = position.rules.missions.situation(position.setup, position.state).pieces[piece]
    return slug(PieceStatus(facts.status))


def told(table):
    return table.position.narrate(table.events)


def odds(table, action):
    position = table.position
    return position.narrator.odds(position.state, position.legal_action(action))


def undeclared(blips, *units, **keys):
    """The attacker's blips have no identity. Their order changes what stands in for each."""
    army = {"units": [{"models": each} for each in units], "blips": blips}
    return Table(army, rulings=BLIPS, **keys)


def pick_at(table, label):
    position = table.position
    position.apply(next(n for n in position.legal_actions() if label in position.describe(n)))
    return table


# Goals


def test_a_unit_leaves_by_its_goals_edge_with_a_squares_move_to_spare():
    escape = [goal("attacker", escape=[A1], edge="top"), LAST]
    assert not Table("B2", goals=escape).pick().offered("leave")
    assert not Table("H5", goals=escape).pick().offered("leave")
    assert not Table(["H5", "A2"], goals=escape).pick(2).offered("leave")
    table = Table(["A2", "H5"], goals=escape).pick().do("leave top")
    assert (table.at("a1"), status(table, 0), first_goal(table)) == ("gone", "escaped", "met")
    assert "Marines A1 leaves the ship." in told(table)
    assert "Marines A1 (5 models, escaped by the top edge)" in text_picture(table.position, 1)
    assert table.saved().survivors().start().state.squads[0].models[0] == 5


def test_without_a_goal_or_doctrine_for_it_no_unit_can_leave():
    assert not Table("A1", goals=[goal("attacker", protect=[A1])]).pick().offered("leave")


def test_debris_on_the_way_out_can_stop_a_unit():
    keys = {"goals": [goal("attacker", escape=["Walker A1"])], "ship": {"damaged": ["A1"]}}
    table = Table(unit("A2", "walker"), **keys).pick().do("debris", 6).do("leave top", 0)
    assert (table.at("a1"), status(table, 0), first_goal(table)) == ("A1", "crippled", "open")


def test_a_unit_that_flees_is_destroyed_and_has_not_escaped():
    runners = unit("A2", [{"count": 5, "profile": "trooper", "left": 1}], "falling-back")
    table = Table([runners, "H5"], phase="rooms", goals=[goal("attacker", escape=["Troopers A1"])])
    table.do("pass", 12)
    assert (status(table, 0), first_goal(table), table.outcome) == (
        "destroyed",
        "failed",
        ("goals-settled", "defender"),
    )


@pytest.mark.parametrize(("phase", "fate"), [("charge", "captured"), ("shoot", "destroyed")])
def test_a_unit_is_captured_only_in_close_combat(phase, fate):
    capture = [goal("attacker", capture=["Trooper D1"])]
    table = Table("A2", [unit("B2", "1 trooper"), "reserve"], phase, goals=capture)
    if phase == "shoot":
        table.shoot(1, 1)
    else:
        table.charge("A2", 1, 1, 0)
    assert status(table, 19) == fate
    assert table.position.score(0) == (fate == "captured")
    assert ("Trooper D1 is overpowered, and captured." in told(table)) == (fate == "captured")


@pytest.mark.parametrize(
    ("entry", "is_crippled"),
    [
        (unit("L2", [{"count": 4, "profile": "marine", "left": 2}]), False),
        (unit("L2", [{"count": 5, "profile": "marine", "left": 2}]), True),
        (unit("L2", [{"profile": "hero", "wounds_taken": 2}]), True),
        (unit("L2", "5 marines", "falling-back"), True),
        (unit("L2", "walker", weapons_lost=2), False),
        (unit("L2", "walker", weapons_lost=3), True),
        (unit("L2", "walker", "immobilised"), True),
    ],
)
def test_what_cripples_a_unit(entry, is_crippled):
    assert (status(Table("A2", entry), 19) == "crippled") == is_crippled


def test_goals_take_the_place_of_victory_points():
    table = Table("D5", unit("L2"), "start", "H", goals=[LAST])
    assert (table.points, Table("D5", unit("L2"), "start", "H").points) == ((0, 0), (1, 0))
    with pytest.raises(VoidmindError, match="goals take the place of victory points"):
        Table(goals=[LAST], house_rules=[rule({"change": "points", "by": 1}, at="round-end")])


def test_with_goals_a_unit_cant_wait_outside():
    assert "pass" in Table(unit(None)).legal & Table(unit(None)).pick().legal
    table = Table(unit(None), goals=[LAST])
    assert table.legal == {"unit unit1"}
    assert "pass" not in table.pick().legal and "reserve" in table.legal


@pytest.mark.parametrize(("at", "false_at", "held"), [("C5", "A1", 1), ("A1", "C5", 0)])
def test_a_blip_is_revealed_to_hold_a_place_and_a_false_one_holds_nothing(at, false_at, held):
    army = {"units": [unit(at)], "false_blips": [false_at]}
    hold = [goal("attacker", hold="Shrine", rounds=2)]
    enemy = {"units": [unit("L1")], "false_blips": ["K1"]}
    table = Table(army, enemy, room="H", rulings=BLIPS, goals=hold).until("charge", "defender")
    assert not (table.token("a1").revealed or table.token("af1").revealed)
    table.until("rooms", "attacker")
    assert table.state.progress.rounds_held[0] == table.token("a1").revealed == held
    assert table.at("af1") == ("A1" if held else "gone")


def test_any_room_or_corridor_is_a_place_and_a_zone_needs_floor():
    table = Table("H4", goals=[goal("attacker", hold="Corridor 2")])
    assert "Corridor 2 H4 to H6 (a1)" in text_picture(table.position, None)
    assert "Corridor 2</text>" in draw(table.position, None).svg
    with pytest.raises(VoidmindError, match="covers the middle of no floor square"):
        Table(zones=[{"name": "the void", "at": [1.5, 16.5], "radius": 2}])


def test_a_places_name_is_drawn_over_the_units_in_it():
    table = Table(["H4", "H5", "H6"], goals=[goal("attacker", hold="Corridor 2")])
    svg = draw(table.position, None).svg
    assert svg.index("Corridor 2</text>") > svg.rindex('class="piece')


def test_a_zone_is_in_inches():
    zone = {"name": "the alarm", "at": ['10.5"', 10.5]}
    Table(zones=[zone | {"radius": "3 in"}])
    with pytest.raises(VoidmindError, match="is in cm, but this is in inches"):
        Table(zones=[zone | {"radius": "3 cm"}])


# Arrivals


def test_units_that_arrive_together_come_as_blips_that_may_be_either():
    army = [unit("C5"), unit(None), unit(None)]
    arrivals = [{"who": [A2, "Marines A3"], "round": 2}]
    table = Table(army, unit("L1"), rulings=BLIPS, arrivals=arrivals)
    assert (table.at("a2"), table.offered("unit unit")) == ("awaited", {"unit unit1"})
    assert (table.may_be("a1"), table.may_be("a2")) == ({"a1", "false"}, {"a2", "a3"})
    table.until("move", "defender").until("move", "attacker")
    assert table.at("a2") == table.at("a3") == "arrived" and not table.token("a2").revealed


def test_a_unit_with_a_square_appears_on_it_or_on_the_nearest_free_one():
    arrivals = [{"who": [D1, D2], "round": 2}]
    table = Table("A1", ["H6", "H6"], arrivals=arrivals)
    assert table.outcome is None and "yet to arrive at H6" in text_picture(table.position, 1)
    table.until("move", "defender").until("rooms", "attacker")
    assert (table.at("d1"), table.at("d2")) == ("H6", "H5")


def test_a_side_isnt_saved_by_an_arrival_that_nothing_has_called():
    arrivals = [{"who": [D1], "once": [A1], "is": "crippled"}]
    assert Table("A1", "H6", arrivals=arrivals).outcome == ("wiped-out", "attacker")


@pytest.mark.parametrize(("mover", "is_called"), [(1, True), (2, False), ("false1", False)])
def test_any_blip_that_may_be_what_an_arrival_watches_for_is_revealed_there(mover, is_called):
    army = {"units": [unit("C5"), unit("D5")], "false_blips": ["E5"]}
    keys = {
        "zones": [{"name": "the alarm", "at": [10.5, 10.5], "radius": 1}],
        "arrivals": [{"who": [D2], "once": [A1], "in": "the alarm"}],
    }
    table = Table(army, [unit("L1"), unit(None)], rulings=BLIPS, **keys).move("D4", by=mover)
    if table.state.task_count:
        table.do("pass")
    assert table.token("af1" if mover == "false1" else f"a{mover}").revealed
    assert table.state.progress.called == is_called


def test_no_blip_aboard_can_be_declared_as_a_unit_that_is_awaited():
    keys = {"arrivals": [{"who": [A1], "round": 3}], "defender": unit("L2")}
    table = undeclared(["C2"], "5 marines", "5 marines", **keys)
    assert table.legal == {"declare unit2", "declare false1"}
    with pytest.raises(VoidmindError, match="would have to be Marines A1, which has yet to arrive"):
        undeclared(["C4", "C5", "D5"], "5 marines", "5 marines", **keys)


# Doctrine


def test_a_unit_that_withdraws_must_move_run_and_leave_and_scores_nothing():
    table = Table(["D2", "H5"], doctrine=[{"who": [A1], "withdraws": "always"}])
    assert "pass" not in table.legal
    assert {table.squares[int(each.split()[1]) - 1] for each in table.pick().legal} == {"B2"}
    table.to("B2").do("pass")
    assert "pass" not in table.legal and table.pick().legal == {"run"}
    table = Table(["A2", "H5"], doctrine=[{"who": [A1], "withdraws": "always"}])
    assert table.pick().legal == {"leave top"}
    assert (table.do("leave top").at("a1"), table.points) == ("gone", (0, 0))


def test_a_guard_follows_its_charge_while_both_are_blips():
    doctrine = [{"who": [A1], "guards": [A2]}]
    table = Table(["D2", "J2"], unit("C5"), rulings=BLIPS | {"false_blips": 0}, doctrine=doctrine)
    assert "pass" not in table.legal and not table.token("a2").revealed
    offered = table.pick().offered("square", "pass")
    assert [table.squares[int(each.split()[1]) - 1] for each in offered] == ["F2"]


# House rules that strike


def test_venting_wounds_whoever_ends_a_turn_in_it_and_shakes_their_nerve():
    table = Table(unit("D5", "4 troopers"), unit("E5"), "charge", "E", house_rules=["venting"])
    table.do("pass", 7)
    assert (table.models("a1"), table.models("d1")) == (3, 5)
    assert "Troopers A1 rolls 7 against Leadership 7, and holds." in told(table)


def test_damage_is_a_glancing_hit_on_a_walker_for_each_point():
    rules = [rule({"damage": 2}, who=["attacker"], at="turn-end")]
    table = Table(unit("A2", "walker"), phase="charge", house_rules=rules).do("pass", 5, 6)
    assert (table.squad("a1").weapons_lost, table.squad("a1").immobilised) == (1, True)


def test_a_rule_reveals_each_blip_that_it_might_strike_and_spares_reserves():
    army = {"units": [unit("C5"), unit("A1"), unit("reserve")], "false_blips": ["D5"]}
    rules = [rule({"damage": 1}, who=[A2, "Marines A3"], at="turn-end", **{"in": "Shrine"})]
    table = Table(army, unit("L1"), "charge", "H", BLIPS, house_rules=rules).do("pass")
    assert [table.token(each).revealed for each in ("a1", "a2", "af1")] == [True, False, True]
    assert [table.models(each) for each in ("a1", "a2", "a3")] == [5, 5, 5]
    rules = [rule({"damage": 1}, who=["attacker"], at="turn-end")]
    table = Table(army, unit("L1"), "charge", "H", BLIPS, house_rules=rules).do("pass")
    assert [table.models(each) for each in ("a1", "a2", "a3")] == [4, 4, 5]


@pytest.mark.parametrize("blips", [["C5", "A1"], ["A1", "C5"]])
@pytest.mark.parametrize(("declared", "left"), [("unit1", 4), ("false1", 5)])
def test_a_blip_with_no_identity_is_declared_before_it_is_struck(blips, declared, left):
    table = undeclared(blips, "5 marines", phase="charge", room="E", house_rules=["venting"])
    assert table.do("pass").legal == {"declare unit1", "declare false1"}
    assert table.do(f"declare {declared}").models("a1") == left


def test_models_wounds_and_points_rise_within_their_limits():
    hurt = [{"count": 3, "profile": "marine", "left": 1}, {"profile": "hero", "wounds_taken": 2}]
    changes = {"models": 50, "wounds": 1, "points": 2}
    rules = [rule({"change": k, "by": n}, who=[A1], at="turn-end") for k, n in changes.items()]
    table = Table(unit("A2", hurt), phase="charge", house_rules=rules).do("pass")
    assert (table.models("a1"), sum(table.squad("a1").wounds_taken), table.points) == (4, 1, (2, 0))
    assert [line.partition(" gets ")[2] for line in told(table) if " gets " in line] == [
        "+2 to its models (now 4).",
        "+1 to its Wounds (now 5).",
        "+2 to its side's victory points (now 2).",
    ]


# House rules that blips are under


@pytest.mark.parametrize(("who", "inches"), [([A1], 3), (["attacker"], 5)])
@pytest.mark.parametrize("mover", [1, "false1"])
def test_a_blips_dice_change_only_if_they_would_for_any_unit_that_it_may_be(who, inches, mover):
    army = {"units": [unit("C5"), unit("D5")], "false_blips": ["E5"]}
    rules = [rule({"modify": "run", "by": 2}, who=who)]
    table = Table(army, unit("L1"), "shoot", rulings=BLIPS, house_rules=rules)
    assert told(table.pick(mover).do("run", 3))[0].endswith(f'can run {inches}".')


def test_a_faster_pace_for_all_gives_nothing_away():
    army = {"units": [unit("A2"), unit("A3", move=12)], "false_blips": ["A1"]}
    rules = [rule({"change": "move", "by": 3}, who=["attacker"])]
    table = Table(army, unit("C5"), rulings=BLIPS, house_rules=rules)
    assert "D2" in table.pick().squares and "E2" not in table.squares
    assert table.to("D2").may_be("a1") == {"a1", "a2", "false"}


@pytest.mark.parametrize("blips", [["C5", "A1", "E5"], ["A1", "C5", "E5"], ["E5", "A1", "C5"]])
@pytest.mark.parametrize(("who", "may_run"), [([A1], True), ([A2], True), (["attacker"], False)])
def test_a_blip_with_no_identity_may_do_what_any_unit_that_it_may_be_could(blips, who, may_run):
    rules = [rule({"forbid": "run"}, who=who)]
    table = undeclared(blips, "5 marines", "5 marines", phase="shoot", house_rules=rules)
    assert ("run" in pick_at(table, "C5").legal) == may_run


def test_a_hidden_unit_and_a_false_blip_obey_what_is_forbidden():
    army = {"units": [unit("C5")], "false_blips": ["E5"]}
    rules = [rule({"forbid": "move"}, **{"in": "Shrine"})]
    for mover in 1, "false1":
        table = Table(army, unit("L1"), room="H", rulings=BLIPS, house_rules=rules)
        assert table.pick(mover).legal == {"pass"}


@pytest.mark.parametrize("blips", [["A2", "C5", "E5"], ["E5", "C5", "A2"]])
def test_a_blip_with_no_identity_leaves_only_as_a_unit_that_may(blips):
    table = undeclared(blips, "5 marines", "5 marines", goals=[goal("attacker", escape=[A2])])
    assert pick_at(table, "A2").do("leave top").legal == {"declare unit2"}
    assert table.do("declare unit2").do("leave top").outcome == ("goals-settled", "attacker")


# Rolls and stats


def test_veterans_have_an_extra_die_in_melee():
    table = Table("A2", "B2", "charge", house_rules=["veterans"]).charge("A2", 0, 0)
    assert table.pools == [(11, 4), (5, 4)]


def test_modifiers_and_stats_change_the_dice_that_are_asked_for():
    rules = [
        rule({"modify": "hit", "by": -50}),
        rule({"change": "toughness", "by": 1}, who=[D1]),
        rule({"modify": "save", "by": 1}, against=[A1]),
    ]
    table = Table("A2", "B2", "shoot", house_rules=rules).shoot(3, 2, 2)
    assert table.pools == [(10, 6), (3, 5), (2, 2)]


def test_a_plasma_gun_overheats_on_the_misses_that_arent_re_rolled():
    rules = [rule({"reroll": "hit", "misses": 1}) | {"name": "Ace"}]
    table = Table(unit("A2", "1 marine with plasma"), "B2", "shoot", house_rules=rules)
    assert "before a house rule's re-roll" in odds(table.pick(), "shoot unit1")
    table.do("shoot unit1", 0, 0, 1, 1)
    assert table.pools == [(2, 3), (1, 3), (1, 2), (1, 2)]
    assert "Ace: Marine A1 re-rolls." in told(table) and "twin-linked" not in str(told(table))


def test_a_failed_test_of_leadership_is_re_rolled_once():
    rules = [rule({"reroll": "morale"})]
    table = Table("A2", unit("B2", "4 troopers"), "shoot", house_rules=rules).shoot(1, 1)
    assert told(table.do("pass", 12, 7))[-1].endswith("rolls 7 against Leadership 7, and holds.")


def test_initiative_is_fixed_as_a_combat_begins_so_no_model_strikes_twice():
    rules = [rule({"change": "initiative", "by": -1}, **{"is": "damaged"})]
    table = Table("A2", "B2", "charge", house_rules=rules).charge("A2", 1, 1, 0, 0, 2)
    assert [count for count, _ in table.pools] == [10, 1, 1, 5, 2]
    rules = [rule({"change": "initiative", "by": 1}, who=[D1])]
    assert Table("A2", "B2", "charge", house_rules=rules).charge("A2", 0, 0).pools[0] == (5, 4)


def chance_of_a_kill(position):
    """Of the defender's first unit, by every outcome of the rolls that are due."""
    waiting, killed = {bytes(position.state): (1.0, position)}, 0.0
    while waiting:
        chances, following = defaultdict(float), {}
        for chance, each in waiting.values():
            if not each.state.squads[19].models[0]:
                killed += chance
            elif each.is_chance:
                for share, after in each.outcomes():
                    chances[bytes(after.state)] += chance * share
                    following[bytes(after.state)] = after
        waiting = {key: (chances[key], each) for key, each in following.items()}
    return killed


@pytest.mark.parametrize(
    "then",
    [
        {"modify": ["hit", "wound", "save"], "by": -1},
        {"reroll": ["hit", "wound", "save"]},
        {"change": "bs", "by": -2},
        {"change": "toughness", "by": 2},
    ],
)
@pytest.mark.parametrize("gun", ["heavy rifle", "long rifle"])
def test_the_odds_that_are_quoted_are_those_of_the_rules(then, gun):
    armies = unit("A2", f"1 marine with {gun}"), [unit("H2", "1 marine"), "reserve"]
    table = Table(*armies, "shoot", house_rules=[rule(then)]).pick()
    (quoted,) = re.findall(r"(\d+)%", odds(table, "shoot unit1"))
    table.position.apply("shoot unit1")
    assert int(quoted) == pytest.approx(100 * chance_of_a_kill(table.position), abs=0.5)


def test_the_most_saves_with_a_re_roll_still_have_few_outcomes():
    pending = [{"step": "save-roll", "token": A1, "target": D1, "amount": 250}]
    data = fight("A2", "B2", "shoot", turn={"pending": pending})
    position = load(data | {"house_rules": [rule({"reroll": "save"})]}).start()
    rolls = position.roll(RandomDice(0)).rolls
    assert (rolls[0].count + 1) * (rolls[0].count + 2) // 2 <= 10_000
    assert rolls[1].count == rolls[0].count - rolls[0].result


@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_rules_stay_in_bounds(sign):
    rolls, stats = VOCABULARY.rolls, VOCABULARY.stats
    pools = [each.name for each in rolls if RuleEffect.EXTRA_DICE in each.effects]
    lasting = [each.name for each in stats if each.effect == RuleEffect.STAT]
    sets = [
        [rule({"modify": [each.name for each in rolls], "by": 50 * sign})] * 16,
        [rule({"modify": pools, "extra_dice": 5 * sign})] * 16,
        [rule({"change": name, "by": 50 * sign}) for name in lasting] * 2,
        [rule({"damage": "5d20+50"}, at="round-end", roll=6)] * 4
        + [rule({"change": each, "by": 50 * sign}, at="turn-end") for each in ("wounds", "points")]
        * 6,
    ]
    for rules in sets:
        scenario = load(load("derelict").as_data() | {"house_rules": rules})
        assert play_out(scenario.start(), (ScriptedAgent(), RandomAgent()), 5, 1).games == 5
        game = played(scenario, 1)
        for entry in game.history[::40]:
            assert scenario.at(entry.before).start() == entry.before


# The script


@pytest.mark.parametrize(
    ("attacker", "defender", "aim"),
    [
        ("B2", "L1", {"escape": [A1], "edge": "bottom", "by": 4}),
        ("H6", "L1", {"hold": "Shrine", "by": 4}),
        ("A1", unit("C5", "1 trooper", move=0), {"destroy": ["Trooper D1"], "by": 4}),
        ("A1", unit("C5", "1 trooper", move=0), {"capture": ["Trooper D1"], "by": 4}),
    ],
)
def test_the_script_crosses_the_ship_for_its_goal(attacker, defender, aim):
    idle = [rule({"forbid": ["move", "run", "shoot", "charge"]}, who=["defender"])]
    keys = {"goals": [goal("attacker", **aim)], "house_rules": idle}
    rulings = BLIPS | {"false_blips": 0}
    start = load(fight(attacker, defender, room="H", rulings=rulings, **keys)).start()
    scripted, random = (
        play_out(start, (each, RandomAgent()), 100, 1).score
        for each in (ScriptedAgent(), RandomAgent())
    )
    assert scripted > 70 and random < 30


def test_the_scripts_escort_keeps_out_of_the_doorway():
    idle = [rule({"forbid": ["move", "run", "shoot", "charge"]}, who=["defender"])]
    keys = {
        "goals": [goal("attacker", escape=[A1], edge="top")],
        "doctrine": [{"who": [A2], "guards": [A1]}],
        "house_rules": idle,
    }
    start = load(fight(["D5", "D4"], unit("L1", "1 brute"), **keys)).start()
    assert play_out(start, (ScriptedAgent(), RandomAgent()), 100, 1).score > 90
