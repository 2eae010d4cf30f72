"""Void combat in words: questions, orders and rolls. `event_text` tells what happened."""

from ....rules.core import Event, Roll
from ....rules.text.narrator import FightNarrator
from ....rules.text.wording import counted
from ..rules import secrets
from ..rules.actions import WAYS, ActionKind, parts_of
from ..rules.codes import (
    CREW,
    PLAYER,
    REROLL,
    Aspect,
    Cause,
    Critical,
    EventKind,
    HeadingChange,
    Phase,
    Step,
    WeaponKind,
)
from ..rules.npc import circled
from ..rules.records import Setup, State, Task
from ..rules.tasks import top
from ..rules.throws import Throw
from ..rules.void_moves import LOCK_DAMAGE, move_modifier, target_of
from . import words
from .event_costs import VoidCostModel
from .event_text import tell
from .odds_text import odds_text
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
    Step.SPLASH_ROLL: "{strays} running on past {target}",
    Step.RAM_ROLL: "ramming damage from {ship} to {target}",
    Step.FIRE_ROLL: "the fire's damage",
    Step.BLAST_ROLL: "the warp blast's damage to {target}",
    Step.SHIELD_ROLL: "Shields restored on {ship}",
    Step.REPAIR_ROLL: "repairs aboard {ship}",
    Step.BEACHHEAD_ROLL: "the battle aboard {target}",
}
_ORDERS = {
    ActionKind.BOARD: "Board {target}",
    ActionKind.REPEL: "Repel the boarders",
    ActionKind.THRUSTERS: "Fire thrusters",
    ActionKind.BRACE: "Brace for impact",
    ActionKind.HEADING: "Come to a new heading",
    ActionKind.LOCK: "Lock on to {target}",
    ActionKind.SWEEP: "Make an augury sweep",
    ActionKind.REFIT: "Refit and reload",
    ActionKind.REPAIR: "Order emergency repairs",
    ActionKind.SPEND_BRACE: "Spend a brace to negate the hit",
    ActionKind.STOP: "Come to a sudden stop",
    ActionKind.POWER_PAST: "Power past {target}, leaving it astern",
    ActionKind.CLOSE: "Close with {target}",
    ActionKind.OPEN: "Pull away from {target}",
    ActionKind.RAM: "Ram {target}",
    ActionKind.FEED_ENGINE: "Feed the engine, removing 1 point of fuel penalty",
    ActionKind.RESTORE_SHIELDS: "Restore 1d5l Shields",
    ActionKind.RESTORE_HULL: "Restore 1 Hull",
    ActionKind.SEND_BOARDERS: "{ship} sends boarders across",
    ActionKind.BREAK_COVER: "{ship} breaks cover",
    ActionKind.RUN_SILENT: "{ship} shuts down and runs silent",
    ActionKind.NPC_REPAIR: "{ship} makes frantic repairs",
    ActionKind.REIGNITE: "{ship} reignites its shields",
    ActionKind.WARP: "{ship} jumps to warp",
    ActionKind.BURN: "The fire spreads, for 1d5 Hull",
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


class VoidNarrator(FightNarrator[Setup, Names]):
    cost_model_type = VoidCostModel

    def _fill(self, template: str, task: Task) -> str:
        kind = self.setup.designs[task.ship].weapons[task.weapon].kind
        return template.format(
            strays="torpedoes" if kind == WeaponKind.TORPEDO else "the shot",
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
            return self.ending(state)
        if now.phase == Phase.PLAYERS:
            left = counted(now.moves_left, "move")
            return f"Round {state.round_number}: what do the players do? ({left} left)"
        return f"Round {state.round_number}: what does {name} do?"

    def ending(self, state: State) -> str:
        return self.with_outcome(state, words.ending(self.setup, state.ending))

    def name_own_roll(self, state: State, roll: Roll) -> str:
        return "the re-roll: " * (roll.why == REROLL) + self._name_roll(state)

    def _name_roll(self, state: State) -> str:
        task = top(state)
        if task.step != Step.MOVE_ROLL:
            alone = " (the dice alone)" if self._damage_dice(task).bonus else ""
            return self._fill(_ROLLS[task.step], task) + alone
        modifier = move_modifier(self.setup, state, task.move, task.officer, target_of(task))
        who = "" if task.officer == CREW else f"{self.names.officer(task.officer)} to "
        return f"{who}{words.MOVES[task.move]} (the dice alone; {modifier:+d} is added)"

    def _damage_dice(self, task: Task) -> Throw:
        design = self.setup.designs[task.ship]
        if task.step in (Step.DAMAGE_ROLL, Step.SPLASH_ROLL):
            return design.weapons[task.weapon].damage
        others = {Step.RAM_ROLL: design.damage, Step.BLAST_ROLL: self.setup.rulings.warp_blast}
        return others.get(task.step, Throw())

    def tell(self, event: Event, viewer: int | None) -> str:
        return tell(self.setup, self.names, event)

    def restates_choice(self, event: Event) -> bool:
        return event.kind == EventKind.RETURNED_FIRE

    def is_secret(self, state: State, viewer: int) -> bool:
        return viewer == secrets.PLAYERS and secrets.concerns_a_hidden_ship(state)

    def witnessed(self, state: State, events: list[Event], viewer: int) -> list[Event]:
        return secrets.witnessed(state, events) if viewer == secrets.PLAYERS else events

    def describe(self, state: State, action: int) -> str:
        kind, ship, option, target = parts_of(action)
        task = top(state) if state.task_count else None
        if kind == ActionKind.PASS:
            return self._describe_pass(state, task)
        if kind in _ORDERS:
            return self._fill(_ORDERS[ActionKind(kind)], Task(ship=ship, target=target))
        if kind in (ActionKind.FIRE, ActionKind.ALLY_FIRE, ActionKind.NPC_FIRE):
            firing = words.firing(self.setup, self.names, ship, option)
            answer = " in reply" if task and task.step == Step.RETURN_FIRE else ""
            return f"{self.names.ships[ship]} {firing} at {self.names.ships[target]}{answer}"
        return self._describe_option(state, task or Task(), ActionKind(kind), ship, option)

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

    def _describe_option(
        self, state: State, task: Task, kind: ActionKind, ship: int, option: int
    ) -> str:
        name, target = self.names.ships[ship], self.names.ships[task.target]
        match kind:
            case ActionKind.WIDE_TURN:
                return f"Make a wide turn {words.TURNS[WAYS[option]]}"
            case ActionKind.COME_TO:
                return f"Come hard {words.TURNS[HeadingChange(option)]}"
            case ActionKind.OFFICER:
                stat = f"{words.STAT_NAMES[task.move]} {self.setup.stats[option][task.move]:+d}"
                return f"{self.names.officer(option)} will {words.MOVES[task.move]} ({stat})"
            case ActionKind.SPEND_LOCK:
                return f"Spend a lock for {f'+{LOCK_DAMAGE} damage' if task.full else 'a Critical'}"
            case ActionKind.INFLICT_CRITICAL if task.step == Step.HARRY:
                return f"Harry them back to {target}, and inflict a Critical"
            case ActionKind.INFLICT_CRITICAL if task.step == Step.PUSH_ONWARD:
                return f"Inflict a Critical on {target}, and fall back"
            case ActionKind.INFLICT_CRITICAL:
                return f"Inflict a Critical on {target}"
            case ActionKind.BEACHHEAD:
                return f"Push on to a beachhead aboard {target}"
            case ActionKind.TURN:
                return f"{name} {_NPC_TURNS[Aspect(option)]}"
            case ActionKind.CIRCLE:
                where = words.BEARINGS[circled(state.ships[ship].bearing, option)]
                return f"{name} circles the players until it lies {where}"
            case ActionKind.UNDO_CRITICAL:
                return f"Undo the Critical: {words.CRITICAL_NAMES[Critical(option)]}"
            case ActionKind.MARK_CRITICAL:
                return f"Mark a Critical: {words.CRITICAL_NAMES[Critical(option)]}"
            case ActionKind.RELOAD:
                return words.reloading(self.setup, self.names, option)
        weapon = self.names.weapon_labels(PLAYER)[option]
        verb = "Mark a" if kind == ActionKind.MARK_OFFLINE else "Undo the"
        return f"{verb} Critical: {weapon} offline"

    def odds(self, state: State, action: int) -> str:
        return odds_text(self.setup, self.names, state, action)
