"""What a side sees, as entity tables. The players' pictures leave out hidden ships, but
observations don't, so only `is_npc` differs by side. Dice are twice their mean, rounded down,
and are also given in their parts."""

from typing import Annotated

from ....rules.core import Between, Draw, Length, Record, compiled
from ..rules.actions import officer_row
from ..rules.codes import (
    CREW,
    CRITICALS,
    FIRST_NPC,
    MAX_BONUS,
    MAX_DICE,
    MAX_SHIPS,
    MAX_SIDES,
    MAX_STAT,
    MAX_TASKS,
    MAX_WEAPONS,
    PLAYER,
    STATS,
    Aspect,
    Bearing,
    Cover,
    Fate,
    HeadingChange,
    Mount,
    Move,
    Objective,
    Phase,
    Range,
    ShipClass,
    Side,
    Step,
    WeaponKind,
)
from ..rules.damage import criticals_marked, criticals_to_lose
from ..rules.endings import is_ahead_on_hull
from ..rules.geometry import is_armed, is_fighting, is_lined_up, is_ready
from ..rules.records import Amount, Count, Holds, Percent, Points, Setup, ShipIndex, State, Task
from ..rules.tasks import top
from ..rules.throws import Throw

MeanDamage = Annotated[int, "u1", Between(0, 200)]  # in half points
DiceCount = Annotated[int, Between(0, MAX_DICE)]
Sides = Annotated[int, Between(0, MAX_SIDES)]
Kept = Annotated[int, Between(0, 2)]
Bonus = Annotated[int, Between(0, 2 * MAX_BONUS)]


class FightRow(Record):
    is_npc: bool  # the observer is the NPC side
    rounds_left: Points  # after this one
    objective: Annotated[list[bool], Length(len(Objective))]  # one-hot
    phase: Annotated[list[bool], Length(len(Phase))]  # one-hot
    moves_left: Count  # of the players, in this round
    has_rolled: bool  # the players have rolled for a move in this round
    wide_turn: Annotated[list[bool], Length(len(HeadingChange))]  # one-hot, and never about
    stopped: bool  # by thrusters, in this round
    criticals: Annotated[list[bool], Length(CRITICALS)]  # those that the players' ship has
    criticals_left: Points  # until the players' ship is lost
    brace: Holds  # the players' holds
    fuel_penalty: Points  # to firing thrusters and to new headings
    sweep_bonus: bool  # the +1 from a sweep is held
    boarders_due: Points  # round ends until boarders strike; 0 with none aboard
    rounds_clear: Count  # of the enemy, towards an escape
    ahead_on_hull: bool  # enough Hull is beaten to win a fight for `defeat` at the round limit


class PendingRow(Record):
    step: Annotated[list[bool], Length(int(Step.MOVE_ROLL))]  # one-hot, the step to decide now
    queued: Annotated[list[Count], Length(len(Step))]  # how many of each wait behind it
    move: Annotated[list[bool], Length(len(Move))]  # one-hot, while choosing an officer
    full: bool  # the move behind the first step rolled 15+
    amount: Amount  # of the first step: Hull at stake, or a bonus
    shield_loss: Points  # the Shields at stake in the first step


class StepRow(Record):
    waiting: bool  # the row is in use
    step: Step
    move: Move
    officer: Annotated[int, Between(0, CREW)]  # a row of `officers`
    ship: ShipIndex  # that acts
    weapon: Annotated[int, Between(0, MAX_WEAPONS - 1)]  # of that ship
    target: ShipIndex
    full: bool  # the move rolled 15+
    amount: Amount  # Hull at stake, a bonus to damage or a first roll
    shield_loss: Points  # the Shields at stake


