"""What a GM can rule about a mission, in any game."""

from collections.abc import Iterator

from ....rules.missions.codes import GoalState, Moment
from ....rules.missions.sentences import capitalised
from ....rules.text.wording import told_apart
from ....scenarios import Game, Scenario
from ....scenarios.editing.forms import long_form, with_changes
from ....scenarios.missions.building import has_mission
from ....scenarios.missions.schema import MissionFile, ReachedFile
from ....scenarios.plugins.table_kit import Call


def mission_calls(now: Scenario) -> Iterator[Call]:
    if now.opening.narrator.mission:
        found = [*_arrivals(now), *_goals(now), *_doctrine(now)]
        for call, text in zip(found, told_apart([each.text for each in found]), strict=True):
            yield call._replace(text=text, may_end=True)


def _arrivals(now: Scenario) -> Iterator[Call]:
    text, data = now.opening.narrator.mission, long_form(now.file)
    for number, arrival in enumerate(now.file.arrivals):
        if not arrival.arrived:
            pieces = text.mission.arrivals[number].pieces
            verb = "arrive" if text.listed(pieces)[1:] else "arrives"
            after = with_changes(data, {("arrivals", number, "arrived"): True})
            yield Call("Arrivals", f"{capitalised(text.all_of(pieces))} {verb} now", after)


def _goals(now: Scenario) -> Iterator[Call]:
    text, data = now.opening.narrator.mission, long_form(now.file)
    still_open = [n for n, each in enumerate(now.file.goals) if each.state == GoalState.OPEN]
    for number in still_open:
        goal = text.mission.goals[number]
        last = ", which ends the fight" * (len(still_open) == 1)
        for state in "met", "failed":
            after = with_changes(data, {("goals", number, "state"): state})
            yield Call("Goals", text.verdict(goal, state == "met") + last, after)


def _doctrine(now: Scenario) -> Iterator[Call]:
    text, data = now.opening.narrator.mission, long_form(now.file)
    for number in range(len(now.file.doctrine)):
        rest = [each for n, each in enumerate(data["doctrine"]) if n != number]
        told = f"Drop the doctrine that {text.doctrine(text.mission.doctrines[number])}"
        yield Call("Doctrine", told, data | {"doctrine": rest})


def joined_midway(game: Game, edited: Scenario) -> Scenario:
    """A fight that gets its first mission or house rule in mid-round doesn't begin that round
    again, as a file that is in round 1 would."""
    old, new, position = game.scenario.file, edited.file, game.position
    if not (isinstance(old, MissionFile) and isinstance(new, MissionFile)):
        return edited
    if has_mission(old) or not has_mission(new) or new.reached != old.reached:
        return edited
    situation = position.rules.missions.situation(position.setup, position.state)
    has_begun = situation.round_number > 0 and any(each.was_chosen for each in game.history)
    reached = ReachedFile.model_validate({"moment": Moment.ROUND_START}) if has_begun else None
    return Scenario.of(edited.entry, new.model_copy(update={"reached": reached}))
