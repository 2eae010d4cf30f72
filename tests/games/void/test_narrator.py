"""Every question, order, roll and event reads as something that a GM could say."""

import re

import pytest
from support.void import FULL, MISS, PARTIAL, Table, gunship, hulk

from voidmind.games.void.rules.actions import ActionKind
from voidmind.games.void.rules.codes import CREW, Ending, EventKind, Step
from voidmind.games.void.text.words import ENDINGS
from voidmind.rules.core import Event, Roll
from voidmind.scenarios import Game, GivenDice

SHOT = {"ship": "Lantern", "weapon": "prow torpedo", "target": "Tithe"}
AT_TITHE = {"target": "Tithe"}
STEPS = {
    "officer": ({"move": "sweep"}, "Who will make an augury sweep?"),
    "spend-lock": ({"weapon": "dorsal lance"} | AT_TITHE, "The shot at Tithe hits. Spend a lock?"),
    "enemy-critical": ({"full": True} | AT_TITHE, "Inflict a Critical on Tithe?"),
    "spend-brace": (
        {"amount": 3, "shield_loss": 1},
        "The hit would cost 1 Shield and 3 Hull. Spend a brace? Holding any is -1 to moves.",
    ),
    "thrusters": ({}, "What do the players do with the burst of thrust?"),
    "ram-broadside": (AT_TITHE, "Fire a broadside at Tithe in passing?"),
    "heading": ({}, "Which new heading?"),
    "push-onward": (AT_TITHE, "The boarding party is winning aboard Tithe. Push onward?"),
    "harry": (AT_TITHE, "The boarders from Tithe are thrown back. Push onward?"),
    "refit": ({}, "What do the ratings see to?"),
    "repair": ({}, "What is repaired?"),
    "hard-move": ({}, "The GM has a hard move. What happens?"),
    "return-fire": ({"ship": "Tithe"}, "How does Tithe return fire?"),
    "critical": ({}, "Which Critical do the players suffer?"),
    "move-roll": ({"move": "sweep"}, "make an augury sweep (the dice alone; +1 is added)"),
    "damage-roll": (SHOT, "damage from Lantern to Tithe"),
    "splash-roll": (SHOT, "torpedoes running on past Tithe"),
    "ram-roll": ({"ship": "Tithe", "target": "Lantern"}, "ramming damage from Tithe to Lantern"),
    "fire-roll": ({}, "the fire's damage"),
    "blast-roll": ({"target": "Lantern"}, "the warp blast's damage to Lantern"),
    "shield-roll": ({"ship": "Lantern"}, "Shields restored on Lantern"),
    "repair-roll": ({"ship": "Razor"}, "repairs aboard Razor"),
    "beachhead-roll": (AT_TITHE, "the battle aboard Tithe"),
}
EVENTS = [
    ("captured", (4,), "The boarders take Tithe."),
    ("round", (3,), "Round 3 begins."),
    (
        "move_rolled",
        (1, 0, 9, 2, 1),
        "Captain rolls 9 + 2 = 11 to bring fire into the void: a partial success.",
    ),
    ("move_rolled", (3, CREW, 9, -1, 0), "The crew rolls 9 - 1 = 8 to brace for impact: a miss."),
    ("shot", (0, 0, 4, 7, 0), "Lantern rolls 7 damage against Tithe with its dorsal lance."),
    (
        "shot",
        (0, 2, 4, 3, 0),
        "Lantern rolls 3 damage against Tithe with a squadron from its hangar.",
    ),
    ("returned_fire", (4, 1), "Tithe launches its prow torpedoes at Lantern in reply."),
    ("splash", (5, 9, 2, 0, 1), "Stray torpedoes roll 9 and strike Razor."),
    ("splash", (5, 2, 0, 0, 1), "Stray torpedoes roll 2 and fail to harm Razor."),
    ("rammed", (0, 4, 6), "Lantern rolls 6 ramming damage against Tithe."),
    ("burned", (4,), "The fire burns for 4 damage."),
    ("blast", (0, 8), "The blast rolls 8 damage against Lantern."),
    (
        "damaged",
        (4, 2, 3, 0, 7),
        "Tithe loses 2 Shields (0 left) and takes 3 Hull damage (7 left).",
    ),
    ("damaged", (4, 1, 0, 5, 7), "Tithe loses 1 Shield (5 left)."),
    ("damaged", (4, 0, 0, 5, 7), "Tithe is unharmed."),
    ("braced", (), "Lantern rides out the hit."),
    ("condition", (4, 1), "Critical on Tithe: weapon systems offline."),
    ("condition", (4, 3), "Critical on Tithe: core meltdown. The ship explodes."),
    ("critical", (3, 2), "Critical 2 of 6 on Lantern: bridge destroyed."),
    ("weapon_offline", (0, 1), "Critical 1 of 6 on Lantern: dorsal lance offline."),
    ("brace_held", (2,), "The players are braced for 2 hits, at -1 to other moves."),
    ("lock_held", (4, 1), "The players hold 1 lock on Tithe."),
    ("fuel_burned", (2,), "Fuel runs low: -2 to thrusters and new headings."),
    (
        "swept",
        (0, 1),
        "The sweep finds nothing hidden within augury range. The data is worth +1 forward.",
    ),
    ("revealed", (5,), "Razor is revealed."),
    ("turned", (2, 0), "Lantern comes about, surprising the enemy."),
    ("turned", (3, 1), "Lantern comes to port, ending its wide turn."),
    ("range", (4, 3), "Tithe is now beyond augury range."),
    ("shields_restored", (0, 3), "Lantern is back to 3 Shields."),
    ("npc_repair", (5, 8, 1), "Razor rolls 8 for repairs: its weapons are back."),
    ("boarders_repelled", (), "The boarders are driven off."),
    ("boarders_strike", (), "The boarders do their damage and leave."),
    ("fled", (5,), "Razor has fled."),
    ("warped", (5, 0), "Razor vanishes into the warp."),
    ("warped", (5, 1), "Razor tears itself apart in the gravity well."),
    ("hard_move", (1,), "The players rolled nothing this round, so the GM has a hard move."),
    ("ended", (2,), "The enemy is beaten. The players win."),
]


