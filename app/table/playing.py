"""The routes of a game on the table. Each change names the revision that it was made on."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from ...envs.pictures.board import board_of
from ...rules.core import VoidmindError
from ...scenarios import Game, Scenario
from ...scenarios.documents import parse_document
from ...scenarios.forms import long_form, read_form, with_changes
from ...scenarios.game import is_saved_game
from . import steps, views
from .building import AS_FILE, Draft, Given, Upload, draft_of
from .errors import Conflict, Refusal
from .guard import matches
from .settings import Body, Settings
from .shelf import Saved, Shelf
from .sources import scenario_from
from .suggesting import Effort, Seed, Suggestion, suggestion
from .table import Table
from .views import View

router = APIRouter(prefix="/api", tags=["games"])
UNCHANGED: dict[int | str, Any] = {204: {"description": "Its stamp is still `known`."}}


async def _shelf(request: Request) -> Shelf:
    return request.app.state.shelf


OnShelf = Annotated[Shelf, Depends(_shelf)]


async def _table(id: str, shelf: OnShelf) -> Table:
    return shelf.table(id)


OnTable = Annotated[Table, Depends(_table)]


class Change(Body):
    revision: str = Field(description="Of the view that this was decided on. A stale one gets 409.")


def _change(table: Table, asked: Change, make: Callable[[Game], object], plays: bool) -> View:
    """After a correction the commander waits, so that the GM can make another."""
    with table.changing(asked.revision) as game:
        make(game)
        if not plays:
            table.pause()
    if plays:
        table.resume()
    return views.gm_view(table)


@router.get("/games")
def games(shelf: OnShelf) -> list[Saved]:
    """The saved games, latest first."""
    return sorted(shelf.listing(), key=lambda each: -each.saved_at)


class Start(Given):
    settings: Settings = Settings()
    seed: Seed = None
    parent: str = Field("", max_length=255, description="The game that this one is a part of.")


@router.post("/games")
def start(asked: Start, shelf: OnShelf) -> View:
    """Start a game."""
    game = Game(scenario_from(asked.scenario), asked.seed)
    asked.settings.apply(game)
    game.table |= {"parent": asked.parent} if asked.parent else {}
    steps.carry_on(game)
    (table := shelf.add(game)).resume()
    return views.gm_view(table)


@dataclass(frozen=True)
class Opened:
    id: str | None = None  # for a saved game, which is now in the folder
    draft: Draft | None = None  # for a scenario


@router.post("/upload", openapi_extra=AS_FILE)
def upload(content: Upload, shelf: OnShelf, format: Literal["yaml", "json"] = "yaml") -> Opened:
    """Open the content of a scenario file or a saved game."""
    document = parse_document(content, Path(f"upload.{format}"))
    if is_saved_game(document):
        return Opened(id=shelf.add(Game.read(document)).name)
    return Opened(draft=draft_of(Scenario.read(document)))


@router.get("/games/{id}", response_model=View, responses=UNCHANGED)
def view(table: OnTable, step: int | None = None, whole_log: bool = False, known: str = "") -> Any:
    """The GM's view, now or after so many steps."""
    if known == views.stamp_of(table, table.now(), table.is_thinking):
        return Response(status_code=204)
    return views.gm_view(table, step, whole_log)


@router.delete("/games/{id}", status_code=204)
def remove(id: str, shelf: OnShelf) -> None:
    """Move a game to the folder `removed`."""
    shelf.remove(id)


@router.get("/games/{id}/notes")
def notes(table: OnTable) -> views.Notes:
    """Each move's own odds, and the graph of the game's."""
    return views.notes_on(table.now())


@router.get("/games/{id}/file")
def file(table: OnTable) -> Response:
    """The saved game, as the command line reads it."""
    return Response(table.now().game.as_file(), media_type="application/json")


@dataclass(frozen=True)
class Standing:
    revision: str
    draft: Draft


@router.get("/games/{id}/position")
def position(table: OnTable, next: Literal["now", "survivors", "play-out"] = "now") -> Standing:
    """The position as a scenario, a fresh fight for its survivors, or its roll played out."""
    snapshot = table.now()
    scenario = snapshot.game.now()
    if next != "now":
        seed = secrets.randbelow(1_000_000)
        scenario = scenario.survivors() if next == "survivors" else scenario.played_out(seed)
    return Standing(snapshot.revision, draft_of(scenario))


class Moves(Change):
    actions: list[str] = Field(min_length=1, max_length=200)


@router.post("/games/{id}/moves")
def move(asked: Moves, table: OnTable) -> View:
    """Play actions by name: all of them, or none."""
    return _change(table, asked, lambda game: steps.play(game, asked.actions), plays=True)


class Dice(Change):
    typed: str | None = Field(None, max_length=2000, description='"7 3", "=10", or null to roll.')


@router.post("/games/{id}/dice")
def dice(asked: Dice, table: OnTable) -> View:
    """Give the draw that is due."""
    typed = asked.typed and asked.typed.strip()
    return _change(table, asked, lambda game: steps.throw(game, typed), plays=True)


