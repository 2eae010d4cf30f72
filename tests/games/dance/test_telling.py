"""What a person reads and an agent observes."""

from support.dance import MISS, FullTable, Table, engaged, firing, frigate, gun, hulk

from voidmind.envs import draw
from voidmind.games.dance.game import RULES
from voidmind.games.dance.render.text import picture
from voidmind.rules.core.observations import tables_of

COLUMNS = {table.name: table.columns for table in tables_of(RULES.observation)}


def test_a_turn_is_told_with_its_numbers():
    table = Table(frigate(), weapons=[gun("broadside")], crew=50)
    assert table.do("engage npc1", [50, 100]).story == [
        "Lantern outflies Tithe (70 against 60): 2 benefits."
    ]
    assert table.do("bear-short fore").story == [
        "Lantern brings its fore arc to bear on Tithe at short range."
    ]
    assert table.fire([10], [4] * 5, 4).story == [
        "Lantern fires its dorsal broadside at Tithe.",
        "The dorsal broadside (60): 6 hits, and a critical.",
        "Tithe's shields stop 1 hit.",
        "Tithe takes 12 damage (30 less 18 Armour): 23 Hull left.",
        "Critical 4 on Tithe: the thrusters are hit.",
        "Tithe loses its thrusters until repaired.",
    ]


def test_an_explosion_is_told_ship_by_ship():
    table = firing(gun("lance"), frigate(hull_left=0, shields=0), hulk(name="Razor"))
    assert table.fire([40], 7, 10, [1], MISS, 3, MISS).story[-6:] == [
        "Critical 11 on Tithe: catastrophe.",
        "Tithe is destroyed as its warp drive explodes.",
        "Lantern is caught in the blast (50%).",
        "Lantern fails to steer out of it (40).",
        "Lantern takes 3 damage: 32 Hull left.",
        "Razor is clear of the blast (50%).",
    ]


def test_a_chase_is_told_with_its_running_total():
    assert Table().do("run", [1]).do("chase npc1", [10], [20]).story == [
        "Tithe presses the chase (40): 3 of 5 degrees.",
        "Tithe presses the chase (40): 5 of 5 degrees.",
        "Lantern is run down, and the fight goes on.",
    ]


def odds(table, order):
    return table.position.narrator.odds(table.state, table.position.legal_action(order))


def test_orders_are_offered_with_their_odds():
    assert odds(Table(), "lock-on").startswith("55%")
    assert odds(Table(), "run").startswith("80% to break away")
    assert odds(Table(hulk(), hulk(), crew=30), "engage npc1+npc2").count("to outfly") == 2
    assert odds(firing(gun("lance")), "fire weapon1 npc1").startswith("40% to hit; about 3.")


def test_a_nova_shot_warns_of_its_own_blast_at_short_range_only():
    close, far = (firing(gun("nova-cannon"), distance=each) for each in ("short", "normal"))
    assert "its own ship" in odds(close, "fire weapon1 npc1")
    assert "its own ship" not in odds(far, "fire weapon1 npc1")


def test_the_picture_shows_the_turn_and_each_ships_damage():
    tithe = frigate(hull_left=0, burning=True, out=["engines"], destroyed=["dorsal macrocannon 2"])
    table = Table(tithe, hulk(), hulk(fate="gone"), turn=engaged("short", round=3, lock=10))
    heading, players, npc = picture(table.position).split("\n\n")
    for text in ("Round 3 of 12", "[Lantern]", "locked on for +10", "on Tithe at short range"):
        assert text in heading
    for text in ("crippled", "on fire", "engines out", "DESTROYED", "Speed 2", "frigate: gone"):
        assert text in npc
        assert text not in players


def test_the_picture_fits_the_largest_fight():
    ship = {"class": "cruiser", "weapons": ["starboard guided torpedoes"] * 6, "hull": 120}
    ships = [ship | {"name": f"{n} " + "of the Long Name " * 2} for n in range(16)]
    text = picture(Table(*ships[8:], allies=ships[1:8], **ships[0]).position)
    assert all(len(line) <= 100 and line.isprintable() for line in text.splitlines())


def set_in(table, name, row=..., side="players"):
    """The columns of a row that aren't zero."""
    values = table.position.observe(side)[name][row]
    return {column: value for column, value in zip(COLUMNS[name], values, strict=True) if value}


def test_the_fight_differs_by_side_only_in_is_npc():
    table = Table(hulk(hull_left=70), turn={"round": 3}).do("engage npc1", 2)
    seen = set_in(table, "fight")
    assert seen == {
        "rounds_left": 9, "objective_0": 1, "period_3": 1, "phase_1": 1, "hull_share_0": 100,
        "hull_share_1": 70, "actions_left": 1, "engaging": 1, "bearing": 1, "benefits": 2,
    }  # fmt: skip
    assert set_in(table, "fight", side="npc") == seen | {"is_npc": 1}


def test_a_ship_and_its_weapon_are_observed_as_they_now_stand():
    table = firing(gun("lance", "port"), hulk(out=["bridge"]), distance="short")
    expected = {"piloting": 50, "skills_1": 30, "detection": 65, "out_4": 1, "range_3": 1}
    assert expected.items() <= set_in(table, "ships", 8).items()
    lance = {"kind_1": 1, "arcs_1": 1, "strength": 1, "damage": 19, "crit": 3, "range": 6}
    lance |= {"full_strength": 1, "dice": 1, "accuracy": 50}
    assert set_in(table, "weapons", 0) == set_in(table, "guns", 0) == lance | {"can_fire": 1}


def test_places_before_initiative_dont_follow_the_limit_on_ships():
    few = Table(turn=None, surprise="npc")
    many = Table(turn=None, surprise="npc", allies=[frigate()] * 5)
    assert [set_in(each, "ships", 8)["place"] for each in (few, many)] == [4, 6]


def test_both_pictures_show_a_boarding_action_and_repairs():
    ann = {"name": "Ann", "skills": {"tech_use": 55}}
    keys = {"disabled": ["engines"], "repairs": {"engines": 2}, "officers": [ann]}
    position = FullTable(hulk(evasion=20), boarding="Tithe", **keys).position
    for text in ("boarding Tithe", "boarded by Lantern", "evading for -20", "Ann (tech use 55)"):
        assert text in picture(position)
    assert "engines disabled for 2 more turns" in picture(position)
    assert ">boarding<" in draw(position).svg