class RulingsRow(Record):
    moves_per_round: Count
    move_dice: MeanDamage  # twice their mean
    npc_fire: bool
    shield_loss: bool
    cruiser_bonus: bool
    splash: bool
    return_fire: bool
    sweep_bonus: bool
    miss_spends_shot: bool
    poor_handling: Count
    boarder_rounds: Count
    beachhead: bool
    beachhead_odds: Percent  # in percent
    npc_repair: Annotated[int, Between(0, 11)]
    npc_reignite: bool
    gravity_well: bool
    warp_blast: MeanDamage  # twice its mean
    flee_rounds: Count
    victory_share: Percent  # in percent
    hunt_needs: Holds
    sweep_reveals: bool
    repair_reveals: bool
    hull_soak: Points
    boarding_reply: bool
    move_count: DiceCount  # of `move_dice`
    move_sides: Sides  # of those dice
    move_kept: Kept  # 0 their total, 1 the higher, 2 the lower
    blast_count: DiceCount  # of `warp_blast`
    blast_sides: Sides  # of those dice
    blast_kept: Kept  # 0 their total, 1 the higher, 2 the lower
    blast_bonus: Bonus  # what is added to them, plus 20


class ShipRow(Record):
    fate: Fate
    fighting: bool
    is_npc: bool
    acting: bool  # the decision is this ship's
    targeted: bool  # by the pending step
    yet_to_act: bool  # its turn in this round isn't over
    quarry: bool  # of a hunt
    ship_class: ShipClass  # whose size it has
    hull: Points
    max_hull: Points
    shields: Points
    max_shields: Points
    armour: Points
    turrets: Points
    damage: MeanDamage  # its Damage dice
    shields_down: bool
    disarmed: bool
    drifting: bool
    # For NPC ships only.
    range: Annotated[list[bool], Length(len(Range))]  # one-hot
    bearing: Annotated[list[bool], Length(len(Bearing))]  # one-hot, from the players' ship
    aspect: Annotated[list[bool], Length(len(Aspect))]  # one-hot
    hidden: bool  # in any way
    silent: bool  # hidden by running silent
    has_run_silent: bool  # it has used its one chance
    surprised: bool  # it can't turn or circle in its next turn
    rounds_fleeing: Count  # rounds running that it has ended beyond augury range, moving away
    lock: Holds  # the players' holds on it
    sent_boarders: bool  # the boarders now aboard are its own
    # For any ship.
    dice: DiceCount  # of its Damage
    sides: Sides  # of those dice
    kept: Kept  # 0 their total, 1 the higher, 2 the lower
    bonus: Bonus  # what is added to them, plus 20


class WeaponRow(Record):
    kind: Annotated[list[bool], Length(len(WeaponKind))]  # one-hot
    mount: Mount
    reach: Range
    damage: MeanDamage  # its dice
    shots: Count  # torpedoes or squadrons ready
    offline: bool  # by a Critical on the players' ship
    can_fire: bool  # ready, and lined up on an enemy, seen or not
    in_use: bool  # the players' weapon in the pending decision
    dice: DiceCount  # of its damage
    sides: Sides  # of those dice
    kept: Kept  # 0 their total, 1 the higher, 2 the lower
    bonus: Bonus  # what is added to them, plus 20
    # What its special rules add to those of its kind.
    ignores_shields: Points
    ignores_armour: Points
    ignores_turrets: Points
    drains_shields: Points
    interceptable: bool
    runs_on: bool
    must_reload: bool


class OfficerRow(Record):
    available: bool  # has not made a move in this round
    #: the stat that each move rolls, plus 10
    stats: Annotated[list[Annotated[int, Between(0, 2 * MAX_STAT)]], Length(STATS)]
    serving: bool  # the row is in use


class Observation(Record):
    fight: FightRow
    #: what waits to be settled in the middle of a turn; all zero if nothing does
    pending: PendingRow
    rulings: RulingsRow
    #: Row 0 is the players' ship, 1 to 3 are the allies and 4 to 9 the NPC ships.
    ships: Annotated[list[ShipRow], Length(MAX_SHIPS)]
    weapons: Annotated[list[WeaponRow], Length(MAX_SHIPS * MAX_WEAPONS)]  # row `6 * ship + weapon`
    #: Rows 0 to 5 are the first six officers, row 6 is the crew, and rows 7 to 12 are the others.
    officers: Annotated[list[OfficerRow], Length(CREW + 1)]
    #: Each pending step in full, with the one to settle now in row 0.
    steps: Annotated[list[StepRow], Length(MAX_TASKS)]


