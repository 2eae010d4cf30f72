"""The keys of a void dancing scenario."""

from typing import Annotated

from ....scenarios.missions.schema import MissionFile
from ....scenarios.schema.catalogue import MAX_DEFINITIONS
from ....scenarios.schema.model import Model, Name, PieceFile, choice, key
from ....scenarios.schema.quantities import percent, stock, whole
from ..rules import codes
from ..rules.codes import (
    ARCS,
    EXTENDED_ACTIONS,
    MAX_ENGAGED,
    MAX_OFFICERS,
    MAX_WEAPONS,
    PARTS,
    PER_SIDE,
    Arc,
    Blast,
    CriticalEffect,
    Ending,
    Extended,
    Fate,
    Harm,
    Objective,
    Period,
    Phase,
    Range,
    Step,
    Surprise,
)
from ..rules.rulings import RulingsFile
from .crews import OfficerFile, SkillsFile
from .hulls import ClassFile, ClassName, ComponentFile, HullStats
from .values import (
    BlastChoice,
    Bonus,
    Count,
    CrewLeft,
    CrewLost,
    EffectChoice,
    PartNames,
    Points,
    PositiveCount,
    RoundNumber,
    ShipNames,
    Speed,
)
from .weapons import KindName, QualityFile, WeaponKindFile


class _Identity(PieceFile):
    """A ship."""

    name: Name = key("", "A name of its own, or else its class and place, as in Frigate 2.")
    ship_class: ClassName = key(
        ..., "A stock class, such as 'frigate', or one of the scenario's 'classes'.", alias="class"
    )

    shorthand = "class"


class ShipFile(HullStats, _Identity):
    """A ship's crew, and how it stands."""

    crew: Annotated[int, stock(percent(1, 100))] | None = key(
        None, "Its crew's rating, usually 20 to 60. If left out, the rulings give it."
    )
    skills: SkillsFile = key(
        SkillsFile(), "The skills that differ from the crew's rating, as in '{pilot: 60}'."
    )
    officers: list[OfficerFile] = key(
        [],
        "Its officers, each of whom can take an extended action a turn.",
        max_length=MAX_OFFICERS,
    )
    actions: Annotated[int, whole(0, EXTENDED_ACTIONS)] | None = key(
        None, "Its extended actions in a turn. If left out, its officers or its crew give them."
    )
    max_morale: CrewLeft | None = key(
        None,
        "Its full Morale. If left out, 100 with its components' changes, or any higher 'morale'.",
    )
    prow: KindName | None = key(
        None, "A weapon that replaces its class's prow weapon, or adds one."
    )
    # What play changes.
    fate: Annotated[Fate, choice(Fate)] = key(
        Fate.FIGHTING, "Whether it is still in the fight.", unlisted="absent"
    )
    hull_left: Points | None = key(None, "The Hull that remains after damage. At 0 it is crippled.")
    population: CrewLeft | None = key(None, "Its Population. If left out, 100 less the Hull lost.")
    morale: CrewLeft | None = key(
        None, "Its Morale. If left out, its full Morale less the Hull lost."
    )
    population_lost: CrewLost = key(0, "The Population lost since its last turn, for triage.")
    morale_lost: CrewLost = key(0, "The Morale lost since its last turn, for holding fast.")
    out: PartNames = key(
        [],
        "The parts that await repair: a weapon such as 'prow lance', or 'shields', 'sensors', "
        "'engines', 'thrusters' or 'bridge'.",
    )
    destroyed: PartNames = key([], "The components that are beyond repair.")
    disabled: PartNames = key([], "Its 'thrusters' or 'engines', if out with the worse result.")
    repairs: dict[Name, Annotated[int, whole(1, codes.MAX_REPAIR_TURNS)]] = key(
        {}, "The turns that each repair still needs, as in '{sensors: 2}'.", max_length=PARTS
    )
    burning: bool = key(False, "Whether it is on fire.")
    reloading: PartNames = key([], "The tubes, nova cannon and slow weapons that can't fire yet.")
    salvoes_left: dict[Name, Count] = key(
        {}, "The salvoes left in each weapon, as in '{prow torpedoes: 1}'.", max_length=MAX_WEAPONS
    )
    squadrons_left: dict[Name, Count] = key(
        {}, "The squadrons left in each bay, as in '{port bomber bay: 4}'.", max_length=MAX_WEAPONS
    )
    boarding: Name | None = key(None, "The name of the enemy that it has grappled and is boarding.")
    faltered: bool = key(False, "Whether it has failed to break free since the crews last fought.")
    attacked_by: Name | None = key(
        None, "For a ship that is guarded, the name of the last enemy to attack it."
    )
    evasion: Bonus = key(0, "The penalty to shots at it and by it, until its next turn.")
    repelling: Bonus = key(0, "Its bonus against boarders and raiders, until its next turn.")
    initiative: Annotated[int, whole(1, codes.MAX_DEGREES)] | None = key(
        None, "Its total, only while initiative is being rolled."
    )
    aid: Bonus = key(0, "The Manoeuvrability gained this round.")
    flank: Speed = key(0, "The Speed gained this round.")
    volley_lost: bool = key(
        False, "Whether this ship, which has surprise, has forfeited its volley."
    )
    took_short_range: bool = key(
        False, "Whether it took short range this round. This matters if a ship explodes."
    )
    fired_at_long_range: bool = key(
        False, "Whether it fired at long range this round. This matters if a ship explodes."
    )
    blast: BlastChoice = key(Blast.NONE, "For an exploding wreck, the kind of blast.")
    threatens: ShipNames = key([], "For an exploding wreck, the ships that it may yet catch.")


