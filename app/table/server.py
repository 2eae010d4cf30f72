"""The web application: the routes, behind the guard, and the page's files."""

import mimetypes
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from . import workload
from .builder import import_routes, libraries, routes, scenario_routes
from .builder.missions import routes as mission_routes
from .builder.scenario_store import ScenarioStore
from .campaigns import fight_routes, member_routes
from .campaigns import routes as campaign_routes
from .campaigns.folder import CampaignFolder
from .errors import Problem, handle_errors
from .guard import Access, Guard
from .play import linking, opening, playing, suggesting
from .play.open_games import OpenGames

STATIC = Path(__file__).parent / "static"
ABOUT = (
    "Served on a network, every route but the players' needs `Authorization: Bearer TOKEN`. "
    "A refusal is `{error, place}`."
)

# Windows' registry may say otherwise, and the browser is told not to guess.
for kind, suffix in ("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg"):
    mimetypes.add_type(kind, suffix)


@dataclass(frozen=True)
class ServerStatus:
    compiling: str
    network: bool


async def _working() -> AsyncIterator[None]:
    with workload.working():
        yield


def _described(app: FastAPI) -> dict[str, Any]:
    """Without the fields of advice that `Advice.as_data` leaves out."""
    described = FastAPI.openapi(app)
    for name, key in ("Answer", "guesses"), ("RatedMove", "spoken"), ("Order", "spoken"):
        described["components"]["schemas"][name]["properties"].pop(key, None)
    return described


def create_app(folder: Path, access: Access, learns: bool = False) -> FastAPI:
    app = FastAPI(
        title="Voidmind",
        version=version("voidmind"),
        description=ABOUT,
        docs_url=None,  # the stock pages load scripts from elsewhere
        redoc_url=None,
        dependencies=[Depends(_working)],
        responses={422: {"model": Problem, "description": "Refused, and nothing was changed."}},
    )
    app.state.open_games, app.state.access = OpenGames(folder, learns), access
    app.state.scenarios = ScenarioStore(app.state.open_games.folder / "scenarios")
    app.state.campaigns = CampaignFolder(app.state.open_games.saves)
    for module in (
        suggesting,
        routes,
        mission_routes,
        scenario_routes,
        libraries,
        linking,
        opening,
        playing,
        import_routes,
        campaign_routes,
        member_routes,
        fight_routes,
    ):
        app.include_router(module.router)

    @app.get("/api/status", tags=["server"])
    async def status() -> ServerStatus:
        """What is being compiled, if anything is."""
        return ServerStatus(workload.compiling(), access.network)

    @app.get("/", include_in_schema=False)
    @app.get("/docs", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    app.openapi = partial(_described, app)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Guard, access=access)
    handle_errors(app)
    return app
