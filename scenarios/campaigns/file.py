"""The keys of a campaign's file."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from ...rules.core import VoidmindError
from ..files.documents import Document, FieldError
from ..files.kinds import is_campaign
from ..schema.links import FileName
from ..schema.model import Model, Named, Story, parse
from ..schema.quantities import whole
from .kit import MemberKind, MemberStatus, campaign_games

CAMPAIGN_VERSION = 1
MAX_MEMBERS = 1000
MAX_STEPS = 10_000
PLAYERS, ENEMY = "players", "enemy"

Allegiance = Literal["players", "enemy"]
Id = Annotated[int, whole(1, 1_000_000)]
Lines = Annotated[list[Story], Field(max_length=MAX_MEMBERS, fail_fast=True)]


def _readable(version: int) -> int:
    if version > CAMPAIGN_VERSION:
        raise ValueError(
            f"is {version}, but this Voidmind reads up to {CAMPAIGN_VERSION}. Upgrade it."
        )
    return version


def _playable(game: str) -> str:
    if game not in campaign_games():
        raise ValueError(f"must be one of: {', '.join(campaign_games())}.")
    return game


GameName = Annotated[str, AfterValidator(_playable)]


class StatSheet(Model):
    """A member in one game: its entry as a scenario writes it, and the definitions it names."""

    piece: dict[str, Any] = Field(default={})
    definitions: dict[str, list[dict[str, Any]]] = Field(default={})


class RosterMember(Model):
    id: Id
    name: Named
    kind: MemberKind
    side: Allegiance
    status: MemberStatus = MemberStatus.READY
    aboard: Id | None = None  # the ship of an officer or a unit
    hull: Annotated[float, Field(ge=0, le=1)] = 1  # the share that a ship has left
    repaired: bool = False  # it has had its field repairs since it last fought
    sheets: dict[GameName, StatSheet] = Field(default={})
    # A fleet's sheets as they were before its losses, since a game strikes lost units off.
    full_strength: dict[GameName, StatSheet] = Field(default={})

    @property
    def is_in_play(self) -> bool:
        return self.status in (MemberStatus.READY, MemberStatus.FLED)

    def but(self, **changes: Any) -> "RosterMember":
        return self.model_copy(update=changes)


class FightResult(Model):
    outcome: Literal["won", "lost", "drawn", "broken off"]  # for the players
    digest: str  # of the last position, which tells one result from another
    players: Lines = Field(default=[])  # what became of each
    enemy: Lines = Field(default=[])  # as far as the players saw
    secrets: Lines = Field(default=[])  # the rest, for the GM


class CampaignFight(Model):
    number: Id
    game: GameName
    side: Annotated[int, whole(0, 1)]  # the players'
    link: Named  # an id that its saved game holds too
    file: FileName  # that game, in the campaign's folder
    cast: dict[str, Id]  # members, by their names in the fight
    ships: list[Id] = Field(default=[])  # those whose troops and officers fight in their place
    boarded: Id | None = None  # the one of those that is at stake
    guests: list[str] = Field(default=[])  # a template's own pieces, which no roster keeps
    position: dict[str, Any]  # the first, and then the last
    result: FightResult | None = None


class Chapter(Model):
    """A part of the story: a note, something done between fights, or a fight under its name."""

    id: Id
    text: Story
    secret: bool = False  # from the players
    fight: CampaignFight | None = None


Members = Annotated[list[RosterMember], Field(max_length=MAX_MEMBERS, fail_fast=True)]
Chapters = Annotated[list[Chapter], Field(max_length=MAX_STEPS, fail_fast=True)]


class CampaignStep(Model):
    """How to take a step back, or take it again: what to put in place, and what to remove."""

    text: Story
    members: Members = Field(default=[])
    story: Chapters = Field(default=[])
    remove: list[Id] = Field(default=[], max_length=MAX_STEPS, fail_fast=True)


_Steps = Annotated[list[CampaignStep], Field(max_length=MAX_STEPS, fail_fast=True)]


class CampaignFile(Model):
    format: Literal["voidmind-campaign"]
    version: Annotated[int, whole(1, 1_000_000), AfterValidator(_readable)]
    name: Named
    members: Members = Field(default=[])
    story: Chapters = Field(default=[])
    steps: _Steps = Field(default=[])
    undone: _Steps = Field(default=[])  # the next to redo is the last


def read_campaign(document: Document) -> CampaignFile:
    if not is_campaign(document.data):
        raise VoidmindError(
            f"{document.origin}: isn't a campaign. Start one with: voidmind campaign new FILE"
        )
    try:
        _check_ids(file := parse(CampaignFile, document.data))
    except FieldError as error:
        raise document.error(error) from None
    return file


def _check_ids(file: CampaignFile) -> None:
    taken: set[int] = set()
    for key in "members", "story":
        for number, each in enumerate(getattr(file, key)):
            if each.id in taken:
                raise FieldError((key, number, "id"), "is used twice.")
            taken.add(each.id)
    kinds = {each.id: each.kind for each in file.members}
    for number, member in enumerate(file.members):
        if member.aboard and kinds.get(member.aboard) != MemberKind.SHIP:
            raise FieldError(("members", number, "aboard"), "must be the id of a ship.")
        if member.kind != MemberKind.OFFICER and not member.sheets:
            raise FieldError(("members", number, "sheets"), "is missing. Add it.")
    for number, chapter in enumerate(file.story):
        if (fight := chapter.fight) and {*fight.cast.values(), *fight.ships, fight.boarded} - {
            *kinds,
            None,
        }:
            raise FieldError(("story", number, "fight"), "has an id that no member has.")
