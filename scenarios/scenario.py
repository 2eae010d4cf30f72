"""A checked scenario: one position of one game, with its names, story and rulings."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from ..rules.core import Position, Rules, VoidmindError
from ..rules.core.contract import find
from ..rules.core.errors import did_you_mean
from .files.documents import Document, FieldError, Place
from .files.kinds import A_CAMPAIGN, is_campaign
from .files.spelling import loose_key, matching
from .files.yaml_text import to_yaml
from .library.finding import libraries_in
from .library.pieces import Origins
from .library.reading import is_library
from .library.using import Resolver
from .missions.rule_sets import is_rule_set, with_sets_read
from .missions.schema import MissionFile, without_mission
from .plugins.handover import Handover
from .plugins.register import GameEntry, all_games, game_entry
from .schema.guide import guide
from .schema.migrations import migrated
from .schema.model import FORMAT_VERSION, MAX_NAME, SCHEMA_KEY, ScenarioFile
from .schema.naming import find_name
from .schema.settings import changed


@dataclass(frozen=True, eq=False)
class Scenario:
    entry: GameEntry
    file: Any  # the game's own ScenarioFile
    opening: Position  # shared, so never to be changed: see `start`
    _reading_doubts: tuple[FieldError, ...] = ()
    _origins: Origins = field(default_factory=Origins)

    @staticmethod
    def of(entry: GameEntry, file: ScenarioFile) -> "Scenario":
        return Scenario(entry, file, entry.format.build(file))

    @staticmethod
    def read(document: Document, within: Place = (), name: str = "") -> "Scenario":
        """The scenario in a document, or at a place within it. `name` serves if it has none."""
        data = document.data
        for key in within:
            data = data[key]
        try:
            entry = _entry_for(data)
            data = {key: each for key, each in data.items() if key != SCHEMA_KEY}
            resolver = Resolver(entry, libraries_in(data, entry, document))
        except FieldError as error:
            raise document.error(error, within) from None
        doubts, origins = resolver.doubts, resolver.origins
        try:
            file = migrated(resolver.file_of(data), entry.format.migrations, doubts.append)
            file = file.model_copy(update={"game": entry.name, "name": file.name or name})
            with with_sets_read(file, entry, document, resolver) as file:
                return Scenario(entry, file, entry.format.build(file), tuple(doubts), origins)
        except FieldError as error:
            raise document.error(origins.traced(error), within) from None

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def story(self) -> str:
        return self.file.story

    @property
    def puzzle(self) -> bool:
        return self.file.puzzle

    @property
    def game(self) -> str:
        return self.entry.name

    @property
    def rules(self) -> Rules:
        return self.opening.rules

    @property
    def sides(self) -> tuple[str, str]:
        return self.rules.sides

    @property
    def rulings(self) -> dict[str, Any]:
        """Every ruling in force, defaults included."""
        return self.file.rulings.as_data(short=False)

    @property
    def doubts(self) -> list[FieldError]:
        """What is valid in its file, but may not be what the writer meant."""
        found, origins = self.entry.format.doubts(self.file), self._origins
        own = [origins.traced(each) for each in found if not origins.source_of(each.place)]
        return [*self._reading_doubts, *own]

    def start(self) -> Position:
        """A fresh copy of the position. A roll or a forced move may be due: see `settle`."""
        return self.opening.detached()

    def _repr_svg_(self) -> str:
        """For notebooks. Pictures are a later layer, so they are found by name."""
        return find("voidmind.envs:draw")(self.opening).svg

    def at(self, position: Position) -> "Scenario":
        """This scenario, moved on to a position that was reached from it."""
        return Scenario.of(self.entry, self.entry.format.capture(self.file, position))

    def survivors(self) -> "Scenario":
        """A fresh fight between what is left of both sides, with their damage."""
        file = self.entry.format.survivors(self.file, self.opening)
        changes = without_mission(file) if isinstance(file, MissionFile) else {}
        return Scenario.of(self.entry, file.model_copy(update=changes))

    def handover(self) -> Handover | None:
        """What here, if anything, can be played out as another game."""
        hand_over = self.entry.format.hand_over
        return hand_over(self.file, self.opening) if hand_over else None

    def played_out(self, seed: int = 0, without: Sequence[str] = ()) -> "Scenario":
        """That, as the other game's scenario. `without` names officers who take no part."""
        if (handover := self.handover()) is None:
            raise VoidmindError(
                "There is nothing here to play out. That needs a game which is waiting for, or was "
                "ended by, a roll that stands for a whole fight of another game."
            )
        names = handover.optional
        left = [names[find_name(name, names, (), "an officer who could go")] for name in without]
        take_over = game_entry(handover.game).take_over
        data = take_over.scenario(handover.facts, left, Random(f"play out {seed}"))
        return Scenario.read(Document(data, handover.what))

    def with_result(self, ended: "Scenario") -> tuple["Scenario", list[str]]:
        """With the roll that is due settled by the game that played it out, and that in words."""
        handover, take_back = self.handover(), self.entry.format.take_back
        if not (handover and take_back and self.opening.is_chance and handover.game == ended.game):
            raise VoidmindError(f"{self.name or 'That game'} has no roll that this result fits.")
        outcome = ended.entry.take_over.outcome(handover.facts, ended.file, ended.opening)
        file, lines = take_back(self.file, self.opening, outcome)
        # It is read as a saved game will read it, which must not fail then.
        after = Scenario.read(Document(file.as_data() | {"game": self.game}, "The result"))
        return after, lines

    def with_rulings(self, rulings: Mapping[str, Any] | None) -> "Scenario":
        if not rulings:
            return self
        data = self.as_data()
        both = (*data.get("rulings", {}).items(), *rulings.items())
        changed = dict({loose_key(key): (key, value) for key, value in both}.values())
        return Scenario.read(Document(data | {"rulings": changed}, self.name or "scenario"))

    def with_settings(self, settings: Sequence[str] | None) -> "Scenario":
        """With rulings or stats changed, each as --set takes it: "Razor.armour=3"."""
        if not settings:
            return self
        data, keys = self.as_data(), type(self.file).model_fields
        for setting in settings:
            try:
                data = changed(data, setting, type(self.file.rulings).model_fields, keys, _differ)
            except VoidmindError as error:
                raise VoidmindError(f"--set {setting[:80]}: {error}") from None
        return Scenario.read(Document(data, "--set", folder=Path()))

    def as_data(self, resolved: bool = False) -> dict[str, Any]:
        """Plain data that loads as this scenario. If `resolved`, it spells out every ruling."""
        data = {"version": FORMAT_VERSION} | self.file.as_data()
        return data | {"rulings": self.rulings} if resolved else data

    def as_file(self, path: Path, notes: Sequence[str] = ()) -> str:
        """JSON for a path that ends in .json, and otherwise YAML with every key explained, under
        any `notes`."""
        if path.suffix.lower() == ".json":
            return json.dumps(self.as_data(), indent=2, ensure_ascii=False) + "\n"
        return "".join(f"# {note}\n" for note in notes) + self.to_yaml(commented=True)

    def to_yaml(self, commented: bool = False) -> str:
        text = to_yaml(self.as_data())
        if not commented:
            return text
        comments = guide(type(self.file), self.rulings, self.entry.format.guide)
        heading = (
            f"# {self.entry.title}. Every key is explained below. Test it with: voidmind check"
        )
        return f"{heading}\n{text}\n{comments}\n"


