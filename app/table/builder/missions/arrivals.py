"""The sentence of an arrival."""

from typing import Any

from .....rules.missions.codes import Plight
from .....scenarios.plugins.table_kit import Data
from .blanks import Parts, SentenceWriter
from .choices import FightChoices, entries_in, plights

_GONE = Plight.DESTROYED, Plight.ESCAPED
_HURT = Plight.DAMAGED, Plight.HALF_STRENGTH, Plight.CRIPPLED


def _free(fight: FightChoices, own: object = None, side: int | None = None) -> dict[Any, str]:
    """Those who can arrive, and aren't in any arrival but the `own` one."""
    taken = {fight.lineup.names[each] for each in fight.lineup.cannot_arrive}
    for number, entry in enumerate(entries_in(fight.data, "arrivals")):
        if number != own and isinstance(entry, dict):
            taken |= fight.named(entry.get("who"))
    pieces = fight.acting(side).items()
    return {each: text for each, text in pieces if taken.isdisjoint(fight.named(each))}


def new_arrival(fight: FightChoices) -> Data | None:
    free = [each for each in _free(fight) if each in fight.lineup.names]
    return {"who": free[-1:], "round": fight.soon} if free else None


def arrival_sentence(line: SentenceWriter, fight: FightChoices) -> Parts:
    own, who = line.place[-1], line.get("who")
    waiting, is_unsure = fight.named(who), line.has("roll") or line.has("once")
    states = {None: "Not here yet", True: "Already here"}
    return line.finish(
        line.several("Who", "who", _free(fight, own), more=_free(fight, own, fight.side_of(who))),
        "arrive" if len(waiting) > 1 else "arrives",
        line.clause(
            "a round", {"round": fight.soon},
            "from round" if is_unsure else "in round", line.number("Round", "round"),
        ),
        line.clause(
            "a roll", {"roll": 4}, "on a", line.number("Roll", "roll"), "or more, rolled each round"
        ),
        _trigger(line, fight, waiting),
        [".", line.menu("Whether they have come", "arrived", states)]
        if fight.in_play or line.has("arrived")
        else [],
    )  # fmt: skip


def _trigger(line: SentenceWriter, fight: FightChoices, waiting: set[str]) -> Parts:
    pieces = fight.pieces(lead="any of ").items()
    watched = {each: text for each, text in pieces if fight.named(each) - waiting}
    side = fight.side_of(line.get("who")) or 0
    first = [each for each in (*fight.names(side), *fight.names(1 - side)) if each in watched][:1]
    gone = plights(*_GONE)
    states = (
        plights(*_HURT) | ({} if line.has("in") else gone) | plights(Plight.UNHURT, Plight.PRESENT)
    )
    states |= {None: "anywhere"} if line.has("in") else {}
    happened = {None: "(not yet)", True: "(it has happened)"}
    return line.clause(
        "something to wait for",
        {"once": first, "is": "crippled"},
        "once",
        line.several("Waits for", "once", watched, "or"),
        "is",
        line.menu("State", "is", states),
        fight.place_clause(line, "in", line.has("once") and line.get("is") not in [*gone]),
        [line.menu("Whether it has happened", "called", happened)]
        if fight.in_play or line.has("called")
        else [],
        fits=first,
        along=["in", "called"],
    )
