"""What the campaign's page is sent. It is the GM's alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ....rules.core import VoidmindError
from ....scenarios import game_entry
from ....scenarios.campaigns import refits
from ....scenarios.campaigns.campaign import Campaign
from ....scenarios.campaigns.file import CampaignFight, Chapter, RosterMember
from ....scenarios.campaigns.kit import MemberKind, MemberStatus
from ....scenarios.campaigns.sheets import each_described
from ....scenarios.files.store import SaveFile
from ...common.campaign_text import HEADINGS, chapter_data, status_of
from ...common.position_text import standing
from .sources import Folders


@dataclass(frozen=True)
class MemberCard:
    name: str  # which the routes take
    label: str
    kind: str
    title: str
    status: str
    state: str  # its status in words, unless it is ready and free
    is_free: bool  # it is in no fight, and so can be changed
    is_prize: bool  # waiting to be taken
    hull: float | None
    damage: list[str]  # with the Hull, or its numbers, first
    weapons: list[str]
    aboard: list["MemberCard"]


@dataclass(frozen=True)
class RosterView:
    side: str
    heading: str
    members: list[MemberCard]
    no_repairs: list[str]  # why there can be none in the field, and in port; "" if there can


@dataclass(frozen=True)
class CampaignView:
    id: str
    revision: str  # to send back with a change
    stamp: str  # changes when the rest does
    name: str
    rosters: list[RosterView]
    story: list[dict[str, Any]]
    undo: str | None
    redo: str | None
    told: list[str]  # by the step that has just been taken


def why_not(campaign: Campaign, step: Callable[[Campaign], object]) -> str:
    """The rules' own reason to refuse a step, or "" if they would take it."""
    try:
        step(campaign.trial())
    except VoidmindError as error:
        return str(error)
    return ""


def no_repairs(campaign: Campaign, names: list[str], side: str) -> list[str]:
    return [
        why_not(campaign, lambda trial, in_port=each: refits.repair(trial, names, in_port, side))
        for each in (False, True)
    ]


def _card(campaign: Campaign, member: RosterMember) -> MemberCard:
    is_told = member.kind != MemberKind.OFFICER
    first, *rest = [*each_described(member)] if is_told else [None]
    damage = [*first.damage] if first and member.status != MemberStatus.LOST else []
    for each in filter(None, rest) if damage else ():
        damage += [f"{harm} in {game_entry(each.game).title.lower()}" for harm in each.damage[1:]]
    is_ship, aboard = member.kind == MemberKind.SHIP, campaign.aboard(member)
    return MemberCard(
        name=campaign.full_name(member),
        label=member.name,
        kind=member.kind.value,
        title=first.title if first and is_ship else member.kind.value,
        status=member.status.value,
        state=status_of(campaign, member),
        is_free=not any(map(campaign.fight_of, (member, *aboard))),
        is_prize=is_ship and member.status == MemberStatus.CAPTURED,
        hull=member.hull if is_ship else None,
        damage=damage,
        weapons=[label for label, _ in first.weapons] if first and damage else [],
        aboard=[_card(campaign, each) for each in aboard],
    )


def game_of(folders: Folders, campaign: Campaign, fight: CampaignFight) -> str:
    """The id of its saved game, or "" if that isn't in the folder."""
    path = campaign.saved_game(fight)
    return path.stem if folders.campaigns.files().get(path.stem) == path else ""


def _under_way(folders: Folders, id: str, fight: CampaignFight) -> dict[str, Any]:
    if not id:
        return {"problem": f"Its saved game, {fight.file}, is gone. Put it back, or cancel it."}
    try:
        game = folders.games.table(id).now().game
    except VoidmindError as error:
        return {"problem": str(error)}
    if not game.link or game.link.id != fight.link:
        return {"problem": f"{fight.file} now holds another game."}
    if not game.position.is_over:
        return {"is_over": False}
    return {"is_over": True, "summary": standing(game.position)}


def _chapter(folders: Folders, campaign: Campaign, chapter: Chapter) -> dict[str, Any]:
    data = chapter_data(campaign, chapter, for_players=False)
    if fight := chapter.fight:
        data["fight"]["id"] = id = game_of(folders, campaign, fight)
        data["fight"] |= {} if fight.result else _under_way(folders, id, fight)
    return data


def stamp_of(folders: Folders, campaign: Campaign) -> str:
    waiting = (fight for _, fight in campaign.fights() if not fight.result)
    games = (campaign.saved_game(each) for each in waiting if game_of(folders, campaign, each))
    return campaign.file.revision + "".join(SaveFile.read(each)[0].revision[:6] for each in games)


def view_of(folders: Folders, campaign: Campaign, told: list[str]) -> CampaignView:
    stamp, steps, undone = (
        stamp_of(folders, campaign),
        campaign.content.steps,
        campaign.content.undone,
    )
    rosters = [
        RosterView(
            side,
            heading,
            [_card(campaign, each) for each in campaign.roster(side) if not each.aboard],
            no_repairs(campaign, [], side),
        )
        for side, heading in HEADINGS.items()
    ]
    return CampaignView(
        id=campaign.file.path.stem,
        revision=campaign.file.revision,
        stamp=stamp,
        name=campaign.name,
        rosters=rosters,
        story=[_chapter(folders, campaign, each) for each in campaign.story.values()],
        undo=steps[-1].text if steps else None,
        redo=undone[-1].text if undone else None,
        told=told,
    )
