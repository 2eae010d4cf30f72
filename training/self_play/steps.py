"""Self-play on this machine's cores: play a batch, learn from it, and meet new scenarios."""

import math
from concurrent.futures import Future, ThreadPoolExecutor

from ...agents import make_agent
from ...agents.baselines.agents import ScriptedAgent
from ...agents.baselines.policy import Policy
from ...agents.networks.agents import CommanderAgent, PolicyAgent
from ...agents.networks.trained import Trained
from ...rules.core.streams import seed_for
from ...scenarios import Scenario
from ..config.plan import TrainingPlan
from ..config.scenario_pool import KINDS
from ..loop.trials import plays_in_kernel
from .actors import ActorPool
from .optimiser import Adam
from .records import BOTH, NONE, Settings

MIN_BATCH = 32
MIN_UPDATES = 2000  # below which a short run takes smaller batches
BATCHES_REMEMBERED = 48
WARM_UP_STEPS = 30  # of the optimiser, while its moments fit themselves to the gradients
VALUE_ONLY = 0.03  # of a run from nothing, since a policy learns nothing from an untrained value
LEAST_RATE = 0.02
LONG_TUNING = 16_000_000  # steps. A shorter fine-tuning hasn't time to mend what a full rate breaks
KNOWN_FIGHTS_RATE = 0.3  # in fine-tuning on generated fights, which a full rate would unlearn
STEADY = 1 / 3  # of a run, before the learning rate begins to fall
# The script's games fade out before the end, so that the value is that of good play on both sides.
SELF_PLAY_ONLY, FADING = 0.85, 0.15
NOTED = 2000  # observations at a time, whose values the network is then known to have met
GAMES_PER_NEW_SCENARIO = 200
# Against an agent that compiled code can't play, a quick one like it stands in at first. The slow
# games that follow are each learnt from several times.
STAND_IN_SHARE = 0.5
SLOW_BATCH, SLOW_REUSE = 512, 4


class Steps:
    def __init__(
        self, plan: TrainingPlan, adam: Adam, start: Trained, threads: int, seed: int
    ) -> None:
        """`start` is what the run began with, which plays any side that isn't being learnt."""
        self.plan, self.adam, self._seed, self._start = plan, adam, seed, start
        self.batch = min(plan.recipe.self_play.batch, plan.expected_steps // MIN_UPDATES)
        self.batch = max(MIN_BATCH, self.batch)
        replay = BATCHES_REMEMBERED * self.batch
        self.actors = ActorPool(adam.network, plan.pool.training(), threads, replay, seed)
        self._drawing = ThreadPoolExecutor(1, "voidmind-scenarios")
        self._next: Future[Scenario] | None = None
        self._replaced, self._is_slow = 0, False
        self._is_tuning = bool(start.metadata.earlier) and start.metadata.has_value
        self._target = make_agent(plan.exploit, plan.pool.rules) if plan.exploit else None
        self._seat = plan.side if plan.side is not None else NONE if plan.exploit else BOTH
        self.actors.seat(self._seat, self._stand_in())

    def close(self) -> None:
        self.actors.close()
        self._drawing.shutdown(cancel_futures=True)

    def _stand_in(self) -> Policy:
        target, rules = self._target or PolicyAgent(self._start), self.plan.pool.rules
        if self._seat == BOTH:
            target = ScriptedAgent()
        if isinstance(target, CommanderAgent):
            target = PolicyAgent(target.trained)
        return (target if plays_in_kernel(target) else ScriptedAgent()).policy(rules)

    def take(self, done: float) -> tuple[int, int]:
        """One step of the optimiser, at this share of the run. Gives its decisions and games."""
        plan, actors = self.plan, self.actors
        decisions, games = actors.count("learnable"), actors.count("games")
        is_late = done >= STAND_IN_SHARE and not self._is_slow
        if plan.exploit and is_late and not plays_in_kernel(self._target):
            rivals = [make_agent(plan.exploit, plan.pool.rules, threads=1) for _ in actors.threads]
            actors.seat(self._seat, Policy(), rivals)
            self._is_slow = True
        learnt = min(SLOW_BATCH, self.batch) if self._is_slow else self.batch
        played = learnt // SLOW_REUSE if self._is_slow else learnt
        gradients = actors.run(self._settings(done), played, learnt, plan.seconds is None)
        falling = max(LEAST_RATE, min(1.0, (1 - done) / (1 - STEADY)))
        rate = min(falling, (self.adam.steps + 1) / WARM_UP_STEPS) * (learnt / self.batch) ** 0.5
        if self._is_tuning:
            rate *= min(1.0, plan.expected_steps / LONG_TUNING) ** 0.5
            rate *= 1.0 if plan.pool.given else KNOWN_FIGHTS_RATE
        recipe = plan.recipe.self_play
        self.adam.step(gradients, learnt, recipe.learning_rate * rate, recipe.weight_decay)
        if not plan.pool.given and not self._is_slow:
            self._renew_scenarios()
        return actors.count("learnable") - decisions, actors.count("games") - games

    def figures(self) -> dict[str, float]:
        """For the logs, of the steps since the last call."""
        self.adam.network.note_values(self.actors.recent_observations(NOTED))
        sums = self.actors.take_losses()
        decisions, choices = max(1, sums["decisions"]), max(1, sums["choices"])
        return {
            "train/score_error": math.sqrt(sums["score_error"] / decisions),
            "train/margin_error": math.sqrt(sums["gain_error"] / decisions),
            "train/favourite_odds": sums["favourites"] / choices,
        }

    def _settings(self, done: float) -> Settings:
        recipe = self.plan.recipe.self_play
        settings = Settings(**recipe.model_dump(include=set(Settings.FIELDS)))
        first, last = recipe.first_prior_weight, recipe.last_prior_weight
        settings.prior_weight = last if self._is_tuning else first ** (1 - done) * last**done
        # Weak opponents would leave the value too hopeful, so they fade out.
        left = max(0.0, min(1.0, (SELF_PLAY_ONLY - done) / FADING))
        if self._is_tuning and self.plan.expected_steps <= LONG_TUNING:
            left = 0.0
        settings.scripted, settings.repeated = settings.scripted * left, settings.repeated * left
        if done < VALUE_ONLY and not self._start.metadata.has_value:
            settings.policy_weight = settings.searched = settings.explored = 0.0
        return settings

    def _renew_scenarios(self) -> None:
        """Each is drawn while the actors play, and takes the place of the oldest."""
        if self.actors.count("games") < GAMES_PER_NEW_SCENARIO * self._replaced:
            return
        if self._next:
            self.actors.replace(self._replaced % len(self.actors.scenarios), self._next.result())
        self._replaced += 1
        number = KINDS * (seed_for(self._seed, "scenario", self._replaced) >> 20)
        number += self._replaced % KINDS
        self._next = self._drawing.submit(self.plan.pool.generated, number)
