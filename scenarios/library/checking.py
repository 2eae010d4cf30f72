"""Checking all that a library or a set of house rules holds, by building it in small fights."""

from collections.abc import Sequence

from ...rules.core import VoidmindError
from ...rules.core.errors import did_you_mean
from ..files.documents import Document, FieldError, Place
from ..files.spelling import matching
from ..missions.rule_sets import ListedRule, rules_of_set
from ..missions.schema import RuleSetFile
from ..plugins.library_kit import Data, PieceKind
from ..plugins.register import GameEntry, all_games
from ..schema.model import parse
from .copying import Copier
from .definitions import Defined
from .pieces import Location, Origins, as_mapping
from .reading import UserLibrary
from .sections import RULES, GameSection

_BATCH = 12  # definitions to a fight, which is far quicker than one each
_OF_ONE_FIGHT: Data = dict.fromkeys(("who", "against", "zone", "from_round"))


def check_library(library: UserLibrary) -> None:
    """Raises the first mistake, with its line."""
    for section in map(library.section, library.games):
        defined = [each for own in section.definitions.own.values() for each in own]
        for start in range(0, len(defined), _BATCH):
            _check_definitions(section, defined[start : start + _BATCH])
        for each in defined:
            if each.key in section.kit.samples:
                _check_sample(section, each)
        for kind in section.kit.pieces:
            for number in range(len(section.lists[kind.key])):
                check_piece(section, kind, number)
        for number, rule in enumerate(section.lists.get(RULES, ())):
            _check_rule(section.entry, ListedRule(rule, *section.origin_of(RULES, number)))


def _build(
    entry: GameEntry, forces: Data, copier: Copier | None, origin: Location, at: Place
) -> None:
    """`origin` is that of the thing on trial, which is at that place among the forces."""
    copies, origins = (copier.copies, copier.origins) if copier else ({}, {})
    try:
        file = parse(entry.format.schema, forces | {"game": entry.name})
        entry.format.build(file.model_copy(update=copies))
    except FieldError as error:
        rest = error.place[len(at) :] if error.place[: len(at)] == at else ()
        _, origin, rest = Origins(copies=origins).source_of(error.place) or ((), origin, rest)
        raise VoidmindError(origin.told(error, rest)) from None


def _check_definitions(section: GameSection, batch: Sequence[Defined]) -> None:
    copier, forces = Copier(section.kit, {}), section.kit.forces
    for each in batch:
        copier.definition(section, each)
    try:
        _build(section.entry, forces, copier, section.origin, ("libraries",))
    except VoidmindError:
        if not batch[1:]:
            raise
        for each in batch:  # together, they may only have been too many
            _check_definitions(section, [each])


def _check_sample(section: GameSection, found: Defined) -> None:
    copier, kind = Copier(section.kit, {}), section.kit.pieces[-1]
    piece = section.kit.samples[found.key](copier.definition(section, found))
    origin = section.origin_of(found.key, found.number or 0)
    _build(section.entry, kind.trial(piece), copier, origin, kind.place)


def check_piece(section: GameSection, kind: PieceKind, number: int) -> None:
    copier = Copier(section.kit, {})
    piece = as_mapping(copier.piece(section, kind.key, number))
    origin = section.origin_of(kind.key, number)
    _build(section.entry, kind.trial(piece), copier, origin, kind.place)


def _check_rule(entry: GameEntry, listed: ListedRule) -> None:
    """Those whom it names, its place and its first round can be checked only in a scenario."""
    rule = listed.rule.model_copy(
        update={"when": listed.rule.when.model_copy(update=_OF_ONE_FIGHT)}
    )
    forces = entry.library.forces | {RULES: [rule.as_data()]}
    _build(entry, forces, None, Location(listed.document, listed.place), (RULES, 0))


def check_rule_set(document: Document) -> list[GameEntry]:
    """The games that a file of house rules fits. If it fits none, a mistake is raised."""
    games = [each for each in all_games() if each.format.lineup and each.library.forces]
    try:
        if game := parse(RuleSetFile, document.data).game:
            hint = did_you_mean(game, [each.name for each in games])
            if not (games := [each for each in games if matching(game, [each.name, each.title])]):
                raise FieldError(("game",), f"{game!r} isn't a game with house rules. {hint}")
    except FieldError as error:
        raise document.error(error) from None
    fitting, mistakes = [], []
    for entry in games:
        try:
            for listed in rules_of_set(document, entry):
                _check_rule(entry, listed)
            fitting.append(entry)
        except VoidmindError as error:
            mistakes.append(str(error))
    if not fitting:
        advice = f" That is for {games[0].name}. Add 'game:' to say which game it is for."
        raise VoidmindError(mistakes[0] + advice * (len(set(mistakes)) > 1))
    return fitting
