"""One army, from its file entry to its units, squads and tokens."""

from dataclasses import dataclass
from random import Random

from ....rules.core import Stream
from ....rules.missions.facts import has_bit
from ....scenarios.files import documents
from ....scenarios.files.documents import FieldError
from ....scenarios.files.spelling import plain_key
from ....scenarios.schema.model import given_or
from ....scenarios.schema.naming import find_name
from ..rules.blips import redeal
from ..rules.codes import MAX_ARMY_GROUPS, MAX_UNITS, NOWHERE, TOKENS, DeckSide, Ground, Place
from ..rules.records import Setup, Squad, State, Unit
from ..rules.tokens import model_count, occupant, put
from ..text.words import SIDE_NAMES, GroupNames
from .armoury import Armoury
from .deck_lookup import NumberedDeck
from .schema import ArmyFile, BlipFile, BoardingFile, TokenFile, UnitFile, UnitStatus
from .units import UnitBuilder

OFF_THE_SHIP = {
    each.name.lower(): each for each in (Place.WAITING, Place.RESERVE, Place.ARRIVED, Place.GONE)
}
# A damaged walker can be teleported off the ship, and a unit that charged can be killed.
_ONLY_ABOARD = UnitStatus.FALLING_BACK, UnitStatus.PINNED, UnitStatus.ENGAGED


def unit_names(file: BoardingFile, side: int, armoury: Armoury) -> list[str]:
    """By place in the army. A unit with no name is called by its models, such as "Marines A2"."""
    key = SIDE_NAMES[side]
    names, army = [""] * TOKENS, getattr(file, key)
    for number, unit in enumerate(army.units):
        first, outfit = next(iter(armoury.outfits_of(unit, (key, "units", number)).items()))
        plain, profile = unit.models[first], outfit.profile.name
        plural = "s" if plain.count > 1 and not profile.endswith("s") else ""
        names[number] = (
            unit.name or f"{profile[0].upper()}{profile[1:50]}{plural} {key[0].upper()}{number + 1}"
        )
    return names


def with_false_blips(names: list[str], count: int) -> list[str]:
    false = [f"false blip {number + 1}" for number in range(count)]
    return [*names[:MAX_UNITS], *false, *[""] * (TOKENS - MAX_UNITS - count)]


def false_blip_count(file: BoardingFile) -> int:
    return file.rulings.false_blips if file.rulings.blips else 0


@dataclass
class _Counter:
    """A token as the file gives it."""

    file: TokenFile
    here: documents.Place
    unit: int
    place: Place = Place.WAITING
    square: int = 0


