"""What missions and house rules know of a boarding action, and the words that they can use.

A piece is a unit, by its place in both armies' joint list. Its casualties are public, but it has a
position only once it is revealed. Distances are in quarter inches from the map's top left corner.
"""

from enum import IntEnum

from ....rules.core import compiled
from ....rules.missions.codes import PieceStatus, RuleEffect
from ....rules.missions.facts import gap_to_zone
from ....rules.missions.house_rules import HouseRules
from ....rules.missions.records import PieceFacts, Situation, Zone
from ....rules.missions.vocabulary import MoveTerm, RollTerm, StatTerm, Vocabulary
from .codes import BARE_HANDS, INCH, SQUARE, TOKENS, DeckSide, Ending
from .endings import is_wiped_out
from .records import DeckTables, Setup, Squad, Square, State, Unit
from .tokens import is_aboard, is_real, listing_of, model_count, squad_of


class RollKind(IntEnum):
    HIT = 0
    MELEE = 1
    WOUND = 2
    SAVE = 3
    PENETRATION = 4
    WALKER_DAMAGE = 5
    SCATTER = 6
    MORALE = 7
    PURSUIT = 8
    RUN = 9
    DEBRIS = 10
    DANGER = 11
    RESERVE = 12


class UnitStat(IntEnum):
    WS = 0
    BS = 1
    STRENGTH = 2
    TOUGHNESS = 3
    INITIATIVE = 4
    ATTACKS = 5
    LEADERSHIP = 6
    MOVE = 7
    MODELS = 8
    WOUNDS = 9
    POINTS = 10


# The first three kinds of move, as bits. Their actions serve for other moves too.
MOVING, CHARGING, BREACHING = 1, 2, 4

_MOVES = (
    MoveTerm("move", "move", None),
    MoveTerm("charge", "charge", None),
    MoveTerm("breach", "attack a door", None),
    MoveTerm("shoot", "shoot", ("shoot", "shoot-alternative", "shoot-door", "shoot-reactor")),
    MoveTerm("run", "run"),
    MoveTerm("boost", "turbo-boost"),
    MoveTerm("debris", "take on difficult ground"),
    MoveTerm("reserve", "stay in reserve"),
    MoveTerm("deep-strike", "deep strike"),
    MoveTerm("break-off", "break off from a combat", ("withdraw",)),
    MoveTerm("shields", "work the shields", ("control/shields", "engine/shields")),
    MoveTerm("decay", "start or stop orbital decay", ("control/decay", "engine/decay")),
    MoveTerm("reactor", "blow up the reactor", ("shoot-reactor", "engine/detonate")),
    MoveTerm("heal", "use the Medical Bay", ("heal", "revive")),
    MoveTerm("lock", "use the Security Center", ("lock-open", "lock-shut")),
    MoveTerm("teleport", "teleport"),
    MoveTerm("search", "search the Vault"),
    MoveTerm("tower", "fire the Weapon Tower"),
)
_AIMED_MOVES = "charge", "shoot", "tower"
_BY_A_NUMBER = (RuleEffect.MODIFY,)
_PASS_OR_FAIL = RuleEffect.MODIFY, RuleEffect.REROLL
_NO_MISSES = RuleEffect.MODIFY, RuleEffect.EXTRA_DICE
VOCABULARY = Vocabulary(
    piece="unit",
    sides=("the attacker", "the defender"),
    rolls=(
        RollTerm("hit", "rolls to hit with guns"),
        RollTerm("melee", "rolls to hit in melee"),
        RollTerm("wound", "rolls to wound", _PASS_OR_FAIL),
        RollTerm("save", "saves", _PASS_OR_FAIL),
        RollTerm("penetration", "rolls against armour", _BY_A_NUMBER),
        RollTerm("walker-damage", "rolls to damage a walker", _BY_A_NUMBER),
        RollTerm("scatter", "scatter rolls", _BY_A_NUMBER, step=2, unit="INCHES"),
        RollTerm("morale", "Leadership tests", _PASS_OR_FAIL, is_aimed=False),
        RollTerm("pursuit", "pursuit rolls", _BY_A_NUMBER),
        RollTerm("run", "rolls to run", _NO_MISSES, is_aimed=False, unit="INCHES"),
        RollTerm("debris", "rolls for difficult ground", _NO_MISSES, is_aimed=False, unit="INCHES"),
        RollTerm("danger", "rolls for dangerous ground", _BY_A_NUMBER, is_aimed=False),
        RollTerm("reserve", "reserve rolls", _BY_A_NUMBER, is_aimed=False),
    ),
    moves=[each._replace(is_aimed=each.name in _AIMED_MOVES) for each in _MOVES],
    stats=(
        StatTerm("ws", "Weapon Skill", RuleEffect.STAT),
        StatTerm("bs", "Ballistic Skill", RuleEffect.STAT),
        StatTerm("strength", "Strength", RuleEffect.STAT),
        StatTerm("toughness", "Toughness", RuleEffect.STAT),
        StatTerm("initiative", "Initiative", RuleEffect.STAT),
        StatTerm("attacks", "Attacks", RuleEffect.STAT),
        StatTerm("leadership", "Leadership", RuleEffect.STAT),
        StatTerm("move", "inches of movement", RuleEffect.STAT, step=2, unit="INCHES"),
        StatTerm("models", "to its models", RuleEffect.CHANGE),
        StatTerm("wounds", "to its Wounds", RuleEffect.CHANGE),
        StatTerm("points", "to its side's victory points", RuleEffect.CHANGE),
    ),
    damage="{} damage",
    edges=("top", "bottom"),
    unit="INCHES",
    scale=INCH,
    guard_range=6 * INCH,
)


