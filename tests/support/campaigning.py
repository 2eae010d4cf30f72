"""Campaigns whose fights go as a test says."""

from voidmind.scenarios import load
from voidmind.scenarios.campaigns import fights, results, roster
from voidmind.scenarios.campaigns.campaign import Campaign
from voidmind.scenarios.campaigns.sources import Depot
from voidmind.scenarios.campaigns.wording import condition

LANTERN = {
    "name": "Lantern",
    "class": "cruiser",
    "weapons": ["broadside macrobattery", "prow torpedo"],
    "crew": {"agility": 3},
    "officers": [{"name": "Captain", "weapon_skill": 5}, {"name": "Gunner"}],
    "troops": [
        {"name": "Guard", "models": "10 marines"},
        {"name": "Hands", "models": "8 troopers"},
    ],
}
RAZOR = {"name": "Razor", "class": "frigate"}


def enrol(campaign, data):
    """Both sides of a scenario join."""
    depot = Depot.of_scenario(load(data))
    for side in "players", "enemy":
        roster.add(campaign, depot.recruits([], side), side)
    return campaign


def founded(folder, players=LANTERN, npc=(RAZOR,)):
    campaign = Campaign.create(folder / "reach.json", "The Reach")
    return enrol(campaign, {"game": "void", "players": players, "npc": list(npc)})


def stock(campaign, text, name, side="players", game=""):
    roster.add(campaign, Depot(game=game).recruits([text]), side, name=name)


def begin(campaign, where, **orders):
    """In a game, or on a template."""
    is_game = where in ("void", "dance", "torpedo", "fleet", "boarding")
    first = {"game": where} if is_game else {"template": load(where)}
    return fights.start(campaign, fights.FightOrders(**first, seed=1, **orders))[0]


def edit(game, *settings):
    game.edit(game.now().with_settings(settings))
    game.save_to(game.file)


def finish(campaign, game, *settings):
    """The GM sets how the fight stands, and it ends there."""
    edit(game, *settings)
    return results.bring_back(campaign, break_off=True)


def state(campaign, name, game=""):
    return condition(campaign.find(name), game)


def statuses(campaign):
    return {each.name: each.status.value for each in campaign.members.values()}
