"""Every question, order, roll and event reads as something that a GM could say."""

import pytest
from support.fleet import ADMIRAL, Table, commodore, execution, locked, planning

from voidmind.games.fleet.rules.actions import ActionKind
from voidmind.games.fleet.rules.codes import EventKind, Step
from voidmind.rules.core import Event, RandomDice
from voidmind.rules.core.action_space import slug

BLUE = {
    "stress": 1,
    "screen": {"units": "1 frigate", "disadvantage": "battle"},
    "wing1": ["2 heavies", "1 disrupted cruiser", "1 broken cruiser", locked(1)],
    "wing3": [],
    "line_officers": [commodore()],
    "staff": ["Purser", {"name": "Navigator", "dice": 5}],
}
RED = {
    "wing1": {"units": ["4 cruisers", locked(1)], "advantage": "battle"},
    "line_officers": [commodore(name="Reaver")],
}
WINGS = {"element": "wing1", "target": "wing1"}
# Each step's facts, its question or the name of its roll, and one of its actions in words.
STEPS = {
    "move-units": (
        {"element": "wing1", "target": "wing2", "amount": 1},
        "Which units move from Blue's First Wing to the Second Wing?",
        {
            "move line1-ship ready": (
                "Move Commodore's flagship (Ready Cruiser Flotilla) to the Second Wing"
            ),
            "move-all": "Move every unit that can reach the Second Wing",
            "pass": "Move no more units",
        },
    ),
    "restore": (
        {"amount": 2},
        "Which unit does Support restore? (2 Train points left)",
        {
            "restore wing1 type2 broken": "Restore a Broken Cruiser Flotilla in the First Wing",
            "pass": "Restore no more units",
        },
    ),
    "assign-staff": (
        {"action": "calm"},
        "Which Staff Officer will clear 1 Stress?",
        {"assign staff2": "Give the task to Navigator (5 dice)"},
    ),
    "aim": (
        {"element": "wing2", "order": "charge"},
        "Which Wing does Blue's Second Wing Charge?",
        {"aim wing2": "Charge Red's Second Wing"},
    ),
    "damage": (
        {"element": "wing1"},
        "Blue's First Wing has 2 damage to take. Which unit is hit?",
        {
            "hit type2 disrupted": (
                "Put the hit on a Disrupted Cruiser Flotilla in Blue's First Wing, "
                "leaving it Broken"
            ),
        },
    ),
    "melee-damage": (
        WINGS | {"amount": 1},
        "Blue's First Wing has 1 damage to take in melee. Which unit is hit?",
        {
            "hit type2 ready": (
                "Put the hit on a Ready Cruiser Flotilla in Blue's First Wing, leaving it Disrupted"
            ),
        },
    ),
    "lock-charger": (
        WINGS | {"amount": 1},
        "Which unit of Blue's First Wing is locked in the melee?",
        {"lock type3 ready": "Commit a Ready Heavy Squadron from the First Wing to the melee"},
    ),
    "lock-defender": (
        WINGS | {"amount": 1},
        "Which unit of Red's First Wing is locked in the melee?",
        {},
    ),
    "free": (
        {"element": "wing1", "amount": 1},
        "Which unit of Blue's First Wing breaks contact? (1 may)",
        {
            "free wing1 type2 ready": (
                "Free a Ready Cruiser Flotilla from the melee with Red's First Wing"
            ),
        },
    ),
}
ROLLS = {
    "initiative-roll": ({}, ["Initiative for Blue's Screen"]),
    "tie-roll": ({}, ["a coin for the Initiative: 1 is Blue, 2 is Red"]),
    "tactic-roll": (
        {"action": "tactic wing1 tactic2"},
        ["Blue's Admiral, to try the Tactic Close Ranks (the dice alone)"],
    ),
    "staff-roll": ({"action": "calm", "officer": "Purser"}, ["Blue's Purser, to clear 1 Stress"]),
    "order-roll": (WINGS | {"order": "barrage"}, ["the Barrage of Blue's First Wing"]),
    "defend-roll": (WINGS | {"order": "attack"}, ["the Defend of Red's First Wing"]),
    "duel-roll": (
        {"officer": "Commodore"},
        ["Blue's Commodore in the duel", "Red's Reaver in the duel"],
    ),
}
PLANS = {
    "pass": "End Planning",
    "transfer wing2 wing3": "Transfer units from the Second Wing to the Third Wing, reforming it",
    "transfer screen wing1": "Transfer a Ready Frigate Flotilla from the Screen to the First Wing",
    "reform wing3": "Reform the Third Wing",
    "tactic wing1 tactic1": (
        "Try the Tactic Concentrate Fire, for +2 dice to the First Wing's Attack"
    ),
    "tactic fleet tactic4": "Try the Tactic Unnerve Them, for +1 enemy Stress",
    "support": "Call on the Fleet Train for Support",
    "advise": "Have the Staff advise on the Tactic, for +1 to its successes",
    "organise": "Have the Staff find 1 free Cohesion",
    "calm": "Have the Staff clear 1 Stress",
    "identify fleet round": (
        "Have the Staff identify an Advantage for Blue's whole fleet this round"
    ),
    "overcome screen battle": (
        "Have the Staff overcome the Disadvantage of Blue's Screen for the rest of the battle"
    ),
    "neutralise wing1 round": (
        "Have the Staff neutralise the Advantage of Red's First Wing this round"
    ),
    "rally wing1 type2": "Have the Staff rally a Broken Cruiser Flotilla in the First Wing",
    "regroup wing3": "Have the Staff reform the Third Wing without Cohesion",
}
ORDERS = {
    "pass": "Give no more orders",
    "break-contact wing1": "The First Wing breaks contact",
    "barrage wing1 screen": "The First Wing lays a Barrage on Red's Screen",
    "attack wing2": "The Second Wing Attacks Red's Second Wing",
    "charge wing1 against-orders": (
        "The First Wing Charges Red's First Wing, led by Commodore against orders"
    ),
    "defend screen": "The Screen Defends",
    "duel line1 line1": "Commodore duels Red's Reaver",
}
EVENTS = [
    ("round", (3,), "Round 3 begins."),
    ("scouted", (1, 1, 1), "Red's Screen scouts: 1 success on 1 die."),
    ("initiative", (1, 1), "The Screens tie. Red has the Initiative."),
    ("initiative", (0, 0, 1), "The battle is a general melee. Blue has the Initiative."),
    (
        "tactic",
        (0, 3, 4, 4, 0),
        "Blue's Admiral scores 4, needing 4, and the Tactic Unnerve Them works: +1 enemy Stress.",
    ),
    (
        "tactic",
        (0, 2, 1, 0, 9),
        "Blue's nameless officer scores 0, needing 1, and the Tactic Full Ahead fails.",
    ),
    ("advised", (0, 5, 1), "Blue's Purser advises on the Tactic, which is now at +1."),
    ("led", (0, 1, 1), "Commodore leads Blue's First Wing, adding 2 dice."),
    ("staff", (0, 5, 3, 2), "Blue's Purser scores 3, needing 2, and succeeds."),
    ("rolled", (0, 1, 2, 7, 3), "Blue's First Wing rolls for Attack: 3 successes on 7 dice."),
    ("struck", (0, 0, 1, 2, 3), "Red's First Wing takes 3 damage."),
    ("struck", (0, 1, 1, 2, 0), "Nothing gets through to Red's First Wing."),
    (
        "struck",
        (0, 0, 1, 3, 2),
        "The Charge reaches Red's First Wing, and locks 2 units a side.",
    ),
    ("unit", (1, 0, 0, 3), "In Red's Screen, a Frigate Flotilla is Overrun."),
    (
        "locked",
        (1, 1, 9),
        "In Red's First Wing, Reaver's flagship (Cruiser Flotilla) is locked in melee.",
    ),
    ("freed", (0, 1, 2), "In Blue's First Wing, a Heavy Squadron breaks contact."),
    ("riposte", (1, 2, 1, 2), "Red's Second Wing strikes back at Blue's First Wing for 2 damage."),
    ("melee", (0, 1, 2, 4), "In melee, Blue's First Wing deals 4 damage to Red's Second Wing."),
    ("melee_over", (0, 1), "The melee between Blue's Screen and Red's First Wing is over."),
    ("collapsed", (1, 3), "Red's Third Wing Collapses."),
    ("train_hit", (1, 0, 0), "Red's Fleet Train has nothing left to lose."),
    ("struck", (0, 3, 1, 2, 1), "1 damage reaches Red's First Wing, too little to harm a unit."),
    ("train_hit", (1, 2, 1), "Red's Fleet Train is down to 2."),
    ("officer_lost", (1, 1), "Red loses Reaver."),
    ("officer_lost", (0, 0, 1), "Blue loses Admiral, who held the flag."),
    ("appointed", (0, 1), "Blue's flag passes to Commodore."),
    (
        "duel",
        (0, 1, 1, 3, 1),
        "Blue's Commodore duels Red's Reaver, 3 against 1: Red's Reaver is beaten.",
    ),
    (
        "duel",
        (0, 1, 1, 2, 2),
        "Blue's Commodore duels Red's Reaver, 2 against 2: neither gives way.",
    ),
    ("stress", (0, 2, 5), "Blue takes 2 Stress (5 of 8)."),
    ("stress", (1, -1, 0), "Red clears 1 Stress (0 of 8)."),
    ("lapsed", (1, 0, 3), "Red's Screen can no longer carry out its Charge order."),
    (
        "ended",
        (1, 0),
        "Red's Stress is over its gauge, and the fleet can fight no more. Blue wins.",
    ),
    ("ended", (2, 1), "Blue has no active unit left in the line. Red wins."),
    ("ended", (3, 1), "Both fleets are spent at once. Red wins, being in the better state."),
    ("ended", (4, -1), "The last round is over. It is a draw."),
]


