"""What missions and house rules mean in a fleet action."""

import json
from random import Random

import pytest
from icepool import d
from support.fleet import ADMIRAL, LINE, Table, battle, commodore, execution, locked, planning
from support.playing import steps

from voidmind.agents.baselines.agents import RandomAgent, ScriptedAgent, play_out
from voidmind.envs.render.picture import draw
from voidmind.games.fleet.render.text import picture
from voidmind.games.fleet.rules.codes import VACANT
from voidmind.games.fleet.scenario.table import KIT
from voidmind.rules.core.rolling import enumerate_outcomes
from voidmind.rules.jit.records import out_of_range
from voidmind.rules.missions.codes import GoalState, PieceStatus
from voidmind.scenarios import Game, RandomDice, VoidmindError, load

LASTING = {"side": "blue", "last_until": 9}  # keeps a battle going while other goals are settled
VOSS = commodore(name="Voss")


def facts(table, name):
    position = table.position
    number = position.narrator.mission.lineup.names.index(name)
    return position.rules.missions.situation(position.setup, position.state).pieces[number]


def goals(table):
    return table.state.progress.goals[: table.position.setup.mission.goal_count]


def rule(then, **when):
    return {"name": "Rule", "when": when, "then": then}


def odds(table, action):
    return table.position.narrator.odds(table.state, table.position.legal_action(action))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("red wing1", "Red's First Wing"),
        ("Red First Wing", "Red's First Wing"),
        ("red's train", "Red's Fleet Train"),
        ("red cruisers", "Red's Cruiser Flotillas"),
        ("heavies", "Red's Heavy Squadrons"),
        ("Voss", "Voss' flagship"),
        ("red flagship", "the flagship of Red's Admiral"),
        ("red", "all of Red's elements"),
    ],
)
def test_a_piece_can_be_named_as_a_gm_would(typed, name):
    red = {"wing2": "1 heavy", "line_officers": [VOSS]}
    text = Table(red=red, goals=[{"side": "blue", "destroy": typed}]).position.narrator.mission
    assert text.goal(text.mission.goals[0]) == f"destroy {name}"


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"goals": [{"side": "blue", "destroy": "Admiral"}]}, "as in 'red Admiral'"),
        ({"house_rules": [rule({"forbid": "attack"}, who="blue cruisers")]}, "Name its element"),
        ({"arrivals": [{"who": "blue train", "round": 2}]}, "needs its Train"),
        ({"house_rules": [rule({"hide": True}, beyond=3)]}, "has no ranges"),
        ({"blue": {"wing1": {"withdrawn": True}}}, "only for a battle with a mission"),
        ({"blue": {"wing1": []}, "arrivals": [{"who": "blue wing1", "round": 2}]}, "no active"),
    ],
)
def test_what_cant_apply_is_refused(keys, problem):
    with pytest.raises(VoidmindError, match=problem):
        load(battle(**keys))


@pytest.mark.parametrize(
    ("units", "status", "health"),
    [
        ("4 cruisers", PieceStatus.FIGHTING, 100),
        ("1 heavy, 2 disrupted cruisers", PieceStatus.FIGHTING, 75),
        (["1 cruiser", locked(3, melee=None, condition="overrun")], PieceStatus.FIGHTING, 25),
        ("2 broken cruisers", PieceStatus.CRIPPLED, 0),
        ([], PieceStatus.DESTROYED, 0),
    ],
)
def test_an_element_stands_as_its_units_do(units, status, health):
    found = facts(Table({"wing1": units}, goals=[LASTING]), "Blue's First Wing")
    assert (found.status, found.health) == (status, health)


def test_the_train_is_crippled_at_half_its_rating_and_destroyed_at_none():
    aims = [{"side": "blue", key: "red train"} for key in ("disable", "destroy")]
    table = execution({"wing1": "4 heavies"}, {"wing3": [], "train": 4}, goals=aims)
    table.fight(["barrage wing1 train"], dice=[2])
    assert goals(table) == [GoalState.MET, GoalState.OPEN]
    table.next_round("blue").fight(["barrage wing1 train"], dice=[2])
    assert table.outcome == ("goals-settled", "blue")


