"""What a side sees, as entity tables: its own rows, then the enemy's. Nothing is hidden. Sums
stop at 255, and one that the other columns don't imply has its excess in two more.

A side has 13 slots, each of identical units: Frigate, Cruiser, Heavy, the scenario's five types,
the Flag Officer's flagship and the four Line Officers' flagships.
"""

from typing import Annotated

from ....rules.core import Between, Length, Record, compiled
from ....rules.missions.observation import (
    ArrivalRows,
    DoctrineRows,
    GoalRows,
    HouseRuleRows,
    MissionRow,
    Share,
    Stake,
    ZoneRows,
)
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import (
    DUTIES,
    ELEMENTS,
    FIRST_LINE,
    FIRST_STAFF,
    IN_LINE,
    MAX_OFFICERS,
    MAX_TACTICS,
    MAX_TYPES,
    MAX_UNITS,
    ORDERS,
    SLOTS,
    VACANT,
    WHOLE_FLEET,
    AdvantageState,
    Condition,
    Duty,
    Effect,
    Element,
    ElementOrder,
    Phase,
    Presence,
    Span,
    Step,
)
from ..rules.endings import stress_to_spare
from ..rules.facts import PIECES
from ..rules.melee import locking_party
from ..rules.officers import flag_dice
from ..rules.pools import (
    Pool,
    initiative_pool,
    officer_dice,
    order_pool,
    pool_for,
    unit_dice,
    with_extras,
)
from ..rules.records import (
    ByCondition,
    DiceCount,
    Rating,
    Setup,
    Slot,
    Stack,
    Stat,
    State,
    Units,
    UnitType,
)
from ..rules.rounds import stress_due
from ..rules.staff import difficulty_of, duty_of
from ..rules.units import active_in, locked_stats, strength
from .stakes import ANY_GOAL, ESCAPING, HARMING, element_stake, slot_stake

MOST = 255
Capped = Annotated[int, "u1", Between(0, MOST)]  # larger sums read as 255
TwoBytes = Annotated[list[Capped], Length(2)]
STAFF_ACTIONS = tuple(map(ActionKind, range(ActionKind.ADVISE, ActionKind.REGROUP + 1)))


class BattleRow(Record):
    rounds_left: Rating  # after this one
    phase: Annotated[list[bool], Length(len(Phase))]  # one-hot
    step: Annotated[list[bool], Length(int(Step.INITIATIVE_ROLL))]  # one-hot, the pending choice
    order: Annotated[list[bool], Length(ORDERS)]  # one-hot, the order being aimed
    duty: Annotated[list[bool], Length(DUTIES)]  # one-hot, the Staff action being assigned
    difficulty: Rating  # the successes that this Staff action needs
    amount: Capped  # of the pending step: successes, damage, Train points, or 1 once a unit moved
    #: one-hot, the Staff action being assigned
    staff_action: Annotated[list[bool], Length(len(STAFF_ACTIONS))]
    lasting: bool  # that action is for the whole battle
    amount_excess: TwoBytes  # over 255: its 256s, then the rest


class RulingsRow(Record):
    die_sides: DiceCount
    initiative_tie: bool
    general_melee: bool
    staff_repeat: bool
    advice_bonus: Stat
    cohesion_difficulty: Stat
    calm_difficulty: Stat
    advantage_difficulty: Stat
    scope_difficulty: Stat
    permanence_difficulty: Stat
    rally_difficulty: Stat
    defense: bool
    allocation: bool
    defend_pool: bool
    collapse_stress: Stat
    open_wing_stress: Stat
    line_officer_dice: Stat
    defiance_stress: Stat
    duel_rounds: Stat
    flag_loss_stress: Stat
    nameless_dice: DiceCount
    loser_strikes_first: bool
    loser_dice: Stat


class FleetRow(Record):
    has_initiative: bool
    has_the_turn: bool
    stress: Capped
    stress_to_spare: Rating  # short of its gauge
    stress_due: Rating  # what it would take if the round ended now
    cohesion: Rating  # left in this round
    cohesion_rating: Rating
    free_cohesion: Rating
    train: Rating  # its Train's rating now
    has_supported: bool  # in this round
    has_tried_tactic: bool  # in this round
    advice: Rating  # successes that the Staff have added to its Tactic
    flag_dice: DiceCount  # what a Tactic rolls
    flag_vacant: bool  # no one holds the flag
    initiative_dice: Capped  # the Screen's pool
    strength_percent: Capped  # the share of its starting strength that is left
    stress_gauge: Rating
    starting_strength: TwoBytes  # its 256s, then the rest
    train_lost: Rating  # counted only in a mission


