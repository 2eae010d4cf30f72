"""What a legal action can lead to right away, in words."""

from .actions import Kind, parts_of
from .prospects import shooting_toll
from .records import NO_SAVE, Setup, State
from .sight import inches_between
from .tasks import top
from .tokens import model_count, squad_of, token_for, unit_of
from .wounding import cover_from


def outlook(setup: Setup, state: State, action: int) -> str:
    kind, _, _, target = parts_of(action)
    if kind == Kind.SHOOT:
        token, victim = top(state).token, token_for(state, 1 - state.side, target)
        origin, square = state.tokens[token].square, state.tokens[victim].square
        inches, cover = (
            inches_between(setup.deck, origin, square),
            cover_from(setup, state, origin, square),
        )
        toll = shooting_toll(setup, state, token, victim, inches, state.tokens[token].moved, cover)
        sheltered = "" if cover == NO_SAVE else f" in {cover}+ cover"
        if unit_of(setup, state, victim).armour:
            return f'a walker at {inches:.0f}"{sheltered}'
        models = model_count(squad_of(state, victim))
        return f'at {inches:.0f}"{sheltered}, about {min(toll, models):.1f} of its {models} models'
    return {
        Kind.SEARCH: "1 in 6 to blow up the room, 2 in 6 for 1 point, 1 in 6 for 5",
        Kind.DEEP_STRIKE: "on target 1 time in 3",
        Kind.TELEPORT: "on target 1 time in 3",
        Kind.DEBRIS: "it moves the higher of 2D6, and each model is wounded on a 1",
        Kind.SHOOT_REACTOR: "a penetrating hit blows it up, and costs 5 points",
    }.get(Kind(kind), "")
