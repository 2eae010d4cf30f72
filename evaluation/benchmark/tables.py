"""A benchmark's results as tables of text, for the terminal, the page and the manual."""

from typing import Any, NamedTuple

from ...rules.text.wording import counted, in_words
from .suite import suite_games

Results = dict[str, Any]
ADJUSTED = "Luck taken out"  # results from release 0.1.0 have no such figures


class TextTable(NamedTuple):
    headings: list[str]
    rows: list[list[str]]

    def without_blank_columns(self) -> "TextTable":
        kept = [n for n in range(len(self.headings)) if any(row[n] for row in self.rows)]
        return TextTable(
            [self.headings[n] for n in kept], [[r[n] for n in kept] for r in self.rows]
        )


def citation(results: Results) -> str:
    suite, pairs = results["suite"], results["pairs"]
    text = (
        f"Voidmind {results['versions']['voidmind']}, suite {suite['version']} "
        f"({suite['digest']}), {results['tier']} tier, seed {results['seed']}"
    )
    games = list(results["games"])
    text += f", {in_words(games)} only" if games != suite_games() else ""
    text += f", at most {counted(pairs, 'pair')} of games per match" if pairs else ""
    changed = [name for name, game in results["games"].items() if game["changed"]]
    warning = f". NOT COMPARABLE: play in {in_words(changed)} has changed since the suite was made"
    return f"{text}{warning if changed else ''}."


def _share(found: dict[str, float] | None, key: str = "value") -> str:
    return f"{found[key]:.3f} ({found['low']:.3f} to {found['high']:.3f})" if found else ""


def _rating(found: dict[str, float]) -> str:
    value, low, high = (f"{round(found[key]):+d}" for key in ("value", "low", "high"))
    return "0" if found["low"] == found["high"] else f"{value} ({low} to {high})"


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:,.1f} s" if seconds >= 0.995 else f"{float(f'{1000 * seconds:.2g}'):g} ms"


def standings(agents: dict[str, Any]) -> TextTable:
    """From `overall`, or one game's `agents`."""
    rows = []
    for name, each in agents.items():
        puzzles = each["puzzles"]
        solved = [f"{puzzles['regret']:.4f}", f"{puzzles['best_share']:.0%}"] if puzzles else []
        time = _duration(each["time"]["seconds_per_decision"])
        scores = _share(each["score"]), _share(each.get("adjusted"))
        rows.append([name, _rating(each["rating"]), *scores, *(solved or ["", ""]), time])
    headings = ["Agent", "Rating", "Mean score", ADJUSTED, "Regret", "Best move", "Time per move"]
    return TextTable(headings, rows).without_blank_columns()


def matches(game: dict[str, Any], is_brief: bool = False) -> TextTable:
    rows = []
    for each in game["pairings"]:
        kinds = [each["named"], each["generated"]]
        if is_brief:
            cells = [f"{kind['score']:.3f}" if kind else "" for kind in kinds]
        else:
            cells = [_share(kind, "score") for kind in kinds]
        rows.append([each["agent"], each["opponent"], f"{each['games']:,}", _share(each, "score")])
        rows[-1] += [_share(each.get("adjusted"), "score"), *cells]
    headings = ["Agent", "Opponent", "Games", "Score", ADJUSTED, "Named", "Generated"]
    return TextTable(headings, rows).without_blank_columns()


def puzzles(game: dict[str, Any]) -> TextTable:
    tried = {name: e["puzzles"]["each"] for name, e in game["agents"].items() if e["puzzles"]}
    names = list(next(iter(tried.values())))
    rows = [[agent, *(f"{own[name]:.3f}" for name in names)] for agent, own in tried.items()]
    return TextTable(["Agent", *names], rows)


def methods(results: Results) -> TextTable:
    rows = [
        [method, str(len(each["runs"])), _share(each["iqm"])]
        for method, each in results["methods"].items()
    ]
    return TextTable(["Method", "Runs", "Interquartile mean score"], rows)


def improvements(results: Results) -> TextTable:
    rows = [[e["method"], e["over"], _share(e["probability"])] for e in results["improvement"]]
    return TextTable(["Method", "Over", "Probability of improvement"], rows)


def forfeits(results: Results) -> TextTable:
    rows = [
        [each["agent"], each["reason"], f"{each['games']:,}", each["scenario"], each["detail"]]
        for each in results["forfeits"]
    ]
    return TextTable(["Agent", "Reason", "Games", "First scenario", "What happened"], rows)


def rulings(game: dict[str, Any]) -> TextTable:
    groups = [("every scenario", game["rulings"]), *game["scenario_rulings"].items()]
    rows = [[where, key, str(value)] for where, own in groups for key, value in own.items()]
    return TextTable(["Scenario", "Ruling", "Value"], rows)


def versions(results: Results) -> TextTable:
    rows = [[name, version] for name, version in results["versions"].items()]
    rows += [[name, digest] for name, digest in results["agent_digests"].items() if digest]
    for name, game in results["games"].items():
        rows += [[f"{name}: {key}", digest] for key, digest in game["references"].items()]
    return TextTable(["Name", "Version or digest"], rows)
