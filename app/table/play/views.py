"""What the page is sent: the GM's view of a game, and the players'."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ....agents.networks.odds import odds_of
from ....agents.networks.trained import Trained
from ....agents.networks.tuned import tuned_for
from ....envs.render.renderer import renderer_for
from ....rules.core import Position, Roll, VoidmindError
from ....rules.core.dice import Draw
from ....rules.core.rolling import describe_roll, dice_in
from ....scenarios import Game
from ....scenarios.files.disk import is_taken
from ....scenarios.game import is_secret
from ....scenarios.links.play_outs import child_under_way, handover_in
from ....scenarios.links.returning import link_status
from ...common import position_text
from ...common.settings import TableSettings
from ..scene import Scene, scene_of
from . import steps
from .open_game import OpenGame, Snapshot

LOG_STEPS = 60  # that are told, unless the whole log is asked for
_RESULTS = {
    Draw.TOTAL: "total",
    Draw.HIGHEST: "highest die",
    Draw.LOWEST: "lowest die",
    Draw.OPPOSED: "result",
}


@dataclass(frozen=True)
class Told:
    side: int | None  # that chose it; None for dice, edits and forced moves
    lines: list[str]
    step: int | None = None  # how long the history is after it


@dataclass(frozen=True)
class PlayersView:
    stamp: str  # changes when the rest does
    side: str
    scene: Scene
    standing: str
    log: list[Told]


@dataclass(frozen=True)
class MoveView:
    action: str
    text: str
    kind: str
    leads_in: bool  # it only begins an order
    keys: list[str]  # of the pieces that it concerns
    overlay: str  # SVG, to lay over the board


@dataclass(frozen=True)
class DueRoll:
    dice: str
    purpose: str
    count: int
    sides: int
    result: str  # what its result counts
    results: dict[int, str]  # that it can have, each with its words
    thrown: list[int]  # the results of this roll's earlier draws


@dataclass(frozen=True)
class HandoverView:
    what: str
    officers: tuple[str, ...]  # who can stay behind
    begun: bool


@dataclass(frozen=True)
class ParentView:
    kind: str
    id: str  # empty unless it links back
    name: str
    state: str
    text: str


@dataclass(frozen=True)
class ChildView:
    id: str
    what: str


def _parent_of(game: Game) -> ParentView | None:
    if not (game.link and (status := link_status(game))):
        return None
    name = status.path.stem if status.path else ""
    return ParentView(game.link.kind, name, status.name, status.state, status.text)


def _children_of(game: Game, folder: Path) -> list[ChildView]:
    """Those whose results stand."""
    taken = {each.result.id for each in game.history if each.result}
    found = [(folder / each.file, each.what) for each in game.play_outs if each.id in taken]
    return [ChildView(path.stem, what) for path, what in found if is_taken(path)]


@dataclass(frozen=True)
class View:
    id: str
    stamp: str  # changes when the rest does
    revision: str  # to send back with a change
    game: str
    story: str
    settings: TableSettings
    scene: Scene
    standing: str
    question: str
    mover: int | None
    over: bool
    winner: str | None
    moves: list[MoveView]
    roll: DueRoll | None
    step: int  # that is shown, out of `steps`
    steps: int
    log: list[Told]
    log_is_whole: bool
    can_undo: bool
    can_redo: bool
    thinking: bool  # the commander is playing
    warning: str
    handover: HandoverView | None  # what can be played out as another game
    parent: ParentView | None  # what this game is a part of
    children: list[ChildView]


def _log(game: Game, end: int, viewer: int | None, most: int | None) -> Iterator[Told]:
    """Latest first. Step numbers count secret choices too, so only the GM gets them."""
    for step in range(end, 0, -1):
        entry = game.history[step - 1]
        if lines := entry.lines(viewer):
            # That a blip had a choice at all could say what it is.
            is_open = entry.was_chosen and not is_secret(entry.before, viewer)
            side = entry.before.mover if is_open else None
            yield Told(side, lines, step if viewer is None else None)
            if (most := most and most - 1) == 0:
                return


def players_view(snapshot: Snapshot) -> PlayersView:
    """Drawn from a copy in which what they can't know is taken off, or dealt afresh."""
    if "players" not in snapshot.memo:
        game, side = snapshot.game, TableSettings.of(snapshot.game).players
        parts = (
            game.opening.sides[side],
            scene_of(game.scenario, renderer_for(game.position, side)),
            position_text.standing(game.position, side),
            list(_log(game, len(game.history), side, LOG_STEPS))[::-1],
        )
        stamp = hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()
        snapshot.memo["players"] = PlayersView(stamp, *parts)
    return snapshot.memo["players"]


