"""Each game's margin: the first side's lead as things stand, from -1 to 1."""

import pytest
from support import boarding, dance, fleet, torpedo, void
from support.playing import GAMES, steps, varied_scenarios

from voidmind.scenarios import Game, generate, load


def margin(position):
    return position.rules.library[position.rules.margin](position.setup, position.state)


def margin_in(data):
    return margin(load(data).start())


@pytest.mark.parametrize("game", GAMES)
def test_it_stays_within_its_range_and_moves_with_play(game):
    scenarios = [*varied_scenarios(game, 2), *(generate(game, n, "wide") for n in range(4))]
    found = {margin(each) for n, fight in enumerate(scenarios) for each in steps(Game(fight, n))}
    assert -1 <= min(found) < 0 < max(found) <= 1


def test_void_counts_criticals_hull_and_ships_that_got_away():
    def against(**keys):
        return margin_in(void.fight(void.hulk(**keys), void.hulk()))

    assert against() == against(fate="fled") == 0
    assert against(hull_left=25) == pytest.approx(0.05)
    assert against(hull_left=25, fate="fled") == pytest.approx(0.05)
    assert against(fate="destroyed") == pytest.approx(0.5)
    assert margin_in(void.fight(hull_left=0)) == pytest.approx(-0.25)
    assert margin_in(void.fight(criticals=["fire", "bridge"])) == pytest.approx(-0.5)
    lost_ally = [{"class": "frigate", "fate": "destroyed"}]
    assert margin_in(void.fight(allies=lost_ally)) == pytest.approx(-0.25)


def test_fleet_counts_strength_and_stress():
    def between(blue=None, red=None):
        return margin_in(fleet.battle(blue, red))

    assert between() == 0
    assert between(red={"stress": 4}) == -between(blue={"stress": 4}) == pytest.approx(0.25)
    lost = {"wing1": ["2 cruisers", {"count": 2, "type": "cruiser", "condition": "overrun"}]}
    assert between(red=lost) == -between(blue=lost) > 0


def test_boarding_counts_points_and_models():
    def scoring(attacker, defender):
        armies = (
            {"points": points, "units": [boarding.unit(at)]}
            for points, at in ((attacker, "A2"), (defender, "L3"))
        )
        return load(boarding.fight(*armies)).start()

    assert margin(scoring(3, 3)) == 0
    assert margin(scoring(10, 0)) == -margin(scoring(0, 10)) == pytest.approx(1 / 3)
    (thinned := scoring(0, 0)).state.squads[0].models[0] -= 3
    assert margin(thinned) == pytest.approx(-0.6 / 3)


def test_dance_counts_hull_and_ships_afloat():
    def against(**keys):
        return margin_in(dance.fight(dance.hulk(), dance.hulk(**keys)))

    assert against() == against(fate="gone") == 0
    assert against(hull_left=50) == against(hull_left=50, fate="gone") == pytest.approx(0.125)
    assert against(fate="destroyed") == against(fate="surrendered") == pytest.approx(0.5)


def test_torpedo_counts_victory_points_and_damage():
    def between(blue=None, red=None):
        ours, theirs = torpedo.ship(y=20, **blue or {}), torpedo.ship(y=100, **red or {})
        return margin_in(torpedo.fight([ours], [theirs], rulings={"field_share": 0}))

    assert between() == 0
    fates = {"hits_left": 7}, {"fate": "left"}, {"fate": "destroyed"}
    scratched, left, destroyed = leads = [between(red=each) for each in fates]
    assert 0 < scratched < left < destroyed
    assert [-between(blue=each) for each in fates] == leads
