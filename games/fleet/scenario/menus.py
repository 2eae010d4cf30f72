"""The unit types and Tactics of a scenario: the stock ones, then its own."""

from typing import Any

from ....rules.core.errors import did_you_mean
from ....scenarios.files.documents import FieldError, Place
from ....scenarios.files.spelling import plain_key
from ....scenarios.schema.catalogue import Catalogue
from ..rules.codes import MAX_TACTICS, MAX_TYPES, DefenseRule, Effect
from ..rules.records import UnitType
from ..rules.rulings import RulingsFile
from .schema import BattleFile, TacticFile, TypeFile

_FRIGATE, _CRUISER, _HEAVY = "Frigate Flotilla", "Cruiser Flotilla", "Heavy Squadron"
_SHORT = {"frigate": _FRIGATE, "cruiser": _CRUISER, "heavy": _HEAVY}
_ALIASES = _SHORT | {
    "frigates": _FRIGATE,
    "cruisers": _CRUISER,
    "heavies": _HEAVY,
    "heavys": _HEAVY,
}
TYPES = Catalogue(
    "unit_types",
    "a unit type",
    (
        TypeFile(name=_FRIGATE, mobility=3, firepower=1, defense=1, ew=2, barrage=False),
        TypeFile(name=_CRUISER, mobility=2, firepower=1, defense=1, ew=1, barrage=False),
        TypeFile(name=_HEAVY, mobility=1, firepower=2, defense=2, ew=0, barrage=True),
    ),
    TypeFile(name="plain", mobility=1, firepower=1, defense=1, ew=1, barrage=False),
    _ALIASES,
)


def stock_tactics(rulings: RulingsFile) -> Catalogue[TacticFile]:
    bonus = rulings.tactic_dice, rulings.tactic_difficulty
    stock = [
        TacticFile(name=name, effect=effect, amount=amount, difficulty=difficulty)
        for name, effect, amount, difficulty in (
            ("Concentrate Fire", Effect.ATTACK, *bonus),
            ("Close Ranks", Effect.DEFEND, *bonus),
            ("Full Ahead", Effect.CHARGE, *bonus),
            ("Unnerve Them", Effect.STRESS, 1, rulings.stress_tactic_difficulty),
        )
    ]
    return Catalogue("tactics", "a Tactic", stock, TacticFile(name="plain"))


def _numbered(catalogue: Catalogue[Any], most: int, plural: str) -> list[Any]:
    """In the order that actions count them. A stock one keeps its place when it is changed."""
    found = {each.name: each for each in catalogue.stock}
    for number, each in enumerate(catalogue.own):
        found[each.name] = each
        if len(found) > most:
            room = f"a scenario can add {most - len(catalogue.stock)} {plural}"
            raise FieldError((catalogue.key, number), f"is one too many: {room}.")
    return list(found.values())


class UnitTypes:
    def __init__(self, file: BattleFile) -> None:
        self.catalogue = TYPES.with_own(file.unit_types)
        self.listed: list[TypeFile] = _numbered(self.catalogue, MAX_TYPES, "types")
        self.names = tuple(each.name for each in self.listed)

    def short_names(self, number: int) -> list[str]:
        """Such as "cruisers"."""
        return [short for short, name in _ALIASES.items() if name == self.names[number]]

    def number_of(self, name: str, place: Place = ()) -> int:
        try:
            return self.names.index(self.catalogue.find(name).name)
        except FieldError:
            known = [*self.names, *_SHORT]
        longer = [each for each in known if plain_key(each).endswith(f"_{plain_key(name)}")]
        # Such as "4 Broken Arrow", whose first word was read as a condition.
        hint = f" Or write it as {{count: 4, type: {longer[0]}}}." if longer else ""
        raise FieldError(place, f"{name!r} isn't a unit type. {did_you_mean(name, known)}{hint}")


def build_type(file: TypeFile, rulings: RulingsFile) -> UnitType:
    step = file.defense if rulings.defense == DefenseRule.PER_STEP else 1
    return UnitType(**file.model_dump(exclude={"name", "like"}), step=step)


def tactics(file: BattleFile) -> list[TacticFile]:
    catalogue = stock_tactics(file.rulings).with_own(file.tactics)
    for number, tactic in enumerate(catalogue.own):
        if missing := [
            key for key, value in tactic if value is None and key not in ("like", "use")
        ]:
            advice = "is missing. Add it, or name a Tactic that this is 'like'."
            raise FieldError(("tactics", number, missing[0]), advice)
    return _numbered(catalogue, MAX_TACTICS, "Tactics")
