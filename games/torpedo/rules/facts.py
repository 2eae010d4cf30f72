"""What missions and house rules know of a torpedo run, and the words that they can use.

A piece is a ship. A salvo or a wave acts as the ship that launched it.
"""

from ....rules.core import compiled
from ....rules.core.action_space import slug
from ....rules.missions.codes import NOBODY, PieceStatus, RuleEffect
from ....rules.missions.conditions import has_effect
from ....rules.missions.house_rules import HouseRules
from ....rules.missions.records import Intent, PieceFacts, Situation
from ....rules.missions.restrictions import is_forbidden
from ....rules.missions.vocabulary import MoveTerm, RollTerm, StatTerm, Vocabulary
from .codes import CM, Edge, Fate, MoveKind, Phase, RollKind, Stat
from .endings import has_ships
from .records import Design, Setup, Ship, State
from .ships import end_of, is_crippled, is_on_the_table, nth_ship, ship_count
from .squadrons import FORMATION

_BY, _DICE, _AGAIN = RuleEffect.MODIFY, RuleEffect.EXTRA_DICE, RuleEffect.REROLL
_ROLLS = {
    RollKind.GUNNERY: ("gunfire at ships", _BY, _DICE, _AGAIN),
    RollKind.INTERCEPT: ("gunfire at ordnance", _BY, _DICE, _AGAIN),
    RollKind.NOVA: ("rolls for a nova shell to land true", _BY, _AGAIN),
    RollKind.TORPEDOES: ("torpedoes' rolls to hit", _BY, _AGAIN),
    RollKind.PENETRATION: ("torpedoes' rolls against Armour", _BY, _AGAIN),
    RollKind.TURRETS: ("turret fire", _BY, _DICE, _AGAIN),
    RollKind.BOMBERS: ("bombers' rolls for attacks", _BY),
    RollKind.ORDERS: ("tests for special orders", _BY, _AGAIN),
    RollKind.BRACE: ("tests to brace", _BY, _AGAIN),
    RollKind.PRIORITY: ("tests to shoot past the nearest", _BY, _AGAIN),
    RollKind.RAM_TEST: ("tests to ram", _BY, _AGAIN),
    RollKind.DISENGAGE: ("tests to disengage", _BY, _AGAIN),
    RollKind.SAVES: ("saves for bracing", _BY, _AGAIN),
    RollKind.CRITICALS: ("rolls to avoid criticals", _BY),
    RollKind.REPAIRS: ("repairs", _BY, _DICE, _AGAIN),
    RollKind.RAMMING: ("rolls for damage in a ram", _BY, _DICE),
    RollKind.BOARDING: ("boarding actions", _BY, _DICE),
    RollKind.FULL_AHEAD: ("rolls for Full Ahead", _DICE),
}
_MOVES = {
    MoveKind.FULL_AHEAD: ("go Full Ahead", "order/full-ahead"),
    MoveKind.NEW_HEADING: ("order New Heading", "order/new-heading"),
    MoveKind.RETROS: ("order Retros", "order/retros"),
    MoveKind.LOCK_ON: ("Lock On", "order/lock-on"),
    MoveKind.RELOAD: ("Reload", "order/reload"),
    MoveKind.TURN: ("turn", "move-and-turn"),
    MoveKind.FIRE: ("fire guns at ships", "fire"),
    MoveKind.INTERCEPT: ("fire guns at ordnance", "intercept", "intercept-wave"),
    MoveKind.TORPEDOES: ("launch torpedoes", "launch", "aim"),
    MoveKind.STEER: ("steer its torpedoes", "steer/port-45", "steer/starboard-45"),
    MoveKind.CRAFT: ("launch attack craft", "scramble", "escort"),
    MoveKind.BRACE: ("brace", "brace"),
    MoveKind.RAM: ("ram", "ram"),
    MoveKind.BOARD: ("board", "board"),
    MoveKind.DISENGAGE: ("disengage", "disengage"),
    MoveKind.LEAVE: ("leave the fight", "disengage"),  # the menu of courses sees to the edges
}
_UNAIMED_ROLLS = (
    RollKind.INTERCEPT, RollKind.ORDERS, RollKind.BRACE, RollKind.DISENGAGE, RollKind.SAVES,
    RollKind.CRITICALS, RollKind.REPAIRS, RollKind.FULL_AHEAD,
)  # fmt: skip
_AIMED_MOVES = MoveKind.FIRE, MoveKind.TORPEDOES, MoveKind.STEER, MoveKind.RAM, MoveKind.BOARD
_STATS = {
    Stat.SHIELDS: "Shields",
    Stat.ARMOUR: "Armour",
    Stat.TURRETS: "Turrets",
    Stat.LEADERSHIP: "Leadership",
    Stat.SPEED: "cm of speed",
    Stat.GUNS: "gun strength",
    Stat.TORPEDOES: "torpedo strength",
}


