"""The keys of a fleet action scenario."""

import re
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_serializer

from ....scenarios.missions.schema import MissionFile
from ....scenarios.plugins.guests import checked_by, guest_key
from ....scenarios.schema.catalogue import Definition
from ....scenarios.schema.model import COUNTED, Model, Name, Named, PieceFile, choice, key
from ....scenarios.schema.quantities import stock, whole
from ..rules import codes
from ..rules.codes import (
    MAX_DAMAGE,
    MAX_DICE,
    MAX_RATING,
    MAX_STAT,
    MAX_STRESS,
    AdvantageState,
    Condition,
    Duty,
    Effect,
    Element,
    ElementOrder,
    Ending,
    Phase,
    Side,
    Step,
)
from ..rules.rulings import RulingsFile

MAX_FLEETS = 6  # in a Combined Fleet
MAX_STACKS = 2 * codes.MAX_UNITS

Stat = Annotated[int, whole(0, MAX_STAT)]
StockStat = Annotated[int, stock(whole(0, MAX_STAT))]
PositiveStat = Annotated[int, whole(1, MAX_STAT)]
Rating = Annotated[int, whole(0, MAX_RATING)]
StockRating = Annotated[int, stock(whole(0, MAX_RATING))]
PositiveRating = Annotated[int, whole(1, MAX_RATING)]
Amount = Annotated[int, whole(0, MAX_DAMAGE)]
SideChoice = Annotated[Side, choice(Side)]
OrderChoice = Annotated[ElementOrder, choice(ElementOrder)]
EdgeChoice = Annotated[AdvantageState, choice(AdvantageState)]
ConditionChoice = Annotated[Condition, choice(Condition, fatigued=Condition.DISRUPTED)]
ElementChoice = Annotated[
    Element,
    choice(
        Element, first_wing=Element.WING1, second_wing=Element.WING2, third_wing=Element.WING3,
        fleet_train=Element.TRAIN, reserve=Element.TRAIN,
    ),
]  # fmt: skip


class TypeFile(Definition):
    """A unit type. For example, '{name: Carrier, like: heavy, defense: 1, ew: 2}'. A new one with
    no 'like' has 1 in each stat that it leaves out."""

    mobility: StockStat | None = key(None, "Its Mobility.")
    firepower: StockStat | None = key(None, "Its Firepower.")
    defense: Annotated[int, stock(whole(1, MAX_STAT))] | None = key(None, "Its Defense.")
    ew: StockStat | None = key(None, "Its EW.")
    barrage: bool | None = key(None, "Whether it can lay a Barrage.")


class TacticFile(Definition, PieceFile):
    """A Tactic. A new one needs a 'like', or else all these keys, as in '{name: Cross the T,
    effect: attack, amount: 5, difficulty: 3}'."""

    effect: Annotated[Effect, choice(Effect)] | None = key(
        None, "The order that it adds dice to, or 'stress' to add to the enemy's Stress."
    )
    amount: PositiveStat | None = key(None, "The dice or the Stress that it adds.")
    difficulty: StockStat | None = key(None, "The successes that it needs.")


class StackFile(Model):
    """Units that are alike. Text such as '4 cruisers' or '2 disrupted heavy squadrons' gives their
    count, condition and type. For more, write '{count: 2, type: cruiser, melee: wing2}'."""

    count: Annotated[int, whole(0, codes.MAX_UNITS, "That is the most that a fleet can have.")] = (
        key(1, "How many there are.")
    )
    type: Named = key(..., "Their type: 'frigate', 'cruiser', 'heavy' or one of 'unit_types'.")
    condition: ConditionChoice = key(Condition.READY, "Their condition.")
    melee: ElementChoice | None = key(
        None, "The enemy element that they are locked with. It must have units locked in return."
    )
    moved: bool = key(False, "Whether they have moved in this Planning phase.")
    captured: bool = key(
        False, "Whether they were Overrun in melee, which a goal counts as capture."
    )

    phrase = ".+"

    @classmethod
    def from_text(cls, text: str) -> Any:
        """Such as "4 cruisers" or "2 disrupted heavy squadrons"."""
        pattern = rf"{COUNTED}(?:(ready|disrupted|fatigued|broken) )?(.*)"
        found = re.fullmatch(pattern, text, re.IGNORECASE | re.DOTALL)
        return (
            dict(zip(("count", "condition", "type"), found.groups(), strict=True))
            if found
            else text
        )

    @model_serializer(mode="wrap")
    def _as_text(self, serialize: Any) -> Any:
        data = serialize(self)
        text = " ".join(filter(None, [str(self.count), data.get("condition"), self.type]))
        reads_back = self.from_text(text)["type"] == self.type
        is_plain = self.melee is None and not (self.moved or self.captured)
        return text if reads_back and is_plain else data


