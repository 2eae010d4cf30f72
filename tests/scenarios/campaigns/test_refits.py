"""Joining a roster, and what the GM does between fights."""

import pytest
from support.campaigning import begin, finish, founded, state, statuses

from voidmind.scenarios import VoidmindError
from voidmind.scenarios.campaigns import refits, roster
from voidmind.scenarios.campaigns.campaign import Campaign
from voidmind.scenarios.campaigns.sources import Depot

NAVY = """
library: Navy
void:
  weapons: [{name: Sunlance, like: lance, damage: 1d10+2}]
  ships: [{name: Agrippa, class: cruiser, hull: 12, officers: [{name: Captain, agility: 4}]}]
dance:
  weapons: [{name: Starflare, like: lance, strength: 3}]
  ships: [{name: Agrippa, class: cruiser, officers: [{name: Captain, skills: {pilot: 55}}]}]
torpedo:
  classes: [{name: Lunar, like: cruiser, hits: 9}]
boarding:
  profiles: [{name: champion, like: marine, w: 2}]
  units: [{name: Chosen, models: 3 champions}]
fleet:
  officers: [{name: Commodore, dice: 7}]
  fleets: [{name: Home Fleet, wing1: [3 cruisers], flag_officer: {flagship: heavy, element: wing1}}]
"""


@pytest.fixture
def campaign(tmp_path):
    return founded(tmp_path)


@pytest.fixture
def navy(tmp_path):
    (path := tmp_path / "navy.yaml").write_text(NAVY)
    depot = Depot.open(str(path))
    path.unlink()
    return depot


def test_a_whole_library_joins_and_a_ship_is_one_across_its_games(tmp_path, navy):
    campaign = Campaign.create(tmp_path / "c.json")
    roster.add(campaign, navy.recruits([]))
    ship = campaign.find("Agrippa")
    assert [each.name for each in campaign.aboard(ship)] == ["Captain", "Commodore", "Chosen"]
    assert list(ship.sheets) == list(campaign.find("Captain").sheets) == ["void", "dance"]
    fleet = begin(campaign, "skirmish").opening.file.blue
    assert (fleet.name, fleet.line_officers[0].dice) == ("Home Fleet", 7)


def test_a_class_makes_a_new_ship_and_names_are_told_apart(campaign, navy):
    roster.add(campaign, navy.recruits(["lunar"]), name="Moonrise")
    assert state(campaign, "Moonrise") == "9 of 9 hits left"
    roster.add(campaign, navy.recruits(["Agrippa"]))
    with pytest.raises(VoidmindError, match="'Lantern/Captain' and 'Agrippa/Captain'"):
        campaign.find("Captain")
    with pytest.raises(VoidmindError, match="in the campaign already"):
        roster.add(campaign, navy.recruits(["Agrippa"]), "enemy")
    with pytest.raises(VoidmindError, match="Did you mean 'Agrippa'"):
        navy.recruits(["Agripa"])


def test_a_saved_game_or_another_campaign_gives_a_ship_with_her_damage(campaign, tmp_path):
    finish(campaign, game := begin(campaign, "void"), "Lantern.hull_left=3")
    for number, source in enumerate((game.file.path, campaign.file.path)):
        other = Campaign.create(tmp_path / f"{number}.json")
        roster.add(other, Depot.open(str(source)).recruits([]))
        assert list(statuses(other)) == ["Lantern", "Captain", "Gunner", "Guard", "Hands"]
        assert state(other, "Lantern") == "Hull 3 of 10"


def test_field_repairs_are_made_once_between_fights(campaign):
    damage = "hull_left=1", "criticals=[thrusters, bridge]", "weapons.2.shots=0", "fuel_penalty=1"
    refits.set_by_hand(campaign, [f"Lantern.{each}" for each in damage])
    refits.repair(campaign)
    assert state(campaign, "Lantern") == "Hull 4 of 10, bridge destroyed"
    with pytest.raises(VoidmindError, match="once between fights"):
        refits.repair(campaign)
    finish(campaign, begin(campaign, "void"))
    refits.repair(campaign, ["Lantern"])
    assert state(campaign, "Lantern") == "Hull 6 of 10"
    refits.repair(campaign, in_port=True)
    assert state(campaign, "Lantern") == "Hull 10 of 10"
    with pytest.raises(VoidmindError, match="no damage"):
        refits.repair(campaign, in_port=True)


