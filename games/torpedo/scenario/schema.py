"""The keys of a torpedo run scenario."""

from typing import Annotated

from pydantic import Field

from ....scenarios.missions.schema import MissionFile
from ....scenarios.schema.catalogue import MAX_DEFINITIONS
from ....scenarios.schema.model import AlsoText, Model, Name, Named, PieceFile, choice, key
from ....scenarios.schema.quantities import whole
from ..rules import codes
from ..rules.codes import (
    MAX_BLAST,
    MAX_COUNT,
    MAX_HITS,
    Edge,
    Fate,
    MarkerProgress,
    Ordnance,
    Phase,
    Priority,
    Shell,
    SpecialOrder,
    Step,
    Torpedo,
)
from ..rules.rulings import RulingsFile
from .designs import ClassFile, DesignFile, SpecialRuleFile, WeaponFile
from .values import (
    Amount,
    AspectChoice,
    AspectList,
    Bonus,
    Count,
    CraftChoice,
    CraftSpeed,
    CriticalChoice,
    Heading,
    Length,
    OrderChoice,
    RoundNumber,
    SideChoice,
    Spot,
    Squadrons,
    Strength,
    TorpedoChoice,
    flag_as_count,
)


class _Named(PieceFile):
    """A ship."""

    name: Name = key(
        "", "A name of its own, or else its side, class and place, as in Red frigate 2."
    )
    ship_class: Named = key(
        ..., "A stock class, or one of the scenario's 'classes'.", alias="class"
    )
    squadron: Name = key("", "A name that it shares with the rest of its squadron, if it has one.")


class ShipFile(DesignFile, _Named):
    """A ship's place and state."""

    at: Spot | None = key(
        None,
        "Where it is, as in '[90, 15]': along Blue's edge, and then towards Red's. If left out, "
        "it deploys near its own edge.",
    )
    heading: Heading | None = key(
        None,
        "Its heading, clockwise: 0 is towards Red's edge, 90 along Blue's and 180 back. If left "
        "out, it faces the enemy's edge.",
    )
    fate: Annotated[Fate, choice(Fate)] = key(
        Fate.FIGHTING, "Whether it is still in the fight.", unlisted="absent"
    )
    left_by: Annotated[Edge, choice(Edge)] = key(
        Edge.NONE, "For a ship that has left, the edge that it crossed. North is Red's."
    )
    hits_left: Annotated[int, whole(1, MAX_HITS, "A ship with none has a 'fate'.")] | None = key(
        None, "The hits that remain after damage. A ship with none has a 'fate' instead."
    )
    criticals: list[CriticalChoice] = key(
        [],
        "The criticals that it has. List one twice if it has it twice.",
        unlisted="breach bulkhead",
        max_length=codes.LASTING * MAX_COUNT,
    )
    loaded: bool = key(True, "Whether its tubes are loaded.")
    craft_ready: bool = key(True, "Whether its bays are ready to launch.")
    blazing: bool = key(False, "Whether a hulk is ablaze.")
    stationary: bool = key(False, "Whether its last move left it stationary.")
    braced: Annotated[int, whole(0, 2), AlsoText("true|false|yes|no|on|off", flag_as_count)] = key(
        0,
        "1 or 'true' if it is braced. 2 if it braced in its own turn, and that turn is still "
        "going on.",
    )
    order: OrderChoice = key(
        SpecialOrder.NONE, "Its special order, until it has finished shooting."
    )
    acted: bool = key(False, "Whether it has finished this phase.")
    fired: list[Name] = key(
        [],
        "In the shooting phase, the weapons that it has used or passed over, such as 'port "
        "battery', 'torpedoes' or 'craft'.",
        max_length=codes.WEAPONS,
    )
    shields_used: Count = key(
        0, "The shields that have stopped a hit this turn, if no blast markers show it."
    )
    failed_brace: bool = key(False, "Whether it has failed to brace, and can't yet try again.")
    blast: Annotated[int, whole(0, MAX_BLAST)] = key(
        0, "The lance dice that are due to it from explosions."
    )
    on_orders: bool = key(False, "Whether it took a special order in its last movement phase.")
    boarding: Name | None = key(None, "The enemy that it is boarding.")
    grappled: bool = key(False, "Whether that boarding action has been drawn, and goes on.")
    fought: bool = key(False, "Whether a grapple has been fought in this end phase.")
    disengaging: bool = key(False, "Whether it will try to disengage after this move.")
    alongside: bool = key(False, "Whether it has just moved against an enemy, and may board.")
    silent: bool = key(False, "Whether it may neither fire nor launch this turn.")
    follows: bool = key(False, "Whether one of its squadron has moved, so that it gets no order.")
    surge: Amount = key(0, "The cm that its squadron has rolled at Full Ahead.")
    priority: Annotated[Priority, choice(Priority)] = key(
        Priority.UNTESTED, "Its test to shoot past the nearest enemy, in this phase."
    )
    turrets_on: Annotated[Ordnance, choice(Ordnance)] = key(
        Ordnance.NONE, "What its turrets have fired at in this phase."
    )
    damage: Amount = key(0, "The damage that is due to it from a ram.")
    shell: Annotated[Shell, choice(Shell)] = key(Shell.NONE, "How a shell is about to catch it.")
    critical_roll: Annotated[int, whole(0, 6)] = key(
        0, "The roll for a critical that is due to it after a boarding action."
    )
    hazard: bool = key(False, "Whether a roll is due for crossing blast markers without shields.")

    shorthand = "class"


