"""Sets of house rules that live in files of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from ...rules.core import VoidmindError
from ...rules.core.errors import did_you_mean
from ...rules.missions.codes import MAX_RULES
from ..files.documents import Document, FieldError, Place, read_document
from ..files.named_files import file_in, folder_of, names_a_file
from ..files.spelling import loose_key, matching
from ..plugins.register import GameEntry
from ..schema.model import MAX_NAME, ScenarioFile, parse
from .schema import HouseRuleFile, MissionFile, RuleSetFile
from .terms import refuse_keys

File = TypeVar("File", bound=ScenarioFile)


class ListedRule(NamedTuple):
    rule: HouseRuleFile
    document: Document  # that it is written in
    place: Place


class Libraries(Protocol):
    def rules_called(self, name: str, place: Place) -> list[ListedRule]: ...

    def rule_names(self) -> list[str]: ...


class _Origin(NamedTuple):
    number: int  # of its entry in the scenario
    document: Document | None = None  # of the set that it came from, if any
    inner: Place = ()  # of its entry there
    replaced: frozenset[str] = frozenset()  # the keys of `when` that the scenario gave


def shipped_sets(entry: GameEntry) -> dict[str, Path]:
    return {path.stem: path for path in sorted((entry.shipped / "house-rules").glob("*.yaml"))}


def is_rule_set(data: object) -> bool:
    keys = set(map(loose_key, data)) if isinstance(data, dict) else set()
    return "houserules" in keys and keys <= set(map(loose_key, RuleSetFile.model_fields))


@contextmanager
def with_sets_read(
    file: File, entry: GameEntry, source: Document, libraries: Libraries | None = None
) -> Iterator[File]:
    """The file with its own copy of each set that it uses. Without a folder, its `source` can use
    only the shipped sets. A mistake in a rule is traced to where it was written."""
    if not (isinstance(file, MissionFile) and any(each.use for each in file.house_rules)):
        yield file
        return
    found = [
        pair
        for number, rule in enumerate(file.house_rules)
        for pair in (
            _used(rule, number, entry, source, libraries) if rule.use else [(rule, _Origin(number))]
        )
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
    inner = origin.document.error(FieldError((*origin.inner, *rest), str(error)))
    return FieldError(("house_rules", origin.number), str(inner))


def _path_of(name: str, entry: GameEntry, source: Document, place: Place) -> Path | None:
    if names_a_file(name):
        folder = folder_of(source, place, "its house rules")
        return file_in(folder, name, source.is_confined, place)
    sets = shipped_sets(entry)
    return next((list(sets.values())[each] for each in matching(name, list(sets))), None)


def _rules_called(
    name: str, entry: GameEntry, source: Document, libraries: Libraries | None, place: Place
) -> list[ListedRule]:
    """A shipped set comes before a library's."""
    if path := _path_of(name, entry, source, place):
        try:
            return rules_of_set(read_document(path), entry, path.stem[:MAX_NAME])
        except VoidmindError as error:
            raise FieldError(place, str(error)) from None
    if libraries and (found := libraries.rules_called(name, place)):
        return found
    theirs = libraries.rule_names() if libraries else []
    what = f"a shipped set of house rules for this game{' or one in a library' * bool(theirs)}"
    hint = did_you_mean(name, [*shipped_sets(entry), *theirs])
    raise FieldError(
        place, f"{name[:MAX_NAME]!r} isn't {what}. {hint} For a file, give its whole name."
    )


def _used(
    user: HouseRuleFile,
    number: int,
    entry: GameEntry,
    source: Document,
    libraries: Libraries | None = None,
) -> Iterator[tuple[HouseRuleFile, _Origin]]:
    place = "house_rules", number
    reason = "can't stand beside 'use'. Copy the rule from its set, and change it here."
    refuse_keys(user, place, reason, "then", "times", "each_round", "used")
    given = {key: getattr(user.when, key) for key in user.when.model_fields_set}
    for rule, document, inner in _rules_called(user.use or "", entry, source, libraries, place):
        changes = {"name": user.name or rule.name, "when": rule.when.model_copy(update=given)}
        origin = _Origin(number, document, inner, frozenset(user.when.as_data()))
        yield rule.model_copy(update=changes), origin


def rules_of_set(document: Document, entry: GameEntry, name: str = "") -> list[ListedRule]:
    """`name` serves for a rule that has none, in a set that has none."""
    try:
        rules = parse(RuleSetFile, document.data)
        if rules.game and not matching(rules.game, [entry.name, entry.title]):
            raise FieldError(("game",), f"is {rules.game}, but the scenario's is {entry.name}.")
        for number, rule in enumerate(rules.house_rules):
            reason = "can't be in a set. List both sets in the scenario."
            refuse_keys(rule, ("house_rules", number), reason, "use")
    except FieldError as error:
        raise document.error(error) from None
    named = (
        each.model_copy(update={"name": each.name or rules.name or name})
        for each in rules.house_rules
    )
    return [ListedRule(each, document, ("house_rules", n)) for n, each in enumerate(named)]
