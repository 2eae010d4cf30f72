"""Void dancing in words: questions, orders and rolls. `event_text` tells what happened."""

from ....rules.core import Event, Roll
from ....rules.text.narrator import FightNarrator
from ....rules.text.wording import counted, in_words, possessive
from ..rules.actions import ActionKind, is_extended, parts_of, ships_in
from ..rules.codes import EventKind, Harm, Period, Phase, Step, Why
from ..rules.combat.criticals import exposed_components, surviving_components
from ..rules.combat.gunnery import damage_modifier, weapons_fired, weapons_to_aim
from ..rules.extended import action_of, officer_for
from ..rules.helm import borne_on, range_for
from ..rules.leaving import best_pilot
from ..rules.officers import actions_left
from ..rules.records import Setup, State
from ..rules.rounds import initiative_bonus, next_to_roll
from ..rules.sets import only
from ..rules.ships import enemies_of, is_awaited, is_grappled, side_of
from . import words
from .event_costs import DanceCostModel
from .event_text import attack, tell
from .odds_text import odds_text
from .words import Names

_FACE, _FACES = "type the face", "type both faces, that of {ship} first"
_ROLLS = {
    Step.LOCK_ROLL: f"{{ship}} locks on; {_FACE}",
    Step.AID_ROLL: f"{{ship}} coaxes its engines; {_FACE}",
    Step.FLANK_ROLL: f"{{ship}} tries for flank speed; {_FACE}",
    Step.FIREFIGHT_ROLL: f"{{ship}} fights the fire; {_FACE}",
    Step.REPAIR_ROLL: f"{{ship}} repairs {{part}}; {_FACE}",
    Step.PILOT_ROLL: f"{{ship}} tries to outfly {{target}}; {_FACES}, or just the benefits won",
    Step.RUN_ROLL: f"{{ship}} tries to break away; {_FACE}",
    Step.SLIP_ROLL: f"{{ship}} tries to slip away from {{rival}}; {_FACES}",
    Step.CHASE_ROLL: f"{{target}} chases {{ship}}; {_FACE}",
    Step.HIT_ROLL: f"{{weapon}} to hit {{target}}; {_FACE}",
    Step.DAMAGE_ROLL: "damage to {target} (the dice alone; {amount} is added)",
    Step.GUIDANCE_ROLL: f"{{ship}} guides its torpedoes; {_FACE}",
    Step.TURRET_ROLL: f"the turrets of {{target}}; {_FACE}",
    Step.TORPEDO_ROLL: f"the torpedoes to hit {{target}}; {_FACE}",
    Step.WARHEAD_ROLL: "one die of a torpedo's damage to {target}",
    Step.NOVA_ROLL: f"{{weapon}} to hit {{target}}; {_FACE}",
    Step.SHELL_ROLL: "the shell's damage to {target} (the dice alone)",
    Step.BACKS_ROLL: f"{{ship}} urges its crew on; {_FACE}",
    Step.TRIAGE_ROLL: f"{{ship}} tends its wounded; {_FACE}",
    Step.HOLD_FAST_ROLL: f"{{ship}} holds fast; {_FACE}",
    Step.DISINFORMATION_ROLL: f"{{ship}} lies to its crew; {_FACE}",
    Step.REPEL_ROLL: f"{{ship}} prepares to repel boarders; {_FACE}",
    Step.APPROACH_ROLL: f"raiders from {{ship}} try to reach {{target}}; {_FACE}",
    Step.RAID_ROLL: f"Command for the raid on {{target}}; {_FACES}",
    Step.EVASION_ROLL: f"{{ship}} takes evasive action; {_FACE}",
    Step.RAM_ROLL: f"{{ship}} tries to ram {{target}}; {_FACE}",
    Step.IMPACT_ROLL: "the ram's damage to {target} (the dice alone)",
    Step.RECOIL_ROLL: "the ram's damage to {ship} itself (the die alone)",
    Step.GRAPPLE_ROLL: f"{{ship}} tries to grapple {{target}}; {_FACE}",
    Step.BREAK_ROLL: f"{{ship}} tries to break free; {_FACE}",
    Step.BOARDING_ROLL: f"Command for the boarding of {{target}}; {_FACES}",
    Step.SURRENDER_ROLL: f"whether the crew of {{target}} fights on; {_FACE}",
    Step.STRIKE_ROLL: f"Command for the attack craft against {{target}}; {_FACE}",
    Step.BOMB_ROLL: "the bombers' damage to {target} (the dice alone)",
}
_SECOND_ROLLS: dict[tuple[Step, int], str] = {
    (Step.SHELL_ROLL, Why.HITS): "the shell's hits on {target} (the die alone)",
    (Step.REPAIR_ROLL, Why.REPAIR_TIME): "the turns to repair {part} (the die alone)",
    (Step.DISINFORMATION_ROLL, Why.MORALE): "the Morale that {ship} gains",
}
_HARM_ROLLS = {
    Why.HITS: "the blast's hits on {}",
    Why.CRITICAL: "the critical on {}",
    Why.WRECKAGE: "how many components {} loses",
    Why.POPULATION: "the Population that {} loses",
    Why.MORALE: "the Morale that {} loses",
    Why.SEVERITY: "whether the damage to {} is severe",
    Why.CATASTROPHE: "what becomes of {}",
    Why.CAUGHT: f"whether the blast reaches {{}}; {_FACE}",
    Why.EVADE: f"{{}} steers out of the blast; {_FACE}",
    Why.BLAST: "the blast's damage to {} (the dice alone)",
}
_ORDERS = {
    ActionKind.LOCK_ON: "{ship} tries to lock on",
    ActionKind.AID: "{ship} tries to coax its engines, for Manoeuvrability",
    ActionKind.FLANK_SPEED: "{ship} tries for flank speed",
    ActionKind.FIGHT_FIRE: "{ship} fights the fire",
    ActionKind.REPAIR: "{ship} tries to repair {part}",
    ActionKind.BACKS_INTO_IT: "{ship} urges its crew to put their backs into it",
    ActionKind.TRIAGE: "{ship} tends its wounded, for Population",
    ActionKind.HOLD_FAST: "{ship} calls on its crew to hold fast, for Morale",
    ActionKind.DISINFORMATION: "{ship} lies to its crew, for Morale",
    ActionKind.REPEL_BOARDERS: "{ship} prepares to repel boarders",
    ActionKind.HIT_AND_RUN: "{ship} makes a hit and run on {target}",
    ActionKind.EVADE: "{ship} takes evasive action",
    ActionKind.BREAK_FREE: "{ship} tries to break free",
    ActionKind.AIM: "{ship} gives the lock to {part}",
    ActionKind.RAM: "{ship} tries to ram {target}",
    ActionKind.BOARD: "{ship} tries to grapple and board {target}",
    ActionKind.RUN: "{ship} turns and runs",
    ActionKind.SLIP_AWAY: "{ship} tries to slip away without drawing fire",
}


