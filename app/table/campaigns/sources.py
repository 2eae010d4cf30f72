"""What members and templates can be taken from. A source is named by its id, never by a path."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from ....rules.core import VoidmindError
from ....scenarios import Scenario, game_entry
from ....scenarios.campaigns.kit import MemberKind, campaign_games, kit_of
from ....scenarios.campaigns.sources import Depot
from ....scenarios.library import read_library
from ....scenarios.loading import shipped_files
from ..builder.libraries import library_files, library_path
from ..builder.scenario_store import ScenarioStore
from ..errors import Refusal
from ..play.open_games import OpenGames
from ..sources import scenario_from
from .folder import CampaignFolder


@dataclass(frozen=True)
class ListedSource:
    id: str  # its kind, a colon and its own id
    name: str
    game: str = ""  # of a fight


@dataclass(frozen=True)
class Folders:
    campaigns: CampaignFolder
    games: OpenGames
    scenarios: ScenarioStore

    def sources(self) -> list[ListedSource]:
        found = []
        for id, path in sorted(library_files(self.scenarios).items()):
            try:
                found.append(ListedSource(f"library:{id}", read_library(path).name))
            except VoidmindError:  # choosing it tells why
                found.append(ListedSource(f"library:{id}", path.name))
        for kind, listing in ("scenario", self.scenarios), ("game", self.games.saves):
            found += [
                ListedSource(f"{kind}:{each.id}", each.name or "Unnamed", each.game)
                for each in sorted(listing.listing(), key=lambda each: -each.saved_at)
                if not each.problem and each.game in campaign_games()
            ]
        campaigns = (each for each in self.campaigns.listing() if not each.problem)
        found += [ListedSource(f"campaign:{each.id}", each.name) for each in campaigns]
        for game in campaign_games():
            found += [ListedSource(f"shipped:{name}", name, game) for name in shipped_files(game)]
        return found

    def scenario(self, source: str) -> Scenario:
        kind, _, id = source.partition(":")
        if kind == "shipped":
            return scenario_from(id)
        if kind == "game":
            return self.games.table(id).now().game.now()
        if kind == "scenario" and (work := self.scenarios.scenario(id).work):
            return scenario_from(work.data)
        raise Refusal(404, "There is no such scenario in the folder.")

    def depot(self, source: str, game: str = "") -> Depot:
        kind, _, id = source.partition(":")
        if not source:
            return Depot(game=game and game_entry(game).name)
        if kind == "library":
            library = read_library(library_path(self.scenarios, id))
            return Depot(library.name, library)
        if kind == "campaign":
            return Depot.of_campaign(self.campaigns.load(id))
        return Depot.of_scenario(self.scenario(source))


async def _folders(request: Request) -> Folders:
    state = request.app.state
    return Folders(state.campaigns, state.open_games, state.scenarios)


WithFolders = Annotated[Folders, Depends(_folders)]


@dataclass(frozen=True)
class OfferedClasses:
    game: str
    title: str
    is_counted: bool  # they are profiles, and a unit is so many of one
    names: list[str]


@dataclass(frozen=True)
class Recruits:
    ready: dict[str, str]  # by name, what each is, where that is known
    classes: list[OfferedClasses]


def recruits_in(depot: Depot) -> Recruits:
    titles = {own[0].name: own[0].title for own in depot.ready}
    company = {one.name: one.kind.value for own in depot.ready for one in own[0].aboard}
    classes = []
    for game in campaign_games():
        entry, is_counted = game_entry(game), MemberKind.UNIT in kit_of(game).fields
        key, shelf = "profile" if is_counted else "class", depot.shelf.get(game, {})
        lists = entry.library.references.get(key, ())
        own = [each["name"] for name in lists for each in shelf.get(name, [])]
        is_stock = not (depot.library or depot.name or depot.ready)
        if names := list(entry.kit.words.get(key, ())) if is_stock else own:
            classes.append(OfferedClasses(game, entry.title, is_counted, names))
    ready = {name: titles.get(name, "") for name in depot.names()}
    return Recruits(ready | {k: v for k, v in company.items() if k not in ready}, classes)
