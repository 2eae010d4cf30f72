"""The script leaves out what can come to nothing, and takes each action where it plainly pays."""

import pytest
from support.dance import FullTable, Table, engaged, firing, frigate, gun, hulk

from voidmind.agents import ask, make_agent


def choice(table):
    return table.position.action_name(ask(make_agent("scripted", seed=1), table.position))


@pytest.mark.parametrize(("out", "fires"), [([], True), (["sensors"], False)])
def test_it_fires_only_a_shot_that_can_hit(out, fires):
    table = firing("dorsal lance", distance="long", out=out).do("aid", [100])
    assert choice(table) == ("fire weapon1 npc1" if fires else "pass")


def test_it_chases_only_a_quarry_that_it_can_catch():
    def gain(crew):
        position = Table(hulk(crew=crew), objective="escape").do("run", [1]).position
        ratings = make_agent("scripted").ratings(position)
        return ratings[position.legal_action("chase npc1")] - ratings[position.legal_action("pass")]

    assert gain(20) < min(0, gain(40))


CLOSE = {"turn": engaged("short"), "actions": 0}
IDLE = {"turn": engaged("long", used=["aid"]), "weapons": []}
HURT = {"hull_left": 20, "morale": 45, "population": 55}
GIANT = {"class": "grand-cruiser", "crew": 60}


@pytest.mark.parametrize(
    ("npc", "keys", "order"),
    [
        (
            frigate(),
            CLOSE | {"components": ["armoured prow", "ram"], "weapons": [gun("macrocannon")]},
            "ram npc1",
        ),
        (frigate(**HURT), CLOSE | {"components": ["barracks"], "armour": 10}, "board npc1"),
        (GIANT, CLOSE | {"weapons": ["dorsal broadside"] * 2, "crew": 60}, "salvo npc1"),
        (
            frigate(out=["shields"]),
            {"turn": engaged(), "components": ["teleporter"]},
            "hit-and-run npc1",
        ),
        (
            frigate(),
            {"turn": engaged(), "weapons": ["keel bomber bay"], "actions": 0},
            "fire weapon1 npc1",
        ),
        (GIANT, {"objective": "survive", "hull_left": 9, "actions": 0}, "evade"),
        (GIANT | {"boarding": "Lantern"}, {"actions": 0, "crew": 60, "morale": 50}, "break-free"),
        (frigate(**HURT), {"boarding": "Tithe", "components": ["barracks"], "actions": 0}, "pass"),
        (frigate(boarding="Lantern"), {"skills": {"pilot": 1, "command": 70}}, "repel-boarders"),
        (
            frigate(),
            IDLE | {"population": 55, "population_lost": 9, "skills": {"medicae": 70}},
            "triage",
        ),
        (frigate(), IDLE | {"morale": 45, "skills": {"deceive": 70}}, "disinformation"),
        (
            frigate(),
            IDLE
            | {
                "morale": 45,
                "morale_lost": 9,
                "officers": [{"name": "Cy", "skills": {"willpower": 90}}],
            },
            "hold-fast",
        ),
        (
            frigate(),
            {"turn": engaged("long", used=["lock-on"]), "crew": 60, "skills": {"charm": 90}},
            "backs-into-it",
        ),
        (
            frigate(),
            {
                "turn": engaged(lock=15),
                "weapons": [gun("macrocannon", strength=1), gun("broadside")],
            },
            "aim weapon2",
        ),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_it_takes_the_action_that_the_position_calls_for(npc, keys, order):
    assert choice(FullTable(npc, **keys)) == order
