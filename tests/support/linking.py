"""Games that are played out as others, and ways to end them without playing."""

from voidmind.scenarios import Game, load
from voidmind.scenarios.editing.forms import long_form, with_changes
from voidmind.scenarios.links.play_outs import begin_play_out

VIGIL = {
    "name": "Vigil",
    "class": "cruiser",
    "officers": [{"name": "Captain", "weapon_skill": 5}, {"name": "Gunner"}],
    "troops": {
        "profiles": [{"name": "armsman", "like": "trooper", "save": 4}],
        "units": [{"name": "Watch", "models": "10 armsman"}, "5 marines"],
    },
}


def beachhead(players=VIGIL, **changes):
    return {
        "game": "void",
        "name": "The long chase",
        "players": players,
        "npc": [
            {"name": "Tithe", "class": "raider", "range": "boarding"},
            {"name": "Escort", "class": "raider"},
        ],
        "turn": {"acted": ["Captain"], "pending": [{"step": "beachhead-roll", "target": "Tithe"}]},
    } | changes


def edited(scenario, changes):
    """`changes` has a value for each place, written as in "npc.0.hull_left"."""
    places = {
        tuple(int(key) if key.isdigit() else key for key in place.split(".")): value
        for place, value in changes.items()
    }
    return load(with_changes(long_form(scenario.file), places))


def fought(scenario, winner="attacker", **changes):
    """A boarding action that is over, in which the Captain and three of the Watch have fallen."""
    over = {"turn.phase": "over", "turn.ending": "points"}
    losses = {"attacker.units.0.models.0.left": 7, "attacker.units.0.models.1.left": 0}
    losses |= {"defender.units.0.at": "gone"}
    points = {f"{winner}.points": 3} if winner else {}
    ended = edited(scenario, over | losses | points | changes)
    return ended.at(ended.start())


def opened(parent):
    child, file = begin_play_out(parent)
    parent.save_to(parent.file)
    child.save_to(file)
    return child


def linked(folder, data=None):
    """A saved game that waits for a roll, and the game that plays it out."""
    (parent := Game(load(data or beachhead()), seed=1)).save(folder / "outside.json")
    return parent, opened(parent)


def end(game, scenario):
    game.edit(scenario)
    game.save_to(game.file)


def clash(ours="2 cruisers", theirs="2 frigates", **changes):
    """Blue's First Wing, with the players' ship in it, is about to roll its Attack."""
    due = {"step": "order-roll", "side": "blue", "element": "wing1", "target": "wing1"}
    return {
        "game": "fleet",
        "name": "The line",
        "players_ship": {"unit": "Commodore", "ship": VIGIL},
        "blue": {
            "flag_officer": {"flagship": "heavy", "element": "wing2"},
            "line_officers": [{"name": "Commodore", "flagship": "cruiser", "element": "wing1"}],
            "wing1": ours,
        },
        "red": {
            "flag_officer": {"flagship": "heavy", "element": "wing2"},
            "wing1": {"units": theirs, "orders": ["attack"]},
        },
        "turn": {"initiative": "blue", "pending": due | {"order": "attack"}},
    } | changes
