"""The sentence of a doctrine."""

from .....rules.missions.codes import GoalKind, Plight
from .....scenarios.missions.goals import DOCTRINE_KEYS
from .....scenarios.plugins.table_kit import Data
from .blanks import Parts, SentenceWriter, as_list
from .choices import FightChoices, plights

_VERBS = {"withdraws": "withdraw", "guards": "guard", "targets": "go for"}


def _starts(fight: FightChoices, who: list[str]) -> Data:
    """The first value of each kind of doctrine that they can follow."""
    side = fight.side_of(who) or 0
    friends = [each for each in fight.names(side) if [each] != who]
    starts = {
        "withdraws": GoalKind.ESCAPE not in fight.words.refusals and "crippled",
        "guards": sorted(friends, key=who.__contains__)[:1] if fight.names(side)[1:] else [],
        "targets": fight.names(1 - side)[:1],
    }
    return {key: each for key, each in starts.items() if each}


def new_doctrine(fight: FightChoices) -> Data | None:
    who = fight.actors(1)[:1]
    return next(({"who": who, key: each} for key, each in _starts(fight, who).items()), None)


def doctrine_sentence(line: SentenceWriter, fight: FightChoices) -> Parts:
    key = next((each for each in DOCTRINE_KEYS if line.has(each)), "targets")
    who = as_list(line.get("who"))
    side, cleared = fight.side_of(who), dict.fromkeys([*DOCTRINE_KEYS, "within"])
    verbs = {
        _VERBS[each]: line.changes(cleared | {each: start})
        for each, start in _starts(fight, who).items()
    }

    def with_follower(name: str) -> Data:
        """Those whom it names are chosen again if they no longer fit."""
        is_same = fight.side_of(name) == side and [name] != line.get(key)
        if is_same or key == "withdraws":
            return {}
        starts = _starts(fight, [name])
        own = key if key in starts else next(iter(starts), key)
        return ({} if own == key else cleared) | {own: starts.get(own, [])}

    return line.finish(
        line.several("Who", "who", fight.acting(), more=fight.acting(side), also=with_follower),
        "must",
        line.fork("Doctrine", key, _VERBS[key], verbs),
        _orders(line, fight, key, side),
        fight.range_clause(line, "within", key == "guards"),
    )


def _orders(line: SentenceWriter, fight: FightChoices, key: str, side: int | None) -> Parts:
    if key == "withdraws":
        hurt = plights(Plight.DAMAGED, Plight.HALF_STRENGTH, Plight.CRIPPLED).items()
        reasons = {each: f"when {text}" for each, text in hurt} | {"any": "at once"}
        return [line.menu("When", key, reasons)]
    if key == "targets":
        return [
            *line.several("Whom", key, fight.pieces(None if side is None else 1 - side)),
            "first",
        ]
    friends = {each: each for each in fight.names(side) if [each] != line.get("who")}
    return line.several("Whom", key, friends)
