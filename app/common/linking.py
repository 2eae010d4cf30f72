"""Opening a play-out, as both front ends do."""

from collections.abc import Callable, Sequence

from ...agents.names import BUILT_IN, default_agent, split_name
from ...rules.core import VoidmindError
from ...scenarios import Game
from ...scenarios.files.store import SaveFile
from ...scenarios.links.play_outs import begin_play_out, child_under_way, handover_in
from .seating import PERSON
from .settings import TableSettings


def open_play_out(
    game: Game, save: Callable[[], object], without: Sequence[str] = (), afresh: bool = False
) -> Game:
    """The game that is already under way, or else a new one. `save` writes `game`."""
    if not afresh and (child := child_under_way(game)):
        if without:
            raise VoidmindError("It has begun already, so its officers can't change. Start afresh.")
        return child
    child, file = new_play_out(game, without)
    save()
    child.save_to(file)
    return child


def new_play_out(game: Game, without: Sequence[str]) -> tuple[Game, SaveFile]:
    """Everyone keeps their seat, and the table its settings."""
    child, file = begin_play_out(game, without)
    handover = handover_in(game)
    assert handover
    theirs = dict(
        zip(game.opening.sides, child.opening.sides[:: -1 if handover.side else 1], strict=True)
    )
    child.table = {key: game.table[key] for key in game.table.keys() & {"dice", "automatic"}}
    for side in theirs.keys() & game.table.keys():
        own, traits = split_name(player := game.table[side])
        # A checkpoint, or a user's own agent, knows only the game that it was made for.
        is_general = player == PERSON or (own.partition(":")[0] in BUILT_IN and "@" not in own)
        agent = player if is_general else default_agent(child.position.rules)
        child.table[theirs[side]] = (
            agent.partition("+")[0] if any(":" in n for n in traits) else agent
        )
    if "automatic" in game.table:
        settings = TableSettings.of(game)
        settings.model_copy(update={"players": settings.players ^ handover.side}).apply(child)
    return child, file