@compiled
def observe(setup: Setup, state: State, side: int, seen: Observation) -> None:
    _observe_fight(setup, state, side, seen.fight)
    _observe_rulings(setup, seen.rulings)
    for index in range(setup.npc_end):
        seen.ships[index].fate = state.ships[index].fate
        if state.ships[index].fate != Fate.ABSENT:
            _observe_ship(setup, state, index, seen.ships[index])
            for weapon in range(setup.designs[index].weapon_count):
                _observe_weapon(
                    setup, state, index, weapon, seen.weapons[index * MAX_WEAPONS + weapon]
                )
    for officer in range(setup.officer_count):
        _observe_officer(setup, officer, not state.round.has_acted[officer], seen)
    _observe_officer(setup, CREW, True, seen)
    if state.task_count > 0:
        _observe_pending(state, seen)
    elif state.round.phase != Phase.OVER:
        seen.ships[state.round.actor].acting = True


@compiled
def _twice_the_mean(throw: Throw) -> int:
    return max(0, int(2 * throw.mean))


@compiled
def _parts(throw: Throw) -> tuple[int, int, int, int]:
    kept = 0 if throw.draw == Draw.TOTAL else 1 if throw.draw == Draw.HIGHEST else 2
    return throw.count, throw.sides, kept, throw.bonus + MAX_BONUS


@compiled
def _observe_officer(setup: Setup, officer: int, is_available: bool, seen: Observation) -> None:
    row = seen.officers[officer_row(officer)]
    row.serving, row.available = True, is_available
    for move in range(STATS):
        row.stats[move] = setup.stats[officer][move] + MAX_STAT


@compiled
def _observe_fight(setup: Setup, state: State, side: int, row: FightRow) -> None:
    now, command = state.round, state.command
    row.is_npc = side == Side.NPC
    row.rounds_left = max(0, setup.rulings.round_limit - state.round_number)
    row.objective[setup.objective] = row.phase[now.phase] = row.wide_turn[now.wide_turn] = True
    row.moves_left, row.has_rolled, row.stopped = now.moves_left, now.has_rolled, now.stopped
    for critical in range(CRITICALS):
        row.criticals[critical] = command.criticals[critical]
    row.criticals_left = max(0, criticals_to_lose(setup) - criticals_marked(command))
    row.brace, row.fuel_penalty = command.brace, command.fuel_penalty
    row.sweep_bonus, row.boarders_due = command.sweep_bonus, command.boarders_due
    row.rounds_clear, row.ahead_on_hull = command.rounds_clear, is_ahead_on_hull(setup, state)


@compiled
def _observe_rulings(setup: Setup, row: RulingsRow) -> None:
    rulings = setup.rulings
    row.moves_per_round, row.move_dice = rulings.moves_per_round, _twice_the_mean(rulings.move_dice)
    row.npc_fire, row.shield_loss = rulings.npc_fire > 0, rulings.shield_loss > 0
    row.cruiser_bonus, row.splash = rulings.cruiser_bonus > 0, rulings.splash > 0
    row.return_fire, row.sweep_bonus = rulings.return_fire > 0, rulings.sweep_bonus > 0
    row.miss_spends_shot, row.poor_handling = rulings.miss_spends_shot, rulings.poor_handling
    row.boarder_rounds, row.beachhead = rulings.boarder_rounds, rulings.beachhead > 0
    row.beachhead_odds, row.npc_repair = rulings.beachhead_odds, rulings.npc_repair
    row.npc_reignite, row.gravity_well = rulings.npc_reignite, rulings.gravity_well
    row.warp_blast, row.flee_rounds = _twice_the_mean(rulings.warp_blast), rulings.flee_rounds
    row.victory_share, row.hunt_needs = rulings.victory_share, rulings.hunt_needs
    row.sweep_reveals, row.repair_reveals = rulings.sweep_reveals, rulings.repair_reveals
    row.hull_soak, row.boarding_reply = rulings.hull_soak, rulings.boarding_reply
    row.move_count, row.move_sides, row.move_kept, _ = _parts(rulings.move_dice)
    row.blast_count, row.blast_sides, row.blast_kept, row.blast_bonus = _parts(rulings.warp_blast)


