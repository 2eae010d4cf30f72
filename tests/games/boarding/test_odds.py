"""`odds boarding`, against odds worked without the engine and against real volleys."""

import json
from collections import defaultdict
from itertools import product

import icepool
import pytest
import typer
from icepool import d6

from voidmind.games.boarding.odds_command import command
from voidmind.games.boarding.rules.codes import TOKENS
from voidmind.games.boarding.rules.tokens import model_count
from voidmind.scenarios import VoidmindError, load

HALL = """\
+vv+--+--+--+
|.  .  .  . |
+           +
|.  .  .  % |
+^^+--+--+--+
"""
WOUNDS_ON = {1: 3, 0: 4, -1: 5, -2: 6, -3: 6}  # by Strength less Toughness


def from_flags(flags):
    app = typer.Typer()
    app.command()(command)
    return typer.main.get_command(app).main(flags, standalone_mode=False)


def test_the_worked_examples(shared):
    cases = json.loads((shared / "expected" / "odds.json").read_text())
    cases = [case for case in cases if case["command"].startswith("odds boarding ")]
    assert cases
    for case in cases:
        expected = {int(wounds): chance for wounds, chance in case["distribution"].items()}
        found = from_flags(case["command"].split()[2:]).distribution
        assert found == pytest.approx(expected, abs=1e-9, rel=0)


@pytest.mark.parametrize(
    ("shots", "save", "ap", "cover", "invulnerable", "best"),
    [(1, 7, 7, 7, 7, 7), (5, 3, 4, 4, 7, 3), (9, 3, 3, 4, 5, 4), (20, 2, 1, 7, 5, 5)],
)
def test_against_icepool(shots, save, ap, cover, invulnerable, best):
    for bs, strength in product((1, 3, 5, 9), range(1, 9)):
        wounds_on = WOUNDS_ON.get(strength - 5, 2 if strength > 5 else 7)
        one = (d6 >= max(2, 7 - bs)) & (d6 >= wounds_on) & (d6 < best)
        die = shots @ one.if_else(1, 0)
        expected = {wounds: float(die.probability(wounds)) for wounds in die.outcomes()}
        found = command(shots, bs, strength, 5, save, ap, cover, invulnerable).distribution
        assert found == pytest.approx(expected, abs=1e-9, rel=0)


@pytest.mark.parametrize(
    ("target", "square", "flags"),
    [
        ("marines", "D1", "--toughness 4 --save 3"),
        ("troopers", "D1", "--toughness 3 --save 5"),
        ("troopers", "D2", "--toughness 3 --save 5 --cover 4"),
        ("heavy-armoured marines", "D2", "--toughness 4 --save 2 --cover 4 --invulnerable 5"),
    ],
)
def test_against_a_real_volley(target, square, flags):
    position = load(
        {
            "game": "boarding",
            "rulings": {"blips": False},
            "deck": HALL,
            "attack_from": "top",
            "attacker": {"units": [{"models": "2 marines", "at": "A1"}]},
            "defender": {"units": [{"models": f"10 {target}", "at": square}]},
            "turn": {"number": 1, "phase": "shoot"},
        }
    ).start()
    position.apply("unit unit1")
    position.apply("shoot unit1")
    found, waiting = defaultdict(float), [(1.0, position)]
    while waiting:
        chance, position = waiting.pop()
        if position.is_chance:
            waiting += [(chance * share, after) for share, after in position.outcomes()]
        else:
            found[10 - model_count(position.state.squads[TOKENS])] += chance
    expected = from_flags(f"--shots 4 --bs 4 --strength 4 --ap 5 {flags}".split()).distribution
    assert found == pytest.approx(expected, abs=1e-9, rel=0)


@pytest.mark.parametrize(
    ("twin", "shred", "rule", "pain"),
    list(product((False, True), (False, True), ("", "rending", "sniper"), (4, 7))),
)
def test_special_rules_against_icepool(twin, shred, rule, pain):
    for strength, wounds_on in (1, 7), (3, 6), (6, 3):
        needed = {"": wounds_on, "rending": min(6, wounds_on), "sniper": 4}[rule]
        hit = d6.reroll([1, 2, 3], depth=int(twin)) >= 4
        face = d6.reroll(range(1, needed), depth=1) if shred and needed < 7 else d6
        felt = (d6 < 3) & (d6 < pain)

        def outcome(face, felt, rent, needed=needed):
            return rent if rule and face == 6 else face >= needed and felt

        die = 3 @ (hit & icepool.map(outcome, face, felt, d6 < 5)).if_else(1, 0)
        expected = {wounds: float(die.probability(wounds)) for wounds in die.outcomes()}
        flags = f"--shots 3 --bs 3 --strength {strength} --toughness 5 --save 3 --invulnerable 5"
        flags += f" --feel-no-pain {pain}" + " --twin-linked" * twin + " --reroll-wounds" * shred
        found = from_flags((flags + f" --{rule}" * bool(rule)).split()).distribution
        assert found == pytest.approx(expected, abs=1e-9, rel=0)


def test_the_title_says_what_was_asked():
    flags = "--shots 12 --bs 3 --strength 7 --toughness 4 --save 3 --ap 2 --cover 4"
    assert from_flags(flags.split()).title == "12 shots at BS 3, S7, AP2 against T4 with a 4+ save"


@pytest.mark.parametrize(
    "flags",
    [
        "--shots -1",
        "--shots 201",
        "--bs 11",
        "--strength 0",
        "--toughness 0",
        "--save 1",
        "--ap 0",
        "--cover 8",
        "--feel-no-pain 1",
    ],
)
def test_a_bad_value_names_its_flag(flags):
    with pytest.raises(VoidmindError, match=f"^{flags.split()[0]}: must be a whole number from"):
        from_flags(flags.split())
