"""What a GM is told of a mistake in a mission, in each game."""

import re

import pytest

from voidmind.scenarios import VoidmindError, load

DECK = """\
  +vv+--+--+--+--+--+
  |.  .  .  .  .  . |
  +                 +
  |.  .  .  .  .  . |
  +--+--+--+--+--+^^+
"""
FIGHTS = {
    "void": "players: {name: Warden, class: cruiser}\nnpc: [{name: Rat, class: raider}, frigate]",
    "fleet": "blue: {flag_officer: {flagship: heavy, element: wing2}, wing1: [3 cruisers]}\n"
    "red: {flag_officer: {flagship: heavy, element: wing2}, wing1: [3 cruisers]}",
    "boarding": f"deck: |\n{DECK}"
    "rulings: {deployment_distance: 3}\n"
    "attacker: {units: [{name: Alpha, models: 5 marines}, {name: Hulk, models: walker}]}\n"
    "defender: {units: [{name: Pack, models: 3 swarm hunters}]}",
    "dance": "players: [{name: Mule, class: transport, weapons: []}]\n"
    "npc: [{name: Rat, class: raider, weapons: [dorsal lance]}]",
    "torpedo": "blue: [{name: Swift, class: frigate}]\n"
    "red: [{name: Fort, class: platform}, {name: Usurper, class: cruiser}]",
}


@pytest.fixture
def read(tmp_path):
    def read(game, key, entry):
        text = f"game: {game}\n{FIGHTS[game]}\n{key}:\n  - {entry}\n"
        (tmp_path / "fight.yaml").write_text(text, encoding="utf-8")
        return load(tmp_path / "fight.yaml")

    return read


@pytest.mark.parametrize(
    ("game", "when", "then", "message"),
    [
        ("boarding", "who: Pack", "modify: hit, by: 1", "only for units with a gun"),
        ("boarding", "who: defender", "forbid: shoot", "only for units with a gun"),
        ("boarding", "who: Hulk", "reroll: morale", "neither fearless nor walkers"),
        ("boarding", "who: Alpha", "forbid: boost", "units that can turbo-boost"),
        ("boarding", "who: Alpha", "forbid: search", "only for a deck with the Vault"),
        ("boarding", "against: Pack", "modify: run, by: 1", "'run' has no target"),
        ("boarding", "against: Pack", "forbid: move", "'move' has no target"),
        ("dance", "who: Mule", "reroll: hit", "only for ships with a weapon"),
        ("dance", "who: npc", "reroll: craft", "only for ships with a landing bay"),
        ("dance", "who: Rat", "forbid: salvo", "two macrobatteries or more"),
        ("dance", "who: Mule", "reroll: turrets", "whose enemy has torpedoes"),
        ("dance", "against: Rat", "reroll: lock-on", "'lock-on' has no target"),
        ("torpedo", "who: Swift", "reroll: torpedoes", "only for ships with torpedoes"),
        ("torpedo", "who: red", "modify: nova, by: 1", "only for ships with a nova cannon"),
        ("torpedo", "who: Fort", "forbid: ram", "only for ships with engines"),
        ("torpedo", "against: Fort", "reroll: repairs", "'repairs' has no target"),
    ],
)
def test_a_rule_that_can_never_apply_is_refused(read, game, when, then, message):
    with pytest.raises(VoidmindError, match=re.escape(message)):
        read(game, "house_rules", f"{{when: {{{when}}}, then: {{{then}}}}}")


@pytest.mark.parametrize(
    ("game", "when", "then"),
    [
        ("void", "who: Warden", "forbid: turn"),
        ("torpedo", "who: red", "forbid: ram"),
        ("torpedo", "who: Swift", "forbid: [torpedoes, fire]"),
        ("torpedo", "against: Fort", "reroll: [repairs, gunnery]"),
        ("torpedo", "from_round: 2", "forbid: craft"),
        ("dance", "who: Mule", "forbid: ram"),
        ("boarding", "who: attacker", "reroll: morale"),
    ],
)
def test_a_rule_that_applies_in_part_or_binds_everyone_is_kept(read, game, when, then):
    scenario = read(game, "house_rules", f"{{when: {{{when}}}, then: {{{then}}}}}")
    assert scenario.opening.setup.mission.rule_count == 1


