"""A void fight as plain text: a plot of the ships round the players, then each ship's tracks."""

from collections.abc import Iterator

from ....envs.render.text import WIDTH, gauge, joined, listed, wrap
from ....rules.core import Position
from ....rules.missions.facts import is_awaited
from ....rules.missions.secrets import expected
from ....rules.text.wording import counted, those_true
from ..rules.codes import (
    FIRST_NPC,
    PLAYER,
    Bearing,
    Condition,
    Cover,
    Critical,
    Fate,
    HeadingChange,
    Objective,
    Phase,
    Range,
)
from ..rules.damage import criticals_marked, criticals_to_lose
from ..rules.endings import is_beaten
from ..rules.facts import as_it_stands
from ..rules.geometry import (
    is_exposed,
    is_fighting,
    is_lined_up,
    is_ready,
    is_seen,
    is_under_way,
    needs_loading,
)
from ..rules.records import Design, Setup, Ship, State
from ..rules.throws import write_throw
from ..text import words
from ..text.narrator import VoidNarrator
from ..text.words import Names

_CELL = 10  # columns for one range band on the beam
_PER_CELL = 3  # ships on one line of it
_INDENT = " " * 5
_PROW = "/^\\"
# The way that a ship on each bearing points when closing, parallel or moving away.
_ARROWS = {Bearing.FORE: "v-^", Bearing.STARBOARD: "<|>", Bearing.AFT: "^-v", Bearing.PORT: ">|<"}
FATES = {
    Fate.ABSENT: "yet to arrive",
    Fate.DESTROYED: "destroyed",
    Fate.FLED: "fled",
    Fate.WARPED: "gone to warp",
    Fate.CAPTURED: "captured",
}


def picture(position: Position, viewer: int | None = None) -> str:
    """At most `WIDTH` columns. The players aren't shown ships that are hiding, and neither side
    an enemy that is yet to arrive."""
    position = position if viewer is None else position.seen_by(viewer)
    names = VoidNarrator.of(position).names
    setup, state = position.setup, position.state
    shown = listed_ships(position, viewer)
    friends = [index for index in shown if index < FIRST_NPC]
    sections = [
        wrap(heading_of(setup, state, VoidNarrator.of(position))),
        _plot(setup, state, names, friends),
        *(
            [line for index in side for line in _tracks(setup, state, names, index)]
            for side in (friends, shown[len(friends) :])
        ),
    ]
    return joined(sections)


def listed_ships(position: Position, viewer: int | None) -> list[int]:
    """`position` is as the viewer sees it."""
    coming, ships = expected(position, viewer), position.state.ships
    return [
        n for n in range(position.setup.npc_end) if ships[n].fate != Fate.ABSENT or coming >> n & 1
    ]


def _listed(label: str, items: list[str]) -> list[str]:
    return listed(f"{_INDENT}{label:<9}", items)


def heading_of(setup: Setup, state: State, narrator: VoidNarrator) -> str:
    now, rounds = state.round, f"Round {state.round_number} of {setup.rulings.round_limit}"
    if now.phase == Phase.OVER:
        return f"{rounds}. {narrator.ending(state)}"
    turn = {
        Phase.PLAYERS: f"players' turn, {counted(now.moves_left, 'move')} left",
        Phase.ALLIES: "allies' turn",
        Phase.NPC: "NPC turn",
    }.get(now.phase, "end of the round")
    well = " In a gravity well." if setup.rulings.gravity_well else ""
    objective = f" Objective: {_objective(setup, state, narrator.names)}."
    return f"{rounds}, {turn}.{objective * (not setup.mission.goal_count)}{well}"


def _objective(setup: Setup, state: State, names: Names) -> str:
    match setup.objective:
        case Objective.ESCAPE:
            needed = counted(setup.rulings.flee_rounds, "round")
            return f"escape ({state.command.rounds_clear} of {needed} clear of the enemy)"
        case Objective.SURVIVE:
            return "survive the last round"
        case Objective.HUNT:
            return f"hunt {names.ships[setup.quarry]} until {setup.rulings.hunt_needs.name.lower()}"
    here = [
        n
        for n in range(FIRST_NPC, setup.npc_end)
        if not is_awaited(setup.mission, state.progress, n)
    ]
    hulls = {index: setup.designs[index].hull for index in here}
    beaten = sum(hull for index, hull in hulls.items() if is_beaten(state.ships[index]))
    return f"defeat the enemy ({beaten} of {sum(hulls.values())} Hull beaten)"


