"""The report's plots, as SVG to put in its page."""

from collections.abc import Mapping, Sequence

from ..reports import plots
from ..statistics.estimates import MeanEstimate


def _style(agent: str) -> int:
    return int(agent != "scripted")


def intervals(rows: Mapping[str, Sequence[MeanEstimate]], measure: str, null: float) -> str:
    """A row for each label, with each agent's estimate and interval."""
    marks = {
        label: [
            plots.PlotPoint(e.value, e.low, e.high, e.agent, _style(e.agent)) for e in estimates
        ]
        for label, estimates in rows.items()
    }
    return plots.intervals(marks, measure, null)


def lengths(by_agent: Mapping[str, Mapping[int, int]]) -> str:
    with plots.plotting(2.4) as (figure, axes):
        width = 0.8 / len(by_agent)
        for number, (agent, counts) in enumerate(by_agent.items()):
            shift, games = width * (number - (len(by_agent) - 1) / 2), sum(counts.values())
            axes.bar(
                [rounds + shift for rounds in counts],
                [100 * n / games for n in counts.values()],
                width,
                color=plots.COLOURS[_style(agent)],
                hatch="//" * number,
                edgecolor="white",
                linewidth=0,
                label=agent,
            )
        axes.set(xlabel="Rounds played", ylabel="% of games")
        axes.xaxis.get_major_locator().set_params(integer=True)  # pyright: ignore[reportCallIssue]
        figure.legend(loc="outside upper right", ncols=2, frameon=False)
        return plots.as_svg(figure)