def waiting_on(step, facts):
    blue = BLUE | {
        "damage": {"wing1": {"units": BLUE["wing1"], "damage": 2}},
        "duel-roll": {"line_officers": [commodore(duel="Reaver")]},
    }.get(step, {})
    turn = {"initiative": "blue", "pending": {"step": step, "side": "blue"} | facts}
    return Table(blue, RED, turn=turn).position


def question(position):
    return position.narrator.question(position.state)


def test_every_step_kind_of_action_and_event_is_covered():
    assert {*STEPS, *ROLLS, "none"} == set(map(slug, Step))
    actions = [*PLANS, *ORDERS, "appoint", *(name for *_, each in STEPS.values() for name in each)]
    assert {name.split()[0] for name in actions} == set(map(slug, ActionKind))
    assert {kind.upper() for kind, *_ in EVENTS} == set(EventKind.__members__)


@pytest.mark.parametrize("step", STEPS)
def test_a_pending_choice(step):
    facts, asked, actions = STEPS[step]
    position = waiting_on(step, facts)
    assert question(position) == asked
    assert {name: position.describe(name) for name in actions} == actions


@pytest.mark.parametrize("step", ROLLS)
def test_a_roll(step):
    facts, names = ROLLS[step]
    position = waiting_on(step, facts)
    rolls = position.copy().roll(RandomDice(0)).rolls
    assert [position.narrator.name_roll(position.state, roll) for roll in rolls] == names


