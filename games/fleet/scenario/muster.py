"""One side's entry as a single fleet: a Combined Fleet's parts are added up here."""

from dataclasses import dataclass
from functools import cached_property

from ....scenarios.files.documents import FieldError, Place
from ....scenarios.schema.model import given_or
from ....scenarios.schema.naming import names_by_index
from ..rules.codes import FIRST_LINE, FIRST_STAFF, FLAG, MAX_OFFICERS, Element
from .schema import (
    BattleFile,
    CommanderFile,
    ElementFile,
    FleetFile,
    MemberFile,
    StackFile,
    StaffFile,
)

DEFAULTS = {"stress_gauge": 8, "cohesion": 5, "train": 5}
ELEMENT_KEYS = "screen", "wing1", "wing2", "wing3", "reserve"


@dataclass(frozen=True)
class Muster:
    file: FleetFile
    place: Place

    @cached_property
    def parts(self) -> list[tuple[Place, MemberFile]]:
        members = [((*self.place, "fleets", n), each) for n, each in enumerate(self.file.fleets)]
        return [(self.place, self.file), *members]

    def rating(self, key: str) -> int:
        """The side's own; or else the Trains' sum, or the best Stress Gauge or Cohesion."""
        each = [given_or(getattr(fleet, key), DEFAULTS[key]) for fleet in self.file.fleets]
        combined = (sum if key == "train" else max)(each or [DEFAULTS[key]])
        return given_or(getattr(self.file, key), combined)

    def stacks(self, element: Element) -> list[tuple[Place, StackFile]]:
        key, found = ELEMENT_KEYS[element], []
        for place, part in self.parts:
            units = part.reserve if element == Element.TRAIN else getattr(part, key).units
            found += [((*place, key, number), stack) for number, stack in enumerate(units)]
        return found

    def status(self, element: Element) -> ElementFile:
        """All but an element's units belongs to the side as a whole."""
        key = ELEMENT_KEYS[element]
        for place, part in self.parts[1:]:
            if getattr(part, key).model_fields_set - {"units"}:
                raise FieldError(
                    (*place, key), f"can list only units. Put the rest under {self.place[0]}.{key}."
                )
        return getattr(self.file, key)

    @cached_property
    def commanders(self) -> dict[int, tuple[Place, CommanderFile]]:
        flags = [
            ((*place, "flag_officer"), part.flag_officer)
            for place, part in self.parts
            if part.flag_officer
        ]
        if not flags:
            example = "{name: Admiral, flagship: heavy, element: wing2}"
            raise FieldError(
                self.place,
                f"has no Flag Officer, and every fleet needs one. Add 'flag_officer: {example}'.",
            )
        if len(flags) > 1:
            raise FieldError(
                flags[1][0],
                "is a second Flag Officer, but a Combined Fleet has one. "
                "Make them a Line or Staff Officer.",
            )
        line = self._gathered("line_officers", FIRST_STAFF - FIRST_LINE, "Line Officers")
        return {FLAG: flags[0]} | dict(enumerate(line, FIRST_LINE))

    @cached_property
    def staff(self) -> dict[int, tuple[Place, StaffFile]]:
        if all(part.staff is None for _, part in self.parts):
            return {FIRST_STAFF: (self.place, StaffFile())}
        return dict(
            enumerate(
                self._gathered("staff", MAX_OFFICERS - FIRST_STAFF, "Staff Officers"), FIRST_STAFF
            )
        )

    def _gathered(self, key: str, most: int, title: str) -> list:
        found = [
            ((*place, key, number), officer)
            for place, part in self.parts
            for number, officer in enumerate(getattr(part, key) or ())
        ]
        if len(found) > most:
            raise FieldError(found[most][0], f"is one too many: a fleet can have {most} {title}.")
        return found

    @cached_property
    def officer_names(self) -> tuple[str, ...]:
        officers = self.commanders | self.staff
        listed = ((index, place, file) for index, (place, file) in officers.items())
        return names_by_index(listed, MAX_OFFICERS, _default_name)


def musters_in(file: BattleFile) -> list[Muster]:
    return [Muster(file.blue, ("blue",)), Muster(file.red, ("red",))]


def _default_name(index: int, officer: object) -> str:
    if index >= FIRST_STAFF:
        return f"Staff Officer {index - FIRST_STAFF + 1}"
    return f"Line Officer {index}" if index else "Flag Officer"
