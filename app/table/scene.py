"""A scenario's picture, as the builder and a game both show it."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...envs.render import svg
from ...envs.render.renderer import Card, Renderer
from ...rules.core.action_space import slug
from ...rules.missions.codes import GoalState
from ...rules.missions.sentences import capitalised
from ...scenarios import Scenario


@dataclass(frozen=True)
class MissionLine:
    text: str
    state: str = ""  # of a goal: open, met or failed


@dataclass(frozen=True)
class MissionList:
    label: str
    side: int | None  # whose goals these are, if they are goals
    lines: list[MissionLine]


@dataclass(frozen=True)
class Scene:
    name: str
    title: str
    sides: tuple[str, str]
    heading: str
    board: str  # SVG
    cards: list[Card]
    mission: list[MissionList]
    outcome: str  # of a fight that was for goals, once it is over


def scene_of(scenario: Scenario, board: Renderer, *more: str) -> Scene:
    drawn = svg.document(*board.size, *board.shapes(), *more)
    about = scenario.name or scenario.entry.title, scenario.entry.title, scenario.sides
    text = board.position.narrator.mission
    is_scored = text and text.mission.goal_count and board.position.is_over
    outcome = text.outcome(board.state.progress) if is_scored else ""
    return Scene(
        *about, board.heading(), drawn, board.shown_cards(), list(_mission(board)), outcome
    )


def _mission(board: Renderer) -> Iterator[MissionList]:
    if (text := board.position.narrator.mission) is None:
        return
    goals = list(enumerate(text.mission.goals[: text.mission.goal_count]))
    owners = {text.goals_label(side): side for side in (0, 1)}
    for label, lines in board.mission().items():
        side = owners.get(label)
        own = [
            slug(GoalState(board.state.progress.goals[n])) for n, goal in goals if goal.side == side
        ]
        if side is None:
            yield MissionList(label, None, [MissionLine(each) for each in lines])
        else:
            yield MissionList(label, side, list(map(MissionLine, map(capitalised, lines), own)))
