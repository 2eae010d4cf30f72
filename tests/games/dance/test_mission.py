"""What missions and house rules mean in a fight with no map."""

import pytest
from support.dance import MISS, FullTable, Table, engaged, fight, frigate, gun, hulk
from support.playing import steps

from voidmind.agents.baselines.agents import RandomAgent, ScriptedAgent, play_out
from voidmind.envs.render.picture import draw
from voidmind.games.dance.game import RULES
from voidmind.games.dance.render.text import picture
from voidmind.games.dance.rules.codes import PER_SIDE, EventKind, Fate
from voidmind.games.dance.rules.facts import VOCABULARY
from voidmind.games.dance.scenario.table import KIT
from voidmind.rules.core.observations import tables_of
from voidmind.rules.core.rolling import enumerate_outcomes
from voidmind.scenarios import Game, GivenDice, NeedRoll, VoidmindError, load

TABLES = {table.name: table for table in tables_of(RULES.observation)}
HIT = [40]  # for a skill of 40, with no degrees
LANCE = [gun("lance")]
LATE = {"who": "Latecomer", "round": 2}


def ruled(*rules, **keys):
    return {"house_rules": list(rules)} | keys


def goal(side, **keys):
    return {"goals": [{"side": side} | keys]}


def odds(table, order):
    return table.position.narrator.odds(table.state, table.position.legal_action(order))


def choice(table):
    return table.position.action_name(ScriptedAgent(0).rank(table.position)[0])


def saved(table):
    return load(table.scenario.at(table.position).as_data()).start()


# Goals.


def test_a_ship_that_surrenders_is_captured():
    table = Table(
        hulk(morale=5), hulk(), weapons=LANCE, turn=engaged(), own=goal("players", capture="Tithe")
    )
    assert table.fire(HIT, 1).result == ("goals-settled", 1)
    assert table.story[-1] == "The mission goes to the players, by 1 point to 0."


def test_either_side_can_escape():
    table = Table(hulk(), hulk(), turn={"ship": "Tithe"}, own=goal("npc", escape="Tithe"))
    assert table.do("run", [1]).do("pass").result == ("goals-settled", 0)


def test_a_beaten_side_loses_its_open_goals_and_no_one_is_said_to_win():
    own, tithe = goal("npc", protect="Tithe"), hulk(hull_left=1, morale=50, population=50)
    table = Table(tithe, weapons=LANCE, turn=engaged(), own=own).fire(HIT, 1)
    assert table.result == ("npc-beaten", 1)
    assert "No NPC ship is left in fighting order." in table.story


@pytest.mark.parametrize(("contested", "score"), [(False, 1), (True, 0)])
def test_close_quarters_are_held_by_the_only_side_to_take_short_range(contested, score):
    own, tithe = goal("players", hold="close quarters"), hulk(took_short_range=contested)
    table = Table(tithe, turn=engaged("short"), rulings={"round_limit": 1}, own=own).end_round()
    assert table.result == ("goals-settled", score)
    assert saved(table) == table.position


# Arrivals.


def test_an_awaited_ship_rolls_initiative_with_the_rest_and_keeps_that_place():
    own = {"arrivals": [LATE]}
    table = Table(hulk(), hulk(name="Latecomer"), turn=None, own=own).settle(5, 2, 9)
    assert "Latecomer has initiative 10, for when it arrives." in table.story
    assert "Latecomer" not in " ".join(table.position.narrate(table.events, "players"))
    assert (table.actor, table.offered("engage")) == ("Lantern", {"engage npc1"})
    assert "Latecomer" not in picture(table.position, 0)
    assert f"ship{PER_SIDE + 1}" not in draw(table.position).svg
    assert table.end_round().actor == "Latecomer"


def test_an_awaited_ship_that_the_order_leaves_out_goes_last():
    turn, own = {"order": ["Tithe", "Lantern"]}, {"arrivals": [LATE]}
    table = Table(hulk(), hulk(name="Latecomer"), turn=turn, own=own).end_round()
    assert table.do("pass").do("pass").actor == "Latecomer"


def test_a_side_with_help_coming_is_not_beaten():
    table = Table(hulk(fate="destroyed"), hulk(name="Latecomer"), own={"arrivals": [LATE]})
    assert not table.result and not table.offered("engage")
    table.position.apply("run")
    assert saved(table) == table.position