def test_a_librarys_weapon_is_fitted_and_kept(campaign, navy):
    refits.fit(campaign, "Lantern", "prow Sunlance", "prow torpedo", shelf=navy.shelf)
    refits.set_by_hand(campaign, ["Guard.models+=1 champion"], shelf=navy.shelf)
    data = begin(campaign, "void").opening.as_data()
    assert data["players"]["weapons"] == ["broadside macrobattery", "prow Sunlance"]
    assert data["weapons"][0]["damage"] == "1d10+2"
    assert data["players"]["troops"]["profiles"][0]["w"] == 2


def test_damage_stays_with_its_weapon_through_a_refit(campaign, navy):
    refits.set_by_hand(campaign, ["Razor.out=[dorsal macrocannon 2]"], "dance")
    refits.fit(campaign, "Razor", "dorsal Starflare", "dorsal macrocannon 1", "dance", navy.shelf)
    assert state(campaign, "Razor", "dance") == "Hull 35 of 35, dorsal macrocannon out"


@pytest.mark.parametrize(
    ("setting", "problem"),
    [
        ("Lantern.hull_left=11", "above the ship's 10"),
        ("Lantern.armor=lots", "whole number"),
        ("Lantren.armour=3", "Did you mean 'Lantern'"),
        ("Lantern.wings=2", "isn't a known key"),
        ("Lantern.brace=1", "changes nothing which lasts"),
        ("Lantern.class=Lunar", "isn't a ship class"),
        ("Lantern.status=sunk", "no such status"),
        ("Lantern.name=Lamp", "campaign rename"),
        ("Guard.models.1.left=11", "more models left"),
        ("Lantern", "NAME.KEY=VALUE"),
    ],
)
def test_a_wrong_setting_changes_nothing(campaign, setting, problem):
    before = dict(campaign.members)
    with pytest.raises(VoidmindError, match=problem):
        refits.set_by_hand(campaign, ["Lantern.turrets=9", setting])
    assert campaign.members == Campaign.load(campaign.file.path).members == before


def test_an_officer_gains_stats_in_whichever_game_has_them(campaign):
    refits.set_by_hand(campaign, ["Gunner.agility=4", "Gunner.skills.pilot=60", "Gunner.dice=7"])
    assert {game: each.piece for game, each in campaign.find("Gunner").sheets.items()} == {
        "void": {"agility": 4},
        "dance": {"skills": {"pilot": 60}},
        "fleet": {"dice": 7},
    }


def test_renaming_transferring_and_retiring(campaign):
    roster.rename(campaign, "Lantern", "Lamp")
    with pytest.raises(VoidmindError, match="is taken"):
        roster.rename(campaign, "Razor", "lamp")
    roster.transfer(campaign, "Gunner", "Razor")
    assert campaign.find("Razor/Gunner").side == "enemy"
    roster.retire(campaign, "Lamp")
    assert (statuses(campaign)["Captain"], campaign.find("Captain").aboard) == ("ready", None)
    assert not campaign.find("Lamp").is_in_play


def test_a_change_says_which_of_her_games_it_is_for(campaign, navy):
    roster.add(campaign, navy.recruits(["lunar"]), name="Moonrise")
    with pytest.raises(VoidmindError, match=r"^Torpedo run: 'Moonlance' isn't a weapon"):
        refits.fit(campaign, "Moonrise", "prow Moonlance", shelf=navy.shelf)
    told = refits.fit(campaign, "Moonrise", "dorsal Sunlance", shelf=navy.shelf)
    assert told == ["Moonrise is refitted in void combat: dorsal Sunlance."]
    told = refits.set_by_hand(campaign, ["Moonrise.turrets=1", "Lantern.turrets=1"])
    assert told == ["Set Moonrise.turrets=1 in torpedo run and Lantern.turrets=1."]
