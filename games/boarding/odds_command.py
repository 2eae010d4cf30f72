"""`voidmind odds boarding`: a volley at infantry."""

from typing import Annotated

from typer import Option

from ...evaluation.odds import Odds, require
from ...rules.text.wording import counted, those_true
from .rules.codes import MAX_STAT, NO_SAVE
from .rules.combat.tables import best_save
from .rules.odds import unsaved_wound_odds
from .rules.records import Group, Weapon

MAX_SHOTS = 200


def command(
    shots: Annotated[int, Option(help="The shots in the volley.", metavar="N")] = 10,
    bs: Annotated[int, Option(help="The firers' Ballistic Skill.", metavar="N")] = 4,
    strength: Annotated[int, Option(help="The weapon's Strength.", metavar="N")] = 4,
    toughness: Annotated[int, Option(help="The target's Toughness.", metavar="N")] = 4,
    save: Annotated[
        int, Option(help="Its armour save, such as 3 for 3+; 7 for none.", metavar="N")
    ] = NO_SAVE,
    ap: Annotated[int, Option(help="The weapon's AP; 7 for none.", metavar="N")] = NO_SAVE,
    cover: Annotated[int, Option(help="The cover save; 7 for none.", metavar="N")] = NO_SAVE,
    invulnerable: Annotated[
        int, Option(help="The invulnerable save; 7 for none.", metavar="N")
    ] = NO_SAVE,
    twin_linked: Annotated[bool, Option("--twin-linked", help="Re-roll misses.")] = False,
    reroll_wounds: Annotated[
        bool, Option("--reroll-wounds", help="Re-roll failures to wound.")
    ] = False,
    rending: Annotated[bool, Option("--rending", help="A 6 to wound is AP2, and wounds.")] = False,
    sniper: Annotated[bool, Option("--sniper", help="It wounds on 4+, and rends.")] = False,
    feel_no_pain: Annotated[
        int, Option(help="The roll that ignores an unsaved wound; 7 for none.", metavar="N")
    ] = NO_SAVE,
) -> Odds:
    """The unsaved wounds from one volley.

    They aren't capped by the models that the target has.

    Example: voidmind odds boarding --shots 20 --bs 4 --strength 4 --toughness 4 --save 3
    """
    require("--shots", shots, 0, MAX_SHOTS)
    require("--bs", bs, 0, MAX_STAT)
    require("--strength", strength, 1, MAX_STAT)
    require("--toughness", toughness, 1, MAX_STAT)
    require("--ap", ap, 1, NO_SAVE)
    saves = {"--save": save, "--cover": cover, "--invulnerable": invulnerable}
    for flag, value in (saves | {"--feel-no-pain": feel_no_pain}).items():
        require(flag, value, 2, NO_SAVE)
    target = Group(toughness=toughness, save=save, invulnerable=invulnerable)
    target.feel_no_pain = feel_no_pain % NO_SAVE
    gun = Weapon(
        strength=strength, ap=ap, shots=1, rerolls_hits=twin_linked, rerolls_wounds=reroll_wounds,
        rending=rending or sniper, wounds_on=4 * sniper,
    )  # fmt: skip
    found, best = unsaved_wound_odds(shots, bs, gun, target, cover), best_save(target, ap, cover)
    rules = {
        f"AP{ap}": ap != NO_SAVE,
        "twin-linked": twin_linked,
        "re-rolling wounds": reroll_wounds,
        "rending": rending,
        "sniper": sniper,
    }
    weapon = ", ".join([f"BS {bs}", f"S{strength}", *those_true(rules)])
    saved = "no save" if best == NO_SAVE else f"a {best}+ save"
    saved += f" and feel no pain on {feel_no_pain}+" * (feel_no_pain != NO_SAVE)
    title = f"{counted(shots, 'shot')} at {weapon} against T{toughness} with {saved}"
    return Odds(title, "Unsaved wounds", dict(sorted(found.items())))
