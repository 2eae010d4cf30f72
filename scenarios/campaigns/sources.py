"""Where members come from: a library, an importable file, a fight, a campaign or a stock class."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...rules.core import VoidmindError
from ...rules.core.errors import did_you_mean
from ...rules.text.wording import counted
from ..files.disk import user_path
from ..files.documents import Document, read_document
from ..files.kinds import is_campaign
from ..files.spelling import loose_key, matching
from ..imports.batch import Upload
from ..imports.importing import import_files
from ..library import UserLibrary, bundle_of, is_library, library_named
from ..loading import load
from ..plugins.register import game_entry
from ..plugins.table_kit import Data
from ..scenario import Scenario
from .campaign import Campaign
from .file import PLAYERS, RosterMember
from .kit import Combatant, MemberKind, MemberStatus, campaign_games, kit_of, only
from .roster import Recruit, side_named
from .sheets import checked, combatants, each_described, lists_of, pooled

_KINDS = {f"{kind}s": kind for kind in MemberKind}  # by their lists in a library
_IN_PLAY = MemberStatus.READY, MemberStatus.FLED


@dataclass
class Depot:
    """What one source has to offer. With nothing given, that is the stock classes alone."""

    name: str = ""
    library: UserLibrary | None = None
    ready: list[Recruit] = field(default_factory=list)  # those of a fight or a campaign
    game: str = ""  # the only one that is wanted, if any is

    @staticmethod
    def open(source: str, game: str = "") -> "Depot":
        """A file, a shipped scenario, or a library in the user's folder."""
        game, path = game and game_entry(game).name, user_path(source)
        if not source:
            return Depot(game=game)
        if not path.is_file():
            try:
                return Depot.of_scenario(load(source))
            except VoidmindError:
                with suppress(VoidmindError):
                    return Depot(source, library_named(source), game=game)
                raise
        if (upload := Upload.read(path)).kind:
            return Depot(source, import_files([upload], game or None).library, game=game)
        if is_campaign((document := read_document(path)).data):
            return Depot.of_campaign(Campaign.load(path))
        if is_library(document.data):
            return Depot(source, UserLibrary(document), game=game)
        return Depot.of_scenario(load(path))

    @staticmethod
    def of_scenario(scenario: Scenario) -> "Depot":
        found = (each for each in combatants(scenario) if each.fate != MemberStatus.LOST)
        return Depot(scenario.name, ready=[[replace(one, fate=_IN_PLAY[0])] for one in found])

    @staticmethod
    def of_campaign(campaign: Campaign) -> "Depot":
        def recruit(member: RosterMember) -> list[Combatant]:
            company = [m for m in campaign.aboard(member) if m.is_in_play]
            first, *rest = [*each_described(member)] or [Combatant(member.name, member.kind, {})]
            aboard = tuple(each for one in company for each in recruit(one))
            return [replace(first, aboard=aboard, side=int(member.side != PLAYERS)), *rest]

        members = (each for each in campaign.members.values() if not each.aboard)
        return Depot(campaign.name, ready=[recruit(each) for each in members if each.is_in_play])

    @property
    def _games(self) -> list[str]:
        return [each for each in campaign_games() if self.game in ("", each)]

    @cached_property
    def shelf(self) -> dict[str, Data]:
        """Its library's definitions, by game."""
        library = self.library
        games = [each for each in self._games if each in library.games] if library else []
        return {g: only(library.section(g).as_data(), lists_of(g)) for g in games if library}

    @cached_property
    def _listed(self) -> dict[tuple[str, str], list[tuple[str, str]]]:
        """By list and name, each of its library's pieces: its games, and its name in each."""
        found: dict[tuple[str, str], list[tuple[str, str]]] = {}
        for game in self.shelf:
            assert self.library
            for key in _KINDS:
                for name in self.library.section(game).names(key):
                    found.setdefault((key, loose_key(name)), []).append((game, name))
        return found

    def names(self) -> list[str]:
        """Of all that it holds ready-made."""
        return [each[0][1] for each in self._listed.values()] + [r[0].name for r in self.ready]

    def notes_on(self, recruits: Sequence[Recruit]) -> list[str]:
        """What was left out or changed as these were imported."""
        notes = self.library.notes if self.library else []
        names = {name.casefold() for own in recruits for p in own for name in (p.name, p.title)}
        own = [each for each in notes if any(name in each.casefold() for name in names - {""})]
        rest = f"The import has {counted(len(notes) - len(own), 'note')} on other things."
        return own + [rest] * (len(own) < len(notes))

    def recruits(self, names: Sequence[str], side: str = PLAYERS) -> list[Recruit]:
        """Without names: all of a library, or that side of a fight or a campaign."""
        if names:
            return [self._named(each) for each in names]
        number = int(side_named(side) != PLAYERS)
        found = [self._from_library(key, each) for (key, _), each in self._listed.items()]
        company = {(one.kind, one.name) for own in found for each in own for one in each.aboard}
        found = [each for each in found if (each[0].kind, each[0].name) not in company]
        if found := found or [each for each in self.ready if each[0].side == number]:
            return found
        whose = f"{self.name} has no one ready-made. " * bool(self.name)
        raise VoidmindError(f"{whose}Name a class to add, such as 'cruiser'.")

    def _named(self, name: str) -> Recruit:
        listed = list(self._listed.items())
        if found := matching(name, [each[0][1] for _, each in listed]):
            return self._from_library(listed[found[0]][0][0], listed[found[0]][1])
        company = [[one] for each in self.ready for one in each[0].aboard]
        if found := matching(name, [each[0].name for each in (*self.ready, *company)]):
            return [*self.ready, *company][found[0]]
        if recruit := self._of_class(name):
            return recruit
        classes = [c["name"] for own in self.shelf.values() for c in own.get("classes", [])]
        hint = did_you_mean(name, [*self.names(), *classes])
        hint = hint or "Give a class such as 'cruiser', or a unit such as '10 marines'."
        where = f"in {self.name}, or a stock class" if self.name else "a stock class"
        raise VoidmindError(f"{name[:100]!r} isn't {where}. {hint}")

    def _from_library(self, key: str, games: Sequence[tuple[str, str]]) -> Recruit:
        assert self.library
        found = []
        for game, name in games:
            bundle, kind = bundle_of(self.library, game, name, key), _KINDS[key]
            if kind == MemberKind.OFFICER:
                data = only(bundle.piece, kit_of(game).models[kind].model_fields.keys() - {"name"})
                found.append(checked(Combatant(name, kind, data, game=game)))
                continue
            (own,) = (each for each in game_entry(game).library.pieces if each.key == key)
            data = {"game": game} | bundle.definitions | own.trial(bundle.piece)
            pieces = combatants(Scenario.read(Document(data, self.name)))
            found.append(next(each for each in pieces if each.name == name))
        return found

    def _of_class(self, text: str) -> Recruit:
        """In every game for which its library defines that, or else the first that has it."""
        found = []
        for game in self._games:
            kit = kit_of(game)
            kind = next(each for each in kit.fields if each != MemberKind.OFFICER)
            if key := kit.models[kind].shorthand:
                piece = Combatant("Recruit", kind, {key: text}, game=game)
                with suppress(VoidmindError):
                    whole = replace(piece, definitions=self.shelf.get(game, {}))
                    piece = checked(pooled([whole], self.library.name if self.library else "")[0])
                    found.append(replace(piece, name=piece.title[:1].upper() + piece.title[1:]))
        return [each for each in found if each.definitions] or found[:1]


def new_officers(names: Sequence[str]) -> list[Recruit]:
    """With no stats of their own."""
    if not names:
        raise VoidmindError("Name the officers to add.")
    return [[Combatant(name, MemberKind.OFFICER, {})] for name in names]
