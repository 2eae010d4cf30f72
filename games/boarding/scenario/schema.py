"""The keys of a boarding scenario."""

import re
from enum import IntEnum
from typing import Annotated, Any

from pydantic import Field

from ....scenarios.files.spelling import loose_key
from ....scenarios.missions.schema import InchMissionFile
from ....scenarios.schema.catalogue import MAX_DEFINITIONS
from ....scenarios.schema.model import COUNTED, Model, Name, Named, PieceFile, choice, key
from ....scenarios.schema.quantities import Measure, whole
from ..rules import codes
from ..rules.codes import (
    Aim,
    Cause,
    DeckSide,
    DoorState,
    Ending,
    Fate,
    Phase,
    Room,
    Side,
    Step,
)
from ..rules.rulings import RulingsFile
from .definitions import (
    Gear,
    MeleeWeaponFile,
    Move,
    OneName,
    ProfileFile,
    RuleNames,
    SpecialRuleFile,
    WeaponFile,
)

MAX_DECK_TEXT = 64 * 1024
MAX_PENDING = codes.MAX_TASKS // 2  # the rest of the stack is for what they set off


_BLADES = {"(power)?fists?": "fist", "powerweapons?": "power-weapon"}


Stat = Annotated[int, whole(0, codes.MAX_STAT)]
Models = Annotated[int, whole(0, codes.MAX_MODELS)]
Amount = Annotated[int, whole(0, codes.MAX_AMOUNT)]
Doors = Annotated[int, whole(0, codes.MAX_DOORS)]
SideChoice = Annotated[Side, choice(Side)]
RoomName = Annotated[Room, choice(Room)]
Squares = Annotated[list[Name], Field(max_length=codes.MAX_SQUARES)]


class Front(IntEnum):
    LEFT = 0
    RIGHT = 1


class UnitStatus(IntEnum):
    """Each is a flag of the same name on a token or, from FALLING_BACK on, on its unit."""

    REVEALED = 0
    EXPOSED = 1
    DONE = 2
    MOVED = 3
    NO_CHARGE = 4
    ANCHORED = 5
    MARKED = 6
    RATTLED = 7
    RAN = 8
    BOOSTED = 9
    FLAT_OUT = 10
    UNNUMBERED = 11
    FALLING_BACK = 12
    PINNED = 13
    SHAKEN = 14
    STUNNED = 15
    IMMOBILISED = 16
    ENGAGED = 17
    CHARGED = 18
    SLOWED = 19
    DAZED = 20


class GroupFile(Model):
    """A group of models. Text such as '9 marines' or '1 marine with plasma and fist' gives their
    count, profile and weapons. For more, write '{count: 5, profile: marine, left: 3}'."""

    count: Annotated[int, whole(1, codes.MAX_MODELS)] = key(
        1, "The models in the group at full strength."
    )
    profile: Named = key(..., "The name of their profile.")
    weapons: Gear | None = key(
        None,
        "The names of their guns, at most two, in place of the profile's. A close-combat weapon, "
        "grenade or special rule that is named here counts as given under its own key.",
    )
    melee: Named | None = key(None, "Their close-combat weapon, in place of the profile's.")
    grenades: OneName | None = key(None, "Their grenades, in place of the profile's.")
    rules: RuleNames = key([], "Special rules that they have beside the profile's.")
    left: Models | None = key(None, "The models that are alive.")
    wounds_taken: Stat = key(0, "The wounds on the next model to fall.")
    strikers: Models = key(0, "The models yet to strike at this Initiative.")

    phrase = ".+"

    @classmethod
    def from_text(cls, text: str) -> Any:
        """Such as "9 marines", or "1 marine with plasma and fist"."""
        found = re.fullmatch(rf"{COUNTED}(.*?)(?: with (.*))?", text, re.IGNORECASE)
        if not found:
            return text
        gear = [each for each in re.split("(?i) and ", found[3] or "") if each]
        blades = {
            each: blade
            for each in gear
            for pattern, blade in _BLADES.items()
            if re.fullmatch(pattern, loose_key(each))
        }
        guns, melee = (
            [each for each in gear if each not in blades],
            next(iter(blades.values()), None),
        )
        return {"count": found[1], "profile": found[2], "weapons": guns or None, "melee": melee}


