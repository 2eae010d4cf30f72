"""Fleet action in words: questions, orders and rolls. `event_text` tells what happened."""

from ....rules.core import Event, Roll
from ....rules.text.narrator import FightNarrator
from ....rules.text.wording import counted, counted_dice
from ..rules.actions import DEFIANT, ActionKind, parts_of
from ..rules.codes import VACANT, Condition, ElementOrder, EventKind, Phase, Span, Step
from ..rules.melee import locking_party
from ..rules.officers import line_officer_in
from ..rules.planning import cohesion_of, movable_units
from ..rules.records import Setup, State
from ..rules.results import target_list
from ..rules.tasks import purpose
from .event_costs import FleetCostModel
from .event_text import tell
from .odds_text import odds_text
from .words import (
    ORDER_NAMES,
    SIDE_NAMES,
    SPANS,
    Names,
    effect_of,
    element_name,
    element_of,
    scope_of,
)

_PASSES = {Step.MOVE_UNITS: "Move no more units", Step.RESTORE: "Restore no more units"}
_EDGE_WORK = {
    ActionKind.IDENTIFY: "identify an Advantage for",
    ActionKind.OVERCOME: "overcome the Disadvantage of",
    ActionKind.NEUTRALISE: "neutralise the Advantage of",
}
_CHOSEN = EventKind.UNIT, EventKind.LOCKED, EventKind.FREED, EventKind.APPOINTED, EventKind.ADVISED


