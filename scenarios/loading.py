"""Finding a scenario: shipped, in a file, in a saved game, or generated from a seed."""

import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from ..rules.core import VoidmindError
from ..rules.core.errors import did_you_mean
from ..rules.core.streams import seed_for
from ..rules.missions.codes import GoalKind
from .files.disk import user_path
from .files.documents import Document, parse_document, read_document
from .files.kinds import A_CAMPAIGN, is_campaign
from .files.spelling import loose_key
from .files.store import SaveFile
from .game import Game, is_saved_game, read_saved
from .missions.generator import MissionDrawer
from .plugins.register import all_games, game_entry
from .scenario import Scenario
from .schema.model import MAX_NAME, parse

_WIDE_SPLITS = ("wide", "unusual")  # of homebrew fights: one to train on, and one held out
MISSION_SPLITS = ("train-missions", "test-missions")
SPLITS = ("train", "validation", "test", *_WIDE_SPLITS, *MISSION_SPLITS)
UNUSUAL_MISSIONS = 0.25  # the share of missions that are set in homebrew fights
MISSION_DRAWS = 50
ScenarioSource = str | Path | Mapping[str, Any] | Scenario
_SUFFIXES = ".yaml", ".yml", ".json"
GENERATED = re.compile(r"(?P<game>[\w-]+):(?P<split>[a-z-]+):(?P<seed>\d{1,18})")


def shipped_files(game: str | None = None) -> dict[str, Path]:
    """The file of each shipped scenario, by name."""
    entries = [game_entry(game)] if game else all_games()
    return {path.stem: path for entry in entries for path in sorted(entry.shipped.glob("*.yaml"))}


def shipped(game: str | None = None) -> list[Scenario]:
    return [load(path) for path in shipped_files(game).values()]


def load(source: ScenarioSource, rulings: Mapping[str, Any] | None = None) -> Scenario:
    """A scenario from a shipped name, a file, a generated name such as "void:test:7", or data.

    A saved game gives its current position. `rulings` overrides the scenario's own.
    """
    if isinstance(source, Scenario):
        scenario = source
    elif isinstance(source, Mapping):
        scenario = Scenario.read(Document(source, "scenario", folder=Path()))
    elif isinstance(source, str) and (named := GENERATED.fullmatch(source)):
        scenario = generate(named["game"], int(named["seed"]), named["split"])
    else:
        scenario = _from_file(scenario_path(source))
    return scenario.with_rulings(rulings)


def load_saved(source: str | Path) -> Game | None:
    """The saved game that a name stands for, or None if it stands for a scenario."""
    if isinstance(source, str) and GENERATED.fullmatch(source):
        return None
    file, content = SaveFile.read(scenario_path(source))
    document = parse_document(content, file.path)
    if is_campaign(document.data):
        raise VoidmindError(f"{file.path}: {A_CAMPAIGN}")
    return Game.read(document, file) if is_saved_game(document) else None


def scenario_path(source: str | Path) -> Path:
    """The file that a name stands for. A file in the working folder wins over a shipped name."""
    path, files = user_path(source), shipped_files()
    by_key = {loose_key(name): file for name, file in files.items()}
    siblings: list[str] = []
    kind = ""
    with suppress(OSError, ValueError):  # such as a name too long for a file
        if path.is_file():
            return path
        if str(source) and path.exists():
            kind = "a folder" if path.is_dir() else "not an ordinary file"
        siblings = [str(each) for each in path.parent.glob("*") if each.suffix in _SUFFIXES]
    if loose_key(source) in by_key:
        return by_key[loose_key(source)]
    if kind:
        raise VoidmindError(f"{source}: is {kind}. Give a scenario file or a saved game.")
    if path.suffix or path.parent != Path():
        hint = did_you_mean(source, siblings)
        raise VoidmindError(
            f"{source}: there is no such file. {hint * hint.startswith('Did')}".strip()
        )
    game = str(source).partition(":")[0]
    if game in (entry.name for entry in all_games()):
        raise VoidmindError(
            f"{game!r} is a game. Give one of its scenarios, such as "
            f"{game_entry(game).default_scenario}, or a generated one, such as {game}:test:7."
        )
    meant = [each for each in siblings if Path(each).stem == str(source)]
    hint = f"Did you mean '{meant[0]}'?" if meant else did_you_mean(source, files)
    raise VoidmindError(f"There is no scenario or file called {str(source)[:200]!r}. {hint}")


def _from_file(path: Path) -> Scenario:
    document = read_document(path)
    if is_saved_game(document):
        read_saved(document)
        return Scenario.read(document, ("position",))
    printable = "".join(filter(str.isprintable, path.stem))
    scenario = Scenario.read(document, name=printable[:MAX_NAME])
    for doubt in scenario.doubts:
        logging.getLogger("voidmind.scenarios").warning("%s", document.error(doubt))
    return scenario


def check_split(split: str) -> None:
    if split not in SPLITS:
        raise VoidmindError(f"There is no split called {split!r}. {did_you_mean(split, SPLITS)}")


def generate(game: str, seed: int, split: str = "train") -> Scenario:
    """A varied, contested scenario. Each split draws its own, so none leaks into another.

    Nothing is played or valued here, so a better agent or a new fit changes no scenario.
    """
    check_split(split)
    entry, name = game_entry(game), f"{game}:{split}:{seed}"
    random = Random(seed_for(seed, "scenario", game, split))
    has_mission = split in MISSION_SPLITS and entry.format.lineup
    is_wide = split in _WIDE_SPLITS or (has_mission and random.random() < UNUSUAL_MISSIONS)
    own = entry.format.unusual_fight if is_wide else entry.format.fair_fight
    data = (own or entry.format.any_fight)(random) | {"game": game, "name": name}
    return with_mission(data, random) if has_mission else Scenario.read(Document(data, name))


def with_mission(data: dict[str, Any], random: Random, kind: GoalKind | None = None) -> Scenario:
    """A fight's data with a mission drawn for it, of one goal if its kind is given."""
    entry = game_entry(data["game"])
    form, rules = entry.format, entry.rules
    assert form.lineup
    lineup = form.lineup(parse(form.schema, data))
    for _ in range(MISSION_DRAWS):
        keys = MissionDrawer(rules.missions.vocabulary, lineup, rules.sides, random).mission(kind)
        replaced = form.victory_keys if "goals" in keys else ()
        whole = {key: each for key, each in data.items() if key not in replaced} | keys
        with suppress(VoidmindError):
            scenario = Scenario.read(Document(whole, data["name"]))
            if keys and not scenario.opening.is_over:
                return scenario
    raise VoidmindError(f"No mission fits {data['name']}.")
