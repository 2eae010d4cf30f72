"""What every stage of a run shares: the budget, trials and promotions, logs and saving."""

import time
from collections.abc import Callable
from pathlib import Path

from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat

from ..agents import make_agent
from ..agents.networks.agents import PolicyAgent, Trained
from ..agents.simple import RandomAgent, ScriptedAgent, TacticAgent
from ..evaluation.scores import Score
from ..rules.core.streams import seed_for
from .league import paired_score
from .learner import Learner
from .outputs import logs_of
from .plan import Plan, Progress, Standing

SECONDS_BETWEEN_SAVES = 30.0
LEAST_TRIAL_GAMES = 20
CHAMPION = "champion"

Report = Callable[[Progress], None]


class Coach:
    def __init__(
        self, plan: Plan, standing: Standing, learner: Learner, path: Path, report: Report | None
    ) -> None:
        self.plan, self.standing, self.learner, self.path = plan, standing, learner, path
        self.logger = Logger(str(logs_of(path)), [TensorBoardOutputFormat(str(logs_of(path)))])
        self._report, self._scores = report, {}
        self._saved = time.monotonic()
        self._zero = self._saved - standing.seconds
        self._baselines: dict[str, TacticAgent] = {
            "scripted": ScriptedAgent(0),
            "random": RandomAgent(0),
        }
        target = plan.exploit and make_agent(plan.exploit, plan.ground.rules)
        if plan.exploit and isinstance(target, TacticAgent):
            self._baselines[plan.exploit] = target

    def seed(self, purpose: str, number: int = 0) -> int:
        """It depends on the steps made, so a resumed run doesn't play old games again."""
        return seed_for(self.plan.seed, purpose, self.standing.steps, number)

    @property
    def stage_done(self) -> float:
        plan, at = self.plan, self.standing
        if plan.seconds is None:
            return min(1.0, at.stage_steps / plan.steps_of(at.stage))
        end = at.first_began + (plan.seconds - at.first_began) * plan.time_share(at.stage + 1)
        length = end - at.stage_began
        # However late it is, a stage gets to learn something.
        return min(1.0, (at.seconds - at.stage_began) / max(length, 1e-9)) * bool(at.stage_steps)

    @property
    def is_finished(self) -> bool:
        return self.standing.stage == len(self.plan.recipe.stages)

    def progress(self) -> Progress:
        at, share, done, name = self.standing, self.plan.time_share, 1.0, "finished"
        if not self.is_finished:
            done = share(at.stage) + self.stage_done * (share(at.stage + 1) - share(at.stage))
            name = self.plan.recipe.stages[at.stage].name
        return Progress(done, name, at.steps, at.games, at.seconds, self._scores)

    def advance(self, steps: int, games: int) -> None:
        """Count what was learnt from. The logs, a trial and a save follow as they fall due."""
        at, before = self.standing, self.standing.seconds
        at.steps, at.stage_steps, at.games = (
            at.steps + steps,
            at.stage_steps + steps,
            at.games + games,
        )
        at.seconds = time.monotonic() - self._zero
        self.logger.record("time/steps_per_second", steps / max(1e-9, at.seconds - before))
        due = int(self.progress().done * self._effort(self.plan.recipe.trials, 1))
        if at.trials < due and self.stage_done < 1:
            at.trials = due
            self._try_for_promotion()
        self.logger.dump(at.steps)
        if time.monotonic() - self._saved >= SECONDS_BETWEEN_SAVES:
            self.save()
        self.tell()

    def tell(self) -> None:
        if self._report:
            self._report(self.progress())

    def end_stage(self) -> None:
        at, champions = self.standing, self.learner.champions
        is_last = at.stage + 1 == len(self.plan.recipe.stages)
        holder = champions[-1] if champions else None
        latest = self._try_for_promotion()
        # The last network is nearly always the best, so it takes a clear loss to set it aside.
        if is_last and holder and not self.plan.exploit and self._scores[CHAMPION].high < 0.5:
            latest, self._scores = holder, self._trial(holder, None)
        self.logger.dump(at.steps)
        at.seconds = at.stage_began = time.monotonic() - self._zero
        at.stage, at.stage_steps = at.stage + 1, 0
        self.save(latest)
        self.tell()

    def _effort(self, full: int, least: int) -> int:
        """A short run has fewer trials and smaller ones, so that they take the same share of it."""
        return max(least, round(full * min(1.0, self.plan.scale) ** 0.5))

    def _trial(self, network: Trained, champion: Trained | None) -> dict[str, Score]:
        plan, agent = self.plan, PolicyAgent(network, 0)
        opponents = self._baselines | ({CHAMPION: PolicyAgent(champion, 0)} if champion else {})
        seats = (0, 1) if plan.side is None else (plan.side,)
        games, scenarios = (
            self._effort(plan.recipe.trial_games, LEAST_TRIAL_GAMES),
            plan.ground.validation(),
        )
        return {
            name: paired_score(
                (agent, opponent),
                scenarios,
                games // 4 if name == "random" else games,
                (0, 1) if name == CHAMPION else seats,
                self.seed("trial"),
            )
            for name, opponent in opponents.items()
        }

    def strength(self) -> float:
        """The learner's mean score against the script and the champion, or against its target."""
        champions, target = self.learner.champions, self.plan.exploit
        scores = self._trial(self.learner.frozen(), champions[-1] if champions else None)
        counted = [target] if target in scores else scores.keys() - {"random"}
        return sum(scores[name].score for name in sorted(counted)) / len(counted)

    def _try_for_promotion(self) -> Trained:
        latest, champions = self.learner.frozen(), self.learner.champions
        self._scores = self._trial(latest, champions[-1] if champions else None)
        if not champions or self._scores[CHAMPION].score >= self.plan.recipe.promotion:
            champions[:] = [*champions, latest][-self.plan.recipe.pool :]
            self.standing.promotions += 1
        for name, score in self._scores.items():
            self.logger.record(f"score/{name}", score.score)
        self.logger.record("league/promotions", self.standing.promotions)
        return latest

    def save(self, playing: Trained | None = None) -> None:
        run = {"plan": self.plan.model_dump(mode="json"), "standing": self.standing.model_dump()}
        stamp = {"steps": self.standing.steps, "seconds": round(self.standing.seconds, 1)}
        stamp |= {"device": self.learner.policy.device.type, "run": run}
        metadata = self.learner.metadata.model_copy(update=stamp)
        self.learner.checkpoint(metadata, playing or self.learner.frozen()).save(self.path)
        self._saved = time.monotonic()