class FleetNarrator(FightNarrator[Setup, Names]):
    cost_model_type = FleetCostModel

    def narrate(self, event: Event, viewer: int | None) -> str:
        return tell(self.setup, self.names, event)

    def restates_choice(self, event: Event) -> bool:
        return event.kind in _CHOSEN

    def odds(self, state: State, action: int) -> str:
        return odds_text(self.setup, state, action)

    def question(self, state: State) -> str:
        task, fleet, who = state.task, state.fleets[state.side], SIDE_NAMES[state.side]
        if task.step != Step.NONE:
            return self._ask_about_task(state)
        if state.phase == Phase.OVER:
            return "The battle is over."
        if state.phase == Phase.PLANNING and fleet.flag == VACANT:
            return f"{who} has no Flag Officer. Who takes over?"
        asked = (
            "Planning: what are {}'s plans?"
            if state.phase == Phase.PLANNING
            else "Execution: what are {}'s orders?"
        )
        return (
            f"Round {state.round_number}, {asked.format(who)} ({cohesion_of(fleet)} Cohesion left)"
        )

    def _ask_about_task(self, state: State) -> str:
        task = state.task
        own = element_of(task.side, task.element)
        match task.step:
            case Step.MOVE_UNITS:
                return f"Which units move from {own} to the {element_name(task.target)}?"
            case Step.RESTORE:
                return (
                    f"Which unit does Support restore? ({counted(task.amount, 'Train point')} left)"
                )
            case Step.ASSIGN_STAFF:
                return f"Which Staff Officer will {self._staff_action(state, task.action)}?"
            case Step.AIM:
                return f"Which Wing does {own} {ORDER_NAMES[task.order]}?"
            case Step.DAMAGE:
                damage = state.fleets[task.side].elements[task.element].damage
                return f"{own} has {damage} damage to take. Which unit is hit?"
            case Step.MELEE_DAMAGE:
                return f"{own} has {task.amount} damage to take in melee. Which unit is hit?"
            case Step.LOCK_CHARGER | Step.LOCK_DEFENDER:
                return (
                    f"Which unit of {element_of(*locking_party(state)[:2])} is locked in the melee?"
                )
            case Step.FREE:
                return f"Which unit of {own} breaks contact? ({task.amount} may)"
            case _:
                return "A roll is due."

    def name_roll(self, state: State, roll: Roll) -> str:
        task, who = state.task, SIDE_NAMES[state.task.side]
        match task.step:
            case Step.INITIATIVE_ROLL:
                return f"Initiative for {who}'s Screen"
            case Step.TIE_ROLL:
                return "a coin for the Initiative: 1 is Blue, 2 is Red"
            case Step.TACTIC_ROLL:
                tactic = self.names.tactics[parts_of(task.action)[2]]
                officer = self.names.officer_of(task.side, state.fleets[task.side].flag)
                return f"{officer}, to try the Tactic {tactic} (the dice alone)"
            case Step.STAFF_ROLL:
                officer = self.names.officer(task.side, task.officer)
                return f"{who}'s {officer}, to {self._staff_action(state, task.action)}"
            case Step.ORDER_ROLL:
                return f"the {ORDER_NAMES[task.order]} of {element_of(task.side, task.element)}"
            case Step.DEFEND_ROLL:
                return f"the Defend of {element_of(1 - task.side, task.target)}"
            case _:
                officer = state.fleets[task.side].officers[task.officer]
                is_own = roll.why == purpose(Step.DUEL_ROLL, task.side)
                side, index = (
                    (task.side, task.officer) if is_own else (1 - task.side, officer.rival)
                )
                return f"{SIDE_NAMES[side]}'s {self.names.officer(side, index)} in the duel"

    def describe(self, state: State, action: int) -> str:
        kind, actor, option, target = parts_of(action)
        if kind == ActionKind.PASS:
            ends = "End Planning" if state.phase == Phase.PLANNING else "Give no more orders"
            return _PASSES.get(state.task.step, ends)
        if kind < ActionKind.ADVISE:
            return self._plan(state, ActionKind(kind), actor, option, target)
        if kind < ActionKind.BREAK_CONTACT:
            return f"Have the Staff {self._staff_action(state, action)}"
        if kind <= ActionKind.DUEL:
            return self._order(state, ActionKind(kind), actor, option, target)
        return self._choice(state, ActionKind(kind), actor, option, target)

    def _plan(self, state: State, kind: ActionKind, actor: int, option: int, target: int) -> str:
        match kind:
            case ActionKind.APPOINT:
                return f"Give the flag to {self.names.officer(state.side, actor)}"
            case ActionKind.TRANSFER:
                return self._transfer(state, actor, target)
            case ActionKind.REFORM:
                return f"Reform the {element_name(actor)}"
            case ActionKind.TACTIC:
                effect = effect_of(self.setup.tactics[option], actor)
                return f"Try the Tactic {self.names.tactics[option]}, for {effect}"
            case _:
                return "Call on the Fleet Train for Support"

    def _transfer(self, state: State, source: int, destination: int) -> str:
        """A lone unit is named here, since no choice of unit will follow."""
        side = state.side
        first, *others = movable_units(self.setup, state, source, destination)
        units = "units" if others else self.names.unit(side, *first)
        way = f"from the {element_name(source)} to the {element_name(destination)}"
        reforms = ", reforming it" * state.fleets[side].elements[destination].collapsed
        return f"Transfer {units} {way}{reforms}"

    def _staff_action(self, state: State, action: int) -> str:
        kind, actor, option, _ = parts_of(action)
        side = state.side
        match kind:
            case ActionKind.ADVISE:
                return (
                    f"advise on the Tactic, for +{self.setup.rulings.advice_bonus} to its successes"
                )
            case ActionKind.ORGANISE:
                return "find 1 free Cohesion"
            case ActionKind.CALM:
                return "clear 1 Stress"
            case ActionKind.IDENTIFY | ActionKind.OVERCOME | ActionKind.NEUTRALISE:
                scope = scope_of(1 - side if kind == ActionKind.NEUTRALISE else side, actor)
                return f"{_EDGE_WORK[ActionKind(kind)]} {scope} {SPANS[Span(option)]}"
            case ActionKind.RALLY:
                unit = self.names.unit(side, option, Condition.BROKEN)
                return f"rally {unit} in the {element_name(actor)}"
            case _:
                return f"reform the {element_name(actor)} without Cohesion"

    def _order(self, state: State, kind: ActionKind, actor: int, option: int, target: int) -> str:
        side = state.side
        if kind == ActionKind.DUEL:
            rival = f"{SIDE_NAMES[1 - side]}'s {self.names.officer(1 - side, target)}"
            return f"{self.names.officer(side, actor)} duels {rival}"
        own = f"The {element_name(actor)}"
        if kind in (ActionKind.ATTACK, ActionKind.CHARGE):
            targets = target_list(state.fleets[1 - side], actor)
            aim = element_of(1 - side, targets[0]) if len(targets) == 1 else "a Wing to be chosen"
            text = f"{own} {'Attacks' if kind == ActionKind.ATTACK else 'Charges'} {aim}"
        elif kind == ActionKind.BARRAGE:
            text = f"{own} lays a Barrage on {element_of(1 - side, target)}"
        else:
            text = f"{own} {'Defends' if kind == ActionKind.DEFEND else 'breaks contact'}"
        if option != DEFIANT:
            return text
        officer = line_officer_in(self.setup.rosters[side], state.fleets[side], actor, True)
        return f"{text}, led by {self.names.officer(side, officer)} against orders"

    def _choice(self, state: State, kind: ActionKind, actor: int, slot: int, target: int) -> str:
        task = state.task
        if kind == ActionKind.ASSIGN:
            dice = counted_dice(self.setup.rosters[task.side].dice[actor])
            return f"Give the task to {self.names.officer(task.side, actor)} ({dice})"
        if kind == ActionKind.AIM:
            return f"{ORDER_NAMES[ElementOrder(task.order)]} {element_of(1 - task.side, target)}"
        if kind == ActionKind.MOVE_ALL:
            return f"Move every unit that can reach the {element_name(task.target)}"
        side, element = (
            locking_party(state)[:2] if kind == ActionKind.LOCK else (task.side, task.element)
        )
        unit = self.names.unit(side, slot, target)
        match kind:
            case ActionKind.MOVE:
                return f"Move {unit} to the {element_name(task.target)}"
            case ActionKind.RESTORE:
                return f"Restore {unit} in the {element_name(actor)}"
            case ActionKind.HIT:
                overrun = task.step == Step.MELEE_DAMAGE and target == Condition.DISRUPTED
                after = Condition(Condition.OVERRUN if overrun else target + 1).name.capitalize()
                return f"Put the hit on {unit} in {element_of(side, element)}, leaving it {after}"
            case ActionKind.LOCK:
                return f"Commit {unit} from the {element_name(element)} to the melee"
            case _:
                return f"Free {unit} from the melee with {element_of(1 - side, actor)}"
