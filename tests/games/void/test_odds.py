"""`odds void`, against odds worked without the engine."""

import json
from itertools import product

import pytest
import typer
from icepool import d

from voidmind.games.void.odds_command import command
from voidmind.scenarios import VoidmindError

# Shields, Armour, Turrets, damage, and the modifier to hit it.
CLASSES = {
    "battleship": (10, 4, 4, 2 @ d(10), 1),
    "battlecruiser": (8, 4, 3, d(10).highest(2, 1), 1),
    "cruiser": (6, 2, 3, d(10), 1),
    "light-cruiser": (4, 2, 2, d(10).lowest(2, 1), 1),
    "frigate": (2, 1, 2, d(5), 0),
    "raider": (2, 0, 1, d(5).lowest(2, 1), -1),
}
RANGES = {"boarding": 1, "artillery": 0, "augury": -1}
ASPECTS = {"closing": 1, "parallel": -1, "away": 0}


def assert_matches(odds, expected):
    assert odds.distribution == pytest.approx(expected, abs=1e-9, rel=0)


def reaching_hull(die):
    die = die.map(lambda damage: max(damage, 0))
    return {damage: float(die.probability(damage)) for damage in die.outcomes()}


def from_flags(flags):
    app = typer.Typer()
    app.command()(command)
    return typer.main.get_command(app).main(flags, standalone_mode=False)


def test_the_worked_examples(shared):
    cases = json.loads((shared / "expected" / "odds.json").read_text())
    cases = [case for case in cases if case["command"].startswith("odds void ")]
    assert cases
    for case in cases:
        expected = {int(damage): chance for damage, chance in case["distribution"].items()}
        assert_matches(from_flags(case["command"].split()[2:]), expected)


@pytest.mark.slow
@pytest.mark.parametrize("attacker", CLASSES)
@pytest.mark.parametrize("weapon", ["macrobattery", "lance", "torpedo"])
def test_against_icepool(weapon, attacker):
    for target, band, aspect, given in product(CLASSES, RANGES, ASPECTS, (None, 0, 3)):
        shields, armour, turrets, _, size = CLASSES[target]
        shields = shields if given is None else given
        net = {
            "macrobattery": size + ASPECTS[aspect] + RANGES[band] - shields - armour,
            "lance": -shields,
            "torpedo": size + ASPECTS[aspect] - armour - turrets,
        }[weapon]
        odds = command(weapon, attacker, target, band, aspect, given)
        assert_matches(odds, reaching_hull(CLASSES[attacker][3] + net))


@pytest.mark.parametrize(
    ("flags", "die"),
    [
        ("", d(10) - 6),
        ("--lock", d(10) - 4),
        ("--shields 12 --attacker battleship --armour 0", 2 @ d(10) - 10),
        ("--weapon lance --range beyond --shields 0 --damage 3d6", 3 @ d(6)),
        ("--weapon torpedoes --target destroyer --turrets 0 --range beyond", d(10)),
        ("--weapon hangar", d(5) - 3),
        ("--damage 1d10+2", d(10) - 4),
        ("--damage 1d10h-1 --shields 0", d(10).highest(2, 1) - 1),
        ("--special ignores-shields --special interceptable", d(10) - 3),
        ("--scenario the-full-bridge --weapon sunlance --target corsair", d(10)),
        ("--scenario the-full-bridge --weapon siege-battery --attacker grand-cruiser", d(10) - 3),
        ("--target light-cruiser --set cruiser-bonus=named-only", d(10) - 5),
    ],
)
def test_defaults_and_extras(flags, die):
    odds = from_flags(flags.split())
    assert_matches(odds, reaching_hull(die))
    assert odds.mean == pytest.approx(float(die.map(lambda each: max(each, 0)).mean()))


def test_the_title_says_what_was_asked():
    assert command("torpedo", "light-cruiser", "raider", "augury", "away").title == (
        "A light cruiser's torpedoes against a raider (Shields 2) at augury range, moving away"
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--weapon lanse", "--weapon: .*Did you mean 'lance'"),
        ("--attacker crusier", "--attacker: .*Did you mean 'cruiser'"),
        ("--target frigat", "--target: .*Did you mean 'frigate'"),
        ("--range artilery", "--range: .*Did you mean 'artillery'"),
        ("--aspect paralel", "--aspect: .*Did you mean 'parallel'"),
        ("--shields -1", "--shields: .*from 0 to 99"),
        ("--armour 100", "--armour: .*from 0 to 99"),
        ("--damage lots", "--damage: .*like 2d10"),
        ("--special run-on", "--special: .*Did you mean 'runs on'"),
        ("--scenario skirmish", "--scenario: skirmish isn't a scenario of void combat"),
        ("--set splash", "--set: write NAME=VALUE"),
        ("--set splsh=all", "--set splsh: .*Did you mean 'splash'"),
        ("--set shield_loss=al", "--set shield_loss: .*Did you mean 'all'"),
    ],
)
def test_a_bad_value_names_its_flag(flags, message):
    with pytest.raises(VoidmindError, match=f"^{message}"):
        from_flags(flags.split())