class ElementRow(Record):
    place: Annotated[list[bool], Length(ELEMENTS)]  # one-hot, which element it is
    is_enemy: bool
    acting: bool  # in the pending step
    targeted: bool  # by the pending step
    collapsed: bool
    fell: bool  # it Collapsed in this round
    active: Units  # its Ready and Disrupted units outside melees
    disrupted: Units  # its Disrupted units outside melees
    broken: Units  # its Broken units
    stamina: Capped  # the damage that would break all those that are active
    pool: Annotated[list[Capped], Length(ORDERS)]  # the dice for each order, with bonuses
    ordered: Annotated[list[bool], Length(ORDERS)]  # orders given and not yet rolled
    barrage_at: Annotated[list[bool], Length(ELEMENTS)]  # one-hot, its Barrage's target
    advantage: AdvantageState  # how long it has one
    disadvantage: AdvantageState  # likewise
    guard: Capped  # Defend successes left
    struck_by: Element  # the enemy element that those successes will hit
    damage: Capped  # points that haven't dropped a unit yet
    #: its units in the melee with each enemy element
    locked_with: Annotated[list[Units], Length(IN_LINE)]
    melee_firepower: Annotated[list[Capped], Length(IN_LINE)]  # of those units
    ew: Capped  # of its active units outside melees
    has_the_flag: bool  # the Flag Officer is aboard
    # Of the enemy element opposite.
    facing_stamina: Capped
    facing_attack: Capped  # its Firepower
    facing_locked: bool  # it has units in a melee
    # Of this element again.
    staff_target: bool  # of the Staff action being assigned
    tactic_dice: Annotated[list[Stat], Length(ORDERS)]  # what a Tactic adds to each order
    #: the damage that it has yet to take in the melee with each enemy element
    melee_damage: Annotated[list[Capped], Length(IN_LINE)]
    melee_excess_256s: Annotated[list[Capped], Length(IN_LINE)]  # of that damage, over 255
    melee_excess_rest: Annotated[list[Capped], Length(IN_LINE)]  # likewise
    guard_excess: TwoBytes  # over 255: its 256s, then the rest
    damage_excess: TwoBytes  # likewise
    stake: Stake  # its part in the mission
    at_stake: Share  # the points of open goals on it, its place and the units that it holds
    to_escape: Share  # those of them that are for getting away
    withdrawing: bool  # it has that order
    withdrawn: bool


class TypeRow(Record):
    mobility: Stat
    firepower: Stat
    defense: Stat
    ew: Stat
    barrage: bool  # it can fire a Barrage
    flagship: bool
    stake: Stake  # their part in the mission


class UnitsRow(Record):
    free: ByCondition  # units outside melees: 0 ready, 1 disrupted, 2 broken
    moved: ByCondition  # those of them that have moved in this Planning phase
    locked: Annotated[list[Units], Length(2)]  # units in melees: 0 ready, 1 disrupted
    # As in `types`, where the row has any units.
    mobility: Stat
    firepower: Stat
    defense: Stat
    ew: Stat
    barrage: bool
    rallying: bool  # the Staff action being assigned would rally one of them
    # Only in a mission.
    destroyed: Units  # Overrun here by fire
    captured: Units  # Overrun here in melee
    at_stake: Share  # the points of open goals on harming or protecting them
    to_escape: Share  # and on getting them away


class MeleeRow(Record):
    element: Annotated[int, Between(0, 2 * ELEMENTS - 1)]  # a row of `elements`
    slot: Slot
    enemy: Element  # that they are locked with
    locked: Annotated[list[Units], Length(2)]  # 0 ready, 1 disrupted


class ChoiceRow(Record):
    mobility: Stat
    firepower: Stat
    defense: Stat
    ew: Stat
    barrage: bool
    flagship: bool
    free: ByCondition
    locked: Annotated[list[Units], Length(2)]
    at_stake: Share
    to_escape: Share