class DanceNarrator(FightNarrator[Setup, Names]):
    cost_model_type = DanceCostModel

    def tell(self, event: Event, viewer: int | None) -> str:
        is_of_late_ship = event.kind == EventKind.INITIATIVE and event.values[2]
        if is_of_late_ship and viewer not in (None, side_of(event.values[0])):
            return ""
        return tell(self.setup, self.names, event)

    def is_secret(self, state: State, viewer: int) -> bool:
        index = next_to_roll(self.setup, state) if state.period == Period.INITIATIVE else -1
        return index >= 0 and side_of(index) != viewer and is_awaited(state.ships[index])

    def ending(self, state: State) -> str:
        return self.with_outcome(state, words.ending(self.setup, state.ending))

    def restates_choice(self, event: Event) -> bool:
        return event.kind in (EventKind.BORE, EventKind.FIRED, EventKind.PART_LOST, EventKind.AIMED)

    def question(self, state: State) -> str:
        turn, task, ships = state.turn, state.task, self.names.ships
        if state.period == Period.OVER:
            return self.ending(state)
        if state.aftermath.step == Harm.PICK_COMPONENT:
            return f"Which of {possessive(ships[state.aftermath.ship])} components is knocked out?"
        is_rolling = state.progress.is_rolling or state.period == Period.INITIATIVE
        if is_rolling or state.aftermath.step or task.step > Step.GIVE_CHASE:
            return "A roll is due."
        if task.step == Step.GIVE_CHASE:
            return f"{ships[turn.actor]} has broken away. Who gives chase?"
        if task.step == Step.BEAR:
            won = f", with {counted(task.count, 'benefit')}" if task.count else ""
            return f"What does {ships[turn.shooter]} bring to bear on {ships[task.target]}{won}?"
        if turn.phase == Phase.PARTING_FIRE:
            return f"What does {ships[turn.shooter]} fire at {ships[turn.actor]} as it runs?"
        if weapons_to_aim(self.setup, state):
            return f"Which weapon does {ships[turn.actor]} give its lock of +{turn.lock} to?"
        left = actions_left(self.setup, state)
        spare = f" ({counted(left, 'extended action')} left)" if left > 0 else ""
        asked = {Phase.HELM: "what does {} do?", Phase.CORNERED: "whom does {} turn on?"}.get(
            turn.phase, "what does {} fire?"
        )
        return f"{when(state)}: {asked.format(ships[turn.actor])}{spare}"

    def name_own_roll(self, state: State, roll: Roll) -> str:
        if roll.why == Why.REROLL:
            why = Why.EVADE if state.aftermath.step else state.task.step
            return f"the re-roll: {self._name_roll(state, why)}"
        return self._name_roll(state, roll.why)

    def _name_roll(self, state: State, why: int) -> str:
        task, ships, ship = state.task, self.names.ships, state.turn.shooter
        if state.period == Period.INITIATIVE:
            bonus = initiative_bonus(self.setup, state, index := next_to_roll(self.setup, state))
            return f"initiative for {ships[index]} (the die alone; {bonus} is added)"
        if state.aftermath.step:
            return self._name_harm_roll(state, why)
        enemies = enemies_of(state, ship)
        return _SECOND_ROLLS.get((task.step, why), _ROLLS[task.step]).format(
            ship=ships[ship],
            target=ships[task.target],
            rival=ships[best_pilot(self.setup, state, enemies)] if enemies else "",
            part=self.names.its(ship, only(task.part)),
            weapon=self.names.its(ship, task.weapons & -task.weapons, "the"),
            amount=task.amount + damage_modifier(self.setup, state, task.target),
        )

    def _name_harm_roll(self, state: State, why: int) -> str:
        index, name = state.aftermath.ship, self.names.ships[state.aftermath.ship]
        if state.aftermath.step == Harm.SYSTEMS_ROLL:
            return f"whether {name} loses {self.names.its(index, only(why - Why.SYSTEM))}"
        if why != Why.COMPONENT:
            return _HARM_ROLLS[Why(why)].format(name)
        for_good = state.aftermath.step == Harm.DESTRUCTION_ROLL
        parts = (surviving_components if for_good else exposed_components)(self.setup, state, index)
        faces = (f"{n} {part}" for n, part in enumerate(self.names.of_parts(index, parts), 1))
        return f"which component {name} loses ({', '.join(faces)})"

    def describe(self, state: State, action: int) -> str:
        kind, _, option, target = parts_of(action)
        ship, names = state.turn.shooter, self.names
        name = names.ships[ship]
        match kind:
            case ActionKind.PASS:
                return self._describe_pass(state)
            case ActionKind.ENGAGE:
                return f"{name} engages {in_words(names.of_ships(ships_in(option)))}"
            case ActionKind.CHASE:
                return f"{names.ships[target]} gives chase to {name}"
            case ActionKind.BEAR | ActionKind.BEAR_SHORT:
                distance = words.RANGES[range_for(state, state.task.count, kind)]
                targets = names.of_ships(borne_on(self.setup, state, state.task.target))
                where = f"{in_words(targets)} {distance}"
                return f"{name} brings its {words.arc_names(option)} to bear on {where}"
            case ActionKind.FIRE | ActionKind.SALVO:
                weapons = weapons_fired(self.setup, state, kind, option, target)
                salvo = " as one salvo" if kind == ActionKind.SALVO else ""
                return attack(self.setup, names, ship, weapons, target) + salvo
            case ActionKind.KNOCK_OUT:
                victim = state.aftermath.ship
                return f"Knock out {possessive(names.ships[victim])} {names.parts(victim)[option]}"
        order = _ORDERS[ActionKind(kind)].format(
            ship=name, part=names.its(ship, only(option)), target=names.ships[target]
        )
        officer = officer_for(self.setup, state, action_of(kind)) if is_extended(kind) else 0
        return f"{order} ({names.officer(ship, officer)})" if officer else order

    def _describe_pass(self, state: State) -> str:
        name = self.names.ships[state.turn.shooter]
        if state.task.step == Step.GIVE_CHASE:
            return f"Let {name} go"
        if is_grappled(ship := state.ships[state.turn.actor]):
            return f"{name} fights on against {self.names.ships[ship.grappled_with]}"
        if state.turn.phase in (Phase.HELM, Phase.CORNERED):
            return f"{name} engages no one"
        return f"{name} ceases fire" if state.turn.fired else f"{name} holds its fire"

    def odds(self, state: State, action: int) -> str:
        return odds_text(self.setup, self.names, state, action)


def when(state: State) -> str:
    opening = {Period.SURPRISE: "Surprise round", Period.VOLLEY: "Opening volley"}
    return opening.get(state.period, f"Round {state.round_number}")
