"""Sentences for what officers and crews do, and what befalls them."""

from ....rules.core import Event
from ....rules.text.wording import counted, possessive
from ..rules.codes import PARTS, EventKind, Extended, Part, Skill
from ..rules.combat.gunnery import URGING
from ..rules.records import Setup
from ..rules.sets import only
from .words import Names, expert

_MORALE = {
    80: "-5 to Command",
    60: "-5 to Command and to hit",
    50: "-15 to Command and -5 to hit",
    40: "-15 to Command, and -10 to hit and to Manoeuvrability",
    20: "its crew will no longer board or raid",
    10: "-30 to Command, -20 to Manoeuvrability, and -10 to hit, Speed and Detection",
}
_POPULATION = {
    60: "-5 to boarding, repelling raids, firefighting and repairs",
    50: "-10 to Manoeuvrability",
    20: "it handles and fires as if crippled",
    10: "it can't board or raid, and has -25 to repelling, firefighting and repairs",
}


def tested(names: Names, ship: int, officer: int, test: int | str) -> str:
    """A target number in brackets, after the officer who rolls."""
    return f"({names.officer(ship, officer)}, {test})" if officer else f"({test})"


def by_expert(setup: Setup, names: Names, ship: int, skill: Skill, test: int | str) -> str:
    return tested(names, ship, expert(setup.designs[ship], skill), test)


def _extended(setup: Setup, names: Names, event: Event) -> str:
    ship, action, test, gain, detail = event.values
    officer, number = divmod(detail, PARTS)
    part, odds = names.its(ship, only(number)), tested(names, ship, officer, test)
    repair = f"repairs {part} {odds}"
    if setup.rulings.timed_repairs:
        when = f"{counted(gain - 1, 'turn')} after this one" if gain > 1 else "this turn"
        repair = f"starts to repair {part} {odds}, to finish {when}"
    tests = (
        f"next {gain} shots, repairs or firefighting"
        if gain > 1
        else "next shot, repair or firefighting"
    )
    attempt, success = {
        Extended.LOCK_ON: ("lock on", f"locks on {odds}: +{gain} to hit"),
        Extended.AID: ("coax its engines", f"coaxes its engines {odds}: +{gain} Manoeuvrability"),
        Extended.FLANK_SPEED: ("make flank speed", f"makes flank speed {odds}: +{gain} Speed"),
        Extended.FIGHT_FIRE: ("put out the fire", f"puts out the fire {odds}"),
        Extended.REPAIR: (f"repair {part}", repair),
        Extended.BACKS_INTO_IT: (
            "urge its crew on",
            f"urges its crew on {odds}: +{URGING} to the {tests}",
        ),
        Extended.TRIAGE: ("save its wounded", f"tends its wounded {odds}: +{gain} Population"),
        Extended.HOLD_FAST: ("steady its crew", f"holds fast {odds}: +{gain} Morale"),
        Extended.DISINFORMATION: (
            "hearten its crew with lies",
            f"heartens its crew with lies {odds}: +{gain} Morale",
        ),
        Extended.REPEL_BOARDERS: (
            "ready its crew for boarders",
            f"stands to repel boarders {odds}: +{gain} against them",
        ),
    }[Extended(action)]
    name = names.ships[ship]
    return f"{name} {success}." if gain else f"{name} fails to {attempt} {odds}."


def _won_by(lead: int) -> str:
    return f"by {counted(abs(lead) - 1, 'degree')}" if abs(lead) > 1 else "narrowly"


def tell_of_crew(setup: Setup, names: Names, event: Event) -> str:
    """Or "" for an event of another sort."""
    a, b, c, d, e = event.values
    ship = names.ships[a]
    match event.kind:
        case EventKind.EXTENDED:
            return _extended(setup, names, event)
        case EventKind.AIMED:
            return f"{ship} gives the lock to {names.its(a, only(b))}."
        case EventKind.REPAIRED:
            return f"{ship} finishes repairing {names.its(a, only(b))}."
        case EventKind.STRAINED:
            return f"{ship} has driven its engines too hard."
        case EventKind.DISABLED:
            result = "cannot turn" if b == Part.THRUSTERS else "is down to Speed 1"
            return f"The damage is severe: {ship} {result}."
        case EventKind.CASUALTIES:
            return f"{ship} loses {b} Population and {c} Morale, leaving {d} and {e}."
        case EventKind.THRESHOLD:
            track, costs = ("Morale", _MORALE) if b else ("Population", _POPULATION)
            return f"{possessive(ship)} {track} is now {c} or less: {costs[c]}."
        case EventKind.APPROACHED if c < 0:
            leader = f", led by {names.officer(a, e)}," if e else ""
            return f"{possessive(ship)} raiders{leader} teleport aboard {names.ships[b]}."
        case EventKind.APPROACHED:
            outcome = "land on" if d else "are driven off from"
            return (
                f"{possessive(ship)} raiders {outcome} {names.ships[b]} {tested(names, a, e, c)}."
            )
        case EventKind.RAIDED:
            outcome = f"succeeds {_won_by(e)}" if e else "is thrown back"
            return f"The raid on {names.ships[b]} {outcome} ({c} against {d})."
        case EventKind.BOARDING:
            odds = by_expert(setup, names, a, Skill.COMMAND, f"{c} against {d}")
            verb = "prevails" if setup.mission.goal_count else "wins"
            outcome = (
                f"{names.ships[a if e > 0 else b]} {verb} {_won_by(e)}"
                if e
                else "neither side gains ground"
            )
            return f"{possessive(ship)} boarders fight aboard {names.ships[b]} {odds}: {outcome}."
        case EventKind.MORALE_TEST:
            test = f"Morale {b}" + f", at {d:+}" * bool(d)
            return f"{possessive(ship)} crew {'fights on' if c else 'breaks'} ({test})."
    return ""