class TokenFile(Model):
    """Any counter."""

    at: Name | None = key(
        None,
        "A square such as 'C7', or 'reserve', 'arrived' or 'gone'. If left out it is 'waiting': "
        "it has yet to deploy or board.",
    )
    blip: Annotated[int, whole(1, codes.TOKENS)] | None = key(
        None,
        "The number on its counter. Those without one are numbered in map order, or as they "
        "are first picked to deploy or board.",
    )
    may_be: Annotated[list[Name], Field(max_length=codes.TOKENS)] | None = key(
        None,
        "The names that it could have, given what both sides have seen, such as 'false blip 1'.",
    )
    status: list[Annotated[UnitStatus, choice(UnitStatus)]] = key(
        [], "What has happened to it. The manual explains each status.", max_length=len(UnitStatus)
    )

    shorthand = "at"


class BlipFile(TokenFile):
    """A blip with no identity."""

    guess: Name | None = key(None, "The name of the unit that stands in for it.")
    doom: Annotated[Fate, choice(Fate)] | None = key(
        None, "How it has died, if it must still be declared.", unlisted="captured escaped"
    )


class CombatFile(Model):
    """A combat."""

    number: Annotated[int, whole(1, 2 * codes.TOKENS)] = key(..., "The combat's number.")
    at: Name = key(..., "The square where the unit fights.")
    suffered: Amount = key(0, "The wounds that the unit has suffered in this combat.")
    haste: Annotated[int, whole(-codes.MAX_STAT, codes.MAX_STAT)] = key(
        0, "What house rules add to the unit's Initiative in this combat."
    )


class UnitFile(TokenFile, PieceFile):
    """A unit."""

    name: Name = key("", "Its name.")
    models: list[GroupFile] = key(
        ...,
        "Its groups of models, as in '9 marines, 1 marine with plasma and fist'.",
        min_length=1,
        max_length=codes.MAX_GROUPS,
    )
    rules: RuleNames = key([], "Special rules that all its models have, beside their own.")
    move: Move | None = key(None, "How far it moves. If left out, as its slowest model does.")
    scout: bool = key(False, "Whether it makes a scout's move.")
    deep_strike: bool = key(False, "Whether it can deep strike.")
    losses: Models = key(0, "The models lost in this phase.")
    weapons_lost: Annotated[int, whole(0, codes.MAX_GUNS + 1)] = key(
        0, "The weapons that a walker has lost."
    )
    combat: CombatFile | None = key(
        None,
        "The combat that is being fought. To open on a fight, just give its units the status "
        "'engaged'.",
    )
    beaten_by: Amount = key(0, "The margin by which it lost its combat.")
    escaped_by: Annotated[DeckSide, choice(DeckSide)] = key(
        DeckSide.NONE, "With 'at: gone': the edge by which it has left on purpose, with its models."
    )
    captured: bool = key(False, "With 'at: gone': whether it was captured.")

    shorthand = "models"


class ArmyFile(Model):
    """An army."""

    name: Name = key("", "Its name.")
    points: Annotated[int, whole(-codes.MAX_POINTS, codes.MAX_POINTS)] = key(
        0, "Its victory points so far."
    )
    units: list[UnitFile] = key(
        ...,
        "Its units, a line each, as in '- 10 troopers' or '- {models: 5 marines, at: C7}'.",
        min_length=1,
        max_length=codes.MAX_UNITS,
    )
    false_blips: list[TokenFile] = key(
        [], "The false blips that are placed, as in '[D4, F9]'.", max_length=codes.FALSE_BLIPS
    )
    blips: list[BlipFile] = key(
        [],
        "Blips whose identity you don't know, as in '[K3, L8]'. They stand for the units and "
        "false blips that have no 'at'. You are asked what each is once it is revealed.",
        max_length=codes.TOKENS,
    )


class DoorFile(Model):
    """A door."""

    at: Name = key(..., "The squares on its two sides, such as 'C7-C8'.")
    state: Annotated[DoorState, choice(DoorState)] = key(DoorState.OPEN, "How it stands.")
    locked_by: SideChoice | None = key(None, "The side that has locked it.")

    shorthand = "at"


class ShipFile(Model):
    """The ship."""

    shields_down: bool = key(False, "Whether its shields are down.")
    decaying: bool = key(False, "Whether its orbit is decaying.")
    burned: Annotated[int, whole(0, codes.MAX_AMOUNT, unit=Measure.INCHES)] = key(
        0, "How far decay has advanced from the front."
    )
    reactor_blown: bool = key(False, "Whether the reactor has blown.")
    unused: list[RoomName] = key(
        [], "The special rooms that count as plain.", unlisted="none", max_length=codes.ROOMS
    )
    damaged: Squares = key([], "Damaged squares, beside those that the deck marks.")
    destroyed: Squares = key([], "Destroyed squares, beside those that the deck marks.")
    doors: list[DoorFile] = key(
        [],
        "The doors that aren't just closed, as in '[C7-C8, {at: F2-G2, state: destroyed}]'.",
        max_length=codes.MAX_DOORS,
    )


