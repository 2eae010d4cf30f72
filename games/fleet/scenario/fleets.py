"""One fleet, from its file entry to its records."""

from dataclasses import dataclass

from ....scenarios.files.documents import FieldError, Place
from ....scenarios.schema.model import given_or
from ....scenarios.schema.naming import find_name
from ..rules.codes import (
    FIRST_STAFF,
    FLAG,
    IN_LINE,
    MAX_DAMAGE,
    MAX_RATING,
    MAX_TYPES,
    MAX_UNITS,
    VACANT,
    Condition,
    Element,
    ElementOrder,
    Phase,
    Presence,
)
from ..rules.records import Fleet, Formation, Roster, Setup, State
from ..rules.rulings import RulingsFile
from ..rules.units import add_free, add_locked, is_manned, set_presence
from .menus import UnitTypes, build_type
from .muster import ELEMENT_KEYS, Muster
from .schema import CommanderFile, ElementFile, StackFile

NAMELESS_WORD = "nameless"


def flagship_types(muster: Muster, types: UnitTypes) -> tuple[int, ...]:
    found = []
    for place, officer in muster.commanders.values():
        if officer.flagship is None:
            raise FieldError(
                place, "needs a flagship, as in {name: Admiral, flagship: heavy, element: wing2}."
            )
        found.append(types.number_of(officer.flagship, (*place, "flagship")))
    return tuple(found)


def in_line(element: Element, place: Place) -> Element:
    if element == Element.TRAIN:
        raise FieldError(place, "must be the Screen or a Wing: the Train doesn't fight.")
    return element


