"""The keys of a mission and of house rules."""

from typing import Annotated, Any, ClassVar

from pydantic import Field, WrapValidator, field_validator

from ...rules.missions import codes
from ...rules.missions.codes import (
    MAX_CHANGE,
    MAX_EXTRA_DICE,
    MAX_PIECES,
    MAX_ROUND,
    MAX_USES,
    TEST_DIE,
    GoalState,
    Moment,
    Plight,
)
from ..schema.model import FileName, Model, Name, Named, ScenarioFile, Story, Version, choice, key
from ..schema.quantities import Measure, Quantity, keep_unit, shown, whole

Names = Annotated[list[Named], Field(max_length=MAX_PIECES)]
RoundNumber = Annotated[int, whole(1, MAX_ROUND)]
Needed = Annotated[int, whole(2, TEST_DIE, "It is the least that a d6 must show, as in '4+'.")]
Cm = Annotated[float, Quantity(0, 500, Measure.CM, is_whole=False, decimals=2)]
Inches = Annotated[float, Quantity(0, 500, Measure.INCHES, is_whole=False, decimals=2)]
_PLIGHTS = choice(
    Plight,
    always=Plight.ANY,
    disabled=Plight.CRIPPLED,
    lost=Plight.DESTROYED,
    wounded=Plight.DAMAGED,
)
_MOMENTS = choice(
    Moment,
    start_of_round=Moment.ROUND_START,
    end_of_turn=Moment.TURN_END,
    end_of_round=Moment.ROUND_END,
)
ONLY_IN_THE_FIGHT = "A rule binds only those in the fight."
AwaitedPlight = Annotated[
    Plight,
    _PLIGHTS.offering(
        "damaged half-strength crippled destroyed escaped unhurt present",
        captured="Write 'destroyed', which also covers being captured.",
    ),
]
ReasonToWithdraw = Annotated[
    Plight,
    _PLIGHTS.offering(
        "always damaged half-strength crippled",
        **dict.fromkeys(("true", "yes"), "Say when: always, damaged, half-strength or crippled."),
        **dict.fromkeys(
            ("false", "no", "never"),
            "To keep them from leaving, forbid that move with a house rule. Or just remove this.",
        ),
    ),
]
BoundPlight = Annotated[
    Plight, _PLIGHTS.offering("damaged half-strength crippled unhurt", captured=ONLY_IN_THE_FIGHT)
]
RuleMoment = Annotated[
    Moment,
    _MOMENTS.offering(
        "round-start turn-end round-end",
        **dict.fromkeys(
            ("turn_start", "start_of_turn"),
            "Nothing strikes as a turn begins. Choose from: round-start, turn-end, round-end.",
        ),
    ),
]


def _hints(**keys_tried: str) -> dict[str, str]:
    """From each right key, and those that people try for it with spaces between."""
    pairs = ((own, tried) for own, each in keys_tried.items() for tried in each.split())
    return {tried: f"Did you mean '{own}'?" for own, tried in pairs}


def _belong(where: str, keys: str) -> dict[str, str]:
    return dict.fromkeys(keys.split(), f"It goes {where}.")


_CONDITIONS = _belong(
    "under 'when'", "who against at from_round until_round is within beyond in roll"
)
_EFFECTS = _belong("under 'then'", "modify reroll forbid hide change damage by extra_dice misses")
_LIMITS = _belong("beside 'when' and 'then', and not under them", "times each_round")


class GoalFile(Model):
    """A goal. It has a side, and one of the next seven keys."""

    side: Named = key(..., "The side whose goal it is.")
    protect: Names | None = key(None, "Those who mustn't be destroyed or captured.")
    destroy: Names | None = key(None, "Enemies to destroy or capture.")
    disable: Names | None = key(None, "Enemies to cripple, at the least.")
    capture: Names | None = key(None, "Enemies to capture.")
    escape: Names | None = key(None, "Those who must get away.")
    hold: Name | None = key(None, "A room or a zone to have to itself.")
    last_until: RoundNumber | None = key(None, "The round to the end of which it must fight on.")
    points: Annotated[int, whole(1, codes.MAX_GOAL_POINTS)] = key(
        1, "What it is worth. If it fails, the enemy gets them."
    )
    by: RoundNumber | None = key(
        None, "The round at whose end it is judged. If left out, the end of the fight."
    )
    count: Annotated[int, whole(1, MAX_PIECES)] | None = key(
        None, "How many of those named it needs. If left out, all."
    )
    edge: Name | None = key(None, "The edge that they must escape by. If left out, any way.")
    rounds: RoundNumber | None = key(
        None, "For 'hold': how many rounds must end with it held. If left out, only the last."
    )
    state: Annotated[GoalState, choice(GoalState)] = key(GoalState.OPEN, "How it stands.")
    rounds_held: Annotated[int, whole(0, MAX_ROUND)] = key(0, "How many of 'rounds' it has had.")

    hints = _hints(
        by="until until_round deadline round turn by_round",
        side="who",
        last_until="survive",
        destroy="kill",
        disable="cripple",
        protect="escort defend",
    )


