"""Blips, false blips, and blips with no identity."""

import pytest
from support.boarding import DOOR, ON_TARGET, Table, marked, plan, unit

from voidmind.games.boarding.rules.codes import Place


def hidden(attacker, defender="D5", phase="move", room=".", rulings=None, **keys):
    return Table(attacker, defender, phase, room, {"blips": True} | (rulings or {}), **keys)


def army(*units, false=(), blips=()):
    listed = [unit(each) if isinstance(each, str) else each for each in units]
    return {"units": listed, "false_blips": list(false), "blips": list(blips)}


def unknown(*squares):
    """Marines, bikes and false blips, any of which may be on these squares."""
    return army(unit(None), unit(None, move=12), blips=squares)


def pick_blip(table):
    """Whichever unit stands for the side's first blip."""
    table.position.apply(table.position.legal_actions()[0])
    return table


def test_units_start_as_blips_unless_the_ruling_is_off():
    assert not hidden("A2").token("a1").revealed
    assert Table("A2", "D5").token("a1").revealed


@pytest.mark.parametrize(
    ("rulings", "count"), [({}, 3), ({"false_blips": 1}, 1), ({"blips": False}, 0)]
)
def test_how_many_false_blips_a_side_has(rulings, count):
    assert len(hidden("A2", rulings=rulings).offered("unit false")) == count


def test_blips_in_sight_of_each_other_are_revealed():
    table = hidden("A2", "L2")
    assert table.token("a1").revealed
    assert table.token("d1").revealed


def test_a_glimpse_in_the_middle_of_a_move_reveals_both():
    table = hidden("G2", "H6")
    assert not table.token("d1").revealed
    table.move("I2")
    assert (table.token("a1").revealed, table.token("d1").revealed) == (True, True)


def test_opening_a_door_reveals_what_is_behind_it():
    assert hidden("D3").pick().do(f"open {DOOR}").token("d1").revealed


def test_a_fleeing_unit_sees_what_it_passes():
    runner = unit("C2", [{"count": 5, "profile": "marine", "left": 1}], "falling-back")
    deck = marked(plan(), B1=".").replace("|. |. ", "|.  . ")
    table = hidden([runner, "reserve"], "B1", "rooms", deck=deck)
    assert not table.token("d1").revealed
    assert table.do("pass", 12).token("d1").revealed


def test_a_false_blip_moves_like_infantry_and_disappears_when_seen():
    table = hidden(army("A1", false=["G2"]), "H6").pick("false1")
    assert "J2" not in table.squares
    assert (table.to("I2").at("af1"), table.points) == ("gone", (0, 0))


def test_a_false_blip_opens_doors():
    assert hidden(army("A1", false=["D3"]), "reserve").move("D4", by="false1").door == "open"


def test_a_false_blip_seen_in_a_doorway_goes_no_further():
    table = hidden(army("A1", false=["D3"]), ["D5", "C4"]).move("D4", by="false1")
    assert (table.at("af1"), table.door) == ("gone", "closed")
    assert (table.token("d1").revealed, table.token("d2").revealed) == (True, False)


def test_a_blip_that_moved_twelve_inches_is_not_infantry():
    table = hidden([unit("A2", move=12), "A1"])
    assert table.may_be("a1") == {"a1", "a2", "false"}
    assert table.move("E2").may_be("a1") == {"a1"}
    worlds = (table.position.resample("defender", seed) for seed in range(10))
    square = table.token("a1").square
    assert {
        each.unit for world in worlds for each in world.state.tokens if each.square == square
    } == {0}


def test_a_blips_pace_shows_after_a_roll_for_debris_too():
    table = hidden([unit("A2", move=12), "A1"], ship={"damaged": ["A3"]})
    assert table.pick().do("debris", 3).to("C2").may_be("a1") == {"a1"}


def test_a_blip_in_a_narrow_square_is_not_a_walker():
    table = hidden(["H3", unit("A1", "1 walker")], deck=marked(plan(), H4="="))
    assert table.move("H5").may_be("a1") == {"a1", "false"}


def test_a_revealed_unit_is_no_other_blip():
    assert hidden(["H2", "A1"], "H6").may_be("a2") == {"a2", "false"}


def test_a_blip_cannot_be_charged():
    assert hidden("G3", "H5", "charge").legal == {"pass"}


@pytest.mark.parametrize("reveals", [True, False])
def test_scoring_or_using_a_room_reveals_a_blip(reveals):
    rulings = {"rooms_reveal": reveals}
    scored = hidden("D5", "L2", "start", "H", rulings | {"scoring_from_turn": 1})
    assert (scored.points, scored.token("a1").revealed) == ((1, 0), reveals)
    used = hidden("D5", "L2", "start", "C", rulings | {"scoring_from_turn": 2})
    assert not used.token("a1").revealed
    assert used.do("control shields").token("a1").revealed == reveals
    assert scored.may_be("a1") == used.may_be("a1") == {"a1"}


