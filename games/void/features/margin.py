"""How far the players are ahead, by what each side has left."""

from ....rules.core import compiled
from ..rules.codes import FIRST_NPC, PLAYER, Fate
from ..rules.damage import criticals_marked, criticals_to_lose
from ..rules.records import Setup, State

FLAGSHIP = 3.0  # allies that the players' own ship counts as


@compiled
def _kept(setup: Setup, state: State, index: int) -> float:
    """A ship that has got away is saved, as is one that has yet to arrive."""
    ship = state.ships[index]
    if ship.fate == Fate.DESTROYED or ship.fate == Fate.CAPTURED or setup.designs[index].hull == 0:
        return 0.0
    hull = ship.hull / max(1, setup.designs[index].hull)
    if index == PLAYER:
        sound = max(0.0, 1.0 - criticals_marked(state.command) / criticals_to_lose(setup))
        return sound * (0.75 + 0.25 * hull)
    has_left = ship.fate != Fate.FIGHTING
    return (4 + hull - ship.shields_down - ship.disarmed - (ship.drifting and not has_left)) / 5


@compiled
def margin(setup: Setup, state: State) -> float:
    ours, our_whole = FLAGSHIP * _kept(setup, state, PLAYER), FLAGSHIP
    for index in range(PLAYER + 1, FIRST_NPC):
        ours += _kept(setup, state, index)
        our_whole += setup.designs[index].hull > 0
    theirs = 0.0
    for index in range(FIRST_NPC, setup.npc_end):
        theirs += _kept(setup, state, index)
    return ours / our_whole - theirs / (setup.npc_end - FIRST_NPC)
