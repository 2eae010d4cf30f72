"""Once the result is settled, the margin still tells good moves from bad."""

import pytest
from support import torpedo, void

from voidmind.agents import Budget, advise, ask, make_agent, solve
from voidmind.agents.search.agent import SearchAgent
from voidmind.scenarios import load

# The last shot of a fight, which Blue has won whether it hits or not.
FREE_SHOT = torpedo.fight(
    [torpedo.ship("frigate")],
    [
        torpedo.mark("cruiser", 90, 80, failed_brace=True, **torpedo.UNARMED),
        torpedo.ship("frigate", 20, 100, fate="destroyed"),
    ],
    rulings={"round_limit": 1},
    first="red",
    phase="shooting",
)
# A drifting ship is one hit from its end, and its consort has no gun that can help.
LAST_CHANCE = void.fight(
    void.hulk(hull_left=0, conditions=["shields", "weapons", "enginarium"]),
    void.hulk(range="beyond"),
    objective="survive",
    rulings={"round_limit": 2},
    turn={"phase": "npc"},
)


def won():
    return load(FREE_SHOT).start()


def lost():
    """The same shot is about to be fired at a frigate, which may still brace."""
    frigate = torpedo.mark("frigate", 90, 80, **torpedo.UNARMED)
    position = load(FREE_SHOT | {"red": [frigate, *FREE_SHOT["red"][1:]]}).start()
    position.apply("fire enemy1")
    return position


def doomed():
    return load(LAST_CHANCE).start()


CASES = {won: (1, "fire enemy1"), lost: (0, "brace"), doomed: (0, "warp npc1")}


@pytest.fixture(autouse=True)
def _no_prior(monkeypatch):
    """Or it could be the script that finds the move."""
    monkeypatch.setattr(SearchAgent, "prior", lambda _, at: dict.fromkeys(at.legal_actions(), 0))


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("name", ["search", "commander"])
def test_a_winner_takes_free_shots_and_a_loser_saves_its_ships(name, case):
    position, (score, best) = case(), CASES[case]
    assert {move.score for move in solve(position).moves} == {score}
    chosen = {ask(make_agent(name, seed=seed), position) for seed in range(8)}
    assert chosen == {position.legal_action(best)}


@pytest.mark.parametrize("case", CASES)
def test_so_does_exact_advice(case):
    for seed in range(8):
        advice = advise(case(), Budget(2000), seed=seed)
        assert (advice.exact, advice.choice.score, advice.choice.action) == (True, *CASES[case])
