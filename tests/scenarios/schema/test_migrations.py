"""A version 1 scenario is still the fight that release 0.1.0 played."""

import json

import pytest
from support.boarding import fight, unit

from voidmind.scenarios import load
from voidmind.scenarios.schema.model import FORMAT_VERSION

# Each ruling's value in version 1, and now.
CHANGED = {
    "ambush": {
        "beachhead": ("last-ship", "any-ship"),
        "sweep_reveals": (True, False),
        "repair_reveals": (False, True),
    },
    "pursuit": {
        "volley_forfeit": ("side", "ship"),
        "crew_actions": ("one", "by-rating"),
        "critical_table": ("simple", "full"),
        "crew_losses": ("shaken", "graded"),
        "lock_helps": ("every-weapon", "one-weapon"),
        "flank_strain": (False, True),
        "timed_repairs": (False, True),
        "crew_orders": (False, True),
        "close_actions": (False, True),
        "evasion_step": (0, 10),
    },
    "customs-call": {
        "scoring_from_turn": (2, 1),
        "security_doors": (3, 96),
        "reactor_kills_score": (False, True),
        "melee_on_doors": (False, True),
        "decay_step": ("each-round", "each-side"),
        "blips_keep_numbers": (False, True),
        "stock_rules": (False, True),
        "fists_strike_last": (True, False),
        "cover_slows_charges": (False, True),
        "double_one_passes": (False, True),
    },
    "screen": {
        "steer_at_launch": (True, False),
        "aimed_launches": (False, True),
        "boarders_spare_friends": (False, True),
        "criticals_stack": (False, True),
        "criticals_kill_escorts": (False, True),
        "both_sides_repair": (False, True),
        "blazing_hulks": (False, True),
        "blast_markers": (False, True),
        "target_priority": (False, True),
        "retros_turn_freely": (False, True),
        "ship_order": ("listed", "chosen"),
        "ramming": (False, True),
        "boarding_actions": (False, True),
        "disengaging": (False, True),
        "command_modifiers": (False, True),
        "brace_once_per_attacker": (False, True),
        "left_share": (0.5, 0.1),
        "left_crippled_share": (0.0, 0.25),
    },
    "skirmish": {},
}


@pytest.mark.parametrize("name", CHANGED)
def test_it_keeps_the_former_defaults_and_any_that_it_names(name):
    data = load(name).as_data()
    old, new = load(data | {"version": 1}), load(data | {"version": None})
    pairs = {key: (old.rulings[key], now) for key, now in new.rulings.items()}
    assert {key: pair for key, pair in pairs.items() if pair[0] != pair[1]} == CHANGED[name]
    assert old.as_data()["version"] == FORMAT_VERSION
    assert load(old.as_data()).start() == old.start()
    restated, has_old_cruisers = (
        load(data | {"version": 1, "rulings": new.rulings}),
        name == "screen",
    )
    assert restated.rulings == new.rulings
    assert (restated.start() != new.start()) == has_old_cruisers


def opened(tmp_path, data):
    (path := tmp_path / "old.json").write_text(json.dumps(data | {"version": 1}))
    scenario = load(path)
    assert load(scenario.as_data()).start() == scenario.start()
    return scenario.start().setup


def test_a_profile_with_a_stock_name_still_stands_alone_and_that_is_said(tmp_path, caplog):
    data = fight(unit("A2", "5 marines"), profiles=[{"name": "marine", "ld": 9}])
    group = opened(tmp_path, data).units[0].groups[0]
    assert (group.leadership, group.ws, group.save, group.gun_count) == (9, 3, 7, 0)
    assert "profiles[1]: takes nothing from the stock marine" in caplog.text


def test_a_cruiser_keeps_its_prow_and_that_is_said(tmp_path, caplog):
    data = {"game": "torpedo", "blue": [{"class": "cruiser", "armour": 4}], "red": ["frigate"]}
    design = opened(tmp_path, data).designs[0]
    assert (design.armour, design.prow_armour) == (4, 6)
    assert "blue[1].armour: leaves the prow at 6+" in caplog.text
