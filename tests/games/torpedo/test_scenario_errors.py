"""An error in a scenario names its field, and how to put it right."""

import pytest
from support.torpedo import fight, gunship, mark, marker, ship

from voidmind.scenarios import VoidmindError, load


def blue(kind="cruiser", **keys):
    return fight([ship(kind, **keys)])


def flying(phase="movement", **keys):
    return fight([], [mark()], [marker(**keys)], phase=phase)


def pending(step, phase="shooting", **facts):
    fleets = [gunship("prow lance 2@30")], [mark(), ship(y=100, name="Far")]
    return fight(*fleets, [marker()], phase=phase, pending={"step": step} | facts)


SHOT = {"ship": "Vigil", "gun": "prow lance"}
SALVO = {"phase": "ordnance", "marker": 1, "target": "Mark"}
ERRORS = [
    (blue("crusier"), "blue[1].class", "Did you mean 'cruiser'"),
    (blue(armuor=5), "blue[1].armuor", "Did you mean 'armour'"),
    (blue(x=181), "blue[1].at", "180 cm by 120 cm"),
    (blue(at=[90]), "blue[1].at", "two numbers"),
    (blue(heading=400), "blue[1].heading", "360"),
    (blue(speed=41), "blue[1].speed", "0 to 40 cm"),
    (blue(speed="nan"), "blue[1].speed", "0 to 40 cm"),
    (blue("platform", speed=5), "blue[1].speed", "0 for a defence"),
    (blue(turn=60), "blue[1].turn", "0, 45 or 90"),
    (blue(guns=["big gun"]), "blue[1].guns[1]", "port battery 6@30"),
    (blue(guns=["port lance 1@30"] * 11), "blue[1].guns", "10"),
    (blue(hits_left=9), "blue[1].hits_left", "ship's 8"),
    (blue(hits_left=0), "blue[1].hits_left", "'fate'"),
    (blue("frigate", fate="hulk"), "blue[1].fate", "'destroyed'"),
    (blue(fate="absent"), "blue[1].fate", "fighting, hulk"),
    (blue(fate="left", blast=2), "blue[1].blast", "on the table"),
    (blue(criticals=["breach"]), "blue[1].criticals[1]", "hits_left"),
    (blue(criticals=["fire", "dorsal"]), "blue[1].criticals[2]", "nothing for a dorsal"),
    (fight([ship(order="lock-on")], side="red"), "blue[1].order", "own side's"),
    (blue("platform", order="full-ahead"), "blue[1].order", "can't move"),
    (blue(fired=["port battery"]), "blue[1].fired", "shooting phase"),
    (blue(fired=["prot battery"]), "blue[1].fired[1]", "port battery"),
    (blue(name="Red tender"), "red[1].name", "Red tender"),
    (fight(red=[ship()], tenders=False), "blue", "1"),
    (fight([ship()] * 20), "blue", "20"),
    (fight(markers=[marker()] * 121), "markers", "120"),
    (flying(strength=0), "markers[1].strength", "1 to 24"),
    (flying(y=121), "markers[1].at", "off the table"),
    (flying(spares=["Marc"]), "markers[1].spares", "Mark"),
    (flying(progress="done"), "markers[1].progress", "ordnance phase"),
    (flying("ordnance", travelled=5), "markers[1]", "progress: running"),
    (flying("ordnance", progress="running", travelled=31), "markers[1].travelled", "torpedo_speed"),
    (flying(crossed_by="Mark"), "markers[1]", "both"),
    (flying("end", crossed_by="Mark", crossed=["abeam"]), "markers[1].crossed_by", "movement"),
    (fight(rulings={"torpedo_rule": "hous"}), "rulings.torpedo_rule", "Did you mean 'house'"),
    (fight(rulings={"torpedo_speed": 0}), "rulings.torpedo_speed", "5 to 60"),
    (fight(round=9), "turn.round", "round_limit of 8"),
    (fight(side=None, phase="shooting"), "turn.phase", "'side'"),
    (fight(phase="roll-off"), "turn.phase", "Remove"),
    (fight(phase="end", orders_over=True), "turn.orders_over", "movement"),
    (pending("helm"), "turn.pending.step", "Remove 'pending'"),
    (pending("gunnery", **SHOT), "turn.pending.target", "is missing"),
    (pending("gunnery", **SHOT, target="Far"), "turn.pending.target", "dice against"),
    (pending("gunnery", "end", **SHOT, target="Mark"), "turn.pending.step", "shooting phase"),
    (pending("intercept", **SHOT, marker=1), "turn.pending.marker", "enemy's"),
    (pending("saves", target="Mark", amount=1, marker=1), "turn.pending.marker", "Remove it"),
    (pending("wreck", target="Mark"), "turn.pending.target", "fate: hulk"),
    (pending("blast", target="Mark"), "turn.pending.target", "no 'blast'"),
    (pending("repair", "end", ship="Vigil", amount=1), "turn.pending.ship", "no critical"),
    (pending("order-test", "movement", ship="Vigil", order="reload"), "turn.pending.order", "open"),
    (pending("turrets", **SALVO | {"marker": 2}, aspect="away"), "turn.pending.marker", "list"),
    (pending("straddle", **SALVO, aspects=["away"]), "turn.pending.aspects", "two or more"),
    (pending("penetration", **SALVO, aspect="away", amount=7), "turn.pending.amount", "strength"),
]


@pytest.mark.parametrize(("data", "field", "advice"), ERRORS, ids=[each[1] for each in ERRORS])
def test_an_error_names_its_field_and_its_fix(data, field, advice):
    with pytest.raises(VoidmindError) as error:
        load(data)
    prefix = f"scenario: {field}: "
    assert str(error.value).startswith(prefix)
    assert advice in str(error.value).removeprefix(prefix)
