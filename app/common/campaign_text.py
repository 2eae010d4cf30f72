"""A campaign's rosters and story, as data that is already in words."""

from typing import Any

from ...scenarios import game_entry
from ...scenarios.campaigns.campaign import Campaign
from ...scenarios.campaigns.file import ENEMY, PLAYERS, Chapter, RosterMember
from ...scenarios.campaigns.kit import MemberKind, MemberStatus
from ...scenarios.campaigns.sheets import described
from ...scenarios.campaigns.wording import condition, fate_of, outcome

HEADINGS = {PLAYERS: "The players", ENEMY: "The enemy"}


def status_of(campaign: Campaign, member: RosterMember) -> str:
    if member.is_in_play and not member.aboard and (fight := campaign.fight_of(member)):
        return f"in fight {fight.number}"
    if member.status == MemberStatus.FLED:
        return "fled, and may return"
    return fate_of(member.kind, member.status)


def member_data(campaign: Campaign, member: RosterMember) -> dict[str, Any]:
    is_officer, is_gone = member.kind == MemberKind.OFFICER, member.status == MemberStatus.LOST
    first = None if is_officer else described(member, next(iter(member.sheets)))
    damage = "" if is_officer or is_gone else condition(member)
    return {
        "name": campaign.full_name(member),  # which the commands take
        "label": member.name,
        "kind": member.kind.value,
        "title": first.title if first and member.kind == MemberKind.SHIP else member.kind.value,
        "status": member.status.value,
        "state": "; ".join(filter(None, [status_of(campaign, member), damage])),
        "hull": member.hull if member.kind == MemberKind.SHIP else None,
        "weapons": [label for label, _ in first.weapons] if first else [],
        "games": list(member.sheets),
        "sheets": {game: sheet.as_data() for game, sheet in member.sheets.items()},
        "aboard": [member_data(campaign, each) for each in campaign.aboard(member)],
    }


def roster_data(campaign: Campaign, side: str) -> list[dict[str, Any]]:
    return [member_data(campaign, each) for each in campaign.roster(side) if not each.aboard]


def chapter_data(campaign: Campaign, chapter: Chapter, for_players: bool) -> dict[str, Any]:
    data = {"text": chapter.text, "secret": chapter.secret, "fight": None}
    if not (fight := chapter.fight):
        return data
    result = fight.result
    told = {
        "number": fight.number,
        "game": fight.game,
        "title": game_entry(fight.game).title,
        "outcome": result and result.outcome,
        "summary": outcome(fight),
        "players": result.players if result else [],
        "enemy": result.enemy if result else [],
    }
    if not for_players:
        told |= {
            "secrets": result.secrets if result else [],
            "file": str(campaign.saved_game(fight)),
        }
    return data | {"fight": told}


def players_story(campaign: Campaign) -> list[Chapter]:
    """Without the GM's own notes, or a fight that may have yet to begin."""
    story = (each for each in campaign.story.values() if not each.secret)
    return [each for each in story if not each.fight or each.fight.result]


def campaign_data(campaign: Campaign, for_players: bool = False) -> dict[str, Any]:
    story = players_story(campaign) if for_players else campaign.story.values()
    data = {
        "name": campaign.name,
        "players": roster_data(campaign, PLAYERS),
        "story": [chapter_data(campaign, each, for_players) for each in story],
    }
    if for_players:
        return data
    steps, undone = campaign.content.steps, campaign.content.undone
    return data | {
        "enemy": roster_data(campaign, ENEMY),
        "file": str(campaign.file.path),
        "undo": steps[-1].text if steps else None,
        "redo": undone[-1].text if undone else None,
    }


def story_lines(chapter: dict[str, Any]) -> list[str]:
    """Of what `chapter_data` gives."""
    if not (fight := chapter["fight"]):
        return [f"{'(GM) ' * chapter['secret']}{chapter['text']}"]
    game = f" ({fight['title']})" * (fight["title"] != chapter["text"])
    lines = [*fight["players"], *fight["enemy"], *(f"(GM) {s}" for s in fight.get("secrets", ()))]
    lines += [f"Saved in {fight['file']}."] if not fight["outcome"] else []
    heading = f"Fight {fight['number']}: {chapter['text']}{game}. {fight['summary']}"
    return [heading, *(f"  {each}" for each in lines)]