class MarkerFile(Model):
    """A marker. For example, '{side: red, strength: 6, at: [90, 60], heading: 180}'."""

    side: SideChoice = key(..., "The side that launched it.")
    strength: Strength = key(..., "The torpedoes in it.")
    at: Spot = key(
        ..., "Where it is, as for a ship. While it runs, this stays where it started the phase."
    )
    heading: Heading = key(..., "Its heading, as for a ship.")
    torpedo: TorpedoChoice = key(Torpedo.PLAIN, "The kind of torpedo.")
    phases_left: Annotated[int, whole(1, codes.MARKER_PHASES)] = key(
        codes.MARKER_PHASES, "The ordnance phases that it has left to run."
    )
    spares: Annotated[list[Name], Field(max_length=codes.MAX_SHIPS)] | None = key(
        None, "The ships that it won't attack until they part. If left out, those that it touches."
    )
    progress: Annotated[MarkerProgress, choice(MarkerProgress)] = key(
        MarkerProgress.WAITING, "How far it has got in this ordnance phase."
    )
    travelled: Length = key(0, "While it runs, the distance so far.")
    turned: bool = key(False, "While it runs, whether it has turned.")
    crossed_by: Name | None = key(
        None, "In the movement phase, a ship that has run into it and is yet to be attacked."
    )
    crossed: AspectList = key([], "The aspects which that ship showed.")
    raid_bonus: Bonus = key(0, "What boarding torpedoes add to each raid.")
    tested: bool = key(False, "While it runs, whether it has rolled for blast markers.")
    launched_by: Name | None = key(None, "The ship whose house rules and doctrine it follows.")


class WaveFile(Model):
    """A wave. For example, '{side: red, craft: bombers, strength: 4, at: [90, 60]}'."""

    side: SideChoice = key(..., "The side that launched it.")
    craft: CraftChoice = key(..., "The kind of craft.")
    strength: Annotated[int, whole(1, codes.MAX_WAVE)] = key(1, "The squadrons of that kind.")
    escorts: Squadrons = key(0, "The fighter squadrons that fly with bombers or assault boats.")
    at: Spot | None = key(None, "Where it is, as for a ship. A patrol needs none.")
    speed: CraftSpeed | None = key(None, "Its speed, if not as usual for its kind.")
    raid_bonus: Bonus = key(0, "What it adds to each raid.")
    guarding: Name | None = key(None, "The friend that it patrols with.")
    attacking: Name | None = key(None, "The enemy that it has reached.")
    moved: bool = key(False, "Whether it has flown in this ordnance phase.")
    tested: bool = key(False, "Whether it has rolled for blast markers in this phase.")
    saved: bool = key(False, "Whether gunships have used their save in this phase.")
    downed: Squadrons = key(0, "The gunship squadrons that are yet to roll that save.")
    launched_by: Name | None = key(None, "The ship whose house rules and doctrine it follows.")


class BlastMarkerFile(Model):
    """A blast marker."""

    at: Spot = key(..., "Where it is, as for a ship.")


