"""Each of a mission's lists, as its sentences and the ways to add another."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .....rules.core import VoidmindError
from .....rules.missions import codes
from .....rules.missions.sentences import capitalised
from .....scenarios.editing.forms import long_form
from .....scenarios.files.documents import Document, FieldError, Place
from .....scenarios.files.spelling import loose_key, matching
from .....scenarios.library.sections import RULES, GameSection
from .....scenarios.missions.rule_sets import rules_in, shipped_sets
from .....scenarios.plugins.table_kit import Data
from .....scenarios.schema.quantities import shown
from .arrivals import arrival_sentence, new_arrival
from .blanks import Changes, Option, Parts, SentenceWriter, blanks_in
from .choices import FightChoices, entries_in
from .doctrine import doctrine_sentence, new_doctrine
from .goals import goal_sentence, new_goal
from .house_rules import new_rule, rule_sentence
from .reading import MissionReader


@dataclass(frozen=True)
class Sentence:
    name: str  # such as "goal 2"
    parts: Parts
    reading: str  # as the game will put it
    mistake: str
    blamed: Place  # the blank that is at fault, if one is
    removal: Changes


@dataclass(frozen=True)
class MissionTopic:
    key: str
    hint: str
    sentences: list[Sentence]
    is_ordered: bool  # so a sentence can be moved up
    adding: Option  # which has no changes if no more can be added
    sets: list[Option]  # of house rules
    doubts: list[str]


def _zone_sentence(line: SentenceWriter, fight: FightChoices) -> Parts:
    return line.finish(
        line.text("Name", "name"),
        "is a circle at x",
        line.number("X", "at.0"),
        "and y",
        line.number("Y", "at.1"),
        ", with a radius of",
        line.number("Radius", "radius"),
        fight.words.unit.lower(),
    )


class _Kind(NamedTuple):
    noun: str
    most: int
    hint: str
    new: Callable[[FightChoices], Data | None]
    write: Callable[[SentenceWriter, FightChoices], Parts]
    read: Callable[[MissionReader, Any], str]


_KINDS = {  # in the order in which they are read
    "zones": _Kind(
        "a zone", codes.MAX_ZONES, "Places for goals, arrivals and house rules to name.",
        FightChoices.new_zone, _zone_sentence, MissionReader.zone,
    ),
    "goals": _Kind(
        "a goal", codes.MAX_GOALS,
        "They replace the usual way to win. A failed goal gives its points to the enemy, and the "
        "side with more points wins.",
        new_goal, goal_sentence, MissionReader.goal,
    ),
    "arrivals": _Kind(
        "an arrival", codes.MAX_ARRIVALS,
        "List them with their side as usual. They come on there, as a round begins.",
        new_arrival, arrival_sentence, MissionReader.arrival,
    ),
    "doctrine": _Kind(
        "a doctrine", codes.MAX_DOCTRINES,
        "Standing orders, which rule out moves against them. If two clash, the earlier wins.",
        new_doctrine, doctrine_sentence, MissionReader.doctrine,
    ),
    "house_rules": _Kind(
        "a house rule", codes.MAX_RULES,
        "A modifier above 0 always helps the one who rolls. A range is to the target or, without "
        "one, to the nearest enemy.",
        new_rule, rule_sentence, MissionReader.rule,
    ),
}  # fmt: skip
TABS = {"mission": ["goals", "arrivals", "doctrine", "zones"], "house_rules": ["house_rules"]}


def topics_of(
    fight: FightChoices, own_sets: Sequence[Document], libraries: Sequence[GameSection]
) -> Iterator[MissionTopic]:
    reader = MissionReader(fight)
    for key, kind in _KINDS.items():
        entries, hint = entries_in(fight.data, key), kind.hint
        if len(entries) > 2 * kind.most:
            raise FieldError((key,), f"must hold at most {kind.most}, not {len(entries)}.")
        if key == "zones" and (size := fight.lineup.size):
            hint += (
                f" The table is {' by '.join(f'{each / fight.words.scale:g}' for each in size)}."
            )
        elif key == "zones" and not entries:
            continue
        sentences = [_sentence(fight, reader, key, n) for n in range(len(entries))]
        adding = _adding(fight, key, [new] if (new := kind.new(fight)) else [])
        sets, doubts = _sets(fight, own_sets, libraries) if key == "house_rules" else ([], [])
        yield MissionTopic(
            key,
            hint,
            sentences,
            key == "doctrine",
            Option(f"Add {kind.noun}", adding),
            sets,
            doubts,
        )


def _sentence(fight: FightChoices, reader: MissionReader, key: str, number: int) -> Sentence:
    kind, entry, place = _KINDS[key], entries_in(fight.data, key)[number], (key, number)
    parts: Parts = [shown(entry)]
    if isinstance(entry, dict):
        parts = kind.write(SentenceWriter(place, entry), fight)
    reading, mistake, blamed = "", "", ()
    try:
        reading = kind.read(reader, entry)
    except FieldError as error:
        mistake, blamed = _blame(parts, (*place, *error.place), str(error))
    name = f"{kind.noun.partition(' ')[2]} {number + 1}"
    return Sentence(name, parts, reading, mistake, blamed, _removal(fight.data, key, number))


def _blame(parts: Parts, place: Place, message: str) -> tuple[str, Place]:
    """A verb shares its place with what follows it, which is the more likely to be at fault."""
    blanks = [each for each in blanks_in(parts) if each.place and each.kind != "clause"]
    found = [each for each in blanks if place[: len(each.place)] == each.place]
    if not found:
        subject = "This" if len(place) == 2 else f"{capitalised(str(place[-1]))}:"
        return f"{subject} {message}", ()
    blank = max(reversed(found), key=lambda each: len(each.place))
    return f"{blank.label}: {message}", blank.place


def _adding(fight: FightChoices, key: str, new: list[Data]) -> Changes:
    count = len(entries_in(fight.data, key))
    if count + len(new) > _KINDS[key].most:
        return []
    replaced = fight.entry.format.victory_keys if key == "goals" else ()
    cleared: Changes = [((each,), None) for each in replaced if each in fight.data]
    return [*(((key, count + n), each) for n, each in enumerate(new)), *cleared]


def _removal(data: Data, key: str, number: int) -> Changes:
    """A game that is in the middle of its arrivals or house rules keeps its place among them."""
    changes: Changes = [((key, number) if entries_in(data, key)[1:] else (key,), None)]
    counter = {"arrivals": "arrival", "house_rules": "rule"}.get(key)
    line = SentenceWriter((), data)
    due = counter and line.get(f"reached.{counter}")
    if type(due) is int and due > number + 1:
        changes += line.changes({f"reached.{counter}": due - 1})
    elif due == number + 1:
        changes += line.changes({"reached.next": None})
    return changes


def _sets(
    fight: FightChoices, own: Sequence[Document], libraries: Sequence[GameSection]
) -> tuple[list[Option], list[str]]:
    """The shipped ones and the GM's own, and why any of those can't be read."""
    entry, options, doubts = fight.entry, list[Option](), list[str]()
    sources = [Document({}, name) for name in shipped_sets(entry)]
    for source in (*sources, *own):
        game = next((each for key, each in source.data.items() if loose_key(key) == "game"), None)
        if game and not matching(str(game), [entry.name, entry.title]):
            continue
        try:
            rules = rules_in(source.origin, entry, source)
        except VoidmindError as error:
            doubts.append(str(error).replace(f"{source.folder}{os.sep}", ""))
            continue
        title = source.origin if source.folder else capitalised(source.origin.replace("-", " "))
        options.append(Option(title, _adding(fight, "house_rules", long_form(rules))))
    for section in libraries:
        for name, numbers in section.rule_sets().items():
            rules = long_form([section.lists[RULES][each] for each in numbers])
            options.append(Option(f"{name} ({section.library})", _adding(fight, RULES, rules)))
    return options, doubts