@pytest.mark.parametrize("reveals", [True, False])
def test_a_false_blip_never_holds_a_room(reveals):
    rulings = {"rooms_reveal": reveals, "scoring_from_turn": 1}
    table = hidden(army("A1", false=["D5"]), "reserve", "start", "C", rulings)
    assert (table.points, table.legal) == ((0, 0), {"pass"})
    assert (table.at("af1"), table.may_be("af1")) == ("gone" if reveals else "D5", {"false"})


@pytest.mark.parametrize("reveals", [True, False])
@pytest.mark.parametrize("real", [True, False])
def test_only_a_real_blip_contests_a_room(real, reveals):
    defender = army("E4") if real else army("L2", false=["E4"])
    rulings = {"rooms_reveal": reveals}
    table = hidden("C4", defender, "start", "V", rulings, ship={"destroyed": ["D4"]})
    assert ("search" in table.legal) != real
    assert table.token("d1" if real else "df1").revealed == reveals


def test_the_tower_reveals_the_blips_that_it_hits():
    def struck(square, *dice):
        table = hidden("D5", army("L2", false=["J2"]), "shoot", "W")
        return table.do("tower").to(square, ON_TARGET, *dice)

    assert struck("L2", 0).token("d1").revealed
    assert struck("J2").at("df1") == "gone"
    assert not struck("J2").token("d1").revealed


@pytest.mark.parametrize(
    ("answer", "name", "at"), [("unit2", "d2", "H6"), ("false2", "df2", "gone")]
)
def test_a_blip_with_no_identity_is_declared_once_seen(answer, name, at):
    table = hidden("G2", unknown("H6")).move("H2")
    assert (table.position.to_move, len(table.offered("declare"))) == ("defender", 5)
    assert table.do(f"declare {answer}").at(name) == at
    assert table.position.to_move == "attacker"


def test_a_declaration_must_fit_the_blips_history():
    table = pick_blip(hidden(unknown("D2"), "H6")).to("H2")
    assert table.legal == {"declare unit2"}


def test_a_blip_destroyed_unseen_is_declared_and_then_removed():
    turn = {"side": "defender"}
    table = hidden("D5", unknown("A2"), "charge", ship={"decaying": True}, turn=turn)
    table.do("pass", 2).do("declare unit2")
    assert (table.at("d2"), table.models("d2"), table.models("d1")) == ("gone", 0, 5)


def test_a_blip_with_no_identity_is_declared_before_its_room_scores():
    for answer, points in ("unit1", 1), ("false1", 0):
        table = hidden(unknown("D5"), "L2", "start", "H", turn={"number": 2})
        assert table.do(f"declare {answer}").points == (points, 0)


def waiting(army, **rulings):
    return Table(army, rulings={"blips": True, "false_blips": 3} | rulings)


def texts(table):
    return {table.position.describe(each): each for each in table.position.legal_actions()}


@pytest.mark.parametrize(("keeps", "moved"), [(True, 7), (False, 1)])
def test_choosing_blip_seven_with_no_identity_moves_blip_seven(keeps, moved):
    table = waiting({"units": ["5 marines"] * 4, "blips": [{}] * 7}, blips_keep_numbers=keeps)
    table.position.apply(texts(table)["Choose the attacker's blip 7 to move"])
    log = table.position.narrate(table.to("A2").events, 1)
    assert log == [
        f"The attacker's blip {moved} moves to {table.position.narrator.names.place(4)}."
    ]


def test_a_unit_keeps_the_number_that_the_file_gives_it():
    table = waiting([unit(None, blip=4), unit(None), unit(None)]).move("A2")
    assert table.state.tokens[3].place == Place.ABOARD


def test_a_number_tells_nothing_of_the_army_list_and_is_kept_in_reserve():
    def seen_by_the_defender(first, second):
        table = waiting([unit(None), unit(None, "1 walker"), unit(None, "9 brutes")])
        log = table.pick(first).do("reserve").events + table.move("A2", by=second).events
        return table.position.narrate(log, 1), bytes(table.position.view(1).state)

    assert seen_by_the_defender(1, 2) == seen_by_the_defender(3, 1)
    table = waiting([unit(None), unit(None)])
    table.pick(2).do("reserve").pick(1).do("reserve").until("rooms", "attacker", 6, 6).do(
        "pass"
    ).move("A2")
    assert table.state.tokens[1].place == Place.ABOARD
