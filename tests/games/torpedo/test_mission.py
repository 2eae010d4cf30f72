"""Missions and house rules in the torpedo run."""

import re
from random import Random

import pytest
from support.playing import steps
from support.torpedo import FAIL, PASS, fate, fight, gunship, in_full, mark, marker, ship, wave

from voidmind.agents.baselines.agents import ScriptedAgent, play_out
from voidmind.envs.render.picture import draw
from voidmind.envs.render.text import text_picture
from voidmind.games.torpedo.game import RULES
from voidmind.games.torpedo.rules.codes import FLEET
from voidmind.games.torpedo.rules.facts import VOCABULARY
from voidmind.games.torpedo.rules.odds import strike_odds
from voidmind.rules.core.observations import tables_of
from voidmind.rules.core.rolling import enumerate_outcomes
from voidmind.rules.missions.codes import GoalState, RuleEffect
from voidmind.scenarios import Game, IllegalMove, VoidmindError, generate, load

SCRIPTS = ScriptedAgent(), ScriptedAgent()
TABLES = {table.name: table for table in tables_of(RULES.observation)}
LASTS = {"side": "red", "last_until": 8}  # keeps a fight going


def vigil(kind="cruiser", x=90, y=60, heading=0, **keys):
    return ship(kind, x, y, heading, name="Vigil", **keys)


def rule(then, **when):
    return {"name": "Rule", "when": when, "then": then}


def under(rules, *parts, **keys):
    return in_full(*parts, more={"house_rules": rules}, **keys)


def with_goal(goal, *parts, **keys):
    return in_full(*parts, more={"goals": [{"side": "blue"} | goal, LASTS]}, **keys)


def goal_state(table):
    return GoalState(table.state.progress.goals[0]).name.lower()


def reloads(table):
    return load(table.scenario.at(table.position).as_data()).start() == table.position


def seen(table, name, row, column, side="blue"):
    return table.position.observe(side)[name][row][TABLES[name].columns.index(column)]


@pytest.mark.parametrize(
    ("x", "y", "heading", "edge"),
    [(90, 110, 0, "north"), (172, 60, 90, "east"), (90, 5, 180, "south"), (5, 60, 270, "west"),
     (175, 112, 45, "east"), (172, 115, 45, "north")],
)  # fmt: skip
def test_a_ship_escapes_by_the_first_edge_that_it_crosses(x, y, heading, edge):
    table = with_goal({"escape": "Vigil", "edge": "north"}, [vigil(x=x, y=y, heading=heading)])
    assert table.odds("move most") == f"leaves the table for good, by the {edge} edge"
    assert seen(table, "courses", 2, "escapes") == (edge == "north")
    assert table.do("move most").story[0] == f"Vigil leaves the table by the {edge} edge."
    assert goal_state(table) == ("met" if edge == "north" else "failed")
    assert reloads(table)


@pytest.mark.parametrize(("edge", "found"), [(None, "met"), ("south", "failed")])
def test_disengaging_is_escape_by_no_edge(edge, found):
    table = with_goal({"escape": "Vigil", "edge": edge}, [vigil()])
    assert RULES.action_numbers["disengage"] in table.position.candidate_actions()
    assert goal_state(table.do("disengage").do("move least", PASS)) == found


@pytest.mark.parametrize(
    ("hits", "lot", "found"), [(2, "captured", "met"), (8, "fighting", "open")]
)
def test_a_ship_that_is_overrun_is_captured(hits, lot, found):
    fleets = [vigil(y=57, boarding="Mark")], [mark(hits_left=hits)]
    table = with_goal({"capture": "Mark"}, *fleets, phase="end").roll(6, 1)
    table = table.roll(0) if table.step == "boarding-critical" else table
    assert (fate(table.red()), goal_state(table)) == (lot, found)
    assert reloads(table)
    assert (
        "Mark" in [each.name for each in table.scenario.at(table.position).survivors().file.red]
    ) == (lot == "fighting")


def test_a_wreck_is_no_prize_and_a_search_may_hold_its_fire():
    fleets = [gunship("prow lance 1")], [mark("frigate")]
    table = with_goal({"capture": "Mark"}, *fleets, phase="shooting")
    assert RULES.action_numbers["pass"] in table.position.candidate_actions()
    assert goal_state(table.do("fire enemy1").unbraced(1)) == "failed"


