"""The routes that offer what the GM's libraries hold, copy it into a form, and add to them.

A library is found by its id in the listing, never by a path.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from ....rules.core import VoidmindError
from ....scenarios import GameEntry, game_entry
from ....scenarios.editing.forms import long_form, read_form
from ....scenarios.files.disk import is_inside
from ....scenarios.files.documents import FieldError
from ....scenarios.files.json_text import check_depth
from ....scenarios.files.spelling import loose_key
from ....scenarios.library import bundle_from, library_folder, read_library
from ....scenarios.library.copying import Copier, qualified
from ....scenarios.library.finding import files_in, is_library_file
from ....scenarios.library.keeping import NameTaken, keep
from ....scenarios.library.pieces import fitted, slot_at
from ....scenarios.library.sections import GameSection, definitions_in
from ....scenarios.plugins.library_kit import Data
from ....scenarios.schema.model import MAX_NAME, Model, model_under
from ...common.settings import Body
from ..errors import Refusal
from .scenario_routes import WithStore
from .scenario_store import ScenarioStore

USUAL, USUAL_FILE = "library/My library.yaml", "My library.yaml"

router = APIRouter(prefix="/api/libraries", tags=["libraries"])
FormPlace = Annotated[tuple[str | int, ...], Field(min_length=1, max_length=16)]


def library_files(store: ScenarioStore) -> dict[str, Path]:
    """In the user's library folder, among the scenarios, and beside the saved games."""
    games = (each for each in files_in(store.folder.parent, True) if each.suffix != ".json")
    folders = {
        "library": files_in(library_folder(), True),
        "scenarios": filter(is_library_file, files_in(store.folder, True)),
        "games": filter(is_library_file, games),
    }
    ids = {path: f"{key}/{path.name}" for key, paths in reversed(folders.items()) for path in paths}
    return {id: path for path, id in ids.items() if id.isprintable()}


def sections_in(store: ScenarioStore, game: str) -> tuple[dict[str, GameSection], list[str]]:
    """By each library's id, and why any can't be read."""
    sections, problems = {}, []
    for id, path in sorted(library_files(store).items()):
        try:
            sections[id] = read_library(path).section(game)
        except VoidmindError as error:
            problems.append(str(error).replace(str(path), id))
    return sections, problems


@dataclass(frozen=True)
class OfferedLibrary:
    id: str
    name: str
    pieces: dict[str, list[str]]  # their names, by the key of their list
    # Likewise. Each is under a label that no stock one and no other library's has.
    definitions: dict[str, dict[str, str]]


@dataclass(frozen=True)
class LibraryMenus:
    libraries: list[OfferedLibrary]
    problems: list[str]
    references: dict[str, list[str]]  # the lists of definitions that each key can name
    slots: dict[str, tuple[str, str]]  # by a model's title: its list of pieces, and their noun


def _models(model: type[Model]) -> Iterator[type[Model]]:
    yield model
    for name, field in model.model_fields.items():
        if inner := model_under(model, field.alias or name):
            yield from _models(inner)


def menus_for(entry: GameEntry, store: ScenarioStore) -> LibraryMenus:
    (sections, problems), kit = sections_in(store, entry.name), entry.library
    libraries, taken = list[OfferedLibrary](), set[tuple[str, str]]()
    for id, section in sections.items():
        definitions: dict[str, dict[str, str]] = {}
        for key, own in section.definitions.own.items():
            for each in own:
                is_free = each.is_new and (key, loose_key(each.name)) not in taken
                label = each.name if is_free else qualified(each.name, section.library)
                definitions.setdefault(key, {})[label] = each.name
                taken.add((key, loose_key(label)))
        pieces = {kind.key: section.names(kind.key) for kind in kit.pieces}
        libraries.append(OfferedLibrary(id, section.library, pieces, definitions))
    if USUAL not in library_files(store):
        libraries.append(OfferedLibrary(USUAL, Path(USUAL_FILE).stem, {}, {}))
    kinds = {model.__name__: kit.kind_of(model) for model in _models(entry.format.schema)}
    slots = {title: (kind.key, kind.what) for title, kind in kinds.items() if kind}
    return LibraryMenus(libraries, problems, {k: [*v] for k, v in kit.references.items()}, slots)


def library_path(store: ScenarioStore, id: str) -> Path:
    if (path := library_files(store).get(id)) is None:
        raise Refusal(404, "That library is no longer in its folder.")
    return path


class _InLibrary(Body):
    scenario: dict[str, Any] = Field(description="The form as typed.")
    place: FormPlace = Field(description="In the form.")
    library: str = Field(max_length=300, description="Its id.")
    name: str = Field(max_length=MAX_NAME)


class CopyRequest(_InLibrary):
    key: str = Field(max_length=MAX_NAME, description="Of the library's list that has the name.")


@dataclass(frozen=True)
class Copied:
    value: str | dict[str, Any]  # for the place: a definition's name, or a piece
    definitions: dict[str, list[Data]]  # for the head of each list


@router.post("/copy")
def copied(asked: CopyRequest, store: WithStore) -> Copied:
    """A library's piece or definition, and all that a scenario must gain to have it."""
    check_depth(asked.scenario)
    entry = game_entry(str(asked.scenario.get("game"))[:MAX_NAME])
    section = read_library(library_path(store, asked.library)).section(entry.name)
    copier = Copier(section.kit, definitions_in(asked.scenario, entry))
    is_definition = asked.key in copier.copies
    if is_definition and (found := section.definitions.named(asked.name, asked.key)):
        value: Any = copier.definition(section, found)
    elif not is_definition and (numbers := section.numbers(asked.name, asked.key)):
        model, kind, _ = slot_at(asked.place, entry.format.schema, section.kit, asked.key)
        value = fitted(long_form(copier.piece(section, kind.key, numbers[0])), kind, model, {})
    else:
        raise Refusal(404, f"{section.library} no longer has {asked.name!r}.")
    return Copied(value, {key: long_form(each) for key, each in copier.copies.items() if each})


class KeepRequest(_InLibrary):
    replace: bool = Field(False, description="Without it, a name that is taken gets 409.")


@router.post("/keep")
def kept(asked: KeepRequest, store: WithStore) -> LibraryMenus:
    """Add a piece of a valid scenario to a library, undamaged and without its position."""
    scenario, usual = read_form(asked.scenario), library_folder() / USUAL_FILE
    is_usual = asked.library == USUAL and is_inside(usual, library_folder())
    path = usual if is_usual else library_path(store, asked.library)
    if not asked.name.strip():
        raise FieldError((), "Give it a name, for scenarios to call it by.")
    try:
        keep(path, bundle_from(scenario.file, asked.place, asked.name), asked.replace)
    except NameTaken as error:
        raise Refusal(409, str(error)) from None
    return menus_for(scenario.entry, store)
