"""The torpedo run in words: questions, orders and rolls. `event_text` tells what happened."""

from collections.abc import Sequence

from ....rules.core import Event, Roll
from ....rules.text.narrator import FightNarrator
from ....rules.text.wording import counted, in_words, possessive
from ..rules.actions import ActionKind, is_free, parts_of
from ..rules.codes import (
    BAYS,
    EXTRA_DAMAGE,
    FLEET,
    REPLY,
    REROLL,
    SCATTER_DISTANCE,
    SCATTER_WAY,
    Aspect,
    Craft,
    Critical,
    EventKind,
    Fate,
    GunKind,
    Phase,
    Source,
    SpecialOrder,
    Step,
)
from ..rules.courses import Course, course_taken
from ..rules.flights import gap_of
from ..rules.orders import may_take_orders, taking_orders
from ..rules.records import Setup, State
from ..rules.ships import first_of, salvo_strength, side_of
from ..rules.squadrons import size_of
from ..rules.tubes import degrees_of
from ..rules.volleys import combine_fire
from .event_costs import TorpedoCostModel
from .event_text import tell
from .free_orders import course_steps, hint_for, name_order, read_order
from .odds_text import odds_text
from .restrictions import check_order
from .words import (
    ASPECT_NAMES,
    ORDER_NAMES,
    GunLabels,
    Names,
    capitalised,
    length,
    marker_name,
    repair,
    salvo,
    squadrons,
    torpedo_kind,
    wave_name,
    way,
)

_QUESTIONS = {
    Step.NONE: "The fight is over.",
    Step.FIRE: "What does {ship} fire its {gun} at?",
    Step.LAUNCH: "Does {ship} launch its torpedoes?",
    Step.STEER: "Which way does {marker} steer?",
    Step.TARGET_PICKS: "{salvo} straddles two facings of {target}. Which does it strike?",
    Step.FIRER_PICKS: "{salvo} straddles two facings of {target}. Which does it strike?",
    Step.REPAIR: "What does {ship} repair? ({repairs} left)",
    Step.RAM: "{ship} is at Full Ahead. Does it ram?",
    Step.BOARD: "{ship} lies alongside the enemy. Does it board?",
    Step.SCRAMBLE: "{ship} has {squadrons} ready. What does it launch?",
    Step.FLY: "Where does {wave} fly?",
}
_THREATS = {
    Source.GUN: "{ship} fires its {gun} at {target}",
    Source.SALVO: "{salvo} is on {target}",
    Source.BLAST: "The blast is about to strike {target}",
    Source.WAVE: "{target} is under attack by {wave}",
    Source.RAM: "{target} is about to be rammed by {ship}",
    Source.RECOIL: "{target} is about to ram {ship}",
}
_PASSES = {
    Step.FIRE: "{ship} holds fire with its {gun}",
    Step.LAUNCH: "{ship} holds its torpedoes",
    Step.BRACE: "{target} does not brace",
    Step.RAM: "{ship} does not ram",
    Step.BOARD: "{ship} does not board",
    Step.SCRAMBLE: "{ship} keeps its craft aboard",
}
_ROLLS = {
    Step.ROLL_OFF: "the roll-off for first turn (1 if Blue wins it, 2 if Red does)",
    Step.ORDER_TEST: "the Leadership test aboard {ship}",
    Step.THRUST: "the extra centimetres for {ship}",
    Step.DRIFT: "how far the hulk of {ship} drifts",
    Step.GUNNERY: "the {gun} of {ship} against {target}",
    Step.INTERCEPT: "the {gun} of {ship} against {marker}",
    Step.STRADDLE: "who picks the facing of {target} (even: its own side; odd: the torpedoes')",
    Step.BRACE_TEST: "the Leadership test for {target} to brace",
    Step.TURRETS: "the turrets of {target}",
    Step.TO_HIT: "torpedoes to hit {target}",
    Step.PENETRATION: "torpedoes against the Armour of {target}",
    Step.SAVES: "saves for {target}",
    Step.RAID_SAVES: "saves for {target} against raids",
    Step.RAID: "a raid on {target}",
    Step.CRITICAL_CHECK: "criticals on {target}",
    Step.CRITICAL: "which critical {target} suffers",
    Step.WRECK: "the wreck of {target}",
    Step.BLAST_RADIUS: "how far the blast of {target} reaches",
    Step.BLAST: "the blast against {target}",
    Step.REPAIR_ROLL: "repairs aboard {ship}",
    Step.PRIORITY_TEST: "the Leadership test for {ship} to pick out {target}",
    Step.INTERCEPT_WAVE: "the {gun} of {ship} against {wave}",
    Step.SHELL: "the shell's hits on {target}",
    Step.HAZARD: "debris against {target}",
    Step.SALVO_HAZARD: "the loss of {marker} among blast markers",
    Step.WAVE_HAZARD: "the loss of {wave} among blast markers",
    Step.CLEARING: "how many blast markers clear",
    Step.RAM_TEST: "the Leadership test for {ship} to ram {target}",
    Step.RAMMING: "the ram of {ship} against {target}",
    Step.BOARDING: "the boarders from {ship}",
    Step.BOARDING_CRITICAL: "a critical on {target} from the boarding action",
    Step.DISENGAGE_TEST: "the test for {ship} to disengage",
    Step.CRAFT_SAVES: "saves for {wave}",
    Step.FLAK: "the turrets of {target} against {wave}",
    Step.ATTACK_RUN: "the attacks of one bomber squadron on {target}",
    Step.BOMBS: "bombers against the Armour of {target}",
}
_LATER_DRAWS = {
    EXTRA_DAMAGE: "extra damage to {target}",
    SCATTER_WAY: "the way that the shell scatters, on a clock whose 12 is straight on",
    SCATTER_DISTANCE: "how far the shell scatters",
}


