"""The routes that change a campaign's rosters."""

import json
from dataclasses import dataclass
from functools import partial, reduce
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from ....rules.core import VoidmindError
from ....scenarios import game_entry
from ....scenarios.campaigns import refits, roster
from ....scenarios.campaigns.campaign import Campaign
from ....scenarios.campaigns.file import MAX_MEMBERS, PLAYERS, Allegiance, GameName, RosterMember
from ....scenarios.campaigns.kit import MemberKind, MemberStatus, campaign_games, kit_of
from ....scenarios.campaigns.sheets import described, with_sheet
from ....scenarios.campaigns.sources import new_officers
from ....scenarios.editing.forms import form_schema
from ....scenarios.files.json_text import check_depth
from ....scenarios.schema.model import MAX_NAME, Model, Named, model_under, parse
from ..errors import Refusal
from .routes import CampaignChange, MemberName, SourceId, change
from .sources import ListedSource, Recruits, WithFolders, recruits_in
from .views import CampaignView, no_repairs, why_not

router = APIRouter(prefix="/api", tags=["campaigns"])
Data = dict[str, Any]


@router.get("/campaign-sources")
def sources(folders: WithFolders) -> list[ListedSource]:
    """The libraries, scenarios, saved games and campaigns that members can come from."""
    return folders.sources()


@router.get("/campaign-sources/recruits")
def recruits(folders: WithFolders, source: str = "") -> Recruits:
    """What one source offers, or with none, the stock classes."""
    return recruits_in(folders.depot(source))


class Enlisting(CampaignChange):
    names: list[MemberName] = Field(min_length=1, max_length=MAX_MEMBERS)
    source: SourceId = ""
    game: str = Field("", max_length=MAX_NAME, description="Of a stock class.")
    are_officers: bool = Field(False, description="They are new ones, with no stats yet.")
    side: Allegiance = PLAYERS
    aboard: MemberName = ""
    name: MemberName = ""


@router.post("/campaigns/{id}/add")
def add(id: str, asked: Enlisting, folders: WithFolders) -> CampaignView:
    """Add ships, units, officers or fleets to a roster."""
    depot = folders.depot(asked.source, asked.game)
    found = new_officers(asked.names) if asked.are_officers else depot.recruits(asked.names)

    def enlist(campaign: Campaign) -> list[str]:
        told = roster.add(campaign, found, asked.side, asked.aboard, asked.name.strip())
        return told + depot.notes_on(found)

    return change(folders, id, asked, enlist)


class Repairs(CampaignChange):
    names: list[MemberName] = Field([], max_length=MAX_MEMBERS, description="Or a whole roster.")
    in_port: bool = False
    side: Allegiance = PLAYERS


@router.post("/campaigns/{id}/repair")
def repair(id: str, asked: Repairs, folders: WithFolders) -> CampaignView:
    """Make field repairs, or put into port."""
    step = partial(refits.repair, names=asked.names, in_port=asked.in_port, side=asked.side)
    return change(folders, id, asked, step)


@dataclass(frozen=True)
class SheetView:
    title: str  # of its game
    piece: Data
    definitions: Data
    schema: Data  # JSON Schema, of the keys that last from one fight to the next
    weapons: list[str]
    weapon_schema: Data | None  # if one can be fitted


@dataclass(frozen=True)
class MemberView:
    no_repairs: list[str]
    transfers: dict[str, str]  # where it can go, each with its words
    statuses: list[str]
    sheets: dict[str, SheetView]  # by game; first those in which it has stats already


def _lasting(game: str, model: type[Model], kind: MemberKind) -> Data:
    passing, kit = game_entry(game).library.passing, kit_of(game)
    gone = {key for base, keys in passing.items() if issubclass(model, base) for key in keys}
    gone -= {kit.hull_key, *kit.damage_keys}
    gone |= {"name", "officers", "troops", *kit.unkept_keys.get(kind, ())}
    schema = form_schema(model)
    return schema | {"properties": {k: v for k, v in schema["properties"].items() if k not in gone}}


def _sheet(member: RosterMember, game: str) -> SheetView:
    kit, piece = kit_of(game), described(with_sheet(member, game), game)
    model = kit.models[member.kind]
    has_weapons = member.kind == MemberKind.SHIP and kit.weapons_key in model.model_fields
    weapon = model_under(model, kit.weapons_key) if has_weapons else None
    return SheetView(
        game_entry(game).title,
        piece.data,
        piece.definitions,
        _lasting(game, model, member.kind),
        [label for label, _ in piece.weapons],
        _lasting(game, weapon, member.kind) if weapon else None,
    )


