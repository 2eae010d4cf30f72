"""A saved game as a parent: opening another game for one of its rolls, and taking the result."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ...rules.core import VoidmindError
from ...rules.core.streams import seed_for
from ..files.documents import parse_document
from ..files.store import SaveFile
from ..game import Game
from ..plugins.handover import Handover
from ..save_folder import SaveFolder
from ..scenario import Scenario
from ..schema.links import MAX_RESULT_LINES, ONE_WAY, Link, LinkedResult, PlayOut
from ..schema.model import MAX_STORY, parse
from .parents import LinkState, beside, digest, new_id


def _scenario_at(game: Game, step: int) -> Scenario:
    if step == len(game.history):
        return game.now()
    return game.history[step].scenario.at(game.history[step].before)


def _offer(game: Game) -> tuple[int, Handover] | None:
    """The roll that is due, or else the one that ended the game, with its step."""
    step, scenario, position = len(game.history), game.scenario, game.position
    if position.is_over and game.history and game.history[-1].dice is not None:
        step, position = step - 1, game.history[-1].before
    # Asked before every roll, so the position isn't written out.
    hand_over = scenario.entry.format.hand_over
    handover = hand_over and position.is_chance and hand_over(scenario.file, position)
    return (step, handover) if handover else None


def handover_in(game: Game) -> Handover | None:
    """What can be played out now, if anything."""
    return (offer := _offer(game)) and offer[1]


def _begun_at(game: Game, step: int) -> list[PlayOut]:
    here = game.play_outs and digest(_scenario_at(game, step))
    return [each for each in reversed(game.play_outs) if each.position == here]


def load_child(game: Game, play_out: PlayOut) -> Game | None:
    """None unless its file is still there, and links back."""
    with suppress(VoidmindError):
        if game.file and os.path.isfile(path := beside(game.file.path, play_out.file)):  # noqa: PTH113
            child = _read(*SaveFile.read(path)).copy()
            if child.link and (child.link.id, child.link.file) == (
                play_out.id,
                game.file.path.name,
            ):
                return child
    return None


def child_under_way(game: Game) -> Game | None:
    """The game that has already been opened for what can be played out now."""
    begun = _begun_at(game, offer[0]) if (offer := _offer(game)) else []
    return next(filter(None, (load_child(game, each) for each in begun)), None)


def begin_play_out(game: Game, without: Sequence[str] = ()) -> tuple[Game, SaveFile]:
    """A new game for what can be played out now, and the file to save it to.

    Save `game` first. A kill then leaves only a link to no file, which is passed over.
    """
    if not (offer := _offer(game)):
        raise VoidmindError("There is nothing here to play out.")
    if not game.file:
        raise VoidmindError("Save this game first, so that the result has somewhere to go.")
    beside(game.file.path, game.file.path.name)
    (step, handover), now = offer, _scenario_at(game, offer[0])
    seed = seed_for(game.seed, "play out", step, len(game.play_outs)) >> 10
    child = Game(now.played_out(seed, without), seed)
    path = SaveFolder(game.file.path.parent).unused_path(child)
    shared = {"id": new_id(), "what": handover.what}
    child.link = parse(Link, shared | {"file": game.file.path.name})
    game.play_outs += (PlayOut(**shared, file=path.name, step=step, position=digest(now)),)
    return child, SaveFile(path)


@lru_cache(maxsize=8)
def _read(file: SaveFile, content: bytes) -> Game:
    """The table asks after a linked game at every step, and replaying it is slow."""
    return Game.read(parse_document(content, Path(file.path.name)), file)


class ParentGame:
    def __init__(self, path: Path) -> None:
        self._game = _read(*SaveFile.read(path)).copy()
        self.name = self._game.opening.name or self._game.opening.entry.title

    def _play_out(self, link: Link) -> PlayOut | None:
        game = self._game
        if found := next((each for each in game.play_outs if each.id == link.id), None):
            return found
        if not (link.id.startswith(ONE_WAY) and (offer := _offer(game))):
            return None
        here = digest(_scenario_at(game, offer[0]))
        return PlayOut(file=link.file, id=link.id, what=offer[1].what, step=offer[0], position=here)

    def _step_of(self, play_out: PlayOut) -> int | None:
        """Where the history stood at that roll. It may have come there again by another way."""
        game, end = self._game, len(self._game.history)
        results = (n for n, each in enumerate(game.history) if each.result)
        steps = (n for n in (*results, end, play_out.step) if n <= end)
        return next((n for n in steps if digest(_scenario_at(game, n)) == play_out.position), None)

    def state(self, link: Link, result: str) -> LinkState:
        if not (play_out := self._play_out(link)):
            return LinkState.UNLINKED
        if (step := self._step_of(play_out)) is None:
            return LinkState.UNDONE
        if step == len(self._game.history):
            return LinkState.WAITING
        if not (taken := self._game.history[step].result):
            return LinkState.MOVED_ON
        is_same = (taken.id, taken.position) == (link.id, result)
        return LinkState.RETURNED if is_same else LinkState.DIFFERS

    def accept(self, link: Link, child: Game) -> list[str]:
        game, play_out, ended = self._game, self._play_out(link), child.now()
        step = play_out and self._step_of(play_out)
        assert game.file and child.file and play_out and step is not None
        if play_out not in game.play_outs:
            game.play_outs += (play_out.model_copy(update={"file": child.file.path.name}),)
        file = game.file
        if step < len(game.history):
            file = replace(file, needs_backup=True)
        if file.needs_backup:
            beside(file.path, file.backup.name)
        game.rewind(step)
        after, lines = game.now().with_result(ended)
        lines = [line[:MAX_STORY] for line in lines[:MAX_RESULT_LINES]]
        game.edit(after, result=LinkedResult(id=link.id, position=digest(ended), lines=lines))
        game.save_to(file)
        return lines