def _markers(setup: Setup, state: State, names: Names, bearing: Bearing, band: Range) -> list[str]:
    markers = []
    for index in range(FIRST_NPC, setup.npc_end):
        ship = state.ships[index]
        if is_fighting(ship) and (ship.bearing, ship.range) == (bearing, band):
            still = "x" if is_exposed(ship) else "?"
            markers.append(
                names.tag(index) + (_ARROWS[bearing][ship.aspect] if is_under_way(ship) else still)
            )
    return markers


def _plot(setup: Setup, state: State, names: Names, friends: list[int]) -> list[str]:
    """A cross, with the players at its centre and their prow upwards."""
    side = " " * (_CELL * len(Range))
    middle = WIDTH - 2 * len(side) - 2

    def arm(bearing: Bearing, bands: list[Range]) -> Iterator[str]:
        for band in bands:
            ships = " ".join(_markers(setup, state, names, bearing, band)) or "."
            yield f"{band.name.lower():>{len(side) - 1}} {ships:^{middle}}"

    def beam(port: list[str], centre: str, starboard: list[str]) -> str:
        left, right = ("".join(f"{c:^{_CELL}}" for c in cells) for cells in (port, starboard))
        return f"{left}{centre:^{middle}}{right}"

    def cells(bearing: Bearing, bands: list[Range], row: int) -> list[str]:
        found = (_markers(setup, state, names, bearing, band)[row * _PER_CELL :] for band in bands)
        return [" ".join(each[:_PER_CELL]) or ("" if row else ".") for each in found]

    outward, inward = list(Range), list(Range)[::-1]
    afloat = [names.tag(index) for index in friends if is_fighting(state.ships[index])]
    rows = [
        beam(cells(Bearing.PORT, inward, row), centre, cells(Bearing.STARBOARD, outward, row))
        for row, centre in enumerate((f"[{' '.join(afloat)}]", ""))
    ]
    bands = [band.name.lower() for band in Range]
    return [
        f"{side}{'FORE':^{middle}}",
        *arm(Bearing.FORE, inward),
        f"{'  PORT':<{len(side)}}{_PROW:^{middle}}{'STARBOARD ':>{len(side)}}",
        *filter(str.strip, rows),
        beam(bands[::-1], "", bands),
        *arm(Bearing.AFT, outward),
        f"{side}{'AFT':^{middle}}",
        "An arrow is the way that a ship moves; - or | is parallel, x drifting and ? hidden.",
    ]


def _tracks(setup: Setup, state: State, names: Names, index: int) -> list[str]:
    ship, design = state.ships[index], as_it_stands(setup, state, index, Design())
    title, kind = names.ships[index], names.classes[index]
    if kind.lower() not in title.lower():
        title += f", {kind}"
    if not is_fighting(ship):
        return wrap(f"{title}: {FATES[ship.fate]}", f"{names.tag(index):>3}  ", _INDENT)
    if index >= FIRST_NPC:
        motion = f", {words.ASPECTS[ship.aspect]}" if is_under_way(ship) else ""
        title += f": {words.BEARINGS[ship.bearing]} {words.RANGES[ship.range]}{motion}"
    gauges = (
        gauge("Hull    ", ship.hull, design.hull),
        gauge("Shields", ship.shields, design.shields),
        f"Armour {design.armour}  Turrets {design.turrets}",
    )
    lines = [
        *wrap(title, f"{names.tag(index):>3}  ", _INDENT),
        _INDENT + "  ".join(gauges),
        *_listed("Weapons", list(weapon_facts(setup, state, names, index))),
    ]
    if index == PLAYER:
        facts = command_facts(setup, state, names)
        count = f"{criticals_marked(state.command)} of {criticals_to_lose(setup)} Criticals"
        facts["Marked"].insert(0, count)
        return lines + [line for label, items in facts.items() for line in _listed(label, items)]
    notes = list(notes_on(setup, state, index))
    return lines + _listed("Marked", conditions_of(ship)) + _listed("Now", notes)