@pytest.mark.parametrize(
    ("game", "key", "entry", "message"),
    [
        ("void", "arrivals", "{who: Rat, once: Warden, is: captured}", "Write 'destroyed'"),
        ("void", "arrivals", "{who: Rat, once: Warden, is: always}", "something to wait for"),
        ("void", "arrivals", "{who: Rat, roll: 1d6}", "the least that a d6 must show"),
        ("void", "arrivals", "{who: Rat, round: 2, at: fore}", "in their own entries"),
        ("void", "goals", "{side: npc, protect: Rat, until: 4}", "Did you mean 'by'?"),
        ("void", "goals", "{side: npc, protect: Rat, round: 4}", "Did you mean 'by'?"),
        ("void", "goals", "{side: npc, protect: Rat, rounds: 4}", "A deadline is 'by'."),
        ("void", "goals", "{side: npc, escape: true}", "must say which, by name"),
        ("void", "doctrine", "{who: Rat, withdraws: true}", "Say when: always, damaged"),
        ("void", "doctrine", "{who: Rat, withdraws: never}", "forbid that move"),
        (
            "void",
            "doctrine",
            "{who: Rat, withdraws: 50%}",
            "from: always, damaged, half-strength, crippled.",
        ),
        ("void", "house_rules", "{when: {is: captured}, then: {hide: true}}", "those in the fight"),
        ("void", "house_rules", "{when: {at: turn-start}, then: {damage: 1}}", "Nothing strikes"),
        ("void", "house_rules", "{when: {round: 3}, then: {hide: true}}", "as both 'from_round'"),
        ("void", "house_rules", "{who: Rat, then: {hide: true}}", "It goes under 'when'."),
        ("void", "house_rules", "{forbid: lock}", "It goes under 'then'."),
        ("void", "house_rules", "{then: {reroll: fire, times: 2}}", "It goes beside 'when'"),
        ("void", "house_rules", "{then: {modify: armour, by: 1}}", "a stat, so use 'change'"),
        ("void", "house_rules", "{then: {change: fire, by: 1}}", "a roll, so use 'modify'"),
        ("void", "house_rules", "{then: {change: armour}}", "needs 'by'."),
        ("void", "objectives", "{side: npc, escape: Rat}", "Did you mean 'goals'?"),
        (
            "fleet",
            "goals",
            "{side: blue, destroy: wing1}",
            "be Blue's First Wing or Red's First Wing. Put its side first, as in 'red wing1'.",
        ),
        ("fleet", "goals", "{side: blue, destroy: nobody}", "Red's Fleet Train"),
        ("boarding", "zones", "{name: it, at: F6, radius: 3}", "the middle of F2 is [16.5, 4.5]"),
        ("boarding", "goals", "{side: attacker, hold: F2}", "Or draw it under 'zones'."),
        ("boarding", "goals", "{side: attacker, destroy: reactor}", "isn't a unit"),
        ("boarding", "house_rules", "{then: {change: move, by: 5 cm}}", "'move' is in inches"),
        ("dance", "house_rules", "{then: {modify: fire, by: 10}}", "chase, hit, guidance"),
        ("torpedo", "house_rules", "{then: {change: shields, by: 5 cm}}", "takes a plain number"),
        ("torpedo", "zones", "{name: it, at: Fort, radius: 3}", "in cm, as in [90, 60]"),
    ],
)
def test_a_likely_mistake_is_told_how_to_mend_it(read, game, key, entry, message):
    with pytest.raises(VoidmindError, match=re.escape(message)):
        read(game, key, entry)


@pytest.mark.parametrize(
    ("game", "effect", "number", "unit"),
    [
        ("torpedo", "change: speed", "-5", " cm"),
        ("boarding", "change: move", "+2", '"'),
        ("boarding", "modify: run", "1", " inch"),
        ("dance", "modify: hit", "10", "%"),
        ("dance", "change: speed", "2", " VU"),
    ],
)
def test_an_amount_can_be_typed_with_its_own_unit(read, game, effect, number, unit):
    typed, plain = (
        read(game, "house_rules", f"{{then: {{{effect}, by: {number}{each}}}}}")
        for each in (unit, "")
    )
    assert typed.start() == plain.start()
    assert repr(typed.as_data()) == repr(plain.as_data())
    assert type(typed.as_data()["house_rules"][0]["then"]["by"]) is int
