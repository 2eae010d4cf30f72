"""A roster, which holds its own copy of every profile with any modifiers applied."""

from ....rules.core import VoidmindError
from ...files.spelling import loose_key
from ..section import MAX_ENTRIES, tidy
from .parsing import ListNode, as_number
from .selections import MAX_NUMBER, ArmyList, Profile, Selection


def roster_list(root: ListNode, name: str, origin: str) -> ArmyList:
    forces = root.under("forces")
    for force in forces:  # which grows, by those within each
        forces += force.under("forces")
    tops = [each for force in forces for each in force.under("selections")]
    if len(tops) > MAX_ENTRIES:
        raise VoidmindError(f"{origin}: has over {MAX_ENTRIES} selections.")
    selections = list(map(_selection, tops))
    rules = [tidy(each["name"]) for force in forces for each in force.under("rules")]
    return ArmyList(name, True, selections, rules)


def profile_of(element: ListNode) -> Profile:
    # Files from before BattleScribe 2.02 have `value` and `profileTypeName`.
    values = {e["name"]: e["$text"] or e["value"] for e in element.under("characteristics")}
    if not values:
        return Profile(tidy(element["name"]), "Rule", {"Description": element["description"]})
    return Profile(tidy(element["name"]), element["typeName"] or element["profileTypeName"], values)


def points_in(element: ListNode) -> list[ListNode]:
    """Its cost in points, if it states one. Other costs are of things such as command points."""
    costs = element.under("costs")
    return [each for each in costs if loose_key(each["name"]).startswith(("pt", "point"))][:1]


def _selection(element: ListNode) -> Selection:
    shown = [each for each in element.under("profiles", "rules") if each["hidden"] != "true"]
    inner = [each for each in element.under("selections") if as_number(each["number"], 1) >= 1]
    return Selection(
        tidy(element["name"]) or "Unnamed",
        element["type"],
        int(min(MAX_NUMBER, max(1, as_number(element["number"], 1)))),
        sum(as_number(each["value"]) for each in points_in(element)),
        tidy(element["customName"]),
        element["group"][:200],
        [profile_of(each) for each in shown],
        [_selection(each) for each in inner],
    )
