"""The report's plots, as SVG to put in its page."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .estimates import Estimate

WIDTH, ROW = 8.0, 0.27  # inches
LONGEST_LABEL = 46
# Shape tells the agents apart too, so that colour is never the only signal.
STYLES = {"scripted": ("#1f5f9f", "o"), "search": ("#b8500f", "D")}
# Text stays text: it is neither outlined nor read as mathematics.
_SETTINGS: Any = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 10,
    "svg.hashsalt": "0",
}


def _style(agent: str) -> tuple[str, str]:
    return STYLES[agent.partition(":")[0]]


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(text, format="svg", metadata=blank)
    return text.getvalue()[text.getvalue().index("<svg") :]


def _axes(height: float) -> tuple[Figure, Axes]:
    figure = Figure((WIDTH, height), layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _short(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1]}…"


def intervals(rows: Mapping[str, Sequence[Estimate]], measure: str, null: float) -> str:
    """A row for each label, with each agent's estimate and interval."""
    with matplotlib.rc_context(_SETTINGS):
        figure, axes = _axes(1.0 + ROW * len(rows))
        named = set()
        for place, estimates in enumerate(rows.values()):
            for number, each in enumerate(estimates):
                colour, shape = _style(each.agent)
                axes.errorbar(
                    each.value,
                    place + 0.3 * (number - (len(estimates) - 1) / 2),
                    xerr=[[max(0, each.value - each.low)], [max(0, each.high - each.value)]],
                    fmt=shape,
                    color=colour,
                    markersize=4.5,
                    elinewidth=1.3,
                    label=None if each.agent in named else each.agent,
                )
                named.add(each.agent)
        axes.axvline(null, color="#555", linewidth=0.8)
        axes.set_yticks(range(len(rows)), map(_short, rows))
        axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel=measure)
        axes.grid(color="#e6e6e6", linewidth=0.6)
        figure.legend(loc="outside upper right", ncols=2, frameon=False)
        return _svg(figure)


def lengths(by_agent: Mapping[str, Mapping[int, int]]) -> str:
    with matplotlib.rc_context(_SETTINGS):
        figure, axes = _axes(2.4)
        width = 0.8 / len(by_agent)
        for number, (agent, counts) in enumerate(by_agent.items()):
            shift, games = width * (number - (len(by_agent) - 1) / 2), sum(counts.values())
            axes.bar(
                [rounds + shift for rounds in counts],
                [100 * n / games for n in counts.values()],
                width,
                color=_style(agent)[0],
                hatch="//" * number,
                edgecolor="white",
                linewidth=0,
                label=agent,
            )
        axes.set(xlabel="Rounds played", ylabel="% of games")
        axes.xaxis.get_major_locator().set_params(integer=True)  # pyright: ignore[reportCallIssue]
        figure.legend(loc="outside upper right", ncols=2, frameon=False)
        return _svg(figure)
