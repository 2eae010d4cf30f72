"""Whether an agent plays to its goals: python tools/goal_matches.py commander:100 --game void

For each kind of goal, it plays generated fights against the same agent kept ignorant of the goal,
which sees each position as the game's usual fight. Seats are swapped on the same dice.
A fight is passed over if the script, playing itself, finds its result a foregone conclusion.
"""

# pyright: reportMissingImports=false
import argparse
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from random import Random

from voidmind.agents import Agent, make_agent
from voidmind.agents.baselines.agents import ScriptedAgent, play_out
from voidmind.evaluation import Match
from voidmind.rules.core import Position, Rules, VoidmindError, clear
from voidmind.rules.core.action_space import slug
from voidmind.rules.core.streams import seed_for
from voidmind.rules.missions.codes import GoalKind
from voidmind.scenarios import Scenario, all_games, game_entry, generate
from voidmind.scenarios.loading import with_mission

SCRIPTED_GAMES = 10
STOCK_DRAWS = 10  # after which homebrew fights are drawn: few stock fleets can be wiped out


class Ignorant(Agent):
    def __init__(self, agent: Agent) -> None:
        self.agent = agent

    def reset(self, seed: int | None = None) -> None:
        self.agent.reset(seed)

    def choose(self, view: Position) -> int:
        plain, legal = view.detached(), view.legal_actions()
        clear(plain.setup.mission)
        clear(plain.state.progress)
        ranked = self.agent.rank(plain) if plain.mover == view.mover else []
        return next((each for each in ranked if each in legal), legal[0])


@dataclass(frozen=True)
class OneGoal:
    """Held-out fights, each with a goal of this kind."""

    game: str
    kind: GoalKind
    name: str = "one goal"

    @property
    def rules(self) -> Rules:
        return game_entry(self.game).rules

    def draw(self, seed: int, deal: int) -> Scenario:
        fights = (self._fight(seed_for(seed, "goal", deal, each) >> 20, each) for each in count())
        return next(each for each in fights if each and _is_in_doubt(each))

    def _fight(self, number: int, attempt: int) -> Scenario | None:
        data = generate(self.game, number, "test" if attempt < STOCK_DRAWS else "unusual").as_data()
        with suppress(VoidmindError):  # a fight that is under way may leave no room for the goal
            return with_mission(data, Random(number), self.kind)


def _is_in_doubt(fight: Scenario) -> bool:
    scripts = ScriptedAgent(0), ScriptedAgent(0)
    return 2 <= play_out(fight.start(), scripts, SCRIPTED_GAMES, 0).score <= SCRIPTED_GAMES - 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent")
    parser.add_argument("--game", action="append")
    parser.add_argument("--kind", action="append", choices=list(map(slug, GoalKind)))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2026)
    given = parser.parse_args()
    for game in given.game or [entry.name for entry in all_games()]:
        rules = game_entry(game).rules
        kinds = [each for each in GoalKind if not given.kind or slug(each) in given.kind]
        for kind in (each for each in kinds if each not in rules.missions.vocabulary.refusals):
            aware, ignorant = (make_agent(given.agent, rules, threads=1) for _ in range(2))
            agents = aware, Ignorant(ignorant)
            result = Match(OneGoal(game, kind), agents, given.games, seed=given.seed).play()
            found = result.adjusted or result
            bounds = f"{found.low:.3f} to {found.high:.3f}; {result.games}"
            print(f"{game}, {slug(kind)}: {found.score:.3f} ({bounds})", flush=True)


if __name__ == "__main__":
    main()