Stacks = Annotated[list[StackFile], Field(max_length=MAX_STACKS)]


class BonusFile(Model):
    """A bonus from a Tactic."""

    order: OrderChoice = key(..., "The order that it helps.")
    dice: PositiveStat = key(2, "The dice that it adds.")


class BlowFile(Model):
    """A blow in melee."""

    enemy: ElementChoice = key(..., "The enemy element that dealt it.")
    damage: Amount = key(..., "Its damage.")


class ElementFile(Model):
    """An element. With no active unit it is Collapsed."""

    units: Stacks = key([], "Its units, as in '[4 cruisers, 1 broken heavy]'.")
    advantage: EdgeChoice = key(
        AdvantageState.NONE,
        "How long its Advantage lasts. 'suspended' is a lasting one that is removed for this "
        "round.",
    )
    disadvantage: EdgeChoice = key(
        AdvantageState.NONE, "How long its Disadvantage lasts, in the same way."
    )
    reformed: bool = key(False, "Whether it is reformed but still empty.")
    fell: bool = key(False, "Whether it Collapsed this round.")
    tactic: BonusFile | None = key(
        None, "This round's bonus from a Tactic, as in '{order: attack, dice: 2}'."
    )
    orders: list[OrderChoice] = key(
        [], "The orders that are given and not yet rolled.", max_length=codes.ORDERS
    )
    barrage_target: ElementChoice | None = key(
        None, "The enemy element that its Barrage is laid on."
    )
    guard: Amount = key(0, "The Defend successes that it has left.")
    struck_by: ElementChoice | None = key(
        None, "The enemy element that its left-over Defend successes will hit."
    )
    damage: Amount = key(0, "Points of damage that haven't dropped a unit yet.")
    melee_damage: list[BlowFile] = key(
        [], "The blows that it has yet to take in melee.", max_length=codes.IN_LINE
    )
    withdrawing: bool = key(False, "Whether it has the order to withdraw, in a mission.")
    withdrawn: bool = key(False, "Whether it has left the battle, with the units that it lists.")

    shorthand = "units"

    @model_serializer(mode="wrap")
    def _as_list(self, serialize: Any) -> Any:
        data = serialize(self)
        return data["units"] if data.keys() == {"units"} else data


class CharacterFile(PieceFile):
    """Any officer."""

    name: Name = key("", "The officer's name.")
    dice: Annotated[int, stock(whole(1, MAX_DICE))] | None = key(
        None, "The dice that the officer rolls, if not as the rulings say."
    )

    shorthand = "name"


class StaffFile(CharacterFile):
    """A Staff Officer."""

    duties: list[Annotated[Duty, choice(Duty)]] = key(
        [], "The kinds of action taken this round.", max_length=2
    )


class CommanderFile(CharacterFile):
    """A Flag or Line Officer. The flagship is a unit of its own, beside those that its element
    lists."""

    flagship: Named | None = key(None, "The flagship's unit type.")
    element: ElementChoice | None = key(None, "Where the flagship is.")
    condition: ConditionChoice = key(
        Condition.READY, "The flagship's condition; 'overrun' for an officer who is lost."
    )
    melee: ElementChoice | None = key(None, "The enemy element that the flagship is locked with.")
    moved: bool = key(False, "Whether the flagship has moved in this Planning phase.")
    captured: bool = key(False, "Whether it was Overrun in melee, which a goal counts as capture.")
    out: Stat = key(0, "The rounds still to miss, after losing a duel.")
    beaten: bool = key(False, "Whether the officer lost a duel this round.")
    has_acted: bool = key(False, "Whether the officer has acted in this Execution phase.")
    duel: Name | None = key(None, "The name of the officer who is challenged to a duel.")


class MemberFile(PieceFile):
    """A fleet. It needs a Flag Officer and some units. A side has up to 60 units, flagships
    included."""

    name: Name = key("", "Its name, for the picture.")
    stress_gauge: Annotated[int, stock(whole(1, MAX_RATING))] | None = key(
        None, "Its Stress Gauge; 8 if left out."
    )
    cohesion: StockRating | None = key(None, "Its Cohesion; 5 if left out.")
    train: StockRating | None = key(None, "Its Fleet Train's rating now; 5 if left out.")
    flag_officer: CommanderFile | None = key(
        None, "Its Flag Officer, as in '{flagship: heavy, element: wing2}'."
    )
    line_officers: list[CommanderFile] = key(
        [],
        "Its Line Officers, each with a flagship and its element.",
        max_length=codes.FIRST_STAFF - codes.FIRST_LINE,
    )
    staff: (
        Annotated[list[StaffFile], Field(max_length=codes.MAX_OFFICERS - codes.FIRST_STAFF)] | None
    ) = key(None, "Its Staff Officers; one if left out.")
    screen: ElementFile = key(ElementFile(), "The Screen, as in '[6 frigates]'.")
    wing1: ElementFile = key(
        ElementFile(), "The first Wing, as in '{units: [5 cruisers], advantage: battle}'."
    )
    wing2: ElementFile = key(ElementFile(), "The second Wing.")
    wing3: ElementFile = key(ElementFile(), "The third Wing.")
    reserve: Stacks = key([], "The units with the Fleet Train.")


