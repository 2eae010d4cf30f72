"""Attack craft."""

import pytest
from support.torpedo import criticals, fate, in_full, mark, marker, place, ship, wave

from voidmind.games.torpedo.rules.odds import strike_odds
from voidmind.scenarios import load


def carrier(**keys):
    return ship("carrier", y=20, torpedoes=0, **keys)


def ready(*waves, **keys):
    table = in_full([carrier(**keys)], waves=waves, phase="shooting")
    return table.state.task.amount if table.step == "scramble" else 0


def flying(*waves, red=(), blue=(), **keys):
    return in_full(blue, red, waves=waves, phase="ordnance", **keys)


def test_what_a_carrier_can_launch():
    assert (ready(), ready(hits_left=4), ready(hits_left=4, braced=True)) == (4, 2, 1)
    assert (ready(criticals=["port"]), ready(craft_ready=False)) == (2, 0)
    assert (ready(wave(strength=3)), ready(wave(strength=3, side="red"))) == (1, 4)


def test_it_launches_in_waves_of_its_choosing_and_must_then_reload():
    table = in_full([carrier()], phase="shooting")
    assert not table.offered("escort") and "assault-boats 1" not in table.offered("scramble")
    table.do("scramble bombers 2").do("escort 1").do("scramble fighters 1")
    assert (table.waves, table.step, table.blue().craft_ready) == ([(2, 1), (1, 0)], "fly", False)
    assert [each.speed for each in table.state.waves[:2]] == [2000, 3000]
    assert in_full([carrier(craft_ready=False)]).do("order reload", 8).blue().craft_ready


def test_a_wave_out_of_reach_flies_its_speed():
    table = flying(wave(y=30), red=[mark()])
    assert table.odds("fly enemy1") == "ends 7.4 cm short"
    assert place(table.do("fly enemy1").state.waves[0])[:2] == (90, 50)


def test_the_references_bombers():
    """Two squadrons against two turrets, rolling against the lowest Armour and past shields."""
    table = flying(wave(), red=[mark(turrets=2, shields=2, aspect="closing")]).do("fly enemy1")
    assert table.unbraced().due == ("flak", 2, 4)
    assert table.roll(0, 6, 1).due == ("bombs", 4, 5)
    assert (table.roll(2, 0).red().hits, table.waves) == (6, [])


def test_escorts_fall_first_and_each_adds_an_attack():
    table = flying(wave(strength=1, escorts=2), red=[mark(turrets=2)]).do("fly enemy1")
    assert table.unbraced(2, 3).due == ("bombs", 2, 5)


def test_the_odds_of_a_strike_are_exact():
    table = flying(wave(strength=1), red=[mark(turrets=1)])
    odds = strike_odds(table.position.setup, table.state, 0, 20)
    assert sum(hits * chance for hits, chance in odds.items()) == pytest.approx(0.5 * 2.5 / 3)
    assert odds[5] == pytest.approx(0.5 / 6 / 3**5)


def test_assault_boats_raid_with_their_bonus():
    table = flying(wave("assault-boats", raid_bonus=1), red=[mark()]).do("fly enemy1")
    assert criticals(table.unbraced(3, 6).red()) == ["port", "fire"]
    table = flying(wave("assault-boats", 1), red=[mark("frigate")]).do("fly enemy1")
    assert fate(table.unbraced(4).red()) == "destroyed"


@pytest.mark.parametrize(
    ("other", "left"),
    [
        (wave("bombers", 3), [(1, 0)]),
        (wave("bombers", 3, escorts=1), [(2, 0)]),
        (wave("fighters", 1), [(1, 0)]),
    ],
)
def test_each_fighter_squadron_takes_one_with_it(other, left):
    table = flying(wave("fighters", 2, y=20), other | {"side": "red"})
    assert table.do("chase wave2").waves == left


def test_a_fighter_squadron_destroys_a_salvo_that_it_chases_or_that_runs_into_it():
    salvo = marker(y=60, heading=180, side="red")
    for action in "chase-salvo salvo1", "pass":
        table = flying(wave("fighters", 2), markers=[salvo]).do(action)
        assert (table.waves, table.markers) == ([(1, 0)], [])


def test_a_patrol_moves_with_its_ship_and_meets_attackers_first():
    table = flying(wave("fighters", 1), blue=[ship(name="Vigil")]).do("guard ship1")
    assert table.state.waves[0].guarding == 1
    patrol, bombers = wave("fighters", 1, guarding="Vigil"), wave(x=100, y=70, side="red")
    table = in_full([ship(name="Vigil", torpedoes=0, guns=[])], waves=[patrol, bombers])
    assert place(table.do("move least").state.waves[0])[:2] == (90, 70)
    assert table.do("move least").do("fly enemy1").waves == [(1, 0)]
    assert table.step == "brace"


def test_gunships_have_one_save_in_a_phase():
    enemies = wave("fighters", 1, side="red"), wave("fighters", 1, side="red")
    table = flying(wave("gunships", 1, y=30), *enemies).do("chase wave2")
    assert table.due == ("craft-saves", 1, 4)
    assert table.roll(1).do("chase wave1").waves == []


def test_turrets_fire_at_torpedoes_or_craft_in_a_phase_but_always_thin_the_attacks():
    table = flying(wave(strength=1), red=[mark(turrets=3)], markers=[marker(1)]).unbraced(1)
    assert table.do("fly enemy1").unbraced(5).due == ("bombs", 2, 5)


def test_a_ship_that_runs_into_bombers_is_attacked():
    table = in_full([ship(y=35)], waves=[wave(side="red")]).do("move most")
    assert table.unbraced().due == ("flak", 2, 4)


def test_blast_markers_round_the_target_may_cost_the_wave():
    table = flying(wave(), red=[mark()], blasts=[(92, 60)]).do("fly enemy1", 1)
    assert (table.waves, table.red().hits) == ([], 8)


def test_one_hit_from_a_gun_destroys_a_whole_wave():
    firer = ship(y=30, guns=["prow lance 2"], torpedoes=0)
    table = in_full([firer], waves=[wave(strength=4, side="red")], phase="shooting")
    assert table.do("intercept-wave wave1", 1).waves == []


def test_boarding_torpedoes_hold_their_course_at_launch_and_pass_their_own_side():
    blue = [ship(y=20, torpedo="boarding", guns=[]), ship(y=35, name="Friend", torpedoes=0)]
    table = in_full(blue, phase="shooting").do("launch ahead")
    assert (table.markers, table.step) == ([(6, 90, 50, 0)], "helm")
    assert table.story[0] == "Blue's boarding salvo of 6 runs to (90, 50)."
    assert table.do("move least").step == "steer"


def test_a_typed_launch_that_is_under_way_is_saved_as_it_is():
    pending = {"step": "scramble", "ship": "Ark", "amount": 1}
    scenario = load(
        {
            "game": "torpedo",
            "blue": [{"name": "Ark", "class": "carrier", "at": [50, 50], "craft_ready": False}],
            "red": [{"class": "frigate", "at": [50, 100]}],
            "turn": {"side": "blue", "phase": "shooting", "pending": pending},
        }
    )
    assert scenario.at(scenario.start()).start() == scenario.start()
