"""Starting fights from the rosters, with and without a template."""

import pytest
from support.campaigning import RAZOR, begin, enrol, finish, founded, state, statuses, stock

from voidmind.scenarios import VoidmindError, load, shipped
from voidmind.scenarios.campaigns import fights, refits, roster
from voidmind.scenarios.campaigns.campaign import Campaign


@pytest.fixture
def campaign(tmp_path):
    return founded(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario", [each for each in shipped() if not each.puzzle], ids=lambda each: each.name
)
def test_every_shipped_fight_is_a_template(campaign, scenario):
    game = begin(campaign, scenario)
    before = scenario.file
    assert (len(game.opening.file.goals), game.opening.rulings) == (
        len(before.goals),
        scenario.rulings,
    )
    finish(campaign, game)
    assert state(campaign, "Lantern", "void") == "Hull 10 of 10"
    assert set(statuses(campaign).values()) == {"ready"}


def test_a_mission_follows_the_names_and_keeps_whom_it_protects(campaign):
    stock(campaign, "frigate", "Wren")
    template = {
        "game": "void",
        "players": {"name": "Other", "class": "raider"},
        "allies": [{"name": "Pilgrim", "class": "transport"}, "frigate", "frigate"],
        "npc": [{"name": "Tithe", "class": "cruiser", "bearing": "aft", "shields_left": 1}],
        "goals": [{"side": "players", "protect": ["Pilgrim", "Other"]}],
    }
    game = begin(campaign, template)
    data = game.opening.as_data()
    assert [each["name"] for each in data["allies"]] == ["Pilgrim", "Wren"]
    assert data["goals"][0]["protect"] == ["Pilgrim", "Lantern"]
    assert data["npc"] == template["npc"]
    finish(campaign, game, "Tithe.hull_left=3")
    assert "Pilgrim" not in statuses(campaign)
    again = begin(campaign, template, enemies=["Razor"]).opening.as_data()["npc"]
    assert again == [{"name": "Tithe", "class": "cruiser", "hull_left": 3, "bearing": "aft"}, RAZOR]


def test_an_enemy_that_was_lost_does_not_return(campaign):
    template = {"game": "void", "players": "cruiser", "npc": [RAZOR], "quarry": "Razor"}
    template["objective"] = "hunt"
    finish(campaign, begin(campaign, template), "Razor.fate=destroyed")
    assert begin(campaign, template).opening.file.quarry == "Razor 2"
    assert statuses(campaign)["Razor"] == "lost"


def test_no_one_is_changed_by_anothers_definitions(tmp_path):
    campaign = Campaign.create(tmp_path / "c.json")
    ours = {"name": "Lantern", "class": "Lunar"}, {"name": "Wren", "class": "frigate"}
    data = {"game": "void", "players": ours[0], "allies": ours[1:], "npc": [RAZOR]}
    enrol(campaign, data | {"classes": [{"name": "Lunar", "like": "cruiser", "hull": 11}]})
    classes = [{"name": "Lunar", "like": "cruiser", "hull": 20}, {"name": "frigate", "hull": 9}]
    template = {
        "game": "void",
        "classes": classes,
        "players": "raider",
        "npc": ["Lunar", "frigate"],
    }
    designs = begin(campaign, template).position.setup.designs
    assert [each.hull for each in designs if each.hull] == [11, 5, 20, 9]


def test_the_players_can_defend(campaign):
    file = begin(campaign, "boarding", side="defender").opening.file
    assert [each.name for each in file.defender.units] == ["Guard", "Hands"]
    assert campaign.fights()[0][1].boarded == campaign.find("Lantern").id


def test_an_officer_can_stay_out_of_a_boarding_action(campaign):
    begin(campaign, "boarding", without=["Captain"])
    assert {"Gunner", "Captain"} & campaign.fights()[0][1].cast.keys() == {"Gunner"}


def test_those_for_whom_there_is_no_room_are_named(campaign):
    for name in "ABCD":
        stock(campaign, "raider", name)
    with pytest.raises(VoidmindError, match="no room on that side for D"):
        begin(campaign, "void", players=["Lantern", *"ABCD"])
    told = fights.start(campaign, fights.FightOrders("void"))[1]
    assert "The game has no room on that side for D." in told
    assert not campaign.fight_of(campaign.find("D"))


def test_no_one_is_in_two_fights_or_changed_during_one(campaign):
    begin(campaign, "void")
    for step in (
        lambda: begin(campaign, "dance", players=["Lantern"]),
        lambda: refits.set_by_hand(campaign, ["Guard.scout=true"]),
    ):
        with pytest.raises(VoidmindError, match="is in fight 1"):
            step()
    fights.cancel(campaign)
    assert begin(campaign, "dance").file.path.name == "reach-fight-1-2.json"


def test_a_fight_that_is_refused_leaves_nothing_behind(campaign, tmp_path):
    refits.set_by_hand(campaign, ["Razor.weapons.*.offline=true"])
    before = campaign.file.path.read_bytes()
    with pytest.raises(VoidmindError, match="No one on the enemy's roster is free and fit"):
        begin(campaign, "void")
    with pytest.raises(VoidmindError, match="over before it began"):
        begin(campaign, "void", enemies=["Razor"])
    with pytest.raises(VoidmindError, match="nonsense"):
        begin(campaign, "ambush", settings=["nonsense=1"])
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]
    assert "Tithe" not in statuses(campaign)


def test_damage_follows_a_weapon_that_has_to_be_renamed(tmp_path):
    def fight(name, strength):
        ship = {"name": name, "class": "frigate", "weapons": ["prow Flare"], "out": ["prow Flare"]}
        weapons = [{"name": "Flare", "like": "lance", "strength": strength}]
        return {"game": "dance", "weapons": weapons, "players": [ship], "npc": [ship | RAZOR]}

    campaign = enrol(Campaign.create(tmp_path / "c.json"), fight("Lantern", 2))
    roster.rename(campaign, "Razor", "Old Razor")
    file = begin(campaign, fight("Other", 3)).opening.file
    assert [(each.name, each.strength) for each in file.weapons] == [
        ("Flare", 2),
        ("Flare (Razor)", 3),
    ]
    assert (file.players[0].out, file.npc[0].out) == (["prow Flare"], ["prow Flare (Razor)"])


def test_a_side_with_no_one_to_fight_is_told_why(campaign):
    refits.set_by_hand(campaign, ["Lantern.hull_left=2"])
    with pytest.raises(VoidmindError, match="Lantern is too badly damaged: Broken"):
        begin(campaign, "fleet")


def test_the_notes_tell_of_those_who_fight_and_how_they_return(campaign):
    refits.set_by_hand(campaign, ["Razor.hull_left=2"])
    _, told = fights.start(campaign, fights.FightOrders(template=load("ambush")))
    assert "Razor returns: Hull 2 of 5." in told
    fights.cancel(campaign)
    for number in range(5):
        stock(campaign, "frigate", f"Wasp {number}", "enemy", "dance")
    _, told = fights.start(campaign, fights.FightOrders("void"))
    assert [each.split(" has no stats")[0] for each in told[1:]] == [
        "The game has no room on that side for Wasp 3 and Wasp 4.",
        *("Wasp 0", "Wasp 1", "Wasp 2"),
    ]


def test_a_template_with_no_name_is_not_called_after_its_enemy(campaign):
    template = {
        "game": "void",
        "players": "cruiser",
        "npc": [{"name": "Lurker", "class": "raider"}],
    }
    assert begin(campaign, template).opening.name == "Void combat"
    fights.cancel(campaign)
    assert begin(campaign, "void").opening.name == "Lantern against Razor"
