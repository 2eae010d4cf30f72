import sys
from collections import Counter

import pytest
from support.playing import GAMES, steps

from voidmind.agents import Budget, advise, ask, make_agent
from voidmind.agents.baselines.agents import ScriptedAgent, play_out
from voidmind.agents.search.agent import SearchAgent
from voidmind.scenarios import Game, IllegalMove, VoidmindError, game_entry, load


@pytest.fixture(params=GAMES)
def choices(request):
    """Some positions with a real choice, from a game's named scenario."""
    game = Game(load(game_entry(request.param).default_scenario), 3)
    found = [each.copy() for each in steps(game) if len(each.legal_actions()) > 1]
    return found[:: len(found) // 8]


@pytest.mark.slow
def test_search_doesnt_depend_on_the_number_of_threads(choices):
    for position in choices:
        one, two = (SearchAgent(4, Budget(300), threads).estimate(position) for threads in (1, 2))
        assert one == two


def test_search_spends_its_budget_and_no_more(choices):
    for position in choices:
        spent = sum(each.simulations for each in SearchAgent(1, Budget(500)).estimate(position))
        assert 400 <= spent <= 500


@pytest.mark.parametrize("name", ["random", "scripted", "search:1", "search:60", "search:2ms"])
def test_agents_play_legally_and_leave_the_position_alone(name, choices):
    agent = make_agent(name, seed=1)
    for position in choices:
        before = position.copy()
        assert agent.choose(position) in position.legal_actions()
        assert position == before


@pytest.mark.parametrize("name", ["random", "scripted", "search:60"])
def test_a_seed_fixes_an_agents_play(name, choices):
    agent = make_agent(name, seed=8)
    first = [ask(agent, each) for each in choices]
    agent.reset(8)
    assert [ask(agent, each) for each in choices] == first


def test_random_play_is_even(choices):
    agent, position = make_agent("random", seed=1), choices[0]
    count = len(position.legal_actions())
    seen = Counter(ask(agent, position) for _ in range(200 * count))
    assert len(seen) == count
    assert all(140 < times < 260 for times in seen.values())


@pytest.mark.slow
def test_advice_is_ranked_and_its_plan_can_be_played(choices):
    for position in choices:
        advice = advise(position, Budget(400), seed=1)
        assert advice == advise(position, Budget(400), seed=1)
        assert advice.side == position.to_move
        assert advice.plan[0].action == advice.moves[0].action
        scores = [move.score for move in advice.moves]
        assert scores == sorted(scores, reverse=True)
        assert all(0 <= move.low <= move.score <= move.high <= 1 for move in advice.moves)
        for order in advice.plan:
            while len(legal := position.legal_actions()) == 1:
                position.apply(legal[0])
            assert position.to_move == advice.side
            assert position.describe(order.action) == order.text
            position.apply(order.action)


def test_advice_from_another_agent_leads_with_its_move(choices):
    class Last:
        def choose(self, view):
            return view.legal_actions()[-1]

    position = choices[0]
    advice = advise(position, Budget(200), make_agent(Last()), seed=1)
    assert advice.moves[0].action == position.action_name(position.legal_actions()[-1])


def test_search_takes_the_move_that_wins_on_the_spot():
    """One more Critical loses the ship, and only the lance is sure to deal it."""
    position = load(
        {
            "game": "void",
            "players": {
                "class": "battleship", "hull_left": 0, "shields_left": 0,
                "criticals": ["fire", "bridge", "crew"],
            },
            "npc": [{
                "class": "frigate", "range": "artillery",
                "weapons": ["dorsal macrobattery", "prow lance"],
            }],
            "turn": {"phase": "npc"},
        }
    ).start()  # fmt: skip
    best = advise(position, Budget(1000), seed=1).moves[0]
    assert (best.action, best.score) == ("npc-fire npc1 weapon2 players", 1)
    assert "100% for a Critical" in best.why


def test_there_is_no_advice_without_a_choice():
    position = load("ambush").start()
    position.apply(
        next(each for each in position.legal_actions() if "fire" in position.action_name(each))
    )
    with pytest.raises(VoidmindError, match="A roll is due"):
        advise(position)
    with pytest.raises(IllegalMove, match="A roll comes first"):
        make_agent("scripted").choose(position)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("serch", "Did you mean 'search'"),
        ("serch:100", "Did you mean 'search'"),
        ("search:0", "isn't a budget"),
        ("search:fast", "isn't a budget"),
        ("scripted:3", "no agent called"),
        ("json:Missing", "no class or function called 'Missing'"),
        ("json:JSONDecoder", "needs a choose"),
    ],
)
def test_a_bad_name_is_explained(name, message):
    with pytest.raises(VoidmindError, match=message):
        make_agent(name)


def test_a_class_in_the_working_folder_is_found_and_held_to_the_rules(tmp_path, monkeypatch):
    (tmp_path / "my_own.py").write_text(
        "class Wild:\n    def choose(self, view):\n        return 9999\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    with pytest.raises(IllegalMove, match="9999"):
        ask(make_agent("my_own:Wild"), load("ambush").start())


def test_an_agent_cant_change_the_game_through_its_view():
    scenario = load("ambush")
    position = scenario.start()
    position.view("npc").setup.designs[0].armour = 0
    assert position == scenario.start()
    position.setup.designs[0].armour = 0
    assert position != scenario.start()


@pytest.mark.parametrize("budget", [{}, {"simulations": -5}, {"seconds": -1.0}])
def test_an_empty_budget_is_refused(budget):
    with pytest.raises(VoidmindError, match="above 0"):
        Budget(**budget)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["broken-wing", "falling-star"])
def test_the_odds_of_a_search_with_no_network_are_those_of_whole_games(name):
    position = load(name).start()
    best = advise(position, Budget(1600), SearchAgent(), seed=1).moves[0]
    side = position.mover
    position.apply(best.action)
    played = play_out(position, (ScriptedAgent(), ScriptedAgent()), 400, seed=2).score / 400
    assert best.score == pytest.approx(1 - played if side else played, abs=0.12)


def test_asking_when_a_roll_is_due_says_so():
    with pytest.raises(IllegalMove, match="A roll comes first"):
        ask(make_agent("scripted"), load("set-piece").start())
