"""Holding a free order to the house rules and the doctrine that bind the menu."""

from collections.abc import Iterator

from ....rules.core import Moves
from ....rules.core.errors import IllegalMove
from ....rules.missions.codes import NOBODY, RuleEffect
from ....rules.missions.conditions import applies
from ....rules.missions.narration import MissionText
from ....rules.missions.records import Intent, Situation
from ....rules.missions.restrictions import Intents, follow_doctrine
from ..game import RULES
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import MoveKind
from ..rules.courses import Course, unpack_course, where_bound
from ..rules.intents import intend
from ..rules.records import Pose, Setup, State
from ..rules.tubes import unpack_bearing


def _kinds(setup: Setup, state: State, action: int) -> Iterator[MoveKind]:
    kind = parts_of(action)[0]
    if kind == ActionKind.MOVE:
        unpack_course(action, course := Course())
        yield from [MoveKind.TURN] * any(course.turns)
        yield from [MoveKind.LEAVE] * bool(where_bound(setup, state, action, Pose()))
    elif kind == ActionKind.LAUNCH:
        yield MoveKind.TORPEDOES
    elif kind == ActionKind.STEER and unpack_bearing(action):
        yield MoveKind.STEER


def _intent_of(setup: Setup, state: State, action: int) -> Intent:
    intend(setup, state, action, intent := Intent(actor=NOBODY, target=NOBODY))
    return intent


def _is_against_doctrine(setup: Setup, state: State, situation: Situation, intent: Intent) -> bool:
    """Whether it would be dropped, were it on the menu."""
    RULES.legal(setup, state, moves := Moves())
    intents = Intents()
    for place, action in enumerate(moves.actions[: moves.count]):
        intents.each[place] = _intent_of(setup, state, action)
    intents.each[moves.count] = intent
    follow_doctrine(setup.mission, situation, intents, moves.count + 1)
    return intents.is_dropped[moves.count]


def check_order(setup: Setup, state: State, text: MissionText, action: int) -> None:
    """Raise `IllegalMove`, with the rule that is broken."""
    mission, situation = setup.mission, RULES.missions.situation(setup, state)
    intent = _intent_of(setup, state, action)
    kinds = sum(1 << n for n in _kinds(setup, state, action))
    actor, target, names = intent.actor, intent.target, text.lineup.names
    for number, rule in enumerate(mission.rules[: mission.rule_count]):
        title, given = text.rule_names[number], (mission, state.progress, situation, number)
        forbids = rule.effect == RuleEffect.FORBID and rule.subjects & kinds
        if forbids and applies(*given, actor, target):
            raise IllegalMove(f"{title} forbids that: {text.rule(rule)}.")
        if rule.effect == RuleEffect.HIDE and target != NOBODY and applies(*given, target, actor):
            raise IllegalMove(f"{title} hides {names[target]}, so it can't be attacked from there.")
    if mission.doctrine_count and _is_against_doctrine(setup, state, situation, intent):
        binding = (
            each for each in mission.doctrines[: mission.doctrine_count] if each.pieces >> actor & 1
        )
        raise IllegalMove(f"That is against doctrine: {'; '.join(map(text.doctrine, binding))}.")
