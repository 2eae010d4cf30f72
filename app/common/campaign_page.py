"""A campaign's story as one page for the players."""

from pathlib import Path

from ...envs.render.renderer import renderer_for
from ...evaluation.reports.pages import render_page
from ...scenarios import Scenario
from ...scenarios.campaigns.campaign import Campaign
from ...scenarios.campaigns.file import PLAYERS, CampaignFight
from ...scenarios.files.documents import Document
from .campaign_text import chapter_data, players_story, roster_data

_TEMPLATE = Path(__file__).parent / "templates" / "campaign.html"


def last_position(campaign: Campaign, fight: CampaignFight) -> Scenario:
    origin = f"{campaign.file.path}: fight {fight.number}"
    return Scenario.read(Document(fight.position, origin))


def picture(campaign: Campaign, fight: CampaignFight) -> str:
    """The board as the players last saw it. The cards beside it would give the enemy's stats."""
    return renderer_for(last_position(campaign, fight).opening, fight.side).draw()


def story_page(campaign: Campaign) -> str:
    story = [
        chapter_data(campaign, each, for_players=True)
        | {"picture": each.fight and picture(campaign, each.fight)}
        for each in players_story(campaign)
    ]
    roster = roster_data(campaign, PLAYERS)
    return render_page(_TEMPLATE, name=campaign.name, story=story, roster=roster)
