"""Carrying the ships of one fight into the next."""

from support.torpedo import fight, marker, ship

from voidmind.scenarios import load


def survivors(*parts, **keys):
    return load(fight(*parts, tenders=False, **keys)).survivors()


def test_ships_keep_lost_hits_and_lasting_criticals_and_start_afresh():
    kept = {"torpedo": "guided", "leadership": 9, "hits_left": 3}
    passing = {"loaded": False, "braced": True, "stationary": True, "order": "retros"}
    worn = ship(criticals=["port", "fire", "bridge", "shields"], **kept, **passing)
    after = survivors([worn], [ship("frigate", y=90)], [marker()], {"round_limit": 5}, round=4)
    data = after.as_data()
    assert data["blue"] == [
        {"name": "Blue cruiser 1", "class": "cruiser", "criticals": ["bridge", "shields"]} | kept
    ]
    assert data["rulings"]["round_limit"] == 5
    assert not {"markers", "turn"} & data.keys()
    assert load(data).start() == after.start()


def test_wrecks_are_dropped_and_a_ship_that_left_comes_back_under_its_old_name():
    blue = [ship(fate="hulk"), ship(fate="destroyed"), ship(fate="left", hits_left=2)]
    assert survivors(blue, [ship("frigate")]).as_data()["blue"] == [
        {"name": "Blue cruiser 3", "class": "cruiser", "hits_left": 2}
    ]


def test_a_side_with_nothing_left_gets_a_frigate_with_a_free_name():
    after = survivors([ship(name="Red reinforcement 1")], [ship(fate="destroyed")])
    assert after.as_data()["red"] == [{"name": "Red reinforcement 2", "class": "frigate"}]
    assert not after.start().is_over