def test_without_goals_a_ship_that_is_overrun_is_a_hulk():
    fleets = [vigil(y=57, boarding="Mark")], [mark(hits_left=2)]
    assert fate(under(["flare"], *fleets, phase="end").roll(6, 1).red()) == "hulk"


def test_a_fleet_that_is_yet_to_arrive_is_neither_beaten_nor_scored():
    red = [mark(hits_left=7, criticals=["fire"])]
    table = in_full([vigil()], red, tenders=False, more={"arrivals": [{"who": "Mark", "round": 2}]})
    assert "Mark: yet to arrive" in (text := text_picture(table.position, None))
    assert "Red 0." in text and "Blue 18 (holding the field)" in text
    assert (seen(table, "ships", FLEET, "hits"), seen(table, "ships", FLEET, "on_table")) == (7, 0)
    assert reloads(table)
    table.do("move least").do("pass")
    assert "Reinforcements arrive: Mark." in table.story
    assert (fate(table.red()), table.red().hits, table.state.round_number) == ("fighting", 7, 2)


def test_one_that_is_awaited_cant_be_gone():
    with pytest.raises(VoidmindError, match="has yet to arrive"):
        in_full(red=[mark(fate="hulk")], more={"arrivals": [{"who": "Mark", "round": 2}]})


def test_a_moment_must_fit_the_turn():
    with pytest.raises(VoidmindError, match="needs the end phase"):
        in_full(more={"house_rules": ["flare"], "reached": "turn-end"})


def test_a_hidden_ship_is_no_target_and_isnt_in_the_way():
    red = [mark(y=50), mark(y=65, name="Far")]
    hidden = [rule({"hide": True}, who="Mark")]
    table = under(hidden, [gunship("prow lance 2")], red, phase="shooting")
    assert table.offered("fire") == {"enemy2"}
    assert table.do("fire enemy2").step == "brace"


def test_a_squadron_doesnt_carry_a_ship_past_a_house_rule():
    blue = [
        vigil("frigate", y=40, squadron="Pair"),
        ship("frigate", 95, 40, name="Mate", squadron="Pair"),
    ]
    rules = [rule({"forbid": ["lock-on", "fire"]}, who="Mate")]
    table = under(rules, blue, [mark()]).do("order lock-on", PASS)
    assert (bool(table.blue(1).order), bool(table.blue(2).order)) == (True, False)
    assert under([], blue, [mark()], phase="shooting").odds("fire enemy1").startswith("3 dice")
    assert under(rules, blue, [mark()], phase="shooting").odds("fire enemy1").startswith("1 die")


@pytest.mark.parametrize(
    ("then", "phase", "refused", "allowed", "message"),
    [
        ({"forbid": "turn"}, "movement", "17 cm, then 30° to port", "17 cm", "Rule forbids that"),
        ({"forbid": "leave"}, "movement", "19 cm", "12 cm", "no ship can leave the fight"),
        ({"forbid": "torpedoes"}, "shooting", "10° to port", None, "no ship can launch"),
        ({"forbid": "torpedoes"}, "shooting", "launch port-45", None, "no ship can launch"),
        ({"hide": True}, "shooting", "3° to port", "40° to port", "Rule hides Mark"),
    ],
)
def test_free_orders_obey_house_rules(then, phase, refused, allowed, message):
    keys = {"more": {"house_rules": [rule(then)]}, "phase": phase}
    position = load(fight([vigil(y=102, guns=[])], [mark(y=119)], **keys)).start()
    with pytest.raises(IllegalMove, match=message):
        position.legal_action(refused)
    assert allowed is None or position.legal_action(allowed)


def test_a_free_flight_cant_end_on_a_hidden_ship():
    table = under([rule({"hide": True})], red=[mark()], waves=[wave()], phase="ordnance")
    assert not table.offered("fly")
    with pytest.raises(IllegalMove, match="Rule hides Mark"):
        table.do("to (90, 59)")
    assert table.do("to (90, 55)").waves == [(2, 0)]


def test_a_ship_that_cant_leave_is_offered_only_courses_that_stay():
    table = under([rule({"forbid": "leave"})], [vigil(y=102)])
    assert table.offered("move") == {"least", "middle"}
    assert not {"disengage", "order full-ahead"} & table.legal


