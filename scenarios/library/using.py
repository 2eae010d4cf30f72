"""Reading a scenario that names libraries, and copying in just what it uses."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from ...rules.core.errors import did_you_mean
from ...rules.text.wording import with_article
from ..files.documents import FieldError, Place
from ..files.spelling import loose_key
from ..missions.rule_sets import ListedRule
from ..plugins.library_kit import PieceKind
from ..plugins.register import GameEntry, game_entry
from ..schema.catalogue import MAX_DEFINITIONS
from ..schema.model import Model, ScenarioFile, parse
from .copying import Copier, is_called, qualified
from .definitions import Defined, Reference, renamed
from .pieces import Expander, Location, Origins
from .sections import RULES, GameSection, definitions_in, guest_model

Found = TypeVar("Found")


class Resolver:
    """Gives one scenario its own copy of all that it names in some libraries."""

    def __init__(self, entry: GameEntry, sections: Sequence[GameSection]) -> None:
        self.entry, self.sections = entry, sections
        self.origins, self.doubts = Origins(), list[FieldError]()

    def file_of(self, data: Mapping[str, Any], schema: type[Model] | None = None) -> Any:
        """A mistake in it is for `origins` to trace."""
        schema = schema or self.entry.format.schema
        if not self.sections:
            return parse(schema, data)
        kit = self.entry.library
        self._copier = copier = Copier(kit, definitions_in(data, self.entry))
        file = parse(
            schema, Expander(kit, self._piece, self.hosted, self.origins).expanded(data, schema)
        )
        file = renamed(file, kit, self._name, ())
        own = {key: list(self._with_likes(key, getattr(file, key))) for key in copier.copies}
        lists = {key: [*copies, *own[key]] for key, copies in copier.copies.items()}
        for key, each in lists.items():
            if len(each) > MAX_DEFINITIONS:
                what = f"{len(each)} {key.replace('_', ' ')}"
                problem = f"bring it to {what}, and a scenario can have {MAX_DEFINITIONS}."
                raise FieldError(("libraries",), problem)
        self.origins.copies = copier.origins
        cleared = {"libraries": []} if isinstance(file, ScenarioFile) else {}
        return file.model_copy(update=lists | cleared)

    def hosted(self, game: str, data: Any, place: Place) -> Any:
        """Another game's pieces, such as a ship's troops, with all that they use inside them."""
        entry = game_entry(game)
        inner, model = Resolver(entry, [s.sibling(game) for s in self.sections]), guest_model(entry)
        check_with = entry.take_over.check_with
        if not (
            check_with
            or (isinstance(data, Mapping) and loose_key(model.shorthand) in map(loose_key, data))
        ):
            data = {model.shorthand: data}
        try:
            if check_with:
                return check_with(data, inner.file_of)
            file = inner.file_of(data, model)
        except FieldError as error:
            traced = inner.origins.traced(error)
            raise FieldError((*place, *traced.place), str(traced)) from None
        self.doubts += [FieldError((*place, *each.place), str(each)) for each in inner.doubts]
        return {model.shorthand: []} | file.as_data()

    def _only(
        self,
        name: str,
        place: Place,
        look: Callable[[GameSection, str], Found | None],
        meaning: Callable[[GameSection, Found], object],
    ) -> tuple[GameSection, Found] | None:
        """What a name stands for, or one such as "Bolter (Navy)". Libraries must agree on it."""
        found = [(each, it) for each in self.sections if (it := look(each, name))]
        for bracket in () if found else re.finditer(r"\((?=.+\)$)", name):
            bare, qualifier = name[: bracket.start()].strip(), name[bracket.end() : -1]
            named = [each for each in self.sections if is_called(each.library, qualifier)]
            found += [(each, it) for each in named if (it := look(each, bare))]
        for other in found[1:]:
            if meaning(*other) != meaning(*found[0]):
                one, two = (qualified(name, each[0].library) for each in (found[0], other))
                advice = f"Write {one!r} or {two!r}." if one != two else "Rename one library."
                raise FieldError(place, f"{name!r} is different in two libraries. {advice}")
        return found[0] if found else None

    def _piece(self, name: str, kind: PieceKind, place: Place) -> tuple[Model, Location]:
        kit = self.entry.library
        scratch = Copier(kit, {})
        found = self._only(
            name,
            place,
            lambda section, name: section.numbers(name, kind.key),
            lambda section, numbers: scratch.piece(section, kind.key, numbers[0]),
        )
        if not found:
            names = [name for each in self.sections for name in each.names(kind.key)]
            hint = did_you_mean(name, names) or f"They have no {kind.key} for this game."
            if any(
                each.definitions.named(name, c.key)
                for each in self.sections
                for c in kit.catalogues
            ):
                hint = "It is a definition, so name it as you would a stock one, without 'use'."
            problem = f"{name!r} isn't {with_article(kind.what)} in the scenario's libraries."
            raise FieldError(place, f"{problem} {hint}")
        section, (number, *_) = found
        return self._copier.piece(section, kind.key, number), section.origin_of(kind.key, number)

    def _defined(self, reference: Reference) -> tuple[GameSection, Defined] | None:
        def look(section: GameSection, name: str) -> Defined | None:
            whole = reference.whole.replace(reference.name, name)
            found = section.definitions.find(reference._replace(name=name, whole=whole))
            return found if found and found.number is not None else None

        return self._only(
            reference.name, reference.place, look, lambda each, it: each.definitions.digest(it)
        )

    def _name(self, reference: Reference) -> str:
        """The scenario's own comes first, then the stock one, and then a library's."""
        if self.origins.source_of(reference.place):
            return reference.name
        if own := self._copier.own.find(reference):
            if own.number is None:
                self._doubt_of(own, reference.place, "is the stock one here", "write {!r}")
            return reference.name
        return self._copied(reference)

    def _copied(self, reference: Reference) -> str:
        if found := self._defined(reference):
            return self._copier.definition(*found)
        own, name = self._copier.own, reference.name
        theirs = [name for each in self.sections for name in each.definitions.names(reference.keys)]
        hint = did_you_mean(name, [*own.names(reference.keys), *theirs])
        if hint.startswith("Did") and hint != did_you_mean(name, own.names(reference.keys)):
            what = own.catalogues[reference.keys[0]].what
            raise FieldError(reference.place, f"{name!r} isn't {what}. {hint}")
        return name  # for the game to refuse in its own words

    def _with_likes(self, key: str, entries: Sequence[Any]) -> Iterator[Any]:
        for number, (entry, own) in enumerate(zip(entries, self._copier.own.own[key], strict=True)):
            if own.is_unlike:
                like = self._copied(Reference(entry.like, (key,), (key, number, "like")))
                yield entry.model_copy(update={"like": like})
                continue
            if own.is_new and not entry.like:
                self._doubt_of(own, (key, number), "is the scenario's own", "add 'like: {}'")
            yield entry

    def _doubt_of(self, own: Defined, place: Place, fact: str, advice: str) -> None:
        """For a name that hides a library's."""
        for section in self.sections:
            theirs = section.definitions.named(own.name, own.key)
            if not theirs or theirs.number is None:
                continue
            text = f"{own.name!r} {fact}. For the one in {section.library}, "
            text += advice.format(qualified(own.name, section.library)) + "."
            is_same = section.definitions.digest(theirs) == self._copier.own.digest(own)
            if not is_same and text not in map(str, self.doubts):
                self.doubts.append(FieldError(place, text))

    def rules_called(self, name: str, place: Place) -> list[ListedRule]:
        found = self._only(
            name,
            place,
            lambda section, name: section.numbers(name, RULES),
            lambda section, numbers: [section.lists[RULES][each] for each in numbers],
        )
        if not found:
            return []
        section, numbers = found
        return [ListedRule(section.lists[RULES][n], *section.origin_of(RULES, n)) for n in numbers]

    def rule_names(self) -> list[str]:
        return [name for each in self.sections for name in each.names(RULES)]