def test_a_quarry_that_is_awaited_is_not_yet_caught():
    keys = {"objective": "hunt", "quarry": "Latecomer", "own": {"arrivals": [LATE]}}
    assert not Table(hulk(), hulk(name="Latecomer"), **keys).result


def test_a_ship_that_never_came_has_no_part_in_its_sides_share():
    own = {"arrivals": [{"who": "Latecomer", "once": "Tithe", "is": "crippled"}]}
    table = Table(hulk(), hulk(name="Latecomer"), rulings={"round_limit": 1}, own=own)
    assert table.end_round().result == ("level", 0.5)


# Doctrine.


def test_a_guard_turns_on_the_last_ship_to_attack_its_ward():
    own = {"doctrine": [{"who": "Lantern", "guards": "Ward"}]}
    keys = {"allies": [hulk(name="Ward")], "own": own}
    assert len(Table(hulk(), hulk(), **keys).offered("engage")) == 3
    table = Table(hulk(), hulk(name="Bully"), turn={"ship": "Bully"}, **keys)
    table.do("engage players2", 0).end_round()
    assert (table.actor, table.offered("engage")) == ("Lantern", {"engage npc2"})
    assert saved(table) == table.position


def test_a_ship_with_a_target_takes_on_no_other_beside_it():
    own = {"doctrine": [{"who": "players", "targets": "Tithe"}]}
    assert Table(hulk(), hulk(), own=own).offered("engage") == {"engage npc1"}


def test_a_ship_that_withdraws_may_use_its_officers_first_and_fire_if_it_fails():
    table = Table(own={"doctrine": [{"who": "Lantern", "withdraws": "always"}]})
    assert table.legal == {"run", "lock-on", "aid", "flank-speed"}
    assert table.position.legal_action("run") in table.position.candidate_actions()
    assert table.do("run", MISS).legal == {"engage npc1", "pass"}


# Ranges and hiding.


def test_a_nebula_lets_ships_engage_but_not_fire_from_long_range():
    table = Table(own=ruled("nebula"))
    assert "lock-on" not in table.legal
    assert not table.do("engage npc1", 0).offered("fire", "salvo")
    assert Table(own=ruled("nebula")).do("engage npc1", 1).do("bear fore").offered("salvo")


def test_a_nebula_stops_the_opening_volley_and_parting_fire():
    outranging = hulk(weapons=[gun("laser-battery")])
    assert Table(outranging, turn=None).period == "volley"
    assert Table(outranging, turn=None, own=ruled("nebula")).period == "initiative"
    assert Table(outranging, own=ruled("nebula")).offered("run", "slip-away") == {"run"}


def test_a_ship_that_is_hidden_at_every_range_cant_be_engaged():
    own = ruled({"when": {"who": "Ghost"}, "then": {"hide": True}})
    assert Table(hulk(), hulk(name="Ghost"), own=own).offered("engage") == {"engage npc1"}


def test_a_ban_holds_against_a_ship_that_is_engaged_beside_another():
    own = ruled({"when": {"against": "Envoy"}, "then": {"forbid": "engage"}})
    assert Table(hulk(), hulk(name="Envoy"), own=own).offered("engage") == {"engage npc1"}


@pytest.mark.parametrize(("distance", "test"), [("short", 70), ("normal", 60), ("long", 30)])
def test_a_range_is_that_of_the_engagement(distance, test):
    own = ruled({"when": {"within": "normal"}, "then": {"modify": "hit", "by": 20}})
    table = Table(weapons=LANCE, turn=engaged(distance), own=own)
    assert odds(table, "fire weapon1 npc1").startswith(f"{test}% to hit")
    assert table.fire(MISS).to_hit == test


def test_a_ram_is_at_short_range():
    own = ruled({"when": {"within": "short"}, "then": {"modify": "ram-damage", "by": 7}})
    table = FullTable(turn=engaged("short"), own=own)
    assert "for 26 to 35 damage" in table.odds("ram npc1")
    assert table.do("ram npc1", [1], 1, 1).tithe.hull == 74