@dataclass
class ArmyBuilder:
    scenario: BoardingFile
    side: int
    units: UnitBuilder
    layout: NumberedDeck
    setup: Setup
    state: State

    @property
    def army(self) -> ArmyFile:
        return getattr(self.scenario, SIDE_NAMES[self.side])

    def _company(self, unit: int) -> int:
        """The mask of the units that are awaited with this one, or 0 if it isn't awaited."""
        mission, first = self.setup.mission, self.side * TOKENS
        for number, arrival in enumerate(mission.arrivals[: mission.arrival_count]):
            is_awaited = not has_bit(self.state.progress.arrived, number)
            if is_awaited and has_bit(arrival.pieces, first + unit):
                return arrival.pieces >> first
        return 0

    def build(self) -> list[tuple[GroupNames, ...]]:
        """Returns the names of its groups, by place in the army."""
        key, first = SIDE_NAMES[self.side], self.side * TOKENS
        groups: list[tuple[GroupNames, ...]] = [()] * TOKENS
        if (count := sum(len(unit.models) for unit in self.army.units)) > MAX_ARMY_GROUPS:
            problem = f"has {count} groups of models, and an army can have {MAX_ARMY_GROUPS}."
            raise FieldError((key, "units"), problem)
        self.setup.unit_counts[self.side], self.state.points[self.side] = (
            len(self.army.units),
            self.army.points,
        )
        for number, file in enumerate(self.army.units):
            here = (key, "units", number)
            self.setup.units[first + number], groups[number] = self.units.build(file, here)
            self._build_squad(
                file, self.setup.units[first + number], self.state.squads[first + number], here
            )
        for place in range(first + MAX_UNITS, first + TOKENS):
            self.setup.units[place].move = 6
        names = with_false_blips(
            unit_names(self.scenario, self.side, self.units.armoury),
            false_blip_count(self.scenario),
        )
        counters = self._counters(names)
        for number, counter in self._numbered(counters).items():
            self._build_token(first + number, counter)
        self._build_knowledge(self._numbered(counters), names)
        return groups

    def _build_squad(self, file: UnitFile, unit: Unit, squad: Squad, here: documents.Place) -> None:
        if (file.escaped_by or file.captured) and plain_key(file.at) != "gone":
            raise FieldError(here, "has escaped or been captured, so it needs 'at: gone'.")
        if file.escaped_by and file.captured:
            raise FieldError((*here, "captured"), "can't stand beside 'escaped_by'.")
        squad.escaped_by, squad.captured = file.escaped_by, file.captured
        is_gone = plain_key(file.at) == "gone" and file.escaped_by == DeckSide.NONE
        for group, number in enumerate(self.units.armoury.casualty_order(file)):
            entry = file.models[number]
            left = 0 if is_gone else given_or(entry.left, entry.count)
            if left > entry.count or entry.wounds_taken >= (
                unit.groups[group].wounds if left else 1
            ):
                raise FieldError(
                    (*here, "models", number),
                    "has more models left, or more wounds taken, than it can.",
                )
            squad.models[group], squad.wounds_taken[group], squad.strikers[group] = (
                left,
                entry.wounds_taken,
                entry.strikers,
            )
        if not is_gone and model_count(squad) == 0:
            raise FieldError(here, "has no model left. Give it 'at: gone'.")
        if file.weapons_lost and not unit.armour:
            raise FieldError((*here, "weapons_lost"), "is only for a walker.")
        if unit.armour and {UnitStatus.FALLING_BACK, UnitStatus.PINNED} & set(file.status):
            raise FieldError((*here, "status"), "can't have a walker pinned or falling back.")
        squad.losses, squad.weapons_lost, squad.beaten_by = (
            file.losses,
            file.weapons_lost,
            file.beaten_by,
        )
        if file.combat:
            squad.combat, squad.suffered = file.combat.number, file.combat.suffered
            squad.haste = file.combat.haste
            squad.fought_at = self.layout.square(file.combat.at, (*here, "combat", "at"))
        for status in file.status:
            if status >= UnitStatus.FALLING_BACK:
                setattr(squad, status.name.lower(), True)

    def _counters(self, names: list[str]) -> list[_Counter]:
        """Blips with no identity stand for the units and false blips that aren't placed."""
        key, army, count = SIDE_NAMES[self.side], self.army, false_blip_count(self.scenario)
        if len(army.false_blips) > count:
            raise FieldError(
                (key, "false_blips"), f"lists more than the {count} that the rulings give."
            )
        false = [*army.false_blips, *[TokenFile()] * (count - len(army.false_blips))]
        counters = [_Counter(each, (key, "units", n), n) for n, each in enumerate(army.units)]
        counters += [
            _Counter(each, (key, "false_blips", n), MAX_UNITS + n) for n, each in enumerate(false)
        ]
        if army.blips:
            if not self.scenario.rulings.blips:
                raise FieldError((key, "blips"), "needs the ruling 'blips' on.")
            unplaced = [each.unit for each in counters if each.file.at is None]
            unplaced.sort(key=lambda unit: self._company(unit) > 0)
            if len(army.blips) > len(unplaced):
                raise FieldError(
                    (key, "blips"),
                    f"lists {len(army.blips)}, but only {len(unplaced)} units and false blips "
                    "have no 'at'.",
                )
            counters = [each for each in counters if each.file.at is not None]
            blips = [*army.blips, *[BlipFile()] * (len(unplaced) - len(army.blips))]
            counters += self._value(blips, unplaced, names)
        for counter in counters:
            at = plain_key(counter.file.at or "waiting")
            counter.place = OFF_THE_SHIP.get(at, Place.ABOARD)
            if counter.place == Place.ABOARD:
                counter.square = self.layout.square(counter.file.at or "", (*counter.here, "at"))
            if self._company(counter.unit):
                self._keep_waiting(counter, names)
        return counters

    def _keep_waiting(self, counter: _Counter, names: list[str]) -> None:
        """For a unit that is awaited, a square is where it will arrive."""
        if counter.place == Place.GONE:
            raise FieldError(counter.here, "has yet to arrive, so it can't be gone.")
        if counter.place == Place.ABOARD:
            if isinstance(counter.file, BlipFile):
                problem = f"would have to be {names[counter.unit]}, which has yet to arrive."
                raise FieldError(counter.here, problem)
            self.state.squads[self.side * TOKENS + counter.unit].due_at = counter.square + 1
        counter.place = Place.AWAITED

    def _value(
        self, blips: list[BlipFile], unplaced: list[int], names: list[str]
    ) -> list[_Counter]:
        counters = [
            _Counter(blip, (SIDE_NAMES[self.side], "blips", n), NOWHERE)
            for n, blip in enumerate(blips)
        ]
        for counter, blip in zip(counters, blips, strict=True):
            if blip.guess is not None:
                free = [name * (unit in unplaced) for unit, name in enumerate(names)]
                counter.unit = find_name(
                    blip.guess, free, (*counter.here, "guess"), "a unit with no 'at'"
                )
                unplaced.remove(counter.unit)
        for counter in counters:
            counter.unit = unplaced.pop(0) if counter.unit == NOWHERE else counter.unit
        return counters

    def _numbered(self, counters: list[_Counter]) -> dict[int, _Counter]:
        """Blips without a number take the free ones in map order, which gives nothing away."""
        numbered: dict[int, _Counter] = {}
        for counter in counters:
            if counter.file.blip is not None:
                place = *counter.here, "blip"
                if counter.file.blip > len(counters):
                    raise FieldError(
                        place,
                        f"must be from 1 to {len(counters)}, since this side has that many "
                        "counters: one for each unit and each false blip.",
                    )
                if counter.file.blip - 1 in numbered:
                    raise FieldError(place, "is the number of another blip of this side.")
                numbered[counter.file.blip - 1] = counter
        rest = sorted(
            (each for each in counters if each.file.blip is None),
            key=lambda each: (each.place == Place.AWAITED, -each.place, each.square),
        )
        if self.scenario.rulings.blips and self.scenario.rulings.blips_keep_numbers:
            # Reserves are rolled for in the open, so their order mustn't be the army list's.
            held = [n for n, each in enumerate(rest) if each.place == Place.RESERVE]
            mixed = Random(repr(self.layout.squares)).sample([rest[n] for n in held], len(held))
            for number, counter in zip(held, mixed, strict=True):
                rest[number] = counter
        free = (number for number in range(len(counters)) if number not in numbered)
        return numbered | dict(zip(list(free), rest, strict=True))

    def _build_token(self, index: int, counter: _Counter) -> None:
        state, token, file = self.state, self.state.tokens[index], counter.file
        token.unit, token.place, token.undeclared = (
            counter.unit,
            counter.place,
            isinstance(file, BlipFile),
        )
        for status in file.status:
            if status < UnitStatus.FALLING_BACK:
                setattr(token, status.name.lower(), True)
            elif not isinstance(file, UnitFile) or (
                counter.place != Place.ABOARD and status in _ONLY_ABOARD
            ):
                raise FieldError(
                    (*counter.here, "status"),
                    f"{status.name.lower()} is only for a unit on the ship.",
                )
            else:
                token.revealed = True
        if isinstance(file, BlipFile):
            token.doom = 0 if file.doom is None else file.doom + 1
            if token.revealed or (
                counter.place == Place.GONE and not (token.exposed and token.doom)
            ):
                raise FieldError(
                    counter.here,
                    "has no identity, so it can't be revealed or gone. List it under 'units'.",
                )
        elif token.exposed:
            raise FieldError(
                (*counter.here, "status"), "exposed is only for a blip with no identity."
            )
        else:
            token.revealed |= counter.place == Place.GONE or not self.scenario.rulings.blips
            token.revealed |= state.squads[self.side * TOKENS + counter.unit].due_at > 0
        is_unseen = not (token.revealed or token.undeclared or counter.place == Place.ABOARD)
        token.unnumbered |= file.blip is None
        token.unnumbered &= is_unseen and self.scenario.rulings.blips_keep_numbers
        if token.revealed and counter.unit >= MAX_UNITS and counter.place != Place.GONE:
            raise FieldError(
                counter.here, "is a false blip, which disappears once revealed. Give it 'at: gone'."
            )
        if counter.place == Place.ABOARD:
            label = self.layout.label(counter.square)
            if (
                occupant(state, counter.square) != NOWHERE
                or state.ground[counter.square] == Ground.DESTROYED
            ):
                raise FieldError(
                    (*counter.here, "at"), f"{label} is destroyed, or already has a unit on it."
                )
            is_walker = (
                self.setup.units[self.side * TOKENS + counter.unit].armour and not token.undeclared
            )
            if is_walker and self.setup.deck.squares[counter.square].narrow:
                raise FieldError((*counter.here, "at"), f"{label} is too narrow for a walker.")
            token.place = Place.WAITING
            put(state, index, counter.square)

    def _build_knowledge(self, counters: dict[int, _Counter], names: list[str]) -> None:
        first = self.side * TOKENS
        hidden = {
            each.unit
            for number, each in counters.items()
            if not self.state.tokens[first + number].revealed
        }
        for number, counter in counters.items():
            token, here = self.state.tokens[first + number], (*counter.here, "may_be")
            listed = counter.file.may_be
            allowed = (
                hidden
                if listed is None
                else hidden & {find_name(each, names, here, "in this army") for each in listed}
            )
            company = self._company(counter.unit)
            allowed = {unit for unit in allowed if self._company(unit) == company}
            if not (token.revealed or token.undeclared or counter.unit in allowed):
                raise FieldError(here, "must include the unit itself.")
            token.may_be = (
                1 << counter.unit if token.revealed else sum(1 << unit for unit in allowed)
            )
        misfits = any(
            not each.may_be >> each.unit & 1
            for each in self.state.tokens[first : first + len(counters)]
        )
        if misfits and not redeal(self.state, self.side, True, Stream()):
            raise FieldError(
                (SIDE_NAMES[self.side], "blips"),
                "can't each be a different unit. Widen a 'may_be'.",
            )
