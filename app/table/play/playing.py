"""The routes that change a game. Each names the revision that it was decided on."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from ....envs.render.renderer import renderer_for
from ....rules.core import VoidmindError
from ....scenarios import Game
from ....scenarios.editing.forms import long_form, read_form, with_changes
from ...common.settings import Body, TableSettings, set_paused
from ..errors import Conflict
from . import steps, views
from .open_game import OpenGame
from .opening import OnTable
from .suggesting import Effort, Suggestion, suggestion
from .views import View

router = APIRouter(prefix="/api", tags=["playing"])


class GameChange(Body):
    revision: str = Field(description="Of the view that this was decided on. A stale one gets 409.")


def _change(
    table: OpenGame, asked: GameChange, make: Callable[[Game], object], plays: bool
) -> View:
    """After a correction the commander waits, so that the GM can make another."""
    with table.lock:
        with table.changing(asked.revision) as game:
            make(game)
            set_paused(game, not plays)
        table.resume() if plays else table.dismiss()
    return views.gm_view(table)


class MovesChange(GameChange):
    actions: list[str] = Field(min_length=1, max_length=200)


@router.post("/games/{id}/moves")
def move(asked: MovesChange, table: OnTable) -> View:
    """Play actions by name: all of them, or none."""
    return _change(table, asked, lambda game: steps.play(game, asked.actions), plays=True)


class DiceChange(GameChange):
    typed: str | None = Field(None, max_length=2000, description='"7 3", "=10", or null to roll.')


@router.post("/games/{id}/dice")
def dice(asked: DiceChange, table: OnTable) -> View:
    """Give the draw that is due."""
    typed = asked.typed and asked.typed.strip()
    return _change(table, asked, lambda game: steps.throw(game, typed), plays=True)


class Edit(GameChange):
    scenario: dict[str, Any]


@router.post("/games/{id}/edit")
def edit(asked: Edit, table: OnTable) -> View:
    """Carry on from another position."""
    return _change(table, asked, lambda game: steps.edit(game, read_form(asked.scenario)), False)


def _correct(game: Game, changes: Any) -> None:
    steps.edit(game, read_form(with_changes(long_form(game.now().file), changes)))


class Adjustment(GameChange):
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


class Placing(GameChange):
    key: str
    to: tuple[Annotated[float, Field(ge=-1e5, le=1e5)], Annotated[float, Field(ge=-1e5, le=1e5)]]


@router.post("/games/{id}/place")
def place(asked: Placing, table: OnTable) -> View:
    """Put a piece at a point of the board."""

    def put(game: Game) -> None:
        if not (changes := renderer_for(game.position).moved(asked.key, asked.to)):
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


class CallChange(GameChange):
    text: str


@router.post("/games/{id}/calls")
def call(asked: CallChange, table: OnTable) -> View:
    """Make one of those calls."""
    return _change(table, asked, lambda game: steps.rule(game, asked.text), plays=True)


class Undo(GameChange):
    step: int | None = Field(None, description="Go back to here, instead of by one decision.")


@router.post("/games/{id}/undo")
def undo(asked: Undo, table: OnTable) -> View:
    """Take back the last move, edit or typed roll."""

    def back(game: Game) -> None:
        steps.undo(game) if asked.step is None else game.rewind(asked.step)

    return _change(table, asked, back, plays=False)


@router.post("/games/{id}/redo")
def redo(asked: GameChange, table: OnTable) -> View:
    """Take an undone step again, with the same dice."""
    return _change(table, asked, steps.redo, plays=False)


class NewSettings(GameChange):
    settings: TableSettings


@router.post("/games/{id}/settings")
def settings(asked: NewSettings, table: OnTable) -> View:
    """Change whose dice are rolled, the commander's character or the players' side."""
    with table.lock:
        with table.changing(asked.revision) as game:
            before, given = TableSettings.of(game), asked.settings
            chosen = before.model_copy(update=given.model_dump(exclude_unset=True))
            chosen.apply(game)
            if chosen.dice != before.dice:
                steps.carry_on(game)
            if is_handed_over := chosen.automatic and not before.automatic:
                set_paused(game, False)
        if is_handed_over and game.position.mover == 1 - chosen.players:
            table.command(table.now().revision)  # even with steps to redo
        table.resume()
    return views.gm_view(table)


class Asking(GameChange, Effort):
    pass


@router.post("/games/{id}/suggest")
def suggest(asked: Asking, table: OnTable) -> Suggestion:
    """The ranked moves of the side to move. The enemy's are in the commander's character."""
    snapshot = table.now()
    if snapshot.revision != asked.revision:
        raise Conflict
    table.rest()
    chosen = TableSettings.of(snapshot.game)
    traits = TableSettings() if snapshot.game.position.mover == chosen.players else chosen
    return suggestion(snapshot.game, snapshot.revision, asked, traits, table.learner is not None)


@router.post("/games/{id}/commander")
def commander(asked: GameChange, table: OnTable) -> View:
    """Let the commander play on for the side to move. The view has `thinking` until it is done."""
    table.command(asked.revision)
    return views.gm_view(table)


@router.delete("/games/{id}/commander")
def stop(table: OnTable) -> View:
    """Stop the commander before its next move."""
    table.stop()
    return views.gm_view(table)