class FleetFile(MemberFile):
    """A side's whole fleet."""

    fleets: list[MemberFile] = key(
        [],
        "The parts of a Combined Fleet, each with its own units, officers and ratings. Their "
        "elements list only units. A rating given for the whole side overrides theirs.",
        max_length=MAX_FLEETS,
    )
    stress: Annotated[int, whole(0, MAX_STRESS)] = key(0, "Its Stress now.")
    cohesion_left: Rating | None = key(
        None, "The Cohesion left to spend. If left out, its Cohesion less the orders listed."
    )
    free_cohesion: Rating = key(0, "The free Cohesion that it holds.")
    strength: Annotated[int, whole(1, MAX_DAMAGE)] | None = key(
        None, "Its summed Defense at the start, if units have been Overrun since."
    )
    train_lost: Rating = key(0, "The points that its Train has lost, for a mission.")
    train_withdrawn: bool = key(False, "Whether its Train has left with the last of the line.")
    flag_held_by: Name | None = key(
        None, "Who holds the flag once the Flag Officer is gone: an officer's name, or 'nameless'."
    )
    has_supported: bool = key(False, "Whether it has used Support in this Planning phase.")
    has_tried_tactic: bool = key(False, "Whether it has tried a Tactic in this Planning phase.")
    advice: Rating = key(0, "The successes that Staff advice adds to its Tactic.")


class TaskFile(Model):
    """A pending step. It takes only the facts that it needs, as in '{step: damage, side: red,
    element: wing1}'."""

    step: Annotated[Step, choice(Step)] = key(..., "What is due. The manual lists every step.")
    side: SideChoice | None = key(None, "The side whose element or officer it concerns.")
    element: ElementChoice | None = key(None, "The element that acts or is hit.")
    target: ElementChoice | None = key(None, "The other element.")
    order: OrderChoice | None = key(None, "The order that is being resolved.")
    officer: Name | None = key(None, "The officer's name.")
    action: Name | None = key(
        None, "A Tactic or a Staff action, by the name that a saved game gives it."
    )
    amount: Amount | None = key(None, "The successes, damage or Train points, as the step needs.")
    rerolls: Amount | None = key(None, "The dice of its roll that a house rule throws again.")
    scored: Amount | None = key(None, "The successes of that roll's other dice.")


class TurnFile(Model):
    """The turn."""

    round: PositiveRating = key(1, "The round in progress.")
    phase: Annotated[Phase, choice(Phase)] | None = key(
        None,
        "The part of the round; if left out, the earliest that fits. In 'riposte', left-over "
        "Defends strike.",
    )
    initiative: SideChoice | None = key(None, "The side that won the Initiative.")
    side: SideChoice | None = key(
        None,
        "Whose turn it is. At the start of a phase, this and 'initiative' imply each other. In "
        "Execution, a side whose enemy has given orders won the Initiative.",
    )
    pending: TaskFile | None = key(None, "The choice or roll that is due.")
    ending: Annotated[Ending, choice(Ending)] = key(Ending.NONE, "How a finished battle ended.")


class PlayersShipFile(Model):
    """The players' ship. Her element's clashes can be fought out as void combats."""

    unit: Named = key(
        ..., "The officer whose flagship she is, or a unit type of which her side has only her."
    )
    side: SideChoice = key(Side.BLUE, "Her side.")
    ship: Annotated[Any, AfterValidator(partial(checked_by, "void"))] = guest_key(
        "void",
        "Her void stats, as in '{name: Vigil, class: cruiser}', or a library's ship, as in '{use: "
        "Vigil}'. If left out, they follow from her unit type.",
    )

    shorthand = "unit"


class BattleFile(MissionFile):
    rulings: RulingsFile = key(RulingsFile(), "The rulings that you change.")
    unit_types: list[TypeFile] = key(
        [],
        "Up to 5 new unit types, and changes to the stock 'frigate', 'cruiser' and 'heavy'.",
        max_length=codes.MAX_TYPES,
    )
    tactics: list[TacticFile] = key(
        [], "Up to 4 new Tactics, and changes to the stock ones.", max_length=codes.MAX_TACTICS
    )
    blue: FleetFile = key(..., "Blue's fleet.")
    red: FleetFile = key(..., "Red's fleet.")
    players_ship: PlayersShipFile | None = key(None, "The unit that the players crew, if any.")
    turn: TurnFile = key(TurnFile(), "Where the battle stands.")