class ArrivalFile(Model):
    """An arrival. It comes as a round begins, where its own entries put it."""

    who: Names = key(..., "Those who arrive. They are listed with their side as usual.")
    round: RoundNumber | None = key(None, "The first round in which they can come.")
    roll: Needed | None = key(None, "What a d6 must show, as in '4+'. It is rolled each round.")
    once: Names | None = key(
        None,
        "They wait until any one of these is as 'is' says, or ends a move in the place in 'in'.",
    )
    plight: AwaitedPlight | None = key(None, "What they wait for.", "any", alias="is")
    zone: Name | None = key(None, "The room or zone that they wait for.", alias="in")
    called: bool = key(False, "Whether what they wait for has happened.")
    arrived: bool = key(False, "Whether they have come.")

    hints = _hints(round="turn from_round") | {
        "when": "Write 'round' for a round, or 'once' and 'is' for something to wait for.",
        **_belong("in their own entries, where they are listed with their side", "at"),
    }


class DoctrineFile(Model):
    """A doctrine. It has one of the three keys after 'who', and rules out moves against it."""

    who: Names = key(..., "Those who follow it.")
    withdraws: ReasonToWithdraw | None = key(
        None,
        "When each leaves the fight. 'always' means the same as 'any'.",
        "destroyed escaped unhurt present",
    )
    guards: Names | None = key(
        None, "Friends to stay close to. Guards attack whichever enemy is nearest to them."
    )
    targets: Names | None = key(None, "Enemies to attack before any other.")
    within: Name | None = key(None, "For 'guards': the range to stay within.")

    hints = _hints(
        who="side", withdraws="flees retreats", guards="protect protects escorts", targets="attacks"
    )


class WhenFile(Model):
    """When a house rule applies. All that is given must hold."""

    who: Names | None = key(None, "Those whom it binds. If left out, everyone.")
    against: Names | None = key(None, "The targets of the roll or the move.")
    at: RuleMoment | None = key(
        None, "The moment of damage, or of a change to a stat that rises and falls.", "none"
    )
    from_round: RoundNumber | None = key(None, "The first round in which it holds.")
    until_round: RoundNumber | None = key(None, "The last.")
    plight: BoundPlight | None = key(
        None, "The state that they must be in.", "any destroyed escaped present", alias="is"
    )
    within: Name | None = key(
        None, "The most range to the target or, if there is none, to the nearest enemy."
    )
    beyond: Name | None = key(None, "A range that this must exceed.")
    zone: Name | None = key(None, "The room or zone that they must be in.", alias="in")
    roll: Needed | None = key(None, "With 'at': what a d6 must show, for each of them.")

    hints = (
        _EFFECTS
        | _LIMITS
        | {"round": "For one round only, give it as both 'from_round' and 'until_round'."}
    )


class ThenFile(Model):
    """What a house rule does. It has one of the first six keys."""

    modify: Names | None = key(None, "Kinds of roll, which get 'by' or 'extra_dice'.")
    reroll: Names | None = key(None, "Kinds of roll whose misses are thrown again.")
    forbid: Names | None = key(None, "Kinds of move.")
    hide: bool | None = key(None, "Whether the enemy can't pick them as a target.")
    change: Name | None = key(None, "A stat, which gets 'by'.")
    damage: Name | None = key(None, "A number, or dice such as '1d5' or '1d6+1'.")
    by: Annotated[int, whole(-MAX_CHANGE, MAX_CHANGE), WrapValidator(keep_unit)] | None = key(
        None, "What is added. For a roll, above 0 always helps the one who rolls."
    )
    extra_dice: Annotated[int, whole(-MAX_EXTRA_DICE, MAX_EXTRA_DICE)] | None = key(
        None, "The dice that are added to the roll."
    )
    misses: Annotated[int, whole(1, MAX_USES)] | None = key(
        None, "For 'reroll': the most dice of one roll. If left out, all that missed."
    )

    hints = (
        _CONDITIONS
        | _LIMITS
        | {
            "to": "A rule can only add to a stat or take from it. Give the difference as 'by'.",
            **dict.fromkeys(("heal", "repair"), "Use 'change', with a 'by' above 0."),
        }
    )


