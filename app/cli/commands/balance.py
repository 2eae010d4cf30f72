"""The `balance` command."""

from typing import Annotated

import typer

from ....evaluation.balance.balancer import CLOSE_ENOUGH, SECONDS, Balancing, balance
from ....evaluation.statistics.estimates import MeanEstimate
from ....rules.core import Rules, VoidmindError
from ....rules.core.position import side_number
from ....scenarios import load
from ....scenarios.files.disk import write_atomically
from ..inputs import Inputs
from ..output import (
    ForceOption,
    JsonOption,
    ScenarioArgument,
    SeedOption,
    SetOption,
    free_path,
    progress,
    say,
    say_json,
    to_type,
)

MAX_SECONDS = 24 * 3600


def command(
    source: ScenarioArgument,
    side: Annotated[
        str | None,
        typer.Option("--side", metavar="SIDE", help="Whose score. The first by default."),
    ] = None,
    target: Annotated[
        float, typer.Option(metavar="SCORE", help="The score wanted, such as 0.65.")
    ] = 0.5,
    skill: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SIDE=AGENT",
            help="How well a side plays, as in players=scripted+easy. Scripted by default.",
        ),
    ] = None,
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the first proposal as a scenario.")
    ] = None,
    seconds: Annotated[float, typer.Option(metavar="N", help="About how long to take.")] = SECONDS,
    settings: SetOption = None,
    force: ForceOption = False,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Propose a few changes that bring a fight to a wanted score.

    Example: voidmind balance ambush --side players --target 0.65 --out fairer.yaml
    """
    scenario = load(source).with_settings(settings)
    if not 0 < target < 1:
        raise VoidmindError(f"--target is a score between 0 and 1, such as 0.65, not {target:g}.")
    if not 0 < seconds <= MAX_SECONDS:
        raise VoidmindError(f"--seconds must be over 0 and at most {MAX_SECONDS:,}.")
    agents = _agents(scenario.rules, skill or [])
    path = out and free_path(out, force, Inputs(source, agents))
    with progress("Balancing", seconds) as report:
        found = balance(scenario, side or 0, target, agents, seconds, seed or 0, report)
    if path:
        write_atomically(path, found.proposals[0].scenario.as_file(path))
    if as_json:
        before = found.before
        return say_json(
            {
                "scenario": scenario.name,
                "side": found.side,
                "target": target,
                "agents": dict(zip(scenario.sides, agents, strict=True)),
                "seed": seed,
                "before": {
                    "score": before.value,
                    "low": before.low,
                    "high": before.high,
                    "games": before.games,
                },
                "proposals": [each.as_data() for each in found.proposals],
                "reached": found.reached,
                "file": str(path) if path else None,
            }
        )
    players = ", ".join(map(": ".join, zip(scenario.sides, agents, strict=True)))
    say(f"As it stands, {found.side} scores {_figure(found.before)}. ({players})", *_lines(found))
    if path:
        say("", f"Wrote the first to {path}.")


def _agents(rules: Rules, skills: list[str]) -> tuple[str, str]:
    agents = ["scripted", "scripted"]
    for skill in skills:
        side, equals, agent = skill.partition("=")
        if not equals or not agent:
            raise VoidmindError(f"--skill: write SIDE=AGENT, as in {rules.sides[0]}=scripted+easy.")
        agents[side_number(rules, side.strip())] = agent
    return agents[0], agents[1]


def _figure(score: MeanEstimate) -> str:
    return f"{score.value:.2f} ({score.low:.2f} to {score.high:.2f}, {score.games:,} games)"


def _lines(found: Balancing) -> list[str]:
    lines = ["", f"For a score of {found.target:g}, each measured again on fresh dice:"]
    for number, proposal in enumerate(found.proposals, 1):
        text = "; ".join(each.text for each in proposal.changes) or "change nothing"
        settings = (f"--set {to_type(one)}" for each in proposal.changes for one in each.settings)
        lines += ["", f"{number}. {text[0].upper()}{text[1:]}.", f"   {_figure(proposal.score)}"]
        lines += [f"   {' '.join(settings)}"] * bool(proposal.changes)
    if found.is_rough:
        lines += ["", "These are too few games to tell if the target is met. Give more --seconds."]
    elif not found.reached:
        lines += [
            "",
            f"The first isn't within {CLOSE_ENOUGH} of the target. More --seconds may help.",
        ]
    return lines
