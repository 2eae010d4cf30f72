"""Each entry read back in the words that a game uses for it, or else what is wrong with it."""

from typing import Any

from .....rules.missions.narration import MissionText
from .....rules.missions.records import Mission
from .....rules.missions.sentences import capitalised
from .....rules.text.wording import counted
from .....scenarios.files.documents import FieldError
from .....scenarios.missions.goals import build_arrival, build_doctrine, build_goal
from .....scenarios.missions.house_rules import build_rule
from .....scenarios.missions.schema import (
    ArrivalFile,
    DoctrineFile,
    GoalFile,
    HouseRuleFile,
    ZoneFile,
)
from .....scenarios.missions.terms import Terms
from .....scenarios.schema.model import parse
from .choices import FightChoices


class MissionReader:
    """Unlike a scenario's own check, it goes on past a mistake. Give it the entries in order, and
    the zones first. A mistake's place starts from its entry."""

    def __init__(self, fight: FightChoices) -> None:
        self._fight, self._zones, self._awaited = fight, list[ZoneFile](), 0
        self._terms = self._terms_with([])

    def _terms_with(self, zones: list[ZoneFile]) -> Terms:
        fight, mission = self._fight, Mission()
        mission.sides[0], mission.sides[1] = map(fight.lineup.of_side, (0, 1))
        return Terms(fight.words, fight.lineup, fight.sides, zones, mission)

    @property
    def _text(self) -> MissionText:
        terms = self._terms
        return MissionText(terms.mission, terms.words, terms.lineup, terms.zone_names, ())

    def zone(self, entry: Any) -> str:
        zones = [*self._zones, parse(ZoneFile, entry)]
        try:
            self._terms, self._zones = self._terms_with(zones), zones
        except FieldError as error:
            raise FieldError(error.place[2:], str(error)) from None
        return ""

    def goal(self, entry: Any) -> str:
        goal = build_goal(parse(GoalFile, entry), self._terms, ())
        side, worth = self._fight.words.sides[goal.side], counted(goal.points, "point")
        return f"{capitalised(side)} must {self._text.goal(goal)}, for {worth}."

    def arrival(self, entry: Any) -> str:
        arrival = build_arrival(parse(ArrivalFile, entry), self._terms, self._awaited, ())
        self._awaited |= arrival.pieces
        return f"{self._text.arrival(arrival)}."

    def doctrine(self, entry: Any) -> str:
        doctrine = build_doctrine(parse(DoctrineFile, entry), self._terms, ())
        return f"{capitalised(self._text.doctrine(doctrine))}."

    def rule(self, entry: Any) -> str:
        if (file := parse(HouseRuleFile, entry)).use:
            return ""  # the scenario's check reads the set
        return f"{capitalised(self._text.rule(build_rule(file, self._terms, ())))}."