class OfficerRow(Record):
    serving: bool  # the scenario has this officer, who isn't lost
    holds_flag: bool
    line: bool  # a Line Officer
    staff: bool  # a Staff Officer
    dice: DiceCount  # what they roll
    aboard_in: Annotated[list[bool], Length(ELEMENTS)]  # one-hot, their flagship's element
    out: Stat  # rounds still to miss after a lost duel, this one included
    beaten: bool  # in a duel, in this round
    has_acted: bool  # in this Execution phase
    duelling: bool  # they have made a challenge that is not yet rolled
    challenged: bool  # they are the other party to one
    #: the Staff actions of each kind taken in this round
    duties: Annotated[list[Annotated[int, Between(0, 2)]], Length(DUTIES)]
    rival: Annotated[list[bool], Length(FIRST_STAFF)]  # one-hot, whom they have challenged
    away: bool  # with an element that is awaited or has withdrawn


class TacticRow(Record):
    effect: Annotated[list[bool], Length(len(Effect))]  # one-hot, what it adds to
    amount: Stat  # of dice, or of enemy Stress
    difficulty: Stat  # the successes that it needs


class Observation(Record):
    battle: BattleRow
    rulings: RulingsRow
    fleets: Annotated[list[FleetRow], Length(2)]  # a row for each side
    #: For each side: the Screen, the three Wings and the Train.
    elements: Annotated[list[ElementRow], Length(2 * ELEMENTS)]
    #: the stats of the units in each side's slots
    types: Annotated[list[TypeRow], Length(2 * SLOTS)]
    #: Row `13 * element + slot`, where the element is a row of `elements`.
    units: Annotated[list[UnitsRow], Length(2 * ELEMENTS * SLOTS)]
    #: The slots of the element that a unit is picked from. Columns are as in `types` and `units`.
    choice: Annotated[list[ChoiceRow], Length(SLOTS)]
    #: For each side: the Flag Officer, four Line Officers and four Staff.
    officers: Annotated[list[OfficerRow], Length(2 * MAX_OFFICERS)]
    tactics: Annotated[list[TacticRow], Length(MAX_TACTICS)]  # the Tactics that both sides can try
    #: A row for each slot that has units in each melee, and then unused rows.
    melees: Annotated[list[MeleeRow], Length(2 * MAX_UNITS)]
    mission: MissionRow
    goals: GoalRows
    arrivals: ArrivalRows
    doctrine: DoctrineRows
    house_rules: HouseRuleRows
    zones: ZoneRows


