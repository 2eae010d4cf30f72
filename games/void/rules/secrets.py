"""What the people who play the players aren't shown: the NPC ships that are hiding."""

from ....rules.core import Event
from .codes import FIRST_NPC, MAX_SHIPS, PLAYER, Condition, Cover, EventKind, Fate, Phase, Step
from .geometry import is_fighting
from .records import Design, Setup, Ship, State
from .tasks import top

PLAYERS = 0  # the side

# Events whose first value is a ship that may be hiding.
_OF_A_SHIP = (
    EventKind.SPLASH, EventKind.DAMAGED, EventKind.CONDITION, EventKind.SHIELDS_RESTORED,
    EventKind.NPC_REPAIR, EventKind.RANGE,
)  # fmt: skip


def hiding(state: State) -> set[int]:
    ships = ((index, state.ships[index]) for index in range(FIRST_NPC, MAX_SHIPS))
    return {index for index, ship in ships if is_fighting(ship) and ship.cover != Cover.NONE}


def concerns_a_hidden_ship(state: State) -> bool:
    """Whether the pending choice or roll does."""
    if state.task_count:
        return bool({top(state).ship, top(state).target} & hiding(state))
    return state.round.actor in hiding(state)


def witnessed(state: State, events: list[Event]) -> list[Event]:
    """Those that the players learn of. `state` is from just before or just after them."""
    unseen = hiding(state) - {event.values[0] for event in events if _shows_itself(event)}
    return [each for each in events if not (each.kind in _OF_A_SHIP and each.values[0] in unseen)]


def _shows_itself(event: Event) -> bool:
    if event.kind == EventKind.CONDITION:
        return event.values[1] == Condition.MELTDOWN
    return event.kind in (EventKind.REVEALED, EventKind.WARPED)


def conceal(setup: Setup, state: State, side: int) -> None:
    if side != PLAYERS:
        return
    hidden, now = hiding(state), state.round
    if state.task_count and concerns_a_hidden_ship(state):
        # With the roll gone, it looks like any other pause for the GM.
        top(state).step, top(state).ship, top(state).target = Step.HARD_MOVE, PLAYER, PLAYER
    for index in hidden:
        # One that they saw go silent was disarmed then, so they still count its Hull as beaten.
        hull = setup.designs[index].hull if state.ships[index].seen_to_hide else 0
        setup.designs[index], state.ships[index] = Design(hull=hull), Ship(fate=Fate.ABSENT)
    if now.phase == Phase.NPC and now.actor in hidden:
        later = range(now.actor, setup.npc_end)
        now.actor = next((each for each in later if is_fighting(state.ships[each])), now.actor)