@dataclass
class FleetBuilder:
    """Fills in one side of a state whose phase and turn are already set."""

    muster: Muster
    types: UnitTypes
    rulings: RulingsFile
    setup: Setup
    state: State
    side: int

    @property
    def roster(self) -> Roster:
        return self.setup.rosters[self.side]

    @property
    def fleet(self) -> Fleet:
        return self.state.fleets[self.side]

    def build(self, enemy_names: tuple[str, ...]) -> None:
        self._build_roster()
        self._build_units()
        for element in map(Element, range(IN_LINE)):
            place = (*self.muster.place, ELEMENT_KEYS[element])
            self._build_status(self.muster.status(element), self.fleet.elements[element], place)
        self._build_officers(enemy_names)
        self._build_withdrawals()
        self._build_flag()
        self._build_tracks()

    def _only_while_planning(self, is_given: object, place: Place) -> None:
        if is_given and (self.state.phase, self.state.side) != (Phase.PLANNING, self.side):
            raise FieldError(
                place, "is only for this side's own Planning. Set that under 'turn', or remove it."
            )

    def _only_in_a_mission(self, is_given: object, place: Place) -> None:
        if is_given and not self.setup.mission.is_set:
            raise FieldError(place, "is only for a battle with a mission or house rules.")

    def _only_from(self, phase: Phase, is_given: object, place: Place) -> None:
        if is_given and self.state.phase < phase:
            raise FieldError(
                place, f"can't be so before the {phase.name.lower()} phase. Set that under 'turn'."
            )

    def _only_until_rolled(self, is_given: object, place: Place) -> None:
        """An order is given in its side's Execution, and is gone once its side's Results are."""
        state = self.state
        waits_to_order = state.phase == Phase.EXECUTION and state.side != self.side == state.winner
        if is_given and waits_to_order:
            raise FieldError(place, "can't be given yet: the loser of the Initiative orders first.")
        is_first = (self.side == state.winner) != self.rulings.loser_strikes_first
        has_rolled = state.phase == Phase.RESULTS and state.side != self.side and is_first
        if is_given and (has_rolled or state.phase > Phase.RESULTS):
            raise FieldError(place, "has been rolled by this point in the round. Remove it.")

    def _build_roster(self) -> None:
        roster, muster = self.roster, self.muster
        roster.stress_gauge, roster.cohesion = (
            muster.rating("stress_gauge"),
            muster.rating("cohesion"),
        )
        flagships = dict(enumerate(flagship_types(muster, self.types), MAX_TYPES))
        for slot, number in (
            {each: each for each in range(len(self.types.listed))} | flagships
        ).items():
            roster.types[slot] = build_type(self.types.listed[number], self.rulings)
            roster.slots[roster.slot_count] = slot
            roster.slot_count += 1
        for index, (_, officer) in (muster.commanders | muster.staff).items():
            roster.dice[index] = officer.dice or self.rulings.character_dice

    def _build_units(self) -> None:
        listed: list[tuple[Place, Element | None, int, int, StackFile | CommanderFile]] = [
            (place, element, self.types.number_of(stack.type, place), stack.count, stack)
            for element in Element
            for place, stack in self.muster.stacks(element)
        ]
        for index, (place, officer) in self.muster.commanders.items():
            listed.append((place, officer.element, MAX_TYPES + index, 1, officer))
        whole = sum(count * self.roster.types[slot].defense for _, _, slot, count, _ in listed)
        for place, element, slot, count, entry in listed:
            self._count_losses(
                place, Element.TRAIN if element is None else element, slot, count, entry
            )
        listed = [each for each in listed if each[-1].condition != Condition.OVERRUN]
        if (units := sum(each[3] for each in listed)) > MAX_UNITS:
            raise FieldError(
                self.muster.place,
                f"has {units} units, flagships included, and the limit is {MAX_UNITS}.",
            )
        self.roster.strength = self.muster.file.strength or min(whole, MAX_DAMAGE)
        left = sum(count * self.roster.types[slot].defense for _, _, slot, count, _ in listed)
        if self.roster.strength < left:
            raise FieldError(
                (*self.muster.place, "strength"),
                f"is the fleet's starting Defense, so it can't be below the {left} listed.",
            )
        for place, element, slot, count, entry in listed:
            if element is None:
                raise FieldError(
                    place,
                    "needs an 'element' for the flagship: screen, wing1, wing2, wing3 or train.",
                )
            self._add_units(place, element, slot, count, entry)

    def _count_losses(
        self,
        place: Place,
        element: Element,
        slot: int,
        count: int,
        entry: StackFile | CommanderFile,
    ) -> None:
        if entry.captured and entry.condition != Condition.OVERRUN:
            raise FieldError((*place, "captured"), "needs 'condition: overrun'.")
        if entry.condition == Condition.OVERRUN and self.setup.mission.is_set:
            stack = self.fleet.elements[element].stacks[slot]
            fate = "captured" if entry.captured else "destroyed"
            setattr(stack, fate, min(MAX_UNITS, getattr(stack, fate) + count))

    def _add_units(
        self,
        place: Place,
        element: Element,
        slot: int,
        count: int,
        entry: StackFile | CommanderFile,
    ) -> None:
        formation = self.fleet.elements[element]
        self._only_while_planning(entry.moved, (*place, "moved"))
        if entry.melee is None:
            add_free(formation, self.roster.types[slot], slot, entry.condition, count)
            formation.stacks[slot].moved[entry.condition] += count * entry.moved
        elif entry.condition == Condition.BROKEN or entry.moved or element == Element.TRAIN:
            raise FieldError(
                (*place, "melee"),
                "can't hold a unit that is Broken, has just moved or is in the Train.",
            )
        else:
            add_locked(
                formation, slot, in_line(entry.melee, (*place, "melee")), entry.condition, count
            )

    def _build_status(self, file: ElementFile, formation: Formation, place: Place) -> None:
        self._only_while_planning(file.reformed, (*place, "reformed"))
        has_rules = self.setup.mission.is_set  # a house rule may deal damage as a round begins
        self._only_from(Phase.PLANNING, (file.fell and not has_rules) or file.tactic, place)
        self._only_from(Phase.EXECUTION, file.orders, (*place, "orders"))
        self._only_from(Phase.RESULTS, file.guard or (file.damage and not has_rules), place)
        self._only_until_rolled({*file.orders} - {ElementOrder.DEFEND}, (*place, "orders"))
        if file.guard and self.state.phase > Phase.RIPOSTE:
            raise FieldError(
                (*place, "guard"), "has struck back by this point in the round. Remove it."
            )
        self._only_from(Phase.MELEE, file.melee_damage, (*place, "melee_damage"))
        formation.collapsed = not (is_manned(formation) or file.reformed)
        formation.advantage, formation.disadvantage = file.advantage, file.disadvantage
        formation.fell, formation.guard, formation.damage = file.fell, file.guard, file.damage
        if file.tactic:
            formation.bonus_order, formation.bonus_dice = file.tactic.order, file.tactic.dice
        for order in file.orders:
            formation.orders[order] = True
        if (ElementOrder.BARRAGE in file.orders) != (file.barrage_target is not None):
            raise FieldError(
                place, "needs both a barrage among its 'orders' and a 'barrage_target', or neither."
            )
        if ElementOrder.BARRAGE in file.orders and place[-1] == ELEMENT_KEYS[Element.SCREEN]:
            raise FieldError((*place, "orders"), "can't hold a barrage: the Screen never lays one.")
        if bool(file.guard) != (file.struck_by is not None):
            raise FieldError(
                place,
                "needs both 'guard' and the enemy element that it was 'struck_by', or neither.",
            )
        formation.barrage_target = file.barrage_target or Element.SCREEN
        formation.struck_by = in_line(file.struck_by or Element.SCREEN, (*place, "struck_by"))
        for blow in file.melee_damage:
            formation.melee_damage[in_line(blow.enemy, (*place, "melee_damage"))] = blow.damage

    def _build_officers(self, enemy_names: tuple[str, ...]) -> None:
        for index, (place, file) in self.muster.commanders.items():
            officer = self.fleet.officers[index]
            if file.condition == Condition.OVERRUN:
                officer.lost = True
                continue
            officer.element, officer.out = file.element or Element.SCREEN, file.out
            officer.beaten = file.beaten
            officer.has_acted = file.has_acted and not has_ordered(self.state, self.side)
            self._only_from(Phase.EXECUTION, file.has_acted or file.duel or file.beaten, place)
            self._only_until_rolled(file.duel, (*place, "duel"))
            if file.duel is not None:
                if index == FLAG:
                    raise FieldError((*place, "duel"), "is only for Line Officers.")
                rivals, what = enemy_names[:FIRST_STAFF], "an enemy Flag or Line Officer"
                officer.duelling, officer.rival = (
                    True,
                    find_name(file.duel, rivals, (*place, "duel"), what),
                )
        for index, (place, staff) in self.muster.staff.items():
            self._only_while_planning(staff.duties, (*place, "duties"))
            for duty in staff.duties:
                self.fleet.officers[index].duties[duty] += 1

    def _build_withdrawals(self) -> None:
        muster, fleet = self.muster, self.fleet
        for element in map(Element, range(IN_LINE)):
            file, formation = muster.status(element), fleet.elements[element]
            place = *muster.place, ELEMENT_KEYS[element]
            self._only_in_a_mission(file.withdrawing or file.withdrawn, place)
            self._only_from(Phase.EXECUTION, file.withdrawing, (*place, "withdrawing"))
            formation.withdrawing = file.withdrawing
            if not file.withdrawn:
                continue
            is_idle = {*file.orders} <= {ElementOrder.DEFEND} and not (
                file.withdrawing or file.guard
            )
            if formation.totals.locked or not is_idle:
                raise FieldError(
                    (*place, "withdrawn"), "can't be true of an element with orders, or in a melee."
                )
            set_presence(self.setup, self.state, self.side, element, Presence.WITHDRAWN)
        for key in "train_lost", "train_withdrawn":
            self._only_in_a_mission(getattr(muster.file, key), (*muster.place, key))
        fleet.train_lost = muster.file.train_lost
        if muster.file.train_withdrawn:
            if any(map(is_manned, fleet.elements[:IN_LINE])):
                place = *muster.place, "train_withdrawn"
                raise FieldError(place, "can't be true while the line has an active unit.")
            set_presence(self.setup, self.state, self.side, Element.TRAIN, Presence.WITHDRAWN)

    def _build_flag(self) -> None:
        holder, place = self.muster.file.flag_held_by, (*self.muster.place, "flag_held_by")
        is_gone = self.fleet.officers[FLAG].lost or self.fleet.officers[FLAG].away
        if holder is None:
            self.fleet.flag = VACANT if is_gone else FLAG
            return
        if not is_gone:
            raise FieldError(
                place, "is only for when the Flag Officer's flagship has 'condition: overrun'."
            )
        names = [
            name * (not (each.lost or each.away))
            for name, each in zip(self.muster.officer_names, self.fleet.officers, strict=True)
        ]
        self.fleet.flag = find_name(holder, [*names, NAMELESS_WORD], place, "a serving officer")

    def _build_tracks(self) -> None:
        file, fleet, state, place = self.muster.file, self.fleet, self.state, self.muster.place
        if (train := self.muster.rating("train")) > MAX_RATING:
            raise FieldError(
                place, f"has a combined Train of {train}, and the limit is {MAX_RATING}."
            )
        fleet.train, fleet.stress, fleet.free_cohesion = train, file.stress, file.free_cohesion
        fleet.cohesion = given_or(file.cohesion_left, usual_cohesion(state, self.side, self.roster))
        if fleet.cohesion > self.roster.cohesion:
            raise FieldError(
                (*place, "cohesion_left"),
                "is above the fleet's Cohesion. Put the rest in 'free_cohesion'.",
            )
        for key in ("has_supported", "has_tried_tactic", "advice"):
            self._only_while_planning(getattr(file, key), (*place, key))
            setattr(fleet, key, getattr(file, key))


def has_ordered(state: State, side: int) -> bool:
    is_done = state.phase == Phase.EXECUTION and state.side == state.winner != side
    return is_done or state.phase > Phase.EXECUTION


def usual_cohesion(state: State, side: int, roster: Roster) -> int:
    """What a side has left if it has paid for its orders so far, and for nothing else."""
    given = sum(sum(formation.orders) for formation in state.fleets[side].elements)
    return 0 if has_ordered(state, side) else max(0, roster.cohesion - given)