@compiled
def stake_of(setup: Setup, state: State, viewer: int, piece: int, seen: Observation) -> Stake:
    half, own = (piece // PIECES) ^ viewer, piece % PIECES
    if own < ELEMENTS:
        return seen.elements[half * ELEMENTS + own].stake
    return seen.types[half * SLOTS + own - ELEMENTS].stake


@compiled
def observe(setup: Setup, state: State, viewer: int, seen: Observation) -> None:
    _observe_rulings(setup, seen.rulings)
    for number in range(setup.tactic_count):
        tactic, row = setup.tactics[number], seen.tactics[number]
        row.effect[tactic.effect], row.amount, row.difficulty = (
            True,
            tactic.amount,
            tactic.difficulty,
        )
    melee_rows = 0
    for half in range(2):
        side = viewer ^ half
        _observe_fleet(setup, state, side, seen.fleets[half])
        for element in range(ELEMENTS):
            seen.elements[half * ELEMENTS + element].is_enemy = half == 1
            _observe_element(setup, state, side, element, seen.elements[half * ELEMENTS + element])
        _observe_units(setup, state, side, half, seen)
        _observe_officers(setup, state, side, half, seen)
        melee_rows = _observe_melees(setup, state, side, half, melee_rows, seen)
        if setup.mission.is_set:
            _observe_for_mission(setup, state, side, half, seen)
    seen.battle.rounds_left = max(0, setup.rulings.round_limit - state.round_number)
    seen.battle.phase[state.phase] = True
    if state.task.step < Step.INITIATIVE_ROLL:
        _observe_task(setup, state, viewer, seen)


@compiled
def _excess(amount: int) -> tuple[int, int]:
    return divmod(max(0, amount - MOST), MOST + 1)


@compiled
def _observe_rulings(setup: Setup, row: RulingsRow) -> None:
    rulings = setup.rulings
    row.die_sides, row.initiative_tie = rulings.die_sides, rulings.initiative_tie > 0
    row.general_melee, row.staff_repeat = rulings.general_melee, rulings.staff_repeat
    row.advice_bonus, row.cohesion_difficulty = rulings.advice_bonus, rulings.cohesion_difficulty
    row.calm_difficulty, row.rally_difficulty = rulings.calm_difficulty, rulings.rally_difficulty
    row.advantage_difficulty = rulings.advantage_difficulty
    row.scope_difficulty = rulings.scope_difficulty
    row.permanence_difficulty = rulings.permanence_difficulty
    row.defense, row.allocation = rulings.defense > 0, rulings.allocation > 0
    row.defend_pool, row.collapse_stress = rulings.defend_pool > 0, rulings.collapse_stress
    row.open_wing_stress, row.defiance_stress = rulings.open_wing_stress, rulings.defiance_stress
    row.line_officer_dice, row.duel_rounds = rulings.line_officer_dice, rulings.duel_rounds
    row.flag_loss_stress, row.nameless_dice = rulings.flag_loss_stress, rulings.nameless_dice
    row.loser_strikes_first, row.loser_dice = rulings.loser_strikes_first, rulings.loser_dice


@compiled
def _observe_fleet(setup: Setup, state: State, side: int, row: FleetRow) -> None:
    fleet, roster = state.fleets[side], setup.rosters[side]
    row.has_initiative = state.winner == side
    row.has_the_turn = state.side == side and Phase.PLANNING <= state.phase <= Phase.RESULTS
    row.stress, row.stress_due = fleet.stress, stress_due(setup, fleet)
    row.stress_to_spare = max(0, stress_to_spare(setup, state, side))
    row.cohesion, row.cohesion_rating = fleet.cohesion, roster.cohesion
    row.free_cohesion, row.train, row.advice = fleet.free_cohesion, fleet.train, fleet.advice
    row.has_supported, row.has_tried_tactic = fleet.has_supported, fleet.has_tried_tactic
    row.flag_dice, row.flag_vacant = flag_dice(setup, state, side), fleet.flag == VACANT
    row.initiative_dice = min(MOST, initiative_pool(setup, state, side, Pool()).count)
    row.strength_percent = min(MOST, 100 * strength(setup, state, side) // roster.strength)
    row.stress_gauge = roster.stress_gauge
    row.starting_strength[0], row.starting_strength[1] = divmod(roster.strength, MOST + 1)


@compiled
def _observe_element(setup: Setup, state: State, side: int, element: int, row: ElementRow) -> None:
    formation = state.fleets[side].elements[element]
    totals = formation.totals
    row.place[element], row.collapsed, row.fell = True, formation.collapsed, formation.fell
    row.active, row.disrupted, row.broken = totals.active, totals.disrupted, totals.broken
    row.stamina, row.damage = min(MOST, totals.stamina), min(MOST, formation.damage)
    row.advantage, row.disadvantage = formation.advantage, formation.disadvantage
    row.guard, row.struck_by = min(MOST, formation.guard), formation.struck_by
    fleet, facing = state.fleets[side], state.fleets[1 - side].elements[element].totals
    row.ew, row.facing_locked = min(MOST, totals.ew), facing.locked > 0
    row.has_the_flag = fleet.flag < FIRST_STAFF and fleet.officers[fleet.flag].element == element
    row.facing_stamina, row.facing_attack = min(MOST, facing.stamina), min(MOST, facing.firepower)
    row.barrage_at[formation.barrage_target] = formation.orders[ElementOrder.BARRAGE]
    officer = officer_dice(setup, state, side, element)
    for order in range(0 if element == Element.TRAIN else ORDERS):
        count = unit_dice(setup, state, side, element, ElementOrder(order))
        row.pool[order] = min(MOST, with_extras(formation, ElementOrder(order), count, officer))
        row.ordered[order] = formation.orders[order]
    for enemy in range(IN_LINE if totals.locked else 0):
        row.locked_with[enemy] = totals.locked_with[enemy]
        row.melee_firepower[enemy] = min(MOST, locked_stats(setup, state, side, element, enemy)[1])
    row.tactic_dice[formation.bonus_order] = formation.bonus_dice
    row.guard_excess[0], row.guard_excess[1] = _excess(formation.guard)
    row.damage_excess[0], row.damage_excess[1] = _excess(formation.damage)
    for enemy in range(IN_LINE if state.phase == Phase.MELEE else 0):
        damage = formation.melee_damage[enemy]
        row.melee_damage[enemy] = min(MOST, damage)
        row.melee_excess_256s[enemy], row.melee_excess_rest[enemy] = _excess(damage)


@compiled
def _locked(stack: Stack, condition: int) -> int:
    count = 0
    for enemy in range(IN_LINE):
        count += stack.locked[enemy][condition]
    return count


@compiled
def _observe_units(setup: Setup, state: State, side: int, half: int, seen: Observation) -> None:
    roster = setup.rosters[side]
    for place in range(roster.slot_count):
        slot = roster.slots[place]
        unit, kind = roster.types[slot], seen.types[half * SLOTS + slot]
        kind.mobility, kind.firepower, kind.defense = unit.mobility, unit.firepower, unit.defense
        kind.ew, kind.barrage, kind.flagship = unit.ew, unit.barrage, slot >= MAX_TYPES
        for element, formation in enumerate(state.fleets[side].elements):
            stack = formation.stacks[slot]
            if stack.free[0] + stack.free[1] + stack.free[2] + formation.totals.locked == 0:
                continue
            row = seen.units[(half * ELEMENTS + element) * SLOTS + slot]
            row.free, row.moved = stack.free, stack.moved
            for condition in range(Condition.BROKEN if formation.totals.locked else 0):
                row.locked[condition] = _locked(stack, condition)
            if row.free[0] + row.free[1] + row.free[2] + row.locked[0] + row.locked[1]:
                row.mobility, row.firepower = unit.mobility, unit.firepower
                row.defense, row.ew, row.barrage = unit.defense, unit.ew, unit.barrage


@compiled
def _observe_melees(
    setup: Setup, state: State, side: int, half: int, used: int, seen: Observation
) -> int:
    """Adds the side's rows to those `used`, and counts them all."""
    roster = setup.rosters[side]
    for element, formation in enumerate(state.fleets[side].elements):
        for enemy in range(IN_LINE if formation.totals.locked else 0):
            for place in range(roster.slot_count if formation.totals.locked_with[enemy] else 0):
                locked = formation.stacks[roster.slots[place]].locked[enemy]
                if locked[Condition.READY] + locked[Condition.DISRUPTED]:
                    row = seen.melees[used]
                    row.element, row.slot = half * ELEMENTS + element, roster.slots[place]
                    row.enemy, row.locked = Element(enemy), locked
                    used += 1
    return used


@compiled
def _observe_officers(setup: Setup, state: State, side: int, half: int, seen: Observation) -> None:
    fleet, roster = state.fleets[side], setup.rosters[side]
    for index, officer in enumerate(fleet.officers):
        if roster.dice[index] and not officer.lost:
            row = seen.officers[half * MAX_OFFICERS + index]
            row.serving, row.holds_flag, row.dice = True, fleet.flag == index, roster.dice[index]
            row.line, row.staff = FIRST_LINE <= index < FIRST_STAFF, index >= FIRST_STAFF
            row.aboard_in[officer.element] = index < FIRST_STAFF
            row.out, row.beaten, row.has_acted = officer.out, officer.beaten, officer.has_acted
            row.duelling, row.duties, row.away = officer.duelling, officer.duties, officer.away
            if officer.duelling:
                row.rival[officer.rival] = True
                seen.officers[(1 - half) * MAX_OFFICERS + officer.rival].challenged = True


@compiled
def _percent(share: float) -> int:
    return int(100 * share)


@compiled
def _observe_for_mission(
    setup: Setup, state: State, side: int, half: int, seen: Observation
) -> None:
    fleet, roster = state.fleets[side], setup.rosters[side]
    seen.fleets[half].train_lost = fleet.train_lost
    for element, formation in enumerate(fleet.elements):
        row = seen.elements[half * ELEMENTS + element]
        row.at_stake = _percent(element_stake(setup, state, side, element, ANY_GOAL))
        row.to_escape = _percent(element_stake(setup, state, side, element, ESCAPING))
        row.withdrawing = formation.withdrawing
        row.withdrawn = formation.presence == Presence.WITHDRAWN
        for order in range(ORDERS if setup.mission.rule_count and element != Element.TRAIN else 0):
            row.pool[order] = _with_house_dice(setup, state, side, element, order, row.pool[order])
        for place in range(roster.slot_count):
            slot = roster.slots[place]
            stack = formation.stacks[slot]
            units = seen.units[(half * ELEMENTS + element) * SLOTS + slot]
            units.destroyed, units.captured = stack.destroyed, stack.captured
            if active_in(stack) + stack.free[Condition.BROKEN]:
                units.at_stake = _percent(slot_stake(setup, state, side, slot, HARMING))
                units.to_escape = _percent(slot_stake(setup, state, side, slot, ESCAPING))


@compiled
def _with_house_dice(
    setup: Setup, state: State, side: int, element: int, order: int, count: int
) -> int:
    """Against the element opposite."""
    pool = order_pool(setup, state, side, element, ElementOrder(order), element, Pool())
    extra = pool.count - pool_for(setup, state, side, element, ElementOrder(order))
    return max(0, min(MOST, count + extra))


@compiled
def _observe_task(setup: Setup, state: State, viewer: int, seen: Observation) -> None:
    task, row = state.task, seen.battle
    row.step[task.step], row.amount = True, min(MOST, task.amount)
    row.amount_excess[0], row.amount_excess[1] = _excess(task.amount)
    row.order[task.order] = task.step == Step.AIM
    if task.step == Step.ASSIGN_STAFF:
        _observe_staff_action(setup, task.action, task.side ^ viewer, seen)
    if task.step in (Step.NONE, Step.ASSIGN_STAFF, Step.RESTORE):
        return
    side, element, other = task.side, task.element, task.target
    if task.step == Step.LOCK_DEFENDER:
        side, element, other = locking_party(state)
    seen.elements[(side ^ viewer) * ELEMENTS + element].acting = True
    if task.step not in (Step.AIM, Step.DAMAGE, Step.FREE):
        half = side ^ viewer ^ (task.step != Step.MOVE_UNITS)
        seen.elements[half * ELEMENTS + other].targeted = True
    roster = setup.rosters[side]
    for place in range(roster.slot_count):
        slot = roster.slots[place]
        stack = state.fleets[side].elements[element].stacks[slot]
        _observe_choice(roster.types[slot], stack, slot, seen.choice[slot])
        units = seen.units[((side ^ viewer) * ELEMENTS + element) * SLOTS + slot]
        seen.choice[slot].at_stake, seen.choice[slot].to_escape = units.at_stake, units.to_escape


@compiled
def _observe_staff_action(setup: Setup, action: int, half: int, seen: Observation) -> None:
    kind, scope, option, _ = parts_of(action)
    row, duty = seen.battle, duty_of(kind)
    row.duty[duty] = row.staff_action[kind - ActionKind.ADVISE] = True
    row.difficulty = difficulty_of(setup.rulings, kind, scope, option) if duty else 0
    first = (half ^ (kind == ActionKind.NEUTRALISE)) * ELEMENTS
    if duty == Duty.ANALYSE:
        row.lasting = option == Span.BATTLE
        for element in range(IN_LINE):
            seen.elements[first + element].staff_target = scope in (element, WHOLE_FLEET)
    elif duty == Duty.RALLY:
        seen.elements[first + scope].staff_target = True
        seen.units[(first + scope) * SLOTS + option].rallying = kind == ActionKind.RALLY


@compiled
def _observe_choice(unit: UnitType, stack: Stack, slot: int, row: ChoiceRow) -> None:
    row.mobility, row.firepower, row.defense = unit.mobility, unit.firepower, unit.defense
    row.ew, row.barrage, row.flagship, row.free = (
        unit.ew,
        unit.barrage,
        slot >= MAX_TYPES,
        stack.free,
    )
    for condition in range(Condition.BROKEN):
        row.locked[condition] = _locked(stack, condition)
