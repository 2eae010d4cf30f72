"""Keeps a mission's names right as ships, units and zones are renamed or removed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

from .....rules.core import VoidmindError
from .....rules.missions.vocabulary import Lineup
from .....scenarios.editing.forms import with_changes
from .....scenarios.files.documents import Place
from .....scenarios.files.spelling import matching
from .....scenarios.missions.terms import EVERYONE
from .....scenarios.plugins.register import GameEntry
from .....scenarios.plugins.table_kit import Data
from .blanks import SentenceWriter
from .choices import entries_in, lineup_in, names_on, zone_names

_OF_PIECES = {
    "goals": "protect destroy disable capture escape",
    "arrivals": "who once",
    "doctrine": "who guards targets",
    "house_rules": "when.who when.against",
}
_OF_PLACES = {"goals": "hold", "arrivals": "in", "house_rules": "when.in"}
_MARK = "⁂"  # a name that no one has

Renames = dict[str, str | None]  # what has become of every old name; None if its owner is gone


def follow_names(
    entry: GameEntry, before: Data, now: Data, removed: Sequence[Place], lineup: Lineup
) -> dict[Place, Any] | None:
    """The changes that `now` needs, where `removed` are the entries of `before` that it has lost.

    None means that it is too soon to tell, since a name is half-typed.
    """
    try:
        earlier = lineup_in(entry, before)
    except VoidmindError:
        return {}
    gone = {name for place in removed for name in _names_at(entry, before, earlier, place)}
    pieces: Renames = {}
    for side in (0, 1):
        old, new = names_on(earlier, side), names_on(lineup, side)
        # A removal moves the later pieces up, and a name that wasn't given then changes hands.
        slots = zip(earlier.names, lineup.names, strict=False) if gone.isdisjoint(old) else ()
        same = {name for name, then in slots if name == then and name in old}
        old, new = ([name for name in each if name not in same] for each in (old, new))
        pieces |= {name: name for name in same} | _renames(old, new, gone)
    aliases = {alias: earlier.names[piece] for alias, piece in earlier.aliases.items()}
    for alias, name in aliases.items():
        pieces.setdefault(alias, alias if pieces[name] == name else pieces[name])
    old, new = zone_names(before), zone_names(now)
    erased = {name for number, name in enumerate(old) if ("zones", number) in removed}
    zones = {name: each or name for name, each in _renames(old, new, erased).items()}
    groups, places = (*entry.rules.sides, EVERYONE, "all"), [*new, *lineup.places]
    if any(name != each and each in groups for name, each in pieces.items()):
        return None
    if not all(len(matching(name, places)) == 1 for name in new):
        return None
    return dict(_piece_changes(now, pieces, groups)) | dict(_zone_changes(now, zones, lineup))


def _names_at(entry: GameEntry, data: Data, lineup: Lineup, place: Place) -> list[str]:
    """The pieces that an entry stands for are those whose names follow its own."""
    with suppress(VoidmindError):
        marked = lineup_in(entry, with_changes(data, {(*place, "name"): _MARK})).names
        return [name for name, now in zip(lineup.names, marked, strict=True) if _MARK in now]
    return []


def _renames(old: list[str], new: list[str], gone: set[str]) -> Renames:
    """The form can't reorder a list, so names are paired in order."""
    found: Renames = {name: None if name in gone else name for name in old}
    kept = [name for name in old if name not in gone]
    if len(kept) == len(new):
        return found | dict(zip(kept, new, strict=True))
    for kind, start, end, new_start, new_end in SequenceMatcher(None, kept, new).get_opcodes():
        if kind == "replace":
            found |= dict(zip(kept[start:end], new[new_start:new_end], strict=False))
    return found


def _mentions(data: Data, keys: dict[str, str]) -> Iterator[tuple[Place, Any]]:
    for topic, listed in keys.items():
        for number, each in enumerate(entries_in(data, topic)):
            line = SentenceWriter((topic, number), each)
            yield from ((line.place_of(key), line.get(key)) for key in listed.split())


def _renamed(given: Any, renames: Renames) -> Any:
    """One that has kept its name keeps its spelling too."""
    old = list(renames)
    found = [old[n] for n in matching(given, old)] if isinstance(given, str) else []
    return renames[found[0]] if found and renames[found[0]] != found[0] else given


def _piece_changes(
    data: Data, renames: Renames, groups: Sequence[str]
) -> Iterator[tuple[Place, Any]]:
    def renamed(given: Any) -> Any:
        return given if given in groups else _renamed(given, renames)

    for place, given in _mentions(data, _OF_PIECES):
        if isinstance(given, list) and (names := list(map(renamed, given))) != given:
            yield place, [each for each in names if each is not None]
    whose = SentenceWriter((), data).get("reached.whose")
    if renamed(whose) not in (whose, None):
        yield ("reached", "whose"), renamed(whose)


def _zone_changes(
    data: Data, renames: dict[str, Any], lineup: Lineup
) -> Iterator[tuple[Place, Any]]:
    for place, given in _mentions(data, _OF_PLACES):
        if isinstance(given, str) and not matching(given, list(lineup.places)):
            whole = given if matching(given, list(renames)) else f"the {given}"
            if (name := _renamed(whole, renames)) != whole:
                yield place, name