@compiled
def _observe_ship(setup: Setup, state: State, index: int, row: ShipRow) -> None:
    ship, design, command = state.ships[index], setup.designs[index], state.command
    row.fighting, row.is_npc = is_fighting(ship), index >= FIRST_NPC
    row.yet_to_act = row.fighting and state.round.phase <= Phase.NPC and index >= state.round.actor
    row.quarry = setup.objective == Objective.HUNT and index == setup.quarry
    row.ship_class, row.damage = design.ship_class, _twice_the_mean(design.damage)
    row.dice, row.sides, row.kept, row.bonus = _parts(design.damage)
    row.hull, row.max_hull = ship.hull, design.hull
    row.shields, row.max_shields = ship.shields, design.shields
    row.armour, row.turrets = design.armour, design.turrets
    row.shields_down, row.disarmed, row.drifting = ship.shields_down, ship.disarmed, ship.drifting
    if index >= FIRST_NPC:
        row.range[ship.range] = row.bearing[ship.bearing] = row.aspect[ship.aspect] = True
        row.hidden, row.silent = ship.cover != Cover.NONE, ship.cover == Cover.SILENT
        row.has_run_silent, row.surprised = ship.has_run_silent, ship.surprised
        row.rounds_fleeing = ship.rounds_fleeing
        row.lock = command.lock if command.lock_target == index else 0
        row.sent_boarders = command.boarders_from == index


@compiled
def _observe_weapon(setup: Setup, state: State, ship: int, index: int, row: WeaponRow) -> None:
    weapon = setup.designs[ship].weapons[index]
    row.kind[weapon.kind] = True
    row.mount, row.reach, row.damage = weapon.mount, weapon.reach, _twice_the_mean(weapon.damage)
    row.dice, row.sides, row.kept, row.bonus = _parts(weapon.damage)
    special = weapon.special
    row.ignores_shields, row.ignores_armour = special.ignores_shields, special.ignores_armour
    row.ignores_turrets, row.drains_shields = special.ignores_turrets, special.drains_shields
    row.interceptable, row.runs_on = special.interceptable, special.runs_on
    row.must_reload = special.must_reload
    row.shots = state.ships[ship].shots[index]
    row.offline = ship == PLAYER and state.command.offline[index]
    if is_armed(state.ships[ship]) and is_ready(setup, state, ship, index):
        for target in range(FIRST_NPC, setup.npc_end):
            if is_fighting(state.ships[target]) and is_lined_up(weapon, state, ship, target):
                row.can_fire = True
                return


@compiled
def _observe_pending(state: State, seen: Observation) -> None:
    task, row = top(state), seen.pending
    for place in range(state.task_count):
        step = state.tasks[place].step
        _observe_step(state.tasks[place], seen.steps[state.task_count - 1 - place])
        if place == state.task_count - 1 and step < Step.MOVE_ROLL:
            row.step[step] = True
        else:
            row.queued[step] += 1
    row.move[task.move] = task.step == Step.OFFICER
    row.full, row.amount, row.shield_loss = task.full, task.amount, task.shield_loss
    seen.ships[task.ship].acting = task.ship != PLAYER or task.step < Step.HARD_MOVE
    seen.ships[task.target].targeted = task.target != PLAYER
    firing = task.step == Step.SPEND_LOCK or (task.step == Step.OFFICER and task.move == Move.FIRE)
    seen.weapons[task.weapon].in_use = firing


@compiled
def _observe_step(task: Task, row: StepRow) -> None:
    row.waiting, row.step, row.move = True, task.step, task.move
    row.officer, row.full = officer_row(task.officer), task.full
    row.ship, row.weapon, row.target = task.ship, task.weapon, task.target
    row.amount, row.shield_loss = task.amount, task.shield_loss
