"""The sentence of a goal."""

from .....rules.core.action_space import slug
from .....rules.missions.codes import GoalKind, GoalState
from .....rules.missions.sentences import capitalised
from .....scenarios.files.spelling import matching
from .....scenarios.missions.goals import goal_refusal, named_side
from .....scenarios.plugins.table_kit import Data
from .blanks import Blank, Changes, Parts, SentenceWriter, Values, as_list
from .choices import FightChoices

_VERBS = {
    GoalKind.PROTECT: "protect",
    GoalKind.DESTROY: "destroy",
    GoalKind.DISABLE: "cripple",
    GoalKind.CAPTURE: "capture",
    GoalKind.ESCAPE: "escape with",
    GoalKind.HOLD: "hold",
    GoalKind.LAST_UNTIL: "last until round",
}
_KEYS = {kind: kind.name.lower() for kind in GoalKind}
_STATES = {
    None: "is open",
    slug(GoalState.MET): "is met",
    slug(GoalState.FAILED): "has failed",
}


def new_goal(fight: FightChoices) -> Data:
    for kind in (GoalKind.DESTROY, GoalKind.PROTECT):
        names = fight.names(named_side(kind, 0))
        if names and kind not in fight.words.refusals:
            return {"side": fight.sides[0], _KEYS[kind]: names[:1]}
    return {"side": fight.sides[0], "last_until": fight.lineup.last_round}


def _can_have(fight: FightChoices, kind: GoalKind, side: int) -> bool:
    if kind == GoalKind.HOLD and not fight.some_place()[0]:
        return False
    return not goal_refusal(fight.words, fight.lineup, kind, side)


def _aimed(
    line: SentenceWriter, fight: FightChoices, old: GoalKind, new: GoalKind, side: int
) -> Values:
    """Those whom the goal names, if they are on the side that it needs, or else one who is."""
    given, wanted = line.get(_KEYS[old]), named_side(new, side)
    if old < GoalKind.HOLD and fight.side_of(given) == wanted:
        return {_KEYS[new]: given}
    return {_KEYS[new]: fight.names(wanted)[:1], "count": None}


def _turned(
    line: SentenceWriter, fight: FightChoices, old: GoalKind, new: GoalKind, side: int
) -> Changes:
    """Into another kind of goal, which keeps what still applies."""
    values: Data = dict.fromkeys([*_KEYS.values(), "edge", "rounds", "rounds_held"])
    drawn: Changes = []
    if new == GoalKind.LAST_UNTIL:
        values |= {
            "last_until": line.get("by") or fight.lineup.last_round,
            "by": None,
            "count": None,
        }
    elif new == GoalKind.HOLD:
        values["hold"], drawn = fight.some_place()
        values["count"] = None
    else:
        values |= _aimed(line, fight, old, new, side)
    return line.changes(values) + drawn


def goal_sentence(line: SentenceWriter, fight: FightChoices) -> Parts:
    kind = next((each for each in GoalKind if line.has(_KEYS[each])), GoalKind.PROTECT)
    side = (matching(str(line.get("side")), fight.sides) or [0])[0]
    sides = {
        name: capitalised(fight.words.sides[number])
        for number, name in enumerate(fight.sides)
        if number == side or _can_have(fight, kind, number)
    }
    verbs = {
        _VERBS[each]: _turned(line, fight, kind, each, side)
        for each in GoalKind
        if _can_have(fight, each, side)
    }

    def with_side(name: str) -> Values:
        is_aimed = kind < GoalKind.HOLD
        return _aimed(line, fight, kind, kind, fight.sides.index(name)) if is_aimed else {}

    return line.finish(
        line.menu("Side", "side", sides, with_side),
        "must",
        line.fork("Goal", _KEYS[kind], _VERBS[kind], verbs),
        *_objects(line, fight, kind, side),
        _deadline(line, fight, kind),
        ", for",
        line.number("Points", "points", usual="1"),
        "points" if str(line.get("points") or 1) != "1" else "point",
        _progress(line, fight),
    )


def _objects(
    line: SentenceWriter, fight: FightChoices, kind: GoalKind, side: int
) -> list[Blank | Parts]:
    key = _KEYS[kind]
    if kind == GoalKind.LAST_UNTIL:
        return [line.number("Round", key)]
    if kind == GoalKind.HOLD:
        rounds = "for", line.number("Rounds", "rounds"), "rounds"
        return [
            line.menu("Place", key, fight.places()),
            line.clause(
                "a number of rounds", {"rounds": min(2, fight.soon)}, *rounds, along=["rounds_held"]
            ),
        ]
    given, edges = as_list(line.get(key)), {each: each for each in fight.words.edges}
    is_plural = given[1:] or any(each in fight.sides for each in given)
    pieces = fight.pieces(named_side(kind, side), "" if line.has("count") else "all of ")
    edge = "by the", line.menu("Edge", "edge", edges), "edge"
    return [
        line.clause(
            "only some of them",
            {"count": 1},
            line.number("How many", "count"),
            "of",
            fits=is_plural,
        ),
        line.several("Whom", key, pieces),
        line.clause(
            "an edge",
            {"edge": next(iter(edges), None)},
            *edge,
            fits=edges and kind == GoalKind.ESCAPE,
        ),
    ]


def _deadline(line: SentenceWriter, fight: FightChoices, kind: GoalKind) -> Parts:
    lead = "until round" if kind == GoalKind.PROTECT else "by the end of round"
    if kind == GoalKind.HOLD and not line.has("rounds"):
        lead = "at the end of round"
    start, fits = {"by": fight.lineup.last_round}, kind != GoalKind.LAST_UNTIL
    return line.clause("a deadline", start, lead, line.number("Deadline", "by"), fits=fits)


def _progress(line: SentenceWriter, fight: FightChoices) -> Parts:
    parts: Parts = []
    if fight.in_play or line.has("state"):
        parts += [". It", line.menu("How it stands", "state", _STATES)]
    if line.has("rounds_held") or (fight.in_play and line.has("rounds")):
        parts += [", with", line.number("Rounds held", "rounds_held", usual="0"), "held so far"]
    return parts
