"""Boarding actions in words: questions, orders and rolls. `event_text` tells what happened."""

from collections.abc import Hashable

from ....rules.core import Event, Roll
from ....rules.text.narrator import FightNarrator
from ....rules.text.wording import in_words, with_facts
from ..rules.actions import ActionKind, parts_of
from ..rules.blips import exposed_token, has_its_number
from ..rules.codes import (
    FIRST_ROLL,
    MAX_GUNS,
    MAX_UNITS,
    NOWHERE,
    TOKENS,
    DeckSide,
    EventKind,
    Phase,
    RoomJob,
    Step,
)
from ..rules.combat.shooting import rolls_to_hit
from ..rules.records import Setup, State, Task
from ..rules.ship.room_uses import patient
from ..rules.spots import Spots, find_spots, is_boosting, zone_of
from ..rules.tasks import top
from ..rules.tokens import is_aboard, listing_of, occupant, token_for, unit_of, who
from .event_costs import BoardingCostModel
from .event_text import tell
from .odds_text import odds_text
from .words import SIDE_NAMES, Names, blip_name

_PHASES = {
    Phase.DEPLOY: ("Which unit does the {side} deploy?", "Deploy {unit}", "Finish deploying"),
    Phase.SCOUT: (
        "Which of the {side}'s scouts moves?",
        "Scout with {unit}",
        "Move no more scouts",
    ),
    Phase.ROOMS: ("How does the {side} use its rooms?", "", "Use no more rooms"),
    Phase.MOVE: ("Which of the {side}'s units moves?", "Choose {unit} to move", "End movement"),
    Phase.SHOOT: (
        "Which of the {side}'s units shoots or runs?",
        "Choose {unit} to shoot or run",
        "End shooting",
    ),
    Phase.CHARGE: (
        "Which of the {side}'s units assaults?",
        "Choose {unit} for the assault",
        "Charge no more",
    ),
}
# Each step's question, its order for a square, and its order for doing nothing.
_STEPS = {
    Step.DEPLOY: (
        "Where does {unit} deploy?",
        "Place {unit} at {place}",
        "Leave {unit} off the ship",
    ),
    Step.MOVE: ("Where does {unit} move?", "Move {unit} to {place}", "Keep {unit} where it is"),
    Step.OPEN_DOOR: ("Does {unit} open a door?", "", "Open no door with {unit}"),
    Step.RUN: ("Where does {unit} run?", "Run {unit} to {place}", "Keep {unit} where it is"),
    Step.FIRE: ("Does {unit} shoot or run?", "", "Hold fire with {unit}"),
    Step.CHARGE: (
        "Where does {unit} charge?",
        "Charge {unit} to {place}",
        "Make no move with {unit}",
    ),
    Step.DEEP_STRIKE: (
        "Where does {unit} deep strike?",
        "Deep strike {unit} at {place}",
        "Call it off",
    ),
    Step.MISPLACE: (
        "Where does the enemy put {unit}?",
        "Put {unit} at {place}",
        "Send {unit} back to reserve",
    ),
    Step.TOWER: (
        "Where does the Weapon Tower fire?",
        "Fire the Weapon Tower at {place}",
        "Hold the Weapon Tower's fire",
    ),
}
_ORDERS = {
    ActionKind.RESERVE: "Keep {unit} in reserve",
    ActionKind.OPEN: "Open the door {door} with {unit}",
    ActionKind.DEBRIS: "Take {unit} through the damaged squares",
    ActionKind.DEEP_STRIKE: "Bring {unit} in by deep strike",
    ActionKind.RUN: "Run with {unit}",
    ActionKind.SHOOT: "Shoot with {unit} at {enemy}",
    ActionKind.SHOOT_ALTERNATIVE: "Shoot with {unit} at {enemy}, using the {profiles}",
    ActionKind.BOOST: "Turbo-boost with {unit}",
    ActionKind.SHOOT_DOOR: "Shoot with {unit} at the door {door}",
    ActionKind.SHOOT_REACTOR: "Shoot with {unit} at the Plasma Reactor",
    ActionKind.WITHDRAW: "Fall back with {unit}, which can't hurt its foe",
    ActionKind.HEAL: "Heal the wounds of {unit} in the Medical Bay",
    ActionKind.REVIVE: "Return a model of {unit} to life in the Medical Bay",
    ActionKind.LOCK_OPEN: "Open the door {door} from the Security Center",
    ActionKind.LOCK_SHUT: "Shut the door {door} from the Security Center",
    ActionKind.TELEPORT: "Teleport {unit}",
    ActionKind.SEARCH: "Search the Vault",
    ActionKind.TOWER: "Fire the Weapon Tower",
}
_BREACH = "Charge the door {door} with {unit}, to break it down"
_ROLLS = {
    Step.ROOM_ROLL: "whether the next special room is in use, on 4+",
    Step.DECAY_ROLL: "the inches that orbital decay advances",
    Step.RESERVE_ROLL: "the next reserve",
    Step.ENGINE_ROLL: "the Engine Room, on 4+",
    Step.REACTOR_ROLL: "the inches that the reactor's blast reaches",
    Step.VAULT_ROLL: "the Vault",
    Step.DEBRIS_ROLL: "difficult ground for {unit}",
    Step.RUN_ROLL: "the inches that {unit} runs",
    Step.MISHAP_ROLL: "the mishap of {unit}",
    Step.DANGER_ROLL: "the models of {unit} that cross the debris unhurt",
    Step.HIT_ROLL: "hits by {unit}",
    Step.HOT_ROLL: "the misses of {unit} that weren't 1s",
    Step.CORRIDOR_ROLL: "damage to the corridor, on a 6",
    Step.WOUND_ROLL: "wounds on {target}",
    Step.REND_ROLL: "the wounds on {target} that were 6s",
    Step.PAIN_ROLL: "the wounds that {target} shrugs off",
    Step.SAVE_ROLL: "the saves of {target}",
    Step.ARMOUR_ROLL: "armour penetration (the dice alone)",
    Step.WRECK_ROLL: "damage to {target} (the die alone)",
    Step.EXPLOSION_ROLL: "the inches that the explosion reaches",
    Step.LEAK_ROLL: "a radiation leak, on a 1",
    Step.PINNING_ROLL: "the pinning test of {unit}",
    Step.MORALE_ROLL: "the morale of {unit}",
    Step.REGROUP_ROLL: "regrouping {unit}",
    Step.FALL_BACK_ROLL: "the inches that {unit} falls back",
    Step.TRAPPED_ROLL: "the Leadership of {unit}, which is trapped",
    Step.MELEE_ROLL: "hits by {unit} on {target}",
    Step.SWEEP_ROLL: "the pursuit of {unit}: its own die first, then the winner's",
    Step.LENGTH_ROLL: "whether the game goes on",
}
_REROLLED = Step.HIT_ROLL, Step.MELEE_ROLL, Step.WOUND_ROLL
_SCATTER = {
    (1, 6): "scatter: 5+ is on target",
    (2, 6): "the inches of scatter",
    (1, 8): "the direction: 1 is up the map, then clockwise",
}
_CHOSEN = (
    EventKind.PLACED, EventKind.RESERVED, EventKind.EDGE, EventKind.MOVED, EventKind.FIRED,
    EventKind.HEALED, EventKind.SHIELDS, EventKind.DECAY, EventKind.TOWER,
)  # fmt: skip


