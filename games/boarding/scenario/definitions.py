"""The keys of what a scenario can define and name: special rules, weapons and profiles."""

from typing import Annotated

from pydantic import Field

from ....scenarios.schema.catalogue import Definition
from ....scenarios.schema.model import Named, choice, key
from ....scenarios.schema.quantities import Measure, stock, whole
from ..rules import codes
from ..rules.codes import Firing, Pattern
from ..rules.rulings import OR_NONE, SaveRoll

MAX_GEAR = 8  # names in one list of weapons
MAX_RULES = 16  # likewise, of special rules

Characteristic = Annotated[int, stock(whole(0, codes.MAX_STAT))]
PositiveStat = Annotated[int, stock(whole(1, codes.MAX_STAT))]
Move = Annotated[int, stock(whole(0, codes.MAX_MOVE, unit=Measure.INCHES))]
Gear = Annotated[list[Named], Field(max_length=MAX_GEAR)]
OneName = Annotated[list[Named], Field(max_length=1)]
RuleNames = Annotated[list[Named], Field(max_length=MAX_RULES)]


class SpecialRuleFile(Definition):
    """A special rule. It has any of these effects, as in '{name: bionics, feel_no_pain: 6}'. Those
    for a weapon apply to a model's blows if the model has the rule. Those for a model apply to
    whoever carries a weapon that has it."""

    shared: bool | None = key(
        None, "A model's whole unit has the rule, and that model falls after the rest."
    )
    fearless: bool | None = key(None, "A unit of such models takes no tests.")
    steadfast: bool | None = key(
        None, "Its unit regroups without a test, at any strength, and is never run down."
    )
    stubborn: bool | None = key(None, "Its unit tests morale with no penalty.")
    fleet: bool | None = key(None, "A unit of such models may charge after running.")
    relentless: bool | None = key(None, "It shoots as if it had stood still, and may then charge.")
    turbo_boost: bool | None = key(None, "A unit of such models may turbo-boost.")
    furious_charge: bool | None = key(None, "It has +1 Strength and Initiative as it charges.")
    assault_grenades: bool | None = key(None, "Cover doesn't slow its charge.")
    defensive_grenades: bool | None = key(None, "Those who charge its unit gain no attack.")
    no_pursuit: bool | None = key(None, "Its unit can't run down a broken enemy.")
    no_instant_death: bool | None = key(None, "No Strength kills it outright.")
    stealth: bool | None = key(None, "Its cover saves are one better.")
    leader: bool | None = key(
        None, "It has joined its unit: it falls last, and is a victory point of its own."
    )
    feel_no_pain: SaveRoll | None = key(
        None, "The roll that ignores an unsaved wound. 7 or '-' is none."
    )
    rerolls_hits: bool | None = key(None, "The weapon re-rolls misses, as if twin-linked.")
    rerolls_wounds: bool | None = key(None, "The weapon re-rolls failures to wound.")
    rending: bool | None = key(None, "The weapon's 6s wound at AP2, and add a D3 against armour.")
    wounds_on: SaveRoll | None = key(
        None, "The weapon's roll to wound, whatever the Toughness. 7 or '-' leaves it to Strength."
    )
    ignores_cover: bool | None = key(None, "The gun allows no cover save.")
    extra_armour_die: bool | None = key(None, "The weapon rolls 2D6 against armour.")
    melta: bool | None = key(None, "The gun does so within half its range.")
    gets_hot: bool | None = key(None, "The gun can overheat.")
    pinning: bool | None = key(None, "The gun causes pinning tests.")