@pytest.mark.parametrize(
    ("own", "message"),
    [
        (ruled({"when": {"at": "round-end", "within": "short"}, "then": {"damage": 1}}), "close q"),
        ({"doctrine": [{"who": "Lantern", "guards": "Ward", "within": "short"}]}, "no range"),
        (ruled("flare", reached="turn-end"), "a turn that is over"),
    ],
)
def test_what_cant_apply_is_refused(own, message):
    with pytest.raises(VoidmindError, match=message):
        Table(allies=[hulk(name="Ward")], own=own)


# Rolls.


def test_a_piloting_modifier_helps_in_attack_and_in_defence():
    own = ruled({"when": {"who": "Lantern"}, "then": {"modify": "piloting", "by": 10}})
    assert Table(own=own).do("engage npc1", 0).piloting == [(70, 60)]
    assert Table(turn={"ship": "Tithe"}, own=own).do("engage players1", 0).piloting == [(60, 70)]


def test_an_ace_rerolls_one_miss_a_round():
    table = Table(turn=engaged(), own=ruled("ace"))
    # 0.4 + 0.6 * 0.4 for the first, and for the second 0.4 + 0.4 * 0.6 * 0.4.
    assert odds(table, "salvo npc1").startswith("50% or 64% to hit with each")
    table.do("salvo npc1", MISS, HIT, MISS, 5)
    assert [each[3] for each in table.events_of(EventKind.SHOT)] == [1, 0]
    assert "Ace gunner: Lantern re-rolls." in table.story


def test_real_dice_are_asked_for_the_reroll_by_name():
    position = Table(weapons=LANCE, turn=engaged(), own=ruled("ace")).position
    position.apply("fire weapon1 npc1")
    with pytest.raises(NeedRoll) as asked:
        position.roll(GivenDice([MISS]))
    assert asked.value.roll.target == 40
    name = position.narrator.name_roll(position.state, asked.value.roll)
    assert name == "the re-roll: the dorsal lance to hit Tithe; type the face"


def chance_of(position, has_happened):
    """Over every roll up to the next choice."""
    if not position.is_chance:
        return float(has_happened(position))
    return sum(share * chance_of(after, has_happened) for share, after in position.outcomes())


@pytest.mark.parametrize("limit", [{}, {"times": 1}])
def test_the_odds_of_a_stern_chase_with_rerolls_are_exact(limit):
    turn = {"ship": "Tithe", "pending": "give-chase"}
    table = Table(hulk(), hulk(), turn=turn, own=ruled({"then": {"reroll": "chase"}} | limit))
    said = odds(table, "chase players1")
    table.position.apply("chase players1")
    caught = chance_of(table.position, lambda after: after.state.ships[PER_SIDE].fate != Fate.GONE)
    assert said == f"{caught:.0%} to make the 5 degrees"
    assert said != odds(Table(hulk(), hulk(), turn=turn), "chase players1")


def test_a_rerolled_flank_speed_strains_the_engines_only_on_the_second_throw():
    table = FullTable(own=ruled({"then": {"reroll": "flank-speed"}}))
    assert table.odds("flank-speed") == "64% to succeed, 25% to cripple the engines"
    assert table.do("flank-speed", 100, 45).out(0) == []


def test_damage_takes_its_modifier_and_its_extra_dice_once_a_roll():
    own = ruled(*({"then": {"modify": "damage"} | each} for each in ({"by": 3}, {"extra_dice": 1})))
    table = Table(turn=engaged(), own=own).do("salvo npc1", HIT, HIT, [1, 1, 1])
    assert table.tithe.hull == 100 - (3 + 2 * 2 + 3)


# Stats, damage and moments.


def test_a_flare_leaves_one_shield_fewer():
    table = Table(hulk(shields=2), turn=engaged(), own=ruled("flare"))
    assert "Shields 1" in picture(table.position)
    assert table.do("salvo npc1", HIT, HIT, 5).value(EventKind.SHIELDED, 1) == 1


def test_damage_at_a_turns_end_strikes_that_ship_alone_and_costs_crew():
    own = ruled({"when": {"at": "turn-end"}, "then": {"damage": 3}})
    table = Table(own=own).do("pass")
    assert (table.lantern.hull, table.lantern.morale, table.tithe.hull) == (32, 97, 100)


