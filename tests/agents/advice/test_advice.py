"""Exact advice, reasons, the likely reply and the review."""

from dataclasses import replace

import pytest
from support.playing import GAMES

from voidmind.agents import Budget, Character, advise, ask, make_agent, review, solve
from voidmind.agents.advice import plans
from voidmind.agents.advice.reasons import what_follows
from voidmind.agents.advice.scoring import ScoredMove, distinct
from voidmind.agents.baselines.agents import ScriptedAgent
from voidmind.agents.search.agent import SearchAgent
from voidmind.agents.search.forecast import Forecast, forecast
from voidmind.agents.search.race import Arm
from voidmind.scenarios import Game, game_entry, load, shipped

QUICK = Budget(400)
# One shot is left in the whole fight: 2 dice at 4+ against one shield, or at 5+ against none.
LAST_SHOT = {
    "game": "torpedo",
    "rulings": {"round_limit": 1, "field_share": 0},
    "blue": [{"name": "Lance", "class": "frigate", "at": [90, 60]}],
    "red": [
        {"name": "Bare", "class": "frigate", "at": [90, 80], "shields": 0, "braced": False},
        {"name": "Shielded", "class": "destroyer", "at": [100, 80]},
    ],
    "turn": {"side": "blue", "first": "red", "phase": "shooting"},
}
for ship in LAST_SHOT["red"]:
    ship |= {"heading": 180, "failed_brace": True}


def a_puzzle(game):
    return next(each for each in shipped(game) if each.puzzle)


def opening(game):
    begun = Game(load(game_entry(game).default_scenario), 1)
    begun.settle()
    return begun.position


def test_exact_advice_gives_the_odds_worked_by_hand():
    advice = advise(load(LAST_SHOT).start(), QUICK, seed=1)
    assert advice.exact
    assert not advice.too_close
    # A kill wins, and anything else draws. To fire past the nearer ship takes 8 or less on 2d6.
    nearer, farther, passes = 1 - (4 / 6) ** 2, (3 / 6) ** 2, 26 / 36
    assert [(move.action, move.score) for move in advice.moves] == [
        ("fire enemy1", pytest.approx(0.5 + nearer / 2)),
        ("fire enemy2", pytest.approx(0.5 + (passes * farther + (1 - passes) * nearer) / 2)),
        ("pass", 0.5),
    ]
    assert all(move.low == move.score == move.high for move in advice.moves)


@pytest.mark.parametrize("game", GAMES)
def test_advice_on_a_puzzle_is_the_solution(game):
    position = a_puzzle(game).start()
    advice, solution = advise(position, QUICK, seed=1), solve(position)
    assert advice.exact
    assert advice.choice.score == pytest.approx(solution.score)
    assert advice.plan[0].action == advice.choice.action


@pytest.mark.parametrize("game", GAMES)
def test_an_estimate_is_never_called_exact(game):
    advice = advise(opening(game), QUICK, seed=1)
    assert not advice.exact
    assert all(move.low < move.high and move.simulations for move in advice.moves)


def test_a_move_that_was_hardly_tried_isnt_a_runner_up(monkeypatch):
    arms = [
        Arm(action=1, simulations=1000, score=600),
        Arm(action=2, simulations=1000, score=500, score_gap=-0.1),
        Arm(action=3, simulations=1, score=1, score_gap=1),
    ]
    monkeypatch.setattr(SearchAgent, "_search", lambda *_: arms)
    found = SearchAgent().estimate(load(LAST_SHOT).start(), finalists=2)
    assert [(each.action, each.score) for each in found] == [(1, 0.6), (2, 0.5), (3, 0.5)]


def test_the_clock_also_allows_an_exact_answer():
    assert advise(load(LAST_SHOT).start(), Budget(seconds=30)).exact


def test_twin_moves_are_too_close_to_call():
    twin = {"class": "frigate", "heading": 180, "shields": 0, "failed_brace": True}
    twins = [twin | {"at": [x, 80]} for x in (85, 95)]
    advice = advise(load(LAST_SHOT | {"red": twins, "rulings": {}}).start(), Budget(4000), seed=1)
    first, second = advice.moves[:2]
    assert {first.action, second.action} == {"fire enemy1", "fire enemy2"}
    assert advice.too_close and not advice.exact
    assert "too close" in second.why


def test_a_forecast_counts_what_the_dice_do():
    position = load(LAST_SHOT).start()
    fire, hold = map(position.legal_action, ("fire enemy1", "pass"))
    found = forecast(position, [fire, hold], key=1)
    assert found[fire].games == 500
    assert max(map(found[fire].share, found[fire].counts)) == pytest.approx(5 / 9, abs=0.07)
    assert found[fire].gain > 0 == found[fire].risk == found[hold].gain
    assert any("Bare" in text and found[fire].share(text) > 0.45 for text in found[fire].counts)


def test_reasons_tell_what_sets_a_move_apart():
    def future(**counts):
        signs = {text: -0.1 if text.startswith("lose") else 0.1 for text in counts}
        return Forecast(100, counts, {text: signs[text] * n for text, n in counts.items()})

    bold, meek = future(scratch=90, kill=60, lose_oar=30, lose_mast=2), future(scratch=90)
    assert what_follows(bold, [meek], False) == "within a round, 60% to kill but 30% to lose_oar"
    assert what_follows(meek, [bold], False) == ""
    assert what_follows(meek, [bold], True) == "within a round, 90% to scratch"


