"""An audit as one HTML page: the rows of its tables and plots, for the template."""

import base64
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from ...rules.text.wording import counted
from ...scenarios import Game
from ..reports.pages import render_page
from ..statistics.estimates import MeanEstimate
from . import plots
from .report import Finding, Measurement, Report

Rows = list[list[str]]
ByLabel = dict[str, list[MeanEstimate]]

_OVERVIEW = {
    "balance": "Score of the {0} side",
    "first-move": "What going first adds to a side's score",
    "skill": "Score against random play",
    "depth": "Score against the scripted agent",
    "rounds": "Rounds in a game",
    "draws": "Share of games drawn",
    "stalemates": "Share of games with no damage in the last three rounds",
}


def page(report: Report, command: Callable[[Finding], str]) -> str:
    """`command` gives the line that reproduces a finding."""
    measured: dict[str, list[Measurement]] = defaultdict(list)
    for each in report.measurements:
        measured[each.kind].append(each)
    overview: ByLabel = defaultdict(list)
    for kind, text in _OVERVIEW.items():
        for each in measured[kind]:
            label = " with ".join(filter(None, [text.format(*report.sides), each.label]))
            overview[label].append(each.estimate)
    return render_page(
        Path(__file__).parent / "templates" / "audit.html",
        report=report,
        measured=measured,
        overview=overview,
        command=command,
        counted=counted,
        plots=plots,
        data_url=_data_url,
        transcript=_transcript,
        by_label=_by_label,
        figure_rows=_figure_rows,
        move_table=_move_table,
        duel_table=_duel_table,
        rule_table=_rule_table,
    )


def _data_url(game: Game) -> str:
    return f"data:application/json;base64,{base64.b64encode(game.as_file()).decode()}"


def _transcript(game: Game) -> str:
    return "\n".join(line for entry in game.history for line in entry.lines())


def _label(each: Measurement) -> str:
    if each.kind == "ruling":
        return f"{each.label} ({each.origin})"
    return each.label if each.kind == "class" else f"{each.side}: {each.label or 'all at random'}"


def _by_label(found: Iterable[Measurement]) -> ByLabel:
    """Largest first."""
    rows: ByLabel = defaultdict(list)
    for each in found:
        rows[_label(each)].append(each.estimate)
    return dict(sorted(rows.items(), key=lambda row: -row[1][0].value))


def _figure_rows(estimates: ByLabel) -> Rows:
    return [
        [label, e.agent, f"{e.value:.3f} ({e.low:.3f} to {e.high:.3f})", f"{e.games:,}"]
        for label, row in estimates.items()
        for e in row
    ]


def _move_table(report: Report) -> tuple[list[str], Rows]:
    rows = [
        [each.side, each.label, f"{each.offered_share:.0%}"]
        + ["" if share is None else f"{share:.1%}" for share in each.pick_shares.values()]
        for each in report.moves
    ]
    picked = [f"Picked by {agent}" for agent in report.moves[0].pick_shares]
    return ["Side", "Move", "Games in which it is possible", *picked], rows


def _duel_table(duels: Iterable[Measurement]) -> tuple[list[str], Rows]:
    scores: dict[str, dict[str, str]] = defaultdict(dict)
    for each in duels:
        if each.estimate.agent == "scripted":
            first, _, second = each.label.partition(" v ")
            scores[first][second] = f"{each.estimate.value:.2f}"
            scores[second][first] = f"{1 - each.estimate.value:.2f}"
    rows = [[name, *(row.get(rival, "") for rival in scores)] for name, row in scores.items()]
    return ["", *scores], rows


def _rule_table(report: Report) -> tuple[list[str], Rows]:
    """Rarest first."""
    rates = list(report.rules.values())
    rows = [
        [rule, *(f"{each[rule]:.3g}" if each[rule] else "never" for each in rates)]
        for rule in sorted(rates[0], key=lambda rule: rates[0][rule])
    ]
    return ["Rule", *(f"Times per game ({agent})" for agent in report.rules)], rows
