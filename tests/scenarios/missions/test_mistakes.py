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
    "fleet": "blue: {screen: [3 frigates], wing1: [3 cruisers], wing2: [1 heavy]}\n"
    "red: {screen: [3 frigates], wing1: [3 cruisers], wing2: [1 heavy]}",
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
