"""What carries from one fight to the next, in each game and between them."""

import pytest
from support.campaigning import (
    LANTERN,
    RAZOR,
    begin,
    edit,
    enrol,
    finish,
    founded,
    state,
    statuses,
    stock,
)
from support.playing import GAMES, steps

from voidmind.app.common.campaign_text import campaign_data
from voidmind.scenarios import VoidmindError, load
from voidmind.scenarios.campaigns import refits, results, roster
from voidmind.scenarios.campaigns.campaign import Campaign
from voidmind.scenarios.campaigns.sources import Depot
from voidmind.scenarios.links.play_outs import begin_play_out
from voidmind.scenarios.links.returning import send_back


@pytest.fixture
def campaign(tmp_path):
    return founded(tmp_path)


def test_void_damage_lasts_and_the_rest_ends_with_the_fight(campaign):
    finish(
        campaign,
        begin(campaign, "void"),
        "Lantern.hull_left=4",
        "Lantern.criticals=[fire, bridge, shield-generator]",
        "Lantern.lock=Razor",
        "Lantern.brace=2",
        "Lantern.weapons=[broadside macrobattery, {kind: torpedo, mount: prow, shots: 0}]",
        "Razor.conditions=[shields, enginarium]",
        "Razor.hull_left=2",
        "Razor.fate=fled",
    )
    assert state(campaign, "Lantern") == "Hull 4 of 10, bridge destroyed, prow torpedo empty"
    assert statuses(campaign)["Razor"] == "fled"
    data = begin(campaign, "void").opening.as_data()
    ship = data["players"]
    assert (ship["hull_left"], ship["criticals"], ship["crew"]) == (4, ["bridge"], {"agility": 3})
    assert ship["officers"] == LANTERN["officers"]
    assert not ship.keys() & {"lock", "brace", "shields_left"}
    assert data["npc"] == [RAZOR | {"hull_left": 2, "conditions": ["enginarium"]}]


def test_a_ship_that_serves_as_an_ally_keeps_her_crew_officers_and_criticals(campaign):
    refits.set_by_hand(campaign, ["Lantern.criticals=[bridge]", "Lantern.weapons.1.offline=true"])
    stock(campaign, "frigate", "Wren")
    finish(campaign, begin(campaign, "void", players=["Wren", "Lantern"]), "Lantern.hull_left=7")
    told = "Hull 7 of 10, bridge destroyed, broadside macrobattery offline"
    assert state(campaign, "Lantern") == told
    ship = begin(campaign, "void").opening.as_data()["players"]
    assert (ship["crew"], ship["officers"]) == (LANTERN["crew"], LANTERN["officers"])


def test_damage_is_a_share_of_the_hull_in_every_game(campaign):
    finish(campaign, begin(campaign, "void"), "Lantern.hull_left=5", "Razor.hull_left=2")
    game = begin(campaign, "dance")
    ship = game.opening.file.players[0]
    assert (ship.ship_class, ship.hull_left, len(ship.officers)) == ("cruiser", 35, 2)
    finish(campaign, game, "Lantern.hull_left=28")
    game = begin(campaign, "torpedo")
    assert game.opening.file.blue[0].hits_left == 3
    finish(campaign, game)
    # Neither 3 hits of 8 nor an escort's single hit has changed the shares that they stood for.
    assert state(campaign, "Lantern", "void") == "Hull 4 of 10"
    assert state(campaign, "Lantern", "dance").startswith("Hull 28 of 70")
    assert state(campaign, "Razor", "void") == "Hull 2 of 5"


def test_dance_keeps_wrecked_parts_and_spent_salvoes_until_port(tmp_path):
    ship = {"name": "Lantern", "class": "cruiser", "prow": "torpedoes"}
    campaign = Campaign.create(tmp_path / "c.json")
    enrol(campaign, {"game": "dance", "players": [ship], "npc": [RAZOR]})
    damage = "burning=true", "out=[sensors, shields]", "destroyed=[port lance]"
    spent = "salvoes_left={prow torpedoes: 1}"
    finish(campaign, begin(campaign, "dance"), *(f"Lantern.{each}" for each in (*damage, spent)))
    lasting = "port lance destroyed, 1 salvo left in the prow torpedoes"
    assert state(campaign, "Lantern") == f"Hull 70 of 70, sensors out, {lasting}"
    refits.repair(campaign)
    assert state(campaign, "Lantern") == f"Hull 70 of 70, {lasting}"
    refits.repair(campaign, in_port=True)
    assert state(campaign, "Lantern") == "Hull 70 of 70"