@pytest.mark.parametrize("game", GAMES)
def test_the_reply_is_the_enemys(game, monkeypatch):
    """Both sides may give an order in the same words, so each is marked with its side."""
    order_for = plans.order_for

    def signed(position, action):
        return replace(order_for(position, action), text=position.to_move)

    monkeypatch.setattr(plans, "order_for", signed)
    advice = advise(opening(game), QUICK, seed=1)
    assert {order.text for order in advice.plan + advice.then} == {advice.side}
    assert {order.text for order in advice.reply} == {*opening(game).rules.sides} - {advice.side}


def test_the_reply_in_a_solved_position_is_the_best_one():
    data = LAST_SHOT | {"turn": {"side": "red", "phase": "shooting"}}
    data["red"] = [ship | {"guns": [], "acted": False} for ship in data["red"]]
    advice = advise(load(data).start(), QUICK, seed=1)
    assert advice.exact
    assert advice.reply[0].text.startswith("Lance")


def test_advice_in_character_says_what_it_costs():
    position, costs = load(LAST_SHOT).start(), set()
    for seed in range(12):
        advice = advise(position, QUICK, seed=seed, character=Character("easy"))
        assert advice.moves[0].action == "fire enemy1"
        assert advice.plan[0].action == advice.choice.action
        assert advice.cost == pytest.approx(advice.moves[0].score - advice.choice.score)
        costs.add(round(advice.cost, 3))
    assert costs == {0, 0.11}


def test_a_review_gives_the_exact_cost_of_a_solved_mistake():
    game = Game(load(LAST_SHOT), 1)
    game.play("pass")
    (mistake,) = review(game, seed=1)
    assert (mistake.step, mistake.side, mistake.better_action) == (0, "blue", "fire enemy1")
    assert mistake.exact
    assert mistake.cost == pytest.approx(5 / 18)
    flawless = Game(load(LAST_SHOT), 1)
    flawless.play("fire enemy1")
    assert review(flawless, seed=1) == []


def test_a_review_finds_a_blunder_in_a_large_fight():
    data = load("screen").as_data()
    data["blue"][0] |= {"at": [90, 16], "heading": 135}
    data["rulings"] = {"round_limit": 3}
    game, script = Game(load(data), 1), ScriptedAgent(1)
    game.play("move-and-turn most early-starboard-45")  # off the table
    game.play(ask(script, game.position))
    worst = review(game, seed=1)[0]
    assert (worst.step, worst.side, worst.exact) == (0, "blue", False)
    assert 0.05 < worst.low < worst.cost < worst.high


def exact_worth(position, orders):
    """Of the first whole order among these."""
    position = position.copy()
    for order in orders:
        score = next(each.score for each in solve(position).moves if each.action == order.action)
        if not position.leads_in(action := position.legal_action(order.action)):
            return score
        position.apply(action)
        if len(position.legal_actions()) == 1:
            return score
    raise AssertionError("the order was never finished")


def choices_with_parts():
    """From random games of the boarding puzzles."""
    for puzzle in (each for each in shipped("boarding") if each.puzzle):
        game, agent = Game(puzzle, 1), make_agent("random", seed=1)
        while not game.position.is_over:
            if any(map(game.position.leads_in, game.position.legal_actions())):
                yield game.position.copy()
            game.play(ask(agent, game.position))


@pytest.mark.slow
def test_an_order_in_parts_is_scored_as_it_is_finished():
    spoilt = 0
    for position in choices_with_parts():
        for seed in range(4):
            advice = advise(position, QUICK, make_agent("random", seed=seed), seed)
            assert advice.exact
            assert advice.choice.score == pytest.approx(exact_worth(position, advice.plan))
            assert advice.cost == pytest.approx(solve(position).score - advice.choice.score)
            spoilt += advice.choice not in advice.moves
    assert spoilt


def test_an_agent_in_character_keeps_to_its_own_moves():
    class Meek:
        def choose(self, view):
            return view.legal_action("pass")

    advice = advise(
        load(LAST_SHOT).start(), QUICK, make_agent(Meek()), 1, Character("hard", "reckless")
    )
    assert advice.choice.action == "pass"
    assert advice.cost == pytest.approx(5 / 18)


def test_an_agents_move_is_given_however_little_the_script_likes_it():
    class Contrary(ScriptedAgent):
        def rank(self, view):
            return super().rank(view)[::-1]

    game = Game(load("pursuit"), 1)
    game.settle()
    while len(game.position.legal_actions()) < 5:
        game.play(ask(ScriptedAgent(0), game.position))
    worst = game.position.action_name(Contrary(0).rank(game.position)[0])
    assert advise(game.position, Budget(50), Contrary(0), seed=1).choice.action == worst


@pytest.mark.parametrize("agent", [None, "commander", "scripted", "scripted+cunning"])
def test_false_blips_that_are_off_the_ship_are_one_move(agent):
    game = Game(load("derelict"), seed=1)
    game.settle()
    position = game.position
    assert sum("false" in position.action_name(each) for each in position.legal_actions()) > 1
    advice = advise(position, Budget(100), agent and make_agent(agent, seed=1), seed=1)
    assert sum("false" in move.action for move in advice.moves) <= 1 < len(advice.moves)


def test_false_blips_on_the_ship_differ():
    position = load("ghost-contacts").start()
    assert sum("false" in position.action_name(each) for each in position.legal_actions()) > 1
    assert distinct(position, position.legal_actions()) == position.legal_actions()


@pytest.mark.parametrize(
    ("lead", "games", "close"), [(0.001, 99, True), (0.02, 99, False), (0.001, 0, False)]
)
def test_a_tiny_lead_in_simulated_games_is_never_called_clear(lead, games, close):
    best, other = (ScoredMove(0, score, 0.0, 1.0, games) for score in (0.5 + lead, 0.5))
    assert other.is_close_to(best) == close
