"""Quick averages of what an attack will do, for the script, the observation and the odds."""

from ....rules.core import Record, compiled
from ..rules.abilities import any_has
from ..rules.codes import MAX_ATTACKS, MAX_DICE, NO_SAVE, Ability, Ammunition, Pattern
from ..rules.combat.arms import blade_of, to_hit_with_grenades, uses_grenades
from ..rules.combat.blows import allows_cover
from ..rules.combat.tables import (
    IGNORES_ARMOUR,
    armour_dice,
    best_save,
    chance_on,
    chance_to_reach,
    is_linked_template,
    kills_outright,
    melee_strength,
    modified,
    rerolls_wounds,
    to_hit,
    to_hit_in_melee,
    to_ignore,
    to_wound_with,
)
from ..rules.combat.targets import in_the_front, is_relentless, loaded, shots_each
from ..rules.facts import RollKind
from ..rules.house_rules import bonus, may_reroll, model_of, more_dice, with_more_dice
from ..rules.records import Group, Setup, Squad, State, Unit, Weapon
from ..rules.tokens import front_group, is_aboard, model_count, squad_of, unit_of

WRECKS = 0.4  # of a walker, as what a penetrating hit takes on average
MELTA_DIE = 3  # about what it adds
BLAST_LANDS = 0.5
NEAR, FAR = 9.0, 20.0  # inches that stand for short and long range
CHARGE_REACH = 10  # inches' walk to an enemy that a charge can end beside
ENEMY_REACH = 16  # from which one could move and charge


class Modifiers(Record):
    """What the house rules do to one unit's attack on another. All zeros without any."""

    hit: int
    wound: int
    save: int
    penetration: int
    dice: int
    # These are set only where every failure is re-rolled.
    rerolls_hits: bool
    rerolls_wounds: bool
    rerolls_saves: bool


@compiled
def _rerolls_all(setup: Setup, state: State, roll: RollKind, token: int, target: int) -> bool:
    return may_reroll(setup, state, roll, token, target, MAX_DICE) == MAX_DICE


@compiled
def find_modifiers(
    setup: Setup, state: State, roll: RollKind, token: int, victim: int, found: Modifiers
) -> Modifiers:
    """Fill a zeroed `found`. `roll` is the kind of roll to hit."""
    if setup.mission.rule_count:
        found.hit = bonus(setup, state, roll, token, victim)
        found.wound = bonus(setup, state, RollKind.WOUND, token, victim)
        found.save = bonus(setup, state, RollKind.SAVE, victim, token)
        found.penetration = bonus(setup, state, RollKind.PENETRATION, token, victim)
        found.dice = more_dice(setup, state, roll, token, victim)
        found.rerolls_hits = _rerolls_all(setup, state, roll, token, victim)
        found.rerolls_wounds = _rerolls_all(setup, state, RollKind.WOUND, token, victim)
        found.rerolls_saves = _rerolls_all(setup, state, RollKind.SAVE, victim, token)
    return found


@compiled
def with_reroll(chance: float, rerolls: bool) -> float:
    return chance * (2.0 - chance) if rerolls else chance


@compiled
def chance_unsaved(model: Group, ap: int, cover: int, rules: Modifiers) -> float:
    fails = 1.0 - chance_on(modified(best_save(model, ap, cover), rules.save))
    return fails * fails if rules.rerolls_saves else fails


@compiled
def chance_to_wound(
    model: Group, weapon: Weapon, strength: int, cover: int, rules: Modifiers
) -> float:
    """That a hit wounds, and is neither saved nor ignored. This is exact."""
    wounds = chance_on(modified(to_wound_with(weapon, strength, model.toughness), rules.wound))
    rerolls = rules.rerolls_wounds or rerolls_wounds(weapon, strength, model.toughness)
    tries = 2.0 - wounds if rerolls else 1.0
    felt = chance_unsaved(model, weapon.ap, cover, rules)
    if model.feel_no_pain:
        felt *= 1.0 - chance_on(to_ignore(model, strength, weapon.ap))
    if not weapon.rending:
        return tries * wounds * felt
    rent = chance_unsaved(model, min(weapon.ap, IGNORES_ARMOUR), cover, rules)
    return tries * ((wounds - 1 / 6) * felt + rent / 6)


@compiled
def chance_to_penetrate(weapon: Weapon, strength: int, armour: int, count: int) -> float:
    """With so many dice. This is exact."""
    chance = chance_to_reach(armour + 1 - strength, count, weapon.rending)
    if is_linked_template(weapon):
        chance *= 2.0 - chance_to_reach(armour - strength, count, weapon.rending)
    return chance


@compiled
def _toll_of_hit(
    foe: Unit,
    model: Group,
    weapon: Weapon,
    strength: int,
    cover: int,
    inches: float,
    rules: Modifiers,
) -> float:
    """The models that one hit removes on average."""
    if foe.armour == 0:
        each = 1.0 if kills_outright(strength, model) else 1.0 / max(1, model.wounds)
        return chance_to_wound(model, weapon, strength, cover, rules) * each
    count, strength = armour_dice(weapon, inches), strength + rules.penetration
    if weapon.melta and count == 2:
        strength, count = strength + MELTA_DIE, 1
    unsaved = chance_unsaved(model, weapon.ap, cover, rules)
    return unsaved * WRECKS * chance_to_penetrate(weapon, strength, foe.armour, count)


