"""What the audit and `balance` may change in fleet action."""

from collections.abc import Iterator
from typing import Any

from ....rules.text.wording import with_article
from ....scenarios.files.documents import Place
from ....scenarios.plugins.changes import (
    append,
    change,
    listed,
    path_of,
    put,
    puts,
    raise_or_lower,
    unused_name,
)
from ....scenarios.plugins.parameters import Change, Classes, Parameters
from ....scenarios.scenario import Scenario
from ..rules.codes import (
    FLAG,
    IN_LINE,
    MAX_DICE,
    MAX_RATING,
    MAX_STAT,
    MAX_TYPES,
    MAX_UNITS,
    Condition,
    Element,
    EventKind,
)
from ..text.words import SIDE_NAMES
from .build import musters_in
from .menus import UnitTypes, build_type
from .muster import ELEMENT_KEYS, Muster
from .schema import StackFile, TurnFile

_ELEMENTS = "Screen", "First Wing", "Second Wing", "Third Wing"
_RATINGS = {"stress_gauge": "Stress Gauge", "cohesion": "Cohesion", "train": "Fleet Train"}
_UNIT_STATS = {"mobility": "Mobility", "firepower": "Firepower", "defense": "Defense", "ew": "EW"}
_REINFORCEMENTS = (1, "frigate"), (1, "cruiser"), (3, "cruiser"), (1, "heavy"), (3, "heavy")


def _stacks(muster: Muster) -> list[tuple[Place, StackFile]]:
    return [each for element in Element for each in muster.stacks(element) if each[1].count]


def _unit_count(muster: Muster) -> int:
    return sum(stack.count for _, stack in _stacks(muster)) + len(muster.commanders)


def _restacked(muster: Muster, place: Place, stacks: list[StackFile]) -> str:
    """Replaces an element's units whole, since a file writes most stacks as text."""
    *owner, key = place
    entry = getattr(dict(muster.parts)[tuple(owner)], str(key))
    if isinstance(entry, list):
        return put(path_of(place), [stack.as_data() for stack in stacks])
    return put(path_of(place), entry.model_copy(update={"units": stacks}).as_data())


def _listed_at(muster: Muster, place: Place) -> list[StackFile]:
    return [stack for here, stack in _stacks(muster) if here[:-1] == place]


def _strengthened(muster: Muster, defense: int) -> list[str]:
    """A starting strength that the file gives must cover every unit that it lists."""
    strength = muster.file.strength
    return puts(path_of(muster.place), strength=strength + defense) if strength and defense else []


def _rerated(muster: Muster, key: str, step: int) -> list[str]:
    value, path, left = muster.rating(key) + step, path_of(muster.place), muster.file.cohesion_left
    if not 1 <= value <= MAX_RATING:
        return []
    if key == "cohesion" and left:
        return puts(path, cohesion=value, cohesion_left=max(0, left + step))
    return [put(f"{path}.{key}", value)]


def _flag_dice(scenario: Scenario, muster: Muster, step: int) -> list[str]:
    place, officer = muster.commanders[FLAG]
    dice = (officer.dice or scenario.file.rulings.character_dice) + step
    return puts(path_of(place), dice=dice) if 1 <= dice <= MAX_DICE else []


def _staff_dice(scenario: Scenario, muster: Muster, step: int) -> Iterator[str]:
    for place, officer in muster.staff.values():
        dice = (officer.dice or scenario.file.rulings.character_dice) + step
        if not 1 <= dice <= MAX_DICE:
            continue
        if place == muster.place:  # the one that a fleet has if it lists none
            yield put(f"{path_of(place)}.staff", [{"dice": dice}])
        else:
            yield put(f"{path_of(place)}.dice", dice)


