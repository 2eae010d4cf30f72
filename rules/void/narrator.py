"""Void combat in words: questions, orders and their odds. `chronicle` tells what happened."""

from functools import cached_property

from ..core import Event, Narrator, Roll, Upshot
from ..core.wording import counted
from . import words
from .actions import WAYS, Kind, parts_of
from .chronicle import tell
from .codes import (
    CREW,
    PLAYER,
    Aspect,
    Band,
    Cause,
    Critical,
    Move,
    Phase,
    Range,
    Step,
    Turn,
)
from .damage import is_soaked, next_condition
from .npc import circled
from .odds import move_odds, ram_odds, shot_odds
from .player_orders import move_of
from .records import Setup, State, Task
from .tasks import top
from .upshots import Stakes, is_ruse
from .void_moves import LOCK_DAMAGE, move_modifier
from .words import Names

_PASSES = {
    Step.SPEND_LOCK: "Keep the lock for later",
    Step.ENEMY_CRITICAL: "Inflict no Critical",
    Step.SPEND_BRACE: "Take the hit and keep bracing",
    Step.RAM_BROADSIDE: "Pass by without firing",
    Step.PUSH_ONWARD: "Fall back",
    Step.HARRY: "Let the boarders go",
    Step.HARD_MOVE: "Make no hard move",
    Step.RETURN_FIRE: "{ship} does not return fire",
}
_QUESTIONS = {
    Step.OFFICER: "Who will {move}?",
    Step.SPEND_LOCK: "The shot at {target} hits. Spend a lock?",
    Step.ENEMY_CRITICAL: "Inflict a Critical on {target}?",
    Step.SPEND_BRACE: "The {cause} would cost {cost}. Spend a brace? Holding any is -1 to moves.",
    Step.THRUSTERS: "What do the players do with the burst of thrust?",
    Step.RAM_BROADSIDE: "Fire a broadside at {target} in passing?",
    Step.HEADING: "Which new heading?",
    Step.PUSH_ONWARD: "The boarding party is winning aboard {target}. Push onward?",
    Step.HARRY: "The boarders from {target} are thrown back. Push onward?",
    Step.REFIT: "What do the ratings see to?",
    Step.REPAIR: "What is repaired?",
    Step.HARD_MOVE: "The GM has a hard move. What happens?",
    Step.RETURN_FIRE: "How does {ship} return fire?",
    Step.CRITICAL: "Which Critical do the players suffer?",
}
_ROLLS = {
    Step.DAMAGE_ROLL: "damage from {ship} to {target}",
    Step.SPLASH_ROLL: "torpedoes running on past {target}",
    Step.RAM_ROLL: "ramming damage from {ship} to {target}",
    Step.FIRE_ROLL: "the fire's damage",
    Step.BLAST_ROLL: "the warp blast's damage to {target}",
    Step.SHIELD_ROLL: "Shields restored on {ship}",
    Step.REPAIR_ROLL: "repairs aboard {ship}",
    Step.BEACHHEAD_ROLL: "the battle aboard {target}",
}
_ORDERS = {
    Kind.BOARD: "Board {target}",
    Kind.REPEL: "Repel the boarders",
    Kind.THRUSTERS: "Fire thrusters",
    Kind.BRACE: "Brace for impact",
    Kind.HEADING: "Come to a new heading",
    Kind.LOCK: "Lock on to {target}",
    Kind.SWEEP: "Make an augury sweep",
    Kind.REFIT: "Refit and reload",
    Kind.REPAIR: "Order emergency repairs",
    Kind.SPEND_BRACE: "Spend a brace to negate the hit",
    Kind.STOP: "Come to a sudden stop",
    Kind.POWER_PAST: "Power past {target}, leaving it astern",
    Kind.CLOSE: "Close with {target}",
    Kind.OPEN: "Pull away from {target}",
    Kind.RAM: "Ram {target}",
    Kind.FEED_ENGINE: "Feed the engine, removing 1 point of fuel penalty",
    Kind.RESTORE_SHIELDS: "Restore 1d5l Shields",
    Kind.RESTORE_HULL: "Restore 1 Hull",
    Kind.SEND_BOARDERS: "{ship} sends boarders across",
    Kind.BREAK_COVER: "{ship} breaks cover",
    Kind.RUN_SILENT: "{ship} shuts down and runs silent",
    Kind.NPC_REPAIR: "{ship} makes frantic repairs",
    Kind.REIGNITE: "{ship} reignites its shields",
    Kind.WARP: "{ship} jumps to warp",
    Kind.BURN: "The fire spreads, for 1d5 Hull",
}
_NPC_TURNS = {
    Aspect.CLOSING: "turns to close, prow on",
    Aspect.PARALLEL: "turns parallel, broadside on",
    Aspect.AWAY: "turns away",
}