@router.get("/campaigns/{id}/member")
def member_view(id: str, name: str, folders: WithFolders) -> MemberView:
    """What can be done with one member, and its stats in each game."""
    member = (campaign := folders.campaigns.load(id)).find(name)
    ships = (each.name for each in campaign.members.values() if each.kind == MemberKind.SHIP)
    places = {each: f"Aboard {each}" for each in ships} | {
        side: "Ashore" if side == member.side else f"Over to the {side}" for side in roster.ROSTERS
    }
    games = dict.fromkeys([*member.sheets, *campaign_games()])
    return MemberView(
        no_repairs(campaign, [name], member.side),
        {
            to: text
            for to, text in places.items()
            if not why_not(campaign, partial(roster.transfer, name=name, to=to))
        },
        [*MemberStatus],
        {game: _sheet(member, game) for game in games if member.kind in kit_of(game).models},
    )


class MemberChange(CampaignChange):
    name: MemberName


class SheetChange(MemberChange):
    game: GameName
    definitions: dict[Named, list[Data]] = Field({}, description="That its keys may name.")

    def shelf(self) -> refits.Shelf:
        check_depth(self.model_dump())
        kit = game_entry(self.game).library
        schema = game_entry(self.game).format.schema
        lists = {each.key: self.definitions.get(each.key, []) for each in kit.catalogues}
        for key, entries in lists.items():
            for each in entries:
                parse(model_under(schema, key) or schema, each)
        return {self.game: lists}


class HandChange(SheetChange):
    changes: dict[Named, Any] = Field(min_length=1, max_length=100, description="null clears one.")


def _as_typed(value: Any) -> str:
    is_plain = isinstance(value, str) and value[:1].isalnum()
    return "" if value is None else value if is_plain else json.dumps(value, ensure_ascii=False)


@router.post("/campaigns/{id}/set")
def set_by_hand(id: str, asked: HandChange, folders: WithFolders) -> CampaignView:
    """Change a member's stats or damage by hand."""
    shelf = asked.shelf()
    settings = [f"{asked.name}.{key}={_as_typed(value)}" for key, value in asked.changes.items()]
    step = partial(refits.set_by_hand, settings=settings, game=asked.game, shelf=shelf)
    try:
        return change(folders, id, asked, step)
    except Refusal:
        raise
    except VoidmindError as error:  # it quotes a setting, which the GM never typed
        quotes = (f"{each[:80]}: " for each in settings)
        message = reduce(str.removeprefix, quotes, str(error))
        raise VoidmindError(message[:1].upper() + message[1:]) from None


class Refit(SheetChange):
    weapon: Data
    instead_of: Annotated[str, Field(max_length=200)] = ""


@router.post("/campaigns/{id}/fit")
def fit(id: str, asked: Refit, folders: WithFolders) -> CampaignView:
    """Fit a weapon to a ship."""
    how = asked.name, asked.weapon, asked.instead_of, asked.game, asked.shelf()
    return change(folders, id, asked, lambda own: refits.fit(own, *how))


class NewStatus(MemberChange):
    status: MemberStatus


@router.post("/campaigns/{id}/status")
def set_status(id: str, asked: NewStatus, folders: WithFolders) -> CampaignView:
    """Give a member another status, as to bring back one who had fallen."""
    setting = f"{asked.name}.status={asked.status}"
    return change(folders, id, asked, lambda own: refits.set_by_hand(own, [setting]))


class MemberMove(MemberChange):
    to: MemberName


@router.post("/campaigns/{id}/rename")
def rename(id: str, asked: MemberMove, folders: WithFolders) -> CampaignView:
    """Give a member a new name."""
    return change(folders, id, asked, lambda own: roster.rename(own, asked.name, asked.to))


@router.post("/campaigns/{id}/transfer")
def transfer(id: str, asked: MemberMove, folders: WithFolders) -> CampaignView:
    """Move a member to a ship, or to `players` or `enemy`."""
    return change(folders, id, asked, lambda own: roster.transfer(own, asked.name, asked.to))


@router.post("/campaigns/{id}/retire")
def retire(id: str, asked: MemberChange, folders: WithFolders) -> CampaignView:
    """Take a member out of play."""
    return change(folders, id, asked, lambda own: roster.retire(own, asked.name))


@router.post("/campaigns/{id}/prize")
def prize(id: str, asked: MemberChange, folders: WithFolders) -> CampaignView:
    """Take a captured ship into her captors' roster."""
    return change(folders, id, asked, lambda own: roster.take_prize(own, asked.name))