def test_a_flagship_is_captured_in_melee_and_destroyed_by_fire():
    prize = [{"side": "blue", "capture": "Voss"}]
    red = {"wing1": [], "line_officers": [VOSS | {"melee": "wing1"}]}
    boarded = execution({"wing1": [locked(2)]}, red, goals=prize).fight()
    assert boarded.outcome == ("goals-settled", "blue")
    shot = execution(red=red | {"line_officers": [VOSS]}, goals=prize)
    assert shot.fight(["attack wing1"], dice=[3]).outcome == ("goals-settled", "red")


def test_a_place_is_held_while_the_enemy_there_is_collapsed():
    hold = [{"side": "blue", "hold": "centre", "by": 1}]
    assert execution(goals=hold).fight().outcome == ("goals-settled", "red")
    table = execution(red={"wing2": "1 disrupted cruiser"}, goals=hold)
    assert "Second Wing: the centre" in picture(table.position)
    assert ">the centre<" in draw(table.position).svg
    assert table.fight(["attack wing2"], dice=[1]).outcome == ("goals-settled", "blue")


def test_a_beaten_fleet_forfeits_what_is_open_unless_both_are_spent():
    keep = [{"side": "blue", "protect": "blue wing1"}]
    beaten = execution({"stress": 8}, goals=keep).fight()
    assert beaten.outcome == ("stress", "red")
    assert "Blue's Stress is over its gauge, and the fleet can fight no more." in beaten.story
    both = execution({"stress": 9}, {"stress": 8}, goals=keep).fight()
    assert both.outcome == ("both-spent", "blue")


def escaping(name="blue wing1", blue=None, **keys):
    return execution(blue, goals=[{"side": "blue", "escape": name}, LASTING], **keys)


def test_only_a_side_with_a_reason_may_withdraw_and_it_gives_up_its_attacks():
    table = escaping()
    assert not table.offered("withdraw")
    table.do("pass").do("attack wing2").do("withdraw wing1")
    assert table.offered("withdraw") == {"withdraw screen", "withdraw wing3"}
    assert {each for each in table.legal if each.endswith("wing1")} == {"defend wing1"}
    assert table.blue.cohesion == 4


def test_an_element_that_gets_away_leaves_a_gap_that_cant_be_filled():
    table = escaping(blue={"flag_officer": ADMIRAL | {"element": "wing1"}})
    table.fight(["withdraw wing1"])
    assert goals(table)[0] == GoalState.MET
    assert (table.blue.stress, table.blue.flag) == (2, VACANT)
    assert "WITHDRAWN" in picture(table.position)
    table.next_round().do("appoint nameless")
    assert not [each for each in table.legal if "wing1" in each]


def test_a_charge_pins_an_element_that_would_withdraw():
    table = escaping().fight(["withdraw wing1"], ["charge wing1"], [1])
    assert "Blue's First Wing is held in melee, and can't withdraw." in table.story
    assert goals(table)[0] == GoalState.OPEN


def test_the_train_goes_with_the_last_of_the_line():
    *first, last = (f"withdraw {each}" for each in LINE)
    table = escaping("blue train").fight(first)
    assert goals(table)[0] == GoalState.OPEN
    table.roll(1).fight([last])
    assert goals(table) == [GoalState.MET, GoalState.FAILED]


def test_doctrine_makes_a_collapsed_wing_withdraw():
    doctrine = [{"who": "red", "withdraws": "crippled"}]
    table = execution(red={"wing1": "2 broken cruisers"}, doctrine=doctrine)
    assert table.offered("withdraw", "pass") == {"withdraw wing1"}
    assert table.do("withdraw wing1").offered("withdraw", "pass") == {"pass"}