class HouseRuleFile(Model):
    """A house rule. It says 'when' and 'then', or else names a set of rules to 'use'."""

    name: Name = key("", "Its name, for the log.")
    use: FileName | None = key(
        None,
        "A shipped set of house rules, a library's, or a file of them. Any keys of 'when' replace "
        "the set's.",
    )
    when: WhenFile = key(WhenFile(), "Its conditions.")
    then: ThenFile | None = key(None, "Its effect.")
    times: Annotated[int, whole(1, MAX_USES)] | None = key(
        None,
        "How often a re-roll or a rule with 'at' can be used in the fight, by all whom it "
        "binds together. Each ship or unit that it strikes is one use.",
    )
    each_round: bool = key(False, "Whether 'times' is for each round instead.")
    used: Annotated[int, whole(0, MAX_USES)] = key(0, "How many of those times have gone.")

    shorthand = "use"
    hints = _CONDITIONS | _EFFECTS | _hints(when="if", then="effect")


class ZoneFile(Model):
    """A zone. It is a circle on the table, for goals, arrivals and house rules to name."""

    name: Named = key(..., "Its name, as it would stand in a sentence, such as 'the beacon'.")
    at: list[Cm] = key(
        ..., "Its middle, as x and y. In boarding they are in inches.", min_length=2, max_length=2
    )
    radius: Cm = key(..., "Its radius. In boarding it is in inches.")

    hints = _hints(radius="size", at="x y centre")
    example: ClassVar[str] = "in cm, as in [90, 60]"

    @field_validator("at", mode="before")
    @classmethod
    def _needs_two_numbers(cls, given: Any) -> Any:
        if not isinstance(given, list | tuple) or len(given) != 2:
            tail = "" if isinstance(given, list | tuple) else f", not {shown(given)}"
            raise ValueError(f"must be the x and y of its middle{tail}. They are {cls.example}.")
        return given


class InchZoneFile(ZoneFile):
    """A zone. It is a circle on the table, for goals, arrivals and house rules to name."""

    at: list[Inches] = key(..., "Its middle, as x and y.", min_length=2, max_length=2)
    radius: Inches = key(..., "Its radius.")

    example = (
        "in inches from the map's top left corner. A square is 3 inches, so the middle of F2 is "
        "[16.5, 4.5]"
    )


class ReachedFile(Model):
    """How far a round's arrivals and house rules have got. Saved games write this."""

    moment: Annotated[Moment, _MOMENTS] = key(
        ..., "The latest to have begun. With 'none', the round's start is still to be settled."
    )
    whose: Name | None = key(None, "The side or the ship whose turn has ended.")
    arrival: Annotated[int, whole(1, codes.MAX_ARRIVALS)] | None = key(
        None, "The number of the next arrival to settle, if the moment isn't over."
    )
    rule: Annotated[int, whole(1, codes.MAX_RULES + 1)] | None = key(None, "Or of the next rule.")
    next: Annotated[int, whole(0, MAX_PIECES)] = key(0, "How many pieces that rule has passed.")

    shorthand = "moment"


def _list(help: str, most: int) -> Any:
    return key([], help, max_length=most, fail_fast=True)


class MissionFile(ScenarioFile):
    """For a game whose rules are `refereed`."""

    goals: list[GoalFile] = _list(
        "What each side fights for, in place of the usual way to win.", codes.MAX_GOALS
    )
    arrivals: list[ArrivalFile] = _list("Forces that come on later.", codes.MAX_ARRIVALS)
    doctrine: list[DoctrineFile] = _list("Standing orders.", codes.MAX_DOCTRINES)
    house_rules: list[HouseRuleFile] = _list("Rules of your own.", codes.MAX_RULES)
    zones: list[ZoneFile] = _list("Places of your own.", codes.MAX_ZONES)
    reached: ReachedFile | None = key(
        None,
        "How far the round's arrivals and house rules have got. If left out, the start of round 1 "
        "is still to be settled, and that of a later round has been.",
    )

    hints = _hints(goals="objectives mission missions", arrivals="reinforcements") | {
        "rules": "Did you mean 'rulings' or 'house_rules'?"
    }


class InchMissionFile(MissionFile):
    """For a game that is measured in inches."""

    zones: list[InchZoneFile] = _list("Places of your own.", codes.MAX_ZONES)  # pyright: ignore[reportIncompatibleVariableOverride]


MISSION_KEYS = tuple(
    key for key in MissionFile.model_fields if key not in ScenarioFile.model_fields
)


def without_mission(file: MissionFile) -> dict[str, Any]:
    """The changes for the next fight. It keeps the house rules that name no one and nowhere."""
    general = [
        rule.model_copy(update={"used": 0})
        for rule in file.house_rules
        if not (rule.when.who or rule.when.against or rule.when.zone)
    ]
    return file.defaults(*MISSION_KEYS) | {"house_rules": general}


class RuleSetFile(Model):
    """A file of house rules."""

    version: Version = ScenarioFile.model_fields["version"]  # pyright: ignore[reportAssignmentType]
    game: Name | None = key(None, "The game that they are for.")
    name: Name = key("", "The name of any rule that has none of its own.")
    story: Story = key("", "What they stand for.")
    house_rules: list[HouseRuleFile] = key(
        ..., "The rules.", min_length=1, max_length=codes.MAX_RULES
    )