def test_a_prize_keeps_the_damage_that_she_had_before_she_struck(campaign):
    edit(game := begin(campaign, "dance"), "Razor.hull_left=14", "Razor.out=[sensors]")
    finish(campaign, game, "Razor.fate=surrendered")
    with pytest.raises(VoidmindError, match="isn't a captured ship"):
        roster.take_prize(campaign, "Lantern")
    roster.take_prize(campaign, "Razor")
    assert (campaign.find("Razor").side, statuses(campaign)["Razor"]) == ("players", "ready")
    assert state(campaign, "Razor", "void") == "Hull 2 of 5"
    assert "sensors out" in state(campaign, "Razor", "dance")


def test_a_beachhead_brings_back_its_prize_casualties_and_fallen(campaign):
    finish(
        campaign,
        begin(campaign, "void"),
        "Guard.models=[{count: 10, profile: marine, left: 6}]",
        "Hands.models=[{count: 8, profile: trooper, left: 0}]",
        "Gunner.fallen=true",
        "turn={ending: beachhead-won, boarded: Razor}",
    )
    now = statuses(campaign)
    assert [now[each] for each in ("Razor", "Hands", "Gunner")] == ["captured", "lost", "fallen"]
    assert state(campaign, "Guard") == "6 of 10 models"
    stock(campaign, "raider", "Magpie", "enemy")
    ship = begin(campaign, "void").opening.as_data()["players"]
    assert [each["name"] for each in (*ship["officers"], *ship["troops"]["units"])] == [
        "Captain",
        "Guard",
    ]


def test_a_beachhead_that_is_played_out_reaches_the_campaign(campaign):
    game = begin(campaign, "void")
    edit(game, "Razor.range=boarding", "turn={pending: [{step: beachhead-roll, target: Razor}]}")
    child, file = begin_play_out(game)
    game.save_to(game.file)
    child.save_to(file)
    gone = [f"defender.units.{n}.at=gone" for n in range(2, 5)]
    losses = "Guard.models.1.left=3", "Guard.models.2.left=0", "attacker.points=5"
    edit(child, *losses, *gone, "turn={phase: over, ending: points}")
    with pytest.raises(VoidmindError, match="waiting for the beachhead aboard Razor"):
        results.bring_back(campaign)
    send_back(child)
    told = results.bring_back(campaign)
    assert {"Guard: 3 of 10 models.", "Captain: fallen."} <= set(told)
    prize = campaign.find("Razor")
    crew = [each.status.value for each in campaign.aboard(prize)]
    assert (prize.status, crew) == ("captured", ["captured", "lost", "lost", "lost"])


def test_officers_outlive_their_ship(campaign):
    told = finish(campaign, begin(campaign, "void"), "turn.ending=ship-lost")
    assert "Without a ship now: Captain and Gunner." in told
    now = statuses(campaign)
    assert [now[each] for each in ("Lantern", "Guard", "Captain")] == ["lost", "lost", "ready"]
    stock(campaign, "frigate", "Wren")
    roster.transfer(campaign, "Captain", "Wren")
    assert (
        begin(campaign, "void").opening.as_data()["players"]["officers"] == LANTERN["officers"][:1]
    )


def test_torpedo_keeps_a_smashed_bridge_and_gives_a_hulk_to_the_winner(campaign):
    stock(campaign, "cruiser", "Tithe", "enemy")
    game = begin(campaign, "torpedo", enemies=["Tithe"])
    damage = "Lantern.criticals=[fire, bridge, shields, port]", "Lantern.loaded=false"
    finish(campaign, game, *damage, "Tithe.fate=hulk", "turn.phase=over")
    assert state(campaign, "Lantern", "torpedo") == "8 of 8 hits left, bridge smashed"
    assert statuses(campaign)["Tithe"] == "captured"
    assert state(campaign, "Tithe", "torpedo") == "1 of 8 hits left"


def test_in_boarding_her_troops_and_officers_fight(campaign):
    game = begin(campaign, "boarding")
    file = game.opening.file
    assert (file.attacker.name, file.defender.name) == ("Lantern", "Razor")
    leaders = [unit.models[-1].profile for unit in file.attacker.units]
    assert leaders == ["Captain (officer)", "Gunner (officer)"]
    assert game.position.setup.units[0].groups[1].ws == 5
    gone = [f"defender.units.{n}.at=gone" for n in range(1, 5)]
    losses = "Guard.models.1.left=3", "Guard.models.2.left=0"
    told = finish(campaign, game, *losses, *gone, "turn={phase: over, ending: wiped-out}")
    assert {"Guard: 3 of 10 models.", "Captain: fallen.", "Razor: captured."} <= set(told)
    assert statuses(campaign)["Gunner"] == "ready"
    refits.repair(campaign, in_port=True)
    assert (state(campaign, "Guard"), statuses(campaign)["Captain"]) == ("10 models", "fallen")


