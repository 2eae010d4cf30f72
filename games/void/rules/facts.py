"""What missions and house rules know of a void fight, and the words that they can use.

A piece is a ship. Its x is its range from the players' ship, where the allies are too.
"""

from enum import IntEnum

from ....rules.core import compiled, overwrite
from ....rules.core.action_space import slug
from ....rules.missions.codes import PieceStatus, RuleEffect
from ....rules.missions.house_rules import HouseRules
from ....rules.missions.records import PieceFacts, Situation
from ....rules.missions.vocabulary import MoveTerm, RollTerm, StatTerm, Vocabulary
from .codes import FIRST_NPC, MAX_POINTS, PLAYER, STATS, Ending, Fate, Move, Range
from .damage import criticals_marked, criticals_to_lose
from .geometry import is_armed
from .records import Design, Setup, State

# The kinds of roll are the nine moves, and then these.
DAMAGE, RAMMING, NPC_REPAIR = range(STATS, STATS + 3)


class ShipStat(IntEnum):
    HULL = 0
    SHIELDS = 1
    ARMOUR = 2
    TURRETS = 3


_MOVE_ROLLS = (
    "boarding actions", "rolls to fire", "rolls to fire thrusters", "rolls to brace",
    "rolls for a new heading", "rolls to lock on", "augury sweeps", "rolls to refit",
    "emergency repairs",
)  # fmt: skip
_NO_MISSES = RuleEffect.MODIFY, RuleEffect.EXTRA_DICE
_ONE_DIE = RuleEffect.MODIFY, RuleEffect.REROLL
_AIMED = "board", "fire", "lock"
VOCABULARY = Vocabulary(
    piece="ship",
    sides=("the players", "the NPC side"),
    rolls=(
        *(
            RollTerm(slug(move), text, is_aimed=slug(move) in _AIMED)
            for move, text in zip(Move, _MOVE_ROLLS, strict=True)
        ),
        RollTerm("damage", "damage rolls", _NO_MISSES),
        RollTerm("ram", "ramming damage", _NO_MISSES),
        RollTerm("npc-repair", "rolls to mend its weapons", _ONE_DIE, is_aimed=False),
    ),
    moves=(
        MoveTerm("fire", "fire", ("fire", "ally-fire", "npc-fire")),
        MoveTerm("board", "board", ("board", "send-boarders")),
        MoveTerm("thrusters", "fire thrusters", is_aimed=False),
        MoveTerm("brace", "brace", is_aimed=False),
        MoveTerm("heading", "come to a new heading", is_aimed=False),
        MoveTerm("lock", "lock on"),
        MoveTerm("sweep", "make an augury sweep", is_aimed=False),
        MoveTerm("refit", "refit and reload", is_aimed=False),
        MoveTerm("repair", "make repairs", ("repair", "npc-repair"), is_aimed=False),
        MoveTerm("ram", "ram"),
        MoveTerm("beachhead", "take a beachhead"),
        MoveTerm("turn", "turn", ("wide-turn", "turn", "circle"), is_aimed=False),
        MoveTerm("run-silent", "run silent", is_aimed=False),
        MoveTerm("reignite", "reignite its shields", is_aimed=False),
        MoveTerm("warp", "jump to warp", is_aimed=False),
    ),
    stats=(
        StatTerm("hull", "Hull", RuleEffect.CHANGE),
        StatTerm("shields", "Shields", RuleEffect.CHANGE),
        StatTerm("armour", "Armour", RuleEffect.STAT),
        StatTerm("turrets", "Turrets", RuleEffect.STAT),
    ),
    damage="{} Hull damage",
    bands={slug(band): int(band) for band in Range},
    guard_range=Range.ARTILLERY,
)


@compiled
def _is_crippled(setup: Setup, state: State, index: int) -> bool:
    """The players' ship is at half the Criticals that lose it, and any other when it is disarmed
    or adrift."""
    if index == PLAYER:
        return 2 * criticals_marked(state.command) >= criticals_to_lose(setup)
    return state.ships[index].disarmed or state.ships[index].drifting


@compiled
def _status(setup: Setup, state: State, index: int) -> PieceStatus:
    ship = state.ships[index]
    if ship.fate == Fate.ABSENT:
        return PieceStatus.ABSENT
    if ship.fate == Fate.DESTROYED or (index == PLAYER and state.ending == Ending.SHIP_LOST):
        return PieceStatus.DESTROYED
    if ship.fate == Fate.CAPTURED:
        return PieceStatus.CAPTURED
    if ship.fate != Fate.FIGHTING or (index < FIRST_NPC and state.ending == Ending.ESCAPED):
        return PieceStatus.ESCAPED
    return PieceStatus.CRIPPLED if _is_crippled(setup, state, index) else PieceStatus.FIGHTING


@compiled
def _describe(setup: Setup, state: State, index: int, piece: PieceFacts) -> None:
    ship = state.ships[index]
    piece.status, piece.x = _status(setup, state, index), ship.range
    piece.left_crippled = piece.status == PieceStatus.ESCAPED and _is_crippled(setup, state, index)
    piece.health = 100 * ship.hull // max(1, setup.designs[index].hull)
    piece.is_placed, piece.can_hold = True, is_armed(ship)


@compiled
def survey(setup: Setup, state: State, situation: Situation) -> None:
    ending = state.ending
    situation.round_number, situation.count = state.round_number, setup.npc_end
    has_left = ending == Ending.ESCAPED
    situation.is_beaten[0] = has_left or ending in (Ending.SHIP_LOST, Ending.BEACHHEAD_LOST)
    situation.is_beaten[1] = ending == Ending.ENEMY_BEATEN
    for index in range(setup.npc_end):
        _describe(setup, state, index, situation.pieces[index])


HOUSE_RULES = HouseRules(Setup, State, survey)
modifier, extra_dice = HOUSE_RULES.modifier, HOUSE_RULES.extra_dice
rerolls, take_rerolls = HOUSE_RULES.rerolls, HOUSE_RULES.take_rerolls
stat_change, is_hidden = HOUSE_RULES.stat_change, HOUSE_RULES.is_hidden


@compiled
def as_it_stands(setup: Setup, state: State, index: int, spare: Design) -> Design:
    """A ship's design, under any house rules. It may be made in `spare`."""
    design = setup.designs[index]
    if setup.mission.rule_count == 0:
        return design
    overwrite(spare, design)
    armour = design.armour + stat_change(setup, state, ShipStat.ARMOUR, index)
    turrets = design.turrets + stat_change(setup, state, ShipStat.TURRETS, index)
    spare.armour, spare.turrets = min(MAX_POINTS, max(0, armour)), min(MAX_POINTS, max(0, turrets))
    return spare