def crowded(turn=None, **keys):
    """A fight in which nearly anything can happen."""
    hulked = {"conditions": ["shields", "weapons", "enginarium"], "shields": 2}
    npc = [
        gunship(name="Tithe", range="boarding", prow="torpedo"),
        hulk(name="Razor", hidden="silent", **hulked),
        hulk(name="Shrike", bearing="port", aspect="parallel"),
        hulk(name="Ember", hidden="debris", **hulked),
    ]
    weapons = [
        "dorsal lance",
        {"kind": "torpedo", "mount": "prow", "shots": 0},
        {"kind": "hangar", "shots": 0, "offline": True},
    ]
    rulings = {"npc_reignite": True, "beachhead": "any-ship", "defeat_at_criticals": 6}
    players = {"hull_left": 5, "shields_left": 1, "criticals": ["fire"], "fuel_penalty": 1}
    players |= {"brace": 1, "lock": "Tithe", "officers": [{"name": "Captain"}], "weapons": weapons}
    allies = [{"name": "Vigil", "class": "frigate"}]
    return Table(*npc, allies=allies, rulings=rulings, turn=turn, **players | keys).position


def at_step(step):
    return crowded({"pending": [{"step": step} | STEPS[step][0]]})


def reads_well(text):
    return bool(text) and not re.search(r"[{}_]|None|  |\b(npc|weapon|ally)\d| [.,]", text)


def test_the_samples_cover_every_step_event_and_ending():
    assert {step.replace("-", "_").upper() for step in STEPS} == set(Step.__members__)
    assert {kind.upper() for kind, _, _ in EVENTS} == set(EventKind.__members__)
    assert set(ENDINGS) == set(Ending) - {Ending.NONE, Ending.GOALS_SETTLED}


@pytest.mark.parametrize("step", STEPS)
def test_each_step_is_put_as_a_question_or_named_as_a_roll(step):
    position = at_step(step)
    narrator, state = position.narrator, position.state
    said = narrator.name_roll(state, Roll()) if position.is_chance else narrator.question(state)
    assert said == STEPS[step][1]


@pytest.mark.parametrize(("kind", "values", "sentence"), EVENTS)
def test_each_event_has_a_sentence(kind, values, sentence):
    event = Event(EventKind[kind.upper()], (*values, 0, 0, 0, 0, 0)[:5])
    assert crowded().narrate([event]) == [sentence]


def test_every_kind_of_order_is_described_and_no_two_choices_read_alike():
    turns = [crowded({"ship": name}) for name in ("Vigil", "Tithe", "Razor", "Shrike", "Ember")]
    kinds = set()
    for position in [crowded(boarders="Tithe"), *turns, *map(at_step, STEPS)]:
        actions = position.legal_actions()
        texts = [position.describe(action) for action in actions]
        odds = [position.narrator.odds(position.state, action) for action in actions]
        assert len(set(texts)) == len(texts)
        assert all(reads_well(text) and text[0].isupper() for text in texts), texts
        assert all(map(reads_well, filter(None, odds))), odds
        kinds |= {position.rules.actions[action].kind for action in actions}
    assert kinds == {kind.name.lower().replace("_", "-") for kind in ActionKind}


