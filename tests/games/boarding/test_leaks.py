"""What unseen blips really are changes nothing that the other side receives."""

from functools import cache
from itertools import combinations
from random import Random

import pytest
from support.playing import steps

from voidmind.agents import Budget, advise, ask
from voidmind.agents.baselines.agents import RandomAgent, ScriptedAgent
from voidmind.agents.search.agent import SearchAgent
from voidmind.app.common.advice_text import advice_lines
from voidmind.envs.single import GameEnv
from voidmind.games.boarding.render.text import picture
from voidmind.games.boarding.rules.blips import is_hidden
from voidmind.games.boarding.rules.codes import MAX_UNITS, TOKENS, EventKind
from voidmind.games.boarding.rules.tokens import listing_of
from voidmind.games.boarding.text.narrator import BoardingNarrator
from voidmind.rules.core import CHANCE, Position
from voidmind.rules.core.rolling import RandomDice
from voidmind.scenarios import Game, load
from voidmind.scenarios.decks import generate_deck

# Units that differ in every way that a blip's behaviour could show.
ARMY = [
    {"models": "8 marines, 1 marine with melta"},
    {"models": "5 bikers"},
    {"models": "5 troopers with missile", "scout": True},
    {"models": "3 heavy-armoured marines", "deep_strike": True},
    {"models": "walker"},
    {"models": "10 swarm hunters"},
]
KINDS = "rooms-reveal", "rooms-keep-secrets", "no-identity", "no-identity-or-reveal"
POSITIONS = 550  # of each kind
CORRIDOR = """\
+vv+--+--+--+--+--+--+--+
|.  .  .  .  .  =  .  . |
+DD+--+--+--+--+--+--+--+
|. |                    |
+^^+--+--+--+--+--+--+--+
"""


def fight(kind, seed):
    army = {"units": ARMY} | ({"blips": [{}]} if kind.startswith("no-identity") else {})
    return {
        "game": "boarding",
        "rulings": {"rooms_reveal": kind in KINDS[::2], "deployment_distance": 6},
        "deck": generate_deck(seed % 2, 16, 12).text,
        "attacker": army,
        "defender": army,
    }


def hidden(position, side):
    tokens = range(side * TOKENS, (side + 1) * TOKENS)
    return [token for token in tokens if is_hidden(position.state, token)]


def swapped(position, viewer, random):
    """With two enemy blips exchanged, if the history of any two allows it."""
    twin = position.copy()
    blips = [twin.state.tokens[token] for token in hidden(position, 1 - viewer)]
    pairs = [
        (a, b) for a, b in combinations(blips, 2) if a.may_be >> b.unit & b.may_be >> a.unit & 1
    ]
    if not pairs:
        return None
    a, b = random.choice(pairs)
    a.unit, b.unit = b.unit, a.unit
    return twin


@cache
def cases(kind):
    """Positions from random games, each with a side and a world that it can't tell apart."""
    found, random = [], Random(kind)
    for seed in range(100):
        for position in steps(Game(load(fight(kind, seed)), seed)):
            is_choice = position.mover < CHANCE and random.random() < 0.7
            viewer = position.mover if is_choice else random.randrange(2)
            if random.random() < 0.5:
                twin = swapped(position, viewer, random)
            else:
                twin = position.resample(viewer, len(found))
            if twin and twin.state != position.state:
                found.append((position.copy(), viewer, twin))
        if len(found) >= POSITIONS:
            return found
    raise AssertionError("random games hide too little")


def until_disclosed(position, viewer, events):
    """The events before the rules mean to tell something, and whether that was all of them."""
    for count, event in enumerate(events):
        if event.kind == EventKind.REVEALED and event.values[0] // TOKENS != viewer:
            return [*position.narrate(events[:count], viewer), event.values[0]], False
        # Unrevealed blips still give themselves away by scoring or contesting a room.
        is_scoring = event.kind in (EventKind.TURN, EventKind.BURNED)
        if is_scoring and not position.setup.rulings.rooms_reveal:
            return position.narrate(events[: count + 1], viewer), False
    return position.narrate(events, viewer), True