class Edit(Change):
    scenario: dict[str, Any]


@router.post("/games/{id}/edit")
def edit(asked: Edit, table: OnTable) -> View:
    """Carry on from another position."""
    return _change(table, asked, lambda game: steps.edit(game, read_form(asked.scenario)), False)


def _correct(game: Game, changes: Any) -> None:
    steps.edit(game, read_form(with_changes(long_form(game.now().file), changes)))


class Adjustment(Change):
    place: tuple[str | int, ...] = Field(min_length=1, max_length=16, examples=[["npc", 0, "hull"]])
    value: Any


@router.post("/games/{id}/adjust")
def adjust(asked: Adjustment, table: OnTable) -> View:
    """Change one key of the position."""

    def put(game: Game) -> None:
        place, value, meant = asked.place, asked.value, None
        with suppress(LookupError, TypeError):  # a place that isn't there is refused below
            meant = type(value) is int and game.opening.entry.kit.meant(game.now(), place, value)
        _correct(game, meant or {place: value})

    return _change(table, asked, put, plays=False)


class Placing(Change):
    key: str
    to: tuple[Annotated[float, Field(ge=-1e5, le=1e5)], Annotated[float, Field(ge=-1e5, le=1e5)]]


@router.post("/games/{id}/place")
def place(asked: Placing, table: OnTable) -> View:
    """Put a piece at a point of the board."""

    def put(game: Game) -> None:
        if not (changes := board_of(game.position).moved(asked.key, asked.to)):
            raise VoidmindError("That can't be put there.")
        _correct(game, changes)

    return _change(table, asked, put, plays=False)


@dataclass(frozen=True)
class Offer:
    group: str
    text: str


@router.get("/games/{id}/calls")
def calls(table: OnTable) -> list[Offer]:
    """What the GM can rule out of turn."""
    sound = filter(steps.is_sound, steps.calls(table.now().game))
    return [Offer(each.group, each.text) for each in sound]


class Ruling(Change):
    text: str


@router.post("/games/{id}/calls")
def call(asked: Ruling, table: OnTable) -> View:
    """Make one of those calls."""
    return _change(table, asked, lambda game: steps.rule(game, asked.text), plays=True)


class Undo(Change):
    step: int | None = Field(None, description="Go back to here, instead of by one decision.")


@router.post("/games/{id}/undo")
def undo(asked: Undo, table: OnTable) -> View:
    """Take back the last move, edit or typed roll."""

    def back(game: Game) -> None:
        steps.undo(game) if asked.step is None else game.rewind(asked.step)

    return _change(table, asked, back, plays=False)


@router.post("/games/{id}/redo")
def redo(asked: Change, table: OnTable) -> View:
    """Take an undone step again, with the same dice."""
    return _change(table, asked, steps.redo, plays=False)


class NewSettings(Change):
    settings: Settings


@router.post("/games/{id}/settings")
def settings(asked: NewSettings, table: OnTable) -> View:
    """Change whose dice are rolled, the commander's character or the players' side."""

    def apply(game: Game) -> None:
        asked.settings.apply(game)
        steps.carry_on(game)

    return _change(table, asked, apply, plays=True)


class Asking(Change, Effort):
    pass


@router.post("/games/{id}/suggest")
def suggest(asked: Asking, table: OnTable) -> Suggestion:
    """The ranked moves of the side to move. The enemy's are in the commander's character."""
    snapshot = table.now()
    if snapshot.revision != asked.revision:
        raise Conflict
    chosen = Settings.of(snapshot.game)
    traits = Settings() if snapshot.game.position.mover == chosen.players else chosen
    return suggestion(snapshot.game, snapshot.revision, asked, traits)


@router.post("/games/{id}/commander")
def commander(asked: Change, table: OnTable) -> View:
    """Let the commander play on for the side to move. The view has `thinking` until it is done."""
    if table.now().revision != asked.revision:
        raise Conflict
    table.command()
    return views.gm_view(table)


@router.delete("/games/{id}/commander")
def stop(table: OnTable) -> View:
    """Stop the commander before its next move."""
    table.pause()
    return views.gm_view(table)


@router.get("/games/{id}/link")
def link(table: OnTable, request: Request) -> str:
    """The players' link, which can only watch this game."""
    access = request.app.state.access
    return f"{access.address}/#/watch/{quote(table.name)}/{access.players_key(table.name)}"


@router.get("/watch/{id}", response_model=views.PlayersView, responses=UNCHANGED)
def watch(id: str, key: str, shelf: OnShelf, request: Request, known: str = "") -> Any:
    """The players' view. It needs the key in their link, and no token."""
    if not matches(key, request.app.state.access.players_key(id)):
        raise Refusal(403, "That isn't this game's link. Ask the GM for it again.")
    try:
        seen = views.players_view(shelf.table(id).now())
    except VoidmindError:  # whose message could quote the file
        raise Refusal(404, "That game can't be opened. Ask the GM.") from None
    return Response(status_code=204) if seen.stamp == known else seen