class BoardingNarrator(FightNarrator[Setup, Names]):
    cost_model_type = BoardingCostModel

    def __init__(self, setup: Setup, names: Names) -> None:
        super().__init__(setup, names)
        self._on_offer: tuple[bytes, list[int]] = b"", []

    def narrate(self, event: Event, viewer: int | None) -> str:
        return tell(self.setup, self.names, event)

    def restates_choice(self, event: Event) -> bool:
        return event.kind in _CHOSEN

    def leads_in(self, state: State, action: int) -> bool:
        kind = parts_of(action)[0]
        if kind in (
            ActionKind.TOWER,
            ActionKind.TELEPORT,
        ):  # a blip may have to be declared in between
            own = state.tokens[state.side * TOKENS : (state.side + 1) * TOKENS]
            return not any(each.undeclared for each in own)
        return kind in (ActionKind.UNIT, ActionKind.ZONE, ActionKind.DEEP_STRIKE, ActionKind.BOOST)

    def likeness(self, state: State, action: int) -> Hashable:
        """False blips are all alike until they have their numbers."""
        kind, unit, _, _ = parts_of(action)
        if unit < MAX_UNITS or kind not in (ActionKind.UNIT, ActionKind.DECLARE):
            return action
        token = token_for(state, state.side, unit)
        is_known = kind == ActionKind.UNIT and has_its_number(self.setup, state, token)
        return action if is_known else "false blip"

    def odds(self, state: State, action: int) -> str:
        is_charge = state.task_count and top(state).step == Step.CHARGE
        squares = self.squares_on_offer(state) if is_charge else []
        return odds_text(self.setup, state, self.names, action, squares)

    def _public(self, state: State, token: int) -> str:
        """As either side may hear it."""
        return self.names.who(who(state, token))

    def _own(self, state: State, token: int) -> str:
        """As its owner knows it, with where to find it."""
        counter = state.tokens[token]
        name = self.names.unit(listing_of(state, token))
        name = f"the {blip_name(token)}" if counter.undeclared else name
        has_number = has_its_number(self.setup, state, token) or state.task_count > 0
        facts = {
            f"blip {token % TOKENS + 1}": has_number
            and not (counter.revealed or counter.undeclared),
            f"at {self.names.squares[counter.square]}": is_aboard(state, token),
        }
        return with_facts(name, facts)

    def question(self, state: State) -> str:
        if (exposed := exposed_token(state)) != NOWHERE:
            return f"The {blip_name(exposed)} is revealed. What is it?"
        if state.phase == Phase.OVER:
            return "The game is over."
        if state.task_count:
            task = top(state)
            asked = "A roll is due." if task.step >= FIRST_ROLL else _STEPS[task.step][0]
            return asked.format(unit=self._public(state, task.token))
        if state.phase == Phase.CHOOSE_EDGE:
            return "Which long side does the attacker board from?"
        asked = _PHASES[state.phase][0].format(side=SIDE_NAMES[state.side])
        return f"Turn {state.turn}: {asked[0].lower()}{asked[1:]}" if state.turn else asked

    def name_roll(self, state: State, roll: Roll) -> str:
        task = top(state)
        if task.step in (Step.SCATTER_ROLL, Step.BLAST_ROLL):
            return _SCATTER[roll.count, roll.sides]
        if task.step == Step.HOT_ROLL:
            gun = unit_of(self.setup, state, task.token).groups[task.group].guns[task.gun]
            if not rolls_to_hit(gun, task):
                return f"the guns of {self._public(state, task.token)} that don't overheat, on 2+"
        if task.step == Step.ARMOUR_ROLL and roll.sides == 3:
            return "what a rending 6 adds against armour"
        target = self._public(state, task.target) if "{target}" in _ROLLS[task.step] else ""
        name = _ROLLS[task.step].format(unit=self._public(state, task.token), target=target)
        return name + ", re-rolled" * (task.flag and task.step in _REROLLED)

    def describe(self, state: State, action: int) -> str:
        kind, unit, option, target = parts_of(action)
        task = top(state) if state.task_count else None
        if kind == ActionKind.DECLARE:
            token = exposed_token(state)
            name = self.names.unit(token // TOKENS * TOKENS + unit)
            return f"Declare the {blip_name(token)} to be {name}"
        if kind == ActionKind.EDGE:
            return f"Board from the {DeckSide(option).name.lower()} of the map"
        if kind in (ActionKind.CONTROL, ActionKind.ENGINE):
            room = "Control Room" if kind == ActionKind.CONTROL else "Engine Room, on 4+"
            return f"{self._job(state, RoomJob(option))} from the {room}"
        if kind in (ActionKind.HEAL, ActionKind.REVIVE):
            return _ORDERS[ActionKind(kind)].format(unit=self._patient(state, unit))
        token = task.token if task else token_for(state, state.side, unit)
        is_enemy = task is not None and task.step == Step.MISPLACE
        name = self._public(state, token) if is_enemy else self._own(state, token)
        if kind in _ORDERS:
            enemy = (
                self._own(state, token_for(state, 1 - state.side, target))
                if "{enemy}" in _ORDERS[ActionKind(kind)]
                else ""
            )
            door = self.names.doors[target] if "{door}" in _ORDERS[ActionKind(kind)] else ""
            is_breach = kind == ActionKind.OPEN and task is not None and task.step == Step.CHARGE
            order = _BREACH if is_breach else _ORDERS[ActionKind(kind)]
            profiles = self._alternatives(state, token) if "{profiles}" in order else ""
            return order.format(unit=name, enemy=enemy, door=door, profiles=profiles)
        if task is None:
            return _PHASES[state.phase][1 if kind == ActionKind.UNIT else 2].format(unit=name)
        if kind == ActionKind.PASS:
            waits = task.step == Step.MOVE and not is_aboard(state, token)
            return _STEPS[Step.DEPLOY if waits else task.step][2].format(unit=name)
        teleports = task.step == Step.DEEP_STRIKE and is_aboard(state, token)
        order = "Teleport {unit} to {place}" if teleports else _STEPS[task.step][1]
        order = "Turbo-boost {unit} to {place}" if is_boosting(task) else order
        return order.format(unit=name, place=self._place(state, task, kind, option))

    def _alternatives(self, state: State, token: int) -> str:
        groups = self.names.groups[listing_of(state, token)]
        names = (name for each in groups for name in each.weapons[MAX_GUNS : 2 * MAX_GUNS] if name)
        return in_words(dict.fromkeys(names))

    def _patient(self, state: State, unit: int) -> str:
        token = patient(self.setup, state, unit)
        if not state.tokens[token].undeclared:
            return self._own(state, token)
        name = self.names.unit(state.side * TOKENS + unit)
        return f"{name} (declaring the {blip_name(token)} to be it)"

    def _job(self, state: State, job: RoomJob) -> str:
        if job == RoomJob.SHIELDS:
            return f"{'Raise' if state.shields_down else 'Lower'} the shields"
        return (
            f"{'Stop' if state.decaying else 'Start'} orbital decay"
            if job == RoomJob.DECAY
            else "Detonate the reactor"
        )

    def squares_on_offer(self, state: State) -> list[int]:
        """For the pending step. They are kept, since each of its many moves needs them."""
        if (kept := self._on_offer)[0] != bytes(state):
            spots = Spots()
            find_spots(self.setup, state, top(state), spots)
            self._on_offer = kept = bytes(state), spots.squares[: spots.count]
        return kept[1]

    def _place(self, state: State, task: Task, kind: int, option: int) -> str:
        squares = self.squares_on_offer(state)
        if kind == ActionKind.SQUARE:
            square = squares[option]
            struck = occupant(state, square) if task.step == Step.TOWER else NOWHERE
            return self.names.place(square) + (
                "" if struck == NOWHERE else f", on {self._public(state, struck)}"
            )
        inside = [each for each in squares if zone_of(self.setup.deck, each) == option]
        areas = ", ".join(list(dict.fromkeys(self.names.areas[each] for each in inside))[:4])
        first, last = self.names.squares[inside[0]], self.names.squares[inside[-1]]
        return f"{first if first == last else f'a square from {first} to {last}'} ({areas})"
