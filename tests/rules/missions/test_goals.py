"""Goals, worked through in void combat."""

import pytest
from support.void import FULL, PARTIAL, Table, gunship, hulk

from voidmind.agents import advise
from voidmind.agents.search.budget import Budget
from voidmind.agents.solver.agent import exact_scores
from voidmind.rules.missions.standing import standing
from voidmind.scenarios import load

PILGRIM = {"name": "Pilgrim", "class": "frigate", "weapons": [], "armour": 0, "shields": 0}
DOOMED = PILGRIM | {"hull_left": 0, "conditions": ["shields", "weapons", "enginarium"]}
PROTECT = {"side": "players", "protect": "Pilgrim", "points": 2}


def table(goals, *npc, **keys):
    return Table(*npc, defines={"goals": goals}, **keys)


def told(played):
    return played.position.narrate(played.events)


def idle_round(played):
    """The players hold course twice, and the GM and the one NPC ship do nothing."""
    for _ in range(4):
        played.do("pass")
    return played


def test_losing_the_ship_to_protect_loses_the_fight():
    played = table([PROTECT], gunship(), allies=[DOOMED], turn={"phase": "npc"})
    played.do("npc-fire npc1 weapon2 ally1", 10)
    assert played.position.score("players") == 0
    assert told(played)[-2:] == [
        "The players' goal to protect Pilgrim has failed: 2 points to the NPC side.",
        "The mission goes to the NPC side, by 2 points to 0.",
    ]


def test_the_enemy_goes_for_it_and_the_odds_are_exact():
    keys = {"allies": [DOOMED], "turn": {"phase": "npc"}, "rulings": {"round_limit": 1}}
    position = table([PROTECT], gunship(), **keys).position
    scores = {position.action_name(n): each for n, each in exact_scores(position, 10**6).items()}
    # 1d10, and +1 as the players close, always passes no Armour and no Hull.
    assert scores.pop("npc-fire npc1 weapon2 ally1") == pytest.approx(1)
    assert set(scores.values()) == {0}
    advice = advise(position, Budget(simulations=50), seed=1)
    assert advice.choice.action == "npc-fire npc1 weapon2 ally1"
    assert advice.goals == ["Goals of the players: protect Pilgrim (2 points)."]


def test_a_deadline_is_judged_as_its_round_ends():
    goals = [PROTECT | {"by": 1}, {"side": "npc", "last_until": 2}]
    played = idle_round(table(goals, hulk(aspect="parallel"), allies=[PILGRIM]))
    assert standing(played.position) == {
        "Goals of the players": ["protect Pilgrim until round 1 ends (2 points, met)"],
        "Goals of the NPC side": ["last until round 2 ends (1 point)"],
    }
    assert idle_round(played).position.score("players") == 1


def test_equal_points_draw():
    goals = [{"side": side, "last_until": 1} for side in ("players", "npc")]
    played = idle_round(table(goals))
    assert played.position.score("npc") == 0.5
    assert told(played)[-1] == "The mission is drawn, at 1 point each."


def test_a_beaten_side_forfeits_every_open_goal():
    last = hulk(name="Rat", conditions=["shields"], hull_left=0)
    goals = [{"side": "players", "capture": "Rat"}, {"side": "npc", "last_until": 5}]
    played = table(goals, last).do("fire weapon1 npc1", PARTIAL, 5)
    assert "goal to capture Rat is met by forfeit" in told(played)[-3]
    assert told(played)[-1] == "The mission goes to the players, by 2 points to 0."


def test_a_beachhead_captures_one_ship_and_the_fight_goes_on():
    goals = [{"side": "players", "capture": ["Rat", "Wolf"]}]
    played = table(goals, hulk(name="Rat", range="boarding"), hulk(name="Wolf"))
    played.do("board npc1", FULL).do("beachhead", 1)
    assert not played.position.is_over
    assert standing(played.position)["Goals of the players"] == [
        "capture all of the NPC side's ships (1 point, 1 so far)"
    ]


def test_a_count_needs_only_so_many():
    ships = hulk(name="Rat", conditions=["weapons"]), hulk(name="Wolf")
    goal = {"side": "players", "disable": "npc"}
    assert table([goal | {"count": 1}], *ships).position.score("players") == 1
    assert not table([goal], *ships).position.is_over


@pytest.mark.parametrize(("conditions", "has_failed"), [(["weapons"], False), ([], True)])
def test_a_ship_that_flees_crippled_still_counts_as_disabled(conditions, has_failed):
    rat = hulk(name="Rat", range="beyond", bearing="aft", rounds_fleeing=9, conditions=conditions)
    played = table([{"side": "players", "disable": "npc"}], rat, hulk(), turn={"phase": "drift"})
    assert played.position.is_over == has_failed


def test_a_ship_that_flees_escapes_and_can_no_longer_be_destroyed():
    fleeing = hulk(name="Rat", range="beyond", bearing="aft", rounds_fleeing=9)
    goals = [{"side": "npc", "escape": "Rat"}, {"side": "players", "destroy": "Rat"}]
    played = table(goals, fleeing, hulk(), turn={"phase": "drift"})
    assert played.position.narrator.mission.outcome(played.position.state.progress) == (
        "The mission goes to the NPC side, by 2 points to 0."
    )


@pytest.mark.parametrize(("distance", "score"), [("augury", 1), ("artillery", 0)])
def test_a_zone_is_held_only_with_no_enemy_in_it(distance, score):
    goal = {"side": "players", "hold": "artillery range", "by": 1}
    played = table([goal], hulk(range=distance), turn={"phase": "drift"})
    assert played.position.score("players") == score


def test_rounds_of_holding_add_up():
    goal = {"side": "players", "hold": "boarding range", "rounds": 2}
    played = idle_round(table([goal]))
    assert "Boarding range is held by the players: 1 of 2 rounds." in told(played)
    assert idle_round(played).position.score("players") == 1


def test_the_shared_escort_becomes_a_mission(shared):
    data = load(shared / "cases" / "escort.yaml").as_data()
    del data["objective"]
    data["allies"][0]["fate"] = "destroyed"
    assert load(data | {"goals": [PROTECT]}).start().value("players") == 0