def knowledge(position, viewer):
    rules = position.rules
    return rules.library[rules.knowledge](position.setup, position.state, viewer)


def received(position, viewer, seed):
    state, narrator, after = position.state, position.narrator, position.copy()
    told = {
        "observation": {name: rows.tobytes() for name, rows in position.observe(viewer).items()},
        "mover": (position.mover, position.stage),
        "question": narrator.question(state),
        "picture": picture(position, viewer),
        "view": bytes(position.view(viewer).state),
        "knowledge": knowledge(position, viewer),
    }
    if position.mover == viewer:
        legal = position.legal_actions()
        tried = Random(seed).sample(legal, min(3, len(legal)))
        told |= {
            "actions": (legal, position.candidate_actions(), position.action_mask().tobytes()),
            "words": [(position.describe(each), narrator.odds(state, each)) for each in tried],
            "ratings": ScriptedAgent(seed).ratings(position),
            "choices": [ask(agent(seed), position) for agent in (RandomAgent, ScriptedAgent)],
        }
        step = after.apply(tried[0])
    elif position.is_chance:
        step = after.roll(RandomDice(seed))
        told["rolls"] = [(bytes(roll), narrator.name_roll(state, roll)) for roll in step.rolls]
    else:
        return told
    told["log"], is_whole = until_disclosed(position, viewer, step.events)
    return told | {"afterwards": is_whole and knowledge(after, viewer)}


def leaks(position, viewer, twin, seed=0):
    ours, theirs = received(position, viewer, seed), received(twin, viewer, seed)
    return {name for name in ours | theirs if ours.get(name) != theirs.get(name)}


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_side_receives_the_same_whatever_the_blips_are(kind):
    for seed, (position, viewer, twin) in enumerate(cases(kind)):
        assert not leaks(position, viewer, twin, seed), f"case {seed}:\n{picture(position)}"


@pytest.mark.parametrize("kind", KINDS)
def test_search_and_advice_are_the_same_too(kind):
    choices = [
        (position, twin)
        for position, viewer, twin in cases(kind)
        if position.mover == viewer and len(position.legal_actions()) > 1
    ]
    for seed, pair in enumerate(Random(0).sample(choices, 6)):
        # Search is handed the true position here, so that it has the chance to cheat.
        first, second = (SearchAgent(seed, Budget(16)).estimate(each) for each in pair)
        assert first == second
        if seed < 2:
            first, second = (advise(each, Budget(16), seed=seed) for each in pair)
            assert first == second


class Blabbing(BoardingNarrator):
    def question(self, state):
        return super().question(state) + self.names.unit(listing_of(state, TOKENS))


def test_planted_leaks_are_caught(monkeypatch):
    sample = [case for case in cases(KINDS[0]) if case[1] == 0][:40]

    def caught():
        return set().union(*(leaks(*case) for case in sample))

    assert not caught()
    with monkeypatch.context() as patch:
        for position, _, twin in sample:
            blabbing = Blabbing(position.setup, position.narrator.names)
            patch.setattr(position, "narrator", blabbing)
            patch.setattr(twin, "narrator", blabbing)
        assert caught() == {"question"}

    honest = Position.observe

    def one_bit_too_many(position, side):
        tables = honest(position, side)
        tables["blips"][0, 1] = position.state.tokens[TOKENS].unit >= MAX_UNITS
        return tables

    monkeypatch.setattr(Position, "observe", one_bit_too_many)
    assert caught() == {"observation"}


class Idle:
    def choose(self, view):
        return min(view.legal_actions())