def _improved(scenario: Scenario, muster: Muster, stat: str) -> Iterator[str]:
    """Both fleets share the unit types, so this one's units get improved copies, if those fit."""
    types, stacks = UnitTypes(scenario.file), _stacks(muster)
    names = [stack.type for _, stack in stacks]
    names += [officer.flagship or "" for _, officer in muster.commanders.values()]
    numbers = {name: types.number_of(name) for name in names}
    copies: dict[int, dict[str, Any]] = {}
    for number in sorted(set(numbers.values())):
        usual = types.listed[number]
        copy = {"name": unused_name(usual.name, types.names), "like": usual.name}
        copies[number] = copy | {stat: min(MAX_STAT, getattr(usual, stat) + 1)}
    if len(types.listed) + len(copies) > MAX_TYPES:
        return
    renamed = {name: copies[number]["name"] for name, number in numbers.items()}
    yield from (append("unit_types", copy) for copy in copies.values())
    for place in dict.fromkeys(place[:-1] for place, _ in stacks):
        old = _listed_at(muster, place)
        new = [stack.model_copy(update={"type": renamed[stack.type]}) for stack in old]
        yield _restacked(muster, place, new)
    for place, officer in muster.commanders.values():
        yield put(f"{path_of(place)}.flagship", renamed[officer.flagship or ""])
    yield from _strengthened(muster, _unit_count(muster) * (stat == "defense"))


@listed
def _stats(scenario: Scenario, side: int) -> Iterator[Change]:
    muster = musters_in(scenario.file)[side]
    for key, words in _RATINGS.items():
        yield change(f"+1 {words}", *_rerated(muster, key, 1))
    for key, words in _UNIT_STATS.items():
        yield change(f"+1 {words}", *_improved(scenario, muster, key))
    yield change("+1 die for the Flag Officer", *_flag_dice(scenario, muster, 1))
    yield change("+1 die for the Staff", *_staff_dice(scenario, muster, 1))


@listed
def _changes(scenario: Scenario, side: int) -> Iterator[Change]:
    muster, name = musters_in(scenario.file)[side], SIDE_NAMES[side]
    for step in (1, -1):
        verb = raise_or_lower(step)
        for key, words in _RATINGS.items():
            text = f"{verb} {name}'s {words} to {muster.rating(key) + step}"
            yield change(text, *_rerated(muster, key, step))
        text = f"{verb} the dice of {name}'s Flag Officer by 1"
        yield change(text, *_flag_dice(scenario, muster, step))
        yield change(
            f"{verb} the dice of {name}'s Staff by 1", *_staff_dice(scenario, muster, step)
        )
    yield from _reinforcements(scenario, muster, name)
    yield from _losses(scenario, muster, name)


def _reinforcements(scenario: Scenario, muster: Muster, name: str) -> Iterator[Change]:
    types, room = UnitTypes(scenario.file), MAX_UNITS - _unit_count(muster)
    wings = map(Element, range(Element.WING1, IN_LINE))
    thinnest = min(wings, key=lambda wing: sum(each.count for _, each in muster.stacks(wing)))
    for count, kind in _REINFORCEMENTS:
        if count > room:
            continue
        element = Element.SCREEN if kind == "frigate" else thinnest
        place, unit = (*muster.place, ELEMENT_KEYS[element]), types.listed[types.number_of(kind)]
        stacks = [*_listed_at(muster, place), StackFile(count=count, type=kind)]
        yield change(
            f"add {_counted(count, unit.name)} to {name}'s {_ELEMENTS[element]}",
            _restacked(muster, place, stacks),
            *_strengthened(muster, count * build_type(unit, scenario.file.rulings).defense),
        )


def _losses(scenario: Scenario, muster: Muster, name: str) -> Iterator[Change]:
    """From the largest free and Ready stack of each type."""
    types, largest = UnitTypes(scenario.file), {}
    for place, stack in sorted(_stacks(muster), key=lambda each: each[1].count):
        is_free = stack.melee is None and stack.condition == Condition.READY
        if is_free and place[-2] in ELEMENT_KEYS[:IN_LINE]:
            largest[types.number_of(stack.type)] = place, stack
    for number, (place, stack) in sorted(largest.items()):
        kind, where = types.names[number], f"{name}'s {_ELEMENTS[ELEMENT_KEYS.index(place[-2])]}"
        others = [each for each in _listed_at(muster, place[:-1]) if each is not stack]
        for count in (1, 3):
            if count <= stack.count:
                rest = [*others, *_some(stack, stack.count - count)]
                text = f"remove {_counted(count, kind)} from {where}"
                yield change(text, _restacked(muster, place[:-1], rest))
        worn = [*others, *_some(stack, stack.count - 1), *_some(stack, 1, Condition.DISRUPTED)]
        text = f"start {with_article(kind)} in {where} Disrupted"
        yield change(text, _restacked(muster, place[:-1], worn))


