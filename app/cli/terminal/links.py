"""Going between linked games at the terminal."""

import re
from collections.abc import Callable

from ....rules.core import VoidmindError
from ....rules.text.wording import in_words
from ....scenarios import Game
from ....scenarios.links.parents import REPLACEABLE, LinkState
from ....scenarios.links.play_outs import child_under_way, handover_in
from ....scenarios.links.returning import link_status, send_back
from ...common.linking import open_play_out
from ..output import to_type

HELP = """
  play out               fight what this roll stands for as another game, or resume that
  play out without A, B  the same, leaving those officers aboard
  play out afresh        start that game again
  back                   leave such a game for the one outside, with its result if it is over
  replace                the same, in place of what has happened there since"""
_PLAY_OUT = re.compile(r"play[ -]?out( afresh)?(?: without (.+))?", re.IGNORECASE)


class Leaving(Exception):
    """For a linked game. None is for a parent that can't be played, such as a campaign."""

    def __init__(self, game: Game | None) -> None:
        self.game = game


def offer(game: Game) -> str:
    if not (handover := handover_in(game)):
        return ""
    if child_under_way(game):
        return f"Type play out to go back to {handover.what}, instead of rolling for it."
    text = f"Type play out to fight {handover.what}, instead of rolling for it."
    if handover.optional:
        text += f" That takes {in_words(handover.optional)} along, unless you add: without NAME."
    return text


def obey(text: str, game: Game, save: Callable[[], object], tell: Callable[..., None]) -> None:
    """Leave for another game, if the text says to."""
    if asked := _PLAY_OUT.fullmatch(" ".join(text.split())):
        handover, given = handover_in(game), asked[2] or ""
        is_one = handover and given.casefold() in map(str.casefold, handover.optional)
        names = [given] if is_one else re.split(r",? and |, ?", given) if given else []
        raise Leaving(open_play_out(game, save, names, afresh=bool(asked[1])))
    if text.lower() in ("back", "replace"):
        raise Leaving(go_back(game, text.lower() == "replace", tell))


def has_game_outside(game: Game) -> bool:
    return bool(game.link and game.link.kind == "game")


def go_back(game: Game, replace: bool, tell: Callable[..., None]) -> Game | None:
    if not (game.link and (status := link_status(game))):
        raise VoidmindError("This game isn't a part of another, so there is none to go back to.")
    if not status.path:
        raise VoidmindError(status.text)
    if replace or (game.position.is_over and status.state == LinkState.WAITING):
        tell("", *send_back(game, replace))
        if has_game_outside(game):  # or else `parting` says so
            tell(f"The result has gone back to {status.name}.")
    elif status.state != LinkState.RETURNED:
        tell(status.text)
    return Game.load(status.path) if has_game_outside(game) else None


def last_choices(game: Game, can_undo: bool) -> list[str]:
    """What can be typed at the end of a linked game. Empty, if there is only quit."""
    if not (status := link_status(game)):
        return []
    is_waiting, ways, leave = status.state == LinkState.WAITING, [], "quit"
    if status.path and has_game_outside(game):
        ways.append("back to carry the result there" if is_waiting else "back to return there")
    elif is_waiting:
        leave = "quit to send the result there"
    if status.state in REPLACEABLE:
        ways.append("replace to put this result in place of all that has happened there since")
    ways += ["undo to take back your last step"] * can_undo
    return [status.text, f"Type {', '.join(ways)}, or {leave}."] if ways else []


def parting(game: Game) -> list[str]:
    """How a linked game stands as `play` stops."""
    if not (game.file and (status := link_status(game))):
        return []
    if game.position.is_over and status.state in REPLACEABLE:
        command = to_type("voidmind", "play", game.file.path, "--replace")
        return [status.text, f"To put this result in place of that, and all since: {command}"]
    return [status.text]
