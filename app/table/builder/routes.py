"""The routes for before a game: choosing, building, checking and balancing a scenario."""

import re
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request
from pydantic import Field

from ....envs.render import deck
from ....envs.render.renderer import renderer_for
from ....evaluation.audit.arena import mean_score
from ....evaluation.balance.balancer import balance
from ....evaluation.statistics.estimates import MeanEstimate
from ....games.boarding.scenario.from_map import scenario_for
from ....rules.core import VoidmindError
from ....rules.core.streams import seed_for
from ....scenarios import Scenario, all_games, game_entry
from ....scenarios.decks import MAX_SIDE, DeckError, generate_deck, import_map, read_deck
from ....scenarios.decks.grid import parse_grid, write_grid
from ....scenarios.decks.painting import Tool, paint, resize
from ....scenarios.editing.forms import form_data, form_schema, read_form
from ....scenarios.files.documents import read_document
from ....scenarios.files.json_text import check_depth
from ....scenarios.loading import shipped_files
from ....scenarios.schema.model import MAX_NAME
from ...common.settings import Body
from ..errors import Problem
from ..guard import MAP
from ..scene import Scene, scene_of
from ..sources import Source, scenario_from
from ..workload import MAX_STUDY_SECONDS, thinking
from .libraries import LibraryMenus, menus_for
from .merging import Merged, merge
from .missions.topics import TABS
from .scenario_routes import WithStore

MAX_CLUSTERS = 200

Skill = Literal["scripted", "scripted+normal", "scripted+easy", "random"]
router = APIRouter(tags=["scenarios"])


async def _content(request: Request) -> bytes:
    return await request.body()


Upload = Annotated[bytes, Depends(_content)]
AS_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


@dataclass(frozen=True)
class Listed:
    name: str
    story: str
    puzzle: bool


@dataclass(frozen=True)
class Offered:
    name: str
    title: str
    sides: tuple[str, str]
    board: str  # SVG, of its default scenario
    scenarios: list[Listed]


@cache
def _offered(game: str) -> Offered:
    entry = game_entry(game)
    files = {name: read_document(path).data for name, path in shipped_files(game).items()}
    listed = [
        Listed(name, data.get("story") or "", str(data.get("puzzle")).lower() == "true")
        for name, data in files.items()
    ]
    listed.sort(key=lambda each: each.name != entry.default_scenario)
    usual = scenario_from(entry.default_scenario)
    return Offered(game, entry.title, usual.sides, renderer_for(usual.start()).draw(), listed)


@router.get("/api/catalogue")
def catalogue() -> list[Offered]:
    """Each game, with its shipped scenarios."""
    return [_offered(entry.name) for entry in all_games()]


@dataclass(frozen=True)
class Form:
    title: str
    sides: tuple[str, str]
    schema: dict[str, Any]  # JSON Schema
    blank: dict[str, Any]
    words: dict[str, list[str]]  # the stock values of text keys
    rare: list[str]  # keys that are seldom needed
    sentences: dict[str, list[str]]  # the keys that are sentences to fill in, by tab
    libraries: LibraryMenus


@router.get("/api/forms/{game}")
def form(game: str, store: WithStore) -> Form:
    """The keys of a game's scenarios, and a small fight to build on."""
    entry = game_entry(game[:MAX_NAME])
    blank = scenario_from(entry.kit.blank() if entry.kit.blank else entry.default_scenario)
    words = {key: list(each) for key, each in entry.kit.words.items()}
    schema = form_schema(entry.format.schema)
    rare, tabs = entry.kit.rare.split(), TABS if entry.format.lineup else {}
    rare += ["reached"] * bool(tabs)
    menus = menus_for(entry, store)
    return Form(entry.title, blank.sides, schema, form_data(blank), words, rare, tabs, menus)


class Given(Body):
    scenario: Source


@dataclass(frozen=True)
class Draft:
    data: dict[str, Any]  # with no shorthand, and no defaults
    scene: Scene
    doubts: list[Problem]  # what is valid, but may not be meant
    yaml: str


def draft_of(scenario: Scenario, *notes: str) -> Draft:
    doubts = [Problem(error=each, place=[]) for each in notes] + [
        Problem(error=str(each), place=list(each.place)) for each in scenario.doubts
    ]
    scene = scene_of(scenario, renderer_for(scenario.start()))
    return Draft(form_data(scenario), scene, doubts, scenario.to_yaml(commented=True))


@router.post("/api/scenarios/check")
def check(given: Given) -> Draft:
    """Check a scenario, and draw it."""
    return draft_of(scenario_from(given.scenario))