def test_damage_to_a_cripple_is_read_on_the_table_and_saves_in_mid_moment():
    own = ruled({"when": {"at": "round-end", "who": "npc"}, "then": {"damage": 2}})
    table = (
        Table(hulk(hull_left=0, morale=50, population=50), hulk(), own=own)
        .do("pass")
        .do("pass")
        .do("pass")
    )
    assert table.offered("knock-out") and table.state.ships[PER_SIDE + 1].hull == 100
    assert saved(table) == table.position
    calls = {each.text: each.data for each in KIT.calls(table.scenario.at(table.position))}
    assert load(calls["Rolling for initiative"]).start().is_chance
    assert table.do("knock-out sensors").state.ships[PER_SIDE + 1].hull == 98


def test_a_crew_whose_morale_is_taken_away_surrenders():
    own = ruled({"when": {"at": "round-end"}, "then": {"change": "morale", "by": -10}})
    table = Table(hulk(morale=10), own=own).end_round()
    assert (table.tithe.fate, table.result) == (Fate.SURRENDERED, ("npc-beaten", 1))
    assert "House rule 1: Tithe gets -10 Morale (now 0)." in table.story


def test_no_rule_strikes_before_round_one():
    own = ruled({"when": {"at": "turn-end"}, "then": {"damage": 3}})
    table = Table(turn=None, surprise="players", own=own).do("pass", 9, 1)
    assert (table.period, table.lantern.hull) == ("combat", 35)


def extreme_rules():
    tests = [each.name for each in VOCABULARY.rolls[:-4]]
    for sign in 1, -1:
        yield [{"then": {"modify": [each.name for each in VOCABULARY.rolls], "by": 50 * sign}}] * 16
        dice = {"then": {"modify": ["damage", "ram-damage"], "extra_dice": 5 * sign}}
        yield [dice] * 15 + [{"then": {"reroll": tests}}]
        yield [
            {"when": {"at": "round-end"} if stat.effect.name == "CHANGE" else {}}
            | {"then": {"change": stat.name, "by": 50 * sign}}
            for stat in VOCABULARY.stats
        ]
    for damage in "1", "5d20+50":
        yield [{"when": {"at": "round-start"}, "then": {"damage": damage}}] * 16


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*extreme_rules()])
def test_the_most_extreme_rules_stay_within_bounds(rules):
    arms = ["prow guided torpedoes", "prow nova cannon", "port bomber bay", "dorsal lance"]
    ships = [{"class": "cruiser", "weapons": [*arms, "keel broadside"]}] * (PER_SIDE - 1)
    data = fight(frigate(), *ships, allies=ships, plain=False, turn=None, own=ruled(*rules))
    scenario = load(data | {"rulings": {"round_limit": 3}})
    assert play_out(scenario.start(), (RandomAgent(), ScriptedAgent()), 30, 1).games == 30
    for number, position in enumerate(steps(Game(scenario, 1))):
        for name, table in position.observe(0).items():
            assert (table <= TABLES[name].highs).all(), name
        if number % 40 == 0:
            assert load(scenario.at(position).as_data()).start() == position
        if number % 10 == 0 and position.is_chance:
            assert len([*enumerate_outcomes(position._rolled)]) <= 10_000


# The script.


def test_the_script_goes_for_the_ship_that_a_goal_names():
    for name, order in ("Tithe", "engage npc1"), ("Other", "engage npc2"):
        own = goal("players", disable=name)
        assert choice(Table(hulk(), hulk(name="Other"), actions=0, own=own)) == order


def test_the_script_runs_with_a_ship_that_must_escape_and_chases_one():
    own = goal("players", escape="Lantern")
    table = Table(actions=0, own=own)
    assert choice(table) == "run"
    assert choice(table.do("run", [1])) == "chase npc1"


def test_the_script_boards_a_cripple_that_it_must_capture():
    keys = {"actions": 0, "turn": engaged("short"), "own": goal("players", capture="Tithe")}
    assert (
        choice(FullTable(hulk(hull_left=0, morale=40, population=40), hulk(), **keys))
        == "board npc1"
    )


def test_the_script_gives_up_an_arc_to_hold_close_quarters():
    keys = {"weapons": [gun("lance", "port"), gun("lance", "starboard")]}
    assert choice(Table(**keys).do("engage npc1", 1)) == "bear port+starboard"
    table = Table(own=goal("players", hold="close quarters"), **keys).do("engage npc1", 1)
    assert choice(table).startswith("bear-short")