def test_in_a_fleet_action_she_is_a_unit_and_rallying_repairs_nothing(campaign):
    refits.set_by_hand(campaign, ["Lantern.hull_left=4"])
    game = begin(campaign, "skirmish")
    (ship,) = game.opening.file.blue.line_officers
    assert (ship.name, ship.flagship, ship.condition.name) == ("Lantern", "cruiser", "DISRUPTED")
    lost = "red.flag_officer.condition=overrun", "red.wing3=[1 broken cruiser]"
    finish(campaign, game, "blue.line_officers.1.condition=ready", *lost)
    assert state(campaign, "Lantern", "void") == "Hull 4 of 10"
    assert state(campaign, "Marcher Squadron") == "7 units, 1 Broken, Fleet Train 2"
    assert statuses(campaign)["Warden"] == "fallen"
    game = begin(campaign, "fleet", enemies=["Marcher Squadron"])
    finish(campaign, game, "blue.line_officers.1.condition=broken")
    assert campaign.find("Lantern").hull == 0.25


def test_what_she_suffers_in_a_clash_comes_back_with_the_fleet_action(campaign):
    game = begin(campaign, "fleet")
    ship = game.opening.file.players_ship.ship["players"]
    assert (ship["officers"], len(ship["troops"]["units"])) == (LANTERN["officers"], 2)
    changes = "hull_left=7", "criticals=[bridge, fire]", "officers.2.fallen=true"
    finish(campaign, game, *(f"players_ship.ship.players.{each}" for each in changes))
    assert state(campaign, "Lantern") == "Hull 7 of 10, bridge destroyed"
    assert statuses(campaign)["Gunner"] == "fallen"


@pytest.mark.parametrize("name", GAMES)
def test_a_game_played_to_its_end_comes_back(campaign, name):
    limit = ["turns=2", "scoring_from_turn=1"] if name == "boarding" else ["round_limit=4"]
    game = begin(campaign, name, settings=limit)
    for _ in steps(game):
        pass
    game.save_to(game.file)
    results.bring_back(campaign)
    fight = Campaign.load(campaign.file.path).fights()[0][1]
    assert fight.result.outcome == {1: "won", 0.5: "drawn", 0: "lost"}[game.position.score(0)]
    assert load(fight.position).opening == game.position


def test_a_unit_that_is_lost_before_it_joins_can_still_be_shown_and_brought_back(campaign):
    wiped = "[{name: Hands, models: [{count: 8, profile: trooper, left: 0}]}]"
    finish(campaign, begin(campaign, "void"), f"Razor.troops={wiped}")
    (unit,) = campaign_data(campaign)["enemy"][0]["aboard"]
    assert unit["state"] == "wiped out"
    assert begin(campaign, "void").opening.file.npc[0].troops == {"units": []}
    assert state(campaign, "Razor/Hands") == "8 models"


def test_troops_that_are_kept_out_are_not_replaced_by_a_stock_force(campaign):
    game = begin(campaign, "void", without=["Guard", "Hands"])
    assert game.opening.file.players.troops == {"units": []}


def test_those_in_one_fight_do_not_go_with_their_ship_into_another(campaign):
    stock(campaign, "5 brutes", "Mob", "enemy")
    begin(campaign, "boarding", players=["Guard", "Gunner"], enemies=["Mob"])
    ship = begin(campaign, "void").opening.as_data()["players"]
    aboard = (*ship["officers"], *ship["troops"]["units"])
    assert [each["name"] for each in aboard] == ["Captain", "Hands"]


def test_port_replaces_the_units_and_train_points_of_several_battles(campaign):
    fleet = {
        "name": "Horde",
        "train": 4,
        "flag_officer": {"flagship": "heavy", "element": "wing1"},
        "line_officers": [{"name": "Warden", "flagship": "heavy", "element": "wing2"}],
        "screen": "2 Wasps",
        "wing1": "3 cruisers",
    }
    types = [{"name": "Wasp", "like": "frigate"}]
    depot = Depot.of_scenario(
        load({"game": "fleet", "unit_types": types, "blue": fleet | {"name": "B"}, "red": fleet})
    )
    roster.add(campaign, depot.recruits(["Horde"]), "enemy")
    losses = "red.screen=[]", "red.train=1", "red.line_officers.1.condition=overrun"
    finish(campaign, begin(campaign, "fleet", enemies=["Horde"]), *losses)
    moved = "red.wing1=[]", "red.wing3=[2 cruisers]"
    finish(campaign, begin(campaign, "fleet", enemies=["Horde"]), *moved)
    assert state(campaign, "Horde") == "3 units, Fleet Train 1"
    refits.repair(campaign, ["Horde"], in_port=True)
    assert state(campaign, "Horde") == "7 units, Fleet Train 4"
    red = begin(campaign, "fleet", enemies=["Horde"]).opening.as_data()["red"]
    assert (red["screen"], red["wing1"]) == (["2 Wasp"], ["1 Cruiser Flotilla"])
    assert "line_officers" not in red and statuses(campaign)["Warden"] == "fallen"