def _stat_term(stat: Stat) -> StatTerm:
    term = StatTerm(slug(stat), _STATS[stat], RuleEffect.STAT)
    return term._replace(step=5, unit="CM") if stat == Stat.SPEED else term


VOCABULARY = Vocabulary(
    piece="ship",
    sides=("Blue", "Red"),
    rolls=[
        RollTerm(slug(each), _ROLLS[each][0], _ROLLS[each][1:], is_aimed=each not in _UNAIMED_ROLLS)
        for each in RollKind
    ],
    moves=[
        MoveTerm(slug(each), _MOVES[each][0], _MOVES[each][1:], each in _AIMED_MOVES)
        for each in MoveKind
    ],
    stats=[
        *map(_stat_term, Stat),
        StatTerm("hits", "Hits", RuleEffect.CHANGE),
    ],
    damage="{} damage",
    easy_exit="leave",
    edges=[slug(edge) for edge in Edge if edge],
    unit="CM",
    scale=CM,
    guard_range=FORMATION,
)


@compiled
def _status(design: Design, ship: Ship) -> PieceStatus:
    match ship.fate:
        case Fate.FIGHTING:
            return PieceStatus.CRIPPLED if is_crippled(design, ship) else PieceStatus.FIGHTING
        case Fate.LEFT:
            return PieceStatus.ESCAPED
        case Fate.CAPTURED:
            return PieceStatus.CAPTURED
        case Fate.ABSENT:
            return PieceStatus.ABSENT
        case _:
            return PieceStatus.DESTROYED


@compiled
def _describe(design: Design, ship: Ship, piece: PieceFacts) -> None:
    piece.status, piece.health = _status(design, ship), 100 * ship.hits // design.hits
    piece.left_crippled = ship.fate == Fate.LEFT and is_crippled(design, ship)
    piece.is_placed, piece.can_hold = is_on_the_table(ship), ship.fate == Fate.FIGHTING
    piece.x, piece.y, piece.place = ship.pose.x, ship.pose.y, ship.left_by


@compiled
def survey(setup: Setup, state: State, situation: Situation) -> None:
    situation.round_number = 0 if state.phase == Phase.ROLL_OFF else state.round_number
    situation.count = end_of(setup, 1)
    for side in range(2 if state.phase == Phase.OVER else 0):
        situation.is_beaten[side] = not has_ships(setup, state, side)
    for number in range(ship_count(setup)):
        index = nth_ship(setup, number)
        _describe(setup.designs[index], state.ships[index], situation.pieces[index])


HOUSE_RULES = HouseRules(Setup, State, survey)
look, modifier, extra_dice = HOUSE_RULES.look, HOUSE_RULES.modifier, HOUSE_RULES.extra_dice
rerolls, take_rerolls = HOUSE_RULES.rerolls, HOUSE_RULES.take_rerolls
is_hidden = HOUSE_RULES.is_hidden


@compiled
def _is_barred(setup: Setup, state: State, move: int, index: int, target: int) -> bool:
    situation, intent = Situation(), Intent()
    look(setup, state, situation)
    intent.actor, intent.target = index, target
    return is_forbidden(setup.mission, state.progress, situation, 1 << move, intent)


@compiled
def may(setup: Setup, state: State, move: int, index: int, target: int = NOBODY) -> bool:
    """Whether the house rules allow a `MoveKind` where no one choice stands for it, as when a ship
    joins in with its squadron."""
    mission = setup.mission
    can_bar = has_effect(mission, RuleEffect.FORBID) or has_effect(mission, RuleEffect.HIDE)
    return not (can_bar and _is_barred(setup, state, move, index, target))