def _some(stack: StackFile, count: int, condition: Condition = Condition.READY) -> list[StackFile]:
    return [stack.model_copy(update={"count": count, "condition": condition})] if count else []


def _counted(count: int, kind: str) -> str:
    return with_article(kind) if count == 1 else f"{count} {kind}s"


def _first(scenario: Scenario, side: int) -> Change | None:
    if scenario.file.turn != TurnFile():
        return None
    text = f"{SIDE_NAMES[side]} wins the first Initiative"
    return change(text, put("turn.initiative", scenario.sides[side]))


# The stock types, and a battle line with the Screen that is meant to go before it.
_DUEL_FLEETS = {
    "frigate": ("frigate", "frigate"),
    "cruiser": ("cruiser", "cruiser"),
    "heavy": ("heavy", "heavy"),
    "heavy with a frigate Screen": ("frigate", "heavy"),
}


def _duel_fleet(name: str) -> dict[str, Any]:
    screen, line = _DUEL_FLEETS[name]
    return {
        "flag_officer": {"flagship": line, "element": "wing2"},
        "screen": [f"3 {screen}"],
        "wing1": [f"3 {line}"],
        "wing2": [f"2 {line}"],
        "wing3": [f"3 {line}"],
    }


def _duel(blue: str, red: str) -> dict[str, Any]:
    return {"game": "fleet", "blue": _duel_fleet(blue), "red": _duel_fleet(red)}


PARAMETERS = Parameters(
    stats=_stats,
    changes=_changes,
    first=_first,
    classes=Classes(list(_DUEL_FLEETS), "twelve units a side", _duel),
    moves={
        "transfer": "Transfer",
        "reform": "reform an element",
        "tactic": "try a Tactic",
        "tactic/fleet": "try a Tactic that adds Stress",
        "support": "Support",
        "advise": "advise on the Tactic",
        "organise": "add Cohesion",
        "calm": "clear Stress",
        "identify": "identify an Advantage",
        "overcome": "overcome a Disadvantage",
        "neutralise": "neutralise an enemy Advantage",
        "rally": "rally a Broken unit",
        "regroup": "have the Staff reform an element",
        "attack": "Attack",
        "defend": "Defend",
        "charge": "Charge",
        "barrage": "Barrage",
        "barrage/train": "Barrage the Fleet Train",
        "break-contact": "break contact",
        "attack/against-orders": "Attack against orders",
        "duel": "duel an enemy officer",
    },
    rules={
        EventKind.SCOUTED: "the Screens roll for the Initiative",
        EventKind.TACTIC: "a Tactic is tried",
        EventKind.STAFF: "a Staff Officer rolls",
        EventKind.STRUCK: "an order strikes an element",
        EventKind.LOCKED: "a Charge locks units in melee",
        EventKind.FREED: "a unit breaks contact",
        EventKind.RIPOSTE: "left-over Defend successes strike back",
        EventKind.MELEE: "a melee deals damage",
        EventKind.MELEE_OVER: "a melee ends",
        EventKind.COLLAPSED: "an element Collapses",
        EventKind.TRAIN_HIT: "the Fleet Train is hit",
        EventKind.OFFICER_LOST: "an officer is lost with a flagship",
        EventKind.DUEL: "two officers duel",
        EventKind.LAPSED: "an order lapses",
        EventKind.APPOINTED: "a new Flag Officer takes over",
    },
)