class TorpedoNarrator(FightNarrator[Setup, Names]):
    cost_model_type = TorpedoCostModel

    def __init__(
        self, setup: Setup, names: Names, guns: GunLabels, classes: dict[int, str]
    ) -> None:
        super().__init__(setup, names)
        self.guns, self.classes = guns, classes

    @property
    def zone_names(self) -> Sequence[str]:
        return self.mission.zone_names if self.mission else ()

    def _fill(self, template: str, state: State) -> str:
        task, marker = state.task, state.markers[state.task.marker]
        return template.format(
            ship=self.names[task.ship],
            target=self.names[task.target],
            gun=[*self.guns[task.ship], ""][task.gun],
            wave=wave_name(task.wave, state.waves[task.wave]),
            squadrons=counted(task.amount, "squadron"),
            marker=marker_name(task.marker, marker),
            salvo=salvo(marker.side, marker.strength, marker.torpedo),
            repairs=counted(task.amount, "repair"),
        )

    def question(self, state: State) -> str:
        task = state.task
        if state.progress.is_rolling:
            return "A roll is due."
        if state.phase == Phase.OVER:
            return self.with_outcome(state, _QUESTIONS[Step.NONE])
        if task.step == Step.BRACE:
            return self._fill(f"{_THREATS[task.source]}. Does it brace?", state)
        if task.step != Step.HELM:
            return self._fill(_QUESTIONS.get(task.step, "A roll is due."), state)
        ship, name = state.ships[task.ship], self.names[task.ship]
        if may_take_orders(state, ship):
            return f"Round {state.round_number}: what are {possessive(name)} orders?"
        under = f" on {ORDER_NAMES[ship.order]}" if ship.order else ""
        return f"Round {state.round_number}: how does {name} move{under}?"

    def name_own_roll(self, state: State, roll: Roll) -> str:
        task = state.task
        if roll.why in _LATER_DRAWS:
            return self._fill(_LATER_DRAWS[roll.why], state)
        if roll.why == REPLY and task.step == Step.BOARDING:
            return f"the defenders of {self.names[state.ships[task.ship].boarding - 1]}"
        if roll.why == REPLY:
            return self._fill("the harm that {target} does to {ship} in the crash", state)
        is_nova = self.setup.designs[task.ship].guns[task.gun].kind == GunKind.NOVA_CANNON
        again = "the re-roll for " if roll.why == REROLL else ""
        if task.step == Step.GUNNERY and is_nova:
            faces = {5: "5 or 6", 6: "6"}.get(roll.target, f"{roll.target} or more")
            return f"{again}the scatter die of {self.names[task.ship]}, on which {faces} is a hit"
        return again + self._fill(_ROLLS[state.task.step], state)

    def tell(self, event: Event, viewer: int | None) -> str:
        return tell(self.setup, self.names, event)

    def restates_choice(self, event: Event) -> bool:
        return event.kind == EventKind.REPAIRED

    def odds(self, state: State, action: int) -> str:
        return odds_text(self.setup, self.names, self.zone_names, state, action)

    def describe(self, state: State, action: int) -> str:
        kind, _, option, target = parts_of(action)
        index, name = state.task.ship, self.names[state.task.ship]
        enemy = first_of(1 - side_of(index)) + target % FLEET
        match kind:
            case ActionKind.ORDER:
                is_shared = size_of(taking_orders(self.setup, state, index)) > 1
                whom = " for its squadron" * is_shared
                return f"{name} orders {ORDER_NAMES[SpecialOrder(option)]}{whom}"
            case ActionKind.MOVE | ActionKind.MOVE_AND_TURN:
                return f"{name} {self._course(state, action)}"
            case ActionKind.NEXT:
                verb = "moves" if state.phase == Phase.MOVEMENT else "shoots"
                return f"{self.names[first_of(state.side) + target]} {verb} first"
            case ActionKind.DISENGAGE:
                return f"{name} will try to disengage after its move"
            case ActionKind.RAM:
                return f"{name} tries to ram {self.names[enemy]}"
            case ActionKind.BOARD:
                moving = f"{self._course(state, action)}, and " * (state.task.step == Step.HELM)
                return f"{name} {moving}boards {self.names[enemy]}"
            case ActionKind.FIRE:
                hulk = "the hulk of " if state.ships[enemy].fate == Fate.HULK else ""
                return (
                    f"{self._firing(state)} {hulk}{self.names[enemy]}{self._joined(state, enemy)}"
                )
            case ActionKind.INTERCEPT:
                return f"{self._firing(state)} {marker_name(target, state.markers[target])}"
            case ActionKind.INTERCEPT_WAVE:
                return f"{self._firing(state)} {wave_name(target, state.waves[target])}"
            case ActionKind.LAUNCH | ActionKind.AIM:
                design = self.setup.designs[index]
                noun = f"{torpedo_kind(design.torpedo)}torpedo"
                launched = counted(salvo_strength(design, state.ships[index]), noun, f"{noun}es")
                aim = f", straight at {self.names[enemy]}" * (kind == ActionKind.AIM)
                return f"{name} launches {launched} {way(degrees_of(state, action))}{aim}"
            case ActionKind.SCRAMBLE:
                return f"{name} launches {squadrons(option, target)}"
            case ActionKind.ESCORT:
                return f"{name} sends {squadrons(Craft.FIGHTERS, target)} with that wave"
            case ActionKind.STEER:
                degrees = degrees_of(state, action)
                steered = f"turns {way(degrees)}" if degrees else "holds its course"
                return capitalised(f"{self._fill('{marker}', state)} {steered}")
            case ActionKind.ASPECT:
                return f"{self.names[state.task.target]} counts as {ASPECT_NAMES[Aspect(option)]}"
            case ActionKind.BRACE:
                return self._fill("{target} tries to brace", state)
            case ActionKind.REPAIR:
                return repair(name, Critical(option))
        if state.task.step == Step.FLY:
            return capitalised(f"{self._fill('{wave}', state)} {self._flight(state, action)}")
        if state.task.step == Step.SCRAMBLE and state.ships[index].fired[BAYS]:
            return f"{name} launches no more"
        return self._fill(_PASSES[state.task.step], state)

    def _firing(self, state: State) -> str:
        return self._fill("{ship} fires its {gun} at", state)

    def _joined(self, state: State, target: int) -> str:
        index, gun, after = state.task.ship, state.task.gun, state.copy()
        design = self.setup.designs[index]
        if not design.squadron or design.guns[gun].kind == GunKind.NOVA_CANNON:
            return ""
        combine_fire(self.setup, after, index, gun, target, True)
        ships = enumerate(zip(state.ships, after.ships, strict=True))
        others = [self.names[n] for n, (before, now) in ships if before != now and n != index]
        return f", along with {in_words(others)}" * bool(others)

    def _course(self, state: State, action: int) -> str:
        course_taken(self.setup, state, action, course := Course())
        steps = course_steps(course, "moves ", "turns ")
        straight = " straight ahead" * (len(steps) == 1 and not any(course.turns))
        return (", then ".join(steps) or "holds its station") + straight

    def _flight(self, state: State, action: int) -> str:
        (kind, _, _, target), wave = parts_of(action), state.waves[state.task.wave]
        if kind == ActionKind.PASS:
            return "stays on patrol" if wave.guarding else "holds its position"
        if kind == ActionKind.RECALL:
            return "is recalled"
        if is_free(action):
            return self.name_free_order(action).replace("fly", "flies")
        if kind == ActionKind.CHASE:
            goal, verb = wave_name(target, state.waves[target]), "intercepts"
        elif kind == ActionKind.CHASE_SALVO:
            goal, verb = marker_name(target, state.markers[target]), "intercepts"
        elif kind == ActionKind.GUARD:
            goal, verb = self.names[first_of(wave.side) + target], "goes on patrol over"
        else:
            goal, verb = self.names[first_of(1 - wave.side) + target], "attacks"
        is_reached = gap_of(self.setup, state, action) <= wave.speed
        return f"{verb if is_reached else f'flies {length(wave.speed)} towards'} {goal}"

    def read_free_order(self, state: State, text: str) -> int | None:
        action = read_order(self.setup, state, self.names[state.task.ship], text)
        if action is not None and self.setup.mission.restricts_moves:
            check_order(self.setup, state, self.mission, action)
        return action

    def name_free_order(self, action: int) -> str:
        return name_order(action)

    def free_order_hint(self, state: State) -> str:
        return hint_for(self.setup, state)