def test_plans():
    position = planning(BLUE, RED).position
    assert question(position) == "Round 1, Planning: what are Blue's plans? (5 Cohesion left)"
    assert {name: position.describe(name) for name in PLANS} == PLANS


def test_orders():
    position = execution(BLUE, RED).do("pass").position
    assert question(position) == "Round 1, Execution: what are Blue's orders? (5 Cohesion left)"
    assert {name: position.describe(name) for name in ORDERS} == ORDERS


def test_a_vacant_flag():
    position = planning(BLUE | {"flag_officer": ADMIRAL | {"condition": "overrun"}}, RED).position
    assert question(position) == "Blue has no Flag Officer. Who takes over?"
    assert position.describe("appoint staff1") == "Give the flag to Purser"


@pytest.mark.parametrize(("kind", "values", "text"), EVENTS, ids=[each[0] for each in EVENTS])
def test_an_event(kind, values, text):
    event = Event(EventKind[kind.upper()], (*values, 0, 0, 0, 0)[:5])
    assert Table(BLUE, RED).position.narrate([event]) == [text]


def test_the_fate_of_a_chosen_unit_restates_the_choice_but_what_follows_does_not():
    position = waiting_on("damage", {"element": "wing1"})
    position.apply("hit line1-ship ready")
    events = position.apply("hit line1-ship disrupted").events
    assert [position.narrator.restates_choice(each) for each in events[:2]] == [True, False]


@pytest.mark.parametrize(
    ("phase", "action", "text"),
    [
        (planning, "tactic fleet tactic4", "6% to succeed on 4 dice"),
        (planning, "calm", "50% to succeed on 5 dice"),
        (planning, "transfer wing2 wing3", "costs 2 Cohesion"),
        (planning, "support", "costs 1 Cohesion, and gives 5 Train points"),
        (execution, "duel line1 line1", "36% to win, 36% to lose"),
        (execution, "defend wing2", "4 dice for 2.0 successes on average"),
        (
            execution,
            "attack screen",
            "4 dice for 2.0 successes on average, 69% to Collapse Blue's Screen by itself",
        ),
    ],
)
def test_the_odds_of_an_action(phase, action, text):
    position = phase(BLUE, RED).position
    assert position.narrator.odds(position.state, position.legal_action(action)) == text
