"""The keys of a void combat scenario."""

from enum import IntEnum
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from ....scenarios.files.spelling import plain_key
from ....scenarios.missions.schema import MissionFile
from ....scenarios.plugins.guests import checked_by, guest_key
from ....scenarios.schema.catalogue import MAX_DEFINITIONS
from ....scenarios.schema.model import Model, Name, Named, PieceFile, choice, key
from ....scenarios.schema.quantities import whole
from ..rules import codes
from ..rules.codes import (
    MAX_AMOUNT,
    MAX_COUNT,
    MAX_POINTS,
    MAX_ROUNDS,
    MAX_STAT,
    MAX_TASKS,
    Aspect,
    Bearing,
    Cause,
    Condition,
    Cover,
    Critical,
    Ending,
    Fate,
    HeadingChange,
    Move,
    Objective,
    Phase,
    Range,
    Step,
)
from ..rules.rulings import RulingsFile
from ..rules.throws import DiceText
from ..text.words import CONDITION_NAMES, CRITICAL_NAMES
from .definition_schema import (
    ClassFile,
    ClassName,
    FittedFile,
    Hull,
    KindName,
    RangeChoice,
    RuleNames,
    SpecialRuleFile,
    StockPoints,
    WeaponTypeFile,
)


def _not_a_weapon(critical: Any) -> Any:
    if isinstance(critical, str) and "weapon" in plain_key(critical):
        raise ValueError("goes on the weapon, as in {kind: lance, mount: prow, offline: true}.")
    return critical


def _also_called(names: dict[Any, str]) -> dict[str, IntEnum]:
    return {plain_key(name): code for code, name in names.items()}


Points = Annotated[int, whole(0, MAX_POINTS)]
Count = Annotated[int, whole(0, MAX_COUNT)]
Stat = Annotated[int, whole(-MAX_STAT, MAX_STAT)]
RoundNumber = Annotated[int, whole(1, MAX_ROUNDS)]
AspectChoice = Annotated[Aspect, choice(Aspect, moving_away=Aspect.AWAY)]
CriticalChoice = Annotated[
    Critical, choice(Critical, **_also_called(CRITICAL_NAMES)), BeforeValidator(_not_a_weapon)
]
ConditionChoice = Annotated[
    Condition, choice(Condition, weapons_offline=Condition.WEAPONS, **_also_called(CONDITION_NAMES))
]


class WeaponFile(FittedFile):
    """A weapon in a fight. A ship's own list can say '{kind: torpedo, mount: prow, shots: 0}'."""

    shots: Count | None = key(
        None, "The shots or squadrons that are ready, if it must reload. The players have 0 or 1."
    )
    offline: bool = key(False, "Whether a Critical has put it out. Only for the players.")


class ShipFile(PieceFile):
    """Any ship. Numbers that are left out are those of its class."""

    name: Name = key("", "A name of its own, or else its class and a number, as in Frigate 2.")
    ship_class: ClassName = key(
        ...,
        "Its class: 'raider' (or 'transport'), 'frigate' (or 'destroyer'), 'light-cruiser', "
        "'cruiser', 'battlecruiser', 'battleship' or one of 'classes'.",
        alias="class",
    )
    hull: Hull | None = key(None, "Its Hull when undamaged.")
    shields: StockPoints | None = key(None, "Its Shields at full strength.")
    armour: StockPoints | None = key(None, "Its Armour.")
    turrets: StockPoints | None = key(None, "Its Turrets.")
    damage: DiceText | None = key(
        None,
        "Up to 5 dice of up to 20 sides, plus or minus up to 20, such as '2d10' or '1d10+2'. "
        "'1d10h' and '1d5l' roll two and keep the higher or the lower.",
    )
    prow: KindName | None = key(
        None,
        "The prow weapon, in place of its class's: 'macrobattery', 'lance', 'torpedo' or one of "
        "'weapons'. A stock class has a macrobattery there, and another on the broadside.",
    )
    weapons: Annotated[list[WeaponFile], Field(max_length=codes.MAX_WEAPONS)] | None = key(
        None, "All its weapons, in place of its class's, as in '[dorsal lance, hangar]'."
    )
    special: RuleNames | None = key(None, "Special rules for all its weapons, beside its class's.")
    hull_left: Points | None = key(None, "The Hull that remains after damage.")
    shields_left: Points | None = key(None, "The Shields that remain.")
    troops: Annotated[Any, AfterValidator(partial(checked_by, "boarding"))] = guest_key(
        "boarding",
        "Its own units for a beachhead, in place of a stock force, as in '[10 troopers, 5 "
        "marines]'. For new profiles or weapons, write '{units: [...], profiles: [...]}', with a "
        "boarding scenario's keys.",
    )

    shorthand = "class"


