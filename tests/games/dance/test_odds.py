"""`odds dance`, against odds worked without the engine."""

import json
from collections import Counter
from itertools import product

import pytest
import typer
from icepool import Die, d

from voidmind.games.dance.odds_command import command
from voidmind.scenarios import VoidmindError


def from_flags(flags):
    app = typer.Typer()
    app.command()(command)
    return typer.main.get_command(app).main(flags.split(), standalone_mode=False)


def assert_matches(flags, expected):
    assert from_flags(flags).distribution == pytest.approx(expected, abs=1e-9, rel=0)


def test_the_worked_examples(shared):
    cases = json.loads((shared / "expected" / "odds.json").read_text())
    cases = [case for case in cases if case["command"].startswith("odds dance ")]
    assert cases
    for case in cases:
        expected = {int(benefits): chance for benefits, chance in case["distribution"].items()}
        assert_matches(case["command"].removeprefix("odds dance "), expected)


def every_pair_of_faces(target, rival_target, net):
    found = Counter()
    for face, rival_face in product(range(1, 101), repeat=2):
        own, rival = (target - face) // 10, (rival_target - rival_face) // 10
        wins = own >= 0 and (own, target, -face) > (rival, rival_target, -rival_face)
        found[1 + (own - net * max(rival, 0)) // 2 if wins else 0] += 1
    return {benefits: pairs / 10_000 for benefits, pairs in found.items()}


@pytest.mark.slow
@pytest.mark.parametrize("degrees", ["net", "own"])
@pytest.mark.parametrize("pilot", [0, 1, 35, 60, 63, 100, 117, 160])
def test_piloting_against_every_pair_of_faces(pilot, degrees):
    for opponent, more, bonus in [
        (0, "", 0),
        (pilot, "", 0),
        (47, "--faster", 10),
        (53, "--enemies 2", 10),
        (85, "--enemies 3 --faster", 30),
    ]:
        flags = f"--pilot {pilot} --opponent {opponent} {more} --set degrees={degrees}"
        assert_matches(flags, every_pair_of_faces(pilot, opponent + bonus, degrees == "net"))


def degrees_at(target):
    """-1 for a failure."""
    return d(100).map(lambda face: max(-1, (target - face) // 10))


def batteries(target, strengths, shields, armour):
    def damage(*degrees):
        hits = sum(min(most, each + 1) for most, each in zip(strengths, degrees, strict=True))
        rolled = max(0, hits - shields) @ (d(10) + 2) - armour
        return rolled.clip(int(max(degrees) >= 5), None)

    rolls = degrees_at(target)
    pairs = product(rolls.items(), repeat=len(strengths))
    outcomes, weights = [], []
    for each in pairs:
        outcomes.append(damage(*(degrees for degrees, _ in each)))
        weights.append(each[0][1] * (each[1][1] if len(each) > 1 else 1))
    return Die(outcomes, times=weights)


def torpedoes(target, turrets, armour):
    warhead = Die(
        [max(a + b + 14 - armour, 10 in (a, b)) for a, b in product(range(1, 11), repeat=2)]
    )
    left = degrees_at(turrets).map(lambda each: 4 if each < 0 else 3 - each // 2)
    return left.map(lambda most: degrees_at(target).map(lambda each: min(most, each + 1))) @ warhead


def nova(degrees):
    return 0 if degrees < 0 else (d(5) + 2 * (degrees >= 2) - 1) @ (2 @ d(5) + 4)


@pytest.mark.parametrize(
    ("flags", "die"),
    [
        ("--weapon macrocannon", lambda: batteries(40, [3], 1, 18)),
        (
            "--weapon broadside --weapon macrocannon --skill 50 --range short --target cruiser",
            lambda: batteries(60, [6, 3], 2, 20),
        ),
        (
            "--weapon lance --range long --skill 60 --shields 0",
            lambda: (d(100) <= 50) @ (d(10) + 4),
        ),
        ("--weapon torpedoes --armour 26", lambda: torpedoes(60, 50, 26)),
        ("--weapon nova-cannon --skill 65 --range short", lambda: degrees_at(55).map(nova)),
    ],
)
def test_an_attack_against_icepool(flags, die):
    die = die()
    assert_matches(flags, {each: float(die.probability(each)) for each in die.outcomes()})


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--weapon lanse", "--weapon: .*Did you mean 'lance'"),
        ("--weapon lance --weapon lance", "--weapon: only macrobatteries merge"),
        ("--weapon lance --target frigat", "--target: .*Did you mean 'frigate'"),
        ("--weapon lance --range shrot", "--range: .*Did you mean 'short'"),
        ("--weapon torpedoes --range short", "--range: torpedoes can't"),
        ("--weapon torpedoes --set torpedo_salvoes=0", "--set: torpedoes can't"),
        ("--weapon lance --skill 0", "--skill: .*from 1 to 100"),
        ("--weapon lance --shields 10", "--shields: .*from 0 to 9"),
        ("--order bord", "--order: .*Did you mean 'board'"),
        ("--order ram --ship frigat", "--ship: .*Did you mean 'frigate'"),
        ("--order ram --set close_actions=false", "--set: these rulings don't allow ram"),
        ("--weapon fighter-bay", "--weapon: fighters only defend"),
        ("--set degres=own", "--set degres: .*Did you mean 'degrees'"),
    ],
)
def test_a_bad_value_names_its_flag(flags, message):
    with pytest.raises(VoidmindError, match=f"^{message}"):
        from_flags(flags)


def leads(target, rival_target):
    found = Counter()
    for face, rival_face in product(range(1, 101), repeat=2):
        own, rival = max(-1, (target - face) // 10), max(-1, (rival_target - rival_face) // 10)
        ranks = (own, target, -face), (rival, rival_target, -rival_face)
        sign = 0 if max(own, rival) < 0 else (ranks[0] > ranks[1]) - (ranks[0] < ranks[1])
        found[sign * min(10, 1 + abs(max(own, 0) - max(rival, 0)))] += 1
    return {lead: pairs / 10_000 for lead, pairs in found.items()}


@pytest.mark.parametrize(
    ("flags", "tests"),
    [
        ("--ship frigate", (60, 60)),
        ("--skill 65", (115, 60)),
        ("--ship raider --skill 3", (13, 60)),
    ],
)
def test_a_round_of_boarding_against_every_pair_of_faces(flags, tests):
    assert_matches(f"--order board {flags}", leads(*tests))


def bombers(left):
    rolls = degrees_at(40 + 5 * (left - 1))
    return rolls.map(
        lambda each: (min(left + 2, each + 1) @ (d(10) + 4) - 18).clip(int(each >= 4), None)
    )


@pytest.mark.parametrize(
    ("flags", "die"),
    [
        ("--order ram", lambda: (d(100) <= 30) @ (2 @ d(10) + 2)),
        ("--order evade --ship raider", lambda: 10 * (degrees_at(55) + 1)),
        (
            "--order repair --skill 60",
            lambda: degrees_at(50).map(lambda n: 0 if n < 0 else (d(5) - n).clip(1, None)),
        ),
        (
            "--order hit-and-run",
            lambda: (
                (d(100) <= 20)
                @ Die({lead: round(p * 10_000) for lead, p in leads(50, 50).items()}).map(
                    lambda lead: max(1, lead - 1) if lead > 0 else 0
                )
            ),
        ),
        (
            "--weapon bomber-bay",
            lambda: degrees_at(50).map(
                lambda n: bombers(2) if n < 0 else bombers(1) if n < 2 else 0
            ),
        ),
    ],
)
def test_an_order_against_icepool(flags, die):
    die = die()
    assert_matches(flags, {each: float(die.probability(each)) for each in die.outcomes()})