def test_a_ship_withdraws_by_disengaging_unless_it_must_use_an_edge():
    doctrine = {"doctrine": [{"who": "Vigil", "withdraws": "crippled"}]}
    table = in_full([vigil(hits_left=4)], more=doctrine)
    assert table.legal == {"disengage", "next ship2"}
    with pytest.raises(IllegalMove, match="against doctrine: Vigil withdraws when crippled"):
        table.do("12 cm")
    goals = {"goals": [{"side": "blue", "escape": "Vigil", "edge": "east"}]}
    (move,) = in_full([vigil(hits_left=4)], more=doctrine | goals).legal - {"next ship2"}
    assert move == "move-and-turn most early-starboard-45"


def test_gunnery_takes_a_modifier_extra_dice_and_one_reroll():
    rules = [
        rule({"modify": "gunnery", "by": -1}),
        rule({"modify": "gunnery", "extra_dice": 1}),
        "ace",
    ]
    table = under(rules, [gunship("prow lance 1", "prow lance 1")], [mark()], phase="shooting")
    assert table.odds("fire enemy1").startswith("2 dice at 5+: 70% to do damage")  # 1 - (2/3)^3
    table.do("fire enemy1").unbraced(0, 0)
    assert table.rolls == [(2, 5), (1, 5)]
    assert table.story[0] == "Ace gunner: Vigil re-rolls."
    assert table.odds("fire enemy1").startswith("2 dice at 5+: 56% to do damage")


def test_lock_on_leaves_a_reroll_unspent():
    blue = [gunship("prow lance 2", order="lock-on")]
    table = under(["ace"], blue, [mark()], phase="shooting").do("fire enemy1").unbraced(0, 0)
    assert (table.rolls, table.state.progress.uses[0]) == ([(2, 4), (2, 4)], 0)


def test_a_failed_test_is_thrown_again():
    table = under([rule({"reroll": "orders"})], [vigil()])
    assert table.odds("order retros").startswith("92% to pass")
    assert table.do("order retros", FAIL, PASS).blue().order


def test_ordnance_rolls_as_the_ship_that_launched_it():
    rules = [rule({"modify": ["torpedoes", "bombers"], "by": 1}, who="Vigil")]
    table = under(rules, [gunship(torpedoes=6)], [mark()], phase="shooting")
    assert "hit on 3+" in table.odds("launch ahead")
    assert reloads(table.do("launch ahead"))
    assert table.unbraced().due == ("to-hit", 6, 3)
    unclaimed = under(rules, [vigil(x=20)], [mark()], [marker()], phase="ordnance")
    assert unclaimed.unbraced().due == ("to-hit", 6, 4)
    waves = [wave(strength=1, launched_by="Vigil")]
    table = under(rules, [vigil(x=20)], [mark()], waves=waves, phase="ordnance")
    odds = strike_odds(table.position.setup, table.state, 0, FLEET)
    assert sum(hits * chance for hits, chance in odds.items()) == pytest.approx(4.5 / 3)


def test_a_stat_changes_only_while_its_conditions_hold():
    keys = {"house_rules": [rule({"change": "shields", "by": -1}, **{"in": "the field"})]}
    table = in_full([vigil(y=10)], more=keys)
    assert seen(table, "ships", 0, "shields") == 2
    assert seen(table.do("move least"), "ships", 0, "shields") == 1
    assert "-1 Shields" in text_picture(table.position, None)


def test_damage_passes_shields_and_a_brace_and_its_critical_waits_for_the_next_repairs():
    rules = [rule({"damage": 2}, who="Vigil", at="turn-end")]
    table = under(rules, [vigil(braced=1)], phase="end")
    assert (table.blue().hits, table.due) == (6, ("critical-check", 2, 6))
    assert reloads(table)
    assert table.roll(1, 7).blue().hits == 6  # a fire, which doesn't burn yet
    assert (table.state.side, table.step) == (1, "helm")


