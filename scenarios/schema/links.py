"""What linked files keep about each other."""

from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, Field

from ..files.documents import FieldError
from .model import Model, Named, Story, parse

MAX_PLAY_OUTS = 500  # of one game
MAX_RESULT_LINES = 400
ONE_WAY = "one-way-"  # begins the id of a link that its parent learns of only with the result


def _bare(name: str) -> str:
    if name in ("", ".", "..") or "/" in name or "\\" in name or not name.isprintable():
        raise ValueError("must be the plain name of a file in the same folder.")
    return name


FileName = Annotated[str, Field(max_length=255), AfterValidator(_bare)]


class Link(Model):
    """In a saved game: what it was opened for, and so where its result goes."""

    kind: Named = "game"  # of that file
    file: FileName
    id: Named  # which that file holds too
    what: Story  # such as "the beachhead aboard Tithe"


def link_from_table(parent: str, seed: int) -> Link | None:
    """Release 0.1.0 kept only the name of the game outside, which kept nothing."""
    with suppress(FieldError):
        data = {"file": f"{parent}.json", "id": f"{ONE_WAY}{seed}"}
        return parse(Link, data | {"what": "a part of another fight"})
    return None


class PlayOut(Model):
    """In a saved game: another that was opened for one of its rolls."""

    file: FileName
    id: Named
    what: Story
    step: Annotated[int, Field(ge=0)]  # the length of the history when the roll was due
    position: Named  # a digest of the position then


class LinkedResult(Model):
    """On the edit by which a play-out's result came back."""

    id: Named
    position: Named  # a digest of the one that the play-out ended in
    lines: Annotated[list[Story], Field(max_length=MAX_RESULT_LINES)]  # for either side to read