def _due_roll(game: Game) -> DueRoll | None:
    position = game.position
    if not position.is_chance or (roll := game.next_draw()) is None:
        return None
    results = {n: _result_name(roll, n) for n in range(roll.low, roll.high + 1)}
    return DueRoll(
        describe_roll(roll),
        position.narrator.name_roll(position.state, roll),
        dice_in(roll),
        roll.sides,
        _RESULTS.get(roll.draw, "successes" if dice_in(roll) > 1 else "result"),
        results,
        game.thrown,
    )


def _result_name(roll: Roll, result: int) -> str:
    if roll.draw == Draw.UNDER:
        return ("fails", "passes", f"by {roll.band * (result - 1)}+")[min(result, 2)]
    if roll.draw == Draw.OPPOSED:
        return "loses" if not result else "wins" if roll.high == 1 else f"wins {result}"
    if roll.draw == Draw.SUCCESSES and roll.count == 1:
        return ("fails", "succeeds")[result]
    return str(result)


def _position_at(game: Game, step: int) -> Position:
    if not 0 <= step <= len(game.history):
        raise VoidmindError(f"The game has {len(game.history)} steps, so there is no {step}.")
    return game.history[step].before if step < len(game.history) else game.position


def stamp_of(table: OpenGame, snapshot: Snapshot, thinking: bool) -> str:
    return f"{snapshot.revision}{thinking:d}{bool(table.trouble):d}"


def gm_view(table: OpenGame, step: int | None = None, whole_log: bool = False) -> View:
    """Of the game as it stands, or as it stood after so many steps."""
    thinking, snapshot = table.is_thinking, table.now()  # in this order, so that idle is final
    game = snapshot.game
    step = len(game.history) if step is None else step
    position, is_live = _position_at(game, step), step == len(game.history)
    if is_live:
        table.think_ahead()
    board, narrator = renderer_for(position), position.narrator
    legal = position.legal_actions() if is_live and not thinking else []
    aims = [board.aim(action) for action in legal]
    moves = [
        MoveView(
            position.action_name(action),
            narrator.describe(position.state, action),
            position.rules.actions[action].kind,
            position.leads_in(action),
            aim.keys,
            aim.draw(),
        )
        for action, aim in zip(legal, aims, strict=True)
    ]
    log = list(_log(game, step, None, None if whole_log else LOG_STEPS))[::-1]
    handover = is_live and not position.to_move and handover_in(game)
    return View(
        id=table.name,
        stamp=stamp_of(table, snapshot, thinking),
        revision=snapshot.revision,
        game=game.opening.game,
        story=game.scenario.story,
        settings=TableSettings.of(game),
        scene=scene_of(game.scenario, board, *board.spots(aims)),
        standing=position_text.standing(position),
        question=narrator.question(position.state) if position.to_move else "",
        mover=position.mover if position.to_move else None,
        over=position.is_over,
        winner=position_text.winner(position),
        moves=moves,
        roll=_due_roll(game) if is_live else None,
        step=step,
        steps=len(game.history),
        log=log,
        log_is_whole=whole_log or len(log) < LOG_STEPS,
        can_undo=bool(game.thrown) or steps.last_asked(game) is not None,
        can_redo=bool(game.undone),
        thinking=thinking,
        warning=table.trouble or game.warning.replace(str(table.path), "This game"),
        handover=HandoverView(handover.what, handover.optional, bool(child_under_way(game)))
        if handover
        else None,
        parent=_parent_of(game),
        children=_children_of(game, table.path.parent),
    )


@dataclass(frozen=True)
class Notes:
    """What a view can wait for."""

    revision: str
    odds: dict[str, str]  # what the dice can make of each legal action
    graph: list[tuple[int, float]]  # each decision's step, and side 0's odds
    buttons: dict[str, str]  # the calls that are always at hand, each with its text


def _odds(position: Position, now: Position, tuned: Trained | None) -> float:
    """A network that was fine-tuned on the fight knows nothing of it before an edit."""
    if tuned and (position.setup is now.setup or position.setup == now.setup):
        return odds_of(position, tuned)
    return position.true_value(0)


def notes_on(snapshot: Snapshot, tuned: bool) -> Notes:
    game, position = snapshot.game, snapshot.game.position
    odds = {
        position.action_name(action): position.narrator.odds(position.state, action)
        for action in position.legal_actions()
    }
    marks = [
        (n, each.before) for n, each in enumerate(game.history) if each.was_chosen or each.edit
    ]
    network = tuned and tuned_for(position)
    graph = [
        (n, round(_odds(each, position, network or None), 4))
        for n, each in (*marks, (len(game.history), position))
    ]
    first = next(steps.calls(game), None)
    buttons = {first.button: first.text} if first and first.button and steps.is_sound(first) else {}
    return Notes(snapshot.revision, odds, graph, buttons)
