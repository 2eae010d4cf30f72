"""What a linked game needs of its parent: the file that it was opened for."""

import hashlib
import json
import secrets
from enum import StrEnum
from pathlib import Path
from typing import Protocol

from ...rules.core import VoidmindError
from ..files.disk import is_inside
from ..game import Game
from ..scenario import Scenario
from ..schema.links import Link


class LinkState(StrEnum):
    WAITING = "waiting"  # for this game's result
    RETURNED = "returned"  # it has this very result
    DIFFERS = "differs"  # it has another result for the same thing
    MOVED_ON = "moved-on"  # it has been played on without one
    UNDONE = "undone"  # it has gone back to before this game was opened
    UNLINKED = "unlinked"  # it doesn't know this game
    MISSING = "missing"  # it is gone, or can't be read


REPLACEABLE = LinkState.DIFFERS, LinkState.MOVED_ON


class Parent(Protocol):
    """One reading of a file. Its class is called with a path, and may raise `VoidmindError`."""

    @property
    def name(self) -> str: ...

    def state(self, link: Link, result: str) -> LinkState:
        """`result` is the `digest` of the child's last position, or "" until it is over."""
        ...

    def accept(self, link: Link, child: Game) -> list[str]:
        """Take the result, in place of any other, and say what came back.

        It is one write, which also records the link's id, so a kill can't let it count twice.
        """
        ...


def new_id() -> str:
    return secrets.token_hex(8)


def digest(scenario: Scenario) -> str:
    """Rulings are left out, since a later release may write more of them."""
    data = {k: v for k, v in scenario.as_data().items() if k not in ("rulings", "version")}
    return hashlib.blake2b(json.dumps(data, sort_keys=True).encode(), digest_size=8).hexdigest()


def beside(path: Path, name: str) -> Path:
    """The file that a link names. Anyone may have written the link, so it can't lead elsewhere."""
    if not is_inside(found := path.parent / name, path.parent):
        raise VoidmindError(f"{name} leads out of its folder, and linked files must share one.")
    return found