@compiled
def chance_to_hit(gun: Weapon, bs: int, rules: Modifiers) -> float:
    """This is exact."""
    chance = chance_on(modified(to_hit(bs), rules.hit))
    return with_reroll(chance, gun.rerolls_hits or rules.rerolls_hits)


@compiled
def _hits_per_shot(setup: Setup, gun: Weapon, bs: int, models: int, rules: Modifiers) -> float:
    if gun.pattern == Pattern.SHOTS:
        return chance_to_hit(gun, bs, rules)
    if gun.pattern == Pattern.TEMPLATE:
        return 3.5
    most = (
        setup.rulings.blast_models
        if gun.pattern == Pattern.BLAST
        else setup.rulings.large_blast_models
    )
    return with_reroll(BLAST_LANDS, gun.rerolls_hits) * min(most, models)


@compiled
def volley_toll(
    setup: Setup,
    state: State,
    token: int,
    victim: int,
    inches: float,
    has_moved: bool,
    cover: int,
    ammunition: Ammunition,
) -> float:
    """The models that a volley removes on average, if there were enough of them."""
    unit, squad, toll = unit_of(setup, state, token), squad_of(state, token), 0.0
    foe, theirs = unit_of(setup, state, victim), squad_of(state, victim)
    models, model = (
        model_count(theirs),
        model_of(setup, state, victim, front_group(theirs), Group()),
    )
    rules, spare = find_modifiers(setup, state, RollKind.HIT, token, victim, Modifiers()), Group()
    for place in range(unit.group_count):
        group = model_of(setup, state, token, place, spare)
        count = (
            in_the_front(setup, state, token, place)
            if is_aboard(state, token)
            else squad.models[place]
        )
        for number in range(squad.weapons_lost, group.gun_count if count else 0):
            gun = group.guns[loaded(group, number, ammunition)]
            shots = count * shots_each(gun, inches, has_moved and not is_relentless(unit, place))
            if shots:
                saved_by = cover if allows_cover(gun) else NO_SAVE
                each = _toll_of_hit(foe, model, gun, gun.strength, saved_by, inches, rules)
                if gun.pattern == Pattern.SHOTS:
                    shots = with_more_dice(shots, rules.dice, MAX_ATTACKS)
                toll += shots * _hits_per_shot(setup, gun, group.bs, models, rules) * each
    return toll


@compiled
def shooting_toll(
    setup: Setup, state: State, token: int, victim: int, inches: float, has_moved: bool, cover: int
) -> float:
    """With the better of its guns' profiles."""
    best = 0.0
    for choice in range(1 + unit_of(setup, state, token).has_alternatives):
        toll = volley_toll(
            setup, state, token, victim, inches, has_moved, cover, Ammunition(choice)
        )
        best = max(best, toll)
    return best


@compiled
def arm_against(model: Group, blade: Weapon, foe: Unit, theirs: Squad, charging: bool) -> Weapon:
    return model.grenades if uses_grenades(model, blade, charging, foe, theirs) else blade


@compiled
def chance_to_strike(
    model: Group, arm: Weapon, foe: Group, theirs: Squad, rules: Modifiers
) -> float:
    """That a blow hits. This is exact."""
    if arm.grenade:
        needed = to_hit_with_grenades(model, foe, theirs)
    else:
        needed = to_hit_in_melee(model.ws, foe.ws)
    return with_reroll(
        chance_on(modified(needed, rules.hit)), arm.rerolls_hits or rules.rerolls_hits
    )


@compiled
def melee_toll(setup: Setup, state: State, token: int, victim: int, charging: bool) -> float:
    unit, squad, toll = unit_of(setup, state, token), squad_of(state, token), 0.0
    foe, theirs = unit_of(setup, state, victim), squad_of(state, victim)
    model, spare = model_of(setup, state, victim, front_group(theirs), Group()), Group()
    rules = find_modifiers(setup, state, RollKind.MELEE, token, victim, Modifiers())
    gained = charging and not any_has(foe, theirs, Ability.DEFENSIVE_GRENADES)
    for place in range(unit.group_count):
        if squad.models[place]:
            group = model_of(setup, state, token, place, spare)
            arm = arm_against(group, blade_of(setup, unit, squad, place), foe, theirs, charging)
            attacks = squad.models[place] * (1 if arm.grenade else group.attacks + gained)
            attacks = with_more_dice(attacks, rules.dice, MAX_ATTACKS) if attacks else 0
            each = _toll_of_hit(
                foe, model, arm, melee_strength(group, arm, charging), NO_SAVE, 0.0, rules
            )
            toll += attacks * chance_to_strike(group, arm, model, theirs, rules) * each
    return toll