def test_weapons_of_one_sort_are_told_apart():
    tube = {"kind": "torpedo", "mount": "prow", "shots": 0}
    hangar = {"kind": "hangar", "shots": 0}
    position = Table(weapons=[tube, tube, hangar, hangar]).do("refit", PARTIAL).position
    assert [position.describe(action) for action in position.legal_actions()] == [
        "Reload the prow torpedo tube 1",
        "Reload the prow torpedo tube 2",
        "Prepare a new squadron in hangar 1",
        "Prepare a new squadron in hangar 2",
    ]


def odds(table, action):
    return table.position.narrator.odds(table.state, table.position.legal_action(action))


def test_the_odds_of_an_order():
    ship = hulk(shields=2, armour=1, hull=5, range="boarding")
    assert odds(Table(ship), "fire weapon1 npc1") == (
        "79% to succeed, 36% for 15+; on a hit, 100% to drop their Shields, "
        "80% to reach the Hull (average 3.6), 30% for a Critical"
    )
    assert odds(Table(ship).do("thrusters", FULL), "ram npc1") == (
        "an average of 4.5 Hull damage to them and 1.2 to the players"
    )
    assert odds(Table(ship).do("board npc1", FULL), "inflict-critical") == "marks shields disabled"


def test_an_exchange_of_fire_is_told_in_order():
    table = Table(gunship(name="Tithe", shields=2))
    assert table.do("fire weapon1 npc1", PARTIAL, 4, 3).story == [
        "The crew rolls 10 + 2 = 12 to bring fire into the void: a partial success.",
        "Lantern rolls 4 + 1 = 5 damage against Tithe with its prow macrobattery.",
        "Tithe loses 2 Shields (0 left) and takes 3 Hull damage (47 left).",
        "With no Shields left, Tithe marks shields disabled.",
        "Tithe fires its prow macrobattery at Lantern in reply.",
        "Tithe rolls 3 + 2 = 5 damage against Lantern with its prow macrobattery.",
        "Lantern loses 5 Shields (1 left).",
    ]
    assert table.do("sweep", MISS).story == [
        "The crew rolls 2 + 2 = 4 to make an augury sweep: a miss."
    ]


def test_shields_that_are_sure_to_go_arent_called_an_average():
    lance = Table(hulk(shields=20), weapons=["prow lance"])
    assert odds(lance, "fire weapon1 npc1").endswith("on a hit, 1 off their Shields")
    assert odds(Table(hulk(shields=20)), "fire weapon1 npc1").endswith(
        "an average of 5.5 off their Shields"
    )


def test_only_a_critical_is_called_one():
    worn = Table(hulk(name="Cur", shields=2)).do("fire weapon1 npc1", PARTIAL, 2)
    assert worn.story[-1] == "With no Shields left, Cur marks shields disabled."
    boarded = Table(hulk(name="Cur", shields=2, range="boarding")).do("board npc1", PARTIAL)
    assert boarded.story[-1] == "Critical on Cur: shields disabled."


@pytest.mark.parametrize(
    ("weapons", "choice", "line"),
    [
        (
            ["prow lance"],
            [],
            "Cur fires its prow lance at Lantern in reply, before it falls silent.",
        ),
        (
            ["prow lance", "dorsal lance"],
            ["npc-fire npc1 weapon1 players"],
            "npc: Cur fires its prow lance at Lantern in reply.",
        ),
    ],
)
def test_return_fire_after_a_critical_is_said_once_to_be_in_reply(weapons, choice, line):
    cur = gunship(name="Cur", weapons=weapons, conditions=["shields"])
    game, dice = Game(Table(cur, hulk()).scenario), GivenDice([FULL, 1, 1])
    for action in "fire weapon1 npc1", "inflict-critical", *choice:
        game.play(action, dice)
    assert [each for entry in game.history for each in entry.lines() if "reply" in each] == [line]


def test_a_roll_names_its_officer_and_asks_for_the_dice_alone():
    for step, said in (
        ({"step": "move-roll", "move": "sweep", "officer": "Captain"}, "Captain to make an augury"),
        ({"step": "damage-roll"} | SHOT, "damage from Lantern to Tithe (the dice alone)"),
    ):
        position = crowded({"pending": [step]}, damage="1d10+2")
        assert position.narrator.name_roll(position.state, Roll()).startswith(said)