def test_doctrine_aims_a_barrage_at_a_flagships_element_or_at_what_faces_a_ward():
    def barrages(**doctrine):
        blue, red = {"line_officers": [VOSS | {"element": "wing3"}]}, {"wing2": "2 heavies"}
        return execution(blue, red, doctrine=[{"who": "red"} | doctrine]).offered("barrage")

    assert barrages(targets="Voss") == {"barrage wing2 wing3"}
    assert barrages(guards="red wing1") == {"barrage wing2 wing1"}


def test_a_guard_sends_units_only_towards_its_ward():
    table = planning(doctrine=[{"who": "blue wing2", "guards": "blue wing1"}])
    assert table.offered("transfer wing2") == {"transfer wing2 wing1"}


def test_an_awaited_wing_costs_no_stress_and_brings_its_officer():
    late = [{"who": "blue wing1", "round": 2}]
    table = planning({"line_officers": [VOSS]}, arrivals=late)
    assert not [each for each in table.legal if "wing1" in each]
    assert "Voss" not in picture(table.position)
    assert table.scenario.survivors().start().state.fleets[0].elements[1].totals.active == 5
    assert "Reinforcements arrive: Blue's First Wing." in table.fight().story
    assert table.blue.stress == 1
    assert table.next_round().fight(["attack wing1"], dice=[0]).pools == [(7, 6)]


def test_a_fleet_whose_whole_line_is_on_its_way_isnt_beaten():
    late = [{"who": [f"blue {each}" for each in LINE], "round": 3}]
    assert execution(arrivals=late).fight().outcome is None


def test_a_modifier_moves_the_target_number_and_extra_dice_join_the_pool():
    rules = [
        rule({"modify": "attack", "by": 2}, against="red wing1"),
        rule({"modify": "attack", "extra_dice": -5}, who="blue wing2"),
    ]
    table = execution(house_rules=rules).fight(["attack wing1", "attack wing2"], dice=[0, 0])
    assert table.pools == [(4, 4), (1, 6)]


def test_a_reroll_is_a_second_throw_and_the_odds_allow_for_it():
    table = execution(house_rules=[rule({"reroll": "attack", "misses": 2}, who="blue")]).do("pass")
    hit = d(10).map(lambda face: int(face >= 6))
    mean = (4 @ hit).map(lambda scored: scored + min(2, 4 - scored) @ hit).mean()
    assert odds(table, "attack wing1").startswith(f"4 dice for {float(mean):.1f} successes")
    table.do("attack wing1").do("pass", 1, 2)
    assert table.pools == [(4, 6), (2, 6)]
    assert "Red's First Wing takes 3 damage." in table.story


def test_veterans_roll_a_die_for_one_more_damage_in_melee():
    melee = {"wing1": [locked(1)]}
    table = execution(melee, melee, house_rules=["veterans"]).fight(dice=[1])
    assert table.pools == [(1, 6)]
    assert table.units("red", "wing1") == {}
    assert table.units("blue", "wing1") == {"disrupted cruiser": 1}


def test_a_stat_changes_for_each_unit():
    rules = [
        rule({"change": "firepower", "by": 1}, who="blue"),
        rule({"change": "defense", "by": 2}, who="red"),
        rule({"change": "mobility", "by": -1}, who="blue"),
    ]
    table = planning(house_rules=rules)
    assert table.offered("transfer wing1") == {"transfer wing1 wing2", "transfer wing1 train"}
    assert table.fight(["attack wing1"], dice=[5]).pools == [(8, 6)]
    assert table.units("red", "wing1") == {"ready cruiser": 3, "disrupted cruiser": 1}


def test_stress_is_added_once_for_a_side():
    table = execution(house_rules=[rule({"change": "stress", "by": 2}, at="round-end")]).fight()
    assert (table.blue.stress, table.red.stress) == (3, 3)
    assert "Rule: Red gets +2 Stress (now 2)." in table.story


