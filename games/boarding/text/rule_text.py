"""What special rules do, as sentences that call them by the scenario's own names."""

from ....rules.core import Event
from ....rules.text.wording import counted
from ..rules.codes import KNOWN, Ability, EventKind, Step
from .words import Names

_ABILITIES = {
    (Ability.STEADFAST, Step.REGROUP_ROLL): "{who} regroups without a test ({rule}).",
    (Ability.STEADFAST, Step.SWEEP_ROLL): "{who} is caught, and fights on ({rule}).",
    (Ability.STUBBORN, Step.MORALE_ROLL): "{who} tests with no penalty ({rule}).",
    (Ability.NO_PURSUIT, Step.SWEEP_ROLL): "{who} gets away, as its enemy can't pursue.",
    (Ability.FLEET, Step.CONTACT): "It does so after running ({rule}).",
    (Ability.FURIOUS_CHARGE, Step.CONTACT): "It gains 1 Strength and 1 Initiative ({rule}).",
    (Ability.ASSAULT_GRENADES, Step.CONTACT): "The cover doesn't slow it ({rule}).",
    (Ability.DEFENSIVE_GRENADES, Step.CONTACT): "It meets grenades, and gains no attack.",
}


def of_a_special_rule(names: Names, event: Event) -> str:
    a, b, c, d, e = event.values
    match event.kind:
        case EventKind.REROLLED:
            return f"{names.who(a)} {_rerolled(names, Step(b), c, d, e)}."
        case EventKind.RENDED:
            rule, verb = (
                names.weapons[b].rules.get("rending", "rending"),
                "ignores" if c == 1 else "ignore",
            )
            return f"{c} of the wounds on {names.who(a)} {verb} armour ({rule})."
        case EventKind.IGNORED:
            rule = names.rule(a - KNOWN, "feel_no_pain")
            return f"{names.who(a)} shrugs off {d} of {c}, on {b}+ ({rule})."
        case EventKind.BOOSTED:
            cover = "has 3+ cover until its next turn" if b else "ends too near its start for cover"
            return f"{names.who(a)} turbo-boosts, and {cover}."
        case EventKind.ABILITY:
            rule = names.rule(a - KNOWN, Ability(b).name.lower())
            words = _ABILITIES.get((Ability(b), Step(c)), "{who} is {rule}.")
            return words.format(who=names.who(a), rule=rule)
        case EventKind.SLOWED:
            return "The cover slows it: without grenades, it strikes at Initiative 1."
        case EventKind.PART_LOST if c:
            return f"{names.who(a)} loses its {names.groups[a - KNOWN][b].profile}."
        case EventKind.PART_LOST:
            return f"Of {names.who(a)}, only those who joined it are left."
    return ""


def _rerolled(names: Names, step: Step, weapon: int, dice: int, passed: int) -> str:
    rules = names.weapons[weapon].rules
    if step == Step.WOUND_ROLL:
        effects = "rerolls_wounds", "wounds_on", "rerolls_hits"
        rule = next((rules[each] for each in effects if each in rules), "a special rule")
        failures = counted(dice, "failure")
        return f"re-rolls {failures} to wound ({rule}), for {_more(passed, 'wound')}"
    rule = rules.get("rerolls_hits", "twin-linked")
    if step in (Step.BLAST_ROLL, Step.ARMOUR_ROLL):
        return f"re-rolls {'the scatter' if step == Step.BLAST_ROLL else 'against armour'} ({rule})"
    return f"re-rolls {counted(dice, 'miss', 'misses')} ({rule}), for {_more(passed, 'hit')}"


def _more(count: int, noun: str) -> str:
    return counted(count, f"more {noun}") if count else f"no more {noun}s"
