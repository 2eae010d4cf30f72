"""Events as sentences. Events carry nothing secret, so both sides hear the same."""

from ....rules.core import Event
from ....rules.text.wording import counted, counted_dice
from ..rules.codes import (
    KNOWN,
    MAX_UNITS,
    TOKENS,
    Aim,
    Cause,
    DeckSide,
    DoorState,
    EventKind,
    Fate,
    Room,
    Step,
    Wreck,
)
from ..rules.records import Setup
from .rule_text import of_a_special_rule
from .words import ROOM_NAMES, SIDE_NAMES, Names, blip_name, outcome

_FATES = {
    Fate.KILLED: "is destroyed",
    Fate.FLED: "flees the ship",
    Fate.SWEPT: "is run down",
    Fate.TRAPPED: "is trapped, and lost",
    Fate.MISHAP: "is lost in the deep strike",
    Fate.BOOBY_TRAP: "dies in the Vault",
    Fate.BURNT_UP: "burns up with the ship",
    Fate.REACTOR: "dies in the reactor's blast",
}
_WRECKS = {
    Wreck.SHAKEN: "can't shoot in its next turn",
    Wreck.STUNNED: "can't move or shoot in its next turn",
    Wreck.WEAPON_LOST: "loses a weapon",
    Wreck.IMMOBILISED: "is immobilised",
    Wreck.WRECKED: "is wrecked",
    Wreck.EXPLODES: "explodes",
}
_DISTANCES = {
    Step.DEBRIS_ROLL: "can go",
    Step.RUN_ROLL: "can run",
    Step.FALL_BACK_ROLL: "falls back",
}
_TESTS = {
    Step.PINNING_ROLL: ("keeps its head up", "is pinned"),
    Step.MORALE_ROLL: ("holds", "breaks"),
    Step.REGROUP_ROLL: ("regroups", "fails to regroup"),
    Step.TRAPPED_ROLL: ("rallies, with nowhere to go", "has nowhere to go"),
}
_CAUSES = {
    Cause.OVERHEAT: " from overheating",
    Cause.DEBRIS: " from the debris",
    Cause.RADIATION: " from radiation",
}
_VAULT = (
    "a booby trap destroys it",
    "nothing",
    "nothing",
    "minor treasure",
    "minor treasure",
    "major treasure",
)


def tell(setup: Setup, names: Names, event: Event) -> str:
    parts = _of_a_unit, _of_a_fight, of_a_special_rule, _of_the_ship
    text = next(filter(None, (part(names, event) for part in parts)))
    return text[:1].upper() + text[1:]


def _of_a_unit(names: Names, event: Event) -> str:
    a, b, c, d, e = event.values
    match event.kind:
        case EventKind.PLACED:
            return f"{names.who(a)} appears at {names.place(b)}."
        case EventKind.RESERVED:
            return f"{names.who(a)} is in reserve."
        case EventKind.MOVED:
            return f"{names.who(a)} {'falls back' if c else 'moves'} to {names.place(b)}."
        case EventKind.REVEALED:
            what = (
                "is false, and disappears"
                if (b - KNOWN) % TOKENS >= MAX_UNITS
                else f"is {names.who(b)}"
            )
            return f"the {blip_name(a)}{f' at {names.squares[c]}' if c >= 0 else ''} {what}."
        case EventKind.RESERVE:
            rolled = f" on a {b}" if b else ""
            name = f"one of the {SIDE_NAMES[a // TOKENS]}'s blips" if d else names.who(a)
            return f"{name} {'arrives from' if c else 'stays in'} reserve{rolled}."
        case EventKind.ROLLED if b == Step.EXPLOSION_ROLL:
            return f'The explosion reaches {c}".'
        case EventKind.ROLLED:
            return f'{names.who(a)} {_DISTANCES[Step(b)]} {c}".'
        case EventKind.MISHAP:
            return f"{names.who(a)} has a mishap, and rolls {b}{': back to reserve' * (b > 4)}."
        case EventKind.REMOVED:
            return f"{names.who(a)} {_FATES[Fate(b)]}."
        case EventKind.TESTED if e and c > d:
            return f"{names.who(a)} rolls a double 1, and holds against all odds."
        case EventKind.TESTED:
            return f"{names.who(a)} rolls {c} against Leadership {d}, and {_TESTS[Step(b)][not e]}."
        case EventKind.HEALED:
            return f"{names.who(a)} {'gets a model back' if b else 'is healed'} in the Medical Bay."
    return ""


