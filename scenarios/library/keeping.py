"""Adding a piece to a library's file, which keeps its comments and all else that it holds."""

import io
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.util import load_yaml_guess_indent

from ...rules.core import VoidmindError
from ..files.disk import is_taken, write_atomically
from ..files.documents import Document, parse_document, read_content
from ..files.encoding import decoded
from ..files.locking import locked
from ..files.spelling import loose_key
from ..files.yaml_text import styled, to_yaml
from ..plugins.library_kit import Data
from ..schema.model import FORMAT_VERSION, MAX_NAME
from .bundles import Bundle
from .checking import check_piece
from .copying import Copier
from .pieces import as_mapping
from .reading import UserLibrary
from .sections import GameSection

Edit = tuple[str, int, int, list[Data]]  # in the list with a key, a slice and what replaces it


class NameTaken(VoidmindError):
    """The library has another piece of that name."""


def keep(path: Path, bundle: Bundle, replace: bool = False) -> bool:
    """Add a piece and its definitions to a library, which is made if need be. Gives whether the
    file has changed, which it hasn't if the piece was there already."""
    source = bundle.as_library().section(bundle.game)
    check_piece(source, next(each for each in source.kit.pieces if each.key == bundle.kind), 0)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise VoidmindError(f"{path.parent}: can't be made: {error.strerror}.") from None
    with locked(path):
        content = read_content(path) if is_taken(path) else _empty(path)
        document = parse_document(content, path)
        edits = _edits(UserLibrary(document).section(bundle.game), source, bundle.kind, replace)
        if edits:
            text = _edited(decoded(content), document, bundle.game, edits)
            # Read back, to be sure that it is within its limits.
            UserLibrary(parse_document(text.encode(), path)).section(bundle.game)
            write_atomically(path, text)
    return bool(edits)


def _empty(path: Path) -> bytes:
    name = "".join(filter(str.isprintable, path.stem))[:MAX_NAME]
    data = {"library": name, "version": FORMAT_VERSION}
    return (json.dumps(data) if path.suffix.lower() == ".json" else to_yaml(data)).encode()


def _edits(target: GameSection, source: GameSection, kind: str, replace: bool) -> list[Edit]:
    copier = Copier(target.kit, target.lists, keeps_stock=True)
    piece, edits = copier.piece(source, kind, 0), list[Edit]()
    for key, copies in copier.as_data().items():
        own = target.definitions.own[key]
        # One that is like a stock thing must come before any change to that.
        place = len(own) if all(each.is_new for each in own) else 0
        edits.append((key, place, place, copies))
    start = end = len(target.lists[kind])
    if found := target.numbers(piece.name, kind):
        start, end = found[0], found[0] + 1
        if target.lists[kind][start] == piece and not edits:
            return []
        if not replace:
            raise NameTaken(f"{target.library} already has something else called {piece.name!r}.")
    return [*edits, (kind, start, end, [as_mapping(piece)])]


def _apply(data: Any, game: str, edits: list[Edit]) -> Any:
    def under(holder: Any, key: str, empty: Any) -> Any:
        key = next((each for each in holder if loose_key(each) == loose_key(key)), key)
        if not holder.get(key):
            holder[key] = empty
        return holder[key]

    for key, start, end, entries in edits:
        listed = under(under(data, game, {}), key, [])
        if end > start:
            listed[start] = styled(entries[0])
        for number, each in enumerate(entries[end - start :]):
            listed.insert(start + number, styled(each))
    return data


def _comments(text: str) -> Counter[str]:
    return Counter(each.strip() for each in re.findall(r"(?m)(?:^|\s)(#.*)", text))


def _edited(text: str, document: Document, game: str, edits: list[Edit]) -> str:
    """The result is read back, and refused if anything else in it has changed."""
    try:
        wanted = _apply(json.loads(json.dumps(document.data)), game, edits)
        if document.json_text:
            return json.dumps(wanted, indent=2, ensure_ascii=False) + "\n"
        new, path = _rewritten(text, game, edits), Path(document.origin)
        if not _comments(text) - _comments(new) and (
            UserLibrary(parse_document(new.encode(), path)).section(game).lists
            == UserLibrary(Document(wanted, document.origin)).section(game).lists
        ):
            rest = (
                _others(each.data, game) for each in (document, parse_document(new.encode(), path))
            )
            if next(rest) == next(rest):
                return new
    except (YAMLError, AttributeError, TypeError, LookupError, ValueError):
        pass  # it is written in a way that only the forgiving reader takes
    entries = to_yaml({game: {key: entries for key, *_, entries in edits}})
    raise VoidmindError(
        f"{document.origin}: can't be changed without losing a comment or something else in it, so "
        f"it is left as it is. Use another library, or add this by hand:\n{entries}".strip()
    )


def _others(data: Data, game: str) -> Data:
    return {key: each for key, each in data.items() if loose_key(key) != loose_key(game)}


def _rewritten(text: str, game: str, edits: list[Edit]) -> str:
    plain, yaml, out = text.replace("\r\n", "\n"), YAML(), io.StringIO()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.brace_single_entry_mapping_in_flow_sequence = True
    data, indent, offset = load_yaml_guess_indent(plain, yaml=yaml)
    if offset is None:  # it has no list with dashes
        indent, offset = 4, 2
    nested = re.search(r"(?m)^\S.*:.*\n(?: *(?:#.*)?\n)*( +)[^\s#-]", plain)
    yaml.indent(mapping=len(nested[1]) if nested else 2, sequence=indent, offset=offset)
    yaml.dump(_apply(data, game, edits), out)
    return out.getvalue().replace("\n", "\r\n") if "\r\n" in text else out.getvalue()
