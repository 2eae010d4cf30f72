"""The routes that start a campaign's fights, and end them."""

from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import Field

from ....envs.render.renderer import renderer_for
from ....rules.core import VoidmindError
from ....scenarios import game_entry
from ....scenarios.campaigns import fights, results
from ....scenarios.campaigns.campaign import Campaign
from ....scenarios.campaigns.file import MAX_MEMBERS, RosterMember
from ....scenarios.campaigns.kit import MemberKind, kit_of
from ....scenarios.campaigns.mustering import who_can
from ....scenarios.campaigns.roster import ROSTERS
from ....scenarios.schema.model import MAX_NAME
from ...common.campaign_text import status_of
from ...common.settings import TableSettings
from ..play import steps
from ..play.linking import LinkedFile
from ..play.suggesting import Seed
from .routes import CampaignChange, MemberName, SourceId, change
from .sources import Folders, WithFolders
from .views import CampaignView, game_of

router = APIRouter(prefix="/api/campaigns/{id}", tags=["campaigns"])


@dataclass(frozen=True)
class FitMember:
    name: str
    label: str
    kind: str
    state: str
    aboard: list["FitMember"]  # those who would go too


@dataclass(frozen=True)
class Candidates:
    sides: dict[int, str]  # of the game, that the players can take
    rosters: dict[str, list[FitMember]]


@router.get("/candidates")
def candidates(id: str, game: str, folders: WithFolders) -> Candidates:
    """Those who are free and fit for a game."""
    campaign, entry = folders.campaigns.load(id), game_entry(game[:MAX_NAME])
    kit = kit_of(entry.name)
    kinds = {*kit.models, *[MemberKind.UNIT] * bool(kit.troops_game or kit.lead_game)}

    def candidate(member: RosterMember) -> FitMember:
        aboard = (m for m in campaign.aboard(member) if m.is_in_play and m.kind in kinds)
        about = campaign.full_name(member), member.name, member.kind, status_of(campaign, member)
        return FitMember(*about, [*map(candidate, aboard)])

    return Candidates(
        {int(each): entry.rules.sides[each] for each in kit.players_sides},
        {side: [*map(candidate, who_can(campaign, side, entry.name))] for side in ROSTERS},
    )


class NewFight(CampaignChange):
    game: str = Field("", max_length=MAX_NAME, description="Needed without a template.")
    template: SourceId = ""
    players: list[MemberName] = Field([], max_length=MAX_MEMBERS, description="Or all who can.")
    enemies: list[MemberName] = Field([], max_length=MAX_MEMBERS)
    without: list[MemberName] = Field([], max_length=MAX_MEMBERS)
    name: str = Field("", max_length=MAX_NAME)
    seed: Seed = None
    settings: TableSettings = TableSettings()

    def orders(self, folders: Folders) -> fights.FightOrders:
        template = folders.scenario(self.template) if self.template else None
        entry = template.entry if template else game_entry(self.game)
        side, name = entry.rules.sides[self.settings.players], self.name.strip()
        return fights.FightOrders(
            entry.name, template, self.players, self.enemies, side, name, self.seed,
            without=self.without,
        )  # fmt: skip


@dataclass(frozen=True)
class FightPreview:
    name: str
    board: str  # SVG
    notes: list[str]


@router.post("/preview")
def preview(id: str, asked: NewFight, folders: WithFolders) -> FightPreview:
    """The fight that would start. Nothing is saved."""
    game, told = fights.start(folders.campaigns.load(id).trial(), asked.orders(folders))
    return FightPreview(game.opening.name, renderer_for(game.opening.start()).draw(), told[1:])


@router.post("/fight")
def fight(id: str, asked: NewFight, folders: WithFolders) -> LinkedFile:
    """Start a fight from the rosters."""
    with folders.campaigns.changing(id, asked.revision) as campaign:
        fights.start(campaign, asked.orders(folders))
    table = folders.games.table(campaign.saved_game(campaign.fights()[-1][1]).stem)
    with table.lock:
        with table.changing(table.now().revision) as game:
            asked.settings.apply(game)
            steps.carry_on(game)
        table.resume()
    return LinkedFile("game", table.name)


class FightChange(CampaignChange):
    number: int = Field(ge=1)


class FightEnd(FightChange):
    break_off: bool = Field(False, description="End an unfinished fight as it stands.")


@router.post("/result")
def fight_result(id: str, asked: FightEnd, folders: WithFolders) -> CampaignView:
    """Bring a fight's result back."""

    def bring_back(campaign: Campaign) -> list[str]:
        if not (game := game_of(folders, campaign, fights.open_fight(campaign, asked.number)[1])):
            raise VoidmindError(f"The saved game of fight {asked.number} isn't in the folder.")
        if asked.break_off:
            folders.games.table(game).stop()
        return results.bring_back(campaign, asked.number, asked.break_off)[:2]

    return change(folders, id, asked, bring_back)


@router.post("/cancel")
def cancel(id: str, asked: FightChange, folders: WithFolders) -> CampaignView:
    """Call off a fight, with no result and no harm done."""
    return change(folders, id, asked, lambda own: fights.cancel(own, asked.number))
