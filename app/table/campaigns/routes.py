"""The routes for a campaign as a whole, and its story. Each change names its revision."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from ....scenarios.campaigns import roster
from ....scenarios.campaigns.campaign import Campaign
from ....scenarios.schema.model import MAX_NAME, Named
from ...common.campaign_page import story_page
from ...common.settings import Body
from ..play.opening import UNCHANGED
from .folder import ListedCampaign
from .sources import Folders, WithFolders
from .views import CampaignView, stamp_of, view_of

router = APIRouter(prefix="/api/campaigns", tags=["campaigns"])
MemberName = Annotated[str, Field(max_length=2 * MAX_NAME + 1)]
SourceId = Annotated[str, Field(max_length=400, description="From /api/campaign-sources.")]


class CampaignChange(Body):
    revision: str = Field(description="Of the view that this was decided on. A stale one gets 409.")


def change(
    folders: Folders, id: str, asked: CampaignChange, step: Callable[[Campaign], list[str]]
) -> CampaignView:
    with folders.campaigns.changing(id, asked.revision) as campaign:
        told = step(campaign)
    return view_of(folders, campaign, told)


@router.get("")
def campaigns(folders: WithFolders) -> list[ListedCampaign]:
    """The campaigns, latest first. One that can't be opened has a `problem`."""
    return folders.campaigns.listing()


class NewCampaign(Body):
    name: Named


@router.post("")
def new_campaign(asked: NewCampaign, folders: WithFolders) -> CampaignView:
    """Start a campaign, with empty rosters."""
    return view_of(folders, folders.campaigns.create(asked.name), [])


@router.get("/{id}", response_model=CampaignView, responses=UNCHANGED)
def campaign_view(id: str, folders: WithFolders, known: str = "") -> Any:
    """The rosters and the story."""
    if known == stamp_of(folders, campaign := folders.campaigns.load(id)):
        return Response(status_code=204)
    return view_of(folders, campaign, [])


@router.delete("/{id}", status_code=204)
def remove_campaign(id: str, folders: WithFolders) -> None:
    """Move a campaign to the folder `removed`."""
    folders.campaigns.remove(id)


@router.get("/{id}/story")
def story(id: str, folders: WithFolders) -> Response:
    """The story as one HTML page, with only what the players know."""
    page = story_page(folders.campaigns.load(id))
    return Response(page, media_type="text/html", headers={"content-disposition": "attachment"})


class NewNote(CampaignChange):
    text: str
    is_public: bool = False


@router.post("/{id}/note")
def note(id: str, asked: NewNote, folders: WithFolders) -> CampaignView:
    """Add a note to the story."""
    return change(folders, id, asked, lambda own: roster.add_note(own, asked.text, asked.is_public))


@router.post("/{id}/undo")
def undo_step(id: str, asked: CampaignChange, folders: WithFolders) -> CampaignView:
    """Take back the last step."""
    return change(folders, id, asked, lambda own: [f"Undone: {own.undo()}"])


@router.post("/{id}/redo")
def redo_step(id: str, asked: CampaignChange, folders: WithFolders) -> CampaignView:
    """Take again the step that was last undone."""
    return change(folders, id, asked, lambda own: [f"Redone: {own.redo()}"])