class WeaponFile(Definition):
    """A gun. For example, '{name: shotgun, range: 12, strength: 3, ap: 6, shots: 2}'."""

    range: Annotated[int, stock(whole(0, codes.MAX_RANGE, unit=Measure.INCHES))] | None = key(
        None, 'Its range; 8" for a new weapon that gives none.'
    )
    strength: PositiveStat | None = key(None, "Its Strength, which a new weapon needs.")
    ap: Annotated[int, whole(1, codes.NO_SAVE), OR_NONE] | None = key(
        None,
        "The best save that it ignores. 7 or '-' is none, as for a new weapon that gives none.",
    )
    shots: Annotated[int, stock(whole(1, codes.MAX_SHOTS))] | None = key(
        None, "Its shots; 1 for a new weapon that gives none."
    )
    type: Annotated[Firing, choice(Firing)] | None = key(
        None, "How it may move and fire; 'assault' for a new weapon that gives none."
    )
    pattern: Annotated[Pattern, choice(Pattern)] | None = key(None, "How it finds its hits.")
    melta: bool | None = key(None, "Whether it is a melta weapon.")
    gets_hot: bool | None = key(None, "Whether it can overheat.")
    pinning: bool | None = key(None, "Whether it causes pinning tests.")
    rules: RuleNames | None = key(None, "The names of its special rules, as in '[twin-linked]'.")
    alternative: OneName | None = key(
        None, "Another gun, as which it may fire instead. A missile's is the 'krak missile'."
    )


class MeleeWeaponFile(Definition):
    """A close-combat weapon or a grenade. For example, '{name: great blade, like: power weapon,
    strength: 6}'."""

    strength: Characteristic | None = key(None, "A Strength of its own. 0 is its wielder's.")
    doubles_strength: bool | None = key(None, "Whether it doubles its wielder's Strength.")
    strength_bonus: Annotated[int, whole(0, codes.MAX_STAT)] | None = key(
        None, "What it then adds to that."
    )
    ap: Annotated[int, whole(1, codes.NO_SAVE), OR_NONE] | None = key(
        None, "The best save that it ignores: 2 for a power weapon. 7 or '-' is none."
    )
    extra_attacks: Annotated[int, whole(0, codes.MAX_STAT)] | None = key(
        None, "The attacks that it adds, as a pair of claws adds 1."
    )
    one_handed: bool | None = key(None, "Whether a pistol in the other hand adds an attack.")
    unwieldy: bool | None = key(None, "Whether it strikes at Initiative 1, but on a walker.")
    grenade: bool | None = key(
        None, "Whether it is a grenade: one attack, against a walker or a door."
    )
    rules: RuleNames | None = key(None, "The names of its special rules, as in '[rending]'.")


class ProfileFile(Definition):
    """A profile. A new one has a trooper's stats, but no save or gun, where it doesn't say.
    For example, '{name: champion, like: marine, w: 2, melee: fist, rules: [leader]}'."""

    ws: Characteristic | None = key(None, "Weapon Skill.")
    bs: Characteristic | None = key(None, "Ballistic Skill.")
    s: PositiveStat | None = key(None, "Strength.")
    t: PositiveStat | None = key(None, "Toughness.")
    w: PositiveStat | None = key(None, "Wounds.")
    i: PositiveStat | None = key(None, "Initiative.")
    a: Characteristic | None = key(None, "Attacks.")
    ld: PositiveStat | None = key(None, "Leadership.")
    save: SaveRoll | None = key(None, "Its armour save, such as '3+'. 7 or '-' is none.")
    invulnerable: SaveRoll | None = key(
        None, "Its invulnerable save, such as '5+'. 7 or '-' is none."
    )
    armour: Annotated[int, stock(whole(0, codes.MAX_ARMOUR))] | None = key(
        None, "Any number but 0 makes it a walker with this Armour."
    )
    points: Annotated[int, stock(whole(1, codes.MAX_AMOUNT))] | None = key(
        None, "One model's cost. No rule reads it, but the commander weighs it."
    )
    fearless: bool | None = key(None, "Whether it is fearless. A unit is if all its models are.")
    weapons: Gear | None = key(None, "The names of its guns.")
    melee: Named | None = key(None, "The name of its close-combat weapon.")
    grenades: OneName | None = key(None, "The name of its grenades for use against armour.")
    move: Move | None = key(None, 'How far it moves; 6" for a new profile that gives none.')
    rules: RuleNames | None = key(
        None, "The names of its special rules, in place of any that it starts with."
    )