@compiled
def middle_of(square: Square) -> tuple[int, int]:
    return square.x * SQUARE + SQUARE // 2, square.y * SQUARE + SQUARE // 2


def squares_in(deck: DeckTables, zone: Zone) -> list[int]:
    squares = enumerate(deck.squares[: deck.square_count])
    return [n for n, each in squares if gap_to_zone(zone, each.area, *middle_of(each)) == 0]


@compiled
def _describe_walker(unit: Unit, squad: Squad, piece: PieceFacts) -> bool:
    """Each weapon is a share of its health, as are its legs and its hull."""
    weapons = unit.groups[0].gun_count + (unit.groups[0].blade.number != BARE_HANDS)
    lost = min(weapons, squad.weapons_lost)
    piece.health = 100 - 100 * (lost + squad.immobilised) // (weapons + 2)
    return squad.immobilised or 0 < lost == weapons


@compiled
def _describe_infantry(unit: Unit, squad: Squad, piece: PieceFacts) -> bool:
    left = whole = 0
    for number in range(unit.group_count):
        group = unit.groups[number]
        left += squad.models[number] * group.wounds - squad.wounds_taken[number]
        whole += group.count * group.wounds
    piece.health = max(1, 100 * left // whole)
    return squad.falling_back or 2 * left < whole


@compiled
def describe(unit: Unit, squad: Squad, piece: PieceFacts) -> None:
    """All but its position. Each of the two above returns whether the unit is crippled."""
    piece.is_sheltered = True
    if model_count(squad) == 0:
        piece.status = PieceStatus.CAPTURED if squad.captured else PieceStatus.DESTROYED
        return
    if unit.armour:
        is_crippled = _describe_walker(unit, squad, piece)
    else:
        is_crippled = _describe_infantry(unit, squad, piece)
    piece.status = PieceStatus.CRIPPLED if is_crippled else PieceStatus.FIGHTING
    if squad.escaped_by != DeckSide.NONE:
        piece.status, piece.place = PieceStatus.ESCAPED, squad.escaped_by
        piece.left_crippled = is_crippled


@compiled
def locate(setup: Setup, state: State, token: int, piece: PieceFacts) -> None:
    """Put a piece where a token stands, if that is aboard."""
    if is_aboard(state, token):
        square = setup.deck.squares[state.tokens[token].square]
        piece.x, piece.y = middle_of(square)
        piece.place, piece.is_placed, piece.is_sheltered = square.area, True, False
        piece.can_hold = not (state.tokens[token].revealed and squad_of(state, token).falling_back)


@compiled
def survey(setup: Setup, state: State, situation: Situation) -> None:
    situation.round_number, situation.count = state.turn, TOKENS + setup.unit_counts[1]
    for side in range(2):
        if state.ending == Ending.WIPED_OUT:
            situation.is_beaten[side] = is_wiped_out(setup, state, side)
        for listing in range(side * TOKENS, side * TOKENS + setup.unit_counts[side]):
            describe(setup.units[listing], state.squads[listing], situation.pieces[listing])
    for token in range(2 * TOKENS):
        if state.tokens[token].revealed:
            locate(setup, state, token, situation.pieces[listing_of(state, token)])


@compiled
def survey_own(setup: Setup, state: State, side: int, situation: Situation) -> None:
    """A side knows which of its own blips is which, unless they have no identity."""
    for token in range(side * TOKENS, (side + 1) * TOKENS):
        if is_real(state, token) and not state.tokens[token].undeclared:
            locate(setup, state, token, situation.pieces[listing_of(state, token)])


HOUSE_RULES = HouseRules(Setup, State, survey, survey_own)
look, modifier, extra_dice = HOUSE_RULES.look, HOUSE_RULES.modifier, HOUSE_RULES.extra_dice
rerolls, take_rerolls = HOUSE_RULES.rerolls, HOUSE_RULES.take_rerolls
stat_change = HOUSE_RULES.stat_change
