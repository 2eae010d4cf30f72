"""`voidmind odds torpedo`: one salvo, or one wave of bombers, against one ship."""

from collections.abc import Collection
from typing import Annotated

from typer import Option

from ...evaluation.odds import Odds, require
from ...rules.core import VoidmindError
from ...rules.core.action_space import slug
from ...rules.core.errors import did_you_mean
from ...rules.text.wording import counted
from ...scenarios import load
from ...scenarios.files.spelling import plain_key
from .rules.codes import (
    FLEET,
    MAX_COUNT,
    MAX_HITS,
    MAX_STRENGTH,
    MAX_WAVE,
    Aspect,
    Fate,
    ShipType,
    Step,
    Torpedo,
    TorpedoRule,
)
from .rules.odds import salvo_odds, strike_odds
from .rules.records import Task
from .text.words import ASPECT_NAMES, make_up, torpedo_kind

_TARGETS = {slug(each): each for each in ShipType} | {"hulk": ShipType.CAPITAL}
_ASPECTS = {slug(each): each for each in Aspect}
_RULES = {slug(each): each for each in TorpedoRule}
_SPELLINGS = {"defense": "defence", "moving_away": "away"}


def command(
    salvo: Annotated[int, Option(help="The salvo's strength.", metavar="N")] = 6,
    target: Annotated[
        str, Option(help="escort, capital, defence or hulk.", metavar="TYPE")
    ] = "capital",
    aspect: Annotated[str, Option(help="closing, abeam or away.", metavar="NAME")] = "abeam",
    armour: Annotated[int, Option(help="The roll that penetrates it.", metavar="N")] = 5,
    turrets: Annotated[int, Option(help="The target's turrets.", metavar="N")] = 0,
    rule: Annotated[str, Option(help="house or rulebook.", metavar="NAME")] = "house",
    stationary: Annotated[bool, Option("--stationary", help="The target isn't moving.")] = False,
    guided: Annotated[bool, Option("--guided", help="Guided torpedoes.")] = False,
    boarding: Annotated[
        bool, Option("--boarding", help="Boarding torpedoes; each point is a raid.")
    ] = False,
    turned: Annotated[bool, Option("--turned", help="They turned in this phase.")] = False,
    bombers: Annotated[
        int, Option(help="Attack with so many bomber squadrons instead.", metavar="N")
    ] = 0,
    escorts: Annotated[int, Option(help="The fighter squadrons with them.", metavar="N")] = 0,
    settings: Annotated[
        list[str] | None,
        Option("--set", help="Change a ruling, such as six_always_hits=on.", metavar="NAME=VALUE"),
    ] = None,
) -> Odds:
    """Damage from one salvo or wave, before bracing and criticals.

    Example: voidmind odds torpedo --salvo 9 --target capital --aspect abeam --armour 5 --turrets 3
    """
    require("--salvo", salvo, 1, MAX_STRENGTH)
    require("--armour", armour, 2, 6)
    require("--turrets", turrets, 0, MAX_COUNT)
    require("--bombers", bombers, 0, MAX_WAVE)
    require("--escorts", escorts, 0, MAX_WAVE)
    if bombers:
        return _bombing(bombers, escorts, armour, turrets, settings)
    if escorts:
        raise VoidmindError("--escorts: only bombers have escorts. Add --bombers.")
    target, aspect = _read("--target", target, _TARGETS), _read("--aspect", aspect, _ASPECTS)
    rule, torpedo = _read("--rule", rule, _RULES), Torpedo(guided + 2 * boarding)
    if turned and not boarding:
        raise VoidmindError("--turned: only boarding torpedoes turn. Add --boarding.")
    marker = {"side": "blue", "strength": salvo, "at": [0, 0], "heading": 0, "torpedo": torpedo}
    struck = {"class": "platform", "type": _TARGETS[target], "hits": MAX_HITS, "armour": armour}
    struck |= {"turrets": turrets, "fate": Fate.HULK if target == "hulk" else Fate.FIGHTING}
    fleets = {"blue": ["frigate"], "red": [struck, "frigate"], "markers": [marker]}
    fight = load({"game": "torpedo", "rulings": {"torpedo_rule": rule}} | fleets)
    start = fight.with_settings(settings).start()
    start.state.ships[FLEET].stationary, start.state.markers[0].turned = stationary, turned
    start.state.task = Task(step=Step.TURRETS, target=FLEET, aspect=_ASPECTS[aspect])
    found = salvo_odds(start.setup, start.state)
    ship = f"{'stationary ' * stationary}{target}{' ship' * (target == 'capital')}"
    facts = f"{ASPECT_NAMES[_ASPECTS[aspect]]}, Armour {armour}+, {counted(turrets, 'turret')}"
    title = (
        f"{rule.capitalize()} rule: a {torpedo_kind(torpedo)}salvo of {salvo} against the {ship}"
    )
    return Odds(f"{title} ({facts})", "Raids" if boarding else "Damage", found)


def _bombing(
    count: int, escorts: int, armour: int, turrets: int, settings: list[str] | None
) -> Odds:
    wave = {"side": "blue", "craft": "bombers", "strength": count, "escorts": escorts, "at": [0, 0]}
    struck = {"class": "cruiser", "armour": armour, "turrets": turrets}
    fight = load({"game": "torpedo", "blue": ["frigate"], "red": [struck], "waves": [wave]})
    start = fight.with_settings(settings).start()
    title = (
        f"{make_up(start.state.waves[0])} against Armour {armour}+ and {counted(turrets, 'turret')}"
    )
    return Odds(title, "Damage", strike_odds(start.setup, start.state, 0, FLEET))


def _read(flag: str, typed: str, options: Collection[str]) -> str:
    name = _SPELLINGS.get(plain_key(typed), plain_key(typed))
    if name not in options:
        raise VoidmindError(f"{flag}: {typed[:60]!r} isn't known. {did_you_mean(typed, options)}")
    return name
