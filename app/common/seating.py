"""Who plays each side of a game, and whose dice are rolled. A saved game remembers both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from ...agents.names import default_agent, is_external, with_traits
from ...rules.core import Rules, VoidmindError
from ...rules.core.errors import did_you_mean
from ...scenarios import Scenario

PERSON = "person"


class DiceMode(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"


@dataclass(frozen=True)
class Seating:
    players: tuple[str, ...]  # by side: PERSON, or an agent's name
    dice: DiceMode

    @property
    def people(self) -> list[int]:
        return [side for side, player in enumerate(self.players) if player == PERSON]

    @property
    def viewer(self) -> int | None:
        """The side whose view a game opens with, or None if only agents play."""
        return next(iter(self.people), None)

    def in_character(self, difficulty: str | None, temperament: str | None) -> "Seating":
        """With these traits given to every agent."""
        if (difficulty or temperament) and len(self.people) == len(self.players):
            raise VoidmindError("--difficulty and --temperament need an agent. Change --as.")
        players = (
            each if each == PERSON else with_traits(each, difficulty, temperament)
            for each in self.players
        )
        return Seating(tuple(players), self.dice)

    def as_table(self, rules: Rules) -> dict[str, str]:
        return dict(zip(rules.sides, self.players, strict=True)) | {"dice": self.dice.value}


def choose_seating(
    scenario: Scenario,
    remembered: Mapping[str, str],
    play_as: str | None,
    against: Sequence[str],
    dice: DiceMode | None,
) -> Seating:
    """What the options say, and otherwise what the saved game does."""
    rules, strongest = scenario.rules, default_agent(scenario.rules)
    earlier = [
        remembered.get(rules.sides[0], PERSON),
        remembered.get(rules.sides[1], strongest),
    ]
    if play_as is not None:
        seats = _agents_seats(rules, play_as)
    elif len(against) > 1:
        seats = [0, 1]
    else:
        seats = [side for side in (0, 1) if earlier[side] != PERSON]
    if len(against) > len(seats):
        free = ("no side", "one side", "two sides")[len(seats)]
        raise VoidmindError(f"That leaves {free} for --vs. Drop a --vs, or change --as.")
    players = [PERSON, PERSON]
    for order, side in enumerate(seats):
        if against:
            players[side] = against[min(order, len(against) - 1)]
        else:
            players[side] = _remembered_agent(earlier[side], earlier[1 - side], strongest)
    manual = remembered.get("dice") == DiceMode.MANUAL
    return Seating(tuple(players), dice or (DiceMode.MANUAL if manual else DiceMode.AUTO))


def _agents_seats(rules: Rules, play_as: str) -> list[int]:
    choices = {rules.sides[0]: [1], rules.sides[1]: [0], "both": [], "none": [0, 1]}
    if play_as.lower() not in choices:
        hint = did_you_mean(play_as, choices)
        raise VoidmindError(f"--as: {rules.name} has no side {play_as!r}. {hint}")
    return choices[play_as.lower()]


def _remembered_agent(*earlier: str) -> str:
    agent = next(each for each in earlier if each != PERSON)
    # Saved games get passed around, so one never decides what code is run.
    if is_external(agent):
        raise VoidmindError(
            f"This game was played against {agent[:100]!r}, which would run that module's code. "
            "Name it again with --vs, or name another agent."
        )
    return agent
