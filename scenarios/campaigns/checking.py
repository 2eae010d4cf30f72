"""Checking all of a campaign, where opening it checks only what every step needs."""

from typing import Any

from ...rules.core import VoidmindError
from ..files.documents import Document, FieldError
from ..scenario import Scenario
from .file import read_campaign
from .sheets import described


def check_campaign(document: Document) -> dict[str, Any]:
    """Raises its first mistake, or gives its name and its size."""
    file = read_campaign(document)
    for number, member in enumerate(file.members):
        for game in member.sheets:
            try:
                described(member, game)
            except VoidmindError as error:
                place = "members", number, "sheets", game
                raise document.error(FieldError(place, str(error))) from None
    fights = [each.fight for each in file.story if each.fight]
    for fight in fights:
        Scenario.read(Document(fight.position, f"{document.origin}: fight {fight.number}"))
    return {"campaign": file.name, "members": len(file.members), "fights": len(fights)}