def _differ(*both: dict[str, Any]) -> bool:
    """Data that isn't valid yet may be made so by a later setting, or is refused after the last."""
    try:
        documents = (Document(data, "--set", folder=Path()) for data in both)
        first, second = (Scenario.read(each).start() for each in documents)
    except VoidmindError:
        return False
    return first != second


def _entry_for(data: Any) -> GameEntry:
    names = [entry.name for entry in all_games()]
    if not isinstance(data, Mapping):
        raise FieldError((), "must be keys and values, starting with 'game: ...'.")
    if is_campaign(data):
        raise FieldError((), A_CAMPAIGN)
    if is_library(data):
        raise FieldError(
            (),
            "is a library, not a scenario. Name it under a scenario's 'libraries', or put it in "
            "your library folder for the table to offer. 'voidmind library' shows that folder.",
        )
    if is_rule_set(data):
        raise FieldError((), "is a set of house rules. List it under a scenario's 'house_rules'.")
    keys = {loose_key(key): key for key in data}
    if "game" not in keys:
        close = [key for key in keys if did_you_mean(key, ["game"]).startswith("Did")]
        if close := [key for key in close if key != "name"]:
            raise FieldError((close[0][:MAX_NAME],), "isn't a known key. Did you mean 'game'?")
    if not isinstance(name := data.get(keys.get("game")), str):
        raise FieldError(("game",), f"is missing. Add it, with one of: {', '.join(names)}.")
    found = matching(name, names) or matching(name, [entry.title for entry in all_games()])
    try:
        return game_entry(names[found[0]] if found else name.strip()[:100])
    except VoidmindError as error:
        raise FieldError(("game",), str(error)) from None