class EngagementFile(Model):
    """An engagement."""

    target: Name = key(..., "The name of the enemy ship.")
    range: Annotated[Range, choice(Range, close=Range.SHORT)] = key(
        Range.NORMAL,
        "The range to it. 'standoff' is for the volley and parting fire.",
        unlisted="none",
    )
    arcs: list[Annotated[Arc, choice(Arc)]] = key(
        ..., "The arcs that bear on it.", min_length=1, max_length=ARCS
    )
    shields_spent: Count = key(0, "How many of its shields have stopped a hit from this ship.")


class TaskFile(Model):
    """A pending step. It takes only the facts that it needs, as in '{step: bear, target: Lantern,
    count: 2}'."""

    step: Annotated[Step, choice(Step)] = key(..., "What is due. The manual lists every step.")
    target: Name | None = key(None, "The name of the other ship.")
    weapons: PartNames | None = key(None, "The labels of the weapons that are firing.")
    part: Name | None = key(None, "The part that is being repaired.")
    count: Annotated[int, whole(0, codes.MAX_HITS)] | None = key(
        None, "The benefits, hits, torpedoes, squadrons, raids or tests, as the step needs."
    )
    amount: Annotated[int, whole(0, codes.MAX_HITS * codes.MAX_BONUS)] | None = key(
        None, "The bonus, Armour or degrees so far, as the step needs."
    )
    critical: bool | None = key(None, "Whether a critical has been scored.")
    effect: EffectChoice | None = key(None, "What its weapon does to that critical.")
    penetration: Annotated[int, whole(0, codes.MAX_MODIFIER)] | None = key(
        None, "The Armour that the hits so far ignore."
    )
    officer: Name | None = key(None, "The officer who is taking an extended action.")

    shorthand = "step"


class AftermathFile(Model):
    """The aftermath of a hit."""

    step: Annotated[Harm, choice(Harm)] = key(..., "What is due.", unlisted="none")
    ship: Name = key(..., "The name of the damaged ship.")
    count: PositiveCount | None = key(
        None, "The components yet to be destroyed, or the dice of casualties."
    )
    effect: EffectChoice = key(CriticalEffect.PLAIN, "What the weapon does to this critical.")
    blast: BlastChoice = key(Blast.NONE, "The kind of blast that threatens it.")


