"""What must hold of missions and house rules in every game. The other tests of this folder play
generated missions too."""

from functools import cache
from random import Random

import pytest
from support.playing import GAMES, played, steps, whole_fights

from voidmind.agents.baselines.agents import ScriptedAgent, play_out
from voidmind.envs.render.picture import draw
from voidmind.envs.render.renderer import renderer_for
from voidmind.envs.render.text import WIDTH, text_picture
from voidmind.rules.core.events import MissionEvent
from voidmind.rules.missions.codes import MAX_RULES, GoalKind, GoalState, PieceStatus
from voidmind.rules.missions.records import Intent
from voidmind.scenarios import Game, RandomDice, VoidmindError, game_entry, generate, load
from voidmind.scenarios.loading import with_mission
from voidmind.scenarios.missions import house_rules
from voidmind.scenarios.missions.rule_sets import shipped_sets

pytestmark = pytest.mark.parametrize("game", GAMES)
FIGHTS = 150


def words_of(game):
    return game_entry(game).rules.missions.vocabulary


@cache
def plain_fight(game, number):
    return generate(game, number // 2, "wide" if number % 2 else "validation")


def under(scenario, **keys):
    return load(scenario.as_data() | keys)


def course(scenario, seed):
    """The choices, the dice and the game's own events of a game, half scripted and half random."""
    position, random, dice, agent = (
        scenario.start(),
        Random(seed),
        RandomDice(seed),
        ScriptedAgent(0),
    )
    while not position.is_over:
        if position.is_chance:
            step = position.roll(dice)
        else:
            yield (legal := position.legal_actions())
            is_scripted = legal[1:] and random.random() < 0.5
            step = position.apply(agent.choose(position) if is_scripted else random.choice(legal))
        own = [each for each in step.events if not isinstance(each.kind, MissionEvent)]
        yield own, [(each.count, each.target, each.result) for each in step.rolls]
    yield position.score(0)


def changes_play(game, rule):
    for number in range(FIGHTS):
        plain = plain_fight(game, number)
        courses = course(plain, number), course(under(plain, house_rules=[rule]), number)
        if any(a != b for a, b in zip(*courses, strict=True)):
            return True
    return False


def roll_changes(roll):
    forms = [
        {"modify": roll.name, "by": -3 * roll.step},
        {"modify": roll.name, "extra_dice": 2},
        {"reroll": roll.name},
    ]
    return [forms[effect] for effect in roll.effects]


def every_effect(words):
    yield from ({"then": then} for roll in words.rolls for then in roll_changes(roll))
    yield from ({"then": {"forbid": move.name}} for move in words.moves)
    for stat in words.stats:
        when = {"at": "round-end"} if stat.effect.name == "CHANGE" else {}
        yield {"when": when, "then": {"change": stat.name, "by": -2 * stat.step}}
    yield {"then": {"hide": True}}
    for moment in "round-start", "turn-end", "round-end":
        yield {"when": {"at": moment}, "then": {"damage": 2}}


@pytest.mark.slow
def test_every_word_of_the_vocabulary_changes_play(game):
    assert not [rule for rule in every_effect(words_of(game)) if not changes_play(game, rule)]


def refused_rules(game, plain):
    """Each rule that names only pieces that never make its roll or move, or a target that it never
    has, with why it is refused."""
    words, lineup = words_of(game), plain.entry.format.lineup(plain.file)
    everyone = lineup.actors(0) | lineup.actors(1)

    def named(pieces):
        return [name for number, name in enumerate(lineup.names) if pieces >> number & 1]

    for terms, makers in (words.rolls, lineup.rollers), (words.moves, lineup.movers):
        for term in terms:
            then = {"forbid": term.name} if terms is words.moves else roll_changes(term)[0]
            unable = everyone & ~makers.get(term.name, (everyone,))[0]
            for side in filter(None, (unable & lineup.actors(each) for each in (0, 1))):
                yield {"when": {"who": named(side)}, "then": then}, "names nobody who makes"
            if not term.is_aimed:
                yield {"when": {"against": named(everyone)}, "then": then}, "has no target"


@pytest.mark.slow
def test_a_rule_that_is_refused_would_have_changed_nothing(game, monkeypatch):
    for number in range(12):
        plain = plain_fight(game, number)
        refused, usual = [*refused_rules(game, plain)], [*course(plain, number)]
        rule, reason = Random(number).choice(refused)
        with pytest.raises(VoidmindError, match=reason):
            under(plain, house_rules=[rule])
        with monkeypatch.context() as patch:
            patch.setattr(house_rules, "_check_actors", lambda *_: None)
            for first in range(0, len(refused), MAX_RULES):
                rules = [rule for rule, _ in refused[first : first + MAX_RULES]]
                assert [*course(under(plain, house_rules=rules), number)] == usual, (number, rules)


def test_a_mission_that_never_acts_changes_nothing(game):
    for number in range(8):
        plain = plain_fight(game, number)
        rolls = words_of(game).rolls
        roll = next(each.name for each in rolls if each.effects[0].name == "MODIFY")
        rules = [{"then": {"modify": roll, "by": by}} for by in (1, -1)]
        assert [*course(under(plain, house_rules=rules), number)] == [*course(plain, number)]


@pytest.mark.slow
def test_each_kind_of_goal_is_both_met_and_failed(game):
    for kind in set(GoalKind) - set(words_of(game).refusals):
        found = set()
        for number in range(FIGHTS):
            data = generate(game, number, "validation").as_data()
            scenario = with_mission(data, Random(number), kind)
            agents = ScriptedAgent(0), ScriptedAgent(1)
            side = scenario.opening.setup.mission.goals[0].side
            found.add(abs(side - play_out(scenario.start(), agents, 1, number).score))
            if found >= {0, 1}:
                break
        assert found == {0, 1}, kind


def test_a_finished_fight_is_won_on_the_points_of_settled_goals(game):
    for number in range(25):
        position = played(generate(game, number, "train-missions"), number).position
        mission, lead = position.setup.mission, 0
        for goal, state in zip(mission.goals[: mission.goal_count], position.state.progress.goals):  # noqa: B905
            assert state != GoalState.OPEN
            lead += goal.points * (1 if (state == GoalState.MET) == (goal.side == 0) else -1)
        assert not mission.goal_count or position.score(0) == (lead > 0) + (lead == 0) / 2


def test_those_who_are_awaited_take_no_part_until_they_come(game):
    arrived = 0
    for number in range(10):
        plain = generate(game, number, "validation")
        lineup = plain.entry.format.lineup(plain.file)
        late = max(
            n for n, name in enumerate(lineup.names) if name and n not in lineup.cannot_arrive
        )
        if (lineup.of_side(lineup.sides[late])).bit_count() < 2 or lineup.last_round < 3:
            continue
        scenario = under(plain, arrivals=[{"who": [lineup.names[late]], "round": 3}])
        for position in steps(Game(scenario, number)):
            situation = position.rules.missions.situation(position.setup, position.state)
            status = situation.pieces[late].status
            assert situation.round_number >= 3 or status == PieceStatus.AWAITED
            assert situation.round_number <= 3 or status != PieceStatus.AWAITED
            if status == PieceStatus.AWAITED:
                assert late not in actors_and_targets(position)
        arrived += status != PieceStatus.AWAITED
    assert arrived


def test_one_that_is_awaited_is_listed_for_the_gm_and_its_own_side_only(game):
    for number in range(3):
        plain = generate(game, number, "validation")
        lineup = plain.entry.format.lineup(plain.file)
        late = max(set(range(lineup.actors(1).bit_length())) - set(lineup.cannot_arrive))
        position = under(plain, arrivals=[{"who": [lineup.names[late]], "round": 2}]).start()
        for viewer, is_listed in (None, True), (1, True), (0, False):
            cards = renderer_for(position, viewer).shown_cards()
            for shown in text_picture(position, viewer), str([each.marks for each in cards]):
                assert ("yet to arrive" in shown.lower()) == is_listed, (viewer, shown)


def actors_and_targets(position):

    for action in position.legal_actions():
        intent = Intent(actor=-1, target=-1)
        position.rules.missions.intend(position.setup, position.state, action, intent)
        yield from (intent.actor, intent.target)


def test_it_ships_two_missions_and_its_sets_of_house_rules_fit(game):
    assert len([each for each in whole_fights(game) if each.file.goals]) >= 2
    sets = shipped_sets(entry := game_entry(game))
    assert sets
    for name in sets:
        scenario = under(load(entry.default_scenario), house_rules=[name])
        assert scenario.file.house_rules and not any(each.use for each in scenario.file.house_rules)
        assert played(scenario, 1).position.is_over


@pytest.mark.slow
def test_a_mission_is_drawn_and_told_throughout(game):
    for number in range(12):
        finished = played(generate(game, number, "train-missions"), number)
        for entry in finished.history[:: 1 + len(finished.history) // 12]:
            for viewer in None, 0, 1:
                text = text_picture(entry.before, viewer)
                assert max(map(len, text.splitlines())) <= WIDTH and "None" not in text
                assert ">None<" not in draw(entry.before, viewer).svg
        log = [line for entry in finished.history for line in entry.lines()]
        if finished.opening.file.goals:
            assert sum(line.startswith("The mission ") for line in log) == 1
            assert not [line for line in log if " wins" in line or " win." in line]


def test_a_fight_without_a_mission_keeps_its_records_blank(game):
    """Such a fight runs code that takes them to be."""
    for number in range(10):
        for position in steps(Game(plain_fight(game, number), number)):
            assert not any(bytes(position.setup.mission) + bytes(position.state.progress))