def test_damage_as_a_round_begins_is_taken_before_the_initiative():
    flare = [rule({"damage": 1}, at="round-start", who="red wing1")]
    table = Table(red={"wing1": "1 cruiser, 1 frigate"}, house_rules=flare).roll()
    assert table.legal == {"hit type1 ready", "hit type2 ready"}
    assert table.scenario.at(table.position).start() == table.position


def test_an_attack_doesnt_spill_onto_a_hidden_element():
    hidden = [rule({"hide": True}, who="red wing2")]
    table = execution({"wing1": "2 heavies"}, {"wing1": "1 broken cruiser"}, house_rules=hidden)
    assert not table.do("pass").offered("attack wing1", "barrage wing1 wing2")
    table = execution({"wing1": "2 heavies"}, {"wing1": "1 disrupted cruiser"}, house_rules=hidden)
    table.fight(["barrage wing1 wing1", "attack wing1"], dice=[1])
    assert "Blue's First Wing can no longer carry out its Attack order." in table.story


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.slow
def test_the_most_that_house_rules_can_ask_stays_within_bounds(sign):
    rolls = ["attack", "barrage", "charge", "defend", "initiative", "tactic", "staff"]
    every = [*rolls, "duel", "melee"]
    stats = "mobility", "firepower", "defense", "ew"
    mixes = (
        [rule({"modify": every, "extra_dice": 5 * sign})] * 15 + [rule({"reroll": rolls})],
        [rule({"modify": every, "by": 50 * sign})] * 16,
        [rule({"change": each, "by": 50 * sign}) for each in stats] * 4,
        [rule({"change": each, "by": 50 * sign}, at="turn-end") for each in ("stress", "train")]
        + [rule({"change": "cohesion", "by": 50 * sign}, at="round-start")] * 14,
        [rule({"damage": "5d20+50" if sign > 0 else 1}, at="round-start", from_round=2)] * 16,
    )
    for rules in mixes:
        scenario = load(load("grand-alliance").as_data() | {"house_rules": rules})
        assert play_out(scenario.start(), (ScriptedAgent(), RandomAgent()), 5, 1).games == 5
        positions = [each.copy() for each in steps(Game(scenario, 1))]
        assert not out_of_range(scenario.rules.state, b"".join(bytes(p.state) for p in positions))
        for position in Random(0).sample(positions, min(15, len(positions))):
            assert load(json.loads(json.dumps(scenario.at(position).as_data()))).start() == position
            if position.is_chance:
                assert len([*enumerate_outcomes(position._rolled)]) <= 10_000


@pytest.mark.slow
def test_the_table_can_skip_to_any_phase_of_a_mission():
    rules = [rule({"damage": "1d2"}, at=each, roll=4) for each in ("round-start", "turn-end")]
    scenario = load(load("hold-the-narrows").as_data() | {"house_rules": rules})
    met = [each.copy() for each in steps(Game(scenario, 3))][:-1]
    for position in met[::12]:
        for call in KIT.calls(scenario.at(position)):
            assert not load(call.data).start().is_over


def scripted(table):
    """The moves of the side to move, to the end of its phase."""
    position, moves, side = table.position, [], table.position.mover
    while position.mover == side and "pass" not in moves[-1:]:
        moves.append(position.action_name(ScriptedAgent(0).choose(position)))
        position.play(moves[-1], RandomDice(0))
    return moves


def test_the_script_flees_and_pins_what_would_flee():
    table = escaping()
    assert "charge wing1" in scripted(table)
    assert [each for each in scripted(table) if "withdraw" in each] == ["withdraw wing1"]


def test_the_script_shells_a_train_that_it_must_destroy():
    aim = [{"side": "red", "destroy": "blue train"}]
    table = execution({"wing3": []}, {"wing1": "2 heavies"}, goals=aim)
    assert "barrage wing1 train" in scripted(table)


def test_the_script_sends_a_flagship_that_it_must_protect_to_the_train():
    table = planning({"line_officers": [VOSS]}, goals=[{"side": "blue", "protect": "Voss"}])
    assert "transfer wing1 train" in scripted(table)
    assert table.units("blue", "train")["ready flagship"] == 2
