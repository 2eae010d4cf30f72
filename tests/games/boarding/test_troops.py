"""A ship's own troops and officers in a beachhead, and what comes back to void combat."""

import pytest
from support.linking import VIGIL, beachhead, fought

from voidmind.games.boarding.scenario.armoury import Armoury
from voidmind.scenarios import VoidmindError, load


def after(data, winner="attacker", **changes):
    outside = load(data)
    return outside.with_result(fought(outside.played_out(1), winner, **changes))


def outfits(file, side):
    armoury = Armoury.of(file)
    units = getattr(file, side).units
    return [each for unit in units for each in armoury.outfits_of(unit).values()]


def test_the_ships_troops_board_with_the_officers_as_leaders():
    file = load(beachhead()).played_out(1).file
    assert [each.name for each in file.attacker.units] == ["Watch", "Marines"]
    armsman, captain, _, gunner = (each.profile for each in outfits(file, "attacker"))
    assert (armsman.name, armsman.save) == ("armsman", 4)
    assert (captain.name, captain.ws, captain.bs, captain.ld) == ("Captain (Vigil)", 5, 3, 8)
    assert (gunner.name, gunner.ws, gunner.rules) == ("Gunner", 3, ["leader"])


def test_officers_can_be_left_aboard():
    file = load(beachhead()).played_out(1, ["captain"]).file
    assert [each.profile.name for each in outfits(file, "attacker")] == [
        "armsman",
        "Gunner",
        "marine",
    ]
    assert file.story.endswith("led by Gunner. Still aboard Vigil: Captain.")
    with pytest.raises(VoidmindError, match="Did you mean 'Gunner'"):
        load(beachhead()).played_out(1, ["Guner"])


def test_officers_with_no_unit_to_join_form_their_own():
    crowd = [{"name": f"Officer {n}"} for n in range(11)] + [{"name": "Captain"}]
    file = load(beachhead(VIGIL | {"troops": ["walker"], "officers": crowd})).played_out(1).file
    assert [len(each.models) for each in file.attacker.units] == [1, 8, 4]


def test_neither_ships_definitions_change_the_others():
    theirs = {
        "profiles": [{"name": "armsman", "t": 5, "weapons": ["flak"]}],
        "weapons": [
            {"name": "heavy rifle", "strength": 9},
            {"name": "flak", "strength": 2, "alternative": ["slug"]},
            {"name": "slug", "strength": 5, "alternative": ["flak"]},
        ],
        "units": [{"name": "Watch", "models": "4 armsman"}, "2 marines"],
    }
    npc = [{"name": "Tithe", "class": "raider", "troops": theirs}]
    file = load(beachhead(npc=npc)).played_out(1, ["Captain", "Gunner"]).file
    for side, stats in ("attacker", [(3, 3), (4, 4)]), ("defender", [(5, 2), (4, 9)]):
        assert [(each.profile.t, each.guns[0].strength) for each in outfits(file, side)] == stats
    assert file.defender.units[0].name == "Watch (Tithe)"


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        ("5 marins", r"line 5: players.troops.units\[1\].models\[1\]: 'marins' isn't"),
        ("{models: 5 marines, at: C7}", "line 5: .*at: is only for a unit in a boarding action"),
        ("{models: [{count: 2, profile: marine, left: 3}]}", "line 5: .*more models left"),
    ],
)
def test_troops_are_checked_as_the_file_is_read(tmp_path, unit, message):
    text = f"game: void\nplayers:\n  class: cruiser\n  troops:\n    units: [{unit}]\nnpc: raider\n"
    (path := tmp_path / "fight.yaml").write_text(text)
    with pytest.raises(VoidmindError, match=message):
        load(path)


@pytest.mark.parametrize(("winner", "score", "odds"), [("attacker", 1, 0), ("defender", 0, 1)])
def test_the_result_settles_the_roll_whatever_its_odds(winner, score, odds):
    ended, lines = after(beachhead(rulings={"beachhead_odds": odds}), winner)
    assert ended.start().score(0) == score and ended.rulings["beachhead_odds"] == odds
    assert "Vigil has 3 casualties: 3 from Watch." in lines
    assert "Tithe has 7 casualties: 7 from Bridge Guard." in lines


def test_after_a_draw_the_fight_goes_on_without_the_fallen():
    drawn, _ = after(beachhead(), None)
    position = drawn.start()
    assert position.to_move == "players" and position.state.round.moves_left == 1
    position.apply("brace")
    told = " ".join(map(position.describe, position.legal_actions()))
    assert "Gunner" in told and "Captain" not in told
    assert "Captain (fallen)" in drawn.entry.picture(position, None)


def test_a_second_beachhead_and_the_survivors_see_the_losses():
    drawn, _ = after(beachhead(), None)
    second = load(
        drawn.survivors().as_data() | {"turn": {"pending": beachhead()["turn"]["pending"]}}
    )
    file = second.played_out(1).file
    watch = file.attacker.units[0].models
    assert [(each.profile, each.left) for each in watch] == [("armsman", 7), ("Gunner", None)]
    assert [each.name for each in file.defender.units] == ["Armsmen", "Stokers"]
    ended = fought(second.played_out(1), **{"attacker.units.0.models.0.left": 5})
    assert "Vigil has 2 casualties: 2 from Watch." in second.with_result(ended)[1]


def test_a_ship_with_no_troops_left_has_its_last_hands():
    dead = [{"models": [{"count": 5, "profile": "marine", "left": 0}]}]
    npc = [{"name": "Tithe", "class": "raider", "troops": dead}]
    assert load(beachhead(npc=npc)).played_out(1).file.defender.units[0].name == "Last Hands"
    assert (
        after(beachhead(npc=npc))[0].file.npc[0].troops
        == load(beachhead(npc=npc)).file.npc[0].troops
    )


def test_with_goals_the_ship_is_captured_and_the_fight_goes_on():
    goals = [{"side": "players", "capture": "Tithe"}, {"side": "players", "destroy": "Escort"}]
    taken, lines = after(beachhead(goals=goals))
    assert "The boarders take Tithe." in lines and not taken.start().is_over
    assert [each.get("state") for each in taken.as_data()["goals"]] == ["met", None]
