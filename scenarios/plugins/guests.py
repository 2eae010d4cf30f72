"""Keys of one game that another game's files hold, such as a ship's troops."""

from typing import Any

from ..schema.model import key
from .register import game_entry


def guest_key(game: str, help: str) -> Any:
    """Its value is plain data, which forms keep as it is."""
    return key(None, help, json_schema_extra={"x-game": game})


def checked_by(game: str, data: Any) -> Any:
    """The game is only imported for a file that has such keys."""
    return None if data is None else game_entry(game).take_over.check(data)
