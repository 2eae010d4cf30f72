"""The fight in words."""

import pytest
from support.torpedo import (
    FAIL,
    PASS,
    Table,
    gunship,
    mark,
    marker,
    salvo_at,
    ship,
    shot_at,
    suffering,
)

REDS_TURN = "Round 1: Red's turn."


def question(table):
    return table.position.narrator.question(table.state)


def odds_text(table, action):
    return table.position.narrator.odds(table.state, table.position.legal_action(action))


def test_a_salvo_from_launch_to_critical():
    table = Table([gunship(torpedoes=9)], [mark(turrets=3)], phase="shooting")
    assert table.position.describe("launch ahead") == "Vigil launches 9 torpedoes dead ahead"
    assert odds_text(table, "launch ahead") == "reaches Mark (abeam: hit on 4+, Armour 5+)"
    assert table.do("launch ahead").story == ["Blue's salvo of 9 reaches Mark."]
    assert question(table) == "Blue's salvo of 9 is on Mark. Does it brace?"
    assert table.do("brace", PASS, 2, 6, 5, 1, 1, 7).story == [
        "Mark rolls 8 against Leadership 8: it braces.",
        "Mark's turrets shoot down 2: 7 left.",
        "Mark is abeam: 7 dice at 4+, 6 hits.",
        "6 dice against Armour 5+: 5 through. The salvo runs on at strength 1.",
        "Bracing saves 1 of 5.",
        "Mark takes 4 damage (4 hits left). It is crippled.",
        "Critical on Mark, rolling 7: fire (1 damage a turn).",
        "Blue's salvo of 1 runs to (90, 70).",
        REDS_TURN,
    ]


def test_a_closing_escort():
    table = salvo_at(mark("frigate", aspect="closing", turrets=1)).roll(0)
    assert table.story[:2] == [
        "Mark's turrets shoot down none: 6 left.",
        "Mark is closing and can't be hit. The salvo runs on.",
    ]


def test_a_straddle():
    table = salvo_at(mark(heading=135)).roll(2)
    assert table.story == ["The marker straddles two facings. On a 2, Red picks."]
    assert odds_text(table, "aspect closing") == "hit on 6+, Armour 6+"


def test_a_shot_with_its_odds():
    table = shot_at(mark("frigate", shields=1), "prow lance 2@30")
    assert question(table) == "What does Vigil fire its prow lance at?"
    assert odds_text(table, "fire enemy1") == "2 dice at 4+: 25% to destroy it"
    assert table.do("fire enemy1").unbraced(2).story == [
        "Vigil rolls 2 dice at 4+ against Mark: 2 hits.",
        "Mark's shields stop 1.",
        "Mark takes 1 damage (no hits left).",
        "Mark is destroyed.",
        REDS_TURN,
    ]


def test_an_explosion():
    table = suffering("wreck", None, mark(fate="hulk"), ship(x=95, name="Tithe")).roll(9, 10)
    assert table.story == [
        "The wreck of Mark rolls 9: it explodes.",
        "The blast reaches 10 cm, catching 1 ship.",
    ]
    assert question(table) == "The blast is about to strike Tithe. Does it brace?"


def test_an_order_with_its_odds():
    table = Table([ship(name="Vigil")])
    assert odds_text(table, "order retros").startswith("72% to pass")
    assert table.do("order retros", FAIL).story == [
        "Vigil rolls 9 against Leadership 8 for Retros: failed. No more special orders this turn."
    ]


@pytest.mark.parametrize(
    ("action", "words", "result"),
    [
        ("move most", "moves 20 cm straight ahead", "leaves the table for good"),
        ("move least", "moves 10 cm straight ahead", "runs into salvo 1"),
        (
            "move-and-turn middle early-port-45",
            "moves 10 cm, then turns 45° to port, then moves 5 cm",
            "ends at (86.5, 118.5), heading 315°",
        ),
    ],
)
def test_a_course_and_where_it_leads(action, words, result):
    table = Table([ship(name="Vigil", y=105)], [], [marker(y=112)])
    assert table.position.describe(action) == f"Vigil {words}"
    assert result in odds_text(table, action)


@pytest.mark.parametrize(
    ("markers", "told"),
    [
        ([marker(y=100)], "Blue's salvo of 6 runs off the table."),
        ([marker(y=100, torpedo="guided")], "Blue's guided salvo of 6 runs off the table."),
        ([marker(phases_left=1)], "Blue's salvo of 6 runs out of fuel."),
        (
            [marker(), marker(2, y=50, side="red")],
            "Blue's salvo of 6 meets Red's salvo of 2, and both are lost.",
        ),
    ],
)
def test_the_end_of_a_marker(markers, told):
    assert Table(markers=markers).do("move least").story == [told, REDS_TURN]


def test_repairs_and_fires():
    table = Table([ship(name="Vigil", criticals=["fire", "port"])], phase="end").roll(1)
    assert question(table) == "What does Vigil repair? (1 repair left)"
    assert table.do("repair port").story[:3] == [
        "Vigil repairs its port weapons.",
        "1 fire burns on aboard Vigil.",
        "Vigil takes 1 damage (7 hits left).",
    ]


@pytest.mark.parametrize(
    ("critical", "told"),
    [("fire", "Vigil puts out a fire."), ("engines", "Vigil repairs its engines.")],
)
def test_a_repair_that_needs_no_choice_is_told(critical, told):
    assert told in Table([ship(name="Vigil", criticals=[critical])], phase="end").roll(1).story


def test_half_a_point_is_told():
    table = Table([ship("frigate", name="Vigil", y=115)], [mark(y=119)], tenders=False)
    assert table.do("move least").story[-1].endswith("by 17.5 points to 0.")


def test_the_ending():
    table = Table([ship(name="Vigil", y=115)], [mark()], tenders=False).do("move least")
    assert table.story == [
        "Vigil leaves the table.",
        "A fleet has no ships left: Red wins, by 108 points to 0.",
    ]