def extremes(sign):
    for term in VOCABULARY.rolls:
        if RuleEffect.MODIFY in term.effects:
            yield rule({"modify": term.name, "by": 50 * sign})
    for effect, then in (RuleEffect.EXTRA_DICE, "modify"), (RuleEffect.REROLL, "reroll"):
        names = [term.name for term in VOCABULARY.rolls if effect in term.effects]
        yield rule({then: names} | ({"extra_dice": 5 * sign} if then == "modify" else {}))
    for term in VOCABULARY.stats:
        when = {"at": "turn-end"} if term.effect == RuleEffect.CHANGE else {}
        yield rule({"change": term.name, "by": 50 * sign}, **when)
    yield rule({"damage": "5d20+50"}, at="round-end", roll=6)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_extreme_rules_stay_within_bounds(seed):
    random, rules = Random(seed), [*extremes(-1 if seed % 3 == 2 else 1)]
    dice, rerolls = (each for each in rules if {"extra_dice", "reroll"} & set(each["then"]))
    chosen = [dice] * 15 + [rerolls] if seed < 3 else random.sample(rules, 16)
    scenario = load(generate("torpedo", seed, "wide").as_data() | {"house_rules": chosen})
    assert play_out(scenario.start(), SCRIPTS, 5, seed).games == 5
    for position in steps(Game(scenario, seed)):
        if random.random() > 0.05:
            continue
        for name, table in position.observe(0).items():
            assert (table <= TABLES[name].highs).all()
        if position.is_chance:
            assert sum(1 for _ in enumerate_outcomes(position._rolled)) <= 10_000


def test_sixteen_rules_can_strike_two_full_fleets_at_once():
    rules = [rule({"change": "hits", "by": by}, at="round-start") for by in (-1, 1)] * 8
    fleets = dict.fromkeys(("blue", "red"), ["cruiser"] * FLEET)
    game = Game(load({"game": "torpedo", "house_rules": rules} | fleets), 1)
    game.settle()
    told = [line for entry in game.history for line in entry.lines() if line.startswith("Rule: ")]
    assert len(told) == 16 * 2 * FLEET
    assert told[0].endswith("gets -1 Hits (now 7).") and told[-1].endswith("(now 8).")


def unopposed(goal, kind, **keys):
    blue, red = [vigil(kind, heading=20)], [ship("platform", 178, 2, torpedoes=0)]
    data = {"game": "torpedo", "blue": blue, "red": red, "goals": [{"side": "blue"} | goal]}
    return play_out(load(data | keys).start(), SCRIPTS, 20, 1).score


@pytest.mark.parametrize("kind", ["cruiser", "frigate"])
@pytest.mark.parametrize("edge", VOCABULARY.edges)
def test_the_script_finds_any_edge(kind, edge):
    assert unopposed({"escape": "Vigil", "edge": edge}, kind) >= 19


@pytest.mark.parametrize("kind", ["cruiser", "frigate"])
@pytest.mark.parametrize("at", [[30, 90], [100, 25], [150, 70]])
def test_the_script_finds_a_small_zone(kind, at):
    zones = [{"name": "the buoy", "at": at, "radius": 6}]
    assert unopposed({"hold": "the buoy", "rounds": 1}, kind, zones=zones) >= 17


def test_the_script_boards_a_prize_and_doesnt_shoot_it():
    assert (
        unopposed({"capture": "red"}, "cruiser", red=[ship("platform", 120, 90, torpedoes=0)]) >= 15
    )


def test_zones_and_named_edges_are_drawn():
    keys = {"zones": [{"name": "the <buoy>", "at": [5, 60], "radius": 20}]}
    keys |= {"goals": [{"side": "blue", "escape": "Vigil", "edge": "east"}]}
    position = in_full([vigil()], more=keys).position
    svg, text = draw(position, None).svg, text_picture(position, None)
    assert "the &lt;buoy&gt;" in svg and ">the east edge<" in svg and "Victory points" not in svg
    assert "Colons mark the <buoy>, within 20 cm of (5, 60)." in text
    assert "|: : :" in text and " #\n" in text


@pytest.mark.parametrize("y", range(70, 92, 3))
def test_no_ship_or_its_name_covers_a_zones_name(y):
    zones = [{"name": "the beacon", "at": [90, 60], "radius": 15}]
    svg = draw(in_full([vigil(y=y)], more={"zones": zones}).position, None).svg
    (x, top), (other_x, other_top) = (
        map(float, re.search(rf'<text x="([\d.]+)" y="([\d.]+)"[^>]*>{name}<', svg).groups())
        for name in ("the beacon", "A Vigil")
    )
    assert abs(top - other_top) > 14 or abs(x - other_x) > 60
    assert svg.index(">the beacon<") > svg.rindex('class="piece')
