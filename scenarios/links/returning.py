"""A linked game's side of its link: how its parent stands, and sending the result there."""

import os
from dataclasses import dataclass
from pathlib import Path

from ...rules.core import VoidmindError
from ...rules.core.contract import find
from ..game import Game
from .parents import REPLACEABLE, LinkState, Parent, beside, digest

# The class that reads each kind of parent.
PARENTS = {
    "game": "voidmind.scenarios.links.play_outs:ParentGame",
    "campaign": "voidmind.scenarios.campaigns.results:ParentCampaign",
}
_TOLD = {
    LinkState.WAITING: "{name} is waiting for its result.",
    LinkState.RETURNED: "Its result has gone back to {name}.",
    LinkState.DIFFERS: "{name} already has another result for it.",
    LinkState.MOVED_ON: "{name} has been played on without its result.",
    LinkState.UNDONE: "{name} has been taken back to before then, so no result can go there "
    "unless those steps are redone.",
    LinkState.UNLINKED: "{file} has no link to this game, so no result can go there.",
}


@dataclass(frozen=True)
class LinkStatus:
    state: LinkState
    text: str  # for the GM
    name: str  # the parent's
    path: Path | None = None  # the parent's, if it links back
    parent: Parent | None = None


def link_status(game: Game) -> LinkStatus | None:
    """None for a game that has no link, or no file to find its parent from."""
    if not (link := game.link) or not game.file:
        return None
    lead = f"This game is {link.what}."
    try:
        if link.kind not in PARENTS:
            raise VoidmindError(f"{link.file} is of a kind that this Voidmind doesn't know.")
        if not os.path.isfile(path := beside(game.file.path, link.file)):  # noqa: PTH113
            raise VoidmindError(f"{link.file} is no longer in this game's folder.")
        parent: Parent = find(PARENTS[link.kind])(path)
    except VoidmindError as error:
        text = f"{lead} Its result has nowhere to go: {error}"
        return LinkStatus(LinkState.MISSING, text, link.file)
    state = parent.state(link, digest(game.now()) if game.position.is_over else "")
    text = f"{lead} {_TOLD[state].format(name=parent.name, file=link.file)}"
    if state == LinkState.UNLINKED:
        return LinkStatus(state, text, link.file)
    return LinkStatus(state, text, parent.name, path, parent)


def send_back(game: Game, replace: bool = False) -> list[str]:
    """Give a finished game's result to its parent. Says what came back; nothing, the second time.

    Only with `replace` does it take the place of another result, or of steps played without one.
    """
    if not game.link or not (status := link_status(game)):
        raise VoidmindError("This game isn't a part of another, so its result has nowhere to go.")
    if not game.position.is_over:
        raise VoidmindError("This game isn't over, so it has no result yet.")
    if status.state == LinkState.RETURNED:
        return []
    is_wanted = status.state == LinkState.WAITING or (replace and status.state in REPLACEABLE)
    if not (is_wanted and status.parent):
        raise VoidmindError(status.text)
    return status.parent.accept(game.link, game)