def _cost(blow: Task) -> str:
    losses = [counted(blow.shield_loss, "Shield")] if blow.shield_loss else []
    losses += [f"{blow.amount} Hull"] if blow.amount else []
    return " and ".join(losses) or "nothing"


class VoidNarrator(Narrator):
    def __init__(self, setup: Setup, names: Names) -> None:
        self.setup, self.names = setup, names

    def _fill(self, template: str, task: Task) -> str:
        return template.format(
            ship=self.names.ships[task.ship],
            target=self.names.ships[task.target],
            move=words.MOVES[task.move],
            cause="ram" if task.cause == Cause.RAM else "hit",
            cost=_cost(task),
        )

    def question(self, state: State) -> str:
        if state.task_count:
            return self._fill(_QUESTIONS.get(top(state).step, "A roll is due."), top(state))
        now, name = state.round, self.names.ships[state.round.actor]
        if now.phase == Phase.OVER:
            return words.ENDINGS[state.ending]
        if now.phase == Phase.PLAYERS:
            left = counted(now.moves_left, "move")
            return f"Round {state.round_number}: what do the players do? ({left} left)"
        return f"Round {state.round_number}: what does {name} do?"

    def name_roll(self, state: State, roll: Roll) -> str:
        task = top(state)
        if task.step != Step.MOVE_ROLL:
            return self._fill(_ROLLS[task.step], task)
        modifier = move_modifier(self.setup, state, task.move, task.officer)
        return f"{words.MOVES[task.move]} (the dice alone; {modifier:+d} is added)"

    def narrate(self, event: Event, viewer: int | None) -> str:
        return tell(self.setup, self.names, event)

    @cached_property
    def _stakes(self) -> Stakes:
        return Stakes(self.setup, self.names)

    def upshots(self, event: Event, side: int) -> list[Upshot]:
        return self._stakes.upshots(event, side)

    def is_ruse(self, state: State, action: int) -> bool:
        return is_ruse(state, action)

    def describe(self, state: State, action: int) -> str:
        kind, ship, option, target = parts_of(action)
        task = top(state) if state.task_count else None
        if kind == Kind.PASS:
            return self._describe_pass(state, task)
        if kind in _ORDERS:
            return self._fill(_ORDERS[Kind(kind)], Task(ship=ship, target=target))
        if kind in (Kind.FIRE, Kind.ALLY_FIRE, Kind.NPC_FIRE):
            firing = words.firing(self.setup.designs[ship], option)
            answer = " in reply" if task and task.step == Step.RETURN_FIRE else ""
            return f"{self.names.ships[ship]} {firing} at {self.names.ships[target]}{answer}"
        return self._describe_option(state, task or Task(), Kind(kind), ship, option)

    def _describe_pass(self, state: State, task: Task | None) -> str:
        if task:
            return self._fill(_PASSES.get(task.step, "Nothing more to do"), task)
        name, ship = self.names.ships[state.round.actor], state.ships[state.round.actor]
        if state.round.phase == Phase.PLAYERS:
            return "Hold course"
        if state.round.phase == Phase.ALLIES:
            return f"{name} holds its fire"
        if ship.cover:
            return f"{name} stays hidden"
        return f"{name} drifts" if ship.drifting else f"{name} holds its course"

    def _describe_option(self, state: State, task: Task, kind: Kind, ship: int, option: int) -> str:
        name, target = self.names.ships[ship], self.names.ships[task.target]
        match kind:
            case Kind.WIDE_TURN:
                return f"Make a wide turn {words.TURNS[WAYS[option]]}"
            case Kind.COME_TO:
                return f"Come hard {words.TURNS[Turn(option)]}"
            case Kind.OFFICER:
                stat = f"{words.STAT_NAMES[task.move]} {self.setup.stats[option][task.move]:+d}"
                return f"{self.names.officer(option)} will {words.MOVES[task.move]} ({stat})"
            case Kind.SPEND_LOCK:
                return f"Spend a lock for {f'+{LOCK_DAMAGE} damage' if task.full else 'a Critical'}"
            case Kind.INFLICT_CRITICAL if task.step == Step.HARRY:
                return f"Harry them back to {target}, and inflict a Critical"
            case Kind.INFLICT_CRITICAL if task.step == Step.PUSH_ONWARD:
                return f"Inflict a Critical on {target}, and fall back"
            case Kind.INFLICT_CRITICAL:
                return f"Inflict a Critical on {target}"
            case Kind.BEACHHEAD:
                return f"Push on to a beachhead aboard {target}"
            case Kind.TURN:
                return f"{name} {_NPC_TURNS[Aspect(option)]}"
            case Kind.CIRCLE:
                where = words.BEARINGS[circled(state.ships[ship].bearing, option)]
                return f"{name} circles the players until it lies {where}"
            case Kind.UNDO_CRITICAL:
                return f"Undo the Critical: {words.CRITICAL_NAMES[Critical(option)]}"
            case Kind.MARK_CRITICAL:
                return f"Mark a Critical: {words.CRITICAL_NAMES[Critical(option)]}"
            case Kind.RELOAD:
                return words.reloading(self.setup.designs[PLAYER], option)
        weapon = words.weapon_labels(self.setup.designs[PLAYER])[option]
        verb = "Mark a" if kind == Kind.MARK_OFFLINE else "Undo the"
        return f"{verb} Critical: {weapon} offline"

    def odds(self, state: State, action: int) -> str:
        kind, ship, option, target = parts_of(action)
        fires = kind in (Kind.FIRE, Kind.ALLY_FIRE, Kind.NPC_FIRE)
        hit = self._shot_odds(state, Task(ship=ship, weapon=option, target=target)) if fires else ""
        if kind == Kind.OFFICER:
            return self._move_odds(state, top(state).move, option)
        if Kind.FIRE <= kind <= Kind.REPAIR and not state.task_count:
            chances = self._move_odds(state, move_of(kind), self._best_hand(state, move_of(kind)))
            return f"{chances}; on a hit, {hit}" if fires else chances
        if kind == Kind.MARK_CRITICAL:
            return words.CRITICAL_EFFECTS[Critical(option)]
        if kind == Kind.INFLICT_CRITICAL:
            struck = state.ships[top(state).target]
            if is_soaked(self.setup, struck):
                return f"takes {self.setup.rulings.hull_soak} Hull in its place"
            return f"marks {words.CONDITION_NAMES[next_condition(struck)]}"
        if kind == Kind.RAM:
            dealt, taken = (self._ram_odds(*pair) for pair in ((PLAYER, target), (target, PLAYER)))
            return f"an average of {dealt:.1f} Hull damage to them and {taken:.1f} to the players"
        if kind == Kind.NPC_REPAIR:
            return f"weapons come back on {self.setup.rulings.npc_repair}+ on a d10"
        if kind == Kind.BEACHHEAD:
            return f"ends the fight, with {self.setup.rulings.beachhead_odds}% to win it"
        if kind == Kind.SEND_BOARDERS:
            return "a Critical unless the players repel them in time"
        if kind == Kind.WARP and self.setup.rulings.gravity_well:
            near = state.ships[ship].range == Range.BOARDING
            return "it explodes, " + ("catching the players" if near else "too far off to do harm")
        return hit

    def _best_hand(self, state: State, move: Move) -> int:
        free = [each for each in range(self.setup.officer_count) if not state.round.has_acted[each]]
        hands = free if len(free) >= state.round.moves_left else [*free, CREW]
        return max(hands, key=lambda officer: self.setup.stats[officer][move])

    def _move_odds(self, state: State, move: Move, officer: int) -> str:
        odds = move_odds(self.setup, state, move, officer)
        return f"{1 - odds[Band.MISS]:.0%} to succeed, {odds[Band.FULL]:.0%} for 15+"

    def _ram_odds(self, ship: int, target: int) -> float:
        return sum(hull * chance for hull, chance in ram_odds(self.setup, ship, target).items())

    def _shot_odds(self, state: State, shot: Task) -> str:
        odds, target = shot_odds(self.setup, state, shot).items(), state.ships[shot.target]
        hurts = sum(chance for (_, hull), chance in odds if hull)
        mean = sum(chance * hull for (_, hull), chance in odds)
        drops = sum(chance for (lost, _), chance in odds if lost == target.shields > 0)
        worn = sum(chance * lost for (lost, _), chance in odds)
        critical = sum(chance for (_, hull), chance in odds if hull > target.hull)
        facts = [
            f"{drops:.0%} to drop their Shields" if drops else "",
            f"an average of {worn:.1f} off their Shields" if worn and not drops else "",
            f"{hurts:.0%} to reach the Hull (average {mean:.1f})" if hurts else "",
            f"{critical:.0%} for a Critical" if critical else "",
        ]
        return ", ".join(filter(None, facts)) or "no chance of doing damage"
