"""The register of games. Each part of a game is named here, and imported only when it is used."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import Any

from ...rules.core import Position, Rules, VoidmindError
from ...rules.core.contract import find
from ...rules.core.errors import did_you_mean
from ...rules.missions.vocabulary import Lineup
from ..files.documents import FieldError
from ..schema.migrations import Migration
from ..schema.model import ScenarioFile
from .handover import Handover, TakeOver
from .library_kit import LibraryKit
from .parameters import Parameters
from .table_kit import TableKit

SHIPPED = Path(__file__).parents[1] / "shipped"


@dataclass(frozen=True)
class Format:
    """How one game's positions are written down."""

    schema: type[ScenarioFile]
    build: Callable[[Any], Position]  # raises a FieldError for what the schema alone can't catch
    capture: Callable[[Any, Position], ScenarioFile]  # the inverse: any position as a file
    survivors: Callable[[Any, Position], ScenarioFile]  # a fresh fight for what a game left
    any_fight: Callable[[Random], dict[str, Any]]  # the data of a varied scenario, fair or not
    guide: str = ""  # every key, explained for someone editing a file; by default, from `schema`
    # What is valid in a file, but may not be what its writer meant.
    doubts: Callable[[Any], Iterable[FieldError]] = lambda file: ()
    # What in a position, if anything, can be played out as another game's scenario.
    hand_over: Callable[[Any, Position], Handover | None] | None = None
    # Of a file and position that hand over, and the outcome: the file afterwards, and the log.
    take_back: Callable[[Any, Position, Any], tuple[ScenarioFile, list[str]]] | None = None
    # The rulings under which a fight ends with a given round and hides nothing, for the solver.
    short_and_open: Callable[[int], Mapping[str, Any]] = lambda last: {"round_limit": last}
    migrations: dict[int, Migration] = field(default_factory=dict)  # by the version that each reads
    # As `any_fight`, but a contest, by a fixed rule. Without it, `generate` takes any fight.
    fair_fight: Callable[[Random], dict[str, Any]] | None = None
    # A fight with homebrew stats, sizes and rulings. Without it, the wide splits take any fight.
    unusual_fight: Callable[[Random], dict[str, Any]] | None = None
    # For a game that takes missions: a file's `Lineup`, and the keys that goals take the place of.
    lineup: Callable[[Any], Lineup] | None = None
    victory_keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class GameEntry:
    """A game's parts, each as "module:attribute"."""

    name: str
    title: str
    env_id: str
    default_scenario: str
    shipped: Path  # a folder of scenario files
    rules_source: str  # a Rules
    format_source: str  # a Format
    script_source: str  # an agents.Script
    picture_source: str  # a function of a position and a viewer (a side or None), giving text
    odds_source: str | None = None  # a typer command
    take_over_source: str | None = None  # a TakeOver
    parameters_source: str | None = None  # a Parameters
    renderer_source: str | None = None  # a Renderer class; without one, the text is drawn
    kit_source: str | None = None  # a TableKit
    campaign_source: str | None = None  # a CampaignKit
    converters_source: str | None = None  # by format, what turns other programs' stats into its own
    library_source: str | None = None  # a LibraryKit
    network: Path | None = None  # the checkpoint that `policy` and `commander` play
    recipe: Path | None = None  # what `train` follows, in place of the default recipe
    order: int = 100  # its place in lists of the games

    @classmethod
    def of_package(cls, package: str, **given: Any) -> "GameEntry":
        """For a game that is laid out as the built-in ones are, and named as its folder."""
        spec: Any = find_spec(package)
        name, folder = package.rpartition(".")[2], Path(spec.origin).parent
        has_imports = (folder / "imports" / "__init__.py").is_file()
        usual = {
            "shipped": SHIPPED / name,
            "rules_source": f"{package}.game:RULES",
            "format_source": f"{package}.scenario:FORMAT",
            "script_source": f"{package}.script:SCRIPT",
            "picture_source": f"{package}.render.text:picture",
            "odds_source": f"{package}.odds_command:command",
            "parameters_source": f"{package}.scenario.parameters:PARAMETERS",
            "renderer_source": f"{package}.render.board:{name.capitalize()}Renderer",
            "kit_source": f"{package}.scenario.table:KIT",
            "campaign_source": f"{package}.scenario.campaign:CAMPAIGN",
            "converters_source": f"{package}.imports:CONVERTERS" if has_imports else None,
            "library_source": f"{package}.scenario.library:LIBRARY",
            "network": folder / "network.safetensors",
            "recipe": folder / "recipe.yaml",
        }
        return cls(name=name, **usual | given)

    @property
    def rules(self) -> Rules:
        return find(self.rules_source)

    @property
    def format(self) -> Format:
        return find(self.format_source)

    @property
    def picture(self) -> Callable[[Position, int | None], str]:
        return find(self.picture_source)

    @property
    def parameters(self) -> Parameters:
        return find(self.parameters_source) if self.parameters_source else Parameters()

    @property
    def take_over(self) -> TakeOver:
        if self.take_over_source is None:
            raise VoidmindError(f"{self.title} can't play out a part of another game.")
        return find(self.take_over_source)

    @property
    def kit(self) -> TableKit:
        return find(self.kit_source) if self.kit_source else TableKit()

    @property
    def library(self) -> LibraryKit:
        return find(self.library_source) if self.library_source else LibraryKit()

    @property
    def converters(self) -> Mapping[str, Any]:
        return find(self.converters_source) if self.converters_source else {}


_GAMES: dict[str, GameEntry] = {}


def register_game(entry: GameEntry) -> None:
    """Add a game from outside the package. A `voidmind.games` entry point does the same."""
    if _GAMES.setdefault(entry.name, entry) != entry:
        raise VoidmindError(f"A game called {entry.name!r} is already registered.")


@cache
def _load_plugins() -> None:
    for plugin in entry_points(group="voidmind.games"):
        register_game(plugin.load())


def all_games() -> list[GameEntry]:
    _load_plugins()
    if not _GAMES:
        raise VoidmindError("No game is registered. Install Voidmind again, with pip.")
    return sorted(_GAMES.values(), key=lambda entry: entry.order)


def game_entry(name: str) -> GameEntry:
    if name not in _GAMES:
        names = [entry.name for entry in all_games()]
        if name not in names:
            raise VoidmindError(f"There is no game called {name!r}. {did_you_mean(name, names)}")
    return _GAMES[name]
