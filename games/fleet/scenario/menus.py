"""The unit types and Tactics of a scenario: the stock ones, then its own."""

from ....rules.core.errors import did_you_mean
from ....scenarios.files.documents import FieldError, Place
from ....scenarios.files.spelling import loose_key, matching, plain_key
from ....scenarios.schema.model import given_or
from ....scenarios.schema.naming import require_distinct
from ..rules.codes import MAX_TACTICS, MAX_TYPES, DefenseRule, Effect
from ..rules.records import UnitType
from ..rules.rulings import RulingsFile
from .schema import STOCK_TACTICS, STOCK_TYPES, BattleFile, TacticFile, TypeFile

STOCK = (
    TypeFile(name="Frigate Flotilla", mobility=3, firepower=1, defense=1, ew=2, barrage=False),
    TypeFile(name="Cruiser Flotilla", mobility=2, firepower=1, defense=1, ew=1, barrage=False),
    TypeFile(name="Heavy Squadron", mobility=1, firepower=2, defense=2, ew=0, barrage=True),
)


def _spellings(number: int, name: str) -> list[str]:
    """A type's name, or a stock type's first word, and their plurals."""
    forms = [name, name.split()[0]] if number < STOCK_TYPES else [name]
    plurals = ((form, f"{form}s", f"{form}es", f"{form[:-1]}ies") for form in forms)
    return [loose_key(each) for spellings in plurals for each in spellings]


def _number_of(name: str, types: list[TypeFile]) -> int | None:
    key, exact = loose_key(name), matching(name, [each.name for each in types])
    loose = [number for number, each in enumerate(types) if key in _spellings(number, each.name)]
    return next(iter(exact + loose), None)


def unit_types(file: BattleFile) -> list[TypeFile]:
    """A type named like a stock one changes that one."""
    types = list(STOCK)
    require_distinct(
        [(("unit_types", n), plain_key(each.name)) for n, each in enumerate(file.unit_types)]
    )
    for place, own in enumerate(file.unit_types):
        if (stock := _number_of(own.name, types[:STOCK_TYPES])) is not None:
            changes = own.model_dump(exclude={"name"}, exclude_none=True)
            types[stock] = types[stock].model_copy(update=changes)
        elif len(types) < MAX_TYPES:
            types.append(own)
        else:
            most = MAX_TYPES - STOCK_TYPES
            raise FieldError(
                ("unit_types", place), f"is one too many: a scenario can add {most} types."
            )
    return types


def find_type(name: str, types: list[TypeFile], place: Place) -> int:
    if (number := _number_of(name, types)) is None:
        known = [each.name for each in types] + ["frigate", "cruiser", "heavy"]
        longer = [each for each in known if plain_key(each).endswith(f"_{plain_key(name)}")]
        # Such as "4 Broken Arrow", whose first word was read as a condition.
        hint = f" Or write it as {{count: 4, type: {longer[0]}}}." if longer else ""
        raise FieldError(place, f"{name!r} isn't a unit type. {did_you_mean(name, known)}{hint}")
    return number


def build_type(file: TypeFile, rulings: RulingsFile) -> UnitType:
    defense = given_or(file.defense, 1)
    return UnitType(
        mobility=given_or(file.mobility, 1),
        firepower=given_or(file.firepower, 1),
        defense=defense,
        ew=given_or(file.ew, 1),
        barrage=bool(file.barrage),
        step=defense if rulings.defense == DefenseRule.PER_STEP else 1,
    )


def tactics(file: BattleFile) -> list[TacticFile]:
    """A Tactic named like a stock one changes that one."""
    rulings = file.rulings
    stock = [
        TacticFile(
            name=name,
            effect=effect,
            amount=rulings.tactic_dice,
            difficulty=rulings.tactic_difficulty,
        )
        for name, effect in (
            ("Concentrate Fire", Effect.ATTACK),
            ("Close Ranks", Effect.DEFEND),
            ("Full Ahead", Effect.CHARGE),
        )
    ]
    difficulty = rulings.stress_tactic_difficulty
    stock.append(
        TacticFile(name="Unnerve Them", effect=Effect.STRESS, amount=1, difficulty=difficulty)
    )
    require_distinct(
        [(("tactics", n), plain_key(each.name)) for n, each in enumerate(file.tactics)]
    )
    for place, own in enumerate(file.tactics):
        changes = {key: value for key, value in own if key != "name" and value is not None}
        if found := matching(own.name, [each.name for each in stock[:STOCK_TACTICS]]):
            stock[found[0]] = stock[found[0]].model_copy(update=changes)
        elif missing := [key for key, value in own if value is None]:
            raise FieldError(("tactics", place, missing[0]), "is missing. Add it.")
        elif len(stock) == MAX_TACTICS:
            most = MAX_TACTICS - STOCK_TACTICS
            raise FieldError(
                ("tactics", place), f"is one too many: a scenario can add {most} Tactics."
            )
        else:
            stock.append(own)
    return stock