class AllyFile(ShipFile):
    """An ally or NPC ship."""

    conditions: list[ConditionChoice] = key(
        [], "The Criticals marked on its track.", max_length=len(Condition)
    )
    fate: Annotated[Fate, choice(Fate)] = key(
        Fate.FIGHTING, "Whether it is still in the fight.", unlisted="absent"
    )


class NpcFile(AllyFile):
    """An NPC ship."""

    range: RangeChoice = key(Range.AUGURY, "Its range from the players.")
    bearing: Annotated[Bearing, choice(Bearing, ahead=Bearing.FORE, astern=Bearing.AFT)] = key(
        Bearing.FORE, "Where the players see it."
    )
    aspect: AspectChoice = key(Aspect.CLOSING, "How it is moving, as the players see it.")
    hidden: Annotated[Cover, choice(Cover)] = key(Cover.NONE, "What hides it.")
    has_run_silent: bool = key(False, "Whether it has used its one chance to run silent.")
    seen_to_hide: bool | None = key(
        None,
        "Whether the players saw it go silent, and so count its Hull as beaten. If left out, true "
        "while it is silent with its weapons offline.",
    )
    surprised: bool = key(False, "If so, it can't turn or circle in its next turn.")
    rounds_fleeing: Count = key(
        0, "How many rounds in a row it has ended beyond augury range and moving away."
    )


class StatsFile(Model):
    """Stats. Each is added to the roll for one move."""

    # In the order of the moves that roll them.
    weapon_skill: Stat | None = key(None, "For a boarding action.")
    ballistic_skill: Stat | None = key(None, "For firing.")
    strength: Stat | None = key(None, "For firing thrusters.")
    toughness: Stat | None = key(None, "For bracing.")
    agility: Stat | None = key(None, "For a new heading.")
    intelligence: Stat | None = key(None, "For locking on.")
    perception: Stat | None = key(None, "For an augury sweep.")
    fellowship: Stat | None = key(None, "For refitting and reloading.")
    willpower: Stat | None = key(None, "For emergency repairs.")


class OfficerFile(StatsFile, PieceFile):
    """An officer."""

    name: Named = key(..., "The officer's name.")
    fallen: bool = key(False, "Whether the officer fell in a beachhead, and so makes no moves.")


class LockFile(Model):
    """A target lock."""

    target: Name = key(..., "The name of the ship that it is on.")
    holds: Annotated[int, whole(1, 2)] = key(1, "The holds that are left.")

    shorthand = "target"


class BoardersFile(Model):
    """Enemy boarders."""

    ship: Name = key(..., "The name of the ship that sent them.")
    rounds_left: Count = key(
        0, "The rounds to repel them after this one. At 0 they strike as this round ends."
    )

    shorthand = "ship"


class PlayersFile(ShipFile):
    """The players' ship."""

    crew: StatsFile = key(StatsFile(), "The crew's stats, as in '{ballistic_skill: 3}'.")
    officers: list[OfficerFile] = key(
        [],
        "Each has a name, and any stats that differ from the crew's, as in "
        "'[{name: Captain, agility: 4}]'.",
        max_length=codes.MAX_OFFICERS,
    )
    criticals: list[CriticalChoice] = key(
        [],
        "The Criticals that it has. For a weapon, give that weapon 'offline: true'.",
        max_length=codes.CRITICALS,
    )
    brace: Annotated[int, whole(0, 2)] = key(0, "The holds left from bracing.")
    lock: LockFile | None = key(None, "A target lock that it holds.")
    fuel_penalty: Points = key(0, "Its penalty for burnt fuel, as a positive number.")
    sweep_bonus: bool = key(False, "Whether it holds the +1 from a sweep.")
    boarders: BoardersFile | None = key(None, "Enemy boarders who are aboard.")
    rounds_clear: Count = key(
        0, "When escaping, how many rounds in a row it has been clear of the enemy."
    )