class SpareHitsFile(Model):
    """Hits on a squadron that no ship has taken yet."""

    count: Annotated[int, whole(1, MAX_BLAST)] = key(..., "How many.")
    ship: Name = key(..., "The ship that fired.")
    among: Annotated[list[Name], Field(min_length=1, max_length=codes.FLEET)] = key(
        ..., "The ships that can take them."
    )
    bonus: Bonus = key(0, "What they add to the rolls for criticals.")


class TaskFile(Model):
    """A pending step. It takes only the facts that it needs, as in '{step: brace, marker: 1,
    target: Vigil, aspect: abeam}'."""

    step: Annotated[Step, choice(Step)] = key(..., "What is due. The manual lists every step.")
    order: OrderChoice | None = key(
        None, "The special order that is being tested.", unlisted="none"
    )
    ship: Name | None = key(None, "The name of the ship that acts.")
    gun: Name | None = key(None, "The label of the gun that fires.")
    marker: Annotated[int, whole(1, codes.MAX_MARKERS)] | None = key(
        None, "A marker's place in the list of markers."
    )
    wave: Annotated[int, whole(1, codes.MAX_WAVES)] | None = key(
        None, "A wave's place in the list of waves."
    )
    target: Name | None = key(None, "The name of the ship that is attacked.")
    aspects: AspectList | None = key(None, "The aspects to pick from.")
    aspect: AspectChoice | None = key(None, "The aspect that the target shows.")
    amount: Annotated[int, whole(1, MAX_BLAST)] | None = key(
        None, "The hits, damage, raids, criticals, dice, repairs or squadrons, as the step needs."
    )
    bonus: Bonus | None = key(None, "What is added to the rolls for criticals, or for raids.")


class TurnFile(Model):
    """The turn."""

    round: RoundNumber = key(1, "The round in progress.")
    side: SideChoice | None = key(None, "Whose turn it is. If left out, the fleets roll off.")
    first: SideChoice | None = key(
        None, "Who opens each round. If left out, the side whose turn it is."
    )
    phase: Annotated[Phase, choice(Phase)] | None = key(
        None,
        "The part of that side's turn; 'movement' if left out. 'over' is for saved games.",
        unlisted="roll-off",
    )
    orders_over: bool = key(False, "Whether a special order has failed in this movement phase.")
    chosen: Name | None = key(None, "The ship that its side has chosen to act next.")
    fresh_blasts: Annotated[int, whole(0, codes.MAX_BLAST_MARKERS)] = key(
        0, "How many of the last blast markers were made by the ship or squadron that is firing."
    )
    spare_hits: SpareHitsFile | None = key(None, "Hits that wait for the pending step to end.")
    pending: TaskFile | None = key(
        None, "The choice or roll that is due, in the middle of an attack or a test."
    )


Fleet = Annotated[list[ShipFile], Field(min_length=1, max_length=codes.FLEET)]


class TorpedoFile(MissionFile):
    rulings: RulingsFile = key(RulingsFile(), "The rulings that you change.")
    classes: list[ClassFile] = key([], "Ship classes of your own.", max_length=MAX_DEFINITIONS)
    weapons: list[WeaponFile] = key([], "Weapons of your own.", max_length=MAX_DEFINITIONS)
    special_rules: list[SpecialRuleFile] = key(
        [], "Special rules of your own.", max_length=MAX_DEFINITIONS
    )
    blue: Fleet = key(..., "Blue's ships, in the order that they act unless it chooses another.")
    red: Fleet = key(..., "Red's ships, in the order that they act unless it chooses another.")
    markers: list[MarkerFile] = key(
        [],
        "The torpedoes in flight, oldest first. No ship can launch while the list is full.",
        max_length=codes.MAX_MARKERS,
    )
    waves: list[WaveFile] = key(
        [],
        "The attack craft in flight, oldest first. No ship can launch any while the list is full.",
        max_length=codes.MAX_WAVES,
    )
    blast_markers: list[BlastMarkerFile] = key(
        [],
        "The blast markers, oldest first. When the list is full, a new one displaces the oldest.",
        max_length=codes.MAX_BLAST_MARKERS,
    )
    turn: TurnFile = key(TurnFile(), "Where the fight stands.")
