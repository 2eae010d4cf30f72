"""The routes that start, open, show and remove games."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response

from ....rules.core import VoidmindError
from ....scenarios import Game, Scenario
from ....scenarios.files.disk import write_atomically
from ....scenarios.files.documents import parse_document
from ....scenarios.files.kinds import refuse_importable
from ....scenarios.game import is_saved_game
from ....scenarios.save_folder import Saved
from ...common.settings import TableSettings
from ..builder.routes import AS_FILE, Draft, Given, Upload, draft_of
from ..errors import Refusal
from ..guard import is_loopback, matches
from ..sources import scenario_from
from . import steps, views
from .open_game import OpenGame
from .open_games import OpenGames
from .suggesting import Seed
from .views import View

router = APIRouter(prefix="/api", tags=["games"])
UNCHANGED: dict[int | str, Any] = {204: {"description": "Its stamp is still `known`."}}


async def _open_games(request: Request) -> OpenGames:
    return request.app.state.open_games


WithGames = Annotated[OpenGames, Depends(_open_games)]


async def _table(id: str, open_games: WithGames) -> OpenGame:
    return open_games.table(id)


OnTable = Annotated[OpenGame, Depends(_table)]


@router.get("/games")
def games(open_games: WithGames) -> list[Saved]:
    """The saved games, latest first. One that can't be opened has a `problem`."""
    return sorted(open_games.saves.listing(), key=lambda each: -each.saved_at)


class NewGame(Given):
    settings: TableSettings = TableSettings()
    seed: Seed = None


@router.post("/games")
def start(asked: NewGame, open_games: WithGames) -> View:
    """Start a game."""
    game = Game(scenario_from(asked.scenario), asked.seed)
    asked.settings.apply(game)
    steps.carry_on(game)
    (table := open_games.add(game)).resume()
    return views.gm_view(table)


@dataclass(frozen=True)
class Opened:
    id: str | None = None  # for a saved game, which is now in the folder
    draft: Draft | None = None  # for a scenario


@router.post("/upload", openapi_extra=AS_FILE)
def upload(
    content: Upload, open_games: WithGames, format: Literal["yaml", "json"] = "yaml", name: str = ""
) -> Opened:
    """Open the content of a scenario file or a saved game."""
    refuse_importable(content, Path(name[:200] or "upload"))  # a sheet is known only by its name
    document = parse_document(content, Path(f"upload.{format}"))
    if is_saved_game(document):
        table = open_games.add(game := Game.read(document))
        if game.warning and game.file:
            write_atomically(game.file.backup, content)
            table.trouble = game.warning.replace(document.origin, "That file")
        return Opened(id=table.name)
    return Opened(draft=draft_of(Scenario.read(document)))


@router.get("/games/{id}", response_model=View, responses=UNCHANGED)
def view(table: OnTable, step: int | None = None, whole_log: bool = False, known: str = "") -> Any:
    """The GM's view, now or after so many steps. A commander on automatic carries on."""
    table.wake()
    if known == views.stamp_of(table, table.now(), table.is_thinking):
        return Response(status_code=204)
    return views.gm_view(table, step, whole_log)


@router.delete("/games/{id}", status_code=204)
def remove(id: str, open_games: WithGames) -> None:
    """Move a game to the folder `removed`."""
    open_games.remove(id)


@router.get("/games/{id}/notes")
def notes(table: OnTable) -> views.Notes:
    """Each move's own odds, and the graph of the game's."""
    return views.notes_on(table.now(), table.learner is not None)


@router.get("/games/{id}/learning")
def learning(table: OnTable) -> str:
    """Whether the commander has learned this fight, as a sentence. Empty under --no-learn."""
    return table.learner.status(table.now().game.position) if table.learner else ""


@router.get("/games/{id}/file")
def file(table: OnTable) -> Response:
    """The saved game, as the command line reads it."""
    return Response(table.now().game.as_file(), media_type="application/json")


@dataclass(frozen=True)
class Standing:
    revision: str
    draft: Draft


@router.get("/games/{id}/position")
def position(table: OnTable, next: Literal["now", "survivors"] = "now") -> Standing:
    """The position as a scenario, or a fresh fight for its survivors."""
    snapshot = table.now()
    scenario = snapshot.game.now()
    if next == "survivors":
        scenario = scenario.survivors()
    return Standing(snapshot.revision, draft_of(scenario))


@router.get("/games/{id}/link")
def link(table: OnTable, request: Request) -> str:
    """The players' link, which can only watch this game, and only from their present side."""
    access = request.app.state.access
    key = access.players_key(table.name, TableSettings.of(table.now().game).players)
    # An address that has brought the GM here from another machine is known to work.
    address = access.address if is_loopback(request.url.hostname or "") else ""
    return f"{address}/#/watch/{quote(table.name)}/{key}"


@router.get("/watch/{id}", response_model=views.PlayersView, responses=UNCHANGED)
def watch(id: str, key: str, open_games: WithGames, request: Request, known: str = "") -> Any:
    """The players' view. It needs the key in their link, and no token."""
    opens = [matches(key, request.app.state.access.players_key(id, side)) for side in (0, 1)]
    if not any(opens):
        raise Refusal(403, "That isn't this game's link. Ask the GM for it again.")
    try:
        seen = views.players_view(snapshot := open_games.table(id).now())
    except VoidmindError:  # whose message could quote the file
        raise Refusal(404, "That game can't be opened. Ask the GM.") from None
    if not opens[TableSettings.of(snapshot.game).players]:
        raise Refusal(403, "The players have changed sides. Ask the GM for the new link.")
    return Response(status_code=204) if seen.stamp == known else seen
