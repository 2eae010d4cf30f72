"""The route that writes out a mission's sentences."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from .....rules.core import VoidmindError
from .....rules.missions.codes import MAX_PIECES
from .....scenarios import game_entry
from .....scenarios.editing.forms import with_changes
from .....scenarios.files.json_text import check_depth
from .....scenarios.schema.model import MAX_NAME
from ....common.settings import Body
from ..libraries import sections_in
from ..scenario_routes import WithStore
from .blanks import Changes
from .choices import FightChoices, lineup_in
from .renaming import follow_names
from .topics import MissionTopic, topics_of

router = APIRouter(tags=["scenarios"])


class Typed(Body):
    scenario: dict[str, Any] = Field(description="The form as typed, valid or not.")
    before: dict[str, Any] | None = Field(
        None, description="The form when its names were last followed."
    )
    removed: list[Annotated[tuple[str | int, ...], Field(max_length=16)]] = Field(
        [], max_length=4 * MAX_PIECES, description="The entries of that which have since gone."
    )
    in_play: bool = Field(False, description="Whether to offer how far things have got.")


@dataclass(frozen=True)
class Written:
    renamed: Changes  # to make first, so that the sentences follow any change of names
    has_followed: bool  # or else send the same `before` next time
    topics: list[MissionTopic]


@router.post("/api/scenarios/sentences")
def sentences(asked: Typed, store: WithStore) -> Written:
    """A scenario's goals, arrivals, doctrine, house rules and zones, as sentences to fill in."""
    data, before = asked.scenario, asked.before or asked.scenario
    check_depth([data, before])
    entry = game_entry(str(data.get("game"))[:MAX_NAME])
    if entry.format.lineup is None:
        raise VoidmindError(f"{entry.title} takes no missions or house rules.")
    try:
        lineup = lineup_in(entry, data)
    except VoidmindError as error:  # the last names serve while a class, say, is being typed
        try:
            lineup, renamed = lineup_in(entry, before), None
        except VoidmindError:
            raise error from None
    else:
        renamed = follow_names(entry, before, data, asked.removed, lineup)
    fight = FightChoices(entry, lineup, with_changes(data, renamed or {}), asked.in_play)
    libraries = list(sections_in(store, entry.name)[0].values())
    topics = list(topics_of(fight, store.rule_sets(), libraries))
    return Written(list((renamed or {}).items()), renamed is not None, topics)