class TaskFile(Model):
    """A pending step. It takes only the facts that it needs, as in '{step: return-fire, ship:
    Razor}'."""

    step: Annotated[Step, choice(Step)] = key(
        ..., "What is due, such as 'hard-move' or 'critical'. The manual lists every step."
    )
    move: Annotated[Move, choice(Move)] | None = key(None, "The move that was declared.")
    officer: Name | None = key(None, "The name of the officer who makes it.")
    ship: Name | None = key(None, "The name of the ship that acts.")
    weapon: Name | None = key(
        None, "A weapon's label, such as 'prow lance', 'prow lance 2' or its own name."
    )
    target: Name | None = key(None, "The name of the ship that is aimed at.")
    full: bool | None = key(None, "Whether the roll was 15 or more.")
    cause: Annotated[Cause, choice(Cause)] | None = key(None, "What dealt the blow.")
    amount: Annotated[int, whole(0, MAX_AMOUNT)] | None = key(
        None, "The Hull at stake, a bonus to damage or a first roll, as the step needs."
    )
    shield_loss: Points | None = key(None, "The Shields that the blow takes.")

    shorthand = "step"


class TurnFile(Model):
    """The turn."""

    round: RoundNumber = key(1, "The round in progress.")
    phase: Annotated[Phase, choice(Phase)] | None = key(
        None,
        "Whose part of the round it is; the players' if left out. Saved games also use 'drift' "
        "(every ship has acted), 'end' (ranges have drifted) and 'over'.",
    )
    ship: Name | None = key(None, "The name of the ship that acts next, which implies the phase.")
    moves_left: Count | None = key(
        None,
        "The players' moves left in their phase. A move that is being resolved is already counted "
        "off, so with a step pending the default is one fewer.",
    )
    has_rolled: bool | None = key(
        None,
        "Whether the players have rolled this round. If left out, true once they have moved.",
    )
    acted: list[Name] = key(
        [],
        "The names of the officers who have made a move this round.",
        max_length=codes.MAX_OFFICERS,
    )
    wide_turn: Annotated[HeadingChange, choice(HeadingChange)] = key(
        HeadingChange.NONE, "The wide turn that was ordered this round.", unlisted="about"
    )
    stopped: bool = key(False, "Whether thrusters stopped the ship this round.")
    pending: list[TaskFile] = key(
        [], "The steps to settle, in order, before the turn goes on.", max_length=MAX_TASKS
    )
    ending: Annotated[Ending, choice(Ending)] = key(Ending.NONE, "How a finished fight ended.")
    boarded: Name | None = key(
        None, "In a finished fight, the name of the ship with a beachhead on it."
    )


class VoidFile(MissionFile):
    objective: Annotated[Objective, choice(Objective)] = key(
        Objective.DEFEAT, "What the players must do to win."
    )
    quarry: Name | None = key(None, "The name of the NPC ship to hunt.")
    rulings: RulingsFile = key(RulingsFile(), "The rulings that you change.")
    classes: list[ClassFile] = key(
        [], "Ship classes of your own, and changes to the stock ones.", max_length=MAX_DEFINITIONS
    )
    weapons: list[WeaponTypeFile] = key(
        [], "Weapons of your own, and changes to the stock ones.", max_length=MAX_DEFINITIONS
    )
    special_rules: list[SpecialRuleFile] = key(
        [], "Special rules of your own, and changes to the stock ones.", max_length=MAX_DEFINITIONS
    )
    players: PlayersFile = key(..., "The ship that the players crew.")
    allies: list[AllyFile] = key(
        [], "The ships on the players' side.", max_length=codes.FIRST_NPC - codes.FIRST_ALLY
    )
    npc: list[NpcFile] = key(
        ..., "The enemy's ships.", min_length=1, max_length=codes.MAX_SHIPS - codes.FIRST_NPC
    )
    turn: TurnFile = key(TurnFile(), "Where the fight stands.")
