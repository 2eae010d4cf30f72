"""Scenario files: stock ships, errors, positions in mid-fight, and survivors."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest
from support.dance import Table, engaged, fight, frigate, gun, hulk

from voidmind.games.dance.render.text import picture
from voidmind.games.dance.rules.codes import Harm, Step
from voidmind.rules.core.action_space import slug
from voidmind.scenarios import RandomDice, VoidmindError, load

STOCK = {
    "transport": ((4, -5, 10, 13, 40, 1, 1), "prow macrocannon, port macrocannon"),
    "raider": ((9, 25, 10, 16, 30, 1, 1), "prow macrocannon, dorsal macrocannon"),
    "frigate": ((8, 20, 15, 18, 35, 2, 1), "dorsal macrocannon 1, dorsal macrocannon 2"),
    "light-cruiser": ((7, 15, 20, 19, 60, 1, 1), "prow lance, port broadside, starboard broadside"),
    "cruiser": (
        (5, 10, 10, 20, 70, 2, 2),
        "prow macrocannon, port broadside, starboard broadside, port lance, starboard lance",
    ),
    "battlecruiser": (
        (5, 10, 10, 20, 70, 2, 2),
        "prow macrocannon, port broadside, starboard broadside, port lance, starboard lance, "
        "dorsal lance battery",
    ),
    "grand-cruiser": (
        (5, 5, 10, 21, 90, 3, 2),
        "port broadside 1, starboard broadside 1, port broadside 2, starboard broadside 2, "
        "port lance, starboard lance",
    ),
}


@pytest.mark.parametrize("ship_class", STOCK)
def test_the_stock_ships(ship_class):
    table = Table(**{"class": ship_class})
    keys = "speed", "manoeuvrability", "detection", "armour", "hull", "turrets", "shields"
    numbers = tuple(getattr(table.position.setup.designs[0], key) for key in keys)
    assert (numbers, ", ".join(table.names.weapons[0])) == STOCK[ship_class]


def pending(step, **facts):
    return fight(turn=engaged(pending={"step": step} | facts))


ERRORS = [
    (fight({"class": "crusier"}), "npc[1].class", "Did you mean 'cruiser'?"),
    (fight(hulk(sheilds=1)), "npc[1].sheilds", "Did you mean 'shields'?"),
    (fight(hulk(hull=999)), "npc[1].hull", "from 1 to 120"),
    (fight(hull_left=36), "players[1].hull_left", "above the ship's 35"),
    (fight(*[hulk()] * 9), "npc", "at most 8"),
    (fight() | {"players": []}, "players", "at least 1"),
    (fight(weapons=["lance"]), "players[1].weapons[1]", "needs a mount and a kind"),
    (fight(weapons=[gun("lance", damage="2d6")]), "players[1].weapons[1].damage", "1d10+2"),
    (fight(weapons=[gun("broadside", damage="2d10")]), "players[1].weapons[1].damage", "merge"),
    (fight(weapons=[gun("lance", salvoes=2)]), "players[1].weapons[1].salvoes", "Remove it"),
    (fight(prow="lance", weapons=[]), "players[1].prow", "beside 'weapons'"),
    (fight(out=["sensers"]), "players[1].out[1]", "sensors"),
    (fight(destroyed=["bridge"]), "players[1].destroyed[1]", "a component"),
    (fight(blast="warp"), "players[1].blast", "fate: destroyed"),
    (fight(morale=201), "players[1].morale", "from 1 to 200"),
    (fight(morale=90, max_morale=80), "players[1].morale", "above its max_morale of 80"),
    (fight(officers=["A"] * 13), "players[1].officers", "at most 12"),
    (fight(disabled=["sensors"]), "players[1].disabled[1]", "the thrusters or engines"),
    (fight(repairs={"sensors": 2}), "players[1].repairs.sensors", "that is out"),
    (fight(boarding="Lantern"), "players[1].boarding", "an enemy"),
    (fight(hulk(boarding="Lantern"), boarding="Tithe"), "npc[1].boarding", "the boarder only"),
    (fight(faltered=True), "players[1].faltered", "in a boarding action"),
    (fight(boarding="Tithe", turn=engaged()), "turn.phase", "in a boarding action"),
    (fight(turn={"pending": "break-roll"}), "turn.pending", "Add 'boarding'"),
    (fight(turn={"busy": ["Ann"]}), "turn.busy[1]", "an officer of Lantern"),
    (fight(initiative=4), "players[1].initiative", "'order'"),
    (fight(quarry="Tithe"), "quarry", "objective: hunt"),
    (fight(objective="hunt", quarry="Lantern"), "quarry", "an NPC ship"),
    (fight(rulings={"degrees": "gross"}), "rulings.degrees", "net, own"),
    (fight(rulings={"nova_penalty": -20}), "rulings.nova_penalty", "without its sign"),
    (fight(turn={"round": 13}), "turn.round", "round_limit of 12"),
    (fight(turn={"period": "surprise"}), "turn.period", "needs a side with surprise"),
    (fight(turn={"order": ["Tithe"]}), "turn.order", "leaves out 'Lantern'"),
    (fight(turn={"ship": "Tythe"}), "turn.ship", "Tithe"),
    (fight(turn={"used": ["aid", "lock-on"]}), "turn.used", "officers"),
    (fight(turn=engaged(target="Lantern")), "turn.engaged[1].target", "an enemy"),
    (fight(turn=engaged(phase="helm")), "turn.engaged", "Change 'phase'"),
    (pending("hit-roll", target="Tithe"), "turn.pending.weapons", "is missing"),
    (pending("lock-roll", count=1), "turn.pending.count", "Remove it"),
    (pending("bear", target="Tithe", count=9), "turn.pending.count", "from 0 to 4"),
    (
        fight(turn={"aftermath": {"step": "evade-roll", "ship": "Tithe"}}),
        "turn.aftermath.blast",
        "is missing",
    ),
]


@pytest.mark.parametrize(("data", "field", "advice"), ERRORS, ids=[each[1] for each in ERRORS])
def test_an_error_names_its_field_and_its_fix(data, field, advice):
    with pytest.raises(VoidmindError) as error:
        load(data)
    assert str(error.value).startswith(f"scenario: {field}: ")
    assert advice in str(error.value)


def test_a_written_position_goes_on_from_where_it_says():
    bearing = {"step": "bear", "target": "Lantern", "count": 1}
    turn = {"round": 4, "ship": "Tithe", "lock": 10, "used": ["lock-on"], "pending": bearing}
    table = Table(turn=turn).do("bear-short fore").do("salvo players1", [100], [100])
    assert (table.to_hit, table.state.round_number, table.actor) == (60, 5, "Lantern")


ARSENAL = [
    "keel broadside",
    "keel lance",
    "keel guided torpedoes",
    "keel nova cannon",
    "keel bomber bay",
    "keel assault bay",
]

GRAPPLED = Step.BREAK_ROLL, Step.BOARDING_ROLL


def written_turns(step):
    """Turns, most of them faulty, that a person might write with this step pending."""
    settings = {}, engaged(), engaged("short"), engaged("standoff", "Lantern", pursuer="Tithe")
    if isinstance(step, Harm):
        extras = {}, {"count": 2}, {"blast": "plasma"}
        for turn, ship, extra in product(settings, ("Lantern", "Tithe"), extras):
            yield turn | {"aftermath": {"step": slug(step), "ship": ship} | extra}
        return
    aims = [{}, {"part": "sensors"}]
    for target in ("Lantern", "Tithe"):
        aims += [{"target": target}, *({"target": target, "weapons": [each]} for each in ARSENAL)]
    for turn, aim, count in product(settings, aims, ({}, {"count": 1}, {"count": 2})):
        yield turn | {"pending": {"step": slug(step)} | aim | count}


@pytest.mark.slow
@pytest.mark.parametrize("step", [*list(Step)[1:], *list(Harm)[1:]], ids=slug)
def test_whatever_loads_can_be_told_saved_and_played_on(step):
    ship, scenarios = {"weapons": ARSENAL, "hull_left": 3, "out": ["sensors"]}, []
    for turn in written_turns(step):
        with suppress(VoidmindError):
            keys = ship | {"boarding": "Tithe"} if any(step is each for each in GRAPPLED) else ship
            data = fight(frigate(**ship), frigate(), turn=turn, plain=False, **keys)
            scenarios.append(load(data))
    assert scenarios
    for seed, scenario in enumerate(scenarios):
        position, random, dice = scenario.start(), Random(seed), RandomDice(seed)
        for _ in range(6):
            assert load(scenario.at(position).as_data()).start() == position
            assert max(map(len, picture(position).splitlines())) <= 100
            if position.is_over:
                break
            if position.is_chance:
                events = position.roll(dice).events
            else:
                events = position.apply(random.choice(position.legal_actions())).events
            assert all(line.endswith(".") for line in position.narrate(events))


def survivors(*npc, **keys):
    return load(fight(*npc, **keys)).survivors()


def test_survivors_keep_their_damage_but_not_the_moment():
    lasting = {"prow": "torpedoes", "hull_left": 9, "morale": 50, "out": ["bridge"]}
    lasting |= {"destroyed": ["shields"], "salvoes_left": {"prow torpedoes": 1}}
    passing = {"burning": True, "reloading": ["prow torpedoes"], "aid": 5, "took_short_range": True}
    keys = {"objective": "escape", "surprise": "npc", "turn": {"round": 7}}
    after = survivors(**lasting, **passing, **keys).as_data()
    assert after["players"] == [frigate(name="Lantern") | lasting]
    assert not {"turn", "objective", "surprise"} & after.keys()


@pytest.mark.parametrize(
    ("npc", "names"),
    [
        ([hulk(fate="destroyed"), hulk(fate="surrendered"), hulk(fate="gone")], ["Frigate 3"]),
        ([hulk(fate="destroyed")], ["The next enemy"]),
        ([frigate(hull_left=0)], ["Tithe", "The next enemy"]),
        ([frigate(hull_left=0)] * 8, ["Tithe", *(f"Frigate {n}" for n in range(2, 9))]),
    ],
)
def test_the_next_fight_is_never_over_before_it_starts(npc, names):
    after = survivors(*npc, hull_left=0)
    assert [ship.name for ship in after.file.npc] == names
    assert not after.start().is_over


def test_a_lost_side_leaves_no_survivors():
    with pytest.raises(VoidmindError, match="no one to carry on"):
        survivors(fate="surrendered")
