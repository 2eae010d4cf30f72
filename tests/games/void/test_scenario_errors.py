"""A scenario that can't be built names the field, and says how to put it right."""

import pytest
from support.void import fight, hulk

from voidmind.scenarios import VoidmindError, load

TITHE = hulk(name="Tithe")


def armed(**weapon):
    return [{"kind": "lance", "mount": "prow"} | weapon]


def pending(*steps, **keys):
    return fight(TITHE, turn={"pending": list(steps)}, **keys)


ERRORS = [
    (fight({"class": "crusier"}), "npc[1].class", "Did you mean 'cruiser'?"),
    (fight(hulk(sheilds=1)), "npc[1].sheilds", "Did you mean 'shields'?"),
    (fight(hulk(hull=9999)), "npc[1].hull", "from 1 to 99, not 9999"),
    (fight(hulk(hull_left=51)), "npc[1].hull_left", "is above the ship's 50"),
    (fight(shields_left=7), "players.shields_left", "is above the ship's 6"),
    (fight(hulk(damage="lots")), "npc[1].damage", "Write them like 2d10"),
    (fight(hulk(damage="9d10")), "npc[1].damage", "1 to 5 dice"),
    (fight(hulk(range="close")), "npc[1].range", "boarding, artillery, augury, beyond"),
    (fight(*[hulk()] * 7), "npc", "at most 6, not 7"),
    (fight() | {"npc": []}, "npc", "at least 1"),
    (fight(allies=["frigate"] * 4), "allies", "at most 3, not 4"),
    (fight(officers=[{"name": f"Post {n}"} for n in range(13)]), "players.officers", "at most 12"),
    (fight(officers=[{"name": "Augur"}] * 2), "players.officers[2].name", "used twice"),
    (fight(hulk(name="lantern")), "npc[1].name", "used twice"),
    (fight(prow="lance"), "players.prow", "can't stand beside 'weapons'"),
    (fight(hulk(prow="hangar")), "npc[1].prow", "List that under 'weapons'"),
    (fight(weapons=["lance"]), "players.weapons[1]", "needs a mount"),
    (fight(weapons=["prow hangar"]), "players.weapons[1]", "Leave its mount out"),
    (fight(weapons=["porw lance"]), "players.weapons[1]", "Did you mean 'prow'?"),
    (fight(hulk(seen_to_hide=True)), "npc[1].seen_to_hide", "'hidden: silent'"),
    (fight(weapons=["prow lanse"]), "players.weapons[1].kind", "Did you mean 'lance'?"),
    (fight(weapons=armed(shots=1)), "players.weapons[1].shots", "only for torpedoes and hangars"),
    (fight(weapons=armed(kind="torpedo", shots=2)), "players.weapons[1].shots", "must be 0 or 1"),
    (
        fight(hulk(weapons=armed(offline=True))),
        "npc[1].weapons[1].offline",
        "conditions: [weapons]",
    ),
    (fight(criticals=["shield-generator"], shields_left=2), "players.shields_left", "must be 0"),
    (
        fight(hulk(shields=2, shields_left=2, conditions=["shields"])),
        "npc[1].shields_left",
        "must be 0",
    ),
    (fight(hulk(fate="absent")), "npc[1].fate", "must be fighting, destroyed, fled or warped"),
    (fight(objective="hunt"), "objective", "Add 'quarry:'"),
    (fight(TITHE, quarry="Tithe"), "quarry", "Add 'objective: hunt'"),
    (fight(TITHE, objective="hunt", quarry="Tythe"), "quarry", "Did you mean 'Tithe'?"),
    (fight(TITHE, lock="Lantern"), "players.lock", "isn't an NPC ship"),
    (fight(TITHE, boarders="Tythe"), "players.boarders", "Did you mean 'Tithe'?"),
    (fight(rulings={"npc_fier": "on-miss"}), "rulings.npc_fier", "Did you mean 'npc_fire'?"),
    (fight(rulings={"beachhead_odds": 50}), "rulings.beachhead_odds", "from 0 to 1"),
    (fight(turn={"round": 16}), "turn.round", "past the round_limit of 15"),
    (fight(turn={"wide_turn": "about"}), "turn.wide_turn", "port or starboard"),
    (fight(turn={"moves_left": 3}), "turn.moves_left", "above the moves_per_round of 2"),
    (fight(turn={"phase": "npc", "moves_left": 1}), "turn", "only for the players' phase"),
    (fight(turn={"phase": "allies"}), "turn.phase", "the players have none"),
    (fight(turn={"phase": "over"}), "turn.phase", "needs an 'ending'"),
    (fight(TITHE, turn={"phase": "players", "ship": "Tithe"}), "turn.ship", "in the npc phase"),
    (fight(turn={"acted": ["Captain"]}), "turn.acted[1]", "isn't an officer"),
    (pending("hard-moev"), "turn.pending[1].step", "Did you mean 'hard-move'?"),
    (pending("return-fire"), "turn.pending[1].ship", "return-fire needs it"),
    (pending({"step": "critical", "ship": "Tithe"}), "turn.pending[1].ship", "Remove it"),
    (pending({"step": "return-fire", "ship": "Lantern"}), "turn.pending[1].ship", "an NPC ship"),
    (
        pending({"step": "spend-lock", "weapon": "prow lance", "target": "Tithe"}),
        "turn.pending[1].weapon",
        "isn't a weapon of Lantern",
    ),
    (
        pending(
            {
                "step": "damage-roll",
                "ship": "Tithe",
                "weapon": "prow macrobattery",
                "target": "Tithe",
            }
        ),
        "turn.pending[1].target",
        "isn't on the players' side",
    ),
    (
        pending(
            {
                "step": "damage-roll",
                "ship": "Lantern",
                "weapon": "prow macrobattery",
                "target": "Tithe",
                "amount": 11,
            }
        ),
        "turn.pending[1].amount",
        "at most 10",
    ),
    (
        pending(
            {"step": "move-roll", "move": "board", "target": "Shrike"},
            allies=[{"name": "Shrike", "class": "raider"}],
        ),
        "turn.pending[1].target",
        "is an ally",
    ),
    (pending(*["thrusters"] * 8), "turn.pending[2]", "too many steps"),
]


@pytest.mark.parametrize(("data", "field", "advice"), ERRORS, ids=[each[1] for each in ERRORS])
def test_an_error_names_its_field_and_its_fix(data, field, advice):
    with pytest.raises(VoidmindError) as error:
        load(data)
    assert str(error.value).startswith(f"scenario: {field}: ")
    assert advice in str(error.value)