class TaskFile(Model):
    """A pending step. Saved games write these, and you will seldom need to. Each takes only the
    facts that it needs."""

    step: Annotated[Step, choice(Step)] = key(..., "What is due. The manual lists every step.")
    token: Name | None = key(
        None, "The counter that acts: a unit's name, or a blip such as 'A3' or 'D12'."
    )
    target: Name | None = key(None, "A unit's name, a blip or a door.")
    aim: Annotated[Aim, choice(Aim)] = key(Aim.UNIT, "What is shot at.")
    cause: Annotated[Cause, choice(Cause)] = key(Cause.GUN, "What causes the wounds.")
    group: Annotated[int, whole(1, codes.MAX_GROUPS)] = key(1, "Which of the unit's groups acts.")
    gun: Annotated[int, whole(1, 2 * codes.MAX_GUNS)] = key(
        1,
        "Which of that group's guns fires, with 3 and 4 for their alternatives. In "
        "melee, 2 is its grenades.",
    )
    square: Name | None = key(None, "A square such as 'C7'.")
    amount: Annotated[int, whole(0, codes.MAX_ATTACKS)] = key(
        0, "The dice or inches, as the step needs."
    )
    spent: Amount = key(0, "The quarter inches that are spent, or the successes before a re-roll.")
    flag: bool = key(False, "A fact that depends on the step.")
    zone: Annotated[int, whole(0, 64)] = key(0, "The zone that was picked.")


class UseFile(Model):
    """A use of a room."""

    room: RoomName = key(..., "The special room.", unlisted="none")
    times: Doors = key(
        1,
        "How often it was used. For the Control Room, 1 is the shields, 2 is decay and 3 is both.",
    )

    shorthand = "room"


class TurnFile(Model):
    """The turn."""

    number: Annotated[int, whole(0, codes.MAX_TURNS + 2)] = key(
        0, "The turn's number. It is 0 until the attacker's first turn."
    )
    side: SideChoice | None = key(None, "Whose turn it is.")
    phase: Annotated[Phase, choice(Phase)] | None = key(
        None, "The part of the set-up, or of that side's turn."
    )
    posted: Squares | None = key(
        None,
        "The squares of the units that began the turn able to hold their rooms. If left out, they "
        "are worked out.",
    )
    used: list[UseFile] = key([], "The rooms that were used this turn.", max_length=codes.ROOMS)
    engine_disturbed: bool = key(False, "Whether a roll for radiation is owed.")
    initiative: Annotated[int, whole(0, codes.MAX_STAT + 1)] = key(
        0, "The Initiative that is now striking."
    )
    pending: list[TaskFile] = key(
        [], "The steps to settle, in order, before the turn goes on.", max_length=MAX_PENDING
    )
    ending: Annotated[Ending, choice(Ending)] = key(Ending.NONE, "How a finished game ended.")


class BoardingFile(InchMissionFile):
    rulings: RulingsFile = key(RulingsFile(), "The rulings that you change.")
    deck: str = key(
        ...,
        "The deck plan, as a grid under 'deck: |'. The manual's page on decks explains it.",
        max_length=MAX_DECK_TEXT,
    )
    front: Annotated[Front, choice(Front)] = key(
        Front.LEFT, "The end of the ship where orbital decay starts."
    )
    attack_from: Annotated[DeckSide, choice(DeckSide)] = key(
        DeckSide.NONE, "The side that the attacker boards from. If left out, the attacker chooses."
    )
    profiles: list[ProfileFile] = key(
        [],
        "New profiles, or changes to the stock ones: marine, heavy-armoured marine, trooper, "
        "swarm hunter, brute, walker, scout, biker and captain.",
        max_length=MAX_DEFINITIONS,
    )
    weapons: list[WeaponFile] = key(
        [],
        "New guns, or changes to the stock ones, such as heavy rifle, plasma and missile.",
        max_length=MAX_DEFINITIONS,
    )
    melee_weapons: list[MeleeWeaponFile] = key(
        [],
        "New close-combat weapons and grenades, or changes to the stock ones, such as fist.",
        max_length=MAX_DEFINITIONS,
    )
    special_rules: list[SpecialRuleFile] = key(
        [],
        "New special rules, or changes to the stock ones, such as feel no pain.",
        max_length=MAX_DEFINITIONS,
    )
    attacker: ArmyFile = key(..., "The army that boards.")
    defender: ArmyFile = key(..., "The army that holds the ship.")
    ship: ShipFile = key(ShipFile(), "The state of the ship.")
    turn: TurnFile = key(TurnFile(), "Where the game stands.")
