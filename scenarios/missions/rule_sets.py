"""Sets of house rules that live in files of their own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from ...rules.core import VoidmindError
from ...rules.core.errors import did_you_mean
from ...rules.missions.codes import MAX_RULES
from ..files.disk import is_inside, user_path
from ..files.documents import Document, FieldError, Place, read_document
from ..files.spelling import loose_key, matching
from ..plugins.register import GameEntry
from ..schema.model import MAX_NAME, ScenarioFile, parse
from .schema import HouseRuleFile, MissionFile, RuleSetFile
from .terms import refuse_keys

File = TypeVar("File", bound=ScenarioFile)
_SUFFIXES = ".yaml", ".yml", ".json"


class _Origin(NamedTuple):
    number: int  # of its entry in the scenario
    document: Document | None = None  # of the set that it came from, if any
    inner: int = 0  # of its entry there
    replaced: frozenset[str] = frozenset()  # the keys of `when` that the scenario gave


def shipped_sets(entry: GameEntry) -> dict[str, Path]:
    return {path.stem: path for path in sorted((entry.shipped / "house-rules").glob("*.yaml"))}


def is_rule_set(data: object) -> bool:
    keys = set(map(loose_key, data)) if isinstance(data, dict) else set()
    return "houserules" in keys and keys <= set(map(loose_key, RuleSetFile.model_fields))


@contextmanager
def with_sets_read(file: File, entry: GameEntry, source: Document) -> Iterator[File]:
    """The file with its own copy of each set that it uses. Without a folder, its `source` can use
    only the shipped sets. A mistake in a rule is traced to where it was written."""
    if not (isinstance(file, MissionFile) and any(each.use for each in file.house_rules)):
        yield file
        return
    found = [
        pair
        for number, rule in enumerate(file.house_rules)
        for pair in (_used(rule, number, entry, source) if rule.use else [(rule, _Origin(number))])
    ]
    if len(found) > MAX_RULES:
        problem = f"come to {len(found)} with their sets, and a fight can have {MAX_RULES}."
        raise FieldError(("house_rules",), problem)
    try:
        yield file.model_copy(update={"house_rules": [rule for rule, _ in found]})
    except FieldError as error:
        if error.place[:1] != ("house_rules",) or not isinstance(number := error.place[1], int):
            raise
        raise _traced(error, found[number][1], error.place[2:]) from None


def rules_in(name: str, entry: GameEntry, source: Document) -> list[HouseRuleFile]:
    """What `use: name` stands for."""
    return [rule for rule, _ in _used(parse(HouseRuleFile, name), 0, entry, source)]


def _traced(error: FieldError, origin: _Origin, rest: Place) -> FieldError:
    is_own = rest[:1] == ("when",) and not origin.replaced.isdisjoint(rest[1:2])
    if origin.document is None or is_own:
        return FieldError(("house_rules", origin.number, *rest), str(error))
    inner = origin.document.error(FieldError(("house_rules", origin.inner, *rest), str(error)))
    return FieldError(("house_rules", origin.number), str(inner))


def _path_of(name: str, entry: GameEntry, source: Document, place: Place) -> Path:
    sets, folder = shipped_sets(entry), source.folder
    if Path(name).suffix.lower() not in _SUFFIXES:
        if found := matching(name, list(sets)):
            return list(sets.values())[found[0]]
        hint = did_you_mean(name, sets)
        raise FieldError(
            place,
            f"{name[:MAX_NAME]!r} isn't a shipped set of house rules for this game. {hint} For a "
            "file, give its whole name.",
        )
    if folder is None:
        raise FieldError(
            place,
            "names a file, which can't be reached from here. 'voidmind new SCENARIO FILE' writes "
            "a copy of a scenario with its house rules inside.",
        )
    path = folder / user_path(name.replace("\\", "/"))
    if source.is_confined and not is_inside(path, folder):
        raise FieldError(place, f"names a file outside {folder}. Copy it into that folder.")
    if not os.path.isfile(path):  # noqa: PTH113 (Path's version raises on a name that is too long)
        raise FieldError(place, f"there is no file {path}.")
    return path


def _used(
    user: HouseRuleFile, number: int, entry: GameEntry, source: Document
) -> Iterator[tuple[HouseRuleFile, _Origin]]:
    place = "house_rules", number
    reason = "can't stand beside 'use'. Copy the rule from its set, and change it here."
    refuse_keys(user, place, reason, "then", "times", "each_round", "used")
    path = _path_of(user.use or "", entry, source, place)
    try:
        document = read_document(path)
        rules = _read_set(document, entry)
    except VoidmindError as error:
        raise FieldError(place, str(error)) from None
    given = {key: getattr(user.when, key) for key in user.when.model_fields_set}
    for inner, rule in enumerate(rules.house_rules):
        name = user.name or rule.name or rules.name or path.stem[:MAX_NAME]
        own = rule.model_copy(update={"name": name, "when": rule.when.model_copy(update=given)})
        yield own, _Origin(number, document, inner, frozenset(user.when.as_data()))


def _read_set(document: Document, entry: GameEntry) -> RuleSetFile:
    try:
        rules = parse(RuleSetFile, document.data)
        if rules.game and not matching(rules.game, [entry.name, entry.title]):
            raise FieldError(("game",), f"is {rules.game}, but the scenario's is {entry.name}.")
        for number, rule in enumerate(rules.house_rules):
            reason = "can't be in a set. List both sets in the scenario."
            refuse_keys(rule, ("house_rules", number), reason, "use")
    except FieldError as error:
        raise document.error(error) from None
    return rules