def _of_a_fight(names: Names, event: Event) -> str:
    a, b, c, d, e = event.values
    match event.kind:
        case EventKind.FIRED:
            target = (
                names.who(c)
                if b == Aim.UNIT
                else f"the door {names.doors[c]}"
                if b == Aim.DOOR
                else "the reactor"
            )
            return f"{names.who(a)} opens fire on {target}."
        case EventKind.HITS:
            name = names.groups[a - KNOWN][b].weapons[c]
            weapon = " ".join(filter(None, ("in melee" * (c < 0), name and f"with the {name}")))
            dice = counted_dice(d)
            return f"{names.who(a)} scores {counted(e, 'hit')} {weapon}, on {dice}."
        case EventKind.WOUNDS:
            wounds = counted(d, "wound") if d else "no wounds"
            return f"{names.who(a)} takes {wounds}{_CAUSES.get(Cause(b), '')}."
        case EventKind.SAVED:
            return f"{names.who(a)} saves {d} of {c}, on {b}+."
        case EventKind.LOST:
            lost = counted(b, "model") if b else counted(d, "Wound")
            return f"{names.who(a)} loses {lost} ({counted(c, 'model')} left)."
        case EventKind.SCATTERED:
            where = f"at {names.place(b)}" if b >= 0 else "in the solid hull"
            return f'It strays {a}" and lands {where}.' if a else f"It lands on target, {where}."
        case EventKind.ARMOUR:
            effect = (
                "penetrates" if b > c else "glances" if b == c and a == Aim.UNIT else "does nothing"
            )
            return f"The hit scores {b} against armour {c}, and {effect}."
        case EventKind.WRECK:
            return f"{names.who(a)} {_WRECKS[Wreck(c)]}."
        case EventKind.CHARGED:
            return f"{names.who(a)} charges in at {names.squares[b]}."
        case EventKind.DOOR_STRUCK:
            blows = counted(c, "blow") if c else "no blow"
            return f"{names.who(a)} lands {blows} that could break the door {names.doors[b]}."
        case EventKind.COMBAT:
            toll = f"the attacker took {counted(a, 'wound')} and the defender {b}"
            return f"In the combat at {names.squares[c]}, {toll}."
        case EventKind.SWEEP:
            return f"{names.who(a)} runs for it, {b} against {c}."
    return ""


def _of_the_ship(names: Names, event: Event) -> str:
    a, b, c, d, _ = event.values
    match event.kind:
        case EventKind.TURN:
            return f"Turn {a}: the {SIDE_NAMES[b]}."
        case EventKind.ROOM_USED:
            return f"The {ROOM_NAMES[Room(a)]} is {'in use' if b else 'only a plain room'}."
        case EventKind.EDGE:
            return f"The attacker boards from the {DeckSide(a).name.lower()} of the map."
        case EventKind.DOOR:
            done = ("closes", "opens", "is destroyed")[DoorState(b)]
            return f"The door {names.doors[a]} {done}{' and locks' * c}."
        case EventKind.DAMAGED:
            return f"The corridor at {names.squares[a]} is damaged."
        case EventKind.POINTS:
            source = f"the {ROOM_NAMES[Room(d)]}" if d else "the kill"
            change = f"{'gains' if b > 0 else 'loses'} {counted(abs(b), 'victory point')}"
            return f"The {SIDE_NAMES[a]} {change} for {source} ({c} in all)."
        case EventKind.SHIELDS:
            return f"The shields are {'up' if a else 'down'}."
        case EventKind.DECAY:
            return "The orbit begins to decay." if a else "The orbit is steady again."
        case EventKind.BURNED:
            return f'The ship burns another {a}" from the front ({b}" in all).'
        case EventKind.ENGINE:
            return f"The Engine Room rolls {b}, and {'succeeds' if c else 'fails'}."
        case EventKind.REACTOR:
            return (
                f'The reactor explodes, destroying all within {a}". '
                "The rooms lose power, the shields fall and the orbit decays."
            )
        case EventKind.VAULT:
            return f"The Vault is searched, on a {a}: {_VAULT[a - 1]}."
        case EventKind.TOWER:
            return f"The Weapon Tower fires at {names.place(a)}."
        case EventKind.LEAK:
            return f"The Engine Room {'leaks radiation' if a == 1 else 'holds'}, on a {a}."
        case EventKind.LENGTH:
            return f"On a {a}, the game {'goes on' if b else 'ends'}."
        case _:
            return outcome(a, b)