def rewards_in_step(seed):
    """Play two environments whose defenders are swapped about, until one is seen."""
    deck, random = generate_deck(seed % 2, 16, 12), Random(seed)
    wide = [square for square in deck.deployable(9) if not deck.graph.nodes[square]["narrow"]]
    squares = [deck.label(square) for square in random.sample(wide, len(ARMY) + 3)]
    envs = []
    for order in (squares, squares[::-1]):
        units = [unit | {"at": at} for unit, at in zip(ARMY, order, strict=False)]
        data = fight(KINDS[0], seed) | {
            "attack_from": "top",
            "defender": {"units": units, "false_blips": order[len(ARMY) :]},
            "turn": {"number": 1},
        }
        envs.append(GameEnv(load(data), side="attacker", opponent=Idle(), shaping=1.0))
    results, rewards = [env.reset(seed=seed) for env in envs], []
    assert envs[0].position().state != envs[1].position().state
    while len(hidden(envs[0].position(), 1)) == len(squares) and not envs[0].position().is_over:
        first, second = (
            [
                {key: repr(list(getattr(each, "flat", [each]))) for key, each in part.items()}
                for part in (result[0], result[-1])
            ]
            for result in results
        )
        assert (first, results[0][1:-1]) == (second, results[1][1:-1])
        rewards += results[0][1:-1][:1]
        action = random.choice(results[0][-1]["action_mask"].nonzero()[0])
        results = [env.step(action) for env in envs]
    return rewards


def test_an_environment_gives_the_same_rewards_and_info():
    assert sum(len(rewards_in_step(seed)) for seed in range(16)) >= 40


@pytest.mark.parametrize("kind", KINDS)
def test_every_world_gives_each_blip_its_own_unit_within_its_history(kind):
    for position, viewer, twin in cases(kind):
        tokens = hidden(position, 1 - viewer)
        true, drawn = ([each.state.tokens[token] for token in tokens] for each in (position, twin))
        assert sorted(blip.unit for blip in true) == sorted(blip.unit for blip in drawn)
        assert all(blip.may_be >> blip.unit & 1 for blip in true + drawn)


@pytest.mark.parametrize(
    ("start", "end", "could_be"),
    [
        ("A1", "C1", {"Bikes", "Squad", "Walker", "Jumpers", "false"}),
        ("A1", "E1", {"Bikes", "Jumpers"}),
        ("E1", "G1", {"Bikes", "Squad", "Jumpers", "false"}),
    ],
)
def test_drawn_worlds_fit_how_a_blip_has_moved(start, end, could_be):
    units = [
        {"name": "Bikes", "models": "3 marines", "move": 12, "at": start},
        {"name": "Squad", "models": "5 marines"},
        {"name": "Walker", "models": "walker"},
        {"name": "Jumpers", "models": "5 marines", "move": 12},
    ]
    data = {
        "game": "boarding",
        "deck": CORRIDOR,
        "attack_from": "top",
        "attacker": {"units": units},
        "defender": {"units": [{"models": "5 troopers", "at": "A2"}]},
        "turn": {"number": 1, "phase": "move"},
    }
    position = load(data).start()
    position.apply("unit unit1")
    moves = position.legal_actions()
    position.apply(next(each for each in moves if f" to {end} " in position.describe(each)))
    drawn = {position.resample("defender", seed).state.tokens[0].unit for seed in range(200)}
    assert {position.narrator.names.units[unit] or "false" for unit in drawn} == could_be


def test_a_plan_reads_as_orders_and_owns_up_to_its_guesses():
    class Nosy(ScriptedAgent):
        def rank(self, view):
            return [self.choose(view)]

        def choose(self, view):
            legal = view.legal_actions()
            return next((each for each in legal if " to A1 " in view.describe(each)), legal[0])

    units = [
        {"name": "Lookouts", "models": "5 marines", "at": "A2"},
        {"name": "Rearguard", "models": "5 marines"},
    ]
    data = {
        "game": "boarding",
        "deck": CORRIDOR,
        "attack_from": "bottom",
        "attacker": {"units": units},
        "defender": {"units": [{"models": "5 troopers", "at": "H1"}]},
        "turn": {"number": 1, "phase": "move"},
    }
    advice = advise(load(data).start(), Budget(16), Nosy(0), seed=0)
    assert [order.action for order in advice.plan] == ["unit unit1", "square 1"]
    assert advice.choice.text.startswith("Move Lookouts (blip 1, at A2) to A1 ")
    text = "\n".join(advice_lines(advice))
    assert "Then, if what is hidden is as guessed" in text
    assert "Choose" not in text
    assert "guesses" not in advice.as_data()
    assert set(advice.as_data()["plan"][0]) == {"action", "text"}