def conditions_of(ship: Ship) -> list[str]:
    marks = ship.shields_down, ship.disarmed, ship.drifting
    return [words.CONDITION_NAMES[Condition(n)] for n, mark in enumerate(marks) if mark]


def weapon_facts(setup: Setup, state: State, names: Names, index: int) -> Iterator[str]:
    ship, design = state.ships[index], setup.designs[index]
    for number, name in enumerate(names.weapons[index]):
        weapon, facts = design.weapons[number], []
        if ship.disarmed or (index == PLAYER and state.command.offline[number]):
            facts.append("offline")
        elif not is_ready(setup, state, index, number):
            facts.append("empty")
        else:
            if needs_loading(weapon):
                facts.append(counted(ship.shots[number], "shot"))
            facts.append(_bearing_on(setup, state, names, index, number))
        status = ", ".join(filter(None, facts))
        special = f" [{', '.join(name.special)}]" if name.special else ""
        yield f"{name.label} {write_throw(weapon.damage)}{special}" + (
            f" ({status})" if status else ""
        )


def _bearing_on(setup: Setup, state: State, names: Names, index: int, number: int) -> str:
    weapon = setup.designs[index].weapons[number]
    if index >= FIRST_NPC:
        return "BEARS" if is_lined_up(weapon, state, index, PLAYER) else ""
    targets = [
        names.tag(target)
        for target, ship in enumerate(state.ships)
        if target >= FIRST_NPC
        and (is_seen(state, ship) if index == PLAYER else is_exposed(ship))
        and is_lined_up(weapon, state, index, target)
    ]
    return f"BEARS on {' '.join(targets)}" if targets else ""


def notes_on(setup: Setup, state: State, index: int) -> Iterator[str]:
    ship = state.ships[index]
    if index == state.round.actor and not state.task_count:
        yield "ACTS NEXT"
    if setup.objective == Objective.HUNT and index == setup.quarry:
        yield "the quarry"
    if ship.cover != Cover.NONE:
        yield f"hidden, {words.COVERS[ship.cover]}"
    elif ship.has_run_silent:
        yield "can't run silent again"
    if ship.surprised:
        yield "surprised, so it can't turn or circle"
    if ship.rounds_fleeing:
        yield f"fleeing, {ship.rounds_fleeing} of {setup.rulings.flee_rounds} rounds"


def command_facts(setup: Setup, state: State, names: Names) -> dict[str, list[str]]:
    """The tracks that only the players' ship has."""

    def named(ship: int) -> str:
        return "a hidden ship" if state.ships[ship].fate == Fate.ABSENT else names.ships[ship]

    command, now = state.command, state.round
    labels = names.weapon_labels(PLAYER)
    marked = [words.CRITICAL_NAMES[each] for each in Critical if command.criticals[each]]
    marked += [f"{label} offline" for n, label in enumerate(labels) if command.offline[n]]
    holds = {
        f"brace {command.brace}": command.brace,
        f"lock {command.lock} on {named(command.lock_target)}": command.lock,
        "+1 from a sweep": command.sweep_bonus,
    }
    later = command.boarders_due - 1
    due = f"in {counted(later, 'more round')}" if later else "as this round ends"
    notes = {
        f"BOARDERS from {named(command.boarders_from)} strike {due}": command.boarders_due,
        f"fuel -{command.fuel_penalty}": command.fuel_penalty,
        f"turning wide {words.TURNS.get(now.wide_turn)}": now.wide_turn != HeadingChange.NONE,
        "stopped": now.stopped,
    }
    officers = [
        f"{name} (has acted)" if now.has_acted[n] else name for n, name in enumerate(names.officers)
    ]
    return {
        "Marked": marked,
        "Holds": those_true(holds),
        "Now": those_true(notes),
        "Officers": [*officers, *(f"{name} (fallen)" for name in names.fallen)],
    }