class TurnFile(Model):
    """The turn. With no 'turn' the fight starts from the beginning. With only a 'round' it starts
    by rolling initiative."""

    period: Annotated[Period, choice(Period)] | None = key(
        None, "The part of the fight. If left out, the other keys imply it."
    )
    round: RoundNumber | None = key(None, "The round in progress; 1 if left out.")
    volley_lost: bool = key(False, "Whether every ship with surprise has forfeited its volley.")
    order: ShipNames = key(
        [],
        "The names of all the ships in the fight, by initiative. If left out, as they are listed. "
        "A ship that has yet to arrive goes last, unless it is named.",
    )
    ship: Name | None = key(None, "The name of the ship whose turn it is. If left out, the first.")
    phase: Annotated[Phase, choice(Phase)] | None = key(
        None,
        "The part of that ship's turn. If left out, the other keys imply it. At 'helm' it has yet "
        "to engage, at 'cornered' it has evaded or failed to disengage, and at 'ending' its "
        "repairs, fire and boarders have yet to go on.",
    )
    used: list[Annotated[Extended, choice(Extended)]] = key(
        [], "Its extended actions so far.", max_length=EXTENDED_ACTIONS
    )
    busy: list[Name] = key([], "The officers who took them.", max_length=MAX_OFFICERS)
    lock: Bonus = key(0, "Its bonus to hit from locking on.")
    locked: Name | None = key(None, "The weapon that has that bonus, once it has been chosen.")
    urged: Count = key(0, "How many of its coming tests gain from backs into it.")
    engaging: Annotated[int, whole(0, MAX_ENGAGED)] | None = key(
        None, "While it is piloting, how many enemies it declared."
    )
    waiting: ShipNames = key(
        [],
        "The other enemies declared that have no arcs and range yet, or the pursuers yet to fire.",
    )
    pursuer: Name | None = key(None, "The name of the ship that is firing at one that runs.")
    engaged: list[EngagementFile] = key(
        [],
        "The arcs and range that it has won against each enemy, as in '[{target: Lantern, range: "
        "short, arcs: [fore]}]'.",
        max_length=PER_SIDE,
    )
    fired: PartNames = key([], "The labels of the weapons that have fired.")
    pending: TaskFile | None = key(None, "The turn's next choice or roll.")
    aftermath: AftermathFile | None = key(
        None,
        "A damaged ship's next step, as in '{step: pick-component, ship: Lantern}'. It is settled "
        "before 'pending'.",
    )
    ending: Annotated[Ending, choice(Ending)] = key(Ending.NONE, "How a finished fight ended.")


class DanceFile(MissionFile):
    objective: Annotated[Objective, choice(Objective)] = key(
        Objective.DEFEAT, "What the players must do to win."
    )
    quarry: Name | None = key(
        None,
        "The name of the players' ship that must escape, or of the NPC ship to hunt. If left out, "
        "that side's first.",
    )
    surprise: Annotated[Surprise, choice(Surprise)] = key(
        Surprise.NONE, "The side that has surprise."
    )
    rulings: RulingsFile = key(RulingsFile(), "The rulings that you change.")
    classes: list[ClassFile] = key([], "Your own classes of ship.", max_length=MAX_DEFINITIONS)
    weapons: list[WeaponKindFile] = key([], "Your own kinds of weapon.", max_length=MAX_DEFINITIONS)
    qualities: list[QualityFile] = key([], "Your own weapon qualities.", max_length=MAX_DEFINITIONS)
    components: list[ComponentFile] = key([], "Your own components.", max_length=MAX_DEFINITIONS)
    players: list[ShipFile] = key(..., "The players' ships.", min_length=1, max_length=PER_SIDE)
    npc: list[ShipFile] = key(..., "The enemy's ships.", min_length=1, max_length=PER_SIDE)
    turn: TurnFile = key(TurnFile(), "Where the fight stands.")