@router.post(MAP, openapi_extra=AS_FILE)
def from_map(
    content: Upload,
    scale: float = 1.0,
    name: Annotated[str, Query()] = "",
    windows: Literal["wall", "door"] = "wall",
) -> Draft:
    """A scenario from the content of a Universal VTT file."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "map")).write_bytes(content)
        try:
            found = import_map(path, scale, windows=windows)
        except VoidmindError as error:
            message = str(error).replace(str(path), "The map").replace("--scale", "the scale")
            raise VoidmindError(message) from None
    name = "".join(filter(str.isprintable, name))[:MAX_NAME]
    notes = [
        re.sub(r"--windows \w+ makes", "another import can make", each) for each in found.notes
    ]
    return draft_of(read_form(scenario_for(name, found.deck)), *notes)


class StudyRequest(Given):
    skills: tuple[Skill, Skill] = Field(("scripted", "scripted"), description="By side.")
    side: int = Field(0, ge=0, le=1, description="Whose score.")
    seconds: float = Field(2.0, gt=0, le=MAX_STUDY_SECONDS)


@router.post("/api/scenarios/odds")
def odds(asked: StudyRequest) -> MeanEstimate:
    """A side's score, with its 95% interval, in as many games as there is time for."""
    scenario, scores = scenario_from(asked.scenario), []
    with thinking():
        mean_score(scenario, asked.skills, 1, 0)  # compiles
        started = time.perf_counter()
        mean_score(scenario, asked.skills, 2, 0)
        each = max(1, min(200, int(asked.seconds / (time.perf_counter() - started) / 12)))
        while len(scores) < 2 or (
            time.perf_counter() - started < asked.seconds and len(scores) < MAX_CLUSTERS
        ):
            score = mean_score(scenario, asked.skills, each, seed_for(0, "odds", len(scores)))
            scores.append(1 - score if asked.side else score)
    return MeanEstimate.of(
        scores, each * len(scores), " against ".join(asked.skills), within=(0, 1)
    )


class Wish(StudyRequest):
    target: float = Field(0.5, gt=0, lt=1)


@dataclass(frozen=True)
class Fairer:
    changes: list[str]
    score: MeanEstimate
    data: dict[str, Any]


@dataclass(frozen=True)
class Balanced:
    before: MeanEstimate
    proposals: list[Fairer]
    reached: bool
    data: dict[str, Any]  # that the proposals are changes to


@router.post("/api/scenarios/balance")
def fairer(asked: Wish) -> Balanced:
    """A few changes that bring a side's score to a target."""
    scenario = scenario_from(asked.scenario)
    with thinking():
        found = balance(scenario, asked.side, asked.target, asked.skills, asked.seconds)
    proposals = [
        Fairer([change.text for change in each.changes], each.score, form_data(each.scenario))
        for each in found.proposals
    ]
    return Balanced(found.before, proposals, found.reached, form_data(scenario))


class Versions(Body):
    base: dict[str, Any]
    changed: dict[str, Any] = Field(description="The base, with the changes that are wanted.")
    current: dict[str, Any] = Field(description="What else has become of the base.")


@router.post("/api/scenarios/merge")
def merged(asked: Versions) -> Merged:
    """Make the changes between two versions of a scenario to a third. Any may be half-typed."""
    versions = [asked.base, asked.changed, asked.current]
    for n, each in enumerate(versions):
        check_depth(each)
        with suppress(VoidmindError):  # so that another spelling isn't taken for a change
            versions[n] = form_data(read_form(each))
    return merge(*versions)


Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]
Coordinate = Annotated[float, Field(ge=-MAX_SIDE, le=2 * MAX_SIDE)]


class Stroke(Body):
    deck: str = Field(max_length=2**16, description="Its grid, as text.")
    tool: Tool | None = None  # pyright: ignore[reportInvalidTypeForm]
    spots: list[tuple[Coordinate, Coordinate]] = Field(
        [], max_length=4096, description="In squares."
    )
    size: tuple[Side, Side] | None = None
    generate: int | None = Field(None, ge=0, lt=2**53, description="The seed of a new deck.")


@dataclass(frozen=True)
class Painted:
    deck: str
    size: tuple[int, int]
    board: str  # SVG
    cell: int  # a square's width in it
    margin: int
    problem: str  # why it can't be played on yet


@router.post("/api/decks/paint")
def painted(stroke: Stroke) -> Painted:
    """A deck plan after a stroke, resized, or generated anew at its size."""
    plan, problem = parse_grid(stroke.deck), ""
    if stroke.size:
        resize(plan, *stroke.size)
    if stroke.generate is not None:
        plan = parse_grid(generate_deck(stroke.generate, plan.width, plan.height).text)
    if stroke.tool:
        paint(plan, stroke.tool, stroke.spots)
    try:
        read_deck(text := write_grid(plan))
    except DeckError as error:
        text, problem = write_grid(plan), str(error)
    size = plan.width, plan.height
    return Painted(text, size, deck.draw_plan(plan), deck.CELL, deck.MARGIN, problem)
