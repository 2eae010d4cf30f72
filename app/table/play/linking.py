"""The routes between linked games."""

from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import Field

from ....scenarios.links.play_outs import child_under_way
from ....scenarios.links.returning import link_status, send_back
from ...common.linking import new_play_out
from ...common.settings import set_paused
from ..errors import Conflict
from . import steps
from .opening import OnTable, WithGames
from .playing import GameChange

router = APIRouter(prefix="/api", tags=["playing"])


@dataclass(frozen=True)
class LinkedFile:
    kind: str
    id: str


class PlayingOut(GameChange):
    without: list[str] = Field([], max_length=50, description="Officers who stay aboard.")
    afresh: bool = Field(False, description="Start again, even if it is under way.")


@router.post("/games/{id}/play-out")
def play_out(asked: PlayingOut, table: OnTable) -> LinkedFile:
    """Open the game that plays out this one's roll. It is the same game each time."""
    with table.lock:
        if asked.afresh or not (child := child_under_way(table.now().game)):
            with table.changing(asked.revision) as game:
                child, file = new_play_out(game, asked.without)
                steps.carry_on(child)
            child.save_to(file)
    assert child.file
    return LinkedFile("game", child.file.path.stem)


class Returning(GameChange):
    replace: bool = Field(False, description="In place of another result, or of steps since.")


@router.post("/games/{id}/result")
def result(asked: Returning, table: OnTable, open_games: WithGames) -> LinkedFile:
    """Send this finished game's result back to what it was opened for."""
    if (snapshot := table.now()).revision != asked.revision:
        raise Conflict
    is_new, status = send_back(game := snapshot.game, asked.replace), link_status(game)
    assert game.link and status and status.path
    if is_new and game.link.kind == "game" and status.path in open_games.saves.files().values():
        with (outside := open_games.table(status.path.stem)).lock:
            with outside.changing(outside.now().revision) as parent:
                steps.carry_on(parent)
                set_paused(parent, False)
            outside.resume()
    return LinkedFile(game.link.kind, status.path.stem)
